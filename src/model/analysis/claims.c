#include "model/analysis/claims.h"

#include "model/inputs.h"
#include "model/messages.h"

#include <string.h>

/* Figures that are left out when an input is missing. Naming one is then a finding, and no mistake. */
#define SOMETIMES_ABSENT                                                                                               \
    "mfu hfu mbu bound memory_share tokens_per_s tokens_per_s_per_gpu samples_per_s tflops_per_gpu weights_gb "        \
    "step_time_s step_spread stall_share gpu_w joules_per_token energy_kwh households tco2e cost cost_per_mtok days "  \
    "always_on_cost cost_per_gpu_hour speedup speed_change saving fair_price payback_months break_even_speedup"

static const Key tolerance_key = {"tolerance", KEY_NUMBER, UNIT_NUMBER, RANGE_NOT_NEGATIVE, "Half its last digit"};

static gboolean is_absent(const Ledger *ledger, const char *id) {
    const char *dot = strrchr(id, '.');
    return dot && ledger_entity(ledger, text_intern("%.*s", (int)(dot - id), id)) &&
           text_among(dot + 1, SOMETIMES_ABSENT) &&
           text_among(text_intern("%.*s", (int)strcspn(id, "."), id), "run job offer compare");
}

static void take_unit(Entity *entity, const char *column, const Figure *like) {
    Figure *figure = entity_figure(entity, column);
    if (figure && figure->unit != UNIT_TEXT && like->unit != UNIT_TEXT) {
        figure->unit = like->unit;
        figure->currency = like->currency;
    }
}

/* FALSE while a figure that it names does not exist. */
static gboolean derive_actual(Entity *entity) {
    const Figure *figure = ledger_figure(entity->ledger, entity_text(entity, "figure"));
    const Figure *over = ledger_figure(entity->ledger, entity_text(entity, "over"));
    if (!figure || (entity_text(entity, "over") && !over))
        return FALSE;
    Unit unit = !over ? figure->unit : over->unit == figure->unit ? UNIT_TIMES : UNIT_NUMBER;
    Figure *actual = over ? derive_optional(entity, "actual", "{%s} / {%s}", figure->id, over->id)
                          : derive_optional(entity, "actual", "{%s}", figure->id);
    if (!actual)
        return FALSE;
    actual->unit = unit;
    actual->currency = figure->currency;
    entity_set_text(entity, "about", figure_title(figure));
    entity_set_link(entity, "subject", figure->entity);
    return TRUE;
}

static void derive_claim(Model *model, Entity *claim) {
    const Fact *claimed = record_fact(model_record(model, claim), "value");
    const Figure *actual = entity_figure(claim, "actual");
    if (!claimed)
        return;
    if ((claimed->value.kind == VALUE_TEXT) != (actual->unit == UNIT_TEXT)) {
        problems_add(model->problems, claimed->place, "%s is %s, so the claim's 'value' must be one too.",
                     entity_text(claim, "figure"), actual->unit == UNIT_TEXT ? "a word" : "a number");
        return;
    }
    if (actual->unit == UNIT_TEXT) {
        derive_optional(claim, "verdict", "if(actual = value, 'holds', 'wrong')");
        return;
    }
    Fact half = {.value = value_number(claimed->last_digit / 2), .basis = claimed->basis, .place = claimed->place};
    inputs_add_own(model, claim, &tolerance_key, &half);
    take_unit(claim, "value", actual);
    take_unit(claim, "tolerance", actual);
    derive_optional(claim, "verdict",
                    "if(abs(value - actual) <= max(0.02 * abs(actual), tolerance) * 1.000000001, 'holds', 'wrong')");
}

static void refuse_limit(Model *model, const Entity *limit) {
    problems_add(model->problems, limit->place,
                 "A limit needs a 'figure' that is a number, and 'at_least' or 'at_most'.");
}

static void derive_limit(Model *model, Entity *limit) {
    const Figure *actual = entity_figure(limit, "actual");
    static const char *const tests[] = {"actual >= at_least and actual <= at_most", "actual >= at_least",
                                        "actual <= at_most"};
    take_unit(limit, "at_least", actual);
    take_unit(limit, "at_most", actual);
    if (!record_fact(model_record(model, limit), "name"))
        limit->name = entity_text(limit, "about");
    for (guint i = 0; i < G_N_ELEMENTS(tests) && actual->unit != UNIT_TEXT; i++)
        derive_optional(limit, "verdict", "if(known(actual), if(%s, 'pass', 'fail'), 'fail')", tests[i]);
    if (!entity_figure(limit, "verdict"))
        refuse_limit(model, limit);
}

/* The claim or limit, still waiting, whose figure `key` names. */
static Entity *awaited(const Entity *entity, const char *key, GHashTable *waiting) {
    const char *id = entity_text(entity, key), *dot = id ? strrchr(id, '.') : NULL;
    if (!dot || !text_among(dot + 1, "actual verdict tolerance"))
        return NULL;
    Entity *owner = ledger_entity(entity->ledger, text_intern("%.*s", (int)(dot - id), id));
    return g_hash_table_contains(waiting, owner) ? owner : NULL;
}

static void refuse_unknown(Model *model, const Entity *entity, const char *key, GHashTable *waiting) {
    const char *id = entity_text(entity, key);
    if (!id || ledger_figure(model->ledger, id) || is_absent(model->ledger, id) || awaited(entity, key, waiting))
        return;
    g_autofree char *suggestion = problems_are_many(model->problems) ? g_strdup("") : ledger_suggest(model->ledger, id);
    problems_add(model->problems, model_place(model, entity, key), "There is no figure '%s'. %s", id,
                 *suggestion ? suggestion : "The ids are listed in briefing.json.");
}

/* Those that wait for no other are struck off in turn. Any that remain are in a circle, or lead into one. */
static void refuse(Model *model, const GPtrArray *entities) {
    g_autoptr(GHashTable) waiting = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < entities->len; i++)
        g_hash_table_add(waiting, entities->pdata[i]);
    for (guint i = 0; i < entities->len; i++) {
        refuse_unknown(model, entities->pdata[i], "figure", waiting);
        refuse_unknown(model, entities->pdata[i], "over", waiting);
    }
    for (guint before = entities->len + 1; g_hash_table_size(waiting) < before;) {
        before = g_hash_table_size(waiting);
        for (guint i = 0; i < entities->len; i++)
            if (!awaited(entities->pdata[i], "figure", waiting) && !awaited(entities->pdata[i], "over", waiting))
                g_hash_table_remove(waiting, entities->pdata[i]);
    }
    for (guint i = 0; i < entities->len; i++) {
        const Entity *entity = entities->pdata[i];
        const char *key = awaited(entity, "figure", waiting) ? "figure" : "over";
        if (g_hash_table_contains(waiting, entity))
            problems_add(model->problems, model_place(model, entity, key),
                         "%s cannot be worked out, because the claims lead round in a circle. Name a figure of a run, "
                         "an offer or a job.",
                         entity_text(entity, key));
    }
}

void claims_add(Model *model) {
    static const Section sections[] = {SECTION_CLAIMS, SECTION_ACCEPT};
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    for (guint s = 0; s < G_N_ELEMENTS(sections); s++) {
        const GPtrArray *records = model->briefing->records[sections[s]];
        for (guint i = 0; i < records->len; i++) {
            Entity *entity = inputs_add_entity(model, sections[s], records->pdata[i]);
            if (entity_text(entity, "says"))
                entity->name = entity_text(entity, "says");
            if (entity_text(entity, "figure"))
                g_ptr_array_add(waiting, entity);
            else if (sections[s] == SECTION_ACCEPT)
                refuse_limit(model, entity);
        }
    }
    /* A claim may name another's figure, in any order. */
    for (guint before = waiting->len + 1; waiting->len < before;) {
        before = waiting->len;
        guint kept = 0;
        for (guint i = 0; i < before; i++) {
            Entity *entity = waiting->pdata[i];
            if (derive_actual(entity))
                (text_is(entity->kind->name, "claim") ? derive_claim : derive_limit)(model, entity);
            else
                waiting->pdata[kept++] = entity;
        }
        g_ptr_array_set_size(waiting, (int)kept);
    }
    refuse(model, waiting);
}

/* With more digits where three would make the two look the same. */
static const char *say_beside(const Entity *entity, const char *column, const char *other) {
    gboolean alike = entity_say(entity, column) == entity_say(entity, other);
    const Figure *figure = entity_figure(entity, column);
    gboolean whole_money =
        figure && figure->unit == UNIT_MONEY && fabs(figure->value.number) >= 1e3 && fabs(figure->value.number) < 1e5;
    if (!figure || !(alike || whole_money || !figure->formula))
        return figure_format(figure, FORMAT_FULL);
    if (fabs(figure->value.number) >= 1e5 && !alike)
        return figure_format(figure, FORMAT_FULL);
    return text_intern("%s%s", figure_format(figure, FORMAT_EXACT),
                       unit_suffix(figure->unit, figure->value.number == 1));
}

static void check_limit(Model *model, Entity *limit) {
    const char *bound = entity_number(limit, "actual") < entity_number(limit, "at_least") ? "at_least" : "at_most";
    entity_set_text(limit, "status", entity_is(limit, "verdict", "pass") ? "pass" : "fail");
    if (isnan(entity_number(limit, "actual")))
        model_find(model, "limit-failed", SEVERITY_WARNING, limit, NULL,
                   "%s cannot be worked out from these inputs, so its limit is not met.", entity_text(limit, "figure"));
    else if (!entity_is(limit, "verdict", "pass"))
        model_find(model, "limit-failed", SEVERITY_WARNING, limit, bound, "%s is %s, and must be %s %s.",
                   entity_text(limit, "about"), say_beside(limit, "actual", bound),
                   text_is(bound, "at_least") ? "at least" : "at most", say_beside(limit, bound, "actual"));
}

void claims_check(Model *model) {
    const GPtrArray *claims = ledger_entities(model->ledger, "claim");
    for (guint i = 0; i < claims->len; i++) {
        Entity *claim = claims->pdata[i];
        const char *verdict = entity_text(claim, "verdict");
        entity_set_text(claim, "status", verdict ? verdict : "unchecked");
        if (text_is(verdict, "wrong"))
            model_find(model, "claim-mismatch", SEVERITY_WARNING, claim, "value",
                       "“%s”: the claim is %s, but the inputs give %s.", claim->name,
                       say_beside(claim, "value", "actual"), say_beside(claim, "actual", "value"));
        else if (!verdict && entity_text(claim, "figure"))
            model_find(model, "missing-input", SEVERITY_NOTE, claim, "figure", "“%s” is unchecked, because %s.",
                       claim->name,
                       entity_figure(claim, "value")
                           ? text_intern("%s cannot be worked out from these inputs", entity_text(claim, "figure"))
                           : "it has no 'value'");
    }
    const GPtrArray *limits = ledger_entities(model->ledger, "accept");
    for (guint i = 0; i < limits->len; i++)
        check_limit(model, limits->pdata[i]);
}
