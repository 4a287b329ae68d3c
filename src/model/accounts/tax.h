/* An option's cost after income tax. Nothing is added where the briefing gives no `income_tax`. */
#pragma once

#include "model/state.h"

/* The shares of a purchase that are deducted year by year, where the method is a table. */
void tax_add_allowances(Ledger *ledger);

/* The option has its fiscal years. */
void tax_derive(Entity *option);
