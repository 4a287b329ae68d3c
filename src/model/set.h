/* Replacing an input, for --set and scenarios. */
#pragma once

#include "model/state.h"

/* Writes `text` into the record behind the input `id` of `ledger`, and returns its value. None, with a problem, if it
 * cannot. */
Value set_input(Briefing *briefing, const Ledger *ledger, const char *id, const char *text, Place place,
                Problems *problems);
