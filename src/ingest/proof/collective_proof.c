#include "ingest/proof/collective_proof.h"

#include "base/text.h"
#include "ingest/proof/proof.h"

#include <math.h>

#define ROUNDING_GB_S 0.016
#define ROUNDING_SHARE 0.002
#define TIME_SHARE 0.05
#define MOST_GB_S 4000 /* twice what any link of a GPU carries one way */

#define ADVICE "Give the test's whole output, as the tool printed it."

double collective_bus_factor(const char *operation, double gpus) {
    if (text_is(operation, "all_reduce"))
        return 2 * (gpus - 1) / gpus;
    if (text_among(operation, "all_gather reduce_scatter alltoall alltoallv scatter gather"))
        return (gpus - 1) / gpus;
    return text_among(operation, "broadcast reduce sendrecv hypercube") ? 1 : NAN;
}

gboolean collective_fits(double busbw_gb_s, double algbw_gb_s, double factor) {
    return fabs(busbw_gb_s - algbw_gb_s * factor) <= ROUNDING_GB_S + ROUNDING_SHARE * busbw_gb_s;
}

static void prove_time(Reading *reading, Record *test, double algbw, Place place) {
    double timed = record_number(test, "peak_bytes", NAN) / record_number(test, "peak_time_s", NAN) / 1e9;
    double gpus = record_number(test, "gpus", NAN);
    if (!isfinite(timed))
        return;
    /* Early versions count only what a GPU receives from the others. */
    if (fabs(timed - algbw) <= ROUNDING_GB_S + TIME_SHARE * algbw ||
        proof_agree(timed * (gpus - 1) / gpus, algbw, TIME_SHARE))
        proof_note(reading, EVIDENCE_TIES, test, place, "The size over the time is the algorithm bandwidth, %s GB/s.",
                   say_fixed(algbw, 2));
    else
        proof_note(reading, EVIDENCE_DOUBT, test, place,
                   "The size over the time is %s GB/s, but the algorithm bandwidth is given as %s.",
                   say_fixed(timed, 2), say_fixed(algbw, 2))
            ->advice = intern(ADVICE);
}

static void prove_gpus(Reading *reading, Record *test, double busbw, double algbw, Place place) {
    static const char *const kinds[] = {"all_reduce", "all_gather", "broadcast"};
    double gpus = record_number(test, "gpus", NAN);
    const char *operation = record_text(test, "operation");
    if (isnan(gpus) && busbw > 2 * algbw + ROUNDING_GB_S)
        proof_note(reading, EVIDENCE_DOUBT, test, place,
                   "The bus bandwidth is %s times the algorithm bandwidth, and for no collective is it over twice.",
                   say_fixed(busbw / algbw, 2))
            ->advice = intern(ADVICE);
    if (isnan(gpus))
        return;
    gboolean fits =
        collective_fits(busbw, algbw, collective_bus_factor(operation, gpus)) || collective_fits(busbw, algbw, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds) && !operation; i++)
        fits |= collective_fits(busbw, algbw, collective_bus_factor(kinds[i], gpus));
    if (fits)
        proof_note(reading, EVIDENCE_TIES, test, place, "The bus and algorithm bandwidths fit a test of %s GPUs.",
                   say_fixed(gpus, 0));
    else
        proof_note(reading, EVIDENCE_DOUBT, test, place,
                   "The bus bandwidth is %s times the algorithm bandwidth, which does not fit %s on %s GPUs. The ranks "
                   "may have been split into groups, or their list cut short.",
                   say_fixed(busbw / algbw, 2), operation ? operation : "any collective", say_fixed(gpus, 0))
            ->advice = intern(ADVICE);
}

static void prove_test(Reading *reading, Record *test) {
    double busbw = record_number(test, "peak_busbw_gb_s", NAN), algbw = record_number(test, "peak_algbw_gb_s", NAN);
    Place place = record_place(test, "peak_busbw_gb_s");
    if (busbw > MOST_GB_S)
        proof_note(reading, EVIDENCE_DOUBT, test, place, "No link between GPUs carries %s GB/s.", say_fixed(busbw, 0))
            ->advice = intern(ADVICE);
    if (!(busbw > 0 && algbw > 0))
        return;
    prove_time(reading, test, algbw, place);
    prove_gpus(reading, test, busbw, algbw, place);
}

void collective_prove(Reading *reading) {
    for (guint i = 0; i < reading->records->len; i++)
        if (text_is(((Record *)reading->records->pdata[i])->kind, "collective"))
            prove_test(reading, reading->records->pdata[i]);
}
