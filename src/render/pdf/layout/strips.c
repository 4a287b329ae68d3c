/* Tags, items, strips and styles: what every kind of block is set with. */
#include "render/pdf/layout/strips.h"

/* Text lighter than this is hard to read on white. */
#define MOST_LIGHTNESS 0.48

Tag *tag_new(const char *role) {
    Tag *tag = g_new0(Tag, 1);
    tag->role = role;
    return tag;
}

void tag_free(Tag *tag) {
    g_clear_pointer(&tag->children, g_ptr_array_unref);
    g_free(tag->alternative);
    g_free(tag);
}

Tag *tag_add(Tag *parent, const char *role) {
    if (!parent)
        return NULL;
    if (!parent->children)
        parent->children = g_ptr_array_new_with_free_func((GDestroyNotify)tag_free);
    Tag *tag = tag_new(role);
    g_ptr_array_add(parent->children, tag);
    return tag;
}

static void item_clear(void *data) {
    PageItem *item = data;
    g_clear_pointer(&item->passage, passage_unref);
}

GArray *items_new(void) {
    GArray *items = g_array_new(FALSE, FALSE, sizeof(PageItem));
    g_array_set_clear_func(items, item_clear);
    return items;
}

void items_add_text(GArray *items, Passage *passage, double x, double y, const Tag *tag) {
    PageItem item = {ITEM_TEXT, x, y, passage->width, passage->height, tag, .passage = passage};
    if (passage->width > 0)
        g_array_append_val(items, item);
    else
        passage_unref(passage);
}

void items_add_box(GArray *items, double x, double y, double width, double height, Colour colour) {
    PageItem item = {ITEM_BOX, x, y, width, height, .colour = colour};
    if (colour.alpha > 0)
        g_array_append_val(items, item);
}

static void strip_free(void *data) {
    Strip *strip = data;
    g_array_unref(strip->items);
    g_free(strip);
}

StripStack *stack_new(const Block *block) {
    StripStack *stack = g_new0(StripStack, 1);
    stack->block = block;
    stack->strips = g_ptr_array_new_with_free_func(strip_free);
    stack->continuations = g_ptr_array_new_with_free_func((GDestroyNotify)stack_free);
    stack->tags = tag_new(NULL);
    return stack;
}

void stack_free(StripStack *stack) {
    g_ptr_array_unref(stack->strips);
    g_ptr_array_unref(stack->continuations);
    tag_free(stack->tags);
    g_free(stack);
}

Strip *stack_add_strip(StripStack *stack, double gap, double height) {
    Strip *strip = g_new(Strip, 1);
    *strip = (Strip){stack, stack->strips->len ? gap : 0, height, .items = items_new()};
    g_ptr_array_add(stack->strips, strip);
    return strip;
}

Strip *stack_strip(const StripStack *stack, guint index) {
    return stack->strips->pdata[index];
}

Strip *stack_last(const StripStack *stack) {
    return stack_strip(stack, stack->strips->len - 1);
}

void stack_keep_from(StripStack *stack, guint first) {
    for (guint i = first; i + 1 < stack->strips->len; i++)
        stack_strip(stack, i)->keep = TRUE;
}

double stack_height(const StripStack *stack) {
    double height = 2 * stack->padding;
    for (guint i = 0; i < stack->strips->len; i++)
        height += stack_strip(stack, i)->gap + stack_strip(stack, i)->height;
    return height;
}

void stack_add_row(StripStack *stack, const RowCell *cells, guint count, RowShape shape) {
    const Passage *tallest = cells[0].passage;
    for (guint i = 1; i < count; i++)
        tallest = cells[i].passage->lines > tallest->lines ? cells[i].passage : tallest;
    guint lines = tallest->lines, step = lines > shape.most_whole ? 1 : lines;
    for (guint line = 0; line < lines; line += step) {
        double above = line == 0 ? shape.padding : 0, below = line + step == lines ? shape.padding : 0;
        double height = above + passage_line_top(tallest, line + step) - passage_line_top(tallest, line) + below;
        Strip *strip = stack_add_strip(stack, line == 0 ? shape.gap : 0, height);
        strip->keep = step < lines && (line == 0 || line + 2 == lines);
        items_add_box(strip->items, 0, 0, TEXT_WIDTH, height, shape.wash);
        for (const RowCell *cell = cells; cell < cells + count; cell++)
            if (line < cell->passage->lines)
                items_add_text(strip->items,
                               step == lines ? passage_ref(cell->passage) : passage_slice(cell->passage, line, 1),
                               cell->x, above, cell->tag);
    }
    for (guint i = 0; i < count; i++)
        passage_unref(cells[i].passage);
}

void stack_add_text(StripStack *stack, Passage *passage, double x, double gap, const Tag *tag) {
    stack_add_row(stack, &(RowCell){passage, x, tag}, 1, (RowShape){.gap = gap, .most_whole = 3});
}

Colour composer_tone(const Composer *composer, Tone tone, Colour plain) {
    const Theme *theme = composer->theme;
    const Colour colours[] = {[TONE_MUTED] = theme->muted,
                              [TONE_ACCENT] = theme->accent,
                              [TONE_GOOD] = theme->good,
                              [TONE_WARNING] = theme->warning,
                              [TONE_BAD] = theme->bad};
    if (tone == TONE_PLAIN)
        return plain;
    Colour colour = colours[tone];
    double lightness = 0.2126 * colour.red + 0.7152 * colour.green + 0.0722 * colour.blue;
    return lightness > MOST_LIGHTNESS ? colour_mix(colour, (Colour){0, 0, 0, 1}, 1 - MOST_LIGHTNESS / lightness)
                                      : colour;
}

TextStyle composer_style(const Composer *composer, double size, Colour colour, gboolean bold) {
    return (TextStyle){size * composer->type, colour, bold, FALSE};
}

static StyledText *styled_parts(const Composer *composer, const Prose *prose, TextStyle style) {
    StyledText *parts = g_new(StyledText, prose->len + 1);
    parts[0] = (StyledText){"", style};
    for (guint i = 0; i < prose->len; i++) {
        const Span *span = &g_array_index(prose, Span, i);
        parts[i] = (StyledText){span->text,
                                {style.size, composer_tone(composer, span->tone, style.colour),
                                 style.bold || span->bold, style.italic || span->italic}};
    }
    return parts;
}

Passage *composer_prose(const Composer *composer, const Prose *prose, TextStyle style, Wrap wrap) {
    g_autofree StyledText *parts = styled_parts(composer, prose, style);
    return passage_new(composer->typesetter, parts, MAX(prose->len, 1), wrap);
}

TextWidths composer_widths(const Composer *composer, const Prose *prose, TextStyle style) {
    g_autofree StyledText *parts = styled_parts(composer, prose, style);
    return text_widths(composer->typesetter, parts, MAX(prose->len, 1));
}

void note_set(const Composer *composer, StripStack *stack, const Prose *note) {
    if (note->len == 0)
        return;
    if (stack->strips->len)
        stack_last(stack)->keep = TRUE;
    Passage *text = composer_prose(composer, note, composer_style(composer, SIZE_NOTE, composer->theme->muted, FALSE),
                                   (Wrap){.width = TEXT_WIDTH, .leading = 1.3});
    stack_add_row(stack, &(RowCell){text, 0, tag_add(stack->tags, "P")}, 1,
                  (RowShape){.gap = 5 * composer->spacing, .most_whole = 8});
}
