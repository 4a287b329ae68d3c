/* Matches the words of a heading to the vocabulary. The longest synonym wins. */
#include "ingest/tables/headings/heading.h"

#include "base/text.h"
#include "ingest/tables/devices.h"
#include "ingest/tables/specs/label.h"

#include <string.h>

typedef struct {
    Topic topic;
    const Vocabulary *vocabulary;
    Words words;
    guint32 initials; /* a bit for each letter that starts a word, to pass over most synonyms quickly */
    guint32 fillers;
    guint32 bracketed;
    Heading best;
    guint best_length;
    guint32 best_words;
} Match;

static guint32 initial(const char *text) {
    return 1U << (*text & 31);
}

static gboolean ends_part(char character) {
    return !character || character == '+' || character == '|';
}

/* The words from `first` on that spell `part`, whatever its spaces, case and punctuation; or 0. */
static guint32 spelt_from(const Words *words, guint first, const char *part) {
    guint32 used = 0;
    for (guint i = first; i < words->count; i++) {
        /* "Step (s)" is not "steps". */
        if (i > first && text_is(words->at[i].text, "s") && g_ascii_isalnum(*part))
            return 0;
        for (const char *letter = words->at[i].text; *letter; letter++, part++) {
            while (!ends_part(*part) && !g_ascii_isalnum(*part))
                part++;
            if (g_ascii_tolower(*part) != *letter)
                return 0;
        }
        used |= 1U << i;
        if (ends_part(*part) || (*part == ')' && !part[1]))
            return used;
    }
    return 0;
}

static guint32 spelt(const Words *words, const char *synonym) {
    guint32 used = 0;
    for (const char *part = synonym;; part++) {
        guint32 found = 0;
        for (guint i = 0; i < words->count && !found; i++)
            found = used & 1U << i ? 0 : spelt_from(words, i, part);
        part += strcspn(part, "+|");
        if (!found || *part != '+')
            return found ? used | found : 0;
        used |= found;
    }
}

static guint32 all_words(const Words *words) {
    return (guint32)(((guint64)1 << words->count) - 1);
}

/* Words that only name the same key again, as in "Thermal design power (TDP)" and "Throughput, tokens/s". */
static guint32 repeats(const Match *match, const Key *key, guint32 used) {
    guint32 found = 0;
    for (const Term *term = match->vocabulary->terms; term->key; term++)
        for (const char *at = term->synonyms; text_is(term->key, key->name) && at; at = strchr(at + 1, '|'))
            found |= spelt(&match->words, at + (*at == '|'));
    return found & ~used & (key->unit == UNIT_TEXT ? ~0U : measure_read(&match->words, used).unknown);
}

static gboolean rest_fits(const Match *match, const Key *key, guint32 used) {
    if (words_mask(&match->words, match->vocabulary->spoilers) & ~used)
        return FALSE;
    guint32 settled = used | match->fillers | repeats(match, key, used);
    Measure rest = measure_read(&match->words, settled);
    if (key->unit == UNIT_TEXT)
        return (settled | match->bracketed) == all_words(&match->words) && !rest.dimension;
    if (rest.scope && !text_among(key->name, match->vocabulary->scoped_keys))
        return FALSE;
    if (text_is(key->name, "price") && (rest.total || rest.scope == SCOPE_FLEET))
        return FALSE;
    return !(rest.unknown & ~match->bracketed) && heading_suits(key, &rest);
}

static void try_synonym(Match *match, const Key *key, const char *synonym, const char *implies) {
    guint32 used = match->initials & initial(synonym) ? spelt(&match->words, synonym) : 0;
    if (!used)
        return;
    guint length = 0;
    for (guint i = 0; i < match->words.count; i++)
        length += used & 1U << i ? strlen(match->words.at[i].text) : 0;
    if (length <= match->best_length || (key->unit == UNIT_TEXT && used & match->bracketed) ||
        !rest_fits(match, key, used))
        return;
    match->best = (Heading){.key = key, .name = key->name, .implies = implies};
    match->best_length = length;
    match->best_words = used;
}

static void try_keys(Match *match, const Key *keys) {
    for (const Key *key = keys; key->name; key++) {
        if (!(match->initials & (initial(key->name) | initial(key->label))) ||
            text_among(key->name, match->vocabulary->never))
            continue;
        try_synonym(match, key, key->name, NULL);
        try_synonym(match, key, key->label, NULL);
    }
}

static void try_vocabulary(Match *match) {
    try_keys(match, schema_section(match->vocabulary->section)->keys);
    try_keys(match, match->vocabulary->extra_keys);
    for (const Term *term = match->vocabulary->terms; term->key; term++) {
        for (const char *at = term->synonyms; at; at = strchr(at + 1, '|')) {
            const char *synonym = at + (*at == '|');
            if (match->initials & initial(synonym) && spelt(&match->words, synonym))
                try_synonym(match, vocabulary_key(match->topic, term->key), synonym, term->implies);
        }
    }
}

static Match match_words(Topic topic, const char *text) {
    Match match = {.topic = topic, .vocabulary = vocabulary_of(topic)};
    words_split(text, &match.words);
    match.fillers = words_mask(&match.words, match.vocabulary->fillers);
    for (guint i = 0; i < match.words.count; i++) {
        match.bracketed |= (guint32)(match.words.at[i].bracket > 0) << i;
        match.initials |= initial(match.words.at[i].text);
    }
    if (!match.words.cut)
        try_vocabulary(&match);
    /* In "Min term" the word is not a unit. */
    match.best.measure = measure_read(&match.words, match.best_words & words_mask(&match.words, "min"));
    if (text_is(match.best.implies, "per-gpu"))
        match.best.measure.scope = SCOPE_GPU;
    /* "(T)" is trillions of tokens, but a batch in tokens. */
    if (text_is(match.best.name, "tokens") && words_mask(&match.words, "t trillion trillions"))
        match.best.measure.scale = 1e12;
    if (text_is(match.best.name, "global_batch") && words_mask(&match.words, "t"))
        match.best.measure.counted = COUNTED_TOKENS;
    return match;
}

static Heading line_heading(const Key *key, const Words *words, guint32 naming, Measure measure) {
    g_autoptr(GString) name = g_string_new(key->name);
    for (guint i = 0; i < words->count; i++)
        if (naming & 1U << i)
            g_string_append_printf(name, "%c%s", strchr(name->str, '.') ? '-' : '.', words->at[i].text);
    g_strdelimit(name->str, "?", 'x');
    return heading_suits(key, &measure) ? (Heading){key, intern(name->str), NULL, measure} : (Heading){0};
}

/* "capex.network", "Opex: support", "Set-up (migration)". */
static Heading read_named_line(const char *text) {
    const char *mark = strpbrk(text, ".:(");
    mark = mark ? mark : strstr(text, " - ");
    if (!mark)
        return (Heading){0};
    g_autofree char *before = g_strndup(text, mark - text);
    Heading whole = match_words(TOPIC_OFFERS, before).best;
    if (!whole.key || whole.key->type != KEY_LINES)
        return (Heading){0};
    Words words;
    words_split(mark + (*mark == '('), &words);
    guint32 naming = measure_read(&words, 0).unknown & ~words_mask(&words, "cost costs fee fees");
    for (guint i = 0; i < words.count; i++) {
        gboolean is_first_noun = !i && (*mark != '(' || vocabulary_cost_line(words.at[i].text)) &&
                                 !text_among(words.at[i].text, "per total");
        naming = words.at[i].bracket ? naming & ~(1U << i) : naming | (guint32)is_first_noun << i;
    }
    Measure measure = measure_over(measure_read(&words, naming), whole.measure);
    return naming ? line_heading(whole.key, &words, naming, measure) : (Heading){0};
}

/* "Support per month", "Network cost", "Storage capex". Without a sign of money, "Storage" is a size. */
static Heading read_known_line(const Words *words) {
    guint first = text_among(words->at[0].text, "capex opex setup fixed monthly annual yearly");
    const char *usual = first < words->count ? vocabulary_cost_line(words->at[first].text) : NULL;
    if (!usual)
        return (Heading){0};
    guint32 money = words_mask(words, "cost costs price fee fees charge capex opex setup fixed");
    Measure measure = measure_read(words, money | 1U << first);
    gboolean recurs = measure.period_s > 0 || words_mask(words, "opex fixed");
    if (measure.unknown || !(money || measure.currency || recurs) || (recurs && words_mask(words, "server servers")))
        return (Heading){0};
    const char *name = words_mask(words, "capex")   ? "capex"
                       : words_mask(words, "setup") ? "setup"
                       : words_mask(words, "fixed") ? "fixed_per_month"
                       : recurs                     ? "opex_per_month"
                                                    : usual;
    if (!recurs && text_is(name, "opex_per_month"))
        return (Heading){0};
    Heading heading = line_heading(vocabulary_key(TOPIC_OFFERS, name), words, 1U << first, measure);
    heading.implies = words_mask(words, "capex opex setup fixed") ? NULL : "guessed";
    return heading;
}

/* "$/GPU/hr" and "Per GPU-hour" name a price by its unit alone. */
static Heading read_bare_rate(const Match *match) {
    Measure measure = match->best.measure;
    gboolean is_rate = measure.period_s > 0 &&
                       (measure.currency || (measure.scope && words_mask(&match->words, "per"))) && !measure.unknown &&
                       !measure.total && !measure.counted && measure_suits(&measure, UNIT_MONEY);
    const Key *price = vocabulary_key(TOPIC_OFFERS, "price");
    return is_rate ? (Heading){price, price->name, NULL, measure} : (Heading){0};
}

static Heading read_whole(Topic topic, const char *text) {
    Match match = match_words(topic, text);
    Heading heading = {0};
    if (topic == TOPIC_OFFERS && match.words.count && !match.words.cut) {
        heading = read_named_line(text);
        heading = heading.key ? heading : read_known_line(&match.words);
        heading = heading.key || match.best.key ? heading : read_bare_rate(&match);
    }
    heading = heading.key ? heading : match.best;
    heading.name = intern(heading.name);
    return heading;
}

static Heading read_without(Topic topic, const char *text, const char *start, const char *end) {
    g_autofree char *rest = g_strdup_printf("%.*s %s", (int)(start - text), text, end);
    return read_whole(topic, rest);
}

/* "H100 (tokens/s)" and "Step time, FP8" are columns for one of several runs in a row. */
static Heading read_variant(const char *text) {
    Mention mention = devices_find(text);
    const char *precision = words_find(text, "fp4 nvfp4 fp8 mxfp8 bf16 fp16 tf32 fp32");
    const char *start = mention.name ? mention.start : precision ? strcasestr(text, precision) : NULL;
    if (!start)
        return (Heading){0};
    const char *end = mention.name ? mention.end : start + strlen(precision);
    Heading heading = read_without(TOPIC_RUNS, text, start, end);
    /* "H100 GPUs" over a column is its label, and "BF16 TFLOPS per GPU" a spec sheet's. */
    if (!heading.key ||
        !text_among(heading.name, "step_time_s tokens_per_s tokens_per_s_per_gpu samples_per_s mfu "
                                  "total_tokens_per_s ttft_p50_ms ttft_p99_ms tpot_p50_ms tpot_p99_ms") ||
        (!mention.name && !heading.measure.counted && words_find(text, "throughput")))
        return (Heading){0};
    heading.variant = text_intern("%.*s%s%s", (int)(end - start), start, mention.name && precision ? " " : "",
                                  mention.name && precision ? precision : "");
    return heading;
}

/* "1-year reserved ($/GPU/hr)". Without a rate or a word of commitment, "Cost (3 years)" is a total. */
static Heading read_termed_price(const char *text) {
    const char *start = strpbrk(text, "123456789");
    if (!start || (start > text && g_ascii_isalpha(start[-1])))
        return (Heading){0};
    const char *unit = start + strspn(start, "0123456789 -_"), *end = unit + strspn(unit, G_CSET_a_2_z G_CSET_A_2_Z);
    g_autofree char *word = g_strndup(unit, end - unit);
    Measure term = measure_of(word);
    if (term.dimension != DIMENSION_TIME || term.factor < SECONDS_IN_MONTH)
        return (Heading){0};
    static const char *const nouns[] = {" commitment", " commit", " term", " contract", " reservation"};
    gboolean commits = FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(nouns) && !commits; i++) {
        commits = g_ascii_strncasecmp(end, nouns[i], strlen(nouns[i])) == 0;
        end += commits ? strlen(nouns[i]) : 0;
    }
    Heading heading = read_without(TOPIC_OFFERS, text, start, end);
    if (!text_is(heading.name, "price") || text_is(heading.implies, "on-demand") ||
        !(heading.measure.period_s > 0 || text_is(heading.implies, "reserved")))
        return (Heading){0};
    heading.implies = "reserved";
    heading.term_months = (double)g_ascii_strtoull(start, NULL, 10) * term.factor / SECONDS_IN_MONTH;
    return heading;
}

Heading heading_read(Topic topic, const char *text) {
    Heading heading = {0};
    if (strpbrk(text, "123456789") && topic != TOPIC_SPECS)
        heading = topic == TOPIC_RUNS ? read_variant(text) : read_termed_price(text);
    heading = heading.key || !*text ? heading : read_whole(topic, text);
    Heading composed = topic == TOPIC_SPECS && !heading.key ? spec_label_read(text) : heading;
    return composed.key ? composed : heading;
}

gboolean heading_is_loose(const Heading *heading) {
    return text_is(heading->implies, "loose");
}

gboolean heading_suits(const Key *key, const Measure *measure) {
    gboolean is_paid_once = key->type == KEY_LINES && key->unit == UNIT_MONEY;
    return measure_suits(measure, key->unit) && !(is_paid_once && measure->period_s > 0);
}
