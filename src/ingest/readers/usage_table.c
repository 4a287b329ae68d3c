/* Usage in a table, as text or in a workbook: Grafana's CSV, a table of times and GPUs, or a table of jobs. */

#include "base/text.h"
#include "ingest/io/signature.h"
#include "ingest/tables/formats/formats.h"
#include "ingest/tables/headings/heading.h"
#include "ingest/usage/job_table.h"
#include "ingest/usage/level_table.h"

#include <math.h>
#include <string.h>

enum {
    ROWS_BEFORE_HEADER = 10,
    ROWS_LOOKED_AT = 20,
    FEWEST_TIMES = 3,
    LONGEST_HEADING = 200,
    HEADINGS_READ = 500,
    PROBED_BYTES = 32 * 1024
};

typedef enum { TABLE_NONE, TABLE_JOBS, TABLE_LEVELS, TABLE_GRAFANA } TableKind;

static const char *const formats[] = {
    [TABLE_JOBS] = "job-table", [TABLE_LEVELS] = "demand-series", [TABLE_GRAFANA] = "grafana"};
static const char separators[] = ",;\t|";

typedef struct {
    TableKind kind;
    guint row; /* see TableRows.number */
    UsageLayout *layout;
} Header;

static void header_clear(Header *header) {
    g_clear_pointer(&header->layout, usage_layout_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Header, header_clear)

/* A dated table of results or of prices has GPUs too. */
static gboolean has_other_topic(const TableRows *rows, const UsageLayout *layout) {
    for (guint i = 0; i < layout->headings->len; i++) {
        g_autofree char *text = g_utf8_make_valid(rows->cells[i], (gssize)strnlen(rows->cells[i], LONGEST_HEADING));
        const Key *key = g_array_index(layout->headings, UsageHeading, i).holds == HOLDS_UNKNOWN
                             ? heading_read(TOPIC_RUNS, text).key
                             : NULL;
        if (key && (strstr(key->name, "per_s") || text_among(key->name, "step_time_s mfu time_to_train_s")))
            return TRUE;
    }
    return usage_layout_has(layout, HOLDS_OTHER_KIND);
}

static TableKind kind_of(const TableRows *rows, const UsageLayout *layout, const Reading *reading) {
    const char *file = reading->file;
    gboolean is_stated = text_is(reading->options.as, "usage-table");
    if (layout->is_slurm)
        return usage_layout_has(layout, HOLDS_ID) || usage_layout_has(layout, HOLDS_TRES) ? TABLE_JOBS : TABLE_NONE;
    if (grafana_suits(rows, reading))
        return TABLE_GRAFANA;
    TableKind kind = job_table_suits(layout) ? TABLE_JOBS : level_table_suits(layout, file) ? TABLE_LEVELS : TABLE_NONE;
    return kind == TABLE_NONE || (!is_stated && has_other_topic(rows, layout)) ? TABLE_NONE : kind;
}

static gboolean has_time(const TableRows *rows, gboolean needs_time_of_day) {
    for (guint i = 0; i < rows->count; i++) {
        Timestamp stamp = timestamp_parse(rows->cells[i], &(TimestampStyle){DATE_DAY_FIRST});
        stamp = stamp.has_date ? stamp : timestamp_parse(rows->cells[i], &(TimestampStyle){DATE_MONTH_FIRST});
        if (stamp.has_date && (!needs_time_of_day || stamp.has_zone || strchr(rows->cells[i], ':')))
            return TRUE;
    }
    return FALSE;
}

static gboolean has_serial_time(const TableRows *rows, const UsageLayout *layout, gboolean needs_time_of_day) {
    int column = level_table_time_column(layout);
    return column != NO_COLUMN && (guint)column < rows->count && !isnan(tally_serial_days(rows->cells[column])) &&
           (!needs_time_of_day || strpbrk(rows->cells[column], ".,"));
}

/* A few dated rows may be a list of contracts or of results. Jobs have times of day or ids, and levels are many. */
static gboolean is_borne_out(TableRows *rows, const Header *header, Reading *reading) {
    gboolean needs_time_of_day = header->kind == TABLE_JOBS && !usage_layout_has(header->layout, HOLDS_ID);
    guint timed = 0, dated = 0, serial = 0, count = 0;
    for (; count < ROWS_LOOKED_AT && table_rows_next(rows); count++) {
        timed += has_time(rows, needs_time_of_day);
        dated += has_time(rows, FALSE);
        serial += has_serial_time(rows, header->layout, needs_time_of_day);
    }
    /* Seconds from the start of a trace may look like serial numbers too, but not in most of its first rows. */
    if (2 * serial > count)
        timed = dated = serial;
    if (count >= FEWEST_TIMES && !dated && !header->layout->is_slurm)
        reading->reason =
            "It has the headings of usage, but its times have no dates. Write them like 2027-01-31 14:05:00.";
    return header->layout->is_slurm || timed >= (header->kind == TABLE_LEVELS ? FEWEST_TIMES : 1);
}

static Header find_header(TableRows *rows, Reading *reading) {
    gboolean is_stated = text_is(reading->options.as, "usage-table");
    table_rows_rewind(rows);
    while (rows->number < ROWS_BEFORE_HEADER && table_rows_next(rows)) {
        if (rows->count < 2 || g_ascii_isdigit(*rows->cells[0]))
            continue;
        Header header = {TABLE_NONE, rows->number,
                         usage_layout_new(rows->cells, MIN(rows->count, HEADINGS_READ), reading->options.entry)};
        header.kind = kind_of(rows, header.layout, reading);
        if (header.kind != TABLE_NONE && (is_stated || is_borne_out(rows, &header, reading)))
            return header;
        header_clear(&header);
    }
    return (Header){TABLE_NONE};
}

/* The file's name, and what the briefing says of its columns, are not known yet. */
static Probe probe(const Sample *sample) {
    if (!sample->is_start)
        return PROBE_NO;
    if (signature_of(sample->bytes, sample->length) == SIGNATURE_ZIP)
        return PROBE_SURE;
    const char *start = sample->text + strspn(sample->text, " \t\r\n");
    return *start && !strchr("{[<", *start) ? PROBE_LIKELY : PROBE_NO;
}

/* Whether 03/04/2027 has its day first is told by any one date of the table. */
static void find_date_order(Tally *tally, TableRows *rows, const Header *header) {
    const UsageLayout *layout = header->layout;
    Place unsettled = {0};
    table_rows_go_to(rows, header->row);
    for (guint row = 0; !tally->style.order && (unsettled.file || row < ROWS_LOOKED_AT) && table_rows_next(rows); row++)
        for (guint i = 0; i < MIN(rows->count, layout->headings->len) && !tally->style.order; i++) {
            Holds holds = g_array_index(layout->headings, UsageHeading, i).holds;
            if (holds != HOLDS_TIME && holds != HOLDS_START && holds != HOLDS_END)
                continue;
            g_autofree char *date = g_strndup(rows->cells[i], strcspn(rows->cells[i], " ,T"));
            int day = 0;
            tally->style.order = date_clue(date);
            if (!unsettled.file && date_parse(date, DATE_ORDER_UNKNOWN, &day) == DATE_AMBIGUOUS)
                unsettled = rows->place;
        }
    if (!tally->style.order && unsettled.file)
        tally_refuse(tally, unsettled,
                     "Its dates could have the day or the month first, and none of them settles it. Write them as "
                     "year-month-day.");
}

static void read_jobs(Tally *tally, TableRows *rows, const UsageLayout *layout) {
    JobTable *table = job_table_new(tally, layout, rows->place, table_rows_mark(rows));
    g_autofree char *last_heading = g_strdup(rows->cells[rows->count - 1]);
    while (!tally_is_refused(tally) && table_rows_next(rows)) {
        if (text_is(rows->cells[rows->count - 1], last_heading))
            job_table_start_again(table, layout, rows->place);
        else if (rows->count > layout->headings->len && layout->is_slurm)
            tally_skip(tally, rows->place);
        else
            job_table_add(table, rows->cells, rows->count, rows->place.line);
    }
    if (rows->fault)
        tally_refuse(tally, rows->place, "%s", rows->fault);
    job_table_finish(table);
}

static gboolean read_table(Reading *reading, TableRows *rows) {
    g_auto(Header) header = find_header(rows, reading);
    if (header.kind == TABLE_NONE)
        return FALSE;
    reading->format = intern(header.layout->is_slurm ? "sacct" : formats[header.kind]);
    Tally *tally = tally_new(reading);
    find_date_order(tally, rows, &header);
    table_rows_go_to(rows, header.row);
    if (header.kind == TABLE_JOBS)
        read_jobs(tally, rows, header.layout);
    else if (header.kind == TABLE_LEVELS)
        level_table_read(tally, rows, header.layout);
    else
        grafana_read(tally, rows);
    return TRUE;
}

static void warn_of_other_sheets(Reading *reading, const TableFile *file, const Table *read) {
    for (guint i = 0; i < file->tables->len && reading->records->len; i++) {
        const Table *table = file->tables->pdata[i];
        if (table == read || !table->place.sheet || table->rows->len <= FEWEST_TIMES || table->columns < 2)
            continue;
        finding_advise(findings_add(reading->findings, "unread", SEVERITY_WARNING, reading->file, table->place,
                                    "%s is read as usage, and its sheet '%s' is not read.", reading->file,
                                    table->place.sheet),
                       "Give an entry of 'inputs' with a 'sheet' for each sheet that is to be read.");
        return;
    }
}

/* The first sheet that holds usage. */
static void read_workbook(Input *input, Reading *reading) {
    gsize length = 0;
    const char *bytes = input_bytes(input, &length);
    g_autoptr(TableFile) file = table_file_new(reading->file, DIALECT_NONE);
    if (bytes)
        office_load(file, bytes, length, reading->options.sheet);
    for (guint i = 0; i < file->tables->len && !file->fault; i++) {
        g_auto(TableRows) rows = {.sheet = file->tables->pdata[i]};
        if (read_table(reading, &rows)) {
            warn_of_other_sheets(reading, file, rows.sheet);
            return;
        }
    }
}

static void read_usage(Input *input, Reading *reading) {
    g_autoptr(GString) head = stream_head(input_source(input), STREAM_UNPACKED, SIGNATURE_BYTES);
    if (signature_of(head->str, head->len) == SIGNATURE_ZIP) {
        read_workbook(input, reading);
        return;
    }
    g_autoptr(GString) text = stream_head(input_source(input), STREAM_TEXT, PROBED_BYTES);
    for (const char *separator = separators; *separator; separator++) {
        g_auto(TableRows) rows = {input, .separator = *separator};
        if (strchr(text->str, *separator) && read_table(reading, &rows))
            return;
    }
    if (text_is(reading->options.as, "usage-table"))
        reading->reason = "No row of it has the headings of usage. Name its columns in its entry of 'inputs', such as "
                          "columns: {When: time, Cards: gpus}, or with start, end and gpus for jobs.";
}

const Reader usage_table_reader = {"usage-table", "Table of GPU use or of jobs, or Grafana's CSV", probe, read_usage};
