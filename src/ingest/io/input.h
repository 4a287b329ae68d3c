/* One file being read. gzip, bzip2, zstd and xz are unpacked as it streams. */
#pragma once

#include "base/csv.h"
#include "base/problems.h"
#include "ingest/io/stream.h"

#include <json-c/json.h>

typedef struct Input Input;

/* Takes over `source`. */
Input *input_new(Source source, const char *disk_path, const char *name);
Source *input_source(Input *input);
void input_free(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)

/* Its path as shown to the user (interned), and its path on disk, which only tells of its folders: it may lead
 * into an archive, and is NULL for an input in memory. */
const char *input_name(const Input *input);
const char *input_disk_path(const Input *input);
Place input_line(const Input *input, guint line);
Place input_pointer(const Input *input, const char *pointer_format, ...) G_GNUC_PRINTF(2, 3);

/* The whole file, borrowed and NUL-terminated: unpacked bytes, UTF-8 text (see base/charset.h), or parsed JSON. NULL
 * where it is not that, or is past LIMIT_WHOLE_FILE_BYTES, which the input reports itself. */
const char *input_bytes(Input *input, gsize *length);
const char *input_text(Input *input);
json_object *input_json(Input *input);

/* Streams its rows from the start, as text. A `separator` of 0 is taken from the first line. */
Csv *input_csv(Input *input, char separator);

/* A cleaned line: UTF-8 or raw bytes but no NUL, with no colour codes and no line end. A carriage return ends a line
 * too, so each state of a progress bar is one (they share a number). Valid until the next is asked for. */
typedef struct {
    const char *whole; /* NUL-terminated, with any prefix */
    const char *text;  /* within `whole`, past a launcher's prefix: "[rank3]:", " 12: ", "[default0]:", "(pid=1) " */
    gsize length;      /* of `text` */
    guint number;
    int rank;     /* from the prefix; -1 if it gives none */
    gboolean cut; /* the file ends here with no line end, so the last value may be incomplete */
} Line;

typedef struct Scanner Scanner;

/* Streams the file from its start in bounded memory. With `keywords` (NULL-terminated, case-sensitive), only lines that
 * hold one of them are cleaned and returned, which is what makes a large log fast. */
Scanner *scanner_new(Input *input, const char *const *keywords);
/* Changes the keywords from the next line on, as when a log's settings are over and only its steps are left. */
void scanner_look_for(Scanner *scanner, const char *const *keywords);
gboolean scanner_next(Scanner *scanner, Line *line);
void scanner_free(Scanner *scanner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scanner, scanner_free)

/* Drops colour codes and Docker's wrapping, and makes each run of NULs a carriage return, in place. Returns the new
 * length. */
gsize scanner_clean(char *text, gsize length);
