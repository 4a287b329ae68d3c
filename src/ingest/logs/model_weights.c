/* Counts a model's parameters, one kind of layer at a time. */
#include "ingest/logs/model_weights.h"

#include "ingest/logs/fields.h"
#include "ingest/logs/settings.h"

typedef struct {
    double matrix; /* that one token passes through */
    double idle;   /* in the experts that it does not */
    double small;  /* norms and biases */
} Weights;

typedef struct {
    double heads;
    double kv_heads;
    double key_size;
    double value_size;
    gboolean shares_kv; /* its keys serve as its values */
} Heads;

double shape_size(const Record *shape, const char *key) {
    double size = record_number(shape, key, NAN);
    return size > 0 ? size : NAN;
}

static double size_or(const Record *shape, const char *key, double otherwise) {
    return field_either(shape_size(shape, key), otherwise);
}

static Heads main_heads(const Record *shape) {
    double heads = shape_size(shape, "heads");
    if (shape_size(shape, "kv_rank") > 0)
        return (Heads){heads, heads, shape_size(shape, "nope_dim") + size_or(shape, "rope_dim", 0),
                       shape_size(shape, "v_dim")};
    double key_size = size_or(shape, "head_dim", floor(shape_size(shape, "hidden") / heads));
    return (Heads){heads, size_or(shape, "kv_heads", heads), key_size, size_or(shape, "v_dim", key_size),
                   shape_size(shape, "o_rank") > 0};
}

static Heads other_heads(const Record *shape) {
    Heads usual = main_heads(shape);
    return (Heads){size_or(shape, "other_heads", usual.heads), size_or(shape, "other_kv_heads", usual.kv_heads),
                   size_or(shape, "other_head_dim", usual.key_size),
                   size_or(shape, "other_v_dim", size_or(shape, "other_head_dim", usual.value_size)),
                   settings_is_on(shape, "other_shares_kv")};
}

static Weights attention_layer(const Record *shape, Heads heads) {
    double hidden = shape_size(shape, "hidden");
    double queries = heads.heads * heads.key_size;
    double values = heads.heads * heads.value_size;
    double kv_rank = size_or(shape, "kv_rank", 0);
    double o_rank = size_or(shape, "o_rank", 0);
    double q_rank = kv_rank + o_rank > 0 ? size_or(shape, "q_rank", 0) : 0;
    double matrix = q_rank > 0 ? q_rank * (hidden + queries) : hidden * queries;
    matrix += o_rank > 0 ? o_rank * (values + shape_size(shape, "o_groups") * hidden) : values * hidden;
    matrix += settings_is_on(shape, "output_gate") ? hidden * values : 0;
    if (kv_rank > 0)
        return (Weights){matrix + hidden * (kv_rank + size_or(shape, "rope_dim", 0)) +
                             kv_rank * heads.heads * (shape_size(shape, "nope_dim") + heads.value_size),
                         0, q_rank + kv_rank};
    double keys_and_values = heads.kv_heads * (heads.key_size + (heads.shares_kv ? 0 : heads.value_size));
    gboolean all_bias = settings_is_on(shape, "all_bias");
    double small = (all_bias || settings_is_on(shape, "qkv_bias") ? queries + keys_and_values : 0) +
                   (all_bias ? hidden : 0) + (settings_is_on(shape, "qk_norm") ? 2 * heads.key_size : 0);
    return (Weights){matrix + hidden * keys_and_values, 0, small};
}

static Weights mamba_layer(const Record *shape) {
    double heads = shape_size(shape, "mamba_heads");
    double inner = field_either(size_or(shape, "mamba_inner", heads * shape_size(shape, "mamba_head_dim")),
                                shape_size(shape, "mamba_expand") * shape_size(shape, "hidden"));
    double rank = shape_size(shape, "mamba_rank");
    if (rank > 0)
        return (Weights){inner * (3 * shape_size(shape, "hidden") + 2 * rank + 2 * shape_size(shape, "mamba_state")), 0,
                         inner * shape_size(shape, "mamba_state")};
    double states = 2 * shape_size(shape, "mamba_groups") * shape_size(shape, "mamba_state");
    return (Weights){shape_size(shape, "hidden") * (3 * inner + states + heads), 0, inner};
}

/* Queries and keys, then values, a gate and the output. */
static Weights linear_layer(const Record *shape) {
    double wide_parts = settings_is_on(shape, "linear_small_gate") ? 2 : 3;
    return (Weights){shape_size(shape, "hidden") *
                     (2 * shape_size(shape, "linear_keys") + wide_parts * shape_size(shape, "linear_values"))};
}

/* A table that is looked up, and three projections. */
static Weights layer_embedding(const Record *shape) {
    double width = size_or(shape, "layer_embedding_dim", 0);
    return (Weights){3 * width * shape_size(shape, "hidden"), 0,
                     width * size_or(shape, "layer_vocab", shape_size(shape, "vocab"))};
}

static double feed_forward_matrices(const Record *shape) {
    return !record_fact(shape, "gated") ? NAN : settings_is_on(shape, "gated") ? 3 : 2;
}

static Weights dense_layer(const Record *shape) {
    double hidden = shape_size(shape, "hidden");
    double width = shape_size(shape, "ffn");
    return (Weights){feed_forward_matrices(shape) * hidden * width, 0,
                     settings_is_on(shape, "all_bias") ? width + hidden : 0};
}

static Weights expert_layer(const Record *shape) {
    double hidden = shape_size(shape, "hidden");
    double narrow = size_or(shape, "expert_hidden", hidden);
    double matrices = feed_forward_matrices(shape);
    double expert = matrices * narrow * size_or(shape, "expert_ffn", shape_size(shape, "ffn"));
    double experts = shape_size(shape, "experts");
    double used = shape_size(shape, "top_k") <= experts ? shape_size(shape, "top_k") : NAN;
    double common =
        hidden * (matrices * size_or(shape, "shared_ffn", 0) + experts + (narrow != hidden ? 2 * narrow : 0));
    return (Weights){used * expert + common, (experts - used) * expert};
}

/* A kind of layer that the model does not have may lack its sizes. */
static void add_layers(Weights *sum, double count, Weights each) {
    if (count == 0)
        return;
    sum->matrix += count > 0 ? count * each.matrix : NAN;
    sum->idle += count * each.idle;
    sum->small += count * each.small;
}

ModelWeights model_weights_count(const Record *shape) {
    double layers = shape_size(shape, "layers");
    double hidden = shape_size(shape, "hidden");
    double mamba = size_or(shape, "mamba_layers", 0);
    double linear = size_or(shape, "linear_layers", 0);
    double conv = size_or(shape, "conv_layers", 0);
    double others = size_or(shape, "other_layers", 0);
    double attention = record_number(shape, "attention_layers", layers - mamba - linear - conv);
    double moe = shape_size(shape, "experts") > 1 ? MIN(record_number(shape, "moe_layers", layers), layers) : 0;
    double dense = record_number(shape, "dense_layers", layers - moe);
    Heads usual = main_heads(shape);
    Heads other = other_heads(shape);

    double norms = attention + mamba + linear + conv + moe + dense + 1;
    Weights sum = {0, 0, norms * hidden * (settings_is_on(shape, "all_bias") ? 2 : 1)};
    add_layers(&sum, attention - others, attention_layer(shape, usual));
    add_layers(&sum, others, attention_layer(shape, other));
    add_layers(&sum, mamba, mamba_layer(shape));
    add_layers(&sum, linear, linear_layer(shape));
    add_layers(&sum, conv, (Weights){4 * hidden * hidden});
    add_layers(&sum, layers, layer_embedding(shape));
    add_layers(&sum, size_or(shape, "borrowing_layers", 0),
               (Weights){-hidden * usual.kv_heads * (usual.key_size + usual.value_size)});
    add_layers(&sum, dense, dense_layer(shape));
    add_layers(&sum, moe, expert_layer(shape));

    double width = size_or(shape, "embedding_dim", hidden);
    double embedding = shape_size(shape, "vocab") * width;
    double matrix = sum.matrix + embedding + (width != hidden ? 2 * width * hidden : 0);
    double active =
        matrix + sum.small + size_or(shape, "positions", 0) * hidden + (settings_is_on(shape, "tied") ? 0 : embedding);
    double other_work =
        other.heads * (other.key_size + other.value_size) / (usual.heads * (usual.key_size + usual.value_size));
    return (ModelWeights){
        active + sum.idle, active,           matrix,
        usual.key_size,    usual.value_size, attention + (others > 0 ? others * (other_work - 1) : 0)};
}
