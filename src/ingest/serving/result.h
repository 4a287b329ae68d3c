/* One serving result. A reader fills a draft with what its file prints, and result_finish makes the record. */
#pragma once

#include "ingest/io/json_items.h"

/* Where a fact is printed. A table of them ends with an empty row; of two rows with one key, the first found counts. */
typedef struct {
    const char *source; /* a JSON pointer, or a console label without its colon, or "LABEL:UNIT" where a unit follows
                           the value */
    const char *key;    /* one that starts with _ stays in the draft, for the reader's own use */
    double scale;       /* what brings the number to the key's unit, or AS_TEXT */
} ResultField;

#define AS_TEXT 0
#define RESULT_CUT_SHORT "The file ends in the middle of this result, so its last line was not read."

Record *result_draft(Place place);

/* These leave alone a key that the draft has. Each label must match whole, in any letter case, after any time stamp or
 * bracketed prefix. */
void result_take_json(Record *draft, JsonItem item, const ResultField *fields);
void result_take_line(Record *draft, const char *text, Place place, const ResultField *fields);

/* NaN where the draft lacks the key. */
double result_number(const Record *draft, const char *key);

/* These set a fact that is not printed as such, at the place of the fact `from`, unless it is there or is NaN. */
Fact *result_derive(Record *draft, const char *key, double number, const char *from, const char *note);
void result_infer(Record *draft, const char *key, Value value, Place place, const char *note);

/* Gives `read_item` each JSON object of the file, with the reading; where that yields no record, calls `read_console`.
 */
void result_read_either(Input *input, Reading *reading, void (*read_item)(JsonItem item, void *reading),
                        void (*read_console)(Input *input, Reading *reading));

/* Completes the draft, checks it and adds it to the reading. A draft with no rate gives a finding and a reason instead.
 * It also understands the texts `_dtype`, `_quantization`, `_backend` and `_version`, the count `_sent`, and `_cut`,
 * which says why the result is incomplete. Returns the record, or NULL. */
Record *result_finish(Reading *reading, Record *draft);
