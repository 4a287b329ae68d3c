/* The keys of a workload, and of an API that could serve it. */
#pragma once

#include "records/schema.h"

/* The keys of the four latencies, with `suffix` after each label. */
#define LATENCIES(suffix)                                                                                              \
    {"ttft_p50_ms", KEY_NUMBER, UNIT_MS, RANGE_POSITIVE, "Time to first token, median" suffix},                        \
        {"ttft_p99_ms", KEY_NUMBER, UNIT_MS, RANGE_POSITIVE, "Time to first token, p99" suffix},                       \
        {"tpot_p50_ms", KEY_NUMBER, UNIT_MS, RANGE_POSITIVE, "Time per output token, median" suffix}, {                \
        "tpot_p99_ms", KEY_NUMBER, UNIT_MS, RANGE_POSITIVE, "Time per output token, p99" suffix                        \
    }

extern const Key workload_keys[];
extern const Key api_keys[];
