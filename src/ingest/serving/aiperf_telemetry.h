/* The GPU telemetry inside an AIPerf export. It covers every GPU that AIPerf's collectors can see, whether or not the
 * server uses it. */
#pragma once

#include "ingest/serving/draft.h"

/* Infers `device_name`, `gpus` and `gpu_w` from the GPUs that were at work, if they are of one kind. */
void aiperf_telemetry_take(Record *draft, JsonItem export);
