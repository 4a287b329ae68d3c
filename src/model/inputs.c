#include "model/inputs.h"

#include "model/record_names.h"

#include <string.h>

gboolean inputs_is_number(const Key *key) {
    return key && key->type <= KEY_MAP && !(key->policy & KEY_IS_NO_FIGURE);
}

const Key *inputs_key(const Figure *figure) {
    Section section;
    return schema_find_kind(figure->entity->kind->name, &section) ? schema_key(section, figure->column) : NULL;
}

const char *inputs_label(const Key *key, const char *column) {
    const char *line = column + strlen(key->name);
    if (*line != '.')
        return key->label;
    g_autofree char *words = g_strdelimit(g_strdup(line + 1), "_", ' ');
    return text_intern("%s, %s", key->label, words);
}

static Figure *add_input(Entity *entity, const Key *key, const char *column, const Fact *fact) {
    Validity validity = {.whole = key->type == KEY_WHOLE || (key->type == KEY_MAP && key->unit == UNIT_COUNT),
                         .fixed = key->range == RANGE_HORIZON || key->policy & KEY_SHAPES_LEDGER};
    schema_bounds(key->range, &validity.least, &validity.least_excluded, &validity.most);
    validity.choices = fact->value.kind == VALUE_TEXT ? key->choices : NULL;
    Unit unit = fact->value.kind == VALUE_TEXT ? UNIT_TEXT : key->unit;
    /* No vendor is bound by a forecast, even one that stands in its quote. */
    Basis basis = fact->basis == BASIS_QUOTED && key->policy & KEY_IS_FORECAST ? BASIS_STATED : fact->basis;
    Figure *figure = ledger_input(entity, column, unit, inputs_label(key, column), fact->value, basis, validity);
    figure->place = place_is_known(fact->place) || fact->basis == BASIS_DEFAULT ? fact->place : entity->place;
    figure->note = fact->included ? intern("included") : fact->note;
    figure->included = fact->included;
    return figure;
}

/* One item to a line. */
static void add_list(Entity *entity, const Record *record, const char *key) {
    if (entity_text(entity, key))
        return;
    g_autoptr(GPtrArray) items = record_list(record, key);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < items->len; i++)
        if (((const Fact *)items->pdata[i])->value.text)
            g_string_append_printf(text, "%s%s", text->len ? "\n" : "", ((const Fact *)items->pdata[i])->value.text);
    entity_set_text(entity, key, text->str);
}

static void add_attribute(Entity *entity, const Record *record, const Key *key, const Fact *fact) {
    int days = 0;
    if (key && key->type == KEY_DATE && fact->value.text &&
        date_parse(fact->value.text, DATE_ORDER_UNKNOWN, &days) == DATE_OK)
        entity_set(entity, fact->key, value_number(days), UNIT_DATE);
    else if (key && key->type == KEY_LIST && fact->value.text)
        add_list(entity, record, fact->key);
    else
        entity_set(entity, fact->key, fact->value, fact->value.kind == VALUE_TEXT ? UNIT_TEXT : UNIT_COUNT);
}

/* Inputs come in the schema's order, so that like entities have like columns. */
void inputs_fill(Model *model, Entity *entity, Section section, const Record *record) {
    if (!record)
        return;
    entity->place = record->place;
    g_hash_table_insert(model->records, entity, (Record *)record);
    g_autofree const Key **keys = g_new(const Key *, record->facts->len + 1);
    for (guint i = 0; i < record->facts->len; i++) {
        const Fact *fact = record->facts->pdata[i];
        keys[i] = schema_key(section, fact->key);
        if (inputs_is_number(keys[i]) || (keys[i] && keys[i]->policy & KEY_IS_LIVE))
            continue;
        if (!text_among(fact->key, "id name") && (keys[i] || fact->value.kind == VALUE_TEXT))
            add_attribute(entity, record, keys[i], fact);
        keys[i] = NULL;
    }
    for (const Key *key = schema_section(section)->keys; key->name; key++) {
        for (guint i = 0; i < record->facts->len; i++) {
            const Fact *fact = record->facts->pdata[i];
            if (keys[i] == key && !fact->worked_out && !entity_figure(entity, fact->key))
                add_input(entity, key, fact->key, fact);
        }
    }
    for (guint i = 0; i < record->traces->len; i++) {
        const Series *trace = record->traces->pdata[i];
        ledger_add_series(model->ledger, series_copy(trace, text_intern("%s.%s", entity->key, trace->id)));
    }
}

Entity *inputs_add_entity(Model *model, Section section, const Record *record) {
    const SectionSchema *schema = schema_section(section);
    Entity *entity = ledger_add_entity(model->ledger, schema->kind, schema->is_list ? record->id : NULL,
                                       schema->is_list ? names_of_record(section, record) : NULL);
    inputs_fill(model, entity, section, record);
    return entity;
}

void inputs_default(Entity *entity, const char *keys) {
    Section section = SECTION_SETTINGS;
    schema_find_kind(entity->kind->name, &section);
    const OfferKind *kind = offer_kind_named(entity_text(entity, "kind"));
    for (const Key *key = schema_section(section)->keys; key->name; key++) {
        if (!key->fallback || !text_among(key->name, keys) || entity_figure(entity, key->name) ||
            !schema_suits(key, kind))
            continue;
        Fact fact = {.basis = BASIS_DEFAULT, .note = intern(key->policy & KEY_IS_QUOTED ? "not quoted" : NULL)};
        g_free(schema_read(key, key->fallback, (Spelling){DECIMAL_POINT}, &fact, NULL));
        Figure *figure = add_input(entity, key, key->name, &fact);
        if (entity_text(entity, "currency"))
            figure->currency = entity_text(entity, "currency");
    }
}

Figure *inputs_add_own(const Model *model, Entity *entity, const Key *key, const Fact *fact) {
    const Fact *set = record_fact(model_record(model, entity), key->name);
    return add_input(entity, key, key->name, set ? set : fact);
}

const Record *model_record(const Model *model, const Entity *entity) {
    return g_hash_table_lookup(model->records, entity);
}

Place model_place(const Model *model, const Entity *entity, const char *key) {
    const Fact *fact = key ? record_fact(model_record(model, entity), key) : NULL;
    return fact && place_is_known(fact->place) ? fact->place : entity->place;
}

Entity *model_refer(Model *model, const char *kind, const Fact *fact) {
    if (!fact || !fact->value.text)
        return NULL;
    g_autofree char *key = g_strconcat(kind, ".", fact->value.text, NULL);
    Entity *entity = ledger_entity(model->ledger, key);
    if (!entity)
        problems_add(model->problems, fact->place, "There is no %s '%s'. Add it, or name another.", kind,
                     fact->value.text);
    return entity;
}

GPtrArray *model_refer_all(Model *model, const char *kind, const Entity *entity, const char *key) {
    g_autoptr(GPtrArray) facts = record_list(model_record(model, entity), key);
    GPtrArray *entities = g_ptr_array_new();
    for (guint i = 0; i < facts->len; i++) {
        Entity *found = model_refer(model, kind, facts->pdata[i]);
        if (found && !g_ptr_array_find(entities, found, NULL))
            g_ptr_array_add(entities, found);
    }
    return entities;
}

void entity_link_chosen(Entity *entity, const char *link, const char *kind, const char *column) {
    const char *id = entity_text(entity, column);
    entity_set_link(entity, link, id ? ledger_entity(entity->ledger, text_intern("%s.%s", kind, id)) : NULL);
}

const Entity *model_as_stated(const Model *model, const Entity *entity) {
    const Entity *stated = model->as_stated ? ledger_entity(model->as_stated, entity->key) : NULL;
    return stated ? stated : entity;
}

gboolean entity_is(const Entity *entity, const char *name, const char *text) {
    return text_is(entity_text(entity, name), text);
}
