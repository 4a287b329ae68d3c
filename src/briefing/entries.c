/* Ids, and facts on their way into the briefing's records. */
#include "base/text.h"
#include "briefing/loader.h"

#include <math.h>
#include <string.h>

enum { ID_LENGTH = 60, MOST_FOLDERS = 4 };

/* Two values closer than this differ only by rounding. */
static const double CONFLICT_SHARE = 0.005;

/* File names that say nothing of what was measured. */
static const char PLAIN_NAMES[] = "log stdout stderr out output config";

static char *id_key(Section section, const char *id) {
    g_autofree char *lower = g_ascii_strdown(id, -1);
    return g_strconcat(schema_section(section)->kind, ".", lower, NULL);
}

Record *entries_find(const Loader *loader, Section section, const char *id) {
    g_autofree char *key = id ? id_key(section, id) : NULL;
    return key ? g_hash_table_lookup(loader->ids, key) : NULL;
}

void entries_name(Loader *loader, Section section, Record *record, const char *id) {
    g_autofree char *stem = text_is_id(id) ? g_strdup(id) : text_slug(id);
    g_autofree char *unique = g_strdup(stem);
    while (entries_find(loader, section, unique)) {
        const char *key = text_intern("%d %s", section, stem);
        guint copy = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(loader->copies, key)), 1) + 1;
        g_hash_table_insert(loader->copies, (gpointer)key, GUINT_TO_POINTER(copy));
        g_free(unique);
        unique = g_strdup_printf("%.90s-%u", stem, copy);
    }
    record->kind = intern(schema_section(section)->kind);
    record->id = intern(unique);
    record_set_text(record, "id", unique, record_place(record, "id"));
    g_hash_table_insert(loader->ids, id_key(section, unique), record);
}

Record *entries_add(Loader *loader, Section section, Record *record, const char *id) {
    entries_name(loader, section, record, id);
    g_ptr_array_add(loader->briefing->records[section], record);
    return record;
}

void entries_retire(Loader *loader, Section section, Record *record) {
    g_autofree char *key = id_key(section, record->id);
    g_hash_table_remove(loader->ids, key);
    g_ptr_array_add(loader->retired, record);
}

char *entries_id_of_path(const char *path, guint depth) {
    g_autofree char *stem = g_strdup(path);
    for (char *dot = strrchr(stem, '.'); dot && dot > stem && g_ascii_isalpha(dot[1]); dot = strrchr(stem, '.')) {
        if (strlen(dot) > strlen(".jsonl") || strchr(dot, '/'))
            break;
        gboolean is_packed = text_among(dot, ".gz .zst .xz");
        *dot = '\0';
        if (!is_packed)
            break;
    }
    const char *start = stem + strlen(stem);
    while (start > stem && (start[-1] != '/' || --depth > 0))
        start--;
    char *id = text_slug(start);
    gsize length = MIN(strlen(id), ID_LENGTH);
    while (length > 1 && id[length - 1] == '-')
        length--;
    id[length] = '\0';
    return id;
}

static const char *path_id(const char *path, guint depth) {
    g_autofree char *id = entries_id_of_path(path, depth);
    return intern(id);
}

GPtrArray *entries_ids_of(const GArray *origins) {
    GPtrArray *ids = g_ptr_array_new();
    g_ptr_array_set_size(ids, (gint)origins->len);
    for (guint depth = 1; depth <= MOST_FOLDERS; depth++) {
        g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
        for (guint i = 0; i < origins->len; i++) {
            const char *file = g_array_index(origins, Origin, i).reading->file;
            const char *id = path_id(file, depth);
            gboolean is_shared = g_hash_table_contains(owners, id) && g_hash_table_lookup(owners, id) != file;
            g_hash_table_insert(owners, (gpointer)id, is_shared ? NULL : (gpointer)file);
        }
        for (guint i = 0; i < origins->len; i++) {
            const Origin *origin = &g_array_index(origins, Origin, i);
            const char *own = origin->record->id ? origin->record->id : record_text(origin->record, "id");
            const char *id = path_id(origin->reading->file, depth);
            gboolean tells = g_hash_table_lookup(owners, id) && !text_among(id, PLAIN_NAMES);
            if (!ids->pdata[i] && (own || tells || depth == MOST_FOLDERS))
                ids->pdata[i] = (gpointer)(own ? own : origin->number ? text_intern("%s-%u", id, origin->number) : id);
        }
    }
    return ids;
}

char *entries_suggest(const Loader *loader, const char *id, const GPtrArray *records, const GPtrArray *more) {
    if (problems_are_many(loader->problems))
        return g_strdup("");
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (guint i = 0; i < records->len; i++)
        g_ptr_array_add(ids, (gpointer)((Record *)records->pdata[i])->id);
    for (guint i = 0; more && i < more->len; i++)
        if (!records_find(records, ((Record *)more->pdata[i])->id))
            g_ptr_array_add(ids, (gpointer)((Record *)more->pdata[i])->id);
    return text_suggest(id, ids);
}

gboolean entries_is_typed(const Loader *loader, const Fact *fact) {
    return fact && loader->has_setup &&
           text_is(fact->place.file, g_array_index(loader->briefing->files, BriefingFile, 0).path);
}

const char *entries_show(const Fact *fact) {
    if (fact->value.kind == VALUE_TEXT)
        return fact->value.text;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    double number = fact->value.number;
    g_autofree char *text = fabs(number) >= 1000 && number == round(number)
                                ? format_fixed(number, 0)
                                : g_strdup(g_ascii_formatd(digits, sizeof digits, "%.7g", number));
    return intern(text);
}

const char *entries_where(Place place) {
    g_autofree char *text = place_describe(place);
    return intern(text);
}

static gboolean differ(const Fact *a, const Fact *b) {
    if (a->value.kind != VALUE_NUMBER || b->value.kind != VALUE_NUMBER)
        return !value_equal(a->value, b->value);
    gboolean are_whole = a->value.number == round(a->value.number) && b->value.number == round(b->value.number);
    return fabs(a->value.number - b->value.number) > (are_whole ? 0 : CONFLICT_SHARE * fabs(b->value.number));
}

/* Brings a reader's fact to the key's type. Returns NULL, or why it does not suit. */
static char *fit(const Key *key, Fact *fact) {
    gboolean wants_text = key->unit == UNIT_TEXT;
    if (fact->value.kind == VALUE_NUMBER && !wants_text)
        return schema_check_number(key, fact->value.number);
    if (fact->value.kind == VALUE_NUMBER) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        fact->value = value_text(format_round_trip(digits, fact->value.number));
    }
    if (key->type == KEY_TEXT || key->type == KEY_LIST)
        return NULL;
    return schema_read(key, fact->value.text, (Spelling){DECIMAL_POINT}, fact, NULL);
}

void entries_take(Record *record, Section section, const char *key, const Fact *fact) {
    const Key *schema = fact ? schema_key(section, key) : NULL;
    if (!schema)
        return;
    Fact fitted = *fact;
    g_autofree char *fault = fit(schema, &fitted);
    const Fact *held = record_fact(record, key);
    if (fault && !held && !fact->worked_out)
        findings_add(record->findings, "left-out", SEVERITY_WARNING, NULL, fact->place,
                     "%s is left out, since %s gives it as %s. %s", key, entries_where(fact->place), entries_show(fact),
                     fault);
    else if (!fault && !held && !fact->worked_out)
        record_put(record, key, &fitted);
    else if (!fault && held && schema->type != KEY_TEXT && schema->type != KEY_DATE && !fact->inferred &&
             differ(held, &fitted))
        findings_add(record->findings, "conflict", SEVERITY_WARNING, NULL, held->place,
                     "%s is %s at %s, but %s at %s. The first is used.", key, entries_show(held),
                     entries_where(held->place), entries_show(&fitted), entries_where(fact->place));
}

/* Whether the record has the sum that `key` is a line of, or lines of that sum. */
static gboolean has_other_form(const Record *record, Section section, const char *key) {
    const Key *schema = schema_key(section, key);
    if (!schema || schema->type != KEY_LINES)
        return FALSE;
    g_autoptr(GPtrArray) lines = record_lines(record, schema->name);
    return strchr(key, '.') ? record_fact(record, schema->name) != NULL : lines->len > 0;
}

void entries_take_all(Record *record, Section section, const Record *source) {
    g_autoptr(Record) before = record_copy(record);
    for (guint i = 0; i < source->facts->len; i++) {
        const Fact *fact = source->facts->pdata[i];
        if (has_other_form(before, section, fact->key))
            findings_add(record->findings, "conflict", SEVERITY_WARNING, NULL, fact->place,
                         "%s at %s is left out, since the briefing gives that cost itself.", fact->key,
                         entries_where(fact->place));
        else if (!text_among(fact->key, "id file power record config"))
            entries_take(record, section, fact->key, fact);
    }
    for (guint i = 0; i < source->traces->len; i++) {
        const Series *trace = source->traces->pdata[i];
        if (!record_trace(record, trace->id))
            g_ptr_array_add(record->traces, series_copy(trace, trace->id));
    }
    findings_copy(record->findings, source->findings, NULL);
}
