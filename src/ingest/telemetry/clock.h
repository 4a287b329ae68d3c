/* The time stamps of one telemetry file, as seconds from a fixed moment. */
#pragma once

#include "base/timestamp.h"

/* Starts zeroed. */
typedef struct {
    TimestampStyle style;
    int day;
    gboolean dateless; /* a date was missing or ambiguous, so days are counted as the clock passes midnight */
    double time_of_day_s;
} Clock;

/* Reads Unix time, or a time of day with any date around it: "2026/11/11 10:09:44.387", "Mon Apr 14 12:55:43 2025",
 * "10:09:44". NaN for anything else. */
double clock_read(Clock *clock, const char *text);
