#include "ingest/usage/job_export.h"

#include "base/limits.h"
#include "base/text.h"
#include "ingest/proof/proof.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_JOB_S = 10 * 366 * DAY_S,
    LONGEST_UNLIMITED_S = 180 * DAY_S,
    FEWEST_FOR_A_CLUSTER = 20,

    TASK_BITS = 24
};

/* Some rows that have something in common. */
typedef struct {
    guint count;
    double gpu_hours;
    guint line; /* of the first */
} Remark;

/* An export has every job that was queued or running in its window. So the window had begun by the first end, and had
 * not closed at the last submission. Outside those, only the jobs that reach into the window are there. */
typedef struct {
    const char *cluster;
    double first_start_s, first_end_s, last_submitted_s, last_end_s;
} Extent;

struct JobExport {
    Tally *tally;
    Place place;
    gboolean is_slurm;
    double shards_per_gpu;
    GHashTable *groups;   /* a hash of their names -> an index in the list, plus one */
    GHashTable *personal; /* an account that is named after someone -> what it is called instead */
    GHashTable *limits;   /* the id of a job that was never closed -> the time at which its limit ran out */
    Extent extent;
    double latest_s;
    guint rows;
    char *first_user;
    gboolean has_other_users;
    Remark runaways, never_closed, shards, slices, odd_slices, open, by_partition, blank;
};

static const Extent no_extent = {NULL, INFINITY, INFINITY, -INFINITY, -INFINITY};

JobExport *job_export_new(Tally *tally, Place place, gboolean is_slurm) {
    JobExport *export = g_new(JobExport, 1);
    *export = (JobExport){tally,
                          place,
                          is_slurm,
                          record_number(tally->reading->options.entry, "defaults.shards_per_gpu", NAN),
                          g_hash_table_new(NULL, NULL),
                          g_hash_table_new(NULL, NULL),
                          g_hash_table_new(NULL, NULL),
                          no_extent};
    tally->jobs = job_list_new();
    return export;
}

const char *job_export_remedy(const JobExport *export) {
    return export->is_slurm ? "Export it with: " SACCT_COMMAND
                            : "Give each job a start and an end, written like 2027-01-31 14:05:00, and a number of "
                              "GPUs. A duration needs its unit in its heading.";
}

/* FNV-1a, with its high bits folded in at the end. */
static inline guint64 mix(guint64 hash, const char *text) {
    for (hash ^= 0xCBF29CE484222325ULL; *text; text++)
        hash = (hash ^ (guchar)*text) * 0x100000001B3ULL;
    hash *= 0x9E3779B97F4A7C15ULL;
    return hash ^ hash >> 32;
}

guint64 job_id(const char *text, guint64 more) {
    guint64 number = 0, task = 0;
    const char *at = text;
    for (; g_ascii_isdigit(*at) && at - text < 11; at++)
        number = number * 10 + (guint64)(*at - '0');
    for (const char *first = at += *at == '_' && at > text; g_ascii_isdigit(*at) && at - first < 7; at++)
        task = (at == first ? 0 : task - 1) * 10 + (guint64)(*at - '0') + 1;
    if (!*at && !more && (!task || strchr(text, '_')))
        return number << TASK_BITS | task;
    return mix(more, text) | 1ULL << 63;
}

static void remark(Remark *remark, guint line, double gpu_hours) {
    remark->line = remark->count++ ? remark->line : line;
    remark->gpu_hours += gpu_hours;
}

static Place place_at(const JobExport *export, guint line) {
    Place place = export->place;
    place.line = line;
    return place;
}

static const char *cluster_of(const JobExport *export, const JobRow *row) {
    return export->tally->cluster || !*row->cluster ? export->tally->cluster : tally_account(row->cluster, NULL);
}

/* A column headed "queue" may hold how long the job waited. */
static const char *partition_of(const JobRow *row) {
    return g_ascii_isdigit(*row->partition) ? "" : row->partition;
}

static JobGroup make_group(JobExport *export, const JobRow *row, const char *type) {
    Tally *tally = export->tally;
    JobGroup group = {cluster_of(export, row),    tally_account(row->account, row->user), NULL, 1, tally->has_zone,
                      place_at(export, row->line)};
    group.share = gres_slice_share(type, &group.accelerator);
    group.accelerator = group.accelerator ? group.accelerator : tally->accelerator;
    if (!group.accelerator && (group.accelerator = tally_accelerator_in(tally, partition_of(row))))
        remark(&export->by_partition, row->line, 0);
    const char *dot = group.accelerator ? strrchr(group.accelerator, '.') : NULL;
    if (export->is_slurm && dot && g_ascii_isdigit(dot[1]))
        remark(&export->odd_slices, row->line, 0);
    return group;
}

static guint find_group(JobExport *export, const JobRow *row, const char *type) {
    GArray *groups = export->tally->jobs->groups;
    void *key =
        GSIZE_TO_POINTER(mix(mix(mix(mix(0, row->cluster), row->account), type), *type ? "" : partition_of(row)));
    guint index = GPOINTER_TO_UINT(g_hash_table_lookup(export->groups, key));
    if (!index) {
        JobGroup group = make_group(export, row, type);
        index = g_array_append_val(groups, group)->len;
        g_hash_table_insert(export->groups, key, GUINT_TO_POINTER(index));
    }
    if (*row->user && strcasestr(row->account, row->user))
        g_hash_table_insert(export->personal, (char *)tally_account(row->account, NULL),
                            (char *)tally_account(row->account, row->user));
    return index - 1;
}

static void add_part(JobExport *export, const JobRow *row, Job job, const char *type, guint part) {
    JobList *list = export->tally->jobs;
    job.group = find_group(export, row, type);
    job.id = part ? job_id(type, row->id + part) : row->id;
    job.is_part = part > 0;
    double share = g_array_index(list->groups, JobGroup, job.group).share;
    job.run.level *= share;
    if (share < 1)
        remark(&export->slices, row->line, job.run.level * job.run.length_s / HOUR_S);
    g_array_append_val(list->jobs, job);
    if (list->jobs->len > LIMIT_USAGE_JOBS || list->groups->len > LIMIT_USAGE_SERIES)
        tally_refuse(export->tally, place_at(export, row->line),
                     "It has more than the limit of %s jobs with GPUs, or of %s accounts. Export a shorter time.",
                     say_fixed(LIMIT_USAGE_JOBS, 0), say_fixed(LIMIT_USAGE_SERIES, 0));
}

static void add_parts(JobExport *export, const JobRow *row, Job job, double gpus) {
    guint part = 0;
    for (; part < row->gres.types && gpus > 0; part++) {
        job.run.level = MIN(row->gres.typed[part].count, gpus);
        gpus -= job.run.level;
        add_part(export, row, job, row->gres.typed[part].name, part);
    }
    job.run.level = gpus;
    if (gpus > 0)
        add_part(export, row, job, "", part);
}

/* Elapsed time leaves out suspension, and is right when the clocks change. An end may be an hour early then. */
static double length_of(const JobExport *export, const JobRow *row) {
    double length_s = row->elapsed_s >= 0 ? row->elapsed_s : row->end_s - row->start_s;
    return length_s < 0 && length_s > -HOUR_S && !export->tally->has_zone ? length_s + HOUR_S : length_s;
}

static void widen(JobExport *export, const JobRow *row, double length_s) {
    Extent *extent = &export->extent;
    if (isinf(extent->first_start_s))
        extent->cluster = cluster_of(export, row);
    double end_s = row->start_s + (isnan(length_s) ? 0 : length_s);
    double submitted_s = row->submitted_s <= row->start_s ? row->submitted_s : row->start_s;
    extent->first_start_s = MIN(extent->first_start_s, row->start_s);
    extent->first_end_s = row->end_s < extent->first_end_s ? row->end_s : extent->first_end_s;
    extent->last_submitted_s = MAX(extent->last_submitted_s, submitted_s);
    extent->last_end_s = MAX(extent->last_end_s, end_s);
    export->latest_s = MAX(export->latest_s, end_s);
}

static void note_user(JobExport *export, const char *user) {
    if (!export->first_user)
        export->first_user = g_strdup(user);
    export->has_other_users |= strcmp(export->first_user, user) != 0;
}

/* With a limit and no end, its record was never closed. Any other may really have run. Its entries start at `first`. */
static void note_runaway(JobExport *export, const JobRow *row, guint first, double gpu_hours) {
    const GArray *jobs = export->tally->jobs->jobs;
    gboolean was_never_closed = row->limit_s > 0 && isnan(row->end_s);
    remark(was_never_closed ? &export->never_closed : &export->runaways, row->line, gpu_hours);
    for (guint i = first; was_never_closed && i < jobs->len; i++)
        g_hash_table_insert(export->limits, GSIZE_TO_POINTER(g_array_index(jobs, Job, i).id),
                            GUINT_TO_POINTER((guint)(row->start_s + row->limit_s)));
}

/* The file's own totals take such jobs at their word, and a briefing does not. */
static void stop_at_limits(const JobExport *export) {
    GArray *jobs = export->tally->jobs->jobs;
    for (guint i = 0; export->never_closed.count && i < jobs->len; i++) {
        Job *job = &g_array_index(jobs, Job, i);
        guint until_s = GPOINTER_TO_UINT(g_hash_table_lookup(export->limits, GSIZE_TO_POINTER(job->id)));
        if (until_s > job->run.start_s)
            job->run.length_s = MIN(job->run.length_s, until_s - job->run.start_s);
    }
}

void job_export_add(JobExport *export, const JobRow *row) {
    double length_s = length_of(export, row), gpus = gres_count(&row->gres);
    if (length_s < 0 || length_s > LONGEST_JOB_S || gpus > LIMIT_USAGE_GPUS) {
        tally_skip(export->tally, place_at(export, row->line));
        return;
    }
    export->rows++;
    /* A job that was cancelled in the queue may show its end as its start. */
    if (isnan(row->start_s) || (length_s == 0 && gpus == 0))
        return;
    widen(export, row, length_s);
    if (*row->user && !export->has_other_users)
        note_user(export, row->user);
    if (gpus == 0 && row->gres.shards > 0 &&
        isnan(gpus = MIN(row->gres.shards, LIMIT_USAGE_GPUS) / export->shards_per_gpu))
        remark(&export->shards, row->line, 0);
    if (gpus == 0 && row->is_blank)
        remark(&export->blank, row->line, 0);
    if (!(gpus > 0))
        return;
    double ready_s = row->eligible_s <= row->start_s ? row->eligible_s : row->submitted_s;
    Job job = {{(guint32)row->start_s, isnan(length_s) ? 0 : (guint32)(length_s + 0.5)},
               .submitted_s = isnan(row->submitted_s) ? 0 : (guint32)row->submitted_s,
               .waited_s = ready_s <= row->start_s ? (guint32)row->start_s - (guint32)ready_s : JOB_UNKNOWN_WAIT,
               .line = row->line,
               .is_open = isnan(length_s) != 0};
    guint first = export->tally->jobs->jobs->len;
    add_parts(export, row, job, MIN(gpus, LIMIT_USAGE_GPUS));
    if (row->limit_s > 0 ? length_s > 2 * row->limit_s + HOUR_S : isnan(row->end_s) && length_s > LONGEST_UNLIMITED_S)
        note_runaway(export, row, first, gpus * (length_s - (row->limit_s > 0 ? row->limit_s : 0)) / HOUR_S);
}

static Span whole_hours(double from_s, double to_s) {
    return (Span){floor(from_s / HOUR_S) * HOUR_S, ceil(to_s / HOUR_S) * HOUR_S};
}

/* Too few jobs to tell a window by are taken to be all that there were. */
void job_export_start_again(JobExport *export) {
    Extent extent = export->extent;
    export->extent = no_extent;
    if (isinf(extent.first_start_s))
        return;
    Span all = whole_hours(extent.first_start_s, MAX(extent.last_end_s, extent.first_start_s + 1));
    Span whole = whole_hours(extent.first_end_s, extent.last_submitted_s);
    JobWindow window = {extent.cluster, whole.to_s - whole.from_s >= DAY_S ? whole : all, export->place};
    g_array_append_val(export->tally->jobs->windows, window);
}

/* That an account is named after a person may show in only one of its rows. */
static void hide_personal_accounts(const JobExport *export) {
    GArray *groups = export->tally->jobs->groups;
    for (guint i = 0; i < groups->len; i++) {
        const char **account = &g_array_index(groups, JobGroup, i).account;
        *account = g_hash_table_contains(export->personal, *account) ? g_hash_table_lookup(export->personal, *account)
                                                                     : *account;
    }
}

static void close_open_jobs(JobExport *export) {
    GArray *jobs = export->tally->jobs->jobs;
    for (guint i = 0; i < jobs->len; i++) {
        Job *job = &g_array_index(jobs, Job, i);
        if (!job->is_open)
            continue;
        job->run.length_s = (guint32) export->latest_s - job->run.start_s;
        remark(&export->open, job->line, job->run.level * job->run.length_s / HOUR_S);
    }
}

/* "3 jobs of sacct.txt, the first on line 7," */
static const char *say_jobs(const JobExport *export, Remark remark) {
    if (remark.count == 1)
        return text_intern("The job on line %u of %s", remark.line, export->place.file);
    return text_intern("%s jobs of %s, the first on line %u,", say_fixed(remark.count, 0), export->place.file,
                       remark.line);
}

static void warn_of_runaways(const JobExport *export, Record *record, Remark jobs, const char *treatment) {
    if (jobs.count)
        finding_advise(findings_add(record->findings, "runaway-job", SEVERITY_WARNING, export->place.file,
                                    place_at(export, jobs.line),
                                    "%s ran far past any time limit, which is the mark of a record that was never "
                                    "closed. The %s GPU-hours past the limit %s.",
                                    say_jobs(export, jobs), say_fixed(jobs.gpu_hours, 0), treatment),
                       "Close such records with 'sacctmgr show runawayjobs', and export again.");
}

static void warn(const JobExport *export, Record *record) {
    const Reading *reading = export->tally->reading;
    const char *file = export->place.file;
    warn_of_runaways(export, record, export->never_closed, "are left out");
    warn_of_runaways(export, record, export->runaways, "are counted, and may not have been used");
    if (export->shards.count)
        finding_advise(findings_add(record->findings, "shared-gpus", SEVERITY_WARNING, file,
                                    place_at(export, export->shards.line),
                                    "%s held shards of a GPU. How many make a GPU is not in the file, so that use is "
                                    "left out.",
                                    say_jobs(export, export->shards)),
                       "%s", proof_entry_advice(reading, "shards_per_gpu: 8"));
    if (export->odd_slices.count)
        findings_add(record->findings, "shared-gpus", SEVERITY_WARNING, file, place_at(export, export->odd_slices.line),
                     "A type of GPU on line %u of %s has a name like that of a slice, but not one that gives its size. "
                     "Each counts as a whole GPU, which may overstate use.",
                     export->odd_slices.line, file);
    if (export->open.count)
        findings_add(
            record->findings, "open-jobs", export->is_slurm ? SEVERITY_NOTE : SEVERITY_WARNING, file,
            place_at(export, export->open.line),
            "%s had no end. Such a job is counted up to the last time in the file, which comes to %s GPU-hours.",
            say_jobs(export, export->open), say_fixed(export->open.gpu_hours, 0));
    if (export->is_slurm && export->first_user && !export->has_other_users && export->rows >= FEWEST_FOR_A_CLUSTER)
        finding_advise(findings_add(record->findings, "one-user", SEVERITY_WARNING, file, export->place,
                                    "All the jobs of %s are one person's, so it may not be the whole cluster.", file),
                       "Export it with -a, as an administrator if PrivateData is set.");
    if (export->slices.count)
        findings_add(record->findings, "shared-gpus", SEVERITY_NOTE, file, place_at(export, export->slices.line),
                     "%s held MIG slices. A slice counts as its share of a GPU, which comes to %s GPU-hours.",
                     say_jobs(export, export->slices), say_fixed(export->slices.gpu_hours, 0));
    if (export->blank.count)
        findings_add(record->findings, "unread-rows", SEVERITY_WARNING, file, place_at(export, export->blank.line),
                     "%s gave no number of GPUs, which is taken as none.", say_jobs(export, export->blank));
    if (export->by_partition.count)
        findings_add(record->findings, "inferred", SEVERITY_NOTE, file, place_at(export, export->by_partition.line),
                     "Where %s gives no type of GPU, it is taken from the partition's name.", file);
}

static void add_facts(JobExport *export, Record *record) {
    JobList *list = export->tally->jobs;
    guint repeats = job_list_drop_repeats(list), jobs = 0;
    double gpu_seconds = 0;
    for (guint i = 0; i < list->jobs->len; i++) {
        const Job *job = &g_array_index(list->jobs, Job, i);
        jobs += !job->is_part;
        gpu_seconds += job->run.level * job->run.length_s;
    }
    g_autoptr(GPtrArray) arrays = g_ptr_array_new();
    g_ptr_array_add(arrays, list->jobs);
    Place first = place_at(export, g_array_index(list->jobs, Job, 0).line);
    record_set_number(record, "jobs", jobs, first);
    record_set_number(record, "gpu_hours", gpu_seconds / HOUR_S, first);
    record_set_number(record, "peak_gpus", stretches_peak(arrays), first);
    if (repeats)
        findings_add(record->findings, "overlap", SEVERITY_NOTE, first.file, export->place,
                     "%s %s of %s %s a job that it has already, which is counted once.", say_fixed(repeats, 0),
                     repeats == 1 ? "row" : "rows", first.file, repeats == 1 ? "repeats" : "repeat");
}

static void refuse_if_empty(JobExport *export) {
    Tally *tally = export->tally;
    if (tally->jobs->jobs->len || tally->unread_rows > export->rows)
        return;
    if (export->shards.count)
        tally_refuse(tally, export->place, "Its jobs hold shards of GPUs, and it does not say how many make a GPU. %s",
                     proof_entry_advice(tally->reading, "shards_per_gpu: 8"));
    else if (!export->rows)
        tally_refuse(tally, export->place, "It has no jobs%s. %s",
                     export->is_slurm ? ": a step, such as 12.batch, only repeats its job's GPUs" : "",
                     job_export_remedy(export));
    else
        tally_refuse(tally, export->place, "None of its jobs started with a GPU. %s%s",
                     export->is_slurm ? "That need not mean that none was used: GPUs are in AllocTRES only while "
                                        "slurm.conf has AccountingStorageTRES=gres/gpu. "
                                      : "",
                     job_export_remedy(export));
}

Record *job_export_finish(JobExport *export) {
    job_export_start_again(export);
    close_open_jobs(export);
    hide_personal_accounts(export);
    refuse_if_empty(export);
    Record *record = tally_record(export->tally, export->place, export->rows, job_export_remedy(export));
    if (record) {
        add_facts(export, record);
        stop_at_limits(export);
        warn(export, record);
    }
    g_hash_table_unref(export->groups);
    g_hash_table_unref(export->personal);
    g_hash_table_unref(export->limits);
    g_free(export->first_user);
    g_free(export);
    return record;
}
