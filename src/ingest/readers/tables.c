/* Quote sheets, results tables and spec sheets, however they were saved. One file may hold all three. */
#include "base/limits.h"
#include "base/text.h"
#include "ingest/bills/workbook.h"
#include "ingest/io/signature.h"
#include "ingest/proof/proof.h"
#include "ingest/proof/unread.h"
#include "ingest/tables/formats/formats.h"
#include "ingest/tables/formats/thread.h"
#include "ingest/tables/headings/grid.h"
#include "ingest/tables/headings/stated.h"
#include "ingest/tables/prices/cloud.h"
#include "ingest/tables/quotes/quotation.h"
#include "ingest/tables/reshape.h"
#include "ingest/tables/topics.h"

#include <string.h>

#define HEAD_BYTES (64 * 1024)
#define MAIL_BYTES ((gsize)1024 * 1024)

static gboolean is_document(Signature signature) {
    return signature == SIGNATURE_PDF || signature == SIGNATURE_ZIP || signature == SIGNATURE_OLD_OFFICE;
}

static gboolean starts_as_json(const char *text) {
    const char *inner = text + strspn(text, "[ \t\r\n");
    return *inner == '{' || (*inner == '"' && memchr(text, '[', inner - text));
}

static Probe probe(const Sample *sample) {
    if (!sample->is_start)
        return PROBE_NO;
    if (is_document(signature_of(sample->bytes, sample->length)))
        return PROBE_LIKELY;
    const char *start = sample->text + strspn(sample->text, " \t\r\n");
    if (starts_as_json(start))
        return strstr(start, "}\n{") ? PROBE_NO : PROBE_LAST_RESORT;
    return *start && !g_str_has_prefix(start, "#!/") ? PROBE_MAYBE : PROBE_NO;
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
    tables_reshape(file);
    return file;
}

/* The text in the first dialect in which it has headings that are understood; NULL if there is none. */
static TableFile *load_first_dialect(Reading *reading, const char *text, Dialect last) {
    for (int dialect = 0; dialect <= (int)last; dialect++) {
        /* The commas of an e-mail's sentences part no columns. */
        if (dialect == DIALECT_COMMAS && g_str_has_prefix(text, "From:")) {
            g_autoptr(TableFile) letter = load_text(reading->file, text, DIALECT_ALIGNED);
            if (quotation_is_in(letter, &reading->options))
                return g_steal_pointer(&letter);
        }
        g_autoptr(TableFile) file = load_text(reading->file, text, dialect);
        if (quotation_is_in(file, &reading->options))
            return g_steal_pointer(&file);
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

/* The latest message of a thread that has anything to read. */
static TableFile *load_mail(Reading *reading, const char *text) {
    gboolean is_whole = FALSE;
    for (guint depth = 0; depth <= THREAD_DEEPEST && !is_whole; depth++) {
        g_autofree char *latest = thread_to_depth(text, depth, &is_whole);
        TableFile *file = load_first_dialect(reading, latest, DIALECT_LABELLED);
        Place place = place_line(reading->file, 0);
        if (file && depth && !thread_is_forwarded(text))
            proof_note(reading, EVIDENCE_DOUBT, NULL, place,
                       "This comes from an earlier message that the e-mail only quotes, so it may no longer hold.")
                ->advice = proof_entry_advice(reading, CHECKED_BY_EYE);
        else if (file && !is_whole)
            proof_note(reading, EVIDENCE_LEFT_OVER, NULL, place,
                       "The earlier messages that the e-mail quotes are not read.");
        if (file)
            return file;
    }
    return NULL;
}

/* Any JSON may hold an array of objects, so it is a table only if its keys are understood. */
static TableFile *load_json(Input *input, Reading *reading) {
    g_autoptr(TableFile) file = table_file_new(reading->file, DIALECT_NONE);
    json_rows_load(file, input_json(input));
    const char *near_miss;
    g_autoptr(GPtrArray) grids = grids_find(file, &reading->options, &near_miss);
    return grids->len ? g_steal_pointer(&file) : NULL;
}

/* Only the head of a file is tried in every dialect, so that a large log is not read whole. */
static TableFile *load_any_text(Input *input, Reading *reading) {
    g_autoptr(GString) head = g_string_new(NULL);
    g_autoptr(Scanner) scanner = scanner_new(input, NULL);
    for (Line line; head->len < HEAD_BYTES && scanner_next(scanner, &line);) {
        g_autofree char *valid = g_utf8_make_valid(line.whole, MIN(strlen(line.whole), HEAD_BYTES));
        g_string_append_printf(head, "%s\n", valid);
    }
    if (starts_as_json(head->str))
        return load_json(input, reading);
    if (thread_is_mail(head->str) && input_text(input) && strlen(input_text(input)) < MAIL_BYTES)
        return load_mail(reading, input_text(input));
    if (head->len < HEAD_BYTES)
        return load_first_dialect(reading, input_text(input) ? input_text(input) : head->str, DIALECT_LABELLED);
    g_autoptr(TableFile) start = load_first_dialect(reading, head->str, DIALECT_ALIGNED);
    gboolean is_page = strcasestr(head->str, "<html") || g_str_has_suffix(reading->file, ".md");
    const char *text = start || is_page ? input_text(input) : NULL;
    if (!text)
        return NULL;
    return start ? load_text(reading->file, text, start->dialect) : load_first_dialect(reading, text, DIALECT_MARKDOWN);
}

static TableFile *load(Input *input, Reading *reading) {
    g_autoptr(GString) head = stream_head(input_source(input), STREAM_UNPACKED, 8);
    Signature signature = signature_of(head->str, head->len);
    gsize length = 0;
    const char *bytes = is_document(signature) ? input_bytes(input, &length) : NULL;
    if (!bytes)
        return load_any_text(input, reading);
    TableFile *file = table_file_new(reading->file, DIALECT_NONE);
    if (signature == SIGNATURE_PDF)
        pdf_load(file, bytes, length, reading->options.pages);
    else if (signature == SIGNATURE_ZIP)
        office_load(file, bytes, length, reading->options.sheet);
    else
        table_file_fail(file, (Place){0}, old_office_reason(bytes, length));
    tables_reshape(file);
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
    if (reading->is_opaque && !file->fault)
        unread_look_at_tables(reading, file);
    reading->is_opaque &= file->fault && !text_is(file->fault, OWN_DOCUMENT);
    if (file->fault && file->fault_place.line)
        problems_add(reading->problems, file->fault_place, "%s", file->fault);
    reading->reason = file->fault ? file->fault : bill_in_workbook(file);
    if (reading->reason ||
        (file->dialect == DIALECT_NONE && cloud_read_workbook(file, input_disk_path(input), reading)))
        return;
    const char *near_miss;
    stated_check_columns(file, reading);
    g_autoptr(GPtrArray) grids = grids_find(file, &reading->options, &near_miss);
    if (count_entries(grids) > LIMIT_TABLE_ENTRIES)
        reading->reason =
            text_intern("Its tables have more than the limit of %d runs and offers. Keep the rows that are needed.",
                        LIMIT_TABLE_ENTRIES);
    else if (quotation_read_with(file, grids, entries_read, reading) && !reading->reason)
        reading->reason = "Its table has headings that are understood, but no row under them gives a named GPU's "
                          "price, a speed or a specification. Fill one in.";
    else if (!reading->reason && file->tables->len + file->prose->len > 0)
        reading->reason = near_miss
                              ? near_miss
                              : "No table in it has the headings of a quote sheet, a results table or a spec "
                                "sheet. Head the columns with the names of keys, such as 'Accelerator' and 'Price'.";
}

const Reader tables_reader = {"table", "Quote sheet, results table or spec sheet", probe, read_tables};
