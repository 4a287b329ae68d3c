#include "model/stages.h"

#include "base/assets.h"
#include "base/limits.h"
#include "model/accounts/accounts.h"
#include "model/analysis/claims.h"
#include "model/decision/decision.h"
#include "model/inputs.h"
#include "model/performance/hardware.h"
#include "model/performance/runs.h"
#include "model/performance/trends.h"
#include "model/plan/plan.h"
#include "model/pricing/comparisons.h"
#include "model/pricing/offers.h"
#include "model/pricing/workloads.h"
#include "model/spend/spend.h"
#include "model/usage/usage.h"

#include <string.h>

/* The registry's own names, and then the keys of a briefing. */
static void declare_names(Ledger *ledger) {
    for (const Asset *asset = asset_table; asset->path; asset++)
        if (g_str_has_prefix(asset->path, "registry/"))
            kinds_declare(ledger->kinds, asset->data);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        Kind *kind = ledger_kind(ledger, schema_section(section)->kind);
        for (const Key *key = schema_section(section)->keys; key->name; key++)
            kind_declare(kind ? kind : ledger_kind(ledger, "briefing"),
                         (Column){intern(key->name), COLUMN_INPUT, key->unit, intern(key->label)});
    }
    for (guint i = 0; i < ledger->kinds->len; i++)
        kind_declare(ledger->kinds->pdata[i], (Column){intern("flag"), COLUMN_ATTRIBUTE});
}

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
    inputs_default(assumptions,
                   "discount_rate horizon_months electricity_per_kwh pue power_draw host_overhead household_kwh "
                   "grid_g_per_kwh attention hours_per_month");
    derive_optional(assumptions, "monthly_rate", "discount_rate / 12");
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

typedef void (*Stage)(Model *);

/* `stages` ends with NULL. */
static void run_stages(Model *model, int date, const Stage *stages) {
    const char *currency =
        schema_text(SECTION_SETTINGS, briefing_single(model->briefing, SECTION_SETTINGS), "currency");
    guint earlier = model->problems->len;
    model->ledger = ledger_new(currency, date);
    model->records = g_hash_table_new(NULL, NULL);
    model->offers = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    declare_names(model->ledger);
    for (; *stages && model->ledger->figures->len <= LIMIT_FIGURES; stages++)
        if (*stages != claims_add || model->problems->len == earlier)
            (*stages)(model);
    if (model->ledger->figures->len > LIMIT_FIGURES)
        problems_add(model->problems, (Place){0},
                     "The briefing comes to more than %d figures, which is the limit. Split it, or name fewer runs "
                     "and offers.",
                     LIMIT_FIGURES);
    if (model->problems->len > earlier)
        g_clear_pointer(&model->ledger, ledger_free);
}

void model_work_out(Model *model, int date) {
    static const Stage stages[] = {shorten_paths,     add_settings, hardware_add,  runs_add,
                                   offers_add,        trends_add,   workloads_add, comparisons_add,
                                   hardware_add_fits, decision_add, usage_add,     plan_add,
                                   spend_add,         accounts_add, claims_add,    NULL};
    run_stages(model, date, stages);
}

void model_work_out_decision(Model *model, int date) {
    static const Stage stages[] = {add_settings, hardware_add, runs_add, offers_add, decision_add, NULL};
    run_stages(model, date, stages);
}

void model_clear(Model *model) {
    g_clear_pointer(&model->trial, trial_free);
    g_clear_pointer(&model->ledger, ledger_free);
    g_clear_pointer(&model->records, g_hash_table_unref);
    g_clear_pointer(&model->offers, g_hash_table_unref);
}

Figure *model_headline(const Ledger *ledger) {
    if (ledger_entity(ledger, "plan"))
        return ledger_figure(ledger, "plan.present_cost");
    return ledger_figure(ledger, ledger_entity(ledger, "need") ? "decision.present_cost" : "summary.cost");
}
