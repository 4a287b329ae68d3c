/* Many quotations give a summary, and then the same items again in detail. */
#pragma once

#include "ingest/tables/quotes/order.h"

/* Makes one of the first order and those that only restate it. */
void details_join(Orders *found);
