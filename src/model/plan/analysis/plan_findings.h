/* What a reader should know about a plan once it is made. */
#pragma once

#include "model/plan/solver/outlook.h"
#include "model/state.h"

/* `weighed` has the Outlook * with a chance, the ledger's own first. It also gives each offer what a useful hour of it
 * costs. */
void plan_findings_add(Model *model, Entity *plan, const GPtrArray *weighed);
