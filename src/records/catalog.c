/* Reads the compiled-in tables, which have one row a line. */
#include "records/catalog.h"

#include "base/assets.h"
#include "base/cells.h"
#include "base/number.h"
#include "base/text.h"

static void set_cell(Record *record, const char *key, const char *text) {
    double number = 0;
    const char *end = number_scan(text, &number);
    if (text_is(key, "aliases")) {
        g_auto(GStrv) aliases = g_strsplit(text, ";", -1);
        for (char **alias = aliases; *alias; alias++)
            record_append(record, key, value_text(*alias), record->place);
    } else if (end && !*end) {
        record_set_number(record, key, number, record->place);
    } else if (*text) {
        record_set_text(record, key, text, record->place);
    }
}

static const char *cell_under(const Cells *header, const Cells *cells, const char *key) {
    for (guint i = 0; i < header->items->len; i++)
        if (text_is(cells_at(header, i), key))
            return cells_at(cells, i);
    return NULL;
}

GPtrArray *catalog_table(const char *name, const char *kind) {
    GPtrArray *records = records_new();
    g_autofree char *path = g_strdup_printf("inputs/catalog/%s.csv", name);
    const Asset *asset = asset_find(path);
    g_return_val_if_fail(asset, records);
    g_auto(GStrv) lines = g_strsplit(asset->data, "\n", -1);
    g_autoptr(Cells) header = cells_new();
    g_autoptr(Cells) cells = cells_new();
    guint columns = cells_split(header, lines[0], ',');
    for (char **line = lines + 1; *line; line++) {
        if (cells_split(cells, *line, ',') != columns)
            continue;
        Record *record = record_new(kind, place_citation(cell_under(header, cells, "source")), BASIS_CATALOG);
        record->id = intern(cell_under(header, cells, "id"));
        for (guint i = 0; i < columns; i++)
            set_cell(record, cells_at(header, i), cells_at(cells, i));
        g_ptr_array_add(records, record);
    }
    return records;
}

Catalog *catalog_new(void) {
    Catalog *catalog = g_new0(Catalog, 1);
    catalog->accelerators = catalog_table("accelerators", "accelerator");
    catalog->models = catalog_table("models", "model");
    catalog->regions = catalog_table("regions", "region");
    catalog->references = catalog_table("references", "reference");
    return catalog;
}

void catalog_free(Catalog *catalog) {
    if (!catalog)
        return;
    g_ptr_array_unref(catalog->accelerators);
    g_ptr_array_unref(catalog->models);
    g_ptr_array_unref(catalog->regions);
    g_ptr_array_unref(catalog->references);
    g_free(catalog);
}

GPtrArray *catalog_names(const Record *record) {
    GPtrArray *names = g_ptr_array_new();
    if (record->id)
        g_ptr_array_add(names, (gpointer)record->id);
    for (guint i = 0; i < record->facts->len; i++) {
        const Fact *fact = record->facts->pdata[i];
        if (fact->value.kind == VALUE_TEXT && (text_is(fact->key, "name") || text_is(fact->key, "aliases")))
            g_ptr_array_add(names, (gpointer)fact->value.text);
    }
    return names;
}

gboolean catalog_looks_sparse(double tflops, double dense_tflops) {
    return ABS(tflops / (2 * dense_tflops) - 1) <= 0.05;
}
