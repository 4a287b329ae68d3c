/* Takes a grid through the steps that card.h lists. */
#include "ingest/tables/prices/rate_card.h"

#include "base/limits.h"
#include "ingest/proof/rent_proof.h"
#include "ingest/tables/headings/stated.h"
#include "ingest/tables/prices/card.h"
#include "ingest/tables/prices/sellers.h"

#include <string.h>

#define MOST_TITLES 6
#define LONGEST_TITLE 70
/* In a sheet this short, a row with no price is an oversight. In a longer list it is usual. */
#define MOST_TYPED_ROWS 12

static void collect_titles(RateCard *card) {
    const Grid *grid = &card->grid;
    for (guint line = grid->heading_line;
         !grid->transposed && line-- > 0 && grid->heading_line - line <= MOST_TITLES;) {
        const Cell *cell = grid_first_cell(grid, line), *next = grid_cell(grid, line, grid->first_position + 1);
        if (*next->text && next != cell && !next->spanned)
            return;
        if (*cell->text)
            g_ptr_array_add(card->titles, (char *)cell->text);
    }
    guint index = 0;
    g_ptr_array_find(grid->file->tables, grid->table, &index);
    guint first = index ? ((const Table *)grid->file->tables->pdata[index - 1])->prose_before : 0;
    for (guint line = grid->table->prose_before; line-- > first && card->titles->len < MOST_TITLES;)
        g_ptr_array_add(card->titles, grid->file->prose->pdata[line]);
}

/* Only a short line speaks for the table: a sentence may mention spot prices, or a GPU, in passing. */
static void read_titles(RateCard *card) {
    for (guint i = MIN(card->titles->len, 3); i-- > 0;) {
        const char *title = card->titles->pdata[i];
        if (strlen(title) > LONGEST_TITLE || g_str_has_suffix(title, ".") || strchr("-*", *title))
            continue;
        Tier tier = tier_of(title);
        GpuName gpu = gpu_names_find(card->names, title);
        if (sellers_find(title) && !words_find(title, "vs versus than"))
            card->title_seller = sellers_find(title);
        if (tier.kind)
            card->title_tier = tier.is_mixed || tier_is(tier, OFFER_BUY) || card->has_terms ? (Tier){0} : tier;
        if (gpu.name)
            card->title_gpu = gpu.is_several ? (GpuName){0} : gpu;
    }
    for (guint i = MIN(card->titles->len, 2); i-- > 0;)
        if (!strpbrk(card->titles->pdata[i], G_CSET_DIGITS) && measure_find_currency(card->titles->pdata[i]))
            card->title_currency = measure_find_currency(card->titles->pdata[i]);
    const char *kind = stated_default(card->grid.options, "kind"),
               *name = stated_default(card->grid.options, "accelerator");
    if (kind)
        card->title_tier = (Tier){offer_kind_named(kind)};
    if (name)
        card->title_gpu = (GpuName){name, name};
}

/* Most tables hold no prices, and that is told before anything costly is set up. */
static gboolean could_hold_prices(const Grid *grid) {
    for (guint i = 0; i < grid->fields->len; i++) {
        const Field *field = &g_array_index(grid->fields, Field, i);
        for (guint k = 0; k < MIN(grid->entries->len, 200); k++) {
            const Cell *cell = grid_cell(grid, g_array_index(grid->entries, guint, k), field->position);
            if (cell_starts_with_number(cell) &&
                (cell->currency || strpbrk(cell->text, ".,$€£¥") || field->heading.key))
                return TRUE;
        }
    }
    return FALSE;
}

/* A bill or a record of jobs says what was spent, and offers nothing. */
static gboolean is_bill(const Grid *grid) {
    for (guint i = 0; grid->is_by_content && !(grid->options && grid->options->as) && i < grid->fields->len; i++)
        if (card_heading_has(&g_array_index(grid->fields, Field, i),
                             "invoice lineitem unblended billed amortized job jobid elapsed runtime spend"))
            return TRUE;
    return FALSE;
}

/* Beside a rent, a price that fits no period is what the GPU costs to buy. */
static void drop_purchase_prices(RateCard *card) {
    guint decided = 0;
    for (guint i = 0; i < card->prices->len; i++)
        decided += !card_price(card, i)->is_undecided;
    for (guint i = card->prices->len; decided && !card->has_terms && i-- > 0;) {
        if (!card_price(card, i)->is_undecided)
            continue;
        card_field(card, card_price(card, i)->field.position - card->grid.first_position)->is_settled = FALSE;
        g_free(card_price(card, i)->rates);
        g_array_remove_index(card->prices, i);
    }
}

RateCard *rate_card_new(const Grid *grid) {
    if (grid->topic != TOPIC_OFFERS || !could_hold_prices(grid) || is_bill(grid))
        return NULL;
    g_autoptr(RateCard) card = g_new(RateCard, 1);
    *card = (RateCard){*grid,
                       gpu_names_new(),
                       .prices = g_array_new(FALSE, FALSE, sizeof(PriceColumn)),
                       .rows = g_array_new(FALSE, FALSE, sizeof(CardRow)),
                       .titles = g_ptr_array_new(),
                       .sizes = g_ptr_array_new()};
    card->grid.fields = g_array_copy(grid->fields);
    for (guint i = 0; i < grid->entries->len; i++)
        g_array_append_vals(card->rows, &(CardRow){.line = g_array_index(grid->entries, guint, i)}, 1);
    collect_titles(card);
    price_columns_find(card);
    if (!card->prices->len)
        return NULL;
    card->instances = instances_new();
    card_columns_find(card);
    read_titles(card);
    price_columns_group(card);
    card->is_too_large =
        card->prices->len > LIMIT_CARD_COLUMNS || (gsize)card->prices->len * card->rows->len > LIMIT_CARD_PRICES;
    if (card->is_too_large)
        return g_steal_pointer(&card);
    card_rows_read(card);
    for (guint i = 0; i < card->prices->len; i++)
        card_read_rates(card, card_price(card, i));
    if (card->date && !card->has_terms)
        card_history_read(card);
    basis_decide(card);
    drop_purchase_prices(card);
    return g_steal_pointer(&card);
}

void rate_card_free(RateCard *card) {
    for (guint i = 0; i < card->rows->len; i++)
        g_clear_pointer(&card_row(card, i)->offers, g_ptr_array_unref);
    for (guint i = 0; i < card->prices->len; i++)
        g_free(card_price(card, i)->rates);
    g_array_unref(card->rows);
    g_array_unref(card->prices);
    g_array_unref(card->grid.fields);
    g_ptr_array_unref(card->titles);
    g_ptr_array_unref(card->sizes);
    g_clear_pointer(&card->instances, instances_free);
    gpu_names_free(card->names);
    g_free(card);
}

static gboolean has_rent(const RateCard *card, const CardRow *row) {
    for (guint i = 0; i < card->prices->len; i++) {
        const PriceColumn *column = card_price(card, i);
        if (!column->is_unread && card_rate(card, row, column).measure.period_s > 0)
            return TRUE;
    }
    return FALSE;
}

/* Numbers with no currency are prices only if they could be. */
static gboolean is_evidently_rent(const RateCard *card, const CardRow *row) {
    for (guint i = 0; i < card->prices->len; i++) {
        const PriceColumn *column = card_price(card, i);
        Rate rate = card_rate(card, row, column);
        if (!column->is_unread && rate.measure.period_s > 0 &&
            (rate.measure.currency || card_heading_has(&column->field, "price") ||
             rent_is_in_reach(card_gpu(row, column).name, "spot", NULL, card_hourly(rate, row->count, SCOPE_UNIT, 0))))
            return TRUE;
    }
    return FALSE;
}

gboolean rate_card_has_offers(const RateCard *card) {
    if (card->is_too_large)
        return card->gpu || card->runs_across;
    for (guint i = 0; i < card->rows->len; i++)
        if (card_row(card, i)->fate == ROW_OFFER && is_evidently_rent(card, card_row(card, i)))
            return TRUE;
    return FALSE;
}

const Grid *rate_card_grid(const RateCard *card) {
    return &card->grid;
}

gboolean rate_card_takes(const RateCard *card, guint index) {
    const CardRow *row = card_row(card, index);
    if (card->grid.is_by_content || card->is_too_large)
        return TRUE;
    if (row->fate != ROW_OFFER)
        return row->fate != ROW_PURCHASE;
    gboolean has_figure = FALSE;
    for (guint i = 0; i < card->prices->len; i++)
        has_figure |= !card_price(card, i)->is_unread && card_rate(card, row, card_price(card, i)).value > 0;
    return has_rent(card, row) ||
           (!has_figure && !card->has_terms && (card->rows->len > MOST_TYPED_ROWS || card->has_hosts));
}

void rate_card_read_entry(RateCard *card, guint index, Reading *reading) {
    if (card_row(card, index)->fate == ROW_OFFER && !card->is_too_large)
        card_offers_read(card, card_row(card, index), reading);
}

void rate_card_finish(RateCard *card, Reading *reading) {
    if (card->is_too_large)
        problems_add(
            reading->problems, card_heading_place(card, &card_price(card, 0)->field),
            "This table has more than the limit of %d columns of prices or %d prices. Keep the part that is needed.",
            LIMIT_CARD_COLUMNS, LIMIT_CARD_PRICES);
    else
        card_prove(card, reading);
}
