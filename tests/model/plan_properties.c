/* What must hold for any plan, tried on ones made from a seed. */
#include "built.h"

#include "ledger/trial.h"

enum { SEEDS = 16, MOST_TRIED = 2 };

typedef struct {
    int horizon, every;
    double gpus;
    int most_units; /* of an offer in service; 0 for no limit */
} Size;

static const Size tiny = {8, 4, 20, MOST_TRIED}, usual = {24, 3, 90, 0};

static const char *maybe(GRand *dice, const char *text) {
    return g_rand_boolean(dice) ? text : "";
}

static double about(GRand *dice, double value) {
    return value * g_rand_double_range(dice, 0.7, 1.3);
}

/* Each draw has a statement of its own, since C does not say in which order arguments are worked out. */
static void append_offer(GString *text, GRand *dice, const char *id, Size size) {
    g_string_append_printf(text, "- {id: %s, accelerator: h100-sxm, gpus_per_unit: 8, lead_months: %d", id,
                           g_rand_int_range(dice, 0, 3));
    g_string_append(text, maybe(dice, ", setup: 4000"));
    g_string_append(text, maybe(dice, ", fixed_per_month: 900"));
    g_string_append(text, maybe(dice, ", price_change: -20%"));
    g_string_append(text, maybe(dice, ", min_units: 2"));
    g_string_append(text, maybe(dice, ", sales_tax: 8%"));
    if (size.most_units)
        g_string_append_printf(text, ", max_units: %d", size.most_units);
}

static void append_offers(GString *text, GRand *dice, Size size) {
    g_string_append(text, "offers:\n");
    append_offer(text, dice, "own", size);
    g_string_append_printf(text,
                           ", kind: buy, capex: %.0f, resale: 40%%, resale_months: 24, deposit: 30%%,\n"
                           "   colo_per_kw_month: 150, it_kw: 10}\n",
                           about(dice, 2.2e5));
    append_offer(text, dice, "lease", size);
    g_string_append_printf(text,
                           ", kind: lease, per: unit-month, price: %.0f, term_months: 18, buyout: 40k,\n"
                           "   capex: 220k, resale: 40%%, resale_months: 24, colo_per_kw_month: 150, it_kw: 10}\n",
                           about(dice, 1.3e4));
    append_offer(text, dice, "reserve", size);
    g_string_append(text, maybe(dice, ", prepay: 30%, prepay_credit: last"));
    g_string_append(text, maybe(dice, ", billing: advance"));
    g_string_append_printf(text, ", kind: reserved, per: gpu-hour, price: %.2f, term_months: 4, renewal_price: 2}\n",
                           about(dice, 2));
    g_string_append(text, "- {id: cloud, kind: on-demand, accelerator: h100-sxm, per: gpu-hour, price: 3.4}\n"
                          "- {id: spot, kind: spot, accelerator: h100-sxm, per: gpu-hour, price: 1.9}\n");
}

/* `plan` comes last, so that keys can be added to it. */
static const char *plan_from(guint seed, Size size) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, "assumptions: {horizon_months: %d, worth_after_horizon: 70%%}\n", size.horizon);
    g_string_append_printf(
        text,
        "fleet:\n- {id: old, kind: buy, accelerator: h100-sxm, gpus_per_unit: 4, units: %d, it_kw: 6,\n"
        "   colo_per_kw_month: 150, fixed_per_month: 1500, until: 2028-01, sell_price: %.0f, end_value: 5k}\n",
        MOST_TRIED, about(dice, 5e4));
    append_offers(text, dice, size);
    g_string_append_printf(text, "plan:\n  burst: cloud\n  every_months: %d\n  gpus: %.1f\n", size.every,
                           about(dice, size.gpus));
    g_string_append_printf(text, "  growth: %.3f\n", g_rand_double_range(dice, -0.03, 0.06));
    g_string_append_printf(text, "  shape: [%.2f, 1, 1.4]\n", about(dice, 0.5));
    g_string_append(text, maybe(dice, "  spot: spot\n  spot_share: 30%\n"));
    g_string_append(text, maybe(dice, "  burst_gpus: 6\n  unmet_price: 7\n"));
    g_string_append(text, maybe(dice, text_intern("  site_kw: %.0f\n", 1.1 * size.gpus + 5)));
    g_string_append(text, maybe(dice, text_intern("  budget_capex: %.0f\n", 1.3e4 * size.gpus)));
    return intern(text->str);
}

/* Tries every number of units for each choice from `index` on, by the ledger's own formulas and checks. */
static double least_by_trial(Trial *trial, const Entity *plan, const GPtrArray *choices, guint index) {
    if (index == choices->len)
        return text_is(trial_value(trial, entity_figure(plan, "within_limits")).text, "yes")
                   ? trial_number(trial, plan, "present_cost")
                   : INFINITY;
    double least = INFINITY;
    for (int units = 0; units <= MOST_TRIED; units++) {
        trial_set(trial, choices->pdata[index], value_number(units));
        least = fmin(least, least_by_trial(trial, plan, choices, index + 1));
    }
    return least;
}

static GPtrArray *choices_of(const Ledger *ledger) {
    GPtrArray *choices = g_ptr_array_new();
    for (guint i = 0; i < ledger->figures->len; i++)
        if (((Figure *)ledger->figures->pdata[i])->basis == BASIS_PLANNED)
            g_ptr_array_add(choices, ledger->figures->pdata[i]);
    return choices;
}

Test(plan_properties, tiny_plans_equal_brute_force) {
    guint ordering = 0;
    for (guint seed = 0; seed < SEEDS; seed++) {
        g_autoptr(Built) built = BUILD(plan_from(seed, tiny));
        double cost = number_of(built, "plan.present_cost");
        g_autoptr(GPtrArray) choices = choices_of(built->ledger);
        g_autoptr(Trial) trial = trial_new(built->ledger);
        cr_assert_eq(choices->len, 7);
        expect_figure(built, "plan.present_cost",
                      least_by_trial(trial, ledger_entity(built->ledger, "plan"), choices, 0));
        ordering += cost < number_of(built, "plan.baseline_cost");
    }
    cr_expect_geq(ordering, SEEDS / 2);
}

Test(plan_properties, the_search_and_the_ledger_agree_on_the_cost_and_the_limits) {
    for (guint seed = 0; seed < SEEDS; seed++) {
        g_autoptr(Built) built = BUILD(plan_from(seed, usual));
        double cost = number_of(built, "plan.present_cost");
        expect_figure(built, "plan.objective", cost);
        expect_text(built, "plan.within_limits", "yes");
        cr_expect_leq(number_of(built, "plan.lower_bound"), cost * (1 + 1e-9));
        cr_expect_leq(number_of(built, "plan.gap"), 0.005);
        cr_expect_geq(number_of(built, "plan.saving"), 0);
        cr_expect_geq(number_of(built, "plan.saving_over_single"), 0);
        expect_figure_within(built, "plan.total_cash",
                             number_of(built, "plan.signed_cash") + number_of(built, "plan.later_cash") +
                                 number_of(built, "plan.total_fleet_cash") + number_of(built, "plan.total_burst_cash"),
                             0.01);
    }
}

/* Each plan is only proved to be near the best, so the one with more offers is held to its own proof. */
Test(plan_properties, more_offers_never_cost_more) {
    static const char *const lists[] = {"[reserve]", "[reserve, lease]", "[reserve, lease, own]"};
    guint gains = 0;
    for (guint seed = 0; seed < SEEDS / 2; seed++) {
        double before = INFINITY;
        for (guint i = 0; i < G_N_ELEMENTS(lists); i++) {
            g_autoptr(Built) built = BUILD(text_intern("%s  offers: %s\n", plan_from(seed, usual), lists[i]));
            double cost = number_of(built, "plan.present_cost");
            cr_expect_leq(cost * (1 - number_of(built, "plan.gap")), before * (1 + 1e-9), "seed %u, %s", seed,
                          lists[i]);
            gains += i > 0 && cost < 0.99 * before;
            before = cost;
        }
    }
    cr_expect_gt(gains, 0);
}

Test(plan_properties, an_offer_left_out_comes_in_just_under_its_entry_price) {
    static const char *const prices[][2] = {{"own", "capex"}, {"lease", "price"}, {"reserve", "price"}};
    guint tried = 0;
    for (guint seed = 0; seed < SEEDS; seed++) {
        g_autoptr(Built) built = BUILD(plan_from(seed, tiny));
        for (guint i = 0; i < G_N_ELEMENTS(prices); i++) {
            const char *id = text_intern("offer.%s.%s", prices[i][0], prices[i][1]);
            const char *units = text_intern("supply.%s.units", prices[i][0]);
            double entry =
                number_of(built, id) * (1 - number_of(built, text_intern("supply.%s.entry_cut", prices[i][0])));
            if (isnan(entry))
                continue;
            g_autoptr(Built) under = BUILD_SET(plan_from(seed, tiny), text_intern("%s=%.6f", id, 0.97 * entry));
            g_autoptr(Built) over = BUILD_SET(plan_from(seed, tiny), text_intern("%s=%.6f", id, 1.03 * entry));
            cr_expect_gt(number_of(under, units), 0, "seed %u, %s", seed, id);
            cr_expect_eq(number_of(over, units), 0, "seed %u, %s", seed, id);
            tried++;
        }
    }
    cr_expect_geq(tried, SEEDS / 2);
}

Test(plan_properties, the_same_inputs_give_the_same_bytes_with_any_number_of_threads) {
    const char *text = text_intern("%sscenarios: [{id: s, chance: 30%%, set: {plan.gpus: 40}}]\n", plan_from(1, usual));
    char *json[2];
    for (guint i = 0; i < G_N_ELEMENTS(json); i++) {
        g_setenv("GPUBRIEF_THREADS", i ? "4" : "1", TRUE);
        g_autoptr(Built) built = BUILD(text);
        json[i] = json_of(built);
    }
    cr_expect(strcmp(json[0], json[1]) == 0);
    g_free(json[0]);
    g_free(json[1]);
}
