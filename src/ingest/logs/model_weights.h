/* Counts the weights of a model from its shape, which is a record of settings with these keys:
 *   layers hidden heads ffn vocab gated        needed
 *   kv_heads head_dim v_dim tied               else one for each head, hidden / heads, head_dim, and no
 *   embedding_dim                              else hidden
 *   experts top_k expert_ffn shared_ffn moe_layers     a mixture of experts; `ffn` is for its dense layers
 *   expert_hidden                              the narrower space in which routed experts work
 *   dense_layers                               with a plain feed-forward: else those with no experts
 *   kv_rank q_rank nope_dim rope_dim           latent attention
 *   o_rank o_groups                            attention with one vector for key and value, and a low-rank output
 *   output_gate                                attention's output has a gate of its own width
 *   other_layers other_heads other_kv_heads other_head_dim other_v_dim other_shares_kv
 *                                              layers whose attention has other sizes than the rest
 *   mamba_layers mamba_heads mamba_head_dim mamba_state mamba_groups       Mamba-2
 *   mamba_inner mamba_expand                   its width, where its heads do not give that
 *   mamba_rank                                 of the time step of Mamba-1, which has no heads or groups
 *   conv_layers                                gated short convolutions
 *   layer_embedding_dim layer_vocab            an embedding for each layer
 *   borrowing_layers                           that use an earlier layer's keys and values
 *   linear_layers linear_keys linear_values linear_small_gate              gated linear attention; the two are widths
 *   attention_layers                           else those that are of none of those kinds
 *   positions qkv_bias all_bias qk_norm        small parts, which count only as parameters */
#pragma once

#include "records/record.h"

/* Each is NAN where the shape lacks something that it needs. */
typedef struct {
    double params;
    double active_params;
    double matrix_weights; /* that one token passes through */
    double key_size;       /* of one head */
    double value_size;
    double attention_layers; /* how many layers with `heads` heads of those sizes do the work of its attention */
} ModelWeights;

ModelWeights model_weights_count(const Record *shape);

/* A size of the shape: NAN unless it is a number over 0. */
double shape_size(const Record *shape, const char *key);
