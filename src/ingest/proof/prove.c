#include "ingest/proof/prove.h"

#include "base/text.h"
#include "ingest/proof/accelerator.h"
#include "ingest/proof/collective_proof.h"
#include "ingest/proof/power_proof.h"
#include "ingest/proof/proof.h"
#include "ingest/proof/purchase_proof.h"
#include "ingest/proof/rent_proof.h"
#include "ingest/proof/serving_proof.h"
#include "ingest/proof/training.h"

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

/* Those that a reader raised itself. */
static void clear_doubts(Record *record) {
    record_remove(record, "doubtful");
    for (guint i = record->findings->len; i-- > 0;)
        if (text_is(((const Finding *)record->findings->pdata[i])->code, "doubtful"))
            g_ptr_array_remove_index(record->findings, i);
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
        Evidence *evidence = &g_array_index(reading->evidence, Evidence, i);
        if (evidence->kind == EVIDENCE_DOUBT && proof_is_waived(reading))
            *evidence = (Evidence){EVIDENCE_LEFT_OVER, evidence->record, evidence->place, evidence->text};
        else if (evidence->kind == EVIDENCE_DOUBT)
            raise_doubt(reading, evidence);
    }
    for (guint i = 0; i < reading->records->len && proof_is_waived(reading); i++)
        clear_doubts(reading->records->pdata[i]);
}
