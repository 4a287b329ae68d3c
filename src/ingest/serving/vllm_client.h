/* The output of vLLM's benchmark client, and of SGLang's, which descends from it. */
#pragma once

#include "ingest/serving/result.h"

/* A draft from the keys that both write, or NULL if the object is not a result. */
Record *vllm_client_draft(JsonItem item);

gboolean vllm_client_has_block(const char *text);

/* Reads every result block of console output. */
void vllm_client_read_console(Input *input, Reading *reading);
