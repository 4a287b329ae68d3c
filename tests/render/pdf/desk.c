/* Builds documents for the tests. */
#include "desk.h"

#include "base/date.h"
#include "base/text.h"

Desk *desk_new(void) {
    Desk *desk = g_new0(Desk, 1);
    desk->problems = problems_new();
    cr_assert(theme_load(&desk->theme, NULL, 0, NULL, desk->problems));
    desk->typesetter = typesetter_new(desk->theme.font, desk->problems);
    desk->document = document_new();
    desk->document->title = "Training capacity for R&D";
    desk->document->organisation = "Example Research";
    desk->document->confidentiality = "Confidential: all figures are made up";
    cr_assert(date_from_parts(2027, 1, 11, &desk->document->date));
    return desk;
}

void desk_free(Desk *desk) {
    for (guint i = 0; i < desk->document->blocks->len; i++)
        g_clear_pointer(&((Block *)desk->document->blocks->pdata[i])->drawing, drawing_free);
    document_free(desk->document);
    typesetter_free(desk->typesetter);
    g_ptr_array_unref(desk->problems);
    g_free(desk);
}

Block *add_text(Desk *desk, BlockKind kind, const char *text) {
    Block *block = document_add(desk->document, kind);
    prose_add(block->text, (Span){text});
    return block;
}

Block *add_heading(Desk *desk, const char *title, int level) {
    Block *block = document_add(desk->document, BLOCK_HEADING);
    block->title = title;
    block->level = level;
    return block;
}

Block *add_lines(Desk *desk, guint count) {
    Block *block = document_add(desk->document, BLOCK_PARAGRAPH);
    for (guint i = 1; i <= count; i++)
        prose_add(block->text, (Span){text_intern("%sline %u", i > 1 ? "\n" : "", i)});
    return block;
}

Block *add_table(Desk *desk, guint rows, guint columns) {
    Block *table = document_add(desk->document, BLOCK_TABLE);
    table->title = "Offers side by side";
    for (guint c = 0; c < columns; c++) {
        TableColumn column = {c ? text_intern("Cost %u", c) : "Offer", c ? "$" : NULL, c ? ALIGN_RIGHT : ALIGN_LEFT};
        g_array_append_val(table->columns, column);
    }
    for (guint r = 1; r <= rows; r++) {
        TableRow *row = block_add_row(table, r == 1 ? ROW_HIGHLIGHTED : r == rows ? ROW_TOTAL : ROW_PLAIN);
        for (guint c = 0; c < columns; c++)
            prose_add(row_add_cell(row), (Span){c ? text_intern("%u,%03u,500", r, c) : text_intern("Offer %u", r)});
    }
    return table;
}

Block *add_figure(Desk *desk, double height) {
    Block *block = document_add(desk->document, BLOCK_CHART);
    block->chart = chart_new("cost", CHART_BARS);
    block->chart->title = "Owning costs least";
    chart_add_point(chart_new_series(block->chart, NULL, 0, STROKE_LINE), "Own", NAN, 12);
    block->drawing = drawing_new(CHART_WIDTH, height);
    drawing_add_box(block->drawing, 0, 0, CHART_WIDTH, height, (Colour){0, 0.3, 0.6, 0.2});
    drawing_add_line(block->drawing, 20, 0, 200, height, (Paint){.stroke = desk->theme.ink, 1, 3});
    g_autoptr(Passage) label = passage_plain(desk->typesetter, "Axis", (TextStyle){8, desk->theme.ink}, (Wrap){0});
    drawing_add_text(block->drawing, label, 2, 2);
    return block;
}

static void add_items(Block *block, guint count, const char *text) {
    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(block->items, prose_new());
        prose_add(block->items->pdata[i], (Span){text});
    }
}

void add_briefing(Desk *desk, guint sections) {
    static const char prose[] = "Owning 512 GPUs for three years costs 12% less than renting them, provided that they "
                                "are busy for more than 61% of the time and that power stays under $0.14 per kWh.";
    static const Tile tiles[] = {{"$12.4M", "Present cost", "at 10% a year, before tax"},
                                 {"$3.1M", "Due at signing"},
                                 {"Too close to call", "Lead over the runner-up", NULL, TONE_WARNING},
                                 {"717 kW", "Power", "air cooled"}};
    Block *title = add_text(desk, BLOCK_TITLE, "Purchase request");
    title->title = desk->document->title;
    prose_add(title->note, (Span){"Request 27-014 · Cost centre 4410"});
    add_text(desk, BLOCK_LEAD, prose);
    g_array_append_vals(document_add(desk->document, BLOCK_TILES)->tiles, tiles, G_N_ELEMENTS(tiles));
    add_table(desk, 4, 5);
    add_heading(desk, "What would reverse the answer", 2);
    add_items(document_add(desk->document, BLOCK_LIST), 3, prose);
    Block *callout = add_text(desk, BLOCK_CALLOUT, prose);
    callout->title = "One quote has expired";
    callout->tone = TONE_WARNING;
    add_items(document_add(desk->document, BLOCK_SIGNATURES), 3, "Approved by, and date");
    document_add(desk->document, BLOCK_PAGE_BREAK)->fit = TRUE;
    document_add(desk->document, BLOCK_CONTENTS);
    for (guint i = 1; i <= sections; i++) {
        add_heading(desk, text_intern("Section %u", i), 1);
        add_text(desk, BLOCK_PARAGRAPH, prose);
        add_figure(desk, 120 + 50 * (i % 4));
        add_table(desk, 3 + 7 * (i % 3), 3 + 2 * (i % 5));
        add_text(desk, BLOCK_NOTE, "Source: quotes.csv, lines 2 to 9.");
        add_text(desk, BLOCK_PARAGRAPH, prose);
    }
}
