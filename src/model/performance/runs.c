#include "model/performance/runs.h"

#include "base/limits.h"
#include "model/inputs.h"
#include "model/names.h"

const char *runs_rate(const Entity *run, const Entity *other) {
    static const char *const rates[] = {"tokens_per_s_per_gpu", "samples_per_s_per_gpu"};
    for (guint i = 0; i < G_N_ELEMENTS(rates); i++)
        if (entity_figure(run, rates[i]) && entity_figure(other, rates[i]))
            return rates[i];
    return NULL;
}

gboolean run_has_failures(const Entity *run) {
    return !entity_is(run, "mode", "forward") && !entity_is(run, "mode", "serving");
}

gboolean run_is_guessing(const Model *model, const Entity *run, const char *key) {
    const Fact *fact = record_fact(model_record(model, run), key);
    return fact ? fact->inferred : entity_text(run, "file") != NULL;
}

gboolean run_is_guessing_weights(const Model *model, const Entity *run) {
    const Fact *precision = record_fact(model_record(model, run), "precision");
    gboolean may_be_quantised =
        text_among(entity_text(run, "mode"), "serving lora") && precision && precision->basis == BASIS_MEASURED;
    return !entity_figure(run, "weight_bits") && (may_be_quantised || run_is_guessing(model, run, "precision"));
}

const char *run_peak_key(const Entity *run) {
    const char *precision = entity_text(run, "precision");
    if (text_is(precision, "fp16") && !entity_figure(entity_link(run, "accelerator"), "dense_bf16_tflops"))
        return "dense_fp16_tflops";
    return text_intern("dense_%s_tflops", text_is(precision, "fp16")   ? "bf16"
                                          : text_is(precision, "fp32") ? "tf32"
                                                                       : precision);
}

/* A layer with a window looks back no further than that, and a causal mask saves it work only until the window is full.
 */
static const char *attention_formula(const Entity *model) {
    const char *layers = entity_figure(model, "attention_layers") ? "attention_layers" : "layers";
    if (!entity_figure(model, "window") || !entity_figure(model, "window_layers"))
        return text_intern("if(attention = 'causal', 0.5, 1) * 2 * model.%s * model.heads * (model.qk_dim + "
                           "model.v_dim) * seq_len",
                           layers);
    return text_intern("2 * model.heads * (model.qk_dim + model.v_dim) * (if(attention = 'causal', 0.5, 1) * "
                       "max(model.%s - model.window_layers, 0) * seq_len + model.window_layers * min(model.window, "
                       "seq_len) * if(attention = 'causal', 1 - min(model.window, seq_len) / (2 * seq_len), 1))",
                       layers);
}

static void derive_flops(Entity *run) {
    gboolean serving = entity_is(run, "mode", "serving"), forward = entity_is(run, "mode", "forward");
    int per_weight = serving || forward ? 2 : entity_is(run, "mode", "lora") ? 4 : 6;
    const Figure *attention =
        serving ? NULL : derive_optional(run, "attention_flops", "%s", attention_formula(entity_link(run, "model")));
    derive_optional(run, "flops_per_token", "%d * model.matrix_weights%s", per_weight,
                    !attention ? ""
                    : forward  ? " + attention_flops"
                               : " + 3 * attention_flops");
    derive_optional(run, "peak_tflops", "accelerator.%s", run_peak_key(run));
}

static void derive_speed(Entity *run) {
    static const char *const ways[] = {"tokens_per_s_per_gpu * gpus",
                                       "global_batch * seq_len / step_time_s",
                                       "samples_per_s * seq_len",
                                       "tokens / duration_s",
                                       "output_tokens / duration_s",
                                       "total_tokens_per_s * output_len / (input_len + output_len)",
                                       "mfu * peak_tflops * 1e12 * gpus / flops_per_token"};
    derive_optional(run, "input_len", "input_tokens / requests");
    derive_optional(run, "output_len", "output_tokens / requests");
    derive_optional(run, "samples_per_s", "global_batch / step_time_s");
    derive_optional(run, "samples_per_s", "samples / duration_s");
    for (guint i = 0; i < G_N_ELEMENTS(ways); i++)
        derive_optional(run, "tokens_per_s", "%s", ways[i]);
    derive_optional(run, "tokens_per_s_per_gpu", "tokens_per_s / gpus");
    derive_optional(run, "tokens_per_s_per_gpu", "mfu * peak_tflops * 1e12 / flops_per_token");
    if (entity_figure(run, "step_time_mean_s")) {
        derive_optional(run, "step_time_s", "global_batch / samples_per_s");
        derive_optional(run, "step_time_s", "global_batch * seq_len / tokens_per_s");
    }
    derive_optional(run, "samples_per_s", "global_batch / step_time_s");
    derive_optional(run, "samples_per_s_per_gpu", "samples_per_s / gpus");
    derive_optional(run, "stall_share", "step_time_mean_s / step_time_s - 1");
    derive_optional(run, "step_spread", "step_time_sd_s / step_time_s");
}

static void derive_use(Entity *run) {
    static const char *const served[] = {"tokens_per_s_per_gpu * (1 + input_tokens / output_tokens)",
                                         "total_tokens_per_s / gpus",
                                         "tokens_per_s_per_gpu * (1 + input_len / output_len)"};
    gboolean serving = entity_is(run, "mode", "serving");
    for (guint i = 0; serving && i < G_N_ELEMENTS(served); i++)
        derive_optional(run, "tflops_per_gpu", "%s * flops_per_token / 1e12", served[i]);
    derive_optional(run, "tflops_per_gpu", "tokens_per_s_per_gpu * flops_per_token / 1e12");
    derive_optional(run, "mfu", "tflops_per_gpu / peak_tflops");
    gboolean recomputes = entity_is(run, "mode", "training") && entity_is(run, "recompute", "full");
    derive_optional(run, "hfu", "mfu%s", recomputes ? " * 4 / 3" : "");
    const char *precision = entity_text(run, "precision");
    const char *bytes = entity_figure(run, "weight_bits")    ? "weight_bits / 8"
                        : text_among(precision, "fp32 tf32") ? "4"
                        : text_is(precision, "fp8")          ? "1"
                        : text_is(precision, "fp4")          ? "0.5"
                                                             : "2";
    derive_optional(run, "weights_gb", "model.params * %s / 1e9", bytes);
    derive_optional(run, "total_memory_gb", "gpus * accelerator.memory_gb");
    derive_optional(run, "memory_share", "memory_used_gb / accelerator.memory_gb");
    if (entity_is(run, "mode", "forward"))
        derive_optional(run, "mbu", "weights_gb / step_time_s / accelerator.memory_bw_gb_s");
    if (serving)
        derive_optional(run, "mbu",
                        "weights_gb * model.active_params / model.params * tokens_per_s / concurrency / (gpus * "
                        "accelerator.memory_bw_gb_s)");
    if (!derive_optional(run, "bound",
                         "if(mfu < 0.05 and mbu < 0.05, 'neither', if(mfu > mbu, 'compute', 'bandwidth'))"))
        return;
    derive_optional(run, "ridge_flops_per_byte", "peak_tflops * 1000 / accelerator.memory_bw_gb_s");
    derive_optional(run, "flops_per_byte", "ridge_flops_per_byte * mfu / mbu");
}

static const char *highest_peak(const Entity *run) {
    static const char *const peaks[] = {"dense_fp4_tflops", "dense_fp8_tflops", "dense_bf16_tflops"};
    for (guint i = 0; i < G_N_ELEMENTS(peaks); i++)
        if (entity_figure(entity_link(run, "accelerator"), peaks[i]))
            return peaks[i];
    return run_peak_key(run);
}

/* Where the precision or mode is a guess, the run is judged at the value kindest to it. */
static void derive_soundness(const Model *model, Entity *run) {
    gboolean any_precision = run_is_guessing(model, run, "precision");
    gboolean any_mode = run_is_guessing(model, run, "mode") && entity_is(run, "mode", "training");
    const char *mfu = entity_figure(run, "mfu") ? "mfu" : NULL, *weights = "weights_gb";
    if (mfu && !entity_figure(run, "mfu")->formula && entity_figure(run, "tflops_per_gpu") &&
        entity_figure(run, "peak_tflops"))
        mfu = "max(mfu, tflops_per_gpu / peak_tflops)";
    if (mfu && any_precision && entity_figure(run, "peak_tflops"))
        mfu = text_intern("%s * peak_tflops / accelerator.%s", mfu, highest_peak(run));
    if (mfu)
        derive_optional(run, "least_mfu", "%s%s", mfu, any_mode ? " / 3" : "");
    if (run_is_guessing_weights(model, run))
        weights = "model.params * 0.5 / 1e9";
    derive_optional(run, "least_memory_share", "%s / total_memory_gb", weights);
    static const char *const tests[] = {"max(least_mfu, least_memory_share)", "least_mfu", "least_memory_share"};
    for (guint i = 0; i < G_N_ELEMENTS(tests); i++)
        derive_optional(run, "sound", "if(%s > 1, 'no', 'yes')", tests[i]);
}

static void derive_energy(Entity *run) {
    const char *rating =
        entity_figure(entity_link(run, "accelerator"), "tdp_w") ? "accelerator.tdp_w" : "power_limit_w";
    gboolean measured = entity_figure(run, "gpu_w") != NULL;
    measured |= derive_optional(run, "facility_w_per_gpu", "system_power_w / gpus * pue") != NULL;
    derive_optional(run, "facility_w_per_gpu", "(gpu_w + %s * (host_overhead - 1)) * pue", rating);
    derive_optional(run, "facility_w_per_gpu", "gpu_w * host_overhead * pue");
    derive_optional(run, "facility_w_per_gpu", "%s * host_overhead * power_draw * pue", rating);
    derive_optional(run, "joules_per_token", "facility_w_per_gpu / tokens_per_s_per_gpu");
    derive_optional(run, "kwh_per_mtok", "joules_per_token / 3.6");
    derive_optional(run, "cluster_kw", "facility_w_per_gpu * gpus / 1000");
    derive_optional(run, "power_share", "gpu_w / %s", rating);
    if (entity_figure(run, "facility_w_per_gpu"))
        entity_set_text(run, "power_basis", measured ? "measured" : "rated");
}

static void derive_all_reduce(const Model *model, Entity *run) {
    const char *bytes = "2 * (gpus - 1) / gpus * 2 * model.params / 1e9";
    if (!entity_is(run, "mode", "training") || !(entity_number(model_as_stated(model, run), "gpus") > 1))
        return;
    derive_optional(run, "allreduce_s", "%s / (accelerator.link_gb_s / 2)", bytes);
    const GPtrArray *tests = ledger_entities(model->ledger, "collective");
    for (guint i = 0; i < tests->len && !entity_link(run, "collective"); i++) {
        const Entity *hardware = entity_link(tests->pdata[i], "accelerator");
        const char *operation = entity_text(tests->pdata[i], "operation");
        if (hardware && hardware == entity_link(run, "accelerator") &&
            (!operation || text_among(operation, "all_reduce all-reduce allreduce")))
            entity_set_link(run, "collective", tests->pdata[i]);
    }
    derive_optional(run, "allreduce_measured_s", "%s / collective.peak_busbw_gb_s", bytes);
}

/* As solid as the least solid of the run's own inputs under its speed. */
static void describe(const Model *model, Entity *run) {
    const char *rate = runs_rate(run, run);
    g_autoptr(GPtrArray) sources = figure_sources(entity_figure(run, rate));
    gboolean measured = FALSE;
    for (guint i = 0; i < sources->len; i++) {
        const Figure *input = sources->pdata[i];
        if (input->entity != run || text_among(input->column, "gpus global_batch seq_len"))
            continue;
        entity_set_text(run, "speed_source", ledger_cite(run->ledger, input->place));
        measured = input->basis == BASIS_MEASURED;
    }
    entity_set_text(run, "speed_basis", !rate ? NULL : measured ? "measured" : "stated");
    entity_set_text(run, "precision_name", names_precision(run));
    const Figure *mfu = entity_figure(run, "mfu");
    if (mfu && mfu->formula && run_is_guessing(model, run, "precision"))
        entity_set_text(run, "mfu_condition", text_intern("if %s", names_precision(run)));
    entity_set_text(run, "tokens_are",
                    entity_is(run, "mode", "serving")   ? "output tokens"
                    : entity_is(run, "mode", "forward") ? "tokens read"
                                                        : "tokens");
}

void runs_add(Model *model) {
    const GPtrArray *records = model->briefing->records[SECTION_RUNS];
    for (guint i = 0; i < records->len && model->ledger->figures->len <= LIMIT_FIGURES; i++) {
        Entity *run = inputs_add_entity(model, SECTION_RUNS, records->pdata[i]);
        entity_set_link(run, "accelerator",
                        model_refer(model, "accelerator", record_fact(records->pdata[i], "accelerator")));
        entity_set_link(run, "model", model_refer(model, "model", record_fact(records->pdata[i], "model")));
        for (const Key *key = schema_section(SECTION_RUNS)->keys; key->name; key++)
            if (key->fallback && !entity_text(run, key->name))
                entity_set_text(run, key->name, key->fallback);
        derive_flops(run);
        derive_speed(run);
        derive_use(run);
        derive_soundness(model, run);
        derive_energy(run);
        derive_all_reduce(model, run);
        describe(model, run);
    }
    names_give_runs(model);
}
