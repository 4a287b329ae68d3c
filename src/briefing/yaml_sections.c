/* Walks the briefing file's sections and keys. */
#include "base/charset.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "briefing/yaml_inputs.h"
#include "briefing/yaml_values.h"

#include <errno.h>
#include <string.h>

enum { ZERO_WIDTH_SPACE = 0x200B, BYTE_ORDER_MARK = 0xFEFF };

typedef struct {
    Loader *loader;
    GArray *values; /* TypedValue */
    Section section;
    Record *record;
} Walk;

static void complain(Walk *walk, const Node *node, const char *format, ...) G_GNUC_PRINTF(3, 4);

static void complain(Walk *walk, const Node *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    problems_add(walk->loader->problems, node->place, "%s", message);
    g_hash_table_add(walk->loader->faulty, walk->record);
}

static gboolean find_section(const char *name, Section *section) {
    for (*section = SECTION_REQUEST; *section < SECTION_COLLECTIVES; (*section)++)
        if (g_ascii_strcasecmp(schema_section(*section)->name, name) == 0)
            return TRUE;
    return FALSE;
}

static const Key *exact_key(Section section, const char *name) {
    const Key *key = schema_key(section, name);
    return key && text_is(key->name, name) ? key : NULL;
}

/* The keys that may be typed under `prefix`: "" gives id, base, other; "base." gives run, offer. */
static GPtrArray *keys_under(Section section, const char *prefix) {
    GPtrArray *names = g_ptr_array_new();
    for (const Key *key = schema_section(section)->keys; key->name; key++) {
        if (!g_str_has_prefix(key->name, prefix))
            continue;
        const char *rest = key->name + strlen(prefix);
        const char *name = text_intern("%.*s", (int)strcspn(rest, "."), rest);
        if (!g_ptr_array_find(names, name, NULL))
            g_ptr_array_add(names, (gpointer)name);
    }
    for (Section other = SECTION_REQUEST; other < SECTION_COLLECTIVES; other++)
        if (schema_section(other)->within == section)
            g_ptr_array_add(names, (gpointer)schema_section(other)->name);
    return names;
}

/* Where a key would be right, if it is only indented wrongly. */
static const char *home_of(const char *name) {
    Section section = SECTION_SETTINGS;
    if (find_section(name, &section))
        return schema_section(section)->within == SECTION_SETTINGS
                   ? "It belongs at the start of a line. "
                   : text_intern("It belongs under '%s'. ", schema_section(schema_section(section)->within)->name);
    static const Section homes[] = {SECTION_ASSUMPTIONS, SECTION_OFFERS, SECTION_RUNS, SECTION_NEED,
                                    SECTION_WORKLOADS,   SECTION_PLAN,   SECTION_FLEET};
    for (guint i = 0; i < G_N_ELEMENTS(homes); i++)
        if (exact_key(homes[i], name))
            return text_intern("It belongs under '%s'. ", schema_section(homes[i])->name);
    return "";
}

static void complain_of_stray(Walk *walk, const Node *key) {
    if (strchr(key->text, ':'))
        complain(walk, key, "'%s' is read as one word. Put a space after the colon.", key->text);
    else
        complain(walk, key,
                 "'%s' has no value. Inside { }, a comma ends a value: put one that holds a comma in quotes.",
                 key->text);
}

static void complain_of_key(Walk *walk, const Node *map, guint pair, const char *prefix) {
    const Node *key = node_key(map, pair);
    if (map->is_flow && node_value(map, pair)->kind == NODE_EMPTY) {
        complain_of_stray(walk, key);
        return;
    }
    g_autoptr(GPtrArray) names = keys_under(walk->section, prefix);
    g_autofree char *suggestion = text_suggest(key->text, names);
    const char *where = walk->section == SECTION_SETTINGS
                            ? "a briefing"
                            : text_intern("'%s'", *prefix ? text_intern("%.*s", (int)strlen(prefix) - 1, prefix)
                                                          : schema_section(walk->section)->name);
    complain(walk, key, "'%s' is not a key of %s. %s%s", key->text, where, home_of(key->text), suggestion);
}

static void add_value(Walk *walk, const Key *key, const char *name, const Node *node) {
    TypedValue value = {walk->section, walk->record, key, name, node};
    if (node->kind == NODE_TEXT)
        g_array_append_val(walk->values, value);
    else if (node->kind == NODE_MAP && key->unit == UNIT_TEXT)
        complain(walk, node, "%s takes text here. Put text that holds ': ' or starts with { in quotes.", name);
    else if (node->kind != NODE_EMPTY)
        complain(walk, node, "%s takes one value, not several. Give one, or put it in quotes if it is text.", name);
}

static const char *line_name(Walk *walk, const Key *key, const Node *name) {
    if (text_is(key->name, "fx")) {
        const char *code = currency_code(name->text);
        if (!code)
            complain(walk, name, "'%s' is not a currency. Give its three-letter code, such as EUR.", name->text);
        return code ? currency_meant(code, NULL) : NULL;
    }
    if (key->type != KEY_LINES || text_is_id(name->text))
        return name->text;
    g_autofree char *slug = text_slug(name->text);
    return intern(slug);
}

static void walk_lines(Walk *walk, const Key *key, const Node *map) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < node_pairs(map); i++) {
        const Node *name = node_key(map, i);
        const Node *value = node_value(map, i);
        const char *line = value->kind == NODE_EMPTY ? NULL : line_name(walk, key, name);
        const char *full = line ? text_intern("%s.%s", key->name, line) : NULL;
        if (value->kind == NODE_EMPTY && map->is_flow)
            complain_of_stray(walk, name);
        else if (value->kind == NODE_EMPTY)
            complain(walk, name, "'%s' has no value. Give one, or remove the line.", name->text);
        else if (full && !g_hash_table_add(seen, (gpointer)full))
            complain(walk, name, "'%s' would be named %s, as an earlier line is. Rename one.", name->text, line);
        else if (full)
            add_value(walk, key, full, value);
    }
}

/* YAML takes the colour in "accent: #1a6fb0" for a comment. */
static void check_lost_colour(Walk *walk, const Node *value) {
    if (g_regex_match_simple("^accent: +#[0-9a-f]{3,6}\\b", walk->loader->briefing->text,
                             G_REGEX_MULTILINE | G_REGEX_CASELESS, 0))
        complain(walk, value, "A # starts a comment. Put the colour in quotes.");
}

static void walk_sequence(Walk *walk, const Key *key, const char *name, const Node *list) {
    if (list->kind != NODE_LIST && list->kind != NODE_EMPTY)
        complain(walk, list, "%s takes a list of numbers. Write it as %s: [0.5, 1, 1.5].", name, name);
    if (list->kind == NODE_LIST && list->children->len > LIMIT_YAML_KEYS) {
        complain(walk, list, "%s has more than the limit of %d numbers. Average them in groups.", name,
                 LIMIT_YAML_KEYS);
        return;
    }
    for (guint i = 0; list->kind == NODE_LIST && i < list->children->len; i++)
        add_value(walk, key, text_intern("%s.%u", name, i + 1), list->children->pdata[i]);
}

static void walk_value(Walk *walk, const Key *key, const Node *value) {
    gboolean needs_names = key->type == KEY_MAP || key->type == KEY_VALUES;
    if (value->kind == NODE_EMPTY && text_is(key->name, "accent"))
        check_lost_colour(walk, value);
    else if (key->policy & KEY_IS_SEQUENCE)
        walk_sequence(walk, key, key->name, value);
    else if (value->kind == NODE_MAP && (needs_names || key->type == KEY_LINES))
        walk_lines(walk, key, value);
    else if (needs_names && value->kind != NODE_EMPTY)
        complain(walk, value, "%s takes named values. Write it as %s: {name: value}.", key->name, key->name);
    else if (value->kind == NODE_LIST && key->type == KEY_LIST)
        for (guint i = 0; i < value->children->len; i++)
            add_value(walk, key, key->name, value->children->pdata[i]);
    else
        add_value(walk, key, key->name, value);
}

static void walk_section(Walk *walk, Section section, const Node *node);

static void walk_keys(Walk *walk, const Node *map, const char *prefix) {
    for (guint i = 0; i < node_pairs(map); i++) {
        const char *typed = node_key(map, i)->text;
        const Node *value = node_value(map, i);
        g_autofree char *lower = g_ascii_strdown(typed, -1);
        const char *name = text_intern("%s%s", prefix, lower);
        const Key *key = exact_key(walk->section, name);
        Section inner = SECTION_SETTINGS;
        gboolean is_side = walk->section == SECTION_COMPARISONS && text_among(name, "base other");
        if (walk->section == SECTION_SETTINGS && text_is(name, "inputs"))
            continue;
        if (key)
            walk_value(walk, key, value);
        else if (find_section(name, &inner) && schema_section(inner)->within == walk->section)
            walk_section(walk, inner, value);
        else if (is_side && value->kind == NODE_MAP)
            walk_keys(walk, value, text_intern("%s.", name));
        else if (is_side)
            complain(walk, value, "Write %s as {run: ID, offer: ID}, with either or both.", name);
        else if (walk->section == SECTION_SCENARIOS && strchr(name, '.') && value->kind != NODE_EMPTY)
            add_value(walk, schema_key(SECTION_SCENARIOS, "set"), text_intern("set.%s", typed), value);
        else
            complain_of_key(walk, map, i, prefix);
    }
}

static Walk begin_entry(const Walk *outer, Section section, const Node *node) {
    Record *record =
        record_new(schema_section(section)->kind, node->place, section == SECTION_OFFERS ? BASIS_QUOTED : BASIS_STATED);
    g_ptr_array_add(outer->loader->briefing->records[section], record);
    return (Walk){outer->loader, outer->values, section, record};
}

/* `section` is NULL for a note that is only a text. */
static void walk_note(const Walk *outer, const Node *section, const Node *text) {
    Walk walk = begin_entry(outer, SECTION_NOTES, section ? section : text);
    if (section)
        add_value(&walk, schema_key(SECTION_NOTES, "section"), "section", section);
    add_value(&walk, schema_key(SECTION_NOTES, "text"), "text", text);
}

static void walk_entry(Walk *outer, Section section, const Node *node) {
    if (node->kind == NODE_MAP) {
        Walk walk = begin_entry(outer, section, node);
        walk_keys(&walk, node, "");
    } else if (node->kind == NODE_TEXT && section == SECTION_NOTES) {
        walk_note(outer, NULL, node);
    } else if (node->kind != NODE_EMPTY) {
        complain(outer, node,
                 "%s '%s' takes keys and values. Write each as 'key: value', with a space after the colon.",
                 schema_section(section)->is_list ? "An entry of" : "The section", schema_section(section)->name);
    }
}

static void walk_section(Walk *walk, Section section, const Node *node) {
    const SectionSchema *schema = schema_section(section);
    if (schema->is_list && node->kind == NODE_LIST)
        for (guint i = 0; i < node->children->len; i++)
            walk_entry(walk, section, node->children->pdata[i]);
    else if (section == SECTION_NOTES && node->kind == NODE_MAP && !node_find(node, "text"))
        for (guint i = 0; i < node_pairs(node); i++)
            walk_note(walk, node_key(node, i), node_value(node, i));
    else if (schema->is_list && node->kind == NODE_MAP && node_pairs(node) && !node_find(node, "id") &&
             node_value(node, 0)->kind == NODE_MAP)
        complain(walk, node, "'%s' is a list. Start each entry with '- id: %s'.", schema->name,
                 node_key(node, 0)->text);
    else if (!schema->is_list && node->kind == NODE_LIST)
        complain(walk, node, "'%s' is not a list. Remove the '- ' before its keys.", schema->name);
    else if (node->kind != NODE_MAP || node_pairs(node))
        walk_entry(walk, section, node);
}

/* A newer format's keys would all be reported as unknown, which would only mislead. */
static gboolean is_known_version(Loader *loader, const Node *root) {
    const Node *version = node_find(root, "version");
    double number = 0;
    if (!version || version->kind != NODE_TEXT || !number_scan(version->text, &number) || number <= BRIEFING_VERSION)
        return TRUE;
    problems_add(loader->problems, version->place,
                 "This briefing is of version %s, and this gpubrief reads version %d. Use a newer gpubrief.",
                 version->text, BRIEFING_VERSION);
    return FALSE;
}

/* Text pasted from a page or a mail brings other line ends and spaces, and Markdown's fences. Lines keep their numbers.
 */
static char *without_paste_marks(const char *text) {
    GString *clean = g_string_new("");
    while (*text) {
        gboolean starts_line = clean->len == 0 || clean->str[clean->len - 1] == '\n';
        gunichar letter = g_utf8_get_char(text);
        if (starts_line && strncmp(text, "```", 3) == 0) {
            text += strcspn(text, "\r\n");
            continue;
        }
        gboolean is_unseen =
            letter == ZERO_WIDTH_SPACE || letter == BYTE_ORDER_MARK || (letter == '\r' && text[1] == '\n');
        if (g_unichar_type(letter) == G_UNICODE_SPACE_SEPARATOR)
            g_string_append_c(clean, ' ');
        else if (!is_unseen)
            g_string_append_unichar(clean, letter == '\r' ? '\n' : letter);
        text = g_utf8_next_char(text);
    }
    return g_string_free(clean, FALSE);
}

static char *read_text(const char *disk_path, Place place, Problems *problems) {
    gsize length = 0;
    g_autofree char *bytes = file_read(disk_path, LIMIT_BRIEFING_BYTES, &length);
    if (!bytes && (errno == EINVAL || errno == EFBIG)) {
        problems_add(problems, place,
                     "A briefing must be an ordinary file of at most %lld MiB. Move long lists into "
                     "a table, and name that in 'inputs'.",
                     LIMIT_BRIEFING_BYTES / MEBIBYTE);
        return NULL;
    }
    if (!bytes) {
        problems_add(problems, place, "The file cannot be opened: %s. Check its permissions.", g_strerror(errno));
        return NULL;
    }
    g_autofree char *decoded = charset_decode(bytes, length, NULL);
    if (!decoded) {
        problems_add(problems, place, "This is not a text file. Save the briefing as plain text, in UTF-8.");
        return NULL;
    }
    return without_paste_marks(decoded);
}

static void check_id(Loader *loader, Section section, const Record *record, guint number) {
    const SectionSchema *schema = schema_section(section);
    const char *id = record_text(record, "id");
    const Record *earlier = entries_find(loader, section, id);
    Place place = record_place(record, "id");
    g_autofree char *slug = id ? text_slug(id) : NULL;
    gboolean can_be_made = record_fact(record, "file") || section == SECTION_ACCEPT || section == SECTION_NOTES ||
                           section == SECTION_ORDERS;
    if (earlier)
        problems_add(loader->problems, place, "The id '%s' is already used on line %u. Give each its own.", id,
                     earlier->place.line);
    else if (id && !text_is_id(id))
        problems_add(loader->problems, place,
                     "'%s' cannot be an id, which holds at most 100 letters, digits, - and _. Try '%s'.", id, slug);
    else if (!id && !can_be_made && !g_hash_table_contains(loader->faulty, record))
        problems_add(loader->problems, place, "This entry of '%s' has no id. Add one, such as 'id: %s-%u'.",
                     schema->name, schema->kind, number);
}

/* Typed ids are given out first, so that one that is made never takes theirs. */
static void settle_ids(Loader *loader, Section section) {
    const GPtrArray *records = loader->briefing->records[section];
    for (guint i = 0; i < records->len; i++) {
        Record *record = records->pdata[i];
        check_id(loader, section, record, i + 1);
        if (record_fact(record, "id"))
            entries_name(loader, section, record, record_text(record, "id"));
    }
    const char *stem = section == SECTION_ACCEPT ? "limit" : schema_section(section)->kind;
    for (guint i = 0; i < records->len; i++) {
        Record *record = records->pdata[i];
        const char *file = record_text(record, "file");
        g_autofree char *made = file ? entries_id_of_path(file, 1) : g_strdup_printf("%s-%u", stem, i + 1);
        if (!record->id)
            entries_name(loader, section, record, made);
    }
}

gboolean yaml_sections_read(Loader *loader, const char *disk_path, const char *name) {
    Briefing *briefing = loader->briefing;
    briefing->text = read_text(disk_path, place_line(name, 0), loader->problems);
    g_autoptr(Tree) tree = briefing->text ? tree_parse(briefing->text, name, loader->problems) : NULL;
    if (!tree)
        return FALSE;
    if (!tree->root || tree->root->kind != NODE_MAP) {
        problems_add(loader->problems, tree->root ? tree->root->place : place_line(name, 0),
                     "%s A briefing has lines such as 'title: ...' and 'runs:'; 'gpubrief init' writes one.",
                     tree->root ? "This is not a briefing." : "The file is empty.");
        return FALSE;
    }
    if (!is_known_version(loader, tree->root))
        return FALSE;
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(TypedValue));
    Walk top = {.loader = loader, .values = values};
    walk_entry(&top, SECTION_SETTINGS, tree->root);
    values_read(loader, values);
    yaml_inputs_read(loader, node_find(tree->root, "inputs"));
    for (Section section = SECTION_ACCELERATORS; section < SECTION_COLLECTIVES; section++)
        settle_ids(loader, section);
    return TRUE;
}
