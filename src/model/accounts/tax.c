#include "model/accounts/tax.h"

#include "model/inputs.h"

static const struct {
    const char *method;
    const char *source;
    double shares[7]; /* ended by 0 */
} tables[] = {
    {"macrs-5", "IRS Publication 946, table A-1", {0.2, 0.32, 0.192, 0.1152, 0.1152, 0.0576}},
    {"first-year", "US Internal Revenue Code, section 168(k); HMRC CA23174", {1}},
};

static void add_allowance(Ledger *ledger, int year, double share, const char *source) {
    Entity *allowance =
        ledger_add_entity(ledger, "allowance", text_intern("%d", year), text_intern("Year %d in service", year));
    Validity fixed = {.least = 0, .most = INFINITY, .fixed = TRUE};
    ledger_input(allowance, "year", UNIT_COUNT, "Year", value_number(year), BASIS_CATALOG, fixed)->place =
        place_citation(source);
    ledger_input(allowance, "share", UNIT_RATIO, "Share deducted", value_number(share), BASIS_CATALOG, fixed)->place =
        place_citation(source);
}

void tax_add_allowances(Ledger *ledger) {
    Entity *assumptions = ledger_entity(ledger, "assumption");
    if (!entity_figure(assumptions, "income_tax"))
        return;
    if (!entity_text(assumptions, "tax_depreciation"))
        entity_set_text(assumptions, "tax_depreciation", schema_text(SECTION_ASSUMPTIONS, NULL, "tax_depreciation"));
    for (guint t = 0; t < G_N_ELEMENTS(tables); t++)
        for (int i = 0; entity_is(assumptions, "tax_depreciation", tables[t].method) && tables[t].shares[i] > 0; i++)
            add_allowance(ledger, i + 1, tables[t].shares[i], tables[t].source);
    const GPtrArray *allowances = ledger_entities(ledger, "allowance");
    if (allowances->len)
        entity_set_group(assumptions, "allowances", allowances->pdata[0], allowances->len);
}

/* Rent is deducted as it is charged, even where the accounts show a lease. The last year takes all that was paid and is
 * neither deducted yet nor still in hand. */
static void derive_year(Entity *year, const Entity *option) {
    if (entity_figure(option, "first_year_in_service"))
        derive(year, "tax_depreciation",
               "option.capex * sumif(assumption.allowances[].year, fiscal_year - "
               "option.first_year_in_service + 1, assumption.allowances[].share)");
    else if (entity_figure(option, "capex"))
        derive(year, "tax_depreciation", "depreciation");
    if (entity_row(option, "interest"))
        derive(year, "lease_rent", "sumif(timeline.fiscal_year[], fiscal_year, option.rent[])");
    derive(year, "undeducted", "%s",
           entity_link(year, "before") ? "before.undeducted - before.deductions"
                                       : "option.total_cash - option.residual_value");
    derive(year, "deductions", "if(fiscal_year = timeline.last_fiscal_year, undeducted, opex%s%s)",
           entity_figure(year, "tax_depreciation") ? " + tax_depreciation" : "",
           entity_figure(year, "lease_rent") ? " + lease_rent" : "");
    derive(year, "last_month", "12 * (fiscal_year - timeline.first_fiscal_year) + 11 - timeline.months_into_year");
    derive(year, "present_tax_saved", "income_tax * deductions / (1 + monthly_rate) ^ last_month");
}

void tax_derive(Entity *option) {
    Ledger *ledger = option->ledger;
    if (!ledger_figure(ledger, "assumption.income_tax"))
        return;
    if (entity_figure(option, "capex") && ledger_entities(ledger, "allowance")->len)
        derive(option, "first_year_in_service",
               "timeline.first_fiscal_year + floor((timeline.months_into_year + arrives + 1) / 12)");
    const GPtrArray *years = ledger_entities(ledger, "year");
    for (guint i = entity_link(option, "first_year")->index;
         i < years->len && entity_link(years->pdata[i], "option") == option; i++)
        derive_year(years->pdata[i], option);
    derive(option, "present_tax_saved", "total(years[].present_tax_saved)");
    derive(option, "after_tax_cost", "present_cost - present_tax_saved");
}
