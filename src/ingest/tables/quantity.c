/* Reads cells as values of keys. A cell is understood whole, but for a remark in brackets, or it is refused. */
#include "ingest/tables/quantity.h"

#include "base/text.h"
#include "records/currency.h"

#include <math.h>
#include <string.h>

#define FIRST_SERIAL_DATE 20000 /* 1954 */
#define LAST_SERIAL_DATE 80000

static const char *skip_times(const char *at) {
    at += strspn(at, " ");
    gsize length = g_str_has_prefix(at, "×") ? strlen("×") : strspn(at, "xX");
    return length ? at + length + strspn(at + length, " ") : NULL;
}

guint quantity_count_devices(const char *text, const char **name) {
    gsize digits = strspn(text, "0123456789");
    const char *after = digits && digits < 7 ? skip_times(text + digits) : NULL;
    if (after && g_ascii_isalpha(*after)) {
        *name = intern(after);
        return g_ascii_strtoull(text, NULL, 10);
    }
    for (const char *space = strchr(text, ' '); space; space = strchr(space + 1, ' ')) {
        after = skip_times(space);
        digits = after ? strspn(after, "0123456789") : 0;
        if (digits && digits < 5 && !after[digits]) {
            *name = text_intern("%.*s", (int)(space - text), text);
            return g_ascii_strtoull(after, NULL, 10);
        }
    }
    *name = intern(text);
    return 0;
}

/* What follows a number. A bracket counts only if it is all understood; otherwise it is a remark. */
static Measure read_rest(const char *rest, Unit unit) {
    Words words;
    words_split(rest, &words);
    guint32 unknown = measure_read(&words, 0).unknown, skipped = 0;
    for (guint i = 0; i < words.count; i++)
        for (guint j = 0; j < words.count; j++)
            if (words.at[i].bracket && words.at[i].bracket == words.at[j].bracket && (unknown & 1U << j))
                skipped |= 1U << i;
    /* "118.7 GB / 144 GB per GPU" is an amount out of a capacity, whose unit it may share. */
    for (guint i = 0; unit == UNIT_GB && i < 2 && i + 1 < words.count; i++)
        if (text_among(words.at[i].text, "per of") && g_ascii_isdigit(*words.at[i + 1].text))
            skipped |= 3U << i | (i && i + 2 < words.count ? 4U << i : 0);
    /* "$2.10/hr ~17% savings" */
    for (guint i = 1; unit == UNIT_MONEY && i + 1 < words.count; i++)
        if (text_is(words.at[i].text, "%") && text_among(words.at[i + 1].text, "savings saving cheaper"))
            skipped |= 7U << (i - 1);
    if (unit == UNIT_MONTHS)
        skipped |= words_mask(&words, "min minimum commit commitment term contract aro");
    /* "20% of total contract value, due at signing" */
    if (unit == UNIT_RATIO)
        skipped |= words_mask(&words,
                              "total contract tcv commitment order due payable upfront with upon signing signature po");
    return measure_read(&words, skipped);
}

/* Whether amounts of this kind are ever given to three decimals. */
static gboolean is_coarse(const Key *key, const Measure *measure) {
    if (text_among(key->name, "price renewal_price"))
        return measure->period_s > SECONDS_IN_HOUR;
    return unit_is_money(key->unit) || key->unit == UNIT_TOKENS_PER_S || key->unit == UNIT_WATTS ||
           key->unit == UNIT_GPU_HOURS || key->unit == UNIT_TOKENS || key->unit == UNIT_SAMPLES;
}

/* The mark of "1,234" or "1.234" where no other number in the file shows it; DECIMAL_UNKNOWN if it is ambiguous. */
static DecimalMark lone_mark(const Grid *grid, const Key *key, const char *text, Quantity *quantity) {
    TypedNumber as_point, as_comma;
    number_read(text, DECIMAL_POINT, &as_point);
    number_read(text, DECIMAL_COMMA, &as_comma);
    if (as_point.value == as_comma.value)
        return DECIMAL_POINT;
    gboolean has_comma = as_point.value > as_comma.value;
    Dialect dialect = grid->file->dialect;
    if (key->unit == UNIT_COUNT && (has_comma || fmod(as_point.value, 1) != 0))
        return has_comma ? DECIMAL_POINT : DECIMAL_COMMA;
    if (as_point.currency && text_among(as_point.currency, "$ GBP") && !g_ascii_isdigit(*text))
        return DECIMAL_POINT;
    gboolean coarse = (is_coarse(key, &quantity->measure) || key->unit == UNIT_COUNT) && as_point.last_digit <= 1 &&
                      !(quantity->measure.scale > 0);
    if (!has_comma)
        return coarse && (dialect == DIALECT_SEMICOLONS || unit_is_money(key->unit)) ? DECIMAL_UNKNOWN : DECIMAL_POINT;
    if (!coarse || dialect == DIALECT_SEMICOLONS || dialect == DIALECT_TABS)
        return DECIMAL_UNKNOWN;
    fact_infer(&quantity->fact, "the comma in %s is taken to mark thousands", text);
    return DECIMAL_POINT;
}

static char *settle_share(const Key *key, const TypedNumber *number, Quantity *quantity) {
    Fact *fact = &quantity->fact;
    gboolean bare_mfu = g_str_has_suffix(key->name, "mfu") && number->value > 2;
    if (number->percent || !(quantity->measure.percent || bare_mfu))
        return NULL;
    if (number->value > 0 && number->value < 1 && key->range != RANGE_GROWTH)
        return g_strdup_printf("The heading gives '%s' in percent, but the cell holds what may be a fraction. Type it "
                               "with its sign, such as 20%% or 0.2%%.",
                               key->name);
    fact->value.number /= 100;
    fact->last_digit /= 100;
    return NULL;
}

static void convert(const Key *key, const char *text, Quantity *quantity) {
    Fact *fact = &quantity->fact;
    double factor = measure_factor(&quantity->measure, key->unit);
    if (factor == 1)
        return;
    /* Rounded to 15 digits, so that 350 ms is exactly what 0.35 s would be. */
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    fact->value.number =
        g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.15g", fact->value.number * factor), NULL);
    fact->last_digit *= factor;
    fact->note = fact->note ? fact->note : text_intern("converted from %.60s", text);
    if (key->unit == UNIT_MONTHS && fmod(fact->value.number, 1) != 0) {
        /* A bare number has its unit in its heading. */
        double days = fact->value.number * 365 / 12;
        fact->value.number = ceil(fact->value.number - 0.05);
        fact_infer(fact, "%.60s, rounded up to whole months",
                   text[strspn(text, G_CSET_DIGITS ".,")] ? text : text_intern("%.0f days", days));
    }
}

gboolean quantity_convert(const Key *key, const char *text, DecimalMark mark, Fact *fact) {
    TypedNumber number;
    if (number_read(text, mark, &number) != NUMBER_OK || number.currency || number.percent)
        return FALSE;
    Measure measure = measure_of(number.rest);
    /* Words are matched in any case, which would take bits for bytes and milliwatts for megawatts. */
    gboolean is_doubtful = measure.binary || g_regex_match_simple("[GTM]b|mW", number.rest, 0, 0);
    if (!measure.dimension || measure.unknown || measure.scope || measure.total || is_doubtful ||
        !measure_suits(&measure, key->unit) || (key->unit == UNIT_GB_PER_S && !(measure.period_s > 0)))
        return FALSE;
    Quantity quantity = {*fact, measure};
    quantity.fact.value = value_number(number.value);
    quantity.fact.last_digit = number.last_digit;
    convert(key, text, &quantity);
    *fact = quantity.fact;
    return TRUE;
}

static char *read_number(const Grid *grid, const Field *field, const Cell *cell, Quantity *quantity) {
    const Key *key = field->heading.key;
    const char *text = cell_skip_hedge(cell->text);
    TypedNumber number;
    number_read(text, DECIMAL_POINT, &number);
    Measure own = read_rest(number.rest, key->unit);
    own.currency = own.currency && !currency_is_shared(own.currency) ? own.currency
                   : number.currency                                 ? number.currency
                   : own.currency                                    ? own.currency
                                                                     : cell->currency;
    own.percent |= number.percent;
    gboolean scoped = text_among(key->name, vocabulary_of(grid->topic)->scoped_keys) || key->unit == UNIT_COUNT;
    if (own.unknown || !heading_suits(key, &own) || (own.scope && !scoped))
        return g_strdup_printf("'%.80s' under '%s' is not one number in a unit that suits '%s'. Leave one number and "
                               "its unit, with any remark in brackets.",
                               cell->text, field->text, key->name);
    quantity->measure = measure_over(own, quantity->measure);
    if (number.last_digit > 1 && strpbrk(text, "kKMBT"))
        quantity->measure.scale = 0;
    DecimalMark mark = cell->exact ? DECIMAL_POINT : field->spelling.mark;
    mark = mark ? mark : lone_mark(grid, key, text, quantity);
    if (!mark)
        return g_strdup_printf("'%.80s' under '%s' is ambiguous: its mark could be for decimals or for thousands, and "
                               "nothing else in the file settles it. Type it with no thousands mark, or with two or "
                               "four decimals.",
                               cell->text, field->text);
    number_read(text, mark, &number);
    quantity->fact.value = value_number(number.value);
    quantity->fact.last_digit = number.last_digit;
    if (g_str_has_suffix(key->name, "_len") && number.last_digit == 1000) {
        quantity->fact.value.number = number.value / 1000 * 1024;
        fact_infer(&quantity->fact, "a length in k is taken as a multiple of 1,024");
    }
    convert(key, cell->text, quantity);
    char *fault = key->unit == UNIT_RATIO ? settle_share(key, &number, quantity) : NULL;
    return fault ? fault : schema_check_number(key, quantity->fact.value.number);
}

static gboolean read_serial_date(const Cell *cell, Fact *fact) {
    TypedNumber number;
    if (number_parse(cell->text, DECIMAL_POINT, &number) != NUMBER_OK || number.value < FIRST_SERIAL_DATE ||
        number.value > LAST_SERIAL_DATE)
        return FALSE;
    fact->value = value_text(date_iso((int)number.value - SERIAL_OF_1970));
    fact->note = "a spreadsheet's day number";
    return TRUE;
}

/* "1:30:00" is hours, minutes and seconds. */
static gboolean read_clock(const char *text, Fact *fact) {
    if (!g_regex_match_simple("^[0-9]{1,5}:[0-5][0-9]:[0-5][0-9]$", text, 0, 0))
        return FALSE;
    double seconds = 0;
    for (const char *at = text; at; at = strchr(at + 1, ':'))
        seconds = seconds * 60 + g_ascii_strtod(at + (*at == ':'), NULL);
    fact->value = value_number(seconds);
    return TRUE;
}

/* "4h 20m", "1d 3h" and "45m". */
static gboolean read_span(const char *text, Fact *fact) {
    double seconds = 0;
    guint parts = 0;
    gboolean has_m = FALSE;
    for (const char *at = text; *at; parts++) {
        double number;
        const char *unit = g_ascii_isdigit(*at) ? number_scan(at, &number) : NULL;
        if (!unit)
            return FALSE;
        unit += strspn(unit, " ");
        g_autofree char *word = g_strndup(unit, strspn(unit, G_CSET_a_2_z));
        has_m |= text_is(word, "m");
        Measure measure = measure_of(text_is(word, "m") ? "min" : word);
        if (measure.dimension != DIMENSION_TIME)
            return FALSE;
        seconds += number * measure.factor;
        at = unit + strlen(word) + strspn(unit + strlen(word), " ");
    }
    fact->value = value_number(seconds);
    return parts > 1 || has_m;
}

/* Of a lead time of "4-6 weeks", the "6 weeks"; else NULL. */
static const char *top_of_range(const char *text) {
    const char *at = text + strspn(text, "0123456789 ");
    gsize dash = *at == '-' ? 1 : g_str_has_prefix(at, "–") ? strlen("–") : g_str_has_prefix(at, "to ") ? 2 : 0;
    const char *top = at + dash + strspn(at + dash, " ");
    return at > text && dash && g_ascii_isdigit(*top) && strspn(top, "0123456789") < 3 && !strchr(top, '-') ? top
                                                                                                            : NULL;
}

char *quantity_read(const Grid *grid, const Field *field, const Cell *cell, Quantity *quantity) {
    const Key *key = field->heading.key;
    quantity->fact = (Fact){.key = field->heading.name, .place = table_place(grid->table, cell)};
    if (cell->broken)
        return g_strdup("This formula has no stored result. Open the workbook in a spreadsheet program and save it.");
    if (cell->text[0] == '#' && (strchr("!?", cell->text[strlen(cell->text) - 1]) || text_is(cell->text, "#N/A")))
        return g_strdup_printf("The cell under '%s' holds the spreadsheet error %.20s. Mend its formula or empty it.",
                               field->text, cell->text);
    if (key->unit == UNIT_SECONDS && ((strchr(cell->text, ':') && read_clock(cell->text, &quantity->fact)) ||
                                      read_span(cell->text, &quantity->fact)))
        return schema_check_number(key, quantity->fact.value.number);
    if (text_is(key->name, "lead_months") && top_of_range(cell->text)) {
        char *fault = read_number(grid, field, &(Cell){.text = top_of_range(cell->text)}, quantity);
        fact_infer(&quantity->fact, "the top of %.60s, in whole months", cell->text);
        return fault;
    }
    if (key->unit != UNIT_TEXT && cell_starts_with_number(cell))
        return read_number(grid, field, cell, quantity);
    if (key->type == KEY_DATE && read_serial_date(cell, &quantity->fact))
        return NULL;
    g_autofree char *word = g_strdelimit(g_ascii_strdown(cell->text, -1), " ", '_');
    gboolean is_nothing = key->range == RANGE_NOT_NEGATIVE || key->range == RANGE_SHARE || key->range == RANGE_GROWTH;
    is_nothing &=
        text_among(word, "no none nil free waived immediate immediately now in_stock available_now sofort keine aucun");
    return schema_read(key, is_nothing ? "0" : cell->text, field->spelling, &quantity->fact, NULL);
}
