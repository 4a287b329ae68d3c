#include "model/pricing/offers.h"

#include "base/limits.h"
#include "model/inputs.h"
#include "model/messages.h"
#include "model/names.h"
#include "model/pricing/quotation.h"

const char *offer_fx(const Entity *offer, const char *link) {
    return entity_figure(offer, "fx") ? text_intern(" * %sfx", link) : "";
}

const char *offer_in_units(const Entity *offer, const char *gpus) {
    const char *units = text_intern("ceil(round(%s / offer.gpus_per_unit, 9))", gpus);
    return text_intern(entity_figure(offer, "min_units") ? "max(%s, offer.min_units) * offer.gpus_per_unit"
                                                         : "%s * offer.gpus_per_unit",
                       units);
}

const OfferKind *offer_kind_of(const Entity *offer) {
    return offer_kind_named(entity_text(offer, "kind"));
}

gboolean offer_has(const Entity *offer, OfferTrait trait) {
    return offer && offer_kind_of(offer)->traits & trait;
}

gboolean offer_ends_owned(const Entity *offer) {
    return offer_has(offer, OFFER_HAS_BUYOUT) ? entity_figure(offer, "buyout") != NULL
                                              : offer_has(offer, OFFER_CAN_BE_OWNED);
}

void offer_add_currency(Model *model, Entity *offer) {
    const char *currency = entity_text(offer, "currency"), *own = model->ledger->currency;
    entity_set_text(offer, "currency", currency ? currency : own);
    if (!currency || text_is(currency, own))
        return;
    const Figure *rate = entity_figure(ledger_entity(model->ledger, "assumption"), text_intern("fx.%s", currency));
    if (rate)
        derive(offer, "fx", "{%s}", rate->id);
    else
        problems_add(model->problems, model_place(model, offer, "currency"),
                     "%s '%s' is in %s and the briefing is in %s. Under 'assumptions', add fx: {%s: RATE}, where "
                     "RATE is the %s paid for one %s.",
                     text_is(offer->kind->name, "api") ? "The API" : "Offer", offer->id, currency, own, currency, own,
                     currency);
}

static void add_inputs(Entity *offer) {
    for (const Key *key = schema_section(SECTION_OFFERS)->keys; key->name; key++)
        if (key->type == KEY_LINES)
            derive_optional(offer, key->name, "sum(%s[])", key->name);
    inputs_default(offer, "gpus_per_unit opex_per_month availability");
    if (entity_figure(offer, "mtbf_gpu_hours"))
        inputs_default(offer, "checkpoint_write_s restart_s");
    inputs_default(offer, offer_ends_owned(offer) ? "life_years colo_per_kw_month" : "colo_per_kw_month");
    for (guint i = 0; i < offer->figures->len; i++) {
        Figure *figure = offer->figures->pdata[i];
        figure->currency = entity_text(offer, "currency");
        if (text_among(figure->column, "price host_price renewal_price") && entity_text(offer, "per")) {
            gboolean hourly = g_str_has_suffix(entity_text(offer, "per"), "hour");
            gboolean each = g_str_has_prefix(entity_text(offer, "per"), "gpu");
            figure->unit = hourly ? (each ? UNIT_MONEY_PER_GPU_HOUR : UNIT_MONEY_PER_HOUR)
                                  : (each ? UNIT_MONEY_PER_GPU_MONTH : UNIT_MONEY_PER_MONTH);
        }
    }
}

static void derive_power(Entity *offer) {
    entity_set_text(offer, "power_basis", entity_figure(offer, "facility_w_per_gpu") ? "stated" : "rated");
    derive_optional(offer, "it_w_per_gpu", "it_kw * 1000 / gpus_per_unit");
    derive_optional(offer, "it_w_per_gpu", "accelerator.tdp_w * host_overhead");
    derive_optional(offer, "facility_w_per_gpu", "it_w_per_gpu * power_draw * pue");
    derive_optional(offer, "gpu_electricity_per_hour", "accelerator.tdp_w / 1000 * electricity_per_kwh");
    derive_optional(offer, "electricity_per_gpu_hour", "facility_w_per_gpu / 1000 * electricity_per_kwh");
}

/* A holding has no capital cost, since that is sunk. */
static void derive_capital(Entity *offer) {
    if (!derive_optional(offer, "capex_with_tax", "capex%s * tax_factor", offer_fx(offer, "")))
        return;
    derive(offer, "capital_recovery",
           "if(monthly_rate = 0, 1 / (12 * life_years), monthly_rate / (1 - (1 + monthly_rate) ^ -(12 * life_years)))");
    derive(offer, "capital_per_month", "capex_with_tax * capital_recovery");
    derive(offer, "capex_per_gpu", "capex_with_tax / gpus_per_unit");
    derive(offer, "capital_per_gpu_hour", "capital_per_month / gpus_per_unit / hours_per_month");
}

static void derive_rent(Entity *offer) {
    const char *per = entity_text(offer, "per") ? entity_text(offer, "per") : "gpu-hour";
    const char *to_gpu_hour =
        text_intern("%s%s%s", offer_fx(offer, ""), g_str_has_prefix(per, "unit") ? " / gpus_per_unit" : "",
                    g_str_has_suffix(per, "month") ? " / hours_per_month" : "");
    const char *with_host = entity_figure(offer, "host_price") ? "(price + host_price)" : "price";
    derive_optional(offer, "price_per_gpu_hour", "%s%s", with_host, to_gpu_hour);
    if (offer_has(offer, OFFER_HAS_TERM))
        derive_optional(offer, "renewal_per_gpu_hour", "%s%s",
                        entity_figure(offer, "renewal_price") ? "renewal_price" : with_host, to_gpu_hour);
}

/* A rental's price includes its power. */
static void derive_running(Entity *offer) {
    const char *fx = offer_fx(offer, "");
    if (!offer_has(offer, OFFER_IS_HOSTED)) {
        derive(offer, "running_per_month", "opex_per_month%s", fx);
        return;
    }
    derive_optional(offer, "colo_per_month", "it_w_per_gpu * gpus_per_unit / 1000 * colo_per_kw_month%s", fx);
    derive_optional(offer, "electricity_per_month", "electricity_per_gpu_hour * gpus_per_unit * hours_per_month");
    gboolean is_housed = entity_figure(offer, "colo_per_kw_month")->basis != BASIS_DEFAULT;
    derive_optional(offer, "running_per_month", "%selectricity_per_month + opex_per_month%s",
                    is_housed || entity_figure(offer, "colo_per_month") ? "colo_per_month + " : "", fx);
}

static void derive_cost(Entity *offer) {
    derive_optional(offer, "running_per_gpu_hour", "running_per_month / gpus_per_unit / hours_per_month");
    if (!derive_optional(offer, "cost_per_gpu_hour", "%s + running_per_gpu_hour",
                         offer_has(offer, OFFER_HAS_PRICE) ? "price_per_gpu_hour * tax_factor"
                                                           : "capital_per_gpu_hour"))
        return;
    derive(offer, "cost_per_gpu_month", "cost_per_gpu_hour * hours_per_month");
    derive(offer, "cost_per_unit_month", "cost_per_gpu_hour * gpus_per_unit * hours_per_month");
    derive_optional(offer, "capital_share", "capital_per_gpu_hour / cost_per_gpu_hour");
    derive_optional(offer, "electricity_share", "electricity_per_gpu_hour / cost_per_gpu_hour");
    derive_optional(offer, "gpu_electricity_share", "gpu_electricity_per_hour / cost_per_gpu_hour");
}

void offer_derive(Model *model, Entity *offer) {
    entity_set_link(offer, "accelerator",
                    model_refer(model, "accelerator", record_fact(model_record(model, offer), "accelerator")));
    offer_add_currency(model, offer);
    add_inputs(offer);
    inputs_default(ledger_entity(model->ledger, "assumption"), "sales_tax");
    derive(offer, "tax_factor", "1 + sales_tax");
    derive_power(offer);
    (offer_has(offer, OFFER_HAS_PRICE) ? derive_rent : derive_capital)(offer);
    derive_running(offer);
    derive_cost(offer);
}

static double stated_cost(const Model *model, const Entity *offer) {
    return entity_number(model_as_stated(model, offer), "cost_per_gpu_hour");
}

static int by_cost(const void *a, const void *b, void *model) {
    double first = stated_cost(model, *(Entity *const *)a), second = stated_cost(model, *(Entity *const *)b);
    return (first > second) - (first < second);
}

static void rank_offers(Model *model) {
    const GPtrArray *all = ledger_entities(model->ledger, "offer");
    g_autoptr(GPtrArray) offers = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (entity_link(all->pdata[i], "accelerator") && entity_figure(all->pdata[i], "cost_per_gpu_hour") &&
            !offer_has(all->pdata[i], OFFER_IS_INTERRUPTED))
            g_ptr_array_add(offers, all->pdata[i]);
    g_ptr_array_sort_with_data(offers, by_cost, model);
    for (guint i = 0; i < offers->len; i++) {
        Entity *accelerator = entity_link(offers->pdata[i], "accelerator");
        if (!g_hash_table_contains(model->offers, accelerator))
            g_hash_table_insert(model->offers, accelerator, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(model->offers, accelerator), offers->pdata[i]);
    }
}

const GPtrArray *offers_for(const Model *model, const Entity *run) {
    return g_hash_table_lookup(model->offers, entity_link(run, "accelerator"));
}

/* Over the cheapest offer of the same kind, since a rent and a cost of ownership are not alike. */
static void derive_premiums(const Model *model, const GPtrArray *offers) {
    g_autoptr(GHashTable) cheapest = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < offers->len; i++) {
        const char *kind = entity_text(offers->pdata[i], "kind");
        const Entity *least = g_hash_table_lookup(cheapest, kind);
        double cost = stated_cost(model, offers->pdata[i]);
        if (cost > 0 && (!least || cost < stated_cost(model, least)))
            g_hash_table_insert(cheapest, (char *)kind, offers->pdata[i]);
    }
    for (guint i = 0; i < offers->len; i++) {
        Entity *offer = offers->pdata[i], *base = g_hash_table_lookup(cheapest, entity_text(offer, "kind"));
        entity_set_link(offer, "base", base == offer ? NULL : base);
        derive_optional(offer, "premium", "cost_per_gpu_hour / base.cost_per_gpu_hour - 1");
    }
}

void offers_add(Model *model) {
    const GPtrArray *records = model->briefing->records[SECTION_OFFERS];
    quotations_add(model);
    for (guint i = 0; i < records->len && model->ledger->figures->len <= LIMIT_FIGURES; i++) {
        Entity *offer = inputs_add_entity(model, SECTION_OFFERS, records->pdata[i]);
        quotation_derive_offer(model, offer);
        offer_derive(model, offer);
    }
    derive_premiums(model, ledger_entities(model->ledger, "offer"));
    rank_offers(model);
    names_give_offers(model, "offer");
}

/* The default tariff is in dollars, and no rate is applied to it. */
static void check_tariff(Model *model, const GPtrArray *offers) {
    const Figure *tariff = ledger_figure(model->ledger, "assumption.electricity_per_kwh");
    gboolean is_used = FALSE;
    for (guint i = 0; i < offers->len; i++)
        is_used |= entity_figure(offers->pdata[i], "electricity_per_gpu_hour") != NULL;
    if (is_used && tariff->basis == BASIS_DEFAULT && !text_is(model->ledger->currency, "USD"))
        finding_advise(model_find(model, "missing-input", SEVERITY_NOTE, tariff->entity, NULL,
                                  "The default price of electricity is one in US dollars, and is used here as %s.",
                                  figure_format(tariff, FORMAT_FULL)),
                       "Give 'electricity_per_kwh' under 'assumptions'.");
}

void offers_check(Model *model) {
    const GPtrArray *offers = ledger_entities(model->ledger, "offer");
    check_tariff(model, offers);
    for (guint i = 0; i < offers->len; i++) {
        Entity *offer = offers->pdata[i];
        if (entity_number(offer, "valid_until") < model->ledger->date) {
            entity_set_text(offer, "expired", "yes");
            finding_advise(model_find(model, "quote-expired", SEVERITY_WARNING, offer, "valid_until",
                                      "%s: the quote expired on %s.", offer->name, entity_say(offer, "valid_until")),
                           "Have it renewed before signing.");
        }
        if (!entity_figure(offer, "cost_per_gpu_hour"))
            finding_advise(model_find(model, "missing-input", SEVERITY_NOTE, offer, NULL,
                                      "%s: its running cost cannot be worked out without its power.", offer->name),
                           "Give 'it_kw'.");
        double tdp_w = entity_number(entity_link(offer, "accelerator"), "tdp_w");
        double times = entity_number(offer, "it_w_per_gpu") / tdp_w;
        if (entity_figure(offer, "it_kw") && (times < 1 || times > 5))
            finding_advise(model_find(model, "conflict", SEVERITY_WARNING, offer, "it_kw",
                                      "%s: 'it_kw' comes to %s a GPU, for a chip rated at %s.", offer->name,
                                      entity_say(offer, "it_w_per_gpu"), model_say(model, tdp_w, UNIT_WATTS)),
                           "Check it, and 'gpus_per_unit'.");
    }
}
