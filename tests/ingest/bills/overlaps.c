/* Seeded machine-hours are written out as bills that overlap in every way, and must come to their own plain sum. */
#include "base/date.h"
#include "folder.h"

enum { FIRST_HOUR = 20745 * 24, DAYS = 20, HOURS = DAYS * 24, MISSING_DAY = 9, MACHINES = 6, SEEDS = 4 };

typedef enum { FOCUS, CUR, GOOGLE, FORMATS } Format;

typedef struct {
    int hour; /* from the first */
    int machine;
    double hours;
    gboolean is_covered;
} Use;

/* The first three are 8 H100s each, at a made-up 48 an hour, or 30 under a savings plan. The rest have no GPUs. */
static gboolean is_gpu(const Use *use) {
    return use->machine < 3;
}

static double list_cost(const Use *use) {
    return use->hours * (is_gpu(use) ? 48 : 2);
}

static double cost_of(const Use *use) {
    return list_cost(use) * (use->is_covered ? 0.625 : 1);
}

static GArray *make_uses(GRand *dice) {
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(Use));
    for (int hour = 0; hour < HOURS; hour++)
        for (int machine = 0; machine < MACHINES && hour / 24 != MISSING_DAY; machine++)
            if (machine == MACHINES - 1 || g_rand_boolean(dice))
                g_array_append_val(uses,
                                   ((Use){hour, machine, g_rand_int_range(dice, 1, 9) / 8.0, g_rand_boolean(dice)}));
    for (guint i = uses->len; i > 1; i--) {
        Use *last = &g_array_index(uses, Use, i - 1),
            *other = &g_array_index(uses, Use, g_rand_int_range(dice, 0, (int)i));
        Use held = *last;
        *last = *other;
        *other = held;
    }
    return uses;
}

/* By the clock of Berlin, which goes back an hour on 25 October 2026. */
static const char *say_time(int hour) {
    int offset = FIRST_HOUR + hour < 20751 * 24 + 1 ? 2 : 1, local = FIRST_HOUR + hour + offset;
    return text_intern("%sT%02d:00:00+0%d:00", date_iso(local / 24), local % 24, offset);
}

static GString *begin(Format format) {
    static const char *const headers[] = {
        "ChargePeriodStart,ChargePeriodEnd,SubAccountId,ResourceId,ChargeDescription,ConsumedQuantity,BilledCost,"
        "EffectiveCost,PricingCategory\n",
        "lineItem/UsageStartDate,lineItem/UsageEndDate,lineItem/UsageAccountId,lineItem/ResourceId,lineItem/UsageType,"
        "lineItem/UsageAmount,lineItem/UnblendedCost,savingsPlan/SavingsPlanEffectiveCost,lineItem/LineItemType\n",
        "usage_start_time,usage_end_time,project.id,resource.name,sku.description,usage.amount,usage.unit,cost,"
        "credits\n"};
    return g_string_new(headers[format]);
}

static void write_use(GString *text, GString *negations, Format format, const Use *use) {
    const char *start = text_intern("%s,%s,account-%d,machine-%d", say_time(use->hour), say_time(use->hour + 1),
                                    use->machine % 2, use->machine);
    const char *type = is_gpu(use) ? "p5.48xlarge" : "m7i.large";
    if (format == FOCUS)
        g_string_append_printf(text, "%s,%s,%g,%g,%.9g,%s\n", start, type, use->hours,
                               use->is_covered ? 0 : list_cost(use), cost_of(use),
                               use->is_covered ? "Committed" : "Standard");
    if (format == CUR)
        g_string_append_printf(text, "%s,BoxUsage:%s,%g,%g,%.9g,%s\n", start, type, use->hours, list_cost(use),
                               cost_of(use), use->is_covered ? "SavingsPlanCoveredUsage" : "Usage");
    if (format == CUR && use->is_covered)
        g_string_append_printf(negations, "%s,BoxUsage:%s,%g,%g,,SavingsPlanNegation\n", start, type, use->hours,
                               -list_cost(use));
    if (format == GOOGLE)
        g_string_append_printf(text, "%s,%s,%g,seconds,%g,[{'amount': %.9g}]\n", start,
                               is_gpu(use) ? "Nvidia H100 80GB GPU running in EMEA" : "N2 Instance Core",
                               use->hours * 8 * 3600, list_cost(use), cost_of(use) - list_cost(use));
}

/* The uses from one hour to another, and of those the share from `first` to `last`. Negations go in a part of their
 * own. */
typedef struct {
    const char *name;
    Format format;
    int from, until;
    double first, last;
    gboolean is_estimate; /* one row in ten is priced as it will not be in the end */
} Export;

static void write_export(const Scratch *scratch, const GArray *uses, Export export) {
    g_autoptr(GString) text = begin(export.format);
    g_autoptr(GString) negations = begin(export.format);
    for (guint i = (guint)(export.first * uses->len); i < (guint)(export.last * uses->len); i++) {
        Use use = g_array_index(uses, Use, i);
        use.is_covered ^= export.is_estimate && i % 10 == 0;
        if (use.hour >= export.from && use.hour < export.until)
            write_use(text, export.is_estimate ? text : negations, export.format, &use);
    }
    scratch_write(scratch, text_intern("%s-1.csv", export.name), text->str);
    scratch_write(scratch, text_intern("%s-2.csv", export.name), negations->str);
}

static void expect_plain_sum(const Scratch *scratch, const GArray *uses) {
    double levels[HOURS] = {0}, gpu_hours = 0, gpu_cost = 0, cost = 0;
    for (guint i = 0; i < uses->len; i++) {
        const Use *use = &g_array_index(uses, Use, i);
        levels[use->hour] += is_gpu(use) * 8 * use->hours;
        gpu_hours += is_gpu(use) * 8 * use->hours;
        gpu_cost += is_gpu(use) * cost_of(use);
        cost += cost_of(use);
    }
    g_autoptr(GPtrArray) readings = read_folder(scratch->path);
    expect_total(readings, RENTED, NULL, NULL, gpu_hours);
    expect_total(readings, EFFECTIVE_COST, GPU_USE, NULL, gpu_cost);
    expect_total(readings, EFFECTIVE_COST, ALL_SPEND, NULL, cost);
    cr_expect_str_empty(said(readings, "costs-do-not-tie"));
    const Track *track = history_of(readings)->tracks->pdata[0];
    guint wrong = 0;
    for (int hour = 0; hour < HOURS; hour++) {
        double level = track_at(track, FIRST_HOUR + hour);
        wrong += hour / 24 == MISSING_DAY ? !isnan(level) : level != levels[hour];
    }
    cr_expect_eq(wrong, 0, "%u hours are wrong", wrong);
}

static void try_exports(const Export *exports, Format last) {
    for (guint seed = 0; seed < SEEDS * (last + 1); seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autoptr(GArray) uses = make_uses(dice);
        g_autoptr(Scratch) scratch = scratch_new();
        for (const Export *export = exports; export->name; export ++) {
            Export one = *export;
            one.format = (one.format + seed) % (last + 1);
            write_export(scratch, uses, one);
        }
        expect_plain_sum(scratch, uses);
    }
}

Test(overlaps, the_parts_of_one_export_are_added) {
    try_exports((Export[]){{"a", 0, 0, HOURS, 0, 0.3}, {"b", 0, 0, HOURS, 0.3, 1}, {NULL}}, GOOGLE);
}

Test(overlaps, exports_that_share_some_hours) {
    try_exports((Export[]){{"a", 0, 0, 301, 0, 1}, {"b", 0, 110, HOURS, 0, 1}, {"c", 0, 100, 130, 0, 1}, {NULL}},
                GOOGLE);
}

Test(overlaps, exports_that_share_some_rows) {
    try_exports((Export[]){{"a", 0, 0, HOURS, 0, 0.7}, {"b", 0, 0, HOURS, 0.2, 1}, {NULL}}, GOOGLE);
}

Test(overlaps, a_later_version_in_parts_restates_an_earlier) {
    try_exports(
        (Export[]){{"z", 0, 0, 312, 0, 1, TRUE}, {"a", 0, 0, HOURS, 0, 0.5}, {"b", 0, 0, HOURS, 0.5, 1}, {NULL}}, CUR);
}

Test(overlaps, one_bill_in_two_formats) {
    try_exports((Export[]){{"a", FOCUS, 0, HOURS, 0, 1}, {"b", CUR, 0, HOURS, 0, 1}, {NULL}}, CUR);
}

Test(overlaps, exports_joined_end_to_end) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    g_autoptr(GArray) uses = make_uses(dice);
    g_autoptr(Scratch) apart = scratch_new();
    g_autoptr(Scratch) joined = scratch_new();
    write_export(apart, uses, (Export){"a", FOCUS, 0, 300, 0, 1});
    write_export(apart, uses, (Export){"b", FOCUS, 200, HOURS, 0, 1});
    g_autofree char *first = scratch_read(apart, "a-1.csv");
    g_autofree char *second = scratch_read(apart, "b-1.csv");
    scratch_write(joined, "all.csv", text_intern("%s%s", first, second));
    expect_plain_sum(joined, uses);
}
