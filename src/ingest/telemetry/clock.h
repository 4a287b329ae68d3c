/* The times of one telemetry file, as seconds from a fixed moment. */
#pragma once

#include "base/timestamp.h"

/* Starts zeroed. */
typedef struct {
    TimestampStyle style;
    gboolean dateless; /* a date was missing or ambiguous, so days are counted as the clock passes midnight */
    double last_s;
} Clock;

/* Reads a time stamp, or a count of seconds since the logger started. NaN for anything else. */
double clock_read(Clock *clock, const char *text);
