/* The kind of contract that a heading, a cell or a title names: "12mo", "1-year reserved", "Spot", "on_demand". */
#pragma once

#include "ingest/tables/measure.h"
#include "records/offer_kind.h"

typedef struct {
    const OfferKind *kind; /* NULL if the words name none */
    double term_months;    /* 0 if unsaid */
    gboolean is_mixed;     /* they name several, as "On-demand and spot prices" does */
    guint32 words;         /* a bit for each word that had a part in this */
} Tier;

Tier tier_read(const Words *words);
Tier tier_of(const char *text);
/* Of a cell under "Kind". Only there is "lease" the kind of that name: clouds use the word for any commitment. */
Tier tier_of_kind(const char *text);
gboolean tier_is(Tier tier, OfferKindId id);
/* The name of its kind, or NULL. */
const char *tier_name(Tier tier);
/* What `own` says, and what `general` says where that is silent. */
Tier tier_over(Tier own, Tier general);
