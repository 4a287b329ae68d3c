/* What GPUs cost over the time that the bills cover: by month, accelerator and team, and for each hour that was used.
 */
#pragma once

#include "model/state.h"

void spend_add(Model *model);
