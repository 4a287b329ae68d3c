#include "records/record.h"

#include "base/text.h"

#include <string.h>

void fact_infer(Fact *fact, const char *note, ...) {
    if (!fact)
        return;
    va_list arguments;
    va_start(arguments, note);
    g_autofree char *text = g_strdup_vprintf(note, arguments);
    va_end(arguments);
    fact->inferred = TRUE;
    fact->note = intern(text);
}

Record *record_new(const char *kind, Place place, Basis basis) {
    Record *record = g_new0(Record, 1);
    record->kind = intern(kind);
    record->place = place;
    record->basis = basis;
    record->facts = g_ptr_array_new_with_free_func(g_free);
    record->traces = g_ptr_array_new_with_free_func((GDestroyNotify)series_free);
    record->findings = findings_new();
    record->parts = records_new();
    return record;
}

Record *record_copy(const Record *record) {
    Record *copy = record_new(record->kind, record->place, record->basis);
    copy->format = record->format;
    copy->id = record->id;
    for (guint i = 0; i < record->facts->len; i++)
        g_ptr_array_add(copy->facts, g_memdup2(record->facts->pdata[i], sizeof(Fact)));
    for (guint i = 0; i < record->traces->len; i++) {
        const Series *trace = record->traces->pdata[i];
        g_ptr_array_add(copy->traces, series_copy(trace, trace->id));
    }
    for (guint i = 0; i < record->parts->len; i++)
        g_ptr_array_add(copy->parts, record_copy(record->parts->pdata[i]));
    findings_copy(copy->findings, record->findings, NULL);
    return copy;
}

void record_free(Record *record) {
    if (!record)
        return;
    g_ptr_array_unref(record->facts);
    g_ptr_array_unref(record->traces);
    g_ptr_array_unref(record->findings);
    g_ptr_array_unref(record->parts);
    g_free(record);
}

Finding *record_doubt(Record *record, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    record_set_text(record, "doubtful", "yes", place);
    return findings_add(record->findings, "doubtful", SEVERITY_WARNING, place.file, place, "%s", message);
}

gboolean record_is_doubtful(const Record *record) {
    return text_is(record_text(record, "doubtful"), "yes");
}

GPtrArray *records_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)record_free);
}

Record *records_find(const GPtrArray *records, const char *id) {
    for (guint i = 0; id && i < records->len; i++)
        if (text_is(((Record *)records->pdata[i])->id, id))
            return records->pdata[i];
    return NULL;
}

static Fact *append_blank(Record *record) {
    Fact *fact = g_new0(Fact, 1);
    g_ptr_array_add(record->facts, fact);
    return fact;
}

Fact *record_put(Record *record, const char *key, const Fact *fact) {
    if (!fact || fact->value.kind == VALUE_NONE)
        return NULL;
    Fact *held = record_fact(record, key);
    held = held ? held : append_blank(record);
    *held = *fact;
    held->key = intern(key);
    return held;
}

Fact *record_set(Record *record, const char *key, Value value, Place place) {
    return record_put(record, key, &(Fact){.value = value, .basis = record->basis, .place = place});
}

Fact *record_set_number(Record *record, const char *key, double number, Place place) {
    return record_set(record, key, value_number(number), place);
}

Fact *record_set_text(Record *record, const char *key, const char *text, Place place) {
    return record_set(record, key, value_text(text), place);
}

Fact *record_append(Record *record, const char *key, Value value, Place place) {
    if (value.kind == VALUE_NONE)
        return NULL;
    Fact *fact = append_blank(record);
    *fact = (Fact){.key = intern(key), .value = value, .basis = record->basis, .place = place};
    return fact;
}

static gboolean is_line_of(const char *line, const char *key) {
    return g_str_has_prefix(line, key) && line[strlen(key)] == '.';
}

void record_remove(Record *record, const char *key) {
    for (guint i = record->facts->len; i-- > 0;) {
        const Fact *fact = record->facts->pdata[i];
        if (text_is(fact->key, key) || is_line_of(fact->key, key))
            g_ptr_array_remove_index(record->facts, i);
    }
}

Fact *record_fact(const Record *record, const char *key) {
    for (guint i = 0; record && i < record->facts->len; i++) {
        Fact *fact = record->facts->pdata[i];
        if (fact->key[0] == key[0] && text_is(fact->key, key))
            return fact;
    }
    return NULL;
}

double record_number(const Record *record, const char *key, double otherwise) {
    const Fact *fact = record_fact(record, key);
    return fact && fact->value.kind == VALUE_NUMBER ? fact->value.number : otherwise;
}

const char *record_text(const Record *record, const char *key) {
    const Fact *fact = record_fact(record, key);
    return fact && fact->value.kind == VALUE_TEXT ? fact->value.text : NULL;
}

gboolean record_has_any(const Record *record, const char *keys) {
    for (guint i = 0; record && i < record->facts->len; i++)
        if (text_among(((const Fact *)record->facts->pdata[i])->key, keys))
            return TRUE;
    return FALSE;
}

static GPtrArray *facts_where(const Record *record, gboolean (*test)(const char *, const char *), const char *key) {
    GPtrArray *facts = g_ptr_array_new();
    for (guint i = 0; record && i < record->facts->len; i++)
        if (test(((const Fact *)record->facts->pdata[i])->key, key))
            g_ptr_array_add(facts, record->facts->pdata[i]);
    return facts;
}

GPtrArray *record_list(const Record *record, const char *key) {
    return facts_where(record, text_is, key);
}

GPtrArray *record_lines(const Record *record, const char *key) {
    return facts_where(record, is_line_of, key);
}

Place record_place(const Record *record, const char *key) {
    const Fact *fact = record_fact(record, key);
    return fact ? fact->place : record ? record->place : (Place){0};
}

Series *record_trace(const Record *record, const char *id) {
    for (guint i = 0; record && i < record->traces->len; i++)
        if (text_is(((Series *)record->traces->pdata[i])->id, id))
            return record->traces->pdata[i];
    return NULL;
}
