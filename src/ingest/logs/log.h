/* Reads a log of settings and timed steps, so that a reader holds only what is special to its format. jobs.h says how
 * the steps are made into runs. */
#pragma once

#include "ingest/logs/jobs.h"

void log_read(Input *input, Reading *reading, const LogFormat *format, void *state);

/* A reader stops at so many records, and this then says so. */
enum { MOST_RUNS = 1000 };
void log_check_count(Reading *reading, Place place);

/* Sure if the sample holds `mark`, unless the log is an MLPerf run's, whose own events say more. */
Probe log_probe(const Sample *sample, const char *mark);
