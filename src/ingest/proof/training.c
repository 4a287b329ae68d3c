/* Weighs a training run's witnesses and printed rates. */
#include "ingest/proof/training.h"

#include "base/text.h"
#include "ingest/proof/proof.h"

#include <math.h>

/* A timer may leave out loading data and logging, and a mean has the slow steps in it. */
#define CLOCKS_AGREE 0.2
#define RATES_AGREE 0.03
/* Padding and other ways of averaging explain less than this. A miscounted batch, pass or GPU explains more. */
#define RATES_CONFLICT 0.4
#define COUNTS_AGREE 0.03

const char *training_advice(const char *keys) {
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    g_autofree char *list = g_strjoinv("' or '", names);
    return text_intern("To settle it, name this file in an entry of runs in briefing.yaml, and give that run its '%s'.",
                       list);
}

void training_doubt(Reading *reading, Record *run, Place place, const char *keys, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    proof_note(reading, EVIDENCE_DOUBT, run, place, "%s", text)->advice = training_advice(keys);
}

static void hold_against_clock(Reading *reading, Record *run, const char *key, const char *words) {
    const Fact *witness = record_fact(run, key);
    double time_s = record_number(run, "step_time_s", NAN);
    if (!witness || isnan(time_s))
        return;
    double other_s = witness->value.number;
    /* A mean or a whole may be longer for its pauses. Only stamps are a median like the step time. */
    gboolean has_pauses = !text_is(key, WITNESS_STAMPS) && other_s > time_s &&
                          (text_is(key, WITNESS_WHOLE) || other_s < 2 * record_number(run, "step_time_mean_s", time_s));
    if (proof_agree(time_s, other_s, CLOCKS_AGREE) || has_pauses)
        proof_note(reading, EVIDENCE_TIES, run, witness->place, "A step is read as %s, and takes %s %s.",
                   say_number(time_s, UNIT_SECONDS, NULL), say_number(other_s, UNIT_SECONDS, NULL), words);
    else
        training_doubt(reading, run, witness->place, "step_time_s", "A step is read as %s, but takes %s %s.",
                       say_number(time_s, UNIT_SECONDS, NULL), say_number(other_s, UNIT_SECONDS, NULL), words);
}

/* Where the stamps have overruled the timer, the printed rates are wrong with it, and a finding has said so. */
static void hold_against_rates(Reading *reading, Record *run) {
    static const char *const rates[][2] = {{"tokens_per_s", "tokens a second"},
                                           {"tokens_per_s_per_gpu", "tokens a second per GPU"},
                                           {"samples_per_s", "samples a second"}};
    for (gsize i = 0; i < G_N_ELEMENTS(rates) && !record_has_any(run, WITNESS_OVERRULED " " WITNESS_PARTIAL); i++) {
        const Fact *printed = record_fact(run, text_intern("reported_%s", rates[i][0]));
        const Fact *used = record_fact(run, rates[i][0]);
        if (!printed || !used)
            continue;
        const char *theirs = say_number(printed->value.number, UNIT_NUMBER, NULL);
        if (proof_agree(printed->value.number, used->value.number, RATES_AGREE)) {
            proof_note(reading, EVIDENCE_TIES, run, printed->place, "The step time gives the %s %s that are printed.",
                       theirs, rates[i][1]);
        } else if (!proof_agree(printed->value.number, used->value.number, RATES_CONFLICT)) {
            training_doubt(reading, run, printed->place, "tokens_per_s samples_per_s global_batch",
                           "The step time and the settings do not give the printed rate of %s %s, so one of them may "
                           "be misread, or the time may be that of one pass of several.",
                           theirs, rates[i][1]);
            return;
        }
    }
}

static void hold_against_count(Reading *reading, Record *run) {
    const Fact *printed = record_fact(run, WITNESS_PARAMS);
    double counted = record_number(run, "model.params", NAN);
    if (!printed || isnan(counted))
        return;
    if (proof_agree(counted, printed->value.number, COUNTS_AGREE) || fabs(counted - printed->value.number) < 1e7)
        proof_note(reading, EVIDENCE_TIES, run, printed->place, "The model's shape gives the printed %s parameters.",
                   say_number(printed->value.number, UNIT_PARAMS, NULL));
    else
        training_doubt(reading, run, printed->place, "model",
                       "The model's shape gives %s parameters, which is used, but the log counts %s.",
                       say_number(counted, UNIT_PARAMS, NULL), say_number(printed->value.number, UNIT_PARAMS, NULL));
}

void training_prove(Reading *reading, Record *run) {
    const Fact *overruled = record_fact(run, WITNESS_OVERRULED);
    if (overruled)
        proof_note(reading, EVIDENCE_USED, run, overruled->place,
                   "The time stamps give the step time, since the log's own timer does not agree with them.");
    hold_against_clock(reading, run, WITNESS_STAMPS, "by the time stamps");
    hold_against_clock(reading, run, WITNESS_AVERAGE, "by the log's own average");
    hold_against_clock(reading, run, WITNESS_WHOLE, "over the whole job, with its pauses");
    hold_against_rates(reading, run);
    hold_against_count(reading, run);
    record_remove(run, "witness");
}
