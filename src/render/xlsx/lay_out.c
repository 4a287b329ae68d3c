/* Gives every input and every table its place, in the order that the registry gives. */
#include "render/xlsx/cell_map_parts.h"
#include "render/xlsx/plan_grid.h"

enum { FEWEST_CELLS_ON_A_SHEET = 40 };

static const Table unplaced = {"Workings", "Further workings.", .position = G_MAXUINT};

static void map_inputs(CellMap *map, const Kind *kind, guint *row) {
    guint before = map->inputs->len;
    for (guint e = 0; e < kind->entities->len; e++) {
        const Entity *entity = kind->entities->pdata[e];
        for (guint f = 0; f < entity->figures->len; f++) {
            Figure *figure = entity->figures->pdata[f];
            if (figure->row) {
                map->first_month = MIN(map->first_month, figure->month);
                map->last_month = MAX(map->last_month, figure->month);
            }
            if (figure->formula)
                continue;
            if (map->inputs->len == before)
                ++*row;
            map->homes[figure->index] = cell_at(SHEET_INPUTS, (*row)++, INPUT_VALUE);
            g_ptr_array_add(map->inputs, figure);
        }
    }
}

static const Table *declared(const WorkingsTable *table) {
    const Table *found = ((WorkingsColumn *)table->columns->pdata[0])->table;
    return found ? found : &unplaced;
}

static void gather_tables(GPtrArray *tables, const Ledger *ledger, const Workings *workings) {
    const GPtrArray *columns = workings->columns;
    if (!((WorkingsColumn *)columns->pdata[columns->len - 1])->has_formulas &&
        !kind_is_ranged_over(ledger, workings->kind, FALSE))
        return;
    const GArray *parts = workings->kind->tables;
    for (guint p = 0; p < MAX(parts->len, 1); p++) {
        const Table *part = parts->len ? &g_array_index(parts, Table, p) : NULL;
        WorkingsTable *table = g_new(WorkingsTable, 1);
        *table = (WorkingsTable){workings, part && *part->title ? part->title : workings->kind->title,
                                 .columns = g_ptr_array_new()};
        for (guint c = 0; c < columns->len; c++)
            if (((WorkingsColumn *)columns->pdata[c])->table == part)
                g_ptr_array_add(table->columns, columns->pdata[c]);
        if (table->columns->len)
            g_ptr_array_add(tables, table);
        else
            workings_table_free(table);
    }
}

static int compare_tables(gconstpointer a, gconstpointer b) {
    guint first = declared(*(WorkingsTable *const *)a)->position;
    guint second = declared(*(WorkingsTable *const *)b)->position;
    return (first > second) - (first < second);
}

static void place_table(CellMap *map, WorkingsSheet *sheet, WorkingsTable *table) {
    Workings *workings = (Workings *)table->workings;
    const GPtrArray *entities = workings->kind->entities;
    table->row = sheet->rows + !workings->turned;
    table->leads = !workings->names.sheet;
    guint row = table->row + 1;
    if (table->leads && workings->turned) {
        workings->names = (CellAddress){sheet->name, table->row, TABLE_FIRST_FIGURE};
        workings->ids = (CellAddress){sheet->name, row, TABLE_FIRST_FIGURE};
        row += (*((Entity *)entities->pdata[0])->id != '\0') + workings->particulars->len;
    } else if (table->leads) {
        workings->names = (CellAddress){sheet->name, row, 0};
        workings->ids = (CellAddress){sheet->name, row, 1};
    }
    for (guint c = 0; c < table->columns->len; c++) {
        WorkingsColumn *column = table->columns->pdata[c];
        column->cell = workings->turned ? (CellAddress){sheet->name, row + c, TABLE_FIRST_FIGURE}
                                        : (CellAddress){sheet->name, row, TABLE_FIRST_FIGURE + c};
        for (guint e = 0; e < entities->len; e++) {
            const Figure *figure = workings_figure_at(column, entities->pdata[e]);
            if (figure)
                cell_map_place(map, figure, workings_cell(workings, column->cell, e));
        }
    }
    sheet->rows = row + (workings->turned ? table->columns->len : entities->len) + 1;
    g_ptr_array_add(sheet->tables, table);
}

/* What is too little for a sheet of its own, or has no place in the registry, joins the sheet before. */
static void map_tables(CellMap *map) {
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    for (guint i = 0; i < map->workings->len; i++)
        gather_tables(tables, map->ledger, map->workings->pdata[i]);
    g_ptr_array_sort(tables, compare_tables);
    WorkingsSheet *sheet = NULL;
    for (guint first = 0, end = 0; first < tables->len; first = end) {
        const Table *wanted = declared(tables->pdata[first]);
        guint cells = 0;
        for (; end < tables->len && declared(tables->pdata[end])->sheet == wanted->sheet; end++) {
            const WorkingsTable *table = tables->pdata[end];
            cells += table->columns->len * table->workings->kind->entities->len;
        }
        if (!sheet || (cells >= FEWEST_CELLS_ON_A_SHEET && wanted != &unplaced))
            sheet = cell_map_add_sheet(map, -1, wanted->sheet, wanted->purpose);
        for (guint i = first; i < end; i++)
            place_table(map, sheet, tables->pdata[i]);
    }
}

CellMap *cell_map_new(const Ledger *ledger) {
    CellMap *map = cell_map_blank(ledger);
    guint input_row = FIRST_ROW;
    for (guint k = 0; k < ledger->kinds->len; k++) {
        map_inputs(map, ledger->kinds->pdata[k], &input_row);
        Workings *workings = workings_new(ledger->kinds->pdata[k]);
        if (workings)
            g_ptr_array_add(map->workings, workings);
    }
    plan_grid_lay_out(map);
    map_tables(map);
    lay_out_schedules(map);
    return map;
}
