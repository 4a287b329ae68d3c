#include "ingest/tables/quotes/periods.h"

#include "base/text.h"

#include <string.h>

#define MONTH_NAME "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?"
#define NUMERIC_DATE "\\d{1,2} ?[/.-] ?\\d{1,2} ?[/.-] ?(?:\\d{4}|\\d\\d)"
#define DATE                                                                                                           \
    "(?<![\\d.-])(\\d{4}[-/]\\d\\d?[-/]\\d\\d?|" NUMERIC_DATE "|\\d\\d?(?:st|nd|rd|th)?[ -]" MONTH_NAME                \
    "[ ,-]+(?:\\d{4}|\\d\\d)|" MONTH_NAME " \\d\\d?(?:st|nd|rd|th)?,? \\d{4})(?!\\d)"
#define TIME_UNIT                                                                                                      \
    "(?:(?:business|working|calendar) )?(?:days?|weeks?|wks?|months?|mos?|years?|yrs?|y|tagen?|wochen?|monaten?|"      \
    "jahren?|jours|semaines|mois|ans)\\b"

double periods_count(const char *word) {
    static const struct {
        const char *words;
        double count;
    } counts[] = {{"one single", 1}, {"two dual", 2}, {"three", 3},  {"four quad", 4}, {"five", 5},
                  {"six", 6},        {"eight", 8},    {"ten", 10},   {"twelve", 12},   {"sixteen", 16},
                  {"thirty", 30},    {"sixty", 60},   {"ninety", 90}};
    if (!word || g_ascii_isdigit(*word))
        return word ? g_ascii_strtod(word, NULL) : NAN;
    for (guint i = 0; i < G_N_ELEMENTS(counts); i++)
        if (words_find(word, counts[i].words))
            return counts[i].count;
    return NAN;
}

Measure periods_basis(Paper *paper, const char *text) {
    const char *words = paper_capture(
        paper,
        "((?:(?:\\bper |\\bpro |/ ?)(?:gpu|card|node|server|instance|system|rack)[ /-]*(?:per |an? )?|\\bper |\\bpro "
        "|/ ?)"
        "(?:hours?|hrs?|h|months?|mo|mth|monat|years?|yr|annum|days?|weeks?)\\b(?: ?(?:per |/ ?)(?:gpu|node|server|"
        "instance)\\b)?|\\b(?:monthly|hourly|annually|monatlich)\\b)",
        text);
    Measure measure = measure_of(words ? words : "");
    if (!(measure.period_s > 0) && words)
        measure = measure_of(paper_keep(paper, "per %s", words));
    return (Measure){.period_s = measure.period_s, .scope = measure.scope};
}

double periods_days(Paper *paper, const char *text) {
    const char *length = paper_capture(paper, "\\b((?:\\d+\\.)?" COUNT_PATTERN "\\)?[ -]?" TIME_UNIT ")", text);
    if (!length)
        return NAN;
    double each = paper_matches(paper, "business|working", length)        ? 7.0 / 5
                  : paper_matches(paper, "(days?|tagen?|jours)$", length) ? 1
                  : paper_matches(paper, "(w\\w+|semaines)$", length)     ? 7
                  : paper_matches(paper, "(mos?|mon\\w+|mois)$", length)  ? DAYS_IN_MONTH
                                                                          : 365;
    g_autofree char *count = g_strndup(length, strcspn(length, " -"));
    return periods_count(count) * each;
}

double periods_months(double days) {
    return round(days / DAYS_IN_MONTH);
}

double periods_term(Paper *paper, const char *text, const char *label) {
    double months = periods_months(periods_days(paper, text));
    if (paper_matches(paper, "^\\d+(\\.0+)?$", text))
        months = g_ascii_strtod(text, NULL) * (words_find(label, "year years yrs") ? 12 : 1);
    return months >= 1 ? months : NAN;
}

/* Dates that can be read only one way decide. Failing those, an address in the United States or the currency does. */
static DateOrder find_order(Paper *paper) {
    DateOrder by_place = DATE_ORDER_UNKNOWN;
    for (guint i = 0; i < paper->lines->len; i++) {
        const char *text = paper_line(paper, i)->text;
        const char *date = paper_capture(paper, "(?<![\\d./-])(\\d\\d?/\\d\\d?/(?:\\d{4}|\\d\\d))\\b", text);
        if (date && date_clue(date))
            return date_clue(date);
        if (!by_place && paper_matches(paper, "(?-i)\\b[A-Z]{2},? +\\d{5}(-\\d{4})?\\b", text))
            by_place = DATE_MONTH_FIRST;
        else if (!by_place && paper_matches(paper, "(?-i)[€£₹]|\\b(EUR|GBP|CHF|AUD|INR)\\b", text))
            by_place = DATE_DAY_FIRST;
    }
    return by_place;
}

DateStatus periods_date(Paper *paper, const char *text, int *days) {
    const char *found = paper_capture(paper, DATE, text);
    if (!found)
        return DATE_INVALID;
    g_autoptr(GString) date = g_string_new(found);
    g_string_replace(date, paper_matches(paper, "\\pL", found) ? "." : " ", "", 0);
    DateStatus status = date_parse(date->str, DATE_ORDER_UNKNOWN, days);
    if (status == DATE_AMBIGUOUS && !paper->order_is_sought) {
        paper->order = find_order(paper);
        paper->order_is_sought = TRUE;
    }
    return status == DATE_AMBIGUOUS ? date_parse(date->str, paper->order, days) : status;
}

gboolean periods_coming_day(Paper *paper, const char *text, double from, int *days) {
    const char *named =
        paper_capture(paper,
                      "^\\D*?\\b(" MONTH_NAME " \\d\\d?(?:st|nd|rd|th)?|\\d\\d?(?:st|nd|rd|th)? " MONTH_NAME
                      "|\\d\\d?/\\d\\d?)(?![\\w/])",
                      text);
    if (!named || isnan(from))
        return FALSE;
    int year = 0, month = 0, day = 0;
    date_parts((int)from, &year, &month, &day);
    for (int later = 0; later < 2; later++) {
        const char *date = paper_keep(paper, "%s%c%d", named, strchr(named, '/') ? '/' : ' ', year + later);
        if (periods_date(paper, date, days) == DATE_OK && *days >= from)
            return *days - from <= 6 * DAYS_IN_MONTH;
    }
    return FALSE;
}

void periods_span(Paper *paper, const Passage *from, const Passage *to, double *start, double *end) {
    int days = 0;
    *start = from && periods_date(paper, from->text, &days) == DATE_OK ? (double)days : NAN;
    *end = to && periods_date(paper, to->text, &days) == DATE_OK ? (double)days : NAN;
    if (!from || !isnan(*start))
        return;
    *start = DAYS_IN_MONTH * (periods_count(paper_capture(paper, "^(?:months? ?|m)(\\d+)", from->text)) - 1);
    *end =
        DAYS_IN_MONTH * periods_count(paper_capture(paper, "^(?:months? ?|m)\\d+ ?(?:-|–|to) ?m?(\\d+)", from->text)) -
        1;
}
