/* Turns typed texts into facts. */
#include "briefing/yaml_values.h"

#include "base/text.h"
#include "ingest/tables/quantity.h"

#include <string.h>

static gboolean is_numeric(const Key *key) {
    return key->type == KEY_NUMBER || key->type == KEY_WHOLE || key->type == KEY_LINES || key->type == KEY_MAP ||
           key->type == KEY_VALUES;
}

/* With no clue, 1,790 is thousands. With clues both ways it is left ambiguous. */
static Spelling find_spelling(const GArray *values, gboolean *has_points) {
    gboolean marks[DECIMAL_COMMA + 1] = {0};
    gboolean orders[DATE_MONTH_FIRST + 1] = {0};
    for (guint i = 0; i < values->len; i++) {
        const TypedValue *value = &g_array_index(values, TypedValue, i);
        if (is_numeric(value->key))
            marks[number_clue(value->node->text)] = TRUE;
        else if (value->key->type == KEY_DATE)
            orders[date_clue(value->node->text)] = TRUE;
    }
    *has_points = marks[DECIMAL_POINT] && !marks[DECIMAL_COMMA];
    Spelling spelling = {DECIMAL_POINT, DATE_ORDER_UNKNOWN};
    if (marks[DECIMAL_COMMA])
        spelling.mark = marks[DECIMAL_POINT] ? DECIMAL_UNKNOWN : DECIMAL_COMMA;
    if (orders[DATE_DAY_FIRST] != orders[DATE_MONTH_FIRST])
        spelling.order = orders[DATE_DAY_FIRST] ? DATE_DAY_FIRST : DATE_MONTH_FIRST;
    return spelling;
}

/* A scenario's value stays text, which is later read with a decimal point. */
static const char *with_decimal_point(const char *text, Spelling spelling) {
    TypedNumber number;
    if (spelling.mark != DECIMAL_COMMA || number_parse(text, DECIMAL_COMMA, &number) != NUMBER_OK)
        return text;
    g_autofree char *swapped = g_strdup(text);
    for (char *at = swapped; *at; at++)
        *at = *at == ',' ? '.' : *at == '.' ? ',' : *at;
    return intern(swapped);
}

/* One decimal comma makes a file's 5.626 thousands and its 250,000 a decimal, which its writer should be told. */
static void report_comma_reading(const TypedValue *value, const Fact *fact) {
    TypedNumber otherwise;
    if (value->key->type == KEY_WHOLE || fact->value.kind != VALUE_NUMBER ||
        number_clue(value->node->text) != DECIMAL_UNKNOWN || !strpbrk(value->node->text, ".,") ||
        number_parse(value->node->text, DECIMAL_POINT, &otherwise) != NUMBER_OK)
        return;
    gboolean is_thousands = fact->value.number > otherwise.value;
    gboolean is_large_sum = unit_is_money(value->key->unit) && value->key->type == KEY_LINES;
    findings_add(value->record->findings, "inferred", is_thousands == is_large_sum ? SEVERITY_NOTE : SEVERITY_WARNING,
                 NULL, fact->place, "%s: %s is read as %s, because the file's other numbers have decimal commas.",
                 value->name, value->node->text, entries_show(fact));
}

/* "8k" is 8,192 as a length, as it is in a table. */
static void settle_length(const TypedValue *value, Fact *fact) {
    if (!g_str_has_suffix(value->name, "_len") || fact->last_digit != 1000)
        return;
    fact->value = value_number(fact->value.number / 1000 * 1024);
    fact_infer(fact, "because a length in k is a multiple of 1,024");
}

/* Where nothing else in the file has a decimal point, a sum such as 250.000 may be thousands. */
static char *check_sum(const TypedValue *value, const Fact *fact) {
    const char *text = value->node->text, *point = strchr(text, '.');
    if (value->key->type != KEY_LINES || !point || strspn(point + 1, G_CSET_DIGITS) != 3 || fact->last_digit >= 1 ||
        number_clue(text) != DECIMAL_UNKNOWN)
        return NULL;
    if (point[3] == '0')
        return g_strdup_printf(
            "'%.80s' is ambiguous: its point could be for decimals or for thousands. Type '%s' with no "
            "thousands mark, or with two decimals.",
            text, value->name);
    finding_advise(findings_add(value->record->findings, "inferred", SEVERITY_WARNING, NULL, fact->place,
                                "%s: the point in %.80s is read as a decimal point.", value->name, text),
                   "If it marks thousands, take it out.");
    return NULL;
}

/* These are the buyer's own forecasts, and no part of a quote. */
static gboolean is_estimate(const TypedValue *value) {
    return text_among(
        value->name,
        "resale life_years mtbf_gpu_hours availability checkpoint_write_s checkpoint_interval_s restart_s");
}

/* As schema_read; what cannot be read as it stands may be in another unit. Among decimal commas, "3.350 TB/s" is left
 * ambiguous. */
static char *read_in_any_unit(const TypedValue *value, Spelling spelling, Fact *fact, const char **currency) {
    const char *text = value->node->text;
    g_autofree char *fault = schema_read(value->key, text, spelling, fact, currency);
    if (fault &&
        quantity_convert(value->key, text, spelling.mark == DECIMAL_COMMA ? number_clue(text) : spelling.mark, fact))
        return schema_check_number(value->key, fact->value.number);
    return g_steal_pointer(&fault);
}

/* Returns the currency typed with the value, or NULL. */
static const char *read_value(Loader *loader, const TypedValue *value, Spelling spelling, gboolean has_points) {
    Fact fact = {.basis = is_estimate(value) ? BASIS_STATED : value->record->basis, .place = value->node->place};
    const char *currency = NULL;
    g_autofree char *fault = NULL;
    if (value->key->type == KEY_VALUES)
        fact.value = value_text(with_decimal_point(value->node->text, spelling));
    else if (value->key->type == KEY_TEXT || value->key->type == KEY_LIST)
        fact.value = value_text(value->node->text);
    else
        fault = read_in_any_unit(value, spelling, &fact, &currency);
    fault = fault || has_points ? fault : check_sum(value, &fact);
    if (fault)
        problems_add(loader->problems, fact.place, "%s", fault);
    if (fault || (text_is(value->name, "currency") && !money_settle(loader, &fact))) {
        g_hash_table_add(loader->faulty, value->record);
        return NULL;
    }
    settle_length(value, &fact);
    if (spelling.mark == DECIMAL_COMMA)
        report_comma_reading(value, &fact);
    if (value->key->type == KEY_LIST)
        record_append(value->record, value->name, fact.value, fact.place);
    else
        record_put(value->record, value->name, &fact);
    return currency;
}

/* A currency that only a sign gives has that sign as its note. */
static void settle_sign(Loader *loader, const TypedValue *value, const char *sign) {
    const char *home = money_briefing_currency(loader);
    Place place = value->node->place;
    if (value->section == SECTION_OFFERS || value->section == SECTION_FLEET || value->section == SECTION_APIS) {
        const char *own = record_text(value->record, "currency");
        if (!own)
            record_set_text(value->record, "currency", currency_meant(sign, home), place)->note = intern(sign);
        else if (!currency_agrees(sign, own))
            problems_add(loader->problems, place,
                         "'%s' is not in %s, this offer's currency (line %u). Give all of an offer's money in one "
                         "currency.",
                         value->node->text, own, record_place(value->record, "currency").line);
    } else if (value->key->type != KEY_MAP && !currency_agrees(sign, home)) {
        problems_add(loader->problems, place,
                     "'%s' is not in %s, the briefing's currency. Convert it, or change 'currency' at the top.",
                     value->node->text, home);
    }
}

void values_read(Loader *loader, const GArray *values) {
    gboolean has_points = FALSE;
    Spelling spelling = find_spelling(values, &has_points);
    g_autofree const char **signs = g_new0(const char *, values->len + 1);
    for (guint i = 0; i < values->len; i++)
        signs[i] = read_value(loader, &g_array_index(values, TypedValue, i), spelling, has_points);
    for (guint i = 0; i < values->len; i++)
        if (signs[i])
            settle_sign(loader, &g_array_index(values, TypedValue, i), signs[i]);
}
