#include "model/pricing/workloads.h"

#include "base/limits.h"
#include "model/inputs.h"
#include "model/messages.h"
#include "model/names.h"
#include "model/pricing/jobs.h"
#include "model/pricing/serving.h"
#include "model/pricing/workload_parts.h"
#include "model/record_names.h"
#include "model/sizing/estimates.h"
#include "model/sizing/service.h"
#include "model/sizing/service_findings.h"
#include "model/sizing/volume.h"

static Record *default_workload(const Briefing *briefing, const Record *run, const char *mode) {
    const Record *shape = records_find(briefing->records[SECTION_MODELS], record_text(run, "model"));
    const char *name = shape ? names_of_record(SECTION_MODELS, shape) : NULL;
    gboolean trains = text_is(mode, "training");
    guint number = briefing->records[SECTION_WORKLOADS]->len + 1;
    Record *workload = record_new("workload", (Place){0}, BASIS_DEFAULT);
    workload->id = number == 1 ? intern("default") : text_intern("default-%u", number);
    const char *work = trains                     ? "Training on 1T tokens"
                       : text_is(mode, "lora")    ? "Fine-tuning on 1B tokens"
                       : text_is(mode, "forward") ? "Reading 1B tokens"
                                                  : "Serving 1B output tokens";
    record_set_text(workload, "name", name ? text_intern("%s (%s)", work, name) : work, (Place){0});
    record_set_number(workload, "tokens", trains ? 1e12 : 1e9, (Place){0});
    record_set_text(workload, "default", "yes", (Place){0});
    return workload;
}

/* With neither workloads nor a need, each model gets a round amount of work, so that there is something to price. */
void workloads_add_defaults(Briefing *briefing) {
    if (briefing->records[SECTION_WORKLOADS]->len || briefing_single(briefing, SECTION_NEED) ||
        briefing_single(briefing, SECTION_PLAN))
        return;
    g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < briefing->records[SECTION_RUNS]->len; i++) {
        const Record *run = briefing->records[SECTION_RUNS]->pdata[i];
        const char *mode = schema_text(SECTION_RUNS, run, "mode");
        const char *shape = record_text(run, "model");
        const char *group = text_intern("%s %s", mode, shape ? shape : "");
        Record *workload = g_hash_table_lookup(made, group);
        if (!workload) {
            workload = default_workload(briefing, run, mode);
            g_hash_table_insert(made, (char *)group, workload);
            g_ptr_array_add(briefing->records[SECTION_WORKLOADS], workload);
        }
        record_append(workload, "runs", value_text(run->id), (Place){0});
    }
}

static gboolean can_do(const Entity *workload, const Entity *run) {
    if (service_is(workload))
        return service_can_use(run);
    return (entity_figure(workload, "tokens") && entity_figure(run, "tokens_per_s_per_gpu")) ||
           (entity_figure(workload, "samples") && entity_figure(run, "samples_per_s_per_gpu"));
}

static GPtrArray *runs_wanted(Model *model, const Entity *workload) {
    if (entity_text(workload, "runs"))
        return model_refer_all(model, "run", workload, "runs");
    const GPtrArray *all = ledger_entities(model->ledger, "run");
    const Entity *shape = entity_link(workload, "model");
    GPtrArray *runs = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (!shape || entity_link(all->pdata[i], "model") == shape)
            g_ptr_array_add(runs, all->pdata[i]);
    return runs;
}

/* "Stay" means the accelerator with the lowest peak, or the first of equals. NULL where there is only one. */
static Entity *incumbent(const Model *model, const GPtrArray *runs) {
    Entity *base = NULL;
    gboolean several = FALSE;
    for (guint i = 0; i < runs->len; i++) {
        Entity *accelerator = entity_link(runs->pdata[i], "accelerator");
        several |= base && accelerator && accelerator != base;
        if (accelerator && (!base || entity_number(model_as_stated(model, accelerator), "dense_bf16_tflops") <
                                         entity_number(model_as_stated(model, base), "dense_bf16_tflops")))
            base = accelerator;
    }
    return several ? base : NULL;
}

static gboolean add_jobs(Model *model, Entity *workload, Entity *run) {
    g_autoptr(GPtrArray) offers = workload_offers(model, workload, run);
    if (ledger_entities(model->ledger, "job")->len + offers->len > LIMIT_JOBS) {
        problems_add(
            model->problems, workload->place,
            "The workloads come to more than %d jobs, which is the limit. Name each one's 'runs' and 'offers'.",
            LIMIT_JOBS);
        return FALSE;
    }
    for (guint i = 0; i < offers->len; i++)
        job_add(model, workload, run, offers->pdata[i]);
    if (!offers->len)
        job_add(model, workload, run, NULL);
    return TRUE;
}

static void derive_verdict(Entity *workload) {
    derive_optional(workload, "cheapest_cost", "least(jobs[].eligible_cost)");
    derive_optional(workload, "cheapest_cost", "none");
    derive_optional(workload, "best", "which(jobs[].rank_cost)");
    derive_optional(workload, "best_cost", "least(jobs[].rank_cost)");
    derive_optional(workload, "best_days", "lookup(best, jobs[].days)");
    entity_link_chosen(workload, "best_job", "job", "best");
    if (!derive_optional(workload, "stay", "which(staying[].rank_cost)"))
        return;
    entity_link_chosen(workload, "stay_job", "job", "stay");
    derive_optional(workload, "stay_cost", "least(staying[].rank_cost)");
    derive_optional(workload, "upgrade_cost", "least(upgrading[].rank_cost)");
    derive_optional(workload, "upgrade", "which(upgrading[].rank_cost)");
    entity_link_chosen(workload, "upgrade_job", "job", "upgrade");
    derive_optional(workload, "saving", "1 - upgrade_cost / stay_cost");
    derive_optional(workload, "stay_days", "lookup(stay, jobs[].days)");
    derive_optional(workload, "upgrade_days", "lookup(upgrade, jobs[].days)");
    derive_optional(workload, "days_saved", "stay_days - upgrade_days");
    derive_optional(
        workload, "verdict",
        "if(known(best_cost), if(known(stay_cost), if(best = stay, 'stay', 'upgrade'), 'upgrade'), 'none')");
}

static gboolean is_held(const Model *model, const Entity *accelerator) {
    const GPtrArray *fleet = model->briefing->records[SECTION_FLEET];
    for (guint i = 0; i < fleet->len; i++)
        if (text_is(record_text(fleet->pdata[i], "accelerator"), accelerator->id))
            return TRUE;
    return FALSE;
}

/* Whether every run is only a typed MFU. */
static gboolean are_guesses(const GPtrArray *runs) {
    for (guint i = 0; i < runs->len; i++) {
        g_autoptr(GPtrArray) sources = figure_sources(entity_figure(runs->pdata[i], "tokens_per_s_per_gpu"));
        const Figure *mfu = entity_figure(runs->pdata[i], "mfu");
        if (!entity_is(runs->pdata[i], "mode", "training") || !g_ptr_array_find(sources, mfu, NULL) ||
            mfu->basis != BASIS_STATED)
            return FALSE;
    }
    return runs->len > 0;
}

static gboolean add_workload(Model *model, const Record *record) {
    Entity *workload = inputs_add_entity(model, SECTION_WORKLOADS, record);
    entity_set_link(workload, "model", model_refer(model, "model", record_fact(record, "model")));
    g_autoptr(GPtrArray) runs = runs_wanted(model, workload);
    for (guint i = runs->len; i-- > 0;)
        if (!can_do(workload, runs->pdata[i]))
            g_ptr_array_remove_index(runs, i);
    if (runs->len) {
        entity_set_link(workload, "run", runs->pdata[0]);
        entity_set_text(workload, "tokens_are", entity_text(runs->pdata[0], "tokens_are"));
    }
    if (service_is(workload)) {
        service_add(model, workload, runs);
        return TRUE;
    }
    g_autoptr(GPtrArray) estimates = estimates_add(model, workload, runs);
    if (entity_figure(workload, "days") || (are_guesses(runs) && !entity_text(workload, "default")))
        entity_set_text(workload, "question", "training");
    Entity *base = estimates->len ? NULL : incumbent(model, runs);
    const GPtrArray *jobs = ledger_entities(model->ledger, "job");
    guint ends[3] = {jobs->len};
    for (int pass = 1; pass <= 2; pass++) {
        for (guint i = 0; i < runs->len; i++)
            if ((base && entity_link(runs->pdata[i], "accelerator") == base) == (pass == 1) &&
                !add_jobs(model, workload, runs->pdata[i]))
                return FALSE;
        ends[pass] = jobs->len;
    }
    for (guint i = 0; i < estimates->len; i++)
        if (!add_jobs(model, workload, estimates->pdata[i]))
            return FALSE;
    if (jobs->len > ends[0])
        entity_set_group(workload, "jobs", jobs->pdata[ends[0]], jobs->len - ends[0]);
    if (base) {
        entity_set_text(workload, "has_base", is_held(model, base) ? "yes" : NULL);
        entity_set_link(workload, "base", base);
        entity_set_group(workload, "staying", jobs->pdata[ends[0]], ends[1] - ends[0]);
        entity_set_group(workload, "upgrading", jobs->pdata[ends[1]], ends[2] - ends[1]);
    }
    derive_verdict(workload);
    serving_add(model, workload, runs);
    return TRUE;
}

void workloads_add(Model *model) {
    const GPtrArray *records = model->briefing->records[SECTION_WORKLOADS];
    for (guint i = 0; i < records->len && model->ledger->figures->len <= LIMIT_FIGURES; i++)
        if (!add_workload(model, records->pdata[i]))
            return;
    const GPtrArray *workloads = ledger_entities(model->ledger, "workload");
    names_give_workloads(model);
    Entity *summary = ledger_add_entity(model->ledger, "summary", NULL, NULL);
    if (workloads->len && ledger_entities(model->ledger, "offer")->len)
        entity_set_group(summary, "workloads", workloads->pdata[0], workloads->len);
    for (guint i = 0; i < workloads->len && !entity_link(summary, "asked"); i++)
        if (entity_text(workloads->pdata[i], "question"))
            entity_set_link(summary, "asked", workloads->pdata[i]);
    derive_optional(summary, "cost", "total(workloads[].cheapest_cost)");
}

static void check_run(Model *model, const Entity *workload, const Entity *run) {
    static const char *const keys[] = {LATENCY_KEYS};
    const Entity *accelerator = entity_link(run, "accelerator");
    if (!can_do(workload, run)) {
        if (!entity_text(workload, "default") && !service_is(workload))
            model_find(model, "missing-input", SEVERITY_NOTE, workload, NULL,
                       "%s is not priced on %s, which has no speed per GPU in %s.", workload->name, run->name,
                       entity_figure(workload, "tokens") ? "tokens" : "samples");
        return;
    }
    const Entity *unpriced = ledger_entity(model->ledger, text_intern("job.%s.%s.unpriced", workload->id, run->id));
    if (accelerator && unpriced && !entity_link(unpriced, "offer"))
        finding_advise(model_find(model, "missing-input", SEVERITY_NOTE,
                                  entity_text(workload, "offers") ? workload : accelerator, NULL,
                                  "Work on %s is not priced, because %s.", accelerator->name,
                                  entity_text(workload, "offers") ? "the workload names no offer for it"
                                                                  : "no offer gives a cost for it"),
                       "A price for another variant is never used: add one to 'offers'.");
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
        if (entity_figure(workload, keys[i]) && !entity_figure(run, keys[i]))
            model_find(model, "missing-input", SEVERITY_NOTE, workload, keys[i],
                       "%s is left out of the verdict on %s, because it does not give '%s'.", run->name, workload->name,
                       keys[i]);
}

static gboolean differ_in_work(const Entity *workload, const GPtrArray *runs) {
    const Entity *shape = entity_link(workload, "model");
    for (guint i = 0; i < runs->len; i++) {
        const Entity *own = entity_link(runs->pdata[i], "model");
        shape = shape ? shape : own;
        if ((own && own != shape) || entity_text(runs->pdata[i], "mode") != entity_text(runs->pdata[0], "mode"))
            return TRUE;
    }
    return FALSE;
}

static void check_named_offers(Model *model, const Entity *workload, const GPtrArray *runs) {
    g_autoptr(GPtrArray) offers = model_refer_all(model, "offer", workload, "offers");
    g_autoptr(GHashTable) measured = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < runs->len; i++)
        g_hash_table_add(measured, entity_link(runs->pdata[i], "accelerator"));
    gboolean is_estimated = entity_text(workload, "unestimated") != NULL;
    g_autoptr(GPtrArray) estimates = workload_parts(workload, "estimate");
    for (guint i = 0; runs->len && !is_estimated && !estimates->len && i < offers->len; i++)
        if (!g_hash_table_contains(measured, entity_link(offers->pdata[i], "accelerator")))
            model_find(model, "missing-input", SEVERITY_NOTE, workload, "offers",
                       "%s is not priced on %s, because none of its runs is on that accelerator.", workload->name,
                       ((Entity *)offers->pdata[i])->name);
}

/* The cheapest hour may come with a term that is longer than the work. */
static void check_term(Model *model, const Entity *workload) {
    const Entity *job = entity_link(workload, "best_job"), *offer = entity_link(job, "offer");
    double months =
        entity_number(job, "days") * 24 / entity_number(ledger_entity(model->ledger, "assumption"), "hours_per_month");
    gboolean is_bought = entity_is(offer, "kind", "buy");
    if (is_bought || entity_number(offer, "term_months") > (isnan(months) ? 0 : ceil(months)))
        model_find(model, "outlasts-work", SEVERITY_WARNING, workload, "offers",
                   "%s is priced by the hours that it uses, but %s %s. That price holds only if other work fills the "
                   "rest.",
                   workload->name, offer->name,
                   is_bought ? "is paid for outright" : text_intern("binds for %s", entity_say(offer, "term_months")));
}

static void check_workload(Model *model, Entity *workload) {
    if (!service_is(workload) && !entity_figure(workload, "tokens") && !entity_figure(workload, "samples")) {
        finding_advise(model_find(model, "missing-input", SEVERITY_NOTE, workload, NULL,
                                  "%s has no size, so it is not priced.", workload->name),
                       "Give 'tokens' or 'samples'.");
        return;
    }
    g_autoptr(GPtrArray) runs = runs_wanted(model, workload);
    g_autoptr(GPtrArray) estimates = workload_parts(workload, "estimate");
    if (service_is(workload)) {
        service_check(model, workload, runs);
        volume_add_curves(model, workload);
    } else if (!runs->len && !estimates->len && !entity_text(workload, "unestimated")) {
        finding_advise(model_find(model, "missing-input", SEVERITY_NOTE, workload, NULL,
                                  "%s has no run to take its speed from, so it is not priced.", workload->name),
                       "Give 'runs'; or for an estimate, its 'model' and 'tokens', and some 'offers'.");
    } else if (entity_text(workload, "default") && entity_link(workload, "run")) {
        finding_advise(model_find(model, "inferred", SEVERITY_NOTE, workload, NULL,
                                  "No workload is given, so a default one is used: %s.", workload->name),
                       "Give your own under 'workloads'.");
    }
    for (guint i = 0; i < runs->len; i++)
        check_run(model, workload, runs->pdata[i]);
    check_named_offers(model, workload, runs);
    serving_check(model, workload, service_is(workload) ? SEVERITY_WARNING : SEVERITY_NOTE);
    if (entity_figure(workload, "days") || estimates->len)
        check_term(model, workload);
    for (guint i = runs->len; service_is(workload) && i-- > 0;)
        if (!service_can_use(runs->pdata[i]))
            g_ptr_array_remove_index(runs, i);
    if (differ_in_work(workload, runs))
        finding_advise(model_find(model, "unlike-runs", service_is(workload) ? SEVERITY_WARNING : SEVERITY_NOTE,
                                  workload, "runs",
                                  "%s is priced on runs that are not all of its model and of one mode, so they may not "
                                  "stand for the same work.",
                                  workload->name),
                       "Check its 'runs'.");
}

void workloads_check(Model *model) {
    const GPtrArray *workloads = ledger_entities(model->ledger, "workload");
    for (guint i = 0; i < workloads->len; i++)
        check_workload(model, workloads->pdata[i]);
}
