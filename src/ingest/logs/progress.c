/* Reads progress bars. */
#include "ingest/logs/progress.h"

#include <string.h>

static gboolean read_bar(const char *meter, Step *step) {
    const char *end = field_scan(field_after(meter, "|"), &step->number);
    end = end && *end == '/' ? field_scan(end + 1, &step->last_number) : NULL;
    if (!end || !g_str_has_prefix(end, " ["))
        return FALSE;
    step->stamp = (Timestamp){field_elapsed_s(end + 2)};
    double rate = NAN;
    const char *unit = field_scan(field_after(end, ","), &rate);
    if (unit && rate > 0 && (g_str_has_prefix(unit, "s/it") || g_str_has_prefix(unit, "s/step")))
        step->time_s = rate;
    else if (unit && rate > 0 && (g_str_has_prefix(unit, "it/s") || g_str_has_prefix(unit, "step/s")))
        step->time_s = 1 / rate;
    return !isnan(step->time_s);
}

gboolean progress_read(const char *text, Step *step) {
    const char *meter = strstr(text, "%|");
    if (meter)
        return read_bar(meter + 2, step);
    const char *counter = field_after(text, SWIFT_MARK);
    if (counter) {
        step->last_number = field_number(field_scan(counter, &step->number), "/");
        step->stamp = (Timestamp){field_spelt_time(field_after(text, "elapsed_time")).seconds};
        return !isnan(step->number) && !isnan(step->stamp.seconds);
    }
    step->number = field_number(text, "\"current_steps\"");
    step->last_number = field_number(text, "\"total_steps\"");
    step->stamp = (Timestamp){field_elapsed_s(field_after(text, "\"elapsed_time\""))};
    return !isnan(step->number) && !isnan(step->stamp.seconds);
}
