/* The Plan sheet: a plan's orders as a grid of inputs, offers by order months, over what follows from them. */
#pragma once

#include "render/xlsx/sheet.h"

/* Makes this sheet the home of the orders, the sales and the growth. The other inputs have their homes by then. */
void plan_grid_lay_out(CellMap *map);

/* Writes nothing where there is no plan. */
void plan_grid_write(Book *book);
