/* Training speeds that no run has measured: a range from the catalog's published runs, or an MFU that is assumed. */
#pragma once

#include "model/state.h"

/* An estimate for each accelerator that is on offer and has none of `runs`. Only a workload with no runs has any,
 * unless it asks for them with 'precision' or 'mfu'. */
GPtrArray *estimates_add(Model *model, Entity *workload, const GPtrArray *runs);
