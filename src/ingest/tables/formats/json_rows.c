/* A JSON array of flat objects as a table: the keys are its headings, and each object is a row. */
#include "base/text.h"
#include "ingest/tables/formats/formats.h"

static gboolean is_container(json_object *value) {
    return json_object_is_type(value, json_type_object) || json_object_is_type(value, json_type_array);
}

/* A list of plain values within an object, such as its regions, is still one cell. */
static gboolean is_flat(json_object *object) {
    if (!json_object_is_type(object, json_type_object))
        return FALSE;
    json_object_object_foreach(object, key, value) {
        (void)key;
        if (json_object_is_type(value, json_type_object) || (is_container(value) && json_object_array_length(value) &&
                                                             is_container(json_object_array_get_idx(value, 0))))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_table(json_object *array) {
    size_t count = json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
    for (size_t i = 0; i < count; i++)
        if (!is_flat(json_object_array_get_idx(array, i)))
            return FALSE;
    return count > 0;
}

static Cell cell_of(json_object *value, guint row, guint column) {
    Cell cell = {value ? json_object_get_string(value) : "", row, column + 1};
    if (json_object_is_type(value, json_type_boolean))
        cell.text = json_object_get_boolean(value) ? "yes" : "no";
    cell.exact = json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
    return cell;
}

static void add_table(TableFile *file, json_object *array, const char *pointer) {
    Table *table = table_file_add(file);
    table->place.pointer = intern(pointer);
    g_autoptr(GHashTable) columns = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint row = 1; row <= json_object_array_length(array) && !file->fault; row++) {
        json_object_object_foreach(json_object_array_get_idx(array, row - 1), key, value) {
            if (!g_hash_table_contains(columns, key)) {
                guint count = g_hash_table_size(columns);
                table_put(file, table, 0, count, (Cell){key, 0, count + 1});
                g_hash_table_insert(columns, key, GUINT_TO_POINTER(count));
            }
            guint column = GPOINTER_TO_UINT(g_hash_table_lookup(columns, key));
            table_put(file, table, row, column, cell_of(value, row, column));
        }
    }
}

void json_rows_load(TableFile *file, json_object *root) {
    if (is_table(root))
        add_table(file, root, "");
    if (!json_object_is_type(root, json_type_object))
        return;
    json_object_object_foreach(root, key, value) {
        g_autofree char *line =
            value && !is_container(value) ? g_strdup_printf("%s: %s", key, json_object_get_string(value)) : NULL;
        if (line)
            table_file_add_prose(file, line);
        else if (is_table(value))
            add_table(file, value, text_intern("/%s", key));
    }
}
