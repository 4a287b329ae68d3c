/* Turns named values, as a tool prints them, into snapshots. Each tool has only a table of its names. */
#pragma once

#include "ingest/telemetry/meter.h"

/* What a value says, where it is not simply a Gauge. */
enum {
    ROLE_INDEX = GAUGE_COUNT, /* a GPU's number on its host */
    ROLE_UUID,
    ROLE_HOST,
    ROLE_NAME,
    ROLE_DATE,
    ROLE_TIME,
    ROLE_REASONS, /* NVML's bit mask of reasons for low clocks */
    ROLE_MEMORY,  /* used and total in one: "85.2/192.0 GB" */
    ROLE_OTHER,   /* a reading that is not used, such as a temperature, but that still counts as a sample */
    ROLE_COUNT
};

/* A table ends with an empty row. Where a file has two values of one role, the earlier row's counts, but GAUGE_SLOWED
 * and GAUGE_CAPPED take them all. */
typedef struct {
    int role;
    const char *names; /* space-separated, in lower case, with no unit; a file may join their words in any way */
} FieldNames;

/* What a heading or a key means. */
typedef struct {
    int role;     /* -1 for none */
    int rank;     /* its row in the table */
    double scale; /* from a unit in brackets */
} Field;

Field field_find(const FieldNames *table, const char *name);

typedef struct Collector Collector;

Collector *collector_new(Reading *reading);
void collector_free(Collector *collector);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Collector, collector_free)

/* Gives a value of the next snapshot. `text` is copied, and may have a unit or say that the value is missing. */
void collector_put(Collector *collector, Field field, const char *text);
/* Ends the snapshot. One with no reading among its fields is dropped. */
void collector_add(Collector *collector, Place place);
/* See meter_expect_parts, meter_reject and meter_finish. */
void collector_expect_parts(Collector *collector);
void collector_reject(Collector *collector, Place place);
void collector_finish(Collector *collector);
