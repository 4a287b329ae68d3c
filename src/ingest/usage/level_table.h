/* Tables with a row for each time. `rows` stands at the header, and each reads on from there and makes the record. */
#pragma once

#include "ingest/usage/headings.h"
#include "ingest/usage/rows.h"

/* Whether the layout has a time and a number of GPUs, in a file of this name. */
gboolean level_table_suits(const UsageLayout *layout, const char *file);
/* The column that has a row's time. */
int level_table_time_column(const UsageLayout *layout);
/* Anyone's own: GPUs or GPU-hours, perhaps by team or accelerator, and perhaps the capacity and the queue. */
void level_table_read(Tally *tally, TableRows *rows, const UsageLayout *layout);

/* grafana.c. Whether the header is one of Grafana's. */
gboolean grafana_suits(const TableRows *rows, const Reading *reading);
void grafana_read(Tally *tally, TableRows *rows);
