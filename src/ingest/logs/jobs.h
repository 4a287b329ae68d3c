/* Sorts the steps of a log into the jobs that took them, and gives a record for each.
 *  - Steps that other ranks repeat, or that are done again after a restart, count once.
 *  - There is a further job where the settings change, or where steps start again at another pace or with another
 * batch.
 *  - A job that stops short of its last step, or ends in a crash, is aborted. */
#pragma once

#include "ingest/logs/log_format.h"
#include "ingest/reader.h"

typedef struct Jobs Jobs;

/* Borrows `settings`, which the caller goes on filling. */
Jobs *jobs_new(Reading *reading, const LogFormat *format, Record *settings);
/* Records the last job, and frees. */
void jobs_finish(Jobs *jobs);

/* To be called before a step, whenever the settings may have changed. */
void jobs_take_settings(Jobs *jobs, guint line);
void jobs_take_step(Jobs *jobs, Step *step, int rank);
/* Whether the step could be the first of another job, by its own numbers. */
gboolean jobs_is_break(const Jobs *jobs, const Step *step, int rank);

typedef enum { JOB_STARTS, JOB_ENDS, JOB_CRASHES } JobEvent;
void jobs_take_event(Jobs *jobs, JobEvent event, guint line);
/* Moves any `memory_used_gb` from the settings to the job that it is of. */
void jobs_take_memory(Jobs *jobs);

/* Marks a run as aborted, with a finding that starts with `what`. */
void job_abort(Record *run, Place place, const char *what);
