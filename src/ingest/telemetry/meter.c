/* The means, peaks, trace and findings of GPU telemetry. */
#include "ingest/telemetry/meter.h"

#include "base/text.h"
#include "ingest/proof/proof.h"
#include "ingest/telemetry/trace.h"

#include <math.h>
#include <string.h>

enum { MOST_DEVICES = 200000, MOST_WATTS = 10000, FEW_ROWS = 3, MOST_PARTS = 8, MOST_NAMED = 3 };

#define MOST_MEMORY_MIB 1e8
#define MOST_DIE_MEMORY_MIB 65536
#define IDLE_SHARE_OF_PEAK (1.0 / 3)
#define IDLE_SHARE_OF_LIMIT 0.2
#define IDLE_BUSY_PERCENT 5
#define IDLE_EFFECT 1.05

typedef struct {
    guint64 count;
    double sum;
} Tally;

typedef struct {
    Tally tally;
    double most;
    Place place; /* of the most */
} Summary;

typedef struct {
    guint64 sweep; /* the last that it was in */
    double most_w;
    guint64 samples;
    guint64 slowed;
    guint64 zeros; /* readings of 0 W */
    Place first_zero;
} Device;

struct Meter {
    Reading *reading;
    GHashTable *devices; /* text to Device * */
    guint64 samples;
    guint64 rejected;
    gboolean lists_parts;
    gboolean has_secondary_die;
    guint parts; /* of one board, once all is read */
    Place first_place, last_place, rejected_place, name_place;
    char *name;
    char *other_name;
    double first_s, last_s;
    Summary gauges[GAUGE_COUNT];
    Tally by_watt[MOST_WATTS + 1];
    guint64 sweep; /* a sweep lasts until some GPU is read again */
    Tally sweep_power;
    double sweep_s, trace_start_s, traced_s;
    Trace *trace;
};

Snapshot snapshot_at(Place place) {
    Snapshot snapshot = {.time_s = NAN, .place = place};
    for (int i = 0; i < GAUGE_COUNT; i++)
        snapshot.gauges[i] = NAN;
    return snapshot;
}

Meter *meter_new(Reading *reading) {
    Meter *meter = g_new0(Meter, 1);
    meter->reading = reading;
    meter->devices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    meter->first_s = meter->last_s = meter->trace_start_s = meter->traced_s = NAN;
    meter->sweep = 1;
    meter->trace = trace_new();
    for (int i = 0; i < GAUGE_COUNT; i++)
        meter->gauges[i].most = NAN;
    return meter;
}

void meter_free(Meter *meter) {
    g_hash_table_unref(meter->devices);
    trace_free(meter->trace);
    g_free(meter->name);
    g_free(meter->other_name);
    g_free(meter);
}

void meter_expect_parts(Meter *meter) {
    meter->lists_parts = TRUE;
}

void meter_reject(Meter *meter, Place place) {
    if (!meter->rejected++)
        meter->rejected_place = place;
}

static void count(Tally *tally, double number) {
    tally->count++;
    tally->sum += number;
}

static double mean(Tally tally) {
    return tally.count ? tally.sum / (double)tally.count : NAN;
}

static void end_sweep(Meter *meter) {
    if (meter->sweep_power.count && !(meter->sweep_s < meter->traced_s)) {
        if (isnan(meter->trace_start_s))
            meter->trace_start_s = meter->sweep_s;
        trace_add(meter->trace, round((meter->sweep_s - meter->trace_start_s) * 1e3) / 1e3, mean(meter->sweep_power));
        meter->traced_s = meter->sweep_s;
    }
    meter->sweep_power = (Tally){0};
    meter->sweep++;
}

static Device *find_device(Meter *meter, const char *key) {
    Device *device = key ? g_hash_table_lookup(meter->devices, key) : NULL;
    if (key && !device && g_hash_table_size(meter->devices) < MOST_DEVICES) {
        device = g_new(Device, 1);
        *device = (Device){0, NAN};
        g_hash_table_insert(meter->devices, g_strdup(key), device);
    }
    return device;
}

/* Drivers mark a missing value with 0 or with a huge number. */
static gboolean is_reading(Gauge gauge, double number) {
    switch (gauge) {
    case GAUGE_POWER_W:
    case GAUGE_LIMIT_W:
        return number > 0 && number <= MOST_WATTS;
    case GAUGE_MEMORY_TOTAL_MIB:
        return number > 0 && number <= MOST_MEMORY_MIB;
    case GAUGE_MEMORY_USED_MIB:
        return number >= 0 && number <= MOST_MEMORY_MIB;
    default:
        return number >= 0 && number <= 100;
    }
}

static void add_name(Meter *meter, const Snapshot *snapshot) {
    if (snapshot->name && !meter->name) {
        meter->name = g_strdup(snapshot->name);
        meter->name_place = snapshot->place;
    } else if (snapshot->name && !meter->other_name && !text_is(snapshot->name, meter->name)) {
        meter->other_name = g_strdup(snapshot->name);
    }
}

static void add_power(Meter *meter, Device *device, const Snapshot *snapshot) {
    double power_w = snapshot->gauges[GAUGE_POWER_W];
    count(&meter->by_watt[(int)power_w], power_w);
    if (device)
        device->most_w = fmax(device->most_w, power_w);
    if (isnan(snapshot->time_s))
        return;
    if (!meter->sweep_power.count)
        meter->sweep_s = snapshot->time_s;
    count(&meter->sweep_power, power_w);
}

/* Whether 0 W is a fault or a secondary die shows only once all is read. */
static void add_bad_power(Meter *meter, Device *device, const Snapshot *snapshot) {
    if (!meter->lists_parts || !device || snapshot->gauges[GAUGE_POWER_W] != 0)
        meter_reject(meter, snapshot->place);
    else if (!device->zeros++)
        device->first_zero = snapshot->place;
}

/* Devices that never give a power are parts of those that do, if there are as many for each. */
static void join_parts(Meter *meter) {
    g_autoptr(GList) devices = g_hash_table_get_values(meter->devices);
    guint boards = 0, listed = g_hash_table_size(meter->devices);
    for (const GList *each = devices; each; each = each->next)
        boards += !isnan(((const Device *)each->data)->most_w);
    /* Of just two, one may simply be silent. */
    gboolean has_dies = meter->has_secondary_die || (meter->name && strstr(meter->name, "MI2"));
    gboolean are_parts = meter->lists_parts && boards && listed % boards == 0 && (listed > 2 || has_dies);
    meter->parts = are_parts && listed / boards <= MOST_PARTS ? listed / boards : 1;
    for (const GList *each = devices; each; each = each->next) {
        const Device *device = each->data;
        if (meter->parts > 1 && isnan(device->most_w)) {
            meter->samples -= device->samples;
        } else if (device->zeros) {
            if (!meter->rejected || device->first_zero.line < meter->rejected_place.line)
                meter->rejected_place = device->first_zero;
            meter->rejected += device->zeros;
        }
    }
}

void meter_add(Meter *meter, const Snapshot *snapshot) {
    if (!meter->samples++)
        meter->first_place = snapshot->place;
    if (!isnan(snapshot->time_s) && !(snapshot->time_s < meter->last_s))
        meter->last_place = snapshot->place;
    meter->first_s = fmin(meter->first_s, snapshot->time_s);
    meter->last_s = fmax(meter->last_s, snapshot->time_s);
    add_name(meter, snapshot);
    meter->has_secondary_die |= snapshot->is_secondary_die;
    Device *device = find_device(meter, snapshot->device);
    if (!device || device->sweep == meter->sweep)
        end_sweep(meter);
    if (device) {
        device->sweep = meter->sweep;
        device->samples++;
        device->slowed += snapshot->gauges[GAUGE_SLOWED] > 0;
    }
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
        double number = snapshot->gauges[gauge];
        Summary *summary = &meter->gauges[gauge];
        if (!is_reading(gauge, number)) {
            if (gauge == GAUGE_POWER_W && !isnan(number))
                add_bad_power(meter, device, snapshot);
            continue;
        }
        count(&summary->tally, number);
        if (!(number <= summary->most)) {
            summary->most = number;
            summary->place = snapshot->place;
        }
        if (gauge == GAUGE_POWER_W)
            add_power(meter, device, snapshot);
    }
}

static void set_most(Record *record, const char *key, const Summary *summary) {
    record_set_number(record, key, summary->most, summary->place);
}

static guint count_idle_devices(const Meter *meter, double threshold_w) {
    guint idle = 0;
    GHashTableIter devices;
    gpointer device = NULL;
    g_hash_table_iter_init(&devices, meter->devices);
    while (g_hash_table_iter_next(&devices, NULL, &device))
        idle += ((const Device *)device)->most_w < threshold_w;
    return idle;
}

static gboolean is_idle_throughout(const Meter *meter) {
    const Summary *busy = &meter->gauges[GAUGE_BUSY_PERCENT];
    if (busy->tally.count)
        return busy->most < IDLE_BUSY_PERCENT;
    return meter->gauges[GAUGE_POWER_W].most < IDLE_SHARE_OF_LIMIT * meter->gauges[GAUGE_LIMIT_W].most;
}

static void check_idle(const Meter *meter, Record *record) {
    const Summary *power = &meter->gauges[GAUGE_POWER_W];
    const char *file = meter->reading->file;
    if (is_idle_throughout(meter)) {
        record_set_text(record, "idle", "yes", meter->first_place);
        finding_advise(findings_add(record->findings, "idle-gpus", SEVERITY_WARNING, file, meter->first_place,
                                    "No GPU was at work in any reading of %s, so its %s W is idle power and would "
                                    "understate a job's energy.",
                                    file, say_fixed(mean(power->tally), 0)),
                       "Capture telemetry while the benchmark runs.");
        return;
    }
    int threshold_w = (int)(power->most * IDLE_SHARE_OF_PEAK);
    Tally busy = {0};
    for (int watts = threshold_w; watts <= MOST_WATTS; watts++) {
        busy.count += meter->by_watt[watts].count;
        busy.sum += meter->by_watt[watts].sum;
    }
    if (mean(busy) < IDLE_EFFECT * mean(power->tally))
        return;
    Fact *fact = record_set_number(record, "busy_power_w", mean(busy), meter->first_place);
    fact->note = text_intern("mean of the readings of %d W or more", threshold_w);
    guint idle = count_idle_devices(meter, threshold_w);
    finding_advise(
        findings_add(record->findings, "idle-gpus", SEVERITY_WARNING, file, meter->first_place,
                     "%s of the %s power readings in %s are under a third of the peak%s. They lower the mean from %s W "
                     "to the %s W that is used.",
                     say_fixed((double)(power->tally.count - busy.count), 0), say_fixed((double)power->tally.count, 0),
                     file, idle ? text_intern(", including every reading of %u GPU%s", idle, idle == 1 ? "" : "s") : "",
                     say_fixed(mean(busy), 0), say_fixed(mean(power->tally), 0)),
        "If they are not part of the job, trim the log or set gpu_w on the run.");
}

static void report_power(Meter *meter, Record *record) {
    const Summary *power = &meter->gauges[GAUGE_POWER_W];
    if (!power->tally.count) {
        finding_advise(findings_add(record->findings, "missing-input", SEVERITY_NOTE, meter->reading->file,
                                    meter->first_place, "%s has no power reading, so it says nothing of energy.",
                                    meter->reading->file),
                       "Log the power draw too, or set gpu_w on the run.");
        return;
    }
    Fact *fact = record_set_number(record, "mean_power_w", mean(power->tally), meter->first_place);
    fact->note = power->tally.count == 1
                     ? intern("a single reading")
                     : text_intern("per GPU: the mean of all %s readings", say_fixed((double)power->tally.count, 0));
    set_most(record, "max_power_w", power);
    check_idle(meter, record);
    end_sweep(meter);
    if (!(meter->traced_s > meter->trace_start_s))
        return;
    static const SeriesColumn columns[] = {{"time_s", "Time", UNIT_SECONDS}, {"gpu_w", "Power", UNIT_WATTS}};
    g_ptr_array_add(record->traces,
                    trace_series(meter->trace, "power", "Mean power of a GPU", columns, meter->first_place));
}

/* A device's key is its index, its UUID and its host, each on a line, or as many of those as there are. */
static char *describe_slowed(const char *key, const Device *device) {
    g_auto(GStrv) parts = g_strsplit(key, "\n", 3);
    guint count = g_strv_length(parts);
    const char *name = count > 1 && !*parts[0] ? parts[1] : count > 0 ? parts[0] : "";
    const char *host = count > 2 ? parts[2] : "";
    g_autofree char *text =
        g_strdup_printf("%s%s%s%s in %s of its %s", g_ascii_isdigit(*name) ? "GPU " : "", name, *host ? " of " : "",
                        host, say_fixed((double)device->slowed, 0), say_fixed((double)device->samples, 0));
    return g_utf8_make_valid(text, -1);
}

/* A sentence to add where only some GPUs were slowed, and few enough to name; else "". */
static const char *name_slowed_devices(const Meter *meter) {
    g_autoptr(GPtrArray) slowed = g_ptr_array_new_with_free_func(g_free);
    GList *keys = g_list_sort(g_hash_table_get_keys(meter->devices), (GCompareFunc)g_strcmp0);
    for (const GList *key = keys; key && slowed->len <= MOST_NAMED; key = key->next) {
        const Device *device = g_hash_table_lookup(meter->devices, key->data);
        if (device->slowed)
            g_ptr_array_add(slowed, describe_slowed(key->data, device));
    }
    g_list_free(keys);
    if (slowed->len == 0 || slowed->len > MOST_NAMED || slowed->len == g_hash_table_size(meter->devices))
        return "";
    g_autofree char *list = text_list(slowed, "and");
    return text_intern(" That was %s readings, and no other GPU.", list);
}

static void report_throttling(const Meter *meter, Record *record) {
    const Summary *slowed = &meter->gauges[GAUGE_SLOWED];
    const Summary *capped = &meter->gauges[GAUGE_CAPPED];
    if (!slowed->tally.count && !capped->tally.count)
        return;
    const Summary *worst = slowed->most > 0 || !capped->tally.count ? slowed : capped;
    record_set_text(record, "throttled", worst->most > 0 ? "yes" : "no", worst->place);
    record_set_number(record, "slowed_share", mean(slowed->tally), slowed->place);
    if (worst->most > 0)
        finding_advise(findings_add(record->findings, "throttled", worst == slowed ? SEVERITY_WARNING : SEVERITY_NOTE,
                                    meter->reading->file, worst->place, "In %s of %s readings a GPU was %s%s",
                                    say_fixed(worst->tally.sum, 0), say_fixed((double)worst->tally.count, 0),
                                    worst == slowed
                                        ? "slowed by heat or by its power supply, so the run may understate healthy "
                                          "hardware."
                                        : "held at its power limit, which is usual at full load.",
                                    worst == slowed ? name_slowed_devices(meter) : ""),
                       "%s",
                       worst == slowed ? "Ask the provider about cooling and power."
                                       : "Check that the limit has not been set below the GPU's rating.");
}

static void report_devices(const Meter *meter, Record *record) {
    if (g_hash_table_size(meter->devices))
        record_set_number(record, "gpus", (double)g_hash_table_size(meter->devices) / meter->parts, meter->first_place);
    if (!meter->other_name) {
        record_set_text(record, "device_name", meter->name, meter->name_place);
        return;
    }
    finding_advise(
        findings_add(record->findings, "conflict", SEVERITY_WARNING, meter->reading->file, meter->name_place,
                     "The readings are from more than one kind of GPU (%s and %s), and the mean power mixes them.",
                     value_text(meter->name).text, value_text(meter->other_name).text),
        "Log only the GPUs that the job uses.");
}

/* Each of two dies has memory of its own. Partitions may share theirs, so then nothing is said of it. */
static void report_parts(const Meter *meter, Record *record) {
    record_set_number(record, "parts_per_gpu", meter->parts, meter->first_place);
    Fact *memory = record_fact(record, "memory_total_mib");
    record_remove(record, "memory_used_max_mib");
    if (memory && meter->parts == 2 && memory->value.number <= MOST_DIE_MEMORY_MIB) {
        memory->value.number *= 2;
        memory->note = intern("both dies together");
    } else {
        record_remove(record, "memory_total_mib");
    }
    proof_note(
        meter->reading, EVIDENCE_USED, record, meter->first_place,
        "Only one in %u of the devices listed gives a power, so they are dies or partitions, and each power is a "
        "whole board's. Boards are counted as GPUs.",
        meter->parts);
}

void meter_finish(Meter *meter) {
    Reading *reading = meter->reading;
    join_parts(meter);
    if (!meter->samples) {
        if (!reading->reason)
            reading->reason = intern("It looks like GPU telemetry but holds no whole reading. Let the logger "
                                     "run for the length of the benchmark.");
        return;
    }
    /* Such as a training log that starts with one query of its GPUs. */
    if (meter->rejected > MAX(meter->samples, FEW_ROWS)) {
        reading->reason = intern("It has some GPU telemetry, but most of its lines do not fit the header. Log "
                                 "telemetry to a file of its own, with one column for each name.");
        return;
    }
    Record *record = reading_add(reading, "telemetry", meter->first_place);
    report_devices(meter, record);
    record_set_number(record, "samples", (double)meter->samples, meter->first_place);
    if (meter->last_s > meter->first_s)
        record_set_number(record, "duration_s", round((meter->last_s - meter->first_s) * 1e3) / 1e3, meter->last_place);
    report_power(meter, record);
    set_most(record, "power_limit_w", &meter->gauges[GAUGE_LIMIT_W]);
    set_most(record, "memory_total_mib", &meter->gauges[GAUGE_MEMORY_TOTAL_MIB]);
    set_most(record, "memory_used_max_mib", &meter->gauges[GAUGE_MEMORY_USED_MIB]);
    if (meter->parts > 1)
        report_parts(meter, record);
    report_throttling(meter, record);
    if (meter->rejected) {
        g_autofree char *where = place_describe(meter->rejected_place);
        findings_add(record->findings, "unreadable-rows", SEVERITY_WARNING, reading->file, meter->rejected_place,
                     "%s left out as cut short, damaged or impossible, starting at %s. The figures cover the rest.",
                     meter->rejected == 1 ? "One reading was"
                                          : text_intern("%s readings were", say_fixed((double)meter->rejected, 0)),
                     where);
    }
}
