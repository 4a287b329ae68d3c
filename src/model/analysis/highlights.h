/* Chooses what a first page is about, and judges which differences matter, as links and codes for the templates. */
#pragma once

#include "model/state.h"

/* Comes last, once entities are flagged by their findings. */
void highlights_add(Model *model);
