/* Tables: one item a row, or with `across` one item a column. What is empty all through is left out. */
#include "document/template/writer.h"

#include "base/text.h"

#include <math.h>

enum { CELL_WORK = 20 };

typedef struct {
    TableColumn head;
    gboolean total;
    GPtrArray *cells; /* Prose *, one for each item */
    GArray *values;   /* Item, where the column has a `value` */
} FilledColumn;

typedef struct {
    const Node *node;
    Item items;
    GArray *columns; /* FilledColumn */
    gboolean asked_for_many;
    Prose *note;
} Grid;

static void column_clear(void *data) {
    g_ptr_array_unref(((FilledColumn *)data)->cells);
    g_array_unref(((FilledColumn *)data)->values);
}

static Prose *cell_at(const Grid *grid, guint column, guint item) {
    return g_array_index(grid->columns, FilledColumn, column).cells->pdata[item];
}

/* With a `value`, what the element holds is for the cells that have none. */
static void add_cell(Writer *writer, const Node *node, void *data) {
    FilledColumn *column = data;
    Item value = writer_value(writer, node, "value");
    Prose *cell = prose_new();
    g_array_append_val(column->values, value);
    g_ptr_array_add(column->cells, cell);
    if (!item_exists(value))
        write_prose(writer, node, cell);
    index_spend(writer->scope.index, CELL_WORK);
}

/* The unit goes in the heading where all share it, unless its sign says it all. */
static FormatStyle settle_unit(FilledColumn *column, const Node *node) {
    const Item *first = NULL;
    gboolean shared = TRUE;
    for (guint i = 0; i < column->values->len; i++) {
        const Item *value = &g_array_index(column->values, Item, i);
        if (isnan(item_amount(*value)))
            continue;
        first = first ? first : value;
        shared &= value->unit == first->unit && (!unit_is_money(value->unit) || value->currency == first->currency);
    }
    if (first && !node_word(node, "align"))
        column->head.align = ALIGN_RIGHT;
    if (!first || !shared || text_is(node_word(node, "format"), "full"))
        return FORMAT_FULL;
    const char *unit = unit_heading(first->unit, first->currency);
    if (!*unit || node_word(node, "unit") || first->unit == UNIT_MONEY || first->unit == UNIT_RATIO ||
        first->unit == UNIT_TIMES)
        return FORMAT_SHORT;
    column->head.unit = unit;
    return FORMAT_BARE;
}

static void print_values(FilledColumn *column, const Node *node) {
    FormatStyle style = settle_unit(column, node);
    g_autoptr(GPtrArray) formats = g_ptr_array_new();
    g_ptr_array_add(formats, (void *)node_word(node, "format"));
    for (guint i = 0; i < column->values->len; i++)
        prose_add(column->cells->pdata[i], (Span){wording_of(g_array_index(column->values, Item, i), style, formats)});
}

static gboolean is_worth_showing(const FilledColumn *column, gboolean must_vary) {
    gboolean filled = FALSE, varied = FALSE;
    g_autofree char *first = prose_text(column->cells->pdata[0]);
    for (guint i = 0; i < column->cells->len; i++) {
        g_autofree char *text = prose_text(column->cells->pdata[i]);
        filled |= *text != '\0';
        varied |= !text_is(text, first);
    }
    return filled && (varied || !must_vary);
}

static void add_column(Writer *writer, const Node *node, void *data) {
    Grid *grid = data;
    if (node_is(node, "note")) {
        const char *text = write_plain(writer, node);
        prose_add(grid->note, (Span){text && grid->note->len ? text_intern(" %s", text) : text});
        return;
    }
    const char *heading = writer_text(writer, node, "heading");
    FilledColumn column = {{heading ? heading : "", writer_text(writer, node, "unit"), node_choice(node, "align")},
                           node_says_yes(node, "bold"),
                           g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                           g_array_new(FALSE, FALSE, sizeof(Item))};
    for (guint i = 0; i < list_length(grid->items); i++)
        writer_visit_for(writer, grid->node, list_at(grid->items, i), node, add_cell, &column);
    print_values(&column, node);
    grid->asked_for_many |= grid->columns->len > 0;
    if (is_worth_showing(&column, node_says_yes(node, "varied")))
        g_array_append_val(grid->columns, column);
    else
        column_clear(&column);
}

/* An item is empty if it has nothing beyond its first cell, which names it. */
static gboolean item_is_empty(const Grid *grid, guint item) {
    for (guint i = grid->asked_for_many ? 1 : 0; i < grid->columns->len; i++)
        if (cell_at(grid, i, item)->len)
            return FALSE;
    return TRUE;
}

static void copy_cell(TableRow *row, const Prose *from) {
    Prose *cell = row_add_cell(row);
    g_array_append_vals(cell, from->data, from->len);
    if (!cell->len)
        prose_add(cell, (Span){"–", .tone = TONE_MUTED});
}

typedef struct {
    RowStyle style;
    const char *group;
} Standing;

static void find_standing(Writer *writer, const Node *node, void *data) {
    *(Standing *)data = (Standing){writer_holds(writer, node, "highlighted") ? ROW_HIGHLIGHTED
                                   : writer_holds(writer, node, "flagged")   ? ROW_MUTED
                                   : writer_holds(writer, node, "total")     ? ROW_TOTAL
                                                                             : ROW_PLAIN,
                                   writer_text(writer, node, "group")};
}

static void fill_down(Writer *writer, const Grid *grid, Block *table) {
    for (guint i = 0; i < grid->columns->len; i++)
        g_array_append_val(table->columns, g_array_index(grid->columns, FilledColumn, i).head);
    const char *group = NULL;
    for (guint item = 0; item < list_length(grid->items); item++) {
        if (item_is_empty(grid, item))
            continue;
        Standing standing;
        writer_visit_for(writer, grid->node, list_at(grid->items, item), grid->node, find_standing, &standing);
        if (standing.group && standing.group != group)
            prose_add(row_add_cell(block_add_row(table, ROW_GROUP)), (Span){standing.group});
        group = standing.group;
        TableRow *row = block_add_row(table, standing.style);
        for (guint i = 0; i < grid->columns->len; i++)
            copy_cell(row, cell_at(grid, i, item));
    }
}

/* The first column names the items, and each other one becomes a row. */
static void fill_across(const Grid *grid, Block *table) {
    const FilledColumn *columns = (const FilledColumn *)grid->columns->data;
    g_array_append_val(table->columns, ((TableColumn){columns[0].head.heading}));
    for (guint i = 1; i < grid->columns->len; i++) {
        const TableColumn *head = &columns[i].head;
        Prose *label = row_add_cell(block_add_row(table, columns[i].total ? ROW_TOTAL : ROW_PLAIN));
        prose_add(label, (Span){head->heading});
        prose_add(label, (Span){head->unit ? text_intern(", %s", head->unit) : NULL, .tone = TONE_MUTED});
    }
    for (guint item = 0; item < list_length(grid->items); item++) {
        if (item_is_empty(grid, item))
            continue;
        g_autofree char *name = prose_text(cell_at(grid, 0, item));
        g_array_append_val(table->columns, ((TableColumn){intern(name), NULL, ALIGN_RIGHT}));
        for (guint i = 1; i < grid->columns->len; i++)
            copy_cell(table->rows->pdata[i - 1], cell_at(grid, i, item));
    }
}

void write_table(Writer *writer, const Node *node) {
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(FilledColumn));
    g_autoptr(GArray) note = prose_new();
    g_array_set_clear_func(columns, column_clear);
    Grid grid = {node, writer_bind(writer, node), columns, FALSE, note};
    if (item_exists(grid.items))
        writer_walk(writer, node, add_column, &grid);
    if (columns->len < (grid.asked_for_many ? 2 : 1))
        return;
    Block *table = document_add(writer->document, BLOCK_TABLE);
    table->title = writer_text(writer, node, "title");
    table->small = node_says_yes(node, "small");
    if (grid.items.number)
        prose_add(table->note, (Span){text_intern("%s%s", writer_left_out(writer, grid.items), note->len ? " " : "")});
    g_array_append_vals(table->note, note->data, note->len);
    if (node_says_yes(node, "across"))
        fill_across(&grid, table);
    else
        fill_down(writer, &grid, table);
}
