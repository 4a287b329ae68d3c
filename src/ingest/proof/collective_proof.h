/* Holds a network test's peak against the time that it took and the number of its GPUs. */
#pragma once

#include "ingest/reader.h"

/* Bus bandwidth over algorithm bandwidth, as nccl-tests defines it; NaN for an operation that is not known. */
double collective_bus_factor(const char *operation, double gpus);
/* Whether two printed bandwidths are in that ratio, as nearly as their two decimals allow. */
gboolean collective_fits(double busbw_gb_s, double algbw_gb_s, double factor);

/* Uses each test's `peak_algbw_gb_s`, `peak_bytes` and `peak_time_s`, which are from the row of its peak. */
void collective_prove(Reading *reading);
