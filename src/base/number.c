#include "base/number.h"

#include "base/text.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MOST_DIGITS = 60, MOST_GROUPS = 24 };

/* Digits in groups. marks[i] stands before group i: a point, a comma, or a space for any other thousands mark. */
typedef struct {
    char digits[MOST_DIGITS + 1];
    int sizes[MOST_GROUPS];
    char marks[MOST_GROUPS];
    int groups;
} Digits;

typedef struct {
    const char *text;
    const char *meaning;
} Spelt;

static const Spelt currency_signs[] = {{"US$", "USD"}, {"CA$", "CAD"}, {"C$", "CAD"},  {"AU$", "AUD"}, {"A$", "AUD"},
                                       {"S$", "SGD"},  {"HK$", "HKD"}, {"NZ$", "NZD"}, {"R$", "BRL"},  {"$", "$"},
                                       {"€", "EUR"},   {"£", "GBP"},   {"¥", "¥"},     {"₹", "INR"},   {"₩", "KRW"},
                                       {"zł", "PLN"},  {"₪", "ILS"},   {"￥", "¥"},    {"元", "CNY"},  {"RMB", "CNY"},
                                       {"円", "JPY"},  {"원", "KRW"}};
static const char currency_codes[] = "USD EUR GBP JPY CNY CHF CAD AUD NZD SGD HKD INR KRW SEK NOK DKK PLN CZK HUF "
                                     "BRL MXN ZAR AED SAR ILS TWD TRY ISK THB MYR IDR";

static gboolean take(const char **at, const char *text) {
    if ((*text && **at != *text) || !g_str_has_prefix(*at, text))
        return FALSE;
    *at += strlen(text);
    return TRUE;
}

static gboolean take_space(const char **at) {
    return take(at, " ") || take(at, "\u00a0") || take(at, "\u202f") || take(at, "\u2009");
}

static void skip_spaces(const char **at) {
    while (take_space(at) || take(at, "\t") || take(at, "\r") || take(at, "\n")) {
    }
}

static gboolean take_minus(const char **at) {
    return take(at, "-") || take(at, "−");
}

static const char *take_currency(const char **at) {
    if (!**at || g_ascii_isdigit(**at))
        return NULL;
    for (guint i = 0; i < G_N_ELEMENTS(currency_signs); i++)
        if (take(at, currency_signs[i].text))
            return intern(currency_signs[i].meaning);
    char code[4] = {0};
    for (int i = 0; i < 3 && g_ascii_isalpha((*at)[i]); i++)
        code[i] = g_ascii_toupper((*at)[i]);
    if (!code[2] || g_ascii_isalpha((*at)[3]) || !text_among(code, currency_codes))
        return NULL;
    *at += 3;
    return intern(code);
}

static int count_digits(const char *at) {
    return (int)strspn(at, "0123456789");
}

static gboolean take_digits(const char **at, Digits *digits) {
    int length = 0;
    char mark = 0;
    if ((**at == '.' || **at == ',') && g_ascii_isdigit((*at)[1])) {
        digits->groups = 1;
        mark = *(*at)++;
    }
    for (;;) {
        int size = count_digits(*at);
        if (!size || length + size > MOST_DIGITS || digits->groups == MOST_GROUPS)
            return FALSE;
        memcpy(digits->digits + length, *at, size);
        length += size;
        *at += size;
        digits->marks[digits->groups] = mark;
        digits->sizes[digits->groups++] = size;
        const char *next = *at;
        if ((*next == '.' || *next == ',') && g_ascii_isdigit(next[1]))
            mark = *next++;
        else if ((!mark || mark == ' ') && size <= 3 && (take_space(&next) || take(&next, "'") || take(&next, "’")) &&
                 count_digits(next) == 3)
            mark = ' ';
        else
            return TRUE;
        *at = next;
    }
}

/* Whether the first `groups` can be thousands: 1,234,567, or 12,34,567 as in India. */
static gboolean are_thousands(const Digits *digits, int groups) {
    if (groups == 1)
        return TRUE;
    if (digits->sizes[0] < 1 || digits->sizes[0] > 3 || digits->digits[0] == '0' || digits->sizes[groups - 1] != 3)
        return FALSE;
    for (int i = 1; i < groups; i++) {
        gboolean indian = digits->sizes[i] == 2 && digits->marks[i] == ',' && digits->sizes[0] <= 2;
        if (digits->marks[i] != digits->marks[1] || (digits->sizes[i] != 3 && !indian))
            return FALSE;
    }
    return TRUE;
}

static gboolean ends_in_decimals(const Digits *digits) {
    int last = digits->groups - 1;
    return last > 0 && digits->marks[last] != ' ' && (last == 1 || digits->marks[last] != digits->marks[1]) &&
           are_thousands(digits, last);
}

static int take_exponent(const char **at) {
    const char *next = *at;
    if (!take(&next, "e") && !take(&next, "E"))
        return 0;
    gboolean negative = take_minus(&next);
    if (!negative)
        take(&next, "+");
    int size = count_digits(next);
    if (!size)
        return 0;
    *at = next + size;
    int exponent = size > 4 ? 9999 : (int)g_ascii_strtoll(next, NULL, 10);
    return negative ? -exponent : exponent;
}

/* The power of ten of a multiplier. A small m may mean milli or minutes, so it counts only in money. */
static int take_multiplier(const char **at, gboolean is_money) {
    static const char *const words[] = {"k K thousand Thousand", "M MM mn mio Mio million Million",
                                        "B b bn Bn billion Billion", "T tn trillion Trillion"};
    const char *next = *at;
    take_space(&next);
    if (!g_ascii_isalpha(*next))
        return 0;
    char word[10] = {0};
    for (guint i = 0; i + 1 < sizeof word && g_ascii_isalnum(next[i]); i++)
        word[i] = next[i];
    /* "B&H" and "M.2" are names. */
    const char *after = next + strlen(word);
    gboolean is_name = (*after == '&' || *after == '.') && g_ascii_isalnum(after[1]) && strlen(word) == 1;
    for (guint i = 0; i < G_N_ELEMENTS(words) && !is_name; i++) {
        if (text_among(word, words[i]) || (i == 1 && is_money && text_is(word, "m"))) {
            *at = next + strlen(word);
            return 3 * ((int)i + 1);
        }
    }
    return 0;
}

/* Takes what may stand before the digits. Returns whether the number is negative. */
static gboolean take_opening(const char **at, gboolean *bracket, const char **currency) {
    skip_spaces(at);
    *bracket = take(at, "(");
    gboolean negative = take_minus(at);
    if (!negative)
        take(at, "+");
    *currency = take_currency(at);
    if (*currency) {
        skip_spaces(at);
        take(at, "$");
        negative = negative || take_minus(at);
    }
    return negative || *bracket;
}

static double scaled(const char *digits, int exponent) {
    /* A short whole number and a small power of ten are both exact, so one operation rounds as strtod would. */
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    gsize length = strspn(digits, "0123456789");
    if (!digits[length] && length <= DBL_DIG && (gsize)ABS(exponent) < G_N_ELEMENTS(powers)) {
        double whole = (double)g_ascii_strtoull(digits, NULL, 10);
        return exponent < 0 ? whole / powers[-exponent] : whole * powers[exponent];
    }
    char text[MOST_DIGITS + 16];
    g_snprintf(text, sizeof text, "%se%d", digits, exponent);
    return g_ascii_strtod(text, NULL);
}

NumberStatus number_read(const char *text, DecimalMark mark, TypedNumber *number) {
    *number = (TypedNumber){.rest = text};
    const char *at = text;
    Digits digits = {0};
    gboolean bracket = FALSE;
    gboolean negative = take_opening(&at, &bracket, &number->currency);
    if (!take_digits(&at, &digits))
        return NUMBER_INVALID;
    gboolean whole = are_thousands(&digits, digits.groups), decimal = ends_in_decimals(&digits);
    if (!whole && !decimal)
        return NUMBER_INVALID;
    if (!decimal && at[0] == '.' && !g_ascii_isalnum(at[1]) && at[1] != '.')
        at++;
    const char *before_exponent = at;
    int exponent = take_exponent(&at);
    NumberStatus status = NUMBER_OK;
    if (whole && decimal && at == before_exponent) {
        gboolean comma = digits.marks[1] == ',';
        decimal = comma == (mark == DECIMAL_COMMA);
        status = comma && mark == DECIMAL_UNKNOWN ? NUMBER_AMBIGUOUS : NUMBER_OK;
    }
    exponent += take_multiplier(&at, number->currency != NULL) - (decimal ? digits.sizes[digits.groups - 1] : 0);
    skip_spaces(&at);
    number->percent = take(&at, "%");
    exponent -= number->percent ? 2 : 0;
    const char *after = number->percent ? NULL : take_currency(&at);
    gboolean settles_yen = text_is(number->currency, "¥") && text_among(after, "JPY CNY");
    if (after && (!number->currency || text_is(number->currency, "$") || settles_yen))
        number->currency = after;
    else if (after && after != number->currency)
        return NUMBER_INVALID;
    if (bracket && !take(&at, ")"))
        return NUMBER_INVALID;
    skip_spaces(&at);
    number->value = (negative ? -1 : 1) * scaled(digits.digits, exponent) + 0.0;
    number->last_digit = scaled("1", exponent);
    number->rest = at;
    return isfinite(number->value) && isfinite(number->last_digit) ? status : NUMBER_INVALID;
}

NumberStatus number_parse(const char *text, DecimalMark mark, TypedNumber *number) {
    NumberStatus status = number_read(text, mark, number);
    return *number->rest ? NUMBER_INVALID : status;
}

DecimalMark number_clue(const char *text) {
    Digits digits = {0};
    gboolean bracket = FALSE;
    const char *currency = NULL;
    take_opening(&text, &bracket, &currency);
    if (!take_digits(&text, &digits) || digits.groups == 1)
        return DECIMAL_UNKNOWN;
    gboolean whole = are_thousands(&digits, digits.groups), decimal = ends_in_decimals(&digits);
    char last = digits.marks[digits.groups - 1];
    if (whole == decimal || last == ' ')
        return DECIMAL_UNKNOWN;
    return (last == ',') == decimal ? DECIMAL_COMMA : DECIMAL_POINT;
}

const char *number_scan(const char *text, double *value) {
    static const double tens[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const char *at = text + (*text == '-' || *text == '+');
    guint64 whole = 0;
    int count = 0, decimals = 0;
    for (; g_ascii_isdigit(*at); at++, count++)
        whole = whole * 10 + (guint64)(*at - '0');
    if (*at == '.' && g_ascii_isdigit(at[1]))
        for (at++; g_ascii_isdigit(*at); at++, count++, decimals++)
            whole = whole * 10 + (guint64)(*at - '0');
    if (!count)
        return NULL;
    gboolean has_exponent = (*at == 'e' || *at == 'E') && g_ascii_isdigit(at[1 + (at[1] == '-' || at[1] == '+')]);
    /* Both terms are exact, so one division rounds correctly. */
    if (!has_exponent && count < (int)G_N_ELEMENTS(tens)) {
        *value = (*text == '-' ? -1 : 1) * (double)whole / tens[decimals];
        return at;
    }
    char *end = NULL;
    double read = g_ascii_strtod(text, &end);
    if (!isfinite(read))
        return NULL;
    *value = read;
    return end;
}
