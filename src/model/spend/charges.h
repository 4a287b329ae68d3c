/* What was paid for GPUs, a month at a time: from the bills, and from the terms of holdings that no bill shows. */
#pragma once

#include "model/state.h"

/* The commitments that name no machine. */
void charges_add_commitments(Model *model);
/* The charges of one `spend_month`, whose bills come to these Sum *. */
void charges_add(Model *model, Entity *month, const GPtrArray *sums);

/* A charge's `pricing` for an offer or a holding of this kind. */
const char *charges_pricing(const OfferKind *kind);
