/* The prices of a long list, held compactly. A record takes ten times the room, so only some rows become records when
 * the file is read, and the briefing recalls any others that it asks for. */
#pragma once

#include "ingest/reader.h"

/* In a record of prices over time, one that has not been seen for this long is no longer on offer. */
#define PRICE_LAPSES_DAYS 31

/* Strings are interned, and NULL where the list does not say. */
typedef struct {
    const char *provider, *accelerator, *kind, *currency, *per, *instance, *region;
    const char *printed_provider; /* what the offer's id is made from, where that is not the provider */
    const char *doubt, *advice;
    const Record *known; /* the catalog's row for the instance type, which the book's Instances own */
    double price;        /* as printed */
    double spot_price;
    double discount;    /* the share that comes off `price` */
    double period_s;    /* that it is for, where that is not the one in `per`; else 0 */
    double host_price;  /* for the machine, where its GPUs are priced apart */
    guint host_line;    /* 0 where they are not */
    guint gpus;         /* 0 if unsaid */
    guint printed_gpus; /* 0 if the count is the catalog's alone */
    guint term_months;
    int effective_day; /* 0 if unsaid */
    Place place;
} ListedPrice;

typedef struct PriceBook PriceBook;
typedef struct Instances Instances;

PriceBook *price_book_new(void);
void price_book_free(PriceBook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PriceBook, price_book_free)

const Instances *price_book_instances(const PriceBook *book);

/* Of the rows for one machine, region and contract that take effect on one day, the cheapest is kept. */
void price_book_add(PriceBook *book, const ListedPrice *price);

/* Forgets the machines that have no price from `day` on. Nothing may be added afterwards. */
void price_book_forget_before(PriceBook *book, int day);

/* Gives the reading a record for the latest price of each machine or, past LIMIT_TABLE_ENTRIES, for the cheapest few of
 * each provider and GPU. It takes the book, and keeps it as `reading->book` if that holds more than the records do. */
void price_book_close(PriceBook *book, Reading *reading);

typedef struct {
    const GPtrArray *regions, *instances; /* Fact * whose texts are glob patterns; empty for any */
    guint keep;
    int day;
} PriceQuery;

/* Records, at the prices in effect on the query's day, among which are the `keep` cheapest of each provider, GPU and
 * contract that the patterns allow, and a row for each pattern and provider that there is one for. */
GPtrArray *price_book_recall(const PriceBook *book, const PriceQuery *query);
