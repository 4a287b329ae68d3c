/* Writes boxes, paths and glyphs. The page is flipped once, so that y runs down as it does in the layout. */
#include "render/pdf/write/content.h"

#include <math.h>

/* A glyph is nudged only when it would otherwise be off by this many thousandths of an em. */
#define LEAST_NUDGE 3

typedef struct {
    GString *out;
    Fonts *fonts;
    HPDF_Dict states;
} Painter;

/* Where the next glyph of an open TJ array would fall. */
typedef struct {
    gboolean open;
    guint font;
    double x, y;
} Pen;

/* Returns whether it changed the opacity. */
static gboolean set_colour(const Painter *painter, Colour colour, gboolean stroke) {
    SYNTAX(painter->out, stroke ? "RG" : "rg", CLAMP(colour.red, 0, 1), CLAMP(colour.green, 0, 1),
           CLAMP(colour.blue, 0, 1));
    int percent = lround(colour.alpha * 100);
    if (percent >= 100)
        return FALSE;
    char name[16];
    g_snprintf(name, sizeof name, "%s%d", stroke ? "Stroke" : "Fill", percent);
    if (!HPDF_Dict_GetItem(painter->states, name, HPDF_OCLASS_DICT))
        HPDF_Dict_AddReal(object_add_dictionary(painter->states, name), stroke ? "CA" : "ca", percent / 100.0);
    g_string_append_printf(painter->out, "q /%s gs\n", name);
    return TRUE;
}

static void restore(const Painter *painter, int count) {
    while (count-- > 0)
        g_string_append(painter->out, "Q\n");
}

static void lift_pen(GString *out, Pen *pen) {
    if (pen->open)
        g_string_append(out, ">]TJ\n");
    pen->open = FALSE;
}

static void write_glyph(const Painter *painter, Pen *pen, const GlyphRun *run, const PlacedGlyph *glyph, double x,
                        double y) {
    GString *out = painter->out;
    GlyphCode code = fonts_encode(painter->fonts, run->face, glyph);
    if (code.font != pen->font || glyph->y != pen->y)
        lift_pen(out, pen);
    if (code.font != pen->font) {
        g_string_append(out, "/F");
        SYNTAX(out, "Tf", code.font, run->size);
    }
    if (!pen->open) {
        SYNTAX(out, "Tm", 1, 0, 0, -1, x + glyph->x, y + glyph->y);
        g_string_append(out, "[<");
        *pen = (Pen){TRUE, code.font, glyph->x, glyph->y};
    }
    double nudge = round((pen->x - glyph->x) * 1000 / run->size);
    if (fabs(nudge) >= LEAST_NUDGE) {
        syntax_number(g_string_append_c(out, '>'), nudge);
        g_string_append_c(out, '<');
        pen->x -= nudge * run->size / 1000;
    }
    syntax_hex(out, code.code, code.digits);
    pen->x += code.advance * run->size / 1000;
}

static void write_run(const Painter *painter, const Passage *passage, const GlyphRun *run, double x, double y) {
    GString *out = painter->out;
    const PlacedGlyph *glyphs = &g_array_index(passage->glyphs->glyphs, PlacedGlyph, run->first);
    gboolean faint = set_colour(painter, run->colour, FALSE);
    Pen pen = {.font = G_MAXUINT};
    g_string_append(out, "BT\n");
    for (guint first = 0, end = 1; first < run->count; first = end++) {
        while (end < run->count && !glyphs[end].text)
            end++;
        gboolean several = end - first > 1;
        if (several) {
            lift_pen(out, &pen);
            syntax_text(g_string_append(out, "/Span<</ActualText<FEFF"), glyphs[first].text, glyphs[first].text_length);
            g_string_append(out, ">>>BDC\n");
        }
        for (guint i = first; i < end; i++)
            write_glyph(painter, &pen, run, &glyphs[i], x, y);
        if (several) {
            lift_pen(out, &pen);
            g_string_append(out, "EMC\n");
        }
    }
    lift_pen(out, &pen);
    g_string_append(out, "ET\n");
    restore(painter, faint);
}

static void write_passage(const Painter *painter, const Passage *passage, double x, double y) {
    for (guint i = 0; i < passage->glyphs->runs->len; i++) {
        const GlyphRun *run = &g_array_index(passage->glyphs->runs, GlyphRun, i);
        if (run->count > 0 && run->size > 0 && run->colour.alpha > 0)
            write_run(painter, passage, run, x, y);
    }
}

static void write_path(const Painter *painter, const cairo_path_t *path, Paint paint) {
    GString *out = painter->out;
    gboolean fill = paint.fill.alpha > 0, stroke = paint.stroke.alpha > 0 && paint.line_width > 0;
    if (!fill && !stroke)
        return;
    int saved = 0;
    if (stroke) {
        SYNTAX(out, "w [", paint.line_width);
        if (paint.dash > 0)
            syntax_number(out, paint.dash);
        g_string_append(out, "] 0 d\n");
        saved += set_colour(painter, paint.stroke, TRUE);
    }
    if (fill)
        saved += set_colour(painter, paint.fill, FALSE);
    syntax_path(out, path);
    g_string_append(out, !stroke ? "f\n" : fill ? "B\n" : "S\n");
    restore(painter, saved);
}

static void write_drawing(const Painter *painter, const PageItem *item) {
    GString *out = painter->out;
    double scale = item->width / item->drawing->width;
    SYNTAX(g_string_append(out, "q 1 j "), "cm", scale, 0, 0, scale, item->x, item->y);
    for (guint i = 0; i < item->drawing->marks->len; i++) {
        const Mark *mark = &g_array_index(item->drawing->marks, Mark, i);
        if (mark->path)
            write_path(painter, mark->path, mark->paint);
        else
            write_passage(painter, mark->passage, mark->x, mark->y);
    }
    restore(painter, 1);
}

static void write_item(const Painter *painter, const PageItem *item) {
    GString *out = painter->out;
    if (item->kind == ITEM_TEXT) {
        write_passage(painter, item->passage, item->x, item->y);
    } else if (item->kind == ITEM_BOX) {
        gboolean faint = set_colour(painter, item->colour, FALSE);
        SYNTAX(out, "re f", item->x, item->y, item->width, item->height);
        restore(painter, faint);
    } else if (item->kind == ITEM_DRAWING) {
        write_drawing(painter, item);
    } else {
        SYNTAX(g_string_append(out, "q "), "cm /" LOGO_RESOURCE " Do Q", item->width, 0, 0, -item->height, item->x,
               item->y + item->height);
    }
}

GString *content_write(const GArray *items, double page_height, Fonts *fonts, HPDF_Dict states) {
    Painter painter = {g_string_sized_new(32768), fonts, states};
    SYNTAX(painter.out, "cm", 1, 0, 0, -1, 0, page_height);
    for (guint i = 0, marked = 0; i < items->len; i++) {
        const PageItem *item = &g_array_index(items, PageItem, i);
        if (item->kind == ITEM_LINK)
            continue;
        if (item->tag) {
            g_string_append(g_string_append(g_string_append_c(painter.out, '/'), item->tag->role), "<</MCID ");
            SYNTAX(painter.out, ">>BDC", marked);
            marked++;
        } else {
            g_string_append(painter.out, "/Artifact BMC\n");
        }
        write_item(&painter, item);
        g_string_append(painter.out, "EMC\n");
    }
    return painter.out;
}
