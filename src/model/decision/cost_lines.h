/* Cost lines side by side, by kind of cost. "Included", 0 and "not quoted" are three different answers. */
#pragma once

#include "model/state.h"

void cost_lines_check(Model *model);
