#include "ingest/logs/spread_steps.h"

#include <string.h>

enum { LONGEST_FIGURES = 240 };

/* As in "[step=12/100]" or "Iteration 12", and not in "time per step: 12", "ms/step 12" or "step 0.5". */
static gboolean counts_with(const char *text, const char *word) {
    for (const char *at = text; (at = strcasestr(at, word)); at++) {
        const char *number = at + strlen(word);
        number += strspn(number, " :=#[");
        const char *end = number + strspn(number, "0123456789");
        gboolean is_rate = (at > text && at[-1] == '/') || (at - text >= 4 && !g_ascii_strncasecmp(at - 4, "per", 3));
        if (end > number && !is_rate && !(end[0] == '.' && g_ascii_isdigit(end[1])) && !g_ascii_isalpha(*end))
            return TRUE;
    }
    return FALSE;
}

gboolean spread_opens_step(const char *text) {
    return counts_with(text, "step") || counts_with(text, "iter") || counts_with(text, "iteration");
}

static gboolean has_labelled_figure(const char *text) {
    for (const char *at = text; (at = strpbrk(at, ":=")); at++)
        if (at > text && !g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1 + strspn(at + 1, " \t-")]))
            return TRUE;
    return FALSE;
}

/* What follows a step may have times and rates of its own. */
static gboolean is_of_other_work(const char *text) {
    static const char *const signs[] = {"eval", "valid", "[val", "val ", "val_", "val/", "sav", "checkpoint", "%|"};
    for (gsize i = 0; i < G_N_ELEMENTS(signs); i++)
        if (strcasestr(text, signs[i]))
            return TRUE;
    return FALSE;
}

gboolean spread_extend_step(GString *step, const char *next) {
    if (strlen(next) > LONGEST_FIGURES || !has_labelled_figure(next) || is_of_other_work(next))
        return FALSE;
    g_string_append(g_string_append(step, " | "), next);
    return TRUE;
}

char *spread_join(const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GString *joined = g_string_new(NULL);
    gboolean is_in_step = FALSE;
    for (char **line = lines; *line; line++) {
        gboolean opens = spread_opens_step(g_strchomp(*line));
        if (!opens && is_in_step && spread_extend_step(joined, *line))
            continue;
        g_string_append(g_string_append_c(joined, '\n'), *line);
        is_in_step = opens;
    }
    return g_string_free(joined, FALSE);
}
