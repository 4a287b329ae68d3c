/* Each way of saving tables, read into a TableFile. What cannot be read becomes the file's fault. */
#pragma once

#include "ingest/tables/table_file.h"

#include <json-c/json.h>

#define OWN_DOCUMENT "It is gpubrief's own output. To compare with it, give its briefing.json to --previous."

/* Fields split by `separator`, quoted as spreadsheets quote them. */
void delimited_load(TableFile *file, const char *text, char separator);

/* Tables with a rule under their heading, drawn with bars or box characters, among prose. */
void markdown_load(TableFile *file, const char *text);
/* `text` without emphasis, links, tags and escapes. A star that is not one of a pair stays: it marks a footnote. */
char *markdown_plain(const GRegex *markup, const char *text);
GRegex *markdown_markup_new(void);
/* Where `line` opens a table of Sphinx's that is written as a list, reads it and moves `at` and `number` past it. */
gboolean list_table_load(TableFile *file, const char *line, const char **at, guint *number);
/* Lines or bullets of "Label: value", if they make a spec sheet. */
void labelled_load(TableFile *file, const char *text);
void html_load(TableFile *file, const char *text);
/* Columns lined up with spaces. */
void aligned_load(TableFile *file, const char *text);

/* Each array or map of objects, however it is nested. */
void json_rows_load(TableFile *file, json_object *root);
/* A stretch of a longer array at the root, from its item `first` on. */
void json_rows_load_stretch(TableFile *file, json_object *root, guint first);

/* XLSX, ODS or DOCX; any other zip file gives neither tables nor a fault. `sheet` is the only one to read, or NULL. */
void office_load(TableFile *file, const char *bytes, gsize length, const char *sheet);
/* Why a file of Microsoft's older formats is not read, and what to save it as. */
const char *old_office_reason(const char *bytes, gsize length);
/* Runs pdftotext. `wanted_pages` is such as "2-4, 7", or NULL for all. */
void pdf_load(TableFile *file, const char *bytes, gsize length, const char *wanted_pages);

/* The line of `text` at `*at`, which moves past its end; NULL when there are no more. */
char *formats_next_line(const char **at);
