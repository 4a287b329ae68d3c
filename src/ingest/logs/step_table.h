/* Steps kept as a CSV, whose rows are spelt out as labelled lines: "step: 10 | loss: 3.1 | dt: 0.5". */
#pragma once

#include <glib.h>

typedef struct StepTable StepTable;

enum { STEP_TABLE_START_BYTES = 16384 };

/* NULL unless a table with a column that counts steps begins in the first lines of `text`, of which that many bytes are
 * looked at. */
StepTable *step_table_new(const char *text);
void step_table_free(StepTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StepTable, step_table_free)

/* Valid until the next call. It is `row` itself if `table` is NULL, or if the row does not fit the headings. */
const char *step_table_spell(StepTable *table, const char *row);
