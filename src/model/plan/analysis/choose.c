#include "model/plan/analysis/choose.h"

#include "model/plan/analysis/alternatives.h"

#define PROVED_WELL 0.003

enum { MOST_SIGNINGS_TRIED = 4 };

/* Takes `found` if it is cheaper, and keeps the better proof either way. */
static void keep_better(Solution *best, Solution found, double bound) {
    bound = fmax(best->bound, bound);
    if (found.units && !(found.cost >= best->cost)) {
        solution_clear(best);
        *best = (Solution){g_steal_pointer(&found.units), found.cost};
    }
    best->bound = fmin(bound, best->cost);
    solution_clear(&found);
}

typedef struct {
    Planned *planned;
    const double *start;
    Effort effort;
} Together;

static void search_together(G_GNUC_UNUSED guint index, void *data) {
    const Together *together = data;
    Solution found = solve(together->planned->weighed, together->start, together->effort);
    keep_better(&together->planned->best, found, found.bound);
}

/* Once signing is settled the cases no longer bear on one another, and each can be searched further on its own. */
static void carry_on(Planned *planned, const double *signing, Effort effort) {
    keep_better(&planned->best, planned_carry_on(planned, signing, planned->weighed, planned->best.units, effort), NAN);
}

static void search(Planned *planned, const double *start, Effort effort) {
    planned_run(planned, effort == EFFORT_UTMOST ? "a longer search" : "orders", 1, search_together,
                &(Together){planned, start, effort});
    if (planned->best.units && planned->weighed->len > 1)
        carry_on(planned, planned->best.units, EFFORT_THOROUGH);
}

/* No plan beats knowing which case will come. That is a bound which needs only small searches, and what each case would
 * then sign is worth trying in them all. */
static void use_hindsight(Planned *planned) {
    g_auto(Solution) knowing = planned_carry_on(planned, NULL, planned->weighed, planned->best.units, EFFORT_THOROUGH);
    gsize choices = ((const Outlook *)planned->weighed->pdata[0])->choices->len;
    keep_better(&planned->best, (Solution){0}, knowing.bound);
    for (guint n = 0; knowing.units && n < MIN(planned->weighed->len, MOST_SIGNINGS_TRIED); n++)
        if (solution_gap(&planned->best) > PROVED_WELL)
            carry_on(planned, knowing.units + n * choices, EFFORT_CLOSE);
}

gboolean choose_plan(Planned *planned) {
    g_auto(Solution) single = alternatives_add_singles(planned);
    planned->best = (Solution){NULL, NAN, -INFINITY};
    search(planned, single.units, EFFORT_THOROUGH);
    if (!planned->best.units)
        return FALSE;
    if (planned->weighed->len > 1 && solution_gap(&planned->best) > PROVED_WELL)
        use_hindsight(planned);
    if (solution_gap(&planned->best) > (planned->weighed->len > 1 ? PROVED_WELL_ENOUGH : PROVED_WELL))
        search(planned, planned->best.units, EFFORT_UTMOST);
    return TRUE;
}
