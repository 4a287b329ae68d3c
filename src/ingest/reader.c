/* What comes of reading one file. */
#include "ingest/reader.h"

#include "ingest/proof/proof.h"

Reading *reading_new(const char *name, const ReadOptions *options) {
    Reading *reading = g_new0(Reading, 1);
    g_autofree char *valid_name = g_utf8_make_valid(name, -1);
    reading->file = intern(valid_name);
    reading->options = options ? *options : (ReadOptions){.warmup_steps = -1};
    reading->options.pattern = intern(reading->options.pattern);
    reading->records = records_new();
    reading->findings = findings_new();
    reading->evidence = g_array_new(FALSE, TRUE, sizeof(Evidence));
    reading->problems = problems_new();
    return reading;
}

Record *reading_add(Reading *reading, const char *kind, Place place) {
    Record *record = record_new(kind, place, BASIS_MEASURED);
    record->format = reading->format;
    g_ptr_array_add(reading->records, record);
    return record;
}

void reading_clear(Reading *reading) {
    if (reading->book)
        reading->free_book(g_steal_pointer(&reading->book));
    if (reading->tally)
        reading->free_tally(g_steal_pointer(&reading->tally));
    g_clear_pointer(&reading->history, history_unref);
    g_ptr_array_set_size(reading->records, 0);
    g_ptr_array_set_size(reading->findings, 0);
    g_array_set_size(reading->evidence, 0);
    g_ptr_array_set_size(reading->problems, 0);
    reading->format = reading->reason = NULL;
}

void reading_free(Reading *reading) {
    reading_clear(reading);
    g_ptr_array_unref(reading->records);
    g_ptr_array_unref(reading->findings);
    g_array_unref(reading->evidence);
    g_ptr_array_unref(reading->problems);
    g_free(reading);
}
