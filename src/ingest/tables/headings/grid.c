/* What the cells and headings of a grid say. grid_search.c finds the grids. */
#include "ingest/tables/headings/grid.h"

#include "base/text.h"

#include <string.h>

gboolean cell_is_blank(const Cell *cell) {
    char word[16] = "";
    for (guint i = 0; cell->text[i]; i++) {
        if (i + 1 == sizeof word)
            return FALSE;
        word[i] = cell->text[i] == ' ' ? '_' : g_ascii_tolower(cell->text[i]);
    }
    return !*word || text_among(word, "- -- --- – — − ? n/a n.a. na nan null tbd tbc tba unknown not_quoted "
                                      "not_available not_supported not_applicable k.a.");
}

const char *cell_skip_hedge(const char *text) {
    static const char *const hedges[] = {"~",    "≈",     "'",    "up to ", "about ",       "approx. ", "approx ",
                                         "ca. ", "max. ", "max ", "from ",  "starting at ", "ab "};
    for (guint i = 0; i < G_N_ELEMENTS(hedges); i++)
        if (g_ascii_tolower(*text) == *hedges[i] && g_ascii_strncasecmp(text, hedges[i], strlen(hedges[i])) == 0)
            return text + strlen(hedges[i]);
    return text;
}

gboolean cell_starts_with_number(const Cell *cell) {
    TypedNumber number;
    return strpbrk(cell->text, G_CSET_DIGITS) &&
           number_read(cell_skip_hedge(cell->text), DECIMAL_POINT, &number) != NUMBER_INVALID;
}

void grid_free(void *grid) {
    if (!grid)
        return;
    g_array_unref(((Grid *)grid)->fields);
    g_array_unref(((Grid *)grid)->entries);
    g_free(grid);
}

const Cell *grid_cell(const Grid *grid, guint line, guint position) {
    return grid->transposed ? table_cell(grid->table, position, line) : table_cell(grid->table, line, position);
}

const Cell *grid_first_cell(const Grid *grid, guint line) {
    guint position = grid->first_position;
    while (position + 1 < grid->end_position && !*grid_cell(grid, line, position)->text)
        position++;
    return grid_cell(grid, line, position);
}

const Field *grid_field(const Grid *grid, const char *key) {
    for (guint i = 0; i < grid->fields->len; i++) {
        const Field *field = &g_array_index(grid->fields, Field, i);
        if (field->heading.key && text_is(field->heading.key->name, key))
            return field;
    }
    return NULL;
}

guint grid_count_fields(const Grid *grid, const char *keys) {
    guint count = 0;
    for (guint i = 0; i < grid->fields->len; i++) {
        const Key *key = g_array_index(grid->fields, Field, i).heading.key;
        count += key && text_among(key->name, keys);
    }
    return count;
}

gboolean grid_is_itemised(const Grid *grid) {
    const Field *price = grid_field(grid, "price");
    return grid_field(grid, "quantity") && price && !(price->heading.measure.period_s > 0) &&
           grid_count_fields(grid, "line_item note accelerator") &&
           !grid_count_fields(grid, "gpus_per_unit kind per term_months provider");
}

const Cell *grid_entry_label(const Grid *grid, guint line) {
    const Cell *label = NULL;
    for (guint i = 0; i < grid->fields->len; i++) {
        const Field *field = &g_array_index(grid->fields, Field, i);
        const Cell *cell = grid_cell(grid, line, field->position);
        gboolean is_title = cell->spanned && text_is(cell->text, grid_cell(grid, 0, field->position)->text);
        if (!*cell->text || is_title)
            continue;
        if ((field->heading.key && !heading_is_loose(&field->heading)) || (label && cell_starts_with_number(cell)))
            break;
        /* Of two lines of names, the lower is the device and the upper its family. */
        if (label && (*field->text || (!strpbrk(cell->text, "0123456789") && strpbrk(label->text, "0123456789"))))
            break;
        label = cell;
    }
    return label;
}

const char *grid_title(const Grid *grid) {
    for (guint row = grid->transposed ? 0 : grid->heading_line, tried = 0; row-- > 0 && tried < 3; tried++) {
        const Cell *first = table_cell(grid->table, row, 0), *second = table_cell(grid->table, row, 1);
        if (*first->text)
            return !*second->text || second->spanned ? first->text : NULL;
    }
    return grid->table->caption;
}
