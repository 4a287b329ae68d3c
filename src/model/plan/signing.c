#include "model/plan/signing.h"

#include "model/accounts/books.h"
#include "model/accounts/schedule.h"

static const char *const charges[] = {"expense", "depreciation", "interest"};

/* The plan pays an offer's fixed cost apart from its orders, so it joins the expense here. */
static void derive_supply(Entity *supply) {
    Entity *order = entity_link(supply, "now");
    schedule_derive(order);
    books_derive_charges(order);
    derive_row(supply, "expense", "now.expense + signed_fixed");
    derive_row(supply, "depreciation", "%s", entity_row(order, "depreciation") ? "now.depreciation" : "0 * fixed");
    derive_row(supply, "interest", "%s", entity_row(order, "interest") ? "now.interest" : "0 * fixed");
}

void signing_derive(Entity *plan) {
    const GPtrArray *supplies = ledger_entities(plan->ledger, "supply");
    const GPtrArray *years = ledger_entities(plan->ledger, "plan_year");
    if (!supplies->len)
        return;
    for (guint i = 0; i < supplies->len; i++)
        derive_supply(supplies->pdata[i]);
    for (guint c = 0; c < G_N_ELEMENTS(charges); c++) {
        derive_row(plan, charges[c], "sum(supplies[].%s)", charges[c]);
        for (guint i = 0; i < years->len; i++)
            derive(years->pdata[i], charges[c], "sumif(timeline.fiscal_year[], fiscal_year, plan.%s[])", charges[c]);
    }
    for (guint i = 0; i < years->len; i++)
        derive(years->pdata[i], "charged", "expense + depreciation + interest");
}
