#include "model/sizing/project.h"

#include "model/inputs.h"
#include "model/messages.h"
#include "model/performance/runs.h"
#include "model/plan/months.h"
#include "model/pricing/workload_parts.h"
#include "model/sizing/service.h"

/* What turns GPUs of this accelerator into the plan's useful ones, to follow a formula. NULL if the plan does not say.
 */
static const char *plan_speed(Model *model, const Entity *accelerator) {
    const Entity *plan = ledger_entity(model->ledger, "plan");
    g_autoptr(GPtrArray) runs = model_refer_all(model, "run", plan, "runs");
    g_autoptr(GPtrArray) speeds = record_lines(model_record(model, plan), "speeds");
    for (guint i = 0; i < runs->len; i++) {
        const Entity *run = runs->pdata[i];
        const char *rate = runs_rate(run, runs->pdata[0]);
        if (entity_link(run, "accelerator") == accelerator)
            return i ? text_intern(" * {%s.%s} / plan.run.%s", run->key, rate, rate) : "";
    }
    const Figure *stated = entity_figure(plan, text_intern("speeds.%s", accelerator->id));
    if (stated)
        return text_intern(" * {%s}", stated->id);
    const Entity *burst = model_refer(model, "offer", record_fact(model_record(model, plan), "burst"));
    return !runs->len && !speeds->len && entity_link(burst, "accelerator") == accelerator ? "" : NULL;
}

static gboolean is_the_unit(Entity *project, const char *speed) {
    return value_as_number(ledger_calculate(project, text_intern("1%s", speed))) == 1;
}

/* The plan's ratios may be those of other work, so a size on the accelerator that it counts in comes first. */
static Entity *choose_part(Model *model, Entity *project, const GPtrArray *parts) {
    Entity *best = NULL;
    gboolean best_is_unit = FALSE;
    for (guint i = 0; i < parts->len; i++) {
        const Entity *part = model_as_stated(model, parts->pdata[i]);
        double cost = entity_number(part, "rank_cost");
        const char *speed = cost >= 0 && entity_number(part, "gpus") > 0
                                ? plan_speed(model, entity_link(parts->pdata[i], "accelerator"))
                                : NULL;
        gboolean is_unit = speed && is_the_unit(project, speed);
        if (speed && (!best || is_unit > best_is_unit ||
                      (is_unit == best_is_unit && cost < entity_number(model_as_stated(model, best), "rank_cost")))) {
            best = parts->pdata[i];
            best_is_unit = is_unit;
        }
    }
    return best;
}

/* A run holds its GPUs for whole months. */
static void derive_months_held(Model *model, Entity *project) {
    const char *first = months_derive(model, project, "from", "first_month") ? "max(first_month, 1)" : "1";
    months_derive(model, project, "until", "last_month");
    derive(project, "months_needed", "ceil(round(job.days * 24 / hours_per_month, 9))");
    const char *last = text_intern("%s + months_needed - 1", first);
    if (derive(project, "last_month", "%s", last)->value.number < value_as_number(ledger_calculate(project, last)))
        problems_add(
            model->problems, model_place(model, project, "until"),
            "The project '%s' ends before its run of %s can. Take out 'until', or give the workload fewer 'days'.",
            project->id, entity_say(entity_link(project, "job"), "days"));
}

void project_derive_size(Model *model, Entity *project) {
    Entity *workload = model_refer(model, "workload", record_fact(model_record(model, project), "workload"));
    if (!workload)
        return;
    entity_set_link(project, "workload", workload);
    g_autoptr(GPtrArray) parts = workload_parts(workload, service_is(workload) ? "sizing" : "job");
    Entity *part = choose_part(model, project, parts);
    if (!part || isnan(entity_number(part, "gpus"))) {
        problems_add(model->problems, model_place(model, project, "workload"),
                     "The project '%s' takes its size from '%s', which has none on an accelerator of the plan. Build "
                     "without the project to see why: a service needs a run that meets its target, and training needs "
                     "'days' or 'gpus'.",
                     project->id, workload->id);
        derive(project, "gpus", "0");
        return;
    }
    entity_set_link(project, service_is(workload) ? "deployment" : "job", part);
    derive(project, "gpus", "%s%s", service_is(workload) ? "deployment.useful_gpus" : "job.gpus * job.goodput",
           plan_speed(model, entity_link(part, "accelerator")));
    if (!service_is(workload))
        derive_months_held(model, project);
}
