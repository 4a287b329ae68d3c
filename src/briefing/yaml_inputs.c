#include "briefing/yaml_inputs.h"

#include "base/charset.h"
#include "base/text.h"
#include "briefing/yaml_values.h"
#include "ingest/options.h"
#include "ingest/tables/headings/heading.h"

#include <string.h>

/* What a column of a quotation may hold, besides a key. */
#define COLUMN_WORDS "ignore quantity price list_price discount amount description"
/* And a column of usage. */
#define USAGE_WORDS "time start end submitted duration job team user cluster node gpus gpu_hours capacity waiting"

static const char *const entry_keys[] = {"path", "as", "sheet", "pages", "columns", "encoding", "defaults"};
static const Section default_sections[] = {SECTION_OFFERS, SECTION_RUNS, SECTION_ACCELERATORS};
/* Keys that say how to read a file, and belong to nothing in it. */
static const Key reading_keys[] = {
    {"doubtful", KEY_BOOLEAN, UNIT_TEXT, RANGE_ANY, "Doubtful", "yes no"},
    {"timezone", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "Time zone"},
    {"cluster", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "Cluster"},
    {"shards_per_gpu", KEY_NUMBER, UNIT_NUMBER, RANGE_AT_LEAST_ONE, "Shards of one GPU"},
    {"metric", KEY_CHOICE, UNIT_TEXT, RANGE_ANY, "Metric", "allocated capacity waiting utilisation power"},
};

typedef struct {
    Loader *loader;
    Record *record;
    Record *defaults; /* under their own keys, while they are being read */
    GArray *values;   /* TypedValue, for `defaults` */
} EntryWalk;

static gboolean is_text(EntryWalk *walk, const char *key, const Node *value) {
    if (value->kind != NODE_TEXT)
        problems_add(walk->loader->problems, value->place, "'%s' takes one value. Give one, or remove the key.", key);
    return value->kind == NODE_TEXT;
}

static const Key *find_default_key(const char *name, Section *section) {
    for (gsize i = 0; i < G_N_ELEMENTS(default_sections); i++)
        if (schema_key(default_sections[i], name) && !text_is(name, "file"))
            return schema_key(*section = default_sections[i], name);
    *section = SECTION_OFFERS;
    for (gsize i = 0; i < G_N_ELEMENTS(reading_keys); i++)
        if (text_is(name, reading_keys[i].name))
            return &reading_keys[i];
    return NULL;
}

static char *suggest_key(const char *typed, const char *const *own, gsize count) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (gsize i = 0; i < count; i++)
        g_ptr_array_add(names, (char *)own[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(reading_keys); i++)
        g_ptr_array_add(names, (char *)reading_keys[i].name);
    for (gsize i = 0; i < G_N_ELEMENTS(default_sections); i++)
        g_ptr_array_extend_and_steal(names, schema_key_names(default_sections[i]));
    return text_suggest(typed, names);
}

static void add_default(EntryWalk *walk, const char *name, const Node *key, const Node *value) {
    TypedValue typed = {.record = walk->defaults, .name = intern(name), .node = value};
    typed.key = find_default_key(name, &typed.section);
    g_autofree char *suggestion = typed.key ? NULL : suggest_key(name, NULL, 0);
    if (!typed.key)
        problems_add(walk->loader->problems, key->place,
                     "'%s' is not a key of an offer, a run or an accelerator, so it cannot have a default. %s",
                     key->text, suggestion);
    else if (typed.key->type == KEY_LINES && value->kind == NODE_MAP && !strchr(name, '.'))
        for (guint i = 0; i < node_pairs(value); i++) {
            g_autofree char *line = text_slug(node_key(value, i)->text);
            add_default(walk, text_intern("%s.%s", name, line), node_key(value, i), node_value(value, i));
        }
    else if (is_text(walk, name, value))
        g_array_append_val(walk->values, typed);
}

static void add_column(EntryWalk *walk, const Node *heading, const Node *value) {
    if (!is_text(walk, heading->text, value))
        return;
    g_autofree char *meaning = g_ascii_strdown(value->text, -1);
    Section section = SECTION_OFFERS;
    gboolean is_known = text_among(meaning, COLUMN_WORDS " id " USAGE_WORDS) || find_default_key(meaning, &section);
    for (int topic = 0; topic < TOPIC_COUNT && !is_known; topic++)
        is_known = heading_read(topic, meaning).key != NULL;
    g_auto(GStrv) words = g_strsplit(COLUMN_WORDS, " ", -1);
    g_autofree char *suggestion = is_known ? NULL : suggest_key(meaning, (const char **)words, g_strv_length(words));
    if (is_known)
        record_set_text(walk->record, text_intern("columns.%s", heading->text), meaning, value->place);
    else
        problems_add(walk->loader->problems, value->place,
                     "'%s' is not what a column can hold, which is a key, a usual heading or 'ignore'. %s", value->text,
                     suggestion);
}

static void add_kind(EntryWalk *walk, const Node *value) {
    g_autofree char *slug = g_strdelimit(text_slug(value->text), "_", '-');
    const char *kind = text_is(slug, "quotation")   ? "quote"
                       : text_is(slug, "datasheet") ? "spec-sheet"
                       : text_is(slug, "usage")     ? "usage-table"
                                                    : slug;
    g_autoptr(GPtrArray) kinds = options_list_kinds();
    g_autofree char *suggestion = text_suggest(kind, kinds);
    if (g_ptr_array_find_with_equal_func(kinds, kind, g_str_equal, NULL))
        record_set_text(walk->record, "as", kind, value->place);
    else
        problems_add(walk->loader->problems, value->place, "'%s' is not a kind of file that gpubrief reads. %s",
                     value->text, suggestion);
}

static gboolean are_pages(const char *text) {
    g_auto(GStrv) ranges = g_strsplit(text, ",", -1);
    for (char **range = ranges; *range; range++) {
        g_auto(GStrv) ends = g_strsplit(*range, "-", 2);
        guint64 page = 1;
        for (char **end = ends; *end; end++)
            if (!g_ascii_string_to_unsigned(g_strstrip(*end), 10, page, G_MAXINT, &page, NULL))
                return FALSE;
        if (!*ends)
            return FALSE;
    }
    return *ranges != NULL;
}

static void add_pages(EntryWalk *walk, const Node *value) {
    g_autoptr(GString) pages = g_string_new(value->kind == NODE_TEXT ? value->text : "");
    for (guint i = 0; value->kind == NODE_LIST && i < value->children->len; i++) {
        const Node *item = value->children->pdata[i];
        g_string_append_printf(pages, "%s%s", i ? ", " : "", item->kind == NODE_TEXT ? item->text : "");
    }
    g_string_replace(pages, "–", "-", 0);
    if (are_pages(pages->str))
        record_set_text(walk->record, "pages", pages->str, value->place);
    else
        problems_add(walk->loader->problems, value->place,
                     "These are not pages. Count them from 1, and write them as 3, 2-4 or [2-4, 7].");
}

static void add_text(EntryWalk *walk, const char *name, const Node *value) {
    if (text_is(name, "as"))
        add_kind(walk, value);
    else if (text_is(name, "encoding") && !charset_is_known(value->text))
        problems_add(walk->loader->problems, value->place,
                     "'%s' is not an encoding. Give a name that 'iconv -l' lists, such as utf-8, windows-1252 or "
                     "shift_jis.",
                     value->text);
    else
        record_set_text(walk->record, name, value->text, value->place);
}

static void add_map(EntryWalk *walk, const char *name, const Node *map) {
    gboolean is_columns = text_is(name, "columns");
    if (map->kind != NODE_MAP)
        problems_add(walk->loader->problems, map->place, "'%s' takes named values. Write it as %s: {%s}.", name, name,
                     is_columns ? "Your Price: price" : "per: gpu-hour");
    for (guint i = 0; map->kind == NODE_MAP && i < node_pairs(map); i++) {
        g_autofree char *lower = g_ascii_strdown(node_key(map, i)->text, -1);
        if (is_columns)
            add_column(walk, node_key(map, i), node_value(map, i));
        else
            add_default(walk, lower, node_key(map, i), node_value(map, i));
    }
}

static void add_key(EntryWalk *walk, const Node *key, const Node *value) {
    g_autofree char *lower = g_ascii_strdown(key->text, -1);
    const char *name = text_is(lower, "file") ? "path" : lower;
    Section section = SECTION_OFFERS;
    if (text_among(name, "columns defaults")) {
        add_map(walk, name, value);
    } else if (text_is(name, "pages")) {
        add_pages(walk, value);
    } else if (text_among(name, "path as sheet encoding")) {
        if (is_text(walk, name, value))
            add_text(walk, name, value);
    } else if (find_default_key(name, &section)) {
        add_default(walk, name, key, value);
    } else {
        g_autofree char *suggestion = value->kind == NODE_EMPTY
                                          ? g_strdup("Inside { }, put a value that holds a comma in quotes.")
                                          : suggest_key(name, entry_keys, G_N_ELEMENTS(entry_keys));
        problems_add(walk->loader->problems, key->place, "'%s' is not a key of an entry of 'inputs'. %s", key->text,
                     suggestion);
    }
}

static void read_map(Loader *loader, Record *record, const Node *map) {
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(TypedValue));
    Record *defaults = record_new("defaults", map->place, BASIS_STATED);
    g_ptr_array_add(loader->retired, defaults);
    EntryWalk walk = {loader, record, defaults, values};
    for (guint i = 0; i < node_pairs(map); i++)
        add_key(&walk, node_key(map, i), node_value(map, i));
    values_read(loader, values);
    for (guint i = 0; i < defaults->facts->len; i++) {
        const Fact *fact = defaults->facts->pdata[i];
        record_put(record, text_intern("defaults.%s", fact->key), fact);
    }
    findings_copy(loader->briefing->findings, defaults->findings, "briefing");
}

static void read_entry(Loader *loader, const Node *node) {
    g_autoptr(Record) record = record_new("input", node->place, BASIS_STATED);
    if (node->kind == NODE_TEXT)
        record_set_text(record, "path", node->text, node->place);
    else if (node->kind == NODE_MAP)
        read_map(loader, record, node);
    if (record_fact(record, "path"))
        g_ptr_array_add(loader->input_entries, g_steal_pointer(&record));
    else if (node->kind != NODE_EMPTY)
        problems_add(loader->problems, node->place,
                     "This entry of 'inputs' has no path. Write it as a path, or as {path: quotes.csv, as: quote}.");
}

void yaml_inputs_read(Loader *loader, const Node *inputs) {
    if (inputs && inputs->kind != NODE_LIST)
        read_entry(loader, inputs);
    for (guint i = 0; inputs && inputs->kind == NODE_LIST && i < inputs->children->len; i++)
        read_entry(loader, inputs->children->pdata[i]);
}
