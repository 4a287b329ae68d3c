/* Lays a document out from one page break to the next, then adds headers, footers and the contents' page numbers. */
#include "base/date.h"
#include "render/pdf/layout/paginate.h"

#define TOP_MARGIN 64.0
#define BOTTOM_MARGIN 58.0
#define HEADER_Y 33.0
#define FOOTER_RISE 38.0
#define BAND_HEIGHT 9.0
/* A fitted page with less on it than this would look empty, so what follows runs on. */
#define LEAST_FITTED_SHARE 0.55
#define NEARLY_EMPTY_SHARE 0.3

/* A last page with no more than this on it is saved, if tighter spacing throughout can do so. */
#define THIN_SHARE 0.45

static const double tighter_spacings[] = {0.8, 0.62};

/* What a fitted page tries in turn. */
static const struct {
    double spacing, type;
} densities[] = {{1.4, 1},     {1.2, 1},     {1, 1},      {0.85, 1},   {0.7, 1},    {0.68, 0.96},
                 {0.64, 0.92}, {0.58, 0.88}, {0.5, 0.84}, {0.42, 0.8}, {0.35, 0.76}};

static GPtrArray *set_blocks(const Composer *composer, guint first, guint end, gboolean contents) {
    GPtrArray *stacks = g_ptr_array_new_with_free_func((GDestroyNotify)stack_free);
    for (guint i = first; i < end; i++) {
        const Block *block = composer->document->blocks->pdata[i];
        if (block->kind == BLOCK_CONTENTS && !contents)
            continue;
        StripStack *stack = block_set(composer, block);
        if (stack->strips->len)
            g_ptr_array_add(stacks, stack);
        else
            stack_free(stack);
    }
    return stacks;
}

/* NULL where the blocks cannot be read on one page. */
static GPtrArray *set_to_fit(Composer composer, guint first, guint end, gboolean contents, double room) {
    for (guint i = 0; i < G_N_ELEMENTS(densities); i++) {
        composer.spacing = densities[i].spacing;
        composer.type = densities[i].type;
        g_autoptr(GPtrArray) stacks = set_blocks(&composer, first, end, contents);
        if (paginate_height(stacks) <= room)
            return g_steal_pointer(&stacks);
    }
    return NULL;
}

static gboolean ends_in_signatures(const GPtrArray *stacks) {
    return stacks->len && ((const StripStack *)stacks->pdata[stacks->len - 1])->block->kind == BLOCK_SIGNATURES;
}

static void add_pages(Layout *layout, const GPtrArray *stacks, gboolean spread, guint short_page) {
    paginate(layout, stacks, spread, short_page);
    for (guint i = 0; i < stacks->len; i++) {
        Tag *tags = ((StripStack *)stacks->pdata[i])->tags;
        if (tags->children)
            g_ptr_array_extend_and_steal(layout->root->children, g_steal_pointer(&tags->children));
    }
}

static Layout *lay_out_body(const Composer *composer, gboolean contents, guint short_page) {
    const GPtrArray *blocks = composer->document->blocks;
    Layout *layout = g_new0(Layout, 1);
    layout->width = composer->document->letter ? 612 : 595.276;
    layout->height = composer->document->letter ? 792 : 841.89;
    layout->left = (layout->width - TEXT_WIDTH) / 2;
    layout->top = TOP_MARGIN;
    layout->bottom = layout->height - BOTTOM_MARGIN;
    layout->pages = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    layout->bookmarks = g_array_new(FALSE, FALSE, sizeof(Bookmark));
    layout->root = tag_new("Document");
    layout->root->children = g_ptr_array_new_with_free_func((GDestroyNotify)tag_free);
    double room = layout->bottom - layout->top;
    for (guint first = 0, end = 0; end <= blocks->len; end++) {
        const Block *block = end < blocks->len ? blocks->pdata[end] : NULL;
        if (block && block->kind != BLOCK_PAGE_BREAK)
            continue;
        g_autoptr(GPtrArray) stacks = block && block->fit ? set_to_fit(*composer, first, end, contents, room) : NULL;
        gboolean fitted = stacks != NULL;
        if (fitted && paginate_height(stacks) < LEAST_FITTED_SHARE * room && !ends_in_signatures(stacks))
            continue;
        if (!fitted)
            stacks = set_blocks(composer, first, end, contents);
        add_pages(layout, stacks, fitted, fitted ? 0 : short_page);
        first = end + 1;
    }
    if (layout->pages->len == 0)
        g_ptr_array_add(layout->pages, items_new());
    return layout;
}

/* Text in a margin: `right` takes up to half a line, and `left` has what remains of up to two. */
static void add_margin_line(const Composer *composer, const Layout *layout, GArray *page, double y, const char *left,
                            const char *right) {
    TextStyle style = {SIZE_NOTE, composer->theme->muted};
    Passage *end = passage_plain(composer->typesetter, right, style, (Wrap){.width = TEXT_WIDTH / 2, .max_lines = 1});
    Wrap wrap = {.width = TEXT_WIDTH - end->width - 24, .max_lines = 2};
    items_add_text(page, passage_plain(composer->typesetter, left, style, wrap), layout->left, y, NULL);
    items_add_text(page, end, layout->left + TEXT_WIDTH - end->width, y, NULL);
}

static void add_furniture(const Composer *composer, const Layout *layout, guint index) {
    const Document *document = composer->document;
    GArray *page = layout->pages->pdata[index];
    if (index == 0 && document->blocks->len && ((const Block *)document->blocks->pdata[0])->kind == BLOCK_TITLE)
        items_add_box(page, 0, 0, layout->width, BAND_HEIGHT, composer->theme->accent);
    else
        add_margin_line(composer, layout, page, HEADER_Y, document->title, document->organisation);

    double y = layout->height - FOOTER_RISE;
    items_add_box(page, layout->left, y - 5, TEXT_WIDTH, HAIRLINE, composer->theme->rule);
    g_autofree char *place =
        g_strdup_printf("%s  ·  Page %u of %u", date_words(document->date), index + 1, layout->pages->len);
    add_margin_line(composer, layout, page, y, document->confidentiality, place);
}

static void number_contents(const Composer *composer, const Layout *layout, GArray *page) {
    for (guint i = 0, count = page->len; i < count; i++) {
        PageItem link = g_array_index(page, PageItem, i);
        if (link.kind != ITEM_LINK)
            continue;
        g_autofree char *text = g_strdup_printf("%u", layout_find(layout, link.target)->page + 1);
        TextStyle style = {SIZE_TABLE, composer_tone(composer, TONE_ACCENT, composer->theme->ink), TRUE};
        Passage *number = passage_plain(composer->typesetter, text, style, (Wrap){0});
        items_add_text(page, number, link.x + link.width - number->width, link.y + (link.height - number->height) / 2,
                       link.tag);
    }
}

/* How much of the last page is used; all of it, where there is no other page. */
static double last_page_share(const Layout *layout) {
    const GArray *page = layout->pages->pdata[layout->pages->len - 1];
    double foot = layout->pages->len > 1 ? layout->top : layout->bottom;
    for (guint i = 0; i < page->len; i++)
        foot = MAX(foot, g_array_index(page, PageItem, i).y + g_array_index(page, PageItem, i).height);
    return (foot - layout->top) / (layout->bottom - layout->top);
}

/* Takes the usual layout. Where its last page is thin, returns a tighter one without that page, or failing that one
 * whose last page but one ends early and hands on the rest. */
static Layout *mend_last_page(Layout *usual, Composer composer, gboolean contents) {
    guint pages = usual->pages->len;
    double share = last_page_share(usual);
    Layout *better = NULL;
    for (guint i = 0; !better && i < G_N_ELEMENTS(tighter_spacings) && share <= THIN_SHARE; i++) {
        composer.spacing = tighter_spacings[i];
        g_autoptr(Layout) tighter = lay_out_body(&composer, contents, 0);
        if (tighter->pages->len < pages && last_page_share(tighter) > NEARLY_EMPTY_SHARE)
            better = g_steal_pointer(&tighter);
    }
    if (!better && share <= NEARLY_EMPTY_SHARE) {
        composer.spacing = 1;
        g_autoptr(Layout) shared = lay_out_body(&composer, contents, pages - 1);
        if (shared->pages->len == pages && last_page_share(shared) > share)
            better = g_steal_pointer(&shared);
    }
    if (better)
        layout_free(usual);
    return better ? better : usual;
}

Layout *layout_new(const Document *document, GHashTable *drawings, const Theme *theme, Typesetter *typesetter,
                   double logo_aspect) {
    Composer composer = {document, drawings, theme, typesetter, logo_aspect, 1, 1};
    Layout *layout = lay_out_body(&composer, TRUE, 0);
    if (layout->pages->len >= CONTENTS_LEAST_PAGES)
        layout = mend_last_page(layout, composer, TRUE);
    if (layout->pages->len < CONTENTS_LEAST_PAGES) {
        layout_free(layout);
        layout = mend_last_page(lay_out_body(&composer, FALSE, 0), composer, FALSE);
    }
    for (guint i = 0; i < layout->pages->len; i++) {
        number_contents(&composer, layout, layout->pages->pdata[i]);
        add_furniture(&composer, layout, i);
    }
    return layout;
}

void layout_free(Layout *layout) {
    g_ptr_array_unref(layout->pages);
    g_array_unref(layout->bookmarks);
    tag_free(layout->root);
    g_free(layout);
}

const Bookmark *layout_find(const Layout *layout, const Block *heading) {
    for (guint i = 0; i < layout->bookmarks->len; i++)
        if (g_array_index(layout->bookmarks, Bookmark, i).heading == heading)
            return &g_array_index(layout->bookmarks, Bookmark, i);
    return NULL;
}
