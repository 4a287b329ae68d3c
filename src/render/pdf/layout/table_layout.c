/* Sets a table: smaller if it is wide, and in several parts that repeat its first column if it is wider still. */
#include "render/pdf/layout/columns.h"

#define SMALLEST_SIZE 7.0
#define CELL_LEADING 1.25
/* A table up to this tall stays on one page. */
#define MOST_WHOLE_HEIGHT 150.0

/* The columns that stand side by side. */
typedef struct {
    const Setter *setter;
    const Block *block;
    Column *columns;
    guint count;
    double size, padding;
} Part;

static TableColumn column_of(const Block *block, guint index) {
    return index < block->columns->len ? g_array_index(block->columns, TableColumn, index) : (TableColumn){0};
}

static TextStyle row_style(const Setter *setter, const TableRow *row, double size) {
    Tone tone = row->style == ROW_MUTED ? TONE_MUTED : row->style == ROW_GROUP ? TONE_ACCENT : TONE_PLAIN;
    return (TextStyle){size, setter_tone(setter, tone, setter->theme->ink),
                       row->style == ROW_TOTAL || row->style == ROW_GROUP};
}

/* Gives the heading and its unit as parts of one passage, and returns how many there are. */
static guint heading_parts(const Setter *setter, TableColumn column, double size, StyledText parts[3]) {
    guint count = 0;
    TextStyle style = {size, setter->theme->ink, TRUE}, unit_style = {size * 0.9, setter->theme->muted};
    if (column.heading && *column.heading)
        parts[count++] = (StyledText){column.heading, style};
    if (column.unit && *column.unit) {
        if (count)
            parts[count++] = (StyledText){"\n", style};
        parts[count++] = (StyledText){column.unit, unit_style};
    }
    return count;
}

static GArray *measure_columns(const Setter *setter, const Block *block) {
    GArray *columns = g_array_new(FALSE, TRUE, sizeof(Column));
    g_array_set_size(columns, MAX(block->columns->len, 1));
    for (guint r = 0; r < block->rows->len; r++) {
        const TableRow *row = block->rows->pdata[r];
        if (row->style == ROW_GROUP)
            continue;
        g_array_set_size(columns, MAX(columns->len, row->cells->len));
        for (guint i = 0; i < row->cells->len; i++) {
            TextWidths *widest = &g_array_index(columns, Column, i).cells;
            TextWidths widths = setter_widths(setter, row->cells->pdata[i], row_style(setter, row, 1));
            *widest = (TextWidths){MAX(widest->word, widths.word), MAX(widest->line, widths.line)};
        }
    }
    for (guint i = 0; i < columns->len; i++) {
        Column *column = &g_array_index(columns, Column, i);
        StyledText parts[3] = {0};
        column->index = i;
        column->align = column_of(block, i).align;
        column->heading = text_widths(setter->typesetter, parts, heading_parts(setter, column_of(block, i), 1, parts));
    }
    return columns;
}

static double aligned_x(const Column *column, const Passage *passage) {
    double share = column->align == ALIGN_RIGHT ? 1 : column->align == ALIGN_CENTRE ? 0.5 : 0;
    return column->x + (column->width - passage->width) * share;
}

static void add_rule(Strip *strip, double thickness, Colour colour) {
    items_add_box(strip->items, 0, strip->height - thickness, TEXT_WIDTH, thickness, colour);
}

static gboolean has_title(const Block *block) {
    return block->title && *block->title;
}

/* A table with no title of its own continues under that of its section. */
static void add_title(const Part *part, Galley *galley, gboolean continued, Tag *table) {
    const Setter *setter = part->setter;
    const char *words = has_title(part->block) ? part->block->title : continued ? part->block->section : NULL;
    if (!words)
        return;
    const StyledText parts[] = {{words, setter_style(setter, SIZE_BODY, setter->theme->ink, TRUE)},
                                {" (continued)", setter_style(setter, SIZE_BODY, setter->theme->muted, FALSE)}};
    Passage *title = passage_new(setter->typesetter, parts, continued ? 2 : 1,
                                 (Wrap){.width = TEXT_WIDTH, .max_lines = 6, .leading = CELL_LEADING});
    Strip *strip = galley_add_strip(galley, 0, title->height + 3 * setter->spacing);
    items_add_text(strip->items, title, 0, 0, tag_add(table, "Caption"));
}

/* Headings stand on one line, with any units hanging under them. */
static void add_headings(const Part *part, Galley *galley, Tag *table) {
    const Setter *setter = part->setter;
    g_autofree Passage **passages = g_new(Passage *, part->count);
    g_autofree double *rises = g_new(double, part->count);
    double rise = 0, drop = 0;
    for (guint i = 0; i < part->count; i++) {
        const Column *column = &part->columns[i];
        TableColumn words = column_of(part->block, column->index);
        StyledText parts[3] = {0};
        guint count = heading_parts(setter, words, part->size, parts);
        Wrap wrap = {column->width, column->align, 12, 1.18};
        passages[i] = passage_new(setter->typesetter, parts, count, wrap);
        g_autoptr(Passage) heading = passage_new(setter->typesetter, parts, MIN(count, 1), wrap);
        rises[i] = heading->height;
        rise = MAX(rise, rises[i]);
        drop = MAX(drop, passages[i]->height - rises[i]);
    }
    Strip *strip = galley_add_strip(galley, 0, rise > 0 ? rise + drop + 2 * part->padding + 0.8 : 0.8);
    Tag *row = rise > 0 ? tag_add(table, "TR") : NULL;
    for (guint i = 0; i < part->count; i++)
        items_add_text(strip->items, passages[i], aligned_x(&part->columns[i], passages[i]),
                       part->padding + rise - rises[i], tag_add(row, "TH"));
    if (rise > 0)
        add_rule(strip, 0.8, setter->theme->accent);
    else
        add_rule(strip, HAIRLINE, setter->theme->rule);
}

static void add_row(const Part *part, Galley *galley, const TableRow *row, Tag *table) {
    const Setter *setter = part->setter;
    const Column across = {.x = TABLE_INSET, .width = TEXT_WIDTH - 2 * TABLE_INSET};
    gboolean group = row->style == ROW_GROUP;
    guint count = group ? 1 : part->count;
    g_autofree Cell *cells = g_new(Cell, count);
    TextStyle style = row_style(setter, row, part->size);
    Tag *row_tag = tag_add(table, "TR");
    for (guint i = 0; i < count; i++) {
        const Column *column = group ? &across : &part->columns[i];
        Wrap wrap = {column->width, column->align, 0, CELL_LEADING};
        Passage *passage = column->index < row->cells->len
                               ? setter_prose(setter, row->cells->pdata[column->index], style, wrap)
                               : passage_plain(setter->typesetter, "", style, wrap);
        Tag *tag = tag_add(row_tag, "TD");
        if (tag && group)
            tag->column_span = part->count;
        cells[i] = (Cell){passage, aligned_x(column, passage), tag};
    }
    RowShape shape = {.gap = group ? part->padding : 0, .padding = part->padding, .most_whole = 10};
    if (row->style == ROW_HIGHLIGHTED)
        shape.wash = colour_mix((Colour){1, 1, 1, 1}, setter->theme->accent, 0.09);
    galley_add_row(galley, cells, count, shape);
}

/* What stands over the rows that follow, should they start a page: the title, the headings and their group's name. */
static const Galley *add_continuation(const Part *part, Galley *galley, const TableRow *group) {
    Galley *continuation = galley_new(part->block);
    g_ptr_array_add(galley->continuations, continuation);
    add_title(part, continuation, TRUE, NULL);
    add_headings(part, continuation, NULL);
    guint headed = continuation->strips->len;
    if (group) {
        add_row(part, continuation, group, NULL);
        add_rule(galley_last(continuation), HAIRLINE, part->setter->theme->rule);
        if (galley_height(continuation) > MOST_WHOLE_HEIGHT)
            g_ptr_array_set_size(continuation->strips, headed);
    }
    return continuation;
}

/* Past either end of the table a group is taken to start. */
static RowStyle style_at(const GPtrArray *rows, int index) {
    return index >= 0 && index < (int)rows->len ? ((const TableRow *)rows->pdata[index])->style : ROW_GROUP;
}

/* A page may end between groups; else only two rows or more into a group and from its end, and not before a total. */
static gboolean keeps_next(const GPtrArray *rows, int index) {
    if (style_at(rows, index + 1) == ROW_GROUP)
        return index + 1 < (int)rows->len && (index < 2 || style_at(rows, index) == ROW_GROUP);
    return index < 2 || style_at(rows, index) == ROW_GROUP || style_at(rows, index - 1) == ROW_GROUP ||
           style_at(rows, index + 1) == ROW_TOTAL || style_at(rows, index + 2) == ROW_GROUP;
}

static void add_rows(const Part *part, Galley *galley, Tag *table) {
    const Theme *theme = part->setter->theme;
    const GPtrArray *rows = part->block->rows;
    const Galley *plain = add_continuation(part, galley, NULL), *current = plain;
    for (int r = 0; r < (int)rows->len; r++) {
        gboolean group = style_at(rows, r) == ROW_GROUP;
        guint first = galley->strips->len;
        add_row(part, galley, rows->pdata[r], table);
        add_rule(galley_last(galley), HAIRLINE, style_at(rows, r + 1) == ROW_TOTAL ? theme->muted : theme->rule);
        galley_last(galley)->keep = keeps_next(rows, r);
        for (guint i = first; i < galley->strips->len; i++)
            galley_strip(galley, i)->continuation = group ? plain : current;
        if (group)
            current = add_continuation(part, galley, rows->pdata[r]);
    }
}

static void part_set(const Part *part, Galley *galley, gboolean continued) {
    columns_place(part->columns, part->count, part->size);
    guint first = galley->strips->len;
    double height_before = galley_height(galley);
    Tag *table = tag_add(galley->tags, "Table");
    add_title(part, galley, continued, table);
    add_headings(part, galley, table);
    galley_strip(galley, first)->gap = first ? galley->gap_before : 0;
    if (!continued && !has_title(part->block) && part->block->section) {
        Galley *reminder = galley_new(part->block);
        g_ptr_array_add(galley->continuations, reminder);
        add_title(part, reminder, TRUE, NULL);
        galley_strip(galley, first)->continuation = reminder;
    }
    galley_keep_from(galley, first);
    galley_last(galley)->keep = TRUE;
    add_rows(part, galley, table);
    if (galley_height(galley) - height_before <= MOST_WHOLE_HEIGHT)
        galley_keep_from(galley, first);
}

/* Parts the columns as evenly as they allow. Each part starts with the first, which takes the place of the last one
 * already set. */
static void set_in_parts(Part *part, Galley *galley, Column *columns, guint count) {
    for (guint done = 0; done + 1 < count;) {
        guint left = count - 1 - done;
        columns[done] = columns[0];
        guint most = MAX(columns_that_fit(columns + done, left + 1, part->size), 2) - 1;
        guint parts = (left + most - 1) / most, taken = (left + parts - 1) / parts;
        part->columns = columns + done;
        part->count = taken + 1;
        part_set(part, galley, done > 0);
        done += taken;
    }
}

void table_set(const Setter *setter, Galley *galley) {
    const Block *block = galley->block;
    if (block->rows->len == 0)
        return;
    g_autoptr(GArray) columns = measure_columns(setter, block);
    double usual = (block->small ? SIZE_SMALL_TABLE : SIZE_TABLE) * setter->type;
    Part part = {setter,       block, (Column *)(void *)columns->data,
                 columns->len, usual, 0.6 + (block->small ? 2.1 : 3) * setter->spacing};
    while (columns_that_fit(part.columns, part.count, part.size) < part.count && part.size > SMALLEST_SIZE)
        part.size = MAX(part.size - 0.5, SMALLEST_SIZE);
    if (columns_that_fit(part.columns, part.count, part.size) == part.count) {
        part_set(&part, galley, FALSE);
    } else {
        part.size = MIN(usual, SIZE_NOTE);
        set_in_parts(&part, galley, part.columns, part.count);
    }
    note_set(setter, galley, block->note);
}
