/* The parts of an entry of `inputs` that bear on tables. */
#include "ingest/tables/headings/stated.h"

#include "base/text.h"
#include "records/currency.h"

#include <string.h>

#define PUNCTUATION " _-.:,()[]*"

static const char *past_prefix(const char *key, const char *prefix) {
    return g_str_has_prefix(key, prefix) ? key + strlen(prefix) : NULL;
}

static const char *typed_text(const Fact *fact) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return fact->value.kind == VALUE_NUMBER
               ? intern(g_ascii_formatd(digits, sizeof digits, "%.15g", fact->value.number))
               : fact->value.text;
}

gboolean stated_allows(const ReadOptions *options, Topic topic) {
    static const char *const kinds[TOPIC_COUNT] = {[TOPIC_RUNS] = "results results-table",
                                                   [TOPIC_OFFERS] = "quote quote-sheet price-list",
                                                   [TOPIC_SPECS] = "spec-sheet"};
    return !options || !options->as || text_is(options->as, "table") || text_among(options->as, kinds[topic]);
}

static const char *skip_punctuation(const char *at) {
    return at + strspn(at, PUNCTUATION);
}

static gboolean is_spelt_alike(const char *one, const char *other) {
    one = skip_punctuation(one);
    other = skip_punctuation(other);
    while (*one && g_ascii_tolower(*one) == g_ascii_tolower(*other)) {
        one = skip_punctuation(one + 1);
        other = skip_punctuation(other + 1);
    }
    return !*one && !*other;
}

const char *stated_column(const ReadOptions *options, const char *heading) {
    for (guint i = 0; options && options->entry && *heading && i < options->entry->facts->len; i++) {
        const Fact *fact = options->entry->facts->pdata[i];
        const char *named = past_prefix(fact->key, "columns.");
        if (named && is_spelt_alike(named, heading))
            return typed_text(fact);
    }
    return NULL;
}

static gboolean has_word(const TableFile *file, const char *word) {
    for (guint i = 0; i < file->words->len; i++)
        if (strcasestr(g_array_index(file->words, PlacedWord, i).text, word))
            return TRUE;
    for (guint i = 0; i < file->tables->len; i++) {
        const Table *table = file->tables->pdata[i];
        for (guint row = 0; row < table->rows->len; row++)
            for (guint column = 0; column < table->columns; column++)
                if (strcasestr(table_cell(table, row, column)->text, word))
                    return TRUE;
    }
    return FALSE;
}

/* A heading may be spread over two lines, so its words are looked for one by one. */
void stated_check_columns(const TableFile *file, Reading *reading) {
    const Record *entry = reading->options.entry;
    const char *path = record_text(entry, "path");
    if (!path || !g_str_has_suffix(path, reading->file))
        return;
    g_autoptr(GPtrArray) columns = record_lines(entry, "columns");
    for (guint i = 0; i < columns->len; i++) {
        const Fact *typed = columns->pdata[i];
        const char *heading = past_prefix(typed->key, "columns.");
        g_auto(GStrv) words = g_strsplit_set(heading, PUNCTUATION, -1);
        gboolean is_there = TRUE;
        for (char **word = words; *word && is_there; word++)
            is_there = has_word(file, *word);
        if (!is_there)
            finding_advise(findings_add(reading->findings, "unknown-columns", SEVERITY_WARNING, reading->file,
                                        typed->place,
                                        "%s has no heading '%s', so what the briefing says of it has no effect.",
                                        reading->file, heading),
                           "Correct it under 'columns'.");
    }
}

const char *stated_default(const ReadOptions *options, const char *key) {
    const Fact *fact = options && options->entry ? record_fact(options->entry, text_intern("defaults.%s", key)) : NULL;
    return fact ? typed_text(fact) : NULL;
}

/* One file may hold several kinds of offer, and a default is for those that can have it. */
static gboolean suits_kind(const Record *record, const Key *key) {
    const OfferKind *kind = text_is(record->kind, "offer") ? offer_kind_named(record_text(record, "kind")) : NULL;
    return !kind || schema_suits(key, kind);
}

/* A bare "$" does not say which dollar it is. */
static gboolean is_unsaid(const Record *record, const char *key, const char *wanted) {
    const char *own = record_text(record, key);
    return !record_fact(record, key) || (text_is(key, "provider") && record_fact(record, key)->inferred) ||
           (text_is(key, "currency") && currency_is_shared(own) && currency_agrees(own, wanted));
}

void stated_fill_defaults(Reading *reading, Record *record, Section section) {
    const Record *entry = reading->options.entry;
    for (guint i = 0; entry && i < entry->facts->len; i++) {
        const Fact *typed = entry->facts->pdata[i];
        const char *name = past_prefix(typed->key, "defaults.");
        const Key *key = name ? schema_key(section, name) : NULL;
        if (!key || text_is(name, "id") || !is_unsaid(record, name, typed_text(typed)) || !suits_kind(record, key))
            continue;
        Fact fact = {.basis = BASIS_STATED, .place = typed->place};
        g_autofree char *fault = schema_read(key, typed_text(typed), (Spelling){DECIMAL_POINT}, &fact, NULL);
        if (!fault)
            record_put(record, name, &fact);
        else if (!reading->problems->len)
            problems_add(reading->problems, typed->place, "%s", fault);
    }
}
