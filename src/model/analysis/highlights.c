#include "model/analysis/highlights.h"

#include "model/inputs.h"

#define LEAST_DIFFERENCE 0.005

/* How well an entity suits, given the highlights so far; NaN where it does not at all. */
typedef double (*Score)(const Entity *entity, const Entity *highlights);

/* Links to the first entity of the kind with the highest score. A link that is there already stays. */
static Entity *choose(Entity *highlights, const char *link, const char *kind, Score score) {
    if (entity_link(highlights, link))
        return entity_link(highlights, link);
    const GPtrArray *entities = ledger_entities(highlights->ledger, kind);
    Entity *chosen = NULL;
    double highest = -INFINITY;
    for (guint i = 0; i < entities->len; i++) {
        double own = score(entities->pdata[i], highlights);
        if (own > highest) {
            highest = own;
            chosen = entities->pdata[i];
        }
    }
    entity_set_link(highlights, link, chosen);
    return chosen;
}

static gboolean is_sound(const Entity *entity) {
    return !entity_is(entity, "flag", "error");
}

static double if_sound(const Entity *entity, const char *column) {
    return is_sound(entity) ? entity_number(entity, column) : NAN;
}

static void judge_differences(const Ledger *ledger) {
    static const struct {
        const char *kind, *column;
        double large;
    } scales[] = {{"trend", "change", 0.1}, {"reference", "speed_change", 0.05}, {"compare", "saving", 0.05}};
    for (guint s = 0; s < G_N_ELEMENTS(scales); s++) {
        const GPtrArray *entities = ledger_entities(ledger, scales[s].kind);
        for (guint i = 0; i < entities->len; i++) {
            double size = fabs(entity_number(entities->pdata[i], scales[s].column));
            if (!isnan(size))
                entity_set_text(entities->pdata[i], "difference",
                                size < LEAST_DIFFERENCE  ? "none"
                                : size > scales[s].large ? "large"
                                                         : "small");
        }
    }
}

/* Once there is a sweep, every run with a latency is shown beside it. */
static void mark_swept_runs(const Ledger *ledger) {
    const GPtrArray *points = ledger_entities(ledger, "point"), *runs = ledger_entities(ledger, "run");
    gboolean has_sweep = ledger_entities(ledger, "sweep")->len > 0;
    for (guint i = 0; i < points->len; i++) {
        if (!entity_figure(points->pdata[i], "latency_ms"))
            continue;
        has_sweep = TRUE;
        entity_set_text(entity_link(points->pdata[i], "run"), "in_sweep", "yes");
    }
    for (guint i = 0; has_sweep && i < runs->len; i++)
        if (entity_figure(runs->pdata[i], "tpot_p50_ms") || entity_figure(runs->pdata[i], "tpot_p99_ms"))
            entity_set_text(runs->pdata[i], "in_sweep", "yes");
}

static void mark_choices(const Ledger *ledger) {
    const GPtrArray *workloads = ledger_entities(ledger, "workload");
    for (guint i = 0; i < workloads->len; i++) {
        Entity *workload = workloads->pdata[i];
        if ((entity_is(workload, "verdict", "upgrade") || entity_is(workload, "verdict", "stay")) &&
            !findings_find(ledger->findings, "unlike-runs", workload->key))
            entity_set_text(workload, "has_choice", "yes");
    }
}

static double by_tokens(const Entity *run, G_GNUC_UNUSED const Entity *highlights) {
    return if_sound(run, "tokens_per_s");
}

static double by_samples(const Entity *run, G_GNUC_UNUSED const Entity *highlights) {
    return if_sound(run, "samples_per_s");
}

static double by_soundness(const Entity *run, G_GNUC_UNUSED const Entity *highlights) {
    return is_sound(run) ? 1 : NAN;
}

static double by_mfu(const Entity *run, G_GNUC_UNUSED const Entity *highlights) {
    return entity_text(run, "in_sweep") || entity_number(run, "mfu") > 1 ? NAN : if_sound(run, "mfu");
}

static double by_impossibility(const Entity *run, G_GNUC_UNUSED const Entity *highlights) {
    return is_sound(run) ? NAN : fmax(entity_number(run, "mfu"), 0);
}

static void choose_runs(Entity *highlights) {
    choose(highlights, "fastest_run", "run", by_tokens);
    choose(highlights, "fastest_run", "run", by_samples);
    choose(highlights, "fastest_run", "run", by_soundness);
    choose(highlights, "efficient_run", "run", by_mfu);
    const GPtrArray *claims = ledger_entities(highlights->ledger, "claim");
    for (guint i = 0; i < claims->len && !entity_link(highlights, "impossible_run"); i++) {
        Entity *subject = entity_link(claims->pdata[i], "subject");
        if (subject && text_is(subject->kind->name, "run") && !is_sound(subject) &&
            entity_is(claims->pdata[i], "status", "wrong"))
            entity_set_link(highlights, "impossible_run", subject);
    }
    choose(highlights, "impossible_run", "run", by_impossibility);
}

static double by_saving(const Entity *comparison, G_GNUC_UNUSED const Entity *highlights) {
    return entity_is(comparison, "differs_in", "accelerator") ? if_sound(comparison, "saving") : NAN;
}

static double loss_of_same_pair(const Entity *comparison, const Entity *highlights) {
    const Entity *best = entity_link(highlights, "comparison");
    double saving = by_saving(comparison, highlights);
    gboolean same_pair = entity_is(comparison, "base_name", entity_text(best, "base_name")) &&
                         entity_is(comparison, "other_name", entity_text(best, "other_name"));
    return same_pair && comparison != best && saving < 0 ? -saving : NAN;
}

static double by_loss(const Entity *comparison, const Entity *highlights) {
    return entity_text(comparison, "failures") ? NAN : loss_of_same_pair(comparison, highlights);
}

static double by_loss_with_failures(const Entity *comparison, const Entity *highlights) {
    return entity_text(comparison, "failures") ? loss_of_same_pair(comparison, highlights) : NAN;
}

static void choose_comparisons(Entity *highlights) {
    const Entity *best = choose(highlights, "comparison", "compare", by_saving);
    if (!best)
        return;
    const Entity *loss = choose(highlights, "loss", "compare", by_loss);
    const Entity *with_failures = choose(highlights, "loss_with_failures", "compare", by_loss_with_failures);
    entity_set_text(highlights, "earns_price",
                    entity_number(best, "saving") <= 0 ? "no"
                    : loss || with_failures            ? "sometimes"
                                                       : "yes");
}

static double by_cost(const Entity *workload, const Entity *highlights) {
    return workload == entity_link(highlights, "dearest_work") ? NAN : entity_number(workload, "best_cost");
}

static double by_change_over_time(const Entity *trend, G_GNUC_UNUSED const Entity *highlights) {
    return entity_is(trend, "over", "date") ? fabs(entity_number(trend, "change")) : NAN;
}

static double by_change_with_batch(const Entity *trend, G_GNUC_UNUSED const Entity *highlights) {
    return entity_is(trend, "over", "global_batch") ? fabs(entity_number(trend, "change")) : NAN;
}

static double by_shortfall(const Entity *reference, G_GNUC_UNUSED const Entity *highlights) {
    double behind = -if_sound(reference, "speed_change");
    gboolean has_provider = entity_text(entity_link(reference, "run"), "provider") != NULL;
    return has_provider && behind > 0 && entity_is(reference, "difference", "large") ? behind : NAN;
}

static double lead_in(const Entity *accelerator, const char *ratio) {
    double lead = entity_number(accelerator, ratio) - 1;
    return entity_is(accelerator, "used", "yes") && lead >= LEAST_DIFFERENCE ? lead : NAN;
}

static double by_arithmetic(const Entity *accelerator, G_GNUC_UNUSED const Entity *highlights) {
    return lead_in(accelerator, "bf16_ratio");
}

static double by_arithmetic_with_a_run(const Entity *accelerator, const Entity *highlights) {
    const GPtrArray *runs = ledger_entities(accelerator->ledger, "run");
    for (guint i = 0; i < runs->len; i++)
        if (entity_link(runs->pdata[i], "accelerator") == accelerator)
            return by_arithmetic(accelerator, highlights);
    return NAN;
}

static double by_bandwidth(const Entity *accelerator, G_GNUC_UNUSED const Entity *highlights) {
    return entity_figure(accelerator, "bf16_ratio") ? lead_in(accelerator, "bandwidth_ratio") : NAN;
}

void highlights_add(Model *model) {
    judge_differences(model->ledger);
    mark_swept_runs(model->ledger);
    mark_choices(model->ledger);
    Entity *highlights = ledger_add_entity(model->ledger, "highlights", NULL, NULL);
    choose_runs(highlights);
    choose_comparisons(highlights);
    choose(highlights, "dearest_work", "workload", by_cost);
    choose(highlights, "second_work", "workload", by_cost);
    choose(highlights, "software", "trend", by_change_over_time);
    choose(highlights, "batches", "trend", by_change_with_batch);
    choose(highlights, "shortfall", "reference", by_shortfall);
    choose(highlights, "step_up", "accelerator", by_arithmetic_with_a_run);
    choose(highlights, "step_up", "accelerator", by_arithmetic);
    choose(highlights, "step_up", "accelerator", by_bandwidth);
}
