/* Finds the columns of a table of items from its figures, where its headings are in a language or in words that are not
 * understood. */
#pragma once

#include "ingest/tables/quotes/item_columns.h"

/* Such headings are sought only at the top of a table. */
#define ITEM_FIGURES_LAST_HEADING_ROW 10

/* Gives the columns their roles, and returns TRUE, if one of them names a GPU at a price of purchase and the figures
 * prove the rest: one column times another makes a third, or the last figure of a column is the sum of the others. */
gboolean item_figures_name(Paper *paper, ItemColumns *columns);
