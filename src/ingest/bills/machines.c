#include "ingest/bills/machines.h"

#include "base/text.h"
#include "ingest/tables/prices/gpu_name.h"
#include "ingest/tables/prices/instances.h"
#include "records/catalog.h"

#include <string.h>

enum { MOST_REMEMBERED = 50000, LONGEST_TEXT = 400 };

#define AWS_TYPE "(?<![a-z0-9])(?:p|gr?|dl|trn|inf)[0-9][a-z0-9-]*\\.(?:[0-9]*x?large|metal)"
#define AZURE_SIZE                                                                                                     \
    "(?<![a-z0-9])N[CDVG]C?[0-9]{1,3}(?-i:[a-z]*)(?:[ _]?(?:xl|ndr|[a-z]{1,6}[0-9]{1,4}(?:bse|x)?))*(?![a-z0-9])"
#define GOOGLE_HOST "(?<![a-z0-9])(?<family>[ag][2-4]x?) ?(?<grade>ultra|plus|mega)? (?:instance )?(?:core|ram|cpu)\\b"
#define SURCHARGE                                                                                                      \
    "licen[sc]|\\bEBS|software|\\bEMR\\b|MapReduce|management|\\bDBU|Databricks|workstation|marketplace|storage|"      \
    "disk|\\bSSD\\b|surcharge"

/* The forms that Google fits, where a name alone leaves several. Its hosts go by their machine family. */
static const char *const google_forms[][2] = {{"a100", "a100-sxm-40"},
                                              {"a10080gb", "a100-sxm-80"},
                                              {"h10080gb", "h100-sxm"},
                                              {"h200141gb", "h200-sxm"},
                                              {"v100", "v100-sxm-16"},
                                              {"a2", "a100-sxm-40"},
                                              {"a3", "h100-sxm"},
                                              {"a3plus", "h100-sxm"},
                                              {"a3mega", "h100-sxm"},
                                              {"a3ultra", "h200-sxm"},
                                              {"a4", "b200"},
                                              {"a4x", "gb200"},
                                              {"g2", "l4"},
                                              {"g4", "rtx-pro-6000"}};

struct Machines {
    Instances *instances;
    GPtrArray *others; /* the types whose GPUs the catalog does not describe */
    GpuNames *names;
    GRegex *type, *host, *surcharge, *metered, *google;
    GHashTable *answers;
    const char *last_text; /* a key of `answers`, or NULL */
    const Machine *last;
    Machine stated;
    Machine completed;
};

static GRegex *compile(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
}

Machines *machines_new(const Record *entry) {
    Machines *machines = g_new(Machines, 1);
    *machines = (Machines){instances_new(),
                           catalog_table("other-instances", "instance"),
                           gpu_names_new(),
                           compile(AWS_TYPE "|" AZURE_SIZE),
                           compile(GOOGLE_HOST),
                           compile(SURCHARGE),
                           compile("gpu|\\btpu|nvidia"),
                           compile("running in|attached to|commitment v|\\btesla\\b|^reserved"),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                           .stated = {.accelerator = record_text(entry, "defaults.accelerator"),
                                      .gpus = record_number(entry, "defaults.gpus_per_unit", 0)}};
    return machines;
}

void machines_free(Machines *machines) {
    GRegex *patterns[] = {machines->type, machines->host, machines->surcharge, machines->metered, machines->google};
    for (gsize i = 0; i < G_N_ELEMENTS(patterns); i++)
        g_regex_unref(patterns[i]);
    instances_free(machines->instances);
    g_ptr_array_unref(machines->others);
    gpu_names_free(machines->names);
    g_hash_table_unref(machines->answers);
    g_free(machines);
}

gboolean machines_is_surcharge(const Machines *machines, const char *text) {
    return g_regex_match(machines->surcharge, text, 0, NULL);
}

static char *letters_and_digits(const char *text) {
    GString *kept = g_string_new(NULL);
    for (; *text; text++)
        if (g_ascii_isalnum(*text))
            g_string_append_c(kept, g_ascii_tolower(*text));
    return g_string_free(kept, FALSE);
}

static const char *google_form(const char *name) {
    g_autofree char *key = letters_and_digits(name);
    for (gsize i = 0; i < G_N_ELEMENTS(google_forms); i++)
        if (text_is(key, google_forms[i][0]))
            return intern(google_forms[i][1]);
    return NULL;
}

static Machine of_type(const Machines *machines, const char *type) {
    g_autofree char *key = letters_and_digits(type);
    const Record *known = instances_find(machines->instances, type);
    known = known ? known : records_find(machines->others, key);
    if (known)
        return (Machine){intern(type), record_text(known, "accelerator"), record_number(known, "gpus", 0)};
    gboolean is_stated = machines->stated.accelerator && machines->stated.gpus > 0;
    return (Machine){intern(type), is_stated ? machines->stated.accelerator : NULL, machines->stated.gpus};
}

static Machine of_host(const GMatchInfo *match) {
    g_autofree char *family = g_match_info_fetch_named(match, "family");
    g_autofree char *grade = g_match_info_fetch_named(match, "grade");
    g_autofree char *name = g_strconcat(family, grade, NULL);
    const char *accelerator = google_form(name);
    return accelerator ? (Machine){intern(name), accelerator, .is_host = TRUE} : (Machine){0};
}

static Machine of_name(Machines *machines, const char *text) {
    GpuName found = gpu_names_find(machines->names, text);
    if (!found.name)
        return (Machine){0};
    const char *form = g_regex_match(machines->google, text, 0, NULL) ? google_form(found.name) : NULL;
    return (Machine){found.name, form ? form : found.name, MAX(found.count, 1)};
}

static Machine search(Machines *machines, const char *text) {
    g_autoptr(GMatchInfo) type = NULL;
    g_autoptr(GMatchInfo) host = NULL;
    if (!g_utf8_validate(text, -1, NULL) || machines_is_surcharge(machines, text))
        return (Machine){0};
    if (g_regex_match(machines->type, text, 0, &type)) {
        g_autofree char *name = g_match_info_fetch(type, 0);
        return of_type(machines, name);
    }
    if (g_regex_match(machines->host, text, 0, &host))
        return of_host(host);
    return g_regex_match(machines->metered, text, 0, NULL) ? of_name(machines, text) : (Machine){0};
}

static void look_up(Machines *machines, const char *text) {
    void *key = NULL, *machine = NULL;
    if (!g_hash_table_lookup_extended(machines->answers, text, &key, &machine)) {
        if (g_hash_table_size(machines->answers) >= MOST_REMEMBERED)
            g_hash_table_remove_all(machines->answers);
        Machine found = search(machines, text);
        g_hash_table_insert(machines->answers, key = g_strdup(text), machine = g_memdup2(&found, sizeof found));
    }
    machines->last_text = key;
    machines->last = machine;
}

const Machine *machines_find(Machines *machines, const char *text) {
    if (!*text || strlen(text) > LONGEST_TEXT)
        return NULL;
    if (!machines->last_text || strcmp(text, machines->last_text) != 0)
        look_up(machines, text);
    return machines->last->type ? machines->last : NULL;
}

const Machine *machines_complete(Machines *machines, const Machine *machine, double gpus, const char *accelerator) {
    if (!machine || machine->accelerator || !(gpus > 0))
        return machine;
    g_autofree char *family = g_strndup(machine->type, strcspn(machine->type, "."));
    machines->completed = (Machine){machine->type, value_text(*accelerator ? accelerator : family).text, gpus};
    return &machines->completed;
}

const Machine *machines_host_of(Machines *machines, const Machine *host, const char *type) {
    const Record *known = *type ? instances_find(machines->instances, type) : NULL;
    if (!known)
        return host;
    machines->completed = (Machine){host->type, record_text(known, "accelerator"), .is_host = TRUE};
    return &machines->completed;
}
