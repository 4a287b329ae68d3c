#include "model/plan/months.h"

#include "base/text.h"
#include "model/inputs.h"
#include "model/timeline.h"

static void add_part(Model *model, Entity *entity, const char *key, const char *part, int number) {
    const Column *column = kind_figure(entity->kind, text_intern("%s_%s", key, part));
    Key own = {column->name, KEY_WHOLE, column->unit, column->unit == UNIT_YEAR ? RANGE_POSITIVE : RANGE_MONTH_OF_YEAR,
               column->label};
    Fact fact = {.value = value_number(number), .basis = BASIS_STATED, .place = model_place(model, entity, key)};
    inputs_add_own(model, entity, &own, &fact);
}

Figure *months_derive(Model *model, Entity *entity, const char *key, const char *column) {
    if (entity_figure(entity, column) || isnan(entity_number(entity, key)))
        return entity_figure(entity, column);
    int year, month, day;
    date_parts((int)entity_number(entity, key), &year, &month, &day);
    add_part(model, entity, key, "year", year);
    add_part(model, entity, key, "month", month);
    return derive(entity, column, "12 * (%s_year - plan.start_year) + %s_month - plan.start_month + 1", key, key);
}

/* A holding that has run out is no part of the plan, but the usage and the bills may still have it. */
static gboolean is_in_the_past(const Model *model, const Entity *entity) {
    double until = entity_number(entity, "until");
    return text_is(entity->kind->name, "holding") && !entity_figure(entity, "sell_price") &&
           !(entity_number(entity, "from") > until) && history_reaches(model->briefing->history, (int)until);
}

void months_derive_service(Model *model, Entity *entity) {
    const Figure *first = months_derive(model, entity, "from", "first_month");
    const Figure *last = months_derive(model, entity, "until", "last_month");
    int begins = first ? (int)first->value.number : 1;
    if (last && last->value.number < begins && !is_in_the_past(model, entity))
        problems_add(model->problems, model_place(model, entity, "until"),
                     "The %s '%s' ends in %s, before %s starts in %s. %s", entity->kind->name, entity->id,
                     months_say(model->ledger, (int)last->value.number), first ? "it" : "the plan",
                     months_say(model->ledger, begins),
                     first ? "Correct 'from' or 'until'." : "Correct 'until', or take it out.");
    derive_row(entity, "in_service", "if(timeline.month >= %s%s, 1, 0)", first ? "max(first_month, 1)" : "1",
               last ? " and timeline.month <= last_month" : "");
}

int months_first_day(const Ledger *ledger, int month) {
    int year, first, day, days = 0;
    date_parts(timeline_month_end(ledger, 1), &year, &first, &day);
    gint64 count = CLAMP(12LL * year + first - 2 + month, 12 * 1970, 12 * 9999);
    date_from_parts((int)(count / 12), (int)(count % 12) + 1, 1, &days);
    return days;
}

const char *months_say(const Ledger *ledger, int month) {
    return date_month_words(months_first_day(ledger, month));
}

void months_set(Entity *entity, const char *name, double month) {
    if (isfinite(month))
        entity_set(entity, name, value_number(months_first_day(entity->ledger, (int)fmin(month, 1e5))), UNIT_DATE);
}

double months_number(const Entity *entity, const char *row, int month) {
    const Figure *figure = row_figure(entity_row(entity, row), month);
    return figure ? value_as_number(figure->value) : NAN;
}
