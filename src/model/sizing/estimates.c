#include "model/sizing/estimates.h"

#include "model/inputs.h"
#include "model/messages.h"
#include "model/names.h"
#include "model/pricing/serving.h"
#include "records/catalog.h"

enum { FEWEST_FOR_A_RANGE = 3 };

#define ATTENTION "3 * if(attention = 'causal', 0.5, 1) * 2 * %s%s * %sheads * (%sqk_dim + %sv_dim) * %sseq_len"

typedef struct {
    Model *model;
    Entity *workload;
    GPtrArray *results; /* the catalog's references */
    GPtrArray *shapes;  /* its models */
    const char *precision;
} Grounds;

static const Record *shape_of(const Grounds *grounds, const Record *result) {
    return records_find(grounds->shapes, record_text(result, "model"));
}

static gboolean is_same_series(const Record *a, const Record *b) {
    return record_text(a, "publisher") == record_text(b, "publisher") &&
           record_text(a, "model") == record_text(b, "model");
}

/* Each publisher counts once for each model, with its newest result, so that a table of many sizes does not outvote
 * the rest. A mixture of experts stands only for another. */
static GPtrArray *results_for(const Grounds *grounds, const Entity *accelerator, const char *precision) {
    gboolean is_dense = entity_is(entity_link(grounds->workload, "model"), "architecture", "dense");
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < grounds->results->len; i++) {
        Record *result = grounds->results->pdata[i];
        if (!text_is(record_text(result, "accelerator"), accelerator->id) ||
            !text_is(record_text(result, "precision"), precision) ||
            (record_number(shape_of(grounds, result), "experts", 0) == 0) != is_dense)
            continue;
        for (guint k = found->len; k-- > 0;)
            if (is_same_series(found->pdata[k], result))
                g_ptr_array_remove_index(found, k);
        g_ptr_array_add(found, result);
    }
    return found;
}

static gboolean is_published(const Grounds *grounds, const Entity *accelerator, const char *precision) {
    g_autoptr(GPtrArray) results = results_for(grounds, accelerator, precision);
    return results->len > 0;
}

static const Figure *assumed_mfu(const Entity *workload, const Entity *accelerator) {
    const Figure *own = entity_figure(workload, text_intern("mfu.%s", accelerator->id));
    return own ? own : entity_figure(workload, "mfu");
}

static gboolean assumes_any(const Model *model, const Entity *workload) {
    g_autoptr(GPtrArray) lines = record_lines(model_record(model, workload), "mfu");
    return lines->len || entity_figure(workload, "mfu");
}

static const char *in_capitals(const char *precision) {
    g_autofree char *upper = g_ascii_strup(precision, -1);
    return intern(upper);
}

/* The accelerators are compared at one precision: FP8 where more of them have a published run in it. An assumed MFU is
 * a share of one peak, so it is never moved to another. */
static const char *choose_precision(const Grounds *grounds, const GPtrArray *accelerators) {
    if (entity_text(grounds->workload, "precision"))
        return entity_text(grounds->workload, "precision");
    int lead = 0;
    for (guint i = 0; !assumes_any(grounds->model, grounds->workload) && i < accelerators->len; i++)
        lead += is_published(grounds, accelerators->pdata[i], "fp8") -
                is_published(grounds, accelerators->pdata[i], "bf16");
    finding_advise(model_find(grounds->model, "inferred", SEVERITY_NOTE, grounds->workload, NULL,
                              "Training %s is taken to be in %s.", entity_link(grounds->workload, "model")->name,
                              lead > 0 ? "FP8, in which more of these GPUs have published runs" : "BF16"),
                   "If it is not, give the workload its 'precision'.");
    return lead > 0 ? "fp8" : "bf16";
}

static void add_facts(Entity *published, const Record *record, const char *keys) {
    for (guint i = 0; i < record->facts->len; i++) {
        const Fact *fact = record->facts->pdata[i];
        const Column *column = text_among(fact->key, keys) ? kind_figure(published->kind, fact->key) : NULL;
        if (column)
            ledger_input(published, column->name, column->unit, column->label, fact->value, BASIS_CATALOG,
                         (Validity){.most = INFINITY, .least_excluded = TRUE})
                ->place = fact->place;
    }
}

/* Its FLOPs are counted as the workload's are, so that what one count leaves out, both do. */
static Entity *add_published(const Grounds *grounds, Entity *estimate, const Record *result) {
    const Record *shape = shape_of(grounds, result);
    Entity *published = ledger_add_entity(
        estimate->ledger, "published", text_intern("%s.%s", grounds->workload->id, result->id),
        text_intern("%s on %.0f\u00a0×\u00a0%s (%s)", record_text(shape, "name"), record_number(result, "gpus", 0),
                    estimate->name, record_text(result, "publisher")));
    published->place = result->place;
    entity_set_link(published, "estimate", estimate);
    entity_set_text(published, "publisher", record_text(result, "publisher"));
    gboolean is_timed = record_fact(result, "step_time_s") != NULL,
             attends = entity_text(estimate, "counts_attention") != NULL;
    add_facts(published, result, is_timed ? "gpus global_batch seq_len step_time_s" : "seq_len tokens_per_s_per_gpu");
    add_facts(published, shape, attends ? "matrix_weights layers heads qk_dim v_dim" : "matrix_weights");
    derive(published, "tokens_per_s_per_gpu", "global_batch * seq_len / step_time_s / gpus");
    derive_optional(published, "flops_per_token", "6 * matrix_weights + " ATTENTION, "", "layers", "", "", "", "");
    derive(published, "flops_per_token", "6 * matrix_weights");
    derive(published, "mfu", "tokens_per_s_per_gpu * flops_per_token / 1e12 / estimate.peak_tflops");
    return published;
}

static int by_mfu(const void *a, const void *b) {
    double first = entity_number(*(Entity *const *)a, "mfu"), second = entity_number(*(Entity *const *)b, "mfu");
    return (first > second) - (first < second);
}

static void derive_range(const Grounds *grounds, Entity *estimate, const GPtrArray *results) {
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    for (guint i = 0; i < results->len; i++)
        g_ptr_array_add(sources, add_published(grounds, estimate, results->pdata[i]));
    entity_set_group(estimate, "sources", sources->pdata[0], sources->len);
    g_ptr_array_sort(sources, by_mfu);
    const Entity *lower = sources->pdata[(sources->len - 1) / 2], *upper = sources->pdata[sources->len / 2];
    derive(estimate, "mfu", lower == upper ? "{%s.mfu}" : "({%s.mfu} + {%s.mfu}) / 2", lower->key, upper->key);
    /* Tuned benchmarks agree more closely than real jobs do, and one or two say little of the spread at all. */
    gboolean are_few = sources->len < FEWEST_FOR_A_RANGE;
    derive(estimate, "slow_mfu", "min(least(sources[].mfu), %s * mfu)", are_few ? "0.6" : "0.75");
    derive(estimate, "fast_mfu", "max(most(sources[].mfu), %s * mfu)", are_few ? "1.25" : "1.1");
}

/* NULL where there is nothing to go on. */
static Entity *add_estimate(const Grounds *grounds, Entity *accelerator) {
    Entity *workload = grounds->workload, *shape = entity_link(workload, "model");
    const Figure *assumed = assumed_mfu(workload, accelerator);
    const char *peak = text_intern("dense_%s_tflops", grounds->precision);
    g_autoptr(GPtrArray) results = results_for(grounds, accelerator, grounds->precision);
    if ((!assumed && !results->len) || !entity_figure(accelerator, peak))
        return NULL;
    Entity *estimate = ledger_add_entity(workload->ledger, "estimate",
                                         text_intern("%s.%s", workload->id, accelerator->id), names_short(accelerator));
    estimate->place = workload->place;
    entity_set_link(estimate, "workload", workload);
    entity_set_link(estimate, "model", shape);
    entity_set_link(estimate, "accelerator", accelerator);
    entity_set_text(estimate, "precision_name", in_capitals(grounds->precision));
    derive(estimate, "peak_tflops", "accelerator.%s", peak);
    if (derive_optional(estimate, "flops_per_token", "6 * model.matrix_weights + " ATTENTION, "model.",
                        entity_figure(shape, "attention_layers") ? "attention_layers" : "layers", "model.", "model.",
                        "model.", "workload."))
        entity_set_text(estimate, "counts_attention", "yes");
    derive(estimate, "flops_per_token", "6 * model.matrix_weights");
    if (assumed)
        derive(estimate, "mfu", "{%s}", assumed->id);
    else
        derive_range(grounds, estimate, results);
    for (const char *const *pace = (const char *const[]){"", "slow_", "fast_", NULL}; *pace; pace++)
        derive_optional(estimate, text_intern("%stokens_per_s_per_gpu", *pace),
                        "%smfu * peak_tflops * 1e12 / flops_per_token", *pace);
    return estimate;
}

static gboolean is_measured(const GPtrArray *runs, const Entity *accelerator) {
    for (guint i = 0; i < runs->len; i++)
        if (entity_link(runs->pdata[i], "accelerator") == accelerator)
            return TRUE;
    return FALSE;
}

static GPtrArray *accelerators_on_offer(Model *model, const Entity *workload, const GPtrArray *runs) {
    g_autoptr(GPtrArray) named = model_refer_all(model, "offer", workload, "offers");
    const GPtrArray *offers = named->len ? named : ledger_entities(model->ledger, "offer");
    GPtrArray *accelerators = g_ptr_array_new();
    for (guint i = 0; i < offers->len; i++) {
        Entity *accelerator = entity_link(offers->pdata[i], "accelerator");
        if (accelerator && (named->len || g_hash_table_contains(model->offers, accelerator)) &&
            !g_ptr_array_find(accelerators, accelerator, NULL) && !is_measured(runs, accelerator))
            g_ptr_array_add(accelerators, accelerator);
    }
    return accelerators;
}

/* A long price list always has some such GPUs, so there it is only a note. */
static void report_gaps(const Grounds *grounds, const GPtrArray *gaps, gboolean has_others) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < gaps->len; i++)
        g_ptr_array_add(names, (char *)names_short(gaps->pdata[i]));
    g_autofree char *list = text_list(names, "or");
    const Entity *first = gaps->pdata[0];
    const char *other = text_is(grounds->precision, "fp8") ? "bf16" : "fp8";
    const char *peak = text_intern("dense_%s_tflops", grounds->precision);
    gboolean is_dense = entity_is(entity_link(grounds->workload, "model"), "architecture", "dense");
    entity_set_text(grounds->workload, "unestimated", list);
    Finding *finding =
        model_find(grounds->model, "missing-input", has_others && gaps->len > 3 ? SEVERITY_NOTE : SEVERITY_WARNING,
                   grounds->workload, "precision",
                   "Training %s is not priced on %s, for which the catalog has no published run of a %s in %s.",
                   entity_link(grounds->workload, "model")->name, list, is_dense ? "dense model" : "mixture of experts",
                   in_capitals(grounds->precision));
    finding_advise(finding, "Add a run, or give the workload a guess, as mfu: {%s: SHARE}%s.%s", first->id,
                   entity_figure(first, peak) ? "" : text_intern(", and the accelerator its '%s'", peak),
                   is_published(grounds, first, other)
                       ? text_intern(" %s has one for 'precision: %s'.", names_short(first), other)
                       : "");
}

GPtrArray *estimates_add(Model *model, Entity *workload, const GPtrArray *runs) {
    GPtrArray *estimates = g_ptr_array_new();
    gboolean is_asked = entity_text(workload, "precision") || assumes_any(model, workload);
    gboolean may_be_served = entity_figure(workload, "months") || serving_has_target(workload);
    if (!entity_figure(workload, "tokens") || !entity_figure(entity_link(workload, "model"), "matrix_weights") ||
        (!is_asked && (runs->len || may_be_served)))
        return estimates;
    g_autoptr(GPtrArray) accelerators = accelerators_on_offer(model, workload, runs);
    if (!accelerators->len)
        return estimates;
    g_autoptr(GPtrArray) results = catalog_table("references", "reference");
    g_autoptr(GPtrArray) shapes = catalog_table("models", "model");
    g_autoptr(GPtrArray) gaps = g_ptr_array_new();
    Grounds grounds = {model, workload, results, shapes};
    entity_set_text(workload, "question", "training");
    grounds.precision = choose_precision(&grounds, accelerators);
    for (guint i = 0; i < accelerators->len; i++) {
        Entity *estimate = add_estimate(&grounds, accelerators->pdata[i]);
        g_ptr_array_add(estimate ? estimates : gaps, estimate ? estimate : accelerators->pdata[i]);
    }
    if (gaps->len)
        report_gaps(&grounds, gaps, estimates->len > 0);
    return estimates;
}
