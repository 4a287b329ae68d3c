/* Chooses a few rows out of a cloud's thousands: the cheapest for each accelerator and provider. */
#include "base/date.h"
#include "base/limits.h"
#include "base/text.h"
#include "briefing/loader.h"
#include "ingest/tables/prices/book.h"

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
            if (is_match(loader, key, one->value.text, record_text(g_array_index(rows, Origin, k).record, key)) ||
                (text_is(key, "provider") &&
                 is_match(loader, key, one->value.text,
                          record_text(g_array_index(rows, Origin, k).record, "printed_provider"))))
                any = is_in[k] = TRUE;
        if (!any)
            report_no_match(loader, one, key, rows);
    }
    for (guint k = 0; wanted->len && k < rows->len; k++)
        is_out[k] |= !is_in[k];
}

/* A row whose variant is unsure is kept apart, so that it never displaces one that is sure. */
static const char *accelerator_of(Loader *loader, const Record *row) {
    const char *name = record_text(row, "accelerator");
    const GPtrArray *found = accelerators_match(loader, name, 0);
    return found->len == 1 ? ((Record *)found->pdata[0])->id : name;
}

static const char *group_of(Loader *loader, const Origin *row) {
    const char *provider = record_text(row->record, "provider");
    const char *currency = record_text(row->record, "currency");
    const char *kind = record_text(row->record, "kind");
    return text_intern("%s/%s/%s/%s/%.0f", provider ? provider : row->reading->file,
                       accelerator_of(loader, row->record), currency ? currency : "", kind ? kind : "",
                       record_number(row->record, "term_months", 0));
}

/* A doubtful price is chosen only where there is no other. */
static int by_price(gconstpointer a, gconstpointer b) {
    const Record *one = ((const Origin *)a)->record, *other = ((const Origin *)b)->record;
    double first = price_per_gpu_hour(one), second = price_per_gpu_hour(other);
    int doubt = record_is_doubtful(one) - record_is_doubtful(other);
    return doubt ? doubt : (first > second) - (first < second);
}

static int briefing_day(const Loader *loader) {
    const char *typed =
        loader->date ? loader->date : record_text(briefing_single(loader->briefing, SECTION_SETTINGS), "date");
    int day = 0;
    return typed && date_parse(typed, DATE_ORDER_UNKNOWN, &day) == DATE_OK ? day : loader->today;
}

/* A long list, or one with prices of several dates, holds more than its records: it is asked for what is wanted. */
static GArray *recall_rows(Loader *loader, const GArray *shown) {
    const Record *steering = briefing_single(loader->briefing, SECTION_PRICE_LISTS);
    g_autoptr(GPtrArray) regions = record_list(steering, "regions"), instances = record_list(steering, "instances");
    PriceQuery query = {regions, instances, (guint)fmin(record_number(steering, "keep", 1), LIMIT_TABLE_ENTRIES),
                        briefing_day(loader)};
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Origin));
    for (guint i = 0; i < shown->len; i++) {
        const Origin *row = &g_array_index(shown, Origin, i);
        if (!row->reading->book)
            g_array_append_val(rows, *row);
        if (!row->reading->book || (i && row[-1].reading == row->reading))
            continue;
        GPtrArray *recalled = price_book_recall(row->reading->book, &query);
        for (guint k = 0; k < recalled->len; k++)
            g_array_append_vals(rows, &(Origin){row->reading, recalled->pdata[k]}, 1);
        g_ptr_array_extend_and_steal(loader->retired, recalled);
    }
    return rows;
}

/* Catalogs whose folders are all that name their clouds share one id for each accelerator, and briefings refer to it.
 * The cheapest has it, and the others have ids of their own. */
static void part_shared_ids(Loader *loader, GArray *chosen) {
    g_autoptr(GHashTable) cheapest = g_hash_table_new(NULL, NULL);
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < chosen->len; i++) {
            Origin *row = &g_array_index(chosen, Origin, i);
            if (!record_fact(row->record, "printed_provider"))
                continue;
            const char *name = accelerator_of(loader, row->record);
            const Origin *best = g_hash_table_lookup(cheapest, name);
            if (!pass && (!best || by_price(row, best) < 0))
                g_hash_table_insert(cheapest, (char *)name, row);
            if (!pass || row->reading == best->reading)
                continue;
            Record *copy = record_copy(row->record);
            record_remove(copy, "printed_provider");
            g_ptr_array_add(loader->retired, copy);
            row->record = copy;
        }
    }
}

GArray *price_lists_choose(Loader *loader, const GArray *shown) {
    g_autoptr(GArray) rows = recall_rows(loader, shown);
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
    part_shared_ids(loader, chosen);
    return chosen;
}
