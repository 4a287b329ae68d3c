/* Which rows of several exports are the same charges. The parts of one export share hours but no rows, and two exports
 * of one month share rows but not always their costs, so rows are matched by what they are for. */
#include "ingest/bills/bill.h"

#include <string.h>

/* One export's share of a day. */
typedef struct {
    BillExport *export;
    BillDay *day;
} Share;

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Formats stay together. Then comes Azure's amortized view, and then the export that reaches later. Of two that end
 * together, the later name is the likelier to be the later version. */
static int by_preference(const void *first, const void *second) {
    const BillExport *a = *(BillExport *const *)first, *b = *(BillExport *const *)second;
    int order = strcmp(a->layout->reader->format, b->layout->reader->format);
    order = order ? order : COMPARE(b->is_amortised, a->is_amortised);
    order = order ? order : COMPARE(b->last_s, a->last_s);
    order = order ? order : COMPARE(b->rows, a->rows);
    return order ? order : strcmp(b->reading->file, a->reading->file);
}

static guint hash_item(gconstpointer key) {
    return (guint)(*(const guint64 *)key >> BILL_TERMS_BITS);
}

static gboolean is_same_item(gconstpointer a, gconstpointer b) {
    return *(const guint64 *)a >> BILL_TERMS_BITS == *(const guint64 *)b >> BILL_TERMS_BITS;
}

/* Where most of a day's rows are repeats, it is an earlier version, and a row that was restated is one too. A
 * negation that the later version no longer has goes once all that it could cancel has gone. */
static void mark_rows(Share share, GHashTable *rows, GHashTable *items, GHashTable *repeating) {
    const GArray *keys = share.day->keys;
    guint same = 0;
    for (guint i = 0; i < keys->len; i++) {
        const BillExport *other = g_hash_table_lookup(rows, &g_array_index(keys, guint64, i));
        if (other && !same++)
            g_hash_table_insert(repeating, share.export->reading, (char *)other->reading->file);
    }
    if (!same)
        return;
    guint8 *is_repeat = share.day->is_repeat = g_new0(guint8, keys->len);
    guint charges = 0, repeats = 0;
    for (guint i = 0; i < keys->len; i++) {
        const guint64 *key = &g_array_index(keys, guint64, i);
        gboolean is_charge = !(*key & BILL_KEY_NEGATES);
        is_repeat[i] = g_hash_table_contains(is_charge && 2 * same >= keys->len ? items : rows, key);
        charges += is_charge;
        repeats += is_charge && is_repeat[i];
    }
    if (charges && repeats == charges)
        memset(is_repeat, TRUE, keys->len);
}

/* The same bill in two formats has no rows in common, but it has its accounts. */
static void mark_accounts(Share share, const BillExport *other, GHashTable *repeating) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, share.export->accounts);
    for (void *account = NULL; g_hash_table_iter_next(&iterator, &account, NULL);) {
        if (!g_hash_table_contains(other->accounts, account))
            continue;
        g_hash_table_add(share.export->shared_accounts, account);
        share.day->is_in_other_format = TRUE;
        g_hash_table_insert(repeating, share.export->reading, (char *)other->reading->file);
    }
}

static void mark_day(G_GNUC_UNUSED void *day, void *value, void *repeating) {
    const GArray *shares = value;
    g_autoptr(GHashTable) rows = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) items = g_hash_table_new(hash_item, is_same_item);
    for (guint s = 0; s < shares->len; s++) {
        Share share = g_array_index(shares, Share, s);
        mark_rows(share, rows, items, repeating);
        for (const Share *other = &g_array_index(shares, Share, 0); other->export->layout != share.export->layout;
             other++)
            if (other->day->until_s > 0)
                mark_accounts(share, other->export, repeating);
        for (guint i = 0; s + 1 < shares->len && i < share.day->keys->len; i++) {
            guint64 *key = &g_array_index(share.day->keys, guint64, i);
            if (share.day->is_repeat && share.day->is_repeat[i])
                continue;
            if (!g_hash_table_contains(rows, key))
                g_hash_table_insert(rows, key, share.export);
            if (!(*key & BILL_KEY_NEGATES))
                g_hash_table_add(items, key);
        }
    }
}

GHashTable *bill_mark_repeats(GPtrArray *exports) {
    g_autoptr(GHashTable) days = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    g_ptr_array_sort(exports, by_preference);
    for (guint i = 0; i < exports->len; i++) {
        Share share = {exports->pdata[i]};
        GHashTableIter iterator;
        g_hash_table_iter_init(&iterator, share.export->days);
        for (void *number = NULL, *day = NULL; g_hash_table_iter_next(&iterator, &number, &day);) {
            if (!g_hash_table_contains(days, number))
                g_hash_table_insert(days, number, g_array_new(FALSE, FALSE, sizeof(Share)));
            share.day = day;
            g_array_append_val(g_hash_table_lookup(days, number), share);
        }
    }
    GHashTable *repeating = g_hash_table_new(NULL, NULL);
    g_hash_table_foreach(days, mark_day, repeating);
    return repeating;
}
