/* One file of a bill, as it is kept from its reading until all files are joined. */
#pragma once

#include "base/timestamp.h"
#include "ingest/bills/layout.h"
#include "records/bill_category.h"
#include "records/history.h"

enum { BILL_DAY_S = 86400, BILL_HOUR_S = 3600, BILL_TERMS_BITS = 24 };

/* The last bit of a key: its row only cancels another. */
#define BILL_KEY_NEGATES G_GUINT64_CONSTANT(1)

/* The rows of one export that start on one day. */
typedef struct {
    int day;
    int month;
    GArray *keys; /* guint64, in order: a hash of what each row is for, over BILL_TERMS_BITS of a hash of its terms */
    guint8 *is_repeat;           /* for each, once the files are joined; NULL if none is */
    gboolean is_in_other_format; /* a preferred bill of another format has the day, for some of the same accounts */
    guint next;                  /* the row that a second reading has reached */
    double from_s, until_s;      /* of its rows of use that last a day at most; until_s is 0 if it has none */
} BillDay;

/* What stands under one header. A file has several where exports were joined end to end. */
typedef struct {
    const BillLayout *layout;
    Reading *reading;
    GHashTable *days;            /* a day -> BillDay * */
    GHashTable *accounts;        /* their ids, interned */
    GHashTable *shared_accounts; /* those that the bill of another format has too */
    double last_s;
    guint rows;
    gboolean is_amortised;
} BillExport;

/* Some rows that a finding will speak of. */
typedef struct {
    guint rows;
    guint first_line;
    double amount;
    double other_amount;
} BillRows;

typedef struct {
    History *history;
    /* Each commitment's costs, with its id for an account: on any machine, on GPUs, and unused. */
    History *commitments;
    BillRows all;      /* billed, and effective */
    BillRows used;     /* of GPUs: hours, and effective cost */
    BillRows unused;   /* the same */
    BillRows repeated; /* billed */
    BillRows untied;   /* GPU rows that can be checked: as stated, and as expected */
    BillRows unknown;  /* of instance types that are not known: effective */
    BillRows unpriced; /* GPU-hours under a commitment whose cost is not there */
    BillRows lumps;    /* fees for GPUs with no hours: effective */
    BillRows blank;    /* with no cost */
    BillRows negated;  /* what is left, and the size of what should cancel */
    const char *unknown_type;
    const char *lacks_column;
    const char *currency; /* of the first row that has one */
    gboolean has_currencies;
    gboolean has_other_use;
} BillSums;

typedef struct {
    const BillLayout *layout;
    DateOrder order;
    DecimalMark mark;
    GPtrArray *exports; /* BillExport * */
    BillSums sums;
} Bill;

/* bill.c. NULL unless the reading is of a bill. */
Bill *bill_of(const Reading *reading);

/* spelling.c: finds how the file writes its dates and numbers. */
void bill_find_spelling(Bill *bill, Input *input);

/* sums.c: reads the rows into new sums. The first time it lists the exports; after that it leaves out their repeats. */
void bill_sum(Bill *bill, Input *input, Reading *reading);
void bill_sums_clear(BillSums *sums);
void bill_export_free(BillExport *export);

/* repeats.c: marks the rows of these BillExport * that a preferred one has too. Returns the Reading * that have any,
 * each with the name of a file that it repeats. */
GHashTable *bill_mark_repeats(GPtrArray *exports);

/* checks.c: what does not tie in one file, and in all of them (Reading *) together. */
void bill_check(const Bill *bill, Record *record);
void bills_check_together(const GPtrArray *readings);
