#include "model/pricing/quotation.h"

#include "base/limits.h"
#include "base/text.h"
#include "ledger/derive.h"
#include "model/inputs.h"
#include "records/quotation.h"

#include <math.h>
#include <string.h>

/* The month by which the readers count a period. */
#define HOURS_IN_MONTH 730

static gboolean has_role(const Record *line, const char *roles) {
    return text_among(record_text(line, "role"), roles);
}

static Entity *entity_of(const Model *model, const Record *part) {
    return ledger_entity(model->ledger, text_intern("%s.%s", part->kind, part->id));
}

static const char *currency_of(const Model *model, const Record *offer) {
    return record_fact(offer, "currency") ? record_text(offer, "currency") : model->ledger->currency;
}

static Entity *add_entity(Model *model, const Record *part, const char *name, const char *currency) {
    Entity *entity = ledger_add_entity(model->ledger, part->kind, part->id, name);
    entity->place = part->place;
    entity_set_text(entity, "currency", currency);
    for (guint i = 0; i < entity->kind->columns->len; i++) {
        const Column *column = entity->kind->columns->pdata[i];
        const Fact *fact = record_fact(part, column->name);
        if (fact && column->role == COLUMN_ATTRIBUTE)
            entity_set_text(entity, column->name, fact->value.text);
        if (!fact || column->role != COLUMN_INPUT)
            continue;
        gboolean is_money = column->unit == UNIT_MONEY, is_share = column->unit == UNIT_RATIO;
        Validity validity = {.least = is_money || fact->value.number < 0 ? -INFINITY : 0,
                             .most = is_share ? 1 : INFINITY};
        validity.least_excluded = !is_money && !is_share && fact->value.number > 0;
        Figure *figure =
            ledger_input(entity, column->name, column->unit, column->label, fact->value, fact->basis, validity);
        figure->place = fact->place;
        figure->currency = currency;
    }
    return entity;
}

static Figure *in_its_currency(Figure *figure) {
    if (figure)
        figure->currency = entity_text(figure->entity, "currency");
    return figure;
}

static const char *counted_as(const Record *line) {
    const char *feeds = record_text(line, "feeds");
    if (!feeds)
        return has_role(line, "option") ? "an option, not added"
               : has_role(line, "tax")  ? "recoverable tax"
                                        : "left out";
    return g_str_has_prefix(feeds, "capex")   ? "capital cost"
           : g_str_has_prefix(feeds, "setup") ? "set-up"
           : text_is(feeds, "price")          ? "rent"
           : text_is(feeds, "sales_tax")      ? "sales tax"
                                              : "running cost";
}

static void add_line(Model *model, Entity *quotation, const Record *part) {
    Entity *line = add_entity(model, part, record_text(part, "description"), entity_text(quotation, "currency"));
    entity_set_link(line, "quotation", quotation);
    entity_set_text(line, "counted_as", counted_as(part));
    if (!record_fact(part, "unit_price")) {
        in_its_currency(derive(line, "amount", "printed_amount"));
        return;
    }
    in_its_currency(derive(line, "amount", "%sunit_price%s%s%s", record_fact(part, "quantity") ? "quantity * " : "",
                           record_fact(part, "periods") ? " * periods" : "",
                           record_fact(part, "discount") ? " * (1 - discount)" : "",
                           record_fact(part, "discount_amount") ? " - discount_amount" : ""));
}

static int by_position(const void *a, const void *b) {
    double one = record_number(*(Record *const *)a, "position", 0),
           other = record_number(*(Record *const *)b, "position", 0);
    return (one > other) - (one < other);
}

/* "{a.amount} + {b.amount}" over the lines in these roles. */
static char *sum_of(const GPtrArray *lines, const char *roles) {
    GString *sum = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++)
        if (has_role(lines->pdata[i], roles))
            g_string_append_printf(sum, "%s{quote_line.%s.amount}", sum->len ? " + " : "",
                                   ((Record *)lines->pdata[i])->id);
    return g_string_free(sum, FALSE);
}

static void add_quotation(Model *model, const Record *offer, const Record *part, GPtrArray *lines) {
    const char *provider = record_text(offer, "provider"), *number = record_text(offer, "quote");
    g_autofree char *file = g_path_get_basename(part->place.file);
    Entity *quotation = add_entity(
        model, part, text_intern("%s%s%s", provider ? provider : file, number ? " " : "", number ? number : ""),
        currency_of(model, offer));
    entity_set_text(quotation, "provider", provider);
    entity_set_text(quotation, "quote", number);
    g_ptr_array_sort(lines, by_position);
    guint counted = 0;
    gboolean is_shared = FALSE;
    for (guint i = 0; i < lines->len; i++) {
        add_line(model, quotation, lines->pdata[i]);
        counted += text_is(record_text(lines->pdata[i], "in_total"), "yes");
        is_shared |= record_fact(lines->pdata[i], "shared") != NULL;
    }
    entity_set_group(quotation, "counted", entity_of(model, lines->pdata[0]), MAX(counted, 1));
    in_its_currency(derive(quotation, "lines_total", "sum(counted[].amount)"));
    in_its_currency(derive_optional(quotation, "difference", "round(lines_total - printed_total, 2)"));
    derive_optional(quotation, "ties", "if(abs(difference) <= rounding, 'yes', 'no')");
    g_autofree char *systems = sum_of(lines, "system gpus");
    if (is_shared && *systems)
        in_its_currency(derive(quotation, "systems_total", "%s", systems));
}

void quotations_add(Model *model) {
    const GPtrArray *offers = model->briefing->records[SECTION_OFFERS];
    g_autoptr(GHashTable) lines_of = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();
    for (guint i = 0; i < offers->len; i++) {
        const Record *order = quotation_of(offers->pdata[i]);
        g_autoptr(GPtrArray) lines = quotation_parts(offers->pdata[i], "quote_line", NULL);
        if (lines->len && !g_hash_table_contains(lines_of, order->id)) {
            g_hash_table_insert(lines_of, (char *)order->id, g_ptr_array_new());
            g_ptr_array_add(firsts, offers->pdata[i]);
        }
        for (guint k = 0; k < lines->len; k++)
            if (g_hash_table_add(seen, (char *)((Record *)lines->pdata[k])->id))
                g_ptr_array_add(g_hash_table_lookup(lines_of, order->id), lines->pdata[k]);
    }
    for (guint i = 0; i < firsts->len && model->ledger->figures->len <= LIMIT_FIGURES; i++) {
        const Record *order = quotation_of(firsts->pdata[i]);
        add_quotation(model, firsts->pdata[i], order, g_hash_table_lookup(lines_of, order->id));
    }
}

/* What brings an amount for so many hours to one for an hour or a month. A month's hours are the briefing's own. */
static void append_period(GString *formula, double from_hours, gboolean to_month) {
    gboolean from_months = from_hours > HOURS_IN_MONTH / 2.0;
    double count = from_months ? from_hours / HOURS_IN_MONTH : from_hours;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (fabs(count - 1) > 1e-9)
        g_string_append_printf(formula, " %c %s", count > 1 ? '/' : '*',
                               g_ascii_formatd(digits, sizeof digits, "%.10g", count > 1 ? count : 1 / count));
    if (from_months != to_month)
        g_string_append_printf(formula, " %c hours_per_month", to_month ? '*' : '/');
}

/* A line's amount: for one hour or month if it recurs, and only the offer's share of it if it is shared. */
static void append_amount(GString *formula, const Record *line, gboolean to_month) {
    g_string_append_printf(formula, "%s{quote_line.%s.amount}", formula->len ? " + " : "", line->id);
    if (record_fact(line, "periods"))
        g_string_append_printf(formula, " / {quote_line.%s.periods}", line->id);
    if (record_fact(line, "months"))
        append_period(formula, record_number(line, "months", 1) / record_number(line, "periods", 1) * HOURS_IN_MONTH,
                      to_month);
    if (record_fact(line, "shared"))
        g_string_append(formula, " * order_share");
}

static char *cost_formula(const Record *offer, const GPtrArray *lines, const char *key) {
    g_autoptr(GString) sum = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++)
        append_amount(sum, lines->pdata[i], TRUE);
    g_autoptr(GPtrArray) all = quotation_parts(offer, "quote_line", "capex.server");
    const Record *system = all->len && quotation_is_per_unit(key) ? all->pdata[0] : NULL;
    if (!system || !record_fact(system, "quantity"))
        return g_strdup(sum->str);
    return g_strdup_printf(lines->len > 1 ? "(%s) / {quote_line.%s.quantity}" : "%s / {quote_line.%s.quantity}",
                           sum->str, system->id);
}

static char *tax_formula(const Record *offer, const GPtrArray *lines) {
    g_autofree char *tax = cost_formula(offer, lines, "sales_tax");
    g_autoptr(GPtrArray) all = quotation_parts(offer, "quote_line", NULL);
    g_autoptr(GString) taxed = g_string_new(NULL);
    for (guint i = 0; i < all->len; i++) {
        const Record *line = all->pdata[i];
        if (quotation_is_taxed(record_text(line, "feeds")))
            g_string_append_printf(taxed, "%s{quote_line.%s.amount}%s", taxed->len ? " + " : "", line->id,
                                   record_fact(line, "shared") ? " * order_share" : "");
    }
    return g_strdup_printf("(%s) / (%s)", tax, taxed->str);
}

/* The mean over the steps of a ramp, less its share of any discount. */
static char *rent_formula(const Record *offer, const GPtrArray *lines) {
    g_autoptr(GString) paid = g_string_new(NULL);
    g_autoptr(GString) rented = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++) {
        const Record *line = lines->pdata[i];
        if (!has_role(line, "rent"))
            continue;
        const char *lasts =
            record_fact(line, "step_months") ? text_intern(" * {quote_line.%s.step_months}", line->id) : "";
        append_amount(paid, line, g_str_has_suffix(record_text(offer, "per"), "month"));
        g_string_append(paid, lasts);
        g_string_append_printf(rented, "%s%s%s", rented->len ? " + " : "",
                               record_fact(line, "quantity") ? text_intern("{quote_line.%s.quantity}", line->id) : "1",
                               lasts);
    }
    g_autofree char *off = sum_of(lines, "discount"), *whole = sum_of(lines, "rent");
    if (!*off)
        return g_strdup_printf("(%s) / (%s)", paid->str, rented->str);
    return g_strdup_printf("(%s) / (%s) * (1 + (%s) / (%s))", paid->str, rented->str, off, whole);
}

static char *conversion_formula(Model *model, Entity *offer, const Record *part, const char *label) {
    Entity *amount = add_entity(model, part, text_intern("%s: %s", offer->name, label),
                                currency_of(model, model_record(model, offer)));
    entity_set_link(amount, "offer", offer);
    GString *formula = g_string_new(NULL);
    g_string_printf(formula, "{%s.printed}", amount->key);
    if (record_fact(part, "discount"))
        g_string_append_printf(formula, " * (1 - {%s.discount})", amount->key);
    if (record_fact(part, "gpus") && entity_figure(offer, "gpus_per_unit"))
        g_string_append_printf(formula, " %c gpus_per_unit", record_number(part, "gpus", 1) > 0 ? '*' : '/');
    if (record_fact(part, "from_hours"))
        append_period(formula, record_number(part, "from_hours", 1), record_number(part, "to_hours", 1) > 1);
    if (record_fact(part, "contract_gpus"))
        g_string_append_printf(formula, " / {%s.contract_gpus} / {%s.contract_months} / hours_per_month", amount->key,
                               amount->key);
    return g_string_free(formula, FALSE);
}

static void derive_key(Model *model, Entity *offer, const Record *record, const char *name) {
    const Key *key = schema_key(SECTION_OFFERS, name);
    const char *label = inputs_label(key, name);
    g_autoptr(GPtrArray) conversions = quotation_parts(record, "quoted_amount", name);
    g_autoptr(GPtrArray) lines = quotation_parts(record, "quote_line", name);
    g_autofree char *formula = conversions->len         ? conversion_formula(model, offer, conversions->pdata[0], label)
                               : text_is(name, "price") ? rent_formula(record, lines)
                               : text_is(name, "sales_tax") ? tax_formula(record, lines)
                                                            : cost_formula(record, lines, name);
    /* A named line is of the user's making, so the registry cannot list it. */
    kind_declare(offer->kind, (Column){name, COLUMN_RESULT, key->unit, label});
    Validity *valid = &derive(offer, name, "%s", formula)->validity;
    schema_bounds(key->range, &valid->least, &valid->least_excluded, &valid->most);
}

void quotation_derive_offer(Model *model, Entity *offer) {
    const Record *record = model_record(model, offer), *order = quotation_of(record);
    Entity *quotation = order ? entity_of(model, order) : NULL;
    entity_set_link(offer, "quotation", quotation);
    if (quotation && !entity_link(quotation, "offer"))
        entity_set_link(quotation, "offer", offer);
    if (entity_figure(quotation, "systems_total")) {
        g_autoptr(GPtrArray) lines = quotation_parts(record, "quote_line", NULL);
        g_autofree char *own = sum_of(lines, "system gpus");
        derive(offer, "order_share", "(%s) / quotation.systems_total", own);
    }
    for (guint i = 0; i < record->facts->len; i++) {
        const Fact *fact = record->facts->pdata[i];
        if (fact->worked_out)
            derive_key(model, offer, record, fact->key);
    }
}

GPtrArray *quotation_keys(const Ledger *ledger) {
    const GPtrArray *offers = ledger_entities(ledger, "offer");
    GPtrArray *keys = g_ptr_array_new();
    for (guint i = 0; i < offers->len; i++) {
        const GPtrArray *figures = ((const Entity *)offers->pdata[i])->figures;
        for (guint k = 0; k < figures->len; k++) {
            Figure *figure = figures->pdata[k];
            g_autoptr(GPtrArray) operands = figure->formula && inputs_key(figure) ? figure_operands(figure) : NULL;
            if (operands && operands->len &&
                text_among(((const Figure *)operands->pdata[0])->entity->kind->name, "quote_line quoted_amount"))
                g_ptr_array_add(keys, figure);
        }
    }
    return keys;
}
