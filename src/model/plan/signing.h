/* What finance signs: the order schedule and the accounts of the orders at signing. Later orders are an outlook, and
 * have neither. */
#pragma once

#include "model/state.h"

/* Once the plan has its fiscal years. */
void signing_derive(Entity *plan);
