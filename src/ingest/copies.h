/* Counts the same content once, however it is named, packed or encoded. */
#pragma once

#include <glib.h>

/* Skips each Reading * that repeats an earlier one, unless it was named outright. `files` has the Found * of each. */
void copies_set_aside(GPtrArray *readings, const GPtrArray *files);
