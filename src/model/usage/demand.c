/* A plan's demand, from the history. */
#include "base/date.h"
#include "model/inputs.h"
#include "model/messages.h"
#include "model/plan/speed.h"
#include "model/usage/usage.h"

void usage_give_job_size(Entity *plan) {
    derive_optional(plan, "job_gpus", "usage.job_gpus");
}

static gboolean states_speeds(const Model *model, const Entity *plan) {
    g_autoptr(GPtrArray) speeds = record_lines(model_record(model, plan), "speeds");
    return speeds->len || entity_link(plan, "run");
}

/* GPUs of no stated type are at speed 1, and so is the one accelerator of a plan that states no speeds. */
static gboolean add_speed(Model *model, const Entity *plan, Entity *used, const Entity *burst) {
    const Entity *accelerator = entity_link(used, "accelerator");
    if (accelerator && speed_derive_relative(model, used))
        return TRUE;
    if (accelerator && entity_number(used, "gpu_hours") > 0 &&
        (states_speeds(model, plan) || accelerator != entity_link(burst, "accelerator")))
        return FALSE;
    const Column *column = kind_figure(used->kind, "relative_speed");
    ledger_input(used, column->name, column->unit, column->label, value_number(1), BASIS_DEFAULT,
                 (Validity){0, INFINITY});
    return TRUE;
}

static void add_useful_gpus(Ledger *ledger, Entity *usage) {
    const GPtrArray *accelerators = ledger_entities(ledger, "used_accelerator");
    const GPtrArray *parts = ledger_entities(ledger, "used_part"), *months = ledger_entities(ledger, "used_month");
    for (guint i = 0; i < accelerators->len; i++)
        derive(accelerators->pdata[i], "recent_useful_gpus", "recent_gpus * relative_speed");
    for (guint i = 0; i < parts->len; i++)
        derive(parts->pdata[i], "useful_hours", "covered_gpu_hours * used.relative_speed");
    for (guint i = 0; i < months->len; i++) {
        derive(months->pdata[i], "useful_hours", "sum(parts[].useful_hours)");
        derive(months->pdata[i], "useful_gpus", "useful_hours / hours");
    }
    derive(usage, "recent_useful_gpus", "sum(accelerators[].recent_useful_gpus)");
}

/* A level that is set later changes that level alone. */
static void add_shape(Model *model, Entity *plan, const Levels *levels) {
    const Entity *stated = model->as_stated ? ledger_entity(model->as_stated, "plan") : NULL;
    if (stated ? !entity_text(stated, "shape_from_usage") : entity_figure(plan, "shape.1") != NULL)
        return;
    Hours hours = usage_useful_hours(model, levels);
    double shape[SHAPE_LEVELS];
    gboolean has_shape = hours_shape(hours, shape);
    g_free(hours.at);
    Place place =
        entity_figure(ledger_entities(model->ledger, "used_accelerator")->pdata[0], "recent_gpu_hours")->place;
    Key key = *schema_key(SECTION_PLAN, "shape");
    for (int i = 0; has_shape && i < SHAPE_LEVELS; i++) {
        key.name = text_intern("shape.%d", i + 1);
        key.label = text_intern("%s, %d", schema_key(SECTION_PLAN, "shape")->label, i + 1);
        Fact fact = {.value = value_number(shape[i]), .basis = BASIS_MEASURED, .place = place};
        fact.note =
            text_intern("from the hours to %s, each over its week's mean", date_words((levels->end_hour - 1) / 24));
        if (!entity_figure(plan, key.name))
            inputs_add_own(model, plan, &key, &fact);
    }
    entity_set_text(plan, "shape_from_usage", has_shape ? "yes" : NULL);
}

void usage_give_demand(Model *model, Entity *plan, const Entity *burst) {
    g_autoptr(Levels) levels = levels_new(model->briefing);
    Entity *usage = ledger_entity(model->ledger, "usage");
    if (!levels)
        return;
    const GPtrArray *accelerators = ledger_entities(model->ledger, "used_accelerator");
    gboolean is_typed = entity_figure(plan, "gpus") != NULL, has_speeds = TRUE;
    for (guint i = 0; i < accelerators->len; i++) {
        Entity *used = accelerators->pdata[i];
        if (add_speed(model, plan, used, burst))
            continue;
        has_speeds = FALSE;
        if (!is_typed)
            problems_add(
                model->problems, plan->place,
                "The usage in %s includes %s, whose speed is unknown, so it cannot be turned into useful GPUs. "
                "Under 'plan', state its ratio in speeds: {%s: RATIO}, beside those of the offers.",
                used->place.file, used->name, used->id);
    }
    if (has_speeds) {
        add_useful_gpus(model->ledger, usage);
        derive(plan, "gpus", "usage.recent_useful_gpus");
    }
    add_shape(model, plan, levels);
    usage_add_trend(model, usage, levels);
}
