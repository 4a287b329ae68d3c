/* What a reader should know about a plan once it is made. */
#pragma once

#include "model/plan/solver/outlook.h"
#include "model/state.h"

/* `stated` is the ledger's own outlook. It also gives each offer what a useful hour of it costs. */
void plan_findings_add(Model *model, Entity *plan, const Outlook *stated);
