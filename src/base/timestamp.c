#include "base/timestamp.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

enum { MINUTE_S = 60, HOUR_S = 3600, DAY_S = 86400, NO_DAY = -1 };

#define EARLIEST_UNIX_TIME_S 1e8
#define LATEST_UNIX_TIME_S 1e11

/* RFC 5322's zones, and others that mean one thing only. */
static const struct {
    char name[5];
    int hours;
} named_zones[] = {{"UTC", 0},  {"GMT", 0},  {"Z", 0},    {"EST", -5}, {"EDT", -4},  {"CST", -6},
                   {"CDT", -5}, {"MST", -7}, {"MDT", -6}, {"PST", -8}, {"PDT", -7},  {"WET", 0},
                   {"WEST", 1}, {"CET", 1},  {"CEST", 2}, {"EET", 2},  {"EEST", 3},  {"MSK", 3},
                   {"SGT", 8},  {"HKT", 8},  {"JST", 9},  {"KST", 9},  {"AEST", 10}, {"AEDT", 11}};

static gboolean is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/* -1 unless they are all digits. */
static int digits_at(const char *at, int count) {
    int number = 0;
    for (int i = 0; i < count; i++) {
        if (!is_digit(at[i]))
            return -1;
        number = number * 10 + (at[i] - '0');
    }
    return number;
}

/* The day of the year-first date that ends at `end`. Years start in March here, which puts the leap day last. */
static int day_ending_at(const char *text, const char *end) {
    if (end - text < 8)
        return NO_DAY;
    int gap = end - text >= 10 && (end[-3] == '-' || end[-3] == '/');
    int year = digits_at(end - 8 - 2 * gap, 4), month = digits_at(end - 4 - gap, 2), day = digits_at(end - 2, 2);
    if (year < 1970 || year > 2200 || month < 1 || month > 12 || day < 1 ||
        (day > 28 && day > g_date_get_days_in_month(month, year)))
        return NO_DAY;
    year -= month <= 2;
    return year * 365 + year / 4 - year / 100 + year / 400 + (153 * ((month + 9) % 12) + 2) / 5 + day - 719469;
}

/* Reads 9:05, 09:05:07,25 or 9:05 PM. Returns what follows, or NULL. */
static const char *read_time_of_day(const char *at, Timestamp *stamp) {
    int width = is_digit(at[0]) && is_digit(at[1]) ? 2 : 1;
    int hour = digits_at(at, width), minute = hour >= 0 && at[width] == ':' ? digits_at(at + width + 1, 2) : -1;
    if (minute < 0)
        return NULL;
    at += width + 3;
    int second = *at == ':' ? digits_at(at + 1, 2) : 0;
    if (hour > 24 || minute > 59 || second < 0 || second > 60)
        return NULL;
    double fraction = 0, worth = 1;
    stamp->has_fraction = *at == ':' && (at[3] == '.' || at[3] == ',') && is_digit(at[4]);
    for (at += *at == ':' ? 3 + stamp->has_fraction : 0; stamp->has_fraction && is_digit(*at); at++)
        fraction += (*at - '0') * (worth /= 10);
    const char *word = at + (*at == ' ');
    char half = (char)(*word | 0x20);
    if ((half == 'a' || half == 'p') && (word[1] | 0x20) == 'm' && !g_ascii_isalpha(word[2]) && hour <= 12) {
        hour = hour % 12 + 12 * (half == 'p');
        at = word + 2;
    }
    stamp->seconds = hour * HOUR_S + minute * MINUTE_S + second + fraction;
    return at;
}

/* Reads +0530 or -08:00, and where `may_be_short`, +02 or +2. Returns what follows, or NULL. */
static const char *read_offset(const char *at, gboolean may_be_short, int *offset_s) {
    if ((*at != '+' && *at != '-') || !is_digit(at[1]))
        return NULL;
    int width = is_digit(at[2]) ? 2 : 1, hours = digits_at(at + 1, width);
    const char *rest = at + 1 + width;
    int minutes = digits_at(rest + (*rest == ':'), 2);
    rest += minutes < 0 ? 0 : 2 + (*rest == ':');
    if (hours > 14 || (minutes < 0 ? !may_be_short : minutes % 15 != 0) || is_digit(*rest) || *rest == ':')
        return NULL;
    *offset_s = (*at == '-' ? -1 : 1) * (hours * HOUR_S + MAX(minutes, 0) * MINUTE_S);
    return rest;
}

/* Returns what follows the zone, or NULL where there is none. */
static const char *read_zone(const char *at, int *offset_s) {
    const char *word = at + (*at == ' ');
    gsize length = 0;
    while (word[length] >= 'A' && word[length] <= 'Z')
        length++;
    if (length == 0)
        return read_offset(word, word == at, offset_s);
    if (length >= sizeof named_zones[0].name || g_ascii_isalnum(word[length]))
        return NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(named_zones); i++) {
        if (named_zones[i].name[0] != *word || named_zones[i].name[length] ||
            memcmp(named_zones[i].name, word, length) != 0)
            continue;
        *offset_s = named_zones[i].hours * HOUR_S;
        const char *rest = *offset_s == 0 ? read_offset(word + length, TRUE, offset_s) : NULL;
        return rest ? rest : word + length;
    }
    return NULL;
}

static Timestamp on_day(Timestamp stamp, int day, int offset_s, GTimeZone *zone) {
    stamp.has_date = day != NO_DAY;
    stamp.has_zone &= stamp.has_date;
    if (!stamp.has_date)
        return stamp;
    stamp.seconds += (double)day * DAY_S - offset_s;
    if (zone && !stamp.has_zone) {
        gint64 local_s = (gint64)stamp.seconds;
        stamp.seconds -= g_time_zone_get_offset(zone, g_time_zone_adjust_time(zone, G_TIME_TYPE_DAYLIGHT, &local_s));
        stamp.has_zone = TRUE;
    }
    return stamp;
}

/* The date that is written before a time. In C's "Mon Apr 14 12:55:43 2025" its year comes after. */
static int find_day(const char *text, const char *end, const char *after, TimestampStyle *style) {
    while (end > text && strchr(" T_,", end[-1]))
        end--;
    int day = day_ending_at(text, end);
    if (day != NO_DAY || end == text)
        return day;
    char date[sizeof style->last_date];
    const char *year = g_ascii_isalpha(*text) ? after + strcspn(after, G_CSET_DIGITS) : "";
    g_snprintf(date, sizeof date, "%.*s %.4s", (int)(end - text), text, year);
    if (strcmp(date, style->last_date) == 0)
        return style->last_day;
    g_strlcpy(style->last_date, date, sizeof date);
    if (!g_str_is_ascii(date) || date_parse(date, style->order, &style->last_day) != DATE_OK)
        style->last_day = NO_DAY;
    return style->last_day;
}

static Timestamp parse_without_time(const char *text, TimestampStyle *style) {
    double seconds = NAN;
    const char *end = number_scan(text, &seconds);
    if (end && !*end && seconds >= EARLIEST_UNIX_TIME_S) {
        while (seconds > LATEST_UNIX_TIME_S)
            seconds /= 1e3;
        return (Timestamp){seconds, TRUE, seconds != floor(seconds), TRUE};
    }
    int day = find_day(text, text + strlen(text), "", style);
    return day == NO_DAY ? (Timestamp){NAN} : on_day((Timestamp){0}, day, 0, style->zone);
}

Timestamp timestamp_parse(const char *text, TimestampStyle *style) {
    TimestampStyle none = {0};
    style = style ? style : &none;
    const char *time = strchr(text, ':');
    if (!time)
        return parse_without_time(text, style);
    for (int digits = 0; digits < 2 && time > text && is_digit(time[-1]); digits++)
        time--;
    Timestamp stamp = {NAN};
    const char *after = read_time_of_day(time, &stamp);
    if (!after)
        return (Timestamp){NAN};
    int offset_s = 0;
    const char *after_zone = read_zone(after, &offset_s);
    stamp.has_zone = after_zone != NULL;
    return on_day(stamp, find_day(text, time, after_zone ? after_zone : after, style), offset_s, style->zone);
}

Timestamp timestamp_find(const char *line, const char *end) {
    for (gssize from = end - line - 8; from >= 0; from--) {
        const char *at = line + from;
        Timestamp stamp = {NAN};
        const char *after = at[2] == ':' && at[5] == ':' ? read_time_of_day(at, &stamp) : NULL;
        if (!after)
            continue;
        int offset_s = 0;
        stamp.has_zone = read_zone(after, &offset_s) != NULL;
        return on_day(stamp, from > 0 ? day_ending_at(line, at - 1) : NO_DAY, offset_s, NULL);
    }
    return (Timestamp){NAN};
}
