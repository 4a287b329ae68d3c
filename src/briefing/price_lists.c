/* Chooses a few rows out of a cloud's thousands: the cheapest for each accelerator and provider. */
#include "base/text.h"
#include "briefing/loader.h"

#include <math.h>

/* The lists of `price_lists`, and the key of a row that each looks at. */
static const char *const filters[][2] = {
    {"providers", "provider"}, {"accelerators", "accelerator"}, {"regions", "region"}, {"instances", "instance"}};

static double price_per_gpu_hour(const Record *row) {
    const char *per = record_text(row, "per");
    double price = record_number(row, "price", INFINITY);
    if (per && g_str_has_prefix(per, "unit"))
        price /= record_number(row, "gpus_per_unit", 1);
    return record_number(row, "price_per_gpu_hour", price);
}

static gboolean is_match(Loader *loader, const char *key, const char *wanted, const char *text) {
    if (!text)
        return FALSE;
    g_autofree char *pattern = g_utf8_casefold(wanted, -1);
    g_autofree char *folded = g_utf8_casefold(text, -1);
    if (g_pattern_match_simple(pattern, folded))
        return TRUE;
    const GPtrArray *found = text_is(key, "accelerator") ? accelerators_match(loader, text, 0) : NULL;
    return found && found->len &&
           g_ptr_array_find((GPtrArray *)accelerators_match(loader, wanted, 0), found->pdata[0], NULL);
}

static void report_no_match(Loader *loader, const Fact *wanted, const char *key, const GArray *rows) {
    g_autoptr(GPtrArray) seen = g_ptr_array_new();
    for (guint i = 0; i < rows->len; i++) {
        const char *text = record_text(g_array_index(rows, Origin, i).record, key);
        if (text && !g_ptr_array_find(seen, text, NULL))
            g_ptr_array_add(seen, (gpointer)text);
    }
    g_autofree char *suggestion = text_suggest(wanted->value.text, seen);
    problems_add(loader->problems, wanted->place, "No row of the price lists has the %s '%s'. %s", key,
                 wanted->value.text, rows->len ? suggestion : "Add a price list to 'inputs'.");
}

/* Marks in `is_out` the rows that a list rules out. */
static void apply_filter(Loader *loader, const GArray *rows, guint filter, gboolean *is_out) {
    const char *key = filters[filter][1];
    g_autoptr(GPtrArray) wanted =
        record_list(briefing_single(loader->briefing, SECTION_PRICE_LISTS), filters[filter][0]);
    g_autofree gboolean *is_in = g_new0(gboolean, rows->len + 1);
    for (guint i = 0; i < wanted->len; i++) {
        const Fact *one = wanted->pdata[i];
        gboolean any = FALSE;
        for (guint k = 0; k < rows->len; k++)
            if (is_match(loader, key, one->value.text, record_text(g_array_index(rows, Origin, k).record, key)))
                any = is_in[k] = TRUE;
        if (!any)
            report_no_match(loader, one, key, rows);
    }
    for (guint k = 0; wanted->len && k < rows->len; k++)
        is_out[k] |= !is_in[k];
}

/* A row whose variant is unsure is kept apart, so that it never displaces one that is sure. */
static const char *group_of(Loader *loader, const Origin *row) {
    const char *name = record_text(row->record, "accelerator");
    const char *provider = record_text(row->record, "provider");
    const char *currency = record_text(row->record, "currency");
    const char *kind = record_text(row->record, "kind");
    const GPtrArray *found = accelerators_match(loader, name, 0);
    return text_intern("%s/%s/%s/%s", provider ? provider : row->reading->file,
                       found->len == 1 ? ((Record *)found->pdata[0])->id : name, currency ? currency : "",
                       kind ? kind : "");
}

static int by_price(gconstpointer a, gconstpointer b) {
    double first = price_per_gpu_hour(((const Origin *)a)->record);
    double second = price_per_gpu_hour(((const Origin *)b)->record);
    return (first > second) - (first < second);
}

GArray *price_lists_choose(Loader *loader, const GArray *rows) {
    g_autofree gboolean *is_out = g_new0(gboolean, rows->len + 1);
    for (guint i = 0; i < G_N_ELEMENTS(filters); i++)
        apply_filter(loader, rows, i, is_out);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < rows->len; i++) {
        const Origin *row = &g_array_index(rows, Origin, i);
        double price = price_per_gpu_hour(row->record);
        if (is_out[i] || !record_text(row->record, "accelerator") || !isfinite(price) || price <= 0)
            continue;
        const char *name = group_of(loader, row);
        if (!g_hash_table_contains(by_name, name)) {
            g_ptr_array_add(groups, g_array_new(FALSE, FALSE, sizeof(Origin)));
            g_hash_table_insert(by_name, (gpointer)name, groups->pdata[groups->len - 1]);
        }
        g_array_append_vals(g_hash_table_lookup(by_name, name), row, 1);
    }
    const Record *steering = briefing_single(loader->briefing, SECTION_PRICE_LISTS);
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(Origin));
    for (guint i = 0; i < groups->len; i++) {
        GArray *group = groups->pdata[i];
        g_array_sort(group, by_price);
        g_array_append_vals(chosen, group->data, (guint)fmin(record_number(steering, "keep", 1), group->len));
    }
    if (rows->len && !chosen->len && steering)
        problems_add(loader->problems, steering->place,
                     "No row of the price lists meets all of 'price_lists'. Widen or remove one of its lists.");
    return chosen;
}
