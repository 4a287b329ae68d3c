/* Gives every monthly row its place. */
#include "base/text.h"
#include "render/xlsx/cell_map_parts.h"

#define SCHEDULE_PURPOSE "Month by month. Month 0 is signing; other payments fall at the end of their month."

/* A schedule follows the sheet that introduces the first kind with rows on it, and any schedules already there. */
static WorkingsSheet *find_schedule(CellMap *map, GHashTable *schedules, const Row *row) {
    WorkingsSheet *sheet = g_hash_table_lookup(schedules, row->column->schedule);
    if (sheet)
        return sheet;
    const Workings *workings = cell_map_workings(map, row->entity->kind);
    guint at = 0;
    while (at < map->sheets->len &&
           !(workings && ((WorkingsSheet *)map->sheets->pdata[at])->name == workings->names.sheet))
        at++;
    for (at = MIN(at + 1, map->sheets->len); at < map->sheets->len; at++)
        if (((WorkingsSheet *)map->sheets->pdata[at])->tables->len)
            break;
    const char *name = row->column->schedule;
    sheet = cell_map_add_sheet(map, (int)at, cell_map_has_sheet(map, name) ? text_intern("%s by month", name) : name,
                               SCHEDULE_PURPOSE);
    sheet->rows = FIRST_ROW;
    g_hash_table_insert(schedules, (gpointer)name, sheet);
    return sheet;
}

/* Lines are in blocks: an entity's rows together or, where `by_name`, the like rows of all entities. */
static void place_row(CellMap *map, GHashTable *schedules, const Row *row, gboolean by_name) {
    if (!row || !row->figures->len)
        return;
    WorkingsSheet *sheet = find_schedule(map, schedules, row);
    const Row *above =
        sheet->lines->len ? g_array_index(sheet->lines, ScheduleLine, sheet->lines->len - 1).months : NULL;
    ScheduleLine line = {row, .label = by_name ? entity_heading(row->entity) : row->column->label};
    if (!above || (by_name ? above->column != row->column : above->entity != row->entity)) {
        line.block =
            by_name ? text_intern("%s: %s", row->entity->kind->title, row->column->label) : entity_heading(row->entity);
        sheet->rows++;
    }
    line.row = sheet->rows++;
    g_array_append_val(sheet->lines, line);
    for (guint f = 0; f < row->figures->len; f++) {
        const Figure *figure = row->figures->pdata[f];
        cell_map_place(map, figure, (CellAddress){sheet->name, line.row, cell_map_month_column(map, figure->month)});
    }
}

/* Where a formula sums a month over many entities, their like rows are neighbours, so that it is one range. */
static void map_rows(CellMap *map, GHashTable *schedules, const Kind *kind) {
    gboolean by_name = kind->entities->len > 1 && kind_is_ranged_over(map->ledger, kind, TRUE);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint e = 0; e < kind->entities->len; e++) {
        const GPtrArray *rows = ((Entity *)kind->entities->pdata[e])->rows;
        guint at = 0;
        for (guint r = 0; r < rows->len; r++, at++) {
            const Row *row = rows->pdata[r];
            guint found = 0;
            if (!by_name)
                place_row(map, schedules, row, FALSE);
            else if (g_ptr_array_find(names, row->column->name, &found))
                at = found;
            else
                g_ptr_array_insert(names, (int)at, (gpointer)row->column->name);
        }
    }
    for (guint n = 0; n < names->len; n++)
        for (guint e = 0; e < kind->entities->len; e++)
            place_row(map, schedules, entity_row(kind->entities->pdata[e], names->pdata[n]), TRUE);
}

static guint last_position(const Kind *kind) {
    return kind->tables->len ? g_array_index(kind->tables, Table, kind->tables->len - 1).position : G_MAXUINT;
}

static int compare_kinds(gconstpointer a, gconstpointer b) {
    guint first = last_position(*(Kind *const *)a), second = last_position(*(Kind *const *)b);
    return (first > second) - (first < second);
}

/* NULL where it has none. */
static const Row *first_row(const Kind *kind) {
    for (guint e = 0; kind && e < kind->entities->len; e++) {
        const GPtrArray *rows = ((Entity *)kind->entities->pdata[e])->rows;
        if (rows->len)
            return rows->pdata[0];
    }
    return NULL;
}

/* The timeline heads the first schedule, whichever that is. */
void lay_out_schedules(CellMap *map) {
    g_autoptr(GHashTable) schedules = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) kinds = g_ptr_array_new();
    const Kind *timeline = ledger_kind(map->ledger, "timeline");
    for (guint k = 0; k < map->ledger->kinds->len; k++)
        if (map->ledger->kinds->pdata[k] != timeline && first_row(map->ledger->kinds->pdata[k]))
            g_ptr_array_add(kinds, map->ledger->kinds->pdata[k]);
    g_ptr_array_sort(kinds, compare_kinds);
    const Row *months = first_row(timeline);
    if (months) {
        g_autoptr(GHashTable) own = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(own, (gpointer)months->column->schedule,
                            find_schedule(map, schedules, kinds->len ? first_row(kinds->pdata[0]) : months));
        map_rows(map, own, timeline);
    }
    for (guint k = 0; k < kinds->len; k++)
        map_rows(map, schedules, kinds->pdata[k]);
}
