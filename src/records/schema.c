/* Finding keys, and reading typed text as their values. */
#include "records/schema.h"

#include "base/limits.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

#define LARGEST_NUMBER 1e24
#define SMALLEST_NUMBER 1e-12

/* A choice, then other ways to write it, as slugs. */
static const char *const spellings[][2] = {
    {"yes", "true y on 1"},
    {"no", "false n off 0"},
    {"buy", "purchase purchased own owned bought"},
    {"reserved", "reservation reserve committed commit contract"},
    {"on-demand", "ondemand pay-as-you-go payg"},
    {"lease", "leased leasing finance-lease"},
    {"spot", "preemptible interruptible"},
    {"advance", "in-advance"},
    {"arrears", "in-arrears"},
    {"ifrs16", "ifrs-16"},
    {"asc842-operating", "asc-842-operating"},
    {"asc842-finance", "asc-842-finance"},
    {"macrs-5", "macrs5"},
    {"all-in", "allin tco"},
    {"gpu-hour", "gpu-hr gpu-h gpu-hours gpuhour gpu-per-hour hour-per-gpu hr-gpu hour-gpu"},
    {"unit-hour", "unit-hr node-hour node-hr server-hour server-hr instance-hour instance-hr rack-hour"},
    {"gpu-month", "gpu-mo gpu-per-month month-per-gpu month-gpu"},
    {"unit-month", "unit-mo node-month node-mo server-month instance-month rack-month"},
    {"training", "train pretraining pre-training pretrain"},
    {"serving", "serve"},
    {"lora", "qlora"},
    {"forward", "forward-pass forward-only prefill"},
    {"bf16", "bfloat16 bf16-mixed torch-bfloat16"},
    {"fp16", "float16 half 16-mixed torch-float16"},
    {"fp32", "float32 torch-float32"},
    {"fp8", "float8 mxfp8 e4m3"},
    {"fp4", "nvfp4 mxfp4 float4"},
    {"air", "air-cooled"},
    {"liquid", "liquid-cooled water water-cooled dlc direct-liquid"},
    {"letter", "us-letter"},
    {"even", "evenly"},
    {"utilisation", "utilization"},
};

gboolean schema_find_kind(const char *kind, Section *section) {
    for (int i = 0; i < SECTION_COUNT; i++) {
        if (text_is(schema_section(i)->kind, kind)) {
            *section = i;
            return TRUE;
        }
    }
    return FALSE;
}

const Key *schema_key(Section section, const char *name) {
    for (const Key *key = schema_section(section)->keys; key->name; key++) {
        if (key->name[0] != name[0] || !g_str_has_prefix(name, key->name))
            continue;
        char next = name[strlen(key->name)];
        if (!next || (next == '.' && (key->type == KEY_LINES || key->type == KEY_MAP || key->type == KEY_VALUES)))
            return key;
    }
    return NULL;
}

const char *schema_text(Section section, const Record *record, const char *name) {
    const char *text = record_text(record, name);
    return text ? text : schema_key(section, name)->fallback;
}

gboolean schema_suits(const Key *key, const OfferKind *kind) {
    return !kind || !key->suits || (kind->traits & key->suits);
}

GPtrArray *schema_key_names(Section section) {
    GPtrArray *names = g_ptr_array_new();
    for (const Key *key = schema_section(section)->keys; key->name; key++)
        g_ptr_array_add(names, (char *)key->name);
    return names;
}

typedef struct {
    double least;
    gboolean least_excluded;
    double most;
    const char *words;
} Bounds;

static const Bounds bounds[] = {
    [RANGE_ANY] = {-INFINITY, FALSE, INFINITY, "a number"},
    [RANGE_POSITIVE] = {0, TRUE, INFINITY, "more than 0"},
    [RANGE_NOT_NEGATIVE] = {0, FALSE, INFINITY, "0 or more"},
    [RANGE_SHARE] = {0, FALSE, 1, "from 0% to 100%"},
    [RANGE_POSITIVE_SHARE] = {0, TRUE, 1, "over 0% and at most 100%"},
    [RANGE_AT_LEAST_ONE] = {1, FALSE, INFINITY, "1 or more"},
    [RANGE_GROWTH] = {-1, TRUE, 1, "between -100% and 100%"},
    [RANGE_MONTH_OF_YEAR] = {1, FALSE, 12, "from 1 to 12"},
    [RANGE_HORIZON] = {1, FALSE, LIMIT_HORIZON_MONTHS, "from 1 to " G_STRINGIFY(LIMIT_HORIZON_MONTHS) " months"},
};

void schema_bounds(Range range, double *least, gboolean *least_excluded, double *most) {
    *least = bounds[range].least;
    *least_excluded = bounds[range].least_excluded;
    *most = bounds[range].most;
}

char *schema_check_number(const Key *key, double number) {
    const Bounds *range = &bounds[key->range];
    char typed[G_ASCII_DTOSTR_BUF_SIZE];
    if (!isfinite(number) || fabs(number) > LARGEST_NUMBER || (number != 0 && fabs(number) < SMALLEST_NUMBER))
        return g_strdup_printf("'%s' is far outside any real size. Check its digits and its unit.", key->name);
    format_round_trip(typed, number);
    if (key->unit == UNIT_RATIO && number > range->most && number <= 100)
        return g_strdup_printf("'%s' must be %s, not %s. For %s percent, type %s%%.", key->name, range->words, typed,
                               typed, typed);
    if (number < range->least || number > range->most || (range->least_excluded && number == range->least))
        return g_strdup_printf("'%s' must be %s, not %s.", key->name, range->words, typed);
    if ((key->type == KEY_WHOLE || (key->type == KEY_MAP && key->unit == UNIT_COUNT)) && number != floor(number))
        return g_strdup_printf("'%s' must be a whole number, not %s.", key->name, typed);
    return NULL;
}

/* Whether what follows a number only repeats the key's own unit: "80 GB", "12 months", "1.6x". */
static gboolean repeats_unit(const Key *key, const char *rest) {
    const char *word = unit_is_money(key->unit) || key->unit == UNIT_RATIO ? "" : unit_heading(key->unit, NULL);
    gsize length = strlen(rest);
    gboolean singular = length > 2 && g_ascii_strncasecmp(word, rest, length) == 0 && text_is(word + length, "s");
    return !length || text_is(rest, word) || singular || (key->unit == UNIT_TIMES && text_among(rest, "x X")) ||
           (key->range == RANGE_ANY && text_among(rest, "x X ×"));
}

static char *read_number(const Key *key, const char *text, DecimalMark mark, Fact *fact, const char **currency) {
    g_autofree char *slug = text_slug(text);
    if (unit_is_money(key->unit) && key->range == RANGE_NOT_NEGATIVE &&
        text_among(slug, "included incl inclusive bundled in-price included-in-price")) {
        fact->value = value_number(0);
        fact->included = TRUE;
        return NULL;
    }
    if (text_among(slug, key->choices)) {
        fact->value = value_text(slug);
        return NULL;
    }
    TypedNumber number;
    NumberStatus status = number_read(text, mark, &number);
    if (status == NUMBER_INVALID || !repeats_unit(key, number.rest))
        return g_strdup_printf("'%s' needs a number, and '%.80s' is not one. Type it like 1790, 2.35, 250k or 15%%, in "
                               "the unit of the key.",
                               key->name, text);
    if (status == NUMBER_AMBIGUOUS)
        return g_strdup_printf("'%.80s' could have a decimal comma or a thousands comma, and nothing else in the file "
                               "settles it. Type '%s' with no thousands mark and a decimal point.",
                               text, key->name);
    gboolean is_share = key->unit == UNIT_RATIO || key->unit == UNIT_TIMES || key->range == RANGE_ANY;
    if (number.percent && !is_share)
        return g_strdup_printf("'%s' is not a share, so it cannot be '%.80s'. Type the amount itself.", key->name,
                               text);
    if (number.currency && !unit_is_money(key->unit) && key->unit != UNIT_NUMBER)
        return g_strdup_printf("'%s' is not money, so it cannot be '%.80s'.%s", key->name, text,
                               key->unit == UNIT_RATIO ? " Type it as a share, such as 15%." : "");
    if (currency)
        *currency = number.currency;
    fact->value = value_number(number.value);
    fact->last_digit = number.last_digit;
    fact->included = FALSE;
    return schema_check_number(key, number.value);
}

static char *read_choice(const Key *key, const char *text, Fact *fact) {
    g_autofree char *slug = g_strdelimit(text_slug(text), "_", '-');
    const char *word = g_str_has_prefix(slug, "per-") ? slug + strlen("per-") : slug;
    for (guint i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (text_among(spellings[i][0], key->choices) && text_among(word, spellings[i][1]))
            word = spellings[i][0];
    if (text_among(word, key->choices)) {
        fact->value = value_text(word);
        return NULL;
    }
    g_auto(GStrv) choices = g_strsplit(key->choices, " ", -1);
    g_autofree char *list = g_strjoinv(", ", choices);
    return g_strdup_printf("'%s' cannot be '%.80s'. Use one of: %s.", key->name, text, list);
}

static char *read_date(const Key *key, const char *text, DateOrder order, Fact *fact) {
    int days = 0;
    DateStatus status = date_parse(text, order, &days);
    if (status == DATE_AMBIGUOUS)
        return g_strdup_printf("'%.80s' could have its day or its month first, and nothing else in the file settles "
                               "it. Type '%s' as year-month-day, such as %s.",
                               text, key->name, date_iso(days));
    if (status == DATE_INVALID)
        return g_strdup_printf("'%s' needs a date, and '%.80s' is not one. Type it like 2027-01-31.", key->name, text);
    fact->value = value_text(date_iso(days));
    return NULL;
}

char *schema_read(const Key *key, const char *text, Spelling spelling, Fact *fact, const char **currency) {
    if (currency)
        *currency = NULL;
    g_autofree char *squeezed = text_squeeze(text);
    switch (key->type) {
    case KEY_NUMBER:
    case KEY_WHOLE:
    case KEY_LINES:
    case KEY_MAP:
        return read_number(key, squeezed, spelling.mark, fact, currency);
    case KEY_CHOICE:
    case KEY_BOOLEAN:
        return read_choice(key, squeezed, fact);
    case KEY_DATE:
        return read_date(key, squeezed, spelling.order, fact);
    default:
        fact->value = value_text(text);
        return NULL;
    }
}
