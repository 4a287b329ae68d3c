#include "base/unit.h"

#include "base/date.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

#define NO_BREAK "\u00a0"

/* For money, each follows the currency. */
typedef struct {
    const char *code;
    const char *word;
    const char *singular;
} UnitNames;

static const UnitNames names[UNIT_LAST + 1] = {
    [UNIT_TEXT] = {"text", ""},
    [UNIT_NUMBER] = {"number", ""},
    [UNIT_COUNT] = {"count", ""},
    [UNIT_YEAR] = {"year", ""},
    [UNIT_RATIO] = {"ratio", "%"},
    [UNIT_TIMES] = {"times", "×"},
    [UNIT_MONEY] = {"", ""},
    [UNIT_MONEY_PER_HOUR] = {"/hour", " per hour"},
    [UNIT_MONEY_PER_GPU_HOUR] = {"/gpu-hour", " per GPU-hour"},
    [UNIT_MONEY_PER_MONTH] = {"/month", " per month"},
    [UNIT_MONEY_PER_GPU_MONTH] = {"/gpu-month", " per GPU-month"},
    [UNIT_MONEY_PER_KWH] = {"/kWh", " per kWh"},
    [UNIT_MONEY_PER_KW_MONTH] = {"/kW-month", " per kW-month"},
    [UNIT_MONEY_PER_MTOK] = {"/Mtok", " per million tokens"},
    [UNIT_MONEY_PER_SAMPLE] = {"/sample", " per sample"},
    [UNIT_MS] = {"ms", "ms"},
    [UNIT_SECONDS] = {"s", "s"},
    [UNIT_HOURS] = {"hours", "hours", "hour"},
    [UNIT_DAYS] = {"days", "days", "day"},
    [UNIT_MONTHS] = {"months", "months", "month"},
    [UNIT_YEARS] = {"years", "years", "year"},
    [UNIT_GPU_HOURS] = {"gpu-hours", "GPU-hours", "GPU-hour"},
    [UNIT_TOKENS] = {"tokens", "tokens", "token"},
    [UNIT_SAMPLES] = {"samples", "samples", "sample"},
    [UNIT_PARAMS] = {"parameters", "parameters"},
    [UNIT_TOKENS_PER_S] = {"tokens/s", "tokens/s"},
    [UNIT_SAMPLES_PER_S] = {"samples/s", "samples/s"},
    [UNIT_FLOPS] = {"FLOPs", "FLOPs"},
    [UNIT_FLOPS_PER_BYTE] = {"FLOPs/byte", "FLOPs/byte"},
    [UNIT_TFLOPS] = {"TFLOPS", "TFLOPS"},
    [UNIT_GB] = {"GB", "GB"},
    [UNIT_GB_PER_S] = {"GB/s", "GB/s"},
    [UNIT_BITS] = {"bits", "bits", "bit"},
    [UNIT_WATTS] = {"W", "W"},
    [UNIT_KW] = {"kW", "kW"},
    [UNIT_KWH] = {"kWh", "kWh"},
    [UNIT_JOULES_PER_TOKEN] = {"J/token", "J/token"},
    [UNIT_G_PER_KWH] = {"g/kWh", "g/kWh"},
    [UNIT_TCO2E] = {"tCO2e", "tCO₂e"},
    [UNIT_HOMES] = {"homes", "homes", "home"},
    [UNIT_DATE] = {"date", ""},
};

gboolean unit_is_money(Unit unit) {
    return unit >= UNIT_MONEY && unit <= UNIT_MONEY_PER_SAMPLE;
}

const char *currency_sign(const char *currency) {
    static const char *const signs[][2] = {{"USD", "$"}, {"EUR", "€"},  {"GBP", "£"}, {"JPY", "¥"},
                                           {"INR", "₹"}, {"CAD", "C$"}, {"AUD", "A$"}};
    for (guint i = 0; i < G_N_ELEMENTS(signs); i++)
        if (!currency || text_is(currency, signs[i][0]))
            return intern(signs[i][1]);
    return intern(currency);
}

gboolean unit_from_code(const char *code, Unit *unit) {
    gboolean is_money = g_str_has_prefix(code, "money");
    for (*unit = 0; *unit <= UNIT_LAST; ++*unit)
        if (unit_is_money(*unit) == is_money && text_is(names[*unit].code, code + (is_money ? strlen("money") : 0)))
            return TRUE;
    return FALSE;
}

const char *unit_code(Unit unit, const char *currency) {
    return unit_is_money(unit) ? text_intern("%s%s", currency ? currency : "USD", names[unit].code)
                               : intern(names[unit].code);
}

const char *unit_heading(Unit unit, const char *currency) {
    return unit_is_money(unit) ? text_intern("%s%s", currency_sign(currency), names[unit].word)
                               : intern(names[unit].word);
}

char *format_fixed(double number, int decimals) {
    char format[16], digits[400];
    g_snprintf(format, sizeof format, "%%.%df", CLAMP(decimals, 0, 40));
    g_ascii_formatd(digits, sizeof digits, format, fabs(number));
    GString *text = g_string_new(digits);
    for (gssize at = (gssize)strcspn(digits, ".") - 3; at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    if (number < 0 && strpbrk(digits, "123456789"))
        g_string_prepend(text, "−");
    return g_string_free(text, FALSE);
}

char *format_round_trip(char buffer[G_ASCII_DTOSTR_BUF_SIZE], double number) {
    if (fabs(number) < 1e15 && number == floor(number)) {
        g_snprintf(buffer, G_ASCII_DTOSTR_BUF_SIZE, "%" G_GINT64_FORMAT, (gint64)number);
        return buffer;
    }
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    for (guint i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(buffer, G_ASCII_DTOSTR_BUF_SIZE, formats[i], number), NULL) == number)
            break;
    return buffer;
}

/* Rounds halves up, as a person or a spreadsheet would, though 2.345 is held as a little less. */
static double round_to_digits(double size, int digits, int *decimals) {
    *decimals = 0;
    if (size < 1e-30)
        return 0;
    double scale = pow(10, digits - 1 - floor(log10(size)));
    double rounded = round(size * scale * (1 + 1e-13)) / scale;
    *decimals = MAX(0, digits - 1 - (int)floor(log10(rounded * (1 + 1e-13))));
    return rounded;
}

static char *trim_zeros(char *digits, int keep) {
    char *point = strchr(digits, '.');
    for (char *end = digits + strlen(digits) - 1; point && end - point > keep && *end == '0';)
        *end-- = '\0';
    if (point && !point[1])
        *point = '\0';
    return digits;
}

/* A share that was worked out deserves a tenth of a point, or its first digit if it is smaller than that. One that
 * three digits give exactly, as a typed 7.25% is, keeps them. */
static int significant_digits(double size, Unit unit) {
    int decimals = 0;
    if (unit != UNIT_RATIO || size >= 10 || fabs(round_to_digits(size, 3, &decimals) - size) <= 1e-9 * size)
        return 3;
    return size >= 1 ? 2 : 1;
}

static char *rounded_digits(double size, Unit unit) {
    static const char *const suffixes[] = {"", "k", "M", "B", "T"};
    int decimals = 0, step = 0, significant = significant_digits(size, unit);
    double rounded = round_to_digits(size, significant, &decimals);
    if (unit == UNIT_COUNT && size >= 100 && size < 1e7)
        return format_fixed(size, 0);
    if (rounded >= 1e18 || (rounded > 0 && rounded < 1e-7)) {
        char buffer[G_ASCII_DTOSTR_BUF_SIZE];
        return g_strdup(g_ascii_formatd(buffer, sizeof buffer, "%.3g", rounded));
    }
    if (rounded >= (unit_is_money(unit) ? 1e4 : 1e5) && unit != UNIT_RATIO && unit != UNIT_TIMES)
        step = MIN((int)(log10(rounded * (1 + 1e-13)) / 3), 4);
    double shown = round_to_digits(rounded / pow(1000, step), significant, &decimals);
    g_autofree char *digits = format_fixed(shown, decimals);
    /* Zeros stay where they stand for rounding, and in cents. */
    if (unit_is_money(unit) && !step && shown < 100 && (shown < 10 || shown != floor(shown))) {
        g_free(digits);
        digits = shown >= 10 ? format_fixed(size * (1 + 1e-13), 2) : format_fixed(shown, shown ? MAX(decimals, 2) : 0);
        trim_zeros(digits, 2);
    } else if (fabs(rounded - size) <= 1e-9 * size) {
        trim_zeros(digits, 0);
    }
    return g_strconcat(digits, suffixes[step], NULL);
}

static char *exact_digits(double size, Unit unit) {
    int decimals = 0;
    double rounded = round_to_digits(size, 6, &decimals);
    if (size >= 1e18 || (size > 0 && size < 1e-12))
        return rounded_digits(size, unit);
    if (size >= (unit_is_money(unit) ? 1e3 : 1e5))
        return format_fixed(size, 0);
    gboolean cents = unit_is_money(unit) && rounded != floor(rounded);
    return trim_zeros(format_fixed(rounded, decimals), cents ? 2 : 0);
}

const char *unit_suffix(Unit unit, gboolean one) {
    const UnitNames *name = &names[unit];
    if (unit == UNIT_RATIO || unit == UNIT_TIMES || !*name->word)
        return "";
    return unit_is_money(unit) ? name->word
                               : text_intern(NO_BREAK "%s", one && name->singular ? name->singular : name->word);
}

/* In prose, a very large or small amount takes the unit that people would use. NULL where its own will do. */
static char *in_handier_unit(double number, Unit unit) {
    static const struct {
        Unit unit;
        double from, to, size;
        const char *word;
    } handier[] = {{UNIT_KWH, 999500, INFINITY, 1e6, "GWh"},        {UNIT_KWH, 99950, 999500, 1e3, "MWh"},
                   {UNIT_KW, 999.5, INFINITY, 1e3, "MW"},           {UNIT_TCO2E, 1e-9, 0.9995, 1e-3, "kgCO₂e"},
                   {UNIT_SECONDS, 172800, INFINITY, 86400, "days"}, {UNIT_SECONDS, 7200, 172800, 3600, "hours"},
                   {UNIT_HOURS, 1e-9, 0.9995, 1.0 / 60, "min"},     {UNIT_DAYS, 1.5 / 24, 0.9995, 1.0 / 24, "hours"},
                   {UNIT_DAYS, 1e-9, 1.5 / 24, 1.0 / 1440, "min"}};
    for (guint i = 0; i < G_N_ELEMENTS(handier); i++) {
        if (handier[i].unit != unit || fabs(number) < handier[i].from || fabs(number) >= handier[i].to)
            continue;
        g_autofree char *digits = format_number(number / handier[i].size, UNIT_NUMBER, NULL, FORMAT_BARE);
        return g_strconcat(digits, NO_BREAK, handier[i].word, NULL);
    }
    return NULL;
}

char *format_number(double number, Unit unit, const char *currency, FormatStyle style) {
    char *handier = style == FORMAT_FULL && isfinite(number) ? in_handier_unit(number, unit) : NULL;
    if (handier)
        return handier;
    if (!isfinite(number) || !isfinite(number * 100))
        return g_strdup("n/a");
    if (unit == UNIT_DATE)
        return g_strdup((style == FORMAT_FULL ? date_words : date_month_words)((int)CLAMP(number, -1e6, 1e6)));
    if (unit == UNIT_YEAR)
        return g_strdup_printf("%.0f", number);
    double size = fabs(number) * (unit == UNIT_RATIO ? 100 : 1);
    g_autofree char *digits = style == FORMAT_EXACT ? exact_digits(size, unit) : rounded_digits(size, unit);
    GString *text = g_string_new(number < 0 && strpbrk(digits, "123456789") ? "−" : "");
    if (style != FORMAT_BARE && unit_is_money(unit)) {
        const char *sign = currency_sign(currency);
        g_string_append_printf(text, "%s%s", sign, text_is(sign, currency) ? NO_BREAK : "");
    }
    g_string_append(text, digits);
    if (style != FORMAT_BARE && (unit == UNIT_RATIO || unit == UNIT_TIMES))
        g_string_append(text, names[unit].word);
    if (style == FORMAT_FULL)
        g_string_append(text, unit_suffix(unit, text_is(digits, "1")));
    return g_string_free(text, FALSE);
}

char *format_value(Value value, Unit unit, const char *currency, FormatStyle style) {
    if (value.kind == VALUE_NUMBER)
        return format_number(value.number, unit, currency, style);
    return g_strdup(value.kind == VALUE_TEXT ? value.text : "n/a");
}

const char *say_number(double number, Unit unit, const char *currency) {
    g_autofree char *text = format_number(number, unit, currency, FORMAT_FULL);
    return intern(text);
}

const char *say_fixed(double number, int decimals) {
    g_autofree char *text = format_fixed(number, decimals);
    return intern(text);
}
