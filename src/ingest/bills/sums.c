/* Adds up a bill's rows as they stream. Of each row only a key is kept, by which repeats are found. */
#include "base/limits.h"
#include "base/text.h"
#include "ingest/bills/bill.h"
#include "ingest/bills/rows.h"
#include "ingest/proof/proof.h"
#include "records/currency.h"

#include <math.h>
#include <string.h>

enum { NAME_BYTES = 200 };

typedef enum { NAME_ID, NAME_LABEL, NAME_CURRENCY, NAME_KINDS } NameKind;

/* Most cells are as in the row before, so the last of a column is kept with what it came to. */
typedef struct {
    char text[48];
    double seconds;
    const char *name;
} LastCell;

typedef struct {
    Bill *bill;
    Input *input;
    Reading *reading;
    gboolean is_second; /* it leaves out repeats */
    guint exports;      /* begun so far */
    BillExport *export;
    BillDay *day;
    BillContext context;
    TimestampStyle style;
    GHashTable *names[NAME_KINDS]; /* a cell -> what it stands for, interned */
    LastCell last_names[NAME_KINDS];
    LastCell last_times[2];
    const char *last_account;
    guint key_columns[BILL_COLUMNS]; /* those of the file that go into a row's key */
    guint key_count;
    const char *categories[BILL_CATEGORIES];
    Sum *billed, *other; /* of the last row's month and currency */
    double hours_spread;
} Summing;

/* A row with its time and its names read. */
typedef struct {
    BillRow *row;
    Charge charge;
    Place place;
    double from_s, until_s;
    const char *account_id;
    const char *currency;
} Entry;

static void free_day(void *data) {
    BillDay *day = data;
    g_array_unref(day->keys);
    g_free(day->is_repeat);
    g_free(day);
}

void bill_export_free(BillExport *export) {
    g_hash_table_unref(export->days);
    g_hash_table_unref(export->accounts);
    g_hash_table_unref(export->shared_accounts);
    g_free(export);
}

void bill_sums_clear(BillSums *sums) {
    g_clear_pointer(&sums->history, history_unref);
    g_clear_pointer(&sums->commitments, history_unref);
    *sums = (BillSums){0};
}

static gboolean refuse(Summing *summing, guint line, const char *message) {
    problems_add(summing->reading->problems, input_line(summing->input, line), "%s", message);
    return FALSE;
}

static gboolean begin_export(const BillRow *columns, void *data) {
    Summing *summing = data;
    GPtrArray *exports = summing->bill->exports;
    if (summing->exports >= LIMIT_BILL_EXPORTS)
        return refuse(summing, columns->line,
                      text_intern("The file has more than the limit of %d headers. Give its exports as separate files.",
                                  LIMIT_BILL_EXPORTS));
    if (summing->exports == exports->len) {
        BillExport export = {summing->bill->layout, summing->reading, g_hash_table_new_full(NULL, NULL, NULL, free_day),
                             g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
        g_ptr_array_add(exports, g_memdup2(&export, sizeof export));
    }
    summing->export = exports->pdata[summing->exports++];
    summing->day = NULL;
    summing->last_account = NULL;
    summing->key_count = 0;
    const BillLayout *layout = summing->bill->layout;
    for (guint c = 0; c < BILL_COLUMNS; c++)
        if ((columns->has[c] || layout->columns[c].pointer) &&
            layout->columns[c].role & (COLUMN_NAMES_ITEM | COLUMN_NAMES_TERMS))
            summing->key_columns[summing->key_count++] = c;
    return TRUE;
}

/* An id is the last part of its path, in lower case, since formats differ in the rest. */
static const char *make_name(NameKind kind, const char *cell) {
    if (kind == NAME_CURRENCY)
        return currency_code(cell) ? intern(currency_meant(currency_code(cell), "USD")) : NULL;
    const char *slash = kind == NAME_ID ? strrchr(cell, '/') : NULL;
    g_autofree char *cut = g_strndup(slash && slash[1] ? slash + 1 : cell, NAME_BYTES);
    g_autofree char *lower = kind == NAME_ID ? g_ascii_strdown(cut, -1) : NULL;
    return value_text(lower ? lower : cut).text;
}

/* A cell that is too long to keep leaves the last one as it was. */
static void keep(LastCell *last, const char *cell, double seconds, const char *name) {
    gsize size = strlen(cell) + 1;
    if (size > sizeof last->text)
        return;
    memcpy(last->text, cell, size);
    last->seconds = seconds;
    last->name = name;
}

static const char *name_of(Summing *summing, NameKind kind, const char *cell) {
    if (!*cell || strcmp(cell, summing->last_names[kind].text) == 0)
        return *cell ? summing->last_names[kind].name : NULL;
    const char *name = g_hash_table_lookup(summing->names[kind], cell);
    if (!name) {
        name = make_name(kind, cell);
        g_hash_table_insert(summing->names[kind], g_strdup(cell), (char *)name);
    }
    keep(&summing->last_names[kind], cell, 0, name);
    return name;
}

/* NaN unless it has a date. A row starts as the last one started, or as it ended. */
static double time_of(Summing *summing, const BillRow *row, guint column) {
    const char *cell = row->cells[column];
    for (guint i = 0; *cell && i < G_N_ELEMENTS(summing->last_times); i++)
        if (strcmp(cell, summing->last_times[i].text) == 0)
            return summing->last_times[i].seconds;
    Timestamp stamp = *cell ? timestamp_parse(cell, &summing->style) : (Timestamp){0};
    if (!stamp.has_date)
        return NAN;
    keep(&summing->last_times[column == BILL_END], cell, stamp.seconds, NULL);
    return stamp.seconds;
}

/* The tag `team`, else the account's name, else its id. An e-mail address is a person's, and is never used. */
static const char *team_of(Summing *summing, const Entry *entry) {
    char tag[NAME_BYTES];
    const char *const *cells = entry->row->cells;
    if (!*bill_member(cells[BILL_TAGS], "team", tag, sizeof tag) && *cells[BILL_TAGS])
        bill_member(cells[BILL_TAGS], "user_team", tag, sizeof tag);
    const char *names[] = {cells[BILL_TEAM], tag, cells[BILL_ACCOUNT_NAME]};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (*names[i] && !strchr(names[i], '@'))
            return name_of(summing, NAME_LABEL, names[i]);
    return entry->account_id;
}

static gboolean read_times(Summing *summing, Entry *entry) {
    entry->from_s = time_of(summing, entry->row, BILL_START);
    entry->until_s = time_of(summing, entry->row, BILL_END);
    if (!(entry->until_s > entry->from_s))
        entry->until_s = entry->from_s + summing->bill->layout->row_hours * BILL_HOUR_S;
    if (history_holds(entry->from_s)) {
        /* Some exports end a row on its last second. */
        entry->until_s += (gint64)entry->until_s % BILL_HOUR_S == BILL_HOUR_S - 1;
        return TRUE;
    }
    return refuse(summing, entry->row->line,
                  text_intern("The row's start, '%.40s', is not a date from %d to %d. Export the bill again, without "
                              "opening it in a spreadsheet.",
                              value_text(entry->row->cells[BILL_START]).text, LIMIT_HISTORY_FIRST_YEAR,
                              LIMIT_HISTORY_LAST_YEAR));
}

static gboolean read_names(Summing *summing, Entry *entry) {
    const char *currency = entry->row->cells[BILL_CURRENCY];
    entry->account_id = name_of(summing, NAME_ID, entry->row->cells[BILL_ACCOUNT_ID]);
    entry->currency = name_of(summing, NAME_CURRENCY, currency);
    const char *stated = entry->currency ? NULL : record_text(summing->reading->options.entry, "defaults.currency");
    entry->currency = stated ? name_of(summing, NAME_CURRENCY, stated) : entry->currency;
    if (entry->currency || !*currency)
        return TRUE;
    return refuse(summing, entry->row->line,
                  text_intern("'%.40s' is not a currency. %s", value_text(currency).text,
                              proof_entry_advice(summing->reading, "defaults: {currency: USD}")));
}

static BillDay *find_day(Summing *summing, const Entry *entry) {
    int number = (int)(entry->from_s / BILL_DAY_S);
    if (summing->day && summing->day->day == number)
        return summing->day;
    BillDay *day = g_hash_table_lookup(summing->export->days, GINT_TO_POINTER(number));
    if (!day) {
        day = g_new(BillDay, 1);
        *day = (BillDay){number, history_month_of(24 * number), g_array_new(FALSE, FALSE, sizeof(guint64)),
                         .from_s = INFINITY};
        g_hash_table_insert(summing->export->days, GINT_TO_POINTER(number), day);
    }
    return summing->day = day;
}

static guint64 key_of(const Summing *summing, const Entry *entry) {
    guint64 item = (guint64)entry->from_s * 0x9E3779B97F4A7C15U, terms = entry->row->other_tags;
    for (guint i = 0; i < summing->key_count; i++) {
        guint column = summing->key_columns[i];
        const char *cell = entry->row->cells[column];
        guint64 *hash = summing->bill->layout->columns[column].role & COLUMN_NAMES_ITEM ? &item : &terms;
        *hash += *cell ? bill_hash(column, cell) : 0;
    }
    guint64 key = bill_hash(item, ".") << BILL_TERMS_BITS | bill_hash(terms, ".") >> (64 - BILL_TERMS_BITS);
    return entry->charge.to_be_negated < 0 ? key | BILL_KEY_NEGATES : key & ~BILL_KEY_NEGATES;
}

static void list_row(Summing *summing, const Entry *entry, BillDay *day) {
    BillExport *export = summing->export;
    guint64 key = key_of(summing, entry);
    g_array_append_val(day->keys, key);
    export->rows++;
    export->is_amortised |= entry->charge.is_amortised;
    if (entry->account_id && entry->account_id != summing->last_account)
        g_hash_table_add(export->accounts, (char *)entry->account_id);
    summing->last_account = entry->account_id;
    if (entry->charge.kind == CHARGE_USE || entry->charge.to_be_negated != 0)
        export->last_s = MAX(export->last_s, entry->from_s);
    if (entry->charge.kind == CHARGE_USE && entry->until_s - entry->from_s <= BILL_DAY_S + BILL_HOUR_S) {
        day->from_s = MIN(day->from_s, entry->from_s);
        day->until_s = MAX(day->until_s, entry->until_s);
    }
}

static gboolean is_repeat(const Summing *summing, const Entry *entry, BillDay *day) {
    guint index = day->next++;
    return (day->is_repeat && index < day->keys->len && day->is_repeat[index]) ||
           (day->is_in_other_format && g_hash_table_contains(summing->export->shared_accounts, entry->account_id));
}

static void count(BillRows *rows, const Entry *entry, double amount, double other_amount) {
    rows->first_line = rows->rows++ ? rows->first_line : entry->place.line;
    rows->amount += amount;
    rows->other_amount += other_amount;
}

static void add(History *history, const Entry *entry, SumKey key, double amount) {
    if (amount != 0)
        history_sum(history, key, entry->place)->amount += amount;
}

static gboolean spread(Summing *summing, const Entry *entry, double gpu_hours) {
    History *history = summing->bill->sums.history;
    double hours = (entry->until_s - entry->from_s) / BILL_HOUR_S;
    summing->hours_spread += MAX(hours - 24, 0);
    if (hours > LIMIT_BILL_ROW_DAYS * 24 || summing->hours_spread > LIMIT_BILL_HOURS_SPREAD ||
        !history_holds(entry->until_s))
        return refuse(summing, entry->place.line,
                      "This row of GPU use covers more time than the limit allows. Export the bill by the hour or by "
                      "the day.");
    Track *track = history_track(history, HISTORY_RENTED, entry->charge.machine->accelerator, entry->place);
    track->step_hours = MAX(track->step_hours, (int)round(hours));
    track_spread(track, entry->from_s, entry->until_s, gpu_hours / hours);
    if (history->tracks->len <= LIMIT_BILL_ACCELERATORS)
        return TRUE;
    return refuse(summing, entry->place.line,
                  text_intern("The bill names more than the limit of %d accelerators. Keep the rows that are needed.",
                              LIMIT_BILL_ACCELERATORS));
}

static BillCategory category_of(const Charge *charge) {
    static const BillCategory by_pricing[] = {
        [PRICING_ON_DEMAND] = BILL_ON_DEMAND, [PRICING_COMMITTED] = BILL_COMMITTED, [PRICING_SPOT] = BILL_SPOT};
    return charge->kind == CHARGE_UNUSED ? BILL_UNUSED
           : charge->kind == CHARGE_FEE  ? BILL_FEE
                                         : by_pricing[charge->pricing];
}

static gboolean add_gpus(Summing *summing, const Entry *entry, int month) {
    BillSums *sums = &summing->bill->sums;
    const Charge *charge = &entry->charge;
    double hours =
        isnan(charge->hours) || charge->kind == CHARGE_ADJUSTMENT ? 0 : charge->hours * charge->machine->gpus;
    SumKey key = {HISTORY_EFFECTIVE_COST,
                  month,
                  charge->machine->accelerator,
                  charge->kind == CHARGE_UNUSED || charge->kind == CHARGE_FEE ? NULL : team_of(summing, entry),
                  summing->categories[category_of(charge)],
                  entry->currency};
    add(sums->history, entry, key, charge->effective);
    key.currency = NULL;
    key.quantity = charge->kind == CHARGE_UNUSED ? HISTORY_UNUSED
                   : charge->kind == CHARGE_FEE  ? HISTORY_COMMITTED
                                                 : HISTORY_RENTED;
    add(sums->history, entry, key, hours * (1 - charge->covered_share));
    key.category = summing->categories[BILL_COMMITTED];
    add(sums->history, entry, key, hours * charge->covered_share);
    if (charge->kind == CHARGE_UNUSED)
        count(&sums->unused, entry, hours, charge->effective);
    if (charge->kind == CHARGE_FEE && hours == 0 && !charge->machine->is_host && charge->effective != 0)
        count(&sums->lumps, entry, charge->effective, 0);
    if (charge->kind != CHARGE_USE || charge->machine->is_host)
        return TRUE;
    count(&sums->used, entry, hours, charge->effective);
    if (charge->lacks_cost)
        count(&sums->unpriced, entry, hours, 0);
    if (!isnan(charge->expected))
        count(&sums->untied, entry, charge->stated, charge->expected);
    return hours == 0 || spread(summing, entry, hours);
}

static void add_commitment(Summing *summing, const Entry *entry, int month, gboolean is_gpu) {
    const Charge *charge = &entry->charge;
    History *commitments = summing->bill->sums.commitments;
    if (charge->kind != CHARGE_USE && (charge->kind != CHARGE_UNUSED || is_gpu))
        return;
    SumKey key = {HISTORY_EFFECTIVE_COST,
                  month,
                  NULL,
                  name_of(summing, NAME_ID, charge->commitment),
                  summing->categories[charge->kind == CHARGE_USE ? BILL_SHARED_USED : BILL_SHARED_UNUSED],
                  entry->currency};
    add(commitments, entry, key, charge->effective);
    key.category = summing->categories[BILL_SHARED_ON_GPUS];
    add(commitments, entry, key, is_gpu ? charge->effective : 0);
}

static gboolean add_entry(Summing *summing, const Entry *entry, int month) {
    BillSums *sums = &summing->bill->sums;
    const Charge *charge = &entry->charge;
    if (!summing->billed || summing->billed->key.month != month || summing->billed->key.currency != entry->currency) {
        SumKey key = {HISTORY_BILLED_COST, month, .currency = entry->currency};
        summing->billed = history_sum(sums->history, key, entry->place);
        key = (SumKey){HISTORY_EFFECTIVE_COST, month, NULL, NULL, summing->categories[BILL_OTHER], entry->currency};
        summing->other = history_sum(sums->history, key, entry->place);
        sums->currency = sums->currency ? sums->currency : entry->currency;
        sums->has_currencies |= entry->currency && entry->currency != sums->currency;
    }
    summing->billed->amount += charge->billed;
    count(&sums->all, entry, charge->billed, charge->effective);
    if (!*entry->row->cells[BILL_COST])
        count(&sums->blank, entry, 0, 0);
    sums->lacks_column = charge->lacks_column ? charge->lacks_column : sums->lacks_column;
    if (charge->to_be_negated != 0)
        count(&sums->negated, entry, charge->to_be_negated, fabs(charge->to_be_negated));
    const Machine *machine = charge->kind == CHARGE_OTHER ? NULL : charge->machine;
    gboolean is_gpu =
        machine && machine->accelerator && (charge->kind != CHARGE_USE || !isnan(charge->hours) || machine->is_host);
    if (*charge->commitment)
        add_commitment(summing, entry, month, is_gpu);
    if (is_gpu)
        return add_gpus(summing, entry, month);
    if (machine && charge->kind == CHARGE_USE) {
        sums->unknown_type = sums->unknown.rows ? sums->unknown_type : machine->type;
        count(&sums->unknown, entry, charge->effective, machine->accelerator != NULL);
    }
    sums->has_other_use |= charge->kind == CHARGE_USE;
    summing->other->amount += charge->effective;
    return TRUE;
}

static gboolean is_within_limits(Summing *summing, guint line) {
    const BillSums *sums = &summing->bill->sums;
    guint names = g_hash_table_size(summing->names[NAME_ID]) + g_hash_table_size(summing->names[NAME_LABEL]);
    if (sums->all.rows > LIMIT_BILL_ROWS)
        return refuse(summing, line,
                      text_intern("The file has more than the limit of %d million rows. Split it by month.",
                                  LIMIT_BILL_ROWS / 1000000));
    if (MAX(names, sums->history->sums->len + sums->commitments->sums->len) > LIMIT_BILL_SUMS)
        return refuse(summing, line,
                      text_intern("Its accounts, teams and commitments come to more than the limit of %d sums. Export "
                                  "fewer months or accounts.",
                                  LIMIT_BILL_SUMS));
    return TRUE;
}

static gboolean visit_row(BillRow *row, void *data) {
    Summing *summing = data;
    Entry entry = {row, {.hours = NAN, .commitment = "", .expected = NAN}, input_line(summing->input, row->line)};
    row->mark = summing->bill->mark;
    row->not_a_number = NULL;
    if (!read_times(summing, &entry) || !read_names(summing, &entry))
        return FALSE;
    summing->bill->layout->describe(row, &summing->context, &entry.charge);
    if (row->not_a_number)
        return refuse(summing, row->line,
                      text_intern("'%.40s' is not a number. Correct it, or export the bill again.",
                                  value_text(row->not_a_number).text));
    if (!(fabs(entry.charge.billed) + fabs(entry.charge.effective) < LIMIT_BILL_AMOUNT) ||
        fabs(entry.charge.hours) >= LIMIT_BILL_AMOUNT)
        return refuse(summing, row->line, "This row's cost or hours are past any real ones. Correct them.");
    BillDay *day = find_day(summing, &entry);
    if (!summing->is_second) {
        list_row(summing, &entry, day);
    } else if (is_repeat(summing, &entry, day)) {
        count(&summing->bill->sums.repeated, &entry, entry.charge.billed, 0);
        return TRUE;
    }
    return add_entry(summing, &entry, day->month) && is_within_limits(summing, row->line);
}

void bill_sum(Bill *bill, Input *input, Reading *reading) {
    Summing summing = {bill,
                       input,
                       reading,
                       bill->exports->len > 0,
                       .context = {machines_new(reading->options.entry)},
                       .style = {bill->order}};
    for (NameKind kind = 0; kind < NAME_KINDS; kind++)
        summing.names[kind] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (BillCategory category = 0; category < BILL_CATEGORIES; category++)
        summing.categories[category] = bill_category_name(category);
    bill_sums_clear(&bill->sums);
    bill->sums = (BillSums){history_new(), history_new()};
    bill_rows_each(input, reading, bill->layout, (BillVisitor){begin_export, visit_row, &summing});
    for (NameKind kind = 0; kind < NAME_KINDS; kind++)
        g_hash_table_unref(summing.names[kind]);
    machines_free(summing.context.machines);
}
