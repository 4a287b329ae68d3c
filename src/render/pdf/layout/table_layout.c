/* Sets a table: smaller if it is wide, and in several parts that repeat its first column if it is wider still. */
#include "render/pdf/layout/columns.h"

#define SMALLEST_SIZE 7.0
#define CELL_LEADING 1.25
/* A small table stays on one page: one up to a third of a page tall, or one of few rows up to half a page. */
#define SMALL_HEIGHT 240.0
#define FEW_ROWS 16
#define FEW_ROWS_HEIGHT 360.0
#define TALLEST_CONTINUATION 150.0

/* The columns that stand side by side. */
typedef struct {
    const Composer *composer;
    const Block *block;
    MeasuredColumn *columns;
    guint count;
    double size, padding;
} TablePart;

static TableColumn column_of(const Block *block, guint index) {
    return index < block->columns->len ? g_array_index(block->columns, TableColumn, index) : (TableColumn){0};
}

static TextStyle row_style(const Composer *composer, const TableRow *row, double size) {
    Tone tone = row->style == ROW_MUTED ? TONE_MUTED : row->style == ROW_GROUP ? TONE_ACCENT : TONE_PLAIN;
    return (TextStyle){size, composer_tone(composer, tone, composer->theme->ink),
                       row->style == ROW_TOTAL || row->style == ROW_GROUP};
}

/* Gives the heading and its unit as parts of one passage, and returns how many there are. */
static guint heading_parts(const Composer *composer, TableColumn column, double size, StyledText parts[3]) {
    guint count = 0;
    TextStyle style = {size, composer->theme->ink, TRUE}, unit_style = {size * 0.9, composer->theme->muted};
    if (column.heading && *column.heading)
        parts[count++] = (StyledText){column.heading, style};
    if (column.unit && *column.unit) {
        if (count)
            parts[count++] = (StyledText){"\n", style};
        parts[count++] = (StyledText){column.unit, unit_style};
    }
    return count;
}

static GArray *measure_columns(const Composer *composer, const Block *block) {
    GArray *columns = g_array_new(FALSE, TRUE, sizeof(MeasuredColumn));
    g_array_set_size(columns, MAX(block->columns->len, 1));
    for (guint r = 0; r < block->rows->len; r++) {
        const TableRow *row = block->rows->pdata[r];
        if (row->style == ROW_GROUP)
            continue;
        g_array_set_size(columns, MAX(columns->len, row->cells->len));
        for (guint i = 0; i < row->cells->len; i++) {
            TextWidths *widest = &g_array_index(columns, MeasuredColumn, i).cells;
            TextWidths widths = composer_widths(composer, row->cells->pdata[i], row_style(composer, row, 1));
            *widest = (TextWidths){MAX(widest->word, widths.word), MAX(widest->line, widths.line)};
        }
    }
    for (guint i = 0; i < columns->len; i++) {
        MeasuredColumn *column = &g_array_index(columns, MeasuredColumn, i);
        StyledText parts[3] = {0};
        column->index = i;
        column->align = column_of(block, i).align;
        column->heading =
            text_widths(composer->typesetter, parts, heading_parts(composer, column_of(block, i), 1, parts));
    }
    return columns;
}

static double aligned_x(const MeasuredColumn *column, const Passage *passage) {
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
static void add_title(const TablePart *part, StripStack *stack, gboolean continued, Tag *table) {
    const Composer *composer = part->composer;
    const char *words = has_title(part->block) ? part->block->title : continued ? part->block->section : NULL;
    if (!words)
        return;
    const StyledText parts[] = {{words, composer_style(composer, SIZE_BODY, composer->theme->ink, TRUE)},
                                {" (continued)", composer_style(composer, SIZE_BODY, composer->theme->muted, FALSE)}};
    Passage *title = passage_new(composer->typesetter, parts, continued ? 2 : 1,
                                 (Wrap){.width = TEXT_WIDTH, .max_lines = 6, .leading = CELL_LEADING});
    Strip *strip = stack_add_strip(stack, 0, title->height + 3 * composer->spacing);
    items_add_text(strip->items, title, 0, 0, tag_add(table, "Caption"));
}

/* Headings stand on one line, with any units hanging under them. */
static void add_headings(const TablePart *part, StripStack *stack, Tag *table) {
    const Composer *composer = part->composer;
    g_autofree Passage **passages = g_new(Passage *, part->count);
    g_autofree double *rises = g_new(double, part->count);
    double rise = 0, drop = 0;
    for (guint i = 0; i < part->count; i++) {
        const MeasuredColumn *column = &part->columns[i];
        TableColumn words = column_of(part->block, column->index);
        StyledText parts[3] = {0};
        guint count = heading_parts(composer, words, part->size, parts);
        Wrap wrap = {column->width, column->align, 12, 1.18};
        passages[i] = passage_new(composer->typesetter, parts, count, wrap);
        g_autoptr(Passage) heading = passage_new(composer->typesetter, parts, MIN(count, 1), wrap);
        rises[i] = heading->height;
        rise = MAX(rise, rises[i]);
        drop = MAX(drop, passages[i]->height - rises[i]);
    }
    Strip *strip = stack_add_strip(stack, 0, rise > 0 ? rise + drop + 2 * part->padding + 0.8 : 0.8);
    Tag *row = rise > 0 ? tag_add(table, "TR") : NULL;
    for (guint i = 0; i < part->count; i++)
        items_add_text(strip->items, passages[i], aligned_x(&part->columns[i], passages[i]),
                       part->padding + rise - rises[i], tag_add(row, "TH"));
    if (rise > 0)
        add_rule(strip, 0.8, composer->theme->accent);
    else
        add_rule(strip, HAIRLINE, composer->theme->rule);
}

static void add_row(const TablePart *part, StripStack *stack, const TableRow *row, Tag *table) {
    const Composer *composer = part->composer;
    const MeasuredColumn across = {.x = TABLE_INSET, .width = TEXT_WIDTH - 2 * TABLE_INSET};
    gboolean group = row->style == ROW_GROUP;
    guint count = group ? 1 : part->count;
    g_autofree RowCell *cells = g_new(RowCell, count);
    TextStyle style = row_style(composer, row, part->size);
    Tag *row_tag = tag_add(table, "TR");
    for (guint i = 0; i < count; i++) {
        const MeasuredColumn *column = group ? &across : &part->columns[i];
        Wrap wrap = {column->width, column->align, 0, CELL_LEADING};
        Passage *passage = column->index < row->cells->len
                               ? composer_prose(composer, row->cells->pdata[column->index], style, wrap)
                               : passage_plain(composer->typesetter, "", style, wrap);
        Tag *tag = tag_add(row_tag, "TD");
        if (tag && group)
            tag->column_span = part->count;
        cells[i] = (RowCell){passage, aligned_x(column, passage), tag};
    }
    RowShape shape = {.gap = group ? part->padding : 0, .padding = part->padding, .most_whole = 10};
    if (row->style == ROW_HIGHLIGHTED)
        shape.wash = colour_mix((Colour){1, 1, 1, 1}, composer->theme->accent, 0.09);
    stack_add_row(stack, cells, count, shape);
}

/* What stands over the rows that follow, should they start a page: the title, the headings and their group's name. */
static const StripStack *add_continuation(const TablePart *part, StripStack *stack, const TableRow *group) {
    StripStack *continuation = stack_new(part->block);
    g_ptr_array_add(stack->continuations, continuation);
    add_title(part, continuation, TRUE, NULL);
    add_headings(part, continuation, NULL);
    guint headed = continuation->strips->len;
    if (group) {
        add_row(part, continuation, group, NULL);
        add_rule(stack_last(continuation), HAIRLINE, part->composer->theme->rule);
        if (stack_height(continuation) > TALLEST_CONTINUATION)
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

static void add_rows(const TablePart *part, StripStack *stack, Tag *table) {
    const Theme *theme = part->composer->theme;
    const GPtrArray *rows = part->block->rows;
    const StripStack *plain = add_continuation(part, stack, NULL), *current = plain;
    for (int r = 0; r < (int)rows->len; r++) {
        gboolean group = style_at(rows, r) == ROW_GROUP;
        guint first = stack->strips->len;
        add_row(part, stack, rows->pdata[r], table);
        add_rule(stack_last(stack), HAIRLINE, style_at(rows, r + 1) == ROW_TOTAL ? theme->muted : theme->rule);
        stack_last(stack)->keep = keeps_next(rows, r);
        for (guint i = first; i < stack->strips->len; i++)
            stack_strip(stack, i)->continuation = group ? plain : current;
        if (group)
            current = add_continuation(part, stack, rows->pdata[r]);
    }
}

static void part_set(const TablePart *part, StripStack *stack, gboolean continued) {
    columns_place(part->columns, part->count, part->size);
    guint first = stack->strips->len;
    double height_before = stack_height(stack);
    Tag *table = tag_add(stack->tags, "Table");
    add_title(part, stack, continued, table);
    add_headings(part, stack, table);
    stack_strip(stack, first)->gap = first ? stack->gap_before : 0;
    if (!continued && !has_title(part->block) && part->block->section) {
        StripStack *reminder = stack_new(part->block);
        g_ptr_array_add(stack->continuations, reminder);
        add_title(part, reminder, TRUE, NULL);
        stack_strip(stack, first)->continuation = reminder;
    }
    stack_keep_from(stack, first);
    stack_last(stack)->keep = TRUE;
    add_rows(part, stack, table);
    if (stack_height(stack) - height_before <= (part->block->rows->len <= FEW_ROWS ? FEW_ROWS_HEIGHT : SMALL_HEIGHT))
        stack_keep_from(stack, first);
}

/* Parts the columns as evenly as they allow. Each part starts with the first, which takes the place of the last one
 * already set. */
static void set_in_parts(TablePart *part, StripStack *stack, MeasuredColumn *columns, guint count) {
    for (guint done = 0; done + 1 < count;) {
        guint left = count - 1 - done;
        columns[done] = columns[0];
        guint most = MAX(columns_that_fit(columns + done, left + 1, part->size), 2) - 1;
        guint parts = (left + most - 1) / most, taken = (left + parts - 1) / parts;
        part->columns = columns + done;
        part->count = taken + 1;
        part_set(part, stack, done > 0);
        done += taken;
    }
}

void table_set(const Composer *composer, StripStack *stack) {
    const Block *block = stack->block;
    if (block->rows->len == 0)
        return;
    g_autoptr(GArray) columns = measure_columns(composer, block);
    double usual = (block->small ? SIZE_SMALL_TABLE : SIZE_TABLE) * composer->type;
    TablePart part = {composer,     block, (MeasuredColumn *)(void *)columns->data,
                      columns->len, usual, 0.6 + (block->small ? 2.1 : 3) * composer->spacing};
    while (columns_that_fit(part.columns, part.count, part.size) < part.count && part.size > SMALLEST_SIZE)
        part.size = MAX(part.size - 0.5, SMALLEST_SIZE);
    if (columns_that_fit(part.columns, part.count, part.size) == part.count) {
        part_set(&part, stack, FALSE);
    } else {
        part.size = MIN(usual, SIZE_NOTE);
        set_in_parts(&part, stack, part.columns, part.count);
    }
    note_set(composer, stack, block->note);
}
