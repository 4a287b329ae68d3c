/* Decides where pages end. To fill a page it closes gaps a little, shrinks a chart a little, or lets what follows a
 * chart or table in its section move up before it. */
#include "render/pdf/layout/paginate.h"

#define LEAST_GAP_SHARE 0.72
#define MOST_GAP_SHARE 1.5
#define LEAST_CHART_SCALE 0.86
#define SHORT_PAGE_SHARE 0.72
#define BAR_WIDTH 2.5
#define MOST_SIGNING_ROOM 40.0
/* Blocks change places only to fill more room than this, and only with so many of those that follow. */
#define ROOM_WORTH_FILLING 70.0
#define MOST_OVERTAKEN 6
/* A section of several blocks does not start in less room than this. */
#define LEAST_SECTION_ROOM 140.0
/* Up to this much is left empty to keep a section's opening with its first chart or table. */
#define MOST_ROOM_LEFT 215.0

/* A strip on its way to a page. */
typedef struct {
    const Strip *strip;
    double gap;
    gboolean opens; /* its stack, so that its gap may be adjusted */
    gboolean keep;
    double scale;
} Slot;

/* Blocks that move as one: a block with any that introduces it and any notes on it. */
typedef struct {
    GArray *slots; /* Slot */
    guint placed;
    BlockKind kind;
} Bundle;

typedef struct {
    double fixed, gaps;
} Extent;

typedef struct {
    Layout *layout;
    GQueue bundles;
    GArray *slots; /* of the page being filled */
    double room;
} Pager;

static Slot *slot_at(const GArray *slots, guint index) {
    return &g_array_index(slots, Slot, index);
}

static double gap_between(const StripStack *above, const StripStack *below) {
    if (above->block->kind == BLOCK_HEADING)
        return above->gap_after;
    if (below->block->kind == BLOCK_NOTE)
        return below->gap_before;
    if (above->block->kind == BLOCK_LIST && below->block->kind == BLOCK_LIST)
        return below->gap_before * 0.6;
    return MAX(above->gap_after, below->gap_before);
}

double paginate_height(const GPtrArray *stacks) {
    double height = 0;
    for (guint i = 0; i < stacks->len; i++)
        height += stack_height(stacks->pdata[i]) + (i ? gap_between(stacks->pdata[i - 1], stacks->pdata[i]) : 0);
    return height;
}

static gboolean introduces(const Block *block) {
    const Prose *text = block->text;
    return block->kind == BLOCK_PARAGRAPH && g_str_has_suffix(g_array_index(text, Span, text->len - 1).text, ":");
}

static void bundle_free(Bundle *bundle) {
    g_array_unref(bundle->slots);
    g_free(bundle);
}

static void gather_bundles(GQueue *bundles, const GPtrArray *stacks) {
    for (guint i = 0; i < stacks->len; i++) {
        const StripStack *stack = stacks->pdata[i], *before = i ? stacks->pdata[i - 1] : NULL;
        BlockKind kind = stack->block->kind;
        gboolean joins = before && before->block->kind != BLOCK_HEADING && kind != BLOCK_HEADING &&
                         (kind == BLOCK_NOTE || kind == BLOCK_SIGNATURES || introduces(before->block));
        Bundle *bundle = joins ? g_queue_peek_tail(bundles) : g_new0(Bundle, 1);
        if (joins) {
            slot_at(bundle->slots, bundle->slots->len - 1)->keep = TRUE;
        } else {
            bundle->slots = g_array_new(FALSE, FALSE, sizeof(Slot));
            g_queue_push_tail(bundles, bundle);
        }
        if (!joins || kind != BLOCK_NOTE)
            bundle->kind = kind;
        for (guint n = 0; n < stack->strips->len; n++) {
            const Strip *strip = stack_strip(stack, n);
            Slot slot = {strip, strip->gap, n == 0, strip->keep, 1};
            g_array_append_val(bundle->slots, slot);
        }
    }
}

/* Adds a slot to the page being filled, whether or not there is room. */
static void push_slot(Pager *pager, Slot slot) {
    const StripStack *continuation = slot.strip->continuation;
    gboolean tops_page = pager->slots->len == 0;
    for (guint i = 0; pager->slots->len == i && continuation && i < continuation->strips->len; i++) {
        Slot repeated = {stack_strip(continuation, i), .keep = TRUE, .scale = 1};
        g_array_append_val(pager->slots, repeated);
    }
    if (pager->slots->len == 0 || (tops_page && slot.opens))
        slot.gap = 0;
    else if (slot.opens)
        slot.gap = gap_between(slot_at(pager->slots, pager->slots->len - 1)->strip->stack, slot.strip->stack);
    g_array_append_val(pager->slots, slot);
}

static gboolean starts_fragment(const GArray *slots, guint index) {
    return index == 0 || slot_at(slots, index - 1)->strip->stack != slot_at(slots, index)->strip->stack;
}

static Extent measure(const GArray *slots) {
    Extent extent = {0};
    for (guint i = 0; i < slots->len; i++) {
        const Slot *slot = slot_at(slots, i);
        *(slot->opens ? &extent.gaps : &extent.fixed) += slot->gap;
        extent.fixed += slot->strip->height * slot->scale;
        extent.fixed += starts_fragment(slots, i) ? 2 * slot->strip->stack->padding : 0;
    }
    return extent;
}

/* How far the page's slots run past its foot, with gaps at `share` of their size. */
static double overrun(const Pager *pager, double share) {
    Extent extent = measure(pager->slots);
    return extent.fixed + extent.gaps * share - pager->room - 1e-6;
}

static gboolean shrink_chart(Pager *pager, guint first) {
    for (guint i = first; i < pager->slots->len; i++) {
        Slot *slot = slot_at(pager->slots, i);
        if (slot->strip->stack->block->kind == BLOCK_CHART) {
            slot->scale = 1 - overrun(pager, LEAST_GAP_SHARE) / slot->strip->height;
            return slot->scale >= LEAST_CHART_SCALE;
        }
    }
    return FALSE;
}

/* Puts as much of the bundle on the page as may go there, and says whether any did. With `force`, some always does. */
static gboolean place_bundle(Pager *pager, Bundle *bundle, gboolean force) {
    guint first = pager->slots->len, good_length = first, good_placed = bundle->placed;
    guint fitting_length = 0, fitting_placed = 0, next = bundle->placed;
    for (double over = 0; next < bundle->slots->len && over < CHART_MOST_HEIGHT;) {
        const Slot *slot = slot_at(bundle->slots, next++);
        push_slot(pager, *slot);
        over = overrun(pager, 1);
        if (over <= 0 || fitting_length == 0) {
            fitting_length = pager->slots->len;
            fitting_placed = next;
        }
        if (over <= 0 && !slot->keep) {
            good_length = pager->slots->len;
            good_placed = next;
        }
    }
    if (next == bundle->slots->len && (overrun(pager, LEAST_GAP_SHARE) <= 0 || shrink_chart(pager, first))) {
        bundle->placed = next;
        return TRUE;
    }
    gboolean forced = force && good_length == first;
    g_array_set_size(pager->slots, forced ? fitting_length : good_length);
    for (guint i = first; i < pager->slots->len; i++)
        slot_at(pager->slots, i)->scale = 1;
    bundle->placed = forced ? fitting_placed : good_placed;
    return pager->slots->len > first;
}

static gboolean may_wait(const Bundle *bundle) {
    return bundle->placed == 0 && (bundle->kind == BLOCK_CHART || bundle->kind == BLOCK_TABLE);
}

static gboolean may_overtake(const Bundle *bundle) {
    return may_wait(bundle) || bundle->kind == BLOCK_PARAGRAPH || bundle->kind == BLOCK_LEAD ||
           bundle->kind == BLOCK_LIST || bundle->kind == BLOCK_CALLOUT || bundle->kind == BLOCK_TILES;
}

/* The link of the bundle that went on the page: the one at `link`, or one that overtakes it. NULL if none did. */
static GList *place_one(Pager *pager, GList *link, gboolean force) {
    if (place_bundle(pager, link->data, force))
        return link;
    if (-overrun(pager, 1) < ROOM_WORTH_FILLING)
        return NULL;
    for (int n = 0; n < MOST_OVERTAKEN && may_wait(link->data) && link->next && may_overtake(link->next->data); n++) {
        link = link->next;
        if (place_bundle(pager, link->data, FALSE))
            return link;
    }
    return NULL;
}

static gboolean opens_long_section(const GList *link) {
    const Block *first = slot_at(((const Bundle *)link->data)->slots, 0)->strip->stack->block;
    const GList *third = link->next ? link->next->next : NULL;
    return first->kind == BLOCK_HEADING && first->level <= 1 && third &&
           ((const Bundle *)third->data)->kind != BLOCK_HEADING;
}

/* Whether the page has room for a section's heading and opening words, but not for the chart or table that they open.
 */
static gboolean would_part_opening(Pager *pager, GList *link) {
    guint before = pager->slots->len;
    gboolean parted = FALSE;
    for (int n = 0; link && n < MOST_OVERTAKEN; n++, link = link->next) {
        Bundle trial = *(Bundle *)link->data;
        if (n > 0 && trial.kind == BLOCK_HEADING)
            break;
        if (trial.kind == BLOCK_HEADING) {
            push_slot(pager, *slot_at(trial.slots, 0));
            continue;
        }
        gboolean is_exhibit = trial.kind != BLOCK_LEAD && trial.kind != BLOCK_PARAGRAPH;
        parted = !place_bundle(pager, &trial, FALSE);
        if (parted != is_exhibit)
            break;
    }
    g_array_set_size(pager->slots, before);
    return parted;
}

/* Places the next bundle with the headings over it. FALSE once the page is full. */
static gboolean advance(Pager *pager) {
    guint before = pager->slots->len;
    GList *link = pager->bundles.head;
    double room = -overrun(pager, 1);
    if (opens_long_section(link) &&
        (room < LEAST_SECTION_ROOM || (room < MOST_ROOM_LEFT && would_part_opening(pager, link))))
        return FALSE;
    for (int n = 0; n < 2 && link->next && ((Bundle *)link->data)->kind == BLOCK_HEADING; n++, link = link->next)
        push_slot(pager, *slot_at(((Bundle *)link->data)->slots, 0));
    GList *placed = place_one(pager, link, before == 0);
    if (!placed) {
        g_array_set_size(pager->slots, before);
        return FALSE;
    }
    while (pager->bundles.head != link)
        bundle_free(g_queue_pop_head(&pager->bundles));
    Bundle *bundle = placed->data;
    g_queue_delete_link(&pager->bundles, placed);
    if (bundle->placed < bundle->slots->len) {
        g_queue_push_head(&pager->bundles, bundle);
        return FALSE;
    }
    bundle_free(bundle);
    return TRUE;
}

static void add_frame(GArray *page, const GArray *slots, guint first, double x, double y) {
    const StripStack *stack = slot_at(slots, first)->strip->stack;
    double height = 2 * stack->padding + slot_at(slots, first)->strip->height;
    for (guint i = first + 1; i < slots->len && !starts_fragment(slots, i); i++)
        height += slot_at(slots, i)->gap + slot_at(slots, i)->strip->height;
    items_add_box(page, x, y, TEXT_WIDTH, height, stack->wash);
    items_add_box(page, x, y, BAR_WIDTH, height, stack->bar);
}

static void add_items(GArray *page, const Slot *slot, double x, double y) {
    for (guint i = 0; i < slot->strip->items->len; i++) {
        PageItem item = g_array_index(slot->strip->items, PageItem, i);
        item.x += x;
        item.y += y;
        item.width *= slot->scale;
        item.height *= slot->scale;
        if (item.passage)
            passage_ref(item.passage);
        g_array_append_val(page, item);
    }
}

static void finish_page(Pager *pager, gboolean spread) {
    Layout *layout = pager->layout;
    Extent extent = measure(pager->slots);
    double share = extent.gaps > 0 ? (pager->room - extent.fixed) / extent.gaps : 1;
    share = CLAMP(share, 0, spread ? MOST_GAP_SHARE : 1);
    double spare = spread ? pager->room - extent.fixed - extent.gaps * share : 0;
    GArray *page = items_new();
    double y = layout->top, padding = 0;
    for (guint i = 0; i < pager->slots->len; i++) {
        const Slot *slot = slot_at(pager->slots, i);
        const StripStack *stack = slot->strip->stack;
        y += slot->gap * (slot->opens ? share : 1);
        if (slot->opens && stack->block->kind == BLOCK_SIGNATURES) {
            y += CLAMP(spare, 0, MOST_SIGNING_ROOM);
            spare = 0;
        }
        if (starts_fragment(pager->slots, i)) {
            add_frame(page, pager->slots, i, layout->left, y + padding);
            y += padding + stack->padding;
            padding = stack->padding;
        }
        if (stack->block->kind == BLOCK_HEADING)
            g_array_append_vals(layout->bookmarks, &(Bookmark){stack->block, layout->pages->len, y}, 1);
        add_items(page, slot, layout->left, y);
        y += slot->strip->height * slot->scale;
    }
    g_ptr_array_add(layout->pages, page);
    g_array_set_size(pager->slots, 0);
}

void paginate(Layout *layout, const GPtrArray *stacks, gboolean spread, guint short_page) {
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    Pager pager = {layout, G_QUEUE_INIT, slots};
    gather_bundles(&pager.bundles, stacks);
    while (pager.bundles.length > 0) {
        pager.room = (layout->bottom - layout->top) * (layout->pages->len + 1 == short_page ? SHORT_PAGE_SHARE : 1);
        gboolean room_left = advance(&pager), more = pager.bundles.length > 0;
        if (!room_left || !more)
            finish_page(&pager, more || spread);
    }
}
