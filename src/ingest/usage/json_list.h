/* Streams the objects of one long array within a JSON document, such as sacct's "jobs". */
#pragma once

#include "ingest/io/json_items.h"

typedef struct {
    const char *key;     /* of the array, in the top object or in one directly within it */
    const char *dropped; /* the key of a bulky array within each object that is not wanted; or NULL */
    /* Its place is the line on which the object starts. Returns FALSE to stop. */
    gboolean (*visit)(JsonItem item, void *data);
    void (*end_list)(void *data); /* may be NULL */
} JsonList;

/* Documents may follow one another. Returns 0; or the line of an object that is broken, cut short or past
 * LIMIT_JSON_OBJECT_BYTES, where it stops. */
guint json_list_each(Input *input, const JsonList *list, void *data);
