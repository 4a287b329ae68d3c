/* Joins the files of an MLPerf Training submission. */
#include "ingest/logs/mlperf.h"

#include "base/text.h"
#include "ingest/logs/steps.h"

#include <math.h>
#include <string.h>

const Setting mlperf_system_members[] = {
    {"number_of_nodes"},
    {"accelerators_per_node"},
    {"accelerator_model_name", "device_name"},
    {"framework", "software"},
    {0},
};

void mlperf_describe_system(const Record *settings, Record *to) {
    double gpus = record_number(settings, "number_of_nodes", 0) * record_number(settings, "accelerators_per_node", 0);
    Fact *fact = record_set_number(to, "gpus", gpus > 0 ? gpus : NAN, record_place(settings, "number_of_nodes"));
    if (fact)
        fact->note = text_intern("nodes times %.0f GPUs each", record_number(settings, "accelerators_per_node", 0));
    settings_copy_texts(settings, to, "device_name software");
}

static Record *first_record(const Reading *reading) {
    return reading->records->pdata[0];
}

/* Published results keep results/NAME/BENCHMARK/result_0.txt and systems/NAME.json under one folder. */
static gboolean is_named_for(const Reading *system, const Reading *log) {
    g_autofree char *name = g_path_get_basename(system->file);
    char *extension = strstr(name, ".json");
    if (extension)
        *extension = '\0';
    g_autofree char *part = g_strdup_printf("/%s/", name);
    g_autofree char *path = g_strconcat("/", log->file, NULL);
    g_autofree char *folder = g_path_get_dirname(system->file);
    g_autofree char *top = g_path_get_dirname(folder);
    return strstr(path, part) && (text_is(top, ".") || g_str_has_prefix(log->file, top));
}

static gboolean is_beside(const Reading *system, const Reading *log) {
    g_autofree char *first = g_path_get_dirname(system->file);
    g_autofree char *second = g_path_get_dirname(log->file);
    return text_is(first, second);
}

static Reading *only_one(const GPtrArray *systems, const Reading *log,
                         gboolean (*suits)(const Reading *, const Reading *)) {
    Reading *found = NULL;
    for (guint i = 0; i < systems->len; i++) {
        if (!suits(systems->pdata[i], log))
            continue;
        if (found)
            return NULL;
        found = systems->pdata[i];
    }
    return found;
}

static void add_systems(const GPtrArray *logs, const GPtrArray *systems) {
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    for (guint i = 0; i < logs->len; i++) {
        const Reading *log = logs->pdata[i];
        Reading *system = only_one(systems, log, is_named_for);
        system = system ? system : only_one(systems, log, is_beside);
        for (guint j = 0; system && j < log->records->len; j++) {
            Record *run = log->records->pdata[j];
            settings_copy_numbers(first_record(system), run, "gpus");
            settings_copy_texts(first_record(system), run, "device_name software");
            if (text_is(run->kind, "training"))
                steps_work_out_rates(run);
        }
        if (system)
            g_ptr_array_add(used, system);
    }
    for (guint i = 0; i < used->len; i++)
        g_ptr_array_set_size(((Reading *)used->pdata[i])->records, 0);
}

static double time_to_train(const Record *run) {
    return text_is(record_text(run, "status"), "success") ? record_number(run, "time_to_train_s", INFINITY) : INFINITY;
}

static int compare_runs(const void *a, const void *b) {
    double first = time_to_train(*(Record *const *)a);
    double second = time_to_train(*(Record *const *)b);
    return (first > second) - (first < second);
}

/* MLPerf's rule: the mean without the fastest and the slowest, where a run that did not finish is the slowest. */
static Record *merge_runs(GPtrArray *runs) {
    g_ptr_array_sort(runs, compare_runs);
    guint finished = 0;
    while (finished < runs->len && isfinite(time_to_train(runs->pdata[finished])))
        finished++;
    Record *merged = record_copy(runs->pdata[finished > 0 ? (finished - 1) / 2 : 0]);
    if (finished == 0)
        return merged;
    guint from = runs->len >= 3 && finished >= 2;
    guint to = MIN(finished, runs->len - from);
    Fact *fact = record_fact(merged, "time_to_train_s");
    fact->value.number = 0;
    for (guint i = from; i < to; i++)
        fact->value.number += time_to_train(runs->pdata[i]) / (to - from);
    fact->note = text_intern("mean of %u of %u runs%s", to - from, runs->len,
                             from ? ", without the fastest and the slowest" : "");
    if (finished < runs->len) {
        Place place = record_place(runs->pdata[finished], "status");
        findings_add(merged->findings, "incomplete-run", SEVERITY_WARNING, place.file, place,
                     "%u of the submission's %u runs did not reach the target, and %s left out of its time to train.",
                     runs->len - finished, runs->len, runs->len - finished == 1 ? "is" : "are");
    }
    return merged;
}

static void merge_submission(const GPtrArray *logs) {
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    for (guint i = 0; i < logs->len; i++)
        g_ptr_array_add(runs, first_record(logs->pdata[i]));
    const Record *odd = runs->pdata[runs->len - 1];
    const char *usual = record_text(runs->pdata[0], "source");
    Record *merged = merge_runs(runs);
    if (record_text(odd, "source") != usual) {
        record_put(merged, "source", record_fact(first_record(logs->pdata[0]), "source"));
        findings_add(merged->findings, "conflict", SEVERITY_WARNING, odd->place.file, record_place(odd, "source"),
                     "%s is labelled '%s', and the other logs of its folder '%s'. It is counted as one of their runs.",
                     odd->place.file, record_text(odd, "source"), usual);
    }
    for (guint i = 0; i < logs->len; i++) {
        g_ptr_array_set_size(((Reading *)logs->pdata[i])->records, 0);
        g_array_set_size(((Reading *)logs->pdata[i])->evidence, 0);
    }
    g_ptr_array_add(((Reading *)logs->pdata[0])->records, merged);
}

/* Runs are one submission's where they share a folder, and their logs give the same benchmark, system and batch. */
static char *submission_of(const Reading *log) {
    const Record *run = first_record(log);
    g_autofree char *folder = g_path_get_dirname(log->file);
    return g_strdup_printf("%s %p %p %.0f %.0f %d", folder, (const void *)record_text(run, "source"),
                           (const void *)record_text(run, "device_name"), record_number(run, "gpus", 0),
                           record_number(run, "global_batch", 0), log->options.warmup_steps);
}

static gboolean is_same_job(const Reading *one, const Reading *other) {
    const Record *first = first_record(one), *second = first_record(other);
    double pace = record_number(first, "step_time_s", NAN) / record_number(second, "step_time_s", NAN);
    return is_beside(one, other) && record_text(first, "model_name") == record_text(second, "model_name") &&
           record_text(first, "device_name") == record_text(second, "device_name") &&
           record_number(first, "gpus", 0) == record_number(second, "gpus", 0) &&
           record_number(first, "global_batch", 0) == record_number(second, "global_batch", 0) &&
           one->options.warmup_steps == other->options.warmup_steps && !(fabs(pace - 1) > 0.1);
}

/* One log that differs from several in nothing but its label is one of them, mistyped. */
static void adopt_odd_logs(const GPtrArray *submissions) {
    for (guint i = 0; i < submissions->len; i++) {
        GPtrArray *odd = submissions->pdata[i];
        for (guint j = 0; odd->len == 1 && j < submissions->len; j++) {
            GPtrArray *logs = submissions->pdata[j];
            if (logs->len >= 2 && is_same_job(odd->pdata[0], logs->pdata[0]))
                g_ptr_array_add(logs, g_ptr_array_steal_index(odd, 0));
        }
    }
}

void mlperf_join(GPtrArray *readings) {
    g_autoptr(GPtrArray) logs = g_ptr_array_new();
    g_autoptr(GPtrArray) systems = g_ptr_array_new();
    for (guint i = 0; i < readings->len; i++) {
        Reading *reading = readings->pdata[i];
        if (reading->records->len > 0 && text_among(reading->format, "mlperf-training mlperf-inference"))
            g_ptr_array_add(logs, reading);
        if (reading->records->len > 0 && text_is(reading->format, "mlperf-system"))
            g_ptr_array_add(systems, reading);
    }
    add_systems(logs, systems);

    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) submissions = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < logs->len; i++) {
        Reading *log = logs->pdata[i];
        if (log->named || !text_is(log->format, "mlperf-training") || log->records->len != 1 ||
            !record_fact(first_record(log), "source"))
            continue;
        g_autofree char *key = submission_of(log);
        GPtrArray *submission = g_hash_table_lookup(by_key, key);
        if (!submission) {
            submission = g_ptr_array_new();
            g_ptr_array_add(submissions, submission);
            g_hash_table_insert(by_key, g_steal_pointer(&key), submission);
        }
        g_ptr_array_add(submission, log);
    }
    adopt_odd_logs(submissions);
    for (guint i = 0; i < submissions->len; i++)
        if (((GPtrArray *)submissions->pdata[i])->len > 1)
            merge_submission(submissions->pdata[i]);
}
