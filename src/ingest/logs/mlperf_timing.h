/* The speed of one MLPerf Training run, from the best of the several clocks that its log may have. */
#pragma once

#include "records/record.h"

/* The step lines of frameworks, which some logs have among their events. */
#define MLPERF_NEMO_MARK "train_step_timing in s"
#define MLPERF_MEGATRON_MARK "elapsed time per iteration (ms)"

typedef struct MlperfTiming MlperfTiming;

MlperfTiming *mlperf_timing_new(int warmup_steps);
/* Allows NULL. */
void mlperf_timing_free(MlperfTiming *timing);

/* `batch` is what one step adds to an event's samples_count, or NAN. */
void mlperf_timing_take_event(MlperfTiming *timing, const char *key, const char *event, guint line, double batch);
void mlperf_timing_take_line(MlperfTiming *timing, const char *text, guint line);
gboolean mlperf_timing_has_work(const MlperfTiming *timing);

/* Adds the speed to a record that has the run's batch and length. Some benchmarks count their throughput in tokens. */
void mlperf_timing_describe(const MlperfTiming *timing, gboolean counts_tokens, Record *record);
