/* Spec sheets whose peaks are not each under a heading of their own. */
#pragma once

#include "ingest/tables/table_file.h"

/* Gives each peak its own heading, where a table has a row for each device and precision, or several peaks in a cell
 * labelled "Performance". Cells keep their places. What is unclear is left as it is. */
void peaks_spread(TableFile *file);
