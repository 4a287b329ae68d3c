/* Cuts a cell into numbers, each with the words up to the next. */
#include "ingest/tables/specs/spec_cell.h"

#include "base/text.h"

#include <string.h>

#define MOST_TB_PER_S 30

typedef struct {
    const char *start;
    const char *rest;
    Measure measure;
    gboolean bare;       /* no unit or noun follows it */
    gboolean multiplied; /* the 80 of "8x 80GB" */
} Piece;

/* Digits inside a name, as in HBM3 and Gen5, are not a number. */
static gboolean starts_number(const char *text, const char *at) {
    if (!g_ascii_isdigit(*at) || at == text)
        return g_ascii_isdigit(*at);
    return !(g_ascii_isalnum(at[-1]) || at[-1] == '[') || (at[-1] == 'x' && at - text > 1 && !g_ascii_isalpha(at[-2]));
}

/* Only the unit straight after a number is its own; later words can still say what it is for. */
static Measure read_unit(const char *text, gboolean *bare) {
    Words words;
    words_split(text, &words);
    Measure all = measure_read(&words, 0);
    *bare = TRUE;
    for (guint i = 0; i < words.count; i++)
        *bare &= text_among(words.at[i].text, "per to or with without sparse sparsity dense i l");
    words.count = MIN(words.count, words.count > 2 && text_is(words.at[1].text, "per") ? 3 : 1);
    Measure measure = measure_read(&words, 0);
    measure.scope = words_find(text, "each") ? SCOPE_GPU : all.scope;
    measure.total = all.total;
    measure.divided = FALSE;
    return measure;
}

/* A footnote's number may have lost its raising: "TB/sec2". */
static void drop_glued_mark(char *unit) {
    char *digit = unit + strcspn(unit, G_CSET_DIGITS " ");
    if (g_ascii_isdigit(*digit) && !g_ascii_isalnum(digit[1]) && memchr(unit, '/', digit - unit))
        *digit = ' ';
}

static guint cut(const char *text, Piece pieces[MOST_AMOUNTS]) {
    guint count = 0;
    for (const char *at = text; *at && count < MOST_AMOUNTS;) {
        TypedNumber number;
        if (!starts_number(text, at)) {
            at++;
        } else if (number_read(at, DECIMAL_POINT, &number) == NUMBER_INVALID) {
            at += strspn(at, "0123456789.,");
        } else {
            pieces[count++] = (Piece){at, number.rest};
            at = number.rest;
        }
    }
    for (guint i = 0; i < count; i++) {
        g_autofree char *words = g_strndup(pieces[i].rest, i + 1 < count ? (gsize)(pieces[i + 1].start - pieces[i].rest)
                                                                         : strlen(pieces[i].rest));
        words[strcspn(words, ";")] = '\0';
        drop_glued_mark(words);
        pieces[i].measure = read_unit(words, &pieces[i].bare);
        if (text_among(g_strstrip(words), "x X ×")) {
            pieces[i].bare = FALSE;
            if (i + 1 < count)
                pieces[i + 1].multiplied = TRUE;
            else
                count--; /* a ratio, such as "2.5x" */
        }
    }
    return count;
}

/* No device has 3,350 TB/s or 1.979 TFLOPS at 16 bits, so the unit settles a mark that the file leaves open. */
static DecimalMark mark_for(const Field *field, const Cell *cell, const char *number, const Measure *measure) {
    if (cell->exact || field->spelling.mark)
        return cell->exact ? DECIMAL_POINT : field->spelling.mark;
    gboolean is_large_unit = measure->dimension && measure->factor >= 1000;
    return (number[strspn(number, "0123456789")] == ',') == is_large_unit ? DECIMAL_COMMA : DECIMAL_POINT;
}

static gboolean fits(const Measure *measure, Unit unit) {
    Measure own = {measure->dimension, measure->factor, .period_s = measure->period_s};
    return measure_suits(&own, unit) && (unit != UNIT_GB_PER_S || measure->period_s > 0 || !measure->dimension);
}

static gboolean follows_name(const Cell *cell, const Piece *piece) {
    const char *before = cell_skip_hedge(cell->text);
    return piece->bare && g_ascii_isalpha(*before) && !memchr(before, ':', MAX(piece->start - before, 0));
}

guint spec_cell_amounts(const Field *field, const Cell *cell, Unit unit, Amount amounts[MOST_AMOUNTS]) {
    Piece pieces[MOST_AMOUNTS];
    guint count = cut(cell->text, pieces), found = 0;
    for (guint i = count; i-- > 1;) {
        if (pieces[i - 1].bare) {
            pieces[i - 1].measure = pieces[i].measure;
            pieces[i - 1].bare = pieces[i].bare;
        }
    }
    for (guint i = 0; i < count; i++) {
        Measure measure = pieces[i].measure;
        gboolean takes_heading =
            !measure.dimension && unit == field->heading.key->unit &&
            (pieces[i].bare || (pieces[i].start == cell->text && field->heading.measure.dimension &&
                                !pieces[i + (count > 1)].multiplied));
        /* The 4.0 of "NVLink 4.0" is a version. */
        takes_heading &= unit == UNIT_TFLOPS || !follows_name(cell, &pieces[0]) || i > 0;
        if (takes_heading)
            measure = measure_over(measure, field->heading.measure);
        if (!takes_heading && (!measure.dimension || !fits(&measure, unit)))
            continue;
        TypedNumber number;
        number_read(pieces[i].start, mark_for(field, cell, pieces[i].start, &measure), &number);
        /* Memory is sold in binary gigabytes but called GB, as the catalog calls it. */
        double factor = measure_factor(&measure, unit) / (measure.binary && unit == UNIT_GB ? 1.073741824 : 1);
        /* With no unit anywhere, the size shows plain bytes or FLOPS, or a bandwidth in TB/s. */
        if (!measure.dimension &&
            (number.value >= 1e9 || (number.value >= 1e6 && words_find(field->text, "byte bytes"))))
            factor = unit == UNIT_TFLOPS ? 1e-12 : 1e-9;
        else if (!measure.dimension && unit == UNIT_GB_PER_S && number.value < MOST_TB_PER_S &&
                 !field->has_large_numbers)
            factor = 1000;
        const char *before = i ? pieces[i - 1].rest : "";
        amounts[found++] = (Amount){number.value * factor,
                                    number.last_digit * factor,
                                    pieces[i].multiplied ? SCOPE_GPU
                                    : measure.scope      ? measure.scope
                                                         : field->heading.measure.scope,
                                    measure.total || field->heading.measure.total,
                                    i && (g_strstr_len(before, pieces[i].start - before, "-") ||
                                          g_strstr_len(before, pieces[i].start - before, "–") ||
                                          g_strstr_len(before, pieces[i].start - before, "to ")),
                                    pieces[i].start - cell->text};
    }
    return found;
}
