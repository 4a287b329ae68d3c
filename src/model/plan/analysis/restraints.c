#include "model/plan/analysis/restraints.h"

#define CLEAR_SAVING 0.003 /* of the cost; less than this may only be a longer search */

/* Each returns whether there was anything to lift. */
static gboolean lift_budget(Outlook *outlook) {
    gboolean had = isfinite(outlook->budget);
    outlook->budget = INFINITY;
    return had;
}

static gboolean lift_site(Outlook *outlook) {
    gboolean had = isfinite(outlook->site_kw);
    outlook->site_kw = INFINITY;
    return had;
}

static gboolean lift_given(Outlook *outlook) {
    gboolean had = FALSE;
    for (guint i = 0; i < outlook->choices->len; i++) {
        Choice *choice = outlook_choice(outlook, i);
        had |= choice->is_given;
        choice->pin = choice->is_given ? NAN : choice->pin;
    }
    return had;
}

static const struct {
    const char *attribute;
    gboolean (*lift)(Outlook *outlook);
    Effort effort;
} restraints[] = {{"capex_limit_cost", lift_budget, EFFORT_ROUGH},
                  {"site_limit_cost", lift_site, EFFORT_ROUGH},
                  {"given_cost", lift_given, EFFORT_CLOSE}};

typedef struct {
    const Planned *planned;
    double savings[G_N_ELEMENTS(restraints)];
} Lifting;

static void plan_without(guint index, void *data) {
    Lifting *lifting = data;
    const Solution *best = &lifting->planned->best;
    g_autoptr(GPtrArray) outlooks = outlooks_copy(lifting->planned->weighed);
    gboolean had = FALSE;
    for (guint n = 0; n < outlooks->len; n++)
        had |= restraints[index].lift(outlooks->pdata[n]);
    g_auto(Solution) freed = had ? solve(outlooks, best->units, restraints[index].effort) : (Solution){NULL, NAN};
    lifting->savings[index] = best->cost - freed.cost;
}

void restraints_add_costs(const Planned *planned) {
    Lifting lifting = {planned};
    planned_run(planned, "limits", G_N_ELEMENTS(restraints), plan_without, &lifting);
    for (guint i = 0; i < G_N_ELEMENTS(restraints); i++)
        if (lifting.savings[i] > CLEAR_SAVING * fabs(planned->best.cost))
            entity_set(planned->plan, restraints[i].attribute, value_number(lifting.savings[i]), UNIT_MONEY);
}
