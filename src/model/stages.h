/* The order in which a briefing's figures are worked out. */
#pragma once

#include "model/state.h"

/* Figures only. Afterwards model->ledger is NULL if there were problems. */
void model_work_out(Model *model, int date);
/* The same, with only the figures that the recommendation rests on. */
void model_work_out_decision(Model *model, int date);
void model_clear(Model *model);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, model_clear)
/* The recommended option's present cost, or with no need the sum of each workload's cheapest job; or NULL. */
Figure *model_headline(const Ledger *ledger);
