#include "model/analysis/health.h"

#include "model/inputs.h"

enum { PARTS_OF_A_RUN = 5, FEWEST_STEPS_IN_A_PART = 3 };

#define MOST_SPREAD 0.05
#define MOST_SLOWDOWN 0.05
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

static double quickest_step(const Series *steps, guint first, guint count) {
    guint column = (guint)series_column(steps, "step_time_s");
    double quickest = INFINITY;
    for (guint row = first; row < first + count; row++)
        quickest = fmin(quickest, series_at(steps, row, column).number);
    return quickest;
}

/* How much longer a step takes at the end than at the start, if that is much; else NaN. The quickest step of each end
 * is taken, since no stall touches it. */
static double slowdown_of(const Entity *run) {
    const Series *steps = run ? entity_series(run, "step_times") : NULL;
    guint rows = steps ? series_rows(steps) : 0, part = rows / PARTS_OF_A_RUN;
    if (part < FEWEST_STEPS_IN_A_PART)
        return NAN;
    double slowdown = quickest_step(steps, rows - part, part) / quickest_step(steps, 0, part) - 1;
    return slowdown > MOST_SLOWDOWN ? slowdown : NAN;
}

static Outcome check_steadiness(const Entity *run) {
    double spread = entity_number(run, "step_spread");
    gboolean stalls = entity_text(run, "stalls") != NULL;
    double slowdown = slowdown_of(run), worst = fmax(spread, slowdown);
    return (Outcome){stalls || spread > MOST_SPREAD || slowdown > 0,
                     stalls ? fmax(worst, entity_number(run, "stall_share")) : worst};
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
        if (checks[c].check == check_steadiness)
            entity_set(check, "slowdown", value_number(slowdown_of(subject)), UNIT_RATIO);
        entity_set_text(check, "status", !subject ? "unknown" : worst.is_concern ? "concern" : "good");
    }
}
