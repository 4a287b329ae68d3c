/* The categories of a bill's sums in a history. */
#pragma once

typedef enum {
    BILL_ON_DEMAND, /* these three are of GPUs that ran, with their hosts, discounts and credits */
    BILL_SPOT,
    BILL_COMMITTED,
    BILL_UNUSED, /* GPUs that were committed to and did not run */
    BILL_FEE,    /* the price of a commitment to GPUs, where the rows that it covers do not carry it */
    BILL_OTHER,  /* all that is not GPUs, with tax */
    /* A commitment that names no machine, with its id as the account. These overlap the sums above. */
    BILL_SHARED_USED,
    BILL_SHARED_ON_GPUS,
    BILL_SHARED_UNUSED,
    BILL_CATEGORIES
} BillCategory;

/* Interned. */
const char *bill_category_name(BillCategory category);
/* BILL_CATEGORIES for any other name, or NULL. */
BillCategory bill_category_named(const char *name);
