/* Markdown tables, and those that programs draw with + and - or with box characters. */
#include "ingest/tables/formats/formats.h"

#include <string.h>

static gboolean is_box(gunichar character) {
    return character >= 0x2500 && character <= 0x257f;
}

static gboolean is_bar(gunichar character) {
    return character == '|' || character == 0x2502 || character == 0x2503 || character == 0x2551;
}

static gboolean has_bar(const char *line) {
    for (const char *at = line; *at; at = g_utf8_next_char(at))
        if (is_bar(g_utf8_get_char(at)))
            return TRUE;
    return FALSE;
}

static gboolean is_rule(const char *line) {
    gboolean ruled = FALSE;
    for (const char *at = line; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (*at == '-' || *at == '=' || character == 0x2014 || (is_box(character) && !is_bar(character)))
            ruled = TRUE;
        else if (!is_bar(character) && !strchr(":+", *at) && !g_unichar_isspace(character))
            return FALSE;
    }
    return ruled;
}

static gboolean append_replacement(const GMatchInfo *match, GString *out, void *data) {

    g_autofree char *raised = g_match_info_fetch_named(match, "raised");
    g_autofree char *kept = g_match_info_fetch_named(match, "kept");
    /* Bold text may hold marks of its own. */
    g_autofree char *plain = markdown_plain(g_match_info_get_regex(match), kept && *kept ? kept : " ");
    (void)data;
    if (raised && *raised)
        table_append_raised(out, raised);
    else
        g_string_append(out, plain);
    return FALSE;
}

GRegex *markdown_markup_new(void) {
    return g_regex_new("(?:\\\\\\(|\\$)(?:\\{ ?\\})?\\^\\{?(?<raised>[0-9,]+)\\}?(?:\\\\\\)|\\$)|"
                       "\\\\(?<kept>[[:punct:]])|<sup>(?<raised>[^<]*)</sup>|\\[\\^(?<raised>[0-9]+)\\]:?|"
                       "\\^(?<raised>[0-9,]+)\\^|\\*\\*(?<kept>[^* ](?:[^*]*[^* ])?\\*?)\\*\\*|__(?<kept>[^_]+)__|"
                       "`(?<kept>[^`]+)`|\\[(?<kept>[^][]+)\\]\\([^()]*\\)|</?[a-z]+(?: [a-z-]+=\"[^\"]*\")* ?/?>|"
                       "(?<![^ ])\\*(?<kept>[a-z][^*]*[^* ])\\*$|~~[^~]+~~|&nbsp;|(?<kept>&)amp;|^#+ ",
                       G_REGEX_DUPNAMES | G_REGEX_CASELESS, 0, NULL);
}

char *markdown_plain(const GRegex *markup, const char *text) {
    if (!strpbrk(text, "\\<[^*_`&#~") || strlen(text) > 4096)
        return g_strdup(text);
    char *plain = g_regex_replace_eval(markup, text, -1, 0, 0, append_replacement, NULL, NULL);
    return plain ? plain : g_strdup(text);
}

static void add_row(TableFile *file, Table *table, const GRegex *markup, const char *line, guint number) {
    guint row = table->rows->len;
    const char *at = line + strspn(line, " \t>");
    if (is_bar(g_utf8_get_char(at)))
        at = g_utf8_next_char(at);
    guint position = g_utf8_pointer_to_offset(line, at) + 1;
    for (guint column = 0; *at && !file->fault; column++) {
        const char *start = at;
        while (*at && !is_bar(g_utf8_get_char(at)))
            at = g_utf8_next_char(at + (at[0] == '\\' && at[1]));
        g_autofree char *typed = g_strndup(start, at - start);
        g_autofree char *text = markdown_plain(markup, typed);
        table_put(file, table, row, column, (Cell){text, number, position + strspn(typed, " ")});
        position += g_utf8_strlen(typed, -1) + 1;
        if (*at)
            at = g_utf8_next_char(at);
    }
}

static gboolean append_escaped(const GMatchInfo *match, GString *out, void *data) {
    (void)data;
    g_autofree char *span = g_match_info_fetch(match, 0);
    g_autoptr(GString) escaped = g_string_new(span);
    g_string_replace(escaped, " | ", " \\| ", 0);
    g_string_append(out, escaped->str);
    return FALSE;
}

/* A row with more cells than the heading has bars inside its code or its bold text, as in `156 | 312`. */
static char *escape_stray_bars(const Table *table, const char *line) {
    guint bars = 0;
    for (const char *at = line; *at; at++)
        bars += *at == '|';
    if (!table->rows->len || bars <= ((const GArray *)table->rows->pdata[0])->len + 1 || !strpbrk(line, "`*"))
        return g_strdup(line);
    g_autoptr(GRegex) spans = g_regex_new("`[^`]*`|\\*\\*[^* |][^*]*\\*\\*", 0, 0, NULL);
    char *escaped = g_regex_replace_eval(spans, line, -1, 0, 0, append_escaped, NULL, NULL);
    return escaped ? escaped : g_strdup(line);
}

static gboolean rule_follows(const char *at) {
    g_autofree char *line = formats_next_line(&at);
    return line && is_rule(line);
}

/* An empty line does not end a table where more rows follow with no heading of their own. */
static gboolean row_follows(const char *at) {
    g_autofree char *line = formats_next_line(&at);
    return line && *line == '|' && !rule_follows(at);
}

void markdown_load(TableFile *file, const char *text) {
    g_autoptr(GRegex) markup = markdown_markup_new();
    Table *table = NULL;
    const char *at = text;
    for (guint number = 1; *at && !file->fault; number++) {
        g_autofree char *line = formats_next_line(&at);
        if (is_rule(line) || (!table && list_table_load(file, line, &at, &number)))
            continue;
        if (has_bar(line) && (table || rule_follows(at))) {
            table = table ? table : table_file_add(file);
            g_autofree char *escaped = escape_stray_bars(table, line);
            add_row(file, table, markup, escaped, number);
        } else if (!table || *g_strstrip(line) || !row_follows(at)) {
            g_autofree char *plain = markdown_plain(markup, line);
            table_file_add_prose_at(file, plain, (Place){.line = number});
            table = NULL;
        }
    }
}
