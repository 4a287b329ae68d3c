/* Open questions: what was assumed or not measured that would most change the answer. */
#pragma once

#include "model/state.h"

void questions_add(Model *model);
