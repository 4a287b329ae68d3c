/* Finds labelled values and time stamps in a line, without regular expressions. */
#include "ingest/logs/fields.h"

#include "base/number.h"

#include <string.h>

const char *field_after(const char *text, const char *label) {
    const char *at = text ? strstr(text, label) : NULL;
    if (!at)
        return NULL;
    at += strlen(label);
    while (*at == ' ' || *at == ':' || *at == '=' || *at == '"' || *at == '\'' || *at == '\t')
        at++;
    return at;
}

static gboolean is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static gboolean is_thousands(const char *at) {
    return at[0] == ',' && is_digit(at[1]) && is_digit(at[2]) && is_digit(at[3]) && !is_digit(at[4]);
}

const char *field_scan(const char *text, double *number) {
    const char *end = text ? number_scan(text, number) : NULL;
    if (!end || !is_thousands(end) || end - text > 3 || *text == '0' || memchr(text, '.', end - text))
        return end;
    while (is_thousands(end)) {
        double group = 0;
        end = number_scan(end + 1, &group);
        if (!end)
            return NULL;
        *number = *number * 1000 + copysign(group, *number);
    }
    return end;
}

double field_number(const char *text, const char *label) {
    double number = NAN;
    return field_scan(field_after(text, label), &number) ? number : NAN;
}

double field_number_before(const char *text, const char *label) {
    const char *end = strstr(text, label);
    if (!end || end == text)
        return NAN;
    const char *start = end - 1;
    while (start > text && (is_digit(start[-1]) || start[-1] == ',' || start[-1] == '.'))
        start--;
    double number = NAN;
    return field_scan(start, &number) ? number : NAN;
}

const char *field_text(const char *text, const char *label, const char *stop) {
    const char *start = field_after(text, label);
    if (!start)
        return NULL;
    const char *end = strstr(start, stop);
    g_autofree char *value = g_utf8_make_valid(start, end ? end - start : -1);
    return *g_strstrip(value) ? intern(value) : NULL;
}

double field_elapsed_s(const char *at) {
    double days_s = 0;
    double seconds = NAN;
    const char *end = field_scan(at, &seconds);
    if (end && g_str_has_prefix(end, " day")) {
        days_s = seconds * 86400;
        end = field_scan(field_after(end, ","), &seconds);
    }
    while (end && *end == ':') {
        double part = 0;
        end = field_scan(end + 1, &part);
        seconds = seconds * 60 + part;
    }
    return end ? days_s + seconds : NAN;
}

FieldSpan field_spelt_time(const char *at) {
    static const char units[] = "dhms";
    static const double unit_s[] = {86400, 3600, 60, 1};
    FieldSpan span = {NAN};
    for (double count = 0; (at = field_scan(at, &count)) && *at && strchr(units, *at) && !g_ascii_isalpha(at[1]);
         at += 1 + (at[1] == ' ' || at[1] == ':')) {
        double tick_s = unit_s[strchr(units, *at) - units];
        span = (FieldSpan){field_either(span.seconds, 0) + count * tick_s, tick_s, span.parts + 1, at + 1};
    }
    return span;
}

double field_either(double first, double second) {
    return isnan(first) ? second : first;
}
