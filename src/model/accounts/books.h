/* An order as the accounts see it: expense, depreciation, interest, and the balances that make them tie to its cash. */
#pragma once

#include "model/state.h"

/* Adds problems with the offer's `lease_accounting`. */
void books_check_offer(Model *model, const Entity *offer);

/* What is charged each month, and a lease's liability and asset. `order` has been through order_derive. */
void books_derive_charges(Entity *order);

/* After that, the balances, and `unexplained`: the cash that neither they nor the charges account for, which must be 0.
 */
void books_derive_balances(Entity *order);
