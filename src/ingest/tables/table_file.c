/* The storage of tables, within the limits on their size. */
#include "ingest/tables/table_file.h"

#include "base/limits.h"
#include "base/text.h"

#include <string.h>

/* Invisible, but part of the spelling of some scripts and of emoji. */
#define JOINER 0x200d
#define NON_JOINER 0x200c

static const gunichar raised_digits[] = {0x2070, 0xb9, 0xb2, 0xb3, 0x2074, 0x2075, 0x2076, 0x2077, 0x2078, 0x2079};
static const Cell empty_cell = {.text = ""};

static void table_free(void *data) {
    Table *table = data;
    g_ptr_array_unref(table->rows);
    g_clear_pointer(&table->pointers, g_ptr_array_unref);
    g_free(table);
}

TableFile *table_file_new(const char *file, Dialect dialect) {
    TableFile *made = g_new0(TableFile, 1);
    made->file = intern(file);
    made->dialect = dialect;
    made->tables = g_ptr_array_new_with_free_func(table_free);
    made->prose = g_ptr_array_new();
    made->prose_places = g_array_new(FALSE, FALSE, sizeof(Place));
    made->words = g_array_new(FALSE, FALSE, sizeof(PlacedWord));
    made->strings = g_string_chunk_new(4096);
    return made;
}

void table_file_free(TableFile *file) {
    g_ptr_array_unref(file->tables);
    g_ptr_array_unref(file->prose);
    g_array_unref(file->prose_places);
    g_array_unref(file->words);
    g_string_chunk_free(file->strings);
    g_free(file);
}

void table_file_fail(TableFile *file, Place place, const char *message) {
    if (file->fault)
        return;
    file->fault = intern(message);
    file->fault_place = place;
    file->fault_place.file = file->file;
}

static gboolean is_tidy(const char *text) {
    for (const char *at = text; *at; at++)
        if (!g_ascii_isgraph(*at) && (*at != ' ' || at == text || !g_ascii_isgraph(at[1])))
            return FALSE;
    return TRUE;
}

/* A table copied from a terminal keeps the codes that coloured it. */
static char *without_colours(const char *text) {
    GString *kept = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        const char *end = g_str_has_prefix(at, "\033[") ? at + 2 + strspn(at + 2, "0123456789;") : "";
        if (*end == 'm')
            at = end;
        else
            g_string_append_c(kept, *at);
    }
    return g_string_free(kept, FALSE);
}

/* Full-width letters and digits become plain ones, and invisible characters go. */
static const char *keep_tidied(TableFile *file, const char *text) {
    if (!*text)
        return "";
    if (is_tidy(text))
        return g_string_chunk_insert(file->strings, text);
    g_autofree char *uncoloured = without_colours(text);
    g_autofree char *valid = text_for_document(uncoloured);
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character >= 0xff01 && character <= 0xff5e)
            character -= 0xfee0;
        if (character < 0x80 || g_unichar_type(character) != G_UNICODE_FORMAT || character == JOINER ||
            character == NON_JOINER)
            g_string_append_unichar(plain, character);
    }
    g_autofree char *composed = g_utf8_normalize(plain->str, -1, G_NORMALIZE_NFC);
    g_autofree char *squeezed = text_squeeze(composed);
    return g_string_chunk_insert(file->strings, squeezed);
}

void table_file_add_prose_at(TableFile *file, const char *line, Place place) {
    const char *kept = keep_tidied(file, line);
    if (!*kept)
        return;
    place.file = file->file;
    g_ptr_array_add(file->prose, (char *)kept);
    g_array_append_val(file->prose_places, place);
}

void table_file_add_prose(TableFile *file, const char *line) {
    table_file_add_prose_at(file, line, (Place){0});
}

void table_file_keep_words(TableFile *file, const GArray *words, guint page) {
    for (guint i = 0; i < words->len; i++) {
        PlacedWord word = g_array_index(words, PlacedWord, i);
        word.text = keep_tidied(file, word.text);
        word.page = page;
        if (*word.text)
            g_array_append_val(file->words, word);
    }
}

Table *table_file_add(TableFile *file) {
    Table *table = g_new0(Table, 1);
    table->place = place_line(file->file, 0);
    table->rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    table->prose_before = file->prose->len;
    table->caption = file->prose->len ? file->prose->pdata[file->prose->len - 1] : NULL;
    g_ptr_array_add(file->tables, table);
    return table;
}

static Cell *make_room(TableFile *file, Table *table, guint row, guint column) {
    if (column >= LIMIT_TABLE_COLUMNS || file->cells + row > LIMIT_TABLE_CELLS + (gsize)table->rows->len) {
        table_file_fail(file, table->place,
                        text_intern("This table has more than %d columns or %d cells. Save the part that is needed "
                                    "in a file of its own.",
                                    LIMIT_TABLE_COLUMNS, LIMIT_TABLE_CELLS));
        return NULL;
    }
    for (; table->rows->len <= row; file->cells++)
        g_ptr_array_add(table->rows, g_array_new(FALSE, FALSE, sizeof(Cell)));
    GArray *cells = table->rows->pdata[row];
    for (; cells->len <= column; file->cells++)
        g_array_append_vals(cells, &empty_cell, 1);
    table->columns = MAX(table->columns, cells->len);
    return &g_array_index(cells, Cell, column);
}

void table_put(TableFile *file, Table *table, guint row, guint column, Cell cell) {
    /* A workbook can repeat a long text in any number of cells at no cost in its own size. */
    file->text_bytes += file->fault || file->dialect != DIALECT_NONE ? 0 : strlen(cell.text);
    if (file->text_bytes > LIMIT_CELL_TEXT_BYTES) {
        table_file_fail(file, table->place,
                        text_intern("The text of its cells is more than the limit of %lld MiB. Save the part that is "
                                    "needed in a file of its own.",
                                    LIMIT_CELL_TEXT_BYTES / MEBIBYTE));
        return;
    }
    Cell *room = make_room(file, table, row, column);
    if (!room)
        return;
    *room = cell;
    room->text = keep_tidied(file, cell.text);
}

void table_merge(TableFile *file, Table *table, guint row, guint column, guint last_row, guint last_column) {
    Cell copy = *table_cell(table, row, column);
    copy.spanned = true;
    for (guint r = row; r <= last_row && !file->fault; r++) {
        for (guint c = r == row ? column + 1 : column; c <= last_column && !file->fault; c++) {
            Cell *room = make_room(file, table, r, c);
            if (room)
                *room = copy;
            file->cells++; /* merges may overlap, so the work is counted as well as the room */
        }
    }
}

const Cell *table_cell(const Table *table, guint row, guint column) {
    const GArray *cells = row < table->rows->len ? table->rows->pdata[row] : NULL;
    return cells && column < cells->len ? &g_array_index(cells, Cell, column) : &empty_cell;
}

Place table_place(const Table *table, const Cell *cell) {
    Place place = table->place;
    if (table->pointers && cell->line)
        place.pointer = intern(table->pointers->pdata[cell->line - 1]);
    if (place.pointer)
        return place;
    place.line = cell->line;
    place.column = cell->column;
    return place;
}

void table_append_raised(GString *out, const char *text) {
    /* Raised words are a badge, such as "New", and no part of the name before them. */
    if (g_utf8_strlen(text, -1) > 2 && g_unichar_isalpha(g_utf8_get_char(text))) {
        g_string_append_printf(out, " (%s)", text);
        return;
    }
    for (const char *at = text; *at; at++) {
        if (g_ascii_isdigit(*at))
            g_string_append_unichar(out, raised_digits[*at - '0']);
        else
            g_string_append_c(out, *at);
    }
}

int table_raised_digit(gunichar character) {
    for (int digit = 0; digit < 10; digit++)
        if (raised_digits[digit] == character)
            return digit;
    return -1;
}
