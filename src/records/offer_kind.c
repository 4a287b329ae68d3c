#include "records/offer_kind.h"

#include "base/text.h"

static const OfferKind kinds[OFFER_KIND_COUNT] = {
    [OFFER_BUY] = {"buy", "purchase", PAID_UP_FRONT,
                   OFFER_CAN_BE_OWNED | OFFER_HAS_DEPOSIT | OFFER_IS_HOSTED | OFFER_IS_OPTION},
    [OFFER_RESERVED] = {"reserved", "reservation", PAID_FOR_TERM, OFFER_HAS_PRICE | OFFER_HAS_TERM | OFFER_IS_OPTION},
    [OFFER_LEASE] = {"lease", "lease", PAID_FOR_TERM,
                     OFFER_HAS_PRICE | OFFER_HAS_TERM | OFFER_CAN_BE_OWNED | OFFER_HAS_BUYOUT | OFFER_IS_HOSTED |
                         OFFER_IS_OPTION},
    [OFFER_ON_DEMAND] = {"on-demand", "on demand", PAID_BY_USE, OFFER_HAS_PRICE | OFFER_IS_OPTION | OFFER_CAN_BRIDGE},
    [OFFER_SPOT] = {"spot", "spot", PAID_BY_USE, OFFER_HAS_PRICE | OFFER_IS_INTERRUPTED},
    [OFFER_ALL_IN] = {"all-in", "all-in", PAID_BY_USE, OFFER_HAS_PRICE},
};

const OfferKind *offer_kind(OfferKindId id) {
    return &kinds[id];
}

const OfferKind *offer_kind_named(const char *name) {
    for (guint i = 0; i < OFFER_KIND_COUNT; i++)
        if (text_is(kinds[i].name, name))
            return &kinds[i];
    return NULL;
}

const char *offer_kinds_with(unsigned traits) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < OFFER_KIND_COUNT; i++)
        if (kinds[i].traits & traits)
            g_ptr_array_add(names, (char *)kinds[i].name);
    g_autofree char *list = text_list(names, "or");
    return intern(list);
}
