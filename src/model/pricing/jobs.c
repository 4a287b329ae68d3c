#include "model/pricing/jobs.h"

#include "model/inputs.h"
#include "model/messages.h"
#include "model/performance/goodput.h"
#include "model/performance/runs.h"
#include "model/pricing/offers.h"
#include "model/sizing/deadline.h"

#define MOST_STALLED_JOBS 5 /* priced in one finding */

/* Where GPUs come in whole units, a dearer hour can make a smaller bill, so a service is tried on more offers. */
enum { MOST_OFFERS_PAIRED = 5, MOST_OFFERS_SIZED = 20 };

GPtrArray *workload_offers(Model *model, const Entity *workload, const Entity *run) {
    if (!entity_text(workload, "offers")) {
        const GPtrArray *offers = offers_for(model, run);
        GPtrArray *cheapest = g_ptr_array_new();
        guint most = entity_figure(workload, "requests_per_minute") ? MOST_OFFERS_SIZED : MOST_OFFERS_PAIRED;
        for (guint i = 0; offers && i < MIN(offers->len, most); i++)
            g_ptr_array_add(cheapest, offers->pdata[i]);
        return cheapest;
    }
    GPtrArray *named = model_refer_all(model, "offer", workload, "offers");
    for (guint i = named->len; i-- > 0;)
        if (entity_link(named->pdata[i], "accelerator") != entity_link(run, "accelerator"))
            g_ptr_array_remove_index(named, i);
    return named;
}

/* `pace` starts the names of the figures: "" for the job's own, "slow_" or "fast_" for an end of an estimate's range.
 */
static void derive_pace(Entity *job, const char *pace, const char *work) {
    const Entity *run = entity_link(job, "run");
    const char *gpus = text_intern("%sgpus", pace), *gpu_hours = text_intern("%sgpu_hours", pace);
    const char *hours =
        text_intern("workload.%s / %s.%s%s_per_s_per_gpu / 3600", work, run ? "run" : "estimate", pace, work);
    gboolean may_fail = !run || run_has_failures(run);
    if (!derive_optional(job, gpus, "workload.gpus") && entity_figure(entity_link(job, "workload"), "days"))
        deadline_derive_gpus(job, pace, hours, may_fail);
    derive_optional(job, gpus, "run.gpus");
    const Figure *goodput = goodput_derive(job, (GoodputTerms){pace, "offer", may_fail ? gpus : NULL});
    if (entity_text(job, "failures"))
        derive_optional(job, gpu_hours, "if(%sgoodput > 0, %s / %sgoodput, none)", pace, hours, pace);
    derive_optional(job, gpu_hours, "%s%s", hours, goodput ? text_intern(" / %sgoodput", pace) : "");
    derive_optional(job, text_intern("%sdays", pace), "%s / %s / 24", gpu_hours, gpus);
    derive_optional(job, text_intern("%scost", pace), "%s * offer.cost_per_gpu_hour", gpu_hours);
}

/* GPUs that cannot do the work in the time given are never priced as if they could. */
static void derive_cost(Entity *job) {
    derive_optional(job, "cost_per_mtok", "cost / workload.tokens * 1e6");
    derive_optional(job, "cost_per_sample", "cost / workload.samples");
    derive_optional(job, "busy_share", "gpu_hours / (gpus * hours_per_month * workload.months)");
    derive_optional(job, "in_time", "if(known(busy_share), if(round(busy_share, 9) <= 1, 'yes', 'no'), 'no')");
    derive_optional(job, "in_time", "if(known(days), if(round(days / workload.days, 9) <= 1, 'yes', 'no'), 'no')");
    derive_optional(job, "always_on_cost",
                    "if(in_time = 'yes', gpus * hours_per_month * workload.months * offer.cost_per_gpu_hour, none)");
    derive_optional(job, "cost_at_mean", "cost * (1 + run.stall_share)");
    derive_optional(job, "programme_cost", "cost * workload.programme_multiple");
    derive_optional(job, "cost_after_software_gain", "cost / (1 + workload.software_gain)");
}

static void derive_energy(Entity *job) {
    const Entity *offer = entity_link(job, "offer");
    const char *basis = entity_text(offer, "power_basis");
    if (text_is(basis, "rated") &&
        (derive_optional(job, "facility_w_per_gpu", "run.system_power_w / run.gpus * pue") ||
         derive_optional(job, "facility_w_per_gpu", "(run.gpu_w + offer.it_w_per_gpu - run.accelerator.tdp_w) * pue")))
        basis = "measured";
    if (!derive_optional(job, "facility_w_per_gpu", "offer.facility_w_per_gpu")) {
        derive_optional(job, "facility_w_per_gpu", "run.facility_w_per_gpu");
        basis = entity_text(entity_link(job, "run"), "power_basis");
    }
    entity_set_text(job, "power_basis", basis);
    derive_optional(job, "cluster_kw", "gpus * facility_w_per_gpu / 1000");
    derive_optional(job, "energy_kwh", "gpu_hours * facility_w_per_gpu / 1000");
    derive_optional(job, "joules_per_token", "energy_kwh * 3.6e6 / workload.tokens");
    derive_optional(job, "kwh_per_mtok", "energy_kwh / workload.tokens * 1e6");
    derive_optional(job, "households", "energy_kwh / household_kwh");
    derive_optional(job, "tokens_per_household", "workload.tokens / households");
    derive_optional(job, "tco2e", "energy_kwh * grid_g_per_kwh / 1e6");
    derive_optional(job, "programme_households", "households * workload.programme_multiple");
}

/* Returns FALSE where the workload has a target that the run does not measure. */
static gboolean derive_latency(Entity *job) {
    static const char *const keys[] = {LATENCY_KEYS};
    g_autoptr(GString) test = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
        if (entity_figure(entity_link(job, "workload"), keys[i]))
            g_string_append_printf(test, "%srun.%s <= workload.%s", test->len ? " and " : "", keys[i], keys[i]);
    return !test->len || derive_optional(job, "meets_target", "if(%s, 'yes', 'no')", test->str);
}

static void derive_ranks(Entity *job) {
    gboolean judged = derive_latency(job);
    derive_optional(job, "sound_cost", "if(run.sound = 'yes', cost, none)");
    derive_optional(job, "sound_cost", "if(fits = 'yes', cost, none)");
    derive_optional(job, "sound_cost", "%s", entity_figure(job, "cost") ? "cost" : "none");
    const char *cost = entity_figure(job, "in_time") ? "if(in_time = 'yes', sound_cost, none)" : "sound_cost";
    derive_optional(job, "eligible_cost", "if(meets_target = 'yes', %s, none)", cost);
    derive_optional(job, "eligible_cost", "%s", judged ? cost : "none");
    derive_optional(job, "rank_cost", "if(known(eligible_cost), always_on_cost, none)");
    derive_optional(job, "rank_cost", "eligible_cost");
}

static void derive_estimated(Entity *job) {
    derive_pace(job, "", "tokens");
    if (entity_figure(entity_link(job, "estimate"), "slow_mfu")) {
        derive_pace(job, "slow_", "tokens");
        derive_pace(job, "fast_", "tokens");
    }
    entity_set_text(job, "speed_is", entity_figure(job, "slow_gpu_hours") ? "estimated" : "stated");
    if (!entity_figure(entity_link(job, "workload"), "gpus"))
        return;
    deadline_derive_fewest(job);
    derive_optional(job, "fits", "if(gpus >= fewest_gpus, 'yes', 'no')");
}

Entity *job_add(Model *model, Entity *workload, Entity *speed, Entity *offer) {
    gboolean is_run = text_is(speed->kind->name, "run");
    const char *id =
        text_intern("%s.%s.%s", workload->id, is_run ? speed->id : "estimate", offer ? offer->id : "unpriced");
    const char *name = is_run ? speed->name : "Estimate";
    Entity *job = ledger_add_entity(model->ledger, "job", id, offer ? text_intern("%s; %s", name, offer->name) : name);
    job->place = workload->place;
    entity_set_link(job, "workload", workload);
    entity_set_link(job, speed->kind->name, speed);
    entity_set_link(job, "offer", offer);
    entity_set_link(job, "accelerator", entity_link(speed, "accelerator"));
    entity_set_text(job, "speed_is", entity_text(speed, "speed_basis"));
    gboolean by_tokens = entity_figure(workload, "tokens") && entity_figure(speed, "tokens_per_s_per_gpu");
    if (is_run)
        derive_pace(job, "", by_tokens ? "tokens" : "samples");
    else
        derive_estimated(job);
    derive_cost(job);
    if (is_run)
        derive_energy(job);
    derive_ranks(job);
    return job;
}

/* Adds the job's cost at the mean to its run's finding. `priced` counts the jobs of each run so far. */
static void price_stalls(Model *model, const Entity *job, GHashTable *priced) {
    Entity *run = entity_link(job, "run");
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(priced, run));
    g_hash_table_insert(priced, run, GUINT_TO_POINTER(count + 1));
    Finding *finding =
        count > MOST_STALLED_JOBS ? NULL : (Finding *)findings_find(model->ledger->findings, "stalls", run->key);
    if (!finding)
        return;
    g_autofree char *before = finding->message;
    finding->message = count == MOST_STALLED_JOBS
                           ? g_strdup_printf("%s The workbook has the other jobs.", before)
                           : g_strdup_printf("%s %s on %s costs %s at the mean, not %s.", before,
                                             entity_link(job, "workload")->name, entity_link(job, "offer")->name,
                                             entity_say(job, "cost_at_mean"), entity_say(job, "cost"));
}

void jobs_check(Model *model) {
    g_autoptr(GHashTable) priced = g_hash_table_new(NULL, NULL);
    const GPtrArray *jobs = ledger_entities(model->ledger, "job");
    for (guint i = 0; i < jobs->len; i++) {
        const Entity *job = jobs->pdata[i], *run = entity_link(job, "run"), *workload = entity_link(job, "workload");
        if (entity_number(job, "goodput") <= 0)
            model_find(model, "no-progress", SEVERITY_ERROR, job, NULL,
                       "%s: on %s of %s a failure comes every %s, sooner than the job can restart and save its "
                       "work, so it never finishes and has no cost.",
                       workload->name, entity_say_gpus(job, "gpus"), entity_link(job, "offer")->name,
                       entity_say(job, "mtbf_s"));
        if (fabs(entity_number(job, "gpus") - entity_number(run, "gpus")) > 0)
            model_find(model, "extrapolated", SEVERITY_NOTE, job, NULL,
                       "%s is priced on %s from a run on %s, which assumes perfect scaling.", workload->name,
                       entity_say_gpus(job, "gpus"), entity_say(run, "gpus"));
        if (entity_is(job, "in_time", "no") && entity_number(job, "busy_share") > 1)
            finding_advise(
                model_find(model, "conflict", SEVERITY_WARNING, job, NULL,
                           "%s takes %s on %s, longer than its %s, so that is ruled out.", workload->name,
                           entity_say(job, "days"), job->name, entity_say(workload, "months")),
                "Give it at least %s 'gpus', or for a service its 'requests_per_minute' in place of 'tokens'.",
                model_say(model, ceil(entity_number(job, "gpus") * entity_number(job, "busy_share")), UNIT_COUNT));
        deadline_check(model, job);
        if (entity_is(run, "stalls", "yes") && entity_number(job, "cost_at_mean") > 0)
            price_stalls(model, job, priced);
    }
}
