/* For the tests of sellers' documents. */
#pragma once

#include "ingest/recognise.h"
#include "saved.h"

#define expect_offers(reading, count)                                                                                  \
    cr_assert_eq((reading)->records->len, count, "%u offers: %s", (reading)->records->len, messages_of(reading))
#define expect_sound(reading) cr_expect(is_sound(reading), "%s", messages_of(reading))
#define expect_doubt(reading, index, words)                                                                            \
    do {                                                                                                               \
        cr_expect(record_is_doubtful(record_at(reading, index)));                                                      \
        expect_contains(messages_of(reading), words);                                                                  \
    } while (0)

static inline gboolean is_sound(const Reading *reading) {
    gboolean sound = !reading->problems->len;
    for (guint i = 0; i < reading->records->len; i++)
        sound &= !record_is_doubtful(reading->records->pdata[i]);
    return sound;
}

/* Reads `text` under an entry of `inputs` that says one thing. */
static inline Reading *read_with(const char *text, const char *key, Value value) {
    g_autoptr(Record) entry = record_new("input", (Place){0}, BASIS_STATED);
    record_set(entry, key, value, (Place){0});
    return read_memory(text, strlen(text), "sheet.txt", &(ReadOptions){.warmup_steps = -1, .entry = entry});
}
