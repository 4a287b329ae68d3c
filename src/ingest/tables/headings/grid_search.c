/* Finds the headings of a table, under any title and in either direction, and the entries that belong to them. */
#include "ingest/tables/headings/grid.h"

#include "base/limits.h"
#include "base/text.h"
#include "ingest/tables/headings/heading_line.h"
#include "ingest/tables/headings/stated.h"
#include "ingest/tables/prices/card_search.h"

#include <string.h>

#define MOST_FAILED_LINES 60   /* tried as headings before a table is given up */
#define MOST_LEADING_COLUMNS 4 /* before a column of headings */
#define MOST_TITLE_ROWS 6

typedef struct {
    GPtrArray *grids;
    const char *near_miss;
    guint near_score;
} Search;

/* A list of rents often gives each GPU's memory and power too. */
static gboolean describes_rents(const Grid *specs, const Grid *offers) {
    const Field *price = offers && offers->topic == TOPIC_OFFERS ? grid_field(offers, "price") : NULL;
    return price && price->heading.measure.period_s > 0 && specs->topic == TOPIC_SPECS &&
           !grid_count_fields(specs, GRID_PEAKS);
}

/* The grid whose headings start on `line`, for the topic that understands most of them; or NULL. */
static Grid *read_best(Search *search, const Grid *frame, guint line) {
    Grid *best = NULL;
    for (int topic = frame->file->dialect == DIALECT_LABELLED ? TOPIC_SPECS : 0; topic < TOPIC_COUNT; topic++) {
        /* Nested JSON holds every sort of setting and measurement, under keys that only its own reader can weigh. */
        if (!stated_allows(frame->options, topic) || (topic == TOPIC_RUNS && frame->table->is_gathered))
            continue;
        Grid *grid = heading_line_read(frame, topic, line);
        const char *missing = heading_line_lack(grid);
        if (missing && *missing && grid->score >= 3 &&
            (grid->score > search->near_score || grid_count_fields(grid, "kind per"))) {
            search->near_miss = missing;
            search->near_score = grid->score;
        }
        gboolean is_better = !missing && (!best || grid->score > best->score) && !describes_rents(grid, best);
        grid_free(is_better ? best : grid);
        best = is_better ? grid : best;
    }
    return best;
}

static void search_lines(Search *search, const Grid *frame, guint lines) {
    Grid *grid = NULL;
    for (guint line = 0, failed = 0; line < lines; line++) {
        LineCensus census = heading_line_census(frame, line, FALSE);
        gboolean may_head = frame->transposed ? !grid && line < MOST_LEADING_COLUMNS : failed < MOST_FAILED_LINES;
        gboolean may_be_group = census.filled == 1 && !grid && !*grid_cell(frame, line, frame->first_position)->text;
        if (census.filled < 2 && !may_be_group)
            continue;
        may_head &= grid ? !census.numbers : 2 * census.numbers < census.filled;
        may_head &= !line || !frame->table->pointers;
        Grid *next = may_head ? read_best(search, frame, line) : NULL;
        failed += may_head && !next;
        if (next) {
            g_ptr_array_add(search->grids, grid = next);
            line = grid->heading_line;
        } else if (grid && heading_line_is_entry(grid, line)) {
            g_array_append_val(grid->entries, line);
        }
    }
}

static gboolean is_empty_row(const Table *table, guint row) {
    for (guint column = 0; column < table->columns; column++)
        if (*table_cell(table, row, column)->text)
            return FALSE;
    return TRUE;
}

/* Tables stacked in one sheet are told from one table with empty rows by a label that comes again. */
static guint stack_end(const Table *table, guint first) {
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    guint last_gap = 0;
    for (guint row = first; row < table->rows->len; row++) {
        const char *label = table_cell(table, row, 0)->text;
        if (is_empty_row(table, row))
            last_gap = row;
        else if (*label && *table_cell(table, row, 1)->text && !g_hash_table_add(labels, (char *)label) &&
                 last_gap > first)
            return last_gap;
    }
    return table->rows->len;
}

/* A heading counts once, since a value that many rows share is no sign of a line of headings. */
static guint total_score(const GPtrArray *grids) {
    guint score = 0;
    for (guint i = 0; i < grids->len; i++) {
        const GArray *fields = ((const Grid *)grids->pdata[i])->fields;
        g_autoptr(GHashTable) headings = g_hash_table_new(NULL, NULL);
        for (guint f = 0; f < fields->len; f++)
            if (g_array_index(fields, Field, f).heading.key)
                score += g_hash_table_add(headings, (char *)g_array_index(fields, Field, f).text);
    }
    return score;
}

/* A column of precisions reads like the labels of a spec sheet's peaks, but it has a heading of its own. */
static gboolean is_column_of_precisions(const Grid *down, const GPtrArray *across) {
    for (guint i = 0; i < across->len; i++) {
        const Field *precision = grid_field(across->pdata[i], "precision");
        if (precision && precision->position == down->heading_line && grid_count_fields(across->pdata[i], GRID_SPEEDS))
            return TRUE;
    }
    return FALSE;
}

/* Beside a column of devices, a column of precisions does not label the peaks of one. */
static gboolean is_row_per_device(const Grid *down) {
    for (guint row = down->first_position; down->topic == TOPIC_SPECS && row < down->first_position + MOST_TITLE_ROWS;
         row++) {
        if (!text_is(heading_read(TOPIC_RUNS, table_cell(down->table, row, down->heading_line)->text).name,
                     "precision"))
            continue;
        for (guint column = 0; column < down->table->columns; column++)
            if (text_is(heading_read(TOPIC_SPECS, table_cell(down->table, row, column)->text).name, "name"))
                return TRUE;
    }
    return FALSE;
}

static void search_table(Search *search, const TableFile *file, const ReadOptions *options, const Table *table) {
    Search across = {g_ptr_array_new_with_free_func(grid_free), search->near_miss, search->near_score};
    Search down = {g_ptr_array_new_with_free_func(grid_free), NULL};
    if (file->dialect != DIALECT_LABELLED)
        search_lines(&across, &(Grid){file, table, options, .end_position = table->columns}, table->rows->len);
    for (guint first = 0, end; first < table->rows->len && table->rows->len <= LIMIT_TABLE_COLUMNS && !table->pointers;
         first = end) {
        end = stack_end(table, first);
        search_lines(&down,
                     &(Grid){file, table, options, .transposed = TRUE, .first_position = first, .end_position = end},
                     table->columns);
    }
    /* Labels and values lined up with spaces are how logs print their settings. */
    for (guint i = down.grids->len; i-- > 0;)
        if ((file->dialect == DIALECT_ALIGNED && ((const Grid *)down.grids->pdata[i])->topic == TOPIC_RUNS) ||
            is_column_of_precisions(down.grids->pdata[i], across.grids))
            g_ptr_array_remove_index(down.grids, i);
    for (guint i = down.grids->len; i-- > 0;) {
        if (!is_row_per_device(down.grids->pdata[i]))
            continue;
        g_ptr_array_remove_index(down.grids, i);
        for (guint other = across.grids->len; other-- > 0;)
            if (((const Grid *)across.grids->pdata[other])->topic == TOPIC_SPECS &&
                grid_count_fields(across.grids->pdata[other], GRID_PEAKS))
                g_ptr_array_remove_index(across.grids, other);
        across.near_miss = "Its table has a row for each GPU and precision, but does not say that the figures are "
                           "peaks. If they are, head their column 'Peak TFLOPS'.";
    }
    gboolean is_down = total_score(down.grids) > total_score(across.grids);
    card_search(&(Grid){file, table, options, .end_position = table->columns}, is_down ? down.grids : across.grids);
    g_ptr_array_extend_and_steal(search->grids, is_down ? down.grids : across.grids);
    g_ptr_array_unref(is_down ? across.grids : down.grids);
    search->near_miss = across.near_miss;
    search->near_score = across.near_score;
}

/* Each of these is a set of bits: what the cells seen so far prove. */
typedef struct {
    guint marks, orders;
    gboolean has_large_numbers;
} Clues;

static Clues field_clues(const Grid *grid, const Field *field) {
    Clues clues = {0};
    const Key *key = field->heading.key;
    for (guint i = 0; key && i < grid->entries->len; i++) {
        const Cell *cell = grid_cell(grid, g_array_index(grid->entries, guint, i), field->position);
        if (key->type == KEY_DATE)
            clues.orders |= date_clue(cell->text);
        else if (key->unit != UNIT_TEXT && !cell->exact)
            clues.marks |= number_clue(cell_skip_hedge(cell->text));
        clues.has_large_numbers |=
            strspn(cell->text, G_CSET_DIGITS) >= 3 && !strpbrk(cell->text, G_CSET_A_2_Z G_CSET_a_2_z);
    }
    return clues;
}

static guint settled(guint own, guint general) {
    guint clue = own ? own : general;
    return clue == (DECIMAL_POINT | DECIMAL_COMMA) ? 0 : clue;
}

static void settle_spellings(const GPtrArray *grids) {
    Clues all = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < grids->len; i++) {
            const Grid *grid = grids->pdata[i];
            for (guint f = 0; f < grid->fields->len; f++) {
                Field *field = &g_array_index(grid->fields, Field, f);
                Clues own = field_clues(grid, field);
                field->has_large_numbers = own.has_large_numbers;
                all = (Clues){all.marks | own.marks, all.orders | own.orders};
                field->spelling = (Spelling){settled(own.marks, all.marks), settled(own.orders, all.orders)};
            }
        }
    }
}

GPtrArray *grids_find(const TableFile *file, const ReadOptions *options, const char **near_miss) {
    Search search = {g_ptr_array_new_with_free_func(grid_free), NULL};
    for (guint i = 0; i < file->tables->len; i++)
        search_table(&search, file, options, file->tables->pdata[i]);
    settle_spellings(search.grids);
    *near_miss = search.near_miss;
    return search.grids;
}
