/* Lays the ledger out on sheets. */
#include "render/xlsx/cell_map.h"

#include "base/text.h"

#include <string.h>

enum { SHEET_TITLE_CHARACTERS = 27 };

CellAddress workings_cell(const Workings *workings, guint index, guint column) {
    return (CellAddress){workings->sheet, FIRST_ROW + index, column};
}

guint cell_map_month_column(const CellMap *map, int month) {
    return CASH_FIRST_MONTH + month - map->first_month;
}

static gboolean entity_is_timeline(const Entity *entity) {
    return text_is(entity->kind->name, "timeline");
}

const char *entity_heading(const Entity *entity) {
    if (!*entity->id)
        return entity->kind->title;
    return entity->name && *entity->name ? entity->name : entity->id;
}

static void map_inputs(CellMap *map, const Kind *kind, guint *row) {
    guint before = map->inputs->len;
    for (guint e = 0; e < kind->entities->len; e++) {
        const Entity *entity = kind->entities->pdata[e];
        for (guint f = 0; f < entity->figures->len; f++) {
            Figure *figure = entity->figures->pdata[f];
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

/* Named lines differ from one entity to the next, so they are summed where they stand on Inputs. */
static gboolean has_column(const Figure *figure) {
    return !figure->row && (figure->formula || !strchr(figure->column, '.'));
}

static void column_take(WorkingsColumn *column, const Figure *figure) {
    if (figure->formula && !figure->step)
        column->group = GROUP_RESULTS;
    else if (figure->formula && column->group == GROUP_INPUTS)
        column->group = GROUP_STEPS;
    column->mixed_units |= figure->unit != column->first->unit;
    column->mixed_currencies |= unit_is_money(figure->unit) && figure->currency != column->first->currency;
    magnitudes_add(&column->magnitudes, figure->value);
}

/* A column that is new goes after the one that came before it in its entity, so that each entity's order is kept. */
static GPtrArray *merge_columns(const Kind *kind) {
    GQueue order = G_QUEUE_INIT;
    g_autoptr(GHashTable) links = g_hash_table_new(NULL, NULL);
    for (guint e = 0; e < kind->entities->len; e++) {
        const Entity *entity = kind->entities->pdata[e];
        GList *previous = NULL;
        for (guint f = 0; f < entity->figures->len; f++) {
            const Figure *figure = entity->figures->pdata[f];
            if (!has_column(figure))
                continue;
            GList *link = g_hash_table_lookup(links, figure->column);
            if (!link) {
                WorkingsColumn *column = g_new(WorkingsColumn, 1);
                *column = (WorkingsColumn){.first = figure, .group = GROUP_INPUTS};
                g_queue_insert_after(&order, previous, column);
                link = previous ? previous->next : order.head;
                g_hash_table_insert(links, (gpointer)figure->column, link);
            }
            column_take(link->data, figure);
            previous = link;
        }
    }
    GPtrArray *columns = g_ptr_array_new_with_free_func(g_free);
    for (ColumnGroup group = GROUP_RESULTS; group <= GROUP_STEPS; group++)
        for (GList *link = order.head; link; link = link->next)
            if (((WorkingsColumn *)link->data)->group == group)
                g_ptr_array_add(columns, link->data);
    g_queue_clear(&order);
    return columns;
}

static gboolean name_is_taken(const CellMap *map, const char *name) {
    static const char *const fixed[] = {SHEET_SUMMARY,  SHEET_INPUTS,  SHEET_CASH_FLOW, SHEET_CHECKS,  SHEET_CHARTS,
                                        SHEET_ANALYSES, SHEET_TRACES,  SHEET_FINDINGS,  SHEET_SOURCES, SHEET_FIGURES,
                                        SHEET_ABOUT,    SHEET_OVERALL, "History"};
    for (guint i = 0; i < G_N_ELEMENTS(fixed); i++)
        if (!g_ascii_strcasecmp(name, fixed[i]))
            return TRUE;
    for (guint i = 0; i < map->workings->len; i++)
        if (!g_ascii_strcasecmp(name, ((Workings *)map->workings->pdata[i])->sheet))
            return TRUE;
    return FALSE;
}

static const char *sheet_name(const CellMap *map, const Kind *kind) {
    g_autofree char *title =
        g_utf8_substring(kind->title, 0, MIN(g_utf8_strlen(kind->title, -1), SHEET_TITLE_CHARACTERS));
    const char *name = intern(g_strstrip(g_strdelimit(title, "[]:*?/\\'!", ' ')));
    for (int copy = 2; name_is_taken(map, name); copy++)
        name = text_intern("%s %d", title, copy);
    return name;
}

static void workings_free(gpointer data) {
    Workings *workings = data;
    g_ptr_array_unref(workings->columns);
    g_free(workings);
}

static void map_overall(CellMap *map, const Entity *entity, guint *row) {
    guint before = map->overall->len;
    for (int steps = FALSE; steps <= TRUE; steps++)
        for (guint f = 0; f < entity->figures->len; f++) {
            Figure *figure = entity->figures->pdata[f];
            if (!figure->formula || figure->row || figure->step != steps)
                continue;
            if (map->overall->len == before)
                ++*row;
            place_working(map, figure, cell_at(SHEET_OVERALL, (*row)++, OVERALL_VALUE));
            g_ptr_array_add(map->overall, figure);
        }
}

/* A table of inputs alone still gets a sheet, since a formula may range over one of its columns. */
static void map_kind(CellMap *map, const Kind *kind) {
    g_autoptr(GPtrArray) columns = merge_columns(kind);
    if (!columns->len)
        return;
    Workings *workings = g_new(Workings, 1);
    *workings = (Workings){kind, sheet_name(map, kind), g_ptr_array_ref(columns)};
    g_ptr_array_add(map->workings, workings);
    g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
    for (guint c = 0; c < columns->len; c++)
        g_hash_table_insert(positions, (gpointer)((WorkingsColumn *)columns->pdata[c])->first->column,
                            &columns->pdata[c]);
    for (guint e = 0; e < kind->entities->len; e++) {
        const Entity *entity = kind->entities->pdata[e];
        for (guint f = 0; f < entity->figures->len; f++) {
            const Figure *figure = entity->figures->pdata[f];
            if (!has_column(figure))
                continue;
            guint position = (gpointer *)g_hash_table_lookup(positions, figure->column) - columns->pdata;
            place_working(map, figure, workings_cell(workings, e, TABLE_FIRST_FIGURE + position));
            workings->formulas++;
        }
    }
}

static void cash_line_free(gpointer data) {
    CashLine *line = data;
    g_ptr_array_unref(line->figures);
    g_free(line);
}

static CashLine *find_line(const GPtrArray *lines, guint from, const Entity *entity, const char *row) {
    for (guint i = from; i < lines->len; i++) {
        CashLine *line = lines->pdata[i];
        const Figure *first = line->figures->pdata[0];
        if (first->entity == entity && text_is(first->row->column->name, row))
            return line;
    }
    return NULL;
}

static void map_cash_block(CellMap *map, const Entity *entity, guint *row) {
    guint before = map->cash_lines->len;
    for (guint f = 0; f < entity->figures->len; f++) {
        Figure *figure = entity->figures->pdata[f];
        if (!figure->row)
            continue;
        CashLine *line = find_line(map->cash_lines, before, entity, figure->row->column->name);
        if (!line) {
            if (map->cash_lines->len == before && !entity_is_timeline(entity))
                ++*row;
            line = g_new(CashLine, 1);
            *line = (CashLine){(*row)++, g_ptr_array_new()};
            g_ptr_array_add(map->cash_lines, line);
        }
        g_ptr_array_add(line->figures, figure);
        map->first_month = MIN(map->first_month, figure->month);
        map->last_month = MAX(map->last_month, figure->month);
    }
}

static int compare_months(gconstpointer a, gconstpointer b) {
    return (*(Figure *const *)a)->month - (*(Figure *const *)b)->month;
}

static void map_cash_flow(CellMap *map) {
    guint row = FIRST_ROW;
    for (int timeline = TRUE; timeline >= FALSE; timeline--)
        for (guint k = 0; k < map->ledger->kinds->len; k++) {
            const GPtrArray *entities = ((Kind *)map->ledger->kinds->pdata[k])->entities;
            for (guint e = 0; e < entities->len; e++)
                if (entity_is_timeline(entities->pdata[e]) == timeline)
                    map_cash_block(map, entities->pdata[e], &row);
        }
    for (guint i = 0; i < map->cash_lines->len; i++) {
        const CashLine *line = map->cash_lines->pdata[i];
        g_ptr_array_sort(line->figures, compare_months);
        for (guint f = 0; f < line->figures->len; f++) {
            const Figure *figure = line->figures->pdata[f];
            place_working(map, figure, cell_at(SHEET_CASH_FLOW, line->row, cell_map_month_column(map, figure->month)));
        }
    }
}

CellMap *cell_map_new(const Ledger *ledger) {
    CellMap *map = g_new(CellMap, 1);
    *map = (CellMap){.ledger = ledger,
                     .homes = g_new0(CellAddress, ledger->figures->len),
                     .working_cells = g_new0(CellAddress, ledger->figures->len),
                     .inputs = g_ptr_array_new(),
                     .overall = g_ptr_array_new(),
                     .workings = g_ptr_array_new_with_free_func(workings_free),
                     .cash_lines = g_ptr_array_new_with_free_func(cash_line_free),
                     .names = g_new(const char *, ledger->figures->len),
                     .name_store = g_string_chunk_new(4096),
                     .first_month = G_MAXINT,
                     .last_month = G_MININT};
    guint input_row = FIRST_ROW, overall_row = FIRST_ROW;
    for (guint k = 0; k < ledger->kinds->len; k++) {
        const Kind *kind = ledger->kinds->pdata[k];
        const Entity *only = kind->entities->len == 1 ? kind->entities->pdata[0] : NULL;
        map_inputs(map, kind, &input_row);
        if (only && !*only->id)
            map_overall(map, only, &overall_row);
        else
            map_kind(map, kind);
    }
    map_cash_flow(map);
    g_autoptr(GString) name = g_string_new(NULL);
    for (guint i = 0; i < ledger->figures->len; i++) {
        reference_append(g_string_truncate(name, 0), map->homes[i], NULL, ANCHOR_NONE);
        map->names[i] = g_string_chunk_insert(map->name_store, name->str);
    }
    return map;
}

void cell_map_free(CellMap *map) {
    if (!map)
        return;
    g_free(map->homes);
    g_free(map->working_cells);
    g_ptr_array_unref(map->inputs);
    g_ptr_array_unref(map->overall);
    g_ptr_array_unref(map->workings);
    g_ptr_array_unref(map->cash_lines);
    g_free(map->names);
    g_string_chunk_free(map->name_store);
    g_free(map);
}

const char *cell_map_name(const CellMap *map, const Figure *figure) {
    return map->names[figure->index];
}

const Workings *cell_map_workings(const CellMap *map, const Kind *kind) {
    for (guint i = 0; i < map->workings->len; i++)
        if (((Workings *)map->workings->pdata[i])->kind == kind)
            return map->workings->pdata[i];
    return NULL;
}

const CashLine *cell_map_cash_line(const CellMap *map, const Entity *entity, const char *row) {
    return find_line(map->cash_lines, 0, entity, row);
}
