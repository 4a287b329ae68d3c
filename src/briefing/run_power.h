/* A run's measured power: which telemetry may be lent to it, and whether its accelerator could draw that much. */
#pragma once

#include "briefing/loader.h"

/* Why the telemetry's power cannot be that of one of the run's GPUs, interned; or NULL. */
const char *run_power_excess(Loader *loader, const Record *run, const Record *telemetry);

/* Gives the run the telemetry that the briefing names for it. If that is doubtful so is the run, unless the briefing
 * gives the power too. */
void run_power_join(Loader *loader, Record *run, const Origin *telemetry);

/* Gives an MLPerf result the sum of its machines' power logs, out of `telemetry` (Origin): those in power/RESULT/
 * beside it, or an analyser's in its own folder. Adds the files that it uses to the set `joined`. */
void run_power_add_machines(Record *run, const Origin *source, const GArray *telemetry, GHashTable *joined);

/* Calls the run doubtful where a power that it took from a file does not suit its accelerator or its GPU count. */
void run_power_prove(Loader *loader, Record *run);
