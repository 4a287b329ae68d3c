/* Counts the layers of each kind in a config.json. */
#include "ingest/logs/config_layers.h"

#include "base/text.h"
#include "ingest/logs/fields.h"
#include "ingest/logs/model_shape.h"
#include "ingest/logs/settings.h"

#define FULL_KINDS "full_attention attention global"
#define WINDOW_KINDS "sliding_attention chunked_attention local"
#define SPARSE_KINDS "compressed_sparse_attention heavily_compressed_attention deepseek_sparse_attention"
#define LINEAR_KINDS "linear_attention mamba"

static json_object *list_at(json_object *config, const char *name) {
    json_object *list = json_object_object_get(config, name);
    return json_object_is_type(list, json_type_array) ? list : NULL;
}

static double list_length(json_object *config, const char *name) {
    return list_at(config, name) ? (double)json_object_array_length(list_at(config, name)) : NAN;
}

/* Of the items that are one of `words`. NAN where there is no list. */
static double count_items(json_object *list, const char *words) {
    double count = list ? 0 : NAN;
    for (gsize i = 0; list && i < json_object_array_length(list); i++)
        count += text_among(json_object_get_string(json_object_array_get_idx(list, i)), words);
    return count;
}

static const char *first_other_item(json_object *list, const char *words) {
    for (gsize i = 0; list && i < json_object_array_length(list); i++) {
        const char *item = json_object_get_string(json_object_array_get_idx(list, i));
        if (item && !text_among(item, words) && g_utf8_validate(item, -1, NULL))
            return intern(item);
    }
    return NULL;
}

static void set_size(Record *shape, const char *key, double size) {
    record_set_number(shape, key, size, shape->place);
}

static double count_moe_layers(const Record *shape, json_object *config) {
    double flagged = field_either(count_items(list_at(config, "moe_layer_freq"), "1 true"),
                                  count_items(list_at(config, "mlp_layer_types"), "sparse moe hash_moe"));
    double later = shape_size(shape, "layers") - record_number(shape, "dense_first", 0);
    double regular = floor(later / MAX(record_number(shape, "moe_every", 1), 1)) -
                     field_either(list_length(config, "mlp_only_layers"), 0);
    return field_either(flagged, field_either(list_length(config, "moe_layers"), MAX(regular, 0)));
}

/* Nemotron-H's layers each do one thing, where a transformer's have attention and a feed-forward. */
static const char *count_single_layers(Record *shape, json_object *kinds) {
    if (record_text(shape, "pattern"))
        return shape_take_pattern(shape, record_text(shape, "pattern"), record_place(shape, "pattern"))
                   ? NULL
                   : record_text(shape, "pattern");
    if (kinds && !record_fact(shape, "layers"))
        set_size(shape, "layers", (double)json_object_array_length(kinds));
    set_size(shape, "mamba_layers", count_items(kinds, LINEAR_KINDS));
    set_size(shape, "attention_layers", count_items(kinds, FULL_KINDS));
    set_size(shape, "moe_layers", count_items(kinds, "moe"));
    set_size(shape, "dense_layers", count_items(kinds, "mlp"));
    return first_other_item(kinds, FULL_KINDS " " LINEAR_KINDS " moe mlp");
}

static void count_linear_layers(Record *shape, json_object *config, json_object *kinds) {
    double layers = shape_size(shape, "layers");
    double count = field_either(count_items(kinds, LINEAR_KINDS),
                                layers - floor(layers / shape_size(shape, "full_attention_interval")));
    /* MiniMax marks each layer of linear attention with a 0. */
    count = field_either(count, count_items(list_at(config, "attn_type_list"), "0"));
    count = field_either(count, layers - floor(layers / shape_size(shape, "attn_layer_period")));
    if (json_object_object_get_ex(config, "attn_layer_indices", NULL))
        count = layers - field_either(list_length(config, "attn_layer_indices"), 0);
    set_size(shape, record_fact(shape, "mamba_state") ? "mamba_layers" : "linear_layers", count);
    set_size(shape, "linear_keys",
             shape_size(shape, "linear_num_key_heads") * shape_size(shape, "linear_key_head_dim"));
    set_size(shape, "linear_values",
             shape_size(shape, "linear_num_value_heads") * shape_size(shape, "linear_value_head_dim"));
}

/* Kimi's and MiniMax's linear attention has keys as wide as its values. */
static void add_linear_widths(Record *shape, json_object *config, const char *family) {
    json_object *kimi = json_object_object_get(config, "linear_attn_config");
    double width = shape_size(shape, "linear_num_heads") * shape_size(shape, "linear_head_dim");
    if (list_at(kimi, "kda_layers")) {
        width = json_object_get_double(json_object_object_get(kimi, "num_heads")) *
                json_object_get_double(json_object_object_get(kimi, "head_dim"));
        set_size(shape, "linear_layers", list_length(kimi, "kda_layers"));
    }
    if (width > 0)
        set_size(shape, "linear_small_gate",
                 !json_object_get_boolean(json_object_object_get(kimi, "use_full_rank_gate")));
    else if (g_str_has_prefix(family, "minimax"))
        width = field_either(shape_size(shape, "heads") * shape_size(shape, "head_dim"), shape_size(shape, "hidden"));
    set_size(shape, "linear_keys", width);
    set_size(shape, "linear_values", width);
}

/* LFM2 has short convolutions where it has no attention, and may state its feed-forward's width before the gate. */
static void count_convolutions(Record *shape, json_object *config, json_object *kinds) {
    set_size(
        shape, "conv_layers",
        field_either(count_items(kinds, "conv"), shape_size(shape, "layers") - list_length(config, "full_attn_idxs")));
    double step = record_number(shape, "block_multiple_of", 1);
    double width = floor(2 * shape_size(shape, "ffn") / 3) * record_number(shape, "block_ffn_dim_multiplier", 1);
    if (settings_is_on(shape, "block_auto_adjust_ff_dim"))
        set_size(shape, "ffn", ceil(floor(width) / step) * step);
}

/* What a family does without saying so. */
static void add_family_layers(Record *shape, const char *family) {
    double layers = shape_size(shape, "layers");
    if (text_is(family, "falcon_h1")) {
        set_size(shape, "mamba_layers", layers);
        set_size(shape, "attention_layers", layers);
    }
    if (text_among(family, "mistral mixtral phi3 starcoder2") && !record_fact(shape, "window_layers"))
        set_size(shape, "window_layers", layers);
    if (settings_is_on(shape, "use_double_wide_mlp"))
        set_size(shape, "dense_layers", layers + record_number(shape, "borrowing_layers", 0));
}

/* Sparse attention picks so many tokens, beside any window. */
static void count_windows(Record *shape, json_object *config, json_object *kinds) {
    double layers = shape_size(shape, "layers");
    double local =
        field_either(count_items(kinds, WINDOW_KINDS), count_items(list_at(config, "hybrid_layer_pattern"), "1"));
    local = field_either(local, layers - floor(layers / shape_size(shape, "sliding_window_pattern")));
    /* Gemma 4 gives the sizes of its global layers, every sixth, apart. MiMo gives those of its local ones. */
    if (json_object_object_get(config, "global_head_dim"))
        set_size(shape, "other_layers", field_either(layers - local, floor(layers / 6)));
    else if (record_has_any(shape, "other_heads other_kv_heads other_head_dim"))
        set_size(shape, "other_layers", local);
    if (shape_size(shape, "index_topk") > 0) {
        record_set_number(shape, "window", shape_size(shape, "index_topk") + record_number(shape, "window", 0),
                          record_place(shape, "index_topk"));
        local = layers;
    }
    set_size(shape, "window_layers", local);
}

/* Transformers 5 saves the layers whose sizes differ as "per_layer_config": {"05": {"head_dim": 512}, ...}. Returns
 * whether they are all alike, and differ only in their heads. */
static gboolean count_overridden_layers(Record *shape, json_object *overrides) {
    json_object *first = NULL;
    json_object_object_foreach(overrides, layer, sizes) {
        first = first ? first : sizes;
        if (!layer || !json_object_is_type(sizes, json_type_object) || !json_object_equal(first, sizes))
            return FALSE;
    }
    if (!first)
        return TRUE;
    json_object *head_dim = json_object_object_get(first, "head_dim");
    json_object *kv_heads = json_object_object_get(first, "num_key_value_heads");
    set_size(shape, "other_layers", json_object_object_length(overrides));
    set_size(shape, "other_head_dim", head_dim ? json_object_get_double(head_dim) : NAN);
    set_size(shape, "other_kv_heads", kv_heads ? json_object_get_double(kv_heads) : NAN);
    return json_object_object_length(first) == (head_dim != NULL) + (kv_heads != NULL);
}

/* A model cut down by a search lists each layer's parts. Their mean widths give the same count. */
static const char *count_searched_blocks(Record *shape, json_object *blocks) {
    double hidden = shape_size(shape, "hidden");
    double attention = 0, kv_heads = 0, dense = 0, widths = 0;
    for (gsize i = 0; i < json_object_array_length(blocks); i++) {
        json_object *mixer = json_object_object_get(json_object_array_get_idx(blocks, i), "attention");
        json_object *ffn = json_object_object_get(json_object_array_get_idx(blocks, i), "ffn");
        if (!mixer || !ffn || json_object_get_boolean(json_object_object_get(mixer, "replace_with_linear")) ||
            json_object_get_boolean(json_object_object_get(ffn, "replace_with_linear")))
            return "block_configs";
        if (!json_object_get_boolean(json_object_object_get(mixer, "no_op"))) {
            attention++;
            kv_heads +=
                shape_size(shape, "heads") / json_object_get_double(json_object_object_get(mixer, "n_heads_in_group"));
        }
        if (!json_object_get_boolean(json_object_object_get(ffn, "no_op"))) {
            dense++;
            double multiple = json_object_get_double(json_object_object_get(ffn, "ffn_mult"));
            widths += ceil(floor(2 * multiple * hidden / 3) / 256) * 256;
        }
    }
    set_size(shape, "attention_layers", attention);
    set_size(shape, "dense_layers", dense);
    fact_infer(record_set_number(shape, "kv_heads", round(kv_heads / attention), shape->place),
               "the mean of its layers");
    fact_infer(record_set_number(shape, "ffn", round(widths / dense), shape->place), "the mean of its layers");
    return NULL;
}

const char *config_count_layers(Record *shape, json_object *config, const char *family) {
    json_object *kinds =
        list_at(config, "layer_types") ? list_at(config, "layer_types") : list_at(config, "layers_block_type");
    if (g_str_has_prefix(family, "nemotron_h") || record_text(shape, "pattern"))
        return count_single_layers(shape, kinds);
    if (list_at(config, "block_configs"))
        return count_searched_blocks(shape, list_at(config, "block_configs"));
    set_size(shape, "moe_layers", count_moe_layers(shape, config));
    /* Gemma 4's experts stand beside each layer's feed-forward. */
    if (settings_is_on(shape, "enable_moe_block"))
        set_size(shape, "dense_layers", shape_size(shape, "layers"));
    count_linear_layers(shape, config, kinds);
    add_linear_widths(shape, config, family);
    if (record_fact(shape, "conv_L_cache"))
        count_convolutions(shape, config, kinds);
    count_windows(shape, config, kinds);
    add_family_layers(shape, family);
    json_object *overrides = json_object_object_get(config, "per_layer_config");
    if (json_object_is_type(overrides, json_type_object) && !count_overridden_layers(shape, overrides))
        return "per_layer_config";
    if (record_fact(shape, "mamba_state") && !(shape_size(shape, "mamba_layers") > 0))
        return "mamba";
    if (settings_is_on(shape, "linear_layers") && !record_fact(shape, "linear_values"))
        return "linear_attention";
    return first_other_item(kinds, FULL_KINDS " " WINDOW_KINDS " " SPARSE_KINDS " " LINEAR_KINDS " conv");
}
