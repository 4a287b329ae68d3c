/* Points of any number, thinned as they come to at most LIMIT_TRACE_POINTS, keeping peaks and troughs. */
#pragma once

#include "base/series.h"

typedef struct Trace Trace;

Trace *trace_new(void);
void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)

/* In order of `x`. */
void trace_add(Trace *trace, double x, double y);

/* The points kept, as a new series with these two columns. */
Series *trace_series(const Trace *trace, const char *id, const char *label, const SeriesColumn columns[2], Place place);
