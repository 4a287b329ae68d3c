/* Tells on-demand, reserved and spot prices apart by the words that sellers use for them. */
#include "ingest/tables/prices/tier.h"

#include "base/text.h"

#include <string.h>

#define SPOT "spot preemptible preemptable interruptible interruptable evictable lowpriority bid"
#define COMMITTED "reserved reservation reserve committed commit commitment cud ri lease miete reserviert savingsplan"
#define DEMAND "demand ondemand payg paygo consumption"

static const char *word_at(const Words *words, guint index) {
    return index < words->count ? words->at[index].text : "";
}

static double months_in(const char *unit, double count) {
    if (text_among(unit, "y yr yrs year years jahr jahre an ans"))
        return 12 * count;
    gboolean is_month = text_among(unit, "mo mos mth mths month months monat monate mois");
    return is_month || (text_is(unit, "m") && count >= 3 && count <= 60) ? count : 0;
}

/* "12mo", "1 year" or "three-year" at `index`, but not the period in "per 1 month". */
static double read_term(const Words *words, guint index, guint32 *used) {
    static const char *const numerals[] = {"one", "two", "three", "four", "five", "six"};
    const char *word = word_at(words, index), *unit = word + strspn(word, G_CSET_DIGITS);
    double count = unit - word < 3 ? (double)g_ascii_strtoull(word, NULL, 10) : 0;
    for (guint i = 0; i < G_N_ELEMENTS(numerals); i++) {
        if (text_is(word, numerals[i])) {
            count = i + 1;
            unit = "";
        }
    }
    if (count == 0 || (index && text_is(word_at(words, index - 1), "per")))
        return 0;
    double months = months_in(*unit ? unit : word_at(words, index + 1), count);
    *used |= months > 0 ? (*unit ? 1U : 3U) << index : 0;
    return months;
}

static const OfferKind *read_kind(const Words *words, guint index, guint32 *used) {
    const char *word = word_at(words, index), *next = word_at(words, index + 1);
    gboolean is_denied = index && text_among(word_at(words, index - 1), "no non not without");
    gboolean is_pair = (text_is(word, "low") && text_is(next, "priority")) ||
                       (text_among(word, "saving savings") && text_among(next, "plan plans"));
    const OfferKind *kind = text_among(word, SPOT) || (is_pair && *word == 'l') ? offer_kind(OFFER_SPOT)
                            : text_among(word, COMMITTED) || is_pair            ? offer_kind(OFFER_RESERVED)
                            : text_among(word, DEMAND)                          ? offer_kind(OFFER_ON_DEMAND)
                            : text_among(word, "buy purchase kauf capex achat") ? offer_kind(OFFER_BUY)
                                                                                : NULL;
    if (text_is(word, "pay") && text_is(next, "as") && text_is(word_at(words, index + 3), "go")) {
        *used |= 15U << index;
        return offer_kind(OFFER_ON_DEMAND);
    }
    *used |= kind ? (is_pair ? 3U : 1U) << index | (is_denied ? 1U << (index - 1) : 0) : 0;
    return kind && is_denied ? offer_kind(OFFER_ON_DEMAND) : kind;
}

Tier tier_read(const Words *words) {
    Tier tier = {0};
    for (guint i = 0; i < words->count; i++) {
        double months = read_term(words, i, &tier.words);
        const OfferKind *kind = months > 0 ? offer_kind(OFFER_RESERVED) : read_kind(words, i, &tier.words);
        tier.is_mixed |= (kind && tier.kind && kind != tier.kind) ||
                         (months > 0 && tier.term_months > 0 && months != tier.term_months);
        tier.kind = !tier.kind || kind == offer_kind(OFFER_SPOT) ? kind : tier.kind;
        tier.term_months = months > 0 ? months : tier.term_months;
    }
    if (!tier_is(tier, OFFER_RESERVED))
        tier.term_months = 0;
    return tier;
}

Tier tier_of(const char *text) {
    Words words;
    words_split(text, &words);
    return tier_read(&words);
}

Tier tier_of_kind(const char *text) {
    Tier tier = tier_of(text);
    tier.kind = words_find(text, "lease leasing") ? offer_kind(OFFER_LEASE) : tier.kind;
    return tier;
}

gboolean tier_is(Tier tier, OfferKindId id) {
    return tier.kind == offer_kind(id);
}

const char *tier_name(Tier tier) {
    return tier.kind ? tier.kind->name : NULL;
}

Tier tier_over(Tier own, Tier general) {
    if (tier_is(own, OFFER_RESERVED) && own.term_months == 0 && tier_is(general, OFFER_RESERVED))
        own.term_months = general.term_months;
    return own.kind ? own : general;
}
