#include "model/sizing/service_findings.h"

#include "model/inputs.h"
#include "model/messages.h"
#include "model/pricing/serving.h"
#include "model/pricing/workload_parts.h"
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
            finding_advise(model_find(model, "missing-input", severity_of_gap(workload), workload, NULL,
                                      "%s is not sized on %s, which lacks its 'gpus' or its 'tokens_per_s'.",
                                      workload->name, run->name),
                           "Give them.");
        else if (service_can_use(run) && entity_is(run, "sound", "no"))
            finding_advise(model_find(model, "left-out", severity_of_gap(workload), workload, NULL,
                                      "%s is not sized on %s, which %s.", workload->name, run->name,
                                      entity_number(run, "least_memory_share") > 1
                                          ? "has too little memory for the model"
                                          : "beats the peak of its GPUs"),
                           "Correct that run.");
    }
    if (!serving)
        finding_advise(model_find(model, "missing-input", SEVERITY_WARNING, workload, NULL,
                                  "%s has no serving run%s, so no GPUs are sized for it.", workload->name,
                                  entity_link(workload, "model") ? " of its model" : ""),
                       "Add a load test of one replica to 'runs', with 'mode: serving'.");
    else if (!serving_has_target(workload))
        finding_advise(model_find(model, "missing-input", SEVERITY_NOTE, workload, NULL,
                                  "%s has no latency target, so each replica is taken at the most output that was "
                                  "measured, however slow its answers.",
                                  workload->name),
                       "Give 'tpot_p99_ms' or 'ttft_p99_ms'.");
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
            finding_advise(model_find(model, "missing-input", severity_of_gap(workload), workload, "offers",
                                      "%s is not priced on %s.", workload->name, sweep->name),
                           "%s",
                           accelerator ? text_intern("Add an offer for %s to 'offers'.", accelerator->name)
                                       : "Give that run its 'accelerator'.");
    }
}

static const char *lengths_of(const Entity *entity) {
    if (!entity_figure(entity, "output_len"))
        return text_intern("%s tokens in", entity_say(entity, "input_len"));
    return entity_figure(entity, "input_len") ? text_intern("%s tokens in and %s out", entity_say(entity, "input_len"),
                                                            entity_say(entity, "output_len"))
                                              : text_intern("%s tokens out", entity_say(entity, "output_len"));
}

static void check_lengths(Model *model, const Entity *sizing) {
    const Entity *workload = entity_link(sizing, "workload"), *run = entity_link(sizing, "run");
    const char *name = entity_link(sizing, "sweep")->name;
    if (entity_is(sizing, "lengths", "passed over"))
        model_find(model, "other-lengths", SEVERITY_NOTE, workload, "output_len",
                   "%s is passed over for runs nearer to the %s of %s: it was measured at %s.", name,
                   lengths_of(workload), workload->name, lengths_of(run));
    else if (entity_text(sizing, "lengths"))
        finding_advise(model_find(model, "other-lengths", SEVERITY_WARNING, workload, "output_len",
                                  "%s has %s, but %s was measured at %s, and throughput depends on both.",
                                  workload->name, lengths_of(workload), name, lengths_of(run)),
                       "Run it again at the service's lengths.");
    else if (!entity_figure(run, "output_len"))
        finding_advise(model_find(model, "missing-input", SEVERITY_NOTE, run, NULL,
                                  "%s is taken to have been measured at the lengths of %s.", name, workload->name),
                       "Give its 'input_len' and 'output_len'.");
}

static void check_sizings(Model *model, const Entity *workload, const GPtrArray *sizings) {
    const Entity *last = NULL;
    for (guint i = 0; i < sizings->len; i++) {
        const Entity *sizing = sizings->pdata[i], *sweep = entity_link(sizing, "sweep");
        if (entity_is(sizing, "available", "no"))
            finding_advise(model_find(model, "left-out", severity_of_gap(workload), sizing, NULL,
                                      "%s needs %s from %s, more than its 'max_units' allow.", workload->name,
                                      entity_say_gpus(sizing, "gpus"), entity_link(sizing, "offer")->name),
                           "Ask for more, or add another offer.");
        if (sweep != last && entity_is(sweep, "met", "yes"))
            check_lengths(model, sizing);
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
        finding_advise(model_find(model, "other-model", SEVERITY_WARNING, workload, NULL,
                                  "The cheapest API for %s is %s, which is not known to be the same model.",
                                  workload->name, cheapest->name),
                       "Name those that would do under the workload's 'apis', as in apis: [%s].",
                       entity_link(cheapest, "api")->id);
    else if (!cheapest && model->briefing->records[SECTION_APIS]->len)
        finding_advise(model_find(model, "other-model", SEVERITY_WARNING, workload, NULL,
                                  "No API is priced for %s, since the table lists only other models.", workload->name),
                       "Name any that would do under the workload's 'apis', as in apis: [%s].",
                       ((Record *)model->briefing->records[SECTION_APIS]->pdata[0])->id);
}
