/* Series from Prometheus, by its API or by way of Grafana: what each measures, and the gauges that it makes. */
#pragma once

#include "ingest/usage/tally.h"

#define METRICS_REMEDY                                                                                                 \
    "Export a range of 'avg by (UUID,modelName) (avg_over_time(DCGM_FI_DEV_GPU_UTIL[1h]))' at a step of 1h, with: "    \
    "curl -G \"$PROM/api/v1/query_range\" -d start=$(date -d '-26 weeks' -Idate)T00:00:00Z "                           \
    "-d end=$(date -Idate)T00:00:00Z -d step=1h "                                                                      \
    "--data-urlencode 'query=THAT QUERY'"

typedef struct Metrics Metrics;
typedef struct Metric Metric;

Metrics *metrics_new(Tally *tally, Place place);
/* `title` is a metric's name, a query or a legend, and may end in labels: name{gpu="0"}. It may be "". */
Metric *metrics_add(Metrics *metrics, const char *title, Place place);
void metric_set_label(Metric *metric, const char *name, const char *value);
/* `value` is as written, with any unit that Grafana has given it. An empty one, or NaN, is a gap. */
void metrics_add_sample(Metrics *metrics, Metric *metric, double moment_s, const char *value, guint line);

/* Whether a title, or a file's name, speaks of GPUs. */
gboolean metrics_mention_gpus(const char *text);
/* Whether a title is such as "GPU 3", "node01 gpu3" or "GPU-36f675cc-...". */
gboolean metrics_name_one_gpu(const char *title);
/* Frees them, and gives the file's record. NULL where it is refused, or has a `reason` for being about other things. */
Record *metrics_finish(Metrics *metrics);
