/* The lines of a log, with each step that takes several lines joined into one. */
#pragma once

#include "ingest/io/console.h"

/* Set the first three members. With no `opens_step`, lines come as they are. */
typedef struct {
    Console *console;
    gboolean (*opens_step)(const char *text);
    gboolean (*extend_step)(GString *step, const char *next); /* whether `next` belongs to it, and has been added */
    GString *joined;
    Line held; /* the line that ended a step */
    gboolean is_holding;
} JoinedLines;

/* A joined line has the number of its first. */
gboolean joined_lines_next(JoinedLines *lines, Line *line);
void joined_lines_clear(JoinedLines *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JoinedLines, joined_lines_clear)
