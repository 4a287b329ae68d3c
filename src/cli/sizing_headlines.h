/* The answer for each service and training run that is sized, as page 1 gives it. */
#pragma once

#include "ledger/ledger.h"

void sizing_headlines_print(const Ledger *ledger);
