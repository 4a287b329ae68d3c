/* Charts to test with. Every number in them is made up. */
#pragma once

#include "render/chart/draw.h"

/* One chart of each kind that the documents use, with ordinary data. */
GPtrArray *sample_charts(void);

/* A chart of a kind, size and spread that the seed decides, with long names, gaps and extremes. */
Chart *awkward_chart(guint32 seed);
