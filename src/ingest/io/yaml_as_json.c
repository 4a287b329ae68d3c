#include "ingest/io/yaml_as_json.h"

#include "base/limits.h"
#include "base/text.h"

#include <json-c/json.h>
#include <string.h>
#include <yaml.h>

typedef struct {
    JsonSplitter *splitter;
    int depth;
    gboolean is_map[LIMIT_NESTING + 1];
    guint64 nodes[LIMIT_NESTING + 1]; /* so far, at each depth */
} Writer;

static int read_block(void *stream, unsigned char *buffer, size_t room, size_t *got) {
    *got = stream_read(stream, (char *)buffer, room);
    return 1;
}

static void put(Writer *writer, const char *text) {
    json_splitter_feed(writer->splitter, text, strlen(text));
}

static void put_separator(Writer *writer) {
    guint64 before = writer->nodes[writer->depth]++;
    put(writer, !writer->depth ? "\n" : !before ? "" : writer->is_map[writer->depth] && before % 2 ? ":" : ",");
}

static void put_scalar(Writer *writer, const yaml_event_t *event) {
    const char *text = event->type == YAML_SCALAR_EVENT ? (const char *)event->data.scalar.value : NULL;
    put_separator(writer);
    gboolean is_key = writer->is_map[writer->depth] && writer->nodes[writer->depth] % 2;
    if (!text || (!is_key && event->data.scalar.plain_implicit && text_among(text, "null ~"))) {
        put(writer, "null");
        return;
    }
    json_object *string = json_object_new_string(text);
    put(writer, json_object_to_json_string(string));
    json_object_put(string);
}

/* FALSE once there is no more to write. */
static gboolean put_event(Writer *writer, const yaml_event_t *event) {
    if (event->type == YAML_MAPPING_START_EVENT || event->type == YAML_SEQUENCE_START_EVENT) {
        if (writer->depth == LIMIT_NESTING)
            return FALSE;
        put_separator(writer);
        writer->nodes[++writer->depth] = 0;
        writer->is_map[writer->depth] = event->type == YAML_MAPPING_START_EVENT;
        put(writer, writer->is_map[writer->depth] ? "{" : "[");
    } else if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT) {
        put(writer, writer->is_map[writer->depth--] ? "}" : "]");
    } else if (event->type == YAML_SCALAR_EVENT || event->type == YAML_ALIAS_EVENT) {
        put_scalar(writer, event);
    }
    return event->type != YAML_STREAM_END_EVENT;
}

void yaml_as_json(Stream *stream, JsonSplitter *splitter) {
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input(&parser, read_block, stream);
    Writer writer = {splitter};
    yaml_event_t event;
    for (gboolean more = TRUE; more && yaml_parser_parse(&parser, &event); yaml_event_delete(&event))
        more = put_event(&writer, &event);
    yaml_parser_delete(&parser);
}
