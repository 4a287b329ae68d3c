#include "ingest/io/console.h"

#include "ingest/io/stream.h"

#include <string.h>

#define QUOTES "\"'"

struct Console {
    Scanner *scanner;
    GString *untagged;
    char *string; /* the output that one line of the file holds; the next two read it, and are NULL between strings */
    Input *string_input;
    Scanner *string_scanner;
    guint string_line;
    gboolean keeps_data_lines;
};

Console *console_new(Input *input, const char *const *keywords) {
    Console *console = g_new(Console, 1);
    *console = (Console){scanner_new(input, keywords), g_string_new(NULL)};
    return console;
}

Console *console_new_for_log(Input *input, const char *const *keywords) {
    Console *console = console_new(input, keywords);
    console->keeps_data_lines = TRUE;
    return console;
}

static void close_string(Console *console) {
    g_clear_pointer(&console->string_scanner, scanner_free);
    g_clear_pointer(&console->string_input, input_free);
    g_clear_pointer(&console->string, g_free);
}

void console_free(Console *console) {
    close_string(console);
    scanner_free(console->scanner);
    g_string_free(console->untagged, TRUE);
    g_free(console);
}

void console_look_for(Console *console, const char *const *keywords) {
    scanner_look_for(console->scanner, keywords);
}

/* Adds the string that opens at `quote` to `output` if it has a line end. Returns what follows it, or NULL. */
static const char *take_string(GString *output, json_tokener *tokener, const char *quote) {
    json_tokener_reset(tokener);
    json_object *string = json_tokener_parse_ex(tokener, quote, -1);
    if (!string)
        return NULL;
    const char *text = json_object_get_string(string);
    if (strchr(text, '\n'))
        g_string_append(g_string_append(output, text), g_str_has_suffix(text, "\n") ? "" : "\n");
    json_object_put(string);
    const char *end = quote + 1;
    while (*end && *end != *quote)
        end += *end == '\\' && end[1] ? 2 : 1;
    return *end ? end + 1 : NULL;
}

/* NULL unless the line is mostly strings that hold line ends: a setting with one in it is still just a line. */
static char *unquote(const Console *console, const Line *line) {
    g_autoptr(GString) output = g_string_new(NULL);
    json_tokener *tokener = json_tokener_new();
    for (const char *at = strpbrk(line->text, QUOTES); at; at = at ? strpbrk(at, QUOTES) : NULL)
        at = take_string(output, tokener, at);
    json_tokener_free(tokener);
    gboolean is_data = !console->keeps_data_lines && strchr("{[\"'", line->text[strspn(line->text, " \t")]) != NULL;
    return output->len && (is_data || output->len > line->length / 2) ? g_strdup(output->str) : NULL;
}

/* "[1,0]<stdout>:" */
static void drop_tags(Console *console, Line *line) {
    GString *text = g_string_truncate(console->untagged, 0);
    const char *from = line->text;
    for (const char *mark;
         (mark = strstr(from, "]<std")) && strnlen(mark, strlen("]<stdout>:")) == strlen("]<stdout>:");) {
        const char *start = mark;
        while (start > from && (g_ascii_isdigit(start[-1]) || start[-1] == ','))
            start--;
        g_string_append_len(text, from, start - from - (start > from));
        from = mark + strlen("]<stdout>:");
    }
    line->whole = line->text = g_string_append(text, from)->str;
    line->length = text->len;
}

static gboolean next_line(Console *console, Line *line) {
    while (!console->string || !scanner_next(console->string_scanner, line)) {
        close_string(console);
        if (!scanner_next(console->scanner, line))
            return FALSE;
        console->string = strstr(line->text, "\\n") ? unquote(console, line) : NULL;
        if (!console->string)
            return TRUE;
        console->string_line = line->number;
        console->string_input = input_new(source_in_memory(console->string, strlen(console->string)), NULL, "");
        console->string_scanner = scanner_new(console->string_input, NULL);
    }
    line->number = console->string_line;
    return TRUE;
}

gboolean console_next(Console *console, Line *line) {
    if (!next_line(console, line))
        return FALSE;
    if (strstr(line->text, "]<std"))
        drop_tags(console, line);
    return TRUE;
}
