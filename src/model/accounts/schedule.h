/* The order schedule: what the signature binds, and when each part of it is paid. */
#pragma once

#include "model/state.h"

/* The row `order_payment`, and how much of the order value falls after the horizon. `order` is an option or a plan's.
 */
void schedule_derive(Entity *order);

/* After that, its dates, and the series `payments`, in which equal months are one row. It may be NULL. */
void schedule_add_payments(Entity *order);
