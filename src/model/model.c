/* The order of the work. */
#include "base/limits.h"
#include "model/parts.h"

#include <string.h>

static const char *const kinds[][2] = {
    {"briefing", "Briefing"},
    {"request", "Request"},
    {"assumption", "Assumptions"},
    {"need", "Need"},
    {"decision", "Decision"},
    {"option", "Options"},
    {"timeline", "Timeline"},
    {"year", "Fiscal years"},
    {"bridge", "Bridge rental"},
    {"summary", "Totals"},
    {"workload", "Workloads"},
    {"job", "Jobs"},
    {"offer", "Offers"},
    {"run", "Runs"},
    {"compare", "Comparisons"},
    {"reference", "References"},
    {"trend", "Trends"},
    {"point", "Trend points"},
    {"service", "Serving costs"},
    {"sweep", "Sweeps"},
    {"target", "Latency targets"},
    {"candidate", "Sweep points"},
    {"collective", "Interconnect"},
    {"fit", "Models that fit"},
    {"accept", "Acceptance"},
    {"claim", "Claims"},
    {"accelerator", "Accelerators"},
    {"model", "Models"},
    {"scenario", "Scenarios"},
    {"previous", "Last quarter"},
    {"note", "Notes"},
    {"file", "Files"},
    {"skipped", "Skipped files"},
};

static void add_settings(Model *model) {
    Entity *briefing = inputs_add_entity(model, SECTION_SETTINGS, briefing_single(model->briefing, SECTION_SETTINGS));
    if (!entity_text(briefing, "title"))
        entity_set_text(briefing, "title", "GPU briefing");
    entity_set(briefing, "date", value_number(model->ledger->date), UNIT_DATE);
    entity_set_text(briefing, "currency", model->ledger->currency);
    entity_set_text(briefing, "generator", "gpubrief " GPUBRIEF_VERSION);
    inputs_add_entity(model, SECTION_REQUEST, briefing_single(model->briefing, SECTION_REQUEST));
    Entity *assumptions =
        inputs_add_entity(model, SECTION_ASSUMPTIONS, briefing_single(model->briefing, SECTION_ASSUMPTIONS));
    inputs_default(assumptions, SECTION_ASSUMPTIONS,
                   "discount_rate horizon_months electricity_per_kwh pue power_draw host_overhead household_kwh "
                   "grid_g_per_kwh attention hours_per_month");
    derive_step(assumptions, "monthly_rate", UNIT_RATIO, "Discount rate for a month", "discount_rate / 12");
}

static const char *file_name(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static void shorten_paths(Model *model) {
    const GArray *files = model->briefing->files;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < files->len; i++) {
        const char *name = file_name(g_array_index(files, BriefingFile, i).path);
        if (!g_hash_table_add(names, (char *)name))
            g_hash_table_add(shared, (char *)name);
    }
    for (guint i = 0; i < files->len; i++) {
        const char *path = g_array_index(files, BriefingFile, i).path;
        if (strchr(path, '/') != strrchr(path, '/') && !g_hash_table_contains(shared, file_name(path)))
            g_hash_table_insert(model->ledger->short_paths, (char *)path, (char *)file_name(path));
    }
}

void model_work_out(Model *model, int date) {
    static void (*const stages[])(Model *) = {shorten_paths,     add_settings, hardware_add,  runs_add,
                                              offers_add,        trends_add,   workloads_add, comparisons_add,
                                              hardware_add_fits, decision_add};
    const char *currency =
        schema_text(SECTION_SETTINGS, briefing_single(model->briefing, SECTION_SETTINGS), "currency");
    guint earlier = model->problems->len;
    model->ledger = ledger_new(currency, date);
    model->records = g_hash_table_new(NULL, NULL);
    model->offers = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
        ledger_add_kind(model->ledger, kinds[i][0], kinds[i][1]);
    for (guint i = 0; i < G_N_ELEMENTS(stages) && model->ledger->figures->len <= LIMIT_FIGURES; i++)
        stages[i](model);
    if (model->ledger->figures->len > LIMIT_FIGURES)
        problems_add(model->problems, (Place){0},
                     "The briefing comes to more than %d figures, which is the limit. Split it, or name fewer runs "
                     "and offers.",
                     LIMIT_FIGURES);
    if (model->problems->len == earlier)
        claims_add(model);
    if (model->problems->len > earlier)
        g_clear_pointer(&model->ledger, ledger_free);
}

void model_clear(Model *model) {
    g_clear_pointer(&model->ledger, ledger_free);
    g_clear_pointer(&model->records, g_hash_table_unref);
    g_clear_pointer(&model->offers, g_hash_table_unref);
}

Figure *model_headline(const Ledger *ledger) {
    return ledger_figure(ledger, ledger_entity(ledger, "need") ? "decision.present_cost" : "summary.cost");
}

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
    static void (*const stages[])(Model *) = {
        decision_check,         hardware_check,  runs_check,        offers_check,  cost_lines_check,
        workloads_check,        jobs_check,      comparisons_check, claims_check,  goodput_add_curves,
        hardware_add_rooflines, sensitivity_add, scenarios_add,     questions_add, add_notes};
    findings_copy(model->ledger->findings, model->briefing->findings, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(stages); i++)
        stages[i](model);
    if (previous)
        quarter_add(model, previous);
    add_files(model, "file", model->briefing->files);
    add_files(model, "skipped", model->briefing->skipped);
    findings_sort(model->ledger->findings);
    flag_entities(model->ledger);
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
    if (model->ledger)
        review(model, options->previous);
    return problems->len == earlier ? g_steal_pointer(&model->ledger) : NULL;
}
