/* Finds the headings of a table, under any title and in either direction, and the entries that belong to them. */
#include "ingest/tables/headings/grid.h"

#include "base/limits.h"
#include "base/text.h"
#include "ingest/tables/headings/stated.h"

#include <string.h>

#define MOST_FAILED_LINES 60    /* tried as headings before a table is given up */
#define MOST_FAILED_HEADINGS 40 /* before the first that is understood */
#define MOST_LEADING_COLUMNS 4  /* before a column of headings */
#define MOST_TITLE_ROWS 6
#define LONGEST_HEADING 160
#define PEAKS "dense_tf32_tflops dense_fp16_tflops dense_bf16_tflops dense_fp8_tflops dense_fp4_tflops"

typedef struct {
    GPtrArray *grids;
    const char *near_miss;
    guint near_score;
} Search;

static void grid_free(void *data) {
    Grid *grid = data;
    if (!grid)
        return;
    g_array_unref(grid->fields);
    g_array_unref(grid->entries);
    g_free(grid);
}

/* NULL if the headings are enough for their topic; else what is missing. */
static const char *lack(const Grid *grid) {
    if (grid->topic == TOPIC_OFFERS && !grid_count_fields(grid, "price capex contract_value"))
        return "Its table looks like a quote sheet, but no column is headed 'Price' or 'Capex'. Rename the one that "
               "holds the price.";
    if (grid->topic == TOPIC_OFFERS && !grid_count_fields(grid, "accelerator gpus_per_unit") && grid->score < 4 &&
        !grid_is_itemised(grid) && !stated_default(grid->options, "accelerator"))
        return "Its table has prices, but no column is headed 'Accelerator' or 'GPU'. Add one that names the GPU.";
    if (grid->topic == TOPIC_RUNS && (grid->score < 2 || !grid_count_fields(grid, GRID_SPEEDS)))
        return "Its table looks like results, but no column gives a speed. Head one 'Step time (s)', 'Tokens/s' or "
               "'Samples/s'.";
    if (grid->topic == TOPIC_RUNS && grid_field(grid, "step") &&
        grid_count_fields(grid, "id name model accelerator") == 0)
        return "";
    if (grid->topic == TOPIC_SPECS && !grid_count_fields(grid, PEAKS) &&
        grid_count_fields(grid, "memory_gb memory_bw_gb_s tdp_w") < 2)
        return "";
    return NULL;
}

static gboolean is_unit_only(const char *text) {
    return !measure_of(text).unknown;
}

/* The heading over two lines: a unit under a name, or a name under its group's. */
static Field read_pair(Topic topic, const char *upper, const char *lower) {
    gboolean same = !*lower || text_is(upper, lower) || text_is(lower, "-");
    g_autofree char *both = g_strconcat(upper, *upper && !same ? " " : "", same ? "" : lower, NULL);
    Field field = {heading_read(topic, both), intern(both)};
    if (field.heading.key || same)
        return field;
    Heading below = heading_read(topic, lower);
    if (below.key)
        return (Field){below, intern(lower)};
    g_autofree char *bracketed = g_strdup_printf("%s (%s)", upper, lower);
    field.heading = heading_read(topic, bracketed);
    return field;
}

/* "Storage" alone is a size, but over an amount of money it is a cost line. */
static Heading read_over_money(const Grid *grid, const Field *field) {
    const Cell *cell = grid_cell(grid, grid->heading_line + 1, field->position);
    g_autofree char *word = g_ascii_strdown(field->text, -1);
    if (!vocabulary_cost_line(word) || !(cell->currency || measure_find_currency(cell->text)))
        return (Heading){0};
    return heading_read(TOPIC_OFFERS, text_intern("%s cost", word));
}

/* Headings that run down a column may have their units in a column after the figures. Returns it, or 0. */
static guint find_unit_line(const Grid *frame, guint line) {
    guint end = MIN(frame->end_position, frame->first_position + MOST_TITLE_ROWS);
    for (guint other = line + 2; frame->transposed && other < MIN(frame->table->columns, line + MOST_FAILED_LINES);
         other++) {
        for (guint position = frame->first_position; position < end; position++) {
            const char *text = grid_cell(frame, other, position)->text;
            if (strlen(text) <= strlen("einheit") && words_find(text, "unit units einheit unite") &&
                !text_is(heading_read(TOPIC_OFFERS, grid_cell(frame, line, position)->text).name, "per"))
                return other;
        }
    }
    return 0;
}

/* The heading's own units still hold, where the briefing names only the key. */
static void take_stated(const Grid *grid, Field *field) {
    field->stated = stated_column(grid->options, field->text);
    if (!field->stated)
        return;
    field->is_settled = text_is(field->stated, "ignore");
    field->heading = field->is_settled ? (Heading){0} : heading_read(grid->topic, field->stated);
    Measure measure = measure_over(field->heading.measure, measure_of(field->text));
    if (field->heading.key && heading_suits(field->heading.key, &measure))
        field->heading.measure = measure;
    if (heading_is_loose(&field->heading))
        field->heading.implies = NULL;
}

static Grid *read_headings(const Grid *frame, Topic topic, guint line, gboolean two_lines) {
    Grid *grid = g_memdup2(frame, sizeof *frame);
    grid->topic = topic;
    grid->heading_line = line + two_lines;
    grid->fields = g_array_new(FALSE, FALSE, sizeof(Field));
    grid->entries = g_array_new(FALSE, FALSE, sizeof(guint));
    const char *group = "";
    guint lower_line = two_lines ? line + 1 : find_unit_line(frame, line);
    for (guint position = grid->first_position, failed = 0;
         position < grid->end_position && (grid->score || failed < MOST_FAILED_HEADINGS); position++) {
        const char *text = grid_cell(grid, line, position)->text;
        const char *lower = lower_line ? grid_cell(grid, lower_line, position)->text : "";
        text = strlen(text) > LONGEST_HEADING ? "…" : text;
        /* A group's name, merged in the sheet, is saved over its first column only. */
        group = *text || !*lower || !two_lines || (is_unit_only(lower) && !words_find(lower, "total server")) ? text
                                                                                                              : group;
        Field field = read_pair(topic, *lower ? group : text, strlen(lower) > LONGEST_HEADING ? "" : lower);
        field.position = position;
        if (topic == TOPIC_OFFERS && !field.heading.key)
            field.heading = read_over_money(grid, &field);
        take_stated(grid, &field);
        grid->score += field.heading.key != NULL;
        failed += !field.heading.key && *field.text;
        g_array_append_val(grid->fields, field);
    }
    return grid;
}

typedef struct {
    guint filled, numbers, units;
} Census;

static Census take_census(const Grid *grid, guint line, gboolean count_units) {
    Census census = {0};
    const char *previous = "";
    for (guint position = grid->first_position; position < grid->end_position; position++) {
        const Cell *cell = grid_cell(grid, line, position);
        if (*cell->text && !(cell->spanned && text_is(cell->text, previous))) {
            census.filled++;
            census.numbers += cell_starts_with_number(cell);
            census.units += count_units && is_unit_only(cell->text);
        }
        previous = cell->text;
    }
    return census;
}

/* Whether the upper of two lines has a part in any heading, as a title has not. */
static gboolean uses_upper_line(const Grid *pair) {
    for (guint i = 0; i < pair->fields->len; i++) {
        const Field *field = &g_array_index(pair->fields, Field, i);
        if (field->heading.key && !text_is(field->text, grid_cell(pair, pair->heading_line, field->position)->text))
            return TRUE;
    }
    return FALSE;
}

/* Whether a heading is repeated or merged over columns that the next line tells apart. */
static gboolean heads_group(const Grid *single) {
    for (guint i = 1; i < single->fields->len; i++) {
        const Field *field = &g_array_index(single->fields, Field, i);
        if (field->heading.key && field->text == field[-1].text)
            return TRUE;
    }
    return FALSE;
}

static Grid *read_topic(const Grid *frame, Topic topic, guint line) {
    Grid *single = read_headings(frame, topic, line, FALSE);
    Census below = take_census(frame, line + 1, TRUE);
    if (!below.filled || below.numbers)
        return single;
    Grid *pair = read_headings(frame, topic, line, TRUE);
    gboolean adds_detail = pair->score == single->score && (2 * below.units > below.filled || heads_group(single));
    gboolean is_better = (pair->score > single->score || adds_detail) && (!lack(single) || uses_upper_line(pair));
    grid_free(is_better ? single : pair);
    return is_better ? pair : single;
}

/* A list of rents often gives each GPU's memory and power too. */
static gboolean describes_rents(const Grid *specs, const Grid *offers) {
    const Field *price = offers && offers->topic == TOPIC_OFFERS ? grid_field(offers, "price") : NULL;
    return price && price->heading.measure.period_s > 0 && specs->topic == TOPIC_SPECS &&
           !grid_count_fields(specs, PEAKS);
}

/* The grid whose headings start on `line`, for the topic that understands most of them; or NULL. */
static Grid *read_best(Search *search, const Grid *frame, guint line) {
    Grid *best = NULL;
    for (int topic = frame->file->dialect == DIALECT_LABELLED ? TOPIC_SPECS : 0; topic < TOPIC_COUNT; topic++) {
        if (!stated_allows(frame->options, topic))
            continue;
        Grid *grid = read_topic(frame, topic, line);
        const char *missing = lack(grid);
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

static gboolean is_summary(const char *text) {
    static const char summaries[] = "total totals subtotal sum average mean median summe gesamt zwischensumme";
    Words words;
    words_split(text, &words);
    gboolean found = FALSE;
    for (guint i = 0; i < words.count && !words.at[i].bracket; i++) {
        found |= text_among(words.at[i].text, summaries);
        if (!text_among(words.at[i].text, summaries) &&
            !text_among(words.at[i].text, "grand sub of all offers quotes runs"))
            return FALSE;
    }
    return found;
}

static gboolean is_entry(const Grid *grid, guint line) {
    const char *first = grid_first_cell(grid, line)->text;
    if (grid->transposed)
        return !is_summary(first) || take_census(grid, line + 1, FALSE).filled + line - grid->heading_line == 1;
    return !is_summary(first) && !g_str_has_prefix(first, "# ");
}

static void search_lines(Search *search, const Grid *frame, guint lines) {
    Grid *grid = NULL;
    for (guint line = 0, failed = 0; line < lines; line++) {
        Census census = take_census(frame, line, FALSE);
        gboolean may_head = frame->transposed ? !grid && line < MOST_LEADING_COLUMNS : failed < MOST_FAILED_LINES;
        gboolean may_be_group = census.filled == 1 && !grid && !*grid_cell(frame, line, frame->first_position)->text;
        if (census.filled < 2 && !may_be_group)
            continue;
        may_head &= grid ? !census.numbers : 2 * census.numbers < census.filled;
        Grid *next = may_head ? read_best(search, frame, line) : NULL;
        failed += may_head && !next;
        if (next) {
            g_ptr_array_add(search->grids, grid = next);
            line = grid->heading_line;
        } else if (grid && is_entry(grid, line)) {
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
    for (guint first = 0, end; first < table->rows->len && table->rows->len <= LIMIT_TABLE_COLUMNS; first = end) {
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
                grid_count_fields(across.grids->pdata[other], PEAKS))
                g_ptr_array_remove_index(across.grids, other);
        across.near_miss = "Its table has a row for each GPU and precision, but does not say that the figures are "
                           "peaks. If they are, head their column 'Peak TFLOPS'.";
    }
    gboolean is_down = total_score(down.grids) > total_score(across.grids);
    g_ptr_array_extend_and_steal(search->grids, is_down ? down.grids : across.grids);
    g_ptr_array_unref(is_down ? across.grids : down.grids);
    search->near_miss = across.near_miss;
    search->near_score = across.near_score;
}

/* Each of these is a set of bits: what the cells seen so far prove. */
typedef struct {
    guint marks, orders;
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
