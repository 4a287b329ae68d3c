/* One step along a path: what an entity, a figure, a finding, a row or a list has by a name. */
#include "document/template/item.h"

#include "base/text.h"

#include <string.h>

static Item item_place(const Index *index, const Place *place) {
    return place_is_known(*place) ? (Item){ITEM_PLACE, value_text(ledger_cite(index->ledger, *place)), .place = place}
                                  : (Item){0};
}

static Item item_of(Value value, Unit unit, const char *currency) {
    if (value.kind == VALUE_NONE || (value.kind == VALUE_TEXT && !*value.text))
        return (Item){0};
    return (Item){ITEM_VALUE, value, unit, currency};
}

static Item rows_of(Index *index, const Series *series) {
    if (!series)
        return (Item){0};
    Item rows = list_new(index);
    for (guint row = 0; row < series_rows(series); row++)
        list_add(index, rows, (Item){ITEM_ROW, .series = series, .number = row});
    return rows;
}

static Item months_of(Index *index, const Entity *entity) {
    Item months = list_new(index);
    for (int month = 0; entity->rows->len && month <= entity->ledger->last_month; month++)
        list_add(index, months, (Item){ITEM_MONTH, .entity = entity, .number = month});
    return months;
}

static gboolean has_error(Index *index, const Entity *entity) {
    Item worst = list_at(index_all(index, intern("finding"), entity), 0);
    return item_exists(worst) && worst.finding->severity == SEVERITY_ERROR;
}

static Item entity_member(Index *index, const Entity *entity, const char *name) {
    if (text_is(name, "name"))
        return item_text(entity->name);
    const Entity *linked = entity_link(entity, name);
    if (linked)
        return item_entity(linked);
    const Figure *figure = entity_figure(entity, name);
    if (figure)
        return item_figure(figure);
    const Attribute *attribute = entity_attribute(entity, name);
    if (attribute)
        return item_of(attribute->value, attribute->unit, attribute->currency);
    if (text_is(name, "id") || text_is(name, "key"))
        return item_text(*name == 'i' ? entity->id : entity->key);
    if (text_is(name, "kind_name") || text_is(name, "kind_title"))
        return item_text(text_is(name, "kind_name") ? entity->kind->name : entity->kind->title);
    if (text_is(name, "position"))
        return item_number(entity->index + 1, UNIT_COUNT);
    if (text_is(name, "place"))
        return item_place(index, &entity->place);
    if (text_is(name, "has_error"))
        return item_truth(has_error(index, entity));
    if (text_is(name, "by_month"))
        return months_of(index, entity);
    return rows_of(index, entity_series(entity, name));
}

static Item lines_of(Index *index, const Figure *total) {
    Item lines = list_new(index);
    gsize length = strlen(total->column);
    for (guint i = 0; i < total->entity->figures->len; i++) {
        const Figure *figure = total->entity->figures->pdata[i];
        if (g_str_has_prefix(figure->column, total->column) && figure->column[length] == '.')
            list_add(index, lines, item_figure(figure));
    }
    return lines;
}

static Item sources_of(Index *index, const Figure *figure) {
    if (!figure->formula)
        return item_figure(figure);
    Item list = list_new(index);
    g_autoptr(GPtrArray) sources = figure_sources(figure);
    for (guint i = 0; i < sources->len; i++)
        list_add(index, list, item_figure(sources->pdata[i]));
    return list;
}

gboolean figure_has_member(const char *name) {
    return text_among(name, FIGURE_MEMBERS);
}

static Item figure_member(Index *index, const Figure *figure, const char *name) {
    const char *dot = strchr(figure->column, '.');
    const char *const texts[][2] = {
        {"id", figure->id},       {"basis", basis_name(figure->basis)},
        {"label", figure->label}, {"column", figure->row ? figure->row->column->name : figure->column},
        {"note", figure->note},   {"line", dot && !figure->row ? dot + 1 : NULL},
    };
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
        if (text_is(name, texts[i][0]))
            return item_text(texts[i][1]);
    if (text_is(name, "place"))
        return item_place(index, &figure->place);
    if (text_is(name, "formula"))
        return item_text(figure_formula(figure));
    if (text_is(name, "owner"))
        return item_entity(figure->entity);
    if (text_is(name, "included"))
        return item_truth(figure->included);
    if (text_is(name, "is_step"))
        return item_truth(figure->step);
    if (text_is(name, "lines"))
        return lines_of(index, figure);
    return text_is(name, "sources") ? sources_of(index, figure) : (Item){0};
}

static Item value_member(Index *index, Item item, const char *name) {
    if (item.value.kind != VALUE_TEXT || !text_among(name, "items words"))
        return item.figure ? figure_member(index, item.figure, name) : (Item){0};
    Item items = list_new(index);
    g_auto(GStrv) lines = g_strsplit_set(item.value.text, text_is(name, "words") ? " \n" : "\n", -1);
    for (char **line = lines; *line; line++)
        list_add(index, items, item_text(*line));
    return items;
}

static Item finding_member(const Index *index, const Finding *finding, const char *name) {
    if (text_is(name, "code"))
        return item_text(finding->code);
    if (text_is(name, "severity"))
        return item_text(severity_name(finding->severity));
    if (text_is(name, "statement"))
        return item_text(finding->statement);
    if (text_is(name, "caution"))
        return item_text(finding->is_caution ? "yes" : NULL);
    if (text_is(name, "message"))
        return item_text(finding->message);
    if (text_is(name, "subject"))
        return item_entity(ledger_entity(index->ledger, finding->subject));
    return text_is(name, "place") ? item_place(index, &finding->place) : (Item){0};
}

static Item row_member(const Index *index, Item row, const char *name) {
    int column = series_column(row.series, name);
    if (column >= 0)
        return item_of(series_at(row.series, row.number, column),
                       g_array_index(row.series->columns, SeriesColumn, column).unit, index->ledger->currency);
    if (text_is(name, "position"))
        return item_number(row.number + 1, UNIT_COUNT);
    return text_is(name, "place") ? item_place(index, &row.series->place) : (Item){0};
}

static Item month_member(Item month, const char *name) {
    if (text_is(name, "month"))
        return item_number(month.number, UNIT_COUNT);
    return item_figure(row_figure(entity_row(month.entity, name), (int)month.number));
}

static Item single_member(Index *index, Item item, const char *name) {
    switch (item.kind) {
    case ITEM_VALUE:
        return value_member(index, item, name);
    case ITEM_ENTITY:
        return entity_member(index, item.entity, name);
    case ITEM_MONTH:
        return month_member(item, name);
    case ITEM_ROW:
        return row_member(index, item, name);
    case ITEM_FINDING:
        return finding_member(index, item.finding, name);
    case ITEM_PLACE:
        return item_text(text_is(name, "file") ? item.place->file : NULL);
    default:
        return (Item){0};
    }
}

Item item_member(Index *index, Item item, const char *name) {
    guint length = list_length(item);
    if (item.kind != ITEM_LIST) {
        Item member = single_member(index, item, name);
        if (member.kind != ITEM_NONE)
            return member;
    }
    if (text_is(name, "count"))
        return item_number(length, UNIT_COUNT);
    if (text_is(name, "first") || text_is(name, "second") || text_is(name, "last"))
        return list_at(item, *name == 'l' ? length - 1 : *name == 's');
    if (item.kind != ITEM_LIST)
        return (Item){0};
    if (text_is(name, "more"))
        return item.number ? item_number(item.number, UNIT_COUNT) : (Item){0};
    Item members = list_new(index);
    for (guint i = 0; i < length; i++)
        list_add(index, members, single_member(index, list_at(item, i), name));
    return members;
}

Item index_series(Index *index, const char *id) {
    return rows_of(index, ledger_series(index->ledger, id));
}
