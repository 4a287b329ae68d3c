#include "model/pricing/plausibility.h"

#include "model/messages.h"
#include "model/pricing/offers.h"
#include "records/currency.h"

#define MOST_RESALE_AT_END_OF_LIFE 0.5

/* In dollars. Each reaches several times past the real prices at either end, from old second-hand cards to the dearest
 * cloud regions, and yet falls short of a hundred times the price of a current GPU. */
typedef struct {
    double least, most;
} Reach;

static const Reach rent_per_tflops = {0.00012, 0.1}, rent_of_any = {0.01, 150};
static const Reach capex_per_tflops = {0.5, 600}, capex_of_any = {50, 500000};
static const Reach tariff_per_kwh = {0.004, 2.5};

/* "low" or "high" where the figure is out of reach; else NULL. */
static const char *out_of_reach(const Figure *figure, Reach reach, double scale) {
    double units = currency_units_to_a_dollar(figure->entity->ledger->currency);
    double amount = value_as_number(figure->value) / scale;
    return units == 0 ? NULL : amount < reach.least * units ? "low" : amount > reach.most * units ? "high" : NULL;
}

static void check_price(Model *model, const Entity *offer) {
    gboolean is_rent = offer_has(offer, OFFER_HAS_PRICE);
    const Figure *price = entity_figure(offer, is_rent ? "price_per_gpu_hour" : "capex_per_gpu");
    double tflops = entity_number(entity_link(offer, "accelerator"), "dense_bf16_tflops");
    if (!price)
        return;
    const char *way = tflops > 0 ? out_of_reach(price, is_rent ? rent_per_tflops : capex_per_tflops, tflops)
                                 : out_of_reach(price, is_rent ? rent_of_any : capex_of_any, 1);
    if (way)
        finding_advise(model_find(model, "implausible", SEVERITY_WARNING, offer, is_rent ? "price" : "capex",
                                  "The price of %s comes to %s%s, which is far too %s to be real.", offer->name,
                                  figure_format(price, FORMAT_FULL), is_rent ? "" : " per GPU", way),
                       "Check its digits, its %s and its currency.", is_rent ? "'per'" : "'gpus_per_unit'");
}

static void check_resale(Model *model, const Entity *offer) {
    double age = entity_number(offer, "resale_months");
    if (isnan(age) && ledger_entity(model->ledger, text_intern("option.%s", offer->id)))
        age = model->ledger->last_month - entity_number(offer, "lead_months");
    if (entity_number(offer, "resale") > MOST_RESALE_AT_END_OF_LIFE && age >= 12 * entity_number(offer, "life_years"))
        finding_advise(model_find(model, "implausible", SEVERITY_WARNING, offer, "resale",
                                  "%s is taken to resell for %s of its price at the end of its life of %s.",
                                  offer->name, entity_say(offer, "resale"), entity_say(offer, "life_years")),
                       "Check 'resale' and 'life_years'.");
}

void plausibility_check(Model *model) {
    const GPtrArray *offers = ledger_entities(model->ledger, "offer");
    for (guint i = 0; i < offers->len; i++) {
        check_price(model, offers->pdata[i]);
        check_resale(model, offers->pdata[i]);
    }
    const GPtrArray *holdings = ledger_entities(model->ledger, "holding");
    for (guint i = 0; i < holdings->len; i++)
        check_price(model, holdings->pdata[i]);
    const Figure *tariff = ledger_figure(model->ledger, "assumption.electricity_per_kwh");
    const char *way =
        tariff->basis != BASIS_DEFAULT && tariff->value.number > 0 ? out_of_reach(tariff, tariff_per_kwh, 1) : NULL;
    if (way)
        finding_advise(model_find(model, "implausible", SEVERITY_WARNING, tariff->entity, tariff->column,
                                  "Electricity at %s is far too %s to be real.", figure_format(tariff, FORMAT_FULL),
                                  way),
                       "Give the price of one kWh in %s, not in cents or for a MWh.", model->ledger->currency);
}
