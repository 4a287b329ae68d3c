/* Tells which model a repository name or a path means. */
#include "base/text.h"
#include "records/catalog.h"

#include <string.h>

/* Words that make a name that of another model, however much of it matches. */
static const char OTHER_MODEL[] = "distill distilled vl vision proxy layer layers draft eagle lite tiny mini small "
                                  "debug nemotron minitron pruned moe air flash omni reap";

/* Stretches of letters and of digits, in lower case: "Llama-3.1-70B" is llama, 3, 1, 70, b. */
static GPtrArray *split_parts(const char *text) {
    GPtrArray *parts = g_ptr_array_new_with_free_func(g_free);
    while (*text) {
        gsize length = 1;
        while (g_ascii_isalnum(text[length]) && g_ascii_isdigit(text[length]) == g_ascii_isdigit(*text))
            length++;
        if (!g_ascii_isalnum(*text))
            length = 1;
        else
            g_ptr_array_add(parts, g_ascii_strdown(text, (gssize)length));
        text += length;
    }
    return parts;
}

static char *compact(const char *text) {
    GString *letters = g_string_new("");
    for (; *text; text++)
        if (g_ascii_isalnum(*text))
            g_string_append_c(letters, g_ascii_tolower(*text));
    return g_string_free(letters, FALSE);
}

/* The end of the parts from `start` that spell `letters`, or 0. */
static guint spells(const GPtrArray *parts, guint start, const char *letters) {
    guint end = start;
    while (*letters && end < parts->len && g_str_has_prefix(letters, parts->pdata[end]))
        letters += strlen(parts->pdata[end++]);
    return *letters ? 0 : end;
}

static gboolean rest_is_harmless(const GPtrArray *parts, guint start, guint end) {
    for (guint i = 0; i < parts->len; i++) {
        gboolean is_size =
            i > 0 && text_among(parts->pdata[i], "b m") && g_ascii_isdigit(*(const char *)parts->pdata[i - 1]);
        if ((i < start || i >= end) && (is_size || text_among(parts->pdata[i], OTHER_MODEL)))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_spelt_in(const GPtrArray *parts, const char *name) {
    g_autofree char *letters = compact(name);
    for (guint start = 0; start < parts->len; start++) {
        guint end = spells(parts, start, letters);
        if (end > start && rest_is_harmless(parts, start, end))
            return TRUE;
    }
    return FALSE;
}

static gboolean names_model(const GPtrArray *parts, const Record *model) {
    g_autoptr(GPtrArray) names = catalog_names(model);
    for (guint i = 0; i < names->len; i++)
        if (is_spelt_in(parts, names->pdata[i]))
            return TRUE;
    return FALSE;
}

/* Whether a part of a path names some model, so that the folders above it say nothing about this one. */
static gboolean has_size(const GPtrArray *parts) {
    return parts->len < 12 && !rest_is_harmless(parts, 0, 0);
}

Record *catalog_match_model(const GPtrArray *models, const char *name) {
    g_auto(GStrv) folders = g_strsplit(name ? name : "", "/", -1);
    for (guint folder = g_strv_length(folders); folder-- > 0;) {
        g_autoptr(GPtrArray) parts = split_parts(folders[folder]);
        for (guint i = 0; i < models->len; i++)
            if (names_model(parts, models->pdata[i]))
                return models->pdata[i];
        if (has_size(parts))
            break;
    }
    return NULL;
}

/* "DSR1" stands for the first of `names` that ends as it does. */
static const char *spelt_out(const GPtrArray *names, const char *alias) {
    for (guint i = 0; i < names->len && !strpbrk(alias, " -") && strlen(alias) > 2; i++)
        if (g_str_has_suffix(names->pdata[i], alias + strlen(alias) - 2))
            return names->pdata[i];
    return alias;
}

const char *catalog_release(const Record *model, const char *name) {
    g_autoptr(GPtrArray) names = catalog_names(model);
    const char *own = record_text(model, "name"), *release = NULL;
    g_auto(GStrv) folders = g_strsplit(name, "/", -1);
    for (guint folder = g_strv_length(folders); folder-- > 0 && !release;) {
        g_autoptr(GPtrArray) parts = split_parts(folders[folder]);
        for (guint i = 0; i < names->len && !release; i++)
            if (is_spelt_in(parts, names->pdata[i]))
                release = spelt_out(names, names->pdata[i]);
    }
    if (!release || text_is(release, model->id) || g_str_has_prefix(own, release) || g_str_has_prefix(release, own))
        release = own;
    const char *found = strcasestr(name, release), *point = found ? found + strlen(release) : "";
    gsize digits = *point == '.' && g_ascii_isdigit(point[-1]) ? strspn(point + 1, G_CSET_DIGITS) : 0;
    return text_intern("%s%.*s", release, digits == 1 ? 2 : 0, point);
}
