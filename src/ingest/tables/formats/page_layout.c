#include "ingest/tables/formats/page_layout.h"

#include "ingest/tables/formats/word_layout.h"
#include "ingest/tables/specs/sheet_table.h"

#define MOST_SHEETS 8 /* on one page */

typedef enum { PART_ABOVE, PART_INSIDE, PART_AFTER } Part;

static void add_plain(TableFile *file, GArray *words, guint page) {
    g_autoptr(GArray) prose = layout_take_side_prose(words);
    layout_page(file, words, page);
    layout_page(file, prose, page);
}

/* Moves the words above the frame to `above`, and leaves in `words` those beside and below it. */
static void part_words(GArray *words, const GArray *snippets, const Frame *frame, GArray *above) {
    g_autofree Part *parts = g_new0(Part, words->len);
    for (guint i = 0; i < snippets->len; i++) {
        const Snippet *snippet = &g_array_index(snippets, Snippet, i);
        gboolean is_above = snippet->top < frame->top && (snippet->left < frame->columns[frame->count - 1].right ||
                                                          snippet->top < frame->top - 4 * frame->height);
        for (guint k = 0; k < snippet->count; k++)
            parts[snippet->first + k] = frame_holds(frame, snippet) ? PART_INSIDE : is_above ? PART_ABOVE : PART_AFTER;
    }
    guint kept = 0;
    for (guint i = 0; i < words->len; i++) {
        if (parts[i] == PART_ABOVE)
            g_array_append_val(above, g_array_index(words, PlacedWord, i));
        else if (parts[i] == PART_AFTER)
            g_array_index(words, PlacedWord, kept++) = g_array_index(words, PlacedWord, i);
    }
    g_array_set_size(words, kept);
}

void page_layout_add(TableFile *file, GArray *words, guint page) {
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    for (guint sheets = 0; sheets < MOST_SHEETS; sheets++) {
        g_autoptr(GArray) snippets = snippets_find(words, strings);
        Frame frame;
        if (!frame_find(snippets, &frame))
            break;
        g_autoptr(GArray) above = g_array_new(FALSE, FALSE, sizeof(PlacedWord));
        part_words(words, snippets, &frame, above);
        add_plain(file, above, page);
        sheet_table_add(file, snippets, &frame, page);
    }
    add_plain(file, words, page);
}
