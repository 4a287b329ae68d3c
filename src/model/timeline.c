#include "model/timeline.h"

#include "model/inputs.h"

static const Key start_year_key = {"start_year", KEY_WHOLE, UNIT_YEAR, RANGE_POSITIVE, "Year of month 1"};
static const Key start_month_key = {"start_month", KEY_WHOLE, UNIT_COUNT, RANGE_MONTH_OF_YEAR, "Month 1, in its year"};

/* With no start, month 1 is the month after the briefing's. */
static void add_start(Model *model, Entity *owner) {
    int year, month, day, days = model->ledger->date;
    gboolean given = isfinite(entity_number(owner, "start"));
    date_parts(given ? (int)entity_number(owner, "start") : days, &year, &month, &day);
    Fact fact = {.basis = given ? BASIS_STATED : BASIS_DEFAULT,
                 .place = given ? model_place(model, owner, "start") : (Place){0}};
    fact.value = value_number(year + (!given && month == 12));
    year = (int)inputs_add_own(model, owner, &start_year_key, &fact)->value.number;
    fact.value = value_number(given ? month : month % 12 + 1);
    month = (int)inputs_add_own(model, owner, &start_month_key, &fact)->value.number;
    if (date_from_parts(year, month, 1, &days))
        entity_set(owner, "start", value_number(days), UNIT_DATE);
    inputs_default(owner, "fiscal_year_starts");
}

/* A fiscal year is named for the calendar year that it ends in. */
static void derive_calendar(Entity *timeline, const char *owner) {
    derive(timeline, "first_fiscal_year", "%s.start_year + if(%s.fiscal_year_starts > 1, 1, 0)", owner, owner);
    derive(timeline, "months_into_year", "%s.start_month - %s.fiscal_year_starts - 1", owner, owner);
    derive_row(timeline, "fiscal_year", "first_fiscal_year + floor((months_into_year + month) / 12)");
    derive_row(timeline, "quarter", "floor((months_into_year + month) / 3)");
    derive(timeline, "last_fiscal_year", "first_fiscal_year + floor((months_into_year + horizon_months) / 12)");
    derive(timeline, "last_quarter", "floor((months_into_year + horizon_months) / 3)");
}

Entity *timeline_add(Model *model, Entity *owner) {
    Ledger *ledger = model->ledger;
    Figure *horizon = ledger_figure(ledger, "assumption.horizon_months");
    ledger->last_month = (int)horizon->value.number;
    horizon->validity.most = ledger->last_month;
    horizon->validity.fixed = FALSE;
    add_start(model, owner);
    Entity *timeline = ledger_add_entity(ledger, "timeline", NULL, NULL);
    entity_set_link(timeline, "owner", owner);
    entity_set(timeline, "start", value_number(entity_number(owner, "start")), UNIT_DATE);
    derive_months(timeline, "month", 0, 0, "horizon_months - horizon_months");
    derive_months(timeline, "month", 1, ledger->last_month, "month[-1] + 1");
    derive_row(timeline, "in_horizon", "if(month <= horizon_months, 1, 0)");
    derive_row(timeline, "discount", "1 / (1 + monthly_rate) ^ month");
    derive_row(timeline, "years_gone", "floor((month - 1) / 12)");
    derive(timeline, "last_discount", "1 / (1 + monthly_rate) ^ horizon_months");
    derive_calendar(timeline, owner->key);
    return timeline;
}

int timeline_month_end(const Ledger *ledger, int month) {
    int year, first, day, days = 0;
    double start = entity_number(ledger_entity(ledger, "timeline"), "start");
    date_parts(isnan(start) ? ledger->date : (int)start, &year, &first, &day);
    date_from_parts(year + (first - 1 + month) / 12, (first - 1 + month) % 12 + 1, 1, &days);
    return days - 1;
}
