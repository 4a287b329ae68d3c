#include "model/decision/cash_flow.h"

#include "model/inputs.h"
#include "model/pricing/offers.h"

typedef struct {
    Entity *option;
    int horizon;
    const char *fx;
    GString *cash;    /* the rows that are paid, joined by + */
    GString *expense; /* those that the accounts charge as they fall */
} Flow;

static void add_row(const Flow *flow, const char *row, gboolean is_expense, const char *formula) {
    derive_months(flow->option, row, 0, flow->horizon, "%s", formula);
    g_string_append_printf(flow->cash, "%s%s", flow->cash->len ? " + " : "", row);
    if (is_expense)
        g_string_append_printf(flow->expense, "%s%s", flow->expense->len ? " + " : "", row);
}

static void derive_present(const Flow *flow, const char *part, const char *row) {
    derive_optional(flow->option, text_intern("present_%s", part), "sumproduct(%s[], timeline.discount[])", row);
}

static void add_timeline(Ledger *ledger, int horizon) {
    ledger->last_month = horizon;
    Entity *timeline = ledger_add_entity(ledger, "timeline", NULL, NULL);
    derive_months(timeline, "month", 0, 0, "horizon_months - horizon_months");
    derive_months(timeline, "month", 1, horizon, "month[-1] + 1");
    derive_months(timeline, "discount", 0, horizon, "1 / (1 + monthly_rate) ^ month");
    /* A fiscal year is named for the calendar year that it ends in, and signing falls in the year of month 1. */
    derive_months(timeline, "fiscal_year", 0, horizon,
                  "need.start_year + floor((need.start_month + max(month, 1) - 1 - need.fiscal_year_starts) / 12) + "
                  "if(need.fiscal_year_starts > 1, 1, 0)");
    derive_optional(timeline, "last_discount", "{timeline.discount.%d}", horizon);
    derive_optional(timeline, "useful_hours", "need.useful_hours_per_month * (sum(discount[]) - 1)");
}

static void add_purchase(const Flow *flow) {
    Entity *option = flow->option;
    derive_optional(option, "capex", "units * offer.capex%s", flow->fx);
    derive_optional(option, "commitment", "setup + capex");
    derive_optional(option, "residual_value", "offer.resale * capex");
    add_row(
        flow, "purchase", FALSE,
        "capex * (if(timeline.month = 0, offer.deposit, 0) + if(timeline.month = lead_months, 1 - offer.deposit, 0))");
    add_row(flow, "running", TRUE,
            "in_service * units * offer.running_per_month * (1 + offer.escalator) ^ floor((timeline.month - 1) / 12)");
    derive_present(flow, "capital", "purchase");
    derive_optional(option, "present_resale", "-residual_value * timeline.last_discount");
}

static void add_reservation(const Flow *flow) {
    Entity *option = flow->option;
    derive_optional(option, "monthly_charge", "gpus * hours_per_month * offer.price_per_gpu_hour");
    derive_optional(option, "term_ends", "lead_months + offer.term_months");
    derive_optional(option, "term_value", "monthly_charge * offer.term_months");
    derive_optional(option, "prepaid", "offer.prepay * term_value");
    derive_optional(option, "commitment", "setup + term_value");
    derive_optional(option, "residual_value", "monthly_charge * max(term_ends - horizon_months, 0)");
    derive_optional(option, "settled",
                    "residual_value - if(offer.prepay_credit = 'last', min(prepaid, residual_value), offer.prepay * "
                    "residual_value)");
    add_row(flow, "rent", TRUE, "in_service * monthly_charge * if(timeline.month <= term_ends, 1, 0)");
    add_row(flow, "prepayment", FALSE,
            "if(timeline.month = 0, prepaid, 0) - if(offer.prepay_credit = 'last', min(rent, max(prepaid - "
            "monthly_charge * (term_ends - timeline.month), 0)), offer.prepay * rent)");
    add_row(flow, "settlement", FALSE, "if(timeline.month = horizon_months, settled, 0)");
    add_row(flow, "renewal", TRUE,
            "if(timeline.month > term_ends, gpus * hours_per_month * offer.renewal_per_gpu_hour, 0)");
    add_row(flow, "running", TRUE, "in_service * units * offer.running_per_month");
    derive_optional(
        option, "present_rent",
        "sumproduct(rent[], timeline.discount[]) + sumproduct(prepayment[], timeline.discount[]) + (settled - "
        "residual_value) * timeline.last_discount");
    derive_present(flow, "renewal", "renewal");
}

static void add_rental(const Flow *flow) {
    derive_optional(flow->option, "commitment", "if(speed > 0, setup, none)");
    derive_optional(flow->option, "residual_value", "if(speed > 0, 0, none)");
    add_row(flow, "rent", TRUE, "in_service * usage_per_month");
    derive_present(flow, "rent", "rent");
}

static void add_months(const Flow *flow) {
    Entity *option = flow->option;
    derive_optional(option, "lead_months", "offer.lead_months");
    derive_optional(option, "setup", "offer.setup%s", flow->fx);
    derive_months(option, "in_service", 0, flow->horizon, "if(timeline.month > lead_months, 1, 0)");
    (entity_is(option, "kind", "buy")        ? add_purchase
     : entity_is(option, "kind", "reserved") ? add_reservation
                                             : add_rental)(flow);
    add_row(flow, "fleet", TRUE, "if(timeline.month = 0, setup, in_service * fixed_per_month)");
    /* With no bridge, a lead time typed into the workbook leaves the option with no cost, so it cannot win. */
    gboolean bridged = ledger_entity(option->ledger, "bridge") != NULL;
    add_row(
        flow, "bridging", TRUE,
        text_intern("if(timeline.month > 0 and in_service = 0, %s, 0)", bridged ? "bridge.cost_per_month" : "none"));
    derive_months(option, "cash", 0, flow->horizon, "%s", flow->cash->str);
    derive_months(option, "cumulative_cash", 0, 0, "cash");
    derive_months(option, "cumulative_cash", 1, flow->horizon, "cumulative_cash[-1] + cash");
    derive_months(option, "expense", 0, flow->horizon, "%s", flow->expense->str);
    if (entity_figure(option, "capex"))
        derive_row(option, "depreciation",
                   "in_service * capex / (12 * offer.life_years) * max(min(12 * offer.life_years + lead_months + 1 - "
                   "timeline.month, 1), 0)");
}

static void add_totals(const Flow *flow) {
    Entity *option = flow->option;
    derive_present(flow, "running", "running");
    derive_present(flow, "fleet", "fleet");
    derive_present(flow, "bridge", "bridging");
    derive_optional(option, "cash_at_signing", "cash.0");
    derive_optional(option, "total_cash", "sum(cash[])");
    derive_optional(option, "present_cost",
                    "sumproduct(cash[], timeline.discount[]) - residual_value * timeline.last_discount");
    derive_optional(option, "cost_per_useful_gpu_hour", "present_cost / timeline.useful_hours");
}

/* Enough years for any start month, so that the workbook's can be changed; those past the horizon are none. */
static void add_years(const Flow *flow) {
    static const char *const totals[][3] = {{"cash", "Cash", "cash"},
                                            {"capex", "Capital expenditure", "purchase"},
                                            {"opex", "Operating expense", "expense"},
                                            {"depreciation", "Depreciation", "depreciation"}};
    Entity *option = flow->option;
    for (int number = 1; number <= (flow->horizon + 22) / 12; number++) {
        Entity *year = ledger_add_entity(option->ledger, "year", text_intern("%s.%d", option->id, number),
                                         text_intern("%s, year %d", option->name, number));
        entity_set_link(year, "option", option);
        entity_set(year, "number", value_number(number), UNIT_COUNT);
        if (number == 1)
            entity_set_link(option, "first_year", year);
        const char *next =
            number == 1 ? "{timeline.fiscal_year.0}" : text_intern("{timeline.fiscal_year.0} + %d", number - 1);
        derive_optional(year, "fiscal_year", "if(%s <= {timeline.fiscal_year.%d}, %s, none)", next, flow->horizon,
                        next);
        for (guint i = 0; i < G_N_ELEMENTS(totals); i++)
            derive_optional(year, totals[i][0], "sumif(timeline.fiscal_year[], fiscal_year, option.%s[])",
                            totals[i][2]);
    }
}

void cash_flow_add(Model *model) {
    int horizon = (int)entity_number(ledger_entity(model->ledger, "assumption"), "horizon_months");
    add_timeline(model->ledger, horizon);
    const GPtrArray *options = ledger_entities(model->ledger, "option");
    for (guint i = 0; i < options->len; i++) {
        g_autoptr(GString) cash = g_string_new(NULL);
        g_autoptr(GString) expense = g_string_new(NULL);
        Flow flow = {options->pdata[i], horizon, offer_fx(entity_link(options->pdata[i], "offer"), "offer."), cash,
                     expense};
        add_months(&flow);
        add_totals(&flow);
        add_years(&flow);
    }
}
