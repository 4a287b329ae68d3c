/* Text from files and people. */
#pragma once

#include "base/intern.h"

/* Equality that allows NULL on either side. */
gboolean text_is(const char *a, const char *b);

/* Whether `word`, which may be NULL, is one of the space-separated `words`. */
gboolean text_among(const char *word, const char *words);

/* An interned printf. */
const char *text_intern(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Valid UTF-8 with control characters shown as \xNN, for a terminal. New lines and tabs stay if `keep_lines`. */
char *text_for_terminal(const char *text, gboolean keep_lines);

/* Valid UTF-8 with control characters but new lines, and code points that XML forbids, made spaces. */
char *text_for_document(const char *text);

/* Without leading and trailing white space of any script, and with each inner stretch of it made one space. */
char *text_squeeze(const char *text);

/* Whether `text` is letters, digits, - and _, at most 100 of them. */
gboolean text_is_id(const char *text);

/* An id from any text: "Müller GmbH / H100" gives "muller-gmbh-h100". Never empty. */
char *text_slug(const char *text);

/* The slips of typing that part two words: a letter added, lost or changed, or two swapped. */
guint text_distance(const char *a, const char *b);

/* Up to `most` of `candidates` (strings) that are close to `text`, nearest first. The array borrows them. */
GPtrArray *text_nearest(const char *text, const GPtrArray *candidates, guint most);

/* "Did you mean 'x'?" where one is close, else "Use one of: a, b, c." (cut short if long), else "". */
char *text_suggest(const char *text, const GPtrArray *candidates);

/* "a", "a and b", "a, b and c", with `last` in place of "and". */
char *text_list(const GPtrArray *items, const char *last);
