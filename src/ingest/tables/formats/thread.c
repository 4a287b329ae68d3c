#include "ingest/tables/formats/thread.h"

#include <string.h>

#define HEADER "^(?:<html>)?(?:<p>)?"
/* What mail programs put above an earlier message that they do not mark line by line. */
#define EARLIER                                                                                                        \
    "<blockquote|<div[^>]*(?:gmail_quote|divRplyFwdMsg)|-+ ?(?:original|forwarded) message|^begin forwarded message|"  \
    "<b>(?:<span[^>]*>)?(?:from|von):|^\\*?(?:from|von):.*\\n\\*?(?:sent|gesendet):|"                                  \
    "^on .{6,120}\\swrote:\\s*$(?!\\s*^>)"

static GRegex *compile(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_MULTILINE, 0, NULL);
}

gboolean thread_is_mail(const char *text) {
    return g_str_has_prefix(text, "From:") || g_str_has_prefix(text, "<html><p>From:");
}

gboolean thread_is_forwarded(const char *text) {
    g_autoptr(GRegex) subject = compile("\\A(?:.*\\n){1,5}" HEADER "subject: *(?:fwd?|wg|tr):");
    return g_regex_match(subject, text, 0, NULL);
}

static char *as_from_its_sender(const char *text) {
    g_autoptr(GRegex) sender = compile("\\n.*?\\bfrom:.*?([\\w.+-]+@[\\w.-]+)");
    g_autoptr(GRegex) headers = compile("\\A((?:<html><p>)?from:).*((?:\\n.*){0,4}?\\n)(?:<p>)?date:.*");
    g_autoptr(GMatchInfo) match = NULL;
    if (!thread_is_forwarded(text) || !g_regex_match(sender, text, 0, &match))
        return g_strdup(text);
    g_autofree char *address = g_match_info_fetch(match, 1);
    g_autofree char *replacement = g_strdup_printf("\\1 %s\\2", address);
    return g_regex_replace(headers, text, -1, 0, replacement, 0, NULL);
}

char *thread_to_depth(const char *text, guint depth, gboolean *is_whole) {
    g_autofree char *own = as_from_its_sender(text);
    g_autoptr(GRegex) earlier = compile(EARLIER);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(earlier, own, -1, 1, 0, &match, NULL);
    for (guint i = 0; i < depth && g_match_info_matches(match); i++)
        g_match_info_next(match, NULL);
    int end = 0;
    *is_whole = !g_match_info_matches(match);
    if (!*is_whole && g_match_info_fetch_pos(match, 0, &end, NULL))
        own[end] = '\0';
    g_auto(GStrv) lines = g_strsplit(own, "\n", -1);
    for (char **line = lines; *line && *text != '<'; line++) {
        guint marks = 0;
        char *rest = *line;
        for (; *rest == '>'; rest += 1 + (rest[1] == ' '))
            marks++;
        *is_whole &= marks <= depth;
        memmove(*line, marks <= depth ? rest : "", marks <= depth ? strlen(rest) + 1 : 1);
    }
    return g_strjoinv("\n", lines);
}
