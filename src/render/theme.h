/* Colours and type, from charts/theme.xml or a theme of the user's own. */
#pragma once

#include "render/text/typeset.h"

enum { THEME_PALETTE_SIZE = 8 };

typedef struct {
    const char *font; /* a family; interned */
    Colour ink;       /* text */
    Colour muted;     /* notes, axis labels */
    Colour rule;      /* table rules, grid lines */
    Colour wash;      /* behind tiles and call-outs */
    Colour accent;
    Colour good, warning, bad;
    Colour palette[THEME_PALETTE_SIZE]; /* for colour-blind readers and grey print */
} Theme;

/* The built-in theme, with whatever `xml` (a user's theme, shown as `file`; or NULL) sets in place of its own. */
gboolean theme_load(Theme *theme, const char *xml, gsize length, const char *file, Problems *problems);

/* Sets the accent. With the built-in palette it is also the first colour of charts, unless it is grey or pale. */
void theme_set_accent(Theme *theme, Colour accent);

/* Reads "#1f4e79", "#abc" or either without its #. */
gboolean colour_parse(const char *text, Colour *colour);
/* `share` of the way from `from` to `to`. */
Colour colour_mix(Colour from, Colour to, double share);
