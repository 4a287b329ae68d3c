/* How many GPUs the figures of a spec sheet's entry are for. */
#pragma once

#include "ingest/tables/entry.h"

/* From a row such as "GPUs: 8x H100", else from the device's `name`, else 1. */
guint gpu_count_of(const Entry *entry, const char *name);
/* The count in "8x H100", "8-GPU" or "NVL72"; 0 if there is none. */
guint gpu_count_in_name(const char *name);
