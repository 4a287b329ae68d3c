/* Words of a letter that change what its prices come to, and that no offer takes in. */
#pragma once

#include "ingest/tables/quotes/paper.h"

/* Doubts the offer if the sentence that it is read from gives a range of prices, or a price that changes. */
void caveats_of_sentence(Paper *paper, const char *sentence, Reading *reading, Record *offer);
/* Warns of each lease, rental, surcharge or further cost in the sentences beside the tables that were read. */
void caveats_of_prose(Paper *paper, Reading *reading);
/* Doubts every offer for each discount, tax, surcharge or free period that the letter speaks of. */
void caveats_of_letter(Paper *paper, Reading *reading);
