/* Completes runs from the files beside them. Only folders are compared, never the names of files, and a
 * doubtful record lends nothing. */
#include "base/text.h"
#include "briefing/run_power.h"

typedef struct {
    Loader *loader;
    GHashTable *run_counts; /* a folder -> how many runs were read from it */
    GHashTable *contents;   /* a folder -> the Origin of the telemetry, systems and models in it, as an array */
    GArray *loose;          /* the Origin of those in folders that hold no run */
    GArray *telemetry;      /* the Origin of all of it */
    GHashTable *joined;     /* the files of telemetry that belong to a run */
    Fact last_resort;       /* the accelerator of a run that nothing else names one for; or none */
    guint runs;             /* read from files */
} Neighbourhood;

static const char CONTEXT_KINDS[] = "telemetry system model";

static const char *folder_of(const char *file) {
    g_autofree char *folder = g_path_get_dirname(file);
    return intern(folder);
}

static guint runs_in(const Neighbourhood *around, const char *folder) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(around->run_counts, folder));
}

static void add_content(Neighbourhood *around, const char *file, const Origin *origin) {
    const char *folder = folder_of(file);
    GArray *content = runs_in(around, folder) ? g_hash_table_lookup(around->contents, folder) : around->loose;
    if (!content) {
        content = g_array_new(FALSE, FALSE, sizeof(Origin));
        g_hash_table_insert(around->contents, (gpointer)folder, content);
    }
    g_array_append_val(content, *origin);
}

/* A config.json or a system file that was skipped as a copy still describes the runs beside it. */
static void survey(Neighbourhood *around) {
    const Loader *loader = around->loader;
    const GPtrArray *runs = loader->briefing->records[SECTION_RUNS];
    for (guint i = 0; i < runs->len; i++) {
        const Origin *source = g_hash_table_lookup(loader->origins, runs->pdata[i]);
        const Origin *meter = g_hash_table_lookup(loader->meters, runs->pdata[i]);
        const char *folder = source ? folder_of(source->reading->file) : NULL;
        if (source)
            g_hash_table_insert(around->run_counts, (gpointer)folder, GUINT_TO_POINTER(runs_in(around, folder) + 1));
        if (meter)
            g_hash_table_add(around->joined, (gpointer)meter->reading->file);
        around->runs += source != NULL;
    }
    g_autoptr(GArray) origins = files_records(loader->inputs, CONTEXT_KINDS);
    g_autoptr(GHashTable) by_file = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < origins->len; i++) {
        Origin *origin = &g_array_index(origins, Origin, i);
        add_content(around, origin->reading->file, origin);
        g_hash_table_insert(by_file, (gpointer)origin->reading->file, origin);
    }
    for (guint i = 0; i < loader->inputs->len; i++) {
        const Reading *reading = loader->inputs->pdata[i];
        const Origin *original = g_hash_table_lookup(by_file, reading->copy_of);
        if (original && !text_is(original->record->kind, "telemetry"))
            add_content(around, reading->file, original);
    }
}

/* Those of a kind in the file's own folder; or, where it has none, in the folders that hold no run. */
static GPtrArray *beside(const Neighbourhood *around, const char *file, const char *kind, gboolean *is_near) {
    const GArray *places[] = {g_hash_table_lookup(around->contents, folder_of(file)), around->loose};
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < G_N_ELEMENTS(places) && !found->len; i++) {
        *is_near = i == 0;
        for (guint k = 0; places[i] && k < places[i]->len; k++) {
            Origin *origin = &g_array_index(places[i], Origin, k);
            gboolean is_repeat = found->len && ((Origin *)found->pdata[0])->record == origin->record;
            if (text_is(origin->record->kind, kind) && !is_repeat && !record_fact(origin->record, "system_power_w"))
                g_ptr_array_add(found, origin);
        }
    }
    return found;
}

/* One of them that names a device, if all that name one agree. */
static const Record *agreed_device(const GPtrArray *origins) {
    const Record *agreed = NULL;
    for (guint i = 0; i < origins->len; i++) {
        const Record *record = ((Origin *)origins->pdata[i])->record;
        const char *name = record_text(record, "device_name");
        if (name && agreed && !text_is(name, record_text(agreed, "device_name")))
            return NULL;
        agreed = agreed || !name || record_is_doubtful(record) ? agreed : record;
    }
    return agreed;
}

static gboolean can_be_same_device(Loader *loader, const char *name, const Record *record) {
    const char *other = record_text(record, "device_name");
    if (!name || !other || text_is(name, other))
        return TRUE;
    const GPtrArray *meant = accelerators_match(loader, name, 0);
    const GPtrArray *seen = accelerators_match(loader, other, 0);
    for (guint i = 0; i < seen->len; i++)
        if (g_ptr_array_find((GPtrArray *)meant, seen->pdata[i], NULL))
            return TRUE;
    return FALSE;
}

static void take_device(Neighbourhood *around, Record *user, const char *file, const char *kind) {
    gboolean is_near = FALSE;
    g_autoptr(GPtrArray) origins = beside(around, file, kind, &is_near);
    const Record *device = agreed_device(origins);
    if (device && can_be_same_device(around->loader, record_text(user, "accelerator"), device))
        join_accelerator(around->loader, user, device);
    if (device && is_near && origins->len == 1 && text_is(kind, "system") && !record_fact(user, "gpus") &&
        record_fact(device, "gpus"))
        fact_infer(record_put(user, "gpus", record_fact(device, "gpus")), "from the system file %s",
                   device->place.file);
}

/* Telemetry is taken for a run's only where neither has another partner, and it shows GPUs at work. */
static void take_telemetry(Neighbourhood *around, Record *run, const char *file) {
    gboolean is_near = FALSE;
    g_autoptr(GPtrArray) origins = beside(around, file, "telemetry", &is_near);
    if (origins->len != 1 || (is_near ? runs_in(around, folder_of(file)) : around->runs) != 1)
        return;
    const Origin *meter = origins->pdata[0];
    if (record_fact(run, "gpu_w") || record_has_any(meter->record, "idle doubtful") ||
        !can_be_same_device(around->loader, record_text(run, "accelerator"), meter->record) ||
        !g_hash_table_add(around->joined, (gpointer)meter->reading->file))
        return;
    const char *excess = run_power_excess(around->loader, run, meter->record);
    if (excess) {
        finding_advise(findings_add(run->findings, "unused-telemetry", SEVERITY_WARNING, NULL, meter->record->place,
                                    "The power in %s is not used. %s", meter->reading->file, excess),
                       "Give the run 'gpu_w'.");
        return;
    }
    join_power(run, meter);
    fact_infer(record_fact(run, "power"), "because it is the only telemetry beside the only run");
    if (!record_fact(run, "gpus") && record_fact(meter->record, "gpus"))
        fact_infer(record_put(run, "gpus", record_fact(meter->record, "gpus")), "from the GPUs that %s watched",
                   meter->reading->file);
}

/* The last resort: the one accelerator of every quote, or with no quotes that of the only spec sheet. */
static Fact only_accelerator(const Loader *loader) {
    const Fact *name = NULL;
    const char *from = "because every quote is for it";
    const GPtrArray *offers = loader->briefing->records[SECTION_OFFERS];
    for (guint i = 0; i < offers->len; i++) {
        const Fact *quoted = offers_is_listed(offers->pdata[i]) ? NULL : record_fact(offers->pdata[i], "accelerator");
        if (name && quoted && !value_equal(name->value, quoted->value))
            return (Fact){0};
        name = name ? name : quoted;
    }
    g_autoptr(GArray) sheets = files_records(loader->inputs, "accelerator");
    if (!name && sheets->len == 1) {
        name = record_fact(g_array_index(sheets, Origin, 0).record, "name");
        from = "because the only spec sheet is of it";
    }
    Fact only = name ? *name : (Fact){0};
    if (name)
        fact_infer(&only, "%s (%s)", from, entries_where(name->place));
    return only;
}

static void complete_run(Neighbourhood *around, Record *run) {
    Loader *loader = around->loader;
    const Origin *source = g_hash_table_lookup(loader->origins, run);
    const Origin *meter = g_hash_table_lookup(loader->meters, run);
    const char *file = source ? source->reading->file : NULL;
    join_accelerator(loader, run, source ? source->record : NULL);
    if (meter) {
        run_power_join(loader, run, meter);
        join_accelerator(loader, run, meter->record);
        if (!source && !join_has_speed(run) && !record_fact(run, "gpus"))
            entries_take(run, SECTION_RUNS, "gpus", record_fact(meter->record, "gpus"));
    }
    models_resolve(loader, run);
    if (source) {
        take_device(around, run, file, "system");
        take_device(around, run, file, "telemetry");
        if (!record_fact(run, "accelerator"))
            record_put(run, "accelerator", &around->last_resort);
        if (!meter) {
            take_telemetry(around, run, file);
            run_power_add_machines(run, source, around->telemetry, around->joined);
        }
        gboolean is_near = FALSE;
        g_autoptr(GPtrArray) configs = beside(around, file, "model", &is_near);
        models_infer(loader, run, source->record, configs->len == 1 ? ((Origin *)configs->pdata[0])->record : NULL);
    }
    run_power_prove(loader, run);
    accelerators_resolve(loader, run);
}

static void add_collectives(Neighbourhood *around) {
    Loader *loader = around->loader;
    g_autoptr(GArray) origins = files_records(loader->inputs, "collective");
    g_autoptr(GPtrArray) ids = entries_ids_of(origins);
    for (guint i = 0; i < origins->len; i++) {
        const Origin *origin = &g_array_index(origins, Origin, i);
        Record *collective = record_new("collective", origin->record->place, origin->record->basis);
        entries_take_all(entries_add(loader, SECTION_COLLECTIVES, collective, ids->pdata[i]), SECTION_COLLECTIVES,
                         origin->record);
        join_accelerator(loader, collective, origin->record);
        take_device(around, collective, origin->reading->file, "telemetry");
        accelerators_resolve(loader, collective);
    }
}

static void report_unjoined(const Neighbourhood *around) {
    for (guint i = 0; i < around->telemetry->len; i++) {
        const Origin *origin = &g_array_index(around->telemetry, Origin, i);
        const char *file = origin->reading->file;
        if (!g_hash_table_add(around->joined, (gpointer)file))
            continue;
        const Finding *doubt = findings_find(origin->record->findings, "doubtful", NULL);
        if (doubt)
            findings_add(around->loader->briefing->findings, "unused-telemetry", SEVERITY_NOTE, file, doubt->place,
                         "The power in %s is doubtful, and is not used. %s", file, doubt->message);
        else if (record_fact(origin->record, "idle"))
            finding_advise(findings_add(around->loader->briefing->findings, "unused-telemetry", SEVERITY_NOTE, file,
                                        origin->record->place, "No GPU is at work in %s, so its power is not used.",
                                        file),
                           "Capture telemetry while the benchmark runs.");
        else
            finding_advise(findings_add(around->loader->briefing->findings, "unused-telemetry", SEVERITY_NOTE, file,
                                        origin->record->place,
                                        "Nothing shows which run %s was taken during, so its power is not used.", file),
                           "Give that run 'power: %s'.", file);
    }
}

void nearby_files_complete(Loader *loader) {
    g_autoptr(GHashTable) run_counts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) contents = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    g_autoptr(GArray) loose = g_array_new(FALSE, FALSE, sizeof(Origin));
    g_autoptr(GHashTable) joined = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) telemetry = files_records(loader->inputs, "telemetry");
    Neighbourhood around = {loader, run_counts, contents, loose, telemetry, joined, only_accelerator(loader)};
    survey(&around);
    const GPtrArray *runs = loader->briefing->records[SECTION_RUNS];
    for (guint i = 0; i < runs->len; i++)
        complete_run(&around, runs->pdata[i]);
    add_collectives(&around);
    report_unjoined(&around);
}
