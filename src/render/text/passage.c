/* Breaks shaped text into lines, places its glyphs and paints them. */
#include "render/text/shaping.h"

/* A passage wrapped at its own measured width must keep its lines. */
#define WIDTH_SLACK 1e-4
#define SHORT_LINE_SHARE 0.16
/* From the middle of a line down to its baseline, in ems: capitals and digits sit centred. */
#define MIDDLE_TO_BASELINE 0.35

typedef struct {
    Typesetter *typesetter;
    const StyledText *parts;
    Shaped *shaped;
    Wrap wrap;
    Passage *passage;
} Wrapping;

/* Clusters `first` up to `end`. */
typedef struct {
    guint first, end;
    double width;
    gboolean cut;
} TextLine;

static const Cluster *cluster_at(const Shaped *shaped, guint index) {
    return &g_array_index(shaped->clusters, Cluster, index);
}

static double cluster_width(const Wrapping *wrapping, guint index) {
    const Cluster *cluster = cluster_at(wrapping->shaped, index);
    return cluster->advance * wrapping->parts[cluster->part].style.size;
}

/* Where the line after the one that starts at `first` starts. */
static guint find_line_end(const Wrapping *wrapping, guint first, double room, gboolean between_words) {
    double width = 0;
    for (guint i = first; i < wrapping->shaped->clusters->len; i++) {
        const Cluster *cluster = cluster_at(wrapping->shaped, i);
        if (cluster->new_line)
            return i + 1;
        width += cluster_width(wrapping, i);
        if (wrapping->wrap.width <= 0 || width <= room + WIDTH_SLACK || cluster->space || i == first)
            continue;
        if (between_words)
            shaped_find_breaks(wrapping->shaped);
        for (guint start = i; between_words && start > first; start--)
            if (cluster_at(wrapping->shaped, start)->may_start_line)
                return start;
        return i;
    }
    return wrapping->shaped->clusters->len;
}

static TextLine measure_line(const Wrapping *wrapping, guint first, guint end) {
    while (end > first && cluster_at(wrapping->shaped, end - 1)->space)
        end--;
    TextLine line = {first, end, 0, FALSE};
    for (guint i = first; i < end; i++)
        line.width += cluster_width(wrapping, i);
    return line;
}

/* The ellipsis that ends a line, in the style that the line starts with. */
static Wrapping ellipsis_for(const Wrapping *wrapping, guint first, StyledText *part) {
    *part = (StyledText){"…", wrapping->parts[cluster_at(wrapping->shaped, first)->part].style};
    return (Wrapping){wrapping->typesetter, part, shaped_get(wrapping->typesetter, part, 1), {0}, wrapping->passage};
}

static TextLine cut_line(const Wrapping *wrapping, guint first) {
    StyledText part;
    Wrapping ellipsis = ellipsis_for(wrapping, first, &part);
    double dots = cluster_width(&ellipsis, 0), room = wrapping->wrap.width - dots;
    TextLine line = measure_line(wrapping, first, find_line_end(wrapping, first, room, FALSE));
    if (wrapping->wrap.width > 0 && line.width > room + WIDTH_SLACK)
        line = measure_line(wrapping, first, first);
    line.width += dots;
    line.cut = TRUE;
    return line;
}

/* Brings a word down to join a last line that is very short, where the line above can spare it. */
static void fill_last_line(const Wrapping *wrapping, TextLine *above, TextLine *last) {
    if (last->cut || last->width > SHORT_LINE_SHARE * wrapping->wrap.width || last->end == last->first ||
        cluster_at(wrapping->shaped, last->first - 1)->new_line ||
        !cluster_at(wrapping->shaped, last->first)->may_start_line)
        return;
    for (guint start = above->end; start-- > above->first + 1;) {
        if (!cluster_at(wrapping->shaped, start)->may_start_line || !cluster_at(wrapping->shaped, start - 1)->space)
            continue;
        TextLine shorter = measure_line(wrapping, above->first, start),
                 longer = measure_line(wrapping, start, last->end);
        if (longer.width < shorter.width) {
            *above = shorter;
            *last = longer;
        }
        return;
    }
}

static GArray *break_lines(const Wrapping *wrapping) {
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(TextLine));
    guint count = wrapping->shaped->clusters->len, first = 0;
    do {
        guint next = find_line_end(wrapping, first, wrapping->wrap.width, TRUE);
        gboolean cut = next < count && lines->len + 1 == wrapping->wrap.max_lines;
        TextLine line = cut ? cut_line(wrapping, first) : measure_line(wrapping, first, next);
        g_array_append_val(lines, line);
        first = cut ? count : next;
    } while (first < count);
    if (lines->len > 1)
        fill_last_line(wrapping, &g_array_index(lines, TextLine, lines->len - 2),
                       &g_array_index(lines, TextLine, lines->len - 1));
    return lines;
}

/* A line's clusters from left to right, by rule L2 of Unicode's bidirectional algorithm. */
static guint *visual_order(const Shaped *shaped, const TextLine *line) {
    guint count = line->end - line->first, highest = 0;
    guint *order = g_new(guint, count + 1);
    for (guint i = 0; i < count; i++) {
        order[i] = line->first + i;
        highest = MAX(highest, cluster_at(shaped, order[i])->level);
    }
    for (guint level = highest; level > 0; level--)
        for (guint start = 0, end = 0; start < count; start = ++end) {
            while (end < count && cluster_at(shaped, order[end])->level >= level)
                end++;
            for (guint left = start, right = end; left + 1 < right; left++, right--) {
                guint held = order[left];
                order[left] = order[right - 1];
                order[right - 1] = held;
            }
        }
    return order;
}

static void place_cluster(const Wrapping *wrapping, guint index, gboolean new_run, double x, double baseline) {
    struct PassageGlyphs *placed = wrapping->passage->glyphs;
    const Cluster *cluster = cluster_at(wrapping->shaped, index);
    TextStyle style = wrapping->parts[cluster->part].style;
    if (new_run) {
        GlyphRun run = {cluster->face, style.size, style.colour, placed->line_ends->len, placed->glyphs->len, 0};
        g_array_append_val(placed->runs, run);
    }
    for (guint i = 0; i < cluster->glyph_count; i++) {
        const ShapedGlyph *glyph = &g_array_index(wrapping->shaped->glyphs, ShapedGlyph, cluster->first_glyph + i);
        PlacedGlyph put = {glyph->id, x + glyph->x * style.size, baseline + glyph->y * style.size,
                           i == 0 ? wrapping->shaped->text + cluster->start : NULL, cluster->length};
        g_array_append_val(placed->glyphs, put);
    }
    g_array_index(placed->runs, GlyphRun, placed->runs->len - 1).count += cluster->glyph_count;
}

static void set_line(const Wrapping *wrapping, const TextLine *line, double size_if_empty) {
    Passage *passage = wrapping->passage;
    double size = line->end > line->first ? 0 : size_if_empty;
    for (guint i = line->first; i < line->end; i++)
        size = MAX(size, wrapping->parts[cluster_at(wrapping->shaped, i)->part].style.size);
    double height = size * (wrapping->wrap.leading > 0 ? wrapping->wrap.leading : 1.2);
    double baseline = passage->height + height / 2 + MIDDLE_TO_BASELINE * size, spare = passage->width - line->width;
    double x = wrapping->wrap.align == ALIGN_RIGHT ? spare : wrapping->wrap.align == ALIGN_CENTRE ? spare / 2 : 0;
    g_autofree guint *order = visual_order(wrapping->shaped, line);
    const Cluster *before = NULL;
    for (guint i = 0; i < line->end - line->first; i++) {
        const Cluster *cluster = cluster_at(wrapping->shaped, order[i]);
        gboolean new_run = !before || before->face != cluster->face || before->part != cluster->part;
        place_cluster(wrapping, order[i], new_run, x, baseline);
        x += cluster_width(wrapping, order[i]);
        before = cluster;
    }
    if (line->cut) {
        StyledText part;
        Wrapping ellipsis = ellipsis_for(wrapping, line->first, &part);
        place_cluster(&ellipsis, 0, TRUE, x, baseline);
    } else if (before && line->end + 1 < wrapping->shaped->clusters->len &&
               cluster_at(wrapping->shaped, line->end)->space) {
        /* It hangs past the line, unseen, so that the words stay apart when they are read out or copied. */
        const Cluster *space = cluster_at(wrapping->shaped, line->end);
        place_cluster(wrapping, line->end, space->face != before->face, x, baseline);
    }
    passage->lines++;
    passage->height += height;
    g_array_append_val(passage->glyphs->line_ends, passage->height);
}

static Passage *passage_empty(guint expected_glyphs) {
    Passage *passage = g_atomic_rc_box_new0(Passage);
    passage->glyphs = g_new(struct PassageGlyphs, 1);
    passage->glyphs->runs = g_array_new(FALSE, FALSE, sizeof(GlyphRun));
    passage->glyphs->glyphs = g_array_sized_new(FALSE, FALSE, sizeof(PlacedGlyph), expected_glyphs);
    passage->glyphs->line_ends = g_array_new(FALSE, FALSE, sizeof(double));
    return passage;
}

Passage *passage_new(Typesetter *typesetter, const StyledText *parts, guint count, Wrap wrap) {
    Shaped *shaped = shaped_get(typesetter, parts, count);
    Wrapping wrapping = {typesetter, parts, shaped, wrap, passage_empty(shaped->glyphs->len)};
    g_autoptr(GArray) lines = break_lines(&wrapping);
    for (guint i = 0; i < lines->len; i++)
        wrapping.passage->width = MAX(wrapping.passage->width, g_array_index(lines, TextLine, i).width);
    for (guint i = 0; i < lines->len; i++)
        set_line(&wrapping, &g_array_index(lines, TextLine, i), count ? parts[0].style.size : 0);
    return wrapping.passage;
}

Passage *passage_plain(Typesetter *typesetter, const char *text, TextStyle style, Wrap wrap) {
    return passage_new(typesetter, &(StyledText){text, style}, 1, wrap);
}

TextWidths text_widths(Typesetter *typesetter, const StyledText *parts, guint count) {
    Wrapping wrapping = {typesetter, parts, shaped_get(typesetter, parts, count), {0}, NULL};
    shaped_find_breaks(wrapping.shaped);
    TextWidths widths = {0};
    double word = 0, line = 0;
    for (guint i = 0; i < wrapping.shaped->clusters->len; i++) {
        const Cluster *cluster = cluster_at(wrapping.shaped, i);
        word = (cluster->may_start_line ? 0 : word) + cluster_width(&wrapping, i);
        line = cluster->new_line ? 0 : line + cluster_width(&wrapping, i);
        if (!cluster->space)
            widths = (TextWidths){MAX(widths.word, word), MAX(widths.line, line)};
    }
    return widths;
}

double passage_line_top(const Passage *passage, guint line) {
    return line == 0 ? 0 : g_array_index(passage->glyphs->line_ends, double, line - 1);
}

Passage *passage_slice(const Passage *passage, guint first_line, guint count) {
    Passage *slice = passage_empty(0);
    double top = passage_line_top(passage, first_line);
    for (guint i = 0; i < passage->glyphs->runs->len; i++) {
        GlyphRun run = g_array_index(passage->glyphs->runs, GlyphRun, i);
        if (run.line < first_line || run.line >= first_line + count)
            continue;
        for (guint n = 0; n < run.count; n++) {
            PlacedGlyph glyph = g_array_index(passage->glyphs->glyphs, PlacedGlyph, run.first + n);
            glyph.y -= top;
            g_array_append_val(slice->glyphs->glyphs, glyph);
        }
        run.line -= first_line;
        run.first = slice->glyphs->glyphs->len - run.count;
        g_array_append_val(slice->glyphs->runs, run);
    }
    for (; slice->lines < count; slice->lines++) {
        slice->height = passage_line_top(passage, first_line + slice->lines + 1) - top;
        g_array_append_val(slice->glyphs->line_ends, slice->height);
    }
    slice->width = passage->width;
    return slice;
}

Passage *passage_ref(Passage *passage) {
    return g_atomic_rc_box_acquire(passage);
}

static void passage_clear(void *data) {
    Passage *passage = data;
    g_array_unref(passage->glyphs->runs);
    g_array_unref(passage->glyphs->glyphs);
    g_array_unref(passage->glyphs->line_ends);
    g_free(passage->glyphs);
}

void passage_unref(Passage *passage) {
    g_atomic_rc_box_release_full(passage, passage_clear);
}

void face_select(const Face *face, double size, cairo_t *cairo) {
    cairo_font_options_t *options = unhinted_options_new();
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    cairo_matrix_t matrix = face->slant;
    cairo_matrix_scale(&matrix, size, size);
    cairo_set_font_face(cairo, face->cairo_face);
    cairo_set_font_matrix(cairo, &matrix);
}

static cairo_glyph_t *cairo_glyphs_of(const Passage *passage, const GlyphRun *run) {
    cairo_glyph_t *glyphs = g_new(cairo_glyph_t, run->count);
    for (guint i = 0; i < run->count; i++) {
        const PlacedGlyph *glyph = &g_array_index(passage->glyphs->glyphs, PlacedGlyph, run->first + i);
        glyphs[i] = (cairo_glyph_t){glyph->id, glyph->x, glyph->y};
    }
    return glyphs;
}

void passage_paint(const Passage *passage, cairo_t *cairo) {
    cairo_save(cairo);
    for (guint i = 0; i < passage->glyphs->runs->len; i++) {
        const GlyphRun *run = &g_array_index(passage->glyphs->runs, GlyphRun, i);
        if (run->colour.alpha <= 0 || run->size <= 0)
            continue;
        g_autofree cairo_glyph_t *glyphs = cairo_glyphs_of(passage, run);
        face_select(run->face, run->size, cairo);
        cairo_set_source_rgba(cairo, run->colour.red, run->colour.green, run->colour.blue, run->colour.alpha);
        cairo_show_glyphs(cairo, glyphs, run->count);
    }
    cairo_restore(cairo);
}
