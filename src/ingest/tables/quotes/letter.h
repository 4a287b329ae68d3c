/* Offers made in sentences or bullets, as in the text of an e-mail. */
#pragma once

#include "ingest/tables/quotes/paper.h"

/* Whether the document is a seller's letter, and prices a GPU in its text. */
gboolean letter_has_offers(Paper *paper);
void letter_read(Paper *paper, Reading *reading);
