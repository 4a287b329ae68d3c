/* Sizing a service from its rate, and a training run from its deadline or from published speeds. */
#include "built.h"

/* A request is 1,000 tokens in and 100 out, so 600 a minute are 1,000 output tokens a second, and 2,000 at the peak.
 *   h100  replicas of 2 GPUs give 500: four and a spare are 10 GPUs at 2                  = 14,600
 *   h200  replicas of 1 GPU give 400: five and a spare are 6, bought as 8, at 3            = 17,520
 *   shop  26.28M requests at (1,000 * 0.5 + 100 * 2) / 1M                                  = 18,396 */
static const char SERVICE[] =
    "runs:\n"
    "- {id: h100, mode: serving, model: llama3-8b, accelerator: h100-sxm, gpus: 2, input_len: 1000, output_len: 100,\n"
    "   tokens_per_s: 500, tpot_p99_ms: 30}\n"
    "- {id: h200, mode: serving, model: llama3-8b, accelerator: h200-sxm, gpus: 1, tokens_per_s: 400, tpot_p99_ms: "
    "40}\n"
    "offers:\n"
    "- {id: a, accelerator: h100-sxm, price: 2, per: gpu-hour}\n"
    "- {id: b, accelerator: h200-sxm, gpus_per_unit: 8, price: 3, per: gpu-hour}\n"
    "apis: [{id: shop, input_per_mtok: 0.5, output_per_mtok: 2}]\n"
    "workloads: [{id: chat, requests_per_minute: 600, peak_factor: 2, spare_replicas: 1, tpot_p99_ms: 50}]\n";

Test(sizing, a_service_is_sized_for_its_peak_in_whole_units) {
    g_autoptr(Built) built = BUILD(SERVICE);
    expect_figure(built, "sizing.chat.h100.a.replicas", 5);
    expect_figure(built, "sizing.chat.h100.a.cost_per_month", 14600);
    expect_figure(built, "sizing.chat.h200.b.gpus", 8);
    expect_figure(built, "api.chat.shop.cost_per_month", 18396);
    expect_text(built, "workload.chat.answer", "gpus");
    expect_text(built, "workload.chat.gpu_choice", "chat.h100.a");
    expect_figure(built, "summary.cost", 14600);
}

Test(sizing, fixed_costs_and_the_most_on_offer_count_in_the_choice) {
    g_autoptr(Built) fixed = BUILD(edited(SERVICE, "price: 2,", "price: 2, fixed_per_month: 3000,"));
    expect_figure(fixed, "sizing.chat.h100.a.cost_per_month", 14600);
    expect_text(fixed, "workload.chat.gpu_choice", "chat.h200.b");
    g_autoptr(Built) few = BUILD(edited(SERVICE, "price: 2,", "price: 2, max_units: 9,"));
    expect_text(few, "workload.chat.gpu_choice", "chat.h200.b");
    expect_contains(findings_of(few, "left-out", "sizing.chat.h100.a"), "needs 10 GPUs");
}

static void expect_answer_at(double rate, const char *answer) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_autoptr(Built) built =
        BUILD_SET(SERVICE, text_intern("workload.chat.requests_per_minute=%s", format_round_trip(digits, rate)));
    expect_text(built, "workload.chat.answer", answer);
}

/* The API costs 30.66 for each request a minute. Six GPUs carry 300 for 8,760, and eight carry 450 for 11,680. */
Test(sizing, setting_the_rate_confirms_each_crossing) {
    g_autoptr(Built) built = BUILD(SERVICE);
    expect_absent(built, "api.chat.shop.break_even_requests_per_minute");
    double first = number_of(built, "api.chat.shop.gpus_from"),
           last = number_of(built, "api.chat.shop.gpus_always_from");
    expect_near(first, 8760 / 30.66, 1e-9);
    expect_near(last, 14600 / 30.66, 1e-9);
    expect_answer_at(first - 1, "api");
    expect_answer_at(first + 1, "gpus");
    expect_answer_at(last - 1, "api");
    expect_answer_at(last + 1, "gpus");
    expect_answer_at(601, "gpus");
}

Test(sizing, a_dear_api_breaks_even_within_one_replica_and_a_cheap_one_never) {
    g_autoptr(Built) dear = BUILD_SET(SERVICE, "api.shop.input_per_mtok=1.8");
    expect_figure(dear, "api.chat.shop.break_even_requests_per_minute", 5840 / 87.6);
    g_autoptr(Built) cheap = BUILD_SET(SERVICE, "api.shop.input_per_mtok=0.1");
    expect_text(cheap, "workload.chat.answer", "api");
    expect_text(cheap, "api.chat.shop.gpus_never", "yes");
}

Test(sizing, an_api_in_another_currency_needs_its_rate) {
    const char *euros = edited(SERVICE, "0.5,", "€0.5,");
    expect_refused(euros, "The API 'shop' is in EUR", "fx: {EUR: RATE}");
    g_autoptr(Built) built = BUILD(text_intern("assumptions: {fx: {EUR: 2}}\n%s", euros));
    expect_figure(built, "api.chat.shop.cost_per_month", 2 * 18396);
}

Test(sizing, easier_lengths_do_not_win) {
    const char *text = edited(SERVICE, "offers:\n",
                              "- {id: short, mode: serving, model: llama3-8b, accelerator: h100-sxm, gpus: 2,\n"
                              "   input_len: 100, output_len: 100, tokens_per_s: 2000, tpot_p99_ms: 20}\noffers:\n");
    g_autoptr(Built) built = BUILD(text);
    expect_text(built, "workload.chat.gpu_choice", "chat.h100.a");
    expect_contains(findings_of(built, "other-lengths", "workload.chat"), "note: ");
    g_autoptr(Built) longer = BUILD(edited(SERVICE, "peak_factor", "input_len: 4000, peak_factor"));
    expect_contains(findings_of(longer, "other-lengths", "workload.chat"), "warning: Chat has 4,000 tokens in");
}

Test(sizing, a_service_that_is_not_whole_is_refused_with_the_remedy) {
    expect_refused(edited(SERVICE, " output_len: 100,", ""), "how long an answer is", "'output_len'");
    expect_refused(edited(SERVICE, " input_len: 1000,", ""), "charges for the prompt", "'input_len'");
    expect_refused(edited(SERVICE, "peak_factor", "tokens: 1B, peak_factor"), "both 'requests_per_minute' and 'tokens'",
                   "Keep the rate");
    expect_refused(edited(SERVICE, "requests_per_minute: 600", "tokens: 1B"), "has no rate", "'requests_per_minute'");
    expect_refused(edited(SERVICE, ", output_per_mtok: 2", ""), "lacks a price", "'output_per_mtok'");
}

Test(sizing, a_target_that_no_run_meets_names_the_nearest) {
    g_autoptr(Built) built = BUILD_SET(SERVICE, "workload.chat.tpot_p99_ms=10");
    expect_absent(built, "sizing.chat.h100.a.replicas");
    expect_text(built, "workload.chat.answer", "api");
    expect_contains(findings_of(built, "target-not-met", "workload.chat"), "at 30 ms. Allow that much");
}

Test(sizing, a_replica_that_cannot_hold_the_model_is_not_sized) {
    g_autoptr(Built) built = BUILD(edited(SERVICE, "llama3-8b, accelerator: h200", "llama3-405b, accelerator: h200"));
    expect_absent(built, "sizing.chat.h200.b.replicas");
    expect_contains(findings_of(built, "left-out", "workload.chat"), "too little memory");
}

Test(sizing, gpus_that_cannot_carry_the_load_are_ruled_out) {
    const char *service = "requests_per_minute: 600, peak_factor: 2, spare_replicas: 1";
    g_autoptr(Built) built = BUILD(edited(SERVICE, service, "tokens: 3B, months: 1, gpus: 4"));
    expect_absent(built, "job.chat.h100.a.always_on_cost");
    expect_text(built, "workload.chat.best", "chat.h200.b");
    expect_contains(findings_of(built, "conflict", "job.chat.h100.a"), "at least 5 'gpus'");
}

/* 3.6T tokens at 1,000 a second on each GPU are a million GPU-hours. */
static const char DEADLINE[] =
    "runs: [{id: r, model: llama3-70b, accelerator: h100-sxm, gpus: 64, tokens_per_s: 64000}]\n"
    "offers: [{id: o, accelerator: h100-sxm, gpus_per_unit: 8, price: 2, per: gpu-hour}]\n"
    "workloads: [{id: train, tokens: 3.6T, days: 30}]\n";

Test(sizing, a_deadline_takes_the_fewest_units_that_finish_and_hold_the_model) {
    g_autoptr(Built) built = BUILD(DEADLINE);
    expect_figure(built, "job.train.r.o.gpus", 1392);
    g_autoptr(Built) small = BUILD_SET(DEADLINE, "workload.train.tokens=1B");
    expect_figure(small, "job.train.r.o.gpus", 16);
}

Test(sizing, failures_take_more_gpus_and_one_unit_fewer_is_late) {
    const char *failing = edited(DEADLINE, "price: 2", "mtbf_gpu_hours: 10k, price: 2");
    g_autoptr(Built) built = BUILD(failing);
    double gpus = number_of(built, "job.train.r.o.gpus");
    cr_expect_gt(gpus, 1392);
    cr_expect_eq(ledger_figure(built->ledger, "job.train.r.o.gpus")->basis, BASIS_PLANNED);
    expect_text(built, "job.train.r.o.in_time", "yes");
    g_autoptr(Built) fewer = BUILD_SET(failing, text_intern("workload.train.gpus=%d", (int)gpus - 8));
    expect_absent(fewer, "workload.train.best");
    expect_contains(findings_of(fewer, "deadline-not-met", "job.train.r.o"), "Take out 'gpus'");
}

Test(sizing, a_deadline_that_no_size_keeps_gives_the_quickest) {
    g_autoptr(Built) failing = BUILD_SET(DEADLINE, "offer.o.mtbf_gpu_hours=500", "workload.train.days=10");
    expect_absent(failing, "job.train.r.o.gpus");
    expect_contains(findings_of(failing, "deadline-not-met", "job.train.r.o"), "failures cost more than size gains");
    g_autoptr(Built) capped = BUILD_SET(DEADLINE, "workload.train.most_gpus=1000");
    expect_contains(findings_of(capped, "deadline-not-met", "job.train.r.o"),
                    "on 1,000 GPUs, the most that it may use");
    g_autoptr(Built) few = BUILD_SET(DEADLINE, "offer.o.max_units=100");
    expect_absent(few, "workload.train.best_cost");
    expect_contains(findings_of(few, "deadline-not-met", "job.train.r.o"), "52.1 days, on 800 GPUs, the most on offer");
}

Test(sizing, a_term_longer_than_the_run_is_a_warning) {
    g_autoptr(Built) built = BUILD(edited(DEADLINE, "price: 2", "term_months: 12, price: 2"));
    expect_contains(findings_of(built, "outlasts-work", "workload.train"), "binds for 12");
}

static const char NO_RUN[] = "models: [{id: m, params: 30B}]\n"
                             "offers:\n"
                             "- {id: h100, accelerator: h100-sxm, price: 2, per: gpu-hour}\n"
                             "- {id: amd, accelerator: mi355x, price: 3, per: gpu-hour}\n"
                             "workloads: [{id: train, model: m, tokens: 2T}]\n";

Test(sizing, an_estimate_traces_to_a_published_run) {
    g_autoptr(Built) built = BUILD(NO_RUN);
    expect_contains(findings_of(built, "inferred", "workload.train"), "FP8");
    double tokens_per_s = 31365 * 7504658432.0 / 30e9;
    expect_figure(built, "job.train.estimate.amd.cost", 2e12 / tokens_per_s / 3600 * 3);
    expect_figure(built, "job.train.estimate.amd.slow_cost", 2e12 / tokens_per_s / 3600 * 3 / 0.6);
    expect_absent(built, "workload.train.verdict");
    g_autoptr(GPtrArray) sources = figure_sources(ledger_figure(built->ledger, "estimate.train.mi355x.mfu"));
    gboolean is_cited = FALSE;
    for (guint i = 0; i < sources->len; i++)
        is_cited |= contains(((Figure *)sources->pdata[i])->place.citation, "mlcommons/training_results");
    cr_expect(is_cited);
}

Test(sizing, with_nothing_published_there_is_no_estimate_until_one_is_assumed) {
    g_autoptr(Built) built = BUILD(edited(NO_RUN, "2T", "2T, precision: bf16"));
    expect_absent(built, "job.train.estimate.amd.cost");
    expect_contains(findings_of(built, "missing-input", "workload.train"), "mfu: {mi355x: SHARE}");
    g_autoptr(Built) guessed = BUILD(edited(NO_RUN, "2T", "2T, precision: bf16, mfu: {MI355X: 40%}"));
    expect_figure(guessed, "job.train.estimate.amd.cost", 6 * 30e9 * 2e12 / (0.4 * 2516e12) / 3600 * 3);
    expect_text(guessed, "job.train.estimate.amd.speed_is", "stated");
    expect_text(guessed, "job.train.estimate.h100.speed_is", "estimated");
}

Test(sizing, too_few_gpus_for_an_estimate_do_not_fit) {
    g_autoptr(Built) built = BUILD(edited(NO_RUN, "2T", "2T, gpus: 4"));
    expect_contains(findings_of(built, "does-not-fit", "job.train.estimate.h100"), "it takes 6");
    expect_absent(built, "job.train.estimate.h100.rank_cost");
}

#define PLAN_WITH(project) "assumptions: {horizon_months: 6}\nplan: {start: 2027-02, gpus: 0, burst: " project "]}\n"

Test(sizing, a_service_is_a_project_of_a_plan) {
    const char *plan = PLAN_WITH("a, speeds: {h100-sxm: 1, h200-sxm: 1.5}, projects: [{id: p, workload: chat}");
    g_autoptr(Built) built = BUILD_SET(text_intern("%s%s", SERVICE, plan), "workload.chat.requests_per_minute=1200");
    expect_figure(built, "project.p.gpus", 18);
    expect_figure(built, "plan.demand.6", 18);
}

Test(sizing, a_run_is_a_project_for_the_months_that_it_takes) {
    const char *text = text_intern("%s%s", edited(DEADLINE, "days: 30", "days: 45"),
                                   PLAN_WITH("o, projects: [{id: p, workload: train, from: 2027-03}"));
    g_autoptr(Built) built = BUILD(text);
    expect_figure(built, "plan.demand.1", 0);
    expect_figure(built, "plan.demand.3", 928);
    expect_figure(built, "plan.demand.4", 0);
    expect_refused(edited(text, "2027-03", "2027-03, until: 2027-03"), "ends before its run", "Take out 'until'");
}

Test(sizing, a_price_for_a_thousand_tokens_is_brought_to_a_million_by_formula) {
    g_autoptr(GString) text = g_string_new(SERVICE);
    g_string_replace(text, "input_per_mtok: 0.5", "input_price: 0.0005, input_tokens: 1000", 1);
    g_autoptr(Built) built = BUILD(text->str), dearer = BUILD_SET(text->str, "api.shop.input_price=0.001");
    expect_figure(built, "api.chat.shop.cost_per_month", 18396);
    expect_figure(dearer, "api.shop.input_per_mtok", 1);
}
