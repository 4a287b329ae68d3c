/* Items and lists of them, and the index of what there is of each kind. */
#include "document/template/item.h"

#include "base/text.h"

#include <math.h>

Item item_number(double number, Unit unit) {
    return isfinite(number) ? (Item){ITEM_VALUE, value_number(number), unit} : (Item){0};
}

Item item_text(const char *text) {
    return text && *text ? (Item){ITEM_VALUE, value_text(text), UNIT_TEXT} : (Item){0};
}

Item item_figure(const Figure *figure) {
    if (!figure || figure->value.kind == VALUE_NONE)
        return (Item){0};
    return (Item){ITEM_VALUE, figure->value, figure->unit, figure->currency, .figure = figure};
}

Item item_entity(const Entity *entity) {
    return entity ? (Item){ITEM_ENTITY, .entity = entity} : (Item){0};
}

Item item_truth(gboolean truth) {
    return truth ? (Item){ITEM_VALUE, {VALUE_TEXT, 0, intern("yes")}} : (Item){0};
}

Item list_new(Index *index) {
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Item));
    g_ptr_array_add(index->lists, list);
    index_spend(index, 1);
    return (Item){ITEM_LIST, .list = list};
}

void list_add(Index *index, Item list, Item item) {
    if (item.kind == ITEM_LIST)
        g_array_append_vals(list.list, item.list->data, item.list->len);
    else if (item.kind != ITEM_NONE)
        g_array_append_val(list.list, item);
    index_spend(index, list_length(item));
}

guint list_length(Item list) {
    return list.kind == ITEM_LIST ? list.list->len : list.kind != ITEM_NONE;
}

Item list_at(Item list, guint position) {
    if (position >= list_length(list))
        return (Item){0};
    return list.kind == ITEM_LIST ? g_array_index(list.list, Item, position) : list;
}

gboolean item_exists(Item item) {
    return list_length(item) > 0;
}

double item_amount(Item item) {
    return item.kind == ITEM_VALUE ? value_as_number(item.value) : NAN;
}

Value item_identity(Item item) {
    switch (item.kind) {
    case ITEM_VALUE:
    case ITEM_PLACE:
        return item.value;
    case ITEM_ENTITY:
        return (Value){VALUE_TEXT, 0, item.entity->key};
    case ITEM_MONTH:
    case ITEM_ROW:
        return value_number(item.number);
    case ITEM_FINDING:
        return value_text(item.finding->message);
    default:
        return value_none();
    }
}

Index *index_new(const Ledger *ledger) {
    Index *index = g_new0(Index, 1);
    index->ledger = ledger;
    index->lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    index->by_kind = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    return index;
}

void index_free(Index *index) {
    g_ptr_array_unref(index->lists);
    g_hash_table_unref(index->by_kind);
    g_free(index);
}

gboolean index_spend(Index *index, guint64 work) {
    index->work += work;
    return !index_is_exhausted(index);
}

void index_exhaust(Index *index) {
    index->work += TEMPLATE_MOST_WORK + 1;
}

gboolean index_is_exhausted(const Index *index) {
    return index->work > TEMPLATE_MOST_WORK;
}

static void file_under(Index *index, GHashTable *lists, const Entity *owner, Item item) {
    GArray *list = g_hash_table_lookup(lists, owner);
    if (!list) {
        list = list_new(index).list;
        g_hash_table_insert(lists, (void *)owner, list);
    }
    gboolean repeat =
        item.kind == ITEM_ENTITY && list->len && g_array_index(list, Item, list->len - 1).entity == item.entity;
    if (!repeat && item.kind != ITEM_NONE)
        g_array_append_val(list, item);
}

static void index_findings(Index *index, GHashTable *lists) {
    const Findings *findings = index->ledger->findings;
    for (Severity severity = SEVERITY_ERROR; severity <= SEVERITY_NOTE; severity++)
        for (guint i = 0; i < findings->len; i++) {
            Item item = {ITEM_FINDING, .finding = findings->pdata[i]};
            if (item.finding->severity != severity)
                continue;
            file_under(index, lists, NULL, item);
            const Entity *subject = ledger_entity(index->ledger, item.finding->subject);
            if (subject)
                file_under(index, lists, subject, item);
        }
}

static void index_entities(Index *index, GHashTable *lists, const Kind *kind) {
    for (guint i = 0; kind && i < kind->entities->len; i++) {
        const Entity *entity = kind->entities->pdata[i];
        file_under(index, lists, NULL, item_entity(entity));
        for (guint j = 0; j < entity->links->len; j++)
            file_under(index, lists, g_array_index(entity->links, Link, j).to, item_entity(entity));
    }
}

static guint formula_hash(const void *figure) {
    return g_direct_hash(((const Figure *)figure)->formula);
}

/* A formula counts once for a kind, and a monthly row once for all its months. */
static gboolean formula_equal(const void *first, const void *second) {
    const Figure *a = first, *b = second;
    return a->formula == b->formula && a->entity->kind == b->entity->kind &&
           (a->row ? b->row && a->row->column == b->row->column : a->column == b->column);
}

static gboolean is_new_formula(GHashTable *seen, const Figure *figure) {
    return figure->formula && figure->value.kind != VALUE_NONE && g_hash_table_add(seen, (void *)figure);
}

static void add_figures(Index *index, Item list, const Entity *entity, gboolean inputs_only, GHashTable *formulas) {
    for (guint i = 0; i < entity->figures->len; i++) {
        const Figure *figure = entity->figures->pdata[i];
        if (formulas ? is_new_formula(formulas, figure) : !inputs_only || !figure->formula)
            list_add(index, list, item_figure(figure));
    }
}

static GArray *list_figures(Index *index, const char *what, const Entity *owner) {
    Item list = list_new(index);
    g_autoptr(GHashTable) formulas = text_is(what, "formula") ? g_hash_table_new(formula_hash, formula_equal) : NULL;
    if (owner)
        add_figures(index, list, owner, text_is(what, "input"), formulas);
    for (guint i = 0; !owner && i < index->ledger->kinds->len; i++) {
        const Kind *kind = index->ledger->kinds->pdata[i];
        for (guint j = 0; j < kind->entities->len; j++)
            add_figures(index, list, kind->entities->pdata[j], text_is(what, "input"), formulas);
    }
    return list.list;
}

Item index_all(Index *index, const char *kind, const Entity *owner) {
    GHashTable *lists = g_hash_table_lookup(index->by_kind, kind);
    if (!lists) {
        lists = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(index->by_kind, (void *)kind, lists);
        if (text_is(kind, "finding"))
            index_findings(index, lists);
        else if (!text_among(kind, INDEX_KINDS))
            index_entities(index, lists, ledger_kind(index->ledger, kind));
    }
    GArray *list = g_hash_table_lookup(lists, owner);
    if (!list) {
        list = text_among(kind, "input figure formula") ? list_figures(index, kind, owner) : list_new(index).list;
        g_hash_table_insert(lists, (void *)owner, list);
    }
    return (Item){ITEM_LIST, .list = list};
}

const char *item_token(Item item) {
    Value value = item_identity(item);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return value.kind == VALUE_NUMBER ? intern(format_round_trip(digits, value.number)) : value.text;
}
