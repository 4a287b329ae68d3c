/* The elements that steer a template, and bindings. */
#include "document/template/writer.h"

#include "base/limits.h"
#include "base/text.h"

typedef struct {
    Item item;
    const Value *keys;
} Ranked;

Item writer_value(Writer *writer, const Node *node, const char *attribute) {
    return expression_evaluate(node_expression(node, attribute), &writer->scope);
}

gboolean writer_holds(Writer *writer, const Node *node, const char *attribute) {
    return item_exists(writer_value(writer, node, attribute));
}

gboolean writer_passes(Writer *writer, const Node *node) {
    return !node_word(node, "test") || writer_holds(writer, node, "test");
}

const char *writer_text(Writer *writer, const Node *node, const char *attribute) {
    const char *text = writer_value(writer, node, attribute).value.text;
    return text && *text ? text : NULL;
}

const char *writer_left_out(Writer *writer, Item list) {
    g_autofree char *shown = format_fixed(list_length(list), 0),
                    *all = format_fixed(list_length(list) + list.number, 0);
    gboolean is_first = !writer->has_left_out;
    writer->has_left_out = TRUE;
    return text_intern("Shows %s of %s%s.", shown, all, is_first ? "; the workbook has them all" : "");
}

static void name_item(Writer *writer, const char *name, Item item) {
    if (name)
        g_array_append_val(writer->scope.names, ((Named){name, item}));
}

static Item evaluate_for(Writer *writer, const Node *binder, const Expression *expression, Item item) {
    guint names = writer->scope.names->len;
    name_item(writer, node_word(binder, "as"), item);
    Item result = expression_evaluate_for(expression, &writer->scope, item);
    g_array_set_size(writer->scope.names, names);
    return result;
}

static int by_keys(const void *a, const void *b, void *data) {
    const GPtrArray *keys = data;
    for (guint i = 0; i < keys->len; i++) {
        Value left = ((const Ranked *)a)->keys[i], right = ((const Ranked *)b)->keys[i];
        gboolean reverse = ((const Expression *)keys->pdata[i])->descending && left.kind == right.kind;
        int order = reverse ? value_order(right, left) : value_order(left, right);
        if (order)
            return order;
    }
    return 0;
}

static void sort(Writer *writer, const Node *node, GArray *items) {
    const Expression *order = node_expression(node, "order");
    if (!order || items->len < 2)
        return;
    guint width = order->operands->len;
    if ((guint64)items->len * width > TEMPLATE_MOST_WORK) {
        index_exhaust(writer->scope.index);
        return;
    }
    g_autofree Value *keys = g_new(Value, (gsize)items->len * width);
    g_autoptr(GArray) ranking = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Ranked)), items->len);
    Ranked *ranked = (Ranked *)(void *)ranking->data;
    for (guint i = 0; i < items->len; i++) {
        ranked[i] = (Ranked){g_array_index(items, Item, i), &keys[i * width]};
        for (guint j = 0; j < width; j++)
            keys[i * width + j] = item_identity(evaluate_for(writer, node, order->operands->pdata[j], ranked[i].item));
    }
    g_array_sort_with_data(ranking, by_keys, order->operands);
    for (guint i = 0; i < items->len; i++)
        g_array_index(items, Item, i) = ranked[i].item;
}

/* Keeps the first `most` of those that are alike in every one of `keys`, or with no keys of all. */
static guint keep_first(Writer *writer, const Node *node, GArray *items, const Expression *keys, double most) {
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    guint length = items->len, kept = keys ? 0 : (guint)MIN(most, length);
    for (guint i = 0; keys && i < length; i++) {
        Item item = g_array_index(items, Item, i);
        g_autoptr(GString) group = g_string_new(NULL);
        for (guint k = 0; k < keys->operands->len; k++) {
            const char *token = item_token(evaluate_for(writer, node, keys->operands->pdata[k], item));
            g_string_append_printf(group, "%s\n", token ? token : "");
        }
        if (!g_hash_table_contains(counts, group->str))
            g_hash_table_insert(counts, g_strdup(group->str), g_new0(guint, 1));
        guint *count = g_hash_table_lookup(counts, group->str);
        if (++*count <= most)
            g_array_index(items, Item, kept++) = item;
    }
    g_array_set_size(items, kept);
    return length - kept;
}

Item writer_bind(Writer *writer, const Node *node) {
    Index *index = writer->scope.index;
    const char *kind = node_word(node, "kind");
    Item all = kind ? index_all(index, kind, NULL) : writer_value(writer, node, "from");
    const Expression *where = node_expression(node, "where");
    Item list = list_new(index);
    list.number = all.kind == ITEM_LIST && !where ? all.number : 0;
    for (guint i = 0; i < list_length(all); i++)
        if (!where || item_exists(evaluate_for(writer, node, where, list_at(all, i))))
            list_add(index, list, list_at(all, i));
    sort(writer, node, list.list);
    if (node_word(node, "distinct"))
        keep_first(writer, node, list.list, node_expression(node, "distinct"), 1);
    double limit = item_amount(writer_value(writer, node, "limit"));
    if (limit >= 0)
        list.number += keep_first(writer, node, list.list, node_expression(node, "per"), limit);
    return list;
}

void writer_visit_for(Writer *writer, const Node *binder, Item item, const Node *node, Visit visit, void *data) {
    Item outer = writer->scope.current;
    guint names = writer->scope.names->len;
    writer->scope.current = item;
    name_item(writer, node_word(binder, "as"), item);
    visit(writer, node, data);
    g_array_set_size(writer->scope.names, names);
    writer->scope.current = outer;
}

typedef struct {
    Visit visit;
    void *data;
} Visitor;

static void walk_within(Writer *writer, const Node *parent, void *data);

static void repeat(Writer *writer, const Node *node, Visitor *visitor) {
    Item list = writer_bind(writer, node);
    /* Series often go over the same list, whose items are to be counted once. */
    if (list.number > writer->cut_list.number)
        writer->cut_list = list;
    Visitor each = node_is(node, "each") ? (Visitor){walk_within, visitor} : *visitor;
    for (guint i = 0; i < list_length(list) && index_spend(writer->scope.index, 1); i++)
        writer_visit_for(writer, node, list_at(list, i), node, each.visit, each.data);
}

static void take(Writer *writer, const Node *node, Visitor *visitor) {
    gboolean bound = node_is_bound(node);
    if (node_is(node, "let"))
        name_item(writer, node_word(node, "name"),
                  bound ? writer_bind(writer, node)
                        : writer_value(writer, node, node_word(node, "text") ? "text" : "value"));
    else if (node_is(node, "if") || node_is(node, "else"))
        walk_within(writer, node, visitor);
    else if (node_is(node, "include"))
        walk_within(writer, node->target, visitor);
    else if (bound && !node_is(node, "table"))
        repeat(writer, node, visitor);
    else
        visitor->visit(writer, node, visitor->data);
}

/* Names given here outlast it, so an <if> or an included part can give them. */
static void walk_within(Writer *writer, const Node *parent, void *data) {
    Visitor *visitor = data;
    Index *index = writer->scope.index;
    if (++writer->depth > 2 * LIMIT_NESTING)
        index_exhaust(index);
    gboolean settled = FALSE;
    for (guint i = 0; i < parent->children->len && index_spend(index, 1); i++) {
        const Node *node = parent->children->pdata[i];
        writer->at = node->place;
        if (settled && node_is(node, "else"))
            continue;
        settled = writer_passes(writer, node);
        if (settled)
            take(writer, node, visitor);
        else if (node_is(node, "section") && node_word(node, "id"))
            visitor->visit(writer, node, visitor->data); /* for the authors' notes, which outlast its test */
    }
    writer->depth--;
}

void writer_walk(Writer *writer, const Node *parent, Visit visit, void *data) {
    guint names = writer->scope.names->len;
    walk_within(writer, parent, &(Visitor){visit, data});
    g_array_set_size(writer->scope.names, names);
}
