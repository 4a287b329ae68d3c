#include "model/plan/speed.h"

#include "model/inputs.h"
#include "model/performance/goodput.h"
#include "model/performance/runs.h"
#include "model/pricing/offers.h"

static Entity *run_for(const GPtrArray *runs, const Entity *user) {
    for (guint i = 0; i < runs->len; i++)
        if (entity_link(runs->pdata[i], "accelerator") == entity_link(user, "accelerator"))
            return runs->pdata[i];
    return NULL;
}

static const Figure *stated_speed(const Entity *plan, const Entity *user) {
    const Entity *accelerator = entity_link(user, "accelerator");
    return accelerator ? entity_figure(plan, text_intern("speeds.%s", accelerator->id)) : NULL;
}

static gboolean may_fail(const GPtrArray *runs, const Entity *offer) {
    const Entity *run = run_for(runs, offer);
    return entity_figure(offer, "mtbf_gpu_hours") && run_has_failures(run || !runs->len ? run : runs->pdata[0]);
}

static void check_runs(Model *model, const Entity *plan, const GPtrArray *runs) {
    Place place = model_place(model, plan, "runs");
    for (guint i = 0; i < runs->len; i++) {
        const Entity *run = runs->pdata[i];
        if (entity_is(run, "sound", "no"))
            problems_add(model->problems, place,
                         "No plan can rest on run '%s', which beats the peak or does not fit in memory. Correct it, or "
                         "name another in 'runs'.",
                         run->id);
        else if (!entity_link(run, "accelerator") || !runs_rate(run, runs->pdata[0]))
            problems_add(model->problems, place,
                         "Run '%s' gives no speed per GPU to set beside the first run's. Give its 'accelerator', "
                         "'gpus' and a speed.",
                         run->id);
        else if (run_for(runs, run) != run)
            problems_add(model->problems, place, "The plan has two runs on %s, '%s' and '%s'. Keep one in 'runs'.",
                         entity_link(run, "accelerator")->name, run_for(runs, run)->id, run->id);
    }
}

void speed_check(Model *model, Entity *plan, const GPtrArray *offers) {
    g_autoptr(GPtrArray) runs = model_refer_all(model, "run", plan, "runs");
    g_autoptr(GPtrArray) speeds = record_lines(model_record(model, plan), "speeds");
    check_runs(model, plan, runs);
    entity_set_link(plan, "run", runs->len ? runs->pdata[0] : NULL);
    gboolean is_one_kind = !runs->len && !speeds->len;
    const Entity *failing = NULL;
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < offers->len; i++)
        is_one_kind &= entity_link(offers->pdata[i], "accelerator") == entity_link(offers->pdata[0], "accelerator");
    for (guint i = 0; i < offers->len; i++) {
        const Entity *offer = offers->pdata[i];
        const char *accelerator = entity_text(offer, "accelerator");
        if (!is_one_kind && !run_for(runs, offer) && !stated_speed(plan, offer) &&
            g_hash_table_add(told, (char *)accelerator))
            problems_add(model->problems, offer->place,
                         "The speed of the %s '%s' is unknown. Under 'plan', state its ratio in speeds: {%s: RATIO}, "
                         "or add a run on %s to 'runs'.",
                         offer->kind->name, offer->id, accelerator, accelerator);
        failing = !failing && may_fail(runs, offer) ? offer : failing;
    }
    if (failing && !entity_figure(plan, "job_gpus"))
        problems_add(model->problems, model_place(model, failing, "mtbf_gpu_hours"),
                     "'%s' has a failure rate, and what failures cost depends on the size of a job. Under 'plan', give "
                     "'job_gpus'.",
                     failing->id);
}

const Figure *speed_derive_relative(Model *model, Entity *entity) {
    const Entity *plan = ledger_entity(model->ledger, "plan");
    g_autoptr(GPtrArray) runs = model_refer_all(model, "run", plan, "runs");
    Entity *run = run_for(runs, entity);
    entity_set_link(entity, "run", run);
    const char *rate = run ? runs_rate(run, runs->pdata[0]) : NULL;
    if (run)
        derive(entity, "relative_speed", "run.%s / plan.run.%s", rate, rate);
    else if (stated_speed(plan, entity))
        derive(entity, "relative_speed", "{%s}", stated_speed(plan, entity)->id);
    return entity_figure(entity, "relative_speed");
}

void speed_derive(Model *model, Entity *entity, Entity *offer) {
    g_autoptr(GPtrArray) runs = model_refer_all(model, "run", ledger_entity(model->ledger, "plan"), "runs");
    entity_set_link(entity, "offer", offer);
    entity_set_link(entity, "accelerator", entity_link(offer, "accelerator"));
    speed_derive_relative(model, entity);
    goodput_derive(entity, (GoodputTerms){"", "offer", may_fail(runs, offer) ? "plan.job_gpus" : NULL});
    derive(entity, "speed", "%smax(goodput, 0)", entity_figure(entity, "relative_speed") ? "relative_speed * " : "");
}

void speed_derive_unit(Entity *entity) {
    derive(entity, "unit_capacity", "offer.gpus_per_unit * speed");
    if (offer_has(entity_link(entity, "offer"), OFFER_IS_HOSTED))
        derive_optional(entity, "unit_kw", "offer.gpus_per_unit * offer.it_w_per_gpu / 1000");
    else
        derive(entity, "unit_kw", "0 * offer.gpus_per_unit");
    derive_optional(entity, "unit_kwh", "offer.gpus_per_unit * offer.facility_w_per_gpu / 1000 * hours_per_month");
}
