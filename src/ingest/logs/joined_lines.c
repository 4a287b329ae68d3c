#include "ingest/logs/joined_lines.h"

enum { LONGEST_STEP = 65536 };

gboolean joined_lines_next(JoinedLines *lines, Line *line) {
    if (lines->is_holding)
        *line = lines->held;
    else if (!console_next(lines->console, line))
        return FALSE;
    lines->is_holding = FALSE;
    if (!lines->opens_step || !lines->opens_step(line->text))
        return TRUE;
    lines->joined = lines->joined ? g_string_assign(lines->joined, line->text) : g_string_new(line->text);
    while ((lines->is_holding = console_next(lines->console, &lines->held)) && lines->joined->len < LONGEST_STEP &&
           !lines->opens_step(lines->held.text) && lines->extend_step(lines->joined, lines->held.text))
        line->cut = lines->held.cut;
    line->whole = line->text = lines->joined->str;
    line->length = lines->joined->len;
    return TRUE;
}

void joined_lines_clear(JoinedLines *lines) {
    if (lines->joined)
        g_string_free(lines->joined, TRUE);
}
