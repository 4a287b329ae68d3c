/* Makes tables as programs save them, and reads them back. */
#pragma once

#include "ingest/recognise.h"
#include "support/support.h"

#define expect_number(reading, index, key, want)                                                                       \
    expect_near(record_number(record_at(reading, index), key, NAN), want, 1e-12)
#define expect_text(reading, index, key, want) cr_expect_str_eq(text_at(reading, index, key), want)
#define expect_absent(reading, index, key) cr_expect_null(record_fact(record_at(reading, index), key), "%s is set", key)

Reading *read_text(const char *text);
Reading *read_fixture(const char *path);
const Record *record_at(const Reading *reading, guint index);
/* "" where there is none. */
const char *text_at(const Reading *reading, guint index, const char *key);
/* The reason, problems and findings of a reading and its records, one a line. Interned. */
const char *messages_of(const Reading *reading);

/* A workbook whose second sheet, "Offers", has this XML inside <worksheet>. Style 1 is a date, 2 a percentage and 3
 * euros. Shared string 0 is "Price". */
Reading *read_workbook(const char *sheet, gboolean from_1904);
/* A cell of such a sheet. */
#define TEXT(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"

typedef struct {
    double x, y, size;
    const char *text;
} Printed;

/* `texts` ends with a row that has no text. A row whose text is a form feed starts another page. */
Reading *read_pdf(const Printed *texts);
Reading *read_pdf_with(const Printed *texts, const ReadOptions *options);
