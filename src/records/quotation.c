/* The worked-out facts here are for `inspect`, `init` and the proof. model/pricing/quotation.c has the formulas that
 * the documents use, and a test holds the two together. */
#include "records/quotation.h"

#include "base/text.h"

#include <math.h>

#define HOUR_S 3600.0
#define HOURS_IN_MONTH 730.0

GPtrArray *quotation_parts(const Record *offer, const char *kind, const char *feeds) {
    GPtrArray *parts = g_ptr_array_new();
    for (guint i = 0; i < offer->parts->len; i++) {
        const Record *part = offer->parts->pdata[i];
        if (text_is(part->kind, kind) && (!feeds || text_is(record_text(part, "feeds"), feeds)))
            g_ptr_array_add(parts, offer->parts->pdata[i]);
    }
    return parts;
}

const Record *quotation_of(const Record *offer) {
    const Record *first = offer->parts->len ? offer->parts->pdata[0] : NULL;
    return first && text_is(first->kind, "quotation") ? first : NULL;
}

Record *quotation_find_part(const GPtrArray *offers, const char *kind, const char *id) {
    for (guint i = 0; i < offers->len; i++) {
        g_autoptr(GPtrArray) parts = quotation_parts(offers->pdata[i], kind, NULL);
        if (records_find(parts, id))
            return records_find(parts, id);
    }
    return NULL;
}

gboolean quotation_is_per_unit(const char *key) {
    return g_str_has_prefix(key, "capex") || g_str_has_prefix(key, "opex");
}

gboolean quotation_is_taxed(const char *key) {
    return key && (g_str_has_prefix(key, "capex") || text_is(key, "price"));
}

static Fact *set_worked_out(Record *offer, const char *key, double number, Place place) {
    Fact *fact = record_set_number(offer, key, number, place);
    if (fact)
        fact->worked_out = TRUE;
    return fact;
}

Fact *quotation_convert(Record *offer, const char *key, const Fact *printed, Conversion conversion) {
    double gpus = record_number(offer, "gpus_per_unit", 1), factor = 1 - conversion.discount;
    Record *part = record_new("quoted_amount", printed->place, BASIS_QUOTED);
    record_set_text(part, "feeds", key, part->place);
    record_put(part, "printed", printed)->basis = BASIS_QUOTED;
    guint plain = part->facts->len;
    if (conversion.discount > 0)
        record_set_number(part, "discount", conversion.discount, part->place);
    if (conversion.gpus && gpus != 1) {
        record_set_number(part, "gpus", conversion.gpus, part->place);
        factor *= conversion.gpus > 0 ? gpus : 1 / gpus;
    }
    if (conversion.from_s > 0 && conversion.from_s != conversion.to_s) {
        record_set_number(part, "from_hours", conversion.from_s / HOUR_S, part->place);
        record_set_number(part, "to_hours", conversion.to_s / HOUR_S, part->place);
        factor *= conversion.to_s / conversion.from_s;
    }
    if (conversion.contract_gpus > 0) {
        record_set_number(part, "contract_gpus", conversion.contract_gpus, part->place);
        record_put(part, "contract_months", record_fact(offer, "term_months"));
        factor /= conversion.contract_gpus * record_number(offer, "term_months", NAN) * HOURS_IN_MONTH;
    }
    Fact *fact = record_put(offer, key, printed);
    fact->basis = offer->basis;
    if (part->facts->len == plain) {
        record_free(part);
        return fact;
    }
    g_ptr_array_add(offer->parts, part);
    fact->value = value_number(printed->value.number * factor);
    fact->last_digit *= factor;
    fact->worked_out = TRUE;
    return fact;
}

static double amount_of(const Record *line) {
    if (!record_fact(line, "unit_price"))
        return record_number(line, "printed_amount", NAN);
    return record_number(line, "quantity", 1) * record_number(line, "unit_price", NAN) *
               record_number(line, "periods", 1) * (1 - record_number(line, "discount", 0)) -
           record_number(line, "discount_amount", 0);
}

static gboolean has_role(const Record *line, const char *roles) {
    return text_among(record_text(line, "role"), roles);
}

static double sum_of(const Record *offer, const char *roles, gboolean of_quantities) {
    double sum = 0;
    for (guint i = 0; i < offer->parts->len; i++) {
        const Record *line = offer->parts->pdata[i];
        if (has_role(line, roles))
            sum += of_quantities ? record_number(line, "quantity", 1) : amount_of(line);
    }
    return sum;
}

/* The printed figure that is the key's value as it stands; or NULL. */
static const Fact *printed_value(const Record *offer, const GPtrArray *lines, const char *key) {
    const Record *line = lines->pdata[0];
    const Fact *price = record_fact(line, "unit_price"), *amount = record_fact(line, "printed_amount");
    double quantity = record_number(line, "quantity", 1), periods = record_number(line, "periods", 1);
    double months = record_number(line, "months", 1);
    for (guint i = 1; i < lines->len; i++) {
        const Record *other = lines->pdata[i];
        gboolean is_free_part = has_role(other, "gpus") && amount_of(other) == 0;
        gboolean is_like_step = has_role(other, "rent") && price &&
                                !record_has_any(other, "discount discount_amount") &&
                                record_number(other, "unit_price", NAN) == price->value.number;
        if (!is_free_part && !is_like_step)
            return NULL;
    }
    if (record_has_any(line, "discount discount_amount shared") || text_is(key, "sales_tax"))
        return NULL;
    if (text_is(key, "price")) {
        double each = g_str_has_suffix(record_text(offer, "per"), "hour") ? HOURS_IN_MONTH : 1;
        return fabs(months * each / periods - 1) > 1e-9 ? NULL : price ? price : quantity == 1 ? amount : NULL;
    }
    double among = quotation_is_per_unit(key) ? sum_of(offer, "system", TRUE) : 1;
    return months != periods ? NULL : price && quantity == among ? price : !price && among == 1 ? amount : NULL;
}

/* The mean over the steps of a ramp, less its share of any discount. */
static double rent_of(const Record *offer, const GPtrArray *lines) {
    double paid = 0, rented = 0, each = g_str_has_suffix(record_text(offer, "per"), "hour") ? HOURS_IN_MONTH : 1;
    for (guint i = 0; i < lines->len; i++) {
        const Record *line = lines->pdata[i];
        double lasts = has_role(line, "rent") ? record_number(line, "step_months", 1) : 0;
        paid += lasts * amount_of(line) / (record_number(line, "months", 1) * each);
        rented += lasts * record_number(line, "quantity", 1);
    }
    double off = 0;
    for (guint i = 0; i < lines->len; i++)
        off += has_role(lines->pdata[i], "discount") ? amount_of(lines->pdata[i]) : 0;
    return paid / rented * (1 + off / sum_of(offer, "rent", FALSE));
}

static double cost_of(const Record *offer, const GPtrArray *lines, const char *key, double share) {
    double sum = 0;
    for (guint i = 0; i < lines->len; i++) {
        const Record *line = lines->pdata[i];
        sum += amount_of(line) * (record_fact(line, "shared") ? share : 1) / record_number(line, "months", 1);
    }
    return quotation_is_per_unit(key) ? sum / sum_of(offer, "system", TRUE) : sum;
}

/* Sales tax is charged on capital costs and rent, so the printed tax is a share of those. */
static double tax_of(const Record *offer, const GPtrArray *lines, double share) {
    double taxed = 0;
    for (guint i = 0; i < offer->parts->len; i++) {
        const Record *line = offer->parts->pdata[i];
        if (quotation_is_taxed(record_text(line, "feeds")))
            taxed += amount_of(line) * (record_fact(line, "shared") ? share : 1);
    }
    return cost_of(offer, lines, "sales_tax", share) / taxed;
}

static void work_out_key(Record *offer, const char *key, double share) {
    g_autoptr(GPtrArray) lines = quotation_parts(offer, "quote_line", key);
    const Fact *printed = printed_value(offer, lines, key);
    if (printed)
        record_put(offer, key, printed);
    else
        set_worked_out(offer, key,
                       text_is(key, "price")       ? rent_of(offer, lines)
                       : text_is(key, "sales_tax") ? tax_of(offer, lines, share)
                                                   : cost_of(offer, lines, key, share),
                       ((const Record *)lines->pdata[0])->place);
}

static void work_out_rate(Record *offer) {
    const Fact *price = record_fact(offer, "price");
    const char *per = record_text(offer, "per");
    if (price && per)
        set_worked_out(offer, "price_per_gpu_hour",
                       price->value.number /
                           (g_str_has_prefix(per, "gpu") ? 1 : record_number(offer, "gpus_per_unit", NAN)) /
                           (g_str_has_suffix(per, "hour") ? 1 : HOURS_IN_MONTH),
                       price->place);
}

void quotation_work_out(Record *const *offers, guint count) {
    double all = 0;
    for (guint i = 0; i < count; i++)
        all += sum_of(offers[i], "system gpus", FALSE);
    for (guint i = 0; i < count; i++) {
        g_autoptr(GPtrArray) lines = quotation_parts(offers[i], "quote_line", NULL);
        double share = sum_of(offers[i], "system gpus", FALSE) / all;
        for (guint k = 0; k < lines->len; k++) {
            const char *key = record_text(lines->pdata[k], "feeds");
            if (key && !record_fact(offers[i], key))
                work_out_key(offers[i], key, share);
        }
        work_out_rate(offers[i]);
    }
}
