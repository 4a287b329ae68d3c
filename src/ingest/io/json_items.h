/* JSON as tools write it: one document, an array of them, JSON lines, or documents appended with messages between. */
#pragma once

#include "ingest/reader.h"

/* One object. `place` points at it, and has its line where the file holds several documents. */
typedef struct {
    json_object *object;
    Place place;
    gboolean is_row; /* its line is the place of all its values, as in a table */
} JsonItem;

typedef void (*ItemVisitor)(JsonItem item, void *data);

/* Visits each object at the top of a document, or directly in an array there. A document that is cut short or broken
 * is passed over with a finding, which is also the reading's `reason` until it has a record. Returns FALSE, having
 * read little, unless some line near the start of the file opens a document. The file is streamed, and long
 * arrays of details are left empty: see json_splitter.h. */
gboolean json_items_each(Input *input, Reading *reading, ItemVisitor visit, void *data);
/* The same for the documents of a YAML file. Every scalar is a string. */
void json_items_of_yaml(Input *input, Reading *reading, ItemVisitor visit, void *data);

/* What is at a JSON pointer below `item`. Its `object` is NULL where there is nothing. */
JsonItem json_item_at(JsonItem item, const char *pointer);
/* A finite number, also where it is written as a string; else NaN. */
double json_item_number(JsonItem item, const char *pointer);
/* NULL unless a string that is not empty. */
const char *json_item_text(JsonItem item, const char *pointer);
gboolean json_item_is_true(JsonItem item, const char *pointer);
/* 0 unless it is an array. */
guint json_item_length(JsonItem list);
JsonItem json_item_nth(JsonItem list, guint index);
