/* What the steps of reading a rate card share. */
#include "ingest/tables/prices/card.h"

#include "ingest/proof/proof.h"
#include "records/currency.h"

#include <string.h>

#define SECONDS_IN_DAY 86400

const Cell *card_cell(const RateCard *card, const CardRow *row, const Field *field) {
    static const Cell none = {.text = ""};
    return field ? grid_cell(&card->grid, row->line, field->position) : &none;
}

void card_heading_words(const Field *field, Words *words) {
    g_autoptr(GString) parted = g_string_new(field->group && !field->stated ? field->group : "");
    const char *text = field->stated ? field->stated : field->text;
    g_string_append_c(parted, ' ');
    for (const char *at = text; *at; at++) {
        /* But not "vCPU" or "GiB". */
        gboolean ends_word = at - text > 1 && g_ascii_islower(at[-1]) && g_ascii_isalpha(at[-2]) &&
                             (g_ascii_islower(at[-2]) || g_ascii_islower(at[1]));
        if (ends_word && (g_ascii_isupper(*at) || g_ascii_isdigit(*at)))
            g_string_append_c(parted, ' ');
        g_string_append_c(parted, *at);
    }
    words_split(parted->str, words);
}

gboolean card_heading_has(const Field *field, const char *wanted) {
    Words words;
    card_heading_words(field, &words);
    return words_mask(&words, wanted) != 0;
}

void card_claim(Field *field) {
    field->heading = (Heading){0};
    field->is_settled = TRUE;
}

static Measure basis_in(const char *text) {
    Measure measure = measure_of(text);
    if (measure.dimension == DIMENSION_TIME && !(measure.period_s > 0))
        measure.period_s = measure.factor;
    return (Measure){.period_s = measure.period_s, .scope = measure.scope, .currency = measure.currency};
}

/* What the cell and its row say, without the column. */
static Rate read_rate(const RateCard *card, const CardRow *row, const PriceColumn *column) {
    const Cell *cell = card_cell(card, row, &column->field);
    TypedNumber number;
    DecimalMark mark = cell->exact ? DECIMAL_POINT : column->field.spelling.mark;
    if (number_read(cell_skip_hedge(cell->text), mark, &number) == NUMBER_INVALID || number.percent ||
        number.value <= 0)
        return (Rate){0};
    if (*number.rest && measure_of(number.rest).dimension > DIMENSION_TIME)
        return (Rate){0};
    Measure own = *number.rest ? basis_in(number.rest) : (Measure){0};
    own.currency = own.currency ? own.currency : number.currency ? number.currency : cell->currency;
    if (card->per)
        own = measure_over(own, basis_in(card_cell(card, row, card->per)->text));
    const Field *currency = grid_field(&card->grid, "currency");
    if (currency)
        own = measure_over(own, (Measure){.currency = currency_code(card_cell(card, row, currency)->text)});
    return (Rate){number.value, number.last_digit, own};
}

void card_read_rates(const RateCard *card, PriceColumn *column) {
    column->rates = g_new(Rate, card->rows->len);
    for (guint i = 0; i < card->rows->len; i++)
        column->rates[i] = read_rate(card, card_row(card, i), column);
}

Rate card_rate(const RateCard *card, const CardRow *row, const PriceColumn *column) {
    Rate own = column->rates[row - card_row(card, 0)];
    if (own.value <= 0)
        return own;
    Measure measure = measure_over(own.measure, column->field.heading.measure);
    double scale = measure.scale > 0 ? measure.scale : 1;
    return (Rate){own.value * scale, own.last_digit * scale, measure};
}

double card_hourly(Rate rate, guint count, Scope scope, double period_s) {
    scope = rate.measure.scope ? rate.measure.scope : scope;
    period_s = rate.measure.period_s > 0 ? rate.measure.period_s : period_s;
    return rate.value * SECONDS_IN_HOUR / period_s / (scope == SCOPE_UNIT ? MAX(count, 1) : 1);
}

GpuName card_gpu(const CardRow *row, const PriceColumn *column) {
    return column->gpu.name ? column->gpu : row->gpu;
}

Tier card_tier(const RateCard *card, const CardRow *row, const PriceColumn *column) {
    const char *text = card_cell(card, row, &column->field)->text;
    Tier remark = strchr(text, '(') ? tier_of(strchr(text, '(')) : (Tier){0};
    Tier tier = tier_over(column->tier, tier_over(row->tier, card->title_tier));
    return remark.is_mixed || strpbrk(strchr(text, '(') ? strchr(text, '(') : "", "$€£.%") ? tier
                                                                                           : tier_over(remark, tier);
}

DateStatus card_read_day(const Field *field, const char *text, DateOrder order, int *day) {
    gsize digits = strspn(text, G_CSET_DIGITS);
    if ((digits != 5 && digits != 10) || (text[digits] && text[digits] != '.'))
        return date_parse(text, order, day);
    gint64 number = g_ascii_strtoll(text, NULL, 10);
    *day = (int)(digits == 5 ? number - SERIAL_OF_1970 : number / SECONDS_IN_DAY);
    return *day > 0 && card_heading_has(field, "date day time timestamp ts at effective updated") ? DATE_OK
                                                                                                  : DATE_INVALID;
}

Place card_heading_place(const RateCard *card, const Field *field) {
    return table_place(card->grid.table, grid_cell(&card->grid, card->grid.heading_line, field->position));
}

Record *card_offer(const CardRow *row, guint column) {
    return row->offers ? row->offers->pdata[column] : NULL;
}

const char *card_column_advice(const Reading *reading, const Field *field, const char *meaning) {
    return proof_entry_advice(reading, text_intern("columns: {\"%s\": %s}", field->text, meaning));
}

void card_doubt_all(const RateCard *card, Reading *reading, const PriceColumn *column, const Field *about,
                    const char *text, const char *advice) {
    for (guint i = 0; i < card->rows->len; i++)
        for (guint k = 0; k < card->prices->len; k++)
            if (card_offer(card_row(card, i), k) && (!column || column == card_price(card, k)))
                proof_note(reading, EVIDENCE_DOUBT, card_offer(card_row(card, i), k), card_heading_place(card, about),
                           "%s", text)
                    ->advice = advice;
}
