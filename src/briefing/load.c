/* briefing_load: from a path to a briefing that stands alone. */
#include "base/text.h"
#include "briefing/loader.h"
#include "ingest/io/stream.h"

#include <errno.h>
#include <glib/gstdio.h>

#include <math.h>
#include <string.h>

enum { BENCHMARK_RUNS = 6, REASONS_SHOWN = 5 };

static Loader *loader_new(Problems *problems) {
    Loader *loader = g_new0(Loader, 1);
    GDestroyNotify unref = (GDestroyNotify)g_ptr_array_unref;
    *loader = (Loader){
        .briefing = briefing_new(),
        .catalog = catalog_new(),
        .problems = problems,
        .inputs = g_ptr_array_new(),
        .input_entries = records_new(),
        .retired = records_new(),
        .named = g_hash_table_new_full(NULL, NULL, NULL, unref),
        .origins = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .meters = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .copies = g_hash_table_new(NULL, NULL),
        .adopted = g_hash_table_new(NULL, NULL),
        .unsure = g_hash_table_new(NULL, NULL),
        .faulty = g_hash_table_new(NULL, NULL),
        .matches = g_hash_table_new_full(NULL, NULL, NULL, unref),
        .ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .sweeps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, unref),
    };
    return loader;
}

static void loader_free(Loader *loader) {
    GHashTable *tables[] = {loader->named,  loader->origins, loader->meters, loader->adopted, loader->unsure,
                            loader->faulty, loader->matches, loader->ids,    loader->sweeps,  loader->copies};
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    g_ptr_array_unref(loader->inputs);
    g_ptr_array_unref(loader->input_entries);
    g_ptr_array_unref(loader->retired);
    g_clear_pointer(&loader->readings, g_ptr_array_unref);
    g_clear_pointer(&loader->briefing, briefing_free);
    catalog_free(loader->catalog);
    g_free(loader);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Loader, loader_free)

char *briefing_find_file(const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_autofree char *lower = g_ascii_strdown(path, -1);
        gboolean is_yaml =
            g_str_has_suffix(lower, ".yaml") || g_str_has_suffix(lower, ".yml") || g_str_has_suffix(lower, ".yaml.txt");
        return is_yaml ? g_strdup(path) : NULL;
    }
    static const char *const names[] = {"briefing.yaml", "briefing.yml", "Briefing.yaml"};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *file = g_build_filename(path, names[i], NULL);
        if (g_file_test(file, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            return g_steal_pointer(&file);
    }
    return NULL;
}

static gboolean read_briefing_file(Loader *loader, const char *file, const LoadOptions *options) {
    g_autofree char *base = g_path_get_basename(file);
    const char *name = value_text(base).text;
    if (!yaml_sections_read(loader, file, name))
        return FALSE;
    g_auto(Source) source = source_open(file);
    BriefingFile listed = {name, intern("briefing"), options->hash ? stream_digest(&source, STREAM_STORED) : NULL};
    g_array_append_val(loader->briefing->files, listed);
    return TRUE;
}

static void check_not_empty(Loader *loader, const char *path) {
    const Briefing *briefing = loader->briefing;
    if (briefing->exports->len)
        return;
    for (Section section = SECTION_ACCELERATORS; section < SECTION_COUNT; section++)
        if (briefing->records[section]->len)
            return;
    problems_add(
        loader->problems, (Place){0},
        "Nothing in %s can be used. Give benchmark logs, telemetry, spec sheets, quotes, usage or bills, or write a "
        "briefing.yaml with 'gpubrief init'.",
        path);
    for (guint i = 0; i < MIN(briefing->skipped->len, REASONS_SHOWN); i++) {
        const BriefingFile *file = &g_array_index(briefing->skipped, BriefingFile, i);
        problems_add(loader->problems, place_line(file->path, 0), "%s", file->reason);
    }
}

/* The names of the records of `section` that `users` name under `key`, each once. */
static GPtrArray *names_in_use(const Loader *loader, Section users, const char *key, Section section) {
    GPtrArray *names = g_ptr_array_new();
    const GPtrArray *records = loader->briefing->records[users];
    for (guint i = 0; i < records->len; i++) {
        const char *name = record_text(entries_find(loader, section, record_text(records->pdata[i], key)), "name");
        if (name && !g_ptr_array_find(names, name, NULL))
            g_ptr_array_add(names, (gpointer)name);
    }
    return names;
}

static const char *choose_title(const Loader *loader, const GPtrArray *accelerators) {
    GPtrArray *const *records = loader->briefing->records;
    g_autoptr(GPtrArray) models = names_in_use(loader, SECTION_RUNS, "model", SECTION_MODELS);
    g_autofree char *where = accelerators->len && accelerators->len <= 3 ? text_list(accelerators, "and") : NULL;
    const char *what = models->len == 1 ? models->pdata[0] : NULL;
    gboolean is_timed = FALSE;
    for (guint i = 0; i < records[SECTION_RUNS]->len; i++)
        is_timed |= join_has_speed(records[SECTION_RUNS]->pdata[i]) ||
                    g_hash_table_contains(loader->origins, records[SECTION_RUNS]->pdata[i]);
    if (loader->briefing->history)
        return isnan(history_total(loader->briefing->history, HISTORY_BILLED_COST)) ? "GPU use" : "GPU use and spend";
    if (is_timed && where)
        return text_intern("%s on %s", what ? what : "Benchmarks", where);
    if (is_timed)
        return what ? text_intern("%s benchmark", what) : "GPU benchmarks";
    if (records[SECTION_OFFERS]->len)
        return "GPU prices";
    if (records[SECTION_RUNS]->len)
        return text_intern("%s telemetry", where ? where : "GPU");
    if (records[SECTION_COLLECTIVES]->len)
        return "GPU network tests";
    if (records[SECTION_ACCELERATORS]->len)
        return "GPU specifications";
    return records[SECTION_MODELS]->len ? "Model sizes" : "GPU briefing";
}

static void choose_settings(Loader *loader) {
    GPtrArray *const *records = loader->briefing->records;
    Record *settings = briefing_ensure(loader->briefing, SECTION_SETTINGS);
    g_autoptr(GPtrArray) accelerators = names_in_use(loader, SECTION_RUNS, "accelerator", SECTION_ACCELERATORS);
    record_set_text(settings, "title", choose_title(loader, accelerators), (Place){0})->basis = BASIS_DEFAULT;
    guint measurements = records[SECTION_RUNS]->len + records[SECTION_COLLECTIVES]->len;
    if (!records[SECTION_OFFERS]->len && measurements && records[SECTION_RUNS]->len <= BENCHMARK_RUNS &&
        accelerators->len <= 1)
        record_set_text(settings, "template", "benchmark", (Place){0})->basis = BASIS_DEFAULT;
}

/* The runs that share one note: those of a file or, since a load test has a file for each load, of its folder. */
static const char *inference_scope(const Record *run, const Fact *fact) {
    if (!fact->place.file || !text_is(record_text(run, "mode"), "serving"))
        return fact->place.file ? fact->place.file : "";
    g_autofree char *folder = g_path_get_dirname(fact->place.file);
    return text_is(folder, ".") ? "the main folder" : text_intern("the folder %s", folder);
}

/* What an inference has in common with the same one for another run of its scope. Interned. */
static const char *inference_key(const Record *run, const Fact *fact) {
    g_autoptr(GString) note = g_string_new(fact->note);
    if (*entries_where(fact->place))
        g_string_replace(note, entries_where(fact->place), "", 0);
    return text_intern("%s\n%s\n%s\n%s", inference_scope(run, fact), fact->key, entries_show(fact), note->str);
}

/* The inference_key of each inference of a run that was read from a file -> how many runs share it. */
static GHashTable *count_inferences(const Loader *loader) {
    const GPtrArray *runs = loader->briefing->records[SECTION_RUNS];
    GHashTable *counts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < runs->len; i++) {
        const Record *run = runs->pdata[i];
        for (guint k = 0; k < run->facts->len; k++) {
            const Fact *fact = run->facts->pdata[k];
            if (!fact->inferred || !fact->place.file || entries_is_typed(loader, fact))
                continue;
            char *key = (char *)inference_key(run, fact);
            if (!g_hash_table_contains(counts, key))
                g_hash_table_insert(counts, key, g_new0(guint, 1));
            ++*(guint *)g_hash_table_lookup(counts, key);
        }
    }
    return counts;
}

/* `counts` may be NULL. A count becomes 0 once its note is given. */
static void report_inferences(Record *record, GHashTable *counts) {
    for (guint i = 0; i < record->facts->len; i++) {
        const Fact *fact = record->facts->pdata[i];
        guint *runs = fact->inferred && counts ? g_hash_table_lookup(counts, inference_key(record, fact)) : NULL;
        if (!fact->inferred || (runs && !*runs))
            continue;
        const char *note = fact->note ? fact->note : entries_where(fact->place);
        gboolean is_phrase = g_str_has_prefix(note, "from ") || g_str_has_prefix(note, "because ");
        finding_advise(
            findings_add(record->findings, "inferred", SEVERITY_NOTE, NULL, fact->place,
                         "'%s' is taken to be %s%s %s.%s", fact->key, entries_show(fact), is_phrase ? "," : ":", note,
                         runs && *runs > 1
                             ? text_intern(" This holds for %u runs of %s.", *runs, inference_scope(record, fact))
                             : ""),
            "If that is wrong, give it in briefing.yaml.");
        if (runs)
            *runs = 0;
    }
}

static void collect_findings(const Loader *loader) {
    Briefing *briefing = loader->briefing;
    g_autoptr(GHashTable) counts = count_inferences(loader);
    for (Section section = SECTION_SETTINGS; section < SECTION_COUNT; section++)
        for (guint i = 0; i < briefing->records[section]->len; i++) {
            Record *record = briefing->records[section]->pdata[i];
            const SectionSchema *schema = schema_section(section);
            report_inferences(record, section == SECTION_RUNS ? counts : NULL);
            findings_copy(briefing->findings, record->findings,
                          schema->is_list ? text_intern("%s.%s", schema->kind, record->id) : schema->kind);
        }
}

static int by_line(gconstpointer a, gconstpointer b, gpointer file) {
    const Place *first = &(*(Problem *const *)a)->place;
    const Place *second = &(*(Problem *const *)b)->place;
    guint first_line = first->file == file ? first->line : G_MAXUINT;
    guint second_line = second->file == file ? second->line : G_MAXUINT;
    return (first_line > second_line) - (first_line < second_line);
}

static void assemble(Loader *loader, const char *path, const char *within, const LoadOptions *options) {
    files_read(loader, within, options);
    accelerators_merge(loader);
    models_merge(loader);
    offers_collect(loader);
    fleet_check(loader);
    runs_collect(loader);
    nearby_files_complete(loader);
    workloads_collect(loader);
    links_check(loader);
    history_collect(loader);
    published_add_region(loader);
    published_add_references(loader);
    models_name_releases(loader);
    if (!loader->has_setup && !loader->problems->len && !options->allow_empty)
        check_not_empty(loader, path);
    if (!loader->has_setup)
        choose_settings(loader);
    models_add_unused(loader);
    collect_findings(loader);
}

Briefing *briefing_load(const char *path, const LoadOptions *options, Problems *problems) {
    GStatBuf status;
    if (g_stat(path, &status) != 0) {
        problems_add(problems, (Place){0}, "%s cannot be opened: %s. Check the path.", path, g_strerror(errno));
        return NULL;
    }
    const LoadOptions defaults = {0};
    options = options ? options : &defaults;
    g_autoptr(Problems) own = problems_new();
    g_autoptr(Loader) loader = loader_new(own);
    loader->date = options ? options->date : NULL;
    loader->today = options && options->today ? options->today : G_MAXINT;
    g_autofree char *file = briefing_find_file(path);
    gboolean is_folder = S_ISDIR(status.st_mode);
    g_autofree char *name = g_path_get_basename(file ? file : path);
    loader->has_setup = file != NULL;
    loader->briefing->folder = is_folder ? g_strdup(path) : g_path_get_dirname(path);
    if (!file || read_briefing_file(loader, file, options))
        assemble(loader, path, is_folder ? "." : name, options);
    if (loader->briefing->text) {
        g_ptr_array_sort_with_data(own, by_line, (gpointer)value_text(name).text);
        problems_quote(own, value_text(name).text, loader->briefing->text);
    }
    problems_copy(problems, own);
    return own->len ? NULL : g_steal_pointer(&loader->briefing);
}
