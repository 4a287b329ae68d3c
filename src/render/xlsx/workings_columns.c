#include "render/xlsx/workings_columns.h"

#include "base/date.h"
#include "base/text.h"

#include <string.h>

/* Links and attributes that repeat another column or sheet, or that an edit would make untrue. */
#define LEFT_OUT                                                                                                       \
    "before option reason status best_job stay_job upgrade_job base subject says about used aliases short_name "       \
    "best_sizing best_api question has_base gpus_never precision_name tokens_are base_name other_name source file "    \
    "power"

enum { MOST_ENTITIES_ACROSS = 12 };

const char *entity_heading(const Entity *entity) {
    if (!*entity->id)
        return entity->kind->title;
    return entity->name && *entity->name ? entity->name : entity->id;
}

gboolean figure_is_chief(const Figure *figure) {
    const Column *column = figure->row ? figure->row->column : kind_figure(figure->entity->kind, figure->column);
    return column && column->chief;
}

/* Named lines differ from one entity to the next, so they are summed where they stand on Inputs. The inputs of a kind
 * that has just one entity are read there too. */
static gboolean has_column(const Figure *figure) {
    return !figure->row && (figure->formula || (*figure->entity->id && !strchr(figure->column, '.')));
}

static void column_take(WorkingsColumn *column, const Figure *figure) {
    column->has_formulas |= figure->formula != NULL;
    column->mixed_formulas |= figure->formula != column->first->formula;
    column->mixed_units |= figure->unit != column->first->unit;
    column->mixed_currencies |= unit_is_money(figure->unit) && figure->currency != column->first->currency;
    magnitudes_add(&column->magnitudes, figure->value);
}

/* The table that names the figure; else that of the figure before it. */
static const Table *choose_table(const Figure *figure, const WorkingsColumn *before) {
    const GArray *tables = figure->entity->kind->tables;
    for (guint i = 0; i < tables->len; i++)
        if (text_among(figure->column, g_array_index(tables, Table, i).openers))
            return &g_array_index(tables, Table, i);
    return before ? before->table : tables->len ? &g_array_index(tables, Table, 0) : NULL;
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
                *column = (WorkingsColumn){figure, choose_table(figure, previous ? previous->data : NULL)};
                g_queue_insert_after(&order, previous, column);
                link = previous ? previous->next : order.head;
                g_hash_table_insert(links, (gpointer)figure->column, link);
            }
            column_take(link->data, figure);
            previous = link;
        }
    }
    GPtrArray *columns = g_ptr_array_new_with_free_func(g_free);
    for (int formulas = FALSE; formulas <= TRUE; formulas++)
        for (GList *link = order.head; link; link = link->next)
            if (((WorkingsColumn *)link->data)->has_formulas == formulas)
                g_ptr_array_add(columns, link->data);
    g_queue_clear(&order);
    return columns;
}

static gboolean is_particular(const Attribute *attribute) {
    return attribute->value.kind == VALUE_TEXT || attribute->unit == UNIT_DATE;
}

static void add_name(GPtrArray *names, const char *name) {
    if (!g_ptr_array_find(names, name, NULL) && !strchr(name, '.') && !text_among(name, LEFT_OUT))
        g_ptr_array_add(names, (gpointer)name);
}

static void find_particulars(GPtrArray *names, const Entity *entity) {
    for (guint i = 0; i < entity->links->len; i++)
        add_name(names, g_array_index(entity->links, Link, i).name);
    for (guint i = 0; i < entity->attributes->len; i++)
        if (is_particular(&g_array_index(entity->attributes, Attribute, i)))
            add_name(names, g_array_index(entity->attributes, Attribute, i).name);
}

const char *workings_particular(const Entity *entity, const char *name) {
    const Entity *linked = entity_link(entity, name);
    const Attribute *attribute = entity_attribute(entity, name);
    if (linked)
        return entity_heading(linked);
    if (!attribute || !is_particular(attribute))
        return NULL;
    return attribute->value.kind == VALUE_TEXT ? attribute->value.text : date_iso((int)attribute->value.number);
}

Workings *workings_new(const Kind *kind) {
    g_autoptr(GPtrArray) columns = merge_columns(kind);
    if (!columns->len)
        return NULL;
    guint count = kind->entities->len;
    gboolean has_parts = kind->tables->len > 1;
    Workings *workings = g_new(Workings, 1);
    *workings = (Workings){kind, g_ptr_array_ref(columns), g_ptr_array_new(),
                           has_parts || count <= MIN(columns->len, MOST_ENTITIES_ACROSS)};
    for (guint e = 0; e < count && !has_parts && *((Entity *)kind->entities->pdata[e])->id; e++)
        find_particulars(workings->particulars, kind->entities->pdata[e]);
    return workings;
}

void workings_free(gpointer data) {
    Workings *workings = data;
    g_ptr_array_unref(workings->columns);
    g_ptr_array_unref(workings->particulars);
    g_free(workings);
}

const WorkingsColumn *workings_column(const Workings *workings, const char *name) {
    for (guint c = 0; workings && c < workings->columns->len; c++)
        if (text_is(((WorkingsColumn *)workings->columns->pdata[c])->first->column, name))
            return workings->columns->pdata[c];
    return NULL;
}

const Figure *workings_figure_at(const WorkingsColumn *column, const Entity *entity) {
    const Figure *figure = entity_figure(entity, column->first->column);
    return figure && has_column(figure) ? figure : NULL;
}

CellAddress workings_cell(const Workings *workings, CellAddress first, guint index) {
    *(workings->turned ? &first.column : &first.row) += index;
    return first;
}

Reference workings_span(const Workings *workings, CellAddress first) {
    return reference_span(first, workings_cell(workings, first, workings->kind->entities->len - 1), NULL);
}
