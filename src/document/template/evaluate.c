/* What a path, a condition or a text comes to. */
#include "document/template/expression.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MOST_ID_PARTS = 5, MOST_TEXT_BYTES = 1 << 20 };

static Item operand(const Expression *expression, guint position, Scope *scope) {
    return expression_evaluate(expression->operands->pdata[position], scope);
}

/* An entity by its key: `need`, `run.h100`, `job.gpt3.h100.cloud`. */
static Item start_at_key(const GPtrArray *names, const Ledger *ledger, guint *used) {
    if (!ledger_kind(ledger, names->pdata[0]))
        return (Item){0};
    g_autoptr(GString) key = g_string_new(NULL);
    for (guint i = 0; i < MIN(names->len, MOST_ID_PARTS); i++) {
        g_string_append_printf(key, "%s%s", i ? "." : "", (const char *)names->pdata[i]);
        const Entity *entity = ledger_entity(ledger, key->str);
        if (entity) {
            *used = i + 1;
            return item_entity(entity);
        }
    }
    return (Item){0};
}

static Item all_of(Index *index, Item owners, const char *kind) {
    if (owners.kind == ITEM_ENTITY)
        return index_all(index, kind, owners.entity);
    Item all = list_new(index);
    for (guint i = 0; i < list_length(owners); i++)
        if (list_at(owners, i).kind == ITEM_ENTITY)
            list_add(index, all, index_all(index, kind, list_at(owners, i).entity));
    return all;
}

/* Takes one step, or two where they belong together: `all.job`, `capex.server`, `cash.12`. */
static Item step(Index *index, Item from, const GPtrArray *names, guint *used) {
    const char *name = names->pdata[(*used)++];
    const char *next = *used < names->len ? names->pdata[*used] : NULL;
    if (next && text_is(name, "all")) {
        ++*used;
        return all_of(index, from, next);
    }
    if (next && from.kind == ITEM_ENTITY && !entity_link(from.entity, name) && !figure_has_member(next)) {
        g_autofree char *column = g_strconcat(name, ".", next, NULL);
        const Figure *figure = entity_figure(from.entity, column);
        if (figure) {
            ++*used;
            return item_figure(figure);
        }
    }
    return item_member(index, from, name);
}

static Item start(const GPtrArray *names, Scope *scope, guint *used) {
    const char *name = names->pdata[0];
    *used = 1;
    for (guint i = scope->names->len; i-- > 0;)
        if (g_array_index(scope->names, Named, i).name == name)
            return g_array_index(scope->names, Named, i).item;
    if (text_is(name, "it"))
        return scope->current;
    if (names->len > 1 && (text_is(name, "all") || text_is(name, "series"))) {
        *used = 2;
        return *name == 'a' ? index_all(scope->index, names->pdata[1], NULL)
                            : index_series(scope->index, names->pdata[1]);
    }
    *used = 0;
    Item member = step(scope->index, scope->current, names, used);
    return member.kind != ITEM_NONE ? member : start_at_key(names, scope->index->ledger, used);
}

static Item follow(const Expression *path, Scope *scope) {
    guint used = 0;
    Item item = path->operands->len ? operand(path, 0, scope) : start(path->names, scope, &used);
    while (used < path->names->len && !index_is_exhausted(scope->index))
        item = step(scope->index, item, path->names, &used);
    return item;
}

static Item filter(const Expression *expression, Scope *scope) {
    Item all = operand(expression, 0, scope), kept = list_new(scope->index);
    for (guint i = 0; i < list_length(all); i++)
        if (item_exists(expression_evaluate_for(expression->operands->pdata[1], scope, list_at(all, i))))
            list_add(scope->index, kept, list_at(all, i));
    return kept;
}

int value_order(Value a, Value b) {
    if (a.kind != b.kind)
        return a.kind == VALUE_NONE ? 1 : b.kind == VALUE_NONE ? -1 : (int)a.kind - (int)b.kind;
    if (a.kind == VALUE_TEXT)
        return strcmp(a.text, b.text);
    return a.kind == VALUE_NUMBER ? (a.number > b.number) - (a.number < b.number) : 0;
}

static gboolean compare(const char *sign, Item left, Item right) {
    Value a = item_identity(left), b = item_identity(right);
    if (text_is(sign, "in")) {
        for (guint i = 0; right.kind == ITEM_LIST && i < list_length(right); i++)
            if (compare("=", left, list_at(right, i)))
                return TRUE;
        return a.kind == VALUE_TEXT && b.kind == VALUE_TEXT && text_among(a.text, b.text);
    }
    if (a.kind == VALUE_NONE || a.kind != b.kind)
        return text_is(sign, "!=");
    int order = value_order(a, b);
    if (*sign == '!')
        return order != 0;
    return strchr(sign, order < 0 ? '<' : order > 0 ? '>' : '=') != NULL;
}

static Item extreme(const Expression *call, Scope *scope, Item list, int direction) {
    Item best = {0};
    Value record = value_none();
    for (guint i = 0; i < list_length(list); i++) {
        Value value = item_identity(expression_evaluate_for(call->operands->pdata[1], scope, list_at(list, i)));
        if (value.kind != VALUE_NONE && (record.kind == VALUE_NONE || value_order(value, record) * direction > 0)) {
            record = value;
            best = list_at(list, i);
        }
    }
    return best;
}

static Item distinct(Index *index, Item list) {
    Item kept = list_new(index);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < list_length(list); i++)
        if (g_hash_table_add(seen, (void *)item_token(list_at(list, i))))
            list_add(index, kept, list_at(list, i));
    return kept;
}

static gboolean prints_as(Item item, Item other, gboolean wholly) {
    const char *text = wording_of(item, FORMAT_FULL, NULL);
    const char *part = wording_of(other, wholly ? FORMAT_FULL : FORMAT_SHORT, NULL);
    return text && part && (wholly ? text_is(text, part) : strstr(text, part) != NULL);
}

static Item call(const Expression *expression, Scope *scope) {
    const char *name = expression->word;
    Item first = operand(expression, 0, scope);
    double amount = first.kind == ITEM_LIST ? list_length(first) : item_amount(first);
    if (text_is(name, "choose"))
        return operand(expression, item_exists(first) ? 1 : 2, scope);
    if (text_is(name, "least") || text_is(name, "most"))
        return extreme(expression, scope, first, *name == 'l' ? -1 : 1);
    if (text_is(name, "cite"))
        return item_text(wording_cite(first));
    if (text_is(name, "distinct"))
        return distinct(scope->index, first);
    if (text_is(name, "entity"))
        return item_entity(first.value.text ? ledger_entity(scope->index->ledger, first.value.text) : NULL);
    if (text_among(name, "alike mentions"))
        return item_truth(prints_as(first, operand(expression, 1, scope), text_is(name, "alike")));
    if (text_is(name, "get")) {
        const char *member = operand(expression, 1, scope).value.text;
        return member ? item_member(scope->index, first, member) : (Item){0};
    }
    if (text_is(name, "list")) {
        double most = item_amount(operand(expression, 1, scope));
        return item_text(wording_list(first, most >= 1 ? (guint)MIN(most, 1000) : 1, FORMAT_FULL, NULL));
    }
    if (isnan(amount))
        return (Item){0};
    if (text_is(name, "plural"))
        return operand(expression, amount == 1 ? 1 : 2, scope);
    if (text_is(name, "sign"))
        return operand(expression, fabs(amount) < 1e-9 ? 3 : amount > 0 ? 1 : 2, scope);
    return (Item){ITEM_VALUE, value_number(fabs(amount)), first.unit, first.currency};
}

static Item join(const Expression *text, Scope *scope) {
    g_autoptr(GString) joined = g_string_new(NULL);
    for (guint i = 0; i < text->operands->len; i++) {
        Item part = operand(text, i, scope);
        if (part.kind == ITEM_NONE)
            return part;
        g_string_append(joined, part.value.text);
        if (joined->len > MOST_TEXT_BYTES)
            index_exhaust(scope->index);
    }
    index_spend(scope->index, joined->len / 32);
    return (Item){ITEM_VALUE, value_text(joined->str)};
}

/* `and` comes to its last operand if all exist, and `or` to the first that does. */
static Item chain(const Expression *expression, Scope *scope) {
    Item item = {0};
    for (guint i = 0; i < expression->operands->len; i++) {
        item = operand(expression, i, scope);
        if (item_exists(item) == (expression->kind == EXPRESSION_OR))
            break;
    }
    return item;
}

Item expression_evaluate(const Expression *expression, Scope *scope) {
    if (!expression || !index_spend(scope->index, 1))
        return (Item){0};
    switch (expression->kind) {
    case EXPRESSION_PATH:
        return follow(expression, scope);
    case EXPRESSION_FILTER:
        return filter(expression, scope);
    case EXPRESSION_CALL:
        return call(expression, scope);
    case EXPRESSION_COMPARE:
        return item_truth(compare(expression->word, operand(expression, 0, scope), operand(expression, 1, scope)));
    case EXPRESSION_AND:
    case EXPRESSION_OR:
        return chain(expression, scope);
    case EXPRESSION_NOT:
        return item_truth(!item_exists(operand(expression, 0, scope)));
    case EXPRESSION_FORMAT: {
        const char *text = wording_of(operand(expression, 0, scope), FORMAT_FULL, expression->names);
        return text ? (Item){ITEM_VALUE, {VALUE_TEXT, 0, text}} : (Item){0};
    }
    case EXPRESSION_TEXT:
        return join(expression, scope);
    default:
        return expression->literal;
    }
}

Item expression_evaluate_for(const Expression *expression, Scope *scope, Item current) {
    Item outer = scope->current;
    scope->current = current;
    Item item = expression_evaluate(expression, scope);
    scope->current = outer;
    return item;
}
