#include "ingest/tables/quotes/item_figures.h"

#include "ingest/tables/quotes/gpu_words.h"
#include "ingest/tables/sizes.h"
#include "records/currency.h"

#define MOST_ROWS 100
#define MOST_COLUMNS 16
#define LEAST_ITEMS_SUMMED 4
/* An hour, a day, a month or a year, in the languages whose signs for money are known. */
#define PERIOD "[时時天日月年]|시간|[월년]|/ ?(h|m|d|j|an)|\\b(mes|mese|mois|monat|maand|hora|ora|heure|stunde|uur)"

typedef struct {
    const Passage *cells[MOST_ROWS][MOST_COLUMNS];
    double values[MOST_ROWS][MOST_COLUMNS]; /* NaN where there is none */
    const char *currencies[MOST_COLUMNS];   /* of a column's heading or cells */
    guint rows, columns;
} Figures;

static const char *currency_in_heading(const ItemColumn *column) {
    const char *currency = column->measure.currency;
    for (const char *at = column->text; *at && !currency; at = g_utf8_next_char(at)) {
        char sign[8] = "";
        currency = currency_code(g_utf8_strncpy(sign, at, 1));
    }
    return currency;
}

/* Returns whether the table is short enough, and its prices are for no period. */
static gboolean collect(Paper *paper, const ItemColumns *columns, Figures *figures) {
    figures->columns = columns->count;
    for (guint c = 0; c < columns->count; c++)
        figures->currencies[c] = currency_in_heading(&columns->at[c]);
    for (guint i = columns->end_line; i < paper->lines->len && paper_line(paper, i)->table == columns->table; i++) {
        const PaperLine *line = paper_line(paper, i);
        guint row = figures->rows++;

        for (guint c = 0; c < columns->count; c++)
            figures->values[row][c] = NAN;
        for (guint p = 0; p < line->count; p++) {
            Numeral number = paper_number(paper, &line->phrases[p]);
            if (number.currency && paper_matches(paper, PERIOD, number.rest))
                return FALSE;
            guint c = 0;
            while (c < columns->count && columns->at[c].left != line->phrases[p].left)
                c++;
            if (c == columns->count)
                continue;
            figures->cells[row][c] = &line->phrases[p];
            figures->values[row][c] = number.percent ? NAN : number.value;
            figures->currencies[c] = number.currency ? number.currency : figures->currencies[c];
        }
    }
    for (guint c = 0; c < columns->count; c++)
        if (figures->currencies[c] &&
            (columns->at[c].measure.period_s > 0 || paper_matches(paper, PERIOD, columns->at[c].text)))
            return FALSE;
    return TRUE;
}

/* In most rows, one of which has a quantity over 1. The rows in which it fails are reported later. */
static gboolean multiplies(const Figures *figures, guint quantity, guint price, guint amount) {
    guint tied = 0, untied = 0, proofs = 0;
    for (guint row = 0; row < figures->rows; row++) {
        const double *values = figures->values[row];
        double gap = fabs(values[quantity] * values[price] - values[amount]);
        tied += gap < 0.51;
        untied += gap >= 0.51;
        proofs += gap < 0.51 && values[quantity] > 1 && values[quantity] < values[price];
    }
    return proofs && tied > 2 * untied;
}

static gboolean adds_up(const Figures *figures, guint column) {
    double sum = 0, last = 0;
    guint count = 0;
    for (guint row = 0; row < figures->rows; row++) {
        if (isnan(figures->values[row][column]))
            continue;
        sum += last;
        last = figures->values[row][column];
        count++;
    }
    return count > LEAST_ITEMS_SUMMED && fabs(sum - last) < 0.011;
}

/* Another column of small whole numbers may count the GPUs, and nothing would prove it. Line numbers count nothing. */
static gboolean has_counts(const Figures *figures, guint amount) {
    for (guint c = 0; c < figures->columns; c++) {
        guint ones = 0;
        for (guint row = 0; c != amount && row < figures->rows; row++)
            ones += figures->values[row][c] == 1;
        if (ones > 1)
            return TRUE;
    }
    return FALSE;
}

/* The column that names a GPU beside a price at which one is sold; or -1. */
static int find_description(Paper *paper, const Figures *figures, guint price, const char *currency) {
    double least = LEAST_GPU_PRICE * currency_units_to_a_dollar(currency_meant(currency, "CNY"));
    for (guint row = 0; row < figures->rows; row++)
        for (guint c = 0; c < figures->columns && figures->values[row][price] >= least; c++)
            if (figures->cells[row][c] && gpu_words_read(paper, figures->cells[row][c]->text).name)
                return (int)c;
    return -1;
}

/* `quantity` is -1, and `price` is `amount`, where there is one column of money. */
static gboolean name(Paper *paper, const Figures *figures, ItemColumns *columns, int quantity, guint price,
                     guint amount) {
    const char *currency = figures->currencies[price] ? figures->currencies[price] : figures->currencies[amount];
    int description = currency ? find_description(paper, figures, price, currency) : -1;
    if (description < 0)
        return FALSE;
    columns->at[description].role = HOLDS_DESCRIPTION;
    if (quantity >= 0)
        columns->at[quantity].role = HOLDS_QUANTITY;
    columns->at[price].role = HOLDS_NET_PRICE;
    columns->at[amount].role = HOLDS_AMOUNT;
    columns->at[amount].measure.currency = currency;
    return TRUE;
}

gboolean item_figures_name(Paper *paper, ItemColumns *columns) {
    if (!columns->table || columns->row >= ITEM_FIGURES_LAST_HEADING_ROW || columns->count > MOST_COLUMNS ||
        columns->table->rows->len > MOST_ROWS)
        return FALSE;
    g_autofree Figures *figures = g_new0(Figures, 1);
    if (!collect(paper, columns, figures))
        return FALSE;
    for (guint amount = columns->count; amount-- > 0;)
        for (guint price = 0; price < columns->count; price++)
            for (guint quantity = 0; quantity < columns->count; quantity++)
                if (quantity != price && price != amount && !figures->currencies[quantity] &&
                    multiplies(figures, quantity, price, amount))
                    return name(paper, figures, columns, (int)quantity, price, amount);
    for (guint amount = columns->count; amount-- > 0;)
        if (adds_up(figures, amount) && !has_counts(figures, amount))
            return name(paper, figures, columns, -1, amount, amount);
    return FALSE;
}
