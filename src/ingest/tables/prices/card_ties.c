/* Holds the columns of prices that give no offers against those that do. */
#include "ingest/proof/proof.h"
#include "ingest/tables/prices/card.h"
#include "ingest/tables/quotes/offer.h"

#include <math.h>

/* As a share of the price. "$4" is taken as exact to the cent. */
static double rounding_of(Rate rate) {
    return MIN(rate.last_digit, MAX(0.01, rate.value / 100)) / rate.value / 2;
}

/* Whether two cells of a row are one price, allowing for how each was rounded. */
static gboolean is_same_price(Rate one, Rate other, guint count) {
    double first = card_hourly(one, count, SCOPE_GPU, SECONDS_IN_HOUR);
    double slack = 0.01 + rounding_of(one) + rounding_of(other);
    slack += one.measure.period_s != other.measure.period_s ? 0.03 : 0;
    return proof_agree(first, card_hourly(other, count, SCOPE_GPU, SECONDS_IN_HOUR), slack) ||
           proof_agree(first, card_hourly(other, count, SCOPE_UNIT, SECONDS_IN_HOUR), slack);
}

void card_tie_twins(const RateCard *card, Reading *reading, guint first, guint second) {
    const PriceColumn *used = card_price(card, first), *twin = card_price(card, second);
    guint tied = 0, compared = 0;
    for (guint i = 0; i < card->rows->len; i++) {
        const CardRow *row = card_row(card, i);
        Rate one = card_rate(card, row, used), other = card_rate(card, row, twin);
        if (!card_offer(row, first) || one.value <= 0 || other.value <= 0)
            continue;
        compared++;
        gboolean ties = is_same_price(one, other, row->count);
        tied += ties;
        /* A list price, a price by the month or in another currency, and one for the whole order, may well differ. */
        gboolean may_differ =
            twin->is_list || one.measure.period_s != other.measure.period_s ||
            one.measure.currency != other.measure.currency ||
            (one.measure.scope == SCOPE_GPU && (!row->count || card->has_terms) && other.measure.scope != SCOPE_GPU);
        if (!ties && !may_differ)
            proof_note(reading, EVIDENCE_DOUBT, card_offer(row, first), record_place(card_offer(row, first), "price"),
                       "'%s' and '%s' should be one price, but %s and %s do not tie. The first is used.",
                       used->field.text, twin->field.text, card_cell(card, row, &used->field)->text,
                       card_cell(card, row, &twin->field)->text)
                ->advice = card_column_advice(reading, &twin->field, "ignore");
    }
    Place place = card_heading_place(card, &twin->field);
    if (tied)
        proof_note(reading, EVIDENCE_TIES, NULL, place, "'%s' ties with '%s' in %u of %u rows.", twin->field.text,
                   used->field.text, tied, compared);
    else if (compared)
        proof_note(reading, EVIDENCE_LEFT_OVER, NULL, place, "'%s' is not used where '%s' gives the price.",
                   twin->field.text, used->field.text);
}

/* A labelled price beside the plain one is harmless if it is the same again, or dearer by one factor, as with tax.
 * One that is very much dearer is the cost of some job. */
void card_weigh_unread_price(const RateCard *card, Reading *reading, const PriceColumn *unread) {
    for (guint k = 0; k < card->prices->len && !unread->is_statistic; k++) {
        const PriceColumn *used = card_price(card, k);
        double least = INFINITY, most = 0;
        gboolean is_rival = used->tier.kind == unread->tier.kind || !unread->tier.kind;
        for (guint i = 0; is_rival && i < card->rows->len; i++) {
            const CardRow *row = card_row(card, i);
            Rate one = card_rate(card, row, used), other = card_rate(card, row, unread);
            if (!card_offer(row, k) || one.value <= 0 || other.value <= 0 || is_same_price(one, other, row->count))
                continue;
            least = MIN(least, other.value / one.value);
            most = MAX(most, other.value / one.value);
        }
        if (most > 0 && least < MOST_GPUS_IN_SERVER && (least < 1 || most > 1.05 * least) &&
            !price_column_is_discounted(used))
            card_doubt_all(
                card, reading, used, &unread->field,
                text_intern("'%s' holds other prices than '%s', and nothing says which apply. It is not used.",
                            unread->field.text, used->field.text),
                card_column_advice(reading, &unread->field, "ignore"));
    }
    proof_note(reading, EVIDENCE_LEFT_OVER, NULL, card_heading_place(card, &unread->field),
               "'%s' is not used, since a plainer column gives the price.", unread->field.text);
}
