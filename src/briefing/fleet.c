/* Checks the holdings, and that the briefing asks one question of them. */
#include "base/text.h"
#include "briefing/loader.h"

/* Terms that a holding may be copied with from its offer, and that would have moved its cost had it been ordered. */
#define PAST_TERMS "prepay buyout setup renewal_price price_change resale lead_months"

static void check_keys(Loader *loader, Record *holding, const OfferKind *kind) {
    for (guint i = 0; i < holding->facts->len; i++) {
        const Fact *fact = holding->facts->pdata[i];
        const Key *key = schema_key(SECTION_FLEET, fact->key);
        if (key && text_is(key->name, "capex"))
            problems_add(loader->problems, fact->place,
                         "What '%s' once cost is sunk, and no decision turns on it. Take out 'capex'; give "
                         "'sell_price' if it could be sold.",
                         holding->id);
        else if (key && !schema_suits(key, kind))
            problems_add(loader->problems, fact->place,
                         "The holding '%s' is of kind %s, and '%s' belongs to kind %s. Remove it, or change the kind.",
                         holding->id, kind->name, key->name, offer_kinds_with(key->suits));
        else if (key && text_among(key->name, PAST_TERMS) && fact->value.number != 0)
            findings_add(holding->findings, "left-out", SEVERITY_NOTE, NULL, fact->place,
                         "The '%s' of the holding '%s' is left out. A holding pays its price and running costs "
                         "while it is in service, and nothing else.",
                         key->name, holding->id);
    }
}

static void check_whole(Loader *loader, const Record *holding, const OfferKind *kind) {
    const char *lack = NULL;
    if (!record_fact(holding, "accelerator"))
        lack = "names no accelerator. Give its 'accelerator'; 'gpubrief catalog' lists them.";
    else if (!record_fact(holding, "units"))
        lack = "does not say how many are held. Give its 'units'.";
    else if (!kind || kind->payment == PAID_BY_USE)
        lack = "needs a 'kind': buy for what is owned, or reserved or lease. What is paid by use goes in 'offers'.";
    else if (kind->traits & OFFER_HAS_PRICE && !(record_fact(holding, "price") && record_fact(holding, "per")))
        lack = "has no price. Give its 'price', and 'per': gpu-hour, unit-hour, gpu-month or unit-month.";
    else if (record_fact(holding, "term_months") && !record_fact(holding, "until"))
        lack = "has a term, but no date on which it ends. Give 'until', its last month in service.";
    if (lack)
        problems_add(loader->problems, holding->place, "The holding '%s' %s", holding->id, lack);
}

static void complete(Loader *loader, Record *holding) {
    if (record_fact(holding, "currency"))
        money_settle(loader, record_fact(holding, "currency"));
    const OfferKind *kind = offer_kind_named(record_text(holding, "kind"));
    if (kind && kind->payment != PAID_BY_USE)
        check_keys(loader, holding, kind);
    if (!g_hash_table_contains(loader->faulty, holding))
        check_whole(loader, holding, kind);
    accelerators_resolve(loader, holding);
    const char *variants = g_hash_table_lookup(loader->unsure, holding);
    if (variants)
        problems_add(loader->problems, record_place(holding, "accelerator"),
                     "The accelerator of '%s' is ambiguous: it could be %s. Name one.", holding->id, variants);
}

void fleet_check(Loader *loader) {
    const Briefing *briefing = loader->briefing;
    const Record *plan = briefing_single(briefing, SECTION_PLAN);
    const GPtrArray *fleet = briefing->records[SECTION_FLEET], *scenarios = briefing->records[SECTION_SCENARIOS];
    if (plan && briefing_single(briefing, SECTION_NEED))
        problems_add(loader->problems, plan->place,
                     "A briefing has a 'need' or a 'plan', not both. Keep 'need' to choose one offer for a flat "
                     "need, or 'plan' to order over time on top of a fleet.");
    for (guint i = 0; !plan && i < scenarios->len; i++)
        if (record_fact(scenarios->pdata[i], "chance"))
            problems_add(loader->problems, record_place(scenarios->pdata[i], "chance"),
                         "Only a 'plan' weighs scenarios by their chance. Take out 'chance', or add a plan.");
    if (!plan && fleet->len && briefing_single(briefing, SECTION_NEED))
        problems_add(loader->problems, ((Record *)fleet->pdata[0])->place,
                     "A 'need' starts from nothing, so it would ignore the 'fleet'. Use 'plan' in its place, or take "
                     "out 'fleet'.");
    for (guint i = 0; i < fleet->len; i++)
        complete(loader, fleet->pdata[i]);
}
