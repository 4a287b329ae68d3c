/* Quote sheets, results tables and spec sheets, however they were saved. One file may hold all three. */
#include "base/charset.h"
#include "base/limits.h"
#include "base/text.h"
#include "ingest/tables/formats/formats.h"
#include "ingest/tables/headings/grid.h"
#include "ingest/tables/prices/cloud.h"
#include "ingest/tables/specs/peaks.h"
#include "ingest/tables/topics.h"

#include <string.h>

#define HEAD_BYTES (64 * 1024)
#define OLD_OFFICE_MAGIC "\xd0\xcf\x11\xe0"

static gboolean is_pdf(const char *bytes, gsize length) {
    return length > 5 && memcmp(bytes, "%PDF-", 5) == 0;
}

static gboolean is_office(const char *bytes, gsize length) {
    return length > 4 && (memcmp(bytes, "PK\3\4", 4) == 0 || memcmp(bytes, OLD_OFFICE_MAGIC, 4) == 0);
}

static Probe probe(const Sample *sample) {
    if (!sample->is_start)
        return PROBE_NO;
    const char *start = sample->text + strspn(sample->text, " \t\r\n");
    if (is_pdf(sample->bytes, sample->length) || is_office(sample->bytes, sample->length))
        return PROBE_LIKELY;
    const char *inner = start + strspn(start, "[ \t\r\n");
    gboolean is_json = *inner == '{' || (*inner == '"' && inner > start);
    return *start && !is_json && !g_str_has_prefix(start, "#!/") ? PROBE_MAYBE : PROBE_NO;
}

static gboolean holds_stream(const char *bytes, gsize length, const char *name) {
    g_autoptr(GString) wide = g_string_new(NULL);
    for (const char *at = name; *at; at++)
        g_string_append_c(g_string_append_c(wide, *at), 0);
    return memmem(bytes, length, wide->str, wide->len) != NULL;
}

static const char *old_office_reason(const char *bytes, gsize length) {
    if (holds_stream(bytes, length, "EncryptedPackage"))
        return "This workbook is encrypted. Open it, remove its password and save it as .xlsx or CSV.";
    return holds_stream(bytes, length, "WordDocument")
               ? "This is an old Word document (.doc). Copy its table into a spreadsheet and save it as .xlsx or CSV."
               : "This is an old Excel workbook (.xls) or an encrypted one. Save it as .xlsx or CSV, with no password.";
}

static TableFile *load_text(const char *name, const char *text, Dialect dialect) {
    static const char separators[] = {
        [DIALECT_TABS] = '\t', [DIALECT_SEMICOLONS] = ';', [DIALECT_COMMAS] = ',', [DIALECT_BARS] = '|'};
    TableFile *file = table_file_new(name, dialect);
    if (dialect == DIALECT_HTML)
        html_load(file, text);
    else if (dialect == DIALECT_MARKDOWN)
        markdown_load(file, text);
    else if (dialect == DIALECT_ALIGNED)
        aligned_load(file, text);
    else if (dialect == DIALECT_LABELLED)
        labelled_load(file, text);
    else if (strchr(text, separators[dialect]))
        delimited_load(file, text, separators[dialect]);
    peaks_spread(file);
    return file;
}

/* The text in the first dialect in which it has headings that are understood; NULL if there is none. */
static TableFile *load_first_dialect(Reading *reading, const char *text, Dialect last) {
    for (int dialect = 0; dialect <= (int)last; dialect++) {
        g_autoptr(TableFile) file = load_text(reading->file, text, dialect);
        const char *near_miss;
        g_autoptr(GPtrArray) grids = grids_find(file, &reading->options, &near_miss);
        if (grids_are_running_text(grids))
            near_miss = "It reads as code or prose. If it is a table, give numbers under its headings, and put each "
                        "value that holds a comma in quotation marks.";
        else if (grids->len)
            return g_steal_pointer(&file);
        reading->reason = reading->reason || dialect >= DIALECT_ALIGNED ? reading->reason : near_miss;
    }
    return NULL;
}

/* Exports of fixed width pad with NULs. The scanner ends a line at one, which would cut a row in two. */
static void take_without_padding(Input *input, GString *head) {
    gsize length = 0;
    const char *bytes = input_bytes(input, &length);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (gsize i = 0; bytes && i < length; i++)
        if (bytes[i])
            g_string_append_c(kept, bytes[i]);
    g_autofree char *text = charset_decode(kept->str, kept->len, NULL);
    if (text)
        g_string_assign(head, text);
}

/* Only the head of a file is tried in every dialect, so that a large log is not read whole. */
static TableFile *load_any_text(Input *input, Reading *reading) {
    g_autoptr(GString) head = g_string_new(NULL);
    g_autoptr(Scanner) scanner = scanner_new(input, NULL);
    for (Line line; head->len < HEAD_BYTES && scanner_next(scanner, &line);) {
        g_autofree char *valid = g_utf8_make_valid(line.whole, MIN(strlen(line.whole), HEAD_BYTES));
        g_string_append_printf(head, "%s\n", valid);
    }
    if (head->len < HEAD_BYTES) {
        if (!input_text(input))
            take_without_padding(input, head);
        return load_first_dialect(reading, input_text(input) ? input_text(input) : head->str, DIALECT_LABELLED);
    }
    g_autoptr(TableFile) start = load_first_dialect(reading, head->str, DIALECT_ALIGNED);
    gboolean is_page = strcasestr(head->str, "<html") || g_str_has_suffix(reading->file, ".md");
    const char *text = start || is_page ? input_text(input) : NULL;
    if (!text)
        return NULL;
    return start ? load_text(reading->file, text, start->dialect) : load_first_dialect(reading, text, DIALECT_MARKDOWN);
}

static gboolean starts_as_binary(Input *input) {
    g_autoptr(GString) head = stream_head(input_source(input), STREAM_UNPACKED, 8);
    return is_pdf(head->str, head->len) || is_office(head->str, head->len);
}

static TableFile *load(Input *input, Reading *reading) {
    gsize length = 0;
    const char *bytes = starts_as_binary(input) ? input_bytes(input, &length) : NULL;
    if (!bytes || (!is_pdf(bytes, length) && !is_office(bytes, length)))
        return load_any_text(input, reading);
    TableFile *file = table_file_new(reading->file, DIALECT_NONE);
    if (is_pdf(bytes, length))
        pdf_load(file, bytes, length);
    else if (*bytes == 'P')
        xlsx_load(file, bytes, length);
    else
        table_file_fail(file, (Place){0}, old_office_reason(bytes, length));
    peaks_spread(file);
    return file;
}

static gsize count_entries(const GPtrArray *grids) {
    gsize count = 0;
    for (guint i = 0; i < grids->len; i++)
        count += ((const Grid *)grids->pdata[i])->entries->len;
    return count;
}

static void read_tables(Input *input, Reading *reading) {
    g_autoptr(TableFile) file = load(input, reading);
    if (!file)
        return;
    reading->reason = file->fault;
    if (file->fault && file->fault_place.line)
        problems_add(reading->problems, file->fault_place, "%s", file->fault);
    if (file->fault || (file->dialect == DIALECT_NONE && cloud_read_workbook(file, input_disk_path(input), reading)))
        return;
    const char *near_miss;
    g_autoptr(GPtrArray) grids = grids_find(file, &reading->options, &near_miss);
    if (count_entries(grids) > LIMIT_TABLE_ENTRIES)
        reading->reason =
            text_intern("Its tables have more than the limit of %d runs and offers. Keep the rows that are needed.",
                        LIMIT_TABLE_ENTRIES);
    else if (entries_read(grids, reading) && !reading->reason)
        reading->reason = "Its table has headings that are understood, but no row under them gives a price, a speed "
                          "or a specification. Fill one in.";
    else if (!reading->reason && file->tables->len + file->prose->len > 0)
        reading->reason = near_miss
                              ? near_miss
                              : "No table in it has the headings of a quote sheet, a results table or a spec "
                                "sheet. Head the columns with the names of keys, such as 'Accelerator' and 'Price'.";
}

const Reader tables_reader = {"table", "Quote sheet, results table or spec sheet", probe, read_tables};
