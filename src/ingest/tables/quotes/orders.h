/* Sorts a document's priced lines into orders, by tying them to its printed sums. A document has several orders where
 * it prices alternatives, each with a total of its own. */
#pragma once

#include "ingest/tables/quotes/order.h"

/* A line that breaks down or repeats another is added to that one's parts. */
Orders *orders_find(Paper *paper, const Rows *rows);
void orders_free(Orders *orders);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Orders, orders_free)

/* How many things in them do not tie. */
guint orders_count_faults(const Orders *orders);
