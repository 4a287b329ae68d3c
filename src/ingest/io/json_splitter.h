/* Cuts a stream of text into JSON objects that are small enough to parse, in bounded memory.
 *
 * An object counts where it starts a line, or lies directly in an array that does. Bulk inside it, such as the latency
 * of every token, is dropped as it passes: an array of over 64 KiB becomes an empty one, unless it is a list of objects
 * directly under the top. So does a string of over LIMIT_LINE_BYTES. */
#pragma once

#include <glib.h>

typedef enum { JSON_WHOLE, JSON_CUT_SHORT, JSON_BROKEN, JSON_TOO_LARGE } JsonState;

typedef struct {
    JsonState state;
    const char *text;  /* of a whole object, valid until the sink returns. Only its brackets and quotes are checked */
    guint line;        /* where the object starts */
    gint64 index;      /* in the array that holds it, or -1 */
    gboolean is_first; /* it is, or is in, the first document of the stream */
    gboolean is_last;  /* nothing but white space follows it */
} JsonPiece;

typedef struct JsonSplitter JsonSplitter;

JsonSplitter *json_splitter_new(void (*sink)(const JsonPiece *piece, void *data), void *data);
void json_splitter_feed(JsonSplitter *splitter, const char *bytes, gsize length);
/* Call once, at the end of the stream. */
void json_splitter_end(JsonSplitter *splitter);
void json_splitter_free(JsonSplitter *splitter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonSplitter, json_splitter_free)
