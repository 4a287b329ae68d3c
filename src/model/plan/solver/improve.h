/* Makes a plan better by small changes. It hands the integer programme good plans early, and proves nothing. */
#pragma once

#include "model/plan/solver/space.h"

/* Rounds `units` to whole numbers within their bounds, and then adds or takes away units while that helps. With
 * `swaps` it also moves units from one order to another. Returns whether the result keeps every limit. */
gboolean improve_plan(const Space *space, double *units, gboolean swaps);
