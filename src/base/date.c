#include "base/date.h"

#include "base/text.h"

#include <string.h>

enum { EPOCH_JULIAN = 719163, FIRST_YEAR = 1970, LAST_YEAR = 2200 };

static const char *const month_names[] = {"January", "February", "March",     "April",   "May",      "June",
                                          "July",    "August",   "September", "October", "November", "December"};

typedef struct {
    int numbers[3];
    int widths[3];
    int count;
    int month; /* given by name */
    gboolean dotted;
} Pieces;

gboolean date_from_parts(int year, int month, int day, int *days) {
    if (year < FIRST_YEAR || year > LAST_YEAR || month < 1 || month > 12 || day < 1 || day > 31 ||
        !g_date_valid_dmy(day, month, year))
        return FALSE;
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, day, month, year);
    *days = (int)g_date_get_julian(&date) - EPOCH_JULIAN;
    return TRUE;
}

void date_parts(int days, int *year, int *month, int *day) {
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, CLAMP(days, 1 - EPOCH_JULIAN, 2000000) + EPOCH_JULIAN);
    *year = g_date_get_year(&date);
    *month = g_date_get_month(&date);
    *day = g_date_get_day(&date);
}

static gboolean take_word(const char *word, gsize length, Pieces *pieces) {
    g_autofree char *lower = g_ascii_strdown(word, (gssize)length);
    for (int i = 0; i < 12 && length >= 3 && !pieces->month; i++) {
        if (g_ascii_strncasecmp(month_names[i], word, length) == 0) {
            pieces->month = i + 1;
            return TRUE;
        }
    }
    return text_among(lower, "st nd rd th of mon tue wed thu fri sat sun monday tuesday wednesday thursday friday "
                             "saturday sunday");
}

static gboolean split(const char *text, Pieces *pieces) {
    g_autofree char *squeezed = text_squeeze(text);
    for (const char *at = squeezed; *at;) {
        gsize digits = strspn(at, "0123456789"), letters = 0;
        gboolean is_time = (at[digits] == ':' && digits) || (*at == 'T' && g_ascii_isdigit(at[1]));
        if (is_time)
            return pieces->count + (pieces->month > 0) == 3 || pieces->widths[0] == 8;
        while (g_ascii_isalpha(at[letters]))
            letters++;
        if (digits) {
            if (pieces->count == 3 || digits > 8)
                return FALSE;
            pieces->numbers[pieces->count] = (int)g_ascii_strtoll(at, NULL, 10);
            pieces->widths[pieces->count++] = (int)digits;
        } else if (letters ? !take_word(at, letters, pieces) : !strchr(" -/.,", *at)) {
            return FALSE;
        }
        pieces->dotted |= *at == '.';
        at += MAX(digits + letters, 1);
    }
    return pieces->count > 0;
}

static int full_year(const Pieces *pieces, int index) {
    return pieces->widths[index] == 2 ? 2000 + pieces->numbers[index] : pieces->numbers[index];
}

static DateStatus make(int year, int month, int day, int *days) {
    return date_from_parts(year, month, day, days) ? DATE_OK : DATE_INVALID;
}

static DateOrder proven_order(const Pieces *pieces) {
    if (pieces->month || pieces->count != 3 || pieces->widths[0] > 2)
        return DATE_ORDER_UNKNOWN;
    return pieces->numbers[0] > 12 ? DATE_DAY_FIRST : pieces->numbers[1] > 12 ? DATE_MONTH_FIRST : DATE_ORDER_UNKNOWN;
}

DateStatus date_parse(const char *text, DateOrder order, int *days) {
    Pieces pieces = {0};
    if (!split(text, &pieces))
        return DATE_INVALID;
    const int *n = pieces.numbers;
    gboolean year_first = pieces.widths[0] == 4;
    if (pieces.month && pieces.count == 1)
        return make(n[0], pieces.month, 1, days);
    if (pieces.month)
        return pieces.count == 2 ? make(full_year(&pieces, !year_first), pieces.month, n[year_first], days)
                                 : DATE_INVALID;
    if (pieces.count == 1)
        return make(n[0] / 10000, n[0] / 100 % 100, n[0] % 100, days);
    if (pieces.count == 2)
        return make(n[!year_first], n[year_first], 1, days);
    if (year_first)
        return make(n[0], n[1], n[2], days);
    if (proven_order(&pieces))
        order = proven_order(&pieces);
    else if (pieces.dotted || n[0] == n[1])
        order = DATE_DAY_FIRST;
    gboolean month_first = order == DATE_MONTH_FIRST;
    DateStatus status = make(full_year(&pieces, 2), n[!month_first], n[month_first], days);
    return status == DATE_OK && order == DATE_ORDER_UNKNOWN ? DATE_AMBIGUOUS : status;
}

DateOrder date_clue(const char *text) {
    Pieces pieces = {0};
    int days = 0;
    return split(text, &pieces) && date_parse(text, DATE_ORDER_UNKNOWN, &days) == DATE_OK ? proven_order(&pieces)
                                                                                          : DATE_ORDER_UNKNOWN;
}

const char *date_iso(int days) {
    int year, month, day;
    date_parts(days, &year, &month, &day);
    return text_intern("%04d-%02d-%02d", year, month, day);
}

const char *date_words(int days) {
    int year, month, day;
    date_parts(days, &year, &month, &day);
    return text_intern("%d %s %d", day, month_names[month - 1], year);
}

const char *date_month_words(int days) {
    int year, month, day;
    date_parts(days, &year, &month, &day);
    return text_intern("%.3s %d", month_names[month - 1], year);
}

int date_months_on(int days, int count) {
    int year = 0, month = 0, day = 0;
    date_parts(days, &year, &month, &day);
    int index = 12 * year + month - 1 + count;
    date_from_parts(index / 12, index % 12 + 1, 1, &days);
    return days;
}
