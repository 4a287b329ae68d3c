#include "model/performance/run_findings.h"

#include "model/inputs.h"
#include "model/messages.h"
#include "model/names.h"
#include "model/performance/runs.h"

#define MISMATCH 0.03
#define STALLS 0.05
#define LENGTHS_ALIKE 0.1

typedef struct {
    Model *model;
    Entity *run;
    GHashTable *told; /* "CODE SUBJECT" of what the readers have said */
} Review;

static gboolean is_told(const Review *review, const char *code) {
    return g_hash_table_contains(review->told, text_intern("%s %s", code, review->run->key));
}

static double number(Entity *run, const char *formula) {
    return value_as_number(ledger_calculate(run, formula));
}

static const char *guessed_keys(const Review *review, gboolean mode_matters) {
    gboolean precision = run_is_guessing(review->model, review->run, "precision");
    gboolean mode = mode_matters && run_is_guessing(review->model, review->run, "mode");
    return precision && mode ? "'precision' and 'mode'" : precision ? "'precision'" : "'mode'";
}

static const char *least_time(const Review *review, double factor) {
    const Model *model = review->model;
    const GPtrArray *jobs = ledger_entities(model->ledger, "job");
    for (guint i = 0; i < jobs->len; i++) {
        const Entity *job = jobs->pdata[i], *workload = entity_link(job, "workload");
        if (entity_link(job, "run") != review->run)
            continue;
        double days = entity_number(job, "days") * (entity_figure(job, "goodput") ? entity_number(job, "goodput") : 1);
        if (days > 0)
            return text_intern("Even at peak, %s on %s would take at least %s, not %s.",
                               entity_say(workload, entity_figure(workload, "tokens") ? "tokens" : "samples"),
                               entity_say_gpus(job, "gpus"), model_say(model, days * factor, UNIT_DAYS),
                               model_say(model, days, UNIT_DAYS));
    }
    const char *key = entity_figure(review->run, "step_time_s") ? "step_time_s" : "duration_s";
    if (entity_figure(review->run, key))
        return text_intern("Even at peak, %s would take at least %s, not %s.", *key == 's' ? "a step" : "the work",
                           model_say(model, entity_number(review->run, key) * factor, UNIT_SECONDS),
                           entity_say(review->run, key));
    double seconds = 1e9 / entity_number(review->run, "tokens_per_s") * factor;
    return seconds > 0 ? text_intern("Even at peak, a billion tokens would take at least %s.",
                                     model_say(model, seconds / 3600, UNIT_HOURS))
                       : "No run can exceed 100%.";
}

static void check_throughput(const Review *review) {
    Entity *run = review->run;
    double factor = fmax(entity_number(run, "mfu"), number(run, "tflops_per_gpu / peak_tflops"));
    if (!(factor > 1))
        return;
    gboolean certain = entity_number(run, "least_mfu") > 1;
    const char *guessed = guessed_keys(review, entity_is(run, "mode", "training"));
    Finding *finding = model_find(
        review->model, "impossible-throughput", certain ? SEVERITY_ERROR : SEVERITY_WARNING, run, NULL,
        "%s: this speed needs %s times the dense %s peak. %s%s", run->name,
        model_say(review->model, factor, UNIT_NUMBER), names_precision(run), least_time(review, factor),
        certain ? "" : text_intern(" The file does not settle the %s, and another value would explain it.", guessed));
    finding_advise(finding, "%s", certain ? "Ask for the log behind it." : text_intern("Give the run's %s.", guessed));
}

static void check_memory(const Review *review) {
    Entity *run = review->run;
    double memory_gb = entity_number(run, "total_memory_gb"), state_gb = number(run, "16 * model.params / 1e9");
    if (entity_number(run, "weights_gb") > memory_gb) {
        gboolean certain = entity_number(run, "least_memory_share") > 1;
        finding_advise(
            model_find(review->model, "does-not-fit", certain ? SEVERITY_ERROR : SEVERITY_WARNING, run, "gpus",
                       "%s: the weights alone take %s, and the %s %s.%s", run->name, entity_say(run, "weights_gb"),
                       entity_number(run, "gpus") == 1 ? "GPU has" : "GPUs have", entity_say(run, "total_memory_gb"),
                       certain ? ""
                               : " The file does not settle the size of a weight, and quantised weights would fit."),
            "%s",
            certain ? "Ask how many GPUs were used, and whether the weights were quantised ('weight_bits')."
                    : "Give the run's 'weight_bits' or 'precision'.");
    } else if (entity_is(run, "mode", "training") && state_gb > memory_gb) {
        finding_advise(
            model_find(review->model, "does-not-fit", SEVERITY_WARNING, run, "gpus",
                       "%s: training needs about %s for weights, gradients and optimiser state, and there is %s.",
                       run->name, model_say(review->model, state_gb, UNIT_GB), entity_say(run, "total_memory_gb")),
            "Ask whether it was offloaded, which slows a run.");
    }
    if (entity_number(run, "mbu") > 1)
        finding_advise(model_find(review->model, "over-bandwidth", SEVERITY_WARNING, run, NULL,
                                  "%s: reading the weights this often needs %s of the memory bandwidth.", run->name,
                                  entity_say(run, "mbu")),
                       "Ask whether the weights were quantised or speculative decoding was used.");
    if (entity_number(run, "memory_share") > 1.1)
        finding_advise(model_find(review->model, "conflict", SEVERITY_WARNING, run, "memory_used_gb",
                                  "%s: it used %s a GPU, which is more than this accelerator has.", run->name,
                                  entity_say(run, "memory_used_gb")),
                       "Check 'accelerator'.");
}

static gboolean is_near(double a, double b, double share) {
    return fabs(a / b - 1) <= share;
}

static const char *likely_convention(Entity *run, double ratio, gboolean is_mfu) {
    double attention = number(run, entity_is(run, "mode", "forward") ? "attention_flops / flops_per_token"
                                                                     : "3 * attention_flops / flops_per_token");
    gboolean causal = entity_is(ledger_entity(run->ledger, "assumption"), "attention", "causal");
    double unwindowed =
        number(run, "6 * model.layers * model.heads * (model.qk_dim + model.v_dim) * seq_len / flops_per_token") *
        (entity_figure(entity_link(run, "model"), "window") ? 1 : NAN);
    const struct {
        double ratio;
        const char *words;
    } conventions[] = {
        {causal ? 1 + attention : 1 - attention / 2,
         causal ? "counts attention in full" : "counts half the attention FLOPs, as a causal mask allows"},
        {1 - attention + unwindowed, "counts attention over the whole sequence in layers that have a window"},
        {1 - attention + unwindowed / 2,
         "counts causal attention over the whole sequence in layers that have a window"},
        {1 - attention, "leaves attention out"},
        {number(run, "6 * model.params / flops_per_token"), "counts six FLOPs for every parameter"},
        {4.0 / 3, "counts recomputed activations as work"},
        {is_mfu ? number(run, "peak_tflops / accelerator.dense_bf16_tflops") : NAN, "divides by the BF16 peak"},
        {is_mfu ? 0.5 : NAN, "divides by the sparse peak"},
        {is_mfu ? number(run, "peak_tflops / 312") : NAN, "divides by an A100's peak"},
    };
    const char *words = "counts FLOPs another way, or the model or GPU count here is not the one it ran";
    double nearest = MISMATCH;
    for (guint i = 0; i < G_N_ELEMENTS(conventions); i++) {
        if (is_near(ratio, conventions[i].ratio, nearest)) {
            nearest = fabs(ratio / conventions[i].ratio - 1);
            words = conventions[i].words;
        }
    }
    return words;
}

static void check_reported(const Review *review) {
    static const char *const columns[][2] = {{"mfu", "an MFU"},
                                             {"tflops_per_gpu", "a rate per GPU"},
                                             {"tokens_per_s", "a rate"},
                                             {"tokens_per_s_per_gpu", "a rate per GPU"},
                                             {"samples_per_s", "a rate"}};
    Entity *run = review->run;
    gboolean flops_told = FALSE, rate_told = is_told(review, "reported-mismatch");
    for (guint i = 0; i < G_N_ELEMENTS(columns); i++) {
        const char *reported = text_intern("reported_%s", columns[i][0]);
        double ratio = entity_number(run, reported) / entity_number(run, columns[i][0]);
        gboolean *told = i < 2 ? &flops_told : &rate_told;
        if (isnan(ratio) || is_near(ratio, 1, MISMATCH) || *told)
            continue;
        *told = TRUE;
        model_find(review->model, "reported-mismatch", SEVERITY_WARNING, run, reported,
                   "%s: the log gives %s of %s, against %s worked out here, which is used. It likely %s.", run->name,
                   columns[i][1], entity_say(run, reported), entity_say(run, columns[i][0]),
                   i < 2 ? likely_convention(run, ratio, i == 0) : "averages over other steps, or counts other tokens");
    }
}

/* Two given speeds that disagree: one of them is used, and the reader must know. */
static void check_agreement(const Review *review) {
    static const char *const others[][3] = {
        {"tokens_per_s", "global_batch * seq_len / step_time_s", "its batch and step time"},
        {"tokens_per_s", "tokens / duration_s", "its tokens and duration"},
        {"tokens_per_s_per_gpu", "tokens_per_s / gpus", "its throughput and GPU count"},
        {"mfu", "tflops_per_gpu / peak_tflops", "its speed"}};
    Entity *run = review->run;
    for (guint i = 0; i < G_N_ELEMENTS(others); i++) {
        const Figure *given = entity_figure(run, others[i][0]);
        if (!given || given->formula)
            continue;
        double other = number(run, others[i][1]);
        if (isnan(other) || is_near(other, given->value.number, MISMATCH))
            continue;
        finding_advise(model_find(review->model, "conflict", SEVERITY_WARNING, run, given->column,
                                  "%s: '%s' is given as %s, but %s make it %s.", run->name, given->column,
                                  entity_say(run, given->column), others[i][2],
                                  model_say(review->model, other, given->unit)),
                       "Remove whichever is wrong.");
        return;
    }
}

static void check_health(const Review *review) {
    Entity *run = review->run;
    if (entity_number(run, "stall_share") > STALLS) {
        entity_set_text(run, "stalls", "yes");
        if (!is_told(review, "stalls"))
            model_find(review->model, "stalls", SEVERITY_WARNING, run, "step_time_mean_s",
                       "%s: the mean step, %s, is %s over the median. Stalls are paid for, so work would cost that "
                       "much more than at the median.",
                       run->name, entity_say(run, "step_time_mean_s"), entity_say(run, "stall_share"));
    }
    if (entity_is(run, "throttled", "yes") && !is_told(review, "throttled"))
        finding_advise(model_find(review->model, "throttled", SEVERITY_WARNING, run, "throttled",
                                  "%s: the GPUs were throttled.", run->name),
                       "Ask about the power limit and the cooling.");
    if (entity_number(run, "failed_requests") > 0 && !is_told(review, "failed-requests"))
        model_find(review->model, "failed-requests", SEVERITY_WARNING, run, "failed_requests",
                   "%s: %s of its requests failed, which its latencies leave out.", run->name,
                   entity_say(run, "failed_requests"));
    if (text_among(entity_text(run, "status"), "aborted invalid") && !is_told(review, "incomplete-run"))
        finding_advise(model_find(review->model, "incomplete-run", SEVERITY_WARNING, run, "status",
                                  "%s: the run is marked %s.", run->name, entity_text(run, "status")),
                       "Ask for one that finished.");
}

static const char *missing_speed(const Entity *run) {
    if (entity_figure(run, "step_time_s") && !entity_figure(run, "global_batch"))
        return entity_figure(run, "seq_len") ? "'global_batch'" : "'global_batch' and 'seq_len'";
    return entity_figure(run, "samples_per_s") ? "'seq_len'" : "'tokens_per_s'";
}

static void check_needs(const Review *review) {
    const Entity *run = review->run, *accelerator = entity_link(run, "accelerator");
    gboolean has_mfu = entity_figure(run, "mfu") != NULL, has_rate = entity_figure(run, "tokens_per_s_per_gpu") != NULL;
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    if (entity_figure(run, "total_tokens_per_s") && !entity_figure(run, "tokens_per_s"))
        finding_advise(model_find(review->model, "missing-input", SEVERITY_NOTE, run, NULL,
                                  "%s: its rate counts input and output tokens together, so its output rate, and the "
                                  "cost and energy of a token, cannot be worked out.",
                                  run->name),
                       "Give 'tokens_per_s', or 'input_len' and 'output_len'.");
    else if (!entity_figure(run, "tokens_per_s") && !has_rate && !has_mfu)
        g_ptr_array_add(keys, (char *)missing_speed(run));
    if (!entity_figure(run, "gpus") && !has_rate && !has_mfu)
        g_ptr_array_add(keys, "'gpus'");
    if (!entity_figure(run, "flops_per_token"))
        g_ptr_array_add(keys, entity_link(run, "model") ? "its model's 'params'" : "'model'");
    if (!entity_figure(run, "peak_tflops"))
        g_ptr_array_add(
            keys, (char *)(accelerator ? text_intern("its accelerator's '%s'", run_peak_key(run)) : "'accelerator'"));
    g_autofree char *list = text_list(keys, "and");
    if (keys->len && !(has_mfu && has_rate))
        finding_advise(model_find(review->model, "missing-input", SEVERITY_NOTE, run, NULL,
                                  "%s: %s cannot be worked out.", run->name,
                                  has_rate  ? "MFU"
                                  : has_mfu ? "tokens per GPU"
                                            : "tokens per GPU, and so MFU,"),
                       "Give %s.", list);
}

static void check_attention(const Review *review) {
    const Entity *run = review->run, *shape = entity_link(run, "model");
    if (!entity_figure(run, "tflops_per_gpu") || entity_figure(run, "attention_flops") ||
        entity_is(run, "mode", "serving"))
        return;
    const Figure *mfu = entity_figure(run, "mfu");
    const char *effect = !mfu           ? "TFLOPS are a little low"
                         : mfu->formula ? "MFU is a little low"
                                        : "a speed taken from an MFU is a little high";
    if (entity_figure(shape, "layers") && entity_figure(shape, "heads") && entity_figure(shape, "qk_dim"))
        finding_advise(model_find(review->model, "missing-input", SEVERITY_NOTE, run, NULL,
                                  "%s: attention FLOPs are left out, so %s.", run->name, effect),
                       "Give 'seq_len'.");
    else
        finding_advise(model_find(review->model, "missing-input", SEVERITY_NOTE, shape, NULL,
                                  "%s: only its size is known, so attention FLOPs are left out and %s.", shape->name,
                                  effect),
                       "Give its 'config' or its shape.");
}

static void check_missing(const Review *review) {
    const Entity *run = review->run, *accelerator = entity_link(run, "accelerator");
    check_needs(review);
    if (accelerator && !entity_figure(run, "facility_w_per_gpu"))
        finding_advise(model_find(review->model, "missing-input", SEVERITY_NOTE, accelerator, NULL,
                                  "%s has no rated power, so the energy of its runs cannot be worked out.",
                                  accelerator->name),
                       "Give its 'tdp_w'.");
    check_attention(review);
    if (entity_text(run, "file") && !entity_is(run, "mode", "serving") && entity_number(run, "mfu") <= 1 &&
        !record_fact(model_record(review->model, run), "precision"))
        finding_advise(
            model_find(review->model, "inferred", SEVERITY_NOTE, run, NULL,
                       "Its file gives no precision, so its MFU is against the BF16 peak. If it ran in FP8 or FP4, its "
                       "MFU is lower."),
            "Give 'precision'.");
}

void runs_check(Model *model) {
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < model->briefing->findings->len; i++) {
        const Finding *finding = model->briefing->findings->pdata[i];
        g_hash_table_add(told, (char *)text_intern("%s %s", finding->code, finding->subject));
    }
    const GPtrArray *runs = ledger_entities(model->ledger, "run");
    for (guint i = 0; i < runs->len; i++) {
        Review review = {model, runs->pdata[i], told};
        check_throughput(&review);
        check_memory(&review);
        check_reported(&review);
        check_agreement(&review);
        check_health(&review);
        check_missing(&review);
    }
}

void runs_check_alike(Model *model, const Entity *subject, const Entity *run, const Entity *other) {
    g_autoptr(GPtrArray) respects = g_ptr_array_new();
    const Entity *shape = entity_link(run, "model"), *other_shape = entity_link(other, "model");
    if (shape && other_shape && shape != other_shape)
        g_ptr_array_add(respects, (char *)text_intern("model (%s, %s)", shape->name, other_shape->name));
    if (entity_text(run, "mode") != entity_text(other, "mode"))
        g_ptr_array_add(respects,
                        (char *)text_intern("mode (%s, %s)", entity_text(run, "mode"), entity_text(other, "mode")));
    if (entity_text(run, "precision") != entity_text(other, "precision"))
        g_ptr_array_add(respects,
                        (char *)text_intern("precision (%s, %s)", names_precision(run), names_precision(other)));
    double bits = entity_number(run, "weights_gb") / entity_number(other, "weights_gb");
    if (!respects->len && fabs(bits - 1) > 0)
        g_ptr_array_add(respects, "bits per weight");
    if (fabs(entity_number(run, "seq_len") - entity_number(other, "seq_len")) > 0)
        g_ptr_array_add(respects, (char *)text_intern("sequence length (%s, %s)", entity_say(run, "seq_len"),
                                                      entity_say(other, "seq_len")));
    for (int side = 0; side < 2; side++) {
        const char *word = side ? "output" : "input", *key = side ? "output_len" : "input_len";
        if (fabs(entity_number(run, key) / entity_number(other, key) - 1) > LENGTHS_ALIKE)
            g_ptr_array_add(respects, (char *)text_intern("%s length", word));
    }
    g_autofree char *list = text_list(respects, "and");
    if (respects->len)
        model_find(model, "unlike-runs", SEVERITY_WARNING, subject, NULL,
                   "%s and %s differ in %s, so the ratio of their speeds is not the hardware's alone.", run->name,
                   other->name, list);
}
