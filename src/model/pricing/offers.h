/* What an offer costs for a GPU-hour, and the power it draws. */
#pragma once

#include "model/state.h"

void offers_add(Model *model);
/* The figures of one entity that has an offer's keys as its inputs. */
void offer_derive(Model *model, Entity *offer);
const OfferKind *offer_kind_of(const Entity *offer);
/* FALSE for NULL. */
gboolean offer_has(const Entity *offer, OfferTrait trait);
/* Whether it is bought, or leased with a buyout. */
gboolean offer_ends_owned(const Entity *offer);
void offers_check(Model *model);
/* " * LINKfx" where the offer is in another currency, else "". */
const char *offer_fx(const Entity *offer, const char *link);
/* Gives an offer, or an API, its exchange rate where it needs one. */
void offer_add_currency(Model *model, Entity *offer);
/* A formula for the GPUs of the smallest order that has `gpus`, for an entity whose link `offer` leads to the offer. */
const char *offer_in_units(const Entity *offer, const char *gpus);
/* Those of the run's accelerator that have a cost and are not interrupted, cheapest first; or NULL. */
const GPtrArray *offers_for(const Model *model, const Entity *run);
