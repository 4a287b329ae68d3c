/* What a line of headings, or a pair of lines, says of the columns under it. */
#include "ingest/tables/headings/heading_line.h"

#include "base/text.h"
#include "ingest/tables/headings/stated.h"
#include "ingest/tables/specs/sign.h"

#include <string.h>

#define MOST_FAILED_HEADINGS 40 /* before the first that is understood */
#define MOST_LINES_TO_UNITS 60
#define MOST_TITLE_ROWS 6
#define LONGEST_HEADING 160

const char *heading_line_lack(const Grid *grid) {
    if (grid->topic == TOPIC_OFFERS && !grid_count_fields(grid, "price capex contract_value"))
        return "Its table looks like a quote sheet, but no column is headed 'Price' or 'Capex'. Rename the one that "
               "holds the price.";
    if (grid->topic == TOPIC_OFFERS && !grid_count_fields(grid, "accelerator gpus_per_unit") && grid->score < 4 &&
        !grid_is_itemised(grid) && !stated_default(grid->options, "accelerator"))
        return "Its table has prices, but no column is headed 'Accelerator' or 'GPU'. Add one that names the GPU.";
    if (grid->topic == TOPIC_OFFERS && grid->table->is_gathered)
        return ""; /* only its cells can show that it holds prices */
    if (grid->topic == TOPIC_RUNS && (grid->score < 2 || !grid_count_fields(grid, GRID_SPEEDS)))
        return "Its table looks like results, but no column gives a speed. Head one 'Step time (s)', 'Tokens/s' or "
               "'Samples/s'.";
    if (grid->topic == TOPIC_RUNS && !grid->transposed && grid_field(grid, "step") &&
        grid_count_fields(grid, "id name model accelerator") == 0)
        return "";
    if (grid->topic == TOPIC_SPECS && !spec_sign_is_in(grid))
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
        return (Field){below, intern(lower), .group = intern(upper)};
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
    for (guint other = line + 2; frame->transposed && other < MIN(frame->table->columns, line + MOST_LINES_TO_UNITS);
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
    Measure own = measure_of(field->text), stated = field->heading.measure;
    Measure measure =
        text_is(field->stated, field->heading.name) ? measure_over(own, stated) : measure_over(stated, own);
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
        /* Unless it says when the bill falls due, "Billing" is what a price is for. */
        if (text_is(field.heading.name, "billing") &&
            !words_find(grid_cell(grid, grid->heading_line + 1, position)->text, "arrears advance"))
            field.heading = heading_read(topic, "unit");
        take_stated(grid, &field);
        grid->score += field.heading.key != NULL;
        failed += !field.heading.key && *field.text;
        g_array_append_val(grid->fields, field);
    }
    return grid;
}

LineCensus heading_line_census(const Grid *grid, guint line, gboolean count_units) {
    LineCensus census = {0};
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

Grid *heading_line_read(const Grid *frame, Topic topic, guint line) {
    Grid *single = read_headings(frame, topic, line, FALSE);
    LineCensus below = heading_line_census(frame, line + 1, TRUE);
    if (!below.filled || below.numbers || frame->table->pointers)
        return single;
    Grid *pair = read_headings(frame, topic, line, TRUE);
    gboolean adds_detail = pair->score == single->score && (2 * below.units > below.filled || heads_group(single));
    gboolean is_better =
        (pair->score > single->score || adds_detail) && (!heading_line_lack(single) || uses_upper_line(pair));
    grid_free(is_better ? single : pair);
    return is_better ? pair : single;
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

gboolean heading_line_is_entry(const Grid *grid, guint line) {
    const char *first = grid_first_cell(grid, line)->text;
    if (grid->transposed)
        return !is_summary(first) || heading_line_census(grid, line + 1, FALSE).filled + line - grid->heading_line == 1;
    return !is_summary(first) && !g_str_has_prefix(first, "# ");
}
