#include "ingest/tables/quotes/rows.h"

#include "base/text.h"
#include "ingest/tables/quotes/gpu_words.h"

#include <string.h>

#define LONGEST_LABEL 70
#define MOST_ITEMS_SUMMED 200
#define SUM                                                                                                            \
    "^\\W*([\\w.-]+ ){0,4}(sub[- ]?|sous-)?totale?s?\\b|summe|gesamt|endbetrag|nettobetrag|^(net|gross) "              \
    "(amount|value)|"                                                                                                  \
    "^montant|contract value|^tcv|^order value"
#define NOT_MONEY                                                                                                      \
    "\\b(gpus|units|weight|power|kw|qty|quantity|nodes|list|msrp|retail|savings?|hours|pages|cores|memory|capacity|"   \
    "id|no|nr|number|reg|(non-)?taxable|exempt|deposit|balance|due|prepay\\w*|financ\\w*|lease|upon|budget|per "       \
    "gpu)\\b"
#define TAX                                                                                                            \
    "^\\W*([\\w.,%@]+ "                                                                                                \
    "){0,3}\\(?(tax(es)?|vat|[cishp]?gst|[hpq]st|mwst|ust|umsatzsteuer|mehrwertsteuer|tva|iva|btw)\\b"
#define ABOUT_TAX "\\b(before|after|pre|ex|excl?|excluding|inc|incl|including|with|without|net of|ohne|inkl|hors)\\b"
#define FREIGHT                                                                                                        \
    "^\\W*(\\w+ ){0,2}(freight|shipping|delivery|s ?& ?h|carriage|versand\\w*|fracht|livraison|frais de "              \
    "port|transport)\\b"
#define DISCOUNT "discount(?!ed)|rebate|rabatt|nachlass|remise|trade-in|\\bcredit\\b"
#define FEE "\\b(fees?|dut(y|ies)|tariffs?|surcharge|handling|insurance|installation)\\W*$"
#define OPTIONAL                                                                                                       \
    "[(\\[]optional[)\\]]|^optional\\b|\\boptional$|^option:|^alternative?\\b|not (included )?in (the )?total"
#define OPTIONS_FOLLOW                                                                                                 \
    "^\\W*(options|optional\\b(?!\\))|alternativ|add-ons|recommended (accessories|options))|(items|following).{0,30} " \
    "optional|(not included in|left out of|excluded from) the total"

typedef struct {
    Paper *paper;
    Rows *rows;
    ItemColumns columns;       /* as they stand on this page */
    const ItemColumns *shared; /* NULL before the first heading */
    Row *item;                 /* that unpriced lines go under */
    GArray *orphans;           /* Part: those with no item above them */
    gboolean in_options;
} Finder;

const Passage *row_cell(const Row *row, ItemRole role) {
    int column = row->columns ? item_columns_find(row->columns, role) : -1;
    return column < 0 ? NULL : row->cells[column];
}

Numeral row_sum_cell(const Paper *paper, const Row *row) {
    static const ItemRole roles[] = {HOLDS_AMOUNT, HOLDS_NET_PRICE, HOLDS_PRICE};
    for (guint i = 0; i < G_N_ELEMENTS(roles); i++)
        if (row_cell(row, roles[i]))
            return paper_number(paper, row_cell(row, roles[i]));
    return NOT_PRINTED;
}

double row_quantity(const Row *row) {
    return is_printed(row->quantity) ? row->quantity.value : 1;
}

double row_value(const Row *row) {
    if (!is_printed(row->price))
        return row->amount.value;
    return row_quantity(row) * row->price.value * row->periods *
               (1 - (is_printed(row->discount) ? row->discount.value : 0)) -
           (is_printed(row->discount_amount) ? row->discount_amount.value : 0);
}

double row_amount(const Row *row) {
    return is_printed(row->amount) ? row->amount.value : row_value(row);
}

static Row blank_row(const Paper *paper, guint line) {
    Row row = {.line = line, .place = paper_line(paper, line)->place, .description = "", .periods = 1};
    row.quantity = row.price = row.amount = row.discount = row.discount_amount = NOT_PRINTED;
    row.term_months = row.start = row.end = NAN;
    return row;
}

static Row *add_row(Finder *finder, const Row *found) {
    Row *row = g_memdup2(found, sizeof *found);
    row->parts = g_array_new(FALSE, FALSE, sizeof(Part));
    row->text = row->text ? row->text : row->description;
    row->is_optional = finder->in_options || paper_matches(finder->paper, OPTIONAL, row->description);
    g_ptr_array_add(finder->rows->rows, row);
    return row;
}

static gboolean is_amount(Numeral number) {
    return is_printed(number) && !number.percent &&
           (!*number.rest || (number.is_money && measure_of(number.rest).period_s > 0));
}

static void fill_cells(Finder *finder, const PaperLine *line, Row *row) {
    Paper *paper = finder->paper;
    int placed[MOST_PHRASES];
    item_columns_place(paper, &finder->columns, line, placed);
    const char *longest = "";
    row->text = "";
    for (guint i = 0; i < line->count; i++) {
        const Passage *phrase = &line->phrases[i];
        ItemRole role = placed[i] < 0 ? HOLDS_UNKNOWN : finder->columns.at[placed[i]].role;
        Numeral number = paper_number(paper, phrase);
        if (placed[i] >= 0 && (!row->cells[placed[i]] || is_printed(number)))
            row->cells[placed[i]] = phrase;
        row->is_too_long |= line->table && paper->file->dialect == DIALECT_COMMAS && is_printed(number) &&
                            phrase->left >= ((const GArray *)line->table->rows->pdata[finder->columns.row])->len;
        gboolean describes = role == HOLDS_DESCRIPTION || role == HOLDS_ACCELERATOR;
        gboolean is_spilt = !line->table && role >= HOLDS_QUANTITY && !is_printed(number);
        gboolean names_gpu = line->table && role == HOLDS_UNKNOWN && gpu_words_read(paper, phrase->text).name;
        if (is_amount(number) ||
            !(describes || names_gpu || role == HOLDS_PART || is_spilt || (role == HOLDS_UNKNOWN && !*longest)))
            continue;
        row->text = paper_keep(paper, "%s%s%s", row->text, *row->text ? "  " : "", phrase->text);
        longest = strlen(phrase->text) > strlen(longest) ? phrase->text : longest;
        if (describes && strlen(phrase->text) > strlen(row->description))
            row->description = phrase->text;
    }
    row->description = *row->description ? row->description : longest;
    row->columns = finder->shared;
}

/* How many of its cells hold a price or an amount, and in `money` whether any is printed as money is. */
static guint count_prices(const Finder *finder, const Row *row, gboolean *money) {
    guint count = 0;
    for (guint i = 0; row->columns && i < row->columns->count; i++) {
        Numeral number = paper_number(finder->paper, row->cells[i]);
        if (row->columns->at[i].role < HOLDS_NET_PRICE || !is_printed(number) || number.percent ||
            (*number.rest && !number.is_money))
            continue;
        count++;
        *money |= number.is_money;
    }
    return count;
}

static gboolean kind_of_label(Paper *paper, const char *label, RowKind *kind) {
    gboolean is_sum = paper_matches(paper, SUM, label);
    if (paper_matches(paper, TAX, label) && !(is_sum && paper_matches(paper, ABOUT_TAX, label)))
        *kind = ROW_TAX;
    else if (paper_matches(paper, DISCOUNT, label) && !(is_sum && paper_matches(paper, ABOUT_TAX, label)))
        *kind = ROW_DISCOUNT;
    else if (paper_matches(paper, FREIGHT, label) && !(is_sum && paper_matches(paper, ABOUT_TAX, label)))
        *kind = ROW_FREIGHT;
    else
        *kind = is_sum ? ROW_SUM : ROW_ITEM;
    return *kind != ROW_ITEM || paper_matches(paper, FEE, label);
}

/* The line's last amount and the words before it: "Subtotal  1,200.00", or in one phrase "TOTAL: $1,200". */
static const char *find_label(Finder *finder, const PaperLine *line, const Row *row, Numeral *amount) {
    Paper *paper = finder->paper;
    const Passage *cell = line->table ? row_cell(row, HOLDS_AMOUNT) : NULL;
    const Passage *last = cell ? cell : &line->phrases[line->count - 1];
    while (line->table && last > line->phrases && !is_amount(paper_number(paper, last)))
        last--;
    *amount = paper_number(paper, last);
    if (!is_amount(*amount)) {
        const char *figure = paper_capture(paper, "^[^:]{3,60}(?:: ?| (?=[$€£]))(\\S+(?: \\S+)?)$", last->text);
        *amount = figure ? paper_number(paper, &(Passage){figure, .place = last->place}) : NOT_PRINTED;
        amount->is_money |= paper_matches(paper, "^\\W*total ?: ?\\d{4,}$", last->text);
        return figure && is_amount(*amount) && amount->is_money
                   ? paper_keep(paper, "%.*s", (int)(strlen(last->text) - strlen(figure)), last->text)
                   : NULL;
    }

    while (last-- > line->phrases)
        if (paper_matches(paper, "\\pL{3}", last->text) && !is_amount(paper_number(paper, last)) &&
            !paper_matches(paper, "^(usd|eur|gbp|cad|aud|chf|inr)$", last->text))
            return last->text;
    return line->table ? row->description : "";
}

/* Returns whether the line is a sum, a charge, or an amount that is no part of the price. */
static gboolean take_labelled(Finder *finder, const PaperLine *line, const Row *cells, gboolean is_priced) {
    Row row = blank_row(finder->paper, cells->line);
    const char *label = find_label(finder, line, cells, &row.amount);
    if (!label || strlen(label) > LONGEST_LABEL || !(row.amount.is_money || (is_priced && line->table)) ||
        (!*label && !is_priced))
        return FALSE;
    if (*label && paper_matches(finder->paper, NOT_MONEY, label) &&
        ((!finder->item && !(is_priced && line->table)) ||
         paper_matches(finder->paper, SUM "|taxable|deposit|balance|saving", label)))
        return TRUE;
    row.kind = ROW_SUM;
    if (*label && !kind_of_label(finder->paper, label, &row.kind))
        return FALSE;
    g_autofree char *bare = g_strdup(label);
    row.description = paper_keep(finder->paper, "%s", g_strstrip(g_strdelimit(bare, ":", ' ')));
    int column = cells->columns && line->table ? item_columns_find(cells->columns, HOLDS_AMOUNT) : -1;
    double scale = column >= 0 && cells->cells[column] ? cells->columns->at[column].measure.scale : 0;
    row.amount.value *= scale > 0 ? scale : 1;
    row.amount.last_digit *= scale > 0 ? scale : 1;
    row.amount.value = row.kind == ROW_DISCOUNT ? -fabs(row.amount.value) : row.amount.value;
    row.currency = row.amount.currency;
    row.place = row.amount.place;
    finder->in_options &= row.kind != ROW_SUM || !finder->item;
    add_row(finder, &row);
    finder->item = row.kind == ROW_SUM ? NULL : finder->item;
    return TRUE;
}

static double gap_above(const Paper *paper, guint index) {
    const PaperLine *line = paper_line(paper, index);
    return index && line->place.page == line[-1].place.page ? line->top - line[-1].top : 0;
}

static gboolean has_money(const Paper *paper, guint index) {
    const PaperLine *line = paper_line(paper, index);
    Numeral last = paper_number(paper, &line->phrases[line->count - 1]);
    return is_amount(last) && last.is_money;
}

/* Where cells are centred in a tall row, a description starts above its price, after the widest gap. */
static void take_lines_above(const Paper *paper, GArray *above, Row *row) {
    double widest = 1.2 * gap_above(paper, row->line);
    guint first = above->len;
    for (guint i = above->len; i-- > 0 && widest > 0;) {
        guint line = g_array_index(above, Part, i).line;
        if (line + above->len - i != row->line)
            break;
        if (gap_above(paper, line) > widest) {
            first = i;
            break;
        }
        widest = gap_above(paper, line) > 0 ? widest : 0;
    }
    guint count = above->len - first;
    /* As many lines must then follow as closely. */
    for (guint i = 1; i <= count; i++)
        if (row->line + i >= paper->lines->len || gap_above(paper, row->line + i) > widest ||
            has_money(paper, row->line + i))
            return;
    if (!count)
        return;
    const Part *moved = &g_array_index(above, Part, first);
    g_array_append_vals(row->parts, moved, count);
    row->text = text_intern("%s  %s", moved->text, row->text);
    row->description = *row->description ? row->description : moved->text;
    g_array_set_size(above, first);
}

static void take_item(Finder *finder, const Row *cells) {
    Row *row = add_row(finder, cells);
    take_lines_above(finder->paper, finder->item ? finder->item->parts : finder->orphans, row);
    g_array_set_size(finder->orphans, 0);
    if (paper_matches(finder->paper, "^\\W*(\\w+ )?(tax|vat|gst|mwst|tva)\\b[^a-z]*$", row->description))
        row->kind = ROW_TAX;
    else if (paper_matches(finder->paper, FREIGHT, row->description) &&
             !paper_matches(finder->paper, "material|box|crate|label", row->description))
        row->kind = ROW_FREIGHT;
    /* In a list with no quantities, a computer with no GPUs is another choice, and no part of those that have some. */
    const char *text = paper_line(finder->paper, row->line)->text;
    row->is_optional |= item_columns_find(row->columns, HOLDS_QUANTITY) < 0 &&
                        !gpu_words_read(finder->paper, text).name &&
                        paper_matches(finder->paper, "\\bcores\\b.*\\d ?[gt]b (ram|memory)\\b", text) &&
                        !paper_matches(finder->paper, "\\b(head|login|management|storage)\\b", text);
    finder->item = row;
}

/* Whatever it is called, a row with no quantity that adds up the items above it is their sum. */
static gboolean take_unlabelled_sum(Finder *finder, const Row *cells) {
    Paper *paper = finder->paper;
    Row row = blank_row(paper, cells->line);
    const GPtrArray *rows = finder->rows->rows;
    row.amount = row_sum_cell(paper, cells);
    double sum = 0;
    guint items = 0;
    for (guint i = rows->len; i-- > 0 && ((const Row *)rows->pdata[i])->line >= finder->columns.end_line &&
                              rows->len - i < MOST_ITEMS_SUMMED;) {
        double amount = row_sum_cell(paper, rows->pdata[i]).value;
        sum += isnan(amount) ? 0 : amount;
        items += amount > 0;
    }
    gboolean has_quantities = item_columns_find(cells->columns, HOLDS_QUANTITY) >= 0;
    if (items < (has_quantities ? 2 : 4) || !(fabs(sum - row.amount.value) < 0.011))
        return FALSE;
    row.kind = ROW_SUM;
    row.description = *cells->description ? cells->description : "Total";
    row.currency = row.amount.currency;
    row.place = row.amount.place;
    add_row(finder, &row);
    finder->item = NULL;
    return TRUE;
}

static void take_line(Finder *finder, guint index) {
    Paper *paper = finder->paper;
    const PaperLine *line = paper_line(paper, index);
    Row row = blank_row(paper, index);
    gboolean is_under = finder->shared && line->table == finder->columns.table, money = FALSE;
    if (is_under)
        fill_cells(finder, line, &row);
    Numeral quantity = paper_number(paper, row_cell(&row, HOLDS_QUANTITY));
    gboolean is_counted = is_printed(quantity) && !quantity.percent && !quantity.currency &&
                          (line->table || strlen(quantity.rest) < strlen("for 36 months."));
    guint prices = count_prices(finder, &row, &money);
    gboolean is_item = is_counted && prices && (prices > 1 || !paper_matches(paper, SUM, row.description));
    if (!is_item && take_labelled(finder, line, &row, prices > 0))
        return;
    if (!is_counted && prices && line->table && take_unlabelled_sum(finder, &row))
        return;
    if (is_item || (prices && *row.description && (money || line->table) && (line->table || line->count > 1))) {
        take_item(finder, &row);
        return;
    }
    if (!is_counted && paper_matches(paper, OPTIONS_FOLLOW, line->text) &&
        (!finder->item || strlen(line->text) < strlen("Optional items and services:") || strstr(line->text, "total"))) {
        finder->in_options = finder->rows->rows->len > 0;
        return;
    }
    Part part = {row.text, is_counted ? quantity.value : NAN, line->place, index};
    part.text = is_counted || (line->table && is_under) ? row.text : line->text;
    if (is_under)
        g_array_append_val(finder->item ? finder->item->parts : finder->orphans, part);
}

static void take_heading(Finder *finder, const ItemColumns *columns) {
    GPtrArray *headings = finder->rows->headings;
    const ItemColumns *shared = NULL;
    for (guint i = 0; i < headings->len; i++)
        shared = item_columns_are_alike(headings->pdata[i], columns) ? headings->pdata[i] : shared;
    if (!shared) {
        g_ptr_array_add(headings, g_memdup2(columns, sizeof *columns));
        shared = headings->pdata[headings->len - 1];
    }
    /* What stands above a repeated heading is the head of the page. */
    guint page = paper_line(finder->paper, columns->first_line)->place.page;
    GArray *parts = finder->item ? finder->item->parts : finder->orphans;
    while (page && parts->len && g_array_index(parts, Part, parts->len - 1).place.page == page &&
           (!finder->item || finder->item->place.page != page))
        g_array_set_size(parts, parts->len - 1);
    finder->item = columns->table ? NULL : finder->item;
    finder->columns = *columns;
    finder->shared = shared;
}

static void row_free(void *row) {
    g_array_unref(((Row *)row)->parts);
    g_free(row);
}

Rows *rows_find(Paper *paper) {
    Rows *rows = g_new0(Rows, 1);
    rows->headings = g_ptr_array_new_with_free_func(g_free);
    rows->rows = g_ptr_array_new_with_free_func(row_free);
    g_autoptr(GArray) orphans = g_array_new(FALSE, FALSE, sizeof(Part));
    Finder finder = {paper, rows, .orphans = orphans};
    ItemColumns columns;
    guint first = 0;
    while (first < paper->lines->len && !item_columns_read(paper, first, &columns))
        first++;
    for (guint i = 0; first < paper->lines->len && i < paper->lines->len; i++) {
        if (i >= first && item_columns_read(paper, i, &columns)) {
            take_heading(&finder, &columns);
            i = columns.end_line - 1;
        } else {
            take_line(&finder, i);
        }
    }
    return rows;
}

void rows_free(Rows *rows) {
    g_ptr_array_unref(rows->headings);
    g_ptr_array_unref(rows->rows);
    g_free(rows);
}
