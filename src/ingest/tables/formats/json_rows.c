/* JSON as tables. The objects of an array, or of a map whose values are all alike, are rows, and their keys are
 * headings. Rows that are grouped under other objects, as by provider or by day, make one table, and each row has its
 * groups' own values too. */
#include "base/date.h"
#include "base/text.h"
#include "ingest/tables/formats/formats.h"
#include "ingest/tables/measure.h"

#include <string.h>

#define DEEPEST 6
#define LONGEST_POINTER 400
#define MOST_TABLES 200

/* A value that is to go in a row. */
typedef struct {
    const char *heading, *text, *pointer; /* kept by the walk */
    gboolean exact;
} Item;

typedef struct {
    TableFile *file;
    GHashTable *tables;  /* the pointer of some rows, with a star for each index or key -> Table * */
    GHashTable *columns; /* the same with a heading after it -> its column, from 1 */
    GArray *items;       /* Item: those of the groups around, and then of the row */
    GStringChunk *strings;
    guint first;         /* the index in the file of the first item at the root */
    gboolean cites_rows; /* and not each value, whose pointers would fill memory in a long list */
} Walk;

typedef struct {
    const char *name; /* of the key that it is under; "" at the top */
    const char *pointer, *shape;
    guint depth;
    gboolean is_in_map;
} Position;

static gboolean is_object(json_object *value) {
    return json_object_is_type(value, json_type_object);
}

static gboolean is_list(json_object *value) {
    size_t count = json_object_is_type(value, json_type_array) ? json_object_array_length(value) : 0;
    return count && is_object(json_object_array_get_idx(value, 0));
}

/* Whether its keys are data, such as names or days: each holds a list of objects, or an object much like the last. */
static gboolean is_map(json_object *value) {
    guint alike = 0;
    json_object *last = NULL;
    if (!is_object(value))
        return FALSE;
    json_object_object_foreach(value, key, member) {
        if (*key == '_' || *key == '$')
            continue;
        if (!is_object(member) && !is_list(member))
            return FALSE;
        json_object *row = is_list(member) ? json_object_array_get_idx(member, 0) : member;
        int shared = 0;
        json_object_object_foreach(row, name, unused) {
            (void)unused;
            shared += json_object_object_get_ex(last, name, NULL);
        }
        alike += 2 * shared > json_object_object_length(row);
        last = row;
    }
    return 2 * alike >= (guint)json_object_object_length(value) && alike;
}

static const char *joined(const Walk *walk, const char *first, const char *mark, const char *second) {
    g_autofree char *both = g_strconcat(first, *first || *mark == '/' ? mark : "", second, NULL);
    return g_string_chunk_insert(walk->strings, both);
}

static const char *pointer_to(const Walk *walk, Position at, const char *key) {
    if (!strpbrk(key, "~/"))
        return joined(walk, at.pointer, "/", key);
    g_autoptr(GString) escaped = g_string_new(key);
    g_string_replace(escaped, "~", "~0", 0);
    g_string_replace(escaped, "/", "~1", 0);
    return joined(walk, at.pointer, "/", escaped->str);
}

static Position step(const Walk *walk, Position at, const char *key, gboolean is_data) {
    return (Position){is_data ? at.name : key, pointer_to(walk, at, key),
                      joined(walk, at.shape, "/", is_data ? "*" : key), at.depth + 1};
}

/* Google's APIs give an amount as its whole `units` and its `nanos`, neither of which is the price. */
static gboolean is_split_amount(json_object *value) {
    return json_object_object_get_ex(value, "nanos", NULL);
}

/* A list of plain values, such as a row's regions, is one cell. */
static void add_values(Walk *walk, json_object *object, Position at, const char *group) {
    json_object_object_foreach(object, key, value) {
        Item item = {joined(walk, group, " ", key), "", pointer_to(walk, at, key)};
        if (!is_split_amount(value) && is_object(value) && !*group && strlen(key) < LONGEST_POINTER && !is_map(value))
            add_values(walk, value, step(walk, at, key, FALSE), key);
        if (is_object(value) || is_list(value))
            continue;
        item.text = json_object_is_type(value, json_type_boolean) ? (json_object_get_boolean(value) ? "yes" : "no")
                    : value                                       ? json_object_get_string(value)
                                                                  : "";
        item.exact = json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
        g_array_append_val(walk->items, item);
    }
}

static gboolean is_flat(json_object *row) {
    json_object_object_foreach(row, key, value) {
        (void)key;
        if (is_object(value) || is_list(value))
            return FALSE;
    }
    return TRUE;
}

static void add_row(Walk *walk, json_object *object, Position at) {
    Table *table = g_hash_table_lookup(walk->tables, at.shape);
    if (!table && walk->file->tables->len == MOST_TABLES)
        table_file_fail(walk->file, (Place){0},
                        "Its JSON has more than the limit of " G_STRINGIFY(
                            MOST_TABLES) " kinds of row. Save the part that is needed.");
    if (walk->file->fault)
        return;
    if (!table) {
        table = table_file_add(walk->file);
        table->place.pointer = text_intern("%.*s", (int)(strstr(at.shape, "/*") - at.shape), at.shape);
        table->pointers = g_ptr_array_new();
        g_hash_table_insert(walk->tables, (char *)at.shape, table);
    }
    table->is_gathered |= at.depth > 2 || !is_flat(object) || at.is_in_map;
    guint row = MAX(table->rows->len, 1);
    for (const Item *item = (Item *)walk->items->data;
         item && item < (Item *)walk->items->data + walk->items->len && !walk->file->fault; item++) {
        g_autofree char *name = g_strconcat(at.shape, "\n", item->heading, NULL);
        guint column = GPOINTER_TO_UINT(g_hash_table_lookup(walk->columns, name));
        if (!column) {
            column = table->columns + 1;
            table_put(walk->file, table, 0, column - 1, (Cell){item->heading, 0, column});
            g_hash_table_insert(walk->columns, g_steal_pointer(&name), GUINT_TO_POINTER(column));
        }
        g_ptr_array_add(table->pointers,
                        g_string_chunk_insert(walk->file->strings, walk->cites_rows ? at.pointer : item->pointer));
        table_put(walk->file, table, row, column - 1,
                  (Cell){item->text, table->pointers->len, column, .exact = item->exact});
    }
}

static void walk_value(Walk *walk, json_object *value, Position at);

static void walk_members(Walk *walk, json_object *object, Position at) {
    json_object_object_foreach(object, key, value) {
        if (*key != '_')
            walk_value(walk, value, step(walk, at, key, FALSE));
    }
}

/* Any object may be a row, and a group of other rows. */
static void walk_row(Walk *walk, json_object *value, Position at) {
    guint held = walk->items->len;
    if (!is_object(value) || is_map(value) || strlen(at.pointer) > LONGEST_POINTER) {
        walk_value(walk, value, at);
        return;
    }
    add_values(walk, value, at, "");
    if (walk->items->len > held)
        add_row(walk, value, at);
    walk_members(walk, value, at);
    g_array_set_size(walk->items, held);
}

/* The keys under "providers" are each a provider. Those under no such name are known only by what they hold. */
static const char *heading_of_key(const Walk *walk, const char *key, Position at) {
    int day;
    if (date_parse(key, DATE_ORDER_UNKNOWN, &day) == DATE_OK)
        return "date";
    if (words_find(at.name, "providers clouds vendors regions instances") && at.name[strlen(at.name) - 1] == 's' &&
        !g_str_has_suffix(at.shape, "*"))
        return g_string_chunk_insert_len(walk->strings, at.name, (gssize)strlen(at.name) - 1);
    return g_str_has_suffix(at.shape, "*") ? "inner key" : "key";
}

static void walk_value(Walk *walk, json_object *value, Position at) {
    if (at.depth > DEEPEST || strlen(at.pointer) > LONGEST_POINTER || walk->file->fault)
        return;
    for (size_t i = 0; is_list(value) && i < json_object_array_length(value) && !walk->file->fault; i++) {
        char index[24];
        g_snprintf(index, sizeof index, "%zu", i + (at.depth ? 0 : walk->first));
        walk_row(walk, json_object_array_get_idx(value, i), step(walk, at, index, TRUE));
    }
    if (!is_map(value)) {
        if (is_object(value))
            walk_members(walk, value, at);
        return;
    }
    json_object_object_foreach(value, key, member) {
        Position inner = step(walk, at, key, TRUE);
        inner.is_in_map = TRUE;
        g_array_append_vals(walk->items, &(Item){heading_of_key(walk, key, at), key, inner.pointer}, 1);
        if (*key != '_' && *key != '$')
            walk_row(walk, member, inner);
        g_array_set_size(walk->items, walk->items->len - 1);
    }
}

static void load(TableFile *file, json_object *root, guint first, gboolean cites_rows) {
    g_autoptr(GHashTable) tables = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) columns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    Walk walk = {file, tables, columns, items, strings, first, cites_rows};
    Position top = {"", "", ""};
    if (is_object(root) && !is_map(root))
        add_values(&walk, root, top, "");
    for (guint i = 0; i < items->len; i++) {
        const Item *item = &g_array_index(items, Item, i);
        table_file_add_prose_at(file, joined(&walk, item->heading, ": ", item->text),
                                (Place){.pointer = intern(item->pointer)});
    }
    g_array_set_size(items, 0);
    walk_value(&walk, root, top);
}

void json_rows_load(TableFile *file, json_object *root) {
    load(file, root, 0, FALSE);
}

void json_rows_load_stretch(TableFile *file, json_object *root, guint first) {
    load(file, root, first, TRUE);
}
