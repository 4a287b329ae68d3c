#include "base/text.h"

#include <string.h>

enum { LONGEST_ID = 100, LONGEST_SLUG = 60, LONGEST_COMPARED = 200, MOST_LISTED = 24 };

gboolean text_is(const char *a, const char *b) {
    return a == b || (a && b && *a == *b && strcmp(a, b) == 0);
}

gboolean text_among(const char *word, const char *words) {
    gsize length = word ? strlen(word) : 0;
    for (const char *at = words; length && at && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return !strchr(word, ' ');
    return FALSE;
}

const char *text_intern(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return intern(text);
}

static gboolean is_control(gunichar character) {
    return character < 0x20 || (character >= 0x7f && character < 0xa0);
}

char *text_for_terminal(const char *text, gboolean keep_lines) {
    GString *shown = g_string_new(NULL);
    for (const char *at = text; *at;) {
        gunichar character = g_utf8_get_char_validated(at, -1);
        if (character >= (gunichar)-2) {
            g_string_append_printf(shown, "\\x%02x", (guchar)*at++);
            continue;
        }
        if (is_control(character) && !(keep_lines && (character == '\n' || character == '\t')))
            g_string_append_printf(shown, "\\x%02x", character);
        else if ((character >= 0x202a && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069))
            g_string_append_printf(shown, "\\u%04x", character);
        else
            g_string_append_unichar(shown, character);
        at = g_utf8_next_char(at);
    }
    return g_string_free(shown, FALSE);
}

char *text_for_document(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *shown = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        gboolean forbidden = (is_control(character) && character != '\n') || (character & 0xfffe) == 0xfffe;
        g_string_append_unichar(shown, forbidden ? ' ' : character);
    }
    return g_string_free(shown, FALSE);
}

char *text_squeeze(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *squeezed = g_string_sized_new(strlen(valid));
    gboolean gap = FALSE;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == 0xfeff || character == 0x200b)
            continue;
        if (g_unichar_isspace(character)) {
            gap = squeezed->len > 0;
            continue;
        }
        if (gap)
            g_string_append_c(squeezed, ' ');
        gap = FALSE;
        g_string_append_unichar(squeezed, character);
    }
    return g_string_free(squeezed, FALSE);
}

gboolean text_is_id(const char *text) {
    if (!text || !*text || !g_utf8_validate(text, -1, NULL) || g_utf8_strlen(text, -1) > LONGEST_ID)
        return FALSE;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        if (!g_unichar_isalnum(g_utf8_get_char(at)) && *at != '-' && *at != '_')
            return FALSE;
    return TRUE;
}

char *text_slug(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_autofree char *ascii = g_str_to_ascii(valid, "C");
    GString *slug = g_string_new(NULL);
    for (const char *at = ascii; *at && slug->len < LONGEST_SLUG; at++) {
        if (g_ascii_isalnum(*at) || *at == '_')
            g_string_append_c(slug, g_ascii_tolower(*at));
        else if (slug->len && slug->str[slug->len - 1] != '-')
            g_string_append_c(slug, '-');
    }
    if (slug->len && slug->str[slug->len - 1] == '-')
        g_string_truncate(slug, slug->len - 1);
    if (!slug->len)
        g_string_append(slug, "item");
    return g_string_free(slug, FALSE);
}

/* Edits from one to the other, ignoring case, where swapping two neighbours is one edit. */
guint text_distance(const char *a, const char *b) {
    guint rows[3][LONGEST_COMPARED + 1] = {{0}};
    guint a_length = MIN(strlen(a), LONGEST_COMPARED), b_length = MIN(strlen(b), LONGEST_COMPARED);
    for (guint i = 0; i <= a_length; i++) {
        guint *row = rows[i % 3], *last = rows[(i + 2) % 3], *before = rows[(i + 1) % 3];
        for (guint j = 0; j <= b_length; j++) {
            if (!i || !j) {
                row[j] = i + j;
                continue;
            }
            guint differs = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            row[j] = MIN(MIN(row[j - 1], last[j]) + 1, last[j - 1] + differs);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = MIN(row[j], before[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

typedef struct {
    const char *text;
    guint distance;
} Near;

static int by_distance(const void *a, const void *b) {
    return (int)((const Near *)a)->distance - (int)((const Near *)b)->distance;
}

GPtrArray *text_nearest(const char *text, const GPtrArray *candidates, guint most) {
    g_autoptr(GArray) close = g_array_new(FALSE, FALSE, sizeof(Near));
    gsize length = strlen(text);
    guint allowed = length < 4 ? 1 : MAX(2, length / 3);
    for (guint i = 0; i < candidates->len; i++) {
        Near near = {candidates->pdata[i], text_distance(text, candidates->pdata[i])};
        gboolean part = (length >= 3 && strstr(near.text, text)) || (strlen(near.text) >= 4 && strstr(text, near.text));
        if (near.distance <= allowed || part)
            g_array_append_val(close, near);
    }
    g_array_sort(close, by_distance);
    GPtrArray *nearest = g_ptr_array_new();
    for (guint i = 0; i < MIN(most, close->len); i++)
        g_ptr_array_add(nearest, (char *)g_array_index(close, Near, i).text);
    return nearest;
}

char *text_suggest(const char *text, const GPtrArray *candidates) {
    g_autoptr(GPtrArray) nearest = text_nearest(text, candidates, 1);
    if (nearest->len)
        return g_strdup_printf("Did you mean '%s'?", (const char *)nearest->pdata[0]);
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < MIN(candidates->len, MOST_LISTED); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "Use one of: ", (const char *)candidates->pdata[i]);
    if (candidates->len > MOST_LISTED)
        g_string_append_printf(list, " and %u more", candidates->len - MOST_LISTED);
    if (candidates->len)
        g_string_append_c(list, '.');
    return g_string_free(list, FALSE);
}

char *text_list(const GPtrArray *items, const char *last) {
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < items->len; i++) {
        if (i && i + 1 == items->len)
            g_string_append_printf(list, " %s ", last);
        else if (i)
            g_string_append(list, ", ");
        g_string_append(list, items->pdata[i]);
    }
    return g_string_free(list, FALSE);
}
