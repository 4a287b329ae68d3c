/* Thins a trace: equal runs of points each keep their lowest and highest, and are merged in pairs when too many. */
#include "ingest/telemetry/trace.h"

#include "base/limits.h"

enum { MOST_RUNS = LIMIT_TRACE_POINTS / 4 * 2 };

typedef struct {
    double x, y;
} Point;

typedef struct {
    Point low, high;
} Run;

struct Trace {
    Run runs[MOST_RUNS];
    guint64 points;
    guint64 run_length;
};

Trace *trace_new(void) {
    Trace *trace = g_new0(Trace, 1);
    trace->run_length = 2;
    return trace;
}

void trace_free(Trace *trace) {
    g_free(trace);
}

/* On a level stretch this keeps both ends. */
static Run merge(Run earlier, Run later) {
    return (Run){later.low.y < earlier.low.y ? later.low : earlier.low,
                 later.high.y >= earlier.high.y ? later.high : earlier.high};
}

void trace_add(Trace *trace, double x, double y) {
    if (trace->points == trace->run_length * MOST_RUNS) {
        for (int i = 0; i < MOST_RUNS / 2; i++)
            trace->runs[i] = merge(trace->runs[2 * i], trace->runs[2 * i + 1]);
        trace->run_length *= 2;
    }
    Run *run = &trace->runs[trace->points / trace->run_length];
    Run point = {{x, y}, {x, y}};
    *run = trace->points % trace->run_length ? merge(*run, point) : point;
    trace->points++;
}

static void add_row(Series *series, Point point) {
    series_add_row(series, (Value[]){value_number(point.x), value_number(point.y)});
}

Series *trace_series(const Trace *trace, const char *id, const char *label, const SeriesColumn columns[2],
                     Place place) {
    Series *series = series_new(id, label);
    series->place = place;
    series_add_columns(series, columns, 2);
    for (guint64 i = 0; i * trace->run_length < trace->points; i++) {
        Run run = trace->runs[i];
        add_row(series, run.low.x <= run.high.x ? run.low : run.high);
        if (run.low.x != run.high.x)
            add_row(series, run.low.x < run.high.x ? run.high : run.low);
    }
    return series;
}
