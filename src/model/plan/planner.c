#include "model/plan/planner.h"

#include "model/messages.h"
#include "model/plan/analysis/alternatives.h"
#include "model/plan/analysis/calendar.h"
#include "model/plan/analysis/cases.h"
#include "model/plan/analysis/choose.h"
#include "model/plan/analysis/curves.h"
#include "model/plan/analysis/plan_findings.h"
#include "model/plan/analysis/restraints.h"

static void enter_choices(const Planned *planned) {
    Ledger *ledger = planned->model->ledger;
    const Outlook *stated = planned->weighed->pdata[0];
    for (guint i = 0; i < stated->choices->len; i++) {
        Figure *figure = ledger_figure(ledger, outlook_choice(stated, i)->id);
        const Source *source = outlook_source(stated, outlook_choice(stated, i)->source);
        if (figure)
            figure->value =
                value_number(source->is_held ? source->most - planned->best.units[i] : planned->best.units[i]);
    }
    ledger_refresh(ledger);
}

static void add_proof(const Planned *planned) {
    Entity *plan = planned->plan;
    const Solution *best = &planned->best;
    double gap = solution_gap(best);
    double alone = entity_number(entity_link(plan, "single"), "cost_alone");
    entity_set(plan, "objective", value_number(outlook_cost(planned->weighed->pdata[0], best->units)), UNIT_MONEY);
    entity_set(plan, "expected_cost", value_number(planned->weighed->len > 1 ? best->cost : NAN), UNIT_MONEY);
    entity_set(plan, "lower_bound", value_number(best->bound), UNIT_MONEY);
    entity_set(plan, "gap", value_number(fmax(ceil(gap * 1e4 - 1e-3), 0) / 1e4), UNIT_RATIO);
    entity_set(plan, "saving_over_single", value_number(round(alone - best->cost)), UNIT_MONEY);
    if (!(gap <= PROVED_WELL_ENOUGH))
        finding_advise(model_find(planned->model, "plan-unproved",
                                  gap <= 2 * PROVED_WELL_ENOUGH ? SEVERITY_NOTE : SEVERITY_WARNING, plan, NULL,
                                  "The search reached its limit of work, and %s.",
                                  isfinite(gap)
                                      ? text_intern("a plan up to %s cheaper may exist", entity_say(plan, "gap"))
                                      : "a cheaper plan may exist"),
                       "Fewer offers or scenarios, or a longer 'every_months', make it easier.");
}

void planner_run(Model *model, PlanProgress progress) {
    Planned planned = {model, ledger_entity(model->ledger, "plan"), progress};
    if (!planned.plan)
        return;
    if (cases_read(&planned) && choose_plan(&planned)) {
        enter_choices(&planned);
        add_proof(&planned);
        cases_add_regrets(&planned);
        alternatives_add_entry_prices(&planned);
        restraints_add_costs(&planned);
        alternatives_check_horizon(&planned);
        calendar_add(model, planned.plan);
        curves_add(planned.plan);
        plan_findings_add(model, planned.plan, planned.weighed);
    } else if (!model->problems->len) {
        problems_add(model->problems, planned.plan->place,
                     "No plan keeps the orders and sales that are given within the limits in every scenario that has "
                     "a chance. Order less, or raise the limits.");
    }
    solution_clear(&planned.best);
    cases_clear(&planned);
}
