/* Weighs a reading's evidence. */
#include "ingest/proof/proof.h"

#include "base/text.h"
#include "ingest/proof/accelerator.h"
#include "ingest/proof/collective_proof.h"
#include "ingest/proof/power_proof.h"
#include "ingest/proof/purchase_proof.h"
#include "ingest/proof/rent_proof.h"
#include "ingest/proof/serving_proof.h"
#include "ingest/proof/training.h"

#include <math.h>

Evidence *proof_note(Reading *reading, EvidenceKind kind, Record *record, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Evidence evidence = {kind, record, place, value_text(text).text};
    g_array_append_val(reading->evidence, evidence);
    return &g_array_index(reading->evidence, Evidence, reading->evidence->len - 1);
}

const char *proof_entry_advice(const Reading *reading, const char *keys) {
    g_autoptr(GString) path = g_string_new(reading->file);
    g_string_replace(path, "\"", "\\\"", 0);
    return text_intern("To settle it, put this under 'inputs' in briefing.yaml: {path: \"%s\", %s}.", path->str, keys);
}

gboolean proof_agree(double one, double other, double share) {
    return fabs(one - other) <= share * MAX(fabs(one), fabs(other));
}

static void raise_doubt(Reading *reading, const Evidence *doubt) {
    for (guint i = 0; i < reading->records->len; i++) {
        Record *record = reading->records->pdata[i];
        if (doubt->record && doubt->record != record)
            continue;
        Finding *finding = record_doubt(record, doubt->place, "%s", doubt->text);
        if (doubt->advice)
            finding_advise(finding, "%s", doubt->advice);
    }
}

void prove(Reading *reading) {
    accelerator_prove(reading);
    rent_prove(reading);
    serving_prove(reading);
    power_prove(reading);
    collective_prove(reading);
    for (guint i = 0; i < reading->records->len; i++)
        if (text_is(((Record *)reading->records->pdata[i])->kind, "training"))
            training_prove(reading, reading->records->pdata[i]);
    purchase_prove(reading);
    for (guint i = 0; i < reading->evidence->len; i++) {
        const Evidence *evidence = &g_array_index(reading->evidence, Evidence, i);
        if (evidence->kind == EVIDENCE_DOUBT)
            raise_doubt(reading, evidence);
    }
}
