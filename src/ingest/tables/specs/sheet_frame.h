/* Where a datasheet's table stands on a page. Prose, charts and other tables crowd it, so it is found from what only it
 * has: a column of labels such as "FP8" and "GPU memory", with figures to their right. */
#pragma once

#include "ingest/tables/table_file.h"

#define FRAME_MOST_COLUMNS 16

/* Words that follow one another on a line, with no gap as wide as that between two cells. */
typedef struct {
    const char *text;
    guint first, count; /* among the page's words */
    double left, top, right, bottom;
} Snippet;

typedef struct {
    double left, right;
} Extent;

typedef struct {
    Extent columns[FRAME_MOST_COLUMNS]; /* the labels, and then the figures of each device */
    guint count;
    double top, bottom;
    double height;       /* of a line of labels */
    const char *caption; /* the title straight above it; or NULL */
} Frame;

/* The Snippet of `words`, which are PlacedWord in reading order, from the top of the page down. */
GArray *snippets_find(const GArray *words, GStringChunk *strings);
gboolean snippets_are_level(const Snippet *one, const Snippet *other);

/* Finds the topmost such table. Returns whether there is one. */
gboolean frame_find(const GArray *snippets, Frame *frame);
gboolean frame_holds(const Frame *frame, const Snippet *snippet);
