/* What a first page is about, and the routine checks of a machine. Every speed and price is made up. */
#include "model/built.h"

#define LLAMA(id, accelerator, more)                                                                                   \
    "  - {id: " id ", accelerator: " accelerator ", model: llama3-8b, gpus: 8, seq_len: 8192, " more "}\n"

static const char *chosen(const Built *built, const char *key, const char *link) {
    const Entity *entity = entity_link(ledger_entity(built->ledger, key), link);
    return entity ? entity->id : "";
}

Test(highlights, the_fastest_and_the_most_efficient_runs_can_both_be_true) {
    /* 80,000 on B200s is a smaller share of their peak than 50,000 on H100s. */
    g_autoptr(Built) built = BUILD("runs:\n" LLAMA("wild", "b200", "tokens_per_s: 9M") LLAMA(
        "h", "h100-sxm", "tokens_per_s: 50000") LLAMA("b", "b200", "tokens_per_s: 80000"));
    cr_expect_str_eq(chosen(built, "highlights", "fastest_run"), "b");
    cr_expect_str_eq(chosen(built, "highlights", "efficient_run"), "h");
    cr_expect_str_eq(chosen(built, "highlights", "impossible_run"), "wild");
    cr_expect_str_eq(chosen(built, "highlights", "step_up"), "b200");
}

Test(highlights, runs_with_only_samples_are_ranked_by_them) {
    g_autoptr(Built) built = BUILD("runs: [{id: slow, samples_per_s: 5}, {id: fast, samples_per_s: 7}]\n");
    cr_expect_str_eq(chosen(built, "highlights", "fastest_run"), "fast");
    cr_expect_str_eq(chosen(built, "highlights", "efficient_run"), "");
}

Test(highlights, an_accelerator_earns_its_price_always_sometimes_or_never) {
    /* At twice the price, it needs 100,000. */
    static const char *const cases[][3] = {
        {"120000", "110000", "yes"}, {"120000", "80000", "sometimes"}, {"90000", "80000", "no"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Built) built = BUILD(text_intern(
            "runs:\n" LLAMA("h", "h100-sxm", "tokens_per_s: 50000") LLAMA("b", "b200", "tokens_per_s: %s")
                LLAMA("c", "b200",
                      "tokens_per_s: %s") "offers:\n  - {id: h, accelerator: h100-sxm, per: gpu-hour, price: 2}\n"
                                          "  - {id: b, accelerator: b200, per: gpu-hour, price: 4}\n"
                                          "comparisons:\n  - {id: worse, base: {run: h, offer: h}, other: {run: c, "
                                          "offer: b}}\n"
                                          "  - {id: better, base: {run: h, offer: h}, other: {run: b, offer: b}}\n",
            cases[i][0], cases[i][1]));
        expect_text(built, "highlights.earns_price", cases[i][2]);
        cr_expect_str_eq(chosen(built, "highlights", "comparison"), "better");
        cr_expect_str_eq(chosen(built, "highlights", "loss"), i ? "worse" : "");
    }
}

Test(highlights, a_change_of_speed_is_none_small_or_large) {
    static const char *const cases[][2] = {{"50100", "none"}, {"48000", "small"}, {"56000", "large"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Built) built =
            BUILD(text_intern("runs:\n" LLAMA("a", "h100-sxm", "tokens_per_s: 50000, date: 2026-01-05")
                                  LLAMA("b", "h100-sxm", "tokens_per_s: %s, date: 2026-09-05"),
                              cases[i][0]));
        expect_text(built, "trend.date-a.difference", cases[i][1]);
        cr_expect_str_eq(chosen(built, "highlights", "software"), "date-a");
    }
}

Test(health, what_was_not_measured_is_unknown_and_never_good) {
    g_autoptr(Built) built = BUILD("runs: [{id: a, samples_per_s: 5}]\n");
    expect_text(built, "check.speed.status", "unknown");
    expect_text(built, "check.steadiness.status", "unknown");
    expect_text(built, "check.throttling.status", "unknown");
    expect_text(built, "check.interconnect.status", "unknown");
}

Test(health, one_bad_run_among_good_ones_is_a_concern) {
    const char *good =
        "runs:\n" LLAMA("a", "h100-sxm", "global_batch: 128, step_time_s: 12.3, step_time_sd_s: 0.1, throttled: no");
    g_autoptr(Built) alone = BUILD(good);
    g_autoptr(Built) both = BUILD(text_intern(
        "%s" LLAMA("b", "h100-sxm", "global_batch: 128, step_time_s: 20, step_time_sd_s: 2, throttled: yes"), good));
    static const char *const checks[] = {"check.speed", "check.steadiness", "check.throttling"};
    for (guint i = 0; i < G_N_ELEMENTS(checks); i++) {
        expect_text(alone, text_intern("%s.status", checks[i]), "good");
        expect_text(both, text_intern("%s.status", checks[i]), "concern");
        cr_expect_str_eq(chosen(both, checks[i], "subject"), "b");
    }
}

Test(questions, give_the_input_and_its_effect_as_figures) {
    /* 1B tokens at 50,000 a second on 8 GPUs at $2 cost $88.89, and a fiftieth less availability adds a 49th. */
    g_autoptr(Built) built = BUILD("runs:\n" LLAMA(
        "a", "h100-sxm", "tokens_per_s: 50000") "offers: [{id: a, accelerator: h100-sxm, per: gpu-hour, "
                                                "price: 2}]\nworkloads: [{id: w, tokens: 1B}]\n");
    expect_text(built, "question.1.code", "stated");
    expect_text(built, "question.2.code", "default");
    expect_figure(built, "question.2.tried", 0.98);
    expect_figure(built, "question.2.effect", 1e9 / 50000 * 8 / 3600 * 2 / 49);
}
