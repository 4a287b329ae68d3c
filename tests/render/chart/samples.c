/* Made-up charts, ordinary and awkward. */
#include "samples.h"

#include "base/date.h"
#include "base/text.h"

#include <math.h>

static Chart *add_chart(GPtrArray *charts, const char *id, ChartKind kind, const char *title, ChartAxis x,
                        ChartAxis y) {
    Chart *chart = chart_new(id, kind);
    chart->title = title;
    chart->subtitle = "What the chart shows, for which workload and over what period";
    chart->note = "Source: made-up figures.";
    chart->currency = "USD";
    chart->x = x;
    chart->y = y;
    g_ptr_array_add(charts, chart);
    return chart;
}

static void add_marker(Chart *chart, double x, double y, const char *label) {
    g_array_append_vals(chart->markers, &(ChartMarker){x, y, label}, 1);
}

static const char *const options[] = {"Buy 256 H200", "Reserve for three years", "Rent on demand", "Buy 144 GB200"};

static void add_ranked(GPtrArray *charts) {
    Chart *chart = add_chart(charts, "ranked", CHART_BARS, "Buying costs 14% less than the next best option",
                             (ChartAxis){0}, (ChartAxis){"Present cost", UNIT_MONEY});
    ChartSeries *series = chart_new_series(chart, NULL, -1, STROKE_LINE);
    chart_add_point(series, options[0], NAN, 12.4e6)->highlighted = TRUE;
    chart_add_point(series, options[1], NAN, 14.4e6);
    chart_add_point(series, options[2], NAN, 21.9e6)->assumed = TRUE;
    ChartPoint *point = chart_add_point(series, options[3], NAN, 11.1e6);
    point->flagged = TRUE;
    point->detail = "needs liquid cooling";
    add_marker(chart, NAN, 15e6, "Budget $15M");

    chart = add_chart(charts, "homes", CHART_PICTOGRAM, "The run uses as much electricity as 3,410 homes do in a year",
                      (ChartAxis){0}, (ChartAxis){NULL, UNIT_HOMES});
    series = chart_new_series(chart, NULL, -1, STROKE_LINE);
    chart_add_point(series, "H100", NAN, 3410);
    chart_add_point(series, "H200", NAN, 2860)->colour = 1;
    chart_add_point(series, "GB200 NVL72", NAN, 1240)->assumed = TRUE;
}

static void add_compared(GPtrArray *charts) {
    static const char *const parts[] = {"Hardware", "Power and space", "Staff", "Resale"};
    static const double costs[4][3] = {{9.1e6, 13.2e6, 20e6}, {2.9e6, 0, 0}, {1.6e6, 1.2e6, 1.9e6}, {-1.2e6, 0, NAN}};
    for (int stacked = 0; stacked <= 1; stacked++) {
        Chart *chart = add_chart(charts, stacked ? "stacked" : "grouped", stacked ? CHART_STACKED : CHART_GROUPED,
                                 "Hardware is most of the cost", (ChartAxis){0}, (ChartAxis){"Cost", UNIT_MONEY});
        for (int part = 0; part < 3 + stacked; part++) {
            ChartSeries *series = chart_new_series(chart, parts[part], -1, STROKE_LINE);
            for (int i = 0; i < 3; i++)
                chart_add_point(series, options[i], NAN, costs[part][i])->assumed = part == 1;
        }
    }
}

static void add_changes(GPtrArray *charts) {
    Chart *chart = add_chart(charts, "tornado", CHART_TORNADO, "Demand moves the saving most", (ChartAxis){0},
                             (ChartAxis){"Saving", UNIT_MONEY});
    chart->centre = 2e6;
    ChartSeries *series = chart_new_series(chart, NULL, -1, STROKE_LINE);
    chart_add_point(series, "Electricity price", 2.3e6, 1.7e6);
    chart_add_point(series, "Demand", -0.9e6, 3.8e6)->detail = "±30%";
    chart_add_point(series, "Server price", 3.4e6, 0.6e6);
    chart_add_point(series, "Start date", 1.8e6, 1.5e6);
    chart_add_point(series, "Support", 2e6, 2e6);

    chart = add_chart(charts, "waterfall", CHART_WATERFALL, "Lower prices cut the cost by 16% since last quarter",
                      (ChartAxis){0}, (ChartAxis){"Cost of the job", UNIT_MONEY});
    series = chart_new_series(chart, NULL, -1, STROKE_LINE);
    chart_add_point(series, "Last quarter", NAN, 29.2e6)->total = TRUE;
    chart_add_point(series, "GPU price", NAN, -5.1e6);
    chart_add_point(series, "Throughput", NAN, -2.2e6);
    chart_add_point(series, "More tokens", NAN, 2.7e6);
    chart_add_point(series, "This quarter", NAN, 24.6e6)->total = TRUE;
}

static void add_trends(GPtrArray *charts) {
    Chart *chart = add_chart(charts, "trend", CHART_LINES, "Software lifted utilisation from 34% to 54% in a year",
                             (ChartAxis){NULL, UNIT_DATE}, (ChartAxis){"MFU", UNIT_RATIO, .from_zero = TRUE});
    for (int line = 0; line < 2; line++) {
        ChartSeries *series = chart_new_series(chart, line ? "FP8" : "BF16", -1, STROKE_MARKED);
        for (int i = 0; i < 5; i++)
            chart_add_point(series, NULL, 19737 + i * 85, 0.341 - line * 0.05 + sqrt(i) * (0.1 - line * 0.045))
                ->assumed = i == 4 && line;
    }
    chart = add_chart(charts, "scaling", CHART_LINES, "Throughput keeps 83% of the ideal at 2,048 GPUs",
                      (ChartAxis){"GPUs", UNIT_COUNT, TRUE}, (ChartAxis){"Throughput", UNIT_TOKENS_PER_S, TRUE});
    ChartSeries *measured = chart_new_series(chart, "Llama 3 70B on H100", -1, STROKE_MARKED);
    ChartSeries *ideal = chart_new_series(chart, "Ideal", -1, STROKE_GUIDE);
    for (int i = 0; i < 6; i++) {
        chart_add_point(measured, NULL, 64 << i, 1500 * (64 << i) * (1 - 0.034 * i));
        chart_add_point(ideal, NULL, 64 << i, 1500 * (64 << i));
    }
    chart = add_chart(charts, "trace", CHART_LINES, "Power stays under the limit but for brief peaks",
                      (ChartAxis){"Time", UNIT_SECONDS}, (ChartAxis){"Power", UNIT_WATTS, .from_zero = TRUE});
    measured = chart_new_series(chart, "Mean of 8 GPUs", -1, STROKE_LINE);
    for (int i = 0; i < 600; i++)
        chart_add_point(measured, NULL, i * 3, i < 20 || i % 170 < 6 ? 130 : 610 + 25 * sin(i) + i * i % 47);
    add_marker(chart, NAN, 700, "Power limit 700 W");
}

static void add_crossings(GPtrArray *charts) {
    Chart *chart = add_chart(charts, "break-even", CHART_LINES, "Buying wins once the GPUs are busy 58% of the time",
                             (ChartAxis){"Utilisation", UNIT_RATIO},
                             (ChartAxis){"Cost", UNIT_MONEY_PER_GPU_HOUR, .from_zero = TRUE});
    ChartSeries *buy = chart_new_series(chart, options[0], -1, STROKE_LINE);
    ChartSeries *rent = chart_new_series(chart, options[2], -1, STROKE_LINE);
    for (int i = 4; i <= 20; i++) {
        chart_add_point(buy, NULL, i * 0.05, 1.45 / (i * 0.05));
        chart_add_point(rent, NULL, i * 0.05, 2.5);
    }
    add_marker(chart, 0.58, 2.5, "Break-even at 58%");

    chart = add_chart(charts, "cash", CHART_LINES, "Buying pays back in month 20", (ChartAxis){"Month", UNIT_MONTHS},
                      (ChartAxis){"Cumulative cash", UNIT_MONEY, .from_zero = TRUE});
    for (int line = 0; line < 3; line++) {
        static const double starts[] = {9e6, 1e6, 0}, rates[] = {0.15e6, 0.39e6, 0.6e6};
        ChartSeries *series = chart_new_series(chart, options[line], -1, STROKE_LINE);
        for (int month = 0; month <= 36; month++)
            chart_add_point(series, NULL, month, starts[line] + rates[line] * month);
    }
    add_marker(chart, 20, 12e6, "Payback, month 20");
}

static void add_scatters(GPtrArray *charts) {
    Chart *chart = add_chart(charts, "frontier", CHART_LINES, "B200 serves twice the tokens within the latency target",
                             (ChartAxis){"Time per token", UNIT_MS, .from_zero = TRUE},
                             (ChartAxis){"Throughput per GPU", UNIT_TOKENS_PER_S, .from_zero = TRUE});
    for (int line = 0; line < 2; line++) {
        ChartSeries *frontier = chart_new_series(chart, line ? "H200" : "B200", line, STROKE_MARKED);
        ChartSeries *others = chart_new_series(chart, NULL, line, STROKE_DOTS);
        for (int i = 0; i < 6; i++) {
            double x = (8 + i * i * 2.2) * (1 + line * 0.4), y = (300 + i * 520) / (1.0 + line);
            chart_add_point(frontier, text_intern("%d users", 4 << i), x, y);
            chart_add_point(others, NULL, x * 1.15, y * 0.8);
        }
    }
    add_marker(chart, 50, NAN, "Target 50 ms");

    chart = add_chart(charts, "roofline", CHART_LINES, "Decoding is bound by memory, and training by compute",
                      (ChartAxis){"Arithmetic intensity", UNIT_FLOPS_PER_BYTE, TRUE},
                      (ChartAxis){"Compute", UNIT_TFLOPS, TRUE});
    ChartSeries *roof = chart_new_series(chart, "H100 roof", -1, STROKE_GUIDE);
    chart_add_point(roof, NULL, 1, 3.35);
    chart_add_point(roof, NULL, 295, 989);
    chart_add_point(roof, NULL, 10000, 989);
    ChartSeries *runs = chart_new_series(chart, NULL, -1, STROKE_DOTS);
    chart_add_point(runs, "Decode, batch 8", 8, 19);
    chart_add_point(runs, "Decode, batch 64", 60, 130);
    chart_add_point(runs, "Training", 2400, 420)->highlighted = TRUE;
}

static void add_capacity(GPtrArray *charts) {
    static const struct {
        const char *name;
        int first, last, gpus;
    } layers[] = {
        {"Owned A100", 0, 17, 96},           {"Reserved H100, held", 0, 8, 128},     {"Buy H200 now", 3, 35, 160},
        {"Reserve H100, 1 year", 0, 11, 64}, {"Reserve B200, Oct 2027", 9, 32, 144}, {"Buy B200, Jan 2028", 12, 35, 96},
        {"Lease, Jul 2028", 18, 35, 128},    {"Reserve, Oct 2028", 21, 32, 48},      {"Buy, Jan 2029", 24, 35, 64},
        {"Reserve, Oct 2029", 33, 35, 120}};
    Chart *chart = add_chart(charts, "capacity", CHART_LINES, "The plan covers demand until October 2029",
                             (ChartAxis){NULL, UNIT_DATE}, (ChartAxis){"H100 equivalents", UNIT_COUNT});
    int days[36];
    for (int month = 0; month < 36; month++)
        date_from_parts(2027 + month / 12, month % 12 + 1, 1, &days[month]);
    for (guint i = 0; i < G_N_ELEMENTS(layers); i++) {
        ChartSeries *series = chart_new_series(chart, layers[i].name, -1, STROKE_AREA);
        for (int month = layers[i].first; month <= layers[i].last; month++)
            chart_add_point(series, NULL, days[month], layers[i].gpus);
    }
    ChartSeries *band = chart_new_series(chart, "Trough to peak", -1, STROKE_BAND);
    ChartSeries *demand = chart_new_series(chart, "Demand", -1, STROKE_STEP);
    for (int month = 0; month < 36; month++) {
        double mean = 280 * pow(1.024, month);
        chart_add_point(band, NULL, days[month], mean * 1.2)->low = mean * 0.75;
        chart_add_point(demand, NULL, days[month], mean);
    }
    add_marker(chart, days[33], NAN, "Short from Oct 2029");
}

static void add_steps(GPtrArray *charts) {
    Chart *chart =
        add_chart(charts, "staircase", CHART_LINES, "Our own GPUs cost less from 1,250 requests a minute",
                  (ChartAxis){"Requests a minute", UNIT_COUNT}, (ChartAxis){"Monthly bill", UNIT_MONEY, FALSE, TRUE});
    ChartSeries *own = chart_new_series(chart, "Own H100", -1, STROKE_STEP);
    for (int replicas = 1; replicas <= 5; replicas++)
        chart_add_point(own, NULL, (replicas - 1) * 1600, replicas * 15000);
    chart_add_point(own, NULL, 8000, 75000);
    ChartSeries *api = chart_new_series(chart, "API", -1, STROKE_LINE);
    chart_add_point(api, NULL, 0, 0);
    chart_add_point(api, NULL, 8000, 96000);
    add_marker(chart, 1250, 15000, "Even at 1,250");

    chart = add_chart(charts, "duration", CHART_LINES, "Commit to what is busy for 60% of the time",
                      (ChartAxis){"Share of hours", UNIT_RATIO}, (ChartAxis){"GPUs in use", UNIT_COUNT, FALSE, TRUE});
    ChartSeries *load = chart_new_series(chart, NULL, -1, STROKE_STEP);
    for (int step = 0; step <= 20; step++)
        chart_add_point(load, NULL, step / 20.0, 120 + 400 * exp(-step / 7.0));
    add_marker(chart, NAN, 192, "Committed: 192");
    add_marker(chart, NAN, 384, "Quota: 384");
}

static void add_periods(GPtrArray *charts) {
    static const char *const days[] = {"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"};
    static const char *const costs[] = {"Purchases", "Commitments", "On demand"};
    Chart *chart = add_chart(charts, "quarters", CHART_COLUMNS, "Spending passes the budget in two quarters",
                             (ChartAxis){0}, (ChartAxis){"Cash", UNIT_MONEY});
    for (int kind = 0; kind < 3; kind++) {
        ChartSeries *series = chart_new_series(chart, costs[kind], -1, STROKE_LINE);
        for (int quarter = 0; quarter < 8; quarter++)
            chart_add_point(series, text_intern("Q%d %d", quarter % 4 + 1, 2027 + quarter / 4), NAN,
                            kind          ? 6e5 / kind + 5e4 * quarter
                            : quarter % 4 ? 0
                                          : 2.1e6);
    }
    add_marker(chart, NAN, 2.5e6, "Budget $2.5M");

    chart = add_chart(charts, "week", CHART_HEAT, "The cluster is busiest on weekday afternoons",
                      (ChartAxis){"Hour of the day (UTC)", UNIT_COUNT}, (ChartAxis){"GPUs in use", UNIT_COUNT});
    ChartSeries *series = chart_new_series(chart, NULL, -1, STROKE_LINE);
    for (int day = 0; day < 7; day++)
        for (int hour = 0; hour < 24; hour++)
            chart_add_point(series, days[day], hour,
                            100 + (day < 5 ? 380 - 20 * day : 90) * exp(-pow(hour - 15, 2) / 30));
}

GPtrArray *sample_charts(void) {
    GPtrArray *charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    add_ranked(charts);
    add_compared(charts);
    add_changes(charts);
    add_trends(charts);
    add_crossings(charts);
    add_scatters(charts);
    add_capacity(charts);
    add_steps(charts);
    add_periods(charts);
    return charts;
}

#define PICK(random, choices) ((choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))])

static gboolean one_in(GRand *random, int times) {
    return g_rand_int_range(random, 0, times) == 0;
}

static const char *awkward_text(GRand *random) {
    static const char *const texts[] = {
        "A",
        "H100 SXM",
        "Müller & Łódź <b>%s</b>",
        "北京 数据中心",
        "Two\nlines",
        "Northern Lights Sovereign Compute Cooperative, reserved for 36 months with InfiniBand and premium support",
        "llama3_405b_tp8_pp16_cp2_dp32_seq8192_gbs2048_fp8_recompute_selective_overlap_final_really_final",
    };
    return PICK(random, texts);
}

/* A spread is one way for numbers to be awkward. */
static double awkward_number(GRand *random, int spread) {
    double share = g_rand_double(random);
    const double numbers[] = {1 + 9 * share, pow(10, 4 * share), (share - 0.5) * 4e7,        -1 - 900 * share, 42, 0,
                              1e6 + share,   share * 1e-5,       pow(10, 600 * share - 300), floor(share * 3)};
    return one_in(random, 12) ? NAN : numbers[spread % G_N_ELEMENTS(numbers)];
}

static ChartAxis awkward_axis(GRand *random) {
    return (ChartAxis){one_in(random, 4) ? NULL : awkward_text(random), g_rand_int_range(random, 1, UNIT_LAST + 1),
                       one_in(random, 3), one_in(random, 2)};
}

static void add_awkward_series(Chart *chart, GRand *random, int points, int x_spread, int y_spread) {
    const char *name = text_intern("%s %u", awkward_text(random), chart->series->len + 1);
    ChartSeries *series =
        chart_new_series(chart, name, g_rand_int_range(random, -9, 9), g_rand_int_range(random, 0, STROKE_BAND + 1));
    for (int i = 0; i < points; i++) {
        g_autoptr(GRand) naming = g_rand_new_with_seed(i + points);
        gboolean named = chart->kind != CHART_LINES || one_in(random, 4);
        double x = awkward_number(random, x_spread), y = awkward_number(random, y_spread);
        ChartPoint *point = chart_add_point(series, named ? text_intern("%s %d", awkward_text(naming), i) : NULL, x, y);
        point->detail = one_in(random, 10) ? awkward_text(random) : NULL;
        point->assumed = one_in(random, 6);
        point->low = point->y / 2;
        point->flagged = one_in(random, 15);
        point->highlighted = one_in(random, 20);
        point->total = chart->kind == CHART_WATERFALL && (i == 0 || i == points - 1 || one_in(random, 20));
    }
}

Chart *awkward_chart(guint32 seed) {
    static const int sizes[] = {1, 2, 3, 7, 15, 60}, series_counts[] = {1, 2, 3, 6, 14, 30};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Chart *chart = chart_new(text_intern("awkward-%u", seed), seed % 12 > CHART_HEAT ? CHART_LINES : seed % 12);
    const char *text = awkward_text(random);
    chart->title = one_in(random, 3) ? text_intern("%s %s %s %s", text, text, text, text) : text;
    chart->subtitle = one_in(random, 3) ? NULL : chart->title;
    chart->note = one_in(random, 3) ? NULL : chart->title;
    chart->currency = one_in(random, 3) ? "CHF" : "EUR";
    chart->x = awkward_axis(random);
    chart->y = awkward_axis(random);
    int x_spread = g_rand_int_range(random, 0, 100), y_spread = g_rand_int_range(random, 0, 100);
    x_spread = chart->kind == CHART_TORNADO ? y_spread : x_spread;
    chart->centre = awkward_number(random, y_spread);
    gboolean several = chart->kind == CHART_GROUPED || chart->kind == CHART_STACKED || chart->kind == CHART_LINES ||
                       chart->kind >= CHART_COLUMNS;
    int points = PICK(random, sizes);
    for (int count = several ? PICK(random, series_counts) : 1; count > 0; count--)
        add_awkward_series(chart, random, points, x_spread, y_spread);
    for (int count = g_rand_int_range(random, -4, 5); count > 0; count--) {
        double x = one_in(random, 3) ? NAN : awkward_number(random, x_spread), y = awkward_number(random, y_spread);
        add_marker(chart, x, y, awkward_text(random));
    }
    return chart;
}
