/* Reads one file of a bill into its record. */
#include "ingest/bills/bill.h"

#include "base/text.h"

static void free_bill(void *data) {
    Bill *bill = data;
    g_ptr_array_unref(bill->exports);
    bill_sums_clear(&bill->sums);
    g_free(bill);
}

Bill *bill_of(const Reading *reading) {
    return reading->free_tally == free_bill && reading->records->len ? reading->tally : NULL;
}

static void set_sum(Record *record, const char *key, double amount, const BillRows *rows, const char *what) {
    Fact *fact = record_set_number(record, key, amount,
                                   rows->rows ? place_line(record->place.file, rows->first_line) : record->place);
    if (rows->rows > 1)
        fact->note = text_intern("sum of %u %s", rows->rows, what);
}

static void add_record(const Bill *bill, Input *input, Reading *reading) {
    const BillSums *sums = &bill->sums;
    Record *record = reading_add(reading, "bill", input_line(input, sums->all.first_line));
    record_set_number(record, "rows", sums->all.rows, record->place);
    set_sum(record, "gpu_hours", sums->used.amount, &sums->used, "rows of GPU use");
    if (sums->unused.amount > 0)
        set_sum(record, "unused_gpu_hours", sums->unused.amount, &sums->unused, "rows of unused GPUs");
    if (sums->has_currencies) {
        findings_add(reading->findings, "left-out", SEVERITY_NOTE, reading->file, record->place,
                     "%s has several currencies, so each is added up apart and the file has no total.", reading->file);
        return;
    }
    record_set_text(record, "currency", sums->currency, record->place);
    set_sum(record, "billed_cost", sums->all.amount, &sums->all, "rows");
    set_sum(record, "effective_cost", sums->all.other_amount, &sums->all, "rows");
    set_sum(record, "gpu_cost", sums->used.other_amount, &sums->used, "rows of GPU use");
    if (sums->unused.rows)
        set_sum(record, "unused_gpu_cost", sums->unused.other_amount, &sums->unused, "rows of unused GPUs");
}

void bill_read(Input *input, Reading *reading, const BillLayout *layout) {
    Bill *bill = g_new(Bill, 1);
    *bill = (Bill){layout, .exports = g_ptr_array_new_with_free_func((GDestroyNotify)bill_export_free)};
    reading->tally = bill;
    reading->free_tally = free_bill;
    bill_find_spelling(bill, input);
    bill_sum(bill, input, reading);
    if (reading->problems->len)
        return;
    if (bill->sums.all.rows)
        add_record(bill, input, reading);
    else if (bill->exports->len)
        reading->reason = text_intern("It is a bill with no rows. %s", layout->export_advice);
}
