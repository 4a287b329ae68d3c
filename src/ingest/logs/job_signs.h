/* What any trainer's log may say about its job, in lines that the launcher or a library prints. */
#pragma once

#include "records/record.h"

/* Each line that job_signs_take reads holds one of these. NULL-terminated. */
extern const char *const job_sign_marks[];

/* Adds `device_name` from nvidia-smi's output, and `mode` where only adapters are trained. The trainer's own name for
 * the device wins, unless it is an earlier job's: one read by line `earlier_jobs_end`. */
void job_signs_take(Record *settings, const char *text, Place place, guint earlier_jobs_end);
