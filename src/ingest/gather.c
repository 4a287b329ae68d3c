/* Finds files, reads and hashes them on all cores, and joins those that are one measurement. */
#include "ingest/gather.h"

#include "base/parallel.h"
#include "base/text.h"
#include "ingest/copies.h"
#include "ingest/io/containers.h"
#include "ingest/io/walk.h"
#include "ingest/proof/unread.h"
#include "ingest/recognise.h"

#include <string.h>

enum { PROGRESS_DELAY_US = G_USEC_PER_SEC, PROGRESS_INTERVAL_US = G_USEC_PER_SEC / 10 };

typedef struct {
    const GatherOptions *options;
    GPtrArray *readings;
    GPtrArray *files; /* the Found * of each reading */
    int *is_skipped;  /* for each, set atomically once its reading has come to nothing */
    GMutex lock;      /* guards what follows */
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

/* A file that was only found never stops the build: it is skipped whole, for its first problem. */
static void skip_for_problem(Reading *reading) {
    const Problem *problem = reading->problems->pdata[0];
    g_autofree char *place = problem->place.file ? place_describe(problem->place) : g_strdup(reading->file);
    const char *reason = text_intern("%s: %s", place, problem->message), *format = reading->format;
    reading_clear(reading);
    reading->reason = reason;
    reading->format = format;
    reading->seems_to_hold = UNREAD_ANYTHING;
}

/* Of a container, only an e-mail has anything of its own to read, and not if only an attachment was asked for. */
static gboolean has_own_content(const Found *found) {
    return !found->format || (text_is(found->format, "email") && !found->member);
}

static void read_one(Gathering *gathering, guint index) {
    Reading *reading = gathering->readings->pdata[index];
    const Found *found = gathering->files->pdata[index];
    gint64 unread = found->size;
    if (!reading->reason && has_own_content(found)) {
        g_autoptr(Input) input = input_new(found_open(found), found->disk_path, reading->file);
        Source *source = input_source(input);
        source->watcher = (Watcher){advance, gathering};
        recognise(input, reading);
        unread -= source->reached;
    }
    if (!reading->named && reading->problems->len > 0)
        skip_for_problem(reading);
    g_atomic_int_set(&gathering->is_skipped[index], reading->reason && !found->format);
    report_progress(gathering, unread, 1);
}

typedef struct {
    Source source;
    const int *is_skipped;
} Hashing;

static void stop_if_skipped(G_GNUC_UNUSED gint64 bytes, void *data) {
    Hashing *hashing = data;
    if (g_atomic_int_get(hashing->is_skipped))
        source_fail(&hashing->source, "It is skipped.");
}

static void hash_one(Gathering *gathering, guint index) {
    const Found *found = gathering->files->pdata[index];
    if (!gathering->options->hash || found->reason)
        return;
    Hashing hashing = {found_open(found), &gathering->is_skipped[index]};
    hashing.source.watcher = (Watcher){stop_if_skipped, &hashing};
    ((Reading *)gathering->readings->pdata[index])->sha256 = stream_digest(&hashing.source, STREAM_STORED);
    source_close(&hashing.source);
}

/* Each file is two tasks, so that a large log is read on one core while it is hashed on another. */
static void run_task(guint task, void *data) {
    (task % 2 == 0 ? read_one : hash_one)(data, task / 2);
}

/* A container counts as read if anything in it was. Members follow their container, so the last are settled first. */
static void settle_skipped(Gathering *gathering) {
    g_autoptr(GHashTable) fruitful = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) reasons = g_hash_table_new(g_str_hash, g_str_equal); /* a container -> its first member */
    for (guint i = gathering->readings->len; i-- > 0;) {
        Reading *reading = gathering->readings->pdata[i];
        const Found *found = gathering->files->pdata[i];
        if (!reading->named || g_hash_table_contains(fruitful, found->name))
            unread_warn(reading);
        const Reading *first = g_hash_table_lookup(reasons, found->name);
        if (g_hash_table_contains(fruitful, found->name) && !found->reason) {
            reading->format = reading->records->len ? reading->format : intern(found->format);
            reading->reason = NULL;
        } else if (!reading->reason && !has_own_content(found)) {
            reading->reason = first ? text_intern("Nothing in it can be used. %s: %s", first->file, first->reason)
                                    : "It holds no files.";
        }
        reading->sha256 = reading->reason ? NULL : reading->sha256;
        if (found->container && (!reading->reason || reading->copy_of || text_is(reading->options.as, "ignore")))
            g_hash_table_add(fruitful, found->container->name);
        else if (found->container)
            g_hash_table_insert(reasons, found->container->name, reading);
    }
}

/* For each file's name, the index of the most particular Wanted that says how to read it, plus one. */
static GHashTable *find_entries(const Wanted *wanted, const GPtrArray *lists) {
    GHashTable *entries = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < lists->len; i++) {
        const GPtrArray *files = lists->pdata[i];
        for (guint k = 0; wanted[i].options.entry && k < files->len; k++) {
            const Found *found = files->pdata[k];
            guint other = GPOINTER_TO_UINT(g_hash_table_lookup(entries, found->name));
            if (!found->member && (!other || found->named || files->len <= ((GPtrArray *)lists->pdata[other - 1])->len))
                g_hash_table_insert(entries, found->name, GUINT_TO_POINTER(i + 1));
        }
    }
    return entries;
}

static ReadOptions choose_options(const Wanted *all, const Wanted *wanted, const Found *found, GHashTable *entries) {
    guint entry = GPOINTER_TO_UINT(g_hash_table_lookup(entries, found->name));
    gboolean is_own = found->named && wanted->options.entry && !found->member;
    ReadOptions options = is_own ? wanted->options : entry ? all[entry - 1].options : (ReadOptions){0};
    if (found->named && !is_own && text_is(options.as, "ignore"))
        options = (ReadOptions){0};
    options.warmup_steps = MAX(wanted->options.warmup_steps, -1);
    options.pattern = intern(wanted->options.pattern);
    return options;
}

/* The one reading of this file with these options. */
static Reading *reading_for(Gathering *gathering, Found *found, const ReadOptions *options, GHashTable *known) {
    g_autofree char *key = g_strdup_printf("%d/%p/%p/%s", options->warmup_steps, (const void *)options->pattern,
                                           (const void *)options->entry, found->name);
    guint index = GPOINTER_TO_UINT(g_hash_table_lookup(known, key));
    if (!index) {
        g_ptr_array_add(gathering->readings, reading_new(found->name, options));
        g_ptr_array_add(gathering->files, found);
        gathering->bytes += found->size;
        index = gathering->readings->len;
        g_hash_table_insert(known, g_steal_pointer(&key), GUINT_TO_POINTER(index));
    }
    Reading *reading = gathering->readings->pdata[index - 1];
    const Found *earlier = gathering->files->pdata[index - 1];
    if ((found->named && (!found->member || found->reason)) || (earlier->member && !earlier->reason))
        gathering->files->pdata[index - 1] = found;
    found = gathering->files->pdata[index - 1];
    gboolean is_ignored = text_is(options->as, "ignore");
    reading->named = found->named && !is_ignored;
    reading->reason = is_ignored ? "The briefing says to ignore it." : intern(found->reason);
    reading->seems_to_hold = found->is_fault && !is_ignored ? UNREAD_ANYTHING : NULL;
    return reading;
}

static void list_readings(Gathering *gathering, Wanted *wanted, const GPtrArray *lists) {
    g_autoptr(GHashTable) entries = find_entries(wanted, lists);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < lists->len; i++) {
        const GPtrArray *files = lists->pdata[i];
        wanted[i].readings = g_ptr_array_new();
        for (guint k = 0; k < files->len; k++) {
            ReadOptions options = choose_options(wanted, &wanted[i], files->pdata[k], entries);
            g_ptr_array_add(wanted[i].readings, reading_for(gathering, files->pdata[k], &options, known));
        }
    }
}

static void join_readings(GPtrArray *readings, const GPtrArray *files) {
    for (guint i = 0; i < readings->len; i++)
        ((Reading *)readings->pdata[i])->found = files->pdata[i];
    for (const Reader *const *reader = reader_registry; *reader; reader++)
        if ((*reader)->join)
            (*reader)->join(readings);
    for (guint i = 0; i < readings->len; i++)
        ((Reading *)readings->pdata[i])->found = NULL;
}

GPtrArray *gather(Wanted *wanted, guint count, const GatherOptions *options, Problems *problems) {
    g_autoptr(Spool) spool = spool_new();
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < count; i++) {
        GPtrArray *on_disk = walk(wanted[i].path, wanted[i].place, options->base, options->exclude, problems);
        g_ptr_array_add(lists, containers_open(on_disk, spool));
    }
    GPtrArray *readings = g_ptr_array_new_with_free_func((GDestroyNotify)reading_free);
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    Gathering gathering = {options, readings, files, .next_report_us = g_get_monotonic_time() + PROGRESS_DELAY_US};
    list_readings(&gathering, wanted, lists);

    g_autofree int *is_skipped = g_new0(int, readings->len);
    gathering.is_skipped = is_skipped;
    g_mutex_init(&gathering.lock);
    parallel_for(2 * readings->len, run_task, &gathering);
    g_mutex_clear(&gathering.lock);

    copies_set_aside(readings, files);
    settle_skipped(&gathering);
    join_readings(readings, files);
    return readings;
}
