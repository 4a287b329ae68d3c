/* A set of moments, as the spans of time that make it up. Times are in seconds from 1970. */
#pragma once

#include <glib.h>

typedef struct {
    double from_s;
    double to_s;
} Span;

/* An array of Span. All but spans_add need it settled. */
typedef GArray Spans;

Spans *spans_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spans, g_array_unref)

void spans_add(Spans *spans, double from_s, double to_s);
/* Puts them in order, and joins those that touch or are at most `bridged_s` apart. */
void spans_settle(Spans *spans, double bridged_s);
/* Adds all of `other`, which may be NULL, and settles. */
void spans_unite(Spans *spans, const Spans *other);

/* Takes from the start of `rest` its next piece that is outside the set. FALSE once there is none. */
gboolean spans_next_outside(const Spans *spans, Span *rest, Span *piece);
/* How much of `span` is in the set. */
double spans_seconds_in(const Spans *spans, Span span);
/* From its first moment to its last; empty where it is. */
Span spans_hull(const Spans *spans);
