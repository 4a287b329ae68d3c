/* Footnote marks (stars, daggers, raised or bracketed numbers) and the notes they lead to. */
#include "ingest/tables/specs/footnote.h"

#include "base/text.h"
#include "ingest/tables/measure.h"

#include <string.h>

#define MARK_SIZE 8
#define LONGEST_CELL 20
#define MOST_LINES_SEARCHED 300

static Sparsity in_words(const char *text) {
    Words words;
    words_split(text, &words);
    Sparsity found = SPARSITY_UNSAID;
    for (guint i = 0; i < words.count; i++) {
        gboolean denied = (i && text_among(words.at[i - 1].text, "without no non o")) ||
                          (i > 1 && text_among(words.at[i - 2].text, "without"));
        if (g_str_has_prefix(words.at[i].text, "spars"))
            return denied ? SPARSITY_DENSE : found ? found : SPARSITY_SPARSE;
        if (text_is(words.at[i].text, "dense"))
            found = SPARSITY_DENSE;
    }
    return found;
}

/* Copies the mark at `at` as stars, a dagger or plain digits. Returns what follows it, or NULL if there is none. */
static const char *read_mark(const char *at, char mark[MARK_SIZE]) {
    gsize length = strspn(at, "*"), skipped = 0;
    if (g_str_has_prefix(at, "†") || g_str_has_prefix(at, "‡"))
        length = strlen("†");
    if (*at == '[' && g_ascii_isdigit(at[1]) && at[1 + strspn(at + 1, "0123456789")] == ']') {
        length = strspn(++at, "0123456789");
        skipped = 1;
    }
    g_strlcpy(mark, at, MIN(length + 1, MARK_SIZE));
    if (length)
        return at + length + skipped;
    for (int digit; length + 1 < MARK_SIZE && (digit = table_raised_digit(g_utf8_get_char(at))) >= 0;
         at = g_utf8_next_char(at))
        mark[length++] = (char)('0' + digit);
    mark[length] = '\0';
    return length ? at : NULL;
}

/* Where a note starts: a mark, or a number such as "2." or "(2)", at the start of a line or after a sentence. */
static const char *read_note_start(const char *line, const char *at, char mark[MARK_SIZE]) {
    if (at > line && at[-1] != ' ')
        return NULL;
    gboolean starts_sentence =
        at == line || (at - line > 1 && strchr(".|;", at[-2])) || (at - line > 2 && at[-2] == 'I' && at[-3] == ' ');
    const char *after = read_mark(at, mark);
    if (after || !starts_sentence)
        return after;
    at += *at == '(';
    gsize digits = strspn(at, "0123456789");
    g_strlcpy(mark, at, MIN(digits + 1, MARK_SIZE));
    at += digits + (at[digits] == '.' || at[digits] == ')');
    return digits && digits < 3 && *at == ' ' && g_ascii_isalpha(at[1]) ? at : NULL;
}

/* The note to `mark` in a line that may hold several, parted by bars or capital I's; or NULL. It may run on into the
 * `next` line, which may be NULL. */
static char *note_in(const char *line, const char *next, const char *mark) {
    char found[MARK_SIZE];
    line += g_str_has_prefix(line, "I ") || g_str_has_prefix(line, "| ") ? 2 : 0;
    if (!read_note_start(line, line, found) && !strstr(line, ". I ") && !strstr(line, ". | "))
        return NULL;
    const char *start = NULL;
    for (const char *at = line; *at;) {
        const char *after = read_note_start(line, at, found);
        if (after && start)
            return g_strndup(start, at - start);
        start = after && text_is(found, mark) ? after : start;
        at = after ? after : g_utf8_next_char(at);
    }
    if (!start || !next || g_str_has_suffix(line, ".") || !g_ascii_islower(*next))
        return g_strdup(start);
    return g_strdup_printf("%s %.*s", start, (int)strcspn(next, "."), next);
}

/* The lines that may hold a table's notes, nearest first: its own last rows, the prose after it, the prose before. */
static const char *nearby_line(const TableFile *file, const Table *table, guint index) {
    guint rows = MIN(table->rows->len, MOST_LINES_SEARCHED), prose = MIN(file->prose->len, MOST_LINES_SEARCHED);
    if (index < rows) {
        guint row = table->rows->len - rows + index;
        const Cell *second = table_cell(table, row, 1);
        gboolean is_alone = !*second->text || second->spanned || file->dialect == DIALECT_COMMAS;
        return is_alone ? table_cell(table, row, 0)->text : "";
    }
    return index - rows < prose ? file->prose->pdata[(table->prose_before + index - rows) % file->prose->len] : NULL;
}

/* A star and a space may only be the bullet of a list, and "2 NVDEC" a cell. Either counts if it speaks of sparsity. */
static char *find_note(const TableFile *file, const Table *table, const char *mark) {
    const char *line;
    for (guint i = 0; (line = nearby_line(file, table, i)); i++) {
        g_autofree char *note = note_in(line, nearby_line(file, table, i + 1), mark);
        gboolean may_be_bullet =
            (file->dialect == DIALECT_MARKDOWN || file->dialect == DIALECT_LABELLED) && g_str_has_prefix(line, "* ");
        gboolean may_be_cell = g_ascii_isdigit(*line) && line[strspn(line, G_CSET_DIGITS)] == ' ' &&
                               strlen(line) < LONGEST_CELL && !strchr(line, '.');
        if (note && (in_words(note) || !(may_be_bullet || may_be_cell)))
            return g_steal_pointer(&note);
    }
    return NULL;
}

static Sparsity in_note(const TableFile *file, const Table *table, const char *mark) {
    g_autofree char *note = find_note(file, table, mark);
    return note ? in_words(note) : text_is(mark, "*") ? SPARSITY_STARRED : SPARSITY_UNSAID;
}

const char *footnote_notes(const TableFile *file, const Table *table, const char *text) {
    const char *notes = "";
    for (const char *at = text; *at;) {
        char mark[MARK_SIZE];
        const char *after = read_mark(at, mark);
        g_autofree char *note = after ? find_note(file, table, mark) : NULL;
        if (after && !note)
            return NULL;
        notes = note ? text_intern("%s %s", notes, note) : notes;
        at = after ? after : g_utf8_next_char(at);
    }
    return notes;
}

Sparsity footnote_sparsity(const TableFile *file, const Table *table, const char *text) {
    Sparsity found = in_words(text);
    for (const char *at = text; *at && !found;) {
        char mark[MARK_SIZE];
        const char *after = read_mark(at, mark);
        found = after ? in_note(file, table, mark) : SPARSITY_UNSAID;
        at = after ? after : g_utf8_next_char(at);
    }
    return found;
}

static gboolean speaks_for_all(const char *sentence) {
    return strlen(sentence) < 120 && strcasestr(sentence, "spars") && words_find(sentence, "all shown below above") &&
           words_find(sentence, "figures numbers peaks specifications specs values shown");
}

Sparsity footnote_general_sparsity(const TableFile *file, const Table *table) {
    const char *titles[] = {table->caption, table_cell(table, 0, 0)->text};
    for (guint i = 0; i < G_N_ELEMENTS(titles); i++) {
        const char *note = titles[i] && g_ascii_isalpha(*titles[i]) ? footnote_notes(file, table, titles[i]) : NULL;
        if (note && words_find(note, "all") && in_words(note))
            return in_words(note);
    }
    const char *line;
    for (guint i = 0; (line = nearby_line(file, table, i)); i++) {
        char mark[MARK_SIZE];
        if (!strcasestr(line, "spars") || read_note_start(line, line, mark))
            continue;
        g_auto(GStrv) sentences = g_strsplit(line, ". ", -1);
        for (char **sentence = sentences; *sentence; sentence++)
            if (speaks_for_all(*sentence) && (!sentences[1] || words_find(*sentence, "all")))
                return in_words(*sentence);
    }
    return SPARSITY_UNSAID;
}

char *footnote_strip(const char *text) {
    g_autoptr(GString) kept = g_string_new(NULL);
    for (const char *at = text; *at;) {
        char mark[MARK_SIZE];
        const char *after = read_mark(at, mark);
        gunichar character = g_utf8_get_char(at);
        if (!after && character != 0xae && character != 0x2122)
            g_string_append_unichar(kept, character);
        at = after ? after + (*after == ',' && read_mark(after + 1, mark)) : g_utf8_next_char(at);
    }
    return text_squeeze(kept->str);
}
