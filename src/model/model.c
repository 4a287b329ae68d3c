/* Builds the ledger, applies --set, and then reviews it: findings, curves and what else is as of the build. */
#include "model/model.h"

#include "model/accounts/accounts.h"
#include "model/analysis/claims.h"
#include "model/analysis/health.h"
#include "model/analysis/highlights.h"
#include "model/analysis/quarter.h"
#include "model/analysis/questions.h"
#include "model/analysis/reversals.h"
#include "model/analysis/scenarios.h"
#include "model/analysis/sensitivity.h"
#include "model/decision/cautions.h"
#include "model/decision/cost_lines.h"
#include "model/decision/decision_findings.h"
#include "model/decision/silence.h"
#include "model/inputs.h"
#include "model/outturn/outturn.h"
#include "model/performance/goodput.h"
#include "model/performance/hardware.h"
#include "model/performance/run_findings.h"
#include "model/plan/planner.h"
#include "model/pricing/comparisons.h"
#include "model/pricing/jobs.h"
#include "model/pricing/offers.h"
#include "model/pricing/plausibility.h"
#include "model/pricing/workloads.h"
#include "model/set.h"
#include "model/stages.h"
#include "model/usage/usage.h"

#include <string.h>

void model_list_file(Ledger *ledger, const char *kind, BriefingFile file) {
    Entity *entity =
        ledger_add_entity(ledger, kind, text_intern("%u", ledger_entities(ledger, kind)->len + 1), file.path);
    entity_set_text(entity, "path", file.path);
    entity_set_text(entity, "format", file.format);
    entity_set_text(entity, "sha256", file.sha256);
    entity_set_text(entity, "reason", file.reason);
}

static void add_files(Model *model, const char *kind, const GArray *files) {
    for (guint i = 0; i < files->len; i++)
        model_list_file(model->ledger, kind, g_array_index(files, BriefingFile, i));
}

static void add_notes(Model *model) {
    const GPtrArray *notes = model->briefing->records[SECTION_NOTES];
    for (guint i = 0; i < notes->len; i++) {
        Entity *note = inputs_add_entity(model, SECTION_NOTES, notes->pdata[i]);
        note->place = model_place(model, note, "text");
    }
}

/* Findings are sorted, so an entity's first is its worst. */
static void flag_entities(Ledger *ledger) {
    for (guint i = 0; i < ledger->findings->len; i++) {
        const Finding *finding = ledger->findings->pdata[i];
        Entity *entity = ledger_entity(ledger, finding->subject);
        if (entity && finding->severity != SEVERITY_NOTE && !entity_text(entity, "flag"))
            entity_set_text(entity, "flag", severity_name(finding->severity));
    }
    static const char *const followers[][2] = {
        {"job", "run"}, {"point", "run"}, {"reference", "run"}, {"compare", "base_run"}, {"compare", "other_run"}};
    for (guint k = 0; k < G_N_ELEMENTS(followers); k++) {
        const GPtrArray *entities = ledger_entities(ledger, followers[k][0]);
        for (guint i = 0; i < entities->len; i++)
            if (entity_is(entity_link(entities->pdata[i], followers[k][1]), "flag", "error"))
                entity_set_text(entities->pdata[i], "flag", "error");
    }
}

static void review(Model *model, const SavedBriefing *previous) {
    static void (*const stages[])(Model *) = {decision_check,     accounts_check,
                                              hardware_check,     runs_check,
                                              offers_check,       plausibility_check,
                                              cost_lines_check,   silence_check,
                                              workloads_check,    jobs_check,
                                              comparisons_check,  claims_check,
                                              goodput_add_curves, hardware_add_rooflines,
                                              sensitivity_add,    reversals_add,
                                              scenarios_add,      questions_add,
                                              cautions_mark,      add_notes};
    model->trial = trial_new(model->ledger);
    findings_copy(model->ledger->findings, model->briefing->findings, NULL);
    usage_review(model);
    for (guint i = 0; i < G_N_ELEMENTS(stages); i++)
        stages[i](model);
    if (previous) {
        quarter_add(model, previous);
        outturn_add(model, previous);
    }
    add_files(model, "file", model->briefing->files);
    add_files(model, "skipped", model->briefing->skipped);
    findings_sort(model->ledger->findings);
    flag_entities(model->ledger);
    highlights_add(model);
    health_add(model);
}

static void apply_sets(Briefing *briefing, const Ledger *ledger, const char *const *sets, Problems *problems) {
    for (; *sets; sets++) {
        gsize length = strcspn(*sets, "=");
        g_autofree char *id = g_strstrip(g_strndup(*sets, length));
        set_input(briefing, ledger, id, *sets + length + ((*sets)[length] == '='), place_citation("--set"), problems);
    }
}

Ledger *model_build(Briefing *briefing, const ModelOptions *options, Problems *problems) {
    guint earlier = problems->len;
    workloads_add_defaults(briefing);
    g_auto(Model) stated = {briefing, NULL, problems};
    g_auto(Model) changed = {briefing, NULL, problems};
    Model *model = &stated;
    model_work_out(model, options->date);
    if (model->ledger && options->sets && *options->sets) {
        apply_sets(briefing, stated.ledger, options->sets, problems);
        changed.as_stated = stated.ledger;
        model = &changed;
        if (problems->len == earlier)
            model_work_out(model, options->date);
    }
    if (model->ledger && problems->len == earlier)
        planner_run(model, options->progress);
    if (model->ledger && problems->len == earlier)
        review(model, options->previous);
    return problems->len == earlier ? g_steal_pointer(&model->ledger) : NULL;
}
