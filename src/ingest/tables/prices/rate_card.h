/* Reads a grid of offers as a rate card, whose columns are told by their cells as well as their headings. */
#pragma once

#include "ingest/tables/entry.h"

typedef struct RateCard RateCard;

/* NULL where the grid has no column of rents, or nothing says which GPUs they are for. */
RateCard *rate_card_new(const Grid *grid);
void rate_card_free(RateCard *card);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RateCard, rate_card_free)

/* Whether any row gives the rent of a GPU. */
gboolean rate_card_has_offers(const RateCard *card);
/* The grid, with the columns that the card reads marked as settled. */
const Grid *rate_card_grid(const RateCard *card);

/* Whether the entry at this index of the grid's is the card's to read. A purchase, say, is not. */
gboolean rate_card_takes(const RateCard *card, guint index);
void rate_card_read_entry(RateCard *card, guint index, Reading *reading);
/* Notes the evidence, once every entry is read. */
void rate_card_finish(RateCard *card, Reading *reading);
