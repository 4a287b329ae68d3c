/* Keeping and finding entities, figures and series. */
#include "base/text.h"
#include "ledger/formula.h"

#include <string.h>

typedef struct {
    Figure figure;
    Figure *address;
    Operand operand;
    guint index;
} HeldFigure;

static void figure_free(void *data) {
    Figure *figure = data;
    g_free(figure->operands);
    g_free(figure);
}

static void row_free(void *data) {
    Row *row = data;
    g_ptr_array_unref(row->figures);
    g_free(row);
}

static void entity_free(void *data) {
    Entity *entity = data;
    g_ptr_array_unref(entity->figures);
    g_ptr_array_unref(entity->rows);
    g_array_unref(entity->attributes);
    g_array_unref(entity->links);
    g_hash_table_unref(entity->columns);
    g_clear_pointer(&entity->ranges, g_hash_table_unref);
    g_free(entity);
}

Ledger *ledger_new(const char *currency, int date) {
    Ledger *ledger = g_new0(Ledger, 1);
    ledger->currency = intern(currency);
    ledger->date = date;
    ledger->kinds = kinds_new();
    ledger->figures = g_ptr_array_new_with_free_func(figure_free);
    ledger->series = g_ptr_array_new_with_free_func((GDestroyNotify)series_free);
    ledger->findings = findings_new();
    ledger->by_key = g_hash_table_new(g_str_hash, g_str_equal);
    ledger->series_by_id = g_hash_table_new(g_str_hash, g_str_equal);
    ledger->short_paths = g_hash_table_new(g_str_hash, g_str_equal);
    ledger->formulas = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)formula_free);
    ledger->ranges = g_ptr_array_new_with_free_func(g_free);
    return ledger;
}

void ledger_free(Ledger *ledger) {
    if (!ledger)
        return;
    for (guint i = 0; i < ledger->kinds->len; i++)
        g_ptr_array_set_free_func(((Kind *)ledger->kinds->pdata[i])->entities, entity_free);
    g_ptr_array_unref(ledger->kinds);
    g_ptr_array_unref(ledger->figures);
    g_ptr_array_unref(ledger->series);
    g_ptr_array_unref(ledger->findings);
    g_hash_table_unref(ledger->by_key);
    g_hash_table_unref(ledger->series_by_id);
    g_hash_table_unref(ledger->short_paths);
    g_hash_table_unref(ledger->formulas);
    g_ptr_array_unref(ledger->ranges);
    g_free(ledger);
}

Kind *ledger_kind(const Ledger *ledger, const char *name) {
    return kinds_find(ledger->kinds, name);
}

GPtrArray *ledger_entities(const Ledger *ledger, const char *kind) {
    const Kind *found = ledger_kind(ledger, kind);
    return found ? found->entities : NULL;
}

Entity *ledger_entity(const Ledger *ledger, const char *key) {
    return key ? g_hash_table_lookup(ledger->by_key, key) : NULL;
}

Figure *ledger_figure(const Ledger *ledger, const char *id) {
    g_autofree char *key = g_strdup(id);
    for (char *dot; key && (dot = strrchr(key, '.'));) {
        *dot = '\0';
        Figure *figure = entity_figure(ledger_entity(ledger, key), id + (dot - key) + 1);
        if (figure)
            return figure;
    }
    return NULL;
}

Series *ledger_series(const Ledger *ledger, const char *id) {
    return g_hash_table_lookup(ledger->series_by_id, id);
}

const char *ledger_cite(const Ledger *ledger, Place place) {
    const char *name = place.file ? g_hash_table_lookup(ledger->short_paths, place.file) : NULL;
    place.file = name ? name : place.file;
    g_autofree char *text = place_describe(place);
    return intern(text);
}

Figure *entity_figure(const Entity *entity, const char *column) {
    return entity && column ? g_hash_table_lookup(entity->columns, column) : NULL;
}

Row *entity_row(const Entity *entity, const char *name) {
    for (guint i = 0; entity && i < entity->rows->len; i++)
        if (text_is(((Row *)entity->rows->pdata[i])->column->name, name))
            return entity->rows->pdata[i];
    return NULL;
}

Figure *row_figure(const Row *row, int month) {
    int at = row && row->figures->len ? month - ((Figure *)row->figures->pdata[0])->month : -1;
    return at >= 0 && at < (int)row->figures->len ? row->figures->pdata[at] : NULL;
}

const Attribute *entity_attribute(const Entity *entity, const char *name) {
    for (guint i = 0; entity && i < entity->attributes->len; i++)
        if (text_is(g_array_index(entity->attributes, Attribute, i).name, name))
            return &g_array_index(entity->attributes, Attribute, i);
    return NULL;
}

Entity *entity_link(const Entity *entity, const char *name) {
    for (guint i = entity ? entity->links->len : 0; i-- > 0;)
        if (text_is(g_array_index(entity->links, Link, i).name, name))
            return g_array_index(entity->links, Link, i).to;
    return NULL;
}

Series *entity_series(const Entity *entity, const char *name) {
    g_autofree char *id = entity ? g_strconcat(entity->key, ".", name, NULL) : NULL;
    return id ? ledger_series(entity->ledger, id) : NULL;
}

static Value entity_value(const Entity *entity, const char *name) {
    const Figure *figure = entity_figure(entity, name);
    const Attribute *attribute = figure ? NULL : entity_attribute(entity, name);
    return figure ? figure->value : attribute ? attribute->value : value_none();
}

double entity_number(const Entity *entity, const char *name) {
    return value_as_number(entity_value(entity, name));
}

const char *entity_text(const Entity *entity, const char *name) {
    return entity_value(entity, name).text;
}

Entity *ledger_add_entity(Ledger *ledger, const char *kind, const char *id, const char *name) {
    Entity *entity = g_new0(Entity, 1);
    entity->ledger = ledger;
    entity->kind = ledger_kind(ledger, kind);
    g_assert(entity->kind);
    entity->id = intern(id ? id : "");
    entity->key = *entity->id ? text_intern("%s.%s", entity->kind->prefix, id) : entity->kind->name;
    entity->name = intern(name ? name : *entity->id ? id : entity->kind->title);
    entity->index = entity->kind->entities->len;
    entity->figures = g_ptr_array_new();
    entity->rows = g_ptr_array_new_with_free_func(row_free);
    entity->attributes = g_array_new(FALSE, FALSE, sizeof(Attribute));
    entity->links = g_array_new(FALSE, FALSE, sizeof(Link));
    entity->columns = g_hash_table_new(g_str_hash, g_str_equal);
    g_ptr_array_add(entity->kind->entities, entity);
    g_hash_table_insert(ledger->by_key, (char *)entity->key, entity);
    return entity;
}

Series *ledger_add_series(Ledger *ledger, Series *series) {
    g_ptr_array_add(ledger->series, series);
    g_hash_table_insert(ledger->series_by_id, (char *)series->id, series);
    return series;
}

static void set_attribute(Entity *entity, Attribute attribute) {
    if (attribute.value.kind == VALUE_NONE)
        return;
    Attribute *held = (Attribute *)entity_attribute(entity, attribute.name);
    if (held)
        *held = attribute;
    else
        g_array_append_val(entity->attributes, attribute);
}

void entity_set(Entity *entity, const char *name, Value value, Unit unit) {
    set_attribute(entity, (Attribute){intern(name), value, unit, entity->ledger->currency});
}

void entity_set_like(Entity *entity, const char *name, Value value, const Figure *like) {
    set_attribute(entity, (Attribute){intern(name), value, like->unit, like->currency});
}

void entity_set_text(Entity *entity, const char *name, const char *text) {
    entity_set(entity, name, value_text(text), UNIT_TEXT);
}

void entity_set_link(Entity *entity, const char *name, Entity *to) {
    Link link = {intern(name), to};
    if (to)
        g_array_append_val(entity->links, link);
}

Figure *figure_add(Entity *entity, const char *column, Unit unit, const char *label) {
    HeldFigure *held = g_new0(HeldFigure, 1);
    Figure *figure = &held->figure;
    held->address = figure;
    held->operand = (Operand){&held->address, 1, entity, .indices = &held->index};
    g_autofree char *id = g_strconcat(entity->key, ".", column, NULL);
    figure->id = intern(id);
    figure->column = intern(column);
    figure->label = intern(label);
    figure->entity = entity;
    figure->unit = unit;
    figure->currency = entity->ledger->currency;
    figure->index = held->index = entity->ledger->figures->len;
    g_ptr_array_add(entity->ledger->figures, figure);
    g_ptr_array_add(entity->figures, figure);
    g_hash_table_insert(entity->columns, (char *)figure->column, figure);
    return figure;
}

Operand *figure_as_operand(Figure *figure) {
    return figure ? &((HeldFigure *)figure)->operand : NULL;
}

const Column *entity_column(const Entity *entity, const char *name) {
    const Column *column = kind_figure(entity->kind, name);
    if (!column)
        g_error("The registry has no figure '%s' for the kind '%s'", name, entity->kind->name);
    return column;
}

Row *entity_ensure_row(Entity *entity, const char *name) {
    Row *row = entity_row(entity, name);
    if (!row) {
        row = g_new(Row, 1);
        *row = (Row){entity, entity_column(entity, name), g_ptr_array_new()};
        g_assert(row->column->role == COLUMN_FLOW || row->column->role == COLUMN_BALANCE);
        g_ptr_array_add(entity->rows, row);
    }
    return row;
}

Figure *row_add_figure(Row *row, int month) {
    g_assert(!row->figures->len || row_figure(row, month - 1) == row->figures->pdata[row->figures->len - 1]);
    char column[128];
    g_snprintf(column, sizeof column, "%s.%d", row->column->name, month);
    Figure *figure = figure_add(row->entity, column, row->column->unit, row->column->label);
    figure->row = row;
    figure->month = month;
    g_ptr_array_add(row->figures, figure);
    return figure;
}

static Figure *give_value(Figure *figure, Value value, Basis basis, Validity validity) {
    figure->value = value;
    figure->basis = basis;
    figure->validity = validity;
    return figure;
}

Figure *ledger_input(Entity *entity, const char *column, Unit unit, const char *label, Value value, Basis basis,
                     Validity validity) {
    return give_value(figure_add(entity, column, unit, label), value, basis, validity);
}

Figure *ledger_input_month(Entity *entity, const char *row, int month, Value value, Basis basis, Validity validity) {
    return give_value(row_add_figure(entity_ensure_row(entity, row), month), value, basis, validity);
}
