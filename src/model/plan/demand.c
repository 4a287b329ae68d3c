#include "model/plan/demand.h"

#include "model/inputs.h"
#include "model/plan/months.h"
#include "model/plan/speed.h"
#include "model/pricing/offers.h"
#include "model/sizing/project.h"

static void add_projects(Model *model, Entity *plan) {
    const GPtrArray *records = model->briefing->records[SECTION_PROJECTS];
    for (guint i = 0; i < records->len; i++) {
        Entity *project = inputs_add_entity(model, SECTION_PROJECTS, records->pdata[i]);
        project_derive_size(model, project);
        months_derive_service(model, project);
        derive_row(project, "demand", "in_service * gpus");
    }
    const GPtrArray *projects = ledger_entities(model->ledger, "project");
    if (!projects->len)
        return;
    entity_set_group(plan, "projects", projects->pdata[0], projects->len);
    derive_months(plan, "project_gpus", 1, model->ledger->last_month, "sum(projects[].demand)");
}

static void add_levels(Model *model, Entity *plan, const char *on_top) {
    Ledger *ledger = model->ledger;
    const GPtrArray *levels = ledger_entities(ledger, "level");
    for (guint n = 1; entity_figure(plan, text_intern("shape.%u", n)); n++)
        derive(ledger_add_entity(ledger, "level", text_intern("%u", n), text_intern("Level %u", n)), "weight",
               "{plan.shape.%u}", n);
    entity_set_group(plan, "levels", levels->pdata[0], levels->len);
    derive(plan, "hours_per_level", "hours_per_month / %u", levels->len);
    Figure *mean = derive(plan, "mean_shape", "sum(levels[].weight) / %u", levels->len);
    if (!(mean->value.number > 0))
        problems_add(model->problems, model_place(model, plan, "shape.1"),
                     "Every level of the 'shape' is 0. Give at least one above it.");
    for (guint i = 0; i < levels->len; i++) {
        derive(levels->pdata[i], "factor", "if(plan.mean_shape > 0, weight / plan.mean_shape, 1)");
        derive_months(levels->pdata[i], "gpus", 1, ledger->last_month, "plan.steady * factor%s",
                      *on_top ? " + plan.project_gpus" : "");
    }
}

void demand_add(Model *model, Entity *plan) {
    int horizon = model->ledger->last_month;
    const char *grown = "gpus * (1 + growth) ^ (timeline.month - 1)";
    inputs_default(plan, "growth");
    if (!entity_figure(plan, "shape.1")) {
        Key flat = *schema_key(SECTION_PLAN, "shape");
        flat.name = "shape.1";
        inputs_add_own(model, plan, &flat, &(Fact){.value = value_number(1), .basis = BASIS_DEFAULT});
    }
    derive_months(plan, "steady", 1, horizon, entity_figure(plan, "ceiling") ? "min(%s, ceiling)" : "%s", grown);
    add_projects(model, plan);
    const char *on_top = entity_row(plan, "project_gpus") ? " + project_gpus" : "";
    add_levels(model, plan, on_top);
    derive_months(plan, "demand", 1, horizon, "steady%s", on_top);
    derive_months(plan, "trough", 1, horizon, "least(levels[].gpus)");
    derive_months(plan, "peak", 1, horizon, "most(levels[].gpus)");
}

/* Only the price moves with the market. A rental that makes no progress takes no share, or is a fault. */
static Entity *add_rental(Model *model, Entity *offer) {
    Entity *rental = ledger_add_entity(model->ledger, "burst", offer->id, offer->name);
    rental->place = offer->place;
    speed_derive(model, rental, offer);
    derive(rental, "useful_hour_price", "if(speed > 0, offer.price_per_gpu_hour * offer.tax_factor / speed, 0)");
    derive(rental, "useful_hour_running", "if(speed > 0, offer.running_per_gpu_hour / speed, 0)");
    derive_optional(rental, "useful_hour_kwh", "if(speed > 0, offer.facility_w_per_gpu / 1000 / speed, 0)");
    derive_months(rental, "hour_cost", 1, model->ledger->last_month, "useful_hour_price%s + useful_hour_running",
                  entity_figure(offer, "price_change") ? " * (1 + offer.price_change) ^ ((timeline.month - 1) / 12)"
                                                       : "");
    return rental;
}

void demand_add_burst(Model *model, Entity *plan, Entity *on_demand, Entity *spot) {
    int horizon = model->ledger->last_month;
    Entity *rental = add_rental(model, on_demand);
    entity_set_link(plan, "on_demand", rental);
    if (!(entity_number(rental, "speed") > 0))
        problems_add(model->problems, model_place(model, on_demand, "mtbf_gpu_hours"),
                     "On '%s', a job of the plan's size fails too often to make progress. Check its "
                     "'mtbf_gpu_hours', and the plan's 'job_gpus'.",
                     on_demand->id);
    inputs_default(on_demand, "setup fixed_per_month");
    derive(plan, "burst_setup", "on_demand.offer.setup%s", offer_fx(on_demand, "on_demand.offer."));
    derive(plan, "burst_fixed", "on_demand.offer.fixed_per_month%s", offer_fx(on_demand, "on_demand.offer."));
    derive_optional(plan, "reach", "burst_gpus * on_demand.speed");
    if (spot) {
        inputs_default(plan, "spot_share");
        entity_set_link(plan, "interruptible", rental = add_rental(model, spot));
        derive_months(rental, "share", 1, horizon,
                      "if(speed > 0 and hour_cost < plan.on_demand.hour_cost, plan.spot_share, 0)");
    }
    derive_months(plan, "burst_price", 1, horizon, "on_demand.hour_cost%s",
                  spot ? " - interruptible.share * (on_demand.hour_cost - interruptible.hour_cost)" : "");
    derive_months(plan, "unmet_hour_worth", 1, horizon, "%s",
                  entity_figure(plan, "unmet_price") ? "max(unmet_price, burst_price)" : "burst_price");
}

void demand_derive_beyond(Entity *plan, const char *prefix, const char *capacity) {
    int horizon = plan->ledger->last_month;
    gboolean is_limited = entity_figure(plan, "reach") != NULL;
    const char *over = text_intern("%sover", prefix), *unmet = text_intern("%sunmet", prefix);
    const GPtrArray *levels = ledger_entities(plan->ledger, "level");
    for (guint i = 0; i < levels->len; i++) {
        derive_months(levels->pdata[i], over, 1, horizon, "max(gpus - plan.%s, 0)", capacity);
        if (is_limited)
            derive_months(levels->pdata[i], unmet, 1, horizon, "max(%s - plan.reach, 0)", over);
    }
    derive_months(plan, text_intern("%s_hours", over), 1, horizon, "hours_per_level * sum(levels[].%s)", over);
    derive_months(plan, text_intern("%s_hours", unmet), 1, horizon, "%s",
                  is_limited ? text_intern("hours_per_level * sum(levels[].%s)", unmet)
                             : text_intern("0 * %s_hours", over));
}
