/* What a list of jobs comes to. */
#include "ingest/usage/job_list.h"
#include "ingest/usage/summer.h"

#include <math.h>

/* An export's window is known only from its first end and its last submission, so exports that adjoin seem apart. */
enum { BRIDGED_S = 3 * DAY_S };

typedef struct {
    Feed allocated;
    Feed waiting; /* made when first needed */
} Feeds;

static const HistoryQuantity size_quantities[] = {HISTORY_JOBS, HISTORY_JOB_HOURS, HISTORY_TIMED_JOBS, HISTORY_JOB_WAIT,
                                                  HISTORY_LONG_WAITS};

/* The sums of the jobs of one size, in the order of size_quantities. */
typedef struct {
    Sum *sums[G_N_ELEMENTS(size_quantities)];
} Size;

Spans *job_list_known(const JobList *list) {
    Spans *known = spans_new();
    for (guint i = 0; i < list->windows->len; i++)
        g_array_append_val(known, g_array_index(list->windows, JobWindow, i).span);
    spans_settle(known, BRIDGED_S);
    return known;
}

static void add_to_size(History *history, GHashTable *sizes, const Job *job, Place place) {
    int gpus = (int)ceil(job->run.level);
    Size *size = g_hash_table_lookup(sizes, GINT_TO_POINTER(gpus));
    if (!size) {
        g_hash_table_insert(sizes, GINT_TO_POINTER(gpus), size = g_new(Size, 1));
        place.line = job->line;
        for (guint i = 0; i < G_N_ELEMENTS(size_quantities); i++)
            size->sums[i] = history_sum(history, (SumKey){size_quantities[i], .job_gpus = gpus}, place);
    }
    gboolean is_timed = !job->is_part && job->waited_s != JOB_UNKNOWN_WAIT;
    const double amounts[] = {!job->is_part, job->run.level * job->run.length_s / HOUR_S, is_timed,
                              is_timed ? (double)job->waited_s / HOUR_S : 0, is_timed && job->waited_s > HOUR_S};
    for (guint i = 0; i < G_N_ELEMENTS(amounts); i++)
        size->sums[i]->amount += amounts[i];
}

static Feed *feed_of(Summer *summer, Feed *feed, HistoryQuantity quantity, const JobGroup *group) {
    if (!feed->summer)
        *feed = summer_feed(summer, (SumKey){quantity, 0, group->accelerator, group->account}, group->place, 0);
    return feed;
}

History *job_list_sum(const JobList *list) {
    g_autoptr(Spans) known = job_list_known(list);
    Summer *summer = summer_new(spans_hull(known));
    summer_know(summer, HISTORY_ALLOCATED, known);
    summer_know(summer, HISTORY_WAITING, known);
    g_autoptr(History) by_size = history_new();
    g_autoptr(GHashTable) sizes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autofree Feeds *all_feeds = g_new0(Feeds, list->groups->len + 1);
    for (guint i = 0; i < list->jobs->len; i++) {
        const Job *job = &g_array_index(list->jobs, Job, i);
        const JobGroup *group = &g_array_index(list->groups, JobGroup, job->group);
        Feeds *feeds = &all_feeds[job->group];
        feed_add(feed_of(summer, &feeds->allocated, HISTORY_ALLOCATED, group),
                 (Span){job->run.start_s, stretch_end_s(&job->run)}, job->run.level, job->line);
        if (!job->is_part && job->waited_s != JOB_UNKNOWN_WAIT)
            feed_add(feed_of(summer, &feeds->waiting, HISTORY_WAITING, group),
                     (Span){job->run.start_s - job->waited_s, job->run.start_s}, job->run.level, job->line);
        add_to_size(by_size, sizes, job, group->place);
    }
    History *history = summer_finish(summer);
    history_add(history, by_size, NULL, NULL);
    return history;
}
