/* Text, rules and the level axis of a chart. */
#include "render/chart/canvas.h"

#include <math.h>

#define TICK_GAP 10.0
#define TICKS_HEIGHT 13.0
#define CAPTION_HEIGHT 11.0
#define SHORTEST_RULE 5.0

gboolean boxes_meet(Box a, Box b, double gap) {
    return a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height + gap &&
           b.y < a.y + a.height + gap;
}

Box mark_box(const Mark *mark) {
    return (Box){mark->x, mark->y, mark->passage->width, mark->passage->height};
}

void canvas_add_rule(Canvas *canvas, Rule rule) {
    g_array_append_val(canvas->rules, rule);
}

void canvas_add_grid_line(Canvas *canvas, gboolean upright, double at, double from, double to) {
    canvas_add_rule(canvas, (Rule){upright, at, from, to, {.stroke = canvas->theme->rule, .line_width = 0.4}, TRUE});
}

/* The first stretch of the rule past `from` that a text covers; it starts at the rule's end if there is none. */
static Range next_gap(const Drawing *drawing, const Rule *rule, double from) {
    Range gap = {rule->to, rule->to};
    for (guint i = 0; i < drawing->marks->len; i++) {
        const Mark *mark = &g_array_index(drawing->marks, Mark, i);
        if (!mark->passage)
            continue;
        Box box = mark_box(mark);
        Range wide = {box.x - 1.5, box.x + box.width + 1.5}, tall = {box.y, box.y + box.height};
        Range across = rule->upright ? wide : tall, along = rule->upright ? tall : wide;
        if (rule->at > across.low && rule->at < across.high && along.high > from && along.low < gap.low)
            gap = along;
    }
    return gap;
}

/* `beneath` counts the rules that lie under all else so far. Of those too, a later one covers an earlier. */
static void draw_rule(Drawing *drawing, const Rule *rule, guint *beneath) {
    for (double from = rule->from; from < rule->to;) {
        Range gap = next_gap(drawing, rule, from);
        if (gap.low - from >= MIN(SHORTEST_RULE, rule->to - rule->from)) {
            cairo_move_to(drawing->cairo, rule->upright ? rule->at : from, rule->upright ? from : rule->at);
            cairo_line_to(drawing->cairo, rule->upright ? rule->at : gap.low, rule->upright ? gap.low : rule->at);
        }
        from = gap.high;
    }
    guint before = drawing->marks->len;
    drawing_add_path(drawing, rule->paint);
    if (rule->behind && drawing->marks->len > before) {
        Mark *last = &g_array_index(drawing->marks, Mark, before), mark = *last;
        *last = (Mark){0};
        g_array_set_size(drawing->marks, before);
        g_array_insert_val(drawing->marks, *beneath, mark);
        ++*beneath;
    }
}

void canvas_draw_rules(Canvas *canvas) {
    guint beneath = 0;
    for (guint i = 0; i < canvas->rules->len; i++)
        draw_rule(canvas->drawing, &g_array_index(canvas->rules, Rule, i), &beneath);
}

Passage *canvas_small(const Canvas *canvas, const char *text, double width) {
    return canvas_fit(canvas, text, (TextStyle){7.5, canvas->theme->muted}, (Wrap){width});
}

Box canvas_put(Canvas *canvas, Passage *passage, double x, double y) {
    Box box = {MAX(0, MIN(x, CHART_WIDTH - passage->width)), y, passage->width, passage->height};
    if (passage->width > 0)
        drawing_add_text(canvas->drawing, passage, box.x, box.y);
    return box;
}

void canvas_add_footnote(Canvas *canvas, const char *text) {
    Passage *passage = passage_plain(canvas->typesetter, text, (TextStyle){SMALL_SIZE, canvas->theme->muted},
                                     (Wrap){.width = CHART_WIDTH, .max_lines = 3});
    canvas->limit -= passage->height + (canvas->footnotes->len ? 0 : 4);
    g_ptr_array_insert(canvas->footnotes, 0, passage);
}

const char *canvas_value(const Canvas *canvas, double value) {
    const Chart *chart = canvas->chart;
    g_autofree char *text =
        format_number(number_is_drawable(value) ? value : NAN, chart->y.unit, chart->currency, FORMAT_SHORT);
    return intern(text);
}

double canvas_level_axis_height(const Canvas *canvas, ChartAxis axis) {
    g_autofree char *caption = axis_caption(axis, canvas->chart->currency);
    return TICKS_HEIGHT + (*caption ? CAPTION_HEIGHT : 0);
}

/* Returns whether there was room for every label. */
static gboolean draw_tick_labels(Canvas *canvas, const Scale *scale) {
    gboolean all = TRUE;
    double free_from = 0;
    for (guint i = 0; i < scale->tick_count; i++) {
        g_autoptr(Passage) label = canvas_small(canvas, scale->ticks[i].label, 120);
        double x = scale_place(scale, scale->ticks[i].value) - label->width / 2;
        x = CLAMP(x, 0, CHART_WIDTH - label->width);
        if (x < free_from) {
            all = FALSE;
            continue;
        }
        canvas_put(canvas, label, x, canvas->top + 3.5);
        free_from = x + label->width + TICK_GAP;
    }
    return all;
}

void canvas_draw_level_axis(Canvas *canvas, Scale *scale) {
    guint before = canvas->drawing->marks->len;
    guint most = scale->names ? MOST_TICKS : (guint)((scale->to - scale->from) / (scale->axis.log ? 28 : 46)) + 1;
    for (;; most--) {
        scale_choose_ticks(scale, most, FALSE);
        if (draw_tick_labels(canvas, scale) || most <= 3)
            break;
        g_array_set_size(canvas->drawing->marks, before);
    }
    g_autofree char *text = axis_caption(scale->axis, scale->currency);
    g_autoptr(Passage) caption = canvas_small(canvas, text, CHART_WIDTH);
    canvas_put(canvas, caption, (scale->from + scale->to - caption->width) / 2, canvas->top + TICKS_HEIGHT + 1.5);
    canvas->top += canvas_level_axis_height(canvas, scale->axis);
}
