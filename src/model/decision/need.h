/* The need, and each option sized to meet it. No option may win by arriving late or by saying less. */
#pragma once

#include "model/state.h"

/* Adds the need and its options, with their cash. FALSE where there is no need, or a problem with it. */
gboolean need_add(Model *model);
