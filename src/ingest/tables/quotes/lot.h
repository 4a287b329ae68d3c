/* How many GPUs and machines a letter is speaking of, for a price that is given only as their total. */
#pragma once

#include "ingest/tables/quotes/paper.h"

typedef struct {
    double gpus, machines; /* as last counted; 0 if unsaid */
    gboolean is_each;      /* `gpus` is of one machine */
    gboolean has_machines; /* it speaks of several, counted or not */
    gboolean is_rented, is_bought;
    gboolean has_other_period; /* a total may be for a year, or for a term that is not in months */
    gboolean is_priced;        /* so the next count starts another lot */
} Lot;

/* Takes in the next words of the letter. */
void lot_follow(Paper *paper, const char *text, Lot *lot);
/* All its GPUs; 0 where the words leave that open. */
double lot_gpus(const Lot *lot);
