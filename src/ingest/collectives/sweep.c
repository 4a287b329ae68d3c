#include "ingest/collectives/sweep.h"

#include "base/text.h"
#include "ingest/proof/collective_proof.h"

#include <math.h>
#include <string.h>

enum { MOST_RANKS = 1000000 };

Sweep *sweep_new(Place place) {
    Sweep *sweep = g_new(Sweep, 1);
    *sweep = (Sweep){record_new("collective", place, BASIS_MEASURED),
                     .hosts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .ranks = g_hash_table_new(NULL, NULL),
                     .groups = g_hash_table_new(NULL, NULL),
                     .first_group = NAN,
                     .largest_bytes = -1,
                     .trace = trace_new()};
    return sweep;
}

void sweep_free(Sweep *sweep) {
    record_free(sweep->draft);
    g_hash_table_unref(sweep->hosts);
    g_hash_table_unref(sweep->ranks);
    g_hash_table_unref(sweep->groups);
    trace_free(sweep->trace);
    g_free(sweep);
}

const char *sweep_operation(const char *name) {
    static const char *const operations[][2] = {
        {"allreduce", "all_reduce"}, {"allgather", "all_gather"}, {"reducescatter", "reduce_scatter"},
        {"broadcast", "broadcast"},  {"reduce", "reduce"},        {"alltoall", "alltoall"},
        {"alltoallv", "alltoallv"},  {"scatter", "scatter"},      {"gather", "gather"},
        {"sendrecv", "sendrecv"},    {"hypercube", "hypercube"},
    };
    g_autoptr(GString) letters = g_string_new(NULL);
    for (const char *at = name && strrchr(name, '/') ? strrchr(name, '/') : name;
         at && *at && !g_str_has_prefix(at, "_perf"); at++)
        if (g_ascii_isalpha(*at))
            g_string_append_c(letters, g_ascii_tolower(*at));
    for (size_t i = 0; i < G_N_ELEMENTS(operations); i++)
        if (text_is(letters->str, operations[i][0]))
            return intern(operations[i][1]);
    return NULL;
}

void sweep_add_rank(Sweep *sweep, double rank, double group, const char *host, const char *device, Place place) {
    if (!(rank >= 0 && rank < MOST_RANKS))
        return;
    if (rank + 1 > record_number(sweep->draft, "gpus", 0))
        record_set_number(sweep->draft, "gpus", rank + 1, place);
    if (device && *device && !record_fact(sweep->draft, "device_name"))
        record_set_text(sweep->draft, "device_name", device, place);
    if (group >= 0 && group < MOST_RANKS) {
        g_hash_table_add(sweep->groups, GUINT_TO_POINTER((guint)group + 1));
        sweep->first_group = isnan(sweep->first_group) ? group : sweep->first_group;
        if (group != sweep->first_group)
            return;
    }
    g_hash_table_add(sweep->ranks, GUINT_TO_POINTER((guint)rank + 1));
    if (host && g_hash_table_size(sweep->hosts) < MOST_RANKS)
        g_hash_table_add(sweep->hosts, g_strdup(host));
}

void sweep_add_row(Sweep *sweep, SweepRow row, Place place) {
    if (!(row.bytes >= 0 && row.busbw_gb_s >= 0))
        return;
    sweep->rows++;
    if (row.bytes > sweep->largest_bytes && row.bytes > 0)
        trace_add(sweep->trace, row.bytes, row.busbw_gb_s);
    sweep->largest_bytes = fmax(sweep->largest_bytes, row.bytes);
    Record *draft = sweep->draft;
    if (row.busbw_gb_s <= record_number(draft, "peak_busbw_gb_s", 0))
        return;
    record_set_number(draft, "peak_busbw_gb_s", row.busbw_gb_s, place)->note = intern("the best out-of-place result");
    record_set_number(draft, "peak_algbw_gb_s", row.algbw_gb_s, place);
    record_set_number(draft, "peak_bytes", row.bytes, place);
    record_set_number(draft, "peak_time_s", row.time_us / 1e6, place);
}

static gboolean fits(const Record *draft, const char *operation, double gpus) {
    return collective_fits(record_number(draft, "peak_busbw_gb_s", NAN), record_number(draft, "peak_algbw_gb_s", NAN),
                           collective_bus_factor(operation, gpus));
}

static void count_gpus(Sweep *sweep) {
    Record *draft = sweep->draft;
    Fact *gpus = record_fact(draft, "gpus");
    guint groups = g_hash_table_size(sweep->groups);
    if (gpus && groups > 1) {
        findings_add(draft->findings, "inferred", SEVERITY_NOTE, draft->place.file, gpus->place,
                     "The network test split its GPUs into %u groups that ran at once. Its bandwidth is that of one "
                     "group of %u.",
                     groups, g_hash_table_size(sweep->ranks));
        gpus->value.number = g_hash_table_size(sweep->ranks);
        gpus->note = text_intern("those of one of its %u groups", groups);
    }
    /* With no list of ranks, one process's GPUs are all there were if the bandwidths bear that out. */
    double own = sweep->gpus_per_process;
    if (!gpus && own > 2 && (fits(draft, "all_reduce", own) || fits(draft, "all_gather", own)))
        fact_infer(record_set_number(draft, "gpus", own, draft->place),
                   "from nGpus, which the ratio of bus to algorithm bandwidth bears out");
    if (g_hash_table_size(sweep->hosts))
        record_set_number(draft, "nodes", g_hash_table_size(sweep->hosts), record_place(draft, "gpus"));
}

/* Only an all-reduce has a bus bandwidth over its algorithm bandwidth. */
static void infer_operation(Record *draft) {
    double ratio = record_number(draft, "peak_busbw_gb_s", NAN) / record_number(draft, "peak_algbw_gb_s", NAN);
    if (!record_fact(draft, "operation") && ratio > 1.25 && ratio < 2.05)
        fact_infer(record_set_text(draft, "operation", "all_reduce", record_place(draft, "peak_busbw_gb_s")),
                   "from the ratio of bus to algorithm bandwidth");
}

static void add_findings(const Sweep *sweep, Record *record) {
    const char *file = record->place.file;
    if (record_fact(record, "status"))
        finding_advise(findings_add(record->findings, "incomplete-run", SEVERITY_WARNING, file,
                                    record_place(record, "status"),
                                    "The network test received wrong values, so its bandwidth cannot be relied on."),
                       "Have the links checked, and run it again.");
    else if (!sweep->ended)
        finding_advise(findings_add(record->findings, "incomplete-run", SEVERITY_WARNING, file, record->place,
                                    "The network test stops before its summary, so its peak may be too low."),
                       "Run it to the end.");
    if (!record_fact(record, "peak_busbw_gb_s"))
        finding_advise(
            findings_add(
                record->findings, "missing-input", SEVERITY_NOTE, file, record->place,
                "The network test gives a bus bandwidth of 0 throughout, as it does when each process runs alone."),
            "Run it on two or more GPUs, built with MPI=1 if it spans nodes.");
}

void sweep_finish(Sweep *sweep, Reading *reading) {
    if (!sweep->rows)
        return;
    count_gpus(sweep);
    infer_operation(sweep->draft);
    Record *record = record_copy(sweep->draft);
    g_ptr_array_add(reading->records, record);
    add_findings(sweep, record);
    if (!record_fact(record, "peak_busbw_gb_s"))
        return;
    static const SeriesColumn columns[] = {{"bytes", "Message size in bytes", UNIT_COUNT},
                                           {"busbw_gb_s", "Bus bandwidth", UNIT_GB_PER_S}};
    g_ptr_array_add(record->traces,
                    trace_series(sweep->trace, "bandwidth", "Bus bandwidth by message size", columns, record->place));
}
