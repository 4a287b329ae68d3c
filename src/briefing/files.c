/* Reads the files that a briefing names, and lists what came of each. */
#include "base/text.h"
#include "briefing/loader.h"

typedef struct {
    GArray *wanted;   /* Wanted */
    GPtrArray *facts; /* for each, the Fact * that names it; NULL for an input */
} Requests;

/* A path typed on Windows has backslashes. */
static const char *portable_path(const char *path) {
    g_autofree char *copy = g_strdup(path);
    return intern(g_strdelimit(copy, "\\", '/'));
}

static void request(Requests *requests, const Fact *path, const Record *run) {
    if (!path)
        return;
    Wanted wanted = {
        .path = portable_path(path->value.text),
        .place = path->place,
        .options = {(int)MIN(record_number(run, "warmup_steps", -1), G_MAXINT), record_text(run, "pattern")}};
    g_array_append_val(requests->wanted, wanted);
    g_ptr_array_add(requests->facts, (gpointer)path);
}

static void request_input(Requests *requests, const Record *entry) {
    Wanted wanted = {.path = portable_path(record_text(entry, "path")),
                     .place = record_place(entry, "path"),
                     .options = {.warmup_steps = -1,
                                 .as = record_text(entry, "as"),
                                 .sheet = record_text(entry, "sheet"),
                                 .pages = record_text(entry, "pages"),
                                 .encoding = record_text(entry, "encoding"),
                                 .entry = entry->facts->len > 1 ? entry : NULL}};
    g_array_append_val(requests->wanted, wanted);
    g_ptr_array_add(requests->facts, NULL);
}

static void request_typed(Requests *requests, const Briefing *briefing, const GPtrArray *inputs) {
    for (guint i = 0; i < briefing->records[SECTION_MODELS]->len; i++)
        request(requests, record_fact(briefing->records[SECTION_MODELS]->pdata[i], "config"), NULL);
    for (guint i = 0; i < briefing->records[SECTION_RUNS]->len; i++) {
        const Record *run = briefing->records[SECTION_RUNS]->pdata[i];
        request(requests, record_fact(run, "file"), run);
        request(requests, record_fact(run, "power"), NULL);
    }
    for (guint i = 0; i < inputs->len; i++)
        request_input(requests, inputs->pdata[i]);
}

static void report_unreadable(Loader *loader, const Wanted *wanted, GHashTable *reported) {
    for (guint i = 0; i < wanted->readings->len; i++) {
        const Reading *reading = wanted->readings->pdata[i];
        if (!reading->named || !reading->reason || reading->records->len || reading->problems->len ||
            !g_hash_table_add(reported, (gpointer)reading))
            continue;
        if (place_is_known(wanted->place))
            problems_add(loader->problems, wanted->place, "%s cannot be used. %s", reading->file, reading->reason);
        else
            problems_add(loader->problems, place_line(reading->file, 0), "%s", reading->reason);
    }
}

static gboolean is_read(const Reading *reading) {
    return reading->records->len || !reading->reason;
}

/* A file read twice, with different options, is listed once, and as skipped only if it never gave anything. */
static void list_files(Loader *loader) {
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (int pass = 0; pass < 2; pass++)
        for (guint i = 0; i < loader->readings->len; i++) {
            const Reading *reading = loader->readings->pdata[i];
            if (is_read(reading) != (pass == 0))
                continue;
            problems_copy(loader->problems, reading->problems);
            if (!g_hash_table_add(listed, (gpointer)reading->file))
                continue;
            BriefingFile file = {reading->file, reading->format, reading->sha256, pass ? reading->reason : NULL};
            g_array_append_val(pass ? loader->briefing->skipped : loader->briefing->files, file);
            findings_copy(loader->briefing->findings, reading->findings, NULL);
        }
}

void files_read(Loader *loader, const char *path, const LoadOptions *options) {
    g_autoptr(GArray) wanted = g_array_new(FALSE, TRUE, sizeof(Wanted));
    g_autoptr(GPtrArray) facts = g_ptr_array_new();
    if (loader->has_setup) {
        request_typed(&(Requests){wanted, facts}, loader->briefing, loader->input_entries);
    } else {
        Wanted all = {.path = path, .options.warmup_steps = -1};
        g_array_append_val(wanted, all);
        g_ptr_array_add(facts, NULL);
    }
    GatherOptions how = {loader->briefing->folder, options->exclude, options->hash, options->progress};
    loader->readings = gather((Wanted *)(gpointer)wanted->data, wanted->len, &how, loader->problems);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < wanted->len; i++) {
        const Wanted *one = &g_array_index(wanted, Wanted, i);
        g_autoptr(GPtrArray) readings = one->readings;
        report_unreadable(loader, one, reported);
        for (guint k = 0; !facts->pdata[i] && k < readings->len; k++)
            if (g_hash_table_add(seen, readings->pdata[k]))
                g_ptr_array_add(loader->inputs, readings->pdata[k]);
        if (facts->pdata[i])
            g_hash_table_insert(loader->named, facts->pdata[i], g_steal_pointer(&readings));
    }
    list_files(loader);
}

GArray *files_records(const GPtrArray *readings, const char *kinds) {
    GArray *origins = g_array_new(FALSE, FALSE, sizeof(Origin));
    for (guint i = 0; readings && i < readings->len; i++) {
        const Reading *reading = readings->pdata[i];
        guint count = 0;
        for (guint k = 0; k < reading->records->len; k++) {
            Origin origin = {reading, reading->records->pdata[k], count + 1};
            if (text_among(origin.record->kind, kinds)) {
                g_array_append_val(origins, origin);
                count++;
            }
        }
        if (count == 1)
            g_array_index(origins, Origin, origins->len - 1).number = 0;
    }
    return origins;
}

GArray *files_named(Loader *loader, const Record *record, const char *key, const char *kinds, const char *sought) {
    const Fact *path = record_fact(record, key);
    const GPtrArray *readings = g_hash_table_lookup(loader->named, path);
    GArray *origins = files_records(readings, kinds);
    if (origins->len || !readings || !readings->len)
        return origins;
    const Reading *first = readings->pdata[0];
    gboolean is_reported = first->problems->len || (first->named && !is_read(first));
    if (!is_reported)
        problems_add(loader->problems, path->place, "%s holds no %s. 'gpubrief inspect' shows what is read from it.",
                     path->value.text, sought);
    return origins;
}
