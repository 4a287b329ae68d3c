/* An option: one offer, sized to meet the need, as a single order with a bridge rental until it arrives. */
#pragma once

#include "model/state.h"

/* Each option has its `speed`, and the ledger has its timeline and any bridge. */
void options_derive(Model *model);
