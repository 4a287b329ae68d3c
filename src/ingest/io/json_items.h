/* JSON as tools write it: one document, an array of them, JSON lines, or documents appended with messages between. */
#pragma once

#include "ingest/reader.h"

/* One object. `place` points at it, and has its line where the file holds several documents. */
typedef struct {
    json_object *object;
    Place place;
} JsonItem;

/* Visits each object at the top of a document, or directly in an array there. A document that is cut short or broken
 * is passed over with a finding, which is also the reading's `reason` until it has a record. Returns FALSE, having
 * read little, unless some line near the start of the file opens a document. */
gboolean json_items_each(Input *input, Reading *reading, void (*visit)(JsonItem item, void *data), void *data);

/* What is at a JSON pointer below `item`. Its `object` is NULL where there is nothing. */
JsonItem json_item_at(JsonItem item, const char *pointer);
/* A finite number, also where it is written as a string; else NaN. */
double json_item_number(JsonItem item, const char *pointer);
/* NULL unless a string that is not empty. */
const char *json_item_text(JsonItem item, const char *pointer);
gboolean json_item_is_true(JsonItem item, const char *pointer);
