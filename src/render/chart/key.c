/* The key above a chart. */
#include "render/chart/canvas.h"

#define ENTRY_GAP 11.0
#define LINE_PITCH 11.0

enum { MOST_LINES = 3 };

Key *key_new(void) {
    return g_array_new(FALSE, TRUE, sizeof(KeyEntry));
}

void key_add(Key *key, KeyEntry entry) {
    if (entry.text && *entry.text)
        g_array_append_val(key, entry);
}

void key_add_states(Key *key, const Canvas *canvas, Swatch swatch) {
    gboolean assumed = FALSE, dashed = FALSE, unexplained = FALSE;
    for (guint i = 0; i < canvas->chart->series->len; i++) {
        const ChartSeries *series = canvas->chart->series->pdata[i];
        if (swatch == SWATCH_DOT && (series->stroke == STROKE_GUIDE || stroke_is_filled(series->stroke)))
            continue;
        gboolean plain_line = swatch == SWATCH_DOT && stroke_is_plain(series->stroke) && series->points->len > 1;
        for (guint j = 0; j < series->points->len; j++) {
            const ChartPoint *point = series_point(series, j);
            if (!number_is_drawable(point->y))
                continue;
            assumed |= point->assumed && !plain_line;
            dashed |= point->assumed && plain_line;
            unexplained |= point->flagged && !point->detail;
        }
    }
    if (assumed)
        key_add(key, (KeyEntry){"Assumed", swatch, {canvas->theme->muted}, TRUE});
    if (dashed)
        key_add(key, (KeyEntry){"Assumed", SWATCH_LINE, {canvas->theme->muted}, .dash = ASSUMED_DASH});
    if (unexplained)
        key_add(key, (KeyEntry){"Ruled out", swatch, {canvas_grey(canvas)}});
}

static double swatch_width(Swatch swatch) {
    return swatch == SWATCH_LINE ? 15 : 8;
}

static void draw_swatch(Drawing *drawing, const KeyEntry *entry, double x, double middle) {
    Box box = {x + 0.3, middle - 3.7, swatch_width(entry->swatch) - 0.3, 7.4};
    if (entry->swatch == SWATCH_BAR)
        shape_bar(drawing, box, entry->look.colour, entry->assumed);
    else if (entry->swatch == SWATCH_HOUSE)
        shape_house(drawing, box, 1, entry->look.colour, entry->assumed);
    else if (entry->swatch == SWATCH_DOT)
        shape_dot(drawing, x + 4.5, middle, 2.8, entry->look, entry->assumed);
    else
        drawing_add_line(drawing, x, middle, x + box.width, middle,
                         (Paint){.stroke = entry->look.colour, .line_width = 1.4, .dash = entry->dash});
}

/* Returns how many lines it took. */
static guint draw_entries(const Key *key, Canvas *canvas, double most_width) {
    double x = 0;
    guint line = 0;
    for (guint i = 0; i < key->len; i++) {
        const KeyEntry *entry = &g_array_index(key, KeyEntry, i);
        g_autoptr(Passage) text =
            canvas_fit(canvas, entry->text, (TextStyle){7.5, canvas->theme->ink}, (Wrap){most_width});
        double indent = swatch_width(entry->swatch) + 3.5;
        if (x + indent + text->width > CHART_WIDTH) {
            x = 0;
            line++;
        }
        double y = canvas->top + line * LINE_PITCH;
        draw_swatch(canvas->drawing, entry, x, y + text->height / 2 + 0.2);
        canvas_put(canvas, text, x + indent, y);
        x += indent + text->width + ENTRY_GAP;
    }
    return line + 1;
}

void key_draw(const Key *key, Canvas *canvas) {
    if (!key->len)
        return;
    guint before = canvas->drawing->marks->len, lines = 0;
    for (int across = 1; across <= 8; across++) {
        g_array_set_size(canvas->drawing->marks, before);
        lines = draw_entries(key, canvas, CHART_WIDTH / across - 30);
        if (lines <= MOST_LINES)
            break;
    }
    canvas->top += lines * LINE_PITCH + 4;
}
