/* The sums behind offers that were read from a seller's documents. records/quotation.h says what the readers record. */
#pragma once

#include "model/state.h"

/* Adds each quotation with its lines, tied to its printed total. Call it before the offers are added. */
void quotations_add(Model *model);

/* Gives the offer a formula for each key that its record only works out.  */
void quotation_derive_offer(Model *model, Entity *offer);

/* Those figures, of all offers. They can be set, and are varied, as if they were inputs. */
GPtrArray *quotation_keys(const Ledger *ledger);
