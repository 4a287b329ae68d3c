/* Draws a chart. */
#pragma once

#include "document/chart.h"
#include "render/picture/drawing.h"
#include "render/theme.h"

#define CHART_WIDTH 480.0
#define CHART_MOST_HEIGHT 270.0

/* CHART_WIDTH wide, and as tall as it needs up to CHART_MOST_HEIGHT, with its title, subtitle and note. No two texts
 * overlap and nothing leaves the drawing, whatever the data; where bars are too many to name, it says how many are left
 * out. NULL if there is nothing to draw. */
Drawing *chart_draw(const Chart *chart, const Theme *theme, Typesetter *typesetter);
