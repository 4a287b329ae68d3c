#include "ingest/usage/json_list.h"

#include "base/json.h"
#include "base/limits.h"

#include <string.h>

enum { BLOCK_BYTES = 128 * 1024, KEY_BYTES = 16, DEEPEST_LIST = 2 };

typedef struct {
    Input *input;
    const JsonList *list;
    void *data;
    GString *object; /* so far, with no white space */
    guint line, object_line, broken_line;
    int depth;
    int list_depth;    /* within the array; or 0 */
    int dropped_depth; /* within the one that is dropped; or 0 */
    gboolean in_string, escaped, stopped;
    char key[KEY_BYTES]; /* the start of the last string */
    guint key_length;
} Walk;

static gboolean is_kept(const Walk *walk) {
    return walk->list_depth && walk->depth > walk->list_depth && !walk->dropped_depth;
}

static gboolean follows(const Walk *walk, const char *key) {
    return key && walk->key_length == strlen(key) && memcmp(walk->key, key, walk->key_length) == 0;
}

static void deliver(Walk *walk) {
    json_object *object =
        json_weight(walk->object->str) <= LIMIT_JSON_OBJECT_WEIGHT * 2 ? json_tokener_parse(walk->object->str) : NULL;
    walk->broken_line = object ? 0 : walk->object_line;
    walk->stopped =
        !object || !walk->list->visit((JsonItem){object, input_line(walk->input, walk->object_line), TRUE}, walk->data);
    json_object_put(object);
    g_string_truncate(walk->object, 0);
}

static void open_level(Walk *walk, char bracket) {
    if (!walk->list_depth && bracket == '[' && walk->depth && walk->depth <= DEEPEST_LIST &&
        follows(walk, walk->list->key))
        walk->list_depth = walk->depth + 1;
    walk->object_line = walk->depth == walk->list_depth ? walk->line : walk->object_line;
    walk->depth++;
    if (!is_kept(walk))
        return;
    g_string_append_c(walk->object, bracket);
    if (bracket == '[' && walk->depth == walk->list_depth + 2 && follows(walk, walk->list->dropped))
        walk->dropped_depth = walk->depth;
}

static void close_level(Walk *walk, char bracket) {
    walk->dropped_depth = walk->depth == walk->dropped_depth ? 0 : walk->dropped_depth;
    if (is_kept(walk))
        g_string_append_c(walk->object, bracket);
    walk->depth -= walk->depth > 0;
    if (walk->list_depth && walk->depth == walk->list_depth)
        deliver(walk);
    if (walk->depth >= walk->list_depth)
        return;
    walk->list_depth = 0;
    if (walk->list->end_list)
        walk->list->end_list(walk->data);
}

static inline void take(Walk *walk, char byte) {
    walk->line += byte == '\n';
    if (walk->in_string) {
        walk->in_string = (byte != '"' || walk->escaped) && byte != '\n';
        walk->escaped = byte == '\\' && !walk->escaped;
        if (walk->in_string && walk->key_length < KEY_BYTES)
            walk->key[walk->key_length++] = byte;
    } else if ((guchar)byte <= ' ') {
        return;
    } else if (byte == '{' || byte == '[') {
        open_level(walk, byte);
        return;
    } else if (byte == '}' || byte == ']') {
        close_level(walk, byte);
        return;
    } else if (byte == '"') {
        walk->in_string = TRUE;
        walk->key_length = 0;
    }
    if (is_kept(walk))
        g_string_append_c(walk->object, byte);
}

guint json_list_each(Input *input, const JsonList *list, void *data) {
    g_autoptr(Stream) stream = stream_new(input_source(input), STREAM_TEXT);
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    g_autoptr(GString) object = g_string_new(NULL);
    Walk walk = {input, list, data, object, .line = 1};
    for (gsize got;
         !walk.stopped && object->len <= LIMIT_JSON_OBJECT_BYTES && (got = stream_read(stream, block, BLOCK_BYTES));)
        for (gsize i = 0; i < got && !walk.stopped; i++)
            take(&walk, block[i]);
    return !walk.stopped && walk.list_depth ? MAX(walk.object_line, 1) : walk.broken_line;
}
