/* The parts of an offer that was read from a seller's document. They hold what is printed, and the ledger does the
 * sums.
 *
 * "quotation": one order. Its id is the same in each of the order's offers. `printed_total`, and the `rounding` by
 * which the lines may miss it. `in_words` where the offer is made in a letter, and has no lines. "quote_line":
 * `position` in its order, `description`, `quantity`, `unit_price`, `discount` (a share), `discount_amount`, `periods`
 * (hours or months that multiply the price), `printed_amount`, `in_total`, and role    system (its quantity is the
 * units), gpus, item, discount, freight, tax, recurring, rent, left-out, option feeds   the offer's key that it goes to
 * shared  "yes" where the order's systems bear it in proportion to their own prices months  that the amount of a rent
 * or a recurring line is for; step_months, that a step of a ramp lasts "quoted_amount": one amount, `printed`, on
 * another basis than the key that it `feeds`. See Conversion.
 *
 * The keys that they feed are worked_out facts of the offer, unless one printed figure is the key's value. */
#pragma once

#include "records/record.h"

typedef struct {
    double discount;      /* the share that comes off */
    int gpus;             /* 1 where it is multiplied by the GPUs in a unit, and -1 where it is divided */
    double from_s, to_s;  /* the periods of the printed amount and of the key, which is an hour or a month; or both 0 */
    double contract_gpus; /* where it is the value of a whole contract, for so many GPUs over the offer's term */
} Conversion;

/* Sets `key` from a printed amount: to that itself if there is nothing to convert. Returns the fact, or NULL. */
Fact *quotation_convert(Record *offer, const char *key, const Fact *printed, Conversion conversion);

/* Sets the keys that the lines of these offers, which are all those of one order, feed; and `price_per_gpu_hour`. */
void quotation_work_out(Record *const *offers, guint count);

/* The borrowed parts of this kind; with `feeds` unless that is NULL. */
GPtrArray *quotation_parts(const Record *offer, const char *kind, const char *feeds);
/* The part that stands for its order; NULL unless the offer is from a seller's document. */
const Record *quotation_of(const Record *offer);

/* Once the briefing has given the parts their ids: the first of any of `offers` (Record *) with this one; or NULL. */
Record *quotation_find_part(const GPtrArray *offers, const char *kind, const char *id);

/* Whether a cost under this key is for one unit, and not for the whole order. */
gboolean quotation_is_per_unit(const char *key);
/* Whether `sales_tax` is charged on what goes to this key, which may be NULL. */
gboolean quotation_is_taxed(const char *key);
