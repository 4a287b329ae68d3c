/* Builds documents for the tests. */
#include "sample_document.h"

#include "base/date.h"
#include "base/text.h"

SampleDocument *sample_document_new(void) {
    SampleDocument *sample = g_new0(SampleDocument, 1);
    sample->problems = problems_new();
    cr_assert(theme_load(&sample->theme, NULL, 0, NULL, sample->problems));
    sample->typesetter = typesetter_new(sample->theme.font, sample->problems);
    sample->document = document_new();
    sample->drawings = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)drawing_free);
    sample->document->title = "Training capacity for R&D";
    sample->document->organisation = "Example Research";
    sample->document->confidentiality = "Confidential: all figures are made up";
    cr_assert(date_from_parts(2027, 1, 11, &sample->document->date));
    return sample;
}

void sample_document_free(SampleDocument *sample) {
    g_hash_table_unref(sample->drawings);
    document_free(sample->document);
    typesetter_free(sample->typesetter);
    g_ptr_array_unref(sample->problems);
    g_free(sample);
}

Block *add_text(SampleDocument *sample, BlockKind kind, const char *text) {
    Block *block = document_add(sample->document, kind);
    prose_add(block->text, (Span){text});
    return block;
}

Block *add_heading(SampleDocument *sample, const char *title, int level) {
    Block *block = document_add(sample->document, BLOCK_HEADING);
    block->title = title;
    block->level = level;
    return block;
}

Block *add_lines(SampleDocument *sample, guint count) {
    Block *block = document_add(sample->document, BLOCK_PARAGRAPH);
    for (guint i = 1; i <= count; i++)
        prose_add(block->text, (Span){text_intern("%sline %u", i > 1 ? "\n" : "", i)});
    return block;
}

Block *add_table(SampleDocument *sample, guint rows, guint columns) {
    Block *table = document_add(sample->document, BLOCK_TABLE);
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

Block *add_figure(SampleDocument *sample, double height) {
    Block *block = document_add(sample->document, BLOCK_CHART);
    block->chart = chart_new("cost", CHART_BARS);
    block->chart->title = "Owning costs least";
    chart_add_point(chart_new_series(block->chart, NULL, 0, STROKE_LINE), "Own", NAN, 12);
    Drawing *drawing = drawing_new(CHART_WIDTH, height);
    g_hash_table_insert(sample->drawings, block->chart, drawing);
    drawing_add_box(drawing, 0, 0, CHART_WIDTH, height, (Colour){0, 0.3, 0.6, 0.2});
    drawing_add_line(drawing, 20, 0, 200, height, (Paint){.stroke = sample->theme.ink, 1, 3});
    g_autoptr(Passage) label = passage_plain(sample->typesetter, "Axis", (TextStyle){8, sample->theme.ink}, (Wrap){0});
    drawing_add_text(drawing, label, 2, 2);
    return block;
}

static void add_items(Block *block, guint count, const char *text) {
    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(block->items, prose_new());
        prose_add(block->items->pdata[i], (Span){text});
    }
}

void add_briefing(SampleDocument *sample, guint sections) {
    static const char prose[] = "Owning 512 GPUs for three years costs 12% less than renting them, provided that they "
                                "are busy for more than 61% of the time and that power stays under $0.14 per kWh.";
    static const Tile tiles[] = {{"$12.4M", "Present cost", "at 10% a year, before tax"},
                                 {"$3.1M", "Due at signing"},
                                 {"Too close to call", "Lead over the runner-up", NULL, TONE_WARNING},
                                 {"717 kW", "Power", "air cooled"}};
    Block *title = add_text(sample, BLOCK_TITLE, "Purchase request");
    title->title = sample->document->title;
    prose_add(title->note, (Span){"Request 27-014 · Cost centre 4410"});
    add_text(sample, BLOCK_LEAD, prose);
    g_array_append_vals(document_add(sample->document, BLOCK_TILES)->tiles, tiles, G_N_ELEMENTS(tiles));
    add_table(sample, 4, 5);
    add_heading(sample, "What would reverse the answer", 2);
    add_items(document_add(sample->document, BLOCK_LIST), 3, prose);
    Block *callout = add_text(sample, BLOCK_CALLOUT, prose);
    callout->title = "One quote has expired";
    callout->tone = TONE_WARNING;
    add_items(document_add(sample->document, BLOCK_SIGNATURES), 3, "Approved by, and date");
    document_add(sample->document, BLOCK_PAGE_BREAK)->fit = TRUE;
    document_add(sample->document, BLOCK_CONTENTS);
    for (guint i = 1; i <= sections; i++) {
        add_heading(sample, text_intern("Section %u", i), 1);
        add_text(sample, BLOCK_PARAGRAPH, prose);
        add_figure(sample, 120 + 50 * (i % 4));
        add_table(sample, 3 + 7 * (i % 3), 3 + 2 * (i % 5));
        add_text(sample, BLOCK_NOTE, "Source: quotes.csv, lines 2 to 9.");
        add_text(sample, BLOCK_PARAGRAPH, prose);
    }
}
