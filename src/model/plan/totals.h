/* The plan's own rows and results, from its holdings, orders and demand; and its fiscal years and quarters. */
#pragma once

#include "model/state.h"

void totals_derive(Entity *plan);
