/* Options and output, the same for every command. All that is printed has its control characters made visible. */
#pragma once

#include "cli/commands.h"

typedef struct {
    const char *arguments; /* "[PATH]" */
    const char *summary;
    const GOptionEntry *entries; /* use G_OPTION_ARG_FILENAME(_ARRAY) for texts: they are taken in any locale */
    guint least_arguments;
    guint most_arguments;
} Usage;

/* Parses a command's options and returns its other arguments. Returns NULL where the command is over, with `status`
 * set: after --help or --version, or on wrong usage. */
GStrv terminal_parse(char **argv, const Usage *usage, Status *status);

/* Results go to standard output, and everything else to standard error. */
void terminal_out(const char *format, ...) G_GNUC_PRINTF(1, 2);
void terminal_err(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* These print, and return STATUS_USAGE and STATUS_FAILED. */
Status terminal_usage_error(const char *command, const char *format, ...) G_GNUC_PRINTF(2, 3);
Status terminal_fail(const Problems *problems);

/* To standard output, with a cap on repeats of one code. */
void terminal_findings(const Findings *findings);

/* For GatherOptions.progress: one line on standard error, where that is a terminal, wiped by the next output. */
void terminal_progress(guint files_done, guint files, double share_of_bytes);
void terminal_planning(const char *stage, guint done, guint count);
