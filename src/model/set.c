#include "model/set.h"

#include "model/inputs.h"
#include "records/currency.h"
#include "records/quotation.h"

#include <string.h>

/* The typed order, else a new one. That is `alone`: it leaves its offer's other months to be planned. */
static Record *record_of_order(Briefing *briefing, const Entity *order) {
    GPtrArray *records = briefing->records[SECTION_ORDERS];
    const char *offer = entity_link(order, "offer")->id;
    double month = entity_number(order, "placed");
    for (guint i = 0; i < records->len; i++)
        if (text_is(record_text(records->pdata[i], "offer"), offer) &&
            record_number(records->pdata[i], "month", NAN) == month)
            return records->pdata[i];
    Record *record = record_new("order", place_citation("--set"), BASIS_STATED);
    record->id = text_intern("set-%u", records->len + 1);
    record_set_text(record, "offer", offer, record->place);
    record_set_number(record, "month", month, record->place);
    record_set_number(record, "units", 0, record->place);
    record_set_text(record, "alone", "yes", record->place);
    g_ptr_array_add(records, record);
    return record;
}

static Record *record_behind(Briefing *briefing, const Entity *entity, Section *section) {
    if (!entity)
        return NULL;
    if (!schema_find_kind(entity->kind->name, section))
        return quotation_find_part(briefing->records[SECTION_OFFERS], entity->kind->name, entity->id);
    if (*section == SECTION_ORDERS)
        return record_of_order(briefing, entity);
    return schema_section(*section)->is_list ? records_find(briefing->records[*section], entity->id)
                                             : briefing_ensure(briefing, *section);
}

/* A key that was left out may be given, unless the id is of a result: a typed MFU beside a step time would not move
 * the speed, and the two would disagree. */
static gboolean may_be_given(const Entity *entity, const Figure *figure, const Key *key, const char *column) {
    if (key && key->type == KEY_DATE && text_among(column, "from until order_from order_until"))
        return TRUE;
    if (text_is(entity->kind->name, "order") || !key || !inputs_is_number(key) || !text_is(key->name, column))
        return FALSE;
    if (figure)
        return (key->policy & KEY_BEATS_FORMULA) != 0;
    return key->type != KEY_MAP && schema_suits(key, offer_kind_named(entity_text(entity, "kind")));
}

static void refuse_derived(const Figure *figure, Place place, Problems *problems) {
    g_autoptr(GPtrArray) sources = figure_sources(figure);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (guint i = sources->len; i-- > 0 && ids->len < 4;)
        g_ptr_array_add(ids, (char *)((Figure *)sources->pdata[i])->id);
    g_autofree char *list = text_list(ids, "or");
    problems_add(problems, place, "%s is worked out, as %s, so it cannot be set. Set one of its inputs, such as %s.",
                 figure->id, figure_formula(figure), list);
}

/* For an input that is no key of a briefing. */
static Key key_like(const Figure *figure) {
    const Validity *valid = &figure->validity;
    Range range = valid->least < 0        ? RANGE_ANY
                  : valid->most == 1      ? RANGE_SHARE
                  : valid->most == 12     ? RANGE_MONTH_OF_YEAR
                  : valid->least_excluded ? RANGE_POSITIVE
                                          : RANGE_NOT_NEGATIVE;
    return (Key){figure->column, valid->whole ? KEY_WHOLE : KEY_NUMBER, figure->unit, range};
}

/* A total takes the place of its named lines. */
static const Fact *replace_fact(Record *record, const char *key, const Fact *fact) {
    if (!record_fact(record, key))
        record_remove(record, key);
    return record_put(record, key, fact);
}

Value set_input(Briefing *briefing, const Ledger *ledger, const char *id, const char *text, Place place,
                Problems *problems) {
    const Figure *figure = ledger_figure(ledger, id);
    const char *dot = strrchr(id, '.');
    g_autofree char *entity_key = g_strndup(id, dot ? dot - id : 0);
    const Entity *entity = figure ? figure->entity : ledger_entity(ledger, entity_key);
    const char *column = figure ? figure->column : dot ? dot + 1 : id;
    Section section = SECTION_SETTINGS;
    Record *record = record_behind(briefing, entity, &section);
    const Key *key = record ? schema_key(section, column) : NULL;
    const Fact *held = record_fact(record, column);
    gboolean is_key = held && held->worked_out;
    if (!record || ((!figure || figure->formula) && !is_key && !may_be_given(entity, figure, key, column))) {
        g_autofree char *suggestion = problems_are_many(problems) ? g_strdup("") : ledger_suggest(ledger, id);
        if (figure && figure->formula)
            refuse_derived(figure, place, problems);
        else if (figure)
            problems_add(problems, place,
                         "%s is not an input of the briefing, so it cannot be set. Set a key of briefing.yaml.", id);
        else
            problems_add(problems, place, "There is no input figure '%s'. %s", id,
                         *suggestion ? suggestion : "The ids are in briefing.json and on the workbook's Inputs sheet.");
        return value_none();
    }
    Key own = figure ? key_like(figure) : *key;
    Fact fact = {.basis = BASIS_STATED, .place = place};
    const char *currency = NULL, *expected = entity_text(entity, "currency");
    expected = expected ? expected : ledger->currency;
    g_autofree char *fault = schema_read(key ? key : &own, text, (Spelling){DECIMAL_POINT}, &fact, &currency);
    if (fault)
        problems_add(problems, place, "%s: %s", id, fault);
    else if (currency && !currency_agrees(currency, expected))
        problems_add(problems, place, "%s is in %s, and '%s' is not. Give it in %s.", id, expected, text, expected);
    else
        return replace_fact(record, column, &fact)->value;
    return value_none();
}
