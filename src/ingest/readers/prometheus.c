/* The reply to a range query of Prometheus, or of anything with its API. */
#include "base/text.h"
#include "ingest/usage/json_list.h"
#include "ingest/usage/metrics.h"

#include <string.h>

static Probe probe(const Sample *sample) {
    const char *start = sample->text + strspn(sample->text, " \t\r\n");
    gboolean is_reply = strstr(start, "\"resultType\"") ||
                        (strstr(start, "\"result\"") && strstr(start, "\"metric\"") && strstr(start, "\"values\""));
    return sample->is_start && *start == '{' && is_reply ? PROBE_SURE : PROBE_NO;
}

typedef struct {
    Tally *tally;
    Metrics *metrics;
    guint count;
    gboolean is_instant;
} Reply;

static gboolean add_series(JsonItem series, void *data) {
    Reply *reply = data;
    Place place = series.place;
    place.pointer = text_intern("/data/result/%u", reply->count++);
    place.line = 0;
    Metric *metric = metrics_add(reply->metrics, "", place);
    json_object *labels = json_item_at(series, "/metric").object, *values = json_item_at(series, "/values").object;
    reply->is_instant |= json_item_at(series, "/value").object != NULL;
    if (json_object_is_type(labels, json_type_object)) {
        json_object_object_foreach(labels, name, value) metric_set_label(metric, name, json_object_get_string(value));
    }
    for (gsize i = 0; json_object_is_type(values, json_type_array) && i < json_object_array_length(values); i++) {
        json_object *pair = json_object_array_get_idx(values, i);
        if (!json_object_is_type(pair, json_type_array))
            continue;
        double moment_s = json_object_get_double(json_object_array_get_idx(pair, 0));
        const char *value = json_object_get_string(json_object_array_get_idx(pair, 1));
        if (history_holds(moment_s) && value)
            metrics_add_sample(reply->metrics, metric, moment_s, value, 0);
    }
    return !tally_is_refused(reply->tally);
}

static void read_reply(Input *input, Reading *reading) {
    Reply reply = {tally_new(reading)};
    reply.tally->has_zone = TRUE;
    reply.metrics = metrics_new(reply.tally, input_pointer(input, "/data/result"));
    guint broken = json_list_each(input, &(JsonList){"result", NULL, add_series}, &reply);
    if (broken)
        tally_refuse(reply.tally, input_line(input, broken), "The JSON is broken or cut short. " METRICS_REMEDY);
    if (reply.is_instant || !reply.count)
        tally_refuse(reply.tally, input_line(input, 0), "%s " METRICS_REMEDY,
                     reply.count
                         ? "It is the reply to a query of one instant, and not of a range."
                         : "The query matched no series. Prometheus keeps 15 days unless it is told otherwise.");
    metrics_finish(reply.metrics);
}

const Reader prometheus_reader = {"prometheus", "Prometheus range query", probe, read_reply};
