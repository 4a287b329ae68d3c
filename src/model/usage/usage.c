#include "model/usage/usage.h"

#include "model/inputs.h"

Hours usage_useful_hours(const Model *model, const Levels *levels) {
    g_autofree double *speeds = g_new(double, levels->tracks->len);
    for (guint i = 0; i < levels->tracks->len; i++) {
        const Entity *used = usage_accelerator(model->ledger, ((const Track *)levels->tracks->pdata[i])->accelerator);
        double speed = entity_number(model_as_stated(model, used), "relative_speed");
        speeds[i] = isnan(speed) ? 1 : speed;
    }
    return levels_hours(levels, speeds);
}

void usage_add_trend(Model *model, Entity *usage, const Levels *levels) {
    Hours hours = usage_useful_hours(model, levels);
    int weeks = 0;
    double trend = hours_trend(hours, &weeks);
    if (usage_measure(usage, "trend", trend, usage_place(levels), text_intern("fitted to %d weekly means", weeks)))
        entity_set(usage, "trend_weeks", value_number(weeks), UNIT_COUNT);
    g_free(hours.at);
}

static void describe(Entity *usage, const Levels *levels) {
    int step_hours = 1;
    for (guint i = 0; i < levels->tracks->len; i++)
        step_hours = MAX(step_hours, ((const Track *)levels->tracks->pdata[i])->step_hours);
    entity_set_text(usage, "measure",
                    levels->measure == HISTORY_ALLOCATED ? "allocated"
                    : levels->measure == HISTORY_RENTED  ? "rented"
                                                         : "busy");
    entity_set(usage, "step_hours", value_number(step_hours), UNIT_HOURS);
    entity_set_text(usage, "zone", levels->measure == HISTORY_RENTED ? "UTC" : levels->history->zone);
    if (levels->first_hour == levels->end_hour)
        return;
    int first_day = levels->first_hour / 24, last_day = (levels->end_hour - 1) / 24;
    entity_set(usage, "from", value_number(first_day), UNIT_DATE);
    entity_set(usage, "until", value_number(last_day), UNIT_DATE);
}

static void add_levels(Entity *usage, const Levels *levels) {
    Hours hours = levels_hours(levels, NULL);
    g_autoptr(GArray) sorted = hours_sorted(hours);
    g_free(hours.at);
    if (!sorted->len)
        return;
    usage_measure(usage, "peak_gpus", g_array_index(sorted, double, sorted->len - 1), usage_place(levels),
                  "the mean of the busiest hour");
    usage_measure(usage, "base_gpus", g_array_index(sorted, double, sorted->len / 10), usage_place(levels),
                  "reached in nine hours out of ten");
    derive(usage, "peak_ratio", "peak_gpus / mean_gpus");
}

void usage_add(Model *model) {
    const History *history = model->briefing->history;
    g_autoptr(Levels) levels = levels_new(model->briefing);
    if (!levels && !(history && history_total(history, HISTORY_KWH) > 0))
        return;
    Entity *usage = inputs_add_entity(model, SECTION_USAGE, briefing_single(model->briefing, SECTION_USAGE));
    if (levels) {
        usage->place = usage_place(levels);
        describe(usage, levels);
        usage_add_tables(model, usage, levels);
        add_levels(usage, levels);
        usage_add_queue(model, usage, levels);
    }
    usage_add_energy(model, usage, levels);
    if (levels && !briefing_single(model->briefing, SECTION_PLAN))
        usage_add_trend(model, usage, levels);
}
