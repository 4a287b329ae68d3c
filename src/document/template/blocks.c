/* Sections, paragraphs, lists and tiles. A block with nothing in it is taken out again. */
#include "document/template/writer.h"

enum { MOST_BLOCKS = 20000 };

static void keep_if(Writer *writer, gboolean has_content) {
    GPtrArray *blocks = writer->document->blocks;
    if (!has_content)
        g_ptr_array_set_size(blocks, (int)blocks->len - 1);
}

/* How many of `count` the node's `most` allows. */
static guint allowed(Writer *writer, const Node *node, guint count) {
    double most = item_amount(writer_value(writer, node, "most"));
    return most >= 0 && most < count ? (guint)most : count;
}

static void write_section(Writer *writer, const Node *node) {
    GPtrArray *blocks = writer->document->blocks;
    const char *title = writer_text(writer, node, "title");
    guint start = blocks->len;
    if (title) {
        Block *heading = document_add(writer->document, BLOCK_HEADING);
        heading->title = title;
        heading->level = MIN(writer->level + 1, 2);
    }
    guint first = blocks->len;
    writer->level += title != NULL;
    if (writer_passes(writer, node))
        write_blocks(writer, node);
    writer->level -= title != NULL;
    if (node_word(node, "id"))
        write_notes(writer, node_word(node, "id"));
    for (guint i = first; i < blocks->len; i++) {
        Block *block = blocks->pdata[i];
        block->section = block->section ? block->section : title;
    }
    if (blocks->len == first)
        g_ptr_array_set_size(blocks, (int)start);
}

static void write_once(Writer *writer, const Node *node) {
    guint before = writer->document->blocks->len;
    if (!g_hash_table_contains(writer->said, node_word(node, "name")))
        write_blocks(writer, node);
    if (writer->document->blocks->len > before)
        g_hash_table_add(writer->said, (void *)node_word(node, "name"));
}

static void write_masthead(Writer *writer, const Node *node) {
    Block *block = document_add(writer->document, BLOCK_TITLE);
    const char *title = writer_text(writer, node, "title");
    block->title = title ? title : writer->document->title;
    writer->document->title = block->title;
    prose_add(block->text, (Span){writer_text(writer, node, "subtitle")});
    write_prose(writer, node, block->note);
}

static void write_paragraph(Writer *writer, const Node *node) {
    BlockKind kind = node_is(node, "p") ? BLOCK_PARAGRAPH : node_is(node, "lead") ? BLOCK_LEAD : BLOCK_NOTE;
    keep_if(writer, write_prose(writer, node, document_add(writer->document, kind)->text));
}

static void add_item(Writer *writer, const Node *node, void *data) {
    g_autoptr(GArray) prose = prose_new();
    if (write_prose(writer, node, prose))
        g_ptr_array_add(((Block *)data)->items, g_steal_pointer(&prose));
}

static void write_items(Writer *writer, const Node *node) {
    BlockKind kind = node_is(node, "list") ? BLOCK_LIST : node_is(node, "callout") ? BLOCK_CALLOUT : BLOCK_SIGNATURES;
    Block *block = document_add(writer->document, kind);
    block->title = writer_text(writer, node, "title");
    block->tone = node_choice(node, "tone");
    block->numbered = node_says_yes(node, "numbered");
    writer_walk(writer, node, add_item, block);
    g_ptr_array_set_size(block->items, (int)allowed(writer, node, block->items->len));
    if (kind == BLOCK_CALLOUT && block->items->len == 1) {
        g_array_unref(block->text);
        block->text = g_ptr_array_steal_index(block->items, 0);
    }
    keep_if(writer, block->items->len || block->text->len);
}

static void add_tile(Writer *writer, const Node *node, void *data) {
    Tile tile = {write_plain(writer, node), writer_text(writer, node, "label"), writer_text(writer, node, "detail"),
                 node_choice(node, "tone")};
    if (tile.value && tile.label)
        g_array_append_val(((Block *)data)->tiles, tile);
}

static void write_tiles(Writer *writer, const Node *node) {
    Block *block = document_add(writer->document, BLOCK_TILES);
    writer_walk(writer, node, add_tile, block);
    g_array_set_size(block->tiles, allowed(writer, node, block->tiles->len));
    keep_if(writer, block->tiles->len > 0);
}

static void write_named_chart(Writer *writer, const Node *node) {
    write_chart(writer, node->target, writer_text(writer, node, "suffix"));
}

static void write_own_charts(Writer *writer, G_GNUC_UNUSED const Node *node) {
    for (guint i = 0; i < writer->template->own_charts->len; i++)
        write_chart(writer, writer->template->own_charts->pdata[i], NULL);
}

static void write_mark(Writer *writer, const Node *node) {
    Block *block = document_add(writer->document, node_is(node, "contents") ? BLOCK_CONTENTS : BLOCK_PAGE_BREAK);
    block->fit = node_says_yes(node, "fit");
}

static void write_block(Writer *writer, const Node *node, G_GNUC_UNUSED void *data) {
    static const struct {
        const char *name;
        void (*write)(Writer *writer, const Node *node);
    } writers[] = {
        {"section", write_section}, {"once", write_once},       {"masthead", write_masthead},
        {"p", write_paragraph},     {"lead", write_paragraph},  {"note", write_paragraph},
        {"list", write_items},      {"callout", write_items},   {"signatures", write_items},
        {"tiles", write_tiles},     {"table", write_table},     {"chart", write_named_chart},
        {"contents", write_mark},   {"page-break", write_mark}, {"own-charts", write_own_charts},
    };
    for (guint i = 0; i < G_N_ELEMENTS(writers); i++)
        if (node_is(node, writers[i].name))
            writers[i].write(writer, node);
    if (writer->document->blocks->len > MOST_BLOCKS)
        index_exhaust(writer->scope.index);
}

void write_blocks(Writer *writer, const Node *parent) {
    writer_walk(writer, parent, write_block, NULL);
}
