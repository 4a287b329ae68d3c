/* Finds any of several strings in one pass. The time depends on the length of the shortest, not on how many there are:
 * keep each to eight bytes or more where a file can be large. */
#pragma once

#include <glib.h>

typedef struct Keywords Keywords;

/* Copies `texts`, which is NULL-terminated and has no empty string. */
Keywords *keywords_new(const char *const *texts);
void keywords_free(Keywords *keywords);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Keywords, keywords_free)

/* The start of a keyword within [from, to), such that none lies wholly before it; or NULL. Up to KEYWORDS_OVERREAD
 * bytes past `to` are looked at, so they must exist. */
enum { KEYWORDS_OVERREAD = 4 };
const char *keywords_find(const Keywords *keywords, const char *from, const char *to);
