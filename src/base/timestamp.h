/* Time stamps, as logs, telemetry, schedulers and bills write them. */
#pragma once

#include "base/date.h"

typedef struct {
    /* With a date, from 1970: in UTC where the zone is known, else by the writer's own clock. With none, from midnight.
     * NaN where there is no time stamp. */
    double seconds;
    gboolean has_date;
    gboolean has_fraction;
    gboolean has_zone;
} Timestamp;

/* What the time stamps of one file share. It may start zeroed. */
typedef struct {
    DateOrder order;    /* of 03/04/2027, which is no date while this is unknown */
    GTimeZone *zone;    /* borrowed: of stamps that name none; or NULL */
    char last_date[48]; /* the last date that was not ISO, which saves parsing it again */
    int last_day;       /* of `last_date`; -1 if it is no date */
} TimestampStyle;

/* Reads a text that is a time stamp and nothing else:
 *  - a time of day, with any date that date_parse knows: "2026-11-11T10:09:44.387Z", "11/25/2026 1:05 PM",
 *    "Mon Apr 14 12:55:43 PDT 2025", "Tue, 12 Jan 2027 09:14:02 -0800", "10:09:44";
 *  - a date alone, which is its midnight;
 *  - Unix time in s, ms, us or ns, from 1973 on.
 * A zone is Z, UTC, GMT, an offset, or a usual abbreviation such as PST or CEST. `style` may be NULL. */
Timestamp timestamp_parse(const char *text, TimestampStyle *style);

/* The last HH:MM:SS that ends by `end` in a line of a log, with its zone and any year-first date that leads it:
 * "2026-03-02 10:00:04,120", "20260302 10:00:04". It allocates nothing, so it may be called on every line. */
Timestamp timestamp_find(const char *line, const char *end);
