#include "model/accounts/periods.h"

static Entity *add_period(Entity *option, const char *kind, int number, Entity *before) {
    Entity *period = ledger_add_entity(option->ledger, kind, text_intern("%s.%d", option->id, number),
                                       text_intern("%s, %s %d", option->name, kind, number));
    entity_set_link(period, "option", option);
    entity_set_link(period, "before", before);
    entity_set(period, "number", value_number(number), UNIT_COUNT);
    return period;
}

/* `key` names both the timeline's row and the period's own value of it. */
static void derive_total(Entity *period, const char *key, const char *column, const char *row) {
    derive_optional(period, column, "sumif(timeline.%s[], %s, option.%s[])", key, key, row);
}

static void derive_cash(Entity *period, const char *key) {
    if (entity_row(entity_link(period, "option"), "settlement"))
        derive(period, "cash", "sumif(timeline.%s[], %s, option.cash[]) - if(%s = timeline.last_%s, option.settled, 0)",
               key, key, key, key);
    derive_total(period, key, "cash", "cash");
}

void periods_add_years(Entity *option) {
    int count = (option->ledger->last_month + 23) / 12;
    Entity *year = NULL;
    for (int number = 1; number <= count; number++) {
        year = add_period(option, "year", number, year);
        const char *named =
            number == 1 ? "{timeline.fiscal_year.0}" : text_intern("{timeline.fiscal_year.0} + %d", number - 1);
        derive(year, "fiscal_year", "if(%s <= timeline.last_fiscal_year, %s, none)", named, named);
        derive_cash(year, "fiscal_year");
        derive_total(year, "fiscal_year", "capex", entity_row(option, "buyout") ? "buyout" : "purchase");
        derive_total(year, "fiscal_year", "opex", "expense");
        derive_total(year, "fiscal_year", "depreciation", "depreciation");
        if (number == 1) {
            entity_set_link(option, "first_year", year);
            entity_set_group(option, "years", year, count);
        }
    }
}

void periods_add_quarters(Entity *option) {
    static const char *const charges[] = {"expense", "depreciation", "interest", "loss", "charged"};
    Entity *quarter = NULL;
    for (int number = 1; number <= (option->ledger->last_month + 5) / 3; number++) {
        quarter = add_period(option, "quarter", number, quarter);
        derive(quarter, "quarter", "%s", number == 1 ? "{timeline.quarter.0}" : "before.quarter + 1");
        derive(quarter, "fiscal_year", "timeline.first_fiscal_year + floor(quarter / 4)");
        derive(quarter, "fiscal_quarter", "quarter - 4 * floor(quarter / 4) + 1");
        derive(quarter, "last_month", "min(3 * quarter + 2 - timeline.months_into_year, horizon_months)");
        derive(quarter, "months", "last_month %s", number == 1 ? "+ 1" : "- before.last_month");
        derive_cash(quarter, "quarter");
        for (guint i = 0; i < G_N_ELEMENTS(charges); i++)
            derive_total(quarter, "quarter", charges[i], charges[i]);
        if (entity_row(option, "prepaid_balance"))
            derive(quarter, "prepaid_balance", "sumif(timeline.month[], last_month, option.prepaid_balance[])");
        if (entity_row(option, "liability"))
            derive(quarter, "liability", "sumif(timeline.month[], last_month, option.liability[])");
        derive_optional(quarter, "budget_left", "%s - cash", number == 1 ? "need.budget_cash" : "before.budget_left");
    }
}
