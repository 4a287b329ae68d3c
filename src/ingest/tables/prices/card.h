/* A rate card: a table of rents, with one offer for each row and column of prices. What a column holds is decided
 * once, for the whole column, from its heading and its cells together. The steps, in order:
 *
 *   price_columns.c  which columns hold rents, and of which kind of contract
 *   card_columns.c   which name the GPU, count it, or give a row's tier
 *   card_rows.c      what each row offers, or why it is no offer
 *   card_history.c   which rows a later one replaces
 *   basis.c          whether each price is for a GPU or a machine, and for what period
 *   card_offers.c    the records
 *   card_proof.c     what was used and what is left over, and with card_ties.c what ties
 *
 * rate_card.h is the way in; this header is for those files. */
#pragma once

#include "base/text.h"
#include "ingest/tables/entry.h"
#include "ingest/tables/prices/book.h"
#include "ingest/tables/prices/gpu_name.h"
#include "ingest/tables/prices/instances.h"
#include "ingest/tables/prices/tier.h"

/* A cell of prices as it is printed. */
typedef struct {
    double value; /* 0 where it holds no price */
    double last_digit;
    Measure measure; /* from the cell, the row's `per` and the column, in that order */
} Rate;

typedef struct {
    Field field;        /* keyed as a price; its measure grows to hold the basis */
    Tier tier;          /* from its heading */
    GpuName gpu;        /* from its heading, where GPUs run across */
    const char *label;  /* interned: the words of its heading that tell it from other prices; or NULL */
    gboolean is_seller; /* its heading says nothing of money, so it names who asks the price */
    gboolean is_known;  /* its heading alone is understood as a price */
    gboolean is_list;   /* before any discount */
    gboolean is_statistic;
    gboolean is_component; /* for the GPU alone, with its machine charged besides */
    gboolean is_unread;    /* it gives no offers, and is only held against those that do */
    gboolean is_undecided;
    gboolean has_unsure_scope; /* its prices of several GPUs are only taken to be for them all */
    gboolean has_stated_scope; /* the heading or the briefing says whether it is for a GPU or a machine */
    guint group;               /* columns of one group give one price in several ways, the best first */
    const char *reason;        /* interned clause: how the basis was decided, where the file does not state it */
    const char *doubt;         /* interned sentence: why that may be wrong */
    Rate *rates;               /* one for each row: see card_rate */
} PriceColumn;

typedef enum {
    ROW_OFFER,
    ROW_NO_GPU,
    ROW_PART,
    ROW_POOL,
    ROW_LICENSED,
    ROW_SUPERSEDED,
    ROW_LAPSED,
    ROW_PURCHASE
} RowFate;

typedef struct {
    guint line;
    RowFate fate;
    GpuName gpu;
    const Cell *gpu_cell; /* where the name stands; NULL if it is from the title or the instance type */
    guint count;          /* 0 if unsaid */
    const Cell *count_cell;
    guint other_count; /* where two sources disagree, the one that was not taken */
    const Record *instance;
    Tier tier;
    gboolean has_strange_tier;
    int day;           /* on which the price was listed; 0 if unsaid */
    GPtrArray *offers; /* borrowed Record *, one or NULL for each PriceColumn */
} CardRow;

typedef struct RateCard {
    Grid grid; /* with fields of its own: those that the card reads have no key */

    GpuNames *names;
    Instances *instances;
    GArray *prices; /* PriceColumn */
    GArray *rows;   /* CardRow, one for each of the grid's entries */
    Field *gpu, *count, *tier, *term, *spot_flag, *instance, *memory, *system, *date;
    GPtrArray *sizes; /* borrowed Field * that give the size of a machine */
    const Field *per;
    gboolean is_too_large; /* past a limit, so its rows are not read */
    gboolean runs_across;  /* the headings of the prices name the GPUs */
    gboolean is_named_gpu; /* the heading over the GPUs is understood, so any name under it is one */
    gboolean has_hosts;    /* rows give vCPUs or the like, so they are machines */
    gboolean has_terms;    /* it has columns that only a quote sheet has */
    gboolean memory_is_total;
    GPtrArray *titles; /* borrowed lines above the table, the nearest first */
    GpuName title_gpu;
    Tier title_tier;
    const char *title_seller;   /* or NULL */
    const char *title_currency; /* likewise */
} RateCard;

#define card_price(card, index) (&g_array_index((card)->prices, PriceColumn, index))
#define card_row(card, index) (&g_array_index((card)->rows, CardRow, index))
#define card_field(card, index) (&g_array_index((card)->grid.fields, Field, index))

/* card.c */
const Cell *card_cell(const RateCard *card, const CardRow *row, const Field *field);
/* The words of a column's heading, with "pricePerHour" parted and any upper line included. */
void card_heading_words(const Field *field, Words *words);
gboolean card_heading_has(const Field *field, const char *wanted);
/* Takes the field from the readers of quote sheets. */
void card_claim(Field *field);
void card_read_rates(const RateCard *card, PriceColumn *column);
/* With the column's basis, as far as that is decided. */
Rate card_rate(const RateCard *card, const CardRow *row, const PriceColumn *column);
/* For one GPU and an hour, with the scope and period given where the rate has none. */
double card_hourly(Rate rate, guint count, Scope scope, double period_s);
GpuName card_gpu(const CardRow *row, const PriceColumn *column);
Tier card_tier(const RateCard *card, const CardRow *row, const PriceColumn *column);
/* A date, or under a heading that speaks of one, a spreadsheet's day number or seconds since 1970. */
DateStatus card_read_day(const Field *field, const char *text, DateOrder order, int *day);
Place card_heading_place(const RateCard *card, const Field *field);
/* The offer that the row gave for the column of prices with this index, or NULL. */
Record *card_offer(const CardRow *row, guint column);
const char *card_column_advice(const Reading *reading, const Field *field, const char *meaning);
/* Doubts each offer of `column`, or with NULL of every column, because of the field `about`. */
void card_doubt_all(const RateCard *card, Reading *reading, const PriceColumn *column, const Field *about,
                    const char *text, const char *advice);

void price_columns_find(RateCard *card);
/* Whether its heading names a kind of contract other than on demand. */
gboolean price_column_is_discounted(const PriceColumn *column);
/* Once the other columns are known: which prices give offers, and which only repeat others. */
void price_columns_group(RateCard *card);
void card_columns_find(RateCard *card);
void card_rows_read(RateCard *card);
void card_history_read(RateCard *card);
void basis_decide(RateCard *card);
void card_offers_read(RateCard *card, CardRow *row, Reading *reading);
/* `first` and `second` are the indexes of two columns of one group. */
void card_tie_twins(const RateCard *card, Reading *reading, guint first, guint second);
void card_weigh_unread_price(const RateCard *card, Reading *reading, const PriceColumn *unread);
void card_prove(RateCard *card, Reading *reading);
