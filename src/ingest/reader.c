/* What comes of reading one file. */
#include "ingest/proof/proof.h"
#include "ingest/recognise.h"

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

void reading_free(Reading *reading) {
    g_ptr_array_unref(reading->records);
    g_ptr_array_unref(reading->findings);
    g_array_unref(reading->evidence);
    g_ptr_array_unref(reading->problems);
    g_free(reading);
}

static Reading *read_source(Source source, const char *disk_path, const char *name, const ReadOptions *options) {
    Reading *reading = reading_new(name, options);
    g_autoptr(Input) input = input_new(source, disk_path, reading->file);
    recognise(input, reading);
    return reading;
}

Reading *read_file(const char *disk_path, const char *name, const ReadOptions *options) {
    return read_source(source_open(disk_path), disk_path, name, options);
}

Reading *read_memory(const char *bytes, gsize length, const char *name, const ReadOptions *options) {
    return read_source(source_in_memory(bytes, length), NULL, name, options);
}
