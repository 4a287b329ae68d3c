/* A bill that a spreadsheet has saved as a workbook, which must not be read as a list of prices. */
#pragma once

#include "ingest/tables/table_file.h"

/* Why it is not read; or NULL if no sheet has a bill's headings. */
const char *bill_in_workbook(const TableFile *file);
