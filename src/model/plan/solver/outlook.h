/* An outlook: one plan's ledger as the plain numbers that a search needs. Every cost is read from the ledger, so there
 * is no second copy of the cash rules. Money is discounted to signing. Months count from 1. */
#pragma once

#include "ledger/ledger.h"

/* A holding or an offer. */
typedef struct {
    const char *key; /* of its entity */
    gboolean is_held;
    double size; /* useful GPUs in a unit */
    double kw;
    double least; /* in one order */
    double most;  /* in service; may be infinite */
    double fixed; /* for a month in which any unit serves, not discounted */
} Source;

/* A whole number to choose: the units ordered in a month, or the units of a holding that are kept. */
typedef struct {
    const char *id; /* of its figure */
    guint source;
    int month;       /* when it is decided */
    int first, last; /* in service */
    gboolean is_open;
    gboolean is_given; /* in the briefing, or by --set */
    double cost;       /* of a unit */
    double priced;     /* the part of that which is in proportion to the offer's price */
    double fee;        /* for any units at all */
    double capex;      /* of a unit, not discounted */
    double pin;        /* what it must be, or NaN */
} Choice;

/* Below `level`, each useful GPU that is lacking costs `slope`, and at it the month's shortfall costs `cost`. */
typedef struct {
    double level;
    double slope;
    double cost;
} Bend;

typedef struct {
    double chance;
    int months;
    double *discount; /* by month, from 0 */
    GArray **bends;   /* by month: Bend, from the highest level down */
    GArray *sources;  /* Source */
    GArray *choices;  /* Choice, those of one source together */
    double constant;  /* what no choice changes */
    double site_kw;   /* these two may be infinite */
    double budget;
    int wanted; /* a source that must have an order, or -1 */
} Outlook;

/* The ledger has a plan, which need not have been solved. */
Outlook *outlook_read(const Ledger *ledger, double chance);
Outlook *outlook_copy(const Outlook *outlook);
void outlook_free(Outlook *outlook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outlook, outlook_free)

/* An array that owns Outlook *, and a copy of one. */
GPtrArray *outlooks_new(void);
GPtrArray *outlooks_copy(const GPtrArray *outlooks);

static inline Choice *outlook_choice(const Outlook *outlook, guint index) {
    return &g_array_index(outlook->choices, Choice, index);
}

static inline Source *outlook_source(const Outlook *outlook, guint index) {
    return &g_array_index(outlook->sources, Source, index);
}

/* Whether any plan costs the same in both, and is as possible. */
gboolean outlook_is_same(const Outlook *a, const Outlook *b);

/* What burst and unmet demand cost in a month with this capacity. */
double outlook_shortfall(const Outlook *outlook, int month, double capacity);

/* The present cost of `units`, which has a number for each choice. */
double outlook_cost(const Outlook *outlook, const double *units);

/* Pins what is decided at signing to what `units` has for the same choices of `from`. */
void outlook_pin_signing(Outlook *outlook, const Outlook *from, const double *units);
