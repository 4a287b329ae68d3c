/* Walks the entries of each grid, and reports the columns that nothing read. */
#include "ingest/tables/topics.h"

#include "base/text.h"
#include "ingest/tables/entry.h"
#include "ingest/tables/headings/stated.h"
#include "ingest/tables/prices/api_prices.h"
#include "ingest/tables/prices/rate_card.h"

#include <string.h>

#define MOST_LISTED_HEADINGS 30

static const struct {
    const char *format;
    void (*read)(const Entry *entry);
} topics[TOPIC_COUNT] = {
    [TOPIC_RUNS] = {"results-table", results_read},
    [TOPIC_OFFERS] = {"quote-sheet", quotes_read},
    [TOPIC_SPECS] = {"spec-sheet", specs_read},
};

static gboolean has_content(const Grid *grid, const Field *field) {
    for (guint i = 0; i < grid->entries->len; i++) {
        const Cell *cell = grid_cell(grid, g_array_index(grid->entries, guint, i), field->position);
        if (!cell_is_blank(cell) && !text_is(cell->text, field->text))
            return (!grid->transposed && grid->topic != TOPIC_SPECS) ||
                   cell != grid_entry_label(grid, g_array_index(grid->entries, guint, i));
    }
    return FALSE;
}

static void list_unknown(const Grid *grid, Reading *reading) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    Place place = {0};
    guint count = 0;
    for (guint i = 0; i < grid->fields->len; i++) {
        const Field *field = &g_array_index(grid->fields, Field, i);
        if (field->heading.key || field->is_settled || !*field->text || field_gives_sparsity(grid, field) ||
            !has_content(grid, field) || ++count > MOST_LISTED_HEADINGS)
            continue;
        place = names->len ? place : table_place(grid->table, grid_cell(grid, grid->heading_line, field->position));
        g_ptr_array_add(names, (char *)text_intern("'%s'", field->text));
    }
    if (count > MOST_LISTED_HEADINGS)
        g_ptr_array_add(names, (char *)text_intern("%u more", count - MOST_LISTED_HEADINGS));
    g_autofree char *list = text_list(names, "and");
    if (count)
        finding_advise(findings_add(reading->findings, "unknown-columns", SEVERITY_NOTE, reading->file, place,
                                    "These %s of %s were not understood and are not used: %s.",
                                    grid->transposed ? "rows" : "columns", reading->file, list),
                       "To have one read, head it with the name of a key.");
}

/* More fields than headings means that a separator inside a value has moved the rest along. */
static gboolean is_too_long(const Entry *entry) {
    const Grid *grid = entry->grid;
    if (grid->transposed || grid->file->dialect < DIALECT_MARKDOWN || grid->file->dialect > DIALECT_BARS)
        return FALSE;
    const GArray *headings = grid->table->rows->pdata[grid->heading_line];
    const GArray *cells = grid->table->rows->pdata[entry->line];
    if (cells->len <= headings->len ||
        (cells->len == headings->len + 1 && !*grid_cell(grid, entry->line, headings->len)->text &&
         grid->file->dialect != DIALECT_COMMAS))
        return FALSE;
    guint shortest = cells->len;
    for (guint i = 0; i < MIN(grid->entries->len, 100); i++)
        shortest =
            MIN(shortest, ((const GArray *)grid->table->rows->pdata[g_array_index(grid->entries, guint, i)])->len);
    if (!*grid_cell(grid, entry->line, cells->len - 1)->text && shortest == cells->len)
        return FALSE;
    problems_add(entry->reading->problems, entry->place,
                 "This row has %u fields but there are %u headings, so a value probably holds the separator, as in "
                 "1,790. Put that value in quotation marks.",
                 cells->len, headings->len);
    return TRUE;
}

static void count_number(const Entry *entry, const Field *field, void *count) {
    const Cell *cell = entry_cell(entry, field);
    *(guint *)count += field->heading.key->unit != UNIT_TEXT && (cell->broken || strpbrk(cell->text, "0123456789#"));
}

static gboolean is_commentary(const Entry *entry) {
    const Cell *label = entry->grid->transposed ? grid_entry_label(entry->grid, entry->line) : NULL;
    return label && entry->grid->entries->len > 1 &&
           words_find(label->text, "note notes comment comments remark remarks unit units description change "
                                   "difference delta speedup ratio vs improvement uplift gain increase");
}

static void read_entries(const Grid *grid, RateCard *card, Reading *reading) {
    guint earlier_records = reading->records->len;
    for (guint i = 0; i < grid->entries->len; i++) {
        guint line = g_array_index(grid->entries, guint, i), numbers = 0;
        Entry entry = entry_at(grid, line, reading);
        entry.earlier_records = earlier_records;
        entry_each(&entry, count_number, &numbers);
        if (is_commentary(&entry) || (!numbers && grid->topic == TOPIC_SPECS))
            continue;
        gboolean is_rent = card && rate_card_takes(card, i);
        if (!numbers && !is_rent)
            entry_skip(&entry, SEVERITY_NOTE, "it holds no figures");
        else if (is_too_long(&entry))
            continue;
        else if (is_rent)
            rate_card_read_entry(card, i, reading);
        else
            topics[grid->topic].read(&entry);
    }
    if (card)
        rate_card_finish(card, reading);
}

static const char *format_of(const Grid *grid) {
    return intern(grid->prices_tokens ? "api-prices" : grid->is_by_content ? "price-list" : topics[grid->topic].format);
}

static void read_grid(const Grid *grid, Reading *reading) {
    guint first = reading->records->len;
    g_autoptr(RateCard) card = rate_card_new(grid);
    read_entries(grid, card, reading);
    for (guint i = first; i < reading->records->len; i++) {
        Record *record = reading->records->pdata[i];
        record->format = format_of(grid);
        stated_fill_defaults(reading, record, vocabulary_of(grid->topic)->section);
    }
    list_unknown(card ? rate_card_grid(card) : grid, reading);
}

gboolean entries_read(const GPtrArray *grids, Reading *reading) {
    for (guint i = 0; i < grids->len; i++) {
        const Grid *grid = grids->pdata[i];
        if (!reading->records->len)
            reading->format = format_of(grid);
        if (grid->prices_tokens)
            api_prices_read(grid, reading);
        else
            read_grid(grid, reading);
    }
    return grids->len > 0;
}
