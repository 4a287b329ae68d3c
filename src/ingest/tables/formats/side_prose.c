/* Datasheets set a column of prose beside their table. Its lines fall between the table's and would tangle them. */
#include "ingest/tables/formats/word_layout.h"

#include <math.h>

#define WORDS_IN_PROSE 6 /* on one line */
#define WORDS_IN_FLOW 4
#define LEAST_LINES 4
#define MOST_STRETCHES 4000

/* Words that follow one another on a line. */
typedef struct {
    guint first, count;
    double left, right, top, bottom;
    gboolean level; /* another stretch is on exactly its line */
    gboolean flows; /* it starts in the middle of a sentence, as a table's labels do not */
    gboolean taken;
} Stretch;

static GArray *find_stretches(const GArray *words) {
    GArray *stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    for (guint i = 0; i < words->len; i++) {
        const PlacedWord *word = &g_array_index(words, PlacedWord, i);
        Stretch *last = i ? &g_array_index(stretches, Stretch, stretches->len - 1) : NULL;
        if (last && word->top < last->bottom && word->bottom > last->top && word->left >= last->left &&
            word->left - last->right < LAYOUT_COLUMN_GAP * (last->bottom - last->top)) {
            last->count++;
            last->right = word->right;
            last->flows =
                last->count >= WORDS_IN_FLOW && g_ascii_islower(*g_array_index(words, PlacedWord, last->first).text);
        } else {
            g_array_append_vals(stretches, &(Stretch){i, 1, word->left, word->right, word->top, word->bottom}, 1);
        }
    }
    return stretches;
}

static int by_top(const void *a, const void *b) {
    double difference = ((const Stretch *)a)->top - ((const Stretch *)b)->top;
    return (difference > 0) - (difference < 0);
}

/* The stretches that continue downwards from `start` at its margin, until they turn into a table's labels. */
static GPtrArray *follow_margin(Stretch *start, const Stretch *end) {
    GPtrArray *run = g_ptr_array_new();
    double height = start->bottom - start->top, bottom = start->bottom;
    guint labels = 0;
    for (Stretch *next = start; next < end && next->top - bottom < 3 * height && labels < 3; next++) {
        if (next->taken || fabs(next->left - start->left) > 2 * height)
            continue;
        labels = next->level && !next->flows && next->count < WORDS_IN_PROSE ? labels + 1 : 0;
        bottom = next->bottom;
        g_ptr_array_add(run, next);
    }
    g_ptr_array_set_size(run, (int)(run->len - labels));
    return run;
}

static gboolean is_side_prose(const GPtrArray *run, const Stretch *all, const Stretch *end) {
    guint sentences = 0, level = 0, beside = 0;
    double left = INFINITY, right = -INFINITY;
    for (guint i = 0; i < run->len; i++) {
        const Stretch *line = run->pdata[i];
        sentences += line->count >= WORDS_IN_PROSE || line->flows;
        level += line->level && !line->flows;
        left = MIN(left, line->left);
        right = MAX(right, line->right);
    }
    if (run->len < LEAST_LINES || 2 * sentences < run->len || 2 * level > run->len)
        return FALSE;
    const Stretch *first = run->pdata[0], *last = run->pdata[run->len - 1];
    for (const Stretch *other = all; other < end; other++)
        beside +=
            other->bottom > first->top && other->top < last->bottom && (other->left > right || other->right < left);
    return beside >= LEAST_LINES;
}

GArray *layout_take_side_prose(GArray *words) {
    GArray *prose = g_array_new(FALSE, FALSE, sizeof(PlacedWord));
    g_autoptr(GArray) stretches = find_stretches(words);
    if (!stretches->len || stretches->len > MOST_STRETCHES)
        return prose;
    g_array_sort(stretches, by_top);
    Stretch *all = &g_array_index(stretches, Stretch, 0), *end = all + stretches->len;
    for (Stretch *next = all + 1; next < end; next++)
        if (fabs(next->bottom - next[-1].bottom) < 0.1 * (next->bottom - next->top))
            next->level = next[-1].level = TRUE;
    g_autoptr(GArray) given = g_array_copy(words);
    g_array_set_size(words, 0);
    for (Stretch *start = all; start < end; start++) {
        g_autoptr(GPtrArray) run =
            !start->taken && (start->count >= WORDS_IN_PROSE || start->flows) ? follow_margin(start, end) : NULL;
        guint taken = run && is_side_prose(run, all, end) ? run->len : 0;
        for (guint i = 0; i < taken; i++)
            ((Stretch *)run->pdata[i])->taken = TRUE;
        g_array_append_vals(start->taken ? prose : words, &g_array_index(given, PlacedWord, start->first),
                            start->count);
    }
    return prose;
}
