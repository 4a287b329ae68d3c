/* Recognises lines of Python. */
#include "ingest/logs/echoed_source.h"

#include <string.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."

/* What follows the keyword and a name, or NULL. */
static const char *after_name(const char *text, const char *keyword) {
    if (!g_str_has_prefix(text, keyword))
        return NULL;
    const char *name = text + strlen(keyword);
    gsize length = strspn(name, NAME_LETTERS);
    return length > 0 && !g_ascii_isdigit(*name) ? name + length : NULL;
}

/* Nothing but source has these at its margin: a traceback indents what it quotes. */
static gboolean is_surely_source(const char *text) {
    const char *import = after_name(text, "import ");
    const char *from = after_name(text, "from ");
    const char *function = after_name(text, "def ");
    const char *class = after_name(text, "class ");
    return (import && (!*import || *import == ',' || g_str_has_prefix(import, " as "))) ||
           (from && g_str_has_prefix(from, " import ")) || (function && *function == '(') ||
           (class && (*class == ':' || *class == '('));
}

static gboolean could_be_source(const char *text) {
    static const char *const openings[] = {"if ",  "elif ",  "else:",   "for ",   "while ", "with ",
                                           "try:", "except", "assert ", "\"\"\"", "del "};
    for (gsize i = 0; i < G_N_ELEMENTS(openings); i++)
        if (g_str_has_prefix(text, openings[i]))
            return TRUE;
    const char *end = text + strspn(text, NAME_LETTERS);
    const char *equals = strstr(text, " = ");
    gboolean is_assignment = equals && (equals == end || *end == ',' || *end == '[' || *end == ':');
    return strchr(" \t#@)]}", *text) || (end > text && (*end == '(' || is_assignment));
}

LineOrigin echoed_source_next(EchoedSource *source, const char *text, guint line) {
    if (is_surely_source(text)) {
        source->first_line = source->first_line ? source->first_line : line;
        source->is_open = TRUE;
        return LINE_SOURCE_GOES_ON;
    }
    /* A rule parts the source from the output. */
    if (strspn(text, "=") >= 20 || strspn(text, "-") >= 20)
        source->is_open = FALSE;
    return source->is_open && could_be_source(text) ? LINE_SOURCE : LINE_PRINTED;
}
