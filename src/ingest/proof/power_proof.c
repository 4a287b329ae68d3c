#include "ingest/proof/power_proof.h"

#include "base/text.h"
#include "ingest/proof/proof.h"
#include "records/catalog.h"

#include <math.h>

/* A GPU passes its limit for moments, and some makers' boards may be set above the rating. */
#define MOST_SHARE 1.35
#define MOST_WATTS_OF_ANY_GPU 2500

const char *power_excess(double watts, double most_w, const char *bound) {
    if (!(watts > most_w * MOST_SHARE))
        return NULL;
    return text_intern("%s W is more than one GPU can draw, as %s is %s W. It may be the sum over several GPUs, or a "
                       "whole machine's.",
                       say_fixed(watts, 0), bound, say_fixed(most_w, 0));
}

/* The highest rating among the accelerators that the name can mean, or NaN. */
static double rating_of(GPtrArray **catalog, const char *name) {
    if (!name)
        return NAN;
    *catalog = *catalog ? *catalog : catalog_table("accelerators", "accelerator");
    g_autoptr(GPtrArray) meant = catalog_match_accelerator(*catalog, name, 0);
    double most_w = NAN;
    for (guint i = 0; i < meant->len; i++)
        most_w = fmax(most_w, record_number(meant->pdata[i], "tdp_w", NAN));
    return most_w;
}

static void prove_record(Reading *reading, Record *record, const Fact *power, double rating_w) {
    double watts = power->value.number, limit_w = record_number(record, "power_limit_w", NAN);
    /* A limit that is itself a sum proves nothing. */
    gboolean by_limit = !isnan(limit_w) && !(limit_w > 2 * rating_w);
    double most_w = by_limit ? limit_w : isnan(rating_w) ? MOST_WATTS_OF_ANY_GPU / MOST_SHARE : rating_w;
    const char *bound = by_limit ? "its limit" : isnan(rating_w) ? "about the most of any" : "its rating";
    const char *doubt = power_excess(watts, most_w, bound);
    double gpus = record_number(record, "gpus", 1), summed_w = record_number(record, "summed_power_w", NAN);
    if (!doubt && gpus > 1 && summed_w <= rating_w)
        doubt =
            text_intern("The %s GPUs drew %s W together, which one alone can draw. Only some may have been at work, "
                        "or tracked.",
                        say_fixed(gpus, 0), say_fixed(summed_w, 0));
    if (doubt)
        proof_note(reading, EVIDENCE_DOUBT, record, power->place, "%s", doubt)->advice = intern(POWER_ADVICE);
    else if (by_limit || !isnan(rating_w))
        proof_note(reading, EVIDENCE_TIES, record, power->place, "%s W is a draw that one GPU can have: %s is %s W.",
                   say_fixed(watts, 0), bound, say_fixed(most_w, 0));
}

void power_prove(Reading *reading) {
    g_autoptr(GPtrArray) catalog = NULL;
    const char *rated_name = NULL;
    double rating_w = NAN;
    for (guint i = 0; i < reading->records->len; i++) {
        Record *record = reading->records->pdata[i];
        const Fact *power = record_fact(record, text_is(record->kind, "telemetry") ? "mean_power_w" : "gpu_w");
        const char *name = record_text(record, "device_name");
        if (!power || power->value.kind != VALUE_NUMBER || !text_among(record->kind, "telemetry serving"))
            continue;
        rating_w = name == rated_name ? rating_w : rating_of(&catalog, name);
        rated_name = name;
        prove_record(reading, record, power, rating_w);
    }
}
