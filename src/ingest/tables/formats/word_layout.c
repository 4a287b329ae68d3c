/* Words make lines, wide gaps cut lines into phrases, and phrases that stand over one another make columns. */
#include "ingest/tables/formats/word_layout.h"

#include "base/number.h"
#include "base/text.h"
#include "ingest/tables/formats/formats.h"

#include <math.h>
#include <string.h>

/* These are in heights of a line of text. */
#define SAME_LINE 0.45
#define TABLE_GAP 4.0

#define MOST_LONE_LINES 3 /* of one phrase each, inside a table */
#define MOST_COLUMNS 64

typedef struct {
    GString *text;
    double left, right;
} Phrase;

typedef struct {
    GArray *phrases; /* Phrase, from left to right */
    double top, bottom;
    guint number;
    gboolean is_apart; /* a table's caption, or the head or foot of a page: never a row */
} TextLine;

typedef struct {
    double left[MOST_COLUMNS], right[MOST_COLUMNS];
    gboolean flush_right[MOST_COLUMNS]; /* it has numbers, and they all end at one edge */
    guint count;
} Columns;

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

static int by_number(const void *a, const void *b) {
    return compare(*(const double *)a, *(const double *)b);
}

static double middle(const PlacedWord *word) {
    return (word->top + word->bottom) / 2;
}

static int by_height_on_page(const void *a, const void *b) {
    return compare(middle(a), middle(b));
}

static int by_left(const void *a, const void *b, void *data) {
    (void)data;
    return compare(((const PlacedWord *)a)->left, ((const PlacedWord *)b)->left);
}

static void clear_phrase(void *phrase) {
    g_string_free(((Phrase *)phrase)->text, TRUE);
}

static void clear_line(void *line) {
    g_array_unref(((TextLine *)line)->phrases);
}

static Phrase *phrase_at(const TextLine *line, guint index) {
    return &g_array_index(line->phrases, Phrase, index);
}

static double height(const TextLine *line) {
    return line->bottom - line->top;
}

static gboolean is_caption(const PlacedWord *words, guint count) {
    return count > 2 && text_among(words->text, "Table TABLE Figure FIGURE") && g_ascii_isdigit(*words[1].text) &&
           strpbrk(words[1].text, ".:");
}

/* What a browser prints at the edges of a page: its address, and "2 of 12". */
static gboolean is_page_edge(const PlacedWord *words, guint count) {
    return !words->line && (strstr(words[count - 1].text, "://") || strstr(words->text, "://") ||
                            (count > 2 && g_ascii_isdigit(*words->text) && text_is(words[1].text, "of")));
}

static TextLine make_line(PlacedWord *words, guint count) {
    qsort_r(words, count, sizeof *words, by_left, NULL);
    TextLine line = {g_array_new(FALSE, FALSE, sizeof(Phrase)), words->top, words->bottom, words->line,
                     is_caption(words, count)};
    g_array_set_clear_func(line.phrases, clear_phrase);
    for (guint i = 1; i < count; i++) {
        if (words[i].bottom - words[i].top > height(&line)) {
            line.top = words[i].top;
            line.bottom = words[i].bottom;
        }
    }
    for (guint i = 0; i < count; i++) {
        const PlacedWord *word = &words[i];
        if (!i || (!line.is_apart && word->left - words[i - 1].right > LAYOUT_COLUMN_GAP * height(&line)))
            g_array_append_vals(line.phrases, &(Phrase){g_string_new(NULL), word->left, word->right}, 1);
        Phrase *phrase = phrase_at(&line, line.phrases->len - 1);
        gboolean raised = word->bottom - word->top < 0.85 * height(&line) &&
                          word->bottom < line.bottom - 0.2 * height(&line) &&
                          !word->text[strspn(word->text, "0123456789,")];
        if (raised)
            table_append_raised(phrase->text, word->text);
        else
            g_string_append_printf(phrase->text, "%s%s", phrase->text->len ? " " : "", word->text);
        phrase->right = MAX(phrase->right, word->right);
    }
    return line;
}

static GArray *make_lines(GArray *words) {
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(TextLine));
    g_array_set_clear_func(lines, clear_line);
    g_array_sort(words, by_height_on_page);
    PlacedWord *all = &g_array_index(words, PlacedWord, 0);
    for (guint first = 0, end = 1; first < words->len; first = end++) {
        while (end < words->len &&
               middle(&all[end]) - middle(&all[first]) <= SAME_LINE * (all[end].bottom - all[end].top))
            end++;
        TextLine line = make_line(&all[first], end - first);
        line.is_apart |= (!first || end == words->len) && is_page_edge(&all[first], end - first);
        g_array_append_val(lines, line);
    }
    return lines;
}

/* A column is a stretch that over a quarter of the rows write in, so a few merged cells do not join two. */
static Columns find_columns(const TextLine *lines, guint count) {
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(double));
    guint rows = 0;
    for (const TextLine *line = lines; line < lines + count; line++) {
        rows += line->phrases->len > 1;
        for (guint i = 0; line->phrases->len > 1 && i < line->phrases->len; i++) {
            g_array_append_val(starts, phrase_at(line, i)->left);
            g_array_append_val(ends, phrase_at(line, i)->right);
        }
    }
    g_array_sort(starts, by_number);
    g_array_sort(ends, by_number);
    Columns columns = {0};
    guint enough = rows / 4 + 1;
    for (guint start = 0, end = 0; end < ends->len && columns.count < MOST_COLUMNS;) {
        if (start < starts->len && g_array_index(starts, double, start) <= g_array_index(ends, double, end)) {
            if (start + 1 - end == enough)
                columns.left[columns.count] = g_array_index(starts, double, start);
            start++;
        } else {
            if (start - end == enough)
                columns.right[columns.count++] = g_array_index(ends, double, end);
            end++;
        }
    }
    return columns;
}

static gboolean is_number(const Phrase *phrase) {
    TypedNumber number;
    return number_read(phrase->text->str, DECIMAL_POINT, &number) != NUMBER_INVALID;
}

/* The line's first phrase that overlaps the stretch from `left` to `right`; or NULL. */
static const Phrase *phrase_in(const TextLine *line, double left, double right) {
    for (guint i = 0; i < line->phrases->len; i++)
        if (phrase_at(line, i)->left <= right && phrase_at(line, i)->right >= left)
            return phrase_at(line, i);
    return NULL;
}

static gboolean is_flush_right(const TextLine *lines, guint count, double left, double right) {
    double edge = NAN;
    for (const TextLine *line = lines; line < lines + count; line++) {
        const Phrase *phrase = line->phrases->len > 1 ? phrase_in(line, left, right) : NULL;
        if (!phrase || !is_number(phrase))
            continue;
        if (fabs(phrase->right - edge) > 0.2 * height(line))
            return FALSE;
        edge = phrase->right;
    }
    return !isnan(edge);
}

/* Whether the column holds only text, and never on a line that the next column writes in. */
static gboolean is_text_of_next(const Columns *columns, guint index, const TextLine *lines, guint count) {
    for (const TextLine *line = lines; line < lines + count; line++) {
        const Phrase *own = phrase_in(line, columns->left[index], columns->right[index]);
        const Phrase *next = phrase_in(line, columns->right[index], columns->right[index + 1]);
        if (own && next == own && own < phrase_at(line, line->phrases->len - 1))
            next = own[1].left <= columns->right[index + 1] ? own + 1 : NULL;
        if (own && (is_number(own) || (next && next != own)))
            return FALSE;
    }
    return TRUE;
}

/* A spreadsheet prints text at the left of a cell and numbers at the right, so one column can look like two. */
static Columns join_alignments(const Columns *found, const TextLine *lines, guint count) {
    Columns joined = {0};
    for (guint i = 0; i < found->count; i++) {
        gboolean flush = is_flush_right(lines, count, found->left[i], found->right[i]);
        if (!flush || i < 2 || !is_text_of_next(found, i - 1, lines, count))
            joined.left[joined.count++] = found->left[i];
        joined.right[joined.count - 1] = found->right[i];
        joined.flush_right[joined.count - 1] = flush;
    }
    return joined;
}

/* Likewise the heading of such a column stands in the gap before it. Returns that column, or 0. */
static guint column_headed(const Columns *columns, const TextLine *line, guint index) {
    const Phrase *phrase = phrase_at(line, index);
    guint next = 0;
    while (next < columns->count && columns->right[next] < phrase->left)
        next++;
    if (!next || next == columns->count || !columns->flush_right[next] || is_number(phrase) ||
        phrase->right >= columns->left[next] ||
        (index + 1 < line->phrases->len && phrase[1].left <= columns->right[next]))
        return 0;
    double gap_left = phrase->left - columns->right[next - 1], gap_right = columns->left[next] - phrase->right;
    gboolean is_merged = next > 1 && gap_left > height(line) && fabs(gap_left - gap_right) < 2 * height(line) &&
                         !phrase_in(line, columns->left[next - 1], columns->right[next - 1]);
    return is_merged ? 0 : next;
}

/* A phrase takes the columns that it overlaps. One in the middle between two columns of values belongs to both. */
static gboolean find_span(const Columns *columns, const Phrase *phrase, guint *first, guint *last) {
    guint before = 0;
    while (before < columns->count && columns->right[before] < phrase->left)
        before++;
    guint reached = before;
    while (reached < columns->count && columns->left[reached] <= phrase->right)
        reached++;
    *first = before;
    *last = reached > before ? reached - 1 : before;
    if (reached > before)
        return TRUE;
    if (before < 2 || before == columns->count)
        return FALSE;
    *first = before - 1;
    double gap_left = phrase->left - columns->right[*first], gap_right = columns->left[*last] - phrase->right;
    return fabs(gap_left - gap_right) < 0.5 * (columns->left[*last] - columns->right[*first]);
}

static void put_line(TableFile *file, Table *table, guint row, const TextLine *line, const Columns *columns) {
    for (guint i = 0; i < line->phrases->len; i++) {
        guint first = column_headed(columns, line, i), last = first;
        if (!first && !find_span(columns, phrase_at(line, i), &first, &last)) {
            /* It stands under no column, as in one that is mostly empty: kept apart, so that it is not misread. */
            first = last = columns->count + MIN(last, columns->count);
        }
        g_autofree char *text =
            g_strjoin(" ", table_cell(table, row, first)->text, phrase_at(line, i)->text->str, NULL);
        table_put(file, table, row, first, (Cell){.text = text, .line = line->number});
        table_merge(file, table, row, first, row, last);
    }
}

static gboolean starts_row(const TextLine *line, const Columns *columns) {
    return line->phrases->len > 1 && phrase_at(line, 0)->left <= columns->right[0];
}

/* An item of a list within a cell, or the line that leads to one. */
static gboolean is_of_list(const char *text) {
    return g_str_has_prefix(text, "•") || g_str_has_suffix(text, ":");
}

/* Lines of one wrapped cell are closer than rows are. Where all are as close, the wording has to show it. */
static gboolean continues(const TextLine *line, const Columns *columns, double widest_gap) {
    double gap = line->top - line[-1].bottom;
    if (line->phrases->len == 1 && phrase_at(line, 0)->left > columns->right[0] && gap < height(line) &&
        is_of_list(phrase_at(line, 0)->text->str))
        return TRUE;
    if (gap > 0.5 * height(line) ||
        (starts_row(line, columns) && starts_row(line - 1, columns) && gap > 0.5 * widest_gap))
        return FALSE;
    const char *text = phrase_at(line, 0)->text->str;
    return gap < widest_gap - 0.2 * height(line) ||
           (line->phrases->len == 1 && (*text == '(' || g_ascii_islower(*text)));
}

/* The usual gap above a row. */
static double row_gap(const TextLine *lines, guint count, const Columns *columns) {
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 1; i < count; i++) {
        double gap = lines[i].top - lines[i - 1].bottom;
        if (starts_row(&lines[i], columns))
            g_array_append_val(gaps, gap);
    }
    g_array_sort(gaps, by_number);
    return gaps->len ? g_array_index(gaps, double, gaps->len / 2) : 0;
}

static void add_prose(TableFile *file, const TextLine *line) {
    for (guint i = 0; i < line->phrases->len; i++)
        table_file_add_prose(file, phrase_at(line, i)->text->str);
}

static void add_table(TableFile *file, const TextLine *lines, guint count, guint page) {
    Columns found = find_columns(lines, count), columns = join_alignments(&found, lines, count);
    double gap = row_gap(lines, count, &columns);
    Table *table = table_file_add(file);
    table->place.page = page;
    guint row = 0;
    for (guint i = 0; i < count && !file->fault; i++) {
        row += i && !continues(&lines[i], &columns, gap);
        put_line(file, table, row, &lines[i], &columns);
        add_prose(file, &lines[i]);
    }
}

/* Past the last line of the table that starts at `first`. A wide gap, a larger heading or a paragraph ends it. */
static guint table_end(const TextLine *lines, guint first, guint count) {
    guint end = first + 1;
    for (guint i = end; i < count && i - end <= MOST_LONE_LINES; i++) {
        double gap = lines[i].top - lines[i - 1].bottom;
        if (lines[i].is_apart || gap > TABLE_GAP * height(&lines[i]) ||
            height(&lines[i]) > 1.2 * height(&lines[end - 1]))
            break;
        /* Cells that are centred in a tall row make lines that overlap. */
        if (lines[i].phrases->len > 1 || gap < -0.2 * height(&lines[i]) || (i == end && gap < 0.4 * height(&lines[i])))
            end = i + 1;
    }
    return end;
}

/* A table's last row may stand alone on the next page: a label, and a figure with a unit for each of its columns. */
static gboolean is_last_row(const TableFile *file, const TextLine *line, guint page) {
    const Table *table = file->tables->len ? file->tables->pdata[file->tables->len - 1] : NULL;
    if (!table || table->place.page + 1 != page || table->columns != line->phrases->len || table->columns < 2)
        return FALSE;
    for (guint i = 1; i < line->phrases->len; i++)
        if (!g_regex_match_simple("^(up to )?\\d[\\d.,-]* ?(k?w|watts|[gt]b)\\b",
                                  g_array_index(line->phrases, Phrase, i).text->str, G_REGEX_CASELESS, 0))
            return FALSE;
    return TRUE;
}

void layout_page(TableFile *file, GArray *words, guint page) {
    if (!words->len)
        return;
    g_autoptr(GArray) made = make_lines(words);
    const TextLine *lines = &g_array_index(made, TextLine, 0);
    for (guint first = 0, end; first < made->len && !file->fault; first = end) {
        end = lines[first].phrases->len > 1 && !lines[first].is_apart ? table_end(lines, first, made->len) : first + 1;
        if (end - first > 1 || is_last_row(file, &lines[first], page))
            add_table(file, &lines[first], end - first, page);
        else
            add_prose(file, &lines[first]);
    }
}

void aligned_load(TableFile *file, const char *text) {
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(PlacedWord));
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    const char *next = text;
    for (guint number = 1; *next; number++) {
        g_autofree char *line = formats_next_line(&next);
        double left = 0;
        for (const char *at = line; line[strspn(line, " -=")] && *at;) {
            gsize spaces = strspn(at, " "), length = strcspn(at + spaces, " ");
            /* A character is half as wide as a line is high, so two spaces part two columns. */
            PlacedWord word = {g_string_chunk_insert_len(strings, at + spaces, (gssize)length),
                               left + 0.5 * (double)spaces,
                               1.5 * number,
                               0,
                               1.5 * number + 1,
                               number};
            left = word.right = word.left + 0.5 * (double)g_utf8_strlen(word.text, -1);
            if (length)
                g_array_append_val(words, word);
            at += spaces + length;
        }
    }
    table_file_keep_words(file, words, 0);
    layout_page(file, words, 0);
}
