/* Tells a table of figures from code, prose and glossaries, whose words can pass for headings. */
#include "base/text.h"
#include "ingest/tables/headings/grid.h"

#include <string.h>

enum { WORDS_IN_A_SENTENCE = 4, WORDS_AROUND_A_NUMBER = 9 };

/* The first part of a map or a list that a comma has cut: "- {id: a" or "keys = [a". */
static gboolean opens_collection(const char *text) {
    return (strchr(text, '{') && !strchr(text, '}')) ||
           ((strstr(text, ": [") || strstr(text, "= [")) && !strchr(text, ']'));
}

static gboolean continues_sentence(const char *text) {
    g_autofree char *word = g_strndup(text, strcspn(text, " "));
    return strchr(text, ' ') && text_among(word, "and or but which because so if then");
}

static gboolean any_cell(const Table *table, gboolean (*test)(const char *text)) {
    for (guint row = 0; row < table->rows->len; row++)
        for (guint column = 0; column < ((const GArray *)table->rows->pdata[row])->len; column++)
            if (test(table_cell(table, row, column)->text))
                return TRUE;
    return FALSE;
}

typedef struct {
    guint filled, numbers, sentences;
} Census;

static gboolean is_sentence(const char *text) {
    guint words = 1;
    for (const char *at = text; *at; at++)
        words += *at == ' ';
    return words >= (strpbrk(text, "0123456789") ? WORDS_AROUND_A_NUMBER : WORDS_IN_A_SENTENCE);
}

/* Of what stands under the headings that call for numbers. */
static Census take_census(const Grid *grid) {
    Census census = {0};
    for (guint f = 0; f < grid->fields->len; f++) {
        const Field *field = &g_array_index(grid->fields, Field, f);
        for (guint i = 0; field->heading.key && field->heading.key->unit != UNIT_TEXT && i < grid->entries->len; i++) {
            const Cell *cell = grid_cell(grid, g_array_index(grid->entries, guint, i), field->position);
            gboolean is_number = cell_starts_with_number(cell);
            census.filled += !cell_is_blank(cell);
            census.numbers += is_number;
            census.sentences += !is_number && is_sentence(cell->text);
        }
    }
    return census;
}

gboolean grids_are_running_text(const GPtrArray *grids) {
    if (!grids->len)
        return FALSE;
    const Grid *first = grids->pdata[0];
    gboolean has_commas = first->file->dialect == DIALECT_COMMAS;
    if (has_commas && any_cell(first->table, opens_collection))
        return TRUE;
    guint filled = 0, sentences = 0;
    for (guint i = 0; i < grids->len; i++) {
        Census census = take_census(grids->pdata[i]);
        if (((const Grid *)grids->pdata[i])->is_by_content || 2 * census.numbers > census.filled)
            return FALSE;
        filled += census.filled;
        sentences += census.sentences;
    }
    return 2 * sentences > filled || (has_commas && any_cell(first->table, continues_sentence));
}
