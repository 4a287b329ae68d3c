/* Reads named values, with their units and their ways of being missing. */
#include "ingest/telemetry/fields.h"

#include "base/number.h"
#include "base/text.h"
#include "ingest/telemetry/clock.h"

#include <math.h>
#include <string.h>

/* NVML's bits: the power cap; and hardware slowdown, software and hardware thermal slowdown, and the power brake. */
enum { REASON_CAPPED = 0x4, REASONS_SLOWED = 0x8 | 0x20 | 0x40 | 0x80 };

enum { LEAST_MEMORY_MIB = 512 };

typedef struct {
    GString *text;
    Field field; /* its role is -1 until the snapshot has such a value */
} Slot;

struct Collector {
    Meter *meter;
    Clock clock;
    DecimalMark mark;
    Slot slots[ROLE_COUNT];
    GString *device;
    gboolean damaged;
    gboolean is_secondary_die;
};

typedef enum { KIND_NONE, KIND_POWER, KIND_MEMORY, KIND_SHARE } Kind;

typedef struct {
    const char *name;
    Kind kind;
    double scale; /* to watts or MiB */
} KnownUnit;

/* These tools all write MB and GB for MiB and GiB. A unit that is not known has no kind, and a scale of NaN. */
static KnownUnit find_unit(const char *name) {
    static const KnownUnit units[] = {
        {"W", KIND_POWER, 1},
        {"MiB", KIND_MEMORY, 1},
        {"%", KIND_SHARE, 1},
        {"MB", KIND_MEMORY, 1},
        {"watts", KIND_POWER, 1},
        {"watt", KIND_POWER, 1},
        {"mW", KIND_POWER, 1e-3},
        {"uW", KIND_POWER, 1e-6},
        {"kW", KIND_POWER, 1e3},
        {"GiB", KIND_MEMORY, 1024},
        {"GB", KIND_MEMORY, 1024},
        {"KiB", KIND_MEMORY, 1.0 / 1024},
        {"KB", KIND_MEMORY, 1.0 / 1024},
        {"B", KIND_MEMORY, 1.0 / (1024 * 1024)},
        {"bytes", KIND_MEMORY, 1.0 / (1024 * 1024)},
        {"pct", KIND_SHARE, 1},
        {"percent", KIND_SHARE, 1},
        {"ratio", KIND_SHARE, 100},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (g_ascii_strcasecmp(name, units[i].name) == 0)
            return units[i];
    return (KnownUnit){name, KIND_NONE, NAN};
}

static double unit_scale(const char *unit) {
    return find_unit(unit).scale;
}

static Kind kind_of(int role) {
    if (role == GAUGE_POWER_W || role == GAUGE_LIMIT_W)
        return KIND_POWER;
    if (role == GAUGE_MEMORY_TOTAL_MIB || role == GAUGE_MEMORY_USED_MIB)
        return KIND_MEMORY;
    return role == GAUGE_BUSY_PERCENT ? KIND_SHARE : KIND_NONE;
}

/* The scale of `plain` if it is one of the row's names, alone or with a unit of its kind after it; else 0. */
static double match_row(const FieldNames *row, const char *plain) {
    for (const char *name = row->names; name; name = strchr(name, ' ')) {
        const char *rest = plain;
        for (name += *name == ' '; *name == '_' || (*name && *name == *rest); name++)
            rest += *name != '_';
        if (*name && *name != ' ')
            continue;
        KnownUnit unit = find_unit(rest);
        if (!*rest || (unit.kind && unit.kind == kind_of(row->role)))
            return *rest ? unit.scale : 1;
    }
    return 0;
}

Field field_find(const FieldNames *table, const char *name) {
    char plain[80];
    size_t length = 0;
    const char *at = name;
    for (; *at && !strchr("[(", *at) && length < sizeof plain - 1; at++)
        if (g_ascii_isalnum(*at) || *at == '%')
            plain[length++] = g_ascii_tolower(*at);
    plain[length] = '\0';
    for (int i = 0; length && table[i].names; i++) {
        double scale = match_row(&table[i], plain);
        if (scale == 0)
            continue;
        if (!*at)
            return (Field){table[i].role, i, scale};
        g_autofree char *bracketed = g_strstrip(g_strndup(at + 1, strcspn(at + 1, "])")));
        KnownUnit unit = find_unit(bracketed);
        if (!unit.kind || !kind_of(table[i].role) || unit.kind == kind_of(table[i].role))
            return (Field){table[i].role, i, unit.scale};
    }
    return (Field){-1, 0, 1};
}

Collector *collector_new(Reading *reading) {
    Collector *collector = g_new0(Collector, 1);
    collector->meter = meter_new(reading);
    collector->device = g_string_new(NULL);
    for (int role = 0; role < ROLE_COUNT; role++)
        collector->slots[role] = (Slot){g_string_new(NULL), {-1}};
    return collector;
}

void collector_free(Collector *collector) {
    for (int role = 0; role < ROLE_COUNT; role++)
        g_string_free(collector->slots[role].text, TRUE);
    g_string_free(collector->device, TRUE);
    meter_free(collector->meter);
    g_free(collector);
}

static gboolean is_missing(const char *text) {
    if (!*text || *text == '[' || text_is(text, "-"))
        return TRUE;
    static const char *const starts[] = {"N/A", "#N/A", "nan", "null", "none", "Not Supported", "Unknown", "Requested"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts) && !g_ascii_isdigit(*text); i++)
        if (g_ascii_strncasecmp(text, starts[i], strlen(starts[i])) == 0)
            return TRUE;
    return FALSE;
}

static gboolean is_active(const char *text) {
    double number = 0;
    const char *end = number_scan(text, &number);
    if (end && !*end)
        return number > 0;
    return !g_ascii_strcasecmp(text, "active") || !g_ascii_strcasecmp(text, "throttled") ||
           !g_ascii_strcasecmp(text, "true");
}

void collector_put(Collector *collector, Field field, const char *text) {
    if (field.role < 0)
        return;
    Slot *slot = &collector->slots[field.role];
    gboolean missing = is_missing(text);
    collector->is_secondary_die |= missing && strcasestr(text, "secondary die");
    gboolean is_flag = field.role == GAUGE_SLOWED || field.role == GAUGE_CAPPED;
    if (slot->field.role >= 0 && slot->text->len &&
        (missing || (is_flag ? !is_active(text) : slot->field.rank <= field.rank)))
        return;
    slot->field = field;
    g_string_assign(slot->text, missing ? "" : text);
    if (!missing && field.role < GAUGE_COUNT && collector->mark == DECIMAL_UNKNOWN)
        collector->mark = number_clue(text);
}

static const char *text_of(const Collector *collector, int role) {
    const Slot *slot = &collector->slots[role];
    return slot->field.role >= 0 && slot->text->len ? slot->text->str : NULL;
}

static double read_amount(Collector *collector, const char *text, double scale) {
    double value = NAN;
    const char *unit = number_scan(text, &value);
    if (!unit || collector->mark == DECIMAL_COMMA || (*unit && (*unit != ' ' || isnan(unit_scale(unit + 1))))) {
        TypedNumber number;
        gboolean read = number_read(text, collector->mark, &number) != NUMBER_INVALID;
        value = !read ? NAN : number.percent ? number.value * 100 : number.value;
        unit = read ? number.rest : "";
    }
    unit += strspn(unit, " ");
    value *= *unit ? unit_scale(unit) : scale;
    collector->damaged |= isnan(value);
    return value;
}

/* `amd-smi monitor --csv` gives memory in GB, and with other options in MB, and names neither. No GPU has so few MB. */
static void settle_memory_unit(const Collector *collector, double *gauges) {
    const char *total = text_of(collector, GAUGE_MEMORY_TOTAL_MIB);
    if (!total || total[strspn(total, "0123456789.,")] || collector->slots[GAUGE_MEMORY_TOTAL_MIB].field.scale != 1 ||
        !(gauges[GAUGE_MEMORY_TOTAL_MIB] < LEAST_MEMORY_MIB))
        return;
    gauges[GAUGE_MEMORY_TOTAL_MIB] *= 1024;
    gauges[GAUGE_MEMORY_USED_MIB] *= 1024;
}

static void read_gauges(Collector *collector, double *gauges) {
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
        const char *text = text_of(collector, gauge);
        if (text && (gauge == GAUGE_SLOWED || gauge == GAUGE_CAPPED))
            gauges[gauge] = is_active(text);
        else if (text)
            gauges[gauge] = read_amount(collector, text, collector->slots[gauge].field.scale);
    }
    settle_memory_unit(collector, gauges);
    const char *reasons = text_of(collector, ROLE_REASONS);
    guint64 mask = reasons ? g_ascii_strtoull(reasons, NULL, g_str_has_prefix(reasons, "0x") ? 16 : 10) : 0;
    if (reasons && g_ascii_isdigit(*reasons) && mask <= G_MAXUINT16) {
        gauges[GAUGE_SLOWED] = fmax(gauges[GAUGE_SLOWED], (mask & REASONS_SLOWED) != 0);
        gauges[GAUGE_CAPPED] = fmax(gauges[GAUGE_CAPPED], (mask & REASON_CAPPED) != 0);
    }
    const char *memory = text_of(collector, ROLE_MEMORY);
    const char *slash = memory ? strchr(memory, '/') : NULL;
    double used = 0;
    double total = 0;
    const char *unit = slash ? number_scan(slash + 1 + strspn(slash + 1, " "), &total) : NULL;
    if (unit && number_scan(memory, &used)) {
        double scale = unit_scale(unit + strspn(unit, " "));
        gauges[GAUGE_MEMORY_USED_MIB] = used * scale;
        gauges[GAUGE_MEMORY_TOTAL_MIB] = total * scale;
    }
}

/* Any of these may be masked or may recur on another host, so all that there are go together. */
static const char *read_device(Collector *collector) {
    const char *index = text_of(collector, ROLE_INDEX);
    const char *uuid = text_of(collector, ROLE_UUID);
    const char *host = text_of(collector, ROLE_HOST);
    if (index && !g_ascii_isdigit(*index) && !g_str_has_prefix(index, "card") && !g_str_has_prefix(index, "GPU"))
        index = NULL;
    if (!index && !uuid)
        return NULL;
    g_string_assign(collector->device, index ? index : "");
    g_string_append(g_string_append_c(collector->device, '\n'), uuid ? uuid : "");
    return g_string_append(g_string_append_c(collector->device, '\n'), host ? host : "")->str;
}

static double read_time(Collector *collector) {
    const char *date = text_of(collector, ROLE_DATE);
    const char *time = text_of(collector, ROLE_TIME);
    if (!date || !time)
        return date || time ? clock_read(&collector->clock, time ? time : date) : NAN;
    g_autofree char *both = g_strconcat(date, " ", time, NULL);
    return clock_read(&collector->clock, both);
}

void collector_add(Collector *collector, Place place) {
    gboolean has_gauge = collector->slots[ROLE_MEMORY].field.role >= 0 || collector->slots[ROLE_OTHER].field.role >= 0;
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++)
        has_gauge |= collector->slots[gauge].field.role >= 0;
    Snapshot snapshot = snapshot_at(place);
    collector->damaged = FALSE;
    read_gauges(collector, snapshot.gauges);
    if (collector->damaged) {
        meter_reject(collector->meter, place);
    } else if (has_gauge) {
        snapshot.device = read_device(collector);
        snapshot.name = text_of(collector, ROLE_NAME);
        snapshot.time_s = read_time(collector);
        snapshot.is_secondary_die = collector->is_secondary_die;
        meter_add(collector->meter, &snapshot);
    }
    for (int role = 0; role < ROLE_COUNT; role++)
        collector->slots[role].field.role = -1;
    collector->is_secondary_die = FALSE;
}

void collector_expect_parts(Collector *collector) {
    meter_expect_parts(collector->meter);
}

void collector_reject(Collector *collector, Place place) {
    meter_reject(collector->meter, place);
}

void collector_finish(Collector *collector) {
    meter_finish(collector->meter);
}
