/* Walks the JSON documents of a file. */
#include "ingest/io/json_items.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "ingest/io/stream.h"

#include <math.h>
#include <string.h>

static const char *past_spaces(const char *text) {
    return text + strspn(text, " \t\r\n");
}

static gboolean opens_document(const char *text) {
    text += strspn(text, " \t");
    if (*text == '[')
        text = past_spaces(text + 1);
    return *text == '{' && *past_spaces(text + 1) == '"';
}

static void visit_document(JsonItem document, void (*visit)(JsonItem item, void *data), void *data) {
    if (json_object_is_type(document.object, json_type_object)) {
        visit(document, data);
        return;
    }
    for (size_t i = 0; i < json_object_array_length(document.object); i++) {
        JsonItem item = {json_object_array_get_idx(document.object, i), document.place};
        item.place.pointer = text_intern("/%zu", i);
        if (json_object_is_type(item.object, json_type_object))
            visit(item, data);
    }
}

static void report_broken(Reading *reading, Place place, enum json_tokener_error error) {
    const char *cause = error == json_tokener_continue ? "the file ends in the middle of it" : "it is not valid JSON";
    const char *message = text_intern("The entry that starts on line %u was not read, because %s. Copy the file again "
                                      "once the tool has finished writing it.",
                                      place.line, cause);
    findings_add(reading->findings, "incomplete-run", SEVERITY_WARNING, reading->file, place, "%s", message);
    if (!reading->records->len)
        reading->reason = message;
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

gboolean json_items_each(Input *input, Reading *reading, void (*visit)(JsonItem item, void *data), void *data) {
    const char *text = starts_with_document(input) ? input_json_text(input) : NULL;
    if (!text)
        return FALSE;
    const char *end = text + strlen(text);
    json_tokener *tokener = json_tokener_new_ex(LIMIT_NESTING);
    guint line = 1;
    gboolean first = TRUE;
    gboolean broken = FALSE;
    while (text < end) {
        const char *next = MIN(strchrnul(text, '\n') + 1, end);
        /* The indented objects inside a broken document are not documents. */
        if ((*text == '{' || *text == '[' || (!broken && *text == ' ')) && opens_document(text)) {
            json_tokener_reset(tokener);
            JsonItem document = {json_tokener_parse_ex(tokener, text, (int)(end - text)), input_line(input, line)};
            broken = !document.object;
            if (broken) {
                report_broken(reading, document.place, json_tokener_get_error(tokener));
            } else {
                next = text + json_tokener_get_parse_end(tokener);
                if (first && !*past_spaces(next))
                    document.place.line = 0;
                visit_document(document, visit, data);
                json_object_put(document.object);
            }
            first = FALSE;
        }
        for (; text < next; text++)
            line += *text == '\n';
    }
    json_tokener_free(tokener);
    return TRUE;
}

static json_object *find(JsonItem item, const char *pointer) {
    json_object *found = NULL;
    return item.object && json_pointer_get(item.object, pointer, &found) == 0 ? found : NULL;
}

JsonItem json_item_at(JsonItem item, const char *pointer) {
    JsonItem found = {find(item, pointer), item.place};
    if (found.object)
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
