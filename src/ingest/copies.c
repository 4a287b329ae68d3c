#include "ingest/copies.h"

#include "base/text.h"
#include "ingest/io/found.h"
#include "ingest/reader.h"

/* The same for files with the same content, so that only such files need to be compared. Never 0. */
static guint fingerprint(const Reading *reading) {
    guint hash = g_str_hash(reading->format);
    for (guint i = 0; i < reading->records->len; i++) {
        const Record *record = reading->records->pdata[i];
        for (guint j = 0; j < record->facts->len; j++) {
            const Fact *fact = record->facts->pdata[j];
            if (fact->value.kind == VALUE_NUMBER)
                hash = hash * 31 + g_double_hash(&fact->value.number) + fact->place.line;
        }
    }
    return hash | 1;
}

static void set_aside(Reading *copy, const Reading *original) {
    reading_clear(copy);
    copy->format = original->format;
    copy->copy_of = original->file;
    copy->reason = text_intern("It has the same content as %s, which is counted once.", original->file);
}

/* A file that was named outright is always kept, so those come first. */
void copies_set_aside(GPtrArray *readings, const GPtrArray *files) {
    g_autofree void **prints = g_new0(void *, readings->len);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) repeated = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < readings->len; i++) {
        const Reading *reading = readings->pdata[i];
        prints[i] = reading->records->len > 0 ? GUINT_TO_POINTER(fingerprint(reading)) : NULL;
        if (prints[i] && !g_hash_table_add(seen, prints[i]))
            g_hash_table_add(repeated, prints[i]);
    }
    g_autoptr(GHashTable) originals = g_hash_table_new(NULL, NULL);
    for (guint turn = 0; turn < 2 * readings->len; turn++) {
        guint i = turn % readings->len;
        Reading *reading = readings->pdata[i];
        if (reading->named != (turn < readings->len) || !g_hash_table_contains(repeated, prints[i]))
            continue;
        g_auto(Source) source = found_open(files->pdata[i]);
        const char *digest = stream_digest(&source, STREAM_TEXT);
        const Reading *original = g_hash_table_lookup(originals, digest);
        if (digest && !original)
            g_hash_table_insert(originals, (void *)digest, reading);
        else if (original && !reading->named && original->file != reading->file)
            set_aside(reading, original);
    }
}
