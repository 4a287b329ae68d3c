#include "ingest/usage/tally.h"

#include "base/limits.h"
#include "base/text.h"
#include "ingest/tables/quantity.h"
#include "ingest/usage/stretch.h"

#include <math.h>
#include <string.h>

enum { FIRST_SERIAL_TIME = 40179, LAST_SERIAL_TIME = 58441 }; /* 2010 and 2060 */
enum { LONGEST_ACCOUNT = 80, SHORTEST_NAME_WITHIN = 4 };

static void free_tally(void *data) {
    Tally *tally = data;
    g_clear_pointer(&tally->style.zone, g_time_zone_unref);
    g_clear_pointer(&tally->jobs, job_list_free);
    g_clear_pointer(&tally->catalog, catalog_free);
    g_ptr_array_unref(tally->sets);
    g_hash_table_unref(tally->boards);
    g_free(tally);
}

const Fact *tally_stated(const Tally *tally, const char *key) {
    return record_fact(tally->reading->options.entry, text_intern("defaults.%s", key));
}

Tally *tally_new(Reading *reading) {
    Tally *tally = g_new(Tally, 1);
    *tally = (Tally){reading, .cluster = record_text(reading->options.entry, "defaults.cluster"),
                     .accelerator = record_text(reading->options.entry, "defaults.accelerator"),
                     .sets = g_ptr_array_new_with_free_func((GDestroyNotify)gauge_set_free),
                     .boards = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    reading->tally = tally;
    reading->free_tally = free_tally;
    const Fact *zone = tally_stated(tally, "timezone");
    tally->style.zone = zone ? g_time_zone_new_identifier(zone->value.text) : NULL;
    if (zone && !tally->style.zone)
        tally_refuse(tally, zone->place,
                     "'%s' is not a time zone. Give one such as Europe/Berlin, America/New_York or UTC.",
                     zone->value.text);
    return tally;
}

Tally *tally_of(const Reading *reading) {
    return reading->free_tally == free_tally && reading->records->len ? reading->tally : NULL;
}

static inline unsigned two_digits(const char *at) {
    unsigned tens = (guchar)at[0] - (unsigned)'0', ones = (guchar)at[1] - (unsigned)'0';
    return tens < 10 && ones < 10 ? tens * 10 + ones : 100;
}

/* The time of day of "2027-01-31T14:05:00", which is how nearly all of a large export's are written; else -1. */
static inline int plain_time_of_day_s(const char *text) {
    if (strlen(text) != sizeof "2027-01-31T14:05:00" - 1 || text[13] != ':' || text[16] != ':')
        return -1;
    unsigned hour = two_digits(text + 11), minute = two_digits(text + 14), second = two_digits(text + 17);
    return hour < 24 && minute < 60 && second < 60 ? (int)(hour * HOUR_S + minute * 60 + second) : -1;
}

double tally_serial_days(const char *text) {
    if (strspn(text, G_CSET_DIGITS) != strlen("46296"))
        return NAN;
    g_autofree char *number = g_strdelimit(g_strdup(text), ",", '.');
    char *end = NULL;
    double days = g_ascii_strtod(number, &end);
    return !*end && days >= FIRST_SERIAL_TIME && days < LAST_SERIAL_TIME ? days : NAN;
}

/* It is written out, so that the file's zone applies to it as to any other time. */
static Timestamp read_serial(const char *text, TimestampStyle *style) {
    double days = tally_serial_days(text);
    if (isnan(days))
        return (Timestamp){NAN};
    gint64 seconds = llround((days - SERIAL_OF_1970) * DAY_S);
    int of_day_s = (int)(seconds % DAY_S);
    g_autofree char *written = g_strdup_printf("%s %02d:%02d:%02d", date_iso((int)(seconds / DAY_S)), of_day_s / 3600,
                                               of_day_s / 60 % 60, of_day_s % 60);
    return timestamp_parse(written, style);
}

double tally_time(Tally *tally, const char *text) {
    int of_day_s = tally->style.zone ? -1 : plain_time_of_day_s(text);
    if (of_day_s >= 0 && memcmp(text, tally->last_date, sizeof tally->last_date - 1) == 0)
        return tally->last_date_s + of_day_s;
    Timestamp stamp = timestamp_parse(text, &tally->style);
    stamp = stamp.has_date ? stamp : read_serial(text, &tally->style);
    if (!stamp.has_date || !history_holds(stamp.seconds))
        return NAN;
    tally->has_zone |= stamp.has_zone;
    if (of_day_s >= 0) {
        g_strlcpy(tally->last_date, text, sizeof tally->last_date);
        tally->last_date_s = stamp.seconds - of_day_s;
    }
    return stamp.seconds;
}

const char *tally_accelerator_in(Tally *tally, const char *name) {
    void *known = NULL;
    if (g_hash_table_lookup_extended(tally->boards, name, NULL, &known) ||
        g_hash_table_size(tally->boards) >= LIMIT_TABLE_COLUMNS || !strpbrk(name, G_CSET_DIGITS))
        return known;
    tally->catalog = tally->catalog ? tally->catalog : catalog_new();
    g_autofree char *valid = g_utf8_make_valid(name, (gssize)strnlen(name, LONGEST_ACCOUNT));
    g_autoptr(GPtrArray) found = catalog_match_accelerator(tally->catalog->accelerators, valid, 0);
    const char *board = found->len ? intern(valid) : NULL;
    g_hash_table_insert(tally->boards, g_strdup(name), (char *)board);
    return board;
}

const char *tally_account(const char *account, const char *user) {
    if (!account || !*account)
        return NULL;
    if (strchr(account, '@') || (user && *user &&
                                 (strlen(user) >= SHORTEST_NAME_WITHIN ? strcasestr(account, user) != NULL
                                                                       : g_ascii_strcasecmp(account, user) == 0)))
        return intern("Personal accounts");
    g_autofree char *valid = g_utf8_make_valid(account, (gssize)strnlen(account, LONGEST_ACCOUNT));
    return intern(valid);
}

gboolean tally_is_refused(const Tally *tally) {
    return tally->reading->problems->len > 0;
}

void tally_refuse(Tally *tally, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!tally_is_refused(tally))
        problems_add(tally->reading->problems, place, "%s", message);
}

void tally_skip(Tally *tally, Place place) {
    if (!tally->unread_rows++)
        tally->first_unread = place;
}

void tally_check_size(Tally *tally, Place place, Span hull, guint accelerators) {
    if (hull.to_s - hull.from_s > LIMIT_USAGE_YEARS * 366.0 * DAY_S)
        tally_refuse(tally, place,
                     "The usage runs from %s to %s, which is more than the limit of %d years. Check its dates, or keep "
                     "the recent part.",
                     date_iso((int)(hull.from_s / DAY_S)), date_iso((int)(hull.to_s / DAY_S)), LIMIT_USAGE_YEARS);
    if (accelerators > LIMIT_USAGE_ACCELERATORS)
        tally_refuse(tally, place,
                     "The usage names more than the limit of %d kinds of accelerator. Check which column holds them.",
                     LIMIT_USAGE_ACCELERATORS);
}

Record *tally_record(Tally *tally, Place place, guint rows, const char *remedy) {
    if (tally->unread_rows > rows)
        tally_refuse(tally, tally->first_unread,
                     "The times or the GPUs of most rows cannot be read, and this is the first of them. %s", remedy);
    if (tally_is_refused(tally))
        return NULL;
    Record *record = reading_add(tally->reading, "usage", place);
    if (tally->unread_rows) {
        g_autofree char *first = place_describe(tally->first_unread);
        finding_advise(findings_add(record->findings, "unread-rows", SEVERITY_WARNING, place.file, tally->first_unread,
                                    "%s of %s rows cannot be read and %s left out, so use is understated. The first is "
                                    "at %s.",
                                    say_fixed(tally->unread_rows, 0), say_fixed(rows + tally->unread_rows, 0),
                                    tally->unread_rows == 1 ? "is" : "are", first),
                       "%s", remedy);
    }
    return record;
}

static void add_gauge_facts(Record *record, const Tally *tally) {
    static const struct {
        HistoryQuantity quantity;
        const char *key;
    } totals[] = {{HISTORY_ALLOCATED, "gpu_hours"},
                  {HISTORY_BUSY, "busy_gpu_hours"},
                  {HISTORY_WAITING, "waiting_gpu_hours"},
                  {HISTORY_CAPACITY, "capacity_gpu_hours"},
                  {HISTORY_KWH, "gpu_kwh"}};
    g_autoptr(Findings) told_in_join = findings_new();
    g_autoptr(History) history = gauge_sets_sum(tally->sets, NULL, NULL, told_in_join);
    for (guint i = 0; i < G_N_ELEMENTS(totals); i++)
        record_set_number(record, totals[i].key, history_total(history, totals[i].quantity), record->place);
    const GaugeSet *set = tally->sets->pdata[0];
    g_autoptr(GPtrArray) allocated = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) busy = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) powered = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < set->gauges->len && !set->is_summary; i++) {
        const Gauge *gauge = set->gauges->pdata[i];
        if (gauge->quantity == HISTORY_ALLOCATED)
            g_ptr_array_add(allocated, gauge_first_times(gauge));
        else if (gauge->quantity == HISTORY_METERED || gauge->quantity == HISTORY_POWERED)
            g_hash_table_add(gauge->quantity == HISTORY_METERED ? busy : powered,
                             gauge->device ? (void *)gauge->device : (void *)gauge);
    }
    if (allocated->len)
        record_set_number(record, "peak_gpus", stretches_peak(allocated), record->place);
    if (g_hash_table_size(busy) + g_hash_table_size(powered) > 0)
        record_set_number(record, "gpus", MAX(g_hash_table_size(busy), g_hash_table_size(powered)), record->place);
}

Record *tally_record_gauges(Tally *tally, Place place, guint samples, const char *remedy) {
    g_autoptr(Spans) known = spans_new();
    g_autoptr(GHashTable) accelerators = g_hash_table_new(NULL, NULL);
    gauge_sets_survey(tally->sets, known, accelerators);
    if (!known->len && !tally->unread_rows)
        tally_refuse(tally, place, "It has no two samples of one thing, so it tells of no length of time. %s", remedy);
    tally_check_size(tally, place, spans_hull(known), g_hash_table_size(accelerators));
    Record *record = tally_record(tally, place, known->len ? samples : 0, remedy);
    if (record && samples && !((const GaugeSet *)tally->sets->pdata[0])->is_summary)
        record_set_number(record, "samples", samples, place);
    if (record)
        add_gauge_facts(record, tally);
    return record;
}
