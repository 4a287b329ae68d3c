#include "model/pricing/comparisons.h"

#include "model/inputs.h"
#include "model/messages.h"
#include "model/names.h"
#include "model/performance/goodput.h"
#include "model/performance/run_findings.h"
#include "model/performance/runs.h"
#include "model/pricing/offers.h"

#define BELOW_REFERENCE (-0.05)

static const char *const sides[] = {"base", "other"};

static void link_side(Model *model, Entity *comparison, const char *side) {
    const Record *record = model_record(model, comparison);
    const char *offer_key = text_intern("%s.offer", side);
    Entity *run = model_refer(model, "run", record_fact(record, text_intern("%s.run", side)));
    Entity *offer = model_refer(model, "offer", record_fact(record, offer_key));
    const Entity *ran_on = entity_link(run, "accelerator"), *offered = entity_link(offer, "accelerator");
    if (ran_on && offered && ran_on != offered)
        problems_add(
            model->problems, model_place(model, comparison, offer_key),
            "Run '%s' is on %s, but offer '%s' is for %s. Pair a run only with an offer of its own accelerator.",
            run->id, ran_on->name, offer->id, offered->name);
    if (!run && !offer)
        problems_add(model->problems, comparison->place,
                     "Comparison '%s' has nothing on its '%s' side. Give it a run, an offer or both.", comparison->id,
                     side);
    entity_set_link(comparison, text_intern("%s_run", side), run);
    entity_set_link(comparison, text_intern("%s_offer", side), offer);
    entity_set_link(comparison, text_intern("%s_accelerator", side), (Entity *)(ran_on ? ran_on : offered));
}

/* A side is named by the first thing that sets it apart from the other. */
static void name_sides(Entity *comparison, gboolean is_named) {
    static const char *const links[] = {"accelerator", "run", "offer"};
    const Entity *base = NULL, *other = NULL;
    for (guint i = 0; i < G_N_ELEMENTS(links) && (!base || !other || base == other); i++) {
        if (i == 0 && !entity_link(comparison, "base_run"))
            continue;
        base = entity_link(comparison, text_intern("base_%s", links[i]));
        other = entity_link(comparison, text_intern("other_%s", links[i]));
    }
    if (!base || !other)
        return;
    gboolean by_hardware = text_is(base->kind->name, "accelerator");
    const char *base_name = by_hardware ? names_short(base) : base->name;
    const char *other_name = by_hardware ? names_short(other) : other->name;
    const char *shape = by_hardware ? names_short(entity_link(entity_link(comparison, "base_run"), "model")) : NULL;
    entity_set_text(comparison, "base_name", base_name);
    entity_set_text(comparison, "other_name", other_name);
    entity_set_text(comparison, "differs_in", base->kind->name);
    if (!is_named)
        comparison->name =
            text_intern("%s against %s%s%s", other_name, base_name, shape ? ", " : "", shape ? shape : "");
}

/* Returns the side's goodput as a formula, or NULL where it is 1. */
static const char *derive_goodput(Entity *comparison, const char *side) {
    const Entity *run = entity_link(comparison, text_intern("%s_run", side));
    const char *prefix = text_intern("%s_", side), *gpus = text_intern("%s_gpus", side);
    const char *offer = text_intern("%s_offer", side);
    if (!entity_link(comparison, offer) ||
        (!derive_optional(comparison, gpus, "gpus") && !derive_optional(comparison, gpus, "%s_run.gpus", side)))
        return NULL;
    const Figure *goodput =
        goodput_derive(comparison, (GoodputTerms){prefix, offer, run_has_failures(run) ? gpus : NULL});
    if (!entity_figure(comparison, text_intern("%s_mtbf_s", side)))
        return goodput->column;
    return text_intern("if(%s > 0, %s, none)", goodput->column, goodput->column);
}

/* From the bare prices to the break-even, one cause at a time. */
static void derive_break_even_steps(Entity *comparison, gboolean has_goodputs) {
    const char *bare[2];
    for (int i = 0; i < 2; i++) {
        const Entity *offer = entity_link(comparison, text_intern("%s_offer", sides[i]));
        bare[i] = text_intern("(%s_offer.cost_per_gpu_hour - %s_offer.opex_per_month%s / %s_offer.gpus_per_unit / "
                              "hours_per_month)",
                              sides[i], sides[i], offer_fx(offer, text_intern("%s_offer.", sides[i])), sides[i]);
    }
    derive_optional(comparison, "bare_price_ratio", "%s / %s", bare[1], bare[0]);
    derive_optional(comparison, "labour_effect", "price_ratio - bare_price_ratio");
    if (has_goodputs)
        derive_optional(comparison, "downtime_effect",
                        "price_ratio * (base_offer.availability / other_offer.availability - 1)");
    if (entity_text(comparison, "failures"))
        derive_optional(comparison, "failure_effect", "break_even_speedup - price_ratio - downtime_effect");
}

static void derive_comparison(Entity *comparison) {
    const Entity *base_run = entity_link(comparison, "base_run"), *other_run = entity_link(comparison, "other_run");
    const Entity *other_offer = entity_link(comparison, "other_offer");
    const char *rate = runs_rate(base_run, other_run);
    if (rate)
        derive_optional(comparison, "speedup", "other_run.%s / base_run.%s", rate, rate);
    derive_optional(comparison, "speed_change", "speedup - 1");
    derive_optional(comparison, "price_ratio", "other_offer.cost_per_gpu_hour / base_offer.cost_per_gpu_hour");
    derive_optional(comparison, "premium", "price_ratio - 1");
    const char *base = derive_goodput(comparison, "base"), *other = derive_goodput(comparison, "other");
    const char *edge = "";
    if ((base || other) &&
        derive_optional(comparison, "goodput_ratio", "%s / %s", other ? other : "1", base ? base : "1"))
        edge = " * goodput_ratio";
    derive_optional(comparison, "break_even_speedup", "price_ratio%s", *edge ? " / goodput_ratio" : "");
    derive_optional(comparison, "saving", "1 - break_even_speedup / speedup");
    derive_optional(comparison, "pays", "if(saving > 0, 'yes', 'no')");
    derive_optional(comparison, "fair_price", "base_offer.cost_per_gpu_hour%s%s",
                    base_run || other_run ? " * speedup" : "", edge);
    derive_break_even_steps(comparison, base && other);
    if (!entity_figure(other_offer, "capital_per_month") ||
        entity_figure(entity_link(comparison, "base_offer"), "capital_per_month"))
        return;
    derive_optional(comparison, "saved_per_month",
                    "other_offer.gpus_per_unit * hours_per_month * fair_price - other_offer.running_per_month");
    derive_optional(
        comparison, "payback_months",
        "if(saved_per_month > 0 and other_offer.capex > 0, other_offer.capex_with_tax / saved_per_month, none)");
}

/* A slow run says nothing of another provider's price. So this is the cheapest rental of the run's provider; else one
 * that names none; else, for a run that names none, the only rental there is. */
static Entity *rental_of(const Model *model, const Entity *run) {
    const GPtrArray *offers = offers_for(model, run);
    const char *provider = entity_text(run, "provider");
    Entity *unnamed = NULL, *last = NULL;
    guint rentals = 0;
    for (guint i = 0; offers && i < offers->len; i++) {
        Entity *offer = offers->pdata[i];
        if (!offer_has(offer, OFFER_HAS_PRICE))
            continue;
        if (provider && entity_is(offer, "provider", provider))
            return offer;
        unnamed = unnamed || entity_text(offer, "provider") ? unnamed : offer;
        last = offer;
        rentals++;
    }
    return unnamed ? unnamed : !provider && rentals == 1 ? last : NULL;
}

/* A run over the peak of the precision that it is only taken to have did not run at the reference's. */
static gboolean outruns_its_guess(const Model *model, const Entity *run) {
    return run_is_guessing(model, run, "precision") && entity_number(model_as_stated(model, run), "mfu") > 1;
}

static void add_reference(Model *model, const Record *record) {
    Entity *run = ledger_entity(model->ledger, text_intern("run.%s", record->id));
    if (!run || outruns_its_guess(model, run))
        return;
    Entity *reference = inputs_add_entity(model, SECTION_REFERENCES, record);
    reference->name = run->name;
    entity_set_link(reference, "run", run);
    entity_set_link(reference, "offer", rental_of(model, run));
    derive_optional(reference, "tokens_per_s_per_gpu", "global_batch * seq_len / step_time_s / gpus");
    derive_optional(reference, "relative", "run.tokens_per_s_per_gpu / tokens_per_s_per_gpu");
    derive_optional(reference, "speed_change", "relative - 1");
    derive_optional(reference, "fair_price", "offer.price_per_gpu_hour * min(relative, 1)");
}

void comparisons_add(Model *model) {
    const GPtrArray *records = model->briefing->records[SECTION_COMPARISONS];
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < records->len; i++) {
        Entity *comparison = inputs_add_entity(model, SECTION_COMPARISONS, records->pdata[i]);
        link_side(model, comparison, "base");
        link_side(model, comparison, "other");
        name_sides(comparison, record_fact(records->pdata[i], "name") != NULL);
        derive_comparison(comparison);
        if (!g_hash_table_add(names, (char *)comparison->name))
            comparison->name = entity_text(comparison, "failures")
                                   ? text_intern("%s, with failures", comparison->name)
                                   : text_intern("%s (%s)", comparison->name, comparison->id);
    }
    records = model->briefing->records[SECTION_REFERENCES];
    for (guint i = 0; i < records->len; i++)
        add_reference(model, records->pdata[i]);
}

static double needed_at(Trial *trial, const Entity *comparison, double gpus) {
    trial_set(trial, entity_figure(comparison, "base_gpus"), value_number(gpus));
    return trial_outcome(trial, entity_figure(comparison, "other_gpus"), value_number(gpus),
                         entity_figure(comparison, "break_even_speedup"));
}

/* The size, between these two, past which the speed found no longer pays. */
static void find_crossing(Trial *trial, Entity *comparison, double pays, double fails) {
    while (fails - pays > 1) {
        double middle = floor((pays + fails) / 2);
        *(needed_at(trial, comparison, middle) <= entity_number(comparison, "speedup") ? &pays : &fails) = middle;
    }
    entity_set(comparison, "break_even_gpus", value_number(pays), UNIT_NUMBER);
}

static void add_curve(Model *model, Entity *comparison) {
    if (!entity_figure(comparison, "base_gpus") || !entity_figure(comparison, "other_gpus") ||
        !entity_text(comparison, "failures"))
        return;
    Series *curve = ledger_add_series(model->ledger, series_new(text_intern("%s.by_size", comparison->key),
                                                                "Speed-up to break even, against cluster size"));
    series_add_column(curve, "gpus", "GPUs in one job", UNIT_COUNT);
    series_add_column(curve, "break_even_speedup", "Speed-up to break even", UNIT_TIMES);
    double found = entity_number(comparison, "speedup"), before = NAN;
    for (const double *size = goodput_sizes; *size; size++) {
        double needed = needed_at(model->trial, comparison, *size);
        if (before <= found && needed > found)
            find_crossing(model->trial, comparison, size[-1], *size);
        before = needed;
        /* Close to no progress it runs off to infinity, which says nothing more. */
        if (needed < 2.5 * entity_number(comparison, "price_ratio"))
            series_add_row(curve, (Value[]){value_number(*size), value_number(needed)});
    }
}

void comparisons_check(Model *model) {
    const GPtrArray *comparisons = ledger_entities(model->ledger, "compare");
    for (guint i = 0; i < comparisons->len; i++) {
        Entity *comparison = comparisons->pdata[i];
        const Entity *base = entity_link(comparison, "base_run"), *other = entity_link(comparison, "other_run");
        if (base && other)
            runs_check_alike(model, comparison, base, other);
        if ((base || other) && !entity_figure(comparison, "speedup"))
            finding_advise(model_find(model, "missing-input", SEVERITY_NOTE, comparison, NULL, "%s has no speed-up.",
                                      comparison->name),
                           "Give each side a run with a speed per GPU, both in tokens or both in samples.");
        if (entity_number(comparison, "base_goodput") <= 0 || entity_number(comparison, "other_goodput") <= 0)
            model_find(model, "no-progress", SEVERITY_ERROR, comparison, "gpus",
                       "%s: at this size one side fails more often than it can recover, so there is no break-even.",
                       comparison->name);
        add_curve(model, comparison);
    }
    const GPtrArray *references = ledger_entities(model->ledger, "reference");
    for (guint i = 0; i < references->len; i++) {
        const Entity *reference = references->pdata[i], *run = entity_link(reference, "run");
        double change = entity_number(reference, "speed_change");
        if (change < BELOW_REFERENCE && entity_text(run, "provider"))
            finding_advise(model_find(model, "below-reference", SEVERITY_NOTE, run, NULL,
                                      "%s is %s slower than NVIDIA's reference.", run->name,
                                      model_say(model, -change, UNIT_RATIO)),
                           "Ask the provider to close the gap, or to cut the price by as much.");
    }
}
