/* A drawing as SVG, with its text as outlines so that it needs no fonts. Cairo's paths are written out directly, since
 * its own SVG surface is several times slower and numbers its elements differently from run to run. */
#include "render/picture/drawing.h"

#include "base/text.h"
#include "render/text/glyphs.h"

#include <math.h>

#define MARGIN 12.0
#define EM 1000.0 /* outlines are in whole thousandths of the type size */

typedef struct {
    const Face *face;
    guint id;
} Outline;

typedef struct {
    GString *definitions, *body;
    GArray *outlines; /* Outline, in the order of their ids */
    cairo_t *cairo;
} Svg;

/* To two decimals, then `after`. */
static void append_number(GString *text, double number, const char *after) {
    char digits[32], *end = digits + sizeof digits, *at = end;
    long hundredths = lround(fabs(number) * 100), whole = hundredths / 100;
    if (hundredths % 10)
        *--at = (char)('0' + hundredths % 10);
    if (hundredths % 100) {
        *--at = (char)('0' + hundredths / 10 % 10);
        *--at = '.';
    }
    do
        *--at = (char)('0' + whole % 10);
    while (whole /= 10);
    if (number < 0 && hundredths)
        *--at = '-';
    for (; at < end; at++)
        g_string_append_c(text, *at);
    for (; *after; after++)
        g_string_append_c(text, *after);
}

static void append_attribute(GString *text, const char *name, double number) {
    g_string_append_printf(text, " %s=\"", name);
    append_number(text, number, "\"");
}

static void append_colour(GString *text, const char *name, Colour colour) {
    g_string_append_printf(text, " %s=\"#%02lx%02lx%02lx\"", name, lround(colour.red * 255), lround(colour.green * 255),
                           lround(colour.blue * 255));
    if (colour.alpha < 1)
        append_attribute(text, text_intern("%s-opacity", name), colour.alpha);
}

static void append_path(GString *text, const cairo_path_t *path, gboolean whole_numbers) {
    static const char commands[] = {[CAIRO_PATH_MOVE_TO] = 'M',
                                    [CAIRO_PATH_LINE_TO] = 'L',
                                    [CAIRO_PATH_CURVE_TO] = 'C',
                                    [CAIRO_PATH_CLOSE_PATH] = 'Z'};
    g_string_append(text, " d=\"");
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *step = &path->data[i];
        int next = i + step->header.length;
        if (step->header.type == CAIRO_PATH_MOVE_TO && next == path->num_data)
            break;
        g_string_append_c(text, commands[step->header.type]);
        for (int j = 1; j < step->header.length; j++) {
            append_number(text, whole_numbers ? round(step[j].point.x) : step[j].point.x, " ");
            append_number(text, whole_numbers ? round(step[j].point.y) : step[j].point.y,
                          j + 1 < step->header.length ? " " : "");
        }
    }
    g_string_append(text, "\"/>\n");
}

static void write_path(Svg *svg, const Mark *mark) {
    g_string_append(svg->body, "<path");
    if (mark->paint.fill.alpha > 0)
        append_colour(svg->body, "fill", mark->paint.fill);
    if (mark->paint.stroke.alpha > 0) {
        append_colour(svg->body, "stroke", mark->paint.stroke);
        append_attribute(svg->body, "stroke-width", mark->paint.line_width);
        if (mark->paint.dash > 0)
            append_attribute(svg->body, "stroke-dasharray", mark->paint.dash);
    }
    append_path(svg->body, mark->path, FALSE);
}

/* Defines the glyph the first time that it is used. */
static guint outline_id(Svg *svg, Outline outline) {
    for (guint i = 0; i < svg->outlines->len; i++) {
        const Outline *known = &g_array_index(svg->outlines, Outline, i);
        if (known->id == outline.id && known->face == outline.face)
            return i;
    }
    face_select(outline.face, EM, svg->cairo);
    cairo_glyph_path(svg->cairo, &(cairo_glyph_t){.index = outline.id}, 1);
    cairo_path_t *path = cairo_copy_path(svg->cairo);
    cairo_new_path(svg->cairo);
    g_string_append_printf(svg->definitions, "<path id=\"g%u\"", svg->outlines->len);
    append_path(svg->definitions, path, TRUE);
    cairo_path_destroy(path);
    g_array_append_val(svg->outlines, outline);
    return svg->outlines->len - 1;
}

static void write_run(Svg *svg, const Mark *mark, const GlyphRun *run) {
    GString *body = svg->body;
    g_string_append(body, "<g");
    append_colour(body, "fill", run->colour);
    g_string_append(body, " transform=\"translate(");
    append_number(body, mark->x, " ");
    append_number(body, mark->y, ") scale(");
    append_number(body, run->size, ") scale(0.001)\">");
    for (guint i = run->first; i < run->first + run->count; i++) {
        const PlacedGlyph *glyph = &g_array_index(mark->passage->glyphs->glyphs, PlacedGlyph, i);
        g_string_append(body, "<use xlink:href=\"#g");
        append_number(body, outline_id(svg, (Outline){run->face, glyph->id}), "\" x=\"");
        append_number(body, round(glyph->x * EM / run->size), "\" y=\"");
        append_number(body, round(glyph->y * EM / run->size), "\"/>");
    }
    g_string_append(body, "</g>\n");
}

static void write_text(Svg *svg, const Mark *mark) {
    const GArray *runs = mark->passage->glyphs->runs;
    for (guint i = 0; i < runs->len; i++) {
        const GlyphRun *run = &g_array_index(runs, GlyphRun, i);
        if (run->colour.alpha > 0 && run->size > 0)
            write_run(svg, mark, run);
    }
}

static GString *write_head(const Drawing *drawing, const char *title) {
    double width = drawing->width + 2 * MARGIN, height = drawing->height + 2 * MARGIN;
    GString *head =
        g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" "
                     "xmlns:xlink=\"http://www.w3.org/1999/xlink\" role=\"img\" width=\"");
    append_number(head, width, "pt\" height=\"");
    append_number(head, height, "pt\" viewBox=\"0 0 ");
    append_number(head, width, " ");
    append_number(head, height, "\">\n");
    g_autofree char *text = text_for_document(title ? title : "");
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append_printf(head, "<title>%s</title>\n<rect fill=\"#ffffff\"", escaped);
    append_attribute(head, "width", width);
    append_attribute(head, "height", height);
    return g_string_append(head, "/>\n<defs>\n");
}

GBytes *drawing_svg(const Drawing *drawing, const char *title) {
    g_autoptr(Drawing) scratch = drawing_new(0, 0);
    g_autoptr(GArray) outlines = g_array_new(FALSE, FALSE, sizeof(Outline));
    g_autoptr(GString) body =
        g_string_new("</defs>\n<g fill=\"none\" stroke-linejoin=\"round\" transform=\"translate(");
    append_number(body, MARGIN, " ");
    append_number(body, MARGIN, ")\">\n");
    Svg svg = {write_head(drawing, title), body, outlines, scratch->cairo};
    for (guint i = 0; i < drawing->marks->len; i++) {
        const Mark *mark = &g_array_index(drawing->marks, Mark, i);
        (mark->path ? write_path : write_text)(&svg, mark);
    }
    g_string_append(body, "</g>\n</svg>\n");
    return g_string_free_to_bytes(g_string_append_len(svg.definitions, body->str, (gssize)body->len));
}
