#include "model/spend/teams.h"

#include "model/spend/amounts.h"
#include "records/bill_category.h"

enum { MOST_TEAMS = 20 };

typedef struct {
    const char *name; /* NULL for rows that name none */
    GPtrArray *hours; /* Sum *, as are the costs */
    GPtrArray *costs;
    double weight;
} Team;

static void free_team(void *data) {
    Team *team = data;
    g_ptr_array_unref(team->hours);
    g_ptr_array_unref(team->costs);
    g_free(team);
}

static int by_falling_cost(const void *first, const void *second) {
    const Team *a = *(Team *const *)first, *b = *(Team *const *)second;
    return (a->weight < b->weight) - (a->weight > b->weight);
}

static GPtrArray *list_teams(const Model *model) {
    GPtrArray *teams = g_ptr_array_new_with_free_func(free_team);
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    const GPtrArray *sums = model->briefing->history->sums;
    for (guint i = 0; i < sums->len; i++) {
        Sum *sum = sums->pdata[i];
        if (bill_category_named(sum->key.category) > BILL_COMMITTED)
            continue;
        Team *team = g_hash_table_lookup(by_name, sum->key.account);
        if (!team) {
            team = g_new(Team, 1);
            *team = (Team){sum->key.account, g_ptr_array_new(), g_ptr_array_new()};
            g_hash_table_insert(by_name, (char *)team->name, team);
            g_ptr_array_add(teams, team);
        }
        g_ptr_array_add(sum->key.quantity == HISTORY_RENTED ? team->hours : team->costs, sum);
        const Figure *rate =
            sum->key.currency ? ledger_figure(model->ledger, text_intern("assumption.fx.%s", sum->key.currency)) : NULL;
        team->weight += sum->key.quantity == HISTORY_RENTED ? 0 : sum->amount * (rate ? rate->value.number : 1);
    }
    g_ptr_array_sort(teams, by_falling_cost);
    return teams;
}

void teams_add(Model *model) {
    g_autoptr(GPtrArray) teams = list_teams(model);
    guint count = teams->len > 1 ? MIN(teams->len, MOST_TEAMS) : 0;
    for (guint i = count; count && i < teams->len; i++) {
        g_ptr_array_extend(((Team *)teams->pdata[count - 1])->hours, ((Team *)teams->pdata[i])->hours, NULL, NULL);
        g_ptr_array_extend(((Team *)teams->pdata[count - 1])->costs, ((Team *)teams->pdata[i])->costs, NULL, NULL);
    }
    for (guint i = 0; i < count; i++) {
        const Team *team = teams->pdata[i];
        guint others = i + 1 == count && teams->len > count ? teams->len - i : 0;
        Entity *account = ledger_add_entity(model->ledger, "spend_account", text_intern("%u", i + 1),
                                            others       ? text_intern("%u others", others)
                                            : team->name ? team->name
                                                         : "No account");
        if (others)
            entity_set(account, "others", value_number(others), UNIT_COUNT);
        amounts_add(model, account, "run_hours", team->hours);
        amounts_add(model, account, "gpu_cost", team->costs);
        derive_optional(account, "share", "gpu_cost / spend.billed_gpu_cost");
        derive_optional(account, "cost_per_used_hour", "gpu_cost / run_hours");
    }
}
