#include "model/pricing/serving.h"

#include "model/inputs.h"
#include "model/messages.h"
#include "model/performance/trends.h"
#include "model/pricing/jobs.h"

#include <string.h>

static const char *const latency_keys[] = {LATENCY_KEYS};

static void derive_each(const GPtrArray *points, const char *column, const char *formula) {
    for (guint i = 0; i < points->len; i++)
        derive_optional(points->pdata[i], column, "%s", formula);
}

/* The lower point is the fastest within the target. The upper is the first past the target that beats it. */
static void derive_straddle(Entity *target, const GPtrArray *points) {
    entity_set_group(target, "points", points->pdata[0], points->len);
    derive_each(points, "within", "if(latency_ms <= target.limit_ms, rate, none)");
    derive_optional(target, "lower_rate", "most(points[].within)");
    derive_each(points, "lower_ms", "if(within = target.lower_rate, latency_ms, none)");
    derive_each(points, "beyond_ms", "if(latency_ms > target.limit_ms and rate > target.lower_rate, latency_ms, none)");
    derive_optional(target, "lower_ms", "least(points[].lower_ms)");
    derive_optional(target, "upper_ms", "least(points[].beyond_ms)");
    derive_each(points, "upper_rate", "if(beyond_ms = target.upper_ms, rate, none)");
    derive_optional(target, "upper_rate", "most(points[].upper_rate)");
    derive_optional(
        target, "tokens_per_s_per_gpu",
        "if(known(upper_ms), lower_rate + (upper_rate - lower_rate) * (limit_ms - lower_ms) / (upper_ms - lower_ms), "
        "lower_rate)");
}

static Entity *add_target(Entity *sweep, const char *key, const GPtrArray *runs) {
    Entity *workload = entity_link(sweep, "workload");
    Entity *target = ledger_add_entity(sweep->ledger, "target", text_intern("%s.%s", sweep->id, key), sweep->name);
    entity_set_link(target, "workload", workload);
    entity_set_link(target, "sweep", sweep);
    entity_set_text(target, "latency", schema_key(SECTION_RUNS, key)->label);
    derive_optional(target, "limit_ms", "workload.%s", key);
    g_autoptr(GPtrArray) points = g_ptr_array_new();
    for (guint i = 0; i < runs->len; i++) {
        Entity *run = runs->pdata[i];
        if (!entity_figure(run, key))
            continue;
        Entity *point =
            ledger_add_entity(sweep->ledger, "candidate", text_intern("%s.%s", target->id, run->id), run->name);
        entity_set_link(point, "target", target);
        entity_set_link(point, "run", run);
        derive_optional(point, "latency_ms", "run.%s", key);
        derive_optional(point, "rate", "if(run.sound = 'yes', run.tokens_per_s_per_gpu, none)");
        derive_optional(point, "rate", "run.tokens_per_s_per_gpu");
        g_ptr_array_add(points, point);
    }
    if (points->len)
        derive_straddle(target, points);
    derive_optional(target, "tokens_per_s_per_gpu", "none");
    return target;
}

static void add_service(Entity *sweep, Entity *offer) {
    Entity *service = ledger_add_entity(sweep->ledger, "service", text_intern("%s.%s", sweep->id, offer->id),
                                        text_intern("%s; %s", sweep->name, offer->name));
    entity_set_link(service, "sweep", sweep);
    entity_set_link(service, "workload", entity_link(sweep, "workload"));
    entity_set_link(service, "offer", offer);
    entity_set_link(service, "accelerator", entity_link(offer, "accelerator"));
    derive_optional(service, "cost_per_mtok",
                    "offer.cost_per_gpu_hour / (sweep.tokens_per_s_per_gpu * 3600 * offer.availability) * 1e6");
    derive_optional(service, "cost", "cost_per_mtok * workload.tokens / 1e6");
}

gboolean serving_has_target(const Entity *workload) {
    for (guint i = 0; i < G_N_ELEMENTS(latency_keys); i++)
        if (entity_figure(workload, latency_keys[i]))
            return TRUE;
    return FALSE;
}

static const char *fastest_rate(const Model *model, const GPtrArray *runs) {
    const Entity *best = runs->pdata[0];
    for (guint i = 1; i < runs->len; i++)
        if (entity_number(model_as_stated(model, runs->pdata[i]), "tokens_per_s_per_gpu") >
            entity_number(model_as_stated(model, best), "tokens_per_s_per_gpu"))
            best = runs->pdata[i];
    const char *rate = text_intern("{%s.tokens_per_s_per_gpu}", best->key);
    return entity_figure(best, "sound") ? text_intern("if({%s.sound} = 'yes', %s, none)", best->key, rate) : rate;
}

/* One of its runs that was typed, if any was: the whole sweep is only as solid as that. */
static const Entity *least_solid(const GPtrArray *runs) {
    for (guint i = 0; i < runs->len; i++)
        if (entity_is(runs->pdata[i], "speed_basis", "stated"))
            return runs->pdata[i];
    return runs->pdata[0];
}

static Entity *add_sweep(Model *model, Entity *workload, const GPtrArray *runs) {
    Entity *first = runs->pdata[0];
    Entity *sweep = ledger_add_entity(model->ledger, "sweep", text_intern("%s.%s", workload->id, first->id),
                                      entity_text(first, "setup"));
    entity_set_link(sweep, "workload", workload);
    entity_set_link(sweep, "run", first);
    entity_set_link(sweep, "accelerator", entity_link(first, "accelerator"));
    entity_set_text(sweep, "speed_basis", entity_text(least_solid(runs), "speed_basis"));
    const char *rate = NULL;
    for (guint i = 0; i < G_N_ELEMENTS(latency_keys); i++) {
        if (!entity_figure(workload, latency_keys[i]))
            continue;
        Entity *target = add_target(sweep, latency_keys[i], runs);
        entity_set_link(sweep, "target", target);
        const char *own = text_intern("{%s.tokens_per_s_per_gpu}", target->key);
        rate = rate ? text_intern("min(%s, %s)", rate, own) : own;
    }
    derive_optional(sweep, "tokens_per_s_per_gpu", "%s", rate ? rate : fastest_rate(model, runs));
    derive_optional(sweep, "met", "if(known(tokens_per_s_per_gpu), 'yes', 'no')");
    return sweep;
}

GPtrArray *serving_add_sweeps(Model *model, Entity *workload, const GPtrArray *runs) {
    g_autoptr(GPtrArray) groups = trends_group(model, runs, "concurrency");
    GPtrArray *sweeps = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++)
        if (entity_figure(g_ptr_array_index((GPtrArray *)groups->pdata[i], 0), "tokens_per_s_per_gpu"))
            g_ptr_array_add(sweeps, add_sweep(model, workload, groups->pdata[i]));
    return sweeps;
}

void serving_add(Model *model, Entity *workload, const GPtrArray *runs) {
    if (!serving_has_target(workload))
        return;
    g_autoptr(GPtrArray) sweeps = serving_add_sweeps(model, workload, runs);
    for (guint i = 0; i < sweeps->len; i++) {
        g_autoptr(GPtrArray) offers = workload_offers(model, workload, sweeps->pdata[i]);
        for (guint k = 0; k < offers->len; k++)
            add_service(sweeps->pdata[i], offers->pdata[k]);
    }
}

/* Of the runs that miss a target, the one that misses it by the least. */
static const Entity *nearest_miss(const Entity *workload) {
    const GPtrArray *points = ledger_entities(workload->ledger, "candidate");
    const Entity *nearest = NULL;
    double least = INFINITY;
    for (guint i = 0; i < points->len; i++) {
        const Entity *target = entity_link(points->pdata[i], "target");
        double times = entity_number(points->pdata[i], "latency_ms") / entity_number(target, "limit_ms");
        if (entity_link(target, "workload") == workload && isnan(entity_number(target, "lower_rate")) && times > 1 &&
            times < least) {
            nearest = points->pdata[i];
            least = times;
        }
    }
    return nearest;
}

void serving_check(Model *model, const Entity *workload, Severity severity) {
    const GPtrArray *sweeps = ledger_entities(model->ledger, "sweep");
    gboolean is_swept = FALSE;
    for (guint i = 0; i < sweeps->len; i++) {
        if (entity_link(sweeps->pdata[i], "workload") != workload)
            continue;
        if (entity_is(sweeps->pdata[i], "met", "yes"))
            return;
        is_swept = TRUE;
    }
    const Entity *nearest = is_swept ? nearest_miss(workload) : NULL, *target = entity_link(nearest, "target");
    const char *key = target ? strrchr(target->id, '.') + 1 : NULL;
    if (nearest)
        finding_advise(model_find(model, "target-not-met", severity, workload, key,
                                  "No run meets the latency target of %s, which is %s. The nearest is %s, at %s.",
                                  workload->name, entity_say(target, "limit_ms"), nearest->name,
                                  entity_say(nearest, "latency_ms")),
                       "Allow that much in '%s', or measure with fewer users at once or more GPUs in a replica.", key);
    else if (is_swept && serving_has_target(workload))
        finding_advise(model_find(model, "target-not-met", severity, workload, NULL,
                                  "No run gives every latency that %s has a target for.", workload->name),
                       "Add them to the runs, or set a target that they measure.");
}
