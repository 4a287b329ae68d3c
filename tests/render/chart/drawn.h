/* What a chart is drawn with, and ways to read a drawing back. */
#pragma once

#include "render/chart/canvas.h"
#include "samples.h"
#include "support/support.h"

typedef struct {
    Theme theme;
    Typesetter *typesetter;
} ChartKit;

ChartKit *kit_new(void);
void kit_free(ChartKit *kit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChartKit, kit_free)

Drawing *kit_draw(const ChartKit *kit, const Chart *chart);

Box path_box(const cairo_path_t *path);
/* The characters that a text mark prints. */
char *mark_text(const Mark *mark);
/* Each text on a line of its own, with a new line before the first. */
char *drawing_text(const Drawing *drawing);
/* Where this exact text first is. Fails the test if it is nowhere. */
Box text_box(const Drawing *drawing, const char *text);
/* An array of Box: the shapes filled in this colour that are taller than a key's swatch, in order. */
GArray *filled_boxes(const Drawing *drawing, Colour colour);
