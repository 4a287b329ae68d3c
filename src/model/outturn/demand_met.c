#include "model/outturn/demand_met.h"

#include "model/messages.h"
#include "model/spend/amounts.h"
#include "records/saved_forecast.h"

/* A bill does not say how much was used of a fleet that is not on it. */
Entity *demand_met_month(const Ledger *ledger, int month) {
    const char *id = amounts_month_id(month);
    const Entity *spend = ledger_entity(ledger, text_intern("spend_month.%s", id));
    gboolean is_from_bill = text_is(entity_text(ledger_entity(ledger, "usage"), "measure"), "rented");
    return is_from_bill && entity_figure(spend, "held_cost") ? NULL
                                                             : ledger_entity(ledger, text_intern("used_month.%s", id));
}

/* An accelerator that is new since then has today's speed. */
static Entity *add_use(Model *model, const SavedBriefing *previous, Entity *part) {
    const Entity *used = entity_link(part, "used"), *accelerator = entity_link(used, "accelerator");
    Entity *use = ledger_add_entity(model->ledger, "outturn_use", part->id, part->name);
    use->place = part->place;
    entity_set_link(use, "part", part);
    const char *speed = NULL;
    if (!accelerator || saved_briefing_speed(previous, accelerator->id, &speed))
        derive_optional(use, "useful_gpus", "part.mean_gpus%s",
                        speed && amounts_take(use, "speed", previous, "%s", speed) ? " * speed" : "");
    else if (!derive_optional(use, "useful_gpus", "part.mean_gpus * part.used.relative_speed"))
        model_find(model, "left-out", SEVERITY_NOTE, ledger_entity(model->ledger, "previous"), NULL,
                   "Last quarter's forecast had no %s, so its use is not counted against that forecast's demand.",
                   used->name);
    return use;
}

void demand_met_add(Model *model, const SavedBriefing *previous, Entity *month, int number) {
    Entity *used = demand_met_month(model->ledger, (int)entity_number(month, "month"));
    g_autoptr(GPtrArray) parts = amounts_linked(ledger_entities(model->ledger, "used_part"), "month", used);
    g_autoptr(GPtrArray) uses = g_ptr_array_new();
    for (guint i = 0; i < parts->len; i++)
        g_ptr_array_add(uses, add_use(model, previous, parts->pdata[i]));
    if (!amounts_total(uses, "useful_gpus"))
        return;
    if (!amounts_take(month, "forecast_gpus", previous, "plan.demand.%d", number)) {
        amounts_take(month, "need_gpus", previous, "need.gpus");
        amounts_take(month, "need_utilisation", previous, "need.utilisation");
        if (!derive_optional(month, "forecast_gpus", "need_gpus * need_utilisation"))
            return;
    }
    entity_set_link(month, "used", used);
    derive(month, "hours", "used.hours");
    amounts_derive(month, "actual_gpus", uses, "useful_gpus");
    derive(month, "demand_gap", "actual_gpus / forecast_gpus - 1");
    derive(month, "forecast_gpu_hours", "forecast_gpus * hours");
    derive(month, "actual_gpu_hours", "actual_gpus * hours");
}
