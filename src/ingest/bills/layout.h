/* What the readers of bills share. Each gives a BillLayout: its columns, and how one row becomes a Charge. */
#pragma once

#include "base/number.h"
#include "ingest/bills/machines.h"
#include "ingest/reader.h"

/* The columns that mean the same in every format. A reader numbers its own from BILL_OWN. */
enum {
    BILL_START,
    BILL_END,
    BILL_COST,
    BILL_CURRENCY,
    BILL_ACCOUNT_ID,
    BILL_ACCOUNT_NAME,
    BILL_QUANTITY,
    BILL_UNIT,
    BILL_TAGS,
    BILL_TEAM, /* a column for the one tag `team` */
    BILL_OWN,
    BILL_COLUMNS = 35
};

typedef enum {
    COLUMN_IS_NEEDED = 1 << 0,
    COLUMN_NAMES_ITEM = 1 << 1,  /* with the start, it says what was charged for; a later export keeps it */
    COLUMN_NAMES_TERMS = 1 << 2, /* it tells such rows apart, and a later export may restate it */
} BillColumnRole;

typedef struct {
    const char *headings; /* space-separated, the best first: in lower case, with only letters and digits */
    unsigned role;        /* BillColumnRole */
    const char *pointer;  /* within a row of JSON; or NULL */
} BillColumn;

typedef struct {
    const char *cells[BILL_COLUMNS]; /* "" where it is empty, null or absent */
    gboolean has[BILL_COLUMNS];      /* the file has the column */
    guint line;
    guint64 other_tags; /* a hash of the columns that each hold one tag */
    DecimalMark mark;
    const char *not_a_number; /* a cell that bill_number could not read; or NULL */
} BillRow;

typedef enum { PRICING_ON_DEMAND, PRICING_COMMITTED, PRICING_SPOT } Pricing;

typedef enum {
    CHARGE_OTHER,      /* tax, a purchase that is spread elsewhere, or a row that only cancels another */
    CHARGE_USE,        /* something ran */
    CHARGE_UNUSED,     /* a commitment was paid for and not used */
    CHARGE_FEE,        /* a commitment's price, which the rows that it covers do not carry */
    CHARGE_ADJUSTMENT, /* a discount, credit or correction, with no hours of its own */
} ChargeKind;

/* One row, in terms that all formats share. Money is in the row's currency. */
typedef struct {
    ChargeKind kind;
    Pricing pricing;
    double billed;
    double effective;
    const Machine *machine; /* NULL unless it is about GPUs */
    double hours;           /* of that machine; NaN where the row does not say */
    double covered_share;   /* of an on-demand row, the share that a commitment's fee has paid for */
    const char *commitment; /* the id of the one that covers it, or is unused; or "" */
    double expected; /* what the row's own rate or other cost says that `stated` should be; NaN if nothing does */
    double stated;
    double to_be_negated;     /* of AWS: covered usage and its negation, which should come to 0 */
    gboolean is_amortised;    /* only Azure's amortized view has such a row */
    gboolean lacks_cost;      /* the file does not hold what the commitment that covers it cost */
    const char *lacks_column; /* one that the file is without, and that could change the cost or the hours; or NULL */
} Charge;

/* What a reader has to hand while it reads one file. */
typedef struct {
    Machines *machines;
    gboolean has_net_costs; /* of AWS: rows so far have given their cost after negotiated discounts */
} BillContext;

typedef struct {
    const Reader *reader;
    BillColumn columns[BILL_COLUMNS];
    const char *tag_prefix; /* of the headings of columns that each hold one tag; or NULL */
    double row_hours;       /* how long a row is where it has no end */
    const char *export_advice;
    void (*describe)(BillRow *row, BillContext *context, Charge *charge);
} BillLayout;

/* NaN where the cell is empty. One that is no number is NaN too, and ends the reading. */
double bill_number(BillRow *row, guint column);
/* The same, with 0 for an empty cell. */
double bill_amount(BillRow *row, guint column);
/* Whether the cell is this word, in any letter case. */
gboolean bill_is(const BillRow *row, guint column, const char *word);
/* The row's quantity in hours; NaN unless its unit is one of time alone. */
double bill_hours(BillRow *row, guint quantity, guint unit);
/* Copies the value of `key` out of JSON, or of text like it, and returns `value`; "" if it is not there. */
const char *bill_member(const char *text, const char *key, char *value, gsize room);

Probe bill_probe(const Sample *sample, const BillLayout *layout);
void bill_read(Input *input, Reading *reading, const BillLayout *layout);
/* Counts once what several exports repeat, and leaves the sums of all bills in one reading's history. */
void bills_join(GPtrArray *readings);
