/* The kinds of offer. All that differs between them is one row of the table in offer_kind.c. */
#pragma once

#include <glib.h>

typedef enum {
    OFFER_BUY,
    OFFER_RESERVED,
    OFFER_LEASE,
    OFFER_ON_DEMAND,
    OFFER_SPOT,
    OFFER_ALL_IN,
    OFFER_KIND_COUNT
} OfferKindId;

/* Their names, in that order. */
#define OFFER_KIND_NAMES "buy reserved lease on-demand spot all-in"

typedef enum {
    PAID_UP_FRONT, /* a capital cost, by delivery */
    PAID_FOR_TERM, /* a charge for each month of a term, used or not */
    PAID_BY_USE,   /* a charge for the hours used */
} Payment;

typedef enum {
    OFFER_HAS_PRICE = 1 << 0, /* it is rented, at `price` for each `per` */
    OFFER_HAS_TERM = 1 << 1,  /* it binds the buyer for `term_months` */
    OFFER_CAN_BE_OWNED = 1 << 2,
    OFFER_IS_HOSTED = 1 << 3,      /* the buyer houses, powers and cools it */
    OFFER_IS_OPTION = 1 << 4,      /* it can meet a need on its own */
    OFFER_CAN_BRIDGE = 1 << 5,     /* it can be taken up and given up at any time */
    OFFER_IS_INTERRUPTED = 1 << 6, /* the provider may take it back, so it suits only work that asks for it */
    OFFER_HAS_BUYOUT = 1 << 7,
    OFFER_HAS_DEPOSIT = 1 << 8,
} OfferTrait;

typedef struct {
    const char *name; /* as typed */
    const char *noun; /* in an offer's name: "purchase" */
    Payment payment;
    unsigned traits;
} OfferKind;

const OfferKind *offer_kind(OfferKindId id);
/* NULL for any other name, or none. */
const OfferKind *offer_kind_named(const char *name);
/* "reserved or lease": the names of the kinds with any of these traits. Interned. */
const char *offer_kinds_with(unsigned traits);
