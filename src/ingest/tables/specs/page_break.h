/* Spec sheets that run over the pages of a PDF. */
#pragma once

#include "ingest/tables/table_file.h"

/* Copies the row that names the devices, or that heads their figures, to the rest of its table on the next page. */
void page_break_carry_headings(TableFile *file);
