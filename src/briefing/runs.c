/* Makes the runs: those typed, with the files that they name, and then those of the inputs. */
#include "base/text.h"
#include "briefing/loader.h"

/* The keys by which a typed run picks its own out of a file of several. */
static const char *const selectors[] = {"concurrency", "input_len", "output_len", "global_batch",
                                        "seq_len",     "gpus",      "precision"};

static const char *claim_of(const Origin *origin) {
    return text_intern("%u %s", origin->number, origin->reading->file);
}

static void keep_matching(GArray *origins, const Fact *typed) {
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(Origin));
    for (guint i = 0; typed && i < origins->len; i++) {
        const Origin *origin = &g_array_index(origins, Origin, i);
        const Fact *fact = record_fact(origin->record, typed->key);
        if (fact && value_equal(fact->value, typed->value))
            g_array_append_val(kept, *origin);
    }
    if (kept->len)
        g_array_append_vals(g_array_set_size(origins, 0), kept->data, kept->len);
}

static void narrow(Loader *loader, const Record *run, GArray *origins) {
    const Fact *number = record_fact(run, "record");
    if (number && origins->len && number->value.number > origins->len) {
        problems_add(loader->problems, number->place, "%s holds %u %s. 'gpubrief inspect' lists them.",
                     record_text(run, "file"), origins->len, origins->len == 1 ? "run" : "runs");
        g_array_set_size(origins, 0);
    } else if (number && origins->len) {
        g_array_remove_range(origins, 0, (guint)number->value.number - 1);
        g_array_set_size(origins, 1);
    }
    for (guint i = 0; i < G_N_ELEMENTS(selectors) && origins->len > 1; i++)
        keep_matching(origins, record_fact(run, selectors[i]));
}

static void claim(Loader *loader, Record *run, const Origin *origin, GHashTable *claimed) {
    join_source(loader, run, origin);
    g_hash_table_add(claimed, (gpointer)claim_of(origin));
}

/* A file of several runs, such as a sweep, gives one run for each: ID-1, ID-2 and so on. */
static void expand(Loader *loader, const Record *run, const GArray *origins, GHashTable *claimed) {
    GPtrArray *ids = g_ptr_array_new();
    const Origin *meter = g_hash_table_lookup(loader->meters, run);
    for (guint i = 0; i < origins->len; i++) {
        Record *one = entries_add(loader, SECTION_RUNS, record_copy(run), text_intern("%.90s-%u", run->id, i + 1));
        if (record_fact(run, "name"))
            record_fact(one, "name")->value = value_text(text_intern("%s, %u", record_text(run, "name"), i + 1));
        if (meter)
            g_hash_table_insert(loader->meters, one, g_memdup2(meter, sizeof *meter));
        claim(loader, one, &g_array_index(origins, Origin, i), claimed);
        g_ptr_array_add(ids, (gpointer)one->id);
    }
    g_hash_table_insert(loader->sweeps, g_ascii_strdown(run->id, -1), ids);
}

static void join_typed_power(Loader *loader, Record *run) {
    g_autoptr(GArray) telemetry = files_named(loader, run, "power", "telemetry", "telemetry");
    if (telemetry->len > 1)
        problems_add(loader->problems, record_place(run, "power"),
                     "%s holds %u sets of telemetry. Name the one file that was taken during this run.",
                     record_text(run, "power"), telemetry->len);
    if (telemetry->len != 1)
        return;
    g_hash_table_insert(loader->meters, run, g_memdup2(telemetry->data, sizeof(Origin)));
}

static void join_typed(Loader *loader, GHashTable *claimed) {
    g_autoptr(GPtrArray) typed = g_steal_pointer(&loader->briefing->records[SECTION_RUNS]);
    g_ptr_array_set_free_func(typed, NULL);
    loader->briefing->records[SECTION_RUNS] = records_new();
    for (guint i = 0; i < typed->len; i++) {
        Record *run = typed->pdata[i];
        join_typed_power(loader, run);
        g_autoptr(GArray) origins = files_named(loader, run, "file", RUN_KINDS, "timed run");
        narrow(loader, run, origins);
        if (origins->len > 1) {
            expand(loader, run, origins, claimed);
            entries_retire(loader, SECTION_RUNS, run);
            continue;
        }
        g_ptr_array_add(loader->briefing->records[SECTION_RUNS], run);
        if (origins->len)
            claim(loader, run, &g_array_index(origins, Origin, 0), claimed);
    }
}

static Record *add_run(Loader *loader, const Origin *origin, const char *id) {
    return entries_add(loader, SECTION_RUNS, record_new("run", origin->record->place, origin->record->basis), id);
}

/* A typed run with no file and no speed of its own adds keys to the run of the inputs that has its id. */
static void add_inputs(Loader *loader, GHashTable *claimed) {
    g_autoptr(GArray) origins = files_records(loader->inputs, RUN_KINDS);
    g_autoptr(GPtrArray) ids = entries_ids_of(origins);
    for (guint i = 0; i < origins->len; i++) {
        const Origin *origin = &g_array_index(origins, Origin, i);
        if (g_hash_table_contains(claimed, claim_of(origin)))
            continue;
        Record *typed = entries_find(loader, SECTION_RUNS, ids->pdata[i]);
        gboolean amends = typed && !record_fact(typed, "file") && !join_has_speed(typed);
        join_source(loader, amends ? typed : add_run(loader, origin, ids->pdata[i]), origin);
    }
}

/* Telemetry with no benchmark at all still tells of a machine's power and memory. */
static void add_lone_telemetry(Loader *loader) {
    g_autoptr(GArray) origins = files_records(loader->inputs, "telemetry");
    g_autoptr(GPtrArray) ids = entries_ids_of(origins);
    for (guint i = 0; i < origins->len; i++) {
        const Origin *origin = &g_array_index(origins, Origin, i);
        Record *run = add_run(loader, origin, ids->pdata[i]);
        g_hash_table_insert(loader->meters, run, g_memdup2(origin, sizeof *origin));
    }
}

void runs_collect(Loader *loader) {
    g_autoptr(GHashTable) claimed = g_hash_table_new(NULL, NULL);
    join_typed(loader, claimed);
    add_inputs(loader, claimed);
    if (loader->briefing->records[SECTION_RUNS]->len == 0)
        add_lone_telemetry(loader);
}
