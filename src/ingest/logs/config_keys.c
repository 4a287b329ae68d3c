/* Which members of a config.json bear on a model's size. */
#include "ingest/logs/config_keys.h"

#include "base/text.h"

/* A name with one of these words is of a size or of a kind of layer... */
#define WEIGHTY_WORDS                                                                                                  \
    "size sizes dim dims rank head heads layer layers expert experts groups pattern ffn mlp moe mamba ssm linear "     \
    "conv shared share gate gated gating glu intermediate kv attn attention block blocks mult hybrid latent ngram "    \
    "engram cross encoder loop loops"
/* ...unless it also has one of these. The heads that predict further tokens, and the small indexer of sparse attention,
 * are left out of published sizes too. */
#define HARMLESS_WORDS                                                                                                 \
    "token id ids rope nope rotary eps epsilon dropout pdrop drop loss bias norm layernorm ln window chunk scale "     \
    "scaling "                                                                                                         \
    "multiplier multipliers init initializer mtp nextn index indexer router routing topk vision image video audio mm " \
    "cache dtype "                                                                                                     \
    "softcapping softmax fp32 impl implementation flash kernel kernels output repeat overlap alibi temperature "       \
    "renormalize capacity aux max alpha hash sink upcast probs clip limit bidirectional sparse quantization fusion "   \
    "fused "                                                                                                           \
    "position positions summary act fn selection scalar beta beam strategy eigval dt time"
/* These are read as lists or objects, or repeat what other members say. */
#define OTHER_KNOWN_MEMBERS                                                                                            \
    "layer_types layers_block_type mlp_layer_types hybrid_layer_pattern moe_layers mlp_only_layers attn_type_list "    \
    "attn_config ffn_config linear_attn_config block_configs qk_head_dim ep_size num_expert_group n_expert_groups "    \
    "hc_mult attn_layer_indices attn_layer_offset expert_layer_offset full_attn_idxs block_dim conv_dim conv_dim_out " \
    "block_use_swiglu cross_attention_layers lm_head embd_layer use_logn_attn parallel_attn multi_query_attention "    \
    "attention_types attention_layers "                                                                                \
    "id2label label2id task_specific_params "                                                                          \
    "mamba_d_conv _sliding_window_pattern attn_res_block_size moe_layer_end_index attn_type "                          \
    "num_key_value_groups per_layer_config type_vocab_size dim_model_base global_attn_every_n_layers"

const Setting config_members[] = {
    {"model_type"},
    {"_name_or_path", "name"},
    {"num_hidden_layers", "layers"},
    {"n_layer", "layers"},
    {"n_layers", "layers"},
    {"num_layers", "layers"},
    {"hidden_size", "hidden"},
    {"n_embd", "hidden"},
    {"n_embed", "hidden"},
    {"d_model", "hidden"},
    {"num_attention_heads", "heads"},
    {"n_head", "heads"},
    {"n_heads", "heads"},
    {"num_heads", "heads"},
    {"attention_heads", "heads"},
    {"num_key_value_heads", "kv_heads"},
    {"num_kv_heads", "kv_heads"},
    {"n_head_kv", "kv_heads"},
    {"kv_n_heads", "kv_heads"},
    {"multi_query_group_num", "kv_heads"},
    {"multi_query"},
    {"new_decoder_architecture"},
    {"head_dim"},
    {"word_embed_proj_dim", "embedding_dim"},
    {"kv_channels", "head_dim"},
    {"intermediate_size", "ffn"},
    {"ffn_hidden_size", "ffn"},
    {"ffn_dim", "ffn"},
    {"n_inner", "ffn"},
    {"intermediate_size_mlp"},
    {"expansion_ratio"},
    {"padded_vocab_size", "vocab"},
    {"vocab_size", "vocab"},
    {"hidden_act", "activation"},
    {"hidden_activation", "activation"},
    {"activation_function", "activation"},
    {"tie_word_embeddings", "tied"},
    {"max_position_embeddings"},
    {"n_positions", "max_position_embeddings"},
    {"attention_bias", "qkv_bias"},
    {"add_qkv_bias", "qkv_bias"},
    {"n_routed_experts", "experts"},
    {"num_local_experts", "experts"},
    {"num_experts", "experts"},
    {"moe_num_experts", "experts"},
    {"num_experts_per_tok", "top_k"},
    {"num_experts_per_token", "top_k"},
    {"experts_per_token", "top_k"},
    {"moe_top_k", "top_k"},
    {"moe_topk", "top_k"},
    {"moe_k", "top_k"},
    {"moe_intermediate_size", "expert_ffn"},
    {"shared_expert_intermediate_size", "shared_ffn"},
    {"shared_intermediate_size", "shared_ffn"},
    {"n_shared_experts", "shared"},
    {"num_shared_experts", "shared"},
    {"moe_num_shared_experts", "shared"},
    {"first_k_dense_replace", "dense_first"},
    {"num_dense_layers", "dense_first"},
    {"moe_layer_start_index", "dense_first"},
    {"moe_layer_freq", "moe_every"},
    {"decoder_sparse_step", "moe_every"},
    {"interleave_moe_layer_step", "moe_every"},
    {"kv_lora_rank", "kv_rank"},
    {"q_lora_rank", "q_rank"},
    {"qk_nope_head_dim", "nope_dim"},
    {"qk_rope_head_dim", "rope_dim"},
    {"v_head_dim", "v_dim"},
    {"top_k_experts", "top_k"},
    {"num_moe_experts", "experts"},
    {"expert_intermediate_size", "expert_ffn"},
    {"expert_ffn_hidden_size", "expert_ffn"},
    {"moe_shared_expert_intermediate_size", "shared_ffn"},
    {"share_expert_dim", "shared_ffn"},
    {"moe_latent_size", "expert_hidden"},
    {"routed_expert_hidden_size", "expert_hidden"},
    {"dense_intermediate_size", "intermediate_size_mlp"},
    {"moe_layer_interval", "moe_every"},
    {"enable_moe_block"},
    {"is_moe"},
    {"attention_head_dim", "head_dim"},
    {"mlp_hidden_act", "activation"},
    {"o_lora_rank", "o_rank"},
    {"o_groups"},
    {"attn_output_gate", "output_gate"},
    {"attention_output_gate", "output_gate"},
    {"mla_use_output_gate", "output_gate"},
    {"global_head_dim", "other_head_dim"},
    {"num_global_key_value_heads", "other_kv_heads"},
    {"attention_k_eq_v", "other_shares_kv"},
    {"swa_num_attention_heads", "other_heads"},
    {"swa_num_key_value_heads", "other_kv_heads"},
    {"swa_head_dim", "other_head_dim"},
    {"swa_v_head_dim", "other_v_dim"},
    {"sliding_window", "window"},
    {"attention_chunk_size", "window"},
    {"use_sliding_window"},
    {"sliding_window_pattern"},
    {"index_topk"},
    {"hybrid_override_pattern", "pattern"},
    {"mamba_num_heads", "mamba_heads"},
    {"mamba_n_heads", "mamba_heads"},
    {"mamba_head_dim"},
    {"mamba_d_head", "mamba_head_dim"},
    {"ssm_state_size", "mamba_state"},
    {"mamba_d_state", "mamba_state"},
    {"n_groups", "mamba_groups"},
    {"mamba_n_groups", "mamba_groups"},
    {"linear_num_key_heads"},
    {"linear_key_head_dim"},
    {"linear_num_value_heads"},
    {"linear_value_head_dim"},
    {"full_attention_interval"},
    {"linear_num_heads"},
    {"linear_head_dim"},
    {"mamba_expand"},
    {"mamba_d_ssm", "mamba_inner"},
    {"mamba_dt_rank", "mamba_rank"},
    {"attn_layer_period"},
    {"expert_layer_period", "moe_every"},
    {"conv_L_cache"},
    {"block_ff_dim", "ffn"},
    {"block_auto_adjust_ff_dim"},
    {"block_ffn_dim_multiplier"},
    {"block_multiple_of"},
    {"hidden_size_per_layer_input", "layer_embedding_dim"},
    {"vocab_size_per_layer_input", "layer_vocab"},
    {"num_kv_shared_layers", "borrowing_layers"},
    {"use_double_wide_mlp"},
    {0},
};

static gboolean is_known(const char *name) {
    for (const Setting *member = config_members; member->name; member++)
        if (text_is(member->name, name))
            return TRUE;
    return text_among(name, OTHER_KNOWN_MEMBERS);
}

/* An object is as weighty as the members in it, unless its own name is harmless. */
static gboolean sounds_weighty(const char *name, json_object *value) {
    g_auto(GStrv) words = g_strsplit(name, "_", -1);
    gboolean is_weighty = FALSE;
    for (char **word = words; *word; word++) {
        if (**word && text_among(*word, HARMLESS_WORDS))
            return FALSE;
        is_weighty |= **word && text_among(*word, WEIGHTY_WORDS);
    }
    if (!json_object_is_type(value, json_type_object))
        return is_weighty;
    json_object_object_foreach(value, inner_name, inner) {
        is_weighty |= json_object_is_type(inner, json_type_int) && sounds_weighty(inner_name, NULL);
    }
    return is_weighty;
}

static gboolean is_switched_on(json_object *value) {
    if (json_object_is_type(value, json_type_array))
        return json_object_array_length(value) > 0;
    return json_object_is_type(value, json_type_object) ? json_object_object_length(value) > 0
                                                        : json_object_get_boolean(value);
}

GPtrArray *config_unknown_members(json_object *config) {
    GPtrArray *names = g_ptr_array_new();
    json_object_object_foreach(config, name, value) {
        if (is_switched_on(value) && !is_known(name) && sounds_weighty(name, value) && g_utf8_validate(name, -1, NULL))
            g_ptr_array_add(names, name);
    }
    return names;
}
