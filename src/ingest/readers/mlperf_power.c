/* MLPerf's power logs: Training's power/RESULT/node_N.txt and sw_N.txt, and the spl.txt of Inference's power analyser.
 * They measure a whole machine at the wall, so they give `system_power_w` and never a GPU's power. */
#include "base/number.h"
#include "base/text.h"
#include "base/timestamp.h"
#include "ingest/io/json_items.h"
#include "ingest/proof/proof.h"

#include <math.h>
#include <string.h>

#define EVENT_MARK ":::MLLOG"
#define STEADY_SHARE 0.75

typedef struct {
    guint64 samples;
    double first_s, last_s;
    double sum_w, joules, most_w;
    double efficiency;
    double switch_w;
    gboolean stopped;
    gboolean is_bounded; /* the log says when the measurement starts */
    Place place;
} Draw;

static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    gboolean is_training =
        strstr(text, EVENT_MARK) && (strstr(text, "\"power_reading\"") || strstr(text, "\"interconnect_power_est\""));
    return is_training || (strstr(text, "Time,") && strstr(text, ",Watts,") && strstr(text, ",Volts,") &&
                           strstr(text, ",Mark,"))
               ? PROBE_LIKELY
               : PROBE_NO;
}

/* As MLPerf scores it, a reading stands for the time since the one before. */
static void add_reading(Draw *draw, double time_s, double watts, Place place) {
    if (!(watts > 0) || draw->stopped)
        return;
    if (!draw->samples++)
        draw->place = place;
    draw->sum_w += watts;
    draw->most_w = fmax(draw->most_w, watts);
    draw->joules += time_s > draw->last_s ? watts * (time_s - draw->last_s) : 0;
    draw->first_s = isnan(draw->first_s) ? time_s : draw->first_s;
    draw->last_s = fmax(draw->last_s, time_s);
}

static void read_event(Draw *draw, const char *json, Place place) {
    JsonItem event = {json_tokener_parse(json), place, TRUE};
    const char *key = json_item_text(event, "/key");
    double time_s = json_item_number(event, "/time_ms") / 1e3, value = json_item_number(event, "/value");
    if (text_is(key, "power_measurement_start") && !draw->is_bounded) {
        *draw = (Draw){0,
                       time_s,
                       time_s,
                       .efficiency = draw->efficiency,
                       .switch_w = draw->switch_w,
                       .is_bounded = TRUE,
                       .place = place};
    } else if (text_is(key, "power_reading")) {
        add_reading(draw, time_s, value, place);
    } else if (text_is(key, "power_measurement_stop")) {
        draw->stopped = draw->samples > 0;
    } else if (text_is(key, "conversion_eff") && value > 0) {
        draw->efficiency = value;
    } else if (text_is(key, "interconnect_power_est") && value > 0) {
        draw->switch_w = value;
        draw->place = place;
    }
    json_object_put(event.object);
}

/* "Time,02-28-2026 10:00:01.500,Watts,6100.0,Volts,...". With several channels, the first watts are their sum. */
static void read_analyser_row(Draw *draw, const char *text, Place place) {
    const char *time = strstr(text, "Time,"), *watts = strstr(text, ",Watts,");
    double number = NAN;
    if (!time || !watts || watts - time < (int)strlen("Time,MM-DD-YYYY ") ||
        !number_scan(watts + strlen(",Watts,"), &number))
        return;
    time += strlen("Time,");
    g_autofree char *iso = g_strdup_printf("%.4s-%.5s%.*s", time + 6, time, (int)(watts - time - 10), time + 10);
    add_reading(draw, timestamp_parse(iso, NULL).seconds, number, place);
}

static void add_record(Reading *reading, const Draw *draw) {
    Record *record = reading_add(reading, "telemetry", draw->place);
    double duration_s = draw->last_s - draw->first_s;
    double mean_w = duration_s > 0 ? draw->joules / duration_s : draw->sum_w / (double)draw->samples;
    Fact *power = record_set_number(record, "system_power_w",
                                    (draw->samples ? mean_w : draw->switch_w) * draw->efficiency, draw->place);
    if (power)
        power->note = intern(draw->samples ? "a whole machine: the mean over time"
                                           : "a network switch: the submitter's estimate");
    if (!draw->samples)
        return;
    record_set_number(record, "samples", (double)draw->samples, draw->place);
    record_set_number(record, "duration_s", duration_s > 0 ? round(duration_s * 1e3) / 1e3 : NAN, draw->place);
    proof_note(reading, EVIDENCE_USED, record, draw->place,
               "The readings are a whole machine's draw, and not a GPU's.");
    if (!draw->is_bounded && mean_w < STEADY_SHARE * draw->most_w)
        proof_note(
            reading, EVIDENCE_DOUBT, record, draw->place,
            "The mean power is far under the peak, so the log may cover idle time before or after the benchmark.")
            ->advice = intern("To settle it, trim the log, or give the run 'system_power_w' in briefing.yaml.");
}

static void read_power(Input *input, Reading *reading) {
    static const char *const keywords[] = {"power_", "conversion_eff", ",Watts,", NULL};
    g_autoptr(Scanner) scanner = scanner_new(input, keywords);
    Draw draw = {.first_s = NAN, .last_s = NAN, .efficiency = 1};
    Line line;
    while (scanner_next(scanner, &line)) {
        const char *event = strstr(line.text, EVENT_MARK);
        if (event)
            read_event(&draw, event + strlen(EVENT_MARK), input_line(input, line.number));
        else if (strstr(line.text, ",Volts,"))
            read_analyser_row(&draw, line.text, input_line(input, line.number));
    }
    if (draw.samples || draw.switch_w > 0)
        add_record(reading, &draw);
    else
        reading->reason = "It is an MLPerf power log with no reading between its start and its stop.";
}

const Reader mlperf_power_reader = {"mlperf-power", "MLPerf power log", probe, read_power};
