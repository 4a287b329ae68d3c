/* Items as they are printed: formats, and lists in words. */
#include "document/template/expression.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum { LIST_MOST = 6, CITED_FILES = 3, CITED_LINES = 4 };

static gboolean asks(const GPtrArray *formats, const char *name) {
    for (guint i = 0; formats && i < formats->len; i++)
        if (text_is(formats->pdata[i], name))
            return TRUE;
    return FALSE;
}

static const char *in_style(double number, Item item, FormatStyle style) {
    g_autofree char *text = format_number(number, item.unit, item.currency, style);
    return intern(text);
}

/* Two decimals, so that a column of small amounts lines up and visibly adds up. */
static const char *with_cents(double number, Item item) {
    g_autofree char *digits = format_fixed(fabs(number) * (item.unit == UNIT_RATIO ? 100 : 1), 2);
    const char *one = in_style(item.unit == UNIT_RATIO ? 0.01 : 1, item, FORMAT_SHORT);
    return text_intern("%s%.*s%s%s", number < 0 && strpbrk(digits, "123456789") ? "−" : "", (int)strcspn(one, "1"), one,
                       digits, one + strcspn(one, "1") + strspn(one + strcspn(one, "1"), "1.0"));
}

static const char *number_wording(Item item, FormatStyle style, const GPtrArray *formats) {
    static const char *const small[] = {"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"};
    static const char *const styles[] = {
        [FORMAT_FULL] = "full", [FORMAT_SHORT] = "short", [FORMAT_BARE] = "bare", [FORMAT_EXACT] = "exact"};
    for (guint i = 0; i < G_N_ELEMENTS(styles); i++)
        style = asks(formats, styles[i]) ? (FormatStyle)i : style;
    double number = asks(formats, "abs") ? fabs(item.value.number) : item.value.number;
    if (asks(formats, "whole"))
        number = item.unit == UNIT_RATIO ? round(number * 100) / 100 : round(number);
    if (asks(formats, "words") && number >= 0 && number < 10 && number == floor(number))
        return intern(small[(int)number]);
    if (item.unit == UNIT_DATE)
        style = asks(formats, "month") ? FORMAT_SHORT : FORMAT_FULL;
    else if (asks(formats, "cents"))
        style = FORMAT_SHORT;
    const char *text = asks(formats, "cents") ? with_cents(number, item) : in_style(number, item, style);
    if (asks(formats, "unit") && item.unit != UNIT_DATE && style != FORMAT_FULL)
        text = text_intern("%s%s", text, unit_suffix(item.unit, number == 1));
    return asks(formats, "signed") && number > 0 ? text_intern("+%s", text) : text;
}

/* Lowering spares a first word such as "GPUs" or "H100". */
static const char *recase(const char *text, const GPtrArray *formats) {
    gboolean capital = asks(formats, "capital");
    if (!text || !g_ascii_isalpha(*text) || !(capital || asks(formats, "lower")))
        return text;
    if (!capital && (g_ascii_isupper(text[1]) || g_ascii_isdigit(text[1])))
        return text;
    return text_intern("%c%s", capital ? g_ascii_toupper(*text) : g_ascii_tolower(*text), text + 1);
}

static const char *plain_wording(Item item, FormatStyle style, const GPtrArray *formats) {
    if (item.kind == ITEM_LIST)
        return wording_list(item, LIST_MOST, style, formats);
    if (item.kind == ITEM_ENTITY)
        return item.entity->name;
    if (!isnan(item_amount(item)))
        return number_wording(item, style, formats);
    return item_token(item);
}

const char *wording_of(Item item, FormatStyle style, const GPtrArray *formats) {
    return recase(plain_wording(item, style, formats), formats);
}

const char *wording_list(Item list, guint most, FormatStyle style, const GPtrArray *formats) {
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < list_length(list); i++) {
        const char *text = plain_wording(list_at(list, i), style, formats);
        if (text && g_hash_table_add(seen, (void *)text))
            g_ptr_array_add(words, (void *)text);
    }
    guint hidden = list.kind == ITEM_LIST ? list.number : 0;
    if (!words->len)
        return NULL;
    if (hidden || words->len > most) {
        hidden += words->len - MIN(words->len, most);
        g_ptr_array_set_size(words, (int)MIN(words->len, most));
        g_autofree char *count = format_fixed(hidden, 0);
        g_ptr_array_add(words, (void *)text_intern("%s more", count));
    }
    g_autofree char *text = text_list(words, "and");
    return intern(text);
}

static int by_line(const void *a, const void *b) {
    return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

static const char *cite_file(const char *file, GArray *lines) {
    g_array_sort(lines, by_line);
    const guint *line = (const guint *)lines->data;
    if (lines->len < 2)
        return lines->len ? text_intern("%s:%u", file, line[0]) : file;
    if (lines->len > CITED_LINES)
        return text_intern("%s, lines %u to %u", file, line[0], line[lines->len - 1]);
    g_autoptr(GPtrArray) numbers = g_ptr_array_new();
    for (guint i = 0; i < lines->len; i++)
        g_ptr_array_add(numbers, (void *)text_intern("%u", line[i]));
    g_autofree char *list = text_list(numbers, "and");
    return text_intern("%s, lines %s", file, list);
}

const char *wording_cite(Item places) {
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) lines = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < list_length(places); i++) {
        const char *place = item_token(list_at(places, i));
        if (!place || !g_hash_table_add(seen, (void *)place))
            continue;
        const char *colon = strrchr(place, ':');
        guint64 number = 0;
        gboolean has_line = colon && g_ascii_string_to_unsigned(colon + 1, 10, 1, G_MAXUINT, &number, NULL);
        const char *file = has_line ? text_intern("%.*s", (int)(colon - place), place) : place;
        if (!g_hash_table_contains(lines, file)) {
            g_hash_table_insert(lines, (void *)file, g_array_new(FALSE, FALSE, sizeof(guint)));
            g_ptr_array_add(files, (void *)file);
        }
        if (has_line)
            g_array_append_vals(g_hash_table_lookup(lines, file), &(guint){(guint)number}, 1);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(files->len, CITED_FILES); i++)
        g_string_append_printf(text, "%s%s", i ? "; " : "",
                               cite_file(files->pdata[i], g_hash_table_lookup(lines, files->pdata[i])));
    if (files->len > CITED_FILES)
        g_string_append_printf(text, "; and %u more", files->len - CITED_FILES);
    return intern(text->str);
}

const char *wording_suggest(const char *text, const char *words) {
    g_auto(GStrv) split = g_strsplit(words, " ", -1);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    for (char **word = split; *word; word++)
        if (**word)
            g_ptr_array_add(candidates, *word);
    g_autofree char *hint = text_suggest(text, candidates);
    return intern(hint);
}
