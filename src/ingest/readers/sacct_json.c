/* Slurm's sacct --json, and the same from slurmrestd, from 21.08 on. */
#include "base/text.h"
#include "ingest/usage/job_export.h"
#include "ingest/usage/json_list.h"

#include <math.h>
#include <string.h>

static Probe probe(const Sample *sample) {
    const char *jobs = sample->is_start ? strstr(sample->text, "\"jobs\"") : NULL;
    gboolean is_accounting = jobs && (strstr(jobs, "\"derived_exit_code\"") || strstr(jobs, "\"submission\"")) &&
                             strstr(jobs, "\"elapsed\"");
    return is_accounting || (jobs && strstr(jobs, "\"tres\"") && strstr(jobs, "\"allocated\"")) ? PROBE_SURE : PROBE_NO;
}

/* From 23.02 a number may be {set, infinite, number}. */
static double number_at(JsonItem job, const char *pointer) {
    JsonItem item = json_item_at(job, pointer);
    if (!json_object_is_type(item.object, json_type_object))
        return json_item_number(job, pointer);
    return json_item_is_true(item, "/set") && !json_item_is_true(item, "/infinite") ? json_item_number(item, "/number")
                                                                                    : NAN;
}

static double time_at(JsonItem job, const char *pointer) {
    double seconds = number_at(job, pointer);
    return history_holds(seconds) ? seconds : NAN;
}

static const char *text_at(JsonItem job, const char *pointer) {
    const char *text = json_item_text(job, pointer);
    return text ? text : "";
}

/* As the text has it, so that a job in both is counted once. */
static guint64 id_of(JsonItem job) {
    double array = number_at(job, "/array/job_id"), task = number_at(job, "/array/task_id");
    double leader = number_at(job, "/het/job_id"), offset = number_at(job, "/het/job_offset");
    char id[128];
    if (array > 0 && task >= 0)
        g_snprintf(id, sizeof id, "%.0f_%.0f", array, task);
    else if (leader > 0 && offset >= 0)
        g_snprintf(id, sizeof id, "%.0f+%.0f", leader, offset);
    else
        g_snprintf(id, sizeof id, "%.0f", number_at(job, "/job_id"));
    return job_id(id, 0);
}

typedef struct {
    Tally *tally;
    JobExport *export;
} Jobs;

static gboolean add_job(JsonItem job, void *data) {
    Jobs *jobs = data;
    JobRow row = {id_of(job),
                  text_at(job, "/cluster"),
                  text_at(job, "/account"),
                  text_at(job, "/user"),
                  text_at(job, "/partition"),
                  time_at(job, "/time/submission"),
                  time_at(job, "/time/eligible"),
                  time_at(job, "/time/start"),
                  time_at(job, "/time/end"),
                  number_at(job, "/time/elapsed"),
                  number_at(job, "/time/limit") * 60,
                  .line = job.place.line};
    JsonItem allocated = json_item_at(job, "/tres/allocated");
    for (guint i = 0; i < json_item_length(allocated); i++) {
        JsonItem resource = json_item_nth(allocated, i);
        const char *name = text_at(resource, "/name");
        if (text_is(text_at(resource, "/type"), "gres"))
            gres_take(&row.gres, name, strlen(name), number_at(resource, "/count"));
    }
    job_export_add(jobs->export, &row);
    return !tally_is_refused(jobs->tally);
}

static void end_list(void *data) {
    job_export_start_again(((Jobs *)data)->export);
}

static void read_jobs(Input *input, Reading *reading) {
    Jobs jobs = {tally_new(reading)};
    jobs.tally->has_zone = TRUE;
    jobs.export = job_export_new(jobs.tally, input_line(input, 1), TRUE);
    guint broken = json_list_each(input, &(JsonList){"jobs", "steps", add_job, end_list}, &jobs);
    if (broken)
        tally_refuse(jobs.tally, input_line(input, broken), "The JSON is broken or cut short from here on. %s",
                     job_export_remedy(jobs.export));
    job_export_finish(jobs.export);
}

const Reader sacct_json_reader = {"sacct-json", "Slurm jobs, from sacct --json", probe, read_jobs};
