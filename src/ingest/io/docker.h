/* Docker's json-file logs, which wrap each line of a job's output: {"log":"text\n","stream":"stdout","time":"..."}. */
#pragma once

#include <glib.h>

/* Where `text` starts with such a line, unwraps every line in place and keeps their count. Returns the new length. */
gsize docker_unwrap(char *text, gsize length);
