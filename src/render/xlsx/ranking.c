#include "render/xlsx/ranking.h"

#include "base/text.h"

enum { GROUP_FEASIBLE = 1, GROUP_RULED_OUT, GROUP_NO_COST };

/* It is none unless the option is feasible. */
static const Figure *ranked_cost(const Entity *option) {
    const Figure *rounded = entity_figure(option, "rank_cost");
    return rounded ? rounded : entity_figure(option, "present_cost");
}

static int group_of(const Entity *option) {
    return GROUP_NO_COST - (ranked_cost(option)->value.kind == VALUE_NUMBER) -
           (entity_figure(option, "present_cost")->value.kind == VALUE_NUMBER);
}

gboolean ranking_is_feasible(const Entity *option) {
    return group_of(option) == GROUP_FEASIBLE;
}

static double cost_of(const Entity *option) {
    if (ranking_is_feasible(option))
        return ranked_cost(option)->value.number;
    return group_of(option) == GROUP_RULED_OUT ? entity_number(option, "present_cost") : 0;
}

static int compare_options(gconstpointer a, gconstpointer b) {
    const Entity *first = *(Entity *const *)a, *second = *(Entity *const *)b;
    int groups = group_of(first) - group_of(second);
    return groups ? groups : (cost_of(first) > cost_of(second)) - (cost_of(first) < cost_of(second));
}

const char *ranking_name(const Entity *option) {
    return ranking_is_feasible(option) ? entity_heading(option)
                                       : text_intern("%s (not feasible)", entity_heading(option));
}

CellAddress ranking_cell(const Book *book, guint index, guint column) {
    return (CellAddress){book->ranking.first.sheet, book->ranking.first.row + index, column};
}

Reference ranking_span(const Book *book, guint column) {
    return reference_span(ranking_cell(book, 0, column), ranking_cell(book, book->ranking.options->len - 1, column),
                          NULL);
}

/* The rows of a column from the first to this one. */
static Reference so_far(const Sheet *sheet, guint column) {
    Reference span, first = reference_to(ranking_cell(sheet->book, 0, column), sheet->name, ANCHOR_ROW);
    g_snprintf(span.text, sizeof span.text, "%.20s:%.20s", first.text, sheet_beside(sheet, column).text);
    return span;
}

static Reference all_rows(const Sheet *sheet, guint column) {
    const Book *book = sheet->book;
    return reference_span(ranking_cell(book, 0, column), ranking_cell(book, book->ranking.options->len - 1, column),
                          sheet->name);
}

static void write_option(Sheet *sheet, const Workings *options, const Entity *option) {
    const CellMap *map = sheet->book->map;
    const GPtrArray *ranked = sheet->book->ranking.options;
    const Figure *present = entity_figure(option, "present_cost");
    Reference cost = reference_to(map->homes[present->index], sheet->name, ANCHOR_NONE);
    Reference rounded = reference_to(map->homes[ranked_cost(option)->index], sheet->name, ANCHOR_NONE);
    Reference group = sheet_beside(sheet, RANKING_GROUP), key = sheet_beside(sheet, RANKING_COST);
    Reference groups = all_rows(sheet, RANKING_GROUP);
    guint rank = 0;
    g_ptr_array_find((GPtrArray *)ranked, option, &rank);
    sheet_verdict(sheet, STYLE_TEXT, ranking_name(option), "%s&IF(%s=1,\"\",\" (not feasible)\")",
                  reference_to(workings_cell(options, options->names, option->index), sheet->name, ANCHOR_NONE).text,
                  group.text);
    sheet_text(sheet, STYLE_LIGHT_TEXT, NULL);
    sheet_formula(sheet, STYLE_LIGHT_NUMBER, (NumberFormat){0}, value_number(group_of(option)), "3-COUNT(%s,%s)",
                  rounded.text, cost.text);
    sheet_formula(sheet, STYLE_LIGHT_NUMBER, number_format_figure(present, NULL), value_number(cost_of(option)),
                  "IF(%s=1,%s,N(%s))", group.text, rounded.text, cost.text);
    sheet_formula(sheet, STYLE_STRONG_NUMBER, (NumberFormat){0}, value_number(rank + 1),
                  "SUMPRODUCT((%s<%s)+(%s=%s)*(%s<%s))+SUMPRODUCT((%s=%s)*(%s=%s))", groups.text, group.text,
                  groups.text, group.text, all_rows(sheet, RANKING_COST).text, key.text,
                  so_far(sheet, RANKING_GROUP).text, group.text, so_far(sheet, RANKING_COST).text, key.text);
    sheet_formula(sheet, STYLE_LIGHT_NUMBER, (NumberFormat){0},
                  value_number(((Entity *)ranked->pdata[option->index])->index + 1), "MATCH(ROWS(%s),%s,0)",
                  so_far(sheet, RANKING_RANK).text, all_rows(sheet, RANKING_RANK).text);
    sheet_next_row(sheet);
}

void ranking_write(Sheet *sheet) {
    static const Heading headings[] = {
        {"Ranking, for Summary"},  {""},           {"1 if feasible, 2 if not, 3 if it has no cost", TRUE},
        {"Cost to rank by", TRUE}, {"Rank", TRUE}, {"Row that comes first, second and so on", TRUE}};
    Book *book = sheet->book;
    const Workings *options = cell_map_workings(book->map, ledger_kind(book->map->ledger, "option"));
    const WorkingsColumn *costs = workings_column(options, "present_cost");
    if (!costs || costs->cell.sheet != sheet->name)
        return;
    const GPtrArray *entities = options->kind->entities;
    book->ranking.options = g_ptr_array_new();
    g_ptr_array_extend(book->ranking.options, (GPtrArray *)entities, NULL, NULL);
    g_ptr_array_sort(book->ranking.options, compare_options);
    sheet_next_row(sheet);
    sheet_headings(sheet, headings, G_N_ELEMENTS(headings));
    book->ranking.first = sheet_cell(sheet);
    for (guint i = 0; i < entities->len; i++)
        write_option(sheet, options, entities->pdata[i]);
    sheet->printed_columns = MAX(sheet->printed_columns, G_N_ELEMENTS(headings));
}
