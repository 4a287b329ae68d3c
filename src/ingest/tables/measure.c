/* The units that people write, in headings and in cells alike. */
#include "ingest/tables/measure.h"

#include "base/text.h"
#include "records/currency.h"

#include <string.h>

typedef struct {
    const char *words;
    Dimension dimension;
    double factor;
    gboolean per_second;
    gboolean binary;
} UnitWord;

static const UnitWord unit_words[] = {
    {"us", DIMENSION_TIME, 1e-6},
    {"ms msec msecs millisecond milliseconds", DIMENSION_TIME, 1e-3},
    {"s sec secs second seconds sekunde sekunden seconde secondes", DIMENSION_TIME, 1},
    {"min mins minute minutes", DIMENSION_TIME, 60},
    {"h hr hrs hour hours stunde stunden std heure heures hora", DIMENSION_TIME, SECONDS_IN_HOUR},
    {"d day days tage jours", DIMENSION_TIME, 24 * SECONDS_IN_HOUR},
    {"wk wks week weeks woche wochen semaine semaines", DIMENSION_TIME, 168 * SECONDS_IN_HOUR},
    {"mo mos mth mths month months monat monate monaten mois meses", DIMENSION_TIME, SECONDS_IN_MONTH},
    {"quarter", DIMENSION_TIME, 3 * SECONDS_IN_MONTH},
    {"y yr yrs year years annum jahr jahre ans annee annees", DIMENSION_TIME, 12 * SECONDS_IN_MONTH},
    {"mb", DIMENSION_BYTES, 1e-3},
    {"gb g go gbyte gbytes gigabytes", DIMENSION_BYTES, 1},
    {"tb tbyte tbytes terabytes", DIMENSION_BYTES, 1e3},
    {"pb", DIMENSION_BYTES, 1e6},
    {"mib", DIMENSION_BYTES, 1.048576e-3, FALSE, TRUE},
    {"gib", DIMENSION_BYTES, 1.073741824, FALSE, TRUE},
    {"tib", DIMENSION_BYTES, 1099.511627776, FALSE, TRUE},
    {"gbit", DIMENSION_BYTES, 0.125},
    {"tbit", DIMENSION_BYTES, 125},
    {"gbps", DIMENSION_BYTES, 1, TRUE},
    {"gibps", DIMENSION_BYTES, 1.073741824, TRUE},
    {"tbps", DIMENSION_BYTES, 1e3, TRUE},
    {"w watt watts", DIMENSION_POWER, 1},
    {"kw kilowatt kilowatts", DIMENSION_POWER, 1e3},
    {"mw", DIMENSION_POWER, 1e6},
    {"gflops gflop gigaflops", DIMENSION_FLOPS, 1e-3},
    {"tflops tflop teraflops teraflop tops tf", DIMENSION_FLOPS, 1},
    {"pflops pflop petaflops petaflop pops pf", DIMENSION_FLOPS, 1e3},
    {"eflops exaflops", DIMENSION_FLOPS, 1e6},
};

static const struct {
    const char *words;
    const char *code;
} currency_signs[] = {{"$ dollar dollars", "$"},
                      {"€ euro euros", "EUR"},
                      {"£", "GBP"},
                      {"₹", "INR"},
                      {"₩", "KRW"},
                      {"¥", "¥"},
                      {"yen", "JPY"},
                      {"rmb yuan", "CNY"}};

static const char currency_codes[] =
    "usd eur gbp jpy cny chf cad aud nzd sgd hkd inr krw sek nok dkk pln czk huf brl mxn zar aed sar ils twd";
static const char plain_words[] = "in of the a an for at on and each x approx about est estimated excl excluding ex "
                                  "before vat tax net amount value gpus ht netto zzgl mwst de du";

static void add_word(Words *words, const char *text, guint bracket) {
    words->cut |= words->count == MOST_WORDS;
    if (words->cut)
        return;
    g_strlcpy(words->at[words->count].text, text, sizeof words->at->text);
    words->at[words->count++].bracket = bracket;
}

/* Only the letter case tells bits from bytes. Returns the length of "Gb/s" or "Gbps" at `at`, else 0. */
static gsize bit_rate_length(const char *at) {
    return strchr("GT", *at) && (g_str_has_prefix(at + 1, "b/s") || g_str_has_prefix(at + 1, "bps")) ? 4 : 0;
}

static gboolean is_letter(const char *at) {
    gunichar character = g_utf8_get_char(at);
    return g_unichar_isalpha(character) || g_ascii_isdigit(*at);
}

static const char *add_letters(Words *words, const char *at, guint bracket) {
    char text[sizeof words->at->text] = "";
    gsize length = 0;
    for (; is_letter(at); at = g_utf8_next_char(at)) {
        gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH] = {(guchar)*at};
        if (*at & 0x80)
            g_unichar_fully_decompose(g_utf8_get_char(at), TRUE, parts, G_N_ELEMENTS(parts));
        if (length + 1 < sizeof text)
            text[length++] = (char)(parts[0] == 0x3bc ? 'u' : parts[0] < 0x80 ? g_ascii_tolower((char)parts[0]) : '?');
    }
    add_word(words, text, bracket);
    return at;
}

/* Past the spread in "1.3 ± 0.1 ms", which shares its unit, or in "1.3 s ± 20 ms", which has its own. */
static const char *skip_spread(const char *at, gboolean after_unit) {
    gsize sign = g_str_has_prefix(at, "±") ? strlen("±") : g_str_has_prefix(at, "+/-") ? strlen("+/-") : 0;
    if (!sign)
        return at;
    at += sign + strspn(at + sign, " ");
    return at + (after_unit ? strcspn(at, "()[]") : strspn(at, "0123456789.,%"));
}

void words_split(const char *text, Words *words) {
    words->count = 0;
    words->cut = FALSE;
    guint depth = 0, brackets = 0;
    for (const char *at = text; *at && !words->cut;) {
        guint bracket = depth ? brackets : 0;
        if (skip_spread(at, FALSE) != at) {
            at = skip_spread(at, words->count > 0);
            continue;
        }
        gboolean is_without = g_ascii_strncasecmp(at, "w/o", strlen("w/o")) == 0;
        if ((is_without && !is_letter(at + strlen("w/o"))) || g_str_has_prefix(at, "w/ ")) {
            add_word(words, is_without ? "without" : "with", bracket);
            at += strlen("w/o");
            continue;
        }
        if (bit_rate_length(at)) {
            add_word(words, *at == 'G' ? "gbit" : "tbit", bracket);
            add_word(words, "per", bracket);
            add_word(words, "s", bracket);
            at += bit_rate_length(at);
            continue;
        }
        if (is_letter(at)) {
            at = add_letters(words, at, bracket);
            continue;
        }
        char sign[8] = "";
        g_unichar_to_utf8(g_utf8_get_char(at), sign);
        if (*at == '(' || *at == '[')
            brackets += !depth++;
        else if (*at == ')' || *at == ']')
            depth -= depth > 0;
        else if (*at == '/' || *at == '#')
            add_word(words, *at == '/' ? "per" : "number", bracket);
        else if (*at == '%' || g_unichar_type(g_utf8_get_char(at)) == G_UNICODE_CURRENCY_SYMBOL)
            add_word(words, sign, bracket);
        at = g_utf8_next_char(at);
    }
}

const char *words_find(const char *text, const char *wanted) {
    Words words;
    words_split(text, &words);
    for (guint i = 0; i < words.count; i++)
        if (text_among(words.at[i].text, wanted))
            return intern(words.at[i].text);
    return NULL;
}

guint32 words_mask(const Words *words, const char *wanted) {
    guint32 found = 0;
    for (guint i = 0; i < words->count; i++)
        found |= (guint32)text_among(words->at[i].text, wanted) << i;
    return found;
}

static const char *currency_of(const char *word) {
    for (guint i = 0; i < G_N_ELEMENTS(currency_signs); i++)
        if (text_among(word, currency_signs[i].words))
            return intern(currency_signs[i].code);
    if (!text_among(word, currency_codes))
        return NULL;
    g_autofree char *code = g_ascii_strup(word, -1);
    return intern(code);
}

/* The dollar that the letters before a $ name: "US$", "C$". */
static const char *dollar_of(const char *word) {
    static const char *const dollars[][2] = {{"us", "USD"},
                                             {"c ca canadian", "CAD"},
                                             {"a au australian", "AUD"},
                                             {"s sg", "SGD"},
                                             {"hk", "HKD"},
                                             {"nz", "NZD"},
                                             {"r", "BRL"}};
    for (guint i = 0; i < G_N_ELEMENTS(dollars); i++)
        if (text_among(word, dollars[i][0]))
            return intern(dollars[i][1]);
    return NULL;
}

static gboolean read_money(Measure *measure, const char *word, const char *next) {
    const char *currency = (text_is(next, "$") || (word[1] && text_among(next, "dollar dollars"))) && dollar_of(word)
                               ? dollar_of(word)
                               : currency_of(word);
    if (!currency && strlen(word) == 4 && strchr("km", *word) && (currency = currency_of(word + 1)))
        measure->scale = *word == 'k' ? 1e3 : 1e6;
    if (currency &&
        (!measure->currency || text_is(measure->currency, "$") || currency_agrees(measure->currency, currency)))
        measure->currency = currency;
    return currency != NULL;
}

static gboolean read_unit(Measure *measure, const char *word, gboolean is_divisor) {
    for (const UnitWord *unit = unit_words; unit < unit_words + G_N_ELEMENTS(unit_words); unit++) {
        if (!text_among(word, unit->words))
            continue;
        if (is_divisor && unit->dimension == DIMENSION_TIME) {
            measure->period_s = unit->factor;
        } else if (is_divisor) {
            return FALSE;
        } else {
            measure->dimension = unit->dimension;
            measure->factor = unit->factor;
            measure->binary = unit->binary;
            measure->period_s = unit->per_second ? 1 : measure->period_s;
        }
        return TRUE;
    }
    return FALSE;
}

static Scope scope_of(const char *word) {
    if (text_among(word, "gpu accelerator device chip card oam"))
        return SCOPE_GPU;
    if (text_among(word, "unit node server instance system rack machine host vm knoten serveur noeud"))
        return SCOPE_UNIT;
    return text_among(word, "fleet cluster") ? SCOPE_FLEET : SCOPE_UNSAID;
}

static Counted counted_of(const char *word) {
    if (text_among(word, "token tokens tok toks tps"))
        return COUNTED_TOKENS;
    if (text_among(word, "sample samples seq seqs sequences image images img imgs examples"))
        return COUNTED_SAMPLES;
    return text_among(word, "step steps it iter iters iteration iterations batch req request requests queries")
               ? COUNTED_OTHER
               : COUNTED_UNSAID;
}

static gboolean read_adjective(Measure *measure, const char *word) {
    if (text_among(word, "hourly monthly yearly annual annually pa"))
        measure->period_s = *word == 'h' ? SECONDS_IN_HOUR : SECONDS_IN_MONTH * (*word == 'm' ? 1 : 12);
    else if (text_among(word, "k thousand thousands 000 000s"))
        measure->scale = 1e3;
    else if (text_among(word, "m mn million millions"))
        measure->scale = 1e6;
    else if (text_among(word, "b bn billion billions"))
        measure->scale = 1e9;
    else if (text_among(word, "cent cents ct ¢ pence"))
        measure->scale = 0.01;
    else if (text_among(word, "% percent pct"))
        measure->percent = TRUE;
    else if (text_among(word, "total combined aggregate overall whole all both"))
        measure->total = TRUE;
    else
        return text_among(word, plain_words);
    return TRUE;
}

static gboolean is_time(const char *word) {
    Measure measure = {0};
    return word && read_unit(&measure, word, TRUE);
}

Measure measure_read(const Words *words, guint32 skipped) {
    Measure measure = {0};
    gboolean after_per = FALSE, after_noun = FALSE;
    for (guint i = 0; i < words->count; i++) {
        const char *word = words->at[i].text, *next = i + 1 < words->count ? words->at[i + 1].text : NULL;
        gboolean is_divisor = after_per, known = TRUE, ends_compound = after_noun;
        after_per = after_noun = FALSE;
        if (skipped & 1U << i)
            continue;
        if (text_among(word, "per pro par je por")) {
            after_per = TRUE;
        } else if (ends_compound && text_among(word, "and und et")) {
            after_noun = TRUE;
        } else if (text_among(word, "gpuh gpuhr gpuhour")) {
            measure.scope = SCOPE_GPU;
            measure.period_s = SECONDS_IN_HOUR;
        } else if (scope_of(word)) {
            /* "GPU" alone, as in "GPU memory", says nothing; "per GPU" and "GPU-hour" do. */
            after_noun = is_divisor || is_time(next) ||
                         (text_is(next, "per") && i + 2 < words->count && is_time(words->at[i + 2].text));
            if (after_noun || scope_of(word) != SCOPE_GPU)
                measure.scope = scope_of(word);
        } else if (is_divisor && text_is(word, "kw")) {
            after_noun = measure.per_kw = TRUE;
        } else if (counted_of(word)) {
            measure.per_item |= is_divisor;
            measure.counted = is_divisor ? measure.counted : counted_of(word);
        } else if (is_divisor) {
            known = read_unit(&measure, word, TRUE);
            measure.divided |= !known;
        } else {
            known = read_money(&measure, word, next) || read_unit(&measure, word, ends_compound && is_time(word)) ||
                    read_adjective(&measure, word);
        }
        /* Column names drop the stroke of a rate: tokens_s, gb_s. */
        after_noun |= text_among(word, "tokens tok toks samples images gb tb") && text_among(next, "s sec");
        measure.unknown |= (guint32)!known << i;
    }
    return measure;
}

Measure measure_of(const char *text) {
    Words words;
    words_split(text, &words);
    return measure_read(&words, 0);
}

Measure measure_over(Measure own, Measure general) {
    if (!own.dimension) {
        own.dimension = general.dimension;
        own.factor = general.factor;
        own.binary = general.binary;
    }
    own.period_s = own.period_s > 0 ? own.period_s : general.period_s;
    own.scale = own.scale > 0 ? own.scale : general.scale;
    own.scope = own.scope || own.total ? own.scope : general.scope;
    own.counted = own.counted ? own.counted : general.counted;
    own.currency = own.currency && !currency_agrees(own.currency, general.currency) ? own.currency : general.currency;
    own.percent |= general.percent;
    own.total |= general.total;
    return own;
}

typedef struct {
    Unit unit;
    Dimension dimension;
    double factor;
    double period_s;
} Target;

static Target target_of(Unit unit) {
    static const Target targets[] = {
        {UNIT_MS, DIMENSION_TIME, 1e-3},
        {UNIT_SECONDS, DIMENSION_TIME, 1},
        {UNIT_GPU_HOURS, DIMENSION_TIME, SECONDS_IN_HOUR},
        {UNIT_MONTHS, DIMENSION_TIME, SECONDS_IN_MONTH},
        {UNIT_YEARS, DIMENSION_TIME, 12 * SECONDS_IN_MONTH},
        {UNIT_GB, DIMENSION_BYTES, 1},
        {UNIT_GB_PER_S, DIMENSION_BYTES, 1, 1},
        {UNIT_WATTS, DIMENSION_POWER, 1},
        {UNIT_KW, DIMENSION_POWER, 1e3},
        {UNIT_TFLOPS, DIMENSION_FLOPS, 1, 1},
        {UNIT_TOKENS_PER_S, DIMENSION_NONE, 1, 1},
        {UNIT_SAMPLES_PER_S, DIMENSION_NONE, 1, 1},
        {UNIT_MONEY_PER_MONTH, DIMENSION_NONE, 1, SECONDS_IN_MONTH},
        {UNIT_MONEY_PER_KW_MONTH, DIMENSION_NONE, 1, SECONDS_IN_MONTH},
    };
    for (guint i = 0; i < G_N_ELEMENTS(targets); i++)
        if (targets[i].unit == unit)
            return targets[i];
    return (Target){unit, DIMENSION_NONE, 1, 0};
}

gboolean measure_suits(const Measure *measure, Unit unit) {
    Target target = target_of(unit);
    if (measure->dimension && measure->dimension != target.dimension)
        return FALSE;
    if (measure->period_s > 0 && target.period_s == 0 && unit != UNIT_MONEY && unit != UNIT_GPU_HOURS &&
        unit != UNIT_RATIO)
        return FALSE;
    if ((measure->currency && !unit_is_money(unit)) || (measure->percent && unit != UNIT_RATIO))
        return FALSE;
    if (measure->per_item && target.dimension != DIMENSION_TIME && unit != UNIT_COUNT)
        return FALSE;
    if (measure->scale > 0 && (target.dimension || (measure->scale >= 1e9 && unit != UNIT_TOKENS)))
        return FALSE;
    if (unit == UNIT_TOKENS_PER_S && measure->counted == COUNTED_OTHER)
        return FALSE;
    return !measure->divided && (!measure->per_kw || unit == UNIT_MONEY_PER_KW_MONTH);
}

double measure_factor(const Measure *measure, Unit unit) {
    Target target = target_of(unit);
    double factor = measure->scale > 0 ? measure->scale : 1;
    if (measure->dimension && measure->dimension == target.dimension)
        factor *= measure->factor / target.factor;
    if (measure->period_s > 0 && target.period_s > 0)
        factor *= target.period_s / measure->period_s;
    return factor;
}

const char *measure_find_currency(const char *text) {
    Words words;
    words_split(text, &words);
    Measure measure = {0};
    for (guint i = 0; i < words.count; i++)
        read_money(&measure, words.at[i].text, i + 1 < words.count ? words.at[i + 1].text : NULL);
    return measure.currency;
}
