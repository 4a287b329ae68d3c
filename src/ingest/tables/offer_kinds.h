/* The kind of an offer's record. */
#pragma once

#include "records/offer_kind.h"
#include "records/record.h"

static inline gboolean offer_is(const Record *offer, OfferKindId id) {
    return offer_kind_named(record_text(offer, "kind")) == offer_kind(id);
}

static inline Fact *offer_set_kind(Record *offer, OfferKindId id, Place place) {
    return record_set_text(offer, "kind", offer_kind(id)->name, place);
}
