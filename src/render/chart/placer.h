/* Finds room for labels among the lines, dots and other labels of a plot. */
#pragma once

#include "render/chart/canvas.h"

/* What it costs to cover a square point of each. */
typedef enum { INK_GUIDE = 1, INK_LINE = 3, INK_DOT = 12 } Ink;

typedef struct Placer Placer;

/* Labels stay within `bounds`, and off every text that is on the canvas when they are placed. */
Placer *placer_new(Canvas *canvas, Box bounds);
void placer_free(Placer *placer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Placer, placer_free)

void placer_avoid_line(Placer *placer, Spot from, Spot to, Ink ink);
void placer_avoid_box(Placer *placer, Box box, Ink ink);
void placer_avoid_dot(Placer *placer, Spot centre, double radius);

typedef enum {
    PLACE_BESIDE, /* touching no ink, right beside an anchor */
    PLACE_CLEAR,  /* or further off, with a leader */
    PLACE_ANYHOW, /* or over as little ink as can be */
} Insistence;

/* Draws the label by one of the anchors, the earlier the better. Returns whether there was room. */
gboolean placer_put(Placer *placer, Passage *label, const Spot *anchors, guint count, Insistence insistence);
