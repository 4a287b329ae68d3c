/* Ticks are round, and printed alike. */
#include "drawn.h"

static void expect_ticks(ChartAxis axis, double low, double high, guint most, const char *wanted) {
    Scale scale = scale_new(axis, "USD", (Range){low, high});
    scale_choose_ticks(&scale, most, !axis.log);
    g_autoptr(GString) labels = g_string_new(NULL);
    for (guint i = 0; i < scale.tick_count; i++)
        g_string_append_printf(labels, "%s%s", i ? "|" : "", scale.ticks[i].label);
    cr_expect_str_eq(labels->str, wanted, "got %s, want %s", labels->str, wanted);
}

Test(scale, ticks_are_in_the_unit_with_the_same_digits) {
    expect_ticks((ChartAxis){.unit = UNIT_MONEY}, 0, 1.9e6, 6, "$0|$0.5M|$1.0M|$1.5M|$2.0M");
    expect_ticks((ChartAxis){.unit = UNIT_MONEY}, -9e3, 28e3, 6, "−$10k|$0|$10k|$20k|$30k");
    expect_ticks((ChartAxis){.unit = UNIT_MONEY_PER_GPU_HOUR}, 1.6, 2.9, 5, "$1.50|$2.00|$2.50|$3.00");
    expect_ticks((ChartAxis){.unit = UNIT_RATIO, .from_zero = TRUE}, 0.3, 0.54, 5, "0%|20%|40%|60%");
    expect_ticks((ChartAxis){.unit = UNIT_COUNT}, 1, 3, 9, "1|2|3");
    expect_ticks((ChartAxis){.unit = UNIT_YEAR}, 2026, 2028, 9, "2026|2027|2028");
    expect_ticks((ChartAxis){.unit = UNIT_MONTHS}, 0, 36, 5, "0|12|24|36");
    expect_ticks((ChartAxis){"Months from signing", UNIT_COUNT}, 0, 36, 8, "0|6|12|18|24|30|36");
    expect_ticks((ChartAxis){.unit = UNIT_SECONDS}, 4, 4, 5, "0|2|4|6");
}

Test(scale, a_log_axis_doubles_for_counts_and_goes_by_tens_for_the_rest) {
    expect_ticks((ChartAxis){NULL, UNIT_COUNT, TRUE}, 128, 2048, 8, "128|256|512|1,024|2,048");
    expect_ticks((ChartAxis){NULL, UNIT_TFLOPS, TRUE}, 0.1, 900, 5, "0.1|1|10|100");
    expect_ticks((ChartAxis){NULL, UNIT_TOKENS, TRUE}, 2e5, 5e6, 8, "200k|500k|1M|2M|5M");
}

Test(scale, dates_tick_at_months_or_years) {
    /* Day 20,454 is 1 January 2026. */
    expect_ticks((ChartAxis){.unit = UNIT_DATE}, 20460, 20700, 5, "Jan 2026|Apr 2026|Jul 2026|Oct 2026");
    expect_ticks((ChartAxis){.unit = UNIT_DATE}, 20454, 21500, 5, "2026|2027|2028|2029");
}

Test(scale, any_range_gets_round_distinct_ticks_that_cover_it) {
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int trial = 0; trial < 2000; trial++) {
        double size = pow(10, g_rand_double_range(random, -6, 13)), low = size * g_rand_double_range(random, -1, 1);
        double high = low + size * pow(10, g_rand_double_range(random, -4, 1));
        Scale scale = scale_new((ChartAxis){.unit = UNIT_MONEY}, "EUR", (Range){low, high});
        scale_choose_ticks(&scale, 7, TRUE);
        double step = scale.ticks[1].value - scale.ticks[0].value;
        double digit = step / pow(10, floor(log10(step) + 1e-6));
        gboolean sound = scale.tick_count >= 3 && scale.tick_count <= 7 && scale.ticks[0].value <= low &&
                         scale.ticks[scale.tick_count - 1].value >= high &&
                         fabs((digit - 1) * (digit - 2) * (digit - 5)) < 1e-4;
        for (guint i = 1; i < scale.tick_count; i++)
            sound &= fabs(remainder(scale.ticks[i].value / step, 1)) < 1e-4 &&
                     strcmp(scale.ticks[i].label, scale.ticks[i - 1].label) != 0;
        if (!sound)
            cr_assert_fail("%g to %g ticks at %s, %s", low, high, scale.ticks[0].label, scale.ticks[1].label);
    }
}

Test(scale, a_caption_names_its_unit_once) {
    static const struct {
        ChartAxis axis;
        const char *caption;
    } cases[] = {{{"Cost", UNIT_MONEY_PER_GPU_HOUR}, "Cost ($ per GPU-hour)"},
                 {{"Month", UNIT_MONTHS}, "Month"},
                 {{"Step time", UNIT_SECONDS}, "Step time (s)"},
                 {{"GPUs", UNIT_COUNT, TRUE}, "GPUs (log scale)"},
                 {{NULL, UNIT_RATIO}, ""}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *caption = axis_caption(cases[i].axis, "USD");
        cr_expect_str_eq(caption, cases[i].caption);
    }
}
