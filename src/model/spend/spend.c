#include "model/spend/spend.h"

#include "model/inputs.h"
#include "model/messages.h"
#include "model/spend/amounts.h"
#include "model/spend/by_accelerator.h"
#include "model/spend/charges.h"
#include "model/spend/teams.h"
#include "model/spend/use.h"
#include "records/bill_category.h"

static gboolean is_of_a_bill(const Sum *sum) {
    return sum->key.quantity == HISTORY_BILLED_COST || bill_category_named(sum->key.category) < BILL_CATEGORIES;
}

static void add_whole_bill(Model *model, Entity *month, const GPtrArray *sums) {
    g_autoptr(GPtrArray) billed = g_ptr_array_new();
    g_autoptr(GPtrArray) effective = g_ptr_array_new();
    for (guint i = 0; i < sums->len; i++) {
        Sum *sum = sums->pdata[i];
        if (sum->key.quantity == HISTORY_BILLED_COST)
            g_ptr_array_add(billed, sum);
        else if (sum->key.quantity == HISTORY_EFFECTIVE_COST && bill_category_named(sum->key.category) <= BILL_OTHER)
            g_ptr_array_add(effective, sum);
    }
    amounts_add(model, month, "billed_cost", billed);
    amounts_add(model, month, "effective_cost", effective);
}

static void derive_month(Entity *month, const GPtrArray *charges) {
    static const char *const parts[][2] = {
        {"on-demand", "on_demand_cost"}, {"spot", "spot_cost"}, {"committed", "committed_cost"}};
    g_autoptr(GPtrArray) billed = amounts_linked(charges, "holding", NULL);
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autoptr(GPtrArray) own = amounts_where(billed, "pricing", parts[i][0]);
        if (amounts_total(own, "unused_spend") && amounts_total(own, "gpu_cost"))
            derive(month, parts[i][1], "%s - %s", amounts_total(own, "gpu_cost"), amounts_total(own, "unused_spend"));
        amounts_derive(month, parts[i][1], own, "gpu_cost");
    }
    static const char *const totals[] = {"unused_spend", "held_cost", "gpu_cost", "paid_hours"};
    for (guint i = 0; i < G_N_ELEMENTS(totals); i++)
        amounts_derive(month, totals[i], charges, totals[i]);
    derive_optional(month, "cost_per_paid_hour", "gpu_cost / paid_hours");
}

static void add_month(Model *model, int first, const Track *covered, const GPtrArray *sums) {
    int end = 24 * date_months_on(first, 1), hours = 0;
    for (int hour = 24 * first; hour < end; hour++)
        hours += !isnan(track_at(covered, hour));
    if (!hours && !sums->len)
        return;
    Entity *month = ledger_add_entity(model->ledger, "spend_month", amounts_month_id(first), date_month_words(first));
    month->place = sums->len ? ((Sum *)sums->pdata[0])->place : covered->place;
    entity_set(month, "month", value_number(first), UNIT_DATE);
    entity_set_text(month, "part", hours < end - 24 * first - 24 ? "yes" : NULL);
    amounts_input(month, "hours", hours, month->place, "hours of the days that have rows");
    add_whole_bill(model, month, sums);
    const GPtrArray *all = ledger_entities(model->ledger, "charge");
    guint earlier = all->len;
    charges_add(model, month, sums);
    g_autoptr(GPtrArray) charges = g_ptr_array_new();
    for (guint i = earlier; i < all->len; i++)
        g_ptr_array_add(charges, all->pdata[i]);
    derive_month(month, charges);
}

static void add_months(Model *model, const Track *covered) {
    const GPtrArray *sums = model->briefing->history->sums;
    g_autoptr(GHashTable) by_month = amounts_groups_new();
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    int first = covered->hours->len ? history_month_of(covered->first_hour) : G_MAXINT,
        last = (track_end(covered) - 1) / 24;
    for (guint i = 0; i < sums->len; i++) {
        Sum *sum = sums->pdata[i];
        if (!is_of_a_bill(sum))
            continue;
        amounts_group(by_month, amounts_month_id(sum->key.month), sum);
        first = MIN(first, sum->key.month);
        last = MAX(last, sum->key.month);
    }
    for (int month = first; month <= last; month = date_months_on(month, 1)) {
        const GPtrArray *own = g_hash_table_lookup(by_month, amounts_month_id(month));
        add_month(model, month, covered, own ? own : none);
    }
}

/* A total of hours that left out an accelerator would make each of the rest look dearer. */
static void derive_hours(Entity *spend, const GPtrArray *accelerators, const char *column, const char *cost) {
    for (guint i = 0; i < accelerators->len; i++)
        if (!entity_figure(accelerators->pdata[i], column) && entity_figure(accelerators->pdata[i], "paid_hours") &&
            (entity_figure(accelerators->pdata[i], "run_hours") || entity_figure(accelerators->pdata[i], "held_hours")))
            return;
    if (amounts_derive(spend, column, accelerators, column))
        derive_optional(spend, cost, "gpu_cost / %s", column);
}

static void derive_totals(Entity *spend) {
    const GPtrArray *accelerators = ledger_entities(spend->ledger, "spend_accelerator");
    amounts_derive(spend, "run_hours", accelerators, "run_hours");
    amounts_derive(spend, "held_idle_cost", accelerators, "held_idle_cost");
    derive_hours(spend, accelerators, "used_hours", "cost_per_used_hour");
    derive_hours(spend, accelerators, "busy_hours", "cost_per_busy_hour");
    derive_optional(spend, "used_share", "used_hours / paid_hours");
    derive_optional(spend, "cost_per_paid_hour", "gpu_cost / paid_hours");
    if (amounts_own(spend, "unused_spend held_idle_cost"))
        derive(spend, "idle_cost", "%s", amounts_own(spend, "unused_spend held_idle_cost"));
    derive_optional(spend, "idle_share", "idle_cost / gpu_cost");
    derive_optional(spend, "on_demand_share", "on_demand_cost / gpu_cost");
    derive_optional(spend, "monthly_cost", "gpu_cost / hours * hours_per_month");
    if (amounts_own(spend, "on_demand_cost spot_cost committed_cost unused_spend"))
        derive(spend, "billed_gpu_cost", "%s",
               amounts_own(spend, "on_demand_cost spot_cost committed_cost unused_spend"));
    derive_optional(spend, "gpu_share", "billed_gpu_cost / effective_cost");
}

void spend_add(Model *model) {
    static const char *const totals[] = {"hours",     "billed_cost",    "effective_cost", "on_demand_cost",
                                         "spot_cost", "committed_cost", "unused_spend",   "held_cost",
                                         "gpu_cost",  "paid_hours"};
    const History *history = model->briefing->history;
    gboolean has_bill = history && use_track(history, HISTORY_BILLED_COST, NULL);
    if (!history || model->problems->len || (!has_bill && !ledger_entities(model->ledger, "holding")->len))
        return;
    g_autoptr(History) own = history_new();
    const Track *covered = use_time_covered(own, history);
    charges_add_commitments(model);
    add_months(model, covered);
    const GPtrArray *months = ledger_entities(model->ledger, "spend_month");
    if (!has_bill && !ledger_entities(model->ledger, "charge")->len)
        return;
    Entity *spend = ledger_add_entity(model->ledger, "spend", NULL, NULL);
    spend->place = covered->place;
    if (covered->hours->len) {
        entity_set(spend, "from", value_number(floor(covered->first_hour / 24.0)), UNIT_DATE);
        entity_set(spend, "until", value_number(floor((track_end(covered) - 1) / 24.0)), UNIT_DATE);
    }
    for (guint i = 0; i < G_N_ELEMENTS(totals); i++)
        amounts_derive(spend, totals[i], months, totals[i]);
    by_accelerator_add(model, covered);
    derive_totals(spend);
    teams_add(model);
}
