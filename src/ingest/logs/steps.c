/* Collects steps, and finds their medians. */
#include "ingest/logs/steps.h"

#include <stdlib.h>

enum { MOST_KEPT = 1 << 17, MOST_PEAKS = 64, DEFAULT_WARMUP = 1, LEAST_WINDOWS = 3 };

#define TIMER_TOLERANCE 1.25
/* Stamps in whole seconds are compared over at least this long. */
#define COARSE_WINDOW_S 10.0
/* And a running clock over so many of its last digit, if the log is long enough. */
#define WINDOW_TICKS 30.0

Step step_blank(guint line) {
    return (Step){NAN, NAN, {NAN, NAN, NAN, NAN, NAN, NAN}, {NAN}, NAN, NAN, NAN, NAN, line};
}

void spread_add(Spread *spread, double time_s) {
    if (isnan(time_s))
        return;
    double distance = time_s - spread->mean;
    spread->count++;
    spread->mean += distance / spread->count;
    spread->squares += distance * (time_s - spread->mean);
    if (time_s > 0 && (spread->least == 0 || time_s < spread->least))
        spread->least = time_s;
    spread->most = MAX(spread->most, time_s);
}

Steps *steps_new(int warmup_steps) {
    Steps *steps = g_new0(Steps, 1);
    steps->kept = g_array_new(FALSE, FALSE, sizeof(Step));
    steps->peaks = g_array_new(FALSE, FALSE, sizeof(Step));
    steps->warmup = warmup_steps < 0 ? DEFAULT_WARMUP : (guint)warmup_steps;
    steps->last = steps->largest = steps->fullest = step_blank(0);
    steps->stride = 1;
    return steps;
}

void steps_free(Steps *steps) {
    g_array_unref(steps->kept);
    g_array_unref(steps->peaks);
    g_free(steps);
}

static Step *step_at(const Steps *steps, guint index) {
    return &g_array_index(steps->kept, Step, index);
}

/* By a hash of its number, so that the sample does not fall in step with checkpoints. */
static gboolean is_sampled(const Steps *steps, const Step *step, guint index) {
    guint64 hash = (guint64)CLAMP(step->number, 0, 1e18) * 0x9E3779B97F4A7C15U;
    return steps->halvings == 0 || index <= MIN(steps->warmup, MOST_KEPT / 4) || hash >> (64 - steps->halvings) == 0;
}

static void drop(Steps *steps, const Step *step) {
    spread_add(&steps->dropped, step->time_s);
    guint index = steps->peaks->len;
    while (index > 0 && step->time_s > g_array_index(steps->peaks, Step, index - 1).time_s)
        index--;
    if (index == MOST_PEAKS || isnan(step->time_s))
        return;
    g_array_insert_vals(steps->peaks, index, step, 1);
    g_array_set_size(steps->peaks, MIN(steps->peaks->len, MOST_PEAKS));
}

static void halve(Steps *steps) {
    steps->halvings++;
    guint length = 0;
    for (guint i = 0; i < steps->kept->len; i++) {
        if (is_sampled(steps, step_at(steps, i), i))
            *step_at(steps, length++) = *step_at(steps, i);
        else
            drop(steps, step_at(steps, i));
    }
    g_array_set_size(steps->kept, length);
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void improve(Steps *steps, const Step *step) {
    G_STATIC_ASSERT(G_STRUCT_OFFSET(Step, number) == 0);
    Step *known = step->is_rough || steps->kept->len == 0
                      ? NULL
                      : bsearch(&step->number, steps->kept->data, steps->kept->len, sizeof(Step), compare_numbers);
    if (known && known->is_rough)
        *known = *step;
}

void steps_note_memory(Steps *steps, const Step *step) {
    if (step->memory_gb > field_either(steps->fullest.memory_gb, 0))
        steps->fullest = *step;
}

void steps_add(Steps *steps, const Step *step) {
    steps_note_memory(steps, step);
    if (step->number <= steps->last.number) {
        improve(steps, step);
        return;
    }
    steps->stride = field_either(step->number - steps->last.number, 1);
    steps->last = *step;
    steps->count++;
    if (step->batch < steps->largest.batch)
        return;
    if (step->batch > steps->largest.batch) {
        g_array_set_size(steps->kept, 0);
        g_array_set_size(steps->peaks, 0);
        steps->dropped = (Spread){0};
        steps->halvings = 0;
    }
    if (step->batch > field_either(steps->largest.batch, 0))
        steps->largest = *step;
    if (steps->kept->len >= MOST_KEPT && steps->halvings < 63)
        halve(steps);
    if (is_sampled(steps, step, steps->kept->len))
        g_array_append_vals(steps->kept, step, 1);
    else
        drop(steps, step);
}

void steps_extend(Steps *steps, const Steps *later) {
    for (guint i = 0; i < later->kept->len; i++)
        steps_add(steps, step_at(later, i));
    steps_add(steps, &later->last);
    steps_note_memory(steps, &later->fullest);
    if (later->halvings > 0)
        steps->count += later->count - later->kept->len;
}

guint steps_first_timed(const Steps *steps) {
    return steps->warmup < steps->kept->len ? steps->warmup : 0;
}

double steps_middle(GArray *numbers) {
    if (numbers->len == 0)
        return NAN;
    g_array_sort(numbers, compare_numbers);
    return g_array_index(numbers, double, (numbers->len - 1) / 2) / 2 +
           g_array_index(numbers, double, numbers->len / 2) / 2;
}

static Median median_at(const Steps *steps, gsize offset) {
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = steps_first_timed(steps); i < steps->kept->len; i++)
        if (isfinite(G_STRUCT_MEMBER(double, step_at(steps, i), offset)))
            g_array_append_vals(values, G_STRUCT_MEMBER_P(step_at(steps, i), offset), 1);
    Median median = {steps_middle(values), 0, values->len};
    double nearest = INFINITY;
    for (guint i = steps_first_timed(steps); values->len > 0 && i < steps->kept->len; i++) {
        double distance = fabs(G_STRUCT_MEMBER(double, step_at(steps, i), offset) - median.value);
        if (distance < nearest) {
            nearest = distance;
            median.line = step_at(steps, i)->line;
        }
    }
    median.value = median.value > 0 ? median.value : NAN;
    return median;
}

Median steps_median_time(const Steps *steps) {
    return median_at(steps, G_STRUCT_OFFSET(Step, time_s));
}

Median steps_median_rate(const Steps *steps, Rate rate) {
    return median_at(steps, G_STRUCT_OFFSET(Step, rates) + rate * sizeof(double));
}

/* The steps after `from`, up to and with `to`, between two time stamps. */
typedef struct {
    guint from;
    guint to;
    double elapsed_s;
    double timer_s;
} Window;

static GArray *find_windows(const Steps *steps) {
    GArray *windows = g_array_new(FALSE, FALSE, sizeof(Window));
    Window window = {.from = MAX(steps_first_timed(steps), 1) - 1};
    double whole_s = steps->kept->len ? steps->last.stamp.seconds - step_at(steps, window.from)->stamp.seconds : 0;
    for (window.to = window.from + 1; window.to < steps->kept->len; window.to++) {
        const Step *step = step_at(steps, window.to);
        window.elapsed_s = step->stamp.seconds - step_at(steps, window.from)->stamp.seconds;
        window.timer_s += step->time_s * (step->number - step[-1].number);
        double least_s =
            step->stamp.has_fraction ? fmin(WINDOW_TICKS * step->tick_s, whole_s / LEAST_WINDOWS) : COARSE_WINDOW_S;
        gboolean is_long_enough = window.elapsed_s > 0 && window.elapsed_s >= least_s;
        if (is_long_enough)
            g_array_append_val(windows, window);
        if (is_long_enough || !(window.elapsed_s >= 0))
            window = (Window){.from = window.to, .to = window.to};
    }
    return windows;
}

/* Output that is buffered gets its stamps in bursts, which makes steps look short. So stamps prove a timer too slow
 * only where they are exact, and as a whole agree with their own median. */
static gboolean stamps_overrule(const Steps *steps, const GArray *windows, double *ratio) {
    g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(double));
    double elapsed_s = 0;
    double timer_s = 0;
    for (guint i = 0; i < windows->len; i++) {
        const Window *window = &g_array_index(windows, Window, i);
        if (!(window->timer_s > 0))
            continue;
        g_array_append_vals(ratios, &(double){window->elapsed_s / window->timer_s}, 1);
        elapsed_s += window->elapsed_s;
        timer_s += window->timer_s;
    }
    *ratio = steps_middle(ratios);
    if (ratios->len < LEAST_WINDOWS)
        return FALSE;
    double whole = elapsed_s / timer_s;
    if (*ratio > TIMER_TOLERANCE)
        return whole > TIMER_TOLERANCE;
    return *ratio < 1 / TIMER_TOLERANCE && whole < 1 / TIMER_TOLERANCE && whole < *ratio * TIMER_TOLERANCE &&
           step_at(steps, steps->kept->len - 1)->stamp.has_fraction;
}

Median steps_time_by_stamps(const Steps *steps) {
    g_autoptr(GArray) windows = find_windows(steps);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    double elapsed_s = 0;
    double count = 0;
    guint line = 0;
    for (guint i = 0; i < windows->len; i++) {
        const Window *window = &g_array_index(windows, Window, i);
        double between = step_at(steps, window->to)->number - step_at(steps, window->from)->number;
        g_array_append_vals(times, &(double){window->elapsed_s / between}, 1);
        elapsed_s += window->elapsed_s;
        count += between;
        line = step_at(steps, window->to)->line;
    }
    double time_s = steps_middle(times);
    gboolean is_even = fabs(log(elapsed_s / count / time_s)) < log(TIMER_TOLERANCE);
    return (Median){times->len >= LEAST_WINDOWS && is_even ? time_s : NAN, line, times->len};
}

double steps_follow_stamps(Steps *steps) {
    g_autoptr(GArray) windows = find_windows(steps);
    double ratio = NAN;
    if (windows->len == 0 || (!stamps_overrule(steps, windows, &ratio) && !isnan(steps_median_time(steps).value)))
        return 1;
    for (guint i = 0; i < steps->kept->len; i++)
        step_at(steps, i)->time_s = NAN;
    for (guint i = 0; i < windows->len; i++) {
        const Window *window = &g_array_index(windows, Window, i);
        double count = step_at(steps, window->to)->number - step_at(steps, window->from)->number;
        for (guint j = window->from + 1; j <= window->to; j++)
            step_at(steps, j)->time_s = window->elapsed_s / count;
    }
    g_array_set_size(steps->peaks, 0);
    steps->dropped = (Spread){0};
    steps->timed_by_rate = FALSE;
    return ratio;
}
