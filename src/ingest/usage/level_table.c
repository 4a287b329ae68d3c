#include "ingest/usage/level_table.h"

#include "base/limits.h"
#include "base/text.h"
#include "ingest/proof/proof.h"
#include "ingest/usage/job_export.h"

#include <math.h>
#include <string.h>

#define REMEDY "Give each row a time, written like 2027-01-31 14:00, and a number of GPUs."

/* A column of numbers that is read. */
typedef struct {
    int column;
    HistoryQuantity quantity;
    gboolean is_amount; /* GPU-hours, where others are GPUs */
} Measured;

typedef struct {
    Tally *tally;
    const UsageLayout *layout;
    GaugeSet *set;
    GArray *measured;
    GHashTable *gauges; /* a hash of the cells that tell rows of one time apart -> the index of their first Gauge */
    guint samples;
} LevelTable;

int level_table_time_column(const UsageLayout *layout) {
    return layout->column[usage_layout_has(layout, HOLDS_TIME) ? HOLDS_TIME : HOLDS_START];
}

static gboolean has_count(const UsageLayout *layout) {
    return usage_layout_has(layout, HOLDS_GPUS) &&
           g_array_index(layout->headings, UsageHeading, layout->column[HOLDS_GPUS]).rank < RANK_OF_BARE_GPU;
}

/* "Total GPUs" is the capacity only beside another number of GPUs. */
static gboolean has_total(const UsageLayout *layout) {
    return usage_layout_has(layout, HOLDS_CAPACITY) &&
           g_array_index(layout->headings, UsageHeading, layout->column[HOLDS_CAPACITY]).rank == RANK_OF_TOTAL;
}

gboolean level_table_suits(const UsageLayout *layout) {
    return level_table_time_column(layout) != NO_COLUMN && !usage_layout_has(layout, HOLDS_ID) &&
           !usage_layout_has(layout, HOLDS_ELAPSED) &&
           (has_count(layout) || usage_layout_has(layout, HOLDS_GPU_HOURS) || has_total(layout));
}

static GArray *choose_columns(const UsageLayout *layout) {
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(Measured));
    Holds use = usage_layout_has(layout, HOLDS_GPU_HOURS) ? HOLDS_GPU_HOURS
                : has_count(layout)                       ? HOLDS_GPUS
                                                          : HOLDS_CAPACITY;
    const Measured all[] = {{layout->column[use], HISTORY_ALLOCATED, use == HOLDS_GPU_HOURS},
                            {use == HOLDS_CAPACITY ? NO_COLUMN : layout->column[HOLDS_CAPACITY], HISTORY_CAPACITY},
                            {layout->column[HOLDS_WAITING], HISTORY_WAITING}};
    for (guint i = 0; i < G_N_ELEMENTS(all); i++)
        if (all[i].column != NO_COLUMN)
            g_array_append_val(chosen, all[i]);
    return chosen;
}

static guint find_gauges(LevelTable *table, const TableRows *rows) {
    static const Holds telling[] = {HOLDS_MEMBER, HOLDS_CLUSTER,   HOLDS_ACCOUNT,
                                    HOLDS_USER,   HOLDS_PARTITION, HOLDS_ACCELERATOR};
    const char *cells[HOLDS_UNKNOWN];
    guint64 hash = 1;
    for (guint i = 0; i < G_N_ELEMENTS(telling); i++)
        hash = job_id(cells[telling[i]] = usage_cell(table->layout, rows->cells, rows->count, telling[i]), hash);
    void *index = NULL;
    if (g_hash_table_lookup_extended(table->gauges, GSIZE_TO_POINTER(hash), NULL, &index))
        return GPOINTER_TO_UINT(index);
    guint first = table->set->gauges->len;
    g_hash_table_insert(table->gauges, GSIZE_TO_POINTER(hash), GUINT_TO_POINTER(first));
    Gauge like = {.accelerator = usage_is_blank(cells[HOLDS_ACCELERATOR])
                                     ? table->tally->accelerator
                                     : tally_account(cells[HOLDS_ACCELERATOR], NULL),
                  .account = tally_account(cells[HOLDS_ACCOUNT], cells[HOLDS_USER]),
                  .place = rows->place};
    for (guint i = 0; i < table->measured->len; i++) {
        like.quantity = g_array_index(table->measured, Measured, i).quantity;
        gauge_set_add(table->set, like);
    }
    return first;
}

/* A date in one column may have its time of day, or its hour, in another. */
static double read_moment(const LevelTable *table, const TableRows *rows) {
    const UsageLayout *layout = table->layout;
    const char *date = NULL, *clock = NULL;
    for (guint i = 0; i < MIN(rows->count, layout->headings->len); i++) {
        const char *cell = rows->cells[i];
        if (g_array_index(layout->headings, UsageHeading, i).holds != HOLDS_TIME &&
            (int)i != level_table_time_column(layout))
            continue;
        gboolean is_clock = strlen(cell) <= 2 ? (int)i == layout->column[HOLDS_TIME] : cell[1] == ':' || cell[2] == ':';
        if (is_clock && g_ascii_isdigit(*cell))
            clock = cell;
        else if (!date || strlen(cell) > strlen(date))
            date = cell;
    }
    if (!date || !clock || strchr(date, ':'))
        return date ? tally_time(table->tally, date) : NAN;
    g_autofree char *both = g_strdup_printf("%s %s%s", date, clock, strchr(clock, ':') ? "" : ":00");
    return tally_time(table->tally, both);
}

static void add_row(LevelTable *table, const TableRows *rows) {
    double moment_s = read_moment(table, rows);
    if (isnan(moment_s)) {
        if (!usage_is_summary(rows->cells, rows->count))
            tally_skip(table->tally, rows->place);
        return;
    }
    guint first = find_gauges(table, rows);
    for (guint i = 0; i < table->measured->len; i++) {
        guint column = (guint)g_array_index(table->measured, Measured, i).column;
        const char *text = column < rows->count ? rows->cells[column] : "";
        double number = usage_number(text, table_rows_mark(rows));
        if (number >= 0 && number <= LIMIT_USAGE_GPUS * 1000.0)
            gauge_add(table->set->gauges->pdata[first + i], moment_s, number, rows->place.line);
        else if (i == 0 && !usage_is_blank(text))
            tally_skip(table->tally, rows->place);
        table->samples += i == 0 && number >= 0;
    }
    if (table->samples > LIMIT_USAGE_SAMPLES || table->set->gauges->len > LIMIT_USAGE_SERIES)
        tally_refuse(table->tally, rows->place,
                     "It has more than the limit of %s rows, or of %s teams and nodes. Give a row for each hour.",
                     tally_say(LIMIT_USAGE_SAMPLES), tally_say(LIMIT_USAGE_SERIES));
}

static void spread_amounts(LevelTable *table) {
    for (guint i = 0; i < table->set->gauges->len; i += table->measured->len) {
        GArray *points = ((Gauge *)table->set->gauges->pdata[i])->points;
        for (guint k = 0; k < points->len; k++) {
            Stretch *stretch = &g_array_index(points, Point, k).stretch;
            stretch->level *= (double)HOUR_S / MAX(stretch->length_s, 1);
        }
    }
}

void level_table_read(Tally *tally, TableRows *rows, const UsageLayout *layout) {
    Place header = rows->place;
    g_autoptr(GArray) measured = choose_columns(layout);
    g_autoptr(GHashTable) gauges = g_hash_table_new(NULL, NULL);
    LevelTable table = {tally, layout, gauge_set_new(header, tally->cluster), measured, gauges};
    g_ptr_array_add(tally->sets, table.set);
    const Measured *use = &g_array_index(measured, Measured, 0);
    g_autofree char *heading = g_utf8_make_valid(rows->cells[use->column], -1);
    g_autofree char *first_heading = g_strdup(rows->cells[0]);
    while (!tally_is_refused(tally) && table_rows_next(rows))
        if (!*first_heading || !text_is(rows->cells[0], first_heading))
            add_row(&table, rows);
    if (rows->fault)
        tally_refuse(tally, rows->place, "%s", rows->fault);
    gauge_set_time(table.set, POINTS_START, tally->has_zone, tally->style.zone);
    if (use->is_amount)
        spread_amounts(&table);
    Record *record = tally_record_gauges(tally, header, table.samples, REMEDY);
    if (!record)
        return;
    proof_note(tally->reading, EVIDENCE_USED, record, header, "'%s' is read as the %s in use.", heading,
               use->is_amount ? "GPU-hours" : "GPUs");
    Place clash = header;
    clash.line = table.set->clash_line;
    if (clash.line)
        proof_note(tally->reading, EVIDENCE_DOUBT, record, clash,
                   "Line %u of %s has the time of an earlier row and another number of GPUs, and no column that is "
                   "read tells the two apart. Only the later row is counted.",
                   clash.line, header.file)
            ->advice = proof_entry_advice(tally->reading, "columns: {THE HEADING THAT TELLS THEM APART: team}");
}
