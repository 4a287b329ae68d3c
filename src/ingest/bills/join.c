/* Makes one history of all the bills. A file that repeats another's rows is read again without them. */
#include "base/text.h"
#include "base/unit.h"
#include "ingest/bills/bill.h"
#include "ingest/io/found.h"

#include <math.h>

/* A bill of GPUs alone has no rows while none runs, so up to this many days without any are days of no use. */
enum { QUIET_DAYS = 7 };

static void read_without_repeats(Reading *reading, const char *repeated_file) {
    Bill *bill = bill_of(reading);
    Record *record = reading->records->pdata[0];
    g_autoptr(Input) input = input_new(found_open(reading->found), reading->found->disk_path, reading->file);
    input_source(input)->stated_charset = reading->options.encoding;
    bill_sum(bill, input, reading);
    if (input_source(input)->fault)
        problems_add(reading->problems, record->place, "%s", input_source(input)->fault);
    const BillRows *repeated = &bill->sums.repeated;
    if (!repeated->rows)
        return;
    g_autofree char *rows = format_number(repeated->rows, UNIT_COUNT, NULL, FORMAT_FULL);
    record_set_number(record, "repeated_rows", repeated->rows, place_line(reading->file, repeated->first_line));
    findings_add(record->findings, "counted-once", SEVERITY_NOTE, NULL, record_place(record, "repeated_rows"),
                 "%s of the rows of %s %s in %s too, and %s counted once.", bill->sums.all.rows ? rows : "All",
                 reading->file, repeated->rows == 1 ? "is" : "are",
                 repeated_file == reading->file ? "another export within it" : repeated_file,
                 repeated->rows == 1 ? "is" : "are");
}

static int by_day(const void *a, const void *b) {
    return (*(BillDay *const *)a)->day - (*(BillDay *const *)b)->day;
}

static GPtrArray *days_of_use(const GPtrArray *exports) {
    GPtrArray *days = g_ptr_array_new();
    for (guint i = 0; i < exports->len; i++) {
        GHashTableIter iterator;
        g_hash_table_iter_init(&iterator, ((BillExport *)exports->pdata[i])->days);
        for (void *day = NULL; g_hash_table_iter_next(&iterator, NULL, &day);)
            if (((BillDay *)day)->until_s > 0)
                g_ptr_array_add(days, day);
    }
    g_ptr_array_sort(days, by_day);
    return days;
}

/* Each day that has a row of use, from the first row's start to the last one's end. Each accelerator has that time. */
static void mark_time_covered(History *history, const GPtrArray *exports, int quiet_days, Place place) {
    g_autoptr(GPtrArray) days = days_of_use(exports);
    double first_s = INFINITY, last_s = 0;
    for (guint i = 0; i < days->len; i++) {
        first_s = fmin(first_s, ((BillDay *)days->pdata[i])->from_s);
        last_s = fmax(last_s, ((BillDay *)days->pdata[i])->until_s);
    }
    Track *covered = history_track(history, HISTORY_BILLED_COST, NULL, place);
    for (guint i = 0; i < days->len; i++) {
        int day = ((BillDay *)days->pdata[i])->day, before = i ? ((BillDay *)days->pdata[i - 1])->day : day - 1;
        double from_s = (day - before <= quiet_days + 1 ? before + 1.0 : day) * BILL_DAY_S;
        track_spread(covered, fmax(from_s, first_s), fmin((day + 1.0) * BILL_DAY_S, last_s), 0);
    }
    for (int pass = 0; pass < 2; pass++)
        for (guint t = 0; t < history->tracks->len; t++) {
            const Track *from = pass ? covered : history->tracks->pdata[t];
            Track *to = pass ? history->tracks->pdata[t] : covered;
            for (int hour = from->first_hour; hour < track_end(from); hour++)
                if (!isnan(track_at(from, hour)))
                    track_add(to, hour, 0);
        }
}

/* Only those that have paid for GPUs matter. */
static void add_commitments(History *history, const History *commitments) {
    g_autoptr(GHashTable) on_gpus = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < commitments->sums->len; i++) {
        const Sum *sum = commitments->sums->pdata[i];
        if (bill_category_named(sum->key.category) == BILL_SHARED_ON_GPUS)
            g_hash_table_add(on_gpus, (char *)sum->key.account);
    }
    for (guint i = 0; i < commitments->sums->len; i++) {
        const Sum *sum = commitments->sums->pdata[i];
        if (g_hash_table_contains(on_gpus, sum->key.account))
            history_sum(history, sum->key, sum->place)->amount += sum->amount;
    }
}

static History *add_up(const GPtrArray *bills, const GPtrArray *exports) {
    History *history = history_new();
    g_autoptr(History) commitments = history_new();
    gboolean has_other_use = FALSE;
    for (guint i = 0; i < bills->len; i++) {
        const BillSums *sums = &bill_of(bills->pdata[i])->sums;
        history_add(history, sums->history, NULL, NULL);
        history_add(commitments, sums->commitments, NULL, NULL);
        has_other_use |= sums->has_other_use;
    }
    add_commitments(history, commitments);
    const Record *first = ((Reading *)bills->pdata[0])->records->pdata[0];
    mark_time_covered(history, exports, has_other_use ? 0 : QUIET_DAYS, first->place);
    return history;
}

void bills_join(GPtrArray *readings) {
    g_autoptr(GPtrArray) bills = g_ptr_array_new();
    g_autoptr(GPtrArray) exports = g_ptr_array_new();
    for (guint i = 0; i < readings->len; i++) {
        const Bill *bill = bill_of(readings->pdata[i]);
        if (bill)
            g_ptr_array_add(bills, readings->pdata[i]);
        for (guint k = bill ? bill->exports->len : 0; k-- > 0;)
            g_ptr_array_add(exports, bill->exports->pdata[k]);
    }
    if (!bills->len)
        return;
    g_autoptr(GHashTable) repeating = bill_mark_repeats(exports);
    for (guint i = 0; i < bills->len; i++) {
        Reading *reading = bills->pdata[i];
        if (g_hash_table_contains(repeating, reading))
            read_without_repeats(reading, g_hash_table_lookup(repeating, reading));
        bill_check(bill_of(reading), reading->records->pdata[0]);
    }
    bills_check_together(bills);
    ((Reading *)bills->pdata[0])->history = add_up(bills, exports);
}
