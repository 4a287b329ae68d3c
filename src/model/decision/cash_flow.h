/* Each option's months, its present cost, and its fiscal years. Month 0 is signing. */
#pragma once

#include "model/state.h"

void cash_flow_add(Model *model);
