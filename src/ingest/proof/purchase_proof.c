#include "ingest/proof/purchase_proof.h"

#include "base/text.h"
#include "ingest/proof/proof.h"
#include "records/quotation.h"

#include <math.h>
#include <string.h>

/* Dollars, euros or pounds for one GPU with its share of the server. They are wide enough for used cards and for list
 * prices, and narrow enough to catch a server of eight that is counted as one GPU, or one card as eight. */
typedef struct {
    const char *families;
    double least, most;
} Reach;

static Reach reach_of(const char *accelerator) {
    static const Reach classes[] = {{"b200 b300 gb200 gb300 mi350x mi355x", 15000, 150000},
                                    {"h100 h200 h800 gh200 mi300x mi325x", 7000, 110000},
                                    {"a100 a800", 1500, 80000}};
    g_autofree char *family = g_ascii_strdown(accelerator, (gssize)strcspn(accelerator, " -_"));
    for (guint i = 0; i < G_N_ELEMENTS(classes); i++)
        if (text_among(family, classes[i].families))
            return classes[i];
    return (Reach){NULL, 100, 110000};
}

/* Modules come on boards of 1, 2, 4 or 8, and in racks of 36 or 72. */
static void prove_count(Reading *reading, Record *offer) {
    double count = record_number(offer, "gpus_per_unit", 1);
    gboolean is_module = strcasestr(record_text(offer, "accelerator"), "sxm") != NULL;
    if (count == floor(count) && (!is_module || count <= 2 || fmod(count, 4) == 0))
        return;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    Evidence *doubt = proof_note(reading, EVIDENCE_DOUBT, offer, record_place(offer, "gpus_per_unit"),
                                 "The lines give %s GPUs to a system, and no such system is made.",
                                 g_ascii_formatd(digits, sizeof digits, "%g", count));
    doubt->advice = proof_entry_advice(reading, "defaults: {gpus_per_unit: COUNT}");
}

static void prove_price(Reading *reading, Record *offer) {
    const char *currency = record_text(offer, "currency"), *name = record_text(offer, "accelerator");
    double each = record_number(offer, "capex.server", 0) / record_number(offer, "gpus_per_unit", 1);
    gboolean is_comparable = !currency || text_among(currency, "$ USD EUR GBP CHF");
    Reach reach = reach_of(name);
    /* With no currency, a high price may only be in a small one. */
    if (each > 0 &&
        (!is_comparable || (each >= reach.least && (each <= reach.most || (!currency && each > 20 * reach.most)))))
        return;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    Evidence *doubt =
        proof_note(reading, EVIDENCE_DOUBT, offer, record_place(offer, "capex.server"),
                   "The system comes to %s for each %s, which is out of reach of any real price. It may hold "
                   "another number of GPUs, or be in another currency.",
                   g_ascii_formatd(digits, sizeof digits, "%.0f", each), name);
    doubt->advice = proof_entry_advice(reading, "defaults: {gpus_per_unit: COUNT, doubtful: no}");
}

void purchase_prove(Reading *reading) {

    for (guint i = 0; i < reading->records->len; i++) {
        Record *offer = reading->records->pdata[i];
        if (quotation_of(offer) && record_fact(offer, "capex.server") &&
            (record_fact(offer, "gpus_per_unit") || record_fact(quotation_of(offer), "in_words"))) {
            prove_count(reading, offer);
            prove_price(reading, offer);
        }
    }
}
