/* One serving result. A reader fills a draft with what its file prints, and result_finish makes the record. */
#pragma once

#include "ingest/serving/draft.h"

typedef void (*ConsoleReader)(Input *input, Reading *reading);

/* Gives `read_item` each JSON object of the file, with the reading; where that yields no record, calls `read_console`.
 * The second takes YAML in place of JSON too. */
void result_read_either(Input *input, Reading *reading, ItemVisitor read_item, ConsoleReader read_console);
void result_read_with_yaml(Input *input, Reading *reading, ItemVisitor read_item, ConsoleReader read_console);

/* Warns where console output that gave results also holds those of another tool. The two functions above call it. */
void result_report_other_tools(Input *input, Reading *reading);

/* Completes the draft and adds it to the reading. A draft with no rate gives a finding and a reason instead. It also
 * understands the texts `_dtype`, `_quantization`, `_backend` and `_version`, the count `_sent`, and `_cut`, which says
 * why the result is incomplete. Returns the record, or NULL. */
Record *result_finish(Reading *reading, Record *draft);

/* A tool may write one benchmark in several forms. Of the files of this format in one folder, sets aside any whose
 * results are all in a fuller one, unless it was named outright. */
void result_set_repeats_aside(GPtrArray *readings, const char *format);
