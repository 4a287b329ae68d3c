#include "ingest/tables/quotes/paper.h"

#include "base/limits.h"
#include "base/text.h"
#include "ingest/proof/proof.h"
#include "ingest/tables/formats/word_layout.h"
#include "records/currency.h"

#include <math.h>
#include <string.h>

#define LINES_OF_A_CUT_PAPER 200
#define LONGEST_PHRASE 2000
/* In heights of a line. */
#define SAME_LINE 0.45

const PaperLine *paper_line(const Paper *paper, guint index) {
    return &g_array_index(paper->lines, PaperLine, index);
}

const char *paper_keep(Paper *paper, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(paper->strings, text);
}

static const char *cut_short(Paper *paper, const char *text) {
    if (strnlen(text, LONGEST_PHRASE) < LONGEST_PHRASE)
        return text;
    return g_string_chunk_insert_len(paper->strings, text, g_utf8_find_prev_char(text, text + LONGEST_PHRASE) - text);
}

/* The start of a file that is too long tells whether it is a quotation. */
static gboolean is_full(const Paper *paper) {
    return paper->is_cut && paper->lines->len >= LINES_OF_A_CUT_PAPER;
}

static void add_line(Paper *paper, Passage *phrases, guint count, const Table *table, guint row, double top) {
    if (!count || is_full(paper))
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        phrases[i].text = cut_short(paper, phrases[i].text);
        g_string_append(g_string_append(text, i ? "  " : ""), phrases[i].text);
    }
    PaperLine line = {g_string_chunk_insert(paper->strings, text->str),
                      g_memdup2(phrases, count * sizeof *phrases),
                      count,
                      phrases->place,
                      table,
                      row,
                      top};
    g_array_append_val(paper->lines, line);
}

static void add_table(Paper *paper, const Table *table) {
    for (guint row = 0; row < table->rows->len && !is_full(paper); row++) {
        Passage phrases[MOST_PHRASES];
        guint count = 0;
        for (guint column = 0; column < table->columns && count < MOST_PHRASES; column++) {
            const Cell *cell = table_cell(table, row, column);
            if (*cell->text && !cell->spanned)
                phrases[count++] =
                    (Passage){cell->text, column, column, table_place(table, cell), cell->currency, cell->exact};
        }
        add_line(paper, phrases, count, table, row, 0);
    }
}

static void add_tables_and_prose(Paper *paper) {
    const TableFile *file = paper->file;
    guint prose = 0;
    for (guint i = 0; i <= file->tables->len; i++) {
        const Table *table = i < file->tables->len ? file->tables->pdata[i] : NULL;
        for (; prose < (table ? table->prose_before : file->prose->len); prose++)
            add_line(paper,
                     &(Passage){file->prose->pdata[prose], .place = g_array_index(file->prose_places, Place, prose)}, 1,
                     NULL, 0, 0);
        if (table)
            add_table(paper, table);
    }
}

static double middle(const PlacedWord *word) {
    return (word->top + word->bottom) / 2;
}

static int by_height(const void *a, const void *b) {
    const PlacedWord *one = a, *other = b;
    if (one->page != other->page)
        return one->page < other->page ? -1 : 1;
    return (middle(one) > middle(other)) - (middle(one) < middle(other));
}

static int by_left(const void *a, const void *b) {
    const PlacedWord *one = a, *other = b;
    return (one->left > other->left) - (one->left < other->left);
}

static gboolean is_figure(const char *word) {
    TypedNumber number;
    return number_parse(word, DECIMAL_POINT, &number) != NUMBER_INVALID;
}

static gboolean is_sign(const char *word) {
    return !strpbrk(word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS) && currency_code(word);
}

/* Columns of figures can be as close as words are, and a currency's sign can stand far from its figure. */
static gboolean starts_phrase(const PlacedWord *word, const char *phrase) {
    const PlacedWord *before = word - 1;
    if (is_sign(phrase) && is_figure(word->text))
        return FALSE;
    if (word->left - before->right > LAYOUT_COLUMN_GAP * (word->bottom - word->top))
        return TRUE;
    return is_figure(phrase) && is_figure(word->text) && (strpbrk(phrase, ".,") || !g_ascii_isdigit(*word->text));
}

static void add_words(Paper *paper, PlacedWord *words, guint count) {
    qsort(words, count, sizeof *words, by_left);
    Passage phrases[MOST_PHRASES];
    guint made = 0;
    g_autoptr(GString) text = g_string_new(NULL);
    Place place = place_line(paper->file->file, words->line);
    place.page = words->page;
    double left = words->left;
    for (guint i = 0; i < count && made < MOST_PHRASES; i++) {
        g_string_append(g_string_append(text, text->len ? " " : ""), words[i].text);
        if (i + 1 < count && text->len < LONGEST_PHRASE && !starts_phrase(&words[i + 1], text->str))
            continue;
        phrases[made++] = (Passage){g_string_chunk_insert(paper->strings, text->str), left, words[i].right, place};
        g_string_truncate(text, 0);
        left = i + 1 < count ? words[i + 1].left : left;
    }
    add_line(paper, phrases, made, NULL, 0, middle(words));
}

static void add_pages(Paper *paper) {
    g_autoptr(GArray) sorted = g_array_copy(paper->file->words);
    g_array_sort(sorted, by_height);
    PlacedWord *words = &g_array_index(sorted, PlacedWord, 0);
    for (guint first = 0, end = 1; first < sorted->len && !is_full(paper); first = end++) {
        while (end < sorted->len && words[end].page == words[first].page &&
               middle(&words[end]) - middle(&words[first]) <= SAME_LINE * (words[end].bottom - words[end].top))
            end++;
        add_words(paper, &words[first], end - first);
    }
}

/* Most of the figures decide. Where none shows it, "229.500" in a file of semicolons or euros is in thousands. */
static DecimalMark find_mark(const Paper *paper) {
    int commas = 0;
    gboolean is_continental = paper->file->dialect == DIALECT_SEMICOLONS;
    for (guint i = 0; i < paper->lines->len; i++) {
        const PaperLine *line = paper_line(paper, i);
        for (const Passage *phrase = line->phrases; phrase < line->phrases + line->count; phrase++) {
            if (phrase->exact || !is_figure(phrase->text))
                continue;
            DecimalMark clue = number_clue(phrase->text);
            const char *point = strrchr(phrase->text, '.');
            gboolean is_line_number = point && strspn(point + 1, G_CSET_DIGITS) < 2;
            commas += clue == DECIMAL_COMMA ? 1 : clue == DECIMAL_POINT && !is_line_number ? -1 : 0;
            is_continental |= point && strstr(phrase->text, "€");
            commas -= clue == DECIMAL_UNKNOWN && strchr(phrase->text, ',') && !g_ascii_isdigit(*phrase->text);
        }
    }
    return commas > 0 || (!commas && is_continental) ? DECIMAL_COMMA : DECIMAL_POINT;
}

static gboolean is_too_long(const TableFile *file) {
    gsize lines = file->prose->len;
    for (guint i = 0; !file->words->len && i < file->tables->len; i++)
        lines += ((const Table *)file->tables->pdata[i])->rows->len;
    return lines > LIMIT_QUOTATION_LINES;
}

static void clear_line(void *line) {
    g_free(((PaperLine *)line)->phrases);
}

Paper *paper_new(const TableFile *file, const ReadOptions *options) {
    Paper *paper = g_new0(Paper, 1);
    *paper = (Paper){file, options, g_array_new(FALSE, FALSE, sizeof(PaperLine))};
    g_array_set_clear_func(paper->lines, clear_line);
    paper->strings = g_string_chunk_new(4096);
    paper->patterns = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_regex_unref);
    paper->is_cut = is_too_long(file);
    (file->words->len ? add_pages : add_tables_and_prose)(paper);
    paper->mark = find_mark(paper);
    return paper;
}

void paper_free(Paper *paper) {
    g_array_unref(paper->lines);
    g_string_chunk_free(paper->strings);
    g_hash_table_unref(paper->patterns);
    g_free(paper);
}

const GRegex *paper_pattern(Paper *paper, const char *pattern) {
    GRegex *regex = g_hash_table_lookup(paper->patterns, pattern);
    if (!regex) {
        regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
        g_hash_table_insert(paper->patterns, (char *)pattern, regex);
    }
    return regex;
}

gboolean paper_matches(Paper *paper, const char *pattern, const char *text) {
    return text && g_regex_match(paper_pattern(paper, pattern), text, 0, NULL);
}

const char *paper_capture(Paper *paper, const char *pattern, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!text || !g_regex_match(paper_pattern(paper, pattern), text, 0, &match))
        return NULL;
    for (int group = 1, start = 0, end = 0; g_match_info_fetch_pos(match, group, &start, &end); group++)
        if (end > start)
            return g_string_chunk_insert_len(paper->strings, text + start, end - start);
    return NULL;
}

/* "~$1,330" is 1,330, and "2 x 2,350 = 4,700" is 4,700. */
static const char *figure_in(const char *text) {
    const char *result = g_ascii_isdigit(*text) ? strstr(text, " = ") : NULL;
    text = result ? result + strlen(" = ") : text;
    return text + (*text == '~');
}

Numeral paper_number(const Paper *paper, const Passage *phrase) {
    TypedNumber typed;
    if (!phrase ||
        number_read(figure_in(phrase->text), phrase->exact ? DECIMAL_POINT : paper->mark, &typed) == NUMBER_INVALID)
        return NOT_PRINTED;
    Numeral number = {typed.value, typed.last_digit, phrase->place, typed.currency ? typed.currency : phrase->currency,
                      typed.rest,  typed.percent};
    if (text_among(typed.rest, "- CR")) {
        number.value = -number.value;
        number.rest = "";
    } else if (text_among(typed.rest, "T * ,- ,– .-")) {
        number.rest = "";
    }
    const char *mark = strpbrk(phrase->text, ".,");
    number.is_money = !number.percent && (number.currency || (mark && strspn(mark + 1, G_CSET_DIGITS) >= 2));
    return number;
}

gboolean is_printed(Numeral number) {
    return !isnan(number.value);
}

Fact *record_set_printed(Record *record, const char *key, Numeral number) {
    Fact *fact = record_set_number(record, key, number.value, number.place);
    if (fact)
        fact->last_digit = number.last_digit;
    return fact;
}

const Fact *paper_default(const Paper *paper, const char *key) {
    g_autofree char *name = g_strconcat("defaults.", key, NULL);
    return record_fact(paper->options->entry, name);
}

gboolean paper_is_declared(const Paper *paper) {
    return text_is(paper->options->as, "quote");
}

void paper_doubt(Reading *reading, Record *record, Place place, const char *keys, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    Evidence *doubt = proof_note(reading, EVIDENCE_DOUBT, record, place, "%s", text);
    doubt->advice = text_intern("%s%s", text_is(keys, CHECKED_BY_EYE) ? "Check the offer against the document. " : "",
                                proof_entry_advice(reading, keys));
}

const char *paper_show(double amount) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_autoptr(GString) text = g_string_new(g_ascii_formatd(digits, sizeof digits, "%.2f", fabs(amount)));
    for (gssize at = (gssize)text->len - 6; at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    if (g_str_has_suffix(text->str, ".00"))
        g_string_truncate(text, text->len - 3);
    return text_intern("%s%s", amount < 0 ? "-" : "", text->str);
}
