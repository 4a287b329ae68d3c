/* A number with its unit, as typed in a cell: "9,182 tokens/s (both GPUs combined)", "€21,60/h", "6 weeks". */
#pragma once

#include "ingest/tables/headings/grid.h"

#define SERIAL_OF_1970 25569 /* a spreadsheet's number for that year's first day */

typedef struct {
    Fact fact;       /* in the key's unit, but for a price, which keeps the period of `measure` */
    Measure measure; /* the cell's own, over its heading's */
} Quantity;

/* Reads a cell that is not blank as a value of the field's key, of any type. Returns NULL, or sentences that give the
 * cause and the cure. */
char *quantity_read(const Grid *grid, const Field *field, const Cell *cell, Quantity *quantity);

/* Reads a number in another unit of the key's kind, such as "850 ms" for seconds. Returns whether it is just that. */
gboolean quantity_convert(const Key *key, const char *text, DecimalMark mark, Fact *fact);

/* Splits "8× H100 SXM" or "H100 x 8" into a count and an interned name. The count is 0 where none is given. */
guint quantity_count_devices(const char *text, const char **name);
