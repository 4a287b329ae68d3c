#include "ingest/tables/quotes/arithmetic.h"

#include "base/text.h"
#include "ingest/tables/quotes/gpu_words.h"
#include "ingest/tables/quotes/periods.h"
#include "records/currency.h"

#include <string.h>

#define HOURS_IN_MONTH (SECONDS_IN_MONTH / SECONDS_IN_HOUR)
#define FOR_ONE "unit each ea per einzelpreis stuckpreis unitaire u"
#define PAID_ONCE "one[- ]?(time|off)|\\bnrc\\b|set-?up|onboarding|installation|einmalig"

typedef enum { OFF_NOTHING, OFF_SHARE, OFF_LINE, OFF_EACH, OFF_COUNT } Off;

/* One way to read a table. A column is -1 where there is none. */
typedef struct {
    int price, amount;
    Off off;
} Choice;

typedef struct {
    Paper *paper;
    const ItemColumns *columns;
    GPtrArray *rows; /* those under it */
    double term_months;
    gboolean has_sum; /* the document prints one */
} ItemTable;

double arithmetic_rounding(const Row *row) {
    double each = !is_printed(row->price) ? 0 : MIN(row->price.last_digit, fabs(row->price.value) < 1000 ? 0.01 : 1);
    double share = is_printed(row->discount) ? MIN(row->discount.last_digit, 1e-4) * fabs(row->price.value) : 0;
    double whole = is_printed(row->amount) ? MIN(row->amount.last_digit, 1) : 0;
    return (whole + (each + share) * fabs(row_quantity(row)) * row->periods) / 2 + 1e-6;
}

static Numeral number_in(const ItemTable *table, const Row *row, int column) {
    Numeral number = column < 0 ? NOT_PRINTED : paper_number(table->paper, row->cells[column]);
    /* "$400-700" is no one price. */
    if (column >= 0 && table->columns->at[column].role >= HOLDS_NET_PRICE && *number.rest &&
        paper_matches(table->paper, "^ ?(-|–|to) ?[$€£]?\\d", number.rest))
        return NOT_PRINTED;
    const Measure *heading = column < 0 ? NULL : &table->columns->at[column].measure;
    if (heading && heading->scale > 0 && table->columns->at[column].role >= HOLDS_NET_PRICE) {
        number.value *= heading->scale;
        number.last_digit *= heading->scale;
    }
    return number;
}

static void read_discount(const ItemTable *table, Row *row, Off off) {
    Numeral typed = number_in(table, row, item_columns_find(table->columns, HOLDS_DISCOUNT));
    row->discount = row->discount_amount = NOT_PRINTED;
    typed.value = fabs(typed.value);
    if (!(typed.value > 0) || !is_printed(row->price) || off == OFF_NOTHING)
        return;
    if (typed.percent || (off == OFF_SHARE && !typed.currency)) {
        double whole = !typed.percent && typed.value >= 1 ? 100 : 1;
        row->discount = typed;
        row->discount.value /= whole;
        row->discount.last_digit /= whole;
    } else if (off == OFF_EACH) {
        /* The line's own amount says the same, and needs no sum. */
        row->discount_amount = typed;
        row->discount_amount.value *= row_quantity(row);
    } else {
        row->discount_amount = typed;
    }
}

/* What the price is for, from its own cell, a column of units, its heading, or the description. */
static void read_basis(const ItemTable *table, Row *row, Choice choice) {
    Paper *paper = table->paper;
    const Passage *unit = row_cell(row, HOLDS_UNIT);
    int column = is_printed(row->price) ? choice.price : choice.amount;
    Measure basis = measure_of(is_printed(row->price) ? row->price.rest : row->amount.rest);
    basis = measure_over(basis, periods_basis(paper, unit ? paper_keep(paper, "per %s", unit->text) : ""));
    basis = measure_over(basis, periods_basis(paper, paper_keep(paper, "per %s", row->quantity.rest)));
    const char *stroke = unit ? strrchr(unit->text, '-') : NULL; /* "TB-month" */
    basis = measure_over(basis, periods_basis(paper, stroke ? paper_keep(paper, "per %s", stroke + 1) : ""));
    gboolean is_once = !(basis.period_s > 0) && (paper_matches(paper, PAID_ONCE, row->text) ||
                                                 paper_matches(paper, PAID_ONCE, unit ? unit->text : NULL));
    if (column >= 0)
        basis = measure_over(basis, table->columns->at[column].measure);
    basis = measure_over(basis, periods_basis(paper, row->text));
    row->period_s = is_once ? 0 : basis.period_s;
    row->scope = basis.scope;
    int quantities = item_columns_find(table->columns, HOLDS_QUANTITY);
    if (!row->scope && quantities >= 0 && words_find(table->columns->at[quantities].text, "gpu gpus"))
        row->scope = SCOPE_GPU;
    if (!is_once && !(row->period_s > 0) && choice.amount >= 0)
        row->period_s = -table->columns->at[choice.amount].measure.period_s;
}

static gboolean try_periods(Row *row, double periods, double period_s) {
    row->periods = periods;
    row->ties = periods > 0 && fabs(row_value(row) - row->amount.value) <= arithmetic_rounding(row);
    row->periods = row->ties ? periods : 1;
    row->period_s = row->ties ? period_s : row->period_s;
    return row->ties;
}

static gboolean try_months(Row *row, double months, double said) {
    static const double hours[] = {HOURS_IN_MONTH, 720, 744, 730.5, 732};
    for (guint i = 0; (said <= 0 || said == SECONDS_IN_HOUR) && i < G_N_ELEMENTS(hours); i++)
        if (try_periods(row, months * hours[i], SECONDS_IN_HOUR))
            return TRUE;
    return said != SECONDS_IN_HOUR &&
           try_periods(row, said > 0 ? months * SECONDS_IN_MONTH / said : months, said > 0 ? said : SECONDS_IN_MONTH);
}

/* A rent's amount is for a month or the whole term. A negative period is that of the amount alone. */
static void prove_row(const ItemTable *table, Row *row) {
    static const double usual_terms[] = {12, 24, 36, 48, 60, 6, 3, 18};
    double said = row->period_s, hours = number_in(table, row, item_columns_find(table->columns, HOLDS_HOURS)).value;
    double days = row->end - row->start + 1;
    row->period_s = fabs(said);
    row->periods = 1;
    row->ties = FALSE;
    if (!is_printed(row->price) || !is_printed(row->amount) || try_periods(row, 1, fabs(said)) ||
        try_periods(row, hours, SECONDS_IN_HOUR) || (said != 0 && try_months(row, 1, said)) ||
        try_months(row, row->term_months, said) || try_months(row, periods_months(days), said) ||
        try_periods(row, days * 24, SECONDS_IN_HOUR) || try_months(row, table->term_months, said))
        return;
    for (guint i = 0; said > 0 && isnan(table->term_months) && isnan(row->term_months) && i < G_N_ELEMENTS(usual_terms);
         i++)
        if (try_months(row, usual_terms[i], said))
            row->term_months = usual_terms[i];
}

/* Returns how many rows do not tie, and in `proofs` how many do with a quantity that tells price from amount. */
static guint apply(const ItemTable *table, Choice choice, guint *proofs) {
    guint faults = 0;
    *proofs = 0;
    for (guint i = 0; i < table->rows->len; i++) {
        Row *row = table->rows->pdata[i];
        row->price = number_in(table, row, choice.price);
        row->amount = number_in(table, row, choice.amount);
        /* A rebate may show its sign in only one of its figures. */
        if (row->amount.value < 0 && row->price.value * row_quantity(row) > 0)
            row->price.value = -row->price.value;
        read_discount(table, row, choice.off);
        read_basis(table, row, choice);
        prove_row(table, row);
        faults += is_printed(row->price) && is_printed(row->amount) && !row->ties;
        *proofs += row->ties && row->amount.value != row->price.value;
    }
    return faults;
}

/* The columns of these roles, in that order, and of one role the last first. What the briefing states stands alone. */
static guint list_columns(const ItemColumns *columns, const ItemRole *roles, guint role_count, int *found) {
    guint count = 0;
    for (guint r = 0; r < role_count; r++) {
        for (int c = (int)columns->count - 1; c >= 0; c--) {
            if (columns->at[c].role == roles[r] && columns->at[c].is_stated && r == 0) {
                *found = c;
                return 1;
            }
            if (columns->at[c].role == roles[r])
                found[count++] = c;
        }
    }
    return count;
}

static gboolean is_filled(const ItemTable *table, int column) {
    guint filled = 0;
    for (guint i = 0; i < table->rows->len; i++)
        filled += is_printed(number_in(table, table->rows->pdata[i], column));
    return filled > 0 && 2 * filled >= table->rows->len;
}

static Choice choose_unproved(const ItemTable *table, int price, Guess guess) {
    const ItemColumn *column = &table->columns->at[price];
    if (guess == GUESS_PRICE_IS_AMOUNT && !words_find(column->text, FOR_ONE))
        return (Choice){-1, price};
    gboolean comes_off =
        column->role == HOLDS_LIST_PRICE || (guess == GUESS_DISCOUNT_COMES_OFF && column->role == HOLDS_PRICE);
    return (Choice){price, -1, comes_off ? OFF_SHARE : OFF_NOTHING};
}

static Choice choose(const ItemTable *table, Guess guess) {
    static const ItemRole price_roles[] = {HOLDS_NET_PRICE, HOLDS_PRICE, HOLDS_LIST_PRICE, HOLDS_UNKNOWN};
    static const ItemRole spare_roles[] = {HOLDS_NET_PRICE, HOLDS_PRICE, HOLDS_UNKNOWN, HOLDS_LIST_AMOUNT};
    int prices[MOST_PHRASES], amounts[MOST_PHRASES];
    guint price_count = list_columns(table->columns, price_roles, G_N_ELEMENTS(price_roles), prices);
    guint amount_count = list_columns(table->columns, (ItemRole[]){HOLDS_AMOUNT}, 1, amounts);
    gboolean is_headed = amount_count > 0;
    if (!is_headed)
        amount_count = list_columns(table->columns, spare_roles, G_N_ELEMENTS(spare_roles), amounts);
    Choice best = {-1, is_headed ? amounts[0] : -1};
    guint fewest = G_MAXUINT, offs = item_columns_find(table->columns, HOLDS_DISCOUNT) < 0 ? 1 : OFF_COUNT, proofs;
    for (guint p = 0; p < price_count && fewest; p++) {
        ItemRole role = table->columns->at[prices[p]].role;
        for (guint k = 0; k < amount_count * offs && fewest && is_filled(table, prices[p]); k++) {
            Choice choice = {prices[p], amounts[k / offs], k % offs};
            guint faults = choice.price == choice.amount || !is_filled(table, choice.amount)
                               ? G_MAXUINT
                               : apply(table, choice, &proofs);
            /* A column that its heading does not vouch for must prove itself, and a list price is not what is paid. */
            gboolean must_prove = !is_headed || role == HOLDS_UNKNOWN || (role == HOLDS_LIST_PRICE && !choice.off);
            if (faults < fewest && (!must_prove || (!faults && (proofs || role == HOLDS_LIST_PRICE)))) {
                best = choice;
                fewest = faults;
            }
        }
    }
    if (fewest != G_MAXUINT || (is_headed && is_filled(table, amounts[0])))
        return best;
    for (guint p = 0; p < price_count; p++)
        if (table->columns->at[prices[p]].role != HOLDS_UNKNOWN && is_filled(table, prices[p]))
            return choose_unproved(table, prices[p], guess);
    return best.amount >= 0 ? best : (Choice){price_count ? prices[0] : -1, amount_count ? -1 : best.amount};
}

static void read_frame(const ItemTable *table, Row *row) {
    Paper *paper = table->paper;
    const Passage *term = row_cell(row, HOLDS_TERM), *currency = row_cell(row, HOLDS_CURRENCY);
    row->quantity = number_in(table, row, item_columns_find(table->columns, HOLDS_QUANTITY));
    row->term_months =
        term ? periods_term(paper, term->text, table->columns->at[item_columns_find(table->columns, HOLDS_TERM)].text)
             : NAN;
    periods_span(paper, row_cell(row, HOLDS_START), row_cell(row, HOLDS_END), &row->start, &row->end);
    row->currency = currency ? currency_code(currency->text) : NULL;
    row->fault = NULL;
}

/* A budget has a column for each year. */
static guint count_years_paid(const ItemTable *table, const Row *row) {
    guint years = 0;
    for (guint i = 0; i < table->columns->count && !is_printed(row->quantity); i++)
        years += paper_matches(table->paper, "^(year|yr|y|fy) ?\\d|^20\\d\\d", table->columns->at[i].text) &&
                 number_in(table, row, (int)i).value > 0;
    return years;
}

static void find_fault(const ItemTable *table, Row *row, Choice choice) {
    const Passage *discount = row_cell(row, HOLDS_DISCOUNT);
    const ItemColumn *price = choice.price < 0 ? NULL : &table->columns->at[choice.price];
    gboolean may_be_charge = table->columns->is_by_figures && item_columns_find(table->columns, HOLDS_QUANTITY) >= 0 &&
                             !is_printed(row->quantity) && row_amount(row) > 0;
    if (price && is_printed(row->price) && is_printed(row->amount) && !row->ties) {
        row->fault = text_intern("'%.60s' does not tie: %s at %s comes to %s, but its amount is printed as %s.",
                                 row->description, paper_show(row_quantity(row)), paper_show(row->price.value),
                                 paper_show(row_value(row)), paper_show(row->amount.value));
        row->remedy = text_intern("columns: {\"%s\": ignore}", price->text);
    } else if (price && choice.amount < 0 && !choice.off && price->role == HOLDS_PRICE && discount &&
               strpbrk(discount->text, "123456789")) {
        row->fault = text_intern("The discount of %.20s on '%.60s' is not taken off, since nothing shows whether '%s' "
                                 "is before it or after it.",
                                 discount->text, row->description, price->text);
        row->remedy = text_intern("columns: {\"%s\": list_price}", price->text);
    } else if (price && choice.amount < 0 && row_quantity(row) > 1 && row_value(row) > 0 && !(row->period_s > 0) &&
               !table->has_sum && price->role == HOLDS_PRICE && !price->is_stated && !price->measure.scope &&
               !words_find(price->text, FOR_ONE)) {
        row->fault = text_intern(
            "Nothing shows whether '%s' is for one of a line or for all of them. It is taken as for one.", price->text);
        row->remedy = text_intern("columns: {\"%s\": unit_price}", price->text);
    } else if (count_years_paid(table, row) > 1 && gpu_words_read(table->paper, row->text).name) {
        row->fault =
            text_intern("'%.60s' has a cost in several years, so it may be bought more than once. It is taken as once.",
                        row->description);
        row->remedy = CHECKED_BY_EYE;
    } else if (may_be_charge) {
        row->fault = text_intern("'%.60s' has no quantity, so it may be a tax or a discount. It is counted as an item.",
                                 row->description);
        row->remedy = CHECKED_BY_EYE;
    } else if (!is_printed(row->price) && !is_printed(row->amount)) {
        row->fault = text_intern("'%.60s' has no one price in the columns that are used, so it is counted as nothing.",
                                 row->description);
        row->remedy = CHECKED_BY_EYE;
        row->amount = (Numeral){0, 0, row->place, .rest = ""};
    }
}

/* "2x DGX H100" and "4 servers with 8x H100" hold their quantity in their words. */
static void count_machines(const ItemTable *table, Row *row) {
    double machines = gpu_words_count_machines(table->paper, row->description);
    if (!(machines > 1) || row_quantity(row) != 1 || row->period_s > 0 || row->fault)
        return;
    if (!is_printed(row->amount) && !table->has_sum) {
        row->fault =
            text_intern("Nothing shows whether the price of '%.60s' is for one or for all. It is taken as for all.",
                        row->description);
        row->remedy = CHECKED_BY_EYE;
    }
    if (!is_printed(row->amount) && row_value(row) != row->price.value)
        return;
    row->amount = is_printed(row->amount) ? row->amount : row->price;
    row->price = row->discount = row->discount_amount = NOT_PRINTED;
    row->quantity = (Numeral){machines, 1, row->place, .rest = ""};
}

static void finish_row(const ItemTable *table, Row *row, Choice choice) {
    find_fault(table, row, choice);
    const char *signs[] = {row->price.currency, row->amount.currency,
                           choice.price < 0 ? NULL : table->columns->at[choice.price].measure.currency,
                           choice.amount < 0 ? NULL : table->columns->at[choice.amount].measure.currency};
    for (guint i = 0; i < G_N_ELEMENTS(signs); i++)
        if (signs[i] &&
            (!row->currency || (currency_is_shared(row->currency) && currency_agrees(row->currency, signs[i]))))
            row->currency = signs[i];
    /* Where the price is rounded or the discount is on each, the amount is what the seller asks. */
    gboolean is_rounded = !(row->period_s > 0) && fabs(row_value(row) - row->amount.value) > 0.005;
    if (row->ties && (is_rounded || choice.off == OFF_EACH))
        row->price = row->discount = row->discount_amount = NOT_PRINTED;
    if (row->kind == ROW_ITEM || row->kind == ROW_DISCOUNT)
        row->kind = row_amount(row) < 0 ? ROW_DISCOUNT : ROW_ITEM;
    count_machines(table, row);
}

void arithmetic_settle(Paper *paper, Rows *rows, double term_months, Guess guess) {
    for (guint h = 0; h < rows->headings->len; h++) {
        g_autoptr(GPtrArray) under = g_ptr_array_new();
        ItemTable table = {paper, rows->headings->pdata[h], under, term_months};
        for (guint i = 0; i < rows->rows->len; i++) {
            Row *row = rows->rows->pdata[i];
            table.has_sum |= row->kind == ROW_SUM;
            if (row->columns != table.columns)
                continue;
            read_frame(&table, row);
            g_ptr_array_add(under, row);
        }
        guint proofs;
        Choice choice = choose(&table, guess);
        apply(&table, choice, &proofs);
        for (guint i = 0; i < under->len; i++)
            finish_row(&table, under->pdata[i], choice);
    }
}
