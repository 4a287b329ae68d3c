/* Properties that every layout must have, and where pages end. */
#include "sample_document.h"

#include "base/text.h"
#include "render/text/glyphs.h"

#define SLACK 0.01

typedef struct {
    const PageItem *item; /* NULL if not found */
    guint page;
} Found;

static const char *text_of(const PageItem *item) {
    g_autoptr(GString) text = g_string_new(item->kind == ITEM_DRAWING ? "(figure)" : "");
    for (guint i = 0; item->passage && i < item->passage->glyphs->glyphs->len; i++) {
        const PlacedGlyph *glyph = &g_array_index(item->passage->glyphs->glyphs, PlacedGlyph, i);
        if (glyph->text)
            g_string_append_len(text, glyph->text, glyph->text_length);
    }
    return intern(text->str);
}

/* The first item on or after a page whose text, without its line ends, starts with `text`. */
static Found find_from(const Layout *layout, guint page, const char *text) {
    for (; page < layout->pages->len; page++) {
        const GArray *items = layout->pages->pdata[page];
        for (guint i = 0; i < items->len; i++)
            if (g_str_has_prefix(text_of(&g_array_index(items, PageItem, i)), text))
                return (Found){&g_array_index(items, PageItem, i), page};
    }
    return (Found){NULL, G_MAXUINT};
}

static Found find(const Layout *layout, const char *text) {
    Found found = find_from(layout, 0, text);
    cr_assert_not_null(found.item, "\"%s\" is on no page", text);
    return found;
}

static gboolean is_content(const PageItem *item) {
    return item->kind != ITEM_BOX && item->kind != ITEM_LINK;
}

static gboolean overlap(const PageItem *a, const PageItem *b) {
    return a->x + SLACK < b->x + b->width && b->x + SLACK < a->x + a->width && a->y + SLACK < b->y + b->height &&
           b->y + SLACK < a->y + a->height;
}

static void expect_tidy(const Layout *layout, const GArray *items) {
    for (guint i = 0; i < items->len; i++) {
        const PageItem *item = &g_array_index(items, PageItem, i);
        if (!is_content(item))
            continue;
        double top = item->tag ? layout->top : 20, bottom = item->tag ? layout->bottom : layout->height - 18;
        if (item->x < layout->left - SLACK || item->x + item->width > layout->left + CHART_WIDTH + SLACK ||
            item->y < top - SLACK || item->y + item->height > bottom + SLACK)
            cr_expect_fail("\"%s\" leaves its margins", text_of(item));
        for (const PageItem *other = &g_array_index(items, PageItem, 0); other < item; other++)
            if (is_content(other) && overlap(item, other))
                cr_expect_fail("\"%s\" overlaps \"%s\"", text_of(item), text_of(other));
    }
}

/* Every layout is checked for anything out of its margins or overprinted. */
static Layout *lay_out(const SampleDocument *sample) {
    Layout *layout = layout_new(sample->document, sample->drawings, &sample->theme, sample->typesetter, 3);
    for (guint i = 0; i < layout->pages->len; i++)
        expect_tidy(layout, layout->pages->pdata[i]);
    return layout;
}

static double foot_of(const GArray *items) {
    double foot = 0;
    for (const PageItem *item = (PageItem *)(void *)items->data; item < &g_array_index(items, PageItem, items->len);
         item++)
        foot = item->tag ? MAX(foot, item->y + item->height) : foot;
    return foot;
}

Test(layout, pages_are_well_filled_and_the_contents_name_the_right_ones) {
    g_autoptr(SampleDocument) sample = sample_document_new();
    add_briefing(sample, 12);
    g_autoptr(Layout) layout = lay_out(sample);
    for (guint page = 1; page + 1 < layout->pages->len; page++) {
        double foot = foot_of(layout->pages->pdata[page]);
        cr_expect_gt(foot, 0.75 * layout->bottom, "page %u ends at %g", page + 1, foot);
    }
    const PageItem *entry = find(layout, "Section 12").item;
    cr_expect_str_eq(entry->tag->role, "Link");
    const GArray *contents = layout->pages->pdata[1];
    const char *number = NULL;
    for (guint i = 0; i < contents->len; i++)
        if (g_array_index(contents, PageItem, i).tag == entry->tag)
            number = text_of(&g_array_index(contents, PageItem, i));
    cr_expect_str_eq(number, text_intern("%u", find_from(layout, 2, "Section 12").page + 1));
}

Test(layout, a_short_document_has_no_contents) {
    g_autoptr(SampleDocument) sample = sample_document_new();
    add_briefing(sample, 3);
    g_autoptr(Layout) layout = lay_out(sample);
    cr_expect_null(find_from(layout, 0, "Contents").item);
}

Test(layout, nothing_is_stranded_wherever_the_page_ends) {
    g_autoptr(SampleDocument) sample = sample_document_new();
    for (guint lines = 22; lines <= 56; lines++) {
        g_ptr_array_set_size(sample->document->blocks, 0);
        add_lines(sample, lines);
        add_heading(sample, "Prices", 1);
        add_heading(sample, "By offer", 2);
        add_table(sample, 14, 2);
        add_text(sample, BLOCK_NOTE, "Source");
        g_autoptr(Layout) layout = lay_out(sample);
        cr_expect_eq(find(layout, text_intern("line %u", lines - 1)).page,
                     find(layout, text_intern("line %u", lines)).page);
        cr_expect_eq(find(layout, "Prices").page, find(layout, "Offer 3").page);
        cr_expect_eq(find(layout, "Offer 13").page, find(layout, "Source").page);
    }
}

Test(layout, a_long_table_repeats_its_headings_and_aligns_its_figures) {
    g_autoptr(SampleDocument) sample = sample_document_new();
    add_table(sample, 100, 4);
    g_autoptr(Layout) layout = lay_out(sample);
    cr_assert_eq(layout->pages->len, 3);
    for (guint page = 1; page < 3; page++) {
        Found heading = find_from(layout, page, "Cost 3$");
        cr_assert_eq(heading.page, page);
        cr_expect_null(heading.item->tag);
        cr_expect_eq(find_from(layout, page, "Offers side by side (continued)").page, page);
    }
    const PageItem *least = find(layout, "1,002,500").item, *most = find(layout, "100,002,500").item;
    expect_near(least->x + least->width, most->x + most->width, 1e-6);
}

Test(layout, a_table_with_no_title_continues_under_that_of_its_section) {
    g_autoptr(SampleDocument) sample = sample_document_new();
    Block *table = add_table(sample, 60, 2);
    table->title = NULL;
    table->section = "Prices";
    g_autoptr(Layout) layout = lay_out(sample);
    cr_expect_eq(find_from(layout, 1, "Prices (continued)").page, 1);
}

Test(layout, a_group_is_named_again_on_the_next_page) {
    g_autoptr(SampleDocument) sample = sample_document_new();
    Block *table = add_table(sample, 60, 2);
    prose_add(row_add_cell(block_add_row(table, ROW_GROUP)), (Span){"Rentals"});
    g_ptr_array_insert(table->rows, 10, g_ptr_array_steal_index(table->rows, 60));
    g_autoptr(Layout) layout = lay_out(sample);
    cr_expect_eq(find(layout, "Rentals").page, 0);
    cr_expect_eq(find_from(layout, 1, "Rentals").page, 1);
}

Test(layout, a_very_wide_table_is_parted_and_no_figure_wraps) {
    g_autoptr(SampleDocument) sample = sample_document_new();
    add_table(sample, 3, 31);
    g_autoptr(Layout) layout = lay_out(sample);
    for (guint column = 1; column <= 30; column++)
        cr_expect_eq(find(layout, text_intern("2,%03u,500", column)).item->passage->lines, 1);
    const PageItem *last = find(layout, "2,030,500").item, *name = last;
    while (name[-1].y == last->y)
        name--;
    cr_expect_gt(last->y, find(layout, "2,001,500").item->y);
    cr_expect_str_eq(text_of(name), "Offer 2");
}

Test(layout, what_is_taller_than_a_page_runs_on) {
    g_autoptr(SampleDocument) sample = sample_document_new();
    g_autofree char *hash = g_strnfill(9000, 'f');
    TableRow *row = block_add_row(add_table(sample, 0, 3), ROW_HIGHLIGHTED);
    prose_add(row_add_cell(row), (Span){text_intern("%s\nend of cell", hash)});
    prose_add(row_add_cell(row), (Span){"12"});
    add_text(sample, BLOCK_CALLOUT, text_intern("%s\nend of call-out", hash));
    g_autoptr(Layout) layout = lay_out(sample);
    cr_expect_gt(find(layout, "end of cell").page, 0);
    cr_expect_gt(find(layout, "end of call-out").page, find(layout, "end of cell").page);
}

Test(layout, long_names_stay_in_their_places) {
    g_autoptr(SampleDocument) sample = sample_document_new();
    g_autofree char *name = g_strnfill(700, 'W');
    sample->document->title = sample->document->organisation = sample->document->confidentiality = name;
    sample->document->letter = TRUE;
    add_briefing(sample, 8);
    add_heading(sample, name, 1);
    Block *tiles = document_add(sample->document, BLOCK_TILES);
    for (int i = 0; i < 7; i++)
        g_array_append_vals(tiles->tiles, &(Tile){name, name, name}, 1);
    g_autoptr(Layout) layout = lay_out(sample);
    cr_expect(g_str_has_suffix(text_of(find(layout, "WWW").item), "…"));
}

Test(layout, text_moves_up_past_a_chart_but_not_from_another_section) {
    g_autoptr(SampleDocument) sample = sample_document_new();
    add_lines(sample, 40);
    add_heading(sample, "Costs", 1);
    add_figure(sample, 260);
    add_text(sample, BLOCK_NOTE, "Source");
    add_text(sample, BLOCK_PARAGRAPH, "Same section");
    add_heading(sample, "Next section", 1);
    add_text(sample, BLOCK_PARAGRAPH, "Later");
    g_autoptr(Layout) layout = lay_out(sample);
    cr_expect_eq(find(layout, "Costs").page, 0);
    cr_expect_eq(find(layout, "Same section").page, 0);
    cr_expect_eq(find(layout, "(figure)").page, 1);
    cr_expect_eq(find(layout, "Source").page, 1);
    cr_expect_gt(find(layout, "Next section").item->y, find(layout, "Source").item->y);
}

Test(layout, a_few_lines_do_not_get_a_last_page_to_themselves) {
    for (guint rows = 78; rows <= 86; rows += 8) {
        g_autoptr(SampleDocument) sample = sample_document_new();
        add_table(sample, rows, 3);
        g_autoptr(Layout) layout = lay_out(sample);
        cr_expect_eq(layout->pages->len, 2, "%u rows", rows);
    }
}

Test(layout, a_small_table_is_never_split) {
    g_autoptr(SampleDocument) sample = sample_document_new();
    for (guint lines = 30; lines <= 52; lines++) {
        g_ptr_array_set_size(sample->document->blocks, 0);
        add_lines(sample, lines);
        add_table(sample, 12, 3);
        add_lines(sample, 30);
        g_autoptr(Layout) layout = lay_out(sample);
        cr_expect_eq(find(layout, "Offers side by side").page, find(layout, "Offer 12").page, "%u lines", lines);
    }
}

Test(layout, the_last_page_is_never_nearly_empty) {
    g_autoptr(SampleDocument) sample = sample_document_new();
    for (guint charts = 0; charts <= 3; charts += 3)
        for (guint lines = 50; lines <= 125; lines++) {
            g_ptr_array_set_size(sample->document->blocks, 0);
            for (guint i = 0; i < charts; i++)
                add_figure(sample, 250);
            add_lines(sample, lines);
            g_autoptr(Layout) layout = lay_out(sample);
            cr_expect_gt(foot_of(layout->pages->pdata[layout->pages->len - 1]) - layout->top,
                         0.25 * (layout->bottom - layout->top), "%u lines", lines);
        }
}

Test(layout, a_chart_that_nearly_fits_is_shrunk) {
    g_autoptr(SampleDocument) sample = sample_document_new();
    add_lines(sample, 35);
    add_figure(sample, 260);
    g_autoptr(Layout) layout = lay_out(sample);
    cr_expect_eq(layout->pages->len, 1);
    const PageItem *figure = find(layout, "(figure)").item;
    expect_near(figure->width / figure->height, CHART_WIDTH / 260, 1e-9);
}

Test(layout, a_fitted_page_tightens_its_spacing_before_its_type) {
    static const struct {
        guint lines, next_page;
        gboolean smaller;
    } trials[] = {{5, 0, FALSE}, {40, 1, FALSE}, {55, 1, FALSE}, {68, 1, TRUE}, {100, 2, FALSE}};
    g_autoptr(SampleDocument) sample = sample_document_new();
    for (guint i = 0; i < G_N_ELEMENTS(trials); i++) {
        g_ptr_array_set_size(sample->document->blocks, 0);
        add_lines(sample, trials[i].lines);
        document_add(sample->document, BLOCK_PAGE_BREAK)->fit = TRUE;
        add_text(sample, BLOCK_PARAGRAPH, "After");
        g_autoptr(Layout) layout = lay_out(sample);
        cr_expect_eq(find(layout, "After").page, trials[i].next_page, "%u lines", trials[i].lines);
        double size = g_array_index(find(layout, "line 1").item->passage->glyphs->runs, GlyphRun, 0).size;
        cr_expect_eq(size < 9.5, trials[i].smaller, "%u lines", trials[i].lines);
    }
}
