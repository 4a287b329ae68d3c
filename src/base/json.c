#include "base/json.h"

#include "base/unit.h"

#include <math.h>
#include <string.h>

static void append_string(GString *out, const char *text) {
    const char *plain = text;
    while (*text >= ' ' && *text <= '~' && *text != '"' && *text != '\\')
        text++;
    g_string_append_len(g_string_append_c(out, '"'), plain, text - plain);
    g_autofree char *mended = !*text || g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    for (const guchar *at = (const guchar *)(mended ? mended : text); *at; at++) {
        if (*at == '"' || *at == '\\')
            g_string_append_c(out, '\\');
        if (*at == 0xc2 && at[1] < 0xa0)
            g_string_append_printf(out, "\\u%04x", *++at);
        else if (*at < ' ' || *at == 0x7f)
            g_string_append_printf(out, "\\u%04x", *at);
        else
            g_string_append_c(out, (char)*at);
    }
    g_string_append_c(out, '"');
}

static void new_line(JsonWriter *json, int depth) {
    g_string_append_c(json->text, '\n');
    for (int i = 0; i < depth; i++)
        g_string_append_c(json->text, ' ');
}

static void start_item(JsonWriter *json, const char *key) {
    if (!json->first)
        g_string_append_c(json->text, ',');
    if (json->depth > 0 && json->depth <= json->flat_depth)
        new_line(json, json->depth);
    else if (!json->first)
        g_string_append_c(json->text, ' ');
    json->first = FALSE;
    if (key) {
        append_string(json->text, key);
        g_string_append(json->text, ": ");
    }
}

JsonWriter json_begin(int flat_depth) {
    return (JsonWriter){g_string_new(NULL), 0, flat_depth, TRUE};
}

char *json_finish(JsonWriter *json) {
    g_string_append_c(json->text, '\n');
    return g_string_free(g_steal_pointer(&json->text), FALSE);
}

void json_open(JsonWriter *json, const char *key, char bracket) {
    start_item(json, key);
    g_string_append_c(json->text, bracket);
    json->depth++;
    json->first = TRUE;
}

void json_close(JsonWriter *json, char bracket) {
    if (!json->first && json->depth <= json->flat_depth)
        new_line(json, json->depth - 1);
    g_string_append_c(json->text, bracket);
    json->depth--;
    json->first = FALSE;
}

void json_text(JsonWriter *json, const char *key, const char *text) {
    if (key && !text)
        return;
    start_item(json, key);
    if (text)
        append_string(json->text, text);
    else
        g_string_append(json->text, "null");
}

void json_number(JsonWriter *json, const char *key, double number) {
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    start_item(json, key);
    g_string_append(json->text, isfinite(number) ? format_round_trip(buffer, number) : "null");
}

void json_boolean(JsonWriter *json, const char *key, gboolean truth) {
    start_item(json, key);
    g_string_append(json->text, truth ? "true" : "false");
}

void json_value(JsonWriter *json, const char *key, Value value) {
    if (value.kind == VALUE_TEXT)
        json_text(json, key, value.text);
    else
        json_number(json, key, value_as_number(value));
}

void json_place(JsonWriter *json, const char *key, Place place) {
    if (!place_is_known(place))
        return;
    json_open(json, key, '{');
    json_text(json, "file", place.file);
    json_text(json, "sheet", place.sheet);
    if (place.sheet && place.line) {
        g_autofree char *cell = place_cell_name(place.line, MAX(place.column, 1));
        json_text(json, "cell", cell);
    } else if (place.page) {
        json_number(json, "page", place.page);
    } else if (place.line) {
        json_number(json, "line", place.line);
    }
    json_text(json, "pointer", place.pointer);
    json_text(json, "citation", place.citation);
    json_close(json, '}');
}

void json_findings(JsonWriter *json, const char *key, const Findings *findings) {
    json_open(json, key, '[');
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        json_open(json, NULL, '{');
        json_text(json, "code", finding->code);
        json_text(json, "severity", severity_name(finding->severity));
        json_text(json, "subject", finding->subject);
        json_text(json, "message", finding->message);
        json_place(json, "source", finding->place);
        json_close(json, '}');
    }
    json_close(json, ']');
}

gint64 json_weight(const char *text) {
    gint64 weight = 0;
    for (const char *at = text; (at = strpbrk(at, ",[{")); at++)
        weight += *at == ',' ? 1 : 10;
    return weight;
}
