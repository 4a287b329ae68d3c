/* An inference server's own log or metrics. They show the load that it was given, and not what it can carry, so they
 * are refused with the command that would measure that. */
#pragma once

#include "ingest/io/input.h"

gboolean server_log_shows(const char *text);

/* The reason to refuse the file, interned; or NULL if it is no such log. */
const char *server_log_refusal(Input *input);
