/* The draft of a serving result: what its file prints, gathered under a run's keys. See result_finish. */
#pragma once

#include "ingest/io/json_items.h"

/* Where a fact is printed. A table of them ends with an empty row; of two rows with one key, the first found counts. */
typedef struct {
    const char *source; /* a JSON pointer, or a console label without its colon, or "LABEL:UNIT" where a unit follows
                           the value */
    const char *key;    /* one that starts with _ stays in the draft, for the reader's own use */
    double scale;       /* what brings the number to the key's unit, or AS_TEXT */
} DraftField;

#define AS_TEXT 0
#define RESULT_CUT_SHORT "The file ends in the middle of this result, so its last line was not read."

Record *draft_new(Place place);

/* These leave alone a key that the draft has. Each label must match whole, in any letter case, after any time stamp or
 * bracketed prefix. A remark may follow its figure, and the figure may have wrapped onto the next line. */
void draft_take_json(Record *draft, JsonItem item, const DraftField *fields);
void draft_take_line(Record *draft, const char *text, Place place, const DraftField *fields);

/* NaN where the draft lacks the key. */
double draft_number(const Record *draft, const char *key);

/* These set a fact that is not printed as such, at the place of the fact `from`, unless it is there or is NaN. */
Fact *draft_derive(Record *draft, const char *key, double number, const char *from, const char *note);
void draft_infer(Record *draft, const char *key, Value value, Place place, const char *note);

/* Reads the model, its types, the parallel sizes and the load from a line of settings: Python's "Namespace(tp_size=8,
 * ...)" or a command's "--tp 8". */
void draft_take_arguments(Record *draft, const char *text, Place place);
/* Sets `gpus` from `tp`, `pp` and `_replicas`, unless `_shares_gpus` says that the replicas run on the same GPUs. */
void draft_count_gpus(Record *draft);
