/* Gathers GPU readings, in bounded memory, into one telemetry record. */
#pragma once

#include "ingest/reader.h"

typedef enum {
    GAUGE_POWER_W,
    GAUGE_LIMIT_W,
    GAUGE_MEMORY_TOTAL_MIB,
    GAUGE_MEMORY_USED_MIB,
    GAUGE_BUSY_PERCENT,
    GAUGE_SLOWED, /* 1 while heat or the power supply holds the clocks down, else 0 */
    GAUGE_CAPPED, /* 1 while the power limit does */
    GAUGE_COUNT
} Gauge;

/* One GPU at one moment. What the file does not give is NULL or NaN. */
typedef struct {
    const char *device; /* tells it from the other GPUs */
    const char *name;
    double time_s; /* from any fixed moment */
    double gauges[GAUGE_COUNT];
    Place place;
    gboolean is_secondary_die; /* the file says so */
} Snapshot;

Snapshot snapshot_at(Place place);

typedef struct Meter Meter;

Meter *meter_new(Reading *reading);
void meter_free(Meter *meter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Meter, meter_free)

/* For AMD's tools, which list each die or partition of a board as a GPU and give the board's power under its first. */
void meter_expect_parts(Meter *meter);
void meter_add(Meter *meter, const Snapshot *snapshot);
/* Counts a reading, or a value in one, that is damaged. A finding gives the count and the first place. */
void meter_reject(Meter *meter, Place place);
/* Adds the record to the reading, or gives it a reason. */
void meter_finish(Meter *meter);
