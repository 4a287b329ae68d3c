#include "ingest/usage/metrics.h"

#include "base/limits.h"
#include "base/text.h"
#include "ingest/proof/proof.h"
#include "ingest/usage/gres.h"
#include "ingest/usage/headings.h"

#include <math.h>
#include <string.h>

/* The first five are the words of an entry's `metric`. */
typedef enum {
    MEASURES_ALLOCATED,
    MEASURES_CAPACITY,
    MEASURES_WAITING,
    MEASURES_PERCENT,
    MEASURES_WATTS,
    MEASURES_RATIO,
    MEASURES_MILLIJOULES,
    MEASURES_OTHER,
    MEASURES_UNKNOWN,
} Measures;

static const char *const stated_words[] = {"allocated", "capacity", "waiting", "utilisation", "power"};

/* Within a title or a file's name, as usage_words spells it. The first that is found settles it. */
static const struct {
    const char *part;
    Measures measures;
} clues[] = {
    {"gr engine active", MEASURES_RATIO},
    {"utilization gpu ratio", MEASURES_RATIO},
    {"total energy", MEASURES_MILLIJOULES},
    {"resource requests", MEASURES_ALLOCATED},
    {"resource limits", MEASURES_ALLOCATED},
    {"mem", MEASURES_OTHER},
    {"fb ", MEASURES_OTHER},
    {"framebuffer", MEASURES_OTHER},
    {"vram", MEASURES_OTHER},
    {"temp", MEASURES_OTHER},
    {"clock", MEASURES_OTHER},
    {"tensor", MEASURES_OTHER},
    {"enc util", MEASURES_OTHER},
    {"dec util", MEASURES_OTHER},
    {"cache", MEASURES_OTHER},
    {"violation", MEASURES_OTHER},
    {"limit", MEASURES_OTHER},
    {"idle", MEASURES_OTHER},
    {"free", MEASURES_OTHER},
    {"power", MEASURES_WATTS},
    {"watt", MEASURES_WATTS},
    {"util", MEASURES_PERCENT},
    {"duty cycle", MEASURES_PERCENT},
    {"gfx activity", MEASURES_PERCENT},
    {"dcgm fi", MEASURES_OTHER},
    {"allocatable", MEASURES_CAPACITY},
    {"capacity", MEASURES_CAPACITY},
    {"pending", MEASURES_WAITING},
    {"alloc", MEASURES_ALLOCATED},
    {"request", MEASURES_ALLOCATED},
    {"in use", MEASURES_ALLOCATED},
    {"gpus used", MEASURES_ALLOCATED},
    {"gpus total", MEASURES_CAPACITY},
    {"total gpus", MEASURES_CAPACITY},
};

static const double MOST_WATTS = 5000, COOLEST_GPU = 15, HOTTEST_GPU = 95;

struct Metric {
    char *title; /* without its labels */
    GHashTable *labels;
    Place place;
    Gauge raw;
    Measures unit; /* by the one that Grafana printed */
    Measures measures;
};

struct Metrics {
    Tally *tally;
    Place place;
    GPtrArray *all;
    guint samples, read;
    double least, most;
    gboolean has_fractions;
    const Metric *guessed, *every_pod, *unnumbered;
};

static void free_metric(void *data) {
    Metric *metric = data;
    g_free(metric->title);
    g_hash_table_unref(metric->labels);
    g_clear_pointer(&metric->raw.points, g_array_unref);
    g_free(metric);
}

Metrics *metrics_new(Tally *tally, Place place) {
    Metrics *metrics = g_new(Metrics, 1);
    *metrics = (Metrics){tally, place, g_ptr_array_new_with_free_func(free_metric), .least = INFINITY};
    return metrics;
}

void metric_set_label(Metric *metric, const char *name, const char *value) {
    if (value && *value)
        g_hash_table_insert(metric->labels, g_ascii_strdown(name, -1), g_utf8_make_valid(value, -1));
}

/* The first of the space-separated `names` that it has; or NULL. */
static const char *label(const Metric *metric, const char *names) {
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    for (char **name = each; *name; name++)
        if (g_hash_table_contains(metric->labels, *name))
            return g_hash_table_lookup(metric->labels, *name);
    return NULL;
}

static void read_labels(Metric *metric, const char *text) {
    for (const char *equals; (equals = strstr(text, "=\"")); text += *text == '"') {
        const char *start = equals;
        while (start > text && (g_ascii_isalnum(start[-1]) || start[-1] == '_'))
            start--;
        text = equals + 2 + strcspn(equals + 2, "\"");
        g_autofree char *name = g_strndup(start, equals - start);
        g_autofree char *value = g_strndup(equals + 2, text - equals - 2);
        metric_set_label(metric, name, value);
    }
}

Metric *metrics_add(Metrics *metrics, const char *title, Place place) {
    Metric *metric = g_new(Metric, 1);
    *metric = (Metric){g_strndup(title, strcspn(title, "{")),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                       place,
                       {.points = g_array_new(FALSE, FALSE, sizeof(Point))},
                       MEASURES_UNKNOWN};
    read_labels(metric, title);
    g_ptr_array_add(metrics->all, metric);
    if (metrics->all->len > LIMIT_USAGE_SERIES)
        tally_refuse(metrics->tally, place, "It has more than the limit of %s series. Sum them by GPU or by namespace.",
                     say_fixed(LIMIT_USAGE_SERIES, 0));
    return metric;
}

static double read_value(Metric *metric, const char *text) {
    double value = NAN;
    const char *end = number_scan(text, &value);
    TypedNumber typed;
    if (end && !*end)
        return value;
    if (number_read(text, DECIMAL_POINT, &typed) != NUMBER_OK)
        return NAN;
    metric->unit = typed.percent                    ? MEASURES_PERCENT
                   : text_among(typed.rest, "W kW") ? MEASURES_WATTS
                   : *typed.rest || typed.currency  ? MEASURES_OTHER
                                                    : metric->unit;
    return typed.value * (typed.percent ? 100 : text_is(typed.rest, "kW") ? 1000 : 1);
}

void metrics_add_sample(Metrics *metrics, Metric *metric, double moment_s, const char *value, guint line) {
    double number = read_value(metric, value);
    if (isnan(number) && line && !usage_is_blank(value) && !strcasestr(value, "inf"))
        tally_skip(metrics->tally, place_line(metric->place.file, line));
    if (!(number >= 0) || !isfinite(number))
        return;
    gauge_add(&metric->raw, moment_s, number, line);
    if (++metrics->read > LIMIT_USAGE_SAMPLES)
        tally_refuse(metrics->tally, metric->place,
                     "It has more than the limit of %s samples. Export it at a step of 1h.",
                     say_fixed(LIMIT_USAGE_SAMPLES, 0));
    /* Old exporters wrote 9.2e18 for a value that they lacked. */
    if (number > LIMIT_USAGE_GPUS)
        return;
    metrics->least = MIN(metrics->least, number);
    metrics->most = MAX(metrics->most, number);
    metrics->has_fractions |= number != floor(number);
}

gboolean metrics_mention_gpus(const char *text) {
    return strcasestr(text, "gpu") || strcasestr(text, "dcgm") || strcasestr(text, "nvidia");
}

static Measures read_clue(const char *text) {
    g_autofree char *words = usage_words(text);
    g_autofree char *padded = g_strdup_printf(" %s ", words);
    for (guint i = 0; i < G_N_ELEMENTS(clues); i++)
        for (const char *at = padded; (at = strstr(at + 1, clues[i].part));)
            if (at[-1] == ' ')
                return clues[i].measures;
    return MEASURES_UNKNOWN;
}

gboolean metrics_name_one_gpu(const char *title) {
    for (const char *at = title; (at = strcasestr(at, "gpu")); at++) {
        const char *number = at + 3 + strspn(at + 3, " -_:#/=");
        if (g_ascii_isdigit(*number) || (at[3] == '-' && strspn(number, "0123456789abcdef") >= 8))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_one_gpu(const Metric *metric) {
    return label(metric, "uuid gpu_uuid gpu gpu_id minor_number accelerator_id") || metrics_name_one_gpu(metric->title);
}

/* An average over time drops the metric's name, and then only the values tell. */
static Measures guess(Metrics *metrics, const Metric *metric) {
    gboolean is_foreign = label(metric, "handler code method mode device le quantile mountpoint cpu") != NULL;
    if (!is_one_gpu(metric) && is_foreign)
        return MEASURES_OTHER;
    metrics->guessed = metrics->guessed ? metrics->guessed : metric;
    if (!is_one_gpu(metric))
        return MEASURES_ALLOCATED;
    if (metrics->most > 100)
        return metrics->most <= MOST_WATTS ? MEASURES_WATTS : MEASURES_OTHER;
    return MEASURES_PERCENT;
}

static Measures find_measure(Metrics *metrics, const Metric *metric) {
    const char *resource = label(metric, "resource"), *name = label(metric, "__name__");
    const Fact *stated = tally_stated(metrics->tally, "metric");
    if (resource && !metrics_mention_gpus(resource))
        return MEASURES_OTHER;
    for (Measures measures = 0; stated && measures < G_N_ELEMENTS(stated_words); measures++)
        if (text_is(stated->value.text, stated_words[measures]))
            return measures;
    g_autofree char *file = g_path_get_basename(metrics->tally->reading->file);
    gboolean is_of_gpus = resource || is_one_gpu(metric) || metrics_mention_gpus(name ? name : metric->title);
    Measures measures = read_clue(name ? name : metric->title);
    if (name && (measures == MEASURES_UNKNOWN || !is_of_gpus))
        return MEASURES_OTHER;
    measures = measures == MEASURES_UNKNOWN ? read_clue(file) : measures;
    if (measures != MEASURES_UNKNOWN && measures != MEASURES_OTHER && !is_of_gpus && !metrics_mention_gpus(file))
        return MEASURES_OTHER;
    if (measures != MEASURES_OTHER && metric->unit != MEASURES_UNKNOWN)
        return metric->unit;
    return measures == MEASURES_UNKNOWN ? guess(metrics, metric) : measures;
}

/* A MIG slice has its own activity, and repeats its board's power. */
static const char *device_of(const Metric *metric, gboolean tells_slices) {
    const char *uuid = label(metric, "uuid gpu_uuid accelerator_id"), *index = label(metric, "gpu gpu_id minor_number");
    const char *host = label(metric, "hostname node kubernetes_node instance");
    const char *slice = tells_slices ? label(metric, "gpu_i_id") : NULL;
    uuid = uuid ? uuid : strstr(metric->title, "GPU-");
    if (!uuid && !(index && host))
        return NULL;
    return text_intern("%s %s %s", uuid ? uuid : host, uuid ? "" : index, slice ? slice : "");
}

static Gauge *add_gauge(GaugeSet *set, const Metric *metric, Gauge like, double scale, double most) {
    Gauge *gauge = gauge_set_add(set, like);
    for (guint i = 0; i < metric->raw.points->len; i++) {
        Point point = g_array_index(metric->raw.points, Point, i);
        if (point.stretch.level > most)
            continue;
        point.stretch.level *= scale;
        g_array_append_val(gauge->points, point);
    }
    return gauge;
}

/* So many GPUs, for as long as `gauge` has points. */
static void add_presence(GaugeSet *set, const Gauge *gauge, HistoryQuantity quantity, double gpus) {
    Gauge *present = gauge_set_add(set, *gauge);
    present->quantity = quantity;
    g_array_append_vals(present->points, gauge->points->data, gauge->points->len);
    for (guint i = 0; i < present->points->len; i++)
        g_array_index(present->points, Point, i).stretch.level = gpus;
}

/* A counter of energy becomes the mean power since the sample before. It starts again with its machine. */
static void differentiate(GArray *points) {
    Stretch before = {G_MAXUINT32};
    for (guint i = 0; i < points->len; i++) {
        Stretch *point = &g_array_index(points, Point, i).stretch, now = *point;
        gboolean has_risen = now.start_s > before.start_s && now.level >= before.level;
        point->level = has_risen ? (now.level - before.level) / 1000 / (now.start_s - before.start_s) : INFINITY;
        before = now;
    }
}

static const char *accelerator_of(Metrics *metrics, const Metric *metric) {
    const char *named = label(metric, "modelname gpu_model gpu_type card_model model label_nvidia_com_gpu_product "
                                      "label_cloud_google_com_gke_accelerator");
    const char *board = NULL;
    if (named)
        gres_slice_share(named, &board);
    board = board ? board : metrics->tally->accelerator;
    return board || metrics_name_one_gpu(metric->title) ? board : tally_accelerator_in(metrics->tally, metric->title);
}

static Gauge *add_count(Metrics *metrics, GaugeSet *set, const Metric *metric, Gauge like) {
    static const HistoryQuantity quantities[] = {HISTORY_ALLOCATED, HISTORY_CAPACITY, HISTORY_WAITING};
    const char *pod = label(metric, "pod"), *resource = label(metric, "resource"), *board = NULL;
    const char *container = label(metric, "container"), *space = label(metric, "namespace");
    const char *name = label(metric, "__name__");
    like.quantity = quantities[metric->measures];
    like.device =
        pod ? text_intern("%s/%s/%s/%s", space ? space : "", pod, container ? container : "", resource ? resource : "")
            : NULL;
    if (pod && strstr(name ? name : metric->title, "kube_pod_container_resource"))
        metrics->every_pod = metric;
    return add_gauge(set, metric, like, resource ? gres_slice_share(resource, &board) : 1, LIMIT_USAGE_GPUS);
}

static Gauge *add_activity(Metrics *metrics, GaugeSet *set, const Metric *metric, Gauge like) {
    const char *profile = label(metric, "gpu_i_profile"), *board = NULL;
    gboolean is_ratio =
        metric->measures == MEASURES_RATIO || (metrics->most <= 1 && metrics->has_fractions &&
                                               metric->unit == MEASURES_UNKNOWN && !label(metric, "__name__"));
    if (!is_one_gpu(metric) && !tally_stated(metrics->tally, "metric")) {
        metrics->unnumbered = metric;
        return NULL;
    }
    double share = profile ? gres_slice_share(profile, &board) : 1, full = is_ratio ? 1 : 100;
    like.quantity = HISTORY_BUSY;
    like.device = device_of(metric, TRUE);
    Gauge *busy = add_gauge(set, metric, like, share / full, full * 1.001);
    add_presence(set, busy, HISTORY_METERED, share);
    return busy;
}

static Gauge *add_power(GaugeSet *set, Metric *metric, Gauge like) {
    if (metric->measures == MEASURES_MILLIJOULES)
        differentiate(metric->raw.points);
    like.quantity = HISTORY_KWH;
    like.device = device_of(metric, FALSE);
    Gauge *power = add_gauge(set, metric, like, 1e-3, MOST_WATTS * (is_one_gpu(metric) ? 1 : LIMIT_USAGE_GPUS));
    if (is_one_gpu(metric))
        add_presence(set, power, HISTORY_POWERED, 1);
    return power;
}

static void add_gauges(Metrics *metrics, GaugeSet *set, Metric *metric) {
    metric->measures = find_measure(metrics, metric);
    if (metric->measures == MEASURES_OTHER || !metric->raw.points->len)
        return;
    const char *account = label(metric, is_one_gpu(metric) ? "team account exported_namespace"
                                                           : "team label_team account exported_namespace namespace");
    Gauge like = {.accelerator = accelerator_of(metrics, metric),
                  .account = tally_account(account, label(metric, "user username")),
                  .place = metric->place};
    const Gauge *gauge = metric->measures <= MEASURES_WAITING ? add_count(metrics, set, metric, like)
                         : metric->measures == MEASURES_PERCENT || metric->measures == MEASURES_RATIO
                             ? add_activity(metrics, set, metric, like)
                             : add_power(set, metric, like);
    metrics->samples += gauge ? gauge->points->len : 0;
    g_clear_pointer(&metric->raw.points, g_array_unref);
}

/* Temperatures, and the means of a percentage, look much like what is wanted. */
static void report_guess(const Metrics *metrics, Record *record) {
    Reading *reading = metrics->tally->reading;
    Measures measures = metrics->guessed->measures;
    const char *what = measures == MEASURES_ALLOCATED ? "numbers of GPUs in use"
                       : measures == MEASURES_WATTS   ? "each GPU's power in watts"
                                                      : "each GPU's utilisation";
    gboolean is_sure = measures == MEASURES_ALLOCATED ? !metrics->has_fractions || metrics_mention_gpus(reading->file)
                                                      : measures == MEASURES_PERCENT && (metrics->least < COOLEST_GPU ||
                                                                                         metrics->most > HOTTEST_GPU);
    const char *text = text_intern("%s does not name its metric. Its values are taken to be %s.", reading->file, what);
    const char *advice = proof_entry_advice(reading, text_intern("metric: %s", stated_words[measures]));
    if (is_sure)
        finding_advise(
            findings_add(record->findings, "inferred", SEVERITY_NOTE, reading->file, metrics->place, "%s", text), "%s",
            advice);
    else
        proof_note(reading, EVIDENCE_DOUBT, record, metrics->place, "%s", text)->advice = advice;
}

static Record *make_record(Metrics *metrics, GaugeSet *set) {
    Tally *tally = metrics->tally;
    if (!set->gauges->len && metrics->unnumbered)
        tally_refuse(tally, metrics->unnumbered->place,
                     "Its utilisation is not given GPU by GPU, so it cannot say how many were busy. " METRICS_REMEDY);
    if (!set->gauges->len && !tally_is_refused(tally)) {
        tally->reading->reason =
            "None of its series is of GPU utilisation, GPU power or numbers of GPUs. " METRICS_REMEDY;
        return NULL;
    }
    gauge_set_time(set, POINTS_END, tally->has_zone, tally->style.zone);
    Record *record = tally_record_gauges(tally, metrics->place, metrics->samples, METRICS_REMEDY);
    if (record && metrics->guessed && metrics->guessed->measures != MEASURES_OTHER)
        report_guess(metrics, record);
    if (record && metrics->every_pod)
        finding_advise(findings_add(record->findings, "unjoined-pods", SEVERITY_WARNING, tally->reading->file,
                                    metrics->every_pod->place,
                                    "%s has the requests of pending and finished pods too, so it may overstate use.",
                                    tally->reading->file),
                       "Export this instead: sum by (namespace) (kube_pod_container_resource_requests{resource="
                       "\"nvidia_com_gpu\"} * on (namespace,pod) group_left kube_pod_status_phase{phase=\"Running\"})");
    return record;
}

Record *metrics_finish(Metrics *metrics) {
    GaugeSet *set = gauge_set_new(metrics->place, metrics->tally->cluster);
    g_ptr_array_add(metrics->tally->sets, set);
    for (guint i = 0; i < metrics->all->len && !tally_is_refused(metrics->tally); i++)
        add_gauges(metrics, set, metrics->all->pdata[i]);
    Record *record = make_record(metrics, set);
    g_ptr_array_unref(metrics->all);
    g_free(metrics);
    return record;
}
