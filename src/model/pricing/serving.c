#include "model/pricing/serving.h"

#include "model/performance/trends.h"
#include "model/pricing/jobs.h"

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

static void add_sweep(Model *model, Entity *workload, const GPtrArray *runs) {
    static const char *const keys[] = {LATENCY_KEYS};
    Entity *first = runs->pdata[0], *sweep = NULL;
    const char *rate = NULL;
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (!entity_figure(workload, keys[i]))
            continue;
        if (!sweep) {
            sweep = ledger_add_entity(model->ledger, "sweep", text_intern("%s.%s", workload->id, first->id),
                                      entity_text(first, "setup"));
            entity_set_link(sweep, "workload", workload);
        }
        Entity *target = add_target(sweep, keys[i], runs);
        entity_set_link(sweep, "target", target);
        const char *own = text_intern("{%s.tokens_per_s_per_gpu}", target->key);
        rate = rate ? text_intern("min(%s, %s)", rate, own) : own;
    }
    if (!sweep)
        return;
    entity_set_link(sweep, "run", first);
    entity_set_link(sweep, "accelerator", entity_link(first, "accelerator"));
    derive_optional(sweep, "tokens_per_s_per_gpu", "%s", rate);
    derive_optional(sweep, "met", "if(known(tokens_per_s_per_gpu), 'yes', 'no')");
    g_autoptr(GPtrArray) offers = workload_offers(model, workload, first);
    for (guint i = 0; i < offers->len; i++)
        add_service(sweep, offers->pdata[i]);
}

void serving_add(Model *model, Entity *workload, const GPtrArray *runs) {
    g_autoptr(GPtrArray) sweeps = trends_group(model, runs, "concurrency");
    for (guint i = 0; i < sweeps->len; i++)
        if (entity_figure(g_ptr_array_index((GPtrArray *)sweeps->pdata[i], 0), "tokens_per_s_per_gpu"))
            add_sweep(model, workload, sweeps->pdata[i]);
}
