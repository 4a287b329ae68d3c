/* The options in order, live: those that are feasible by cost, then the others by cost, then those with no cost. */
#pragma once

#include "render/xlsx/sheet.h"

enum { RANKING_NAME, RANKING_GROUP = 2, RANKING_COST, RANKING_RANK, RANKING_ORDER };

/* Does nothing unless the options' present costs are on this sheet. Adds a table, and fills in Book.ranking. */
void ranking_write(Sheet *sheet);

/* In the table's row for the option with this index. In RANKING_ORDER, the index is a rank less 1, and the cell gives
 * the number of the option that has that rank. */
CellAddress ranking_cell(const Book *book, guint index, guint column);
Reference ranking_span(const Book *book, guint column);
/* Its name, with a warning where it is not feasible. */
const char *ranking_name(const Entity *option);
gboolean ranking_is_feasible(const Entity *option);
