/* Rows of cells, each a job: sacct's text, or anyone's own table. */
#pragma once

#include "ingest/usage/headings.h"
#include "ingest/usage/job_export.h"

typedef struct JobTable JobTable;

/* Whether the layout has what a job needs: a start, an end or a length, and GPUs. */
gboolean job_table_suits(const UsageLayout *layout);

/* Borrows the layout. It refuses the file where that does not suit. `place` is the header's. */
JobTable *job_table_new(Tally *tally, const UsageLayout *layout, Place place, DecimalMark mark);
/* What follows is another export, under a header of its own. */
void job_table_start_again(JobTable *table, const UsageLayout *layout, Place place);
/* Whether the row can be read. */
gboolean job_table_fits(JobTable *table, char *const *cells, guint count);
void job_table_add(JobTable *table, char *const *cells, guint count, guint line);
/* Frees the table, and gives the file's record; or NULL, having refused it. */
Record *job_table_finish(JobTable *table);
