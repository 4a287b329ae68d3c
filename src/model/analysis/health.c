#include "model/analysis/health.h"

#include "model/inputs.h"

#define MOST_SPREAD 0.05
#define LEAST_LINK_SHARE 0.5

/* `badness` ranks subjects of the same standing, and is NaN where the subject does not show what is checked. */
typedef struct {
    gboolean is_concern;
    double badness;
} Outcome;

static gboolean is_warned(const Entity *entity, const char *code) {
    const Finding *finding = findings_find(entity->ledger->findings, code, entity->key);
    return finding && finding->severity != SEVERITY_NOTE;
}

static Outcome check_speed(const Entity *reference) {
    double behind = entity_is(reference, "flag", "error") ? NAN : -entity_number(reference, "speed_change");
    return (Outcome){behind > 0 && entity_is(reference, "difference", "large"), behind};
}

static Outcome check_steadiness(const Entity *run) {
    double spread = entity_number(run, "step_spread");
    gboolean stalls = entity_text(run, "stalls") != NULL;
    return (Outcome){stalls || spread > MOST_SPREAD, stalls ? fmax(spread, entity_number(run, "stall_share")) : spread};
}

/* Being held at the power limit is usual at full load, and gets only a note. */
static Outcome check_throttling(const Entity *run) {
    if (!entity_text(run, "throttled"))
        return (Outcome){FALSE, NAN};
    return (Outcome){entity_is(run, "throttled", "yes") && is_warned(run, "throttled"),
                     entity_is(run, "throttled", "yes")};
}

/* The link's rating says nothing about the network between nodes, for which there is none to check against. */
static Outcome check_interconnect(const Entity *test) {
    double share = entity_number(test, "nodes") > 1 ? NAN : entity_number(test, "link_share");
    if (entity_text(test, "flag"))
        return (Outcome){TRUE, 0};
    return (Outcome){share < LEAST_LINK_SHARE, -share};
}

static gboolean is_worse(Outcome outcome, Outcome other) {
    return outcome.is_concern != other.is_concern ? outcome.is_concern : outcome.badness > other.badness;
}

void health_add(Model *model) {
    static const struct {
        const char *id, *name, *kind;
        Outcome (*check)(const Entity *subject);
    } checks[] = {{"speed", "Speed", "reference", check_speed},
                  {"steadiness", "Steadiness", "run", check_steadiness},
                  {"throttling", "Throttling", "run", check_throttling},
                  {"interconnect", "Interconnect", "collective", check_interconnect}};
    if (!ledger_entities(model->ledger, "run")->len && !ledger_entities(model->ledger, "collective")->len)
        return;
    for (guint c = 0; c < G_N_ELEMENTS(checks); c++) {
        const GPtrArray *subjects = ledger_entities(model->ledger, checks[c].kind);
        Entity *check = ledger_add_entity(model->ledger, "check", checks[c].id, checks[c].name), *subject = NULL;
        Outcome worst = {FALSE, -INFINITY};
        for (guint i = 0; i < subjects->len; i++) {
            Outcome outcome = checks[c].check(subjects->pdata[i]);
            if (is_worse(outcome, worst)) {
                worst = outcome;
                subject = subjects->pdata[i];
            }
        }
        entity_set_link(check, "subject", subject);
        entity_set_text(check, "status", !subject ? "unknown" : worst.is_concern ? "concern" : "good");
    }
}
