/* An order: so many units of an offer, placed in some month. This gives its cash, month by month, and the value that is
 * left in hand. accounts/books.h gives its expense. Options and the orders of a plan both come from here. */
#pragma once

#include "model/state.h"

typedef enum {
    /* Placed at signing, it serves to the horizon, renewing a term if need be. It pays its offer's fixed costs, and any
     * `bridging` row that it has. If it is paid by use, it needs the figure `usage_per_month`. */
    ORDER_AS_OPTION,
    /* Placed in the month `placed`, a figure that it needs, at that month's prices. It serves for its term or its life.
     * Its costs are in proportion to its units, but for `setup`. The offer's fixed costs are the plan's to pay. */
    ORDER_IN_PLAN,
} OrderUse;

/* `entity` links to its `offer`, and has the figure `units`. The ledger has its timeline. */
void order_derive(Entity *entity, OrderUse use);

/* Adds a problem for each key that the offer needs in order to be ordered, and lacks. */
void order_check_offer(Model *model, const Entity *offer);

/* What is owed for the last `months` (a formula) of the order's term, after the prepayment's credit and with any
 * buyout, valued a month before the first of them at the monthly `rate`. Returns the formula; its steps start with
 * `prefix`. */
const char *order_derive_owed(Entity *order, const char *prefix, const char *months, const char *rate);

/* The month of the order, as a formula. */
const char *order_placed(const Entity *order);
gboolean order_is_billed_in_advance(const Entity *order);
/* "a + b": those of the space-separated rows that it has. */
const char *order_sum_of_rows(const Entity *order, const char *rows);
