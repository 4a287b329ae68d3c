/* Collects the marks of a drawing. */
#include "render/picture/drawing.h"

static void mark_clear(void *data) {
    Mark *mark = data;
    if (mark->path)
        cairo_path_destroy(mark->path);
    if (mark->passage)
        passage_unref(mark->passage);
}

Drawing *drawing_new(double width, double height) {
    Drawing *drawing = g_new(Drawing, 1);
    cairo_surface_t *surface = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
    *drawing = (Drawing){width, height, g_array_new(FALSE, TRUE, sizeof(Mark)), cairo_create(surface)};
    cairo_surface_destroy(surface);
    cairo_set_tolerance(drawing->cairo, 0.01);
    g_array_set_clear_func(drawing->marks, mark_clear);
    return drawing;
}

void drawing_free(Drawing *drawing) {
    if (!drawing)
        return;
    g_array_unref(drawing->marks);
    cairo_destroy(drawing->cairo);
    g_free(drawing);
}

static gboolean path_is_empty(const cairo_path_t *path) {
    for (int i = 0; i < path->num_data; i += path->data[i].header.length)
        if (path->data[i].header.type == CAIRO_PATH_LINE_TO || path->data[i].header.type == CAIRO_PATH_CURVE_TO)
            return FALSE;
    return TRUE;
}

void drawing_add_path(Drawing *drawing, Paint paint) {
    Mark mark = {.path = cairo_copy_path(drawing->cairo), .paint = paint};
    cairo_new_path(drawing->cairo);
    if (path_is_empty(mark.path))
        cairo_path_destroy(mark.path);
    else
        g_array_append_val(drawing->marks, mark);
}

void drawing_add_box(Drawing *drawing, double x, double y, double width, double height, Colour fill) {
    cairo_rectangle(drawing->cairo, x, y, width, height);
    drawing_add_path(drawing, (Paint){.fill = fill});
}

void drawing_add_line(Drawing *drawing, double x0, double y0, double x1, double y1, Paint paint) {
    cairo_move_to(drawing->cairo, x0, y0);
    cairo_line_to(drawing->cairo, x1, y1);
    drawing_add_path(drawing, paint);
}

void drawing_add_text(Drawing *drawing, Passage *passage, double x, double y) {
    Mark mark = {.passage = passage_ref(passage), .x = x, .y = y};
    g_array_append_val(drawing->marks, mark);
}

static void paint_path(const Mark *mark, cairo_t *cairo) {
    Paint paint = mark->paint;
    cairo_append_path(cairo, mark->path);
    if (paint.fill.alpha > 0) {
        cairo_set_source_rgba(cairo, paint.fill.red, paint.fill.green, paint.fill.blue, paint.fill.alpha);
        cairo_fill_preserve(cairo);
    }
    if (paint.stroke.alpha > 0 && paint.line_width > 0) {
        cairo_set_source_rgba(cairo, paint.stroke.red, paint.stroke.green, paint.stroke.blue, paint.stroke.alpha);
        cairo_set_line_width(cairo, paint.line_width);
        cairo_set_dash(cairo, &paint.dash, paint.dash > 0, 0);
        cairo_stroke_preserve(cairo);
    }
    cairo_new_path(cairo);
}

static void paint_text(const Mark *mark, cairo_t *cairo) {
    cairo_save(cairo);
    cairo_translate(cairo, mark->x, mark->y);
    passage_paint(mark->passage, cairo);
    cairo_restore(cairo);
}

void drawing_paint(const Drawing *drawing, cairo_t *cairo) {
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    for (guint i = 0; i < drawing->marks->len; i++) {
        const Mark *mark = &g_array_index(drawing->marks, Mark, i);
        (mark->path ? paint_path : paint_text)(mark, cairo);
    }
}
