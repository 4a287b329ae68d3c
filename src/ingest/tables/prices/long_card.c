/* Reads a long rate card a stretch at a time, each under a copy of its headings, and keeps only the prices. */
#include "ingest/tables/prices/long_card.h"

#include "base/limits.h"
#include "base/text.h"
#include "ingest/proof/proof.h"
#include "ingest/proof/prove.h"

#include "ingest/io/json_items.h"
#include "ingest/io/stream.h"
#include "ingest/tables/formats/formats.h"
#include "ingest/tables/headings/grid.h"
#include "ingest/tables/prices/book.h"
#include "ingest/tables/topics.h"
#include "records/quotation.h"

#include <math.h>
#include <string.h>

#define ROWS_IN_STRETCH 4000
#define MOST_FINDINGS 20
#define COUNTED_BYTES ((gsize)16 * 1024 * 1024)

typedef struct {
    Reading *reading;
    PriceBook *book;
    Record *entry;    /* the briefing's, with the basis that the first stretch to decide one decided */
    TableFile *first; /* the first stretch, whose headings the others copy */
    guint heading_rows;
    int last_seen; /* the latest day on which the list saw a price; 0 where it is no record of days */
    Dialect dialect;
    gsize prices; /* read so far */
} LongCard;

/* Stops once past the limit. */
static guint count_rows(Input *input, char separator) {
    g_autoptr(Csv) csv = input_csv(input, separator);
    guint rows = 0;
    for (CsvRow row; rows <= LIMIT_LONG_CARD_ROWS && csv_next(csv, &row);)
        rows++;
    return rows;
}

/* The separator of the line with most fields, near the start. */
static char find_separator(Input *input) {
    g_autoptr(Scanner) scanner = scanner_new(input, NULL);
    g_autoptr(Cells) cells = cells_new();
    char separator = ',';
    guint most = 0;
    for (Line line; scanner_next(scanner, &line) && line.number < 10;) {
        guint count = cells_split(cells, line.whole, cells_separator(line.whole));
        separator = count > most ? cells_separator(line.whole) : separator;
        most = MAX(most, count);
    }
    return separator;
}

/* NULL at the end of the file. */
static TableFile *load_stretch(const LongCard *card, Csv *csv) {
    g_autoptr(TableFile) file = table_file_new(card->reading->file, card->dialect);
    Table *table = table_file_add(file);
    guint count = 0;
    for (const Table *first = card->first ? card->first->tables->pdata[0] : NULL; first && count < card->heading_rows;
         count++)
        for (guint column = 0; column < ((const GArray *)first->rows->pdata[count])->len; column++)
            table_put(file, table, count, column, *table_cell(first, count, column));
    for (CsvRow row; count < ROWS_IN_STRETCH && !file->fault && csv_next(csv, &row); count++) {
        if (row.fault)
            table_file_fail(file, place_line(file->file, row.line), row.fault);
        for (guint column = 0; column < row.cells->items->len; column++)
            table_put(file, table, count, column, (Cell){cells_at(row.cells, column), row.line});
    }
    return count > card->heading_rows ? g_steal_pointer(&file) : NULL;
}

static void keep_offer(LongCard *card, const Record *offer) {
    const Fact *price = record_fact(offer, "price");
    const char *per = record_text(offer, "per");
    if (!price || !per)
        return;
    const Finding *doubt = findings_find(offer->findings, "doubtful", NULL);
    ListedPrice listed = {record_text(offer, "provider"),
                          record_text(offer, "accelerator"),
                          record_text(offer, "kind"),
                          record_text(offer, "currency"),
                          per,
                          record_text(offer, "instance"),
                          record_text(offer, "region"),
                          .price = price->value.number,
                          .gpus = (guint)record_number(offer, "gpus_per_unit", 0),
                          .term_months = (guint)record_number(offer, "term_months", 0),
                          .place = price->place};
    g_autoptr(GPtrArray) conversions = quotation_parts(offer, "quoted_amount", "price");
    if (conversions->len) {
        listed.price = record_number(conversions->pdata[0], "printed", NAN);
        listed.discount = record_number(conversions->pdata[0], "discount", 0);
        listed.period_s = record_number(conversions->pdata[0], "from_hours", 0) * SECONDS_IN_HOUR;
    }
    if (doubt) {
        listed.doubt = doubt->statement ? doubt->statement : intern(doubt->message);
        listed.advice = intern(doubt->message + strlen(listed.doubt) + (doubt->message[strlen(listed.doubt)] == ' '));
    }
    const char *seen = record_text(offer, "listed_on"), *date = seen ? seen : record_text(offer, "effective_from");
    if (date)
        date_parse(date, DATE_ORDER_UNKNOWN, &listed.effective_day);
    card->last_seen = seen ? MAX(card->last_seen, listed.effective_day) : card->last_seen;
    price_book_add(card->book, &listed);
    if (price->inferred && listed.gpus > 1 && !doubt && !record_fact(card->entry, "defaults.per"))
        record_set_text(card->entry, "defaults.per", per, price->place);
}

static void keep_remarks(const LongCard *card, const Reading *part) {
    Reading *reading = card->reading;
    for (guint i = 0; i < part->findings->len; i++) {
        const Finding *finding = part->findings->pdata[i];
        if ((finding->severity != SEVERITY_NOTE || (!card->heading_rows && !text_is(finding->code, "row-skipped"))) &&
            reading->findings->len < MOST_FINDINGS)
            findings_add(reading->findings, finding->code, finding->severity, finding->subject, finding->place, "%s",
                         finding->message);
    }
    for (guint i = 0; i < part->problems->len && reading->problems->len < MOST_FINDINGS; i++) {
        const Problem *problem = part->problems->pdata[i];
        problems_add(reading->problems, problem->place, "%s", problem->message);
    }
    for (guint i = 0; !card->heading_rows && i < part->evidence->len; i++)
        if (g_array_index(part->evidence, Evidence, i).kind == EVIDENCE_USED)
            g_array_append_val(reading->evidence, g_array_index(part->evidence, Evidence, i));
}

/* Returns how many rows the headings take, or 0 if the stretch is not a rate card. */
static guint read_stretch(LongCard *card, const TableFile *file) {
    ReadOptions options = card->reading->options;
    options.entry = card->entry;
    g_autoptr(Reading) part = reading_new(card->reading->file, &options);
    const char *near_miss;
    g_autoptr(GPtrArray) grids = grids_find(file, &part->options, &near_miss);
    const Grid *grid = grids->len ? grids->pdata[0] : NULL;
    if (!grid || grid->topic != TOPIC_OFFERS || grid->prices_tokens || grid->transposed)
        return 0;
    entries_read(grids, part);
    prove(part);
    for (guint i = 0; i < part->records->len; i++)
        keep_offer(card, part->records->pdata[i]);
    card->prices += part->records->len;
    keep_remarks(card, part);
    return grid->heading_line + 1;
}

static LongCard long_card_start(Reading *reading, Dialect dialect) {
    const Record *typed = reading->options.entry;
    Record *entry = typed ? record_copy(typed) : record_new("input", place_line(reading->file, 0), BASIS_STATED);
    return (LongCard){reading, price_book_new(), entry, .dialect = dialect};
}

static void take_stretch(LongCard *card, const TableFile *file) {
    if (file->fault)
        problems_add(card->reading->problems, file->fault_place, "%s", file->fault);
    else
        read_stretch(card, file);
}

static gboolean is_within_limits(const LongCard *card, gsize rows, gsize prices) {
    if (rows <= LIMIT_LONG_CARD_ROWS && prices <= LIMIT_LISTED_PRICES)
        return TRUE;
    problems_add(card->reading->problems, place_line(card->reading->file, 0),
                 "This list of prices has more than the limit of %d rows or %d prices. Keep the part that is needed.",
                 LIMIT_LONG_CARD_ROWS, LIMIT_LISTED_PRICES);
    return FALSE;
}

static void long_card_finish(LongCard *card, gboolean is_read) {
    price_book_forget_before(card->book, is_read ? card->last_seen - PRICE_LAPSES_DAYS : 0);
    if (is_read)
        price_book_close(card->book, card->reading);
    else
        price_book_free(card->book);
    record_free(card->entry);
}

void long_card_read(Input *input, Reading *reading) {
    char separator = find_separator(input);
    guint rows = count_rows(input, separator);
    if (rows <= LIMIT_TABLE_ENTRIES)
        return;
    LongCard card = long_card_start(reading, separator == '\t'  ? DIALECT_TABS
                                             : separator == ';' ? DIALECT_SEMICOLONS
                                             : separator == '|' ? DIALECT_BARS
                                                                : DIALECT_COMMAS);
    g_autoptr(Csv) csv = input_csv(input, separator);
    g_autoptr(TableFile) first = load_stretch(&card, csv);
    card.heading_rows = first && !first->fault ? read_stretch(&card, first) : 0;
    card.first = first;
    /* The first stretch tells how many prices a row has, so that a wide card is refused before it is read. */
    gboolean is_read = card.heading_rows && is_within_limits(&card, rows, card.prices * rows / ROWS_IN_STRETCH);
    while (is_read && reading->problems->len < MOST_FINDINGS) {
        g_autoptr(TableFile) file = load_stretch(&card, csv);
        if (!file)
            break;
        take_stretch(&card, file);
    }
    long_card_finish(&card, is_read);
}

gboolean long_card_is_long_array(Input *input) {
    g_autoptr(GString) head = stream_head(input_source(input), STREAM_TEXT, COUNTED_BYTES);
    guint objects = 0;
    for (const char *at = head->str; (at = strchr(at, '{')); at++)
        objects++;
    return head->str[strspn(head->str, " \t\r\n")] == '[' &&
           (objects > LIMIT_TABLE_ENTRIES || head->len >= COUNTED_BYTES);
}

typedef struct {
    LongCard card;
    json_object *stretch;
    guint done;       /* items before it */
    gboolean is_read; /* it is a rate card, and within the limits so far */
} LongArray;

static void end_stretch(LongArray *array) {
    LongCard *card = &array->card;
    g_autoptr(TableFile) file = table_file_new(card->reading->file, DIALECT_NONE);
    json_rows_load_stretch(file, array->stretch, array->done);
    if (array->done)
        take_stretch(card, file);
    else
        card->heading_rows = file->fault ? 0 : read_stretch(card, file);
    array->done += json_object_array_length(array->stretch);
    json_object_array_del_idx(array->stretch, 0, json_object_array_length(array->stretch));
    array->is_read = card->heading_rows && is_within_limits(card, array->done, card->prices);
}

static void add_item(JsonItem item, void *data) {
    LongArray *array = data;
    if (array->is_read)
        json_object_array_add(array->stretch, json_object_get(item.object));
    if (json_object_array_length(array->stretch) == ROWS_IN_STRETCH)
        end_stretch(array);
}

void long_card_read_json(Input *input, Reading *reading) {
    LongArray array = {long_card_start(reading, DIALECT_NONE), json_object_new_array(), .is_read = TRUE};
    json_items_each(input, reading, add_item, &array);
    if (json_object_array_length(array.stretch))
        end_stretch(&array);
    json_object_put(array.stretch);
    long_card_finish(&array.card, array.is_read);
}
