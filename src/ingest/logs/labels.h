/* Labelled numbers in lines that people design themselves: "step 3/20 | time=1.25s | 26,214 tok/s". */
#pragma once

#include <glib.h>

typedef enum {
    LABEL_STEP,
    LABEL_SECOND_STEP, /* as in "iter 16 step 2" */
    LABEL_LAST_STEP,
    LABEL_COUNTER, /* with no label, as in "[10/400]" */
    LABEL_COUNTER_END,
    LABEL_TOKENS_SO_FAR,
    LABEL_EPOCH,
    LABEL_TIME_S,
    LABEL_BARE_TIME,     /* with no unit */
    LABEL_SECOND_TIME_S, /* as in "elapsed 90s | dt 0.5s" */
    LABEL_AVERAGE_S,     /* of the steps so far */
    LABEL_TOKENS_PER_S,
    LABEL_TOKENS_PER_S_PER_GPU,
    LABEL_SAMPLES_PER_S,
    LABEL_TFLOPS,
    LABEL_MFU,
    LABEL_MEMORY_GB,
    LABEL_GPUS,
    LABEL_GPUS_PER_NODE,
    LABEL_NODES,
    LABEL_SEQ_LEN,
    LABEL_GLOBAL_BATCH,
    LABEL_GPU_BATCH,
    LABEL_BATCH, /* which may be either */
    LABEL_ACCUMULATION,
    LABEL_TOKENS_PER_STEP,
    LABEL_TP,
    LABEL_PP,
    LABEL_PARAMS,
    LABEL_COUNT
} Label;

typedef struct {
    double values[LABEL_COUNT]; /* the first of each in the line, or NAN */
    gboolean is_evaluation;     /* the line is of a step that does not train */
    gboolean has_vague_time;    /* its first time is labelled "time" or "elapsed", and not as one step's */
    gboolean has_bare_counter;  /* its step is a counter with no label, which could be of samples */
    double tick_s;              /* the last digit of its roughest time */
} Labelled;

/* Remembers what each wording means, which makes a long log quick. */
typedef struct Labels Labels;

Labels *labels_new(void);
void labels_free(Labels *labels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Labels, labels_free)

Labelled labels_read(Labels *labels, const char *text);
