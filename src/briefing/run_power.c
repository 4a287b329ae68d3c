#include "briefing/run_power.h"

#include "base/text.h"
#include "ingest/proof/power_proof.h"

#include <math.h>
#include <string.h>

/* A working machine draws, for each GPU, between these multiples of the GPU's rating. */
#define LEAST_SYSTEM_SHARE 0.6
#define MOST_SYSTEM_SHARE 4.0

/* The highest among the accelerators that the run's may be; NaN if none is known. */
static double rating_of(Loader *loader, const Record *run) {
    const char *name = record_text(run, "accelerator");
    const GPtrArray *meant = name ? accelerators_match(loader, name, 0) : NULL;
    double most_w = NAN;
    for (guint i = 0; meant && i < meant->len; i++)
        most_w = fmax(most_w, record_number(meant->pdata[i], "tdp_w", NAN));
    return most_w;
}

static const char *excess(double watts, double limit_w, double rating_w) {
    return limit_w > rating_w && limit_w <= 2 * rating_w ? power_excess(watts, limit_w, "its limit")
                                                         : power_excess(watts, rating_w, "its rating");
}

const char *run_power_excess(Loader *loader, const Record *run, const Record *telemetry) {
    return excess(record_number(telemetry, "mean_power_w", NAN), record_number(telemetry, "power_limit_w", NAN),
                  rating_of(loader, run));
}

static gboolean is_typed(const Loader *loader, const Record *run, const char *key) {
    const Fact *fact = record_fact(run, key);
    return fact && entries_is_typed(loader, fact);
}

void run_power_join(Loader *loader, Record *run, const Origin *telemetry) {
    const Record *source = telemetry->record;
    gboolean is_settled = is_typed(loader, run, record_fact(source, "system_power_w") ? "system_power_w" : "gpu_w");
    if (record_is_doubtful(source) && is_settled)
        return;
    join_power(run, telemetry);
    entries_take(run, SECTION_RUNS, "system_power_w", record_fact(source, "system_power_w"));
    if (record_is_doubtful(source))
        record_put(run, "doubtful", record_fact(source, "doubtful"));
}

/* The folder of one attempt's logs, if `file` is a power log of the result in `folder`; else NULL. Interned. */
static const char *attempt_of(const char *file, const char *folder) {
    g_autofree char *own = g_path_get_dirname(file);
    g_autofree char *above = g_path_get_dirname(own);
    g_autofree char *logs = text_is(folder, ".") ? g_strdup("power") : g_build_filename(folder, "power", NULL);
    return text_is(own, folder) || text_is(above, logs) ? intern(own) : NULL;
}

void run_power_add_machines(Record *run, const Origin *source, const GArray *telemetry, GHashTable *joined) {
    if (!g_str_has_prefix(source->reading->format, "mlperf-") || record_fact(run, "system_power_w"))
        return;
    g_autofree char *folder = g_path_get_dirname(source->reading->file);
    g_autoptr(GHashTable) attempts = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    double sum_w = 0;
    Place place = {0};
    for (guint i = 0; i < telemetry->len; i++) {
        const Origin *log = &g_array_index(telemetry, Origin, i);
        const Fact *power = record_fact(log->record, "system_power_w");
        const char *attempt = power ? attempt_of(log->reading->file, folder) : NULL;
        if (!attempt)
            continue;
        if (record_is_doubtful(log->record))
            return;
        g_hash_table_add(attempts, (char *)attempt);
        g_ptr_array_add(files, (char *)log->reading->file);
        place = sum_w > 0 ? place : power->place;
        sum_w += power->value.number;
    }
    for (guint i = 0; i < files->len; i++)
        g_hash_table_add(joined, files->pdata[i]);
    guint count = g_hash_table_size(attempts);
    if (count)
        fact_infer(record_put(run, "system_power_w",
                              &(Fact){.value = value_number(sum_w / count), .basis = BASIS_MEASURED, .place = place}),
                   "from the %u power log%s beside the result: machines are added up, and attempts averaged",
                   files->len, files->len == 1 ? "" : "s");
}

static void prove_system(Loader *loader, Record *run, double rating_w) {
    const Fact *system = record_fact(run, "system_power_w");
    double share = record_number(run, "system_power_w", NAN) / record_number(run, "gpus", NAN) / rating_w;
    if (!system || entries_is_typed(loader, system) || !(share < LEAST_SYSTEM_SHARE || share > MOST_SYSTEM_SHARE))
        return;
    g_autofree char *times = format_fixed(share, 1);
    finding_advise(findings_add(run->findings, "unused-telemetry", SEVERITY_WARNING, NULL, system->place,
                                "The power logged at %s comes to %s times each GPU's rating, so it is not that of just "
                                "this run's machines, and is not used.",
                                entries_where(system->place), times),
                   "Give the run 'system_power_w': the draw of all its machines together.");
    record_remove(run, "system_power_w");
}

void run_power_prove(Loader *loader, Record *run) {
    if (!record_has_any(run, "gpu_w system_power_w"))
        return;
    double rating_w = rating_of(loader, run);
    prove_system(loader, run, rating_w);
    const char *doubt = excess(record_number(run, "gpu_w", NAN), record_number(run, "power_limit_w", NAN), rating_w);
    if (doubt && !record_is_doubtful(run) && !is_typed(loader, run, "gpu_w"))
        finding_advise(record_doubt(run, record_place(run, "gpu_w"), "%s", doubt), POWER_ADVICE);
}
