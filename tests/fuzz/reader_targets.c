#include "reader_targets.h"

#include "base/text.h"
#include "ingest/io/found.h"
#include "ingest/proof/prove.h"
#include "ingest/recognise.h"
#include "ingest/tables/formats/page_layout.h"
#include "ingest/tables/headings/grid.h"
#include "ingest/tables/prices/book.h"
#include "ingest/tables/quotes/quotation.h"
#include "ingest/tables/reshape.h"
#include "ingest/tables/topics.h"

#include <archive.h>
#include <archive_entry.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

extern const Reader tables_reader;

/* Nothing fails without saying why. */
void check_explained(const void *result, const Problems *problems) {
    g_autofree char *described = problems_describe(problems);
    g_assert(result || *described);
}

void check_facts(const Reading *reading) {
    for (guint i = 0; i < reading->records->len; i++) {
        const Record *record = reading->records->pdata[i];
        for (guint j = 0; j < record->facts->len; j++) {
            Value value = ((const Fact *)record->facts->pdata[j])->value;
            g_assert(value.kind != VALUE_NUMBER || isfinite(value.number));
            g_assert(value.kind != VALUE_TEXT || g_utf8_validate(value.text, -1, NULL));
        }
    }
}

void fuzz_readers(G_GNUC_UNUSED Rig *rig, const char *bytes, gsize length) {
    g_autoptr(Reading) reading = read_memory(bytes, length, "input", NULL);
    check_explained(reading->records->len ? "" : reading->reason, reading->problems);
    check_facts(reading);
}

static Reading *read_directly(const Reader *reader, const char *name, const char *bytes, gsize length) {
    g_autoptr(Input) input = input_new(source_in_memory(bytes, length), NULL, name);
    Reading *reading = reading_new(name, NULL);
    reading->format = intern(reader->format);
    reader->read(input, reading);
    prove(reading);
    check_facts(reading);
    if (reading->book) {
        g_autoptr(GPtrArray) any = g_ptr_array_new();
        g_ptr_array_unref(price_book_recall(reading->book, &(PriceQuery){any, any, 2, DATE}));
    }
    return reading;
}

static void read_one_file(const char *formats, const Found *file, const char *bytes, GPtrArray *readings) {
    g_autofree char *start = g_string_free(g_string_new_len(bytes, file->size), FALSE);
    g_autofree char *text = g_utf8_make_valid(start, -1);
    for (const Reader *const *reader = reader_registry; *reader; reader++) {
        if (!text_among((*reader)->format, formats) || !(*reader)->probe(&(Sample){text, start, file->size, TRUE}))
            continue;
        Reading *reading = read_directly(*reader, file->name, bytes, file->size);
        reading->found = file;
        if (reading->records->len && !reading->problems->len)
            g_ptr_array_add(readings, reading);
        else
            reading_free(reading);
    }
}

void read_as_formats(const char *formats, const char *bytes, gsize length) {
    int spool = memfd_create("inputs", 0);
    g_assert(write(spool, bytes, length) == (gssize)length);
    const char *feed = length ? memchr(bytes, '\f', length) : NULL;
    gint64 first = feed ? feed - bytes : (gint64)length;
    Found both = {0};
    Found files[] = {
        {.name = "a", .size = first, .container = &both, .spool = spool},
        {.name = "b", .size = (gint64)length - first - 1, .container = &both, .spool = spool, .start = first + 1}};
    g_autoptr(GPtrArray) readings = g_ptr_array_new_with_free_func((GDestroyNotify)reading_free);
    for (guint i = 0; i < G_N_ELEMENTS(files); i++)
        if (files[i].size > 0)
            read_one_file(formats, &files[i], bytes + files[i].start, readings);
    for (const Reader *const *reader = reader_registry; *reader; reader++)
        if ((*reader)->join && text_among((*reader)->format, formats))
            (*reader)->join(readings);
    for (guint i = 0; i < readings->len; i++)
        check_facts(readings->pdata[i]);
    close(spool);
}

void fuzz_tables(G_GNUC_UNUSED Rig *rig, const char *bytes, gsize length) {
    reading_free(read_directly(&tables_reader, "input", bytes, length));
}

/* Each word is placed where it stands in the text, since a mutated PDF would try only pdftotext. A tab moves the rest
 * of its line a little down and across. */
void fuzz_pages(G_GNUC_UNUSED Rig *rig, const char *bytes, gsize length) {
    enum { WIDTH = 5, HEIGHT = 10, LEADING = 12, NUDGE = 3 };
    g_autofree char *text = g_utf8_make_valid(length ? bytes : "", (gssize)length);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(length + 1);
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(PlacedWord));
    double left = 0, top = 0;
    for (const char *at = text; *at;) {
        gsize size = strcspn(at, " \t\n");
        if (size) {
            PlacedWord word = {g_string_chunk_insert_len(strings, at, (gssize)size), left, top,
                               left + (double)size * WIDTH, top + HEIGHT};
            g_array_append_val(words, word);
        }
        left = *at == '\n' ? 0 : left + (*at == '\t' ? NUDGE : (double)MAX(size, 1) * WIDTH);
        top += *at == '\n' ? LEADING : *at == '\t' ? NUDGE : 0;
        at += MAX(size, 1);
    }
    g_autoptr(Reading) reading = reading_new("input", NULL);
    g_autoptr(TableFile) file = table_file_new(reading->file, DIALECT_NONE);
    table_file_keep_words(file, words, 1);
    page_layout_add(file, words, 1);
    tables_reshape(file);
    const char *near_miss;
    g_autoptr(GPtrArray) grids = grids_find(file, &reading->options, &near_miss);
    quotation_read_with(file, grids, entries_read, reading);
    prove(reading);
    check_facts(reading);
}

/* Each line becomes one of the parts, since a mutated zip file would only fail its checksum. */
static void read_as_parts(Rig *rig, const char *bytes, gsize length, const char *const *parts, guint count) {
    g_autofree char *text = g_strndup(bytes, length);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", (int)count);
    gsize room = 2 * length + ZIP_HEADER_BYTES, used = 0;
    g_autofree char *packed = g_malloc(room);
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_open_memory(zip, packed, room, &used);
    for (guint i = 0; i < count && lines[i]; i++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, parts[i]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_write_header(zip, entry);
        archive_write_data(zip, lines[i], strlen(lines[i]));
        archive_entry_free(entry);
    }
    archive_write_free(zip);
    fuzz_tables(rig, packed, used);
}

void fuzz_workbooks(Rig *rig, const char *bytes, gsize length) {
    static const char *const parts[] = {"xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/sharedStrings.xml",
                                        "xl/styles.xml", "xl/sheet.xml"};
    read_as_parts(rig, bytes, length, parts, G_N_ELEMENTS(parts));
}

void fuzz_office(Rig *rig, const char *bytes, gsize length) {
    const char *part =
        memmem(bytes, length, "spreadsheet", strlen("spreadsheet")) ? "content.xml" : "word/document.xml";
    read_as_parts(rig, bytes, length, &part, 1);
}
