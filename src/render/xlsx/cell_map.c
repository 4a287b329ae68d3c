/* Keeping the map, and asking it where things are. */
#include "render/xlsx/cell_map_parts.h"

#include "base/text.h"
#include "ledger/formula.h"

enum { SHEET_TITLE_CHARACTERS = 27 };

guint cell_map_month_column(const CellMap *map, int month) {
    return SCHEDULE_FIRST_MONTH + month - map->first_month;
}

void cell_map_place(CellMap *map, const Figure *figure, CellAddress cell) {
    map->working_cells[figure->index] = cell;
    if (figure->formula)
        map->homes[figure->index] = cell;
}

gboolean cell_map_has_sheet(const CellMap *map, const char *name) {
    static const char *const fixed[] = {SHEET_SUMMARY,  SHEET_PLAN,     SHEET_INPUTS,  SHEET_CHECKS, SHEET_CHARTS,
                                        SHEET_ANALYSES, SHEET_FINDINGS, SHEET_FIGURES, SHEET_ABOUT,  "History"};
    for (guint i = 0; i < G_N_ELEMENTS(fixed); i++)
        if (!g_ascii_strcasecmp(name, fixed[i]))
            return TRUE;
    for (guint i = 0; i < map->sheets->len; i++)
        if (!g_ascii_strcasecmp(name, ((WorkingsSheet *)map->sheets->pdata[i])->name))
            return TRUE;
    return FALSE;
}

void workings_table_free(gpointer table) {
    g_ptr_array_unref(((WorkingsTable *)table)->columns);
    g_free(table);
}

static void workings_sheet_free(gpointer data) {
    WorkingsSheet *sheet = data;
    g_ptr_array_unref(sheet->tables);
    g_array_unref(sheet->lines);
    g_free(sheet);
}

WorkingsSheet *cell_map_add_sheet(CellMap *map, int at, const char *wanted, const char *purpose) {
    g_autofree char *title = g_utf8_substring(wanted, 0, MIN(g_utf8_strlen(wanted, -1), SHEET_TITLE_CHARACTERS));
    const char *name = intern(g_strstrip(g_strdelimit(title, "[]:*?/\\'!", ' ')));
    for (int copy = 2; cell_map_has_sheet(map, name); copy++)
        name = text_intern("%s %d", title, copy);
    WorkingsSheet *sheet = g_new(WorkingsSheet, 1);
    *sheet = (WorkingsSheet){name, purpose, g_ptr_array_new_with_free_func(workings_table_free),
                             g_array_new(FALSE, FALSE, sizeof(ScheduleLine)), HEADING_ROW};
    g_ptr_array_insert(map->sheets, at, sheet);
    return sheet;
}

gboolean kind_is_ranged_over(const Ledger *ledger, const Kind *kind, gboolean month_by_month) {
    for (guint i = 0; i < ledger->ranges->len; i++) {
        const Operand *range = ledger->ranges->pdata[i];
        gboolean same_months =
            range->count > 1 && range->figures[0]->row && range->figures[0]->row != range->figures[1]->row;
        if (range->entity->kind == kind && (month_by_month ? same_months : !range->count))
            return TRUE;
    }
    return FALSE;
}

CellMap *cell_map_blank(const Ledger *ledger) {
    CellMap *map = g_new(CellMap, 1);
    *map = (CellMap){.ledger = ledger,
                     .homes = g_new0(CellAddress, ledger->figures->len),
                     .working_cells = g_new0(CellAddress, ledger->figures->len),
                     .inputs = g_ptr_array_new(),
                     .workings = g_ptr_array_new_with_free_func(workings_free),
                     .sheets = g_ptr_array_new_with_free_func(workings_sheet_free),
                     .first_month = G_MAXINT,
                     .last_month = G_MININT};
    return map;
}

void cell_map_free(CellMap *map) {
    if (!map)
        return;
    g_free(map->homes);
    g_free(map->working_cells);
    g_ptr_array_unref(map->inputs);
    g_ptr_array_unref(map->sheets);
    g_ptr_array_unref(map->workings);
    g_free(map);
}

Reference cell_map_name(const CellMap *map, const Figure *figure) {
    return reference_to(map->homes[figure->index], NULL, ANCHOR_NONE);
}

const Workings *cell_map_workings(const CellMap *map, const Kind *kind) {
    for (guint i = 0; i < map->workings->len; i++)
        if (((Workings *)map->workings->pdata[i])->kind == kind)
            return map->workings->pdata[i];
    return NULL;
}
