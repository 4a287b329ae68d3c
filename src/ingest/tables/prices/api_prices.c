/* Reads prices for tokens, so that they are never taken for prices for GPUs. */
#include "ingest/tables/prices/api_prices.h"

#include "ingest/proof/proof.h"
#include "ingest/tables/headings/stated.h"
#include "ingest/tables/prices/card.h"
#include "records/currency.h"

#include <string.h>

#define MILLION 1e6
/* Dollars for a million tokens. */
#define LEAST_PRICE 0.001
#define MOST_PRICE 1000
#define TOKENS "token tokens tok toks mtok mtoks mtokens 1mtok"

typedef struct {
    const Field *model, *provider, *input, *output, *blended, *unit, *currency;
} Columns;

static const Cell *cell_at(const Grid *grid, guint index, const Field *field) {
    static const Cell none = {.text = ""};
    return field ? grid_cell(grid, g_array_index(grid->entries, guint, index), field->position) : &none;
}

/* How many tokens a price is for; 0 if the text does not say. */
static double tokens_in(const char *text) {
    Words words;
    words_split(text, &words);
    gboolean has_tokens = words_mask(&words, TOKENS) != 0;
    if (words_mask(&words, "mtok mtoks mtokens 1mtok") ||
        (words_mask(&words, "1m million millions m mil") && (has_tokens || words_mask(&words, "per"))) ||
        strstr(text, "1,000,000"))
        return MILLION;
    if ((words_mask(&words, "1k thousand 1000 k") && (has_tokens || words_mask(&words, "per"))) ||
        (has_tokens && strstr(text, "1,000")))
        return 1e3;
    return words_mask(&words, "token") && words_mask(&words, "per") ? 1 : 0;
}

static gboolean holds_money(const Grid *grid, const Field *field) {
    gboolean is_headed = card_heading_has(field, "price prices pricing cost costs") ||
                         measure_find_currency(field->text) ||
                         (tokens_in(field->text) > 1 && card_heading_has(field, "per"));
    for (guint i = 0; i < MIN(grid->entries->len, 20); i++) {
        const Cell *cell = cell_at(grid, i, field);
        if (cell_starts_with_number(cell) && (is_headed || cell->currency || measure_find_currency(cell->text)))
            return TRUE;
    }
    return FALSE;
}

static const Field **role_of(const Grid *grid, const Field *field, Columns *columns) {
    if (field->is_settled || card_heading_has(field, "cache cached caching batch audio image training max limit total"))
        return NULL;
    if (card_heading_has(field, "input prompt in output completion out " TOKENS) && holds_money(grid, field)) {
        gboolean is_input = card_heading_has(field, "input prompt"),
                 is_output = card_heading_has(field, "output completion out");
        is_input |= !is_output && !card_heading_has(field, "price cost") && card_heading_has(field, "in");
        return is_input == is_output ? (card_heading_has(field, TOKENS) ? &columns->blended : NULL)
               : is_input            ? &columns->input
                                     : &columns->output;
    }
    if (card_heading_has(field, "provider vendor platform company host"))
        return &columns->provider;
    if (card_heading_has(field, "model models llm name id") && !card_heading_has(field, "gpu size type"))
        return &columns->model;
    if (card_heading_has(field, "currency"))
        return &columns->currency;
    return text_is(field->heading.name, "per") ? &columns->unit : NULL;
}

static Columns find_columns(const Grid *grid) {
    Columns columns = {0};
    for (guint i = 0; i < grid->fields->len; i++) {
        const Field *field = &g_array_index(grid->fields, Field, i), **role = role_of(grid, field, &columns);
        if (role && (!*role || (role == &columns.model && !card_heading_has(*role, "model models llm"))))
            *role = field;
    }
    const Field *price = grid_field(grid, "price");
    gboolean is_for_tokens =
        price && grid->entries->len &&
        (words_find(cell_at(grid, 0, columns.unit)->text, TOKENS) || words_find(cell_at(grid, 0, price)->text, TOKENS));
    columns.blended = columns.blended ? columns.blended : is_for_tokens ? price : NULL;
    return columns;
}

ApiPrices api_prices_in(const Grid *grid) {
    Columns columns = find_columns(grid);
    if (!columns.model && !columns.provider)
        return API_PRICES_NONE;
    return columns.input && columns.output    ? API_PRICES_BY_DIRECTION
           : columns.blended && columns.model ? API_PRICES_BLENDED
                                              : API_PRICES_NONE;
}

/* The nearest text above the table that says how many tokens a price is for. */
static const char *title_of(const Grid *grid) {
    for (guint line = grid->heading_line; line-- > 0;)
        if (tokens_in(grid_first_cell(grid, line)->text) > 0)
            return grid_first_cell(grid, line)->text;
    for (guint line = grid->table->prose_before; line-- > 0;)
        if (tokens_in(grid->file->prose->pdata[line]) > 1 && words_find(grid->file->prose->pdata[line], TOKENS))
            return grid->file->prose->pdata[line];
    return "";
}

/* A price for another number of tokens is kept as it is printed, for the ledger to bring to a million. */
static const Fact *set_price(Record *record, const char *direction, double price, double tokens, Place place) {
    const char *key = text_intern("%s_per_mtok", direction);
    if (tokens == 0 || tokens == MILLION)
        return record_set_number(record, key, price, place);
    record_set_number(record, text_intern("%s_price", direction), price, place);
    record_set_number(record, text_intern("%s_tokens", direction), tokens, place);
    Fact *fact = record_set_number(record, key, price * (MILLION / tokens), place);
    fact->worked_out = TRUE;
    return fact;
}

static void read_price(const Grid *grid, guint index, const Columns *columns, const Field *field, const char *direction,
                       Record *record, Reading *reading) {
    const Cell *cell = cell_at(grid, index, field);
    TypedNumber number;
    Place place = table_place(grid->table, cell);
    DecimalMark mark = cell->exact ? DECIMAL_POINT : field->spelling.mark;
    if (number_read(cell_skip_hedge(cell->text), mark, &number) != NUMBER_OK || number.value < 0)
        return;
    const char *texts[] = {number.rest, cell_at(grid, index, columns->unit)->text, field->stated ? field->stated : "",
                           field->text, field->group ? field->group : "",          title_of(grid)};
    double tokens = 0;
    const char *currency = currency_code(cell_at(grid, index, columns->currency)->text);
    currency = currency ? currency : number.currency ? number.currency : cell->currency;
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
        tokens = tokens > 0 ? tokens : tokens_in(texts[i]);
        currency = currency ? currency : measure_find_currency(texts[i]);
    }
    const Fact *fact = set_price(record, direction, number.value, tokens, place);
    record_set_text(record, "currency", currency ? currency : stated_default(grid->options, "currency"), place);
    gboolean is_out_of_reach = (!currency || text_among(currency, "$ USD EUR GBP")) && number.value > 0 &&
                               (fact->value.number < LEAST_PRICE || fact->value.number > MOST_PRICE);
    const char *doubt = tokens == 0                   ? "Nothing says how many tokens '%s' is for. A million is taken."
                        : is_out_of_reach             ? "'%s' is out of reach of any real price for a million tokens."
                        : strpbrk(number.rest, "$€£") ? "'%s' holds several prices in one cell. The first is taken."
                                                      : NULL;
    g_auto(GStrv) parts = doubt ? g_strsplit(doubt, "%s", 2) : NULL;
    if (doubt)
        proof_note(reading, EVIDENCE_DOUBT, record, place, "%s%s%s", parts[0], field->text, parts[1])->advice =
            proof_entry_advice(reading, text_intern("columns: {\"%s\": %s price per million tokens}", field->text,
                                                    field == columns->input    ? "input"
                                                    : field == columns->output ? "output"
                                                                               : "blended"));
}

static void set_text(const Grid *grid, guint index, const Field *field, const char *key, Record *record) {
    const Cell *cell = cell_at(grid, index, field);
    if (!cell_is_blank(cell))
        record_set_text(record, key, cell->text, table_place(grid->table, cell));
}

void api_prices_read(const Grid *grid, Reading *reading) {
    Columns columns = find_columns(grid);
    gboolean is_blended = !columns.input || !columns.output;
    const Field *input = is_blended ? columns.blended : columns.input, *output = is_blended ? input : columns.output;
    for (guint i = 0; i < grid->entries->len; i++) {
        if (!cell_starts_with_number(cell_at(grid, i, input)) || !cell_starts_with_number(cell_at(grid, i, output)))
            continue;
        Record *record =
            reading_add(reading, "api", entry_at(grid, g_array_index(grid->entries, guint, i), reading).place);
        record->basis = BASIS_QUOTED;
        record->format = intern("api-prices");
        set_text(grid, i, columns.model, "name", record);
        record_set_text(record, "provider", stated_default(grid->options, "provider"), record->place);
        set_text(grid, i, columns.provider, "provider", record);
        read_price(grid, i, &columns, input, "input", record, reading);
        read_price(grid, i, &columns, output, "output", record, reading);
    }
    proof_note(reading, EVIDENCE_USED, NULL,
               table_place(grid->table, grid_cell(grid, grid->heading_line, input->position)),
               "'%s' holds prices for tokens, so its table gives no offers of GPUs.", input->text);
}
