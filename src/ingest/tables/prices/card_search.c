/* Tries the lines of a table as headings over prices, and keeps the readings that give some. */
#include "ingest/tables/prices/card_search.h"

#include "base/text.h"
#include "ingest/tables/headings/heading_line.h"
#include "ingest/tables/headings/stated.h"
#include "ingest/tables/prices/api_prices.h"
#include "ingest/tables/prices/cloud.h"
#include "ingest/tables/prices/rate_card.h"
#include "ingest/tables/prices/tier.h"

#define MOST_FAILED_LINES 4
#define MOST_LINES_BEFORE_HEADINGS 40

/* "1 year" and "30% off" start with a number, and may be headings all the same. */
static gboolean could_head(const Grid *frame, guint line) {
    if (line && frame->table->pointers)
        return FALSE; /* in JSON the keys are the only headings */
    for (guint position = 0; position < frame->end_position; position++) {
        const Cell *cell = grid_cell(frame, line, position);
        if (cell_starts_with_number(cell) && !tier_of(cell->text).kind && !(!line && strstr(cell->text, "% ")) &&
            !text_is(cell->text, "#") && g_ascii_strcasecmp(cell->text, "1 hour") != 0 &&
            !words_find(cell->text, "a100 h100 h200 b200 l40s rtx"))
            return FALSE;
    }
    return heading_line_census(frame, line, FALSE).filled >= 2;
}

/* Returns the line after the last, where another table starts or the same headings come again. */
static guint collect_entries(Grid *grid) {
    guint lines = grid->table->rows->len;
    gboolean follows_gap = FALSE;
    for (guint line = grid->heading_line + 1; line < lines; line++) {
        LineCensus census = heading_line_census(grid, line, FALSE);
        gboolean repeats = text_is(grid_first_cell(grid, line)->text, grid_first_cell(grid, grid->heading_line)->text);
        if (grid->entries->len && (follows_gap || repeats) && could_head(grid, line)) {
            Grid *next = heading_line_read(grid, TOPIC_OFFERS, line);
            gboolean heads = next->score > 0;
            grid_free(next);
            if (heads)
                return line;
        }
        follows_gap = census.filled < 2;
        if (!follows_gap && heading_line_is_entry(grid, line))
            g_array_append_val(grid->entries, line);
    }
    return lines;
}

static gboolean overlaps(const Grid *grid, const Grid *other) {
    guint last = g_array_index(grid->entries, guint, grid->entries->len - 1);
    return other->transposed || (other->heading_line + 1 >= grid->heading_line && other->heading_line <= last) ||
           (other->entries->len && other->heading_line < grid->heading_line &&
            g_array_index(other->entries, guint, other->entries->len - 1) > grid->heading_line);
}

static gboolean is_rate_card(const Grid *grid) {
    g_autoptr(RateCard) card = rate_card_new(grid);
    return card && rate_card_has_offers(card);
}

/* Whether what headings found over the same lines stands in the way. */
static gboolean is_claimed(const Grid *grid, const GPtrArray *grids, ApiPrices api) {
    for (guint i = 0; i < grids->len && api != API_PRICES_BY_DIRECTION; i++) {
        const Grid *other = grids->pdata[i];
        gboolean is_wrong =
            other->topic == TOPIC_SPECS || (other->topic == TOPIC_OFFERS && (api || other->transposed) &&
                                            !grid_count_fields(other, "capex contract_value") && !is_rate_card(other));
        if (overlaps(grid, other) && !is_wrong)
            return TRUE;
    }
    return FALSE;
}

/* Beside rents, "Memory" is the host's. Only peaks make the table a spec sheet as well. */
static void remove_disproved(const Grid *grid, GPtrArray *grids) {
    for (guint i = grids->len; i-- > 0;) {
        const Grid *other = grids->pdata[i];
        if (overlaps(grid, other) && (other->topic != TOPIC_SPECS || !grid_count_fields(other, GRID_PEAKS)))
            g_ptr_array_remove_index(grids, i);
    }
}

/* A cloud's own list has a reader that knows its rules, and what that one left out must stay out. */
static gboolean is_cloud_list(const Grid *grid) {
    g_autoptr(GString) headings = g_string_new(NULL);
    for (guint i = 0; i < grid->fields->len; i++)
        g_string_append_printf(headings, "%s,", g_array_index(grid->fields, Field, i).text);
    return cloud_has_headings(headings->str);
}

static gboolean try_grid(Grid *grid, GPtrArray *grids) {
    ApiPrices api = grid->entries->len ? api_prices_in(grid) : API_PRICES_NONE;
    if (!grid->entries->len || is_claimed(grid, grids, api))
        return FALSE;
    gboolean is_card = api != API_PRICES_BY_DIRECTION && is_rate_card(grid);
    if (!is_card && !api)
        return FALSE;
    grid->prices_tokens = !is_card;
    remove_disproved(grid, grids);
    g_ptr_array_add(grids, grid);
    return TRUE;
}

void card_search(const Grid *frame, GPtrArray *grids) {
    if (!stated_allows(frame->options, TOPIC_OFFERS) || frame->file->dialect == DIALECT_LABELLED)
        return;
    guint lines = frame->table->rows->len;
    for (guint line = 0, start = 0, failed = 0;
         line < MIN(lines, start + MOST_LINES_BEFORE_HEADINGS) && failed < MOST_FAILED_LINES; line++) {
        if (!could_head(frame, line))
            continue;
        Grid *grid = heading_line_read(frame, TOPIC_OFFERS, line);
        if (is_cloud_list(grid)) {
            grid_free(grid);
            g_ptr_array_set_size(grids, 0);
            return;
        }
        grid->is_by_content = TRUE;
        guint end = collect_entries(grid);
        gboolean is_taken = try_grid(grid, grids),
                 is_claimed_already = !is_taken && grid->entries->len && is_claimed(grid, grids, API_PRICES_NONE);
        failed += !is_taken && !is_claimed_already;
        if (!is_taken)
            grid_free(grid);
        if (is_taken || is_claimed_already || (end < lines && failed % 2 == 0))
            line = (start = end) - 1;
    }
}
