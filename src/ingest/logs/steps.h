/* The timed steps of one run, each counted once, in bounded memory. */
#pragma once

#include "ingest/logs/fields.h"
#include "records/record.h"

/* What a step line can print beside its time. */
typedef enum {
    RATE_TOKENS,
    RATE_TOKENS_PER_GPU,
    RATE_SAMPLES,
    RATE_TFLOPS_PER_GPU,
    RATE_MFU,
    RATE_WATTS,
    RATE_COUNT
} Rate;

/* Each number is NAN unless the line gives it. */
typedef struct {
    double number;
    double time_s;
    double rates[RATE_COUNT];
    Timestamp stamp;
    double batch;       /* the global batch, which may ramp up */
    double memory_gb;   /* on one GPU */
    double average_s;   /* the mean step time so far, as the log keeps it */
    double last_number; /* of the step that the job means to end at */
    guint line;
    float tick_s;      /* the last digit of a running clock that serves as its stamp; else 0 */
    gboolean is_rough; /* printed with few digits, so that a better line for the same step replaces it */
} Step;

Step step_blank(guint line);

typedef struct {
    double count;
    double mean;
    double squares; /* of distances from the mean */
    double least;   /* of those over 0 */
    double most;
} Spread;

void spread_add(Spread *spread, double time_s);

/* Past 131,072 steps an even sample is kept, from which the median is taken. The rest go into `dropped`. */
typedef struct {
    GArray *kept; /* Step, in order of number */
    guint warmup;
    guint count;
    Step last;     /* the furthest */
    Step largest;  /* the first with the largest batch. Steps with a smaller one are counted, but not timed */
    Step fullest;  /* the one that used the most memory */
    double stride; /* between the last two numbers */
    guint halvings;
    Spread dropped;
    GArray *peaks;          /* Step: the slowest of those dropped */
    gboolean timed_by_rate; /* no line prints a time, so each is worked out from a rate */
} Steps;

/* `warmup_steps` is negative for the default. */
Steps *steps_new(int warmup_steps);
void steps_free(Steps *steps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Steps, steps_free)

/* A step whose number has been seen, from another rank or before a restart, is passed over. */
void steps_add(Steps *steps, const Step *step);

/* Takes only the step's memory and its line. */
void steps_note_memory(Steps *steps, const Step *step);

/* Adds the steps of `later` that go further. */
void steps_extend(Steps *steps, const Steps *later);

/* The index of the first kept step after the warm-up, or 0 if that would leave none. */
guint steps_first_timed(const Steps *steps);

typedef struct {
    double value; /* NAN if no step has one */
    guint line;   /* of the step nearest to it */
    guint count;
} Median;

/* Of the timed steps' times, or of one of their rates. */
Median steps_median_time(const Steps *steps);
Median steps_median_rate(const Steps *steps, Rate rate);

/* Sorts `numbers` (double) and returns their median, or NAN. */
double steps_middle(GArray *numbers);

/* Holds the times against the time stamps. Where they are over 25% apart, or there are no times, the stamps' times take
 * their place. Returns how many times longer those are; 1 if nothing changed; NAN if there were no times before. */
double steps_follow_stamps(Steps *steps);

/* The time of a step by the stamps alone, where there are enough of them and they are not in bursts. */
Median steps_time_by_stamps(const Steps *steps);

/* Adds to `run`, which holds the job's settings, its step time with spread and trace, the rates that are printed or
 * that follow, and findings on stalls and on a timer or a rate that is wrong. A "tokens_per_step" among the settings is
 * used and removed, and so is "passes": how many of the timed lines make one step, and "span": how many steps one time
 * is of. So is "guessed_batch", which says that the time stamps may refute the batch rather than a printed rate. */
void steps_describe(Steps *steps, Record *run);

/* Adds the rates, and the step time, that follow from a run's other facts. */
void steps_work_out_rates(Record *run);
