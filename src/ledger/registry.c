#include "ledger/registry.h"

#include "base/text.h"

#include <string.h>

static const char *const role_names[] = {"input",     "result", "step",  "flow",  "balance",
                                         "attribute", "link",   "group", "series"};

static void kind_free(void *data) {
    Kind *kind = data;
    g_ptr_array_unref(kind->entities);
    g_ptr_array_unref(kind->columns);
    g_hash_table_unref(kind->figures);
    g_hash_table_unref(kind->links);
    g_array_unref(kind->tables);
    g_free(kind);
}

GPtrArray *kinds_new(void) {
    return g_ptr_array_new_with_free_func(kind_free);
}

Kind *kinds_find(const GPtrArray *kinds, const char *name) {
    for (guint i = 0; i < kinds->len; i++)
        if (text_is(((Kind *)kinds->pdata[i])->name, name))
            return kinds->pdata[i];
    return NULL;
}

void kind_declare(Kind *kind, Column column) {
    Column *held = g_memdup2(&column, sizeof column);
    g_ptr_array_add(kind->columns, held);
    GHashTable *names = column.role <= COLUMN_BALANCE                               ? kind->figures
                        : column.role == COLUMN_LINK || column.role == COLUMN_GROUP ? kind->links
                                                                                    : NULL;
    if (names && !g_hash_table_contains(names, held->name))
        g_hash_table_insert(names, (char *)held->name, held);
}

const Column *kind_figure(const Kind *kind, const char *name) {
    return kind ? g_hash_table_lookup(kind->figures, name) : NULL;
}

const Column *kind_link(const Kind *kind, const char *name) {
    return kind ? g_hash_table_lookup(kind->links, name) : NULL;
}

/* Cuts the next field off a line whose fields are parted by `mark`. "" past the last. */
static char *next_field(char **rest, const char *mark) {
    char *field = strsep(rest, mark);
    return field ? g_strstrip(field) : "";
}

static void add_kind(GPtrArray *kinds, char *line) {
    Kind *kind = g_new(Kind, 1);
    const char *name = intern(next_field(&line, "|"));
    *kind = (Kind){name,
                   intern(next_field(&line, "|")),
                   g_ptr_array_new(),
                   g_ptr_array_new_with_free_func(g_free),
                   g_hash_table_new(g_str_hash, g_str_equal),
                   g_hash_table_new(g_str_hash, g_str_equal),
                   g_array_new(FALSE, FALSE, sizeof(Table))};
    const char *key = next_field(&line, "|");
    kind->prefix = *key ? text_intern("%.*s", (int)strcspn(key, "."), key) : name;
    g_ptr_array_add(kinds, kind);
}

static Column parse_column(const char *role, char *line) {
    Column column = {.name = intern(next_field(&line, "|"))};
    while (column.role < COLUMN_SERIES && !text_is(role, role_names[column.role]))
        column.role++;
    const char *unit = next_field(&line, "|");
    column.label = intern(next_field(&line, "|"));
    if (column.role >= COLUMN_LINK)
        column.target = intern(unit);
    if (!text_is(role, role_names[column.role]) || !*column.label ||
        (!column.target && !unit_from_code(unit, &column.unit)))
        g_error("The registry's line for '%s' needs a role, a unit and a label", column.name);
    return column;
}

/* `names` is "option: Cash flow, order": the kinds, each with any schedule for its monthly rows. */
static void declare_in(GPtrArray *kinds, const char *names, Column column) {
    g_autofree char *copy = g_strdup(names);
    for (char *rest = copy; rest;) {
        char *entry = next_field(&rest, ",");
        Kind *kind = kinds_find(kinds, next_field(&entry, ":"));
        if (!kind)
            g_error("The registry has no kind for '%s' in '%s'", column.name, names);
        column.schedule = intern(entry ? g_strstrip(entry) : kind->title);
        kind_declare(kind, column);
    }
}

static Kind *next_kind(const GPtrArray *kinds, char **line) {
    const char *name = next_field(line, "|");
    Kind *kind = kinds_find(kinds, name);
    if (!kind)
        g_error("The registry has no kind '%s'", name);
    return kind;
}

static Column *declared_figure(const Kind *kind, const char *name) {
    Column *column = g_hash_table_lookup(kind->figures, name);
    if (!column)
        g_error("The registry has no figure '%s' for the kind '%s'", name, kind->name);
    return column;
}

/* `table` gives the sheet and the position. */
static void add_table(GPtrArray *kinds, Table table, char *line) {
    Kind *kind = next_kind(kinds, &line);
    table.title = intern(next_field(&line, "|"));
    char *openers = next_field(&line, "|");
    table.openers = intern(openers);
    while (openers && *openers)
        declared_figure(kind, next_field(&openers, " "));
    g_array_append_val(kind->tables, table);
}

static void mark_chiefs(GPtrArray *kinds, char *line) {
    const Kind *kind = next_kind(kinds, &line);
    for (char *names = next_field(&line, "|"); names;)
        declared_figure(kind, next_field(&names, " "))->chief = TRUE;
}

static void begin_sheet(Table *table, char *line) {
    table->sheet = intern(next_field(&line, "|"));
    table->purpose = intern(next_field(&line, "|"));
}

void kinds_declare(GPtrArray *kinds, const char *text) {
    g_autofree char *copy = g_strdup(text);
    const char *names = "";
    Table table = {0};
    for (char *rest = copy; rest; table.position++) {
        char *line = next_field(&rest, "\n");
        const char *role = next_field(&line, " ");
        if (text_is(role, "kind"))
            add_kind(kinds, line);
        else if (text_is(role, "in"))
            names = line;
        else if (text_is(role, "sheet"))
            begin_sheet(&table, line);
        else if (text_is(role, "table"))
            add_table(kinds, table, line);
        else if (text_is(role, "chief"))
            mark_chiefs(kinds, line);
        else if (*role && *role != '#')
            declare_in(kinds, names, parse_column(role, line));
    }
}
