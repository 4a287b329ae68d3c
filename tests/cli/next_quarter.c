/* From one quarter to the next, as a user goes. */
#include "base/text.h"
#include "support/support.h"

#define QUARTERLY "inputs/examples/quarterly"

static const char *build_last(const Scratch *scratch, const char *example) {
    output_of(GPUBRIEF("build", example, "--only", "json", "-o", scratch_path(scratch, "last")));
    return scratch_path(scratch, "last/briefing.json");
}

static char *first_page(const Scratch *scratch, const char *folder) {
    const char *page = scratch_path(scratch, "page.pdf");
    output_of(RUN("qpdf", "--empty", "--pages", scratch_path(scratch, text_intern("%s/briefing.pdf", folder)), "1",
                  "--", page));
    return pdf_text(page);
}

Test(next_quarter, page_1_says_whether_the_forecast_was_right) {
    g_autoptr(Scratch) scratch = scratch_new();
    const char *last = build_last(scratch, QUARTERLY "/last-quarter");
    output_of(GPUBRIEF("build", QUARTERLY, "--previous", last, "--only", "pdf", "--strict", "-o",
                       scratch_path(scratch, "now")));
    g_autofree char *page = first_page(scratch, "now");
    expect_contains(page, "Was last quarter right?");
    expect_contains(page, "over the forecast");
    expect_contains(page, "volume");
    expect_contains(page, "not recorded as signed");
    expect_contains(page, "were signed");
}

Test(next_quarter, a_bill_alone_gives_a_briefing) {
    g_autoptr(Scratch) scratch = scratch_new();
    output_of(GPUBRIEF("build", "tests/fixtures/azure-cost", "-o", scratch_path(scratch, "out")));
    g_autofree char *page = first_page(scratch, "out");
    expect_contains(page, "GPUs cost $970");
    expect_contains(page, "$240");
    expect_contains(page, "On 2 October 2026, 6.42 GPUs");
    g_autofree char *json = scratch_read(scratch, "out/briefing.json");
    expect_lacks(json, "someone");
}

/* Confirms every order, as a user would, and builds. */
static char *carry(const Scratch *scratch, const char *example, const char *date) {
    output_of(GPUBRIEF("init", scratch_path(scratch, "next"), "--previous", build_last(scratch, example)));
    char *draft = scratch_read(scratch, "next/briefing.yaml");
    g_autoptr(GString) confirmed = g_string_new(draft);
    g_string_replace(confirmed, "  # - id:", "  - id:", 0);
    g_string_replace(confirmed, "  #   ", "    ", 0);
    scratch_write(scratch, "next/briefing.yaml", confirmed->str);
    output_of(GPUBRIEF("build", scratch_path(scratch, "next"), "--date", date, "--only", "pdf", "-o",
                       scratch_path(scratch, "out")));
    g_autofree char *page = first_page(scratch, "out");
    expect_contains(page, "were signed");
    expect_lacks(page, "not recorded as signed");
    return draft;
}

Test(next_quarter, init_carries_a_plan_and_offers_the_trend) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "next/.keep", "");
    output_of(RUN("cp", QUARTERLY "/sacct.txt.gz", QUARTERLY "/bill.csv.gz", scratch_path(scratch, "next")));
    g_autofree char *draft = carry(scratch, QUARTERLY "/last-quarter", "2026-12-31");
    expect_contains(draft, "previous: \"../last/briefing.json\"");
    expect_contains(draft, "start: 2027-01");
    expect_contains(draft, "# - id: own-h100-2026-09");
    expect_contains(draft, "#   from: 2027-02");
    expect_contains(draft, "The trend of 13 weeks is 4.4%");
}

Test(next_quarter, init_makes_a_plan_of_a_need) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *draft = carry(scratch, "inputs/examples/purchase-request", "2027-04-12");
    expect_contains(draft, "gpus: 204.8");
    expect_contains(draft, "burst: on-demand");
}

Test(next_quarter, init_offers_the_trend_as_growth) {
    g_autoptr(Scratch) scratch = scratch_new();
    output_of(RUN("cp", QUARTERLY "/bill.csv.gz", scratch->path));
    output_of(GPUBRIEF("init", scratch->path));
    g_autofree char *draft = scratch_read(scratch, "briefing.yaml");
    expect_contains(draft, "the trend of 13 weeks");
    output_of(GPUBRIEF("build", scratch->path, "--only", "json", "-o", scratch_path(scratch, "out")));
}

Test(next_quarter, page_1_says_when_the_spend_is_in_doubt) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "bills/cur.csv",
                  "lineItem/UsageStartDate,lineItem/UsageEndDate,lineItem/LineItemType,lineItem/UsageType,"
                  "lineItem/UsageAmount,lineItem/UnblendedRate,lineItem/UnblendedCost\n"
                  "2026-11-01,2026-11-03,Usage,BoxUsage:p5.48xlarge,48,50,24\n");
    output_of(GPUBRIEF("build", scratch_path(scratch, "bills"), "--previous",
                       build_last(scratch, QUARTERLY "/last-quarter"), "--date", "2027-01-11", "--only", "pdf", "-o",
                       scratch_path(scratch, "out")));
    g_autofree char *page = first_page(scratch, "out");
    expect_contains(page, "That spend is in doubt");
}

Test(next_quarter, page_1_keeps_its_chart_and_names_the_stated_speed) {
    g_autoptr(Scratch) scratch = scratch_new();
    output_of(GPUBRIEF("build", QUARTERLY, "--previous", build_last(scratch, QUARTERLY "/last-quarter"), "--only",
                       "pdf", "-o", scratch_path(scratch, "now")));
    g_autofree char *page = first_page(scratch, "now");
    expect_contains(page, "committed GPUs will meet");
    expect_contains(page, "The speed of the A100 SXM4 80GB is stated");
    g_autofree char *whole = pdf_text(scratch_path(scratch, "now/briefing.pdf"));
    expect_contains(whole, "No job waited over an hour");
    expect_lacks(whole, "Mean wait");
    expect_lacks(whole, "Hardware side by side");
}

#define RENTAL "offers: [{id: cloud, kind: on-demand, accelerator: h100-sxm, price: 3, per: gpu-hour}]\n"
#define JOBS "JobID|Start|End|Elapsed|Timelimit|AllocTRES\n"

Test(next_quarter, init_carries_the_heading_request_and_scenarios) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(
        scratch, "first/briefing.yaml",
        "title: 'GPUs: the plan'\norganisation: Example Labs\ndate: 2027-01-04\n" RENTAL
        "request: {number: PR-7, approvers: [CFO, 'Head of IT, Europe'], decide_by: 2027-01-20}\n"
        "fleet: [{id: old, kind: reserved, accelerator: h100-sxm, units: 8, price: 2, per: gpu-hour, until: 2027-03}]\n"
        "plan: {gpus: 10, growth: 2%, burst: cloud}\n"
        "scenarios:\n  - {id: fast, name: Fast growth, chance: 25%, set: {plan.growth: 5%, offer.cloud.price: 4}}\n"
        "  - {id: dear, set: {holding.old.price: 3}}\n"
        "notes: [{section: summary, text: \"We move\\nin May.\"}]\n");
    output_of(GPUBRIEF("init", scratch_path(scratch, "next"), "--previous",
                       build_last(scratch, scratch_path(scratch, "first"))));
    g_autofree char *draft = scratch_read(scratch, "next/briefing.yaml");
    expect_contains(draft, "'old' runs out in 2027-03");
    expect_contains(draft, "\n#  - id: dear");
    expect_contains(draft, "#     text: \"We move");
    expect_lacks(draft, "decide_by");
    output_of(GPUBRIEF("build", scratch_path(scratch, "next"), "--date", "2027-04-05", "--only", "pdf", "-o",
                       scratch_path(scratch, "out")));
    g_autofree char *whole = pdf_text(scratch_path(scratch, "out/briefing.pdf"));
    expect_contains(whole, "GPUs: the plan");
    expect_contains(whole, "Example Labs");
    expect_contains(whole, "Fast growth");
    expect_lacks(whole, "PR-7");
}

Test(next_quarter, a_holding_that_has_run_out_is_still_part_of_what_was_paid) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "first/briefing.yaml",
                  "date: 2027-01-04\n" RENTAL "plan: {gpus: 10, burst: cloud, speeds: {h100-sxm: 1, l4: 0.1}}\n"
                  "fleet:\n  - {id: old, kind: reserved, accelerator: h100-sxm, units: 8, price: 2, per: gpu-hour, "
                  "until: 2027-03}\n"
                  "  - {id: small, kind: reserved, accelerator: l4, units: 1, price: 1, per: gpu-hour}\n");
    scratch_write(scratch, "next/sacct.txt",
                  JOBS "1|2027-03-01T00:00:00|2027-03-21T00:00:00|20-00:00:00|UNLIMITED|gres/gpu:h100=4\n");
    const char *next = scratch_path(scratch, "next");
    output_of(GPUBRIEF("init", next, "--previous", build_last(scratch, scratch_path(scratch, "first"))));
    /* 480 hours of eight GPUs at $2 and one at $1. */
    expect_contains(output_of(GPUBRIEF("explain", "spend.gpu_cost", next)), "8,160");
    expect_lacks(output_of(GPUBRIEF("build", next, "--date", "2027-04-05", "-o", scratch_path(scratch, "out"))),
                 "costs-incomplete");
    g_autofree char *whole = pdf_text(scratch_path(scratch, "out/briefing.pdf"));
    expect_lacks(whole, "Give notice");
    expect_lacks(whole, "gives no cost on its own");

    scratch_write(scratch, "next/briefing.yaml",
                  "inputs: [sacct.txt]\nfleet: [{id: small, kind: reserved, accelerator: l4, units: 1, price: 1, per: "
                  "gpu-hour}]\n");
    expect_contains(output_of(GPUBRIEF("build", next, "--only", "json", "-o", scratch_path(scratch, "out"))),
                    "costs-incomplete");
}

Test(next_quarter, a_first_draft_has_the_fleet_and_speeds_that_a_plan_needs) {
    g_autoptr(Scratch) scratch = scratch_new();
    output_of(RUN("cp", QUARTERLY "/sacct.txt.gz", QUARTERLY "/bill.csv.gz", QUARTERLY "/quotes.csv", scratch->path));
    output_of(GPUBRIEF("init", scratch->path));
    g_autofree char *draft = scratch_read(scratch, "briefing.yaml");
    expect_contains(draft, "# fleet:\n#   - {id: our-");
    expect_contains(draft, "# usage: {bill: separate}");
    expect_contains(draft, "#     h100-sxm: 1\n#     gb200:\n");
    output_of(GPUBRIEF("build", scratch->path, "--only", "pdf", "-o", scratch_path(scratch, "out")));
    g_autofree char *page = first_page(scratch, "out");
    expect_contains(page, "GPU-hours used");
    expect_lacks(page, "Dearest GPU-hour");
}

Test(next_quarter, a_draft_builds_where_one_seller_quotes_two_terms) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "quotes.csv",
                  "Vendor,GPU,Type,Price,Unit,Term (months),Lead time (weeks)\n"
                  "Acme,H100 SXM,Reserved,2.15,per GPU-hour,12,2\nAcme,H100 SXM,Reserved,1.85,per GPU-hour,36,2\n");
    output_of(GPUBRIEF("init", scratch->path));
    g_autofree char *draft = scratch_read(scratch, "briefing.yaml");
    expect_contains(draft, "- id: acme-h100-sxm-reserved-2");
    expect_contains(draft, "14 days, rounded up");
    expect_contains(output_of(GPUBRIEF("explain", "offer.acme-h100-sxm-reserved-2.price", scratch->path)), "1.85");
}

Test(next_quarter, a_job_that_was_never_closed_counts_up_to_its_limit) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "sacct.txt",
                  JOBS "1|2026-01-01T00:00:00|Unknown|100-00:00:00|5-00:00:00|gres/gpu=2\n"
                       "2|2026-01-01T00:00:00|2026-01-11T00:00:00|10-00:00:00|1-00:00:00|gres/gpu=1\n");
    expect_contains(output_of(GPUBRIEF("explain", "usage.gpu_hours", scratch->path)), " 480 ");
}

Test(next_quarter, a_project_keeps_the_size_and_end_that_its_workload_gave) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "first/briefing.yaml",
                  "date: 2027-01-04\nmodels: [{id: ours, params: 30B}]\n" RENTAL
                  "workloads: [{id: pretrain, model: ours, tokens: 2T, days: 120}]\n"
                  "plan: {gpus: 20, burst: cloud, projects: [{id: run, workload: pretrain, from: 2027-03}]}\n");
    const char *next = scratch_path(scratch, "next");
    output_of(GPUBRIEF("init", next, "--previous", build_last(scratch, scratch_path(scratch, "first"))));
    g_autofree char *draft = scratch_read(scratch, "next/briefing.yaml");
    expect_contains(draft, "      until: 2027-06\n");
    expect_contains(draft, "#   - id: pretrain\n");
    output_of(GPUBRIEF("build", next, "--date", "2027-04-05", "--only", "json", "-o", scratch_path(scratch, "out")));
}
