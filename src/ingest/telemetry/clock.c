#include "ingest/telemetry/clock.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

#define DAY_S 86400.0
#define LATEST_UNIX_TIME_S 1e11

static double read_count(const char *text) {
    TypedNumber number;
    if (number_parse(text, strchr(text, '.') ? DECIMAL_POINT : DECIMAL_UNKNOWN, &number) == NUMBER_INVALID)
        return NAN;
    double time_s = number.value;
    while (time_s > LATEST_UNIX_TIME_S) /* it is in ms, us or ns */
        time_s /= 1e3;
    return time_s;
}

double clock_read(Clock *clock, const char *text) {
    if (!strchr(text, ':'))
        return read_count(text);
    Timestamp stamp = timestamp_parse(text, &clock->style);
    if (isnan(stamp.seconds)) {
        const char *time = strchr(text, ':');
        for (int digits = 0; digits < 2 && time > text && g_ascii_isdigit(time[-1]); digits++)
            time--;
        stamp = timestamp_parse(time, NULL);
    }
    if (isnan(stamp.seconds))
        return NAN;
    clock->dateless |= !stamp.has_date;
    if (clock->dateless)
        stamp.seconds += DAY_S * ceil((clock->last_s - DAY_S / 2 - stamp.seconds) / DAY_S) * (clock->last_s != 0);
    clock->last_s = stamp.seconds;
    return stamp.seconds;
}
