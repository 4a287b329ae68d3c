#include "ingest/tables/quotes/item_columns.h"

#include "base/text.h"
#include "ingest/tables/headings/heading.h"
#include "ingest/tables/headings/stated.h"
#include "ingest/tables/quotes/item_figures.h"
#include "ingest/tables/quotes/letterhead.h"

#include <string.h>

#define LONGEST_HEADING 48
#define MONEY "price|cost|preis|prix|precio|prezzo|rate|fee|charge|\\bp\\.? ?u\\b|\\beach\\b|[$€£] ?/"
#define EXTENDED "\\bext|total|amount|gesamt|betrag|summe|montant|importe|importo|\\bvalue\\b|\\bmrc\\b"
#define LIST "list|msrp|rrp|retail|uvp|regular|before disc"
#define SOME_HEADING "descr|item|product|service|bezeich|beschreib|d[ée]sign|artikel|part|component|gpu|sku|qty|quant"

/* The first that matches. */
static const struct {
    ItemRole role;
    const char *pattern;
} headings[] = {
    {HOLDS_IGNORED, "^(#|no\\.?|nr\\.?|pos\\.?|(line|item|s\\.?|sl\\.?|sr\\.?) ?(#|no\\.?|number)?(?<!item))$|^(notes?|"
                    "comments?|remarks?|link|url|source)|^(tax|vat|[cis]?gst|mwst|ust|tva)\\b|weight|hsn|lead time"},
    {HOLDS_DISCOUNT, "^(?!.*(price|preis|total)).*(\\bdisc|rabatt|remise|% ?off|saving|nachlass)"},
    {HOLDS_QUANTITY, "^(total |order(ed)? |unit |ext\\.? )?(qty|quantit|q'?t[ée]|qnty|menge|anzahl|cantidad|aantal)|"
                     "^((gpu |node )?count|units|ordered|(# ?(of )?|no\\.? of |number of |total )?(gpus|nodes|servers|"
                     "instances|units))$"},
    {HOLDS_HOURS, "^(total |monthly |billable )?(hours|hrs)\\b"},
    {HOLDS_TERM, "^(service |contract |commit\\w* |pricing )?(term|duration|months|laufzeit|dur[ée]e)\\b(?!.*(" MONEY
                 "|total|start|end))"},
    {HOLDS_START, "\\bstart|^from$|^(phase|ramp|tranche|period)\\b|commence"},
    {HOLDS_END, "\\bend\\b|^(to|until)$"},
    {HOLDS_UNIT, "^(uom|u/m|um|unit|unit of measure|einheit|unit[ée]|billing( \\w+)?|frequency)$"},
    {HOLDS_LIST_AMOUNT, "^(?=.*(" LIST ")).*(" EXTENDED ")"},
    {HOLDS_LIST_PRICE, LIST},
    {HOLDS_AMOUNT,
     "^(?!.*\\b(unit|each|per (gpu|node))\\b).*(" EXTENDED "|(monthly|annual) (fee|charge)|^net$|line (price|cost))"},
    {HOLDS_NET_PRICE, "^(?=.*(net|your|our|disc|sell|sale|customer|special|quote|offer|contract|final)).*(" MONEY ")"},
    {HOLDS_PRICE, MONEY "|^unit (net|amount)|^net unit"},
    {HOLDS_CURRENCY, "^(currency|ccy|w[äa]hrung|devise)$"},
    {HOLDS_SELLER, "^(vendor|supplier|seller|provider|reseller|anbieter|lieferant|fournisseur)( name)?$"},
    {HOLDS_PART, "^(?!.*descr).*(\\bpart\\b(?! name)|sku|\\bp/?n\\b|mpn|code|#|number|\\bnr\\b|\\bno\\b|^r[ée]f)"},
    {HOLDS_ACCELERATOR, "^(gpu|accelerator)( type| model| name)?$"},
    {HOLDS_DESCRIPTION, "descri|bezeichnung|beschreibung|d[ée]signation|particulars|^(line )?items?\\b|^product|"
                        "^services?\\b|^artikel|^component|^parts?\\b|^name$|^model|^config|^hardware|^equipment|"
                        "^details|^resource|^leistung|^spec|services?$|^instance"},
};

static const struct {
    const char *keys;
    ItemRole role;
} stated_roles[] = {
    {"ignore", HOLDS_IGNORED},          {"description line_item name", HOLDS_DESCRIPTION},
    {"quantity", HOLDS_QUANTITY},       {"price unit_price capex", HOLDS_NET_PRICE},
    {"list_price", HOLDS_LIST_PRICE},   {"discount", HOLDS_DISCOUNT},
    {"amount total", HOLDS_AMOUNT},     {"term_months", HOLDS_TERM},
    {"accelerator", HOLDS_ACCELERATOR}, {"currency", HOLDS_CURRENCY},
    {"provider", HOLDS_SELLER},
};

static ItemRole role_of(Paper *paper, const char *text, const char *stated) {
    for (guint i = 0; stated && i < G_N_ELEMENTS(stated_roles); i++)
        if (text_among(stated, stated_roles[i].keys))
            return stated_roles[i].role;
    /* "Total price (quantity x unit price)" */
    if (strlen(text) > LONGEST_HEADING || strstr(text, " x "))
        text = paper_keep(paper, "%.*s", (int)strcspn(text, "("), text);
    if (strlen(text) > LONGEST_HEADING)
        return HOLDS_UNKNOWN;
    Heading heading = heading_read(TOPIC_OFFERS, stated ? stated : text);
    if (heading.key && !heading_is_loose(&heading) && !paper_matches(paper, "^(uom|einheit|unit)|/ ?unit$", text) &&
        text_among(heading.key->name, "id kind per gpus_per_unit capex opex_per_month renewal_price resale") &&
        (stated || !text_is(heading.key->name, "capex") || !paper_matches(paper, "price", text)))
        return HOLDS_OF_SHEET;
    for (guint i = 0; i < G_N_ELEMENTS(headings); i++)
        if (paper_matches(paper, headings[i].pattern, text))
            return headings[i].role;
    return HOLDS_UNKNOWN;
}

int item_columns_find(const ItemColumns *columns, ItemRole role) {
    for (guint i = 0; i < columns->count; i++)
        if (columns->at[i].role == role)
            return (int)i;
    return -1;
}

static gboolean has(const ItemColumns *columns, ItemRole role) {
    return item_columns_find(columns, role) >= 0;
}

static gboolean counts_gpus(const ItemColumn *column) {
    return words_find(column->text, "gpu gpus") != NULL;
}

/* Of two quantities, the one that is priced is that of the GPUs where the price is for one, and otherwise that of the
 * whole order. */
static void keep_one_quantity(ItemColumns *columns) {
    gboolean prices_gpus = FALSE;
    for (guint i = 0; i < columns->count; i++)
        prices_gpus |= columns->at[i].role >= HOLDS_NET_PRICE && columns->at[i].measure.scope == SCOPE_GPU;
    ItemColumn *kept = NULL;
    for (ItemColumn *column = columns->at; column < columns->at + columns->count; column++) {
        if (column->role != HOLDS_QUANTITY)
            continue;
        gboolean is_better = !kept || column->is_stated ||
                             (!kept->is_stated && (counts_gpus(column) != counts_gpus(kept)
                                                       ? counts_gpus(column) == prices_gpus
                                                       : words_find(column->text, "total ext") != NULL));
        ItemColumn *other = is_better ? kept : column;
        if (other)
            other->role = counts_gpus(other) && !prices_gpus ? HOLDS_GPUS : HOLDS_IGNORED;
        kept = is_better ? column : kept;
    }
}

/* A column of GPUs marks a sheet of offers, unless the document is one order and its rows have no terms of their own.
 */
static gboolean is_order_form(Paper *paper, const ItemColumns *columns) {
    for (guint i = 0; i < columns->count; i++) {
        const char *key = heading_read(TOPIC_OFFERS, columns->at[i].text).name;
        if (text_among(key, "provider prepay deposit lead_months valid_until"))
            return FALSE;
    }
    return has(columns, HOLDS_AMOUNT) && has(columns, HOLDS_QUANTITY) && letterhead_is_order(paper);
}

/* How many columns are understood; 0 unless they make a table of items and not a sheet or a list of prices. */
static guint name_columns(Paper *paper, ItemColumns *columns) {
    guint known = 0, prices = 0, rates = 0;
    for (ItemColumn *column = columns->at; column < columns->at + columns->count; column++) {
        const char *stated = stated_column(paper->options, column->text);
        column->role = role_of(paper, column->text, stated);
        column->is_stated = stated != NULL;
        column->measure = measure_of(column->text);
    }
    gboolean is_priced = FALSE;
    for (guint i = 0; i < columns->count; i++)
        is_priced |= columns->at[i].role >= HOLDS_NET_PRICE;
    if (!has(columns, HOLDS_ACCELERATOR) && !has(columns, HOLDS_OF_SHEET) &&
        (!is_priced || (!has(columns, HOLDS_DESCRIPTION) && !has(columns, HOLDS_PART))))
        columns->is_by_figures = item_figures_name(paper, columns);
    for (const ItemColumn *column = columns->at; column < columns->at + columns->count; column++) {
        known += column->role != HOLDS_UNKNOWN;
        prices += column->role >= HOLDS_NET_PRICE;
        rates += column->role >= HOLDS_NET_PRICE && column->measure.period_s > 0;
    }
    keep_one_quantity(columns);
    if (!prices || has(columns, HOLDS_OF_SHEET))
        return 0;
    gboolean is_extended = has(columns, HOLDS_AMOUNT) || paper_is_declared(paper);
    if (has(columns, HOLDS_START) && has(columns, HOLDS_QUANTITY) && !has(columns, HOLDS_SELLER))
        return known;
    if (has(columns, HOLDS_ACCELERATOR) ? !is_order_form(paper, columns)
                                        : !has(columns, HOLDS_DESCRIPTION) && !has(columns, HOLDS_PART))
        return 0;
    /* In a list of prices, "GPUs" is the size of a machine. */
    int quantity = item_columns_find(columns, HOLDS_QUANTITY);
    if (quantity >= 0 && words_find(columns->at[quantity].text, "gpu gpus") && !paper_is_declared(paper) &&
        !(is_extended && letterhead_is_quotation(paper)))
        return 0;
    return is_extended || (!rates && !has(columns, HOLDS_TERM)) ? known : 0;
}

static gboolean may_be_heading(const Paper *paper, const PaperLine *line) {
    for (guint i = 0; i < line->count; i++) {
        Numeral number = paper_number(paper, &line->phrases[i]);
        if (is_printed(number) || (!line->table && strlen(line->phrases[i].text) > LONGEST_HEADING))
            return FALSE;
    }
    return TRUE;
}

/* Puts each phrase under the heading that it overlaps, or makes it a column of its own. */
static void add_headings(Paper *paper, const PaperLine *line, ItemColumns *columns) {
    for (const Passage *phrase = line->phrases; phrase < line->phrases + line->count; phrase++) {
        ItemColumn *column = columns->at, *end = columns->at + columns->count;
        while (column < end && column->right < phrase->left)
            column++;
        if (column < end && column->left <= phrase->right) {
            column->text = paper_keep(paper, "%s %s", column->text, phrase->text);
            column->left = MIN(column->left, phrase->left);
            column->right = MAX(column->right, phrase->right);
        } else if (columns->count < MOST_PHRASES) {
            memmove(column + 1, column, (end - column) * sizeof *column);
            *column = (ItemColumn){HOLDS_UNKNOWN, phrase->text, phrase->left, phrase->right};
            columns->count++;
        }
    }
    columns->end_line++;
}

/* The rest of a wrapped heading is a few words such as "Price" or "(USD)". */
static gboolean continues_heading(Paper *paper, guint index) {
    if (index >= paper->lines->len || paper_line(paper, index)->table)
        return FALSE;
    const PaperLine *line = paper_line(paper, index);
    return line->place.page == line[-1].place.page &&
           paper_matches(paper,
                         "^(\\W*\\b(price|cost|amount|total|unit|list|net|ext|extended|your|qty|quantity|number|no|"
                         "description|item|part|product|line|sku|discount|each|per|gpu|gpus|node|hour|month|months|"
                         "monthly|rate|fee|date|term|usd|eur|gbp|excl|vat|tax|preis|netto)\\b)+\\W*$",
                         line->text);
}

gboolean item_columns_read(Paper *paper, guint index, ItemColumns *columns) {
    const PaperLine *line = paper_line(paper, index);
    if (!paper->file->words->len && !line->table)
        return FALSE;
    gboolean wraps = !line->table && continues_heading(paper, index + 1);
    if ((line->count < 2 && !wraps) || !may_be_heading(paper, line) ||
        !(wraps || paper->options->entry || (line->table && line->row < ITEM_FIGURES_LAST_HEADING_ROW) ||
          paper_matches(paper, SOME_HEADING, line->text)))
        return FALSE;
    if (wraps && line->count < 2 && !continues_heading(paper, index ? index : 1))
        return FALSE;
    *columns = (ItemColumns){.first_line = index, .end_line = index, .table = line->table, .row = line->row};
    add_headings(paper, line, columns);
    /* A line that is only a title would spoil a whole heading under it. */
    if (wraps && line[1].count > line->count && (!index || !continues_heading(paper, index)))
        return FALSE;
    while (wraps && columns->end_line < index + 3 && continues_heading(paper, columns->end_line))
        add_headings(paper, paper_line(paper, columns->end_line), columns);
    return name_columns(paper, columns) >= 2;
}

gboolean item_columns_are_alike(const ItemColumns *one, const ItemColumns *other) {
    gboolean alike = one->count == other->count;
    for (guint i = 0; alike && i < one->count; i++)
        alike = text_is(one->at[i].text, other->at[i].text);
    return alike;
}

static double misfit(const ItemColumn *column, const Passage *phrase, gboolean is_figure) {
    double apart = MAX(0, MAX(column->left - phrase->right, phrase->left - column->right));
    double off_centre = fabs(column->left + column->right - phrase->left - phrase->right) / 2;
    gboolean is_word = !is_figure && strlen(phrase->text) > strlen("Included");
    gboolean is_stranger = column->role >= HOLDS_QUANTITY ? is_word : is_figure && column->role == HOLDS_DESCRIPTION;
    return apart + 0.01 * off_centre + (is_stranger ? 10 * (column->right - column->left) : 0);
}

/* A heading may be at the left of its column and the figures at the right, so the nearest heading can be the wrong
 * one. The phrases are placed together: in order, no two figures in one column, and as near as can be. */
static void place_on_page(const Paper *paper, const ItemColumns *columns, const PaperLine *line, int *placed) {
    double cost[MOST_PHRASES][MOST_PHRASES] = {0};
    int from[MOST_PHRASES][MOST_PHRASES] = {0};
    gboolean was_figure = FALSE;
    for (guint p = 0; p < line->count; p++) {
        Numeral number = paper_number(paper, &line->phrases[p]);
        gboolean is_figure = is_printed(number) && (!*number.rest || number.currency);
        for (guint c = 0; c < columns->count; c++) {
            double least = p ? INFINITY : 0;
            for (guint before = 0; p && before <= c; before++) {
                gboolean is_crowded = before == c && (is_figure || was_figure) && columns->at[c].role >= HOLDS_QUANTITY;
                double total = cost[p - 1][before] + (is_crowded ? 1e4 : 0);
                from[p][c] = total < least ? (int)before : from[p][c];
                least = MIN(least, total);
            }
            cost[p][c] = least + misfit(&columns->at[c], &line->phrases[p], is_figure);
        }
        was_figure = is_figure;
    }
    int best = 0;
    for (guint c = 1; c < columns->count; c++)
        best = cost[line->count - 1][c] < cost[line->count - 1][best] ? (int)c : best;
    for (guint p = line->count; p-- > 0; best = from[p][best])
        placed[p] = best;
}

void item_columns_place(const Paper *paper, const ItemColumns *columns, const PaperLine *line, int *placed) {
    if (!columns->table) {
        place_on_page(paper, columns, line, placed);
        return;
    }
    for (guint p = 0; p < line->count; p++) {
        placed[p] = -1;
        for (guint c = 0; c < columns->count; c++)
            placed[p] = columns->at[c].left == line->phrases[p].left ? (int)c : placed[p];
    }
}
