/* Sets headings, running text, lists, call-outs, charts and signature lines. */
#include "render/pdf/layout/strips.h"

#include <math.h>

#define CALLOUT_INSET 13.0
#define SIGNATURE_GUTTER 18.0

/* Lines close up a little on a page that is being fitted. */
static Wrap running_wrap(const Composer *composer, double width) {
    return (Wrap){.width = width, .leading = 1.2 + 0.22 * MIN(composer->spacing, 1)};
}

static void heading_set(const Composer *composer, StripStack *stack) {
    const Theme *theme = composer->theme;
    gboolean major = stack->block->level <= 1;
    TextStyle style = composer_style(composer, major ? SIZE_HEADING : SIZE_LEAD,
                                     composer_tone(composer, TONE_ACCENT, theme->ink), TRUE);
    Passage *title =
        passage_plain(composer->typesetter, stack->block->title, style, (Wrap){.width = TEXT_WIDTH, .max_lines = 6});
    Strip *strip = stack_add_strip(stack, 0, title->height + (major ? 5 * composer->spacing : 0));
    items_add_text(strip->items, title, 0, 0, tag_add(stack->tags, major ? "H1" : "H2"));
    if (major)
        items_add_box(strip->items, 0, strip->height - HAIRLINE, TEXT_WIDTH, HAIRLINE, theme->rule);
}

static void paragraph_set(const Composer *composer, StripStack *stack, double size, double inset) {
    if (stack->block->text->len == 0)
        return;
    Passage *text =
        composer_prose(composer, stack->block->text, composer_style(composer, size, composer->theme->ink, FALSE),
                       running_wrap(composer, TEXT_WIDTH - 2 * inset));
    stack_add_text(stack, text, inset, 2 * composer->spacing, tag_add(stack->tags, "P"));
}

static void list_set(const Composer *composer, StripStack *stack, double inset) {
    const Block *block = stack->block;
    if (block->items->len == 0)
        return;
    TextStyle style = composer_style(composer, block->small ? SIZE_TABLE : SIZE_BODY, composer->theme->ink, FALSE);
    TextStyle label_style = {
        style.size, composer_tone(composer, block->tone, composer_tone(composer, TONE_ACCENT, style.colour)), TRUE};
    double indent = style.size * (block->numbered ? 1.6 + 0.6 * floor(log10(block->items->len)) : 1.2);
    Wrap wrap = running_wrap(composer, TEXT_WIDTH - 2 * inset - indent);
    Tag *list = tag_add(stack->tags, "L");
    for (guint i = 0; i < block->items->len; i++) {
        g_autofree char *label = block->numbered ? g_strdup_printf("%u.", i + 1) : g_strdup("•");
        Tag *item = tag_add(list, "LI"), *label_tag = tag_add(item, "Lbl");
        RowCell cells[] = {
            {passage_plain(composer->typesetter, label, label_style, wrap), inset, label_tag},
            {composer_prose(composer, block->items->pdata[i], style, wrap), inset + indent, tag_add(item, "LBody")}};
        stack_add_row(stack, cells, 2, (RowShape){.gap = 3.5 * composer->spacing, .most_whole = 3});
        if (block->items->len > 1 && (i == 0 || i + 2 == block->items->len))
            stack_last(stack)->keep = TRUE;
    }
}

static void callout_set(const Composer *composer, StripStack *stack) {
    const Block *block = stack->block;
    const Theme *theme = composer->theme;
    gboolean toned = block->tone >= TONE_GOOD;
    stack->bar = composer_tone(composer, block->tone, theme->accent);
    stack->wash = toned ? colour_mix((Colour){1, 1, 1, 1}, stack->bar, 0.065) : theme->wash;
    stack->padding = 2 + 6 * composer->spacing;
    if (block->title && *block->title) {
        TextStyle style = composer_style(composer, SIZE_BODY, composer_tone(composer, block->tone, theme->ink), TRUE);
        Wrap wrap = running_wrap(composer, TEXT_WIDTH - 2 * CALLOUT_INSET);
        stack_add_text(stack, passage_plain(composer->typesetter, block->title, style, wrap), CALLOUT_INSET, 0,
                       tag_add(stack->tags, "P"));
        stack_last(stack)->keep = block->text->len || block->items->len;
    }
    paragraph_set(composer, stack, block->small ? SIZE_TABLE : SIZE_BODY, CALLOUT_INSET);
    list_set(composer, stack, CALLOUT_INSET);
    if (stack_height(stack) < 130)
        stack_keep_from(stack, 0);
}

static void chart_set(const Composer *composer, StripStack *stack) {
    const Drawing *drawing = g_hash_table_lookup(composer->drawings, stack->block->chart);
    if (!drawing)
        return;
    double scale = MIN(composer->type, 1);
    Tag *figure = tag_add(stack->tags, "Figure");
    figure->alternative = chart_describe(stack->block->chart);
    PageItem item = {ITEM_DRAWING, 0, 0, drawing->width * scale, drawing->height * scale, figure, .drawing = drawing};
    g_array_append_val(stack_add_strip(stack, 0, item.height)->items, item);
}

static void signatures_set(const Composer *composer, StripStack *stack) {
    const GPtrArray *items = stack->block->items;
    if (items->len == 0)
        return;
    guint rows = (items->len + 3) / 4, across = MAX((items->len + rows - 1) / rows, 2);
    double width = (TEXT_WIDTH - SIGNATURE_GUTTER * (across - 1)) / across, room = 12 + 14 * composer->spacing;
    TextStyle style = composer_style(composer, SIZE_NOTE, composer->theme->muted, FALSE);
    for (guint i = 0; i < items->len; i++) {
        Strip *strip = i % across ? stack_last(stack) : stack_add_strip(stack, 6 * composer->spacing, 0);
        double x = (i % across) * (width + SIGNATURE_GUTTER);
        Passage *label = composer_prose(composer, items->pdata[i], style, (Wrap){.width = width, .max_lines = 8});
        strip->height = MAX(strip->height, room + 3.5 + label->height);
        items_add_box(strip->items, x, room, width, HAIRLINE, composer->theme->ink);
        items_add_text(strip->items, label, x, room + 3.5, tag_add(stack->tags, "P"));
    }
    stack_keep_from(stack, 0);
}

/* The space above and below each kind. Between two blocks the greater counts. */
static const struct {
    double before, after;
} gaps[] = {
    [BLOCK_TITLE] = {24, 14},    [BLOCK_HEADING] = {26, 8}, [BLOCK_LEAD] = {9, 9},         [BLOCK_PARAGRAPH] = {7, 7},
    [BLOCK_NOTE] = {5, 12},      [BLOCK_LIST] = {6, 9},     [BLOCK_TILES] = {12, 13},      [BLOCK_CALLOUT] = {10, 10},
    [BLOCK_TABLE] = {14, 14},    [BLOCK_CHART] = {15, 15},  [BLOCK_SIGNATURES] = {10, 14}, [BLOCK_CONTENTS] = {20, 20},
    [BLOCK_PAGE_BREAK] = {0, 0},
};

StripStack *block_set(const Composer *composer, const Block *block) {
    StripStack *stack = stack_new(block);
    double share = block->kind == BLOCK_HEADING && block->level > 1 ? 0.6 : 1;
    stack->gap_before = gaps[block->kind].before * share * composer->spacing;
    stack->gap_after = gaps[block->kind].after * share * composer->spacing;
    switch (block->kind) {
    case BLOCK_TITLE:
        title_set(composer, stack);
        break;
    case BLOCK_HEADING:
        heading_set(composer, stack);
        break;
    case BLOCK_LEAD:
        paragraph_set(composer, stack, SIZE_LEAD, 0);
        break;
    case BLOCK_PARAGRAPH:
        paragraph_set(composer, stack, block->small ? SIZE_TABLE : SIZE_BODY, 0);
        break;
    case BLOCK_NOTE:
        note_set(composer, stack, block->text);
        break;
    case BLOCK_LIST:
        list_set(composer, stack, 0);
        break;
    case BLOCK_TILES:
        tiles_set(composer, stack);
        break;
    case BLOCK_CALLOUT:
        callout_set(composer, stack);
        break;
    case BLOCK_TABLE:
        table_set(composer, stack);
        break;
    case BLOCK_CHART:
        chart_set(composer, stack);
        break;
    case BLOCK_SIGNATURES:
        signatures_set(composer, stack);
        break;
    case BLOCK_CONTENTS:
        contents_set(composer, stack);
        break;
    case BLOCK_PAGE_BREAK:
        break;
    }
    return stack;
}
