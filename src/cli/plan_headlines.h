/* A plan's answer, for the terminal. */
#pragma once

#include "ledger/ledger.h"

/* Prints nothing where there is no plan. */
void plan_headlines_print(const Ledger *ledger);
