/* A file read whole, as bytes, text or JSON. Each form is made once, when first asked for. */
#include "ingest/io/input.h"

#include "base/charset.h"
#include "base/json.h"
#include "base/limits.h"

#include <string.h>

struct Input {
    Source source;
    const char *name;
    char *disk_path;
    GString *bytes;
    char *text;
    json_object *json;
    gboolean json_tried;
};

Input *input_new(Source source, const char *disk_path, const char *name) {
    Input *input = g_new0(Input, 1);
    input->source = source;
    input->disk_path = g_strdup(disk_path);
    input->name = intern(name);
    return input;
}

void input_free(Input *input) {
    source_close(&input->source);
    if (input->bytes)
        g_string_free(input->bytes, TRUE);
    json_object_put(input->json);
    g_free(input->text);
    g_free(input->disk_path);
    g_free(input);
}

Source *input_source(Input *input) {
    return &input->source;
}

const char *input_name(const Input *input) {
    return input->name;
}

const char *input_disk_path(const Input *input) {
    return input->disk_path;
}

Place input_line(const Input *input, guint line) {
    return (Place){.file = input->name, .line = line};
}

Place input_pointer(const Input *input, const char *pointer_format, ...) {
    va_list arguments;
    va_start(arguments, pointer_format);
    g_autofree char *pointer = g_strdup_vprintf(pointer_format, arguments);
    va_end(arguments);
    return (Place){.file = input->name, .pointer = intern(pointer)};
}

const char *input_bytes(Input *input, gsize *length) {
    if (!input->bytes)
        input->bytes = stream_whole(&input->source);
    if (length)
        *length = input->bytes ? input->bytes->len : 0;
    return input->bytes ? input->bytes->str : NULL;
}

const char *input_text(Input *input) {
    gsize length = 0;
    const char *bytes = input_bytes(input, &length);
    if (!bytes || input->text)
        return input->text;
    Source *source = &input->source;
    if (!source->stated_charset)
        source->detected_charset = charset_detect(bytes, length);
    input->text =
        charset_decode(bytes, length, source->stated_charset ? source->stated_charset : source->detected_charset);
    return input->text;
}

static gsize read_for_csv(void *stream, char *buffer, gsize room) {
    return stream_read(stream, buffer, room);
}

Csv *input_csv(Input *input, char separator) {
    return csv_new(read_for_csv, stream_new(&input->source, STREAM_TEXT), (GDestroyNotify)stream_free, separator);
}

static json_object *parse_json(Input *input, const char *text) {
    Source *source = &input->source;
    text += strspn(text, " \t\r\n");
    if (*text != '{' && *text != '[')
        return NULL;
    if (json_weight(text) > LIMIT_JSON_WEIGHT) {
        source_fail(source, "It holds more JSON values than the limit allows. Keep only the part you need.");
        return NULL;
    }
    json_tokener *tokener = json_tokener_new_ex(LIMIT_NESTING);
    json_object *json = json_tokener_parse_ex(tokener, text, (int)strlen(text) + 1);
    if (json_tokener_get_error(tokener) == json_tokener_error_depth)
        source_fail(source, "Its JSON is nested deeper than the limit of %d levels. Flatten it.", LIMIT_NESTING);
    const char *rest = json ? text + json_tokener_get_parse_end(tokener) : "";
    if (rest[strspn(rest, " \t\r\n")] != '\0')
        g_clear_pointer(&json, json_object_put);
    json_tokener_free(tokener);
    return json;
}

json_object *input_json(Input *input) {
    const char *text = input->json_tried ? NULL : input_text(input);
    if (text)
        input->json = parse_json(input, text);
    input->json_tried = input->text != NULL;
    return input->json;
}
