#include "model/decision/cautions.h"

#include "base/text.h"

/* Whether the finding is about the option, or about the offer or the run that it is made from. */
static gboolean concerns(const Finding *finding, const Entity *option) {
    const Entity *const parts[] = {option, entity_link(option, "offer"), entity_link(option, "run")};
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i] && text_is(finding->subject, parts[i]->key))
            return TRUE;
    return FALSE;
}

static gboolean is_caution(const Finding *finding, const Entity *best, const Entity *second) {
    if (finding->severity == SEVERITY_NOTE)
        return FALSE;
    if (text_among(finding->code, "provisional outlasts-horizon implausible"))
        return TRUE;
    if (text_is(finding->code, "quote-expired"))
        return concerns(finding, second);
    if (text_among(finding->code, "rounded-up outlives-asset after-tax-order"))
        return concerns(finding, best) || concerns(finding, second);
    return finding->severity == SEVERITY_ERROR && (concerns(finding, best) || concerns(finding, second));
}

void cautions_mark(Model *model) {
    const Entity *decision = ledger_entity(model->ledger, "decision"), *best = entity_link(decision, "best");
    for (guint i = 0; best && i < model->ledger->findings->len; i++) {
        Finding *finding = model->ledger->findings->pdata[i];
        finding->is_caution = is_caution(finding, best, entity_link(decision, "second"));
    }
}
