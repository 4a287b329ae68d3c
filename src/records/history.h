/* What was used and paid: the sums that usage exports and bills come to. They are made as a file streams, so no job or
 * row is kept, and no person's name is in them. All strings are interned. */
#pragma once

#include "base/place.h"

typedef enum {
    HISTORY_ALLOCATED,      /* GPU-hours that jobs or pods held */
    HISTORY_BUSY,           /* GPU-hours of activity, by the GPUs' own meters */
    HISTORY_METERED,        /* GPU-hours over which those meters were read */
    HISTORY_WAITING,        /* GPU-hours that jobs waited in the queue */
    HISTORY_CAPACITY,       /* GPU-hours that there were to allocate */
    HISTORY_KWH,            /* drawn by the GPUs alone */
    HISTORY_POWERED,        /* GPU-hours over which that was read */
    HISTORY_JOBS,           /* allocations that started with a GPU. This and the next four are by `job_gpus` alone */
    HISTORY_JOB_HOURS,      /* their GPU-hours */
    HISTORY_TIMED_JOBS,     /* those whose wait in the queue is known */
    HISTORY_JOB_WAIT,       /* the hours that those waited */
    HISTORY_LONG_WAITS,     /* those that waited over an hour */
    HISTORY_RENTED,         /* GPU-hours that a bill shows as running */
    HISTORY_UNUSED,         /* GPU-hours that a bill shows as committed and not running */
    HISTORY_BILLED_COST,    /* as invoiced. Its track holds 0 for each hour that a bill covers */
    HISTORY_EFFECTIVE_COST, /* with commitments spread over their terms */
    HISTORY_COMMITTED,      /* GPU-hours that a fee in a bill pays for, used or not */
} HistoryQuantity;

/* Those of usage come first. */
#define USAGE_QUANTITIES HISTORY_RENTED

/* One quantity of one accelerator, hour by hour. GPU-hours in an hour are also that hour's mean level of GPUs. */
typedef struct {
    HistoryQuantity quantity;
    const char *accelerator; /* as the file names it, and an id once in a briefing; NULL where it names none */
    int first_hour;          /* from 1970: in UTC where the file's zone is known, else by its own clock */
    GArray *hours;           /* double. NaN is a gap: nothing is known of that hour, which is not 0 */
    int step_hours;          /* 1; or how many hours one row covers and is spread evenly over, such as 24 */
    Place place;             /* the first row that fed it */
} Track;

/* What tells one sum from another. Any of the strings may be NULL. */
typedef struct {
    HistoryQuantity quantity;
    int month; /* the day, from 1970, on which it starts */
    const char *accelerator;
    const char *account;  /* or team, or namespace */
    const char *category; /* of a bill's rows */
    const char *currency; /* of money */
    int job_gpus;         /* the size of the jobs, rounded up; or 0 */
} SumKey;

typedef struct {
    SumKey key;
    double amount;
    Place place; /* the first row that fed it */
} Sum;

typedef struct History {
    GPtrArray *tracks; /* Track * */
    GPtrArray *sums;   /* Sum *, in the order first met */
    GHashTable *index; /* SumKey * -> Sum * */
    const char *zone;  /* in which to show times of day; NULL where they are by the files' own clock */
} History;

History *history_new(void);
/* It is shared by counting references. */
History *history_ref(History *history);
void history_unref(History *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_unref)

/* These find the one that is there, or add an empty one at `place`. */
Track *history_track(History *history, HistoryQuantity quantity, const char *accelerator, Place place);
Sum *history_sum(History *history, SumKey key, Place place);

/* Adds all of `other`, as being about other GPUs or other times. `rename`, unless NULL, gives each accelerator its
 * name in `history`. */
typedef const char *(*HistoryRename)(const char *accelerator, Place place, void *data);
void history_add(History *history, const History *other, HistoryRename rename, void *data);

/* Of all its sums of a quantity; and of all its tracks of one in an hour. NaN where it has none. */
double history_total(const History *history, HistoryQuantity quantity);
double history_level(const History *history, HistoryQuantity quantity, int hour);

/* Whether it begins in the month of that day, or before. NULL does not. */
gboolean history_reaches(const History *history, int day);

/* Whether a time, in seconds from 1970, is one that a history can hold. Readers check before adding to a track. */
gboolean history_holds(double seconds);
/* The first day of the month that an hour is in. */
int history_month_of(int hour);

/* The hour after its last. */
int track_end(const Track *track);
/* NaN outside the track. */
double track_at(const Track *track, int hour);
/* Adds to an hour, which then is no gap. Hours may come in any order. */
void track_add(Track *track, int hour, double amount);
/* Adds `per_hour` for the time between two moments, in seconds from 1970. With 0 it marks that time as known. */
void track_spread(Track *track, double from_s, double to_s, double per_hour);
