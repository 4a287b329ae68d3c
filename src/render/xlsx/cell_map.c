/* Lays the ledger out on sheets, in the order that the registry gives. */
#include "render/xlsx/cell_map.h"

#include "base/text.h"
#include "ledger/formula.h"

enum { SHEET_TITLE_CHARACTERS = 27, FEWEST_CELLS_ON_A_SHEET = 16 };

#define SCHEDULE_PURPOSE "Month by month. Month 0 is signing; other payments fall at the end of their month."

static const Table unplaced = {"Workings", "Further workings.", .position = G_MAXUINT};

guint cell_map_month_column(const CellMap *map, int month) {
    return SCHEDULE_FIRST_MONTH + month - map->first_month;
}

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

static void place_working(CellMap *map, const Figure *figure, CellAddress cell) {
    map->working_cells[figure->index] = cell;
    if (figure->formula)
        map->homes[figure->index] = cell;
}

static gboolean name_is_taken(const CellMap *map, const char *name) {
    static const char *const fixed[] = {SHEET_SUMMARY,  SHEET_INPUTS,  SHEET_CHECKS, SHEET_CHARTS, SHEET_ANALYSES,
                                        SHEET_FINDINGS, SHEET_FIGURES, SHEET_ABOUT,  "History"};
    for (guint i = 0; i < G_N_ELEMENTS(fixed); i++)
        if (!g_ascii_strcasecmp(name, fixed[i]))
            return TRUE;
    for (guint i = 0; i < map->sheets->len; i++)
        if (!g_ascii_strcasecmp(name, ((WorkingsSheet *)map->sheets->pdata[i])->name))
            return TRUE;
    return FALSE;
}

static void table_free(gpointer table) {
    g_ptr_array_unref(((WorkingsTable *)table)->columns);
    g_free(table);
}

static void workings_sheet_free(gpointer data) {
    WorkingsSheet *sheet = data;
    g_ptr_array_unref(sheet->tables);
    g_array_unref(sheet->lines);
    g_free(sheet);
}

static WorkingsSheet *add_sheet(CellMap *map, int at, const char *wanted, const char *purpose) {
    g_autofree char *title = g_utf8_substring(wanted, 0, MIN(g_utf8_strlen(wanted, -1), SHEET_TITLE_CHARACTERS));
    const char *name = intern(g_strstrip(g_strdelimit(title, "[]:*?/\\'!", ' ')));
    for (int copy = 2; name_is_taken(map, name); copy++)
        name = text_intern("%s %d", title, copy);
    WorkingsSheet *sheet = g_new(WorkingsSheet, 1);
    *sheet = (WorkingsSheet){name, purpose, g_ptr_array_new_with_free_func(table_free),
                             g_array_new(FALSE, FALSE, sizeof(ScheduleLine)), HEADING_ROW};
    g_ptr_array_insert(map->sheets, at, sheet);
    return sheet;
}

/* Whether a formula ranges over its entities, which must then stand side by side even if they have only inputs. */
static gboolean is_ranged_over(const Ledger *ledger, const Kind *kind, gboolean month_by_month) {
    for (guint i = 0; i < ledger->ranges->len; i++) {
        const Operand *range = ledger->ranges->pdata[i];
        gboolean same_months =
            range->count > 1 && range->figures[0]->row && range->figures[0]->row != range->figures[1]->row;
        if (range->entity->kind == kind && (month_by_month ? same_months : !range->count))
            return TRUE;
    }
    return FALSE;
}

static const Table *declared(const WorkingsTable *table) {
    const Table *found = ((WorkingsColumn *)table->columns->pdata[0])->table;
    return found ? found : &unplaced;
}

static void gather_tables(GPtrArray *tables, const Ledger *ledger, const Workings *workings) {
    const GPtrArray *columns = workings->columns;
    if (!((WorkingsColumn *)columns->pdata[columns->len - 1])->has_formulas &&
        !is_ranged_over(ledger, workings->kind, FALSE))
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
            table_free(table);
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
                place_working(map, figure, workings_cell(workings, column->cell, e));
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
            sheet = add_sheet(map, -1, wanted->sheet, wanted->purpose);
        for (guint i = first; i < end; i++)
            place_table(map, sheet, tables->pdata[i]);
    }
}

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
    sheet =
        add_sheet(map, (int)at, name_is_taken(map, name) ? text_intern("%s by month", name) : name, SCHEDULE_PURPOSE);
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
        place_working(map, figure, (CellAddress){sheet->name, line.row, cell_map_month_column(map, figure->month)});
    }
}

/* Where a formula sums a month over many entities, their like rows are neighbours, so that it is one range. */
static void map_rows(CellMap *map, GHashTable *schedules, const Kind *kind) {
    gboolean by_name = kind->entities->len > 1 && is_ranged_over(map->ledger, kind, TRUE);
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
static void map_schedules(CellMap *map) {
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

CellMap *cell_map_new(const Ledger *ledger) {
    CellMap *map = g_new(CellMap, 1);
    *map = (CellMap){.ledger = ledger,
                     .homes = g_new0(CellAddress, ledger->figures->len),
                     .working_cells = g_new0(CellAddress, ledger->figures->len),
                     .inputs = g_ptr_array_new(),
                     .workings = g_ptr_array_new_with_free_func(workings_free),
                     .sheets = g_ptr_array_new_with_free_func(workings_sheet_free),
                     .first_month = G_MAXINT,
                     .last_month = G_MININT};
    guint input_row = FIRST_ROW;
    for (guint k = 0; k < ledger->kinds->len; k++) {
        map_inputs(map, ledger->kinds->pdata[k], &input_row);
        Workings *workings = workings_new(ledger->kinds->pdata[k]);
        if (workings)
            g_ptr_array_add(map->workings, workings);
    }
    map_tables(map);
    map_schedules(map);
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
