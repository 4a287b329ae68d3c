/* From a shape to a model's facts. */
#include "ingest/logs/model_shape.h"

#include "base/text.h"
#include "ingest/logs/fields.h"
#include "ingest/logs/settings.h"

#include <string.h>

/* Biases and norms, which shapes leave out or count loosely, are within this share of a model. */
#define SMALL_PARTS 0.01

static gboolean has_experts(const Record *shape) {
    return shape_size(shape, "experts") > 1;
}

typedef struct {
    const Record *shape;
    Record *to;
    const char *prefix;
} Description;

/* Its place is that of the shape's `from`, else of its layers. */
static Fact *give(const Description *description, const char *key, Value value, const char *from) {
    const Fact *source = record_fact(description->shape, from);
    Fact *fact = record_set(description->to, text_intern("%s%s", description->prefix, key), value,
                            record_place(description->shape, source ? from : "layers"));
    if (fact && source && source->inferred)
        fact_infer(fact, "%s", source->note);
    return fact;
}

static void give_size(const Description *description, const char *key, double size) {
    Fact *fact = give(description, key, value_number(size), "layers");
    if (fact)
        fact->note = intern("counted from the shape");
}

static void give_shape(const Description *description, ModelWeights weights) {
    const Record *shape = description->shape;
    gboolean is_whole = isfinite(weights.params);
    gboolean is_latent = shape_size(shape, "kv_rank") > 0;
    static const char *const plain[] = {"layers", "hidden", "heads", "vocab"};
    for (gsize i = 0; i < G_N_ELEMENTS(plain); i++)
        give(description, plain[i], value_number(shape_size(shape, plain[i])), plain[i]);
    give(description, "kv_heads",
         value_number(field_either(shape_size(shape, "kv_heads"), is_whole ? shape_size(shape, "heads") : NAN)),
         "kv_heads");
    give(description, "head_dim", value_number(weights.key_size), "head_dim");
    give(description, "qk_dim", value_number(weights.key_size), is_latent ? "nope_dim" : "head_dim");
    give(description, "v_dim", value_number(weights.value_size), is_latent ? "v_dim" : "head_dim");
    if (weights.attention_layers != shape_size(shape, "layers"))
        give(description, "attention_layers", value_number(weights.attention_layers), "attention_layers");
    if (shape_size(shape, "window") > 0 && shape_size(shape, "window_layers") > 0) {
        give(description, "window", value_number(shape_size(shape, "window")), "window");
        give(description, "window_layers", value_number(shape_size(shape, "window_layers")), "window_layers");
    }
    const char *width = has_experts(shape) && shape_size(shape, "expert_ffn") > 0 ? "expert_ffn" : "ffn";
    give(description, "ffn", value_number(shape_size(shape, width)), width);
    if (record_fact(shape, "gated"))
        give(description, "gated", value_text(settings_is_on(shape, "gated") ? "yes" : "no"), "gated");
    if (is_whole || record_fact(shape, "tied"))
        give(description, "tied", value_text(settings_is_on(shape, "tied") ? "yes" : "no"), "tied");
    if (has_experts(shape)) {
        give(description, "experts", value_number(shape_size(shape, "experts")), "experts");
        give(description, "top_k", value_number(shape_size(shape, "top_k")), "top_k");
    }
}

/* What the ledger's formula makes of a dense model's keys. */
static double plain_matrix_weights(const Record *shape, ModelWeights weights) {
    double heads = shape_size(shape, "heads");
    double widths = 2 * (heads + field_either(shape_size(shape, "kv_heads"), heads)) * weights.key_size +
                    (settings_is_on(shape, "gated") ? 3 : 2) * shape_size(shape, "ffn");
    return shape_size(shape, "hidden") * (shape_size(shape, "layers") * widths + shape_size(shape, "vocab"));
}

gboolean shape_describe(const Record *shape, Record *to, const char *prefix) {
    Description description = {shape, to, prefix};
    ModelWeights weights = model_weights_count(shape);
    if (!(shape_size(shape, "layers") > 0))
        return FALSE;
    give_shape(&description, weights);
    if (!isfinite(weights.params))
        return FALSE;
    give_size(&description, "params", weights.params);
    give_size(&description, "active_params", weights.active_params);
    give_size(&description, "matrix_weights", weights.matrix_weights);
    record_fact(to, text_intern("%smatrix_weights", prefix))->worked_out =
        !has_experts(shape) && weights.matrix_weights == plain_matrix_weights(shape, weights);
    return TRUE;
}

gboolean shape_gives(const Record *shape, double printed, double rounding) {
    return fabs(model_weights_count(shape).params - printed) <= rounding + SMALL_PARTS * printed;
}

/* A bar parts the stages of a pipeline. What follows a slash predicts further tokens, and is no part of the model. */
gboolean shape_take_pattern(Record *shape, const char *pattern, Place place) {
    static const char symbols[] = "M*-EG";
    static const char *const keys[] = {"mamba_layers", "attention_layers", "dense_layers", "moe_layers",
                                       "linear_layers"};
    double counts[G_N_ELEMENTS(keys)] = {0};
    double layers = 0;
    for (const char *at = pattern; *at && *at != '/'; at++) {
        const char *symbol = strchr(symbols, *at);
        if (!symbol && *at != '|')
            return FALSE;
        if (symbol)
            counts[symbol - symbols]++;
        layers += symbol != NULL;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        record_set_number(shape, keys[i], counts[i], place);
    if (!record_fact(shape, "layers"))
        record_set_number(shape, "layers", layers, place);
    return layers == shape_size(shape, "layers");
}

double shape_size_in_name(const char *name) {
    for (const char *at = name; *at; at++) {
        double billions = 0;
        const char *end = g_ascii_isdigit(*at) ? field_scan(at, &billions) : NULL;
        if (end && g_ascii_tolower(*end) == 'b' && !g_ascii_isalpha(end[1]))
            return at > name && at[-1] == 'x' ? NAN : billions * 1e9;
        at = end ? end - 1 : at;
    }
    return NAN;
}

void shape_check_name(Record *run) {
    const char *name = record_text(run, "model_name");
    double named = name ? shape_size_in_name(name) : NAN;
    double hidden = record_number(run, "model.hidden", NAN);
    double rough = record_has_any(run, "model.experts model.attention_layers")
                       ? NAN
                       : 12 * record_number(run, "model.layers", NAN) * hidden * hidden;
    double params = record_number(run, "model.params", NAN);
    double active = record_number(run, "model.active_params", params);
    gboolean is_other_size = isnan(params) ? fabs(log(rough / named)) > log(2.5)
                                           : MIN(fabs(log(params / named)), fabs(log(active / named))) > log(1.35);
    if (is_other_size)
        record_remove(run, "model_name");
}
