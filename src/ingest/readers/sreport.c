/* Slurm's sreport: a cluster's utilisation, or its use by account. Each has one total for a whole period. */
#include "base/limits.h"
#include "base/text.h"
#include "ingest/usage/headings.h"
#include "ingest/usage/lines.h"

#include <math.h>
#include <string.h>

#define REMEDY "Export it with: sreport -P -t hours -T gres/gpu cluster utilization start=now-26weeks end=now"

enum { BANNER_WITHIN_BYTES = 1024 };

typedef struct {
    Tally *tally;
    Span period;
    double unit_s; /* 0 for shares, which give no hours */
    char *header;
    GStrv names;
    GArray *ends;
    GHashTable *sets; /* in this report: a cluster's name -> its GaugeSet */
    guint rows;
    Place first;
} Report;

static Probe probe(const Sample *sample) {
    const char *title = sample->is_start ? g_strstr_len(sample->text, BANNER_WITHIN_BYTES, " Utilization 2") : NULL;
    return title && g_strstr_len(title, BANNER_WITHIN_BYTES, " reported in ") ? PROBE_SURE : PROBE_NO;
}

/* "Cluster Utilization 2026-10-01T00:00:00 - 2026-12-31T23:59:59 (7948800 secs)" */
static void start_report(Report *report, const char *dates) {
    g_auto(GStrv) words = g_strsplit(dates, " ", 4);
    gboolean is_whole = g_strv_length(words) >= 3;
    report->period = (Span){is_whole ? tally_time(report->tally, words[0]) : NAN,
                            is_whole ? tally_time(report->tally, words[2]) + 1 : NAN};
    g_clear_pointer(&report->header, g_free);
    g_clear_pointer(&report->names, g_strfreev);
    g_clear_pointer(&report->ends, g_array_unref);
    g_hash_table_remove_all(report->sets);
}

static void split(const Report *report, char *text, GPtrArray *cells) {
    if (report->ends)
        raw_split_fixed(text, strlen(text), report->ends, cells);
    else
        raw_split(text, strlen(text), "|", cells);
}

static void name_columns(Report *report) {
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    split(report, report->header, cells);
    g_ptr_array_add(cells, NULL);
    report->names = g_strdupv((char **)cells->pdata);
}

/* Under the heading that starts with `name`, since a narrow column cuts it. NULL where there is none. */
static const char *cell(const Report *report, const GPtrArray *cells, const char *name) {
    for (guint i = 0; report->names[i] && i < cells->len; i++)
        if (g_str_has_prefix(report->names[i], name))
            return cells->pdata[i];
    return NULL;
}

/* "1104" or "1104(18.92%)". 0 where there is no such column. */
static double amount(const Report *report, const GPtrArray *cells, const char *name) {
    const char *text = cell(report, cells, name);
    double number = 0;
    const char *end = text ? number_scan(text, &number) : "";
    return end && (!*end || *end == '(') && number >= 0 ? number * report->unit_s : NAN;
}

static void add_mean(Report *report, const char *cluster, Gauge like, double gpu_seconds) {
    Tally *tally = report->tally;
    GaugeSet *set = g_hash_table_lookup(report->sets, cluster);
    if (!set) {
        g_hash_table_insert(report->sets, (char *)cluster, set = gauge_set_new(like.place, cluster));
        set->is_summary = TRUE;
        set->step_s = report->period.to_s - report->period.from_s;
        g_ptr_array_add(tally->sets, set);
    }
    Gauge *gauge = gauge_set_add(set, like);
    gauge_add(gauge, report->period.from_s, gpu_seconds / set->step_s, like.place.line);
    g_array_index(gauge->points, Point, 0).stretch.length_s = (guint32)set->step_s;
    if (tally->sets->len > LIMIT_USAGE_REPORTS)
        tally_refuse(tally, like.place, "It has more than the limit of %d reports. Give sacct's jobs instead.",
                     LIMIT_USAGE_REPORTS);
}

/* An account's own row includes the accounts under it, so only its people's rows are added up. */
static void add_row(Report *report, const GPtrArray *cells, Place place) {
    const char *login = cell(report, cells, "Login"), *cluster = cell(report, cells, "Cluster");
    if (!text_is(cell(report, cells, "TRES Name"), "gres/gpu") || (login && !*login) || !report->unit_s)
        return;
    double used = amount(report, cells, login ? "Used" : "Allocate");
    double capacity = amount(report, cells, "Reported") - amount(report, cells, "Down") - amount(report, cells, "PLND");
    if (isnan(used + capacity) || !(report->period.to_s > report->period.from_s) ||
        !cell(report, cells, login ? "Used" : "Allocate")) {
        tally_skip(report->tally, place);
        return;
    }
    report->first = report->rows++ ? report->first : place;
    gboolean is_named = cluster && *cluster && !g_str_has_suffix(cluster, "+");
    cluster = report->tally->cluster ? report->tally->cluster : is_named ? tally_account(cluster, NULL) : NULL;
    Gauge like = {HISTORY_ALLOCATED, NULL, report->tally->accelerator,
                  tally_account(cell(report, cells, "Account"), login), place};
    add_mean(report, cluster, like, used);
    like.quantity = HISTORY_CAPACITY;
    if (capacity > 0)
        add_mean(report, cluster, like, capacity);
}

static void add_line(Report *report, RawLine line, GPtrArray *cells) {
    const char *title = strstr(line.text, " Utilization 2"), *unit = strstr(line.text, " reported in ");
    if (title) {
        start_report(report, title + strlen(" Utilization "));
    } else if (unit) {
        report->unit_s = strstr(unit, "Hours")     ? HOUR_S
                         : strstr(unit, "Minutes") ? 60
                                                   : strstr(unit, "Seconds") != NULL;
    } else if (!report->header) {
        report->header = strstr(line.text, "TRES Name") ? g_strdup(line.text) : NULL;
    } else if (!report->names && (report->ends = raw_column_ends(line.text))) {
        name_columns(report);
    } else {
        if (!report->names)
            name_columns(report);
        split(report, line.text, cells);
        add_row(report, cells, place_line(report->tally->reading->file, line.number));
    }
}

static void read_report(Input *input, Reading *reading) {
    g_autoptr(GHashTable) sets = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    g_autoptr(RawLines) lines = raw_lines_new(input);
    Report report = {tally_new(reading), .sets = sets, .first = input_line(input, 1)};
    for (RawLine line; !tally_is_refused(report.tally) && raw_lines_next(lines, &line);)
        add_line(&report, line, cells);
    if (!report.rows && !report.tally->unread_rows)
        tally_refuse(report.tally, report.first, "%s " REMEDY,
                     report.unit_s ? "It has no row for gres/gpu." : "It gives shares, and no hours.");
    tally_record_gauges(report.tally, report.first, report.rows, REMEDY);
    start_report(&report, "");
}

const Reader sreport_reader = {"sreport", "Slurm report, from sreport", probe, read_report};
