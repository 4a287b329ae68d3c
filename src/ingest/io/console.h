/* The lines that a tool printed, freed from what a harness or a launcher did to them. Output that was kept in a quoted
 * string, as in a JSON file or a notebook, is split into its lines, which share a number. Open MPI's tags are dropped
 * wherever in a line they fall. */
#pragma once

#include "ingest/io/input.h"

typedef struct Console Console;

/* These work as the scanner's functions do, but that the lines of a string come whether or not they hold a keyword. */
Console *console_new(Input *input, const char *const *keywords);
/* For a log in which any line may matter: only a line that is mostly such strings is taken apart. */
Console *console_new_for_log(Input *input, const char *const *keywords);
void console_look_for(Console *console, const char *const *keywords);
gboolean console_next(Console *console, Line *line);
void console_free(Console *console);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Console, console_free)
