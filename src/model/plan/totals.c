#include "model/plan/totals.h"

#include "model/plan/demand.h"

#define HOLDINGS 1U
#define SUPPLIES 2U

/* "sum(holdings[].cash) + sum(supplies[].cash)", of those groups that have members; or NULL if a member lacks it. */
static const char *sum_over(const Entity *plan, unsigned groups, const char *column) {
    static const char *const names[][2] = {{"holding", "holdings"}, {"supply", "supplies"}};
    g_autoptr(GString) sum = g_string_new(NULL);
    for (guint g = 0; g < G_N_ELEMENTS(names); g++) {
        const GPtrArray *members = ledger_entities(plan->ledger, names[g][0]);
        if (!(groups & 1U << g) || !members->len)
            continue;
        for (guint i = 0; i < members->len; i++)
            if (!entity_figure(members->pdata[i], column) && !entity_row(members->pdata[i], column))
                return NULL;
        g_string_append_printf(sum, "%ssum(%s[].%s)", sum->len ? " + " : "", names[g][1], column);
    }
    return sum->len ? intern(sum->str) : "0 * horizon_months";
}

static void derive_hours(Entity *plan) {
    int horizon = plan->ledger->last_month;
    derive_months(plan, "held", 1, horizon, "%s", sum_over(plan, HOLDINGS, "held"));
    derive_months(plan, "capacity", 1, horizon, "%s", sum_over(plan, HOLDINGS | SUPPLIES, "capacity"));
    derive_months(plan, "short", 1, horizon, "if(round(held - demand, 9) < 0, timeline.month, none)");
    demand_derive_beyond(plan, "", "capacity");
    derive_months(plan, "burst_hours", 1, horizon, "over_hours - unmet_hours");
    derive_months(plan, "idle_hours", 1, horizon, "max(hours_per_month * (capacity - demand) + over_hours, 0)");
    derive(plan, "short_from", "least(short[])");
    derive(plan, "demand_hours", "hours_per_month * sum(demand[])");
    derive(plan, "capacity_hours", "hours_per_month * sum(capacity[])");
    derive(plan, "used_hours", "capacity_hours - sum(idle_hours[])");
    derive(plan, "utilisation", "used_hours / capacity_hours");
    derive(plan, "coverage", "used_hours / demand_hours");
    derive(plan, "total_unmet_hours", "sum(unmet_hours[])");
}

static void derive_cost(Entity *plan) {
    derive_row(plan, "fleet_cash", "%s", sum_over(plan, HOLDINGS, "cash"));
    derive_row(plan, "order_cash", "%s", sum_over(plan, SUPPLIES, "cash"));
    derive_row(plan, "burst_cash", "if(timeline.month = 0, burst_setup, burst_hours * burst_price + burst_fixed)");
    derive_row(plan, "cash", "fleet_cash + order_cash + burst_cash");
    derive_row(plan, "purchases", "%s", sum_over(plan, SUPPLIES, "purchases"));
    derive_row(plan, "unmet_worth", "if(timeline.month > 0, unmet_hours * unmet_hour_worth, 0)");
    derive(plan, "cash_at_signing", "cash.0");
    derive(plan, "total_cash", "sum(cash[])");
    derive(plan, "capex", "%s", sum_over(plan, SUPPLIES, "capex"));
    derive(plan, "settled", "%s", sum_over(plan, SUPPLIES, "settled"));
    derive(plan, "order_value", "%s", sum_over(plan, SUPPLIES, "order_value"));
    derive(plan, "sale_proceeds", "%s", sum_over(plan, HOLDINGS, "proceeds"));
    derive(plan, "due_at_signing", "cash_at_signing + sale_proceeds");
    derive(plan, "total_fleet_cash", "sum(fleet_cash[])");
    derive(plan, "total_burst_cash", "sum(burst_cash[])");
    derive(plan, "present_cash", "sumproduct(cash[], timeline.discount[])");
    derive(plan, "discounting", "present_cash - total_cash");
    derive(plan, "present_left", "%s", sum_over(plan, HOLDINGS | SUPPLIES, "present_left"));
    derive(plan, "present_unmet", "sumproduct(unmet_worth[], timeline.discount[])");
    derive(plan, "present_cost", "present_cash - present_left + present_unmet");
    derive(plan, "signed_cash", "%s", sum_over(plan, SUPPLIES, "signed_cash"));
    derive(plan, "later_cash", "round(sum(order_cash[]) - signed_cash, 4)");
    derive_row(plan, "useful_hours", "hours_per_month * demand");
    derive(plan, "cost_per_useful_gpu_hour", "present_cost / sumproduct(useful_hours[], timeline.discount[])");
}

/* No orders and no sales. */
static void derive_baseline(Entity *plan) {
    demand_derive_beyond(plan, "baseline_", "held");
    derive_row(plan, "baseline_burst",
               "if(timeline.month = 0, burst_setup, burst_fixed) + (baseline_over_hours - baseline_unmet_hours) * "
               "burst_price + baseline_unmet_hours * unmet_hour_worth");
    derive(plan, "baseline_held_cost", "%s", sum_over(plan, HOLDINGS, "baseline_cost"));
    derive(plan, "baseline_cost", "baseline_held_cost + sumproduct(baseline_burst[], timeline.discount[])");
    derive(plan, "saving", "round(baseline_cost - present_cost, 4)");
    derive(plan, "saving_share", "saving / baseline_cost");
}

static void derive_limits(Entity *plan) {
    const char *load = sum_over(plan, HOLDINGS | SUPPLIES, "site_load");
    if (load)
        derive_months(plan, "site_load", 1, plan->ledger->last_month, "%s", load);
    derive_optional(plan, "peak_kw", "most(site_load[])");
    gboolean has_site = derive_optional(plan, "kw_room", "round(site_kw - peak_kw, 6)") != NULL;
    gboolean has_budget = derive_optional(plan, "capex_room", "round(budget_capex - capex, 2)") != NULL;
    derive(plan, "faulty_orders", "%s", sum_over(plan, HOLDINGS | SUPPLIES, "faults"));
    derive(plan, "within_limits", "if(faulty_orders = 0 and on_demand.speed > 0%s%s, 'yes', 'no')",
           has_site ? " and kw_room >= 0" : "", has_budget ? " and capex_room >= 0" : "");
}

static void derive_footprint(Entity *entity, const char *yearly_kwh) {
    derive_optional(entity, "households", "%s / household_kwh", yearly_kwh);
    derive_optional(entity, "tco2e", "energy_kwh * grid_g_per_kwh / 1e6");
}

/* Committed GPUs draw power whether or not they are busy, and rented ones for the hours that are paid. */
static void derive_energy(Entity *plan) {
    const char *committed = sum_over(plan, HOLDINGS | SUPPLIES, "energy");
    const Entity *spot = entity_link(plan, "interruptible");
    if (!committed || !entity_figure(entity_link(plan, "on_demand"), "useful_hour_kwh") ||
        (spot && !entity_figure(spot, "useful_hour_kwh")))
        return;
    derive_row(plan, "burst_energy", "burst_hours * %s",
               spot ? "((1 - interruptible.share) * on_demand.useful_hour_kwh + interruptible.share * "
                      "interruptible.useful_hour_kwh)"
                    : "on_demand.useful_hour_kwh");
    derive_row(plan, "energy", "%s + burst_energy", committed);
    derive(plan, "energy_kwh", "sum(energy[]) * 12 / horizon_months");
    derive_footprint(plan, "energy_kwh");
}

/* `key` names both the timeline's row and the period's own value of it. What is settled for the months past the horizon
 * is in no period. */
static void derive_period(Entity *period, const char *key, const char *budget) {
    const char *total = text_intern("sumif(timeline.%s[], %s, ", key, key);
    derive(period, "months", "%stimeline.in_horizon[])", total);
    derive(period, "cash", "%splan.cash[]) - if(%s = timeline.last_%s, plan.settled, 0)", total, key, key);
    derive(period, "purchases", "%splan.purchases[])", total);
    derive(period, "burst_cash", "%splan.burst_cash[])", total);
    derive(period, "commitments", "cash - purchases - burst_cash");
    derive_optional(period, "budget", "%s", budget);
    derive_optional(period, "budget_room", "budget - cash");
}

/* There are enough of each for any start month, so that the workbook's can be changed. */
static void add_periods(Ledger *ledger) {
    for (int n = 0; n < (ledger->last_month + 23) / 12; n++) {
        Entity *year = ledger_add_entity(ledger, "plan_year", text_intern("%d", n + 1), text_intern("Year %d", n + 1));
        derive(year, "fiscal_year", "{timeline.fiscal_year.0} + %d", n);
        derive_period(year, "fiscal_year", "plan.budget_per_year");
        derive_optional(year, "energy_kwh", "sumif(timeline.fiscal_year[], fiscal_year, plan.energy[])");
        derive_footprint(year, "energy_kwh");
    }
    for (int n = 0; n < (ledger->last_month + 5) / 3; n++) {
        Entity *quarter =
            ledger_add_entity(ledger, "plan_quarter", text_intern("%d", n + 1), text_intern("Quarter %d", n + 1));
        derive(quarter, "quarter", "{timeline.quarter.0} + %d", n);
        derive(quarter, "fiscal_year", "timeline.first_fiscal_year + floor(quarter / 4)");
        derive(quarter, "fiscal_quarter", "quarter - 4 * floor(quarter / 4) + 1");
        derive_period(quarter, "quarter", "plan.budget_per_year / 4");
    }
}

void totals_derive(Entity *plan) {
    derive_hours(plan);
    derive_cost(plan);
    derive_baseline(plan);
    derive_limits(plan);
    derive_energy(plan);
    add_periods(plan->ledger);
    const GPtrArray *years = ledger_entities(plan->ledger, "plan_year");
    entity_set_group(plan, "years", years->pdata[0], years->len);
    derive_optional(plan, "year_room", "round(budget_per_year - most(years[].cash), 2)");
}
