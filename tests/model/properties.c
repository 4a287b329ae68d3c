/* What must hold for any briefing, tried on ones made from a seed. */
#include "built.h"

enum { SEEDS = 12 };

/* How the same money is typed. */
typedef struct {
    const char *currency;
    double rate;
    const char *per;
    double gpu_hours; /* that one price pays for */
} Typing;

static const Typing plainly = {"USD", 1, "gpu-hour", 1};
static const char *const options[] = {"own", "lease", "cloud"};

static void append_offers(GString *text, const double *draws, Typing typing) {
    const char *shared =
        text_intern("accelerator: h100-sxm, gpus_per_unit: 8, currency: %s, opex_per_month: %.17g, setup: %.17g, "
                    "fixed_per_month: %.17g, mtbf_gpu_hours: %.0f",
                    typing.currency, 400 * draws[0] / typing.rate, 3e4 * draws[1] / typing.rate,
                    5e3 * draws[2] / typing.rate, 3e4 * draws[3]);
    double price = typing.gpu_hours / typing.rate;
    g_string_append_printf(
        text,
        "offers:\n- {id: own, kind: buy, %s, capex: %.17g, colo_per_kw_month: %.17g, resale: 20%%, deposit: 30%%,\n"
        "   escalator: 3%%, lead_months: 2}\n",
        shared, 2.5e5 * draws[4] / typing.rate, 150 / typing.rate);
    g_string_append_printf(
        text,
        "- {id: lease, kind: reserved, %s, per: %s, price: %.17g, renewal_price: %.17g, lead_months: 1,\n"
        "   term_months: %.0f, prepay: 25%%, prepay_credit: %s}\n",
        shared, typing.per, 2 * draws[5] * price, 1.8 * draws[6] * price, 60 * (draws[7] - 0.7),
        draws[8] > 1 ? "last" : "even");
    g_string_append_printf(text, "- {id: cloud, kind: on-demand, %s, per: %s, price: %.17g}\n", shared, typing.per,
                           3.2 * draws[9] * price);
}

static const char *briefing_from(guint seed, Typing typing) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    double draws[20];
    for (guint i = 0; i < G_N_ELEMENTS(draws); i++)
        draws[i] = g_rand_double_range(dice, 0.75, 1.25);
    g_autoptr(GString) text = g_string_new(NULL);
    append_offers(text, draws, typing);
    g_string_append_printf(
        text,
        "assumptions: {discount_rate: %.3f, horizon_months: %.0f, fx: {EUR: 1.25}}\n"
        "runs: [{id: r, accelerator: h100-sxm, model: llama3-8b, gpus: 64, seq_len: 8192, tokens_per_s: %.0f}]\n"
        "workloads: [{id: w, tokens: %.0f}]\n"
        "need: {gpus: %.0f, utilisation: %.3f, bridge: cloud, start: 2027-%02u, fiscal_year_starts: %d}\n",
        0.1 * draws[10], 50 * (draws[11] - 0.5), 4e5 * draws[12], 1e11 * draws[13], 200 * draws[14], 0.7 * draws[15],
        1 + seed % 12, g_rand_int_range(dice, 1, 13));
    return intern(text->str);
}

static const char *setting(const char *id, double value) {
    return text_intern("%s=%.17g", id, value);
}

Test(properties, doubling_tokens_doubles_cost_and_energy) {
    static const char *const columns[] = {"cost", "days", "energy_kwh", "tco2e"};
    for (guint seed = 0; seed < SEEDS; seed++) {
        g_autoptr(Built) once = BUILD(briefing_from(seed, plainly));
        g_autoptr(Built) twice = BUILD_SET(briefing_from(seed, plainly),
                                           setting("workload.w.tokens", 2 * number_of(once, "workload.w.tokens")));
        for (guint i = 0; i < G_N_ELEMENTS(columns); i++) {
            const char *id = text_intern("job.w.r.%s.%s", options[seed % 3], columns[i]);
            expect_figure(twice, id, 2 * number_of(once, id));
        }
        expect_figure(twice, "job.w.r.own.cost_per_mtok", number_of(once, "job.w.r.own.cost_per_mtok"));
    }
}

Test(properties, a_currency_or_price_basis_changes_no_result) {
    static const Typing typings[] = {{"EUR", 1.25, "gpu-hour", 1},
                                     {"USD", 1, "unit-hour", 8},
                                     {"USD", 1, "gpu-month", 730},
                                     {"EUR", 1.25, "unit-month", 8 * 730}};
    for (guint seed = 0; seed < SEEDS; seed++) {
        g_autoptr(Built) plain = BUILD(briefing_from(seed, plainly));
        g_autoptr(Built) other = BUILD(briefing_from(seed, typings[seed % G_N_ELEMENTS(typings)]));
        expect_text(other, "decision.recommended", text_of(plain, "decision.recommended"));
        for (guint i = 0; i < plain->ledger->figures->len; i++) {
            const Figure *figure = plain->ledger->figures->pdata[i];
            if (figure->value.kind == VALUE_NUMBER &&
                text_among(figure->entity->kind->name, "job option year decision"))
                expect_figure_within(other, figure->id, figure->value.number, 1e-9 * fabs(figure->value.number) + 1e-6);
        }
    }
}

Test(properties, a_lower_failure_rate_never_lowers_goodput) {
    for (guint seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        int write_s = g_rand_int_range(dice, 5, 600), gpus = g_rand_int_range(dice, 8, 20000);
        g_autoptr(GString) text =
            g_string_new("runs: [{id: r, accelerator: h100-sxm, gpus: 8, tokens_per_s: 1000}]\noffers:\n");
        for (int i = 0; i < 5; i++)
            g_string_append_printf(text,
                                   "- {id: o%d, accelerator: h100-sxm, price: 2, per: gpu-hour, mtbf_gpu_hours: %d, "
                                   "checkpoint_write_s: %d%s}\n",
                                   i, 500 << (2 * i), write_s, seed % 2 ? ", checkpoint_interval_s: 3600" : "");
        g_string_append_printf(text, "workloads: [{id: w, tokens: 1B, gpus: %d}]\n", gpus);
        g_autoptr(Built) built = BUILD(text->str);
        for (int i = 1; i < 5; i++) {
            double goodput = number_of(built, text_intern("job.w.r.o%d.goodput", i));
            cr_expect(goodput < 1 && goodput > number_of(built, text_intern("job.w.r.o%d.goodput", i - 1)));
        }
    }
}

static void expect_tie(guint seed, const char *option, const Entity *rival, const char *set, const char *also) {
    g_autoptr(Built) tied = BUILD_SET(briefing_from(seed, plainly), set, also);
    expect_figure(tied, text_intern("option.%s.present_cost", option),
                  number_of(tied, text_intern("%s.present_cost", rival->key)));
}

static const Entity *linked(const Built *built, const char *key, const char *link) {
    return entity_link(ledger_entity(built->ledger, key), link);
}

Test(properties, setting_a_break_even_makes_a_tie) {
    guint tried[4] = {0};
    for (guint seed = 0; seed < SEEDS; seed++) {
        g_autoptr(Built) built = BUILD(briefing_from(seed, plainly));
        double price = number_of(built, "option.lease.break_even_price");
        double renewal = number_of(built, "option.lease.break_even_renewal_price");
        double resale = number_of(built, "option.own.break_even_resale");
        double utilisation = number_of(built, "option.cloud.break_even_utilisation");
        double proportion = number_of(built, "offer.lease.renewal_price") / number_of(built, "offer.lease.price");
        const struct {
            gboolean in_range;
            const char *option;
            const Entity *rival;
            const char *set, *also;
        } ties[] = {{price > 0, "lease", linked(built, "option.lease", "rival"), setting("offer.lease.price", price),
                     setting("offer.lease.renewal_price", price * proportion)},
                    {renewal > 0, "lease", linked(built, "option.lease", "rival"),
                     setting("offer.lease.renewal_price", renewal)},
                    {resale >= 0 && resale <= 1, "own", linked(built, "option.own", "rival"),
                     setting("offer.own.resale", resale)},
                    {utilisation > 0 && utilisation <= 1, "cloud", linked(built, "decision", "best_committed"),
                     setting("need.utilisation", utilisation)}};
        for (guint i = 0; i < G_N_ELEMENTS(ties); i++) {
            tried[i] += ties[i].in_range;
            if (ties[i].in_range)
                expect_tie(seed, ties[i].option, ties[i].rival, ties[i].set, ties[i].also);
        }
    }
    for (guint i = 0; i < G_N_ELEMENTS(tried); i++)
        cr_expect_geq(tried[i], 3, "break-even %u was in range for only %u seeds", i, tried[i]);
}

/* Of those that exist among the figures PREFIX WORD SUFFIX. */
static double sum_of(const Built *built, const char *prefix, const char *words, const char *suffix) {
    g_auto(GStrv) each = g_strsplit(words, " ", -1);
    double sum = 0;
    for (char **word = each; *word; word++) {
        double number = number_of(built, text_intern("%s%s%s", prefix, *word, suffix));
        sum += isnan(number) ? 0 : number;
    }
    return sum;
}

Test(properties, parts_and_fiscal_years_sum_to_their_totals) {
    for (guint seed = 0; seed < SEEDS; seed++) {
        g_autoptr(Built) built = BUILD(briefing_from(seed, plainly));
        for (guint i = 0; i < G_N_ELEMENTS(options); i++) {
            const char *present = text_intern("option.%s.present_", options[i]);
            const char *hourly = text_intern("option.%s.hourly_", options[i]);
            const char *year = text_intern("year.%s.", options[i]);
            expect_figure(built, text_intern("%scost", present),
                          sum_of(built, present, "capital resale rent renewal running fleet bridge", ""));
            expect_figure(built, text_intern("option.%s.cost_per_useful_gpu_hour", options[i]),
                          sum_of(built, hourly, "at_full_use for_speed for_idle for_fleet for_terms", ""));
            expect_figure(built, text_intern("option.%s.total_cash", options[i]),
                          sum_of(built, year, "1 2 3 4 5", ".cash") + sum_of(built, "option.", options[i], ".settled"));
        }
        double expensed = sum_of(built, "year.own.", "1 2 3 4 5", ".opex");
        expect_figure(built, "option.own.capex", sum_of(built, "year.own.", "1 2 3 4 5", ".capex"));
        expect_figure(built, "option.own.total_cash", number_of(built, "option.own.capex") + expensed);
    }
}

static const char *winner_with(const char *text, const Built *stated, const Entity *tipping, double value) {
    g_autoptr(GPtrArray) sets = g_ptr_array_new();
    double age = number_of(stated, "option.own.resale_age");
    g_ptr_array_add(sets, (char *)setting(entity_text(tipping, "figure"), value));
    if (text_is(entity_text(tipping, "input"), "horizon_months"))
        g_ptr_array_add(sets, (char *)setting("offer.own.resale_months", age));
    g_ptr_array_add(sets, NULL);
    g_autoptr(Built) built = build_with(text, (const char *const *)sets->pdata, NULL);
    cr_assert_not_null(built->ledger, "%s", built->errors);
    return text_of(built, "decision.recommended");
}

/* The answer changes at the printed value, and has not yet changed a little short of it. */
static void expect_confirmed(const char *text, const Built *stated, const Entity *tipping) {
    const Figure *input = ledger_figure(stated->ledger, entity_text(tipping, "figure"));
    const Entity *winner = entity_link(tipping, "winner");
    double threshold = entity_number(tipping, "threshold"), way = input->value.number - threshold;
    double step = input->validity.whole || input->unit == UNIT_COUNT ? 1 : fmax(fabs(threshold) / 100, 1e-4);
    const char *id = winner ? winner->id : "none";
    cr_expect_str_eq(winner_with(text, stated, tipping, threshold), id, "%s at %g", input->id, threshold);
    cr_expect_str_neq(winner_with(text, stated, tipping, threshold + copysign(fmin(step, fabs(way)), way)), id,
                      "%s short of %g", input->id, threshold);
}

Test(properties, set_confirms_every_reversal_and_price_to_win) {
    static const char *const kinds[] = {"reversal", "bid"};
    static const Typing abroad = {"EUR", 1.25, "unit-month", 8 * 730};
    guint confirmed = 0;
    for (guint seed = 0; seed < SEEDS / 2; seed++) {
        const char *text = briefing_from(seed, seed % 2 ? abroad : plainly);
        g_autoptr(Built) stated = BUILD(text);
        for (guint k = 0; k < G_N_ELEMENTS(kinds); k++) {
            const GPtrArray *tippings = ledger_entities(stated->ledger, kinds[k]);
            for (guint i = 0; i < tippings->len; i++, confirmed++)
                expect_confirmed(text, stated, tippings->pdata[i]);
        }
    }
    cr_expect_gt(confirmed, 30);
}
