#include "ingest/proof/serving_proof.h"

#include "base/text.h"
#include "ingest/proof/proof.h"

#include <math.h>

#define RATE_SHARE 0.03
#define DURATION_ROUNDING_S 0.005
#define ROUNDING_SHARE 0.01
/* A mean is never under half the median, so a rate worked out from medians can be passed by no more than this. */
#define MEDIAN_SLACK 2.0

#define TYPE_THE_RATE "To settle it, give the run 'tokens_per_s' in briefing.yaml."

static double number(const Record *result, const char *key) {
    return record_number(result, key, NAN);
}

/* NaN unless the file itself gives it. */
static double printed(const Record *result, const char *key) {
    const Fact *fact = record_fact(result, key);
    return fact && !fact->worked_out ? value_as_number(fact->value) : NAN;
}

static const char *say(double figure) {
    return say_fixed(figure, figure == round(figure) ? 0 : 1);
}

static void doubt(Reading *reading, Record *result, const char *key, const char *text) {
    proof_note(reading, EVIDENCE_DOUBT, result, record_place(result, key), "%s", text)->advice = intern(TYPE_THE_RATE);
}

/* A tool that times only finished requests, and says how long one takes, leaves that much out at either end. */
static void prove_rate(Reading *reading, Record *result) {
    double duration_s = number(result, "duration_s"), rate = printed(result, "output_tokens_per_s");
    double counted = number(result, "output_tokens") / duration_s;
    if (isnan(rate) || !isfinite(counted))
        return;
    Place place = record_place(result, "output_tokens_per_s");
    double slack = RATE_SHARE + (DURATION_ROUNDING_S + 2 * record_number(result, "request_p50_s", 0)) / duration_s;
    if (proof_agree(rate, counted, slack)) {
        proof_note(reading, EVIDENCE_TIES, result, place,
                   "Output tokens over the duration are %s a second, and the printed rate is %s.", say(counted),
                   say(rate));
        return;
    }
    doubt(reading, result, "output_tokens_per_s",
          text_intern("The file gives %s output tokens a second, but its own token count and duration give %s.",
                      say(rate), say(counted)));
    findings_add(
        result->findings, "reported-mismatch", SEVERITY_NOTE, place.file, place,
        "The printed rate of %s output tokens a second is used, and not %s. It may cover only part of the run.",
        say(rate), say(counted));
}

static void prove_total(Reading *reading, Record *result) {
    double total = printed(result, "total_tokens_per_s"), output = number(result, "output_tokens_per_s");
    if (total < output * (1 - ROUNDING_SHARE))
        doubt(reading, result, "total_tokens_per_s",
              text_intern("The file gives %s output tokens a second, which is more than its %s for input and output "
                          "together.",
                          say(output), say(total)));
}

/* Each user gets one reply in the time of a first token and of all the rest. */
static void prove_concurrency(Reading *reading, Record *result) {
    double users = number(result, "concurrency"), rate = number(result, "output_tokens_per_s");
    double length = number(result, "output_len"), tpot_ms = number(result, "tpot_p50_ms");
    double ms_per_token =
        length > 1 ? (record_number(result, "ttft_p50_ms", 0) + (length - 1) * tpot_ms) / length : tpot_ms;
    double most = users * 1e3 / ms_per_token;
    if (isnan(rate) || !isfinite(most) || length <= 1)
        return;
    if (rate <= most * MEDIAN_SLACK)
        proof_note(reading, EVIDENCE_TIES, result, record_place(result, "concurrency"),
                   "At these latencies a concurrency of %s allows about %s output tokens a second, and the rate is %s.",
                   say(users), say(round(most)), say(rate));
    else
        doubt(reading, result, "concurrency",
              text_intern("At %s ms a token, a concurrency of %s allows about %s output tokens a second, but the file "
                          "gives %s.",
                          say(tpot_ms), say(users), say(round(most)), say(rate)));
}

static void prove_percentiles(Reading *reading, Record *result, const char *median, const char *p99, const char *name) {
    if (number(result, median) > number(result, p99) * (1 + ROUNDING_SHARE))
        doubt(reading, result, median,
              text_intern("The median %s of %s ms is above its 99th percentile of %s ms.", name,
                          say(number(result, median)), say(number(result, p99))));
}

static void prove_result(Reading *reading, Record *result) {
    prove_rate(reading, result);
    prove_total(reading, result);
    prove_concurrency(reading, result);
    prove_percentiles(reading, result, "ttft_p50_ms", "ttft_p99_ms", "time to first token");
    prove_percentiles(reading, result, "tpot_p50_ms", "tpot_p99_ms", "time per output token");
}

void serving_prove(Reading *reading) {
    for (guint i = 0; i < reading->records->len; i++) {
        Record *record = reading->records->pdata[i];
        if (text_is(record->kind, "serving") && !text_is(record->format, "results-table"))
            prove_result(reading, record);
    }
}
