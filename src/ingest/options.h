/* What a file's entry of `inputs` means for any reader. ingest/tables/headings/stated.h has what it means for tables.
 */
#pragma once

#include "ingest/reader.h"

/* The words that ReadOptions.as may be. The array borrows them. */
GPtrArray *options_list_kinds(void);
/* The format of the one reader that is to be tried; or NULL. */
const char *options_format(const ReadOptions *options);
/* Whether the reading has a record, of the kind that the file is said to hold. */
gboolean options_are_met(const Reading *reading);
/* Gives a run the entry's defaults for what its file leaves unsaid. Other records are left alone. */
void options_fill_run(const Reading *reading, Record *record);
