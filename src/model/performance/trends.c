#include "model/performance/trends.h"

#include "model/inputs.h"
#include "model/names.h"
#include "model/performance/runs.h"

#include <string.h>

#define SAME_TIME_DAYS 27
#define LENGTHS_ALIKE 0.1
#define LENGTHS_UNLIKE 0.5
#define MOST_GROUPS_TRIED 200

/* What is not known of a run does not set it apart. */
static gboolean agree(const Entity *a, const Entity *b, const char *key, double share) {
    return !(fabs(entity_number(a, key) / entity_number(b, key) - 1) > share);
}

/* The mean length of a few requests strays further from that of the set that they are drawn from. */
static gboolean lengths_agree(const Entity *a, const Entity *b, const char *key) {
    double requests = fmin(entity_number(a, "requests"), entity_number(b, "requests"));
    double share = fmin(fmax(LENGTHS_ALIKE, 1 / sqrt(requests)), LENGTHS_UNLIKE);
    return agree(a, b, key, share) && agree(b, a, key, share);
}

static gboolean batches_agree(const Entity *a, const Entity *b, const char *over) {
    double per_gpu = entity_number(a, "global_batch") / entity_number(a, "gpus");
    return text_is(over, "global_batch") || agree(a, b, "global_batch", 0) ||
           (text_is(over, "gpus") && per_gpu == entity_number(b, "global_batch") / entity_number(b, "gpus"));
}

/* More GPUs under the same load have less to do, so serving scales only where the load grows with them. */
static gboolean loads_agree(const Entity *a, const Entity *b, const char *over) {
    if (text_is(over, "concurrency"))
        return agree(a, b, "tp", 0);
    double load = entity_number(a, "concurrency"), other = entity_number(b, "concurrency");
    if (entity_text(a, "scenario") != entity_text(b, "scenario"))
        return FALSE;
    if (!text_is(over, "gpus") || (isnan(load) && isnan(other)))
        return agree(a, b, "concurrency", 0);
    return load * entity_number(b, "gpus") == other * entity_number(a, "gpus");
}

static gboolean differ_only_in(const Entity *a, const Entity *b, const char *over) {
    const char *software = entity_text(a, "software"), *other = entity_text(b, "software");
    gboolean same_time = !(fabs(entity_number(a, "date") - entity_number(b, "date")) > SAME_TIME_DAYS) &&
                         (!software || !other || software == other);
    return (text_is(over, "date") || same_time) && batches_agree(a, b, over) && agree(a, b, "seq_len", 0) &&
           lengths_agree(a, b, "input_len") && lengths_agree(a, b, "output_len") && agree(a, b, "weight_bits", 0) &&
           (text_is(over, "gpus") || agree(a, b, "gpus", 0)) && loads_agree(a, b, over);
}

/* The column that a trend compares. A sweep on an unknown number of GPUs still has the whole job's rate. */
static const char *rate_of(const Entity *run, const char *over) {
    const char *rate = runs_rate(run, run);
    return !rate && text_is(over, "concurrency") && entity_figure(run, "tokens_per_s") ? "tokens_per_s" : rate;
}

/* Runs on hardware that nothing names are known to share it only if one file holds them, or, where the GPUs are as
 * many, one folder. A sweep may have a folder for each point, named alike but for the point's own number. */
static const char *hardware_key(const Entity *run, const char *over) {
    const Entity *accelerator = entity_link(run, "accelerator");
    const char *file = entity_text(run, "file");
    if (accelerator || !file || text_is(over, "gpus"))
        return accelerator ? accelerator->id : file ? file : "";
    g_autofree char *folder = g_path_get_dirname(file);
    g_autoptr(GString) key = g_string_new("/");
    for (const char *at = folder; *at;) {
        size_t digits = strspn(at, "0123456789"), length = MAX(digits, 1);
        if (!digits || (double)g_ascii_strtoull(at, NULL, 10) != entity_number(run, over))
            g_string_append_len(key, at, (gssize)length);
        at += length;
    }
    return intern(key->str);
}

static const char *signature(const Entity *run, const char *over) {
    const Entity *shape = entity_link(run, "model");
    const char *provider = entity_text(run, "provider"), *rate = rate_of(run, over);
    gboolean is_sweep = text_is(over, "concurrency");
    if (!rate || (is_sweep ? !entity_is(run, "mode", "serving") || *rate != 't' : isnan(entity_number(run, over))))
        return NULL;
    /* With no model named, only one file's runs are known to be of the same one. */
    const char *file = entity_text(run, "file");
    return text_intern("%s|%s|%s|%s|%s|%s", hardware_key(run, over),
                       shape  ? shape->key
                       : file ? file
                              : "",
                       entity_text(run, "mode"), entity_text(run, "precision"), provider ? provider : "", rate);
}

static gboolean belongs(const Model *model, const GPtrArray *group, const Entity *run, const char *over) {
    return differ_only_in(model_as_stated(model, group->pdata[0]), run, over) &&
           differ_only_in(model_as_stated(model, group->pdata[group->len - 1]), run, over);
}

GPtrArray *trends_group(const Model *model, const GPtrArray *runs, const char *over) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) alike = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < runs->len; i++) {
        const Entity *stated = model_as_stated(model, runs->pdata[i]);
        const char *key = signature(stated, over);
        if (!key || entity_is(stated, "sound", "no"))
            continue;
        if (!g_hash_table_contains(alike, key))
            g_hash_table_insert(alike, (char *)key, g_ptr_array_new());
        GPtrArray *candidates = g_hash_table_lookup(alike, key);
        guint at = candidates->len - MIN(candidates->len, MOST_GROUPS_TRIED);
        while (at < candidates->len && !belongs(model, candidates->pdata[at], stated, over))
            at++;
        if (at == candidates->len) {
            g_ptr_array_add(candidates, g_ptr_array_new());
            g_ptr_array_add(groups, candidates->pdata[at]);
        }
        g_ptr_array_add(candidates->pdata[at], runs->pdata[i]);
    }
    return groups;
}

typedef struct {
    const Model *model;
    const char *over;
} Axis;

static double position(const Axis *axis, const Entity *run) {
    const Entity *stated = model_as_stated(axis->model, run);
    double at = entity_number(stated, axis->over);
    return isnan(at) ? entity_number(stated, rate_of(stated, axis->over)) : at;
}

static int by_position(const void *a, const void *b, void *axis) {
    double first = position(axis, *(Entity *const *)a), second = position(axis, *(Entity *const *)b);
    return (first > second) - (first < second);
}

static const char *set_up(const Entity *run, gboolean with_size) {
    const char *shape = names_short(entity_link(run, "model")), *provider = entity_text(run, "provider");
    const char *hardware = with_size ? names_cluster(run) : names_short(entity_link(run, "accelerator"));
    if (!shape && !hardware && entity_text(run, "file")) {
        g_autofree char *file = g_path_get_basename(entity_text(run, "file"));
        return text_intern("Runs in %s", file);
    }
    return text_intern("%s%s%s (%s%s%s)", shape ? shape : "Run", hardware ? " on " : "", hardware ? hardware : "",
                       names_precision(run), provider ? ", " : "", provider ? provider : "");
}

/* The latency that the workloads aim at, else the most telling one that every run gives. */
static const char *latency_key(const Model *model, const GPtrArray *runs) {
    static const char *const keys[] = {"tpot_p99_ms", "tpot_p50_ms", "ttft_p99_ms", "ttft_p50_ms"};
    const GPtrArray *workloads = model->briefing->records[SECTION_WORKLOADS];
    const char *best = NULL;
    for (guint k = 0; k < G_N_ELEMENTS(keys); k++) {
        guint given = 0;
        for (guint i = 0; i < runs->len; i++)
            given += entity_figure(runs->pdata[i], keys[k]) != NULL;
        for (guint i = 0; given == runs->len && i < workloads->len; i++)
            if (record_fact(workloads->pdata[i], keys[k]))
                return keys[k];
        best = best || given < runs->len ? best : keys[k];
    }
    return best;
}

static gboolean is_beaten(const Entity *run, const GPtrArray *runs, const char *latency) {
    const char *column = rate_of(run, "concurrency");
    double own_ms = entity_number(run, latency), own_rate = entity_number(run, column);
    for (guint i = 0; i < runs->len; i++) {
        double ms = entity_number(runs->pdata[i], latency), rate = entity_number(runs->pdata[i], column);
        if (ms <= own_ms && rate >= own_rate && (ms < own_ms || rate > own_rate))
            return TRUE;
    }
    return FALSE;
}

static void add_point(Entity *trend, Entity *run, const GPtrArray *runs, const char *latency) {
    Entity *point = ledger_add_entity(trend->ledger, "point", text_intern("%s.%s", trend->id, run->id), run->name);
    const char *rate = rate_of(run, entity_text(trend, "over"));
    entity_set_link(point, "trend", trend);
    entity_set_link(point, "run", run);
    derive_optional(point, "relative", "run.%s / trend.first.%s", rate, rate);
    if (entity_is(trend, "over", "gpus")) {
        derive_optional(point, "speedup", "relative * run.gpus / trend.first.gpus");
        derive(point, "ideal_speedup", "run.gpus / trend.first.gpus");
    }
    if (latency) {
        derive(point, "latency_ms", "run.%s", latency);
        derive(point, "rate", "run.%s", rate);
        entity_set_text(point, "frontier", is_beaten(run, runs, latency) ? "no" : "yes");
    }
}

/* Puts the runs in order, with one at each place, and returns whether they go far enough to be a trend. */
static gboolean arrange(const Model *model, GPtrArray *runs, const char *over) {
    Axis axis = {model, over};
    g_ptr_array_sort_with_data(runs, by_position, &axis);
    for (guint i = runs->len; !text_is(over, "concurrency") && i-- > 1;)
        if (position(&axis, runs->pdata[i]) == position(&axis, runs->pdata[i - 1]))
            g_ptr_array_remove_index(runs, i);
    double span = position(&axis, runs->pdata[runs->len - 1]) - position(&axis, runs->pdata[0]);
    return !(span <= (text_is(over, "date") ? SAME_TIME_DAYS : 0));
}

static void add_trend(Model *model, const GPtrArray *runs, const char *over, const char *name) {
    gboolean is_sweep = text_is(over, "concurrency");
    Entity *first = runs->pdata[0], *last = runs->pdata[runs->len - 1];
    Entity *trend = ledger_add_entity(model->ledger, "trend", text_intern("%s-%s", over, first->id), name);
    const char *latency = is_sweep ? latency_key(model, runs) : NULL,
               *rate = is_sweep ? rate_of(first, over) : runs_rate(first, last);
    entity_set_text(trend, "over", over);
    entity_set_text(trend, "per", text_is(rate, "tokens_per_s") ? "job" : "gpu");
    entity_set_text(trend, "precision_name", names_precision(first));
    entity_set_text(trend, "latency", latency ? schema_key(SECTION_RUNS, latency)->label : NULL);
    entity_set(trend, "points", value_number(runs->len), UNIT_COUNT);
    entity_set_link(trend, "first", first);
    entity_set_link(trend, "last", last);
    entity_set_link(trend, "accelerator", entity_link(first, "accelerator"));
    entity_set_link(trend, "model", entity_link(first, "model"));
    if (derive_optional(trend, "relative", "last.%s / first.%s", rate, rate)) {
        derive(trend, "change", "relative - 1");
        derive(trend, "cost_change", "1 / relative - 1");
    }
    for (guint i = 0; i < runs->len; i++)
        add_point(trend, runs->pdata[i], runs, latency);
}

/* A serving run that is in no trend still has a set-up to be named by. */
static void add_trends(Model *model, const char *over) {
    gboolean is_sweep = text_is(over, "concurrency");
    g_autoptr(GPtrArray) groups = trends_group(model, ledger_entities(model->ledger, "run"), over);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++) {
        GPtrArray *runs = groups->pdata[i];
        if (!arrange(model, runs, over) && !is_sweep)
            continue;
        g_ptr_array_add(kept, runs);
        g_ptr_array_add(firsts, runs->pdata[0]);
        g_ptr_array_add(names, (char *)set_up(runs->pdata[0], !text_is(over, "gpus")));
    }
    names_tell_trends_apart(names, firsts, over);
    for (guint i = 0; i < kept->len; i++) {
        GPtrArray *runs = kept->pdata[i];
        for (guint k = 0; is_sweep && k < runs->len; k++)
            entity_set_text(runs->pdata[k], "setup", names->pdata[i]);
        if (arrange(model, runs, over))
            add_trend(model, runs, over, names->pdata[i]);
    }
}

void trends_add(Model *model) {
    static const char *const respects[] = {"date", "gpus", "global_batch", "concurrency"};
    for (guint r = 0; r < G_N_ELEMENTS(respects); r++)
        add_trends(model, respects[r]);
}
