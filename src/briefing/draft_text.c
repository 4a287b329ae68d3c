#include "briefing/draft_text.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum { COMMENT_COLUMN = 34 };

const char *draft_quoted(const char *text) {
    gsize plain = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./- ");
    if (g_ascii_isalnum(*text) && !text[plain] && g_ascii_strcasecmp(text, "null") != 0)
        return text;
    g_autoptr(GString) escaped = g_string_new("\"");
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == '"' || letter == '\\')
            g_string_append_printf(escaped, "\\%c", *at);
        else if (letter != ' ' && (!g_unichar_isprint(letter) || g_unichar_isspace(letter)))
            g_string_append_printf(escaped, "\\U%08X", letter);
        else
            g_string_append_unichar(escaped, letter);
    }
    return intern(g_string_append_c(escaped, '"')->str);
}

void draft_line(GString *text, const char *line, const char *comment) {
    g_autofree char *visible = text_for_terminal(comment, FALSE);
    g_autofree char *squeezed = text_squeeze(visible);
    if (*line && *comment)
        g_string_append_printf(text, "%-*s  # %s\n", COMMENT_COLUMN, line, squeezed);
    else
        g_string_append_printf(text, "%s%s%s\n", line, *comment ? "# " : "", squeezed);
}

const char *draft_value(Value value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return value.kind == VALUE_TEXT ? draft_quoted(value.text)
                                    : intern(g_ascii_formatd(digits, sizeof digits, "%.10g", value.number));
}

/* A share as a percentage, and the first of a month as the month. */
static const char *as_typed(const Key *key, Value value) {
    if (value.kind == VALUE_NUMBER && key->unit == UNIT_RATIO && isfinite(100 * value.number))
        return text_intern("%s%%", draft_value(value_number(100 * value.number)));
    if (value.kind == VALUE_TEXT && text_among(key->name, "from until") && g_str_has_suffix(value.text, "-01"))
        return draft_quoted(text_intern("%.7s", value.text));
    return draft_value(value);
}

void draft_key(GString *text, const char *indent, const Record *record, const Key *key, const char *comment) {
    g_autoptr(GPtrArray) items = record_list(record, key->name);
    g_autoptr(GPtrArray) lines = record_lines(record, key->name);
    gboolean is_list = key->type == KEY_LIST || key->policy & KEY_IS_SEQUENCE, is_map = lines->len && !is_list;
    const GPtrArray *facts = lines->len ? lines : items;
    g_autoptr(GString) value = g_string_new(NULL);
    for (guint i = 0; i < facts->len; i++) {
        const Fact *fact = facts->pdata[i];
        g_string_append_printf(value, "%s%s%s%s", i ? ", " : "", is_map ? fact->key + strlen(key->name) + 1 : "",
                               is_map ? ": " : "", as_typed(key, fact->value));
    }
    if (facts->len)
        draft_line(text,
                   text_intern(is_map    ? "%s%s: {%s}"
                               : is_list ? "%s%s: [%s]"
                                         : "%s%s: %s",
                               indent, key->name, value->str),
                   comment);
}
