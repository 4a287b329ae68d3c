/* The settings of Megatron Core, which Megatron-LM, its forks and NeMo all print under the same names. */
#pragma once

#include "ingest/logs/settings.h"

extern const Setting megatron_core_settings[];

/* Takes the sentences that give the layout, the vocabulary, the parameter count and the memory. */
#define MEGATRON_CORE_MARKS                                                                                            \
    "added vocab", "number of parameters", "| max reserved:", "parallel with size", "parallel group: [",               \
        "Using preset vocab_size", "mem-max-reserved-gigabytes"
void megatron_core_read_line(const char *text, Place place, Record *settings);

/* The samples that a job has used by a step. Both start as NAN. */
typedef struct {
    double number;
    double samples;
} Consumed;

/* The batch that the samples used since the `last` step line show, or NAN. */
double megatron_core_batch(Consumed *last, double number, double samples);

void megatron_core_describe_precision(const Record *settings, Record *run);

/* Gives a run its precision, mode, recomputation and model. */
void megatron_core_describe(const Record *settings, Record *run);
