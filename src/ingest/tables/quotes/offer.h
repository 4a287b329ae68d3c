/* An offer while its entry of a quote sheet is being read. */
#pragma once

#include "ingest/tables/entry.h"
#include "ingest/tables/sizes.h"
#include "records/quotation.h"

typedef struct {
    Record *record;
    const Field *price; /* the column that this offer's price is in; or NULL */
    Measure basis;      /* from the column that says what the price is per */
    Measure price_measure;
    const Field *total;      /* the value of the whole contract, where nothing else gives a price; or NULL */
    gboolean one_of_several; /* the row has a price for each kind of contract */
    const Record *settled;   /* facts that stand in place of the row's own cells; or NULL */
} Offer;

/* A problem at the field's cell. */
void offer_complain(const Entry *entry, const Field *field, const char *message);
/* A second currency in one offer is a problem. */
void offer_set_currency(const Entry *entry, Record *record, const Field *field, const char *currency);
/* The same from a cell that holds only a currency. */
void offer_read_currency(const Entry *entry, Record *record, const Field *field);
/* A title such as "All prices in EUR" speaks for amounts that name no currency, and says which dollar "$" is. */
void offer_read_title_currency(const Entry *entry, Record *record);
/* As entry_read, with `general` (or NULL) where the heading is silent. It sets the currency too. */
gboolean offer_read_money(const Entry *entry, Offer *offer, const Field *field, const Measure *general,
                          Quantity *quantity);

/* As entry_put, for an amount that the ledger is to bring to the key's basis. */
void offer_put_money(const Entry *entry, Offer *offer, const char *key, const Field *field, const Fact *printed,
                     Conversion conversion);

/* Whether the price is a "Unit price" with no period, which is too high to be a month's rent. */
gboolean offer_is_purchase(const Entry *entry, const Offer *offer);
/* Sets `price` and `per`, or the `capex` of a purchase. The kind and the size of a unit must be read first. */
void offer_read_price(const Entry *entry, Offer *offer);
/* A price on the basis of the offer's own: its renewal, or the same price given a second way. */
void offer_read_second_price(const Entry *entry, Offer *offer, const Field *field);
/* Sets `price` and `per` from the value of the whole contract. The term and the GPUs must be read first. */
void offer_read_total(const Entry *entry, Offer *offer, const Field *field);
/* Holds the value of the contract against the price that the row gives as well. */
void offer_check_total(const Entry *entry, const Offer *offer, const Field *field);
/* Not for a machine whose GPUs are not counted. */
void offer_add_price_per_gpu_hour(const Entry *entry, const Offer *offer);
/* Likewise for a purchase whose row has a count of units and a total. */
void offer_check_order_total(const Entry *entry, const Offer *offer);
