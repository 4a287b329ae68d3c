#include "model/sizing/service_findings.h"

#include "model/inputs.h"
#include "model/messages.h"
#include "model/pricing/serving.h"
#include "model/pricing/workloads.h"
#include "model/sizing/service.h"

/* Whatever leaves the service with no deployment at all is a warning. */
static Severity severity_of_gap(const Entity *workload) {
    return entity_link(workload, "best_sizing") ? SEVERITY_NOTE : SEVERITY_WARNING;
}

static void check_runs(Model *model, const Entity *workload, const GPtrArray *runs) {
    guint serving = 0;
    for (guint i = 0; i < runs->len; i++) {
        const Entity *run = runs->pdata[i];
        serving += entity_is(run, "mode", "serving");
        if (entity_is(run, "mode", "serving") && !service_can_use(run))
            model_find(model, "missing-input", severity_of_gap(workload), workload, NULL,
                       "%s is not sized on %s, which lacks its 'gpus' or its 'tokens_per_s'. Give them.", workload->name,
                       run->name);
        else if (service_can_use(run) && entity_is(run, "sound", "no"))
            model_find(model, "left-out", severity_of_gap(workload), workload, NULL,
                       "%s is not sized on %s, which %s. Correct that run.", workload->name, run->name,
                       entity_number(run, "least_memory_share") > 1 ? "has too little memory for the model"
                                                                    : "beats the peak of its GPUs");
    }
    if (!serving)
        model_find(model, "missing-input", SEVERITY_WARNING, workload, NULL,
                   "%s has no serving run%s, so no GPUs are sized for it. Add a load test of one replica to 'runs', with "
                   "'mode: serving'.",
                   workload->name, entity_link(workload, "model") ? " of its model" : "");
    else if (!serving_has_target(workload))
        model_find(model, "missing-input", SEVERITY_NOTE, workload, NULL,
                   "%s has no latency target, so each replica is taken at the most output that was measured, however "
                   "slow its answers. Give 'tpot_p99_ms' or 'ttft_p99_ms'.",
                   workload->name);
}

static void check_priced(Model *model, const Entity *workload, const GPtrArray *sizings) {
    g_autoptr(GPtrArray) sweeps = workload_parts(workload, "sweep");
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < sizings->len; i++)
        g_hash_table_add(seen, entity_link(sizings->pdata[i], "accelerator"));
    for (guint i = 0; i < sweeps->len; i++) {
        const Entity *sweep = sweeps->pdata[i];
        Entity *accelerator = entity_link(sweep, "accelerator");
        if (g_hash_table_add(seen, accelerator))
            model_find(model, "missing-input", severity_of_gap(workload), workload, "offers", "%s is not priced on %s. %s",
                       workload->name, sweep->name,
                       accelerator ? text_intern("Add an offer for %s to 'offers'.", accelerator->name)
                                   : "Give that run its 'accelerator'.");
    }
}

static const char *lengths_of(const Entity *entity) {
    return entity_figure(entity, "input_len")
               ? text_intern("%s tokens in and %s out", entity_say(entity, "input_len"), entity_say(entity, "output_len"))
               : text_intern("%s tokens out", entity_say(entity, "output_len"));
}

static void check_sizings(Model *model, const Entity *workload, const GPtrArray *sizings) {
    const Entity *last = NULL;
    for (guint i = 0; i < sizings->len; i++) {
        const Entity *sizing = sizings->pdata[i], *sweep = entity_link(sizing, "sweep");
        if (entity_is(sizing, "available", "no"))
            model_find(model, "left-out", severity_of_gap(workload), sizing, NULL,
                       "%s needs %s from %s, more than its 'max_units' allow. Ask for more, or add another offer.",
                       workload->name, entity_say_gpus(sizing, "gpus"), entity_link(sizing, "offer")->name);
        gboolean is_ranked = entity_is(sizing, "lengths", "other");
        if (sweep != last && entity_text(sizing, "lengths") && entity_is(sweep, "met", "yes"))
            model_find(model, "other-lengths", is_ranked ? SEVERITY_WARNING : SEVERITY_NOTE, workload, "output_len",
                       "%s has %s, but %s was measured at %s. %s", workload->name, lengths_of(workload), sweep->name,
                       lengths_of(entity_link(sweep, "run")),
                       is_ranked ? "Throughput depends on both, so measure it again at the service's lengths."
                                 : "It is passed over for runs that are nearer.");
        last = sweep;
    }
}

void service_check(Model *model, const Entity *workload, const GPtrArray *runs) {
    g_autoptr(GPtrArray) sizings = workload_parts(workload, "sizing");
    check_runs(model, workload, runs);
    check_priced(model, workload, sizings);
    check_sizings(model, workload, sizings);
    const Entity *cheapest = entity_link(workload, "best_api");
    if (entity_text(cheapest, "other_model"))
        model_find(model, "other-model", SEVERITY_WARNING, workload, NULL,
                   "The cheapest API for %s is %s, which is not known to be the same model. Name those that would do "
                   "under the workload's 'apis', as in apis: [%s].",
                   workload->name, cheapest->name, entity_link(cheapest, "api")->id);
    else if (!cheapest && model->briefing->records[SECTION_APIS]->len)
        model_find(model, "other-model", SEVERITY_WARNING, workload, NULL,
                   "No API is priced for %s, since the table lists only other models. Name any that would do under the "
                   "workload's 'apis', as in apis: [%s].",
                   workload->name, ((Record *)model->briefing->records[SECTION_APIS]->pdata[0])->id);
}
