/* Which device an entry of a spec sheet is about. */
#pragma once

#include "ingest/tables/entry.h"

/* From its own cell, the label over its column, or the titles around a table that is about one device. Interned; NULL
 * where nothing that could be a device's name is found. `place` is moved to the cell that gives it. */
const char *device_name_of(const Entry *entry, Place *place);
