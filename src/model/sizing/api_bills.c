#include "model/sizing/api_bills.h"

#include "base/limits.h"
#include "model/inputs.h"
#include "model/pricing/offers.h"

static const char *model_served(const Entity *workload) {
    const Entity *shape = entity_link(workload, "model");
    shape = shape ? shape : entity_link(entity_link(workload, "run"), "model");
    return shape ? shape->id : NULL;
}

/* A price table lists many models, and its cheapest is seldom the one in question. So of its rows, those that name the
 * service's model are taken; failing any, all that are not known to be another. */
static GPtrArray *apis_wanted(const Model *model, const Entity *workload) {
    g_autoptr(GPtrArray) named = record_list(model_record(model, workload), "apis");
    const GPtrArray *all = model->briefing->records[SECTION_APIS];
    const char *served = model_served(workload);
    GPtrArray *wanted = g_ptr_array_new();
    for (guint i = 0; i < named->len; i++)
        g_ptr_array_add(wanted, records_find(all, ((Fact *)named->pdata[i])->value.text));
    gboolean is_listed = FALSE;
    for (guint i = 0; i < all->len; i++)
        is_listed |= served && text_is(record_text(all->pdata[i], "serves"), served);
    for (guint i = 0; !named->len && i < all->len; i++)
        if (!served || !record_text(all->pdata[i], "listed_as") ||
            text_is(record_text(all->pdata[i], "serves"), is_listed ? served : NULL))
            g_ptr_array_add(wanted, all->pdata[i]);
    return wanted;
}

static Entity *api_of(Model *model, const Record *record) {
    Entity *api = ledger_entity(model->ledger, text_intern("api.%s", record->id));
    if (api)
        return api;
    api = inputs_add_entity(model, SECTION_APIS, record);
    if (!entity_figure(api, "input_per_mtok"))
        derive(api, "input_per_mtok", "input_price * 1e6 / input_tokens");
    if (!entity_figure(api, "output_per_mtok"))
        derive(api, "output_per_mtok", "output_price * 1e6 / output_tokens");
    offer_add_currency(model, api);
    for (guint i = 0; i < api->figures->len; i++)
        ((Figure *)api->figures->pdata[i])->currency = entity_text(api, "currency");
    return api;
}

static void add_bill(Entity *workload, Entity *api) {
    Entity *bill = ledger_add_entity(api->ledger, "api_bill", text_intern("%s.%s", workload->id, api->id), api->name);
    bill->place = api->place;
    entity_set_link(bill, "workload", workload);
    entity_set_link(bill, "api", api);
    if (!entity_text(workload, "apis") && entity_text(api, "listed_as") &&
        !(model_served(workload) && entity_is(api, "serves", model_served(workload))))
        entity_set_text(bill, "other_model", "yes");
    derive(bill, "cost_per_request",
           "(workload.input_len * api.input_per_mtok + workload.output_len * api.output_per_mtok) / 1e6%s * (1 + "
           "sales_tax)",
           offer_fx(api, "api."));
    derive(bill, "cost_per_month", "cost_per_request * workload.requests_per_month");
    const char *even = "workload.smallest_bill / (cost_per_request * 60 * hours_per_month)";
    derive_optional(bill, "break_even_requests_per_minute", "if(%s <= workload.smallest_carries, %s, none)", even,
                    even);
    derive_optional(bill, "matching_requests_per_minute",
                    "workload.gpu_bill / (cost_per_request * 60 * hours_per_month)");
}

void api_bills_add(Model *model, Entity *workload) {
    g_autoptr(GPtrArray) records = apis_wanted(model, workload);
    if (!records->len)
        return;
    if (!entity_figure(workload, "input_len")) {
        problems_add(model->problems, model_place(model, workload, "requests_per_minute"),
                     "An API charges for the prompt too, and neither the workload '%s' nor a run says how long that "
                     "is. Give its 'input_len', in tokens.",
                     workload->id);
        return;
    }
    inputs_default(ledger_entity(model->ledger, "assumption"), "sales_tax");
    const GPtrArray *bills = ledger_entities(model->ledger, "api_bill");
    guint first = bills->len;
    for (guint i = 0; i < records->len && (!i || model->ledger->figures->len <= LIMIT_FIGURES); i++)
        add_bill(workload, api_of(model, records->pdata[i]));
    entity_set_group(workload, "api_bills", bills->pdata[first], bills->len - first);
    derive(workload, "api_choice", "which(api_bills[].cost_per_month)");
    derive(workload, "api_bill", "least(api_bills[].cost_per_month)");
    entity_link_chosen(workload, "best_api", "api", "api_choice");
}
