/* Holds rents against what GPUs of their class are let for. */
#include "ingest/proof/rent_proof.h"

#include "base/text.h"
#include "ingest/proof/proof.h"
#include "records/currency.h"

#include <string.h>

/* How much lower a spot price may be, and how much higher a large cloud's in a dear region. */
#define SPOT_SLACK 4
#define LISTED_SLACK 2

/* Dollars for a GPU-hour, on demand. */
typedef struct {
    const char *families;
    double least, most;
} Reach;

static Reach reach_of(const char *accelerator) {
    static const Reach classes[] = {
        {"b200 b300", 1.2, 40},
        {"h100 h200 h800 mi300 mi325 mi35", 0.55, 22},
        {"a100 a800", 0.25, 12},
        {"t4 a10 a16 a30 a40 l4 v100 p100 p40 k80 m60 rtx gtx a4000 a5000 a6000", 0.02, 14}};
    for (guint i = 0; accelerator && i < G_N_ELEMENTS(classes); i++) {
        for (const char *at = classes[i].families; *at; at += strspn(at, " ")) {
            char family[8] = "";
            gsize length = strcspn(at, " ");
            memcpy(family, at, length);
            if (strcasestr(accelerator, family))
                return classes[i];
            at += length;
        }
    }
    return (Reach){NULL, 0.01, 60};
}

gboolean rent_is_in_reach(const char *accelerator, const char *kind, const char *currency, double rate) {
    if (text_is(currency, "¥"))
        return rent_is_in_reach(accelerator, kind, "JPY", rate) || rent_is_in_reach(accelerator, kind, "CNY", rate);
    double units = currency_units_to_a_dollar(currency);
    Reach reach = reach_of(accelerator);
    double least = reach.least / (text_is(kind, "spot") ? SPOT_SLACK : 1);
    return units == 0 || (rate >= least * units && rate <= reach.most * units);
}

static gboolean is_plausible(const Record *offer) {
    const char *name = record_text(offer, "accelerator"), *kind = record_text(offer, "kind");
    const char *currency = record_text(offer, "currency");
    double rate = record_number(offer, "price_per_gpu_hour", 0);
    return rent_is_in_reach(name, kind, currency, rate) ||
           (record_fact(offer, "instance") && record_fact(offer, "gpus_per_unit") &&
            rent_is_in_reach(name, kind, currency, rate / LISTED_SLACK));
}

static gboolean is_rent(const Record *record) {
    return text_is(record->kind, "offer") && record_fact(record, "price_per_gpu_hour");
}

static const char *describe_fault(const Record *offer) {
    const char *name = record_text(offer, "accelerator");
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return text_intern("The price comes to %s for one %s for an hour, which is out of reach of any real one. It may be "
                       "for another number of GPUs, another period or in another currency.",
                       g_ascii_formatd(digits, sizeof digits, "%.4g", record_number(offer, "price_per_gpu_hour", 0)),
                       name ? name : "GPU");
}

static const char *advise(const Reading *reading, const Record *offer) {
    const char *per = record_text(offer, "per");
    gboolean is_for_several = record_number(offer, "gpus_per_unit", 1) > 1;
    const char *keys = !record_fact(offer, "currency") && !record_fact(offer, "gpus_per_unit")
                           ? "defaults: {per: unit-hour, gpus_per_unit: COUNT, currency: CODE}"
                       : !is_for_several                      ? "defaults: {per: unit-hour, gpus_per_unit: COUNT}"
                       : per && g_str_has_prefix(per, "unit") ? "defaults: {per: gpu-hour}"
                                                              : "defaults: {per: unit-hour}";
    return proof_entry_advice(reading, keys);
}

void rent_doubt_if_out_of_reach(Record *offer) {
    if (is_rent(offer) && !is_plausible(offer))
        record_doubt(offer, record_place(offer, "price_per_gpu_hour"), "%s", describe_fault(offer));
}

void rent_prove(Reading *reading) {
    gboolean any_in_reach = FALSE;
    for (guint i = 0; i < reading->records->len && !any_in_reach; i++)
        any_in_reach = is_rent(reading->records->pdata[i]) && is_plausible(reading->records->pdata[i]);
    for (guint i = 0; i < reading->records->len; i++) {
        Record *offer = reading->records->pdata[i];
        /* A quote sheet of bare numbers is in the briefing's currency, which a reader does not know. */
        gboolean is_comparable =
            any_in_reach || record_fact(offer, "currency") || !text_is(offer->format, "quote-sheet");
        if (is_rent(offer) && is_comparable && !is_plausible(offer))
            proof_note(reading, EVIDENCE_DOUBT, offer, record_place(offer, "price_per_gpu_hour"), "%s",
                       describe_fault(offer))
                ->advice = advise(reading, offer);
    }
}
