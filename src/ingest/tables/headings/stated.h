/* What a file's entry of `inputs` says of its tables, which outranks what their headings say. `options` may be NULL. */
#pragma once

#include "ingest/reader.h"
#include "ingest/tables/headings/vocabulary.h"
#include "ingest/tables/table_file.h"

/* Whether the entry allows the file to hold tables of this topic. */
gboolean stated_allows(const ReadOptions *options, Topic topic);
/* What the column under `heading` holds: a key, a heading that gpubrief understands, or "ignore". Else NULL. Letter
 * case, spaces and punctuation do not matter in `heading`. */
const char *stated_column(const ReadOptions *options, const char *heading);
/* Warns of each heading under `columns` that the file does not have, unless the entry is for several files. */
void stated_check_columns(const TableFile *file, Reading *reading);

/* The text of `defaults.KEY`, or NULL. */
const char *stated_default(const ReadOptions *options, const char *key);

/* Gives the record each default that is a key of `section` and that the file left unsaid. */
void stated_fill_defaults(Reading *reading, Record *record, Section section);
