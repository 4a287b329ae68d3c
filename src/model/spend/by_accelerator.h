/* Each accelerator's hours paid for, set against its hours used. */
#pragma once

#include "model/state.h"

/* `covered` has the hours for which spend is known. */
void by_accelerator_add(Model *model, const Track *covered);
