/* An option against doing nothing: its savings month by month, when they repay it, and their rate of return. */
#pragma once

#include "model/state.h"

/* `baseline` is another option, or the bridge rental. */
void payback_derive(Entity *option, Entity *baseline);
