/* Makes one history of all the usage that was read. */
#include "base/date.h"
#include "base/text.h"
#include "ingest/usage/tally.h"

#include <math.h>

enum { WEEK_S = 7 * DAY_S };

/* Each cluster's name -> the Spans that its exports cover. */
static GHashTable *windows_by_cluster(const JobList *jobs) {
    GHashTable *clusters = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < jobs->windows->len; i++) {
        const JobWindow *window = &g_array_index(jobs->windows, JobWindow, i);
        if (!g_hash_table_contains(clusters, window->cluster))
            g_hash_table_insert(clusters, (char *)window->cluster, spans_new());
        g_array_append_val(g_hash_table_lookup(clusters, window->cluster), window->span);
    }
    return clusters;
}

/* Returns the name of the one cluster that all the jobs are of, or NULL. */
static const char *check_clusters(const JobList *jobs, Span hull, Findings *findings) {
    g_autoptr(GHashTable) clusters = windows_by_cluster(jobs);
    if (g_hash_table_size(clusters) == 1)
        return g_array_index(jobs->windows, JobWindow, 0).cluster;
    for (guint i = 0; i < jobs->windows->len; i++) {
        const JobWindow *window = &g_array_index(jobs->windows, JobWindow, i);
        Spans *own = g_hash_table_lookup(clusters, window->cluster);
        if (!own || !window->cluster)
            continue;
        spans_settle(own, 0);
        Span part = spans_hull(own);
        if (part.from_s > hull.from_s + WEEK_S || part.to_s < hull.to_s - WEEK_S)
            finding_advise(findings_add(findings, "usage-gap", SEVERITY_WARNING, "usage", window->place,
                                        "The cluster '%s' is covered only from %s to %s, and counts as idle outside "
                                        "that, which bends the trend.",
                                        window->cluster, date_words((int)(part.from_s / DAY_S)),
                                        date_words((int)((part.to_s - 1) / DAY_S))),
                           "Export the same dates from every cluster.");
        g_hash_table_remove(clusters, window->cluster);
    }
    return NULL;
}

/* Exports of one cluster that overlap have jobs in common, unless they name their jobs differently. */
static void check_strangers(const JobList *jobs, Findings *findings) {
    const JobWindow *longest = &g_array_index(jobs->windows, JobWindow, 0);
    for (guint i = 1; i < jobs->windows->len; i++) {
        const JobWindow *window = &g_array_index(jobs->windows, JobWindow, i);
        longest =
            window->span.to_s - window->span.from_s > longest->span.to_s - longest->span.from_s ? window : longest;
    }
    for (guint i = 0; i < jobs->windows->len; i++) {
        const JobWindow *window = &g_array_index(jobs->windows, JobWindow, i);
        double shared_s = MIN(window->span.to_s, longest->span.to_s) - MAX(window->span.from_s, longest->span.from_s);
        if (shared_s < DAY_S || window->place.file == longest->place.file || (window->cluster && longest->cluster))
            continue;
        finding_advise(findings_add(findings, "overlap", SEVERITY_WARNING, "usage", window->place,
                                    "%s and %s cover the same days and have no job in common. They are taken to be "
                                    "different jobs, and added.",
                                    longest->place.file, window->place.file),
                       "If so, give each a 'cluster' under 'inputs' in briefing.yaml. If not, leave one out.");
        return;
    }
}

static void check_size(Tally *first, const JobList *jobs, const GPtrArray *sets) {
    g_autoptr(Spans) known = jobs ? job_list_known(jobs) : spans_new();
    g_autoptr(GHashTable) accelerators = g_hash_table_new(NULL, NULL);
    for (guint i = 0; jobs && i < jobs->groups->len; i++)
        g_hash_table_add(accelerators, (char *)g_array_index(jobs->groups, JobGroup, i).accelerator);
    gauge_sets_survey(sets, known, accelerators);
    tally_check_size(first, place_line(first->reading->file, 0), spans_hull(known), g_hash_table_size(accelerators));
}

static History *sum_all(const JobList *jobs, const GPtrArray *sets, Findings *findings) {
    g_autoptr(History) of_jobs = jobs ? job_list_sum(jobs) : NULL;
    g_autoptr(Spans) known = jobs ? job_list_known(jobs) : NULL;
    const char *cluster = jobs ? check_clusters(jobs, spans_hull(known), findings) : NULL;
    return gauge_sets_sum(sets, of_jobs, cluster, findings);
}

void usage_join(GPtrArray *readings) {
    g_autoptr(JobList) jobs = NULL;
    g_autoptr(GPtrArray) sets = g_ptr_array_new();
    Tally *first = NULL;
    const char *zone = NULL;
    guint lists = 0;
    gboolean has_local_times = FALSE;
    for (guint i = 0; i < readings->len; i++) {
        Tally *tally = tally_of(readings->pdata[i]);
        if (!tally)
            continue;
        first = first ? first : tally;
        zone = zone || !tally->style.zone ? zone : intern(g_time_zone_get_identifier(tally->style.zone));
        has_local_times |= !tally->has_zone;
        g_ptr_array_extend(sets, tally->sets, NULL, NULL);
        lists += tally->jobs != NULL;
        if (tally->jobs && jobs)
            job_list_absorb(jobs, g_steal_pointer(&tally->jobs));
        else if (tally->jobs)
            jobs = g_steal_pointer(&tally->jobs);
    }
    if (!first)
        return;
    Record *record = first->reading->records->pdata[0];
    guint repeats = lists > 1 ? job_list_drop_repeats(jobs) : 0;
    if (repeats)
        findings_add(record->findings, "overlap", SEVERITY_NOTE, "usage", (Place){0},
                     "%s %s in more than one export, and counted once.", say_fixed(repeats, 0),
                     repeats == 1 ? "job is" : "jobs are");
    if (lists > 1 && !repeats)
        check_strangers(jobs, record->findings);
    check_size(first, jobs, sets);
    if (tally_is_refused(first))
        return;
    first->reading->history = sum_all(jobs, sets, record->findings);
    first->reading->history->zone = zone ? zone : has_local_times ? NULL : intern("UTC");
}
