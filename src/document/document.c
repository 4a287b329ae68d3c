#include "document/document.h"

Prose *prose_new(void) {
    return g_array_new(FALSE, TRUE, sizeof(Span));
}

void prose_add(Prose *prose, Span span) {
    span.text = intern(span.text);
    if (span.text && *span.text)
        g_array_append_val(prose, span);
}

char *prose_text(const Prose *prose) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < prose->len; i++)
        g_string_append(text, g_array_index(prose, Span, i).text);
    return g_string_free(text, FALSE);
}

static void row_free(void *data) {
    TableRow *row = data;
    g_ptr_array_unref(row->cells);
    g_free(row);
}

static void block_free(void *data) {
    Block *block = data;
    g_array_unref(block->text);
    g_array_unref(block->note);
    g_ptr_array_unref(block->items);
    g_array_unref(block->tiles);
    g_array_unref(block->columns);
    g_ptr_array_unref(block->rows);
    g_clear_pointer(&block->chart, chart_free);
    g_free(block);
}

Document *document_new(void) {
    Document *document = g_new0(Document, 1);
    document->blocks = g_ptr_array_new_with_free_func(block_free);
    return document;
}

void document_free(Document *document) {
    g_ptr_array_unref(document->blocks);
    g_clear_pointer(&document->logo, g_bytes_unref);
    g_free(document);
}

Block *document_add(Document *document, BlockKind kind) {
    Block *block = g_new0(Block, 1);
    block->kind = kind;
    block->text = prose_new();
    block->note = prose_new();
    block->items = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    block->tiles = g_array_new(FALSE, TRUE, sizeof(Tile));
    block->columns = g_array_new(FALSE, TRUE, sizeof(TableColumn));
    block->rows = g_ptr_array_new_with_free_func(row_free);
    g_ptr_array_add(document->blocks, block);
    return block;
}

TableRow *block_add_row(Block *table, RowStyle style) {
    TableRow *row = g_new(TableRow, 1);
    *row = (TableRow){style, g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    g_ptr_array_add(table->rows, row);
    return row;
}

Prose *row_add_cell(TableRow *row) {
    Prose *cell = prose_new();
    g_ptr_array_add(row->cells, cell);
    return cell;
}
