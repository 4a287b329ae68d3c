#include "ingest/usage/job_table.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

struct JobTable {
    Tally *tally;
    const UsageLayout *layout;
    Place place;
    DecimalMark mark;
    JobExport *export;
    GHashTable *alike; /* of jobs with no id: a hash of all that is known of one -> how many there have been */
    gboolean has_times_of_day;
};

typedef struct {
    char *const *cells;
    guint count;
} RowCells;

typedef enum { ROW_JOB, ROW_NOTHING, ROW_BROKEN } RowState;

static inline const char *cell(const JobTable *table, RowCells row, Holds holds) {
    return usage_cell(table->layout, row.cells, row.count, holds);
}

static gboolean has_gpus(const UsageLayout *layout) {
    return usage_layout_has(layout, HOLDS_TRES) || usage_layout_has(layout, HOLDS_OLD_GRES) ||
           usage_layout_has(layout, HOLDS_GPUS) || usage_layout_has(layout, HOLDS_CAPACITY) ||
           (usage_layout_has(layout, HOLDS_GPUS_PER_NODE) && usage_layout_has(layout, HOLDS_NODES));
}

static gboolean has_times(const UsageLayout *layout) {
    return usage_layout_has(layout, HOLDS_START) + usage_layout_has(layout, HOLDS_END) +
               usage_layout_has(layout, HOLDS_ELAPSED) >=
           2;
}

gboolean job_table_suits(const UsageLayout *layout) {
    return has_gpus(layout) && has_times(layout);
}

void job_table_start_again(JobTable *table, const UsageLayout *layout, Place place) {
    table->layout = layout;
    job_export_start_again(table->export);
    if (!job_table_suits(layout))
        tally_refuse(table->tally, place, "It has %s%s%s, so it cannot give GPU-hours. %s",
                     has_gpus(layout) ? "" : "no AllocTRES, which holds a job's GPUs",
                     has_gpus(layout) || has_times(layout) ? "" : ", and ", has_times(layout) ? "" : "no Start and End",
                     job_export_remedy(table->export));
}

JobTable *job_table_new(Tally *tally, const UsageLayout *layout, Place place, DecimalMark mark) {
    JobTable *table = g_new(JobTable, 1);
    *table = (JobTable){
        tally, layout, place, mark, job_export_new(tally, place, layout->is_slurm), g_hash_table_new(NULL, NULL)};
    job_table_start_again(table, layout, place);
    return table;
}

/* "2-03:00:00", "03:00:00" or "00:30.5"; or a bare number of `unit_s`. NaN for anything else, such as UNLIMITED. */
static double read_length_s(const char *text, double unit_s, DecimalMark mark) {
    double days = 0, seconds = 0, part = 0;
    const char *at = number_scan(text, &part);
    if (!at || (*at != ':' && *at != '-'))
        return unit_s > 0 ? unit_s * (at && !*at ? part : usage_number(text, mark)) : NAN;
    if (at && *at == '-') {
        days = part;
        at = number_scan(at + 1, &part);
    }
    for (; at && *at == ':'; at = number_scan(at + 1, &part))
        seconds = (seconds + part) * 60;
    return at && !*at ? days * DAY_S + seconds + part : NAN;
}

/* FALSE where the cell holds something that is no time. */
static inline gboolean read_time(JobTable *table, const char *text, double *time_s) {
    *time_s = *text ? tally_time(table->tally, text) : NAN;
    return !isnan(*time_s) || usage_is_blank(text) || text_is(text, "0") || g_str_has_prefix(text, "1970-01-01");
}

/* A person's own column of lengths is read only where there is no end: its unit and its meaning are less sure. */
static double read_elapsed_s(const JobTable *table, RowCells row, const JobRow *job) {
    const UsageLayout *layout = table->layout;
    if (!usage_layout_has(layout, HOLDS_ELAPSED))
        return NAN;
    double unit_s = g_array_index(layout->headings, UsageHeading, layout->column[HOLDS_ELAPSED]).unit_s;
    double elapsed_s = read_length_s(cell(table, row, HOLDS_ELAPSED), unit_s, table->mark);
    double between_s = job->end_s - job->start_s;
    return layout->is_slurm || isnan(between_s) || fabs(elapsed_s - between_s) == HOUR_S ? elapsed_s : NAN;
}

/* People may give the date and the time of day a column each. */
static inline gboolean read_event(JobTable *table, RowCells row, Holds holds, double *time_s) {
    const char *date = cell(table, row, holds), *clock = NULL;
    if (table->layout->is_slurm)
        return read_time(table, date, time_s);
    for (guint i = 0; *date && i < MIN(row.count, table->layout->headings->len); i++) {
        const char *text = row.cells[i];
        if (g_array_index(table->layout->headings, UsageHeading, i).holds != holds || strlen(text) < strlen("0:00"))
            continue;
        if (text[1] == ':' || text[2] == ':')
            clock = text;
        else if (date[1] == ':' || (date[1] && date[2] == ':'))
            date = text;
    }
    g_autofree char *both = clock && !strchr(date, ':') ? g_strconcat(date, " ", clock, NULL) : NULL;
    table->has_times_of_day = table->has_times_of_day || both || strchr(date, ':') ||
                              strspn(date, G_CSET_DIGITS) > strlen("20270131") ||
                              (strspn(date, G_CSET_DIGITS) == strlen("46296") && strpbrk(date, ".,"));
    return read_time(table, both ? both : date, time_s);
}

static gboolean read_times(JobTable *table, RowCells row, JobRow *job) {
    if (!read_event(table, row, HOLDS_START, &job->start_s) || !read_event(table, row, HOLDS_END, &job->end_s) ||
        !read_event(table, row, HOLDS_SUBMITTED, &job->submitted_s) ||
        !read_event(table, row, HOLDS_ELIGIBLE, &job->eligible_s))
        return FALSE;
    job->elapsed_s = read_elapsed_s(table, row, job);
    const char *limit = cell(table, row, HOLDS_LIMIT);
    job->limit_s = *limit ? read_length_s(limit, table->layout->is_slurm ? 60 : 0, table->mark) : NAN;
    if (!usage_layout_has(table->layout, HOLDS_START))
        job->start_s = job->end_s - job->elapsed_s;
    if (!usage_layout_has(table->layout, HOLDS_END) && isnan(job->end_s = job->start_s + job->elapsed_s))
        return isnan(job->start_s);
    if (isnan(job->start_s))
        return TRUE;
    const char *state = cell(table, row, HOLDS_STATE);
    gboolean is_open = isnan(job->end_s) && isnan(job->elapsed_s);
    return history_holds(job->start_s) &&
           (!is_open || !*state || strcasestr(state, "run") || strcasestr(state, "susp") ||
            strcasestr(state, "active") || strcasestr(state, "progress"));
}

static gboolean read_own_gpus(const JobTable *table, RowCells row, Gres *gres) {
    const UsageLayout *layout = table->layout;
    Holds holds = usage_layout_has(layout, HOLDS_GPUS)       ? HOLDS_GPUS
                  : usage_layout_has(layout, HOLDS_CAPACITY) ? HOLDS_CAPACITY
                                                             : HOLDS_GPUS_PER_NODE;
    const char *text = cell(table, row, holds), *type = cell(table, row, HOLDS_ACCELERATOR);
    double count = usage_is_blank(text) ? 0 : usage_number(text, table->mark);
    gres->total = count * (holds == HOLDS_GPUS_PER_NODE ? usage_number(cell(table, row, HOLDS_NODES), table->mark) : 1);
    if (gres->total > 0 && !usage_is_blank(type)) {
        g_strlcpy(gres->typed[0].name, type, GRES_NAME_BYTES);
        gres->typed[gres->types++].count = gres->total;
    }
    return gres->total >= 0;
}

static gboolean read_gpus(const JobTable *table, RowCells row, Gres *gres) {
    gres_clear(gres);
    if (!usage_layout_has(table->layout, HOLDS_TRES) && !usage_layout_has(table->layout, HOLDS_OLD_GRES))
        return read_own_gpus(table, row, gres);
    if (!gres_read_tres(gres, cell(table, row, HOLDS_TRES)))
        return FALSE;
    if (gres_count(gres) == 0)
        gres_read_old(gres, cell(table, row, HOLDS_OLD_GRES));
    return TRUE;
}

static gboolean is_cut(const char *text) {
    return *text && text[strlen(text) - 1] == '+';
}

/* At a fixed width, sacct ends a value that does not fit with a plus. */
static void refuse_if_cut(JobTable *table, RowCells row, Place place) {
    const char *name = is_cut(cell(table, row, HOLDS_TRES))       ? "AllocTRES"
                       : is_cut(cell(table, row, HOLDS_OLD_GRES)) ? "AllocGRES"
                       : is_cut(cell(table, row, HOLDS_START))    ? "Start"
                       : is_cut(cell(table, row, HOLDS_END))      ? "End"
                                                                  : NULL;
    if (!name && is_cut(cell(table, row, usage_layout_has(table->layout, HOLDS_RAW_ID) ? HOLDS_RAW_ID : HOLDS_ID)))
        name = "JobID";
    if (name)
        tally_refuse(table->tally, place, "%s is cut short here, with a +, so the job cannot be counted. %s", name,
                     job_export_remedy(table->export));
}

static gboolean is_step(const JobTable *table, RowCells row) {
    const char *id = cell(table, row, HOLDS_ID), *raw = cell(table, row, HOLDS_RAW_ID);
    return table->layout->is_slurm && (strchr(id, '.') || (*raw && strchr(raw, '.')));
}

static RowState read_row(JobTable *table, RowCells row, JobRow *job) {
    if (is_step(table, row))
        return ROW_NOTHING;
    if (!read_times(table, row, job) || !read_gpus(table, row, &job->gres))
        return usage_is_summary(row.cells, row.count) ? ROW_NOTHING : ROW_BROKEN;
    return ROW_JOB;
}

gboolean job_table_fits(JobTable *table, char *const *cells, guint count) {
    JobRow job;
    RowCells row = {cells, count};
    const char *id = cell(table, row, HOLDS_ID);
    return (!usage_layout_has(table->layout, HOLDS_ID) || g_ascii_isdigit(*id)) &&
           read_row(table, row, &job) != ROW_BROKEN;
}

/* Two jobs with no id may be alike in everything. The second such in one export is the second in another. */
static guint64 identify(JobTable *table, RowCells row, const JobRow *job) {
    const char *id = cell(table, row, HOLDS_ID), *member = cell(table, row, HOLDS_MEMBER);
    id = *id && !(table->layout->is_fixed_width && is_cut(id)) ? id : cell(table, row, HOLDS_RAW_ID);
    if (*id && table->layout->is_slurm)
        return job_id(id, 0);
    guint64 hash = job_id(id, isnan(job->start_s) ? 1 : (guint64)job->start_s);
    hash = job_id(member, job_id(job->account, hash + (guint64)MIN(gres_count(&job->gres), G_MAXINT)));
    if (*id)
        return hash;
    hash = job_id(job->user, hash + (isnan(job->end_s) ? 0 : (guint64)job->end_s));
    guint before = GPOINTER_TO_UINT(g_hash_table_lookup(table->alike, GSIZE_TO_POINTER(hash)));
    g_hash_table_insert(table->alike, GSIZE_TO_POINTER(hash), GUINT_TO_POINTER(before + 1));
    return hash + before;
}

void job_table_add(JobTable *table, char *const *cells, guint count, guint line) {
    RowCells row = {cells, count};
    JobRow job;
    Place place = table->place;
    place.line = job.line = line;
    RowState state = read_row(table, row, &job);
    if (state != ROW_NOTHING && table->layout->is_fixed_width)
        refuse_if_cut(table, row, place);
    if (state == ROW_BROKEN)
        tally_skip(table->tally, place);
    if (state != ROW_JOB)
        return;
    job.cluster = cell(table, row, HOLDS_CLUSTER);
    job.account = cell(table, row, HOLDS_ACCOUNT);
    job.user = cell(table, row, HOLDS_USER);
    job.partition = cell(table, row, HOLDS_PARTITION);
    job.is_blank = usage_layout_has(table->layout, HOLDS_GPUS) && usage_is_blank(cell(table, row, HOLDS_GPUS));
    job.id = identify(table, row, &job);
    job_export_add(table->export, &job);
}

Record *job_table_finish(JobTable *table) {
    Record *record = job_export_finish(table->export);
    if (record && !table->has_times_of_day && !table->layout->is_slurm)
        finding_advise(
            findings_add(record->findings, "coarse-usage", SEVERITY_WARNING, table->place.file, table->place,
                         "The jobs of %s have dates and no times of day, so each is counted from midnight to midnight.",
                         table->place.file),
            "Write the times like 2027-01-31 14:05:00.");
    g_hash_table_unref(table->alike);
    g_free(table);
    return record;
}
