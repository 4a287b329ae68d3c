/* What was used, and a plan's demand from it. The exports are made up, and their sums are kept apart as they are. */
#include "briefing/load.h"
#include "built.h"

#define OCTOBER_S 1790812800 /* 2026-10-01 00:00 UTC */
#define JOBS_HEADER "JobID|User|Account|Submit|Start|End|ElapsedRaw|AllocTRES\n"
#define PLAN                                                                                                           \
    "assumptions: {discount_rate: 0, horizon_months: 3}\n"                                                             \
    "offers:\n"                                                                                                        \
    "- {id: reserved, kind: reserved, accelerator: h100-sxm, price: 1, per: gpu-hour, term_months: 3}\n"               \
    "- {id: cloud, kind: on-demand, accelerator: h100-sxm, price: 4, per: gpu-hour}\n"                                 \
    "plan:\n  start: 2027-02\n  burst: cloud\n"

enum { HOUR = 3600, DAY = 24 * HOUR, SEEDS = 6 };

static void append_time(GString *text, gint64 moment_s, const char *zone_name, const char *after) {
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(zone_name);
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(moment_s);
    g_autoptr(GDateTime) local = g_date_time_to_timezone(utc, zone);
    g_autofree char *stamp = g_date_time_format(local, "%Y-%m-%dT%H:%M:%S");
    g_string_append_printf(text, "%s%s", stamp, after);
}

/* As tzdata would have it for New York, where clocks go back on 1 November 2026. */
#define NEW_YORK "EST5EDT,M3.2.0,M11.1.0"

typedef struct {
    int id, gpus;
    gint64 submit_s, start_s, end_s;
    const char *account, *type;
} MadeUpJob;

/* As sacct would show it at `now_s`. */
static void append_job(GString *text, MadeUpJob job, const char *zone, gint64 now_s) {
    g_string_append_printf(text, "%d|kestrel%d|%s|", job.id, job.id % 3, job.account);
    append_time(text, job.submit_s, zone, "|");
    append_time(text, job.start_s, zone, "|");
    if (job.end_s > now_s)
        g_string_append(text, "Unknown|");
    else
        append_time(text, job.end_s, zone, "|");
    g_string_append_printf(text, "%d|cpu=8,gres/gpu:%s=%d,gres/gpu=%d\n", (int)(MIN(job.end_s, now_s) - job.start_s),
                           job.type, job.gpus, job.gpus);
}

static Built *build_in(const Scratch *scratch, const char *yaml, const char *set) {
    g_autoptr(Problems) problems = problems_new();
    Built *built = g_new0(Built, 1);
    built->briefing = briefing_load(scratch_write(scratch, "briefing.yaml", yaml), &(LoadOptions){0}, problems);
    if (built->briefing)
        built->ledger = model_build(built->briefing,
                                    &(ModelOptions){OCTOBER_S / DAY + 102, (const char *const[]){set, NULL}}, problems);
    built->errors = problems_describe(problems);
    return built;
}

Test(usage, jobs_equal_an_independent_sum_over_overlaps_a_gap_and_a_change_of_clocks) {
    static const int windows[][2] = {{0, 25}, {20, 45}, {70, 90}};
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autoptr(Scratch) scratch = scratch_new();
        GString *files[] = {g_string_new(JOBS_HEADER), g_string_new(JOBS_HEADER), g_string_new(JOBS_HEADER)};
        double total = 0, vision = 0, l4 = 0, november = 0, jobs = 0;
        for (gint64 at_s = OCTOBER_S - 2 * DAY, id = 1; at_s < OCTOBER_S + 90 * DAY;
             at_s += g_rand_int_range(dice, 1, 4 * HOUR)) {
            MadeUpJob job = {(int)id++, 1 << g_rand_int_range(dice, 0, 6), at_s,
                             at_s + g_rand_int_range(dice, 0, HOUR)};
            job.end_s = job.start_s + g_rand_int_range(dice, 1, 2 * DAY);
            job.account = g_rand_boolean(dice) ? "vision" : "speech";
            job.type = g_rand_boolean(dice) ? "l4" : "b200";
            gint64 seen_to_s = 0;
            for (guint i = 0; i < G_N_ELEMENTS(windows); i++) {
                gint64 from_s = OCTOBER_S + (gint64)windows[i][0] * DAY, to_s = OCTOBER_S + (gint64)windows[i][1] * DAY;
                if (job.end_s <= from_s || job.start_s >= to_s)
                    continue;
                append_job(files[i], job, NEW_YORK, to_s);
                seen_to_s = MIN(job.end_s, to_s);
            }
            double hours = seen_to_s ? job.gpus * (double)(seen_to_s - job.start_s) / HOUR : 0;
            jobs += seen_to_s > 0;
            total += hours;
            vision += text_is(job.account, "vision") ? hours : 0;
            l4 += text_is(job.type, "l4") ? hours : 0;
            november += job.gpus *
                        (double)MAX(MIN(seen_to_s, OCTOBER_S + 61 * DAY) - MAX(job.start_s, OCTOBER_S + 31 * DAY), 0) /
                        HOUR;
        }
        for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
            scratch_write(scratch, text_intern("in/%u.txt", i), files[i]->str);
            g_string_free(files[i], TRUE);
        }
        g_autoptr(Built) built =
            build_in(scratch, seed % 2 ? "inputs: [in]\n" : "inputs: [{path: in, timezone: \"" NEW_YORK "\"}]\n", NULL);
        expect_figure(built, "usage.gpu_hours", total);
        expect_figure(built, "usage.jobs", jobs);
        expect_figure(built, "used_account.vision.gpu_hours", vision);
        expect_figure(built, "used_accelerator.l4.gpu_hours", l4);
        if (seed % 2 == 0)
            expect_figure_within(built, "used_month.2026-11.gpu_hours", november, 1e-6);
        expect_figure_within(built, "usage.hours", (45 + 20) * 24, 48);
        expect_contains(findings_of(built, "usage-gap", "usage"), "warning");
        g_autofree char *json = json_of(built);
        expect_lacks(json, "kestrel");
    }
}

Test(usage, samples_equal_an_independent_sum_over_overlaps_gaps_and_a_change_of_clocks) {
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autoptr(Scratch) scratch = scratch_new();
        g_autoptr(GString) first = g_string_new("Time,GPUs\n");
        g_autoptr(GString) second = g_string_new("Time,GPUs\n");
        int step_s = seed % 3 ? HOUR : HOUR / 4, gap = g_rand_int_range(dice, 2, 20);
        double total = 0;
        for (int at_s = 0; at_s < 50 * DAY; at_s += step_s) {
            int gpus = g_rand_int_range(dice, 0, 100);
            GString *files[] = {at_s < 35 * DAY ? first : NULL, at_s >= 25 * DAY ? second : NULL};
            for (guint i = 0; i < G_N_ELEMENTS(files); i++)
                if (files[i] && at_s / DAY != gap)
                    append_time(files[i], OCTOBER_S + at_s, NEW_YORK, text_intern(",%d\n", gpus));
            total += at_s / DAY == gap ? 0 : (double)gpus * step_s / HOUR;
        }
        scratch_write(scratch, "in/1.csv", first->str);
        scratch_write(scratch, "in/2.csv", second->str);
        g_autoptr(Built) built =
            build_in(scratch, seed % 2 ? "inputs: [in]\n" : "inputs: [{path: in, timezone: \"" NEW_YORK "\"}]\n", NULL);
        expect_figure(built, "usage.gpu_hours", total);
        expect_figure(built, "usage.hours", 49 * 24 - seed % 2);
        expect_contains(findings_of(built, "overlap", "usage"), "counted once");
    }
}

typedef double (*Level)(int hour);

static void write_levels(const Scratch *scratch, const char *name, const char *header, int hours, Level level,
                         const char *rest) {
    g_autoptr(GString) text = g_string_new(header);
    for (int hour = 0; hour < hours; hour++)
        append_time(text, OCTOBER_S + hour * HOUR, "UTC", text_intern(",%.12g%s\n", level(hour), rest));
    scratch_write(scratch, name, text->str);
}

/* 50 by night and 150 by day, and 2% more each week. */
static double growing(int hour) {
    int week = hour / 168;
    return (hour % 24 < 12 ? 50 : 150) * pow(1.02, week);
}

static double steady(int hour) {
    return hour % 24 < 12 ? 50 : 150;
}

Test(usage, a_plan_takes_its_demand_and_shape_from_the_history_and_never_its_growth) {
    g_autoptr(Scratch) scratch = scratch_new();
    write_levels(scratch, "use.csv", "Time,GPUs,GPU type\n", 14 * 168, growing, ",L4");
    const char *yaml = "inputs: [use.csv]\n" PLAN "  speeds: {h100-sxm: 1, l4: 0.25}\n";
    double recent = 100 * (pow(1.02, 10) + pow(1.02, 11) + pow(1.02, 12) + pow(1.02, 13)) / 4;
    g_autoptr(Built) built = build_in(scratch, yaml, NULL);
    expect_figure(built, "plan.gpus", recent * 0.25);
    expect_figure(built, "plan.shape.10", 0.5);
    expect_figure(built, "plan.shape.11", 1.5);
    expect_figure(built, "plan.growth", 0);
    expect_figure(built, "usage.trend", pow(1.02, 730.0 / 168) - 1);
    expect_contains(findings_of(built, "growth-differs", "plan"), "9.0%");
    cr_expect_str_eq(ledger_figure(built->ledger, "plan.shape.1")->place.file, "use.csv");
    cr_expect_str_eq(ledger_figure(built->ledger, "used_accelerator.l4.recent_gpu_hours")->place.file, "use.csv");

    g_autoptr(Built) changed = build_in(scratch, yaml, "plan.shape.1=0");
    expect_figure(changed, "plan.shape.1", 0);
    expect_figure(changed, "plan.shape.20", 1.5);
    g_autoptr(Built) typed = build_in(scratch, text_intern("%s  gpus: 7\n  shape: [1]\n", yaml), NULL);
    expect_figure(typed, "plan.gpus", 7);
    expect_absent(typed, "plan.shape.2");
    g_autoptr(Built) unknown = build_in(scratch, "inputs: [use.csv]\n" PLAN, NULL);
    expect_contains(unknown->errors, "speeds: {l4: RATIO}");
}

Test(usage, the_back_test_prices_the_earlier_level_on_the_later_weeks) {
    g_autoptr(Scratch) scratch = scratch_new();
    write_levels(scratch, "use.csv", "Time,GPUs\n", 8 * 168, growing, "");
    g_autoptr(Built) built = build_in(scratch, "inputs: [use.csv]\n" PLAN, NULL);
    double level = 150 * (1 + 1.02 + pow(1.02, 2) + pow(1.02, 3)) / 4, cost = 0;
    for (int hour = 4 * 168; hour < 8 * 168; hour++)
        cost += level + 4 * fmax(growing(hour) - level, 0);
    expect_near(cell_of(built, "usage.back_test", "rule", "gpus").number, level, 1e-9);
    expect_near(cell_of(built, "usage.back_test", "rule", "cost").number, cost, 1e-9);
    expect_near(cell_of(built, "usage.back_test", "hindsight", "gpus").number, 150 * pow(1.02, 5), 1e-9);
}

Test(usage, a_full_cluster_makes_the_plan_a_floor) {
    g_autoptr(Scratch) scratch = scratch_new();
    write_levels(scratch, "use.csv", "Time,GPUs in use,Capacity,Pending GPUs\n", 4 * 168, steady, ",160,10");
    g_autoptr(Built) built = build_in(scratch, "inputs: [use.csv]\n" PLAN, NULL);
    expect_figure(built, "usage.occupancy", 100.0 / 160);
    expect_figure(built, "usage.full_share", 0.5);
    expect_figure(built, "usage.waiting_hours", 6720);
    expect_contains(findings_of(built, "full-cluster", "plan"), "floor");
    g_autoptr(Built) roomy = build_in(scratch, "inputs: [use.csv]\nusage: {capacity_gpus: 200}\n" PLAN, NULL);
    cr_expect_str_empty(findings_of(roomy, "full-cluster", "plan"));
}

Test(usage, daily_rows_are_said_to_hide_the_peaks) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "use.csv", "Date,GPUs\n2026-10-01,4\n2026-10-02,5\n2026-10-03,6\n");
    g_autoptr(Built) built = build_in(scratch, "inputs: [use.csv]\n", NULL);
    expect_contains(findings_of(built, "coarse-usage", "usage"), "warning: The usage has daily rows");
}

Test(usage, named_clusters_are_added_and_unnamed_copies_are_not) {
    g_autoptr(Scratch) scratch = scratch_new();
    write_levels(scratch, "a.csv", "Time,GPUs\n", 48, steady, "");
    write_levels(scratch, "b.csv", "Time,GPUs used\n", 48, steady, "");
    g_autoptr(Built) copies = build_in(scratch, "inputs: [a.csv, b.csv]\n", NULL);
    expect_figure(copies, "usage.gpu_hours", 4800);
    g_autoptr(Built) named =
        build_in(scratch, "inputs: [{path: a.csv, cluster: east}, {path: b.csv, cluster: west}]\n", NULL);
    expect_figure(named, "usage.gpu_hours", 9600);
    expect_figure(named, "usage.peak_gpus", 300);
}

Test(usage, a_scheduler_and_its_bill_count_once_unless_they_are_said_to_be_separate) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GString) bill =
        g_string_new("ChargePeriodStart,ChargePeriodEnd,ChargeCategory,ChargeDescription,ConsumedQuantity,"
                     "ConsumedUnit,BilledCost,EffectiveCost,BillingCurrency\n");
    for (int hour = 0; hour < 48; hour++) {
        append_time(bill, OCTOBER_S + hour * HOUR, "UTC", "Z,");
        append_time(bill, OCTOBER_S + (hour + 1) * HOUR, "UTC",
                    "Z,Usage,Linux p5.48xlarge Instance Hour,20,Hours,1000,1000,USD\n");
    }
    scratch_write(scratch, "bill.csv", bill->str);
    write_levels(scratch, "use.csv", "Time,GPUs,GPU type\n", 48, steady, ",h100");
    g_autoptr(Built) same = build_in(scratch, "inputs: [use.csv, bill.csv]\n", NULL);
    expect_figure(same, "usage.gpu_hours", 48 * 100);
    expect_figure(same, "usage.rented_hours", 48 * 160);
    g_autoptr(Built) separate = build_in(scratch, "inputs: [use.csv, bill.csv]\nusage: {bill: separate}\n", NULL);
    expect_figure(separate, "usage.gpu_hours", 48 * 260);
    g_autoptr(Built) alone = build_in(scratch, "inputs: [bill.csv]\n", NULL);
    expect_figure(alone, "usage.mean_gpus", 160);
}

Test(usage, the_same_days_with_no_job_in_common_are_added_with_a_warning) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "a.csv", "job,start,end,gpus\n1,2026-10-01 00:00,2026-10-04 00:00,1\n");
    scratch_write(scratch, "b.csv", "job,start,end,gpus\nx,2026-10-01 00:00,2026-10-04 00:00,1\n");
    g_autoptr(Built) built = build_in(scratch, "inputs: [a.csv, b.csv]\n", NULL);
    expect_figure(built, "usage.gpu_hours", 144);
    expect_contains(findings_of(built, "overlap", "usage"), "warning: a.csv and b.csv");
}

Test(usage, a_table_whose_use_is_empty_gives_no_figures) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "a.csv", "day,gpus,capacity\n2026-10-01,,8\n2026-10-02,,8\n2026-10-03,,8\n");
    g_autoptr(Built) built = build_in(scratch, "inputs: [a.csv]\n", NULL);
    expect_absent(built, "usage.gpu_hours");
}

static void copy_fixture(const Scratch *scratch, const char *path, const char *name) {
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(text_intern("tests/fixtures/%s", path), &text, NULL, NULL));
    scratch_write(scratch, name, text);
}

Test(usage, a_job_in_text_and_in_json_counts_once_and_a_report_gives_only_capacity) {
    g_autoptr(Scratch) scratch = scratch_new();
    copy_fixture(scratch, "sacct/made-up.txt", "jobs.txt");
    copy_fixture(scratch, "sacct-json/made-up.json", "jobs.json");
    copy_fixture(scratch, "sreport/made-up.txt", "report.txt");
    g_autoptr(Built) built = build_in(scratch, "inputs: [jobs.txt, jobs.json, report.txt]\n", NULL);
    expect_figure(built, "usage.gpu_hours", 22);
    expect_figure(built, "usage.capacity_gpus", 15);
    expect_figure(built, "usage.job_gpus", 4);
    expect_figure(built, "usage.mean_wait", (2 + 0 + 1) / 3.0);
    expect_figure(built, "used_account.personal-accounts.gpu_hours", 4);
    g_autofree char *json = json_of(built);
    expect_lacks(json, "kestrel");
    expect_lacks(json, "plover");
}

static double watts(G_GNUC_UNUSED int hour) {
    return 500;
}

Test(usage, energy_comes_from_meters_where_they_cover_the_gpus_and_else_from_ratings) {
    g_autoptr(Scratch) scratch = scratch_new();
    write_levels(scratch, "use.csv", "Time,GPUs\n", 48, steady, "");
    write_levels(scratch, "power.csv", "Time,GPU 0\n", 48, watts, " W");
    g_autoptr(Built) rated = build_in(scratch, "inputs: [{path: use.csv, accelerator: h100-sxm}, power.csv]\n", NULL);
    expect_figure(rated, "usage.energy_kwh", 4800 * 0.7 * 1.8 * 0.8 * 1.35);
    g_autoptr(Built) metered = build_in(scratch, "inputs: [{path: power.csv, accelerator: h100-sxm}]\n", NULL);
    expect_figure(metered, "usage.energy_kwh", 48 * (0.5 + 0.7 * 0.8) * 1.35);
    expect_figure(metered, "usage.households", 8760 * (0.5 + 0.7 * 0.8) * 1.35 / 10791);
}
