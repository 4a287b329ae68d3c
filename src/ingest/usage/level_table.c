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
    gboolean is_amount;      /* GPU-hours, where others are GPUs */
    const char *accelerator; /* that its heading names; or NULL */
} Measured;

typedef struct {
    Tally *tally;
    const UsageLayout *layout;
    GaugeSet *set;
    GArray *measured;
    GHashTable *gauges; /* a hash of the cells that tell rows of one time apart -> the index of their first Gauge */
    guint samples;
    gboolean heeds_any_text; /* a column that is not understood tells rows apart too, unless it is of numbers */
} LevelTable;

int level_table_time_column(const UsageLayout *layout) {
    return layout->column[usage_layout_has(layout, HOLDS_TIME) ? HOLDS_TIME : HOLDS_START];
}

/* That of the column that is read for it; or G_MAXINT. */
static int rank_of(const UsageLayout *layout, Holds holds) {
    return usage_layout_has(layout, holds) ? g_array_index(layout->headings, UsageHeading, layout->column[holds]).rank
                                           : G_MAXINT;
}

/* Which columns give the use. "Total GPUs" is the capacity only beside another number of all the GPUs. */
static Holds find_use(const UsageLayout *layout) {
    int rank = rank_of(layout, HOLDS_GPUS);
    if (usage_layout_has(layout, HOLDS_GPU_HOURS) && rank >= 0)
        return HOLDS_GPU_HOURS;
    if (rank < RANK_OF_BARE_GPU || (rank >= RANK_OF_TYPED && rank != G_MAXINT))
        return HOLDS_GPUS;
    return rank_of(layout, HOLDS_CAPACITY) == RANK_OF_TOTAL ? HOLDS_CAPACITY : HOLDS_UNKNOWN;
}

gboolean level_table_suits(const UsageLayout *layout, const char *file) {
    g_autofree char *name = g_path_get_basename(file);
    Holds use = find_use(layout);
    return level_table_time_column(layout) != NO_COLUMN && !usage_layout_has(layout, HOLDS_ID) &&
           !usage_layout_has(layout, HOLDS_ELAPSED) && use != HOLDS_UNKNOWN &&
           (rank_of(layout, use) != RANK_OF_BARE_TYPE || strcasestr(name, "usage") || strcasestr(name, "demand") ||
            strcasestr(name, "alloc"));
}

/* One column; or each of those that the briefing names, or that have an accelerator of their own. */
static void choose(GArray *chosen, const UsageLayout *layout, Holds holds, HistoryQuantity quantity) {
    int best = rank_of(layout, holds);
    for (guint i = 0; i < layout->headings->len; i++) {
        const UsageHeading *heading = &g_array_index(layout->headings, UsageHeading, i);
        if (heading->holds == holds && ((int)i == layout->column[holds] || heading->rank < 0 || best >= RANK_OF_TYPED))
            g_array_append_vals(chosen, &(Measured){(int)i, quantity, holds == HOLDS_GPU_HOURS, heading->accelerator},
                                1);
    }
}

static GArray *choose_columns(const UsageLayout *layout) {
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(Measured));
    Holds use = find_use(layout);
    choose(chosen, layout, use, HISTORY_ALLOCATED);
    gboolean is_their_sum =
        rank_of(layout, HOLDS_CAPACITY) == RANK_OF_TOTAL && (chosen->len > 1 || use == HOLDS_GPU_HOURS);
    if (use != HOLDS_CAPACITY && !is_their_sum)
        choose(chosen, layout, HOLDS_CAPACITY, HISTORY_CAPACITY);
    choose(chosen, layout, HOLDS_WAITING, HISTORY_WAITING);
    return chosen;
}

static guint find_gauges(LevelTable *table, const TableRows *rows) {
    static const Holds telling[] = {HOLDS_MEMBER, HOLDS_CLUSTER,   HOLDS_ACCOUNT,
                                    HOLDS_USER,   HOLDS_PARTITION, HOLDS_ACCELERATOR};
    const char *cells[HOLDS_UNKNOWN];
    guint64 hash = 1;
    for (guint i = 0; i < G_N_ELEMENTS(telling); i++) {
        const char *cell = cells[telling[i]] = usage_cell(table->layout, rows->cells, rows->count, telling[i]);
        hash = job_id(telling[i] == HOLDS_PARTITION && g_ascii_isdigit(*cell) ? "" : cell, hash);
    }
    for (guint i = 0; table->heeds_any_text && i < MIN(rows->count, table->layout->headings->len); i++)
        if (g_array_index(table->layout->headings, UsageHeading, i).holds == HOLDS_UNKNOWN &&
            isnan(usage_number(rows->cells[i], table_rows_mark(rows))))
            hash = job_id(rows->cells[i], hash);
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
        const Measured *measured = &g_array_index(table->measured, Measured, i);
        Gauge *gauge = gauge_set_add(table->set, like);
        gauge->quantity = measured->quantity;
        gauge->accelerator = measured->accelerator ? measured->accelerator : like.accelerator;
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
        const Measured *measured = &g_array_index(table->measured, Measured, i);
        guint column = (guint)measured->column;
        const char *text = column < rows->count ? rows->cells[column] : "";
        double number = usage_number(text, table_rows_mark(rows));
        if (number >= 0 && number <= LIMIT_USAGE_GPUS * 1000.0)
            gauge_add(table->set->gauges->pdata[first + i], moment_s, number, rows->place.line);
        else if (measured->quantity == HISTORY_ALLOCATED && !usage_is_blank(text))
            tally_skip(table->tally, rows->place);
        table->samples += measured->quantity == HISTORY_ALLOCATED && number >= 0;
    }
    if (table->samples > LIMIT_USAGE_SAMPLES || table->set->gauges->len > LIMIT_USAGE_SERIES)
        tally_refuse(table->tally, rows->place,
                     "It has more than the limit of %s rows, or of %s teams and nodes. Give a row for each hour.",
                     say_fixed(LIMIT_USAGE_SAMPLES, 0), say_fixed(LIMIT_USAGE_SERIES, 0));
}

static void spread_amounts(LevelTable *table) {
    for (guint i = 0; i < table->set->gauges->len; i++) {
        GArray *points = ((Gauge *)table->set->gauges->pdata[i])->points;
        gboolean is_amount = g_array_index(table->measured, Measured, i % table->measured->len).is_amount;
        for (guint k = 0; is_amount && k < points->len; k++) {
            Stretch *stretch = &g_array_index(points, Point, k).stretch;
            stretch->level *= (double)HOUR_S / MAX(stretch->length_s, 1);
        }
    }
}

static void read_rows(LevelTable *table, TableRows *rows) {
    Tally *tally = table->tally;
    g_autofree char *first_heading = g_strdup(rows->cells[0]);
    g_ptr_array_set_size(tally->sets, 0);
    g_ptr_array_add(tally->sets, table->set = gauge_set_new(rows->place, tally->cluster));
    g_hash_table_remove_all(table->gauges);
    table->samples = tally->unread_rows = 0;
    while (!tally_is_refused(tally) && table_rows_next(rows))
        if (!*first_heading || !text_is(rows->cells[0], first_heading))
            add_row(table, rows);
    if (rows->fault)
        tally_refuse(tally, rows->place, "%s", rows->fault);
    gauge_set_time(table->set, POINTS_START, tally->has_zone, tally->style.zone);
}

void level_table_read(Tally *tally, TableRows *rows, const UsageLayout *layout) {
    Place header = rows->place;
    guint header_row = rows->number;
    g_autoptr(GArray) measured = choose_columns(layout);
    g_autoptr(GHashTable) gauges = g_hash_table_new(NULL, NULL);
    LevelTable table = {tally, layout, NULL, measured, gauges};
    const Measured *use = &g_array_index(measured, Measured, 0);
    g_autofree char *heading = g_utf8_make_valid(rows->cells[use->column], -1);
    read_rows(&table, rows);
    if (table.set->has_repeats) {
        table.heeds_any_text = TRUE;
        table_rows_go_to(rows, header_row);
        read_rows(&table, rows);
    }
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
            ->advice = proof_entry_advice(tally->reading, "columns: {THE HEADING THAT TELLS THEM APART: node}");
}
