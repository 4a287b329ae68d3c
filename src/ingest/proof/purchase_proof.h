/* The proof that a purchase could exist. */
#pragma once

#include "ingest/reader.h"

/* Doubts each purchase from a seller's document whose price for one GPU is out of reach of any real one, or
 * whose count of GPUs no system has. */
void purchase_prove(Reading *reading);
