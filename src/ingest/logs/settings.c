/* Reads settings from lines and from JSON. */
#include "ingest/logs/settings.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

#define FROM_DOTTED_DUMP "dotted"

enum { LONGEST_VALUE = 1000 };

Record *settings_new(void) {
    return record_new("settings", (Place){0}, BASIS_MEASURED);
}

static const char *key_of(const Setting *table, const char *name, gsize length) {
    for (; table->name; table++)
        if (table->name[0] == name[0] && strncmp(table->name, name, length) == 0 && table->name[length] == '\0')
            return table->key ? table->key : table->name;
    return NULL;
}

static Value value_of(const char *text) {
    double number = 0;
    gboolean is_list = text[0] == '[';
    const char *end = number_scan(text + is_list, &number);
    if (end && strcmp(end, is_list ? "]" : "") == 0)
        return value_number(number);
    if (g_ascii_strcasecmp(text, "true") == 0 || g_ascii_strcasecmp(text, "false") == 0)
        return value_text(g_ascii_tolower(text[0]) == 't' ? "yes" : "no");
    return text[0] == '\0' || text_among(text, "None null none") ? value_none() : value_text(text);
}

/* A dotted dump has one value to a line, which may be a pattern with bars in it. */
static char *cut_value(const char *at, gboolean is_dotted) {
    gboolean is_quoted = *at == '"' || *at == '\'';
    gsize length = is_quoted    ? strcspn(at + 1, "\"'")
                   : *at == '[' ? strcspn(at, "]") + (strchr(at, ']') != NULL)
                                : strcspn(at, is_dotted ? " \t,;)}'\"" : " \t,;|)}'\"");
    /* GPT-NeoX runs its dots on after the value. */
    const char *dots = is_quoted ? NULL : g_strstr_len(at, (gssize)length, "...");
    return g_strndup(at + is_quoted, MIN(dots ? (gsize)(dots - at) : length, LONGEST_VALUE));
}

/* Where the value starts, if what follows a name is a separator; else NULL. */
static const char *find_value(const char *at, gboolean is_option, gboolean *is_dotted) {
    at += *at == '"' || *at == '\'';
    at += strspn(at, " ");
    *is_dotted = at[0] == '.' && (at[1] == '.' || at[1] == ' ');
    if (*is_dotted)
        at += strspn(at, ".");
    else if (*at == ':' || *at == '=')
        at++;
    else if (!is_option)
        return NULL;
    at += strspn(at, " ");
    return *at == '$' || *at == '{' || *at == '=' ? NULL : at;
}

gboolean settings_is_final(const Record *settings, const char *key) {
    const Fact *fact = record_fact(settings, key);
    return fact && text_is(fact->note, FROM_DOTTED_DUMP);
}

/* Warnings and tracebacks quote lines such as "seq_length=seq_length" and "fp8: bool". */
static gboolean is_source_code(const char *value, const char *key, const Fact *earlier) {
    gboolean was_number = earlier && earlier->value.kind == VALUE_NUMBER;
    return (was_number && value[0] != '[' && !settings_precision(value)) || text_among(value, "bool int str") ||
           g_str_has_suffix(value, key) || g_str_has_prefix(value, "Optional[") || g_str_has_prefix(value, "self.") ||
           g_str_has_prefix(value, "args.") || g_str_has_prefix(value, "config.");
}

static void take_value(Record *settings, const char *key, const char *at, gboolean is_dotted, Place place) {
    if (settings_is_final(settings, key) && !is_dotted)
        return;
    g_autofree char *text = cut_value(at, is_dotted);
    Value value = value_of(text);
    if (!is_dotted && value.kind == VALUE_TEXT && is_source_code(text, key, record_fact(settings, key)))
        return;
    Fact *fact = record_set(settings, key, is_dotted && value.kind == VALUE_NONE ? value_text("no") : value, place);
    if (fact && is_dotted)
        fact->note = intern(FROM_DOTTED_DUMP);
}

void settings_take(Record *settings, const Setting *table, const char *text, Place place) {
    for (const char *at = text; *at;) {
        if (at[0] == '#' && (at == text || at[-1] == ' '))
            return;
        const char *name = at;
        while (g_ascii_isalnum(*at) || *at == '_' || *at == '-')
            at++;
        if (at == name) {
            at++;
            continue;
        }
        gboolean is_dotted = FALSE;
        const char *value = find_value(at, name[0] == '-', &is_dotted);
        const char *key = value ? key_of(table, name, at - name) : NULL;
        if (key)
            take_value(settings, key, value, is_dotted, place);
    }
}

void settings_take_json(Record *settings, const Setting *table, json_object *object, Input *input,
                        const char *pointer) {
    for (; table->name; table++) {
        const char *key = table->key ? table->key : table->name;
        json_object *member = json_object_object_get(object, table->name);
        if (!member || record_fact(settings, key) || json_object_is_type(member, json_type_object))
            continue;
        const char *text = json_object_is_type(member, json_type_array)
                               ? json_object_to_json_string_ext(member, JSON_C_TO_STRING_PLAIN)
                               : json_object_get_string(member);
        g_autoptr(GString) name = g_string_new(table->name);
        g_string_replace(name, "/", "~1", 0);
        record_set(settings, key, value_of(text), input_pointer(input, "%s/%s", pointer, name->str));
    }
}

gboolean settings_is_on(const Record *settings, const char *key) {
    const Fact *fact = record_fact(settings, key);
    return fact && (fact->value.kind == VALUE_NUMBER ? fact->value.number > 0 : !text_is(fact->value.text, "no"));
}

static void copy_kind(const Record *settings, Record *to, const char *keys, ValueKind kind) {
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    for (char **key = names; *key; key++) {
        const Fact *fact = record_fact(settings, *key);
        if (!fact || fact->value.kind != kind || record_fact(to, *key) ||
            (kind == VALUE_NUMBER && fact->value.number <= 0))
            continue;
        Fact *copy = record_put(to, *key, fact);
        copy->note = text_is(copy->note, FROM_DOTTED_DUMP) ? NULL : copy->note;
    }
}

void settings_copy_numbers(const Record *settings, Record *to, const char *keys) {
    copy_kind(settings, to, keys, VALUE_NUMBER);
}

void settings_copy_texts(const Record *settings, Record *to, const char *keys) {
    copy_kind(settings, to, keys, VALUE_TEXT);
}

void settings_copy_first(const Record *settings, const char *names, Record *to, const char *key) {
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    for (char **name = list; *name && !record_fact(to, key); name++) {
        Fact *copy = record_number(settings, *name, 0) > 0 ? record_put(to, key, record_fact(settings, *name)) : NULL;
        if (copy && text_is(copy->note, FROM_DOTTED_DUMP))
            copy->note = NULL;
    }
}

void settings_forget(Record *settings, guint first, guint last, const char *kept) {
    for (guint i = settings->facts->len; i-- > 0;) {
        const Fact *fact = settings->facts->pdata[i];
        if (fact->place.line >= first && fact->place.line <= last && !text_among(fact->key, kept))
            g_ptr_array_remove_index(settings->facts, i);
    }
}

const char *settings_precision(const char *name) {
    static const Setting spellings[] = {
        {"fp4", "fp4"},      {"fp8", "fp8"},   {"float8", "fp8"},   {"bf16", "bf16"},     {"bfloat16", "bf16"},
        {"float16", "fp16"}, {"fp16", "fp16"}, {"half", "fp16"},    {"16-mixed", "fp16"}, {"16-true", "fp16"},
        {"tf32", "tf32"},    {"fp32", "fp32"}, {"float32", "fp32"}, {"32-true", "fp32"},
    };
    g_autofree char *lower = g_ascii_strdown(name ? name : "", -1);
    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (strstr(lower, spellings[i].name))
            return spellings[i].key;
    return NULL;
}
