/* Sets the front matter: the title block, key figures and the contents. */
#include "render/pdf/layout/strips.h"

#include <string.h>

#define LOGO_MOST_WIDTH 120.0
#define LOGO_MOST_HEIGHT 38.0
#define TILE_GUTTER 6.0
#define TILE_INSET 8.0
#define CONTENTS_GUTTER 28.0
#define CONTENTS_NUMBER_WIDTH 22.0

static gboolean prose_holds(const Prose *prose, const char *text) {
    g_autofree char *whole = prose_text(prose);
    return strstr(whole, text) != NULL;
}

/* Puts the passage under what the strip holds. */
static void stack_text(Strip *strip, Passage *passage, double gap, const Tag *tag) {
    double y = strip->height + gap;
    strip->height = y + passage->height;
    items_add_text(strip->items, passage, 0, y, tag);
}

/* A long title is set smaller, and its lines are made even so that no word stands alone on the last. */
static Passage *title_passage(const Composer *composer, const char *title, double width) {
    TextStyle style = composer_style(composer, SIZE_TITLE, composer->theme->ink, TRUE);
    double whole = text_widths(composer->typesetter, &(StyledText){title, style}, 1).line;
    style.size *= whole <= width ? 1 : whole * 0.85 <= width ? width / whole : whole < 1.8 * width ? 0.92 : 0.78;
    Wrap wrap = {.width = width, .max_lines = 6, .leading = 1.15};
    Passage *passage = passage_plain(composer->typesetter, title, style, wrap);
    for (int step = 1; passage->lines > 1 && passage->lines < wrap.max_lines && step <= 8; step++) {
        wrap.width = width * (1 - 0.04 * step);
        g_autoptr(Passage) narrower = passage_plain(composer->typesetter, title, style, wrap);
        if (narrower->lines > passage->lines)
            break;
        passage_unref(passage);
        passage = g_steal_pointer(&narrower);
    }
    return passage;
}

void title_set(const Composer *composer, StripStack *stack) {
    const Block *block = stack->block;
    const Theme *theme = composer->theme;
    const char *organisation = composer->document->organisation;
    Strip *strip = stack_add_strip(stack, 0, 0);
    PageItem logo = {ITEM_LOGO, .width = MIN(LOGO_MOST_WIDTH, LOGO_MOST_HEIGHT * composer->logo_aspect)};
    double width = TEXT_WIDTH - (logo.width > 0 ? logo.width + 20 : 0);
    Wrap wrap = {.width = width, .max_lines = 6, .leading = 1.3};
    if (organisation && !prose_holds(block->text, organisation) && !prose_holds(block->note, organisation)) {
        TextStyle style = composer_style(composer, SIZE_BODY, composer_tone(composer, TONE_ACCENT, theme->ink), TRUE);
        stack_text(strip, passage_plain(composer->typesetter, organisation, style, wrap), 0, tag_add(stack->tags, "P"));
        strip->height += 3 * composer->spacing;
    }
    stack_text(strip, title_passage(composer, block->title ? block->title : composer->document->title, width), 0,
               tag_add(stack->tags, "H1"));
    if (block->text->len)
        stack_text(
            strip,
            composer_prose(composer, block->text, composer_style(composer, SIZE_LEAD, theme->muted, FALSE), wrap),
            3 * composer->spacing, tag_add(stack->tags, "P"));
    if (logo.width > 0) {
        Tag *figure = tag_add(stack->tags, "Figure");
        figure->alternative = organisation ? g_strconcat("Logo of ", organisation, NULL) : g_strdup("Logo");
        logo.x = TEXT_WIDTH - logo.width;
        logo.height = logo.width / composer->logo_aspect;
        logo.tag = figure;
        g_array_append_val(strip->items, logo);
        strip->height = MAX(strip->height, logo.height);
    }
    strip->height += 2 + 7 * composer->spacing;
    items_add_box(strip->items, 0, strip->height, TEXT_WIDTH, 1.2, theme->accent);
    strip->height += 1.2;
    wrap.width = TEXT_WIDTH;
    if (block->note->len)
        stack_text(
            strip,
            composer_prose(composer, block->note, composer_style(composer, SIZE_TABLE, theme->muted, FALSE), wrap),
            5 * composer->spacing, tag_add(stack->tags, "P"));
}

/* The size at which a tile's value fits on one line, though not smaller than a lead. */
static double value_size(const Composer *composer, const Tile *tile, double width) {
    StyledText value = {tile->value, composer_style(composer, SIZE_FIGURE, composer->theme->ink, TRUE)};
    double whole = text_widths(composer->typesetter, &value, 1).line;
    return whole <= width ? SIZE_FIGURE : MAX(SIZE_FIGURE * width / whole, SIZE_LEAD);
}

static void tile_row_set(const Composer *composer, StripStack *stack, const Tile *tiles, guint count) {
    const Theme *theme = composer->theme;
    double pitch = (TEXT_WIDTH + TILE_GUTTER) / MAX(count, 2), width = pitch - TILE_GUTTER;
    double inner = width - 2 * TILE_INSET, padding = 3 + 5 * composer->spacing, shared_size = SIZE_FIGURE;
    for (guint i = 0; i < count; i++) {
        double size = value_size(composer, &tiles[i], inner);
        shared_size = size >= SIZE_HEADING ? MIN(shared_size, size) : shared_size;
    }
    Strip *strip = stack_add_strip(stack, TILE_GUTTER, 0);
    Wrap wrap = {.width = inner, .max_lines = 6, .leading = 1.22};
    double value_height = shared_size * composer->type * wrap.leading;
    for (guint i = 0; i < count; i++) {
        const Tile *tile = &tiles[i];
        Colour colour = composer_tone(composer, tile->tone == TONE_PLAIN ? TONE_ACCENT : tile->tone, theme->ink);
        const StyledText parts[] = {
            {tile->value, composer_style(composer, MIN(shared_size, value_size(composer, tile, inner)), colour, TRUE)},
            {tile->label, composer_style(composer, SIZE_TABLE, theme->ink, FALSE)},
            {tile->detail, composer_style(composer, SIZE_NOTE, theme->muted, FALSE)}};
        double y = padding;
        for (guint n = 0; n < G_N_ELEMENTS(parts); n++) {
            if (!parts[n].text || !*parts[n].text)
                continue;
            Passage *passage = passage_new(composer->typesetter, &parts[n], 1, wrap);
            double top = y + (n == 0 ? MAX(value_height - passage->height, 0) * 0.8 : 1.5);
            y = MAX(top + passage->height, padding + value_height);
            items_add_text(strip->items, passage, i * pitch + TILE_INSET, top, tag_add(stack->tags, "P"));
        }
        strip->height = MAX(strip->height, y + padding + 1);
    }
    for (guint i = 0; i < count; i++) {
        PageItem wash = {ITEM_BOX, i * pitch, 0, width, strip->height, .colour = theme->wash};
        g_array_prepend_val(strip->items, wash);
    }
}

void tiles_set(const Composer *composer, StripStack *stack) {
    const GArray *tiles = stack->block->tiles;
    guint rows = tiles->len == 5 ? 1 : (tiles->len + 3) / 4;
    for (guint first = 0; rows > 0; rows--) {
        guint count = (tiles->len - first + rows - 1) / rows;
        tile_row_set(composer, stack, &g_array_index(tiles, Tile, first), count);
        first += count;
    }
    stack_keep_from(stack, 0);
}

/* Its page number is added over the link once the pages are known. */
static void contents_entry_set(const Composer *composer, Strip *strip, const Block *heading, double x, Tag *list) {
    double width = (TEXT_WIDTH - CONTENTS_GUTTER) / 2;
    Passage *title = passage_plain(composer->typesetter, heading->title,
                                   composer_style(composer, SIZE_TABLE, composer->theme->ink, FALSE),
                                   (Wrap){.width = width - CONTENTS_NUMBER_WIDTH, .max_lines = 1});
    PageItem link = {ITEM_LINK, x, 0, width, strip->height, tag_add(tag_add(list, "TOCI"), "Link"), .target = heading};
    items_add_text(strip->items, title, x, (strip->height - title->height) / 2, link.tag);
    items_add_box(strip->items, x, strip->height - HAIRLINE, width, HAIRLINE, composer->theme->rule);
    g_array_append_val(strip->items, link);
}

void contents_set(const Composer *composer, StripStack *stack) {
    const GPtrArray *blocks = composer->document->blocks;
    g_autoptr(GPtrArray) headings = g_ptr_array_new();
    gboolean passed = FALSE;
    for (guint i = 0; i < blocks->len; i++) {
        Block *block = blocks->pdata[i];
        passed = passed || block == stack->block;
        if (passed && block->kind == BLOCK_HEADING && block->level <= 1)
            g_ptr_array_add(headings, block);
    }
    if (headings->len < 2)
        return;
    TextStyle style = composer_style(composer, SIZE_LEAD, composer->theme->ink, TRUE);
    stack_add_text(stack, passage_plain(composer->typesetter, "Contents", style, (Wrap){0}), 0, 0,
                   tag_add(stack->tags, "P"));
    guint rows = (headings->len + 1) / 2;
    for (guint row = 0; row < rows; row++)
        stack_add_strip(stack, row == 0 ? 3 : 0, SIZE_TABLE * 1.2 * composer->type + 1 + 4.5 * composer->spacing);
    Tag *list = tag_add(stack->tags, "TOC");
    for (guint i = 0; i < headings->len; i++)
        contents_entry_set(composer, stack_strip(stack, 1 + (i < rows ? i : i - rows)), headings->pdata[i],
                           i < rows ? 0 : (TEXT_WIDTH + CONTENTS_GUTTER) / 2, list);
    stack_keep_from(stack, 0);
}
