/* Moves peaks under headings that name their precision. */
#include "ingest/tables/specs/peaks.h"

#include "base/text.h"
#include "ingest/tables/devices.h"
#include "ingest/tables/headings/grid.h"
#include "ingest/tables/specs/footnote.h"

#include <string.h>

#define MOST_ROWS 500
#define MOST_COLUMNS 30
#define MOST_TITLE_ROWS 6
#define MOST_PEAKS 12
#define NO_COLUMN G_MAXUINT
#define PRECISION "(?:(?:NV|MX)?FP|BF|TF|INT)[0-9]{1,2}"

typedef struct {
    guint row; /* of the headings */
    guint width;
    guint name, precision, sparsity;
    guint32 peaks; /* a bit for each column */
} Columns;

static void clear(TableFile *file, Table *table, guint row, guint column) {
    table_put(file, table, row, column, (Cell){""});
}

static gboolean is_peak_heading(const char *text) {
    g_autofree char *named = g_strconcat("BF16 ", text, NULL);
    return *text && !heading_read(TOPIC_SPECS, text).key &&
           text_is(heading_read(TOPIC_SPECS, named).name, "dense_bf16_tflops") &&
           (measure_of(text).dimension == DIMENSION_FLOPS || words_find(text, "peak dense sparse performance"));
}

/* Results have a precision and a rate too, so something must say that these are rated peaks. */
static gboolean find_columns(const Table *table, Columns *columns) {
    gboolean is_rated = FALSE;
    for (guint i = 0; i < columns->width && columns->precision == NO_COLUMN; i++) {
        const char *text = table_cell(table, columns->row, i)->text;
        if (words_find(text, "precision dtype type format datatype") &&
            text_is(heading_read(TOPIC_RUNS, text).name, "precision"))
            columns->precision = i;
    }
    for (guint i = 0; i < columns->width && columns->precision != NO_COLUMN; i++) {
        const char *text = table_cell(table, columns->row, i)->text;
        const char *key = heading_read(TOPIC_SPECS, text).name, *of_run = heading_read(TOPIC_RUNS, text).name;
        if (i == columns->precision)
            continue;
        if (g_ascii_strcasecmp(text, "sparsity") == 0)
            columns->sparsity = i;
        else if (is_peak_heading(text))
            columns->peaks |= 1U << i;
        else if (text_is(key, "name") && columns->name == NO_COLUMN)
            columns->name = i;
        else if (text_is(key, "name") || (!key && of_run && !text_is(of_run, "note")))
            return FALSE;
        is_rated |= words_find(text, "peak dense sparse sparsity theoretical tdp") != NULL;
    }
    return is_rated && columns->peaks && columns->name != NO_COLUMN;
}

static void move_peak(TableFile *file, Table *table, const Columns *columns, guint row, guint column, guint home) {
    Cell peak = *table_cell(table, row, column), heading = *table_cell(table, columns->row, column);
    const char *said = table_cell(table, row, columns->sparsity)->text;
    said = words_find(said, "no none false off") ? "dense" : words_find(said, "yes true on 4") ? "sparse" : said;
    g_autofree char *text = g_strjoin(" ", table_cell(table, row, columns->precision)->text, heading.text, said, NULL);
    heading.text = g_strstrip(text);
    guint target = columns->width;
    while (target < table->columns && (!text_is(table_cell(table, columns->row, target)->text, heading.text) ||
                                       *table_cell(table, home, target)->text))
        target++;
    table_put(file, table, columns->row, target, heading);
    table_put(file, table, home, target, peak);
}

static gboolean is_moved(const Columns *columns, guint column) {
    return columns->peaks & 1U << column || column == columns->precision || column == columns->sparsity;
}

/* Whether `row` only repeats, or leaves empty, what `home` says of its device. */
static gboolean continues(const Table *table, const Columns *columns, guint home, guint row) {
    for (guint i = 0; i < columns->width; i++) {
        const char *text = table_cell(table, row, i)->text;
        if (!is_moved(columns, i) && *text && !text_is(text, table_cell(table, home, i)->text) &&
            heading_read(TOPIC_SPECS, table_cell(table, columns->row, i)->text).key)
            return FALSE;
    }
    return TRUE;
}

static void spread_rows(TableFile *file, Table *table, const Columns *columns) {
    guint home = 0;
    for (guint row = columns->row + 1; row < table->rows->len && !file->fault; row++) {
        if (!*table_cell(table, row, columns->precision)->text || table_cell(table, row, columns->precision)->spanned)
            continue;
        home = home && continues(table, columns, home, row) ? home : row;
        for (guint i = 0; i < columns->width; i++)
            if (columns->peaks & 1U << i && *table_cell(table, row, i)->text)
                move_peak(file, table, columns, row, i, home);
        for (guint i = 0; i < columns->width; i++)
            if (row != home || is_moved(columns, i))
                clear(file, table, row, i);
    }
    for (guint i = 0; i < columns->width; i++)
        if (is_moved(columns, i))
            clear(file, table, columns->row, i);
}

typedef struct {
    const char *precision, *text; /* interned */
} Peak;

static gboolean is_marked(const char *text) {
    g_autofree char *plain = footnote_strip(text);
    g_autofree char *squeezed = text_squeeze(text);
    return !text_is(plain, squeezed) || words_find(text, "dense sparse sparsity");
}

/* Cuts "72 PFLOPS FP8 and 144 PFLOPS FP4" or "FP8: 72 PFLOPS, FP4: 144 PFLOPS" into peaks. There are none unless each
 * figure has one precision, and a word or mark about sparsity is on all of them or on none. */
static guint cut_peaks(const char *text, Peak peaks[MOST_PEAKS]) {
    g_autoptr(GRegex) tokens = g_regex_new("\\b(" PRECISION "(?: ?/ ?" PRECISION ")*)|"
                                           "\\b[0-9][0-9.,]*(?: ?[|/] ?[0-9][0-9.,]*)? ?(?:[TPE]|tera|peta|exa)FLOP",
                                           G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int starts[MOST_PEAKS + 1];
    guint count = 0, marked = 0;
    gboolean named_first = FALSE;
    for (g_regex_match(tokens, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL), count++) {
        g_autofree char *precision = g_match_info_fetch(match, 1);
        gboolean is_name = precision && *precision;
        named_first = count ? named_first : is_name;
        if (count == 2 * MOST_PEAKS || (is_name == named_first) != (count % 2 == 0))
            return 0;
        if (count % 2 == 0)
            g_match_info_fetch_pos(match, 0, &starts[count / 2], NULL);
        if (is_name)
            peaks[count / 2].precision = intern(precision);
    }
    if (!count || count % 2 || words_find(text, "vector non"))
        return 0;
    count /= 2;
    starts[count] = (int)strlen(text);
    for (guint i = 0; i < count; i++) {
        peaks[i].text = text_intern("%.*s", starts[i + 1] - starts[i], text + starts[i]);
        marked += is_marked(peaks[i].text);
    }
    g_autofree char *before = g_strndup(text, starts[0]);
    gboolean is_clear = !is_marked(before) && !strpbrk(before, G_CSET_DIGITS) && !measure_of(before).scope;
    return is_clear && (!marked || marked == count) ? count : 0;
}

static gboolean is_performance_label(const char *text) {
    Words words;
    words_split(text, &words);
    for (guint i = 0; i < words.count; i++)
        if (!text_among(words.at[i].text,
                        "performance compute ai peak total tensor core dense sparse sparsity with tops"))
            return FALSE;
    return words_find(text, "performance compute") || (words_find(text, "ai") && words_find(text, "tops"));
}

/* "Tensor performance" may leave its precision to a footnote: "Effective FP8 TFLOPS using sparsity." */
static void name_from_note(TableFile *file, Table *table, guint row) {
    Cell label = *table_cell(table, row, 0);
    const char *note = footnote_notes(file, table, text_intern("%s %s", label.text, table_cell(table, row, 1)->text));
    const char *precision = note && words_find(label.text, "tensor ai") ? devices_precision(note) : NULL;
    if (!precision || !cell_starts_with_number(table_cell(table, row, 1)))
        return;
    label.text = text_intern("%s %s", precision, words_find(label.text, "tops") ? "Tensor TFLOPS" : label.text);
    table_put(file, table, row, 0, label);
    /* At a floating-point precision, "AI TOPS" are teraflops. */
    Cell rate = *table_cell(table, row, 1);
    g_autoptr(GString) text = g_string_new(rate.text);
    g_string_replace(text, "AI TOPS", "TFLOPS", 1);
    rate.text = text->str;
    table_put(file, table, row, 1, rate);
}

/* Adds a row under `row` for each precision in its cells. */
static void spread_cells(TableFile *file, Table *table, guint row) {
    guint end = row + 1;
    for (guint column = 1; column < table->columns; column++) {
        Cell cell = *table_cell(table, row, column);
        Peak peaks[MOST_PEAKS] = {0};
        guint count = cut_peaks(cell.text, peaks);
        for (guint i = 0; i < count; i++) {
            Cell label = *table_cell(table, row, 0);
            label.text = text_intern("%s (%s)", peaks[i].precision, label.text);
            guint target = row + 1;
            while (target < end && (!text_is(table_cell(table, target, 0)->text, label.text) ||
                                    *table_cell(table, target, column)->text))
                target++;
            if (target == end)
                g_ptr_array_insert(table->rows, (int)end++, g_array_new(FALSE, FALSE, sizeof(Cell)));
            cell.text = peaks[i].text;
            table_put(file, table, target, 0, label);
            table_put(file, table, target, column, cell);
        }
        if (count)
            clear(file, table, row, column);
    }
}

void peaks_spread(TableFile *file) {
    for (guint i = 0; i < file->tables->len; i++) {
        Table *table = file->tables->pdata[i];
        if (table->rows->len > MOST_ROWS || table->columns > MOST_COLUMNS)
            continue;
        for (guint row = 0; row < MIN(table->rows->len, MOST_TITLE_ROWS) && table->columns <= MOST_COLUMNS; row++) {
            Columns columns = {row, table->columns, NO_COLUMN, NO_COLUMN, NO_COLUMN, 0};
            if (find_columns(table, &columns))
                spread_rows(file, table, &columns);
        }
        for (guint row = 0; row < table->rows->len && !file->fault; row++) {
            if (!is_performance_label(table_cell(table, row, 0)->text))
                continue;
            spread_cells(file, table, row);
            name_from_note(file, table, row);
        }
    }
}
