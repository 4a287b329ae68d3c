/* Finds the items of an order that are GPU systems, and how many GPUs each holds. */
#pragma once

#include "ingest/tables/quotes/gpu_words.h"
#include "ingest/tables/quotes/orders.h"

typedef struct {
    const Row *row;    /* its quantity is the number of units */
    guint index;       /* of that among the order's rows */
    GPtrArray *cards;  /* Row *: its GPUs, where they are priced on lines of their own */
    GpuWords gpus;     /* the count is of one unit */
    Place place;       /* where the GPUs are named */
    const char *doubt; /* a sentence; or NULL */
} System;

/* An array of System. */
GArray *systems_find(Paper *paper, const Order *order);

/* The system that the order's row at `index` goes with alone; NULL where all of them share it. */
const System *systems_owner(Paper *paper, const GArray *systems, const Order *order, guint index);
