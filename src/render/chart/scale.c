/* Chooses round ticks and prints them with the same digits all along an axis. */
#include "render/chart/scale.h"

#include "base/date.h"

#include <math.h>
#include <string.h>

#define SLACK 1e-9 /* of a step, for rounding error */

gboolean number_is_drawable(double number) {
    return fabs(number) < 1e100;
}

double round_number(int index) {
    static const double multiples[] = {1, 2, 5};
    int decade = (int)floor(index / 3.0);
    return multiples[index - decade * 3] * pow(10, decade);
}

Range range_empty(void) {
    return (Range){INFINITY, -INFINITY};
}

void range_include(Range *range, double number) {
    if (number_is_drawable(number))
        *range = (Range){MIN(range->low, number), MAX(range->high, number)};
}

Names names_new(void) {
    return (Names){g_ptr_array_new(), g_hash_table_new(NULL, NULL)};
}

void names_clear(Names *names) {
    g_ptr_array_unref(names->list);
    g_hash_table_unref(names->numbers);
}

guint names_add(Names *names, const char *name) {
    void *key = (void *)intern(name ? name : "");
    if (!g_hash_table_contains(names->numbers, key)) {
        g_hash_table_insert(names->numbers, key, GUINT_TO_POINTER(names->list->len));
        g_ptr_array_add(names->list, key);
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(names->numbers, key));
}

static gboolean is_calendar(Unit unit) {
    return unit == UNIT_DATE || unit == UNIT_YEAR;
}

static Range around(ChartAxis axis, double value) {
    if (axis.log)
        return (Range){value / 2, value * 2};
    if (is_calendar(axis.unit))
        return (Range){value - 1, value + 1};
    if (fabs(value) < 1e-100)
        return (Range){0, 1};
    return (Range){MIN(0, value * 1.5), MAX(0, value * 1.5)};
}

Scale scale_new(ChartAxis axis, const char *currency, Range range) {
    if (range.low > range.high)
        range = (Range){1, 1};
    if (axis.unit == UNIT_DATE && (range.low < -3e5 || range.high > 1e6))
        axis.unit = UNIT_NUMBER;
    if (axis.from_zero && !axis.log && !is_calendar(axis.unit))
        range_include(&range, 0);
    if (range.high - range.low <= 1e-7 * fabs(range.high) + 1e-100)
        range = around(axis, range.high);
    return (Scale){.axis = axis, .currency = currency, .range = range, .to = 1};
}

Scale scale_of_names(const char *title, const Names *names) {
    return (Scale){.axis = {title, UNIT_NUMBER}, .range = {0, names->list->len}, .to = 1, .names = names};
}

double scale_place(const Scale *scale, double value) {
    Range range = scale->range;
    double share = scale->axis.log ? log(value / range.low) / log(range.high / range.low)
                                   : (value - range.low) / (range.high - range.low);
    return scale->from + share * (scale->to - scale->from);
}

void scale_pad(Scale *scale, double below, double above) {
    Range range = scale->range;
    double length = range.high - range.low;
    if (scale->axis.log)
        scale->range =
            (Range){range.low / pow(range.high / range.low, below), range.high * pow(range.high / range.low, above)};
    else
        scale->range = (Range){range.low - below * length, range.high + above * length};
}

static Tick *add_tick(Scale *scale, double value) {
    scale->tick_count = MIN(scale->tick_count + 1, MOST_TICKS);
    Tick *tick = &scale->ticks[scale->tick_count - 1];
    tick->value = value;
    return tick;
}

static int decimals_of(double step) {
    return MAX(0, (int)ceil(-log10(step) - SLACK));
}

/* How many thousands a suffix stands for, where the numbers reach `size` and differ by `step`. */
static int suffix_for(Unit unit, double size, double step) {
    if (unit == UNIT_RATIO || unit == UNIT_TIMES || size < (unit_is_money(unit) ? 1e4 : 1e5) || size >= 1e18)
        return 0;
    int thousands = MIN((int)(log10(size) / 3 + SLACK), 4);
    while (thousands > 0 && decimals_of(step / pow(1000, thousands)) > 2)
        thousands--;
    return thousands;
}

static void print_tick(const Scale *scale, Tick *tick, double step, int thousands) {
    static const char *const suffixes[] = {"", "k", "M", "B", "T"};
    Unit unit = scale->axis.unit;
    double factor = (unit == UNIT_RATIO ? 100 : 1) / pow(1000, thousands), size = fabs(tick->value) * factor;
    int decimals = size > 0 ? decimals_of(step * factor) : 0;
    if (decimals == 1 && unit_is_money(unit) && !thousands)
        decimals = 2;
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    gboolean extreme = size >= 1e9 || decimals > 9;
    g_autofree char *digits = extreme || unit == UNIT_YEAR
                                  ? g_strdup(g_ascii_formatd(buffer, sizeof buffer, "%.9g", size))
                                  : format_fixed(size, decimals);
    const char *sign = unit_is_money(unit) ? currency_sign(scale->currency) : "";
    /* A currency with no sign of its own is named in the caption. */
    g_snprintf(tick->label, sizeof tick->label, "%s%s%s%s%s", tick->value < 0 ? "−" : "",
               g_strcmp0(sign, scale->currency) ? sign : "", digits, size > 0 ? suffixes[thousands] : "",
               unit == UNIT_RATIO || unit == UNIT_TIMES ? unit_heading(unit, NULL) : "");
}

static double step_count(Range range, double step, gboolean outwards, double *first) {
    *first = outwards ? floor(range.low / step + SLACK) : ceil(range.low / step - SLACK);
    return (outwards ? ceil(range.high / step - SLACK) : floor(range.high / step + SLACK)) - *first + 1;
}

static double round_step(const Scale *scale, guint most, gboolean outwards) {
    static const double months[] = {1, 2, 3, 6, 12, 24};
    Unit unit = scale->axis.unit;
    double length = scale->range.high - scale->range.low, first = 0;
    /* The months of a timeline are counted, so that only the title tells what they are. */
    const char *title = scale->axis.title;
    gboolean monthly = unit == UNIT_MONTHS || (unit == UNIT_COUNT && title && !g_ascii_strncasecmp(title, "Months", 6));
    for (guint i = 0; monthly && length >= 2 && i < G_N_ELEMENTS(months); i++)
        if (step_count(scale->range, months[i], outwards, &first) <= most)
            return months[i];
    double decade = pow(10, floor(log10(length / most)));
    if ((unit == UNIT_COUNT && length >= 1) || is_calendar(unit))
        decade = MAX(decade, 1);
    for (int i = 0;; i++) {
        double step = round_number(i) * decade;
        if (step_count(scale->range, step, outwards, &first) <= most)
            return step;
    }
}

static void choose_even(Scale *scale, guint most, gboolean outwards) {
    double step = round_step(scale, most, outwards), first = 0;
    int count = (int)step_count(scale->range, step, outwards, &first);
    double size = MAX(fabs(first), fabs(first + count - 1)) * step;
    for (int i = 0; i < count; i++) {
        if (scale->axis.log && first + i <= 0)
            continue;
        Tick *tick = add_tick(scale, (first + i) * step);
        if (scale->axis.unit == UNIT_DATE) {
            int year = 0, month = 0, day = 0;
            date_parts((int)tick->value, &year, &month, &day);
            g_snprintf(tick->label, sizeof tick->label, "%d %s", day, date_month_words((int)tick->value));
        } else {
            print_tick(scale, tick, step, suffix_for(scale->axis.unit, size, step));
        }
    }
}

/* Months from the year 0, with the part of the month that has gone. */
static double month_number(double days) {
    int year = 0, month = 0, day = 0;
    date_parts((int)floor(days), &year, &month, &day);
    return year * 12 + month - 1 + (day - 1) / 31.0;
}

static void choose_months(Scale *scale, guint most, gboolean outwards) {
    static const int strides[] = {1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 6000, 12000};
    Range months = {month_number(scale->range.low), month_number(scale->range.high)};
    double first = 0;
    guint chosen = 0;
    while (step_count(months, strides[chosen], outwards, &first) > most && chosen + 1 < G_N_ELEMENTS(strides))
        chosen++;
    int stride = strides[chosen], count = (int)step_count(months, stride, outwards, &first);
    for (int i = 0; i < count; i++) {
        int month = ((int)first + i) * stride, days = 0;
        if (!date_from_parts(month / 12, month % 12 + 1, 1, &days))
            continue;
        Tick *tick = add_tick(scale, days);
        if (stride >= 12)
            g_snprintf(tick->label, sizeof tick->label, "%d", month / 12);
        else
            g_strlcpy(tick->label, date_month_words(days), sizeof tick->label);
    }
}

/* The rungs of a log axis are powers of two, or else 1, 2 and 5 times a power of ten. */
static double rung(gboolean doubling, int number) {
    return doubling ? ldexp(1, number) : round_number(number);
}

static int rung_at_or_below(gboolean doubling, double value) {
    int number = (int)ceil(doubling ? log2(value) : 3 * log10(value)) + 1;
    while (rung(doubling, number) > value * (1 + SLACK))
        number--;
    return number;
}

static double rung_number(gboolean doubling, double value) {
    int number = rung_at_or_below(doubling, value);
    return number + (rung(doubling, number) < value * (1 - SLACK) ? 0.5 : 0);
}

static void choose_rungs(Scale *scale, guint most, gboolean outwards) {
    Range range = scale->range;
    gboolean doubling = scale->axis.unit == UNIT_COUNT && range.low > 0.5 && range.high < 1e7;
    Range rungs = {rung_number(doubling, range.low), rung_number(doubling, range.high)};
    double first = 0;
    int stride = 1;
    while (step_count(rungs, stride, outwards, &first) > most)
        stride += doubling ? 1 : 3 - stride % 3;
    int count = (int)step_count(rungs, stride, outwards, &first);
    if (count < (doubling ? 2 : 3) && stride == 1) {
        choose_even(scale, most, outwards);
        return;
    }
    gboolean shortened = !doubling && suffix_for(scale->axis.unit, range.high, range.high) > 0;
    for (int i = 0; i < count; i++) {
        double value = rung(doubling, ((int)first + i) * stride);
        print_tick(scale, add_tick(scale, value), value, shortened ? CLAMP((int)(log10(value) / 3 + SLACK), 0, 4) : 0);
    }
}

static void choose_names(Scale *scale, guint most) {
    const GPtrArray *names = scale->names->list;
    for (guint i = 0; i < names->len; i += (names->len + most - 1) / most) {
        Tick *tick = add_tick(scale, i + 0.5);
        const char *end = NULL;
        g_strlcpy(tick->label, names->pdata[i], sizeof tick->label);
        g_utf8_validate(tick->label, -1, &end);
        tick->label[end - tick->label] = '\0';
    }
}

void scale_choose_ticks(Scale *scale, guint most, gboolean outwards) {
    most = CLAMP(most, 3, MOST_TICKS);
    scale->tick_count = 0;
    if (scale->names)
        choose_names(scale, most);
    else if (scale->axis.unit == UNIT_DATE && scale->range.high - scale->range.low >= 59)
        choose_months(scale, most, outwards);
    else if (scale->axis.log && !is_calendar(scale->axis.unit))
        choose_rungs(scale, most, outwards);
    else
        choose_even(scale, most, outwards);
    for (guint i = 0; outwards && i < scale->tick_count; i++)
        scale->range =
            (Range){MIN(scale->range.low, scale->ticks[i].value), MAX(scale->range.high, scale->ticks[i].value)};
}

static gboolean title_names_unit(const char *title, const char *unit) {
    g_autofree char *lower_title = g_ascii_strdown(title, -1);
    g_autofree char *lower_unit = g_ascii_strdown(unit, -1);
    size_t length = strlen(lower_unit);
    if (length > 3 && lower_unit[length - 1] == 's' && lower_unit[length - 2] != '/')
        lower_unit[length - 1] = '\0';
    return length > 3 ? g_str_has_prefix(lower_title, lower_unit) : strcmp(lower_title, lower_unit) == 0;
}

char *axis_caption(ChartAxis axis, const char *currency) {
    const char *title = axis.title ? axis.title : "", *unit = unit_heading(axis.unit, currency);
    if (axis.unit == UNIT_TIMES || title_names_unit(title, unit))
        unit = "";
    g_autofree char *aside = g_strconcat(unit, *unit && axis.log ? ", " : "", axis.log ? "log scale" : "", NULL);
    if (*title)
        return *aside ? g_strdup_printf("%s (%s)", title, aside) : g_strdup(title);
    return g_strdup(g_utf8_strlen(aside, -1) > 1 || g_ascii_isalpha(*aside) ? aside : "");
}
