/* Takes the jobs of one file as they are read, whatever its format, and makes its record. */
#pragma once

#include "ingest/usage/gres.h"
#include "ingest/usage/tally.h"

/* One allocation. Strings are borrowed, and "" where unknown; times are in seconds, and NaN where unknown. */
typedef struct {
    guint64 id; /* see job_id */
    const char *cluster;
    const char *account;
    const char *user; /* only so that it is kept out of the account's name */
    const char *partition;
    double submitted_s, eligible_s, start_s, end_s, elapsed_s, limit_s;
    Gres gres;
    guint line;
    gboolean is_blank; /* its number of GPUs was left empty */
} JobRow;

typedef struct JobExport JobExport;

/* `place` is where the jobs start. */
JobExport *job_export_new(Tally *tally, Place place, gboolean is_slurm);
/* The same for the same text, and in the order of Slurm's own numbers. `more` is mixed in, unless it is 0. */
guint64 job_id(const char *text, guint64 more);

void job_export_add(JobExport *export, const JobRow *row);
/* What follows is another export, with a window of its own. */
void job_export_start_again(JobExport *export);
/* What to do about a file that cannot be read. */
const char *job_export_remedy(const JobExport *export);
/* Frees the export, and gives the file's record; or NULL, having refused it. */
Record *job_export_finish(JobExport *export);
