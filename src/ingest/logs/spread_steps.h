/* Steps of someone's own design that are spread over several lines: one that counts the step, and figures under it. */
#pragma once

#include <glib.h>

/* See JoinedLines. */
gboolean spread_opens_step(const char *text);
gboolean spread_extend_step(GString *step, const char *next);

/* A copy of `text` with each such step on one line. */
char *spread_join(const char *text);
