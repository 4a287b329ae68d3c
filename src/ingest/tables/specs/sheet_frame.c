#include "ingest/tables/specs/sheet_frame.h"

#include "base/text.h"
#include "ingest/tables/headings/grid.h"
#include "ingest/tables/specs/label.h"

#include <math.h>
#include <string.h>

#define LEAST_ROWS 2
#define MOST_SNIPPETS 1500
#define MOST_LABEL_WORDS 10
#define WORDS_IN_SENTENCE 7
/* These are in heights of a line. */
#define WIDEST_ROW_GAP 2.6
#define LARGER_TYPE 1.22

/* A label with the figures beside it. */
typedef struct {
    const Snippet *label;
    const Snippet *figures[FRAME_MOST_COLUMNS - 1];
    guint count;
} Row;

static double height(const Snippet *snippet) {
    return snippet->bottom - snippet->top;
}

static double letter_width(const PlacedWord *word) {
    return (word->right - word->left) / (double)MAX(g_utf8_strlen(word->text, -1), 1);
}

static gboolean is_next_word(const Snippet *snippet, const PlacedWord *word) {
    double space = 1.2 * MIN(letter_width(word), letter_width(word - 1));
    /* Two narrow columns may be parted by little more than a space. */
    double gap = word->left - snippet->right;
    if (snippet->count > 1 && g_ascii_isdigit(*word->text) && gap > 0.3 * height(snippet) &&
        gap > 1.7 * (word[-1].left - word[-2].right) && word[-1].left - word[-2].right > 0.1 * height(snippet))
        return FALSE;
    double overlap = MIN(word->bottom, snippet->bottom) - MAX(word->top, snippet->top);
    return overlap > 0.3 * MIN(word->bottom - word->top, height(snippet)) && word->left >= word[-1].left &&
           gap < CLAMP(space, 0.45 * height(snippet), 0.8 * height(snippet));
}

static int by_top(const void *a, const void *b) {
    double difference = ((const Snippet *)a)->top - ((const Snippet *)b)->top;
    return (difference > 0) - (difference < 0);
}

GArray *snippets_find(const GArray *words, GStringChunk *strings) {
    GArray *snippets = g_array_new(FALSE, FALSE, sizeof(Snippet));
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < words->len;) {
        const PlacedWord *word = &g_array_index(words, PlacedWord, i);
        Snippet snippet = {NULL, i, 1, word->left, word->top, word->right, word->bottom};
        g_string_assign(text, word->text);
        for (i++, word++; i < words->len && is_next_word(&snippet, word); i++, word++, snippet.count++) {
            g_string_append_printf(text, " %s", word->text);
            snippet.right = MAX(snippet.right, word->right);
        }
        snippet.text = g_string_chunk_insert(strings, text->str);
        g_array_append_val(snippets, snippet);
    }
    g_array_sort(snippets, by_top);
    return snippets;
}

static double rise(const Snippet *one, const Snippet *other) {
    return fabs(one->top + one->bottom - other->top - other->bottom) / 2 / MAX(height(one), height(other));
}

gboolean snippets_are_level(const Snippet *one, const Snippet *other) {
    return rise(one, other) < 0.3;
}

static gboolean is_label(const Snippet *snippet) {
    return snippet->count <= MOST_LABEL_WORDS && g_ascii_isalpha(*snippet->text) &&
           (spec_label_has_format(snippet->text) ||
            words_find(snippet->text, "memory vram hbm bandwidth tdp tbp power thermal performance tensor"));
}

static gboolean is_figure(const Snippet *snippet) {
    return cell_starts_with_number(&(Cell){snippet->text}) || cell_is_blank(&(Cell){snippet->text});
}

/* That of the unit after a figure's number, which may be glued to it. */
static Dimension dimension_of(const Snippet *figure) {
    const char *text = cell_skip_hedge(figure->text);
    return measure_of(text + strspn(text, "0123456789.,- ")).dimension;
}

/* The nearest snippet to the right of `from` that is no more than `most_rise` lines above or below it; or NULL. */
static const Snippet *next_right(const GArray *snippets, const Snippet *from, double most_rise) {
    const Snippet *best = NULL;
    for (guint i = 0; i < snippets->len; i++) {
        const Snippet *other = &g_array_index(snippets, Snippet, i);
        if (other->left <= from->right || rise(from, other) > most_rise)
            continue;
        gboolean is_stacked = best && other->left < best->right && best->left < other->right;
        best = !best || (is_stacked ? rise(from, other) < rise(from, best) - 0.1 : other->left < best->left) ? other
                                                                                                             : best;
    }
    return best;
}

/* A row's figures are of one kind, so the "8X" on the axis of a chart beside it is not among them. */
static Row read_row(const GArray *snippets, const Snippet *label) {
    Row row = {label};
    const Snippet *model = NULL;
    for (const Snippet *next = next_right(snippets, label, 0.7);
         next && row.count < G_N_ELEMENTS(row.figures) && is_figure(next); next = next_right(snippets, next, 0.7)) {
        gboolean is_blank = cell_is_blank(&(Cell){next->text});
        if (!is_blank && ((model && dimension_of(next) != dimension_of(model)) ||
                          g_ascii_strcasecmp(next->text + strspn(next->text, "0123456789.,"), "x") == 0))
            break;
        model = model || is_blank ? model : next;
        row.figures[row.count++] = next;
    }
    row.count = model ? row.count : 0;
    return row;
}

static gboolean is_rating(const Row *row) {
    return row->count && !strpbrk(row->figures[0]->text, "$%") &&
           (dimension_of(row->figures[0]) > DIMENSION_TIME || measure_of(row->label->text).dimension > DIMENSION_TIME ||
            spec_label_has_format(row->label->text));
}

static gboolean is_in_line_with(const Snippet *one, const Snippet *other) {
    return fabs(one->left - other->left) < 1.5 * height(one) ||
           fabs(one->left + one->right - other->left - other->right) < height(one);
}

static void widen(Extent *extent, const Snippet *snippet) {
    *extent = (Extent){MIN(extent->left, snippet->left), MAX(extent->right, snippet->right)};
}

/* The table has as many devices as the most figures that two rows have. */
static void place_columns(Frame *frame, const GPtrArray *rows) {
    guint tally[FRAME_MOST_COLUMNS + 1] = {0}, devices = FRAME_MOST_COLUMNS - 1;
    for (guint i = 0; i < rows->len; i++)
        tally[((const Row *)rows->pdata[i])->count]++;
    for (guint at_least = tally[devices]; devices > 1 && (at_least < 2 || !tally[devices]);)
        at_least += tally[--devices];
    frame->count = devices + 1;
    for (guint i = 0; i < frame->count; i++)
        frame->columns[i] = (Extent){INFINITY, -INFINITY};
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        widen(&frame->columns[0], row->label);
        for (guint k = 0; k < devices && row->count >= devices; k++)
            widen(&frame->columns[k + 1], row->figures[k]);
    }
}

static gboolean is_within_sides(const Frame *frame, const Snippet *snippet) {
    return snippet->right > frame->columns[0].left && snippet->left < frame->columns[frame->count - 1].right;
}

gboolean frame_holds(const Frame *frame, const Snippet *snippet) {
    return is_within_sides(frame, snippet) && snippet->top >= frame->top && snippet->top <= frame->bottom &&
           snippet->left > frame->columns[0].left - 4 * frame->height;
}

/* A title, a sentence or a footnote. */
static gboolean ends_table(const Frame *frame, const Snippet *snippet) {
    gboolean starts_at_labels = snippet->left < frame->columns[0].right;
    return height(snippet) > LARGER_TYPE * frame->height + (starts_at_labels ? 0 : 0.3 * frame->height) ||
           (starts_at_labels && (*snippet->text == '*' || g_str_has_prefix(snippet->text, "Table ") ||
                                 (snippet->count >= WORDS_IN_SENTENCE && snippet->right > frame->columns[1].left)));
}

/* Takes in the lines above or below the frame for as long as they look like rows. Returns the one that does not. */
static const Snippet *extend(Frame *frame, const GArray *snippets, const Snippet *from, int step) {
    const Snippet *all = &g_array_index(snippets, Snippet, 0), *last = from;
    for (gssize i = from - all + step; i >= 0 && i < (gssize)snippets->len; i += step) {
        if (!is_within_sides(frame, &all[i]))
            continue;
        double gap = step > 0 ? all[i].top - last->bottom : last->top - all[i].bottom;
        if (gap > WIDEST_ROW_GAP * frame->height)
            return NULL;
        if (ends_table(frame, &all[i]) && !snippets_are_level(&all[i], from)) {
            /* The rest of its line goes with it, as the words of a caption do with "Table 2." */
            if (step < 0 && snippets_are_level(&all[i], last))
                frame->top = all[i].top + frame->height / 2;
            return &all[i];
        }
        last = &all[i];
        frame->top = MIN(frame->top, last->top);
        frame->bottom = MAX(frame->bottom, last->top);
    }
    return NULL;
}

static gboolean frame_from(const GArray *snippets, const GArray *rows, guint first, Frame *frame) {
    const Row *top = &g_array_index(rows, Row, first);
    *frame =
        (Frame){{{top->label->left, top->label->right}, {top->figures[0]->left, top->figures[top->count - 1]->right}},
                2,
                top->label->top,
                top->label->top,
                height(top->label)};
    extend(frame, snippets, top->label, 1);
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    for (guint i = first; i < rows->len; i++) {
        Row *row = &g_array_index(rows, Row, i);
        if (row->label->top <= frame->bottom && is_in_line_with(top->label, row->label))
            g_ptr_array_add(own, row);
    }
    if (own->len < LEAST_ROWS)
        return FALSE;
    place_columns(frame, own);
    frame->bottom = frame->top;
    extend(frame, snippets, ((const Row *)own->pdata[own->len - 1])->label, 1);
    frame->bottom = MAX(frame->bottom, ((const Row *)own->pdata[own->len - 1])->label->top);
    const Snippet *title = extend(frame, snippets, top->label, -1);
    frame->caption = title ? title->text : NULL;
    return TRUE;
}

gboolean frame_find(const GArray *snippets, Frame *frame) {
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    for (guint i = 0; i < snippets->len && snippets->len <= MOST_SNIPPETS; i++) {
        const Snippet *snippet = &g_array_index(snippets, Snippet, i);
        Row row = is_label(snippet) ? read_row(snippets, snippet) : (Row){0};
        if (is_rating(&row))
            g_array_append_val(rows, row);
    }
    for (guint i = 0; i + LEAST_ROWS <= rows->len; i++)
        if (frame_from(snippets, rows, i, frame))
            return TRUE;
    return FALSE;
}
