/* The lines of a briefing.yaml that is being written. Results are interned. */
#pragma once

#include "records/schema.h"

/* In quotation marks, where YAML needs them. */
const char *draft_quoted(const char *text);
const char *draft_value(Value value);
/* Either part may be "". */
void draft_line(GString *text, const char *line, const char *comment);
/* One line with the record's value, list or map under the key, if it has one. */
void draft_key(GString *text, const char *indent, const Record *record, const Key *key, const char *comment);
