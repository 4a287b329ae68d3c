/* Short ways to read a fixture or a text and to check its facts, for suites that link the ingest layer. */
#pragma once

#include "ingest/recognise.h"
#include "support/support.h"

#define READ_FIXTURE(path) read_file("tests/fixtures/" path, path, NULL)

static inline Reading *read_string(const char *text) {
    return read_memory(text, strlen(text), "input.txt", NULL);
}

/* Ends the test unless the reading is of this format and has so many records. Returns the one at `index`. */
static inline const Record *record_of(const Reading *reading, const char *format, guint index, guint count) {
    cr_assert_eq(reading->records->len, count, "%u records: %s", reading->records->len,
                 reading->reason ? reading->reason : "");
    cr_assert_str_eq(reading->format, format);
    return reading->records->pdata[index];
}

#define expect_fact(record, key, want) expect_near(record_number(record, key, NAN), want, 1e-9)
#define expect_fact_text(record, key, want)                                                                            \
    cr_expect(g_strcmp0(record_text(record, key), want) == 0, "%s is not %s", key, want)
#define expect_no_fact(record, key) cr_expect_null(record_fact(record, key), "%s should be left out", key)

/* The message of the finding with this code, or "". */
static inline const char *finding_text(const Findings *findings, const char *code) {
    const Finding *finding = findings_find(findings, code, NULL);
    return finding ? finding->message : "";
}
