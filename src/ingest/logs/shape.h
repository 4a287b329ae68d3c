/* A transformer's size from its shape. A shape is a record of settings with these keys:
 *   layers hidden heads ffn vocab gated        needed for the sizes
 *   kv_heads head_dim tied                     else one for each head, hidden / heads, and no
 *   embedding_dim                              else hidden
 *   experts top_k expert_ffn shared_ffn moe_layers     a mixture of experts; `ffn` is for its dense layers
 *   kv_rank q_rank nope_dim rope_dim v_dim     latent attention
 *   positions qkv_bias all_bias qk_norm        small parts, which count only as parameters */
#pragma once

#include "records/record.h"

/* Gives `to` the keys of a model, each after `prefix`: those that the shape has, and the sizes if it is whole. Returns
 * whether it is. */
gboolean shape_describe(const Record *shape, Record *to, const char *prefix);

/* Removes a run's `model_name` where the size in it ("8B") is not the size that the log shows, as when a model has been
 * cut down for a test. */
void shape_check_name(Record *run);
