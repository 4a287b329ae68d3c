/* Draws charts for tests, and reads them back. */
#include "drawn.h"

#include "base/text.h"
#include "render/text/glyphs.h"

ChartKit *kit_new(void) {
    g_autoptr(Problems) problems = problems_new();
    ChartKit *kit = g_new0(ChartKit, 1);
    cr_assert(theme_load(&kit->theme, NULL, 0, NULL, problems));
    kit->typesetter = typesetter_new(kit->theme.font, problems);
    cr_assert_not_null(kit->typesetter);
    return kit;
}

void kit_free(ChartKit *kit) {
    typesetter_free(kit->typesetter);
    g_free(kit);
}

Drawing *kit_draw(const ChartKit *kit, const Chart *chart) {
    return chart_draw(chart, &kit->theme, kit->typesetter);
}

Box path_box(const cairo_path_t *path) {
    Range x = range_empty(), y = range_empty();
    for (int i = 0; i < path->num_data; i += path->data[i].header.length)
        for (int j = 1; j < path->data[i].header.length; j++) {
            range_include(&x, path->data[i + j].point.x);
            range_include(&y, path->data[i + j].point.y);
        }
    return (Box){x.low, y.low, x.high - x.low, y.high - y.low};
}

char *mark_text(const Mark *mark) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; mark->passage && i < mark->passage->glyphs->glyphs->len; i++) {
        const PlacedGlyph *glyph = &g_array_index(mark->passage->glyphs->glyphs, PlacedGlyph, i);
        if (glyph->text)
            g_string_append_len(text, glyph->text, glyph->text_length);
    }
    return g_string_free(text, FALSE);
}

char *drawing_text(const Drawing *drawing) {
    GString *all = g_string_new("\n");
    for (guint i = 0; i < drawing->marks->len; i++) {
        g_autofree char *text = mark_text(&g_array_index(drawing->marks, Mark, i));
        if (*text)
            g_string_append_printf(all, "%s\n", text);
    }
    return g_string_free(all, FALSE);
}

Box text_box(const Drawing *drawing, const char *text) {
    for (guint i = 0; i < drawing->marks->len; i++) {
        g_autofree char *printed = mark_text(&g_array_index(drawing->marks, Mark, i));
        if (text_is(printed, text))
            return mark_box(&g_array_index(drawing->marks, Mark, i));
    }
    cr_assert_fail("\"%s\" is not among:%s", text, drawing_text(drawing));
    return (Box){0};
}

GArray *filled_boxes(const Drawing *drawing, Colour colour) {
    GArray *boxes = g_array_new(FALSE, FALSE, sizeof(Box));
    for (guint i = 0; i < drawing->marks->len; i++) {
        const Mark *mark = &g_array_index(drawing->marks, Mark, i);
        Colour fill = mark->paint.fill;
        if (!mark->path || fill.red != colour.red || fill.green != colour.green || fill.blue != colour.blue)
            continue;
        Box box = path_box(mark->path);
        if (box.height > 8)
            g_array_append_val(boxes, box);
    }
    return boxes;
}
