/* Counting the weights of a model from a config.json or from a log. Every shape is made up. */
#include "support/readings.h"

#define BASE "\"num_hidden_layers\": 4, \"hidden_size\": 64, \"num_attention_heads\": 4, \"vocab_size\": 100, "
#define STEPS " iteration 1/ 1 | elapsed time per iteration (ms): 1000.0 | global batch size: 8 | lm loss: 2 |\n"
#define DUMP                                                                                                           \
    "  num_layers ... 4\n  hidden_size ... 64\n  num_attention_heads ... 4\n  ffn_hidden_size ... 96\n"                \
    "  padded_vocab_size ... 100\n  swiglu ... False\n"
#define SUMMARY                                                                                                        \
    "Configuration Summary (Non-Default Values vs Megatron Core)\n  num_layers: 10\n  hidden_size: 1000\n"             \
    "  num_attention_heads: 10\n  ffn_hidden_size: 2000\n  gated_linear_unit: True\n  vocab_size: 1000\n"

static const double ATTENTION = 4 * 64 * 64, HEAD = 100 * 64;

static void expect_matrix(const char *config, double weights) {
    g_autoptr(Reading) reading = read_string(config);
    const Record *model = record_of(reading, "hf-config", 0, 1);
    expect_fact(model, "matrix_weights", weights);
    cr_expect_not(record_is_doubtful(model), "%s", finding_text(model->findings, "doubtful"));
    cr_expect_not(record_fact(model, "matrix_weights")->worked_out, "the plain formula would take its place");
}

Test(model_sizes, counts_mamba_layers_and_narrow_experts) {
    const double mamba = 64 * (3 * 128 + 2 * 2 * 8 + 16), experts = 2 * 2 * 16 * 32 + 64 * 8 + 2 * 64 * 16;
    expect_matrix("{" BASE "\"model_type\": \"nemotron_h\", \"hybrid_override_pattern\": \"M*-E\", "
                  "\"intermediate_size\": 96, \"mamba_num_heads\": 16, \"mamba_head_dim\": 8, \"n_groups\": 2, "
                  "\"ssm_state_size\": 8, \"n_routed_experts\": 8, \"num_experts_per_tok\": 2, "
                  "\"moe_intermediate_size\": 32, \"moe_latent_size\": 16}",
                  mamba + ATTENTION + 2 * 64 * 96 + experts + HEAD);
}

Test(model_sizes, counts_linear_attention_and_an_output_gate) {
    expect_matrix("{" BASE "\"model_type\": \"qwen3_next\", \"hidden_act\": \"silu\", \"intermediate_size\": 96, "
                  "\"full_attention_interval\": 4, \"linear_num_key_heads\": 2, \"linear_key_head_dim\": 8, "
                  "\"linear_num_value_heads\": 4, \"linear_value_head_dim\": 8}",
                  3 * 64 * (2 * 16 + 3 * 32) + ATTENTION + 64 * 64 + 4 * 3 * 64 * 96 + HEAD);
}

Test(model_sizes, counts_global_layers_apart_and_a_gate_by_family) {
    expect_matrix("{" BASE "\"model_type\": \"gemma4_text\", \"hidden_activation\": \"gelu_pytorch_tanh\", "
                  "\"intermediate_size\": 96, \"global_head_dim\": 32, \"num_global_key_value_heads\": 1, "
                  "\"attention_k_eq_v\": true, \"layer_types\": [\"sliding_attention\", \"sliding_attention\", "
                  "\"sliding_attention\", \"full_attention\"]}",
                  3 * ATTENTION + 64 * (2 * 128 + 32) + 4 * 3 * 64 * 96 + HEAD);
}

Test(model_sizes, counts_the_layers_that_transformers_5_lists_apart) {
    expect_matrix("{" BASE "\"model_type\": \"gemma4_text\", \"intermediate_size\": 96, "
                  "\"per_layer_config\": {\"3\": {\"head_dim\": 32}}}",
                  5 * ATTENTION + 4 * 3 * 64 * 96 + HEAD);
}

Test(model_sizes, knows_the_latent_attention_that_a_summary_leaves_out) {
    g_autoptr(Reading) reading = read_string(SUMMARY "[model] Non-default values (vs Mcore MLATransformerConfig):\n"
                                                     "  q_lora_rank: None  (Mcore default: 512)\n" STEPS);
    const double attention = 1000 * (10 * 192 + 576 + 10 * 128) + 512 * 10 * 256;
    expect_fact(record_of(reading, "megatron", 0, 1), "model.matrix_weights", 10 * (attention + 6e6) + 1e6);
}

Test(model_sizes, counts_a_low_rank_output) {
    expect_matrix(
        "{" BASE "\"model_type\": \"deepseek_v4\", \"hidden_act\": \"silu\", \"intermediate_size\": 96, "
        "\"head_dim\": 32, \"num_key_value_heads\": 1, \"q_lora_rank\": 8, \"o_lora_rank\": 6, \"o_groups\": 2}",
        4 * (8 * (64 + 128) + 64 * 32 + 6 * (128 + 2 * 64) + 3 * 64 * 96) + HEAD);
}

Test(model_sizes, doubts_an_unknown_key_or_gate_and_refuses_an_unknown_layer) {
    g_autoptr(Reading) key =
        read_string("{" BASE "\"model_type\": \"llama\", \"intermediate_size\": 96, "
                    "\"memory_rank\": 8, \"unused_dim\": 0, \"rope_theta\": 5, \"ring_layers\": [1]}");
    expect_contains(finding_text(record_of(key, "hf-config", 0, 1)->findings, "doubtful"),
                    "its memory_rank and ring_layers,");
    g_autoptr(Reading) gate = read_string("{" BASE "\"model_type\": \"new\", \"intermediate_size\": 96}");
    expect_contains(finding_text(record_of(gate, "hf-config", 0, 1)->findings, "doubtful"), "gated");
    g_autoptr(Reading) layer =
        read_string("{" BASE "\"model_type\": \"llama\", \"intermediate_size\": 96, \"layer_types\": [\"ring\"]}");
    expect_contains(layer->reason, "(ring)");
}

Test(model_sizes, counts_a_logs_hybrid_only_with_its_sizes) {
    g_autoptr(Reading) bare = read_string(DUMP "  hybrid_layer_pattern ... M*|M-/*-\n"
                                               "Total number of parameters in billions: 9.00\n" STEPS);
    expect_no_fact(record_of(bare, "megatron", 0, 1), "model.params");
    g_autoptr(Reading) whole = read_string(DUMP "  hybrid_layer_pattern ... M*|M-/*-\n  mamba_head_dim ... 8\n"
                                                "  mamba_num_groups ... 2\n  mamba_state_dim ... 8\n" STEPS);
    const Record *run = record_of(whole, "megatron", 0, 1);
    expect_fact(run, "model.matrix_weights", 2 * 64 * (3 * 128 + 32 + 16) + ATTENTION + 2 * 64 * 96 + HEAD);
    expect_fact(run, "model.attention_layers", 1);
}

Test(model_sizes, knows_other_gated_activations) {
    g_autoptr(Reading) reading = read_string(DUMP "  quick_geglu ... True\n" STEPS);
    expect_fact(record_of(reading, "megatron", 0, 1), "model.matrix_weights", 4 * (ATTENTION + 3 * 64 * 96) + HEAD);
}

Test(model_sizes, takes_the_reading_that_gives_the_printed_count) {
    g_autoptr(Reading) preset =
        read_string("Using preset vocab_size: 50000 over the tokenizer vocab_size: 1000\n" SUMMARY STEPS
                    "Total number of parameters in billions: 0.15\n");
    const Record *run = record_of(preset, "megatron", 0, 1);
    expect_fact(run, "model.vocab", 50000);
    expect_fact_text(run, "model.tied", "yes");
    g_autoptr(Reading) bare = read_string(SUMMARY STEPS "Total number of parameters in billions: 0.20\n");
    run = record_of(bare, "megatron", 0, 1);
    expect_no_fact(run, "model.vocab");
    expect_fact(run, "model.params", 2e8);
}

Test(model_sizes, doubts_a_mixture_that_does_not_give_the_printed_count) {
    g_autoptr(Reading) reading = read_string(
        SUMMARY "  num_moe_experts: 8\n  moe_router_topk: 2\n"
                " > number of parameters on (tensor, pipeline) model parallel rank (0, 0): 900000000\n" STEPS);
    expect_contains(finding_text(record_of(reading, "megatron", 0, 1)->findings, "doubtful"), "the log counts 900M");
}

#define GATED_BASE BASE "\"hidden_act\": \"silu\", \"intermediate_size\": 96, "
#define MAMBA_2 "\"mamba_n_heads\": 16, \"mamba_d_head\": 8, \"mamba_n_groups\": 2, \"mamba_d_state\": 8"

Test(model_sizes, counts_mamba_in_place_of_attention_or_beside_it) {
    const double first = 128 * (3 * 64 + 2 * 4 + 2 * 8), second = 64 * (3 * 128 + 2 * 2 * 8 + 16);
    const double rest = 4 * 3 * 64 * 96 + HEAD;
    expect_matrix("{" GATED_BASE "\"model_type\": \"jamba\", \"attn_layer_period\": 4, \"mamba_expand\": 2, "
                  "\"mamba_dt_rank\": 4, \"mamba_d_state\": 8}",
                  3 * first + ATTENTION + rest);
    expect_matrix("{" GATED_BASE "\"model_type\": \"bamba\", \"attn_layer_indices\": [2], " MAMBA_2 "}",
                  3 * second + ATTENTION + rest);
    expect_matrix("{" GATED_BASE "\"model_type\": \"falcon_h1\", " MAMBA_2 "}", 4 * (second + ATTENTION) + rest);
}

Test(model_sizes, counts_lightning_attention_and_convolutions) {
    expect_matrix("{" GATED_BASE "\"model_type\": \"minimax_text_01\", \"attn_type_list\": [0, 0, 0, 1]}",
                  3 * 5 * 64 * 64 + ATTENTION + 4 * 3 * 64 * 96 + HEAD);
    expect_matrix("{" BASE
                  "\"model_type\": \"lfm2\", \"conv_L_cache\": 3, \"full_attn_idxs\": [1], \"block_ff_dim\": 90, "
                  "\"block_auto_adjust_ff_dim\": true, \"block_multiple_of\": 16, \"num_key_value_heads\": 2}",
                  3 * 4 * 64 * 64 + 3 * 64 * 64 + 4 * 3 * 64 * 64 + HEAD);
}

Test(model_sizes, counts_an_embedding_for_each_layer_and_borrowed_keys) {
    expect_matrix("{" GATED_BASE "\"model_type\": \"gemma4_text\", \"hidden_size_per_layer_input\": 8, "
                  "\"num_kv_shared_layers\": 1, \"use_double_wide_mlp\": true}",
                  3.5 * ATTENTION + 5 * 3 * 64 * 96 + 4 * 3 * 64 * 8 + HEAD);
}

Test(model_sizes, reads_megatrons_windows) {
    g_autoptr(Reading) reading = read_string(DUMP "  window_size ... (128, 0)\n  window_attn_skip_freq ... 4\n" STEPS);
    expect_fact(record_of(reading, "megatron", 0, 1), "model.window", 128);
    expect_fact(reading->records->pdata[0], "model.window_layers", 3);
}

Test(model_sizes, doubts_layers_beside_the_language_model_unless_they_are_few) {
    static const struct {
        const char *member;
        gboolean is_doubtful;
    } cases[] = {
        {"\"vision_config\": {\"num_hidden_layers\": 2, \"hidden_size\": 32}", TRUE},
        {"\"vision_config\": {\"num_hidden_layers\": 1, \"hidden_size\": 8}", FALSE},
        {"\"memory_config\": {\"table_size\": 4096}", TRUE},
        {"\"rope_scaling\": {\"original_size\": 4096}", FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *config =
            g_strdup_printf("{" BASE "\"model_type\": \"llama\", \"intermediate_size\": 96, %s}", cases[i].member);
        g_autoptr(Reading) reading = read_string(config);
        cr_expect_eq(record_is_doubtful(record_of(reading, "hf-config", 0, 1)), cases[i].is_doubtful, "%s", config);
    }
}
