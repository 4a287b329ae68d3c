/* One run of nccl-tests or rccl-tests over a range of message sizes, gathered into a collective record. */
#pragma once

#include "ingest/reader.h"
#include "ingest/telemetry/trace.h"

/* The out-of-place result for one size. What the file does not give is NaN. */
typedef struct {
    double bytes, time_us, algbw_gb_s, busbw_gb_s;
} SweepRow;

typedef struct {
    Record *draft; /* a reader sets `operation`, `status` and `avg_busbw_gb_s` here, and may set `gpus` and `nodes` */
    guint rows;
    gboolean ended;            /* the test is known to have run to its end */
    double gpus_per_process;   /* 0 if unknown */
    GHashTable *hosts, *ranks; /* of the first group, whose results are the ones printed */
    GHashTable *groups;
    double first_group;
    double largest_bytes;
    Trace *trace;
} Sweep;

Sweep *sweep_new(Place place);
void sweep_free(Sweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sweep, sweep_free)

/* Ranks count from 0. `group` is NaN, and the strings NULL, where they are not given. */
void sweep_add_rank(Sweep *sweep, double rank, double group, const char *host, const char *device, Place place);
void sweep_add_row(Sweep *sweep, SweepRow row, Place place);
/* Adds the record to the reading, if there is a row. */
void sweep_finish(Sweep *sweep, Reading *reading);

/* The collective that "all_reduce", "AllReduce" or "./all_reduce_perf" means, interned; or NULL. */
const char *sweep_operation(const char *name);
