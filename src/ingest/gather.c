/* Reads and hashes files on all cores, then sets copies aside and joins files that are one measurement. */
#include "ingest/gather.h"

#include "base/parallel.h"
#include "base/text.h"
#include "ingest/io/walk.h"
#include "ingest/recognise.h"

#include <string.h>

enum { PROGRESS_DELAY_US = G_USEC_PER_SEC, PROGRESS_INTERVAL_US = G_USEC_PER_SEC / 10 };

typedef struct {
    const GatherOptions *options;
    GPtrArray *readings;
    GPtrArray *disk_paths; /* one for each reading */
    const char **digests;
    GMutex lock; /* guards what follows */
    gint64 next_report_us;
    gint64 bytes;
    gint64 bytes_done;
    guint files_done;
} Gathering;

static void report_progress(Gathering *gathering, gint64 bytes, guint files) {
    if (!gathering->options->progress)
        return;
    g_mutex_lock(&gathering->lock);
    gathering->bytes_done += bytes;
    gathering->files_done += files;
    gint64 now_us = g_get_monotonic_time();
    if (now_us >= gathering->next_report_us) {
        gathering->next_report_us = now_us + PROGRESS_INTERVAL_US;
        double share = (double)gathering->bytes_done / (double)MAX(gathering->bytes, 1);
        gathering->options->progress(gathering->files_done, gathering->readings->len, MIN(share, 1));
    }
    g_mutex_unlock(&gathering->lock);
}

static void advance(gint64 bytes, void *data) {
    report_progress(data, bytes, 0);
}

static void read_one(Gathering *gathering, guint index) {
    Reading *reading = gathering->readings->pdata[index];
    const char *disk_path = gathering->disk_paths->pdata[index];
    gint64 unread = 0;
    if (disk_path) {
        g_autoptr(Input) input = input_new(source_open(disk_path), disk_path, reading->file);
        Source *source = input_source(input);
        source->watcher = (Watcher){advance, gathering};
        recognise(input, reading);
        unread = source->size - source->reached;
    }
    report_progress(gathering, unread, 1);
}

/* A checkpoint lying among the logs is not worth hashing, and its first bytes show that it is no log. */
static gboolean is_hashed_alongside(const char *disk_path) {
    Source source = source_open(disk_path);
    g_autoptr(Stream) stream = stream_new(&source, STREAM_STORED);
    char start[4096];
    gsize length = stream_read(stream, start, sizeof start);
    source_close(&source);
    return length == sizeof start && !memchr(start, '\0', length);
}

/* Each file is two tasks, so that a large log is read on one core while it is hashed on another. */
static void run_task(guint task, void *data) {
    Gathering *gathering = data;
    const char *disk_path = gathering->disk_paths->pdata[task / 2];
    if (task % 2 == 0)
        read_one(gathering, task / 2);
    else if (gathering->options->hash && disk_path && is_hashed_alongside(disk_path))
        gathering->digests[task / 2] = stream_digest(disk_path, STREAM_STORED);
}

static void finish_hash(guint index, void *data) {
    Gathering *gathering = data;
    Reading *reading = gathering->readings->pdata[index];
    reading->sha256 = gathering->digests[index];
    if (!reading->sha256 && !reading->reason)
        reading->sha256 = stream_digest(gathering->disk_paths->pdata[index], STREAM_STORED);
}

/* The same for files with the same content, so that only such files need to be compared. Never 0. */
static guint fingerprint(const Reading *reading) {
    guint hash = g_str_hash(reading->format);
    for (guint i = 0; i < reading->records->len; i++) {
        const Record *record = reading->records->pdata[i];
        for (guint j = 0; j < record->facts->len; j++) {
            const Fact *fact = record->facts->pdata[j];
            if (fact->value.kind == VALUE_NUMBER)
                hash = hash * 31 + g_double_hash(&fact->value.number) + fact->place.line;
        }
    }
    return hash | 1;
}

static void set_aside(Reading *copy, const Reading *original) {
    g_ptr_array_set_size(copy->records, 0);
    g_ptr_array_set_size(copy->findings, 0);
    copy->copy_of = original->file;
    copy->reason = text_intern("It has the same content as %s, which is counted once.", original->file);
}

/* A file that was named outright is always kept, so those come first. */
static void set_copies_aside(Gathering *gathering) {
    GPtrArray *readings = gathering->readings;
    g_autofree void **prints = g_new0(void *, readings->len);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) repeated = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < readings->len; i++) {
        const Reading *reading = readings->pdata[i];
        prints[i] = reading->records->len > 0 ? GUINT_TO_POINTER(fingerprint(reading)) : NULL;
        if (prints[i] && !g_hash_table_add(seen, prints[i]))
            g_hash_table_add(repeated, prints[i]);
    }
    g_autoptr(GHashTable) originals = g_hash_table_new(NULL, NULL);
    for (guint turn = 0; turn < 2 * readings->len; turn++) {
        guint i = turn % readings->len;
        Reading *reading = readings->pdata[i];
        if (reading->named != (turn < readings->len) || !g_hash_table_contains(repeated, prints[i]))
            continue;
        const char *digest = stream_digest(gathering->disk_paths->pdata[i], STREAM_TEXT);
        const Reading *original = g_hash_table_lookup(originals, digest);
        if (digest && !original)
            g_hash_table_insert(originals, (void *)digest, reading);
        else if (original && !reading->named && original->file != reading->file)
            set_aside(reading, original);
    }
}

static void add_wanted(Gathering *gathering, Wanted *wanted, GHashTable *known, Problems *problems) {
    g_autoptr(GPtrArray) files = walk(wanted, gathering->options, problems);
    const ReadOptions *options = &wanted->options;
    wanted->readings = g_ptr_array_new();
    for (guint i = 0; i < files->len; i++) {
        const Found *found = files->pdata[i];
        g_autofree char *key = g_strdup_printf("%d/%p/%s", MAX(options->warmup_steps, -1),
                                               (const void *)intern(options->pattern), found->name);
        Reading *reading = g_hash_table_lookup(known, key);
        if (!reading) {
            reading = reading_new(found->name, options);
            reading->reason = intern(found->reason);
            g_hash_table_insert(known, g_steal_pointer(&key), reading);
            g_ptr_array_add(gathering->readings, reading);
            g_ptr_array_add(gathering->disk_paths, found->reason ? NULL : g_strdup(found->disk_path));
            gathering->bytes += found->size;
        }
        reading->named |= found->named;
        g_ptr_array_add(wanted->readings, reading);
    }
}

GPtrArray *gather(Wanted *wanted, guint count, const GatherOptions *options, Problems *problems) {
    GPtrArray *readings = g_ptr_array_new_with_free_func((GDestroyNotify)reading_free);
    g_autoptr(GPtrArray) disk_paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Gathering gathering = {options, readings, disk_paths, .next_report_us = g_get_monotonic_time() + PROGRESS_DELAY_US};
    for (guint i = 0; i < count; i++)
        add_wanted(&gathering, &wanted[i], known, problems);

    g_autofree const char **digests = g_new0(const char *, readings->len);
    gathering.digests = digests;
    g_mutex_init(&gathering.lock);
    parallel_for(2 * readings->len, run_task, &gathering);
    g_mutex_clear(&gathering.lock);
    if (options->hash)
        parallel_for(readings->len, finish_hash, &gathering);

    set_copies_aside(&gathering);
    for (const Reader *const *reader = reader_registry; *reader; reader++)
        if ((*reader)->join)
            (*reader)->join(readings);
    return readings;
}
