/* A chart's data from its definition. One with no title or too few points is left out. */
#include "document/template/writer.h"

#include "base/text.h"

#include <math.h>

enum { MOST_CHARTS = 200, MOST_ID_BYTES = 80, POINT_WORK = 10 };

typedef struct {
    Chart *chart;
    ChartSeries *series;
    guint points; /* but for those of guides */
} Plot;

/* An entity's colour is its place in its kind, so that it keeps it from chart to chart. */
static int colour_of(Writer *writer, const Node *node) {
    Item colour = writer_value(writer, node, "colour");
    if (colour.kind == ITEM_ENTITY)
        return (int)colour.entity->index;
    double number = item_amount(colour);
    return number >= 1 && number < G_MAXINT ? (int)number - 1 : -1;
}

/* The axis takes the unit of the first number that has one. */
static double measure(Writer *writer, const Node *node, const char *attribute, Chart *chart, ChartAxis *axis) {
    Item item = writer_value(writer, node, attribute);
    if (!isnan(item_amount(item)) && (axis->unit == UNIT_TEXT || axis->unit == UNIT_NUMBER)) {
        axis->unit = item.unit;
        chart->currency = unit_is_money(item.unit) && item.currency ? item.currency : chart->currency;
    }
    return item_amount(item);
}

static void add_point(Writer *writer, const Node *node, void *data) {
    Plot *plot = data;
    Chart *chart = plot->chart;
    double x = measure(writer, node, "x", chart, &chart->x), y = measure(writer, node, "y", chart, &chart->y);
    if (isnan(y) || (isnan(x) && node_word(node, "x")))
        return;
    ChartPoint *point = chart_add_point(plot->series, writer_text(writer, node, "label"), x, y);
    point->low = item_amount(writer_value(writer, node, "low"));
    point->detail = writer_text(writer, node, "detail");
    point->colour = colour_of(writer, node);
    point->assumed = writer_holds(writer, node, "assumed");
    point->flagged = writer_holds(writer, node, "flagged");
    point->highlighted = writer_holds(writer, node, "highlighted");
    point->total = writer_holds(writer, node, "total");
    plot->points += plot->series->stroke != STROKE_GUIDE;
    index_spend(writer->scope.index, POINT_WORK);
}

static void add_series(Writer *writer, const Node *node, Plot *plot) {
    plot->series = chart_new_series(plot->chart, writer_text(writer, node, "label"), colour_of(writer, node),
                                    node_choice(node, "stroke"));
    writer_walk(writer, node, add_point, plot);
    if (!plot->series->points->len)
        g_ptr_array_remove_index(plot->chart->series, plot->chart->series->len - 1);
}

static void add_marker(Writer *writer, const Node *node, Chart *chart) {
    ChartMarker marker = {item_amount(writer_value(writer, node, "x")), item_amount(writer_value(writer, node, "y")),
                          writer_text(writer, node, "label")};
    gboolean lacking = (node_word(node, "x") && isnan(marker.x)) || (node_word(node, "y") && isnan(marker.y));
    if (!lacking && !(isnan(marker.x) && isnan(marker.y)))
        g_array_append_val(chart->markers, marker);
}

static void set_axis(Writer *writer, const Node *node, Chart *chart) {
    ChartAxis *axis = node_is(node, "x") ? &chart->x : &chart->y;
    axis->title = writer_text(writer, node, "title");
    axis->log = node_says_yes(node, "log");
    axis->from_zero = node_says_yes(node, "from-zero");
    if (node_word(node, "centre"))
        chart->centre = item_amount(writer_value(writer, node, "centre"));
}

/* Of several titles, the first that lacks nothing is taken. */
static void add_part(Writer *writer, const Node *node, void *data) {
    Chart *chart = ((Plot *)data)->chart;
    const char **text = node_is(node, "title")      ? &chart->title
                        : node_is(node, "subtitle") ? &chart->subtitle
                        : node_is(node, "note")     ? &chart->note
                                                    : NULL;
    Item cut_list = writer->cut_list;
    if (node_is(node, "series")) {
        add_series(writer, node, data);
        return;
    }
    if (text)
        *text = *text ? *text : write_plain(writer, node);
    else if (node_is(node, "marker"))
        add_marker(writer, node, chart);
    else
        set_axis(writer, node, chart);
    writer->cut_list = cut_list;
}

static const char *unique_id(Writer *writer, const char *name, const char *suffix) {
    g_autofree char *slug = text_slug(text_intern("%s %s", name, suffix ? suffix : ""));
    const char *id = text_intern("%.*s", MOST_ID_BYTES, slug);
    for (guint number = 2; !g_hash_table_add(writer->chart_ids, (void *)id); number++)
        id = text_intern("%.*s-%u", MOST_ID_BYTES, slug, number);
    return id;
}

void write_chart(Writer *writer, const Node *definition, const char *suffix) {
    if (!writer_passes(writer, definition))
        return;
    g_autoptr(Chart) chart = chart_new("", node_choice(definition, "type"));
    chart->currency = writer->scope.index->ledger->currency;
    Plot plot = {chart};
    writer->cut_list = (Item){0};
    writer_walk(writer, definition, add_part, &plot);
    if (!chart->title || !plot.points || plot.points < item_amount(writer_value(writer, definition, "fewest")))
        return;
    if (writer->cut_list.number)
        chart->note = text_intern("%s%s%s", writer_left_out(writer, writer->cut_list), chart->note ? " " : "",
                                  chart->note ? chart->note : "");
    chart->id = unique_id(writer, definition->name, suffix);
    document_add(writer->document, BLOCK_CHART)->chart = g_steal_pointer(&chart);
    if (g_hash_table_size(writer->chart_ids) > MOST_CHARTS)
        index_exhaust(writer->scope.index);
}
