/* The output of vLLM's benchmark client, and of SGLang's, which descends from it. */
#pragma once

#include "ingest/serving/result.h"

#define VLLM_LATENCY_MARK "Avg latency: "
#define VLLM_LATENCY_REFUSAL                                                                                           \
    "It is the result of 'vllm bench latency', which does not say how many tokens were made. Give the console output " \
    "with the command as its first line, naming --batch-size, --input-len and --output-len."

/* A draft from the keys that both write, or NULL if the object is not a result. */
Record *vllm_client_draft(JsonItem item);

gboolean vllm_client_has_block(const char *text);

/* Reads every result block of console output. */
void vllm_client_read_console(Input *input, Reading *reading);
