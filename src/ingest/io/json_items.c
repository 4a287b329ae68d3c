/* Walks the JSON documents of a file. */
#include "ingest/io/json_items.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "ingest/io/yaml_as_json.h"

#include <math.h>
#include <string.h>

enum { BLOCK_BYTES = 64 * 1024, MOST_POINTERS = 20000, MOST_FAULTS = 100 };

static const char *past_spaces(const char *text) {
    return text + strspn(text, " \t\r\n");
}

static gboolean opens_document(const char *text) {
    text += strspn(text, " \t");
    if (*text == '[')
        text = past_spaces(text + 1);
    return *text == '{' && *past_spaces(text + 1) == '"';
}

typedef struct {
    Input *input;
    Reading *reading;
    ItemVisitor visit;
    void *data;
    gboolean has_lines; /* the lines of the JSON are those of the file */
    json_tokener *tokener;
    guint faults;
} Walk;

static void report_fault(Walk *walk, const JsonPiece *piece) {
    Reading *reading = walk->reading;
    if (walk->faults++ >= MOST_FAULTS)
        return;
    const char *cause = piece->state == JSON_CUT_SHORT ? "the file ends in the middle of it" : "it is not valid JSON";
    const char *message =
        piece->state == JSON_TOO_LARGE
            ? text_intern("The entry that starts on line %u was not read, because it has more values than the limit "
                          "for one result. Save the result without its details.",
                          piece->line)
            : text_intern("The entry that starts on line %u was not read, because %s. Copy the file again once the "
                          "tool has finished writing it.",
                          piece->line, cause);
    findings_add(reading->findings, "incomplete-run", SEVERITY_WARNING, reading->file,
                 input_line(walk->input, piece->line), "%s", message);
    if (!reading->records->len)
        reading->reason = message;
}

/* A pointer alone finds an object in a file that is one document. Far into a long array, a line does it better. */
static JsonItem locate(const Walk *walk, const JsonPiece *piece) {
    JsonItem item = {NULL, input_line(walk->input, piece->line), piece->index >= MOST_POINTERS};
    if (piece->index >= 0 && !item.is_row)
        item.place.pointer = text_intern("/%" G_GINT64_FORMAT, piece->index);
    if (!walk->has_lines || (piece->is_first && (piece->is_last || item.place.pointer)))
        item.place.line = 0;
    return item;
}

static void take_piece(const JsonPiece *piece, void *data) {
    Walk *walk = data;
    JsonItem item = locate(walk, piece);
    json_tokener_reset(walk->tokener);
    if (piece->state == JSON_WHOLE)
        item.object = json_tokener_parse_ex(walk->tokener, piece->text, -1);
    if (item.object)
        walk->visit(item, walk->data);
    else
        report_fault(walk, piece);
    json_object_put(item.object);
}

static void walk_with(Walk walk, void (*feed)(Stream *stream, JsonSplitter *splitter)) {
    walk.tokener = json_tokener_new_ex(LIMIT_NESTING + 1);
    g_autoptr(Stream) stream = stream_new(input_source(walk.input), STREAM_TEXT);
    g_autoptr(JsonSplitter) splitter = json_splitter_new(take_piece, &walk);
    feed(stream, splitter);
    json_splitter_end(splitter);
    json_tokener_free(walk.tokener);
}

static void feed_json(Stream *stream, JsonSplitter *splitter) {
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    for (gsize got; (got = stream_read(stream, block, BLOCK_BYTES));)
        json_splitter_feed(splitter, block, got);
}

static gboolean starts_with_document(Input *input) {
    char head[4096];
    g_autoptr(Stream) stream = stream_new(input_source(input), STREAM_TEXT);
    gsize length = 0;
    for (gsize got = 1; got && length < sizeof head / 2; length += got)
        got = stream_read(stream, head + length, sizeof head - 1 - length);
    head[length] = '\0';
    for (const char *line = head; line; line = strchr(line + 1, '\n'))
        if (opens_document(line + (*line == '\n')))
            return TRUE;
    return FALSE;
}

gboolean json_items_each(Input *input, Reading *reading, ItemVisitor visit, void *data) {
    if (!starts_with_document(input))
        return FALSE;
    walk_with((Walk){input, reading, visit, data, TRUE}, feed_json);
    return TRUE;
}

void json_items_of_yaml(Input *input, Reading *reading, ItemVisitor visit, void *data) {
    walk_with((Walk){input, reading, visit, data, FALSE}, yaml_as_json);
}

static json_object *find(JsonItem item, const char *pointer) {
    json_object *found = NULL;
    return item.object && json_pointer_get(item.object, pointer, &found) == 0 ? found : NULL;
}

JsonItem json_item_at(JsonItem item, const char *pointer) {
    JsonItem found = {find(item, pointer), item.place, item.is_row};
    if (found.object && !item.is_row)
        found.place.pointer = text_intern("%s%s", item.place.pointer ? item.place.pointer : "", pointer);
    return found;
}

double json_item_number(JsonItem item, const char *pointer) {
    json_object *found = find(item, pointer);
    double number = NAN;
    if (json_object_is_type(found, json_type_string)) {
        const char *end = number_scan(json_object_get_string(found), &number);
        return end && !*end ? number : NAN;
    }
    if (json_object_is_type(found, json_type_int) || json_object_is_type(found, json_type_double))
        number = json_object_get_double(found);
    return isfinite(number) ? number : NAN;
}

const char *json_item_text(JsonItem item, const char *pointer) {
    json_object *found = find(item, pointer);
    gboolean is_text = json_object_is_type(found, json_type_string) && json_object_get_string_len(found) > 0;
    return is_text ? json_object_get_string(found) : NULL;
}

gboolean json_item_is_true(JsonItem item, const char *pointer) {
    const char *text = json_item_text(item, pointer);
    return text ? g_ascii_strcasecmp(text, "true") == 0 : json_object_get_boolean(find(item, pointer));
}

guint json_item_length(JsonItem list) {
    return json_object_is_type(list.object, json_type_array) ? json_object_array_length(list.object) : 0;
}

JsonItem json_item_nth(JsonItem list, guint index) {
    char pointer[16];
    g_snprintf(pointer, sizeof pointer, "/%u", index);
    return json_item_at(list, pointer);
}
