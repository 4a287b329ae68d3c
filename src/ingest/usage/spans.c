#include "ingest/usage/spans.h"

Spans *spans_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Span));
}

static Span *span_at(const Spans *spans, guint index) {
    return &g_array_index(spans, Span, index);
}

void spans_add(Spans *spans, double from_s, double to_s) {
    Span *last = spans->len ? span_at(spans, spans->len - 1) : NULL;
    if (last && from_s >= last->from_s && from_s <= last->to_s)
        last->to_s = MAX(last->to_s, to_s);
    else if (to_s > from_s)
        g_array_append_vals(spans, &(Span){from_s, to_s}, 1);
}

static int by_start(gconstpointer first, gconstpointer second) {
    const Span *a = first, *b = second;
    return (a->from_s > b->from_s) - (a->from_s < b->from_s);
}

void spans_settle(Spans *spans, double bridged_s) {
    g_array_sort(spans, by_start);
    guint kept = 0;
    for (guint i = 0; i < spans->len; i++) {
        Span *last = kept ? span_at(spans, kept - 1) : NULL;
        if (last && span_at(spans, i)->from_s <= last->to_s + bridged_s)
            last->to_s = MAX(last->to_s, span_at(spans, i)->to_s);
        else
            *span_at(spans, kept++) = *span_at(spans, i);
    }
    g_array_set_size(spans, kept);
}

void spans_unite(Spans *spans, const Spans *other) {
    if (other)
        g_array_append_vals(spans, other->data, other->len);
    spans_settle(spans, 0);
}

static guint first_ending_after(const Spans *spans, double moment_s) {
    guint low = 0;
    for (guint high = spans->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (span_at(spans, middle)->to_s > moment_s)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

gboolean spans_next_outside(const Spans *spans, Span *rest, Span *piece) {
    if (rest->from_s >= rest->to_s)
        return FALSE;
    guint next = first_ending_after(spans, rest->from_s);
    if (next < spans->len && span_at(spans, next)->from_s <= rest->from_s)
        rest->from_s = span_at(spans, next++)->to_s;
    *piece = (Span){rest->from_s, next < spans->len ? MIN(rest->to_s, span_at(spans, next)->from_s) : rest->to_s};
    rest->from_s = piece->to_s;
    return piece->to_s > piece->from_s;
}

double spans_seconds_in(const Spans *spans, Span span) {
    double seconds = span.to_s - span.from_s;
    for (Span piece; spans_next_outside(spans, &span, &piece);)
        seconds -= piece.to_s - piece.from_s;
    return seconds;
}

Span spans_hull(const Spans *spans) {
    return spans->len ? (Span){span_at(spans, 0)->from_s, span_at(spans, spans->len - 1)->to_s} : (Span){0};
}
