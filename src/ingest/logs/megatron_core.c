/* From Megatron Core's settings to a run's facts. */
#include "ingest/logs/megatron_core.h"

#include "base/text.h"
#include "ingest/logs/fields.h"
#include "ingest/logs/megatron_model.h"

#include <string.h>

const Setting megatron_core_settings[] = {
    {"world_size"},
    {"devices"},
    {"num_nodes"},
    {"global_batch_size", "global_batch"},
    {"seq_length", "seq_len"},
    {"encoder_seq_length"},
    {"tensor_model_parallel_size", "tp"},
    {"pipeline_model_parallel_size", "pp"},
    {"context_parallel_size", "cp"},
    {"max_steps"},
    {"fp4"},
    {"fp8"},
    {"fp8_e4m3"},
    {"fp8_hybrid"},
    {"bf16"},
    {"fp16"},
    {"precision"},
    {"mixed_precision", "precision"},
    {"recompute_granularity", "recompute"},
    {"activations_checkpoint_granularity", "recompute"},
    {"recompute_method"},
    {"activations_checkpoint_method", "recompute_method"},
    {"checkpoint_activations"},
    {"peft_scheme"},
    {"num_layers", "layers"},
    {"hidden_size", "hidden"},
    {"ffn_hidden_size", "ffn"},
    {"num_attention_heads", "heads"},
    {"num_query_groups"},
    {"num_key_value_heads"},
    {"group_query_attention"},
    {"kv_channels", "head_dim"},
    {"padded_vocab_size"},
    {"vocab_size"},
    {"swiglu", "gated"},
    {"gated_linear_unit", "gated"},
    {"activation"},
    {"share_embeddings_and_output_weights", "tied"},
    {"untie_embeddings_and_output_weights", "untied"},
    {"num_experts", "experts"},
    {"num_moe_experts", "experts"},
    {"moe_router_topk", "top_k"},
    {"moe_ffn_hidden_size", "expert_ffn"},
    {"moe_shared_expert_intermediate_size", "shared_ffn"},
    {"moe_layer_freq"},
    {"window_size"},
    {"window_attn_skip_freq"},
    {"multi_latent_attention"},
    {"kv_lora_rank", "kv_rank"},
    {"q_lora_rank", "q_rank"},
    {"qk_head_dim", "nope_dim"},
    {"qk_pos_emb_head_dim", "rope_dim"},
    {"v_head_dim", "v_dim"},
    {"hybrid_override_pattern"},
    {"hybrid_layer_pattern"},
    {"hybrid_attention_ratio", "is_hybrid"},
    {"is_hybrid_model"},
    {"mamba_num_heads", "mamba_heads"},
    {"mamba_head_dim"},
    {"mamba_state_dim", "mamba_state"},
    {"mamba_num_groups", "mamba_groups"},
    {"moe_latent_size", "expert_hidden"},
    {"attention_output_gate", "output_gate"},
    {"experimental_attention_variant"},
    {"linear_attention_type"},
    {"linear_attention_freq"},
    {"linear_num_key_heads"},
    {"linear_key_head_dim"},
    {"linear_num_value_heads"},
    {"linear_value_head_dim"},
    {"heterogeneous_layers_config_path"},
    {"quick_geglu"},
    {"geglu"},
    {"expert_model_parallel_size", "ep"},
    {0},
};

static double count_ranks(const char *list) {
    double count = list && strchr(list, ']') ? 1 : NAN;
    for (; list && *list && *list != ']'; list++)
        count += *list == ',';
    return count;
}

/* A log with no dump still says how it splits the model, as it starts. */
static void read_layout(const char *text, Place place, Record *settings) {
    static const char *const sentences[][4] = {
        {"tp", "tensor-model-parallel size", "initialized tensor model parallel with size",
         "has tensor model parallel group: ["},
        {"pp", "pipeline-model-parallel size", "initialized pipeline model parallel with size",
         "has pipeline model parallel group: ["},
        {"cp", "context-parallel size", "initialized context parallel with size", "has context parallel group: ["},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(sentences); i++) {
        double size = field_either(field_number(text, sentences[i][1]), field_number(text, sentences[i][2]));
        size = field_either(size, count_ranks(field_after(text, sentences[i][3])));
        if (!settings_is_final(settings, sentences[i][0]))
            record_set_number(settings, sentences[i][0], size, place);
    }
}

void megatron_core_read_line(const char *text, Place place, Record *settings) {
    if (strstr(text, "parallel "))
        read_layout(text, place, settings);
    if (strstr(text, "added vocab")) {
        record_set_number(settings, "vocab", field_number(text, "(new size"), place);
        record_set_number(settings, "vocab", field_number(text, "Padded vocab_size"), place);
    }
    record_set_number(settings, "preset_vocab", field_number(text, "Using preset vocab_size"), place);
    record_set_number(settings, "params", field_number(text, "Total number of parameters in billions") * 1e9, place);
    record_set_number(settings, "rank_params", field_number(text, "model parallel rank (0, 0)"), place);
    double reserved_gb = field_number(text, "| max reserved") * GB_PER_MIB;
    if (!strstr(text, "memory (MB)"))
        reserved_gb = field_number(text, "mem-max-reserved-gigabytes");
    record_set_number(settings, "memory_used_gb", reserved_gb, place);
}

double megatron_core_batch(Consumed *last, double number, double samples) {
    double batch = number > last->number ? (samples - last->samples) / (number - last->number) : NAN;
    if (number != last->number && !isnan(samples))
        *last = (Consumed){number, samples};
    return batch >= 1 && batch == floor(batch) ? batch : NAN;
}

/* An FP8 or FP4 run says bf16 as well. */
void megatron_core_describe_precision(const Record *settings, Record *run) {
    static const Setting switches[] = {{"fp4", "fp4"}, {"fp8", "fp8"}, {"fp8_e4m3", "fp8"}, {"fp8_hybrid", "fp8"}};
    /* NeMo's fp8_e4m3 and fp8_hybrid only choose a format, where there is an fp8 to switch it on. */
    gsize count = record_fact(settings, "fp8") ? 2 : G_N_ELEMENTS(switches);
    for (gsize i = 0; i < count; i++) {
        if (settings_is_on(settings, switches[i].name)) {
            record_set_text(run, "precision", switches[i].key, record_place(settings, switches[i].name));
            return;
        }
    }
    double bits = record_number(settings, "precision", 0);
    const char *named = bits == 16   ? "fp16"
                        : bits == 32 ? "fp32"
                                     : settings_precision(record_text(settings, "precision"));
    const char *flag = settings_is_on(settings, "bf16") ? "bf16" : settings_is_on(settings, "fp16") ? "fp16" : NULL;
    if (named && (!settings_is_final(settings, "bf16") || (!flag && settings_is_final(settings, "precision"))))
        record_set_text(run, "precision", named, record_place(settings, "precision"));
    else if (flag)
        record_set_text(run, "precision", flag, record_place(settings, flag));
    else if (record_fact(settings, "bf16") && record_fact(settings, "fp16"))
        record_set_text(run, "precision", "fp32", record_place(settings, "bf16"));
}

void megatron_core_describe(const Record *settings, Record *run) {
    megatron_core_describe_precision(settings, run);
    megatron_model_describe(settings, run);
    settings_copy_numbers(settings, run, "seq_len");
    settings_copy_first(settings, "encoder_seq_length", run, "seq_len");
    if (text_among(record_text(settings, "peft_scheme"), "lora qlora dora"))
        record_set_text(run, "mode", "lora", record_place(settings, "peft_scheme"));
    gboolean is_every_layer = !text_is(record_text(settings, "recompute_method"), "block");
    if (settings_is_on(settings, "checkpoint_activations"))
        record_set_text(run, "recompute", "full", record_place(settings, "checkpoint_activations"));
    else if (text_is(record_text(settings, "recompute"), "full") && is_every_layer)
        record_set_text(run, "recompute", "full", record_place(settings, "recompute"));
}
