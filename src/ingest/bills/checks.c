/* What in a bill does not tie, or is missing from it. */
#include "base/text.h"
#include "base/unit.h"
#include "ingest/bills/bill.h"
#include "ingest/proof/proof.h"
#include "records/currency.h"

#include <math.h>

#define TIES_WITHIN 0.01
/* In dollars. No GPU is let for more by the hour, so a bill that says so has its hours in another unit. */
#define DEAREST_GPU_HOUR 200

static const char *say(double number, Unit unit, const char *currency) {
    return say_number(number, unit, currency ? currency : "USD");
}

static const char *say_rows(const BillRows *rows) {
    return text_intern("%s %s", say(rows->rows, UNIT_COUNT, NULL), rows->rows == 1 ? "row" : "rows");
}

static Finding *warn(Record *record, const char *code, const BillRows *rows, const char *message) {
    return findings_add(record->findings, code, SEVERITY_WARNING, NULL,
                        place_line(record->place.file, rows->first_line), "%s", message);
}

static void check_ties(const BillSums *sums, Record *record) {
    const char *file = record->place.file, *currency = sums->currency;
    if (!proof_agree(sums->untied.amount, sums->untied.other_amount, TIES_WITHIN))
        finding_advise(
            warn(record, "costs-do-not-tie", &sums->untied,
                 text_intern("The GPU costs in %s do not tie: in %s the cost is %s, and other columns make it %s.",
                             file, say_rows(&sums->untied), say(sums->untied.amount, UNIT_MONEY, currency),
                             say(sums->untied.other_amount, UNIT_MONEY, currency))),
            "The first is used. Export the bill again, with its numbers unrounded.");
    double hourly = sums->used.other_amount / sums->used.amount;
    double to_a_dollar = currency ? currency_units_to_a_dollar(currency) : 1;
    if (sums->used.amount > 0 && to_a_dollar > 0 && !sums->has_currencies && hourly > DEAREST_GPU_HOUR * to_a_dollar)
        finding_advise(warn(record, "costs-do-not-tie", &sums->used,
                            text_intern("The GPUs in %s come to %s, which is far above any real price.", file,
                                        say(hourly, UNIT_MONEY_PER_GPU_HOUR, currency))),
                       "Check the unit of its quantities, and its currency.");
}

void bill_check(const Bill *bill, Record *record) {
    const BillSums *sums = &bill->sums;
    const char *file = record->place.file;
    check_ties(sums, record);
    if (sums->unknown.rows && sums->unknown.other_amount > 0)
        finding_advise(
            warn(record, "costs-incomplete", &sums->unknown,
                 text_intern(
                     "%s gives no hours for GPU machines such as %s, so their %s, at %s, went under other spend.", file,
                     sums->unknown_type, say_rows(&sums->unknown),
                     say(sums->unknown.amount, UNIT_MONEY, sums->currency))),
            "%s", bill->layout->export_advice);
    else if (sums->unknown.rows)
        finding_advise(warn(record, "costs-incomplete", &sums->unknown,
                            text_intern("The GPUs of %s are not known, so in %s its %s, at %s, went under other spend.",
                                        sums->unknown_type, file, say_rows(&sums->unknown),
                                        say(sums->unknown.amount, UNIT_MONEY, sums->currency))),
                       "Say what it has, under 'inputs' in briefing.yaml: {path: \"%s\", defaults: {accelerator: NAME, "
                       "gpus_per_unit: N}}.",
                       file);
    if (sums->unpriced.amount > 0)
        finding_advise(warn(record, "costs-incomplete", &sums->unpriced,
                            text_intern("%s ran under a commitment whose cost their rows in %s do not carry, so GPU "
                                        "spend may be too low.",
                                        say(sums->unpriced.amount, UNIT_GPU_HOURS, NULL), file)),
                       "%s", bill->layout->export_advice);
    if (sums->lacks_column)
        finding_advise(warn(record, "costs-incomplete", &sums->used,
                            text_intern("%s has no column '%s', so its GPU spend and hours may be wrong.", file,
                                        sums->lacks_column)),
                       "%s", bill->layout->export_advice);
    if (sums->lumps.rows)
        finding_advise(warn(record, "costs-not-spread", &sums->lumps,
                            text_intern("%s has %s of fees for GPUs, such as a Capacity Block's, with no hours. They "
                                        "count in the month of the charge, which may not be the month of use.",
                                        file, say(sums->lumps.amount, UNIT_MONEY, sums->currency))),
                       "Give the bills of all the months that they are for.");
    if (sums->blank.rows)
        finding_advise(warn(record, "costs-incomplete", &sums->blank,
                            text_intern("In %s the cost is empty in %s.", file, say_rows(&sums->blank))),
                       "Export the bill again.");
    if (!sums->currency && sums->all.rows)
        finding_advise(findings_add(record->findings, "inferred", SEVERITY_NOTE, NULL, record->place,
                                    "%s names no currency, and is taken to be in the briefing's.", file),
                       "If it is not, give its entry of 'inputs' defaults: {currency: CODE}.");
}

/* A covered row and its negation may be in different parts of an export. */
void bills_check_together(const GPtrArray *readings) {
    BillRows negated = {0};
    const Reading *first = NULL;
    for (guint i = 0; i < readings->len; i++) {
        const BillRows *rows = &bill_of(readings->pdata[i])->sums.negated;
        first = first || !rows->rows ? first : readings->pdata[i];
        negated.amount += rows->amount;
        negated.other_amount += rows->other_amount;
    }
    if (!first || fabs(negated.amount) <= TIES_WITHIN * negated.other_amount)
        return;
    const BillSums *sums = &bill_of(first)->sums;
    finding_advise(warn(first->records->pdata[0], "costs-do-not-tie", &sums->negated,
                        text_intern("The usage that savings plans cover and its negations are %s apart, so the billed "
                                    "total is not the invoice's.",
                                    say(fabs(negated.amount), UNIT_MONEY, sums->currency))),
                   "Give every part of the export, with no rows filtered out.");
}
