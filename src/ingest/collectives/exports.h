/* Network tests saved as data: nccl-tests' JSON (-J), rccl-tests' CSV and JSON (-Z), or the console's columns as CSV.
 */
#pragma once

#include "ingest/reader.h"

gboolean collective_export_shows(const Sample *sample);
void collective_export_read(Input *input, Reading *reading);
