/* Adds up sets of gauges. Where two cover the same hours, their levels tell whether they are about the same GPUs. */
#include "base/text.h"
#include "ingest/proof/proof.h"
#include "ingest/usage/gauges.h"
#include "ingest/usage/summer.h"

#include <math.h>

static const double SAME_HOUR_BY_HOUR = 0.02, ALIKE_HOUR_BY_HOUR = 0.25, SAME_IN_ALL = 0.1;

/* A set, or the jobs, by itself. */
typedef struct {
    const GaugeSet *set; /* NULL for the jobs */
    const char *cluster;
    Place place;
    History *alone;
    Spans *known[USAGE_QUANTITIES];
    gboolean lacks_device[USAGE_QUANTITIES];
    gboolean is_told_apart; /* a finding says that it is added to another */
} Export;

/* Over the hours that both cover. */
typedef struct {
    double own, other, apart;
    int hours;
} Comparison;

static const char *const quantity_words[USAGE_QUANTITIES] = {
    [HISTORY_ALLOCATED] = "GPU-hours in use", [HISTORY_BUSY] = "busy GPU-hours",
    [HISTORY_WAITING] = "GPU-hours waiting",  [HISTORY_CAPACITY] = "GPU-hours of capacity",
    [HISTORY_METERED] = "GPU-hours metered",  [HISTORY_KWH] = "kWh",
    [HISTORY_POWERED] = "GPU-hours metered"};

static void add_gauge(Summer *summer, const Gauge *gauge, double step_s, const Spans *mask, Spans *added) {
    Feed feed =
        summer_feed(summer, (SumKey){gauge->quantity, 0, gauge->accelerator, gauge->account}, gauge->place, step_s);
    for (guint i = 0; i < gauge->points->len; i++) {
        const Point *point = &g_array_index(gauge->points, Point, i);
        Span rest = {point->stretch.start_s, stretch_end_s(&point->stretch)};
        for (Span piece; spans_next_outside(mask, &rest, &piece);) {
            (point->is_second_time ? feed_add_to_sums : feed_add)(&feed, piece, point->stretch.level, point->line);
            spans_add(added, piece.from_s, piece.to_s);
        }
    }
}

/* `masks`, unless NULL, has the time of each quantity that is counted already. `devices` has that of each device. */
static void add_set(Summer *summer, const GaugeSet *set, Spans *const *masks, GHashTable *devices) {
    for (guint i = 0; i < set->gauges->len; i++) {
        const Gauge *gauge = set->gauges->pdata[i];
        const char *key = gauge->device ? text_intern("%d %s", gauge->quantity, gauge->device) : NULL;
        Spans *counted = key ? g_hash_table_lookup(devices, key) : NULL;
        if (key && !counted)
            g_hash_table_insert(devices, (char *)key, counted = spans_new());
        g_autoptr(Spans) mask = spans_new();
        g_autoptr(Spans) added = spans_new();
        spans_unite(mask, masks ? masks[gauge->quantity] : NULL);
        spans_unite(mask, counted);
        add_gauge(summer, gauge, set->step_s, mask, added);
        summer_know(summer, gauge->quantity, added);
        if (counted)
            spans_unite(counted, added);
    }
}

static GHashTable *devices_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
}

static void free_export(void *data) {
    Export *export = data;
    history_unref(export->alone);
    for (guint i = 0; i < USAGE_QUANTITIES; i++)
        g_array_unref(export->known[i]);
    g_free(export);
}

static Export *export_of_set(const GaugeSet *set) {
    Export *export = g_new(Export, 1);
    g_autoptr(Spans) all = gauge_set_known(set, USAGE_QUANTITIES);
    g_autoptr(GHashTable) devices = devices_new();
    Summer *summer = summer_new(spans_hull(all));
    add_set(summer, set, NULL, devices);
    *export = (Export){set, set->cluster, set->place, summer_finish(summer)};
    for (HistoryQuantity quantity = 0; quantity < USAGE_QUANTITIES; quantity++)
        export->known[quantity] = gauge_set_known(set, quantity);
    for (guint i = 0; i < set->gauges->len; i++) {
        const Gauge *gauge = set->gauges->pdata[i];
        export->lacks_device[gauge->quantity] |= !gauge->device;
    }
    return export;
}

static Export *export_of_jobs(const History *jobs, const char *cluster) {
    Export *export = g_new(Export, 1);
    *export = (Export){NULL, cluster, .alone = history_ref((History *)jobs)};
    for (guint i = 0; i < USAGE_QUANTITIES; i++)
        export->known[i] = spans_new();
    for (guint i = 0; i < jobs->tracks->len; i++) {
        const Track *track = jobs->tracks->pdata[i];
        export->place = i ? export->place : track->place;
        export->lacks_device[track->quantity] = TRUE;
        for (int hour = track->first_hour; hour < track_end(track); hour++)
            if (!isnan(track_at(track, hour)))
                spans_add(export->known[track->quantity], (double)hour * HOUR_S, (hour + 1.0) * HOUR_S);
        spans_settle(export->known[track->quantity], 0);
    }
    return export;
}

static Comparison compare(const Export *own, const Export *other, HistoryQuantity quantity) {
    Span one = spans_hull(own->known[quantity]), two = spans_hull(other->known[quantity]);
    Comparison both = {0};
    int first = (int)ceil(MAX(one.from_s, two.from_s) / HOUR_S), end = (int)(MIN(one.to_s, two.to_s) / HOUR_S);
    /* A report has one level throughout. */
    int stride = own->set->is_summary && other->set && other->set->is_summary ? end - first : 1;
    for (int hour = first; hour < end; hour += stride) {
        double a = history_level(own->alone, quantity, hour) * stride,
               b = history_level(other->alone, quantity, hour) * stride;
        if (!isnan(a + b))
            both = (Comparison){both.own + a, both.other + b, both.apart + fabs(a - b), both.hours + stride};
    }
    return both;
}

static const char *describe(const Export *own, const Export *other, HistoryQuantity quantity, Comparison both) {
    g_autofree char *first = format_fixed(both.other, 0);
    g_autofree char *second = format_fixed(both.own, 0);
    g_autofree char *hours = format_fixed(both.hours, 0);
    return text_intern("Over the %s hours that both cover, %s gives %s %s and %s gives %s.", hours, other->place.file,
                       first, quantity_words[quantity], own->place.file, second);
}

/* A report of Slurm's is about the same cluster as any finer export, unless both name theirs. */
static void check_summary(const Export *own, const Export *other, HistoryQuantity quantity, Comparison both,
                          Findings *findings) {
    Span period = spans_hull(own->known[quantity]);
    if (quantity == HISTORY_ALLOCATED && both.hours * (double)HOUR_S >= 0.9 * (period.to_s - period.from_s) &&
        !proof_agree(both.own, both.other, SAME_IN_ALL))
        finding_advise(findings_add(findings, "conflict", SEVERITY_WARNING, "usage", own->place,
                                    "%s The first is used. Slurm's report also counts reservations, used or not.",
                                    describe(own, other, quantity, both)),
                       "If there were none, export the jobs again with -a and -D, as an administrator.");
}

static gboolean is_same(Export *own, const Export *other, HistoryQuantity quantity, Comparison both,
                        Findings *findings) {
    if (own->cluster && other->cluster)
        return TRUE;
    double apart = both.apart / MAX(MAX(both.own, both.other), 1e-9);
    gboolean is_alike =
        proof_agree(both.own, both.other, SAME_IN_ALL) && (apart <= ALIKE_HOUR_BY_HOUR || own->set->step_s > HOUR_S);
    if (!is_alike && own->is_told_apart)
        return FALSE;
    own->is_told_apart |= !is_alike;
    Finding *finding =
        findings_add(findings, "overlap", apart <= SAME_HOUR_BY_HOUR ? SEVERITY_NOTE : SEVERITY_WARNING, "usage",
                     own->place, "%s They are taken to be %s.", describe(own, other, quantity, both),
                     is_alike ? "the same GPUs, and counted once" : "different GPUs, and added");
    if (apart > SAME_HOUR_BY_HOUR)
        finding_advise(finding, "To settle it, give each a 'cluster' under 'inputs' in briefing.yaml: the same name "
                                "for the same GPUs, and different names for different ones.");
    return is_alike;
}

/* Adds to each quantity's mask the time in which `other` has counted the same GPUs. The first quantity that both have
 * settles it for all. Where both name each device, that is what counts them once. */
static void add_masks(Spans **masks, Export *own, const Export *other, Findings *findings) {
    if (own->cluster && other->cluster && own->cluster != other->cluster)
        return;
    gboolean gives_way = own->set->is_summary && !(other->set && other->set->is_summary), is_settled = FALSE;
    for (HistoryQuantity quantity = 0; quantity < USAGE_QUANTITIES; quantity++) {
        gboolean may_repeat =
            own->known[quantity]->len && (own->lacks_device[quantity] || other->lacks_device[quantity]);
        Comparison both = may_repeat ? compare(own, other, quantity) : (Comparison){0};
        if (!both.hours)
            continue;
        if (gives_way)
            check_summary(own, other, quantity, both, findings);
        else if (!is_settled && !is_same(own, other, quantity, both, findings))
            return;
        is_settled = TRUE;
        spans_unite(masks[quantity], (gives_way ? own : other)->known[quantity]);
    }
}

static gboolean has_accounts(const GaugeSet *set) {
    return set->gauges->len && ((const Gauge *)set->gauges->pdata[0])->account;
}

/* The one that says most comes first. */
static int by_detail(gconstpointer first, gconstpointer second) {
    const GaugeSet *a = *(GaugeSet *const *)first, *b = *(GaugeSet *const *)second;
    if (a->is_summary != b->is_summary)
        return a->is_summary - b->is_summary;
    return a->step_s != b->step_s ? (a->step_s > b->step_s ? 1 : -1) : has_accounts(b) - has_accounts(a);
}

History *gauge_sets_sum(const GPtrArray *sets, const History *jobs, const char *jobs_cluster, Findings *findings) {
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    g_ptr_array_extend(ordered, (GPtrArray *)sets, NULL, NULL);
    g_ptr_array_sort(ordered, by_detail);
    g_autoptr(GPtrArray) exports = g_ptr_array_new_with_free_func(free_export);
    g_autoptr(Spans) all = spans_new();
    if (jobs)
        g_ptr_array_add(exports, export_of_jobs(jobs, jobs_cluster));
    for (guint i = 0; i < ordered->len; i++) {
        g_autoptr(Spans) known = gauge_set_known(ordered->pdata[i], USAGE_QUANTITIES);
        spans_unite(all, known);
        g_ptr_array_add(exports, export_of_set(ordered->pdata[i]));
    }
    Summer *summer = summer_new(spans_hull(all));
    g_autoptr(GHashTable) devices = devices_new();
    for (guint i = jobs != NULL; i < exports->len; i++) {
        Export *export = exports->pdata[i];
        g_autoptr(GPtrArray) masks = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
        while (masks->len < USAGE_QUANTITIES)
            g_ptr_array_add(masks, spans_new());
        for (guint k = 0; k < i; k++)
            add_masks((Spans **)masks->pdata, export, exports->pdata[k], findings);
        add_set(summer, export->set, (Spans **)masks->pdata, devices);
    }
    History *history = history_new();
    g_autoptr(History) sampled = summer_finish(summer);
    if (jobs)
        history_add(history, jobs, NULL, NULL);
    history_add(history, sampled, NULL, NULL);
    return history;
}
