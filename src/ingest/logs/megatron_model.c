/* Builds a shape from Megatron Core's settings, and takes the reading of it that gives the printed count. */
#include "ingest/logs/megatron_model.h"

#include "base/text.h"
#include "ingest/logs/fields.h"
#include "ingest/logs/model_shape.h"
#include "ingest/logs/settings.h"
#include "ingest/proof/training.h"

#include <string.h>

/* The estimate is printed in billions, with two decimals. */
#define ESTIMATE_ROUNDING 5e6

static void choose(Record *shape, const char *key, gboolean truth, const char *from) {
    record_set_text(shape, key, truth ? "yes" : "no", record_place(shape, from));
}

/* The 1s of a list with an item for each layer; NAN unless it is such a list. */
static double count_ones(const char *list, double layers) {
    double items = 0;
    double ones = 0;
    for (; list && *list; list++) {
        if (!strchr("[], 01", *list))
            return NAN;
        items += *list == '0' || *list == '1';
        ones += *list == '1';
    }
    return items == layers ? ones : NAN;
}

/* A frequency is such a list, or the number of layers to each one with experts, or with full attention. */
static gboolean count_layers(Record *shape) {
    double layers = shape_size(shape, "layers");
    const char *key =
        settings_is_on(shape, "hybrid_layer_pattern") ? "hybrid_layer_pattern" : "hybrid_override_pattern";
    if (settings_is_on(shape, key) && record_text(shape, key)) {
        if (isnan(layers))
            record_remove(shape, "layers");
        return shape_take_pattern(shape, record_text(shape, key), record_place(shape, key));
    }
    const char *list = record_text(shape, "moe_layer_freq");
    double moe_layers = list && !text_is(list, "no") ? count_ones(list, layers)
                                                     : ceil(layers / record_number(shape, "moe_layer_freq", 1));
    record_set_number(shape, "moe_layers", moe_layers, record_place(shape, "moe_layer_freq"));
    const char *variant =
        record_text(shape, settings_is_on(shape, "linear_attention_type") ? "linear_attention_type"
                                                                          : "experimental_attention_variant");
    if (text_is(variant, "gated_delta_net"))
        return record_set_number(shape, "linear_layers",
                                 field_either(count_ones(record_text(shape, "linear_attention_freq"), layers),
                                              layers - floor(layers / shape_size(shape, "linear_attention_freq"))),
                                 record_place(shape, "linear_attention_freq")) != NULL;
    return (!variant || text_among(variant, "no dsa")) && !settings_is_on(shape, "is_hybrid") &&
           !settings_is_on(shape, "is_hybrid_model") && !settings_is_on(shape, "heterogeneous_layers_config_path") &&
           (!isnan(moe_layers) || !(shape_size(shape, "experts") > 1));
}

/* The size is a pair, "(128, 0)", of which the first is how far a token looks back. */
static void add_windows(Record *shape) {
    const char *size = record_text(shape, "window_size");
    double layers = shape_size(shape, "layers");
    double window = NAN;
    if (!size || !field_scan(size + strspn(size, "(["), &window))
        return;
    double full_layers = floor(layers / record_number(shape, "window_attn_skip_freq", INFINITY));
    record_set_number(shape, "window", window, record_place(shape, "window_size"));
    record_set_number(
        shape, "window_layers",
        field_either(count_ones(record_text(shape, "window_attn_skip_freq"), layers), layers - full_layers),
        record_place(shape, "window_size"));
}

static void add_sizes(const Record *settings, Record *shape) {
    settings_copy_first(settings, "preset_vocab padded_vocab_size vocab_size", shape, "vocab");
    if (!record_fact(settings, "group_query_attention") || settings_is_on(settings, "group_query_attention"))
        settings_copy_first(settings, "num_query_groups num_key_value_heads", shape, "kv_heads");
    if (!settings_is_on(settings, "multi_latent_attention")) {
        record_remove(shape, "kv_rank");
        record_remove(shape, "v_dim");
    }
    Place place = record_place(shape, "layers");
    if (isnan(shape_size(shape, "mamba_heads")))
        record_set_number(shape, "mamba_heads", 2 * shape_size(shape, "hidden") / shape_size(shape, "mamba_head_dim"),
                          place);
    record_set_number(shape, "linear_keys",
                      shape_size(shape, "linear_num_key_heads") * shape_size(shape, "linear_key_head_dim"), place);
    record_set_number(shape, "linear_values",
                      shape_size(shape, "linear_num_value_heads") * shape_size(shape, "linear_value_head_dim"), place);
}

static void add_switches(const Record *settings, Record *shape) {
    const char *activation = record_text(settings, "activation");
    gboolean is_known =
        activation && (strstr(activation, "glu") || strstr(activation, "gelu") || strstr(activation, "relu"));
    if (is_known && !record_fact(settings, "gated"))
        choose(shape, "gated", strstr(activation, "glu") != NULL, "activation");
    if (settings_is_on(settings, "quick_geglu") || settings_is_on(settings, "geglu"))
        choose(shape, "gated", TRUE, settings_is_on(settings, "geglu") ? "geglu" : "quick_geglu");
    if (record_fact(settings, "untied"))
        choose(shape, "tied", !settings_is_on(settings, "untied"), "untied");
}

/* The first rank counts what it holds, which is a known share of the model unless stages or experts are split. */
static Fact *put_exact_count(const Record *settings, Record *to, const char *key) {
    gboolean splits_experts = shape_size(settings, "experts") > 1 && record_number(settings, "ep", 0) != 1;
    double count = shape_size(settings, "rank_params") * shape_size(settings, "tp");
    if (record_number(settings, "pp", 0) != 1 || splits_experts)
        return NULL;
    return record_set_number(to, key, count, record_place(settings, "rank_params"));
}

/* A dump may not say whether the embeddings are tied, and then the count does. */
static gboolean fit(Record *shape, double printed, double rounding) {
    if (shape_gives(shape, printed, rounding) || record_fact(shape, "tied"))
        return shape_gives(shape, printed, rounding);
    choose(shape, "tied", TRUE, "layers");
    if (shape_gives(shape, printed, rounding))
        return TRUE;
    record_remove(shape, "tied");
    return FALSE;
}

/* Megatron's estimate is only a formula over the settings, which knows no gate but SwiGLU and no layer but a
 * transformer's. So it tells something only of a plain model whose dump is partial. */
static gboolean is_estimate_telling(const Record *settings, const Record *shape) {
    if (!(shape_size(settings, "params") > 0) || settings_is_final(settings, "hidden") ||
        record_has_any(shape, "kv_rank mamba_layers linear_layers") || shape_size(shape, "experts") > 1)
        return FALSE;
    g_autoptr(Record) ungated = record_copy(shape);
    choose(ungated, "gated", FALSE, "layers");
    return !settings_is_on(shape, "gated") || !fit(ungated, shape_size(settings, "params"), ESTIMATE_ROUNDING);
}

void megatron_model_describe(const Record *settings, Record *run) {
    g_autoptr(Record) shape = record_copy(settings);
    add_sizes(settings, shape);
    add_switches(settings, shape);
    add_windows(shape);
    gboolean knows_layers = count_layers(shape);
    gboolean is_transformer =
        knows_layers && !settings_is_on(shape, "mamba_layers") && !settings_is_on(shape, "linear_layers");
    gboolean is_mixture = shape_size(shape, "experts") > 1;
    gboolean is_whole = knows_layers && isfinite(model_weights_count(shape).params);

    const Fact *printed = put_exact_count(settings, shape, "printed");
    double rounding = printed ? 0 : ESTIMATE_ROUNDING;
    if (!printed && (is_whole ? is_estimate_telling(settings, shape) : is_transformer))
        settings_copy_first(settings, "params", shape, "printed");
    double count = shape_size(shape, "printed");
    gboolean ties = is_whole && count > 0 && fit(shape, count, rounding);
    /* With no more than a count, a mixture's idle experts would pass for active ones. */
    if (is_whole && (ties || is_mixture || isnan(count))) {
        shape_describe(shape, run, "model.");
        record_put(run, WITNESS_PARAMS, record_fact(shape, "printed"));
        return;
    }
    record_remove(shape, "vocab");
    if (is_transformer)
        shape_describe(shape, run, "model.");
    Fact *size = is_mixture ? NULL : record_put(run, "model.params", record_fact(shape, "printed"));
    if (is_whole)
        fact_infer(size, "the printed count, because the shape that the log prints does not give it");
}
