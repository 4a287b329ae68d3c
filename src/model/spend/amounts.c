#include "model/spend/amounts.h"

#include "model/inputs.h"

#include <string.h>

static Figure *add_input(Entity *entity, const char *column, const char *line, double number, Place place) {
    const Column *declared = kind_figure(entity->kind, column);
    Figure *figure = ledger_input(entity, line ? text_intern("%s.%s", column, line) : column, declared->unit,
                                  line ? text_intern("%s, in %s", declared->label, line) : declared->label,
                                  value_number(number), BASIS_MEASURED, (Validity){-INFINITY, INFINITY});
    figure->place = place;
    return figure;
}

Figure *amounts_input(Entity *entity, const char *column, double number, Place place, const char *note) {
    Figure *figure = add_input(entity, column, NULL, number, place);
    figure->note = intern(note);
    return figure;
}

Figure *amounts_take(Entity *entity, const char *column, const SavedBriefing *previous, const char *id, ...) {
    va_list arguments;
    va_start(arguments, id);
    g_autofree char *name = g_strdup_vprintf(id, arguments);
    va_end(arguments);
    double number = value_as_number(saved_briefing_value(previous, name));
    if (isnan(number))
        return NULL;
    Place place = {.file = previous->place.file, .pointer = text_intern("/figures/%s", name)};
    Figure *figure = amounts_input(entity, column, number, place, NULL);
    figure->basis = BASIS_STATED;
    return figure;
}

GHashTable *amounts_groups_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
}

void amounts_group(GHashTable *groups, const char *key, void *item) {
    if (!g_hash_table_contains(groups, key))
        g_hash_table_insert(groups, (char *)key, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(groups, key), item);
}

static const char *currency_of(const Ledger *ledger, const Sum *sum) {
    return sum->key.currency ? sum->key.currency : ledger->currency;
}

static const char *rate_of(Model *model, const Sum *sum) {
    const char *currency = currency_of(model->ledger, sum), *own = model->ledger->currency;
    const char *id = text_intern("assumption.fx.%s", currency);
    if (currency == own || ledger_figure(model->ledger, id))
        return currency == own ? "" : text_intern(" * {%s}", id);
    problems_add(model->problems, place_line(sum->place.file, 0),
                 "This bill is in %s and the briefing is in %s. In briefing.yaml give 'currency: %s'; or under "
                 "'assumptions', add fx: {%s: RATE}, where RATE is the %s paid for one %s.",
                 currency, own, currency, currency, own, currency);
    return "";
}

Figure *amounts_add(Model *model, Entity *entity, const char *column, const GPtrArray *sums) {
    static const char *const note = "sum of the rows like this one";
    const Ledger *ledger = model->ledger;
    g_autoptr(GArray) totals = g_array_new(FALSE, FALSE, sizeof(Sum));
    for (guint i = 0; sums && i < sums->len; i++) {
        const Sum *sum = sums->pdata[i];
        guint at = 0;
        while (at < totals->len && currency_of(ledger, &g_array_index(totals, Sum, at)) != currency_of(ledger, sum))
            at++;
        if (at == totals->len)
            g_array_append_val(totals, *sum);
        else
            g_array_index(totals, Sum, at).amount += sum->amount;
    }
    const Sum *total = (const Sum *)(void *)totals->data;
    if (totals->len == 1 && currency_of(ledger, total) == ledger->currency)
        return amounts_input(entity, column, total->amount, total->place, note);
    g_autoptr(GString) formula = g_string_new(NULL);
    for (guint i = 0; i < totals->len; i++) {
        Figure *figure = add_input(entity, column, currency_of(ledger, &total[i]), total[i].amount, total[i].place);
        figure->currency = currency_of(ledger, &total[i]);
        figure->note = intern(note);
        g_string_append_printf(formula, "%s{%s}%s", i ? " + " : "", figure->id, rate_of(model, &total[i]));
    }
    return totals->len ? derive(entity, column, "%s", formula->str) : NULL;
}

const char *amounts_total(const GPtrArray *entities, const char *column) {
    g_autoptr(GString) sum = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; i < entities->len; i++) {
        const Figure *figure = entity_figure(entities->pdata[i], column);
        if (figure)
            g_string_append_printf(sum, "%s{%s}", count++ ? " + " : "", figure->id);
    }
    return count > 1 ? text_intern("(%s)", sum->str) : count ? intern(sum->str) : NULL;
}

Figure *amounts_derive(Entity *entity, const char *name, const GPtrArray *entities, const char *column) {
    const char *total = amounts_total(entities, column);
    int brackets = total && *total == '(';
    return total ? derive(entity, name, "%.*s", (int)strlen(total) - 2 * brackets, total + brackets) : NULL;
}

const char *amounts_own(const Entity *entity, const char *columns) {
    g_auto(GStrv) names = g_strsplit(columns, " ", -1);
    g_autoptr(GString) sum = g_string_new(NULL);
    for (char **name = names; *name; name++)
        if (entity_figure(entity, *name))
            g_string_append_printf(sum, "%s%s", sum->len ? " + " : "", *name);
    return sum->len ? intern(sum->str) : NULL;
}

GPtrArray *amounts_linked(const GPtrArray *entities, const char *link, const Entity *to) {
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < entities->len; i++)
        if (entity_link(entities->pdata[i], link) == to)
            g_ptr_array_add(found, entities->pdata[i]);
    return found;
}

GPtrArray *amounts_where(const GPtrArray *entities, const char *attribute, const char *text) {
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < entities->len; i++)
        if (entity_is(entities->pdata[i], attribute, text))
            g_ptr_array_add(found, entities->pdata[i]);
    return found;
}

const char *amounts_month_id(int month) {
    return text_intern("%.7s", date_iso(month));
}
