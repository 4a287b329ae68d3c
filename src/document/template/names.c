/* Checks the names in a user's files. One that this briefing lacks is still right if the registry has it. */
#include "document/template/node.h"

#include "base/text.h"

#include <string.h>

typedef struct {
    const Ledger *ledger;
    Problems *problems;
    GPtrArray *names; /* interned, in the order met */
    GHashTable *known;
    GString *kinds; /* space-separated */
} Vocabulary;

static void learn(Vocabulary *vocabulary, const char *words) {
    g_auto(GStrv) split = g_strsplit_set(words ? words : "", " .,\n", -1);
    for (char **word = split; *word; word++)
        if (text_is_id(*word) && g_hash_table_add(vocabulary->known, (void *)intern(*word)))
            g_ptr_array_add(vocabulary->names, (void *)intern(*word));
}

static void learn_once(Vocabulary *vocabulary, const char *name) {
    if (!g_hash_table_contains(vocabulary->known, name))
        learn(vocabulary, name);
}

static void learn_registry(Vocabulary *vocabulary) {
    for (guint i = 0; i < vocabulary->ledger->kinds->len; i++) {
        const Kind *kind = vocabulary->ledger->kinds->pdata[i];
        for (guint j = 0; j < kind->columns->len; j++) {
            const Column *column = kind->columns->pdata[j];
            learn_once(vocabulary, column->name);
            learn(vocabulary, column->role == COLUMN_SERIES ? column->target : NULL);
        }
    }
}

/* A briefing has names of its own too, such as those of its cost lines. */
static void learn_from_ledger(Vocabulary *vocabulary) {
    const Ledger *ledger = vocabulary->ledger;
    for (guint i = 0; i < ledger->figures->len; i++) {
        const Figure *figure = ledger->figures->pdata[i];
        learn_once(vocabulary, figure->row ? figure->row->column->name : figure->column);
    }
    for (guint i = 0; i < ledger->kinds->len; i++) {
        const Kind *kind = ledger->kinds->pdata[i];
        g_string_append_printf(vocabulary->kinds, " %s", kind->name);
        for (guint j = 0; j < kind->entities->len; j++) {
            const Entity *entity = kind->entities->pdata[j];
            for (guint k = 0; k < entity->attributes->len; k++)
                learn_once(vocabulary, g_array_index(entity->attributes, Attribute, k).name);
            for (guint k = 0; k < entity->links->len; k++)
                learn_once(vocabulary, g_array_index(entity->links, Link, k).name);
        }
    }
    for (guint i = 0; i < ledger->series->len; i++) {
        const Series *series = ledger->series->pdata[i];
        learn_once(vocabulary, strchr(series->id, '.') ? strrchr(series->id, '.') + 1 : series->id);
        for (guint j = 0; j < series->columns->len; j++)
            learn_once(vocabulary, g_array_index(series->columns, SeriesColumn, j).name);
    }
    learn(vocabulary, vocabulary->kinds->str);
}

static void check_kind(const Vocabulary *vocabulary, const char *kind, Place place) {
    if (kind && !text_among(kind, vocabulary->kinds->str))
        problems_add(vocabulary->problems, place, "There is no kind '%s'. %s", kind,
                     wording_suggest(kind, vocabulary->kinds->str));
}

/* After the name of a kind, an id may have been meant. */
static void report(const Vocabulary *vocabulary, const char *name, const Kind *after, const char *id, Place place) {
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    for (guint i = 0; after && i < after->entities->len; i++)
        g_ptr_array_add(candidates, (void *)((const Entity *)after->entities->pdata[i])->id);
    g_ptr_array_extend(candidates, vocabulary->names, NULL, NULL);
    g_autoptr(GPtrArray) nearest = text_nearest(name, candidates, 1);
    g_autofree char *hint = nearest->len ? text_suggest(name, nearest) : ledger_suggest(vocabulary->ledger, id);
    problems_add(vocabulary->problems, place, "There is no '%s'%s. %s", name,
                 text_is(name, id) ? "" : text_intern(" in '%s'", id),
                 *hint ? hint : "docs/figures.md lists the names.");
}

static void check_path(const Vocabulary *vocabulary, const Expression *path, Place place) {
    g_autoptr(GString) id = g_string_new(NULL);
    guint first = 0;
    for (guint i = 0; i < path->names->len; i++) {
        g_string_append_printf(id, "%s%s", i ? "." : "", (const char *)path->names->pdata[i]);
        first = ledger_entity(vocabulary->ledger, id->str) ? i + 1 : first;
    }
    for (guint i = first; i < path->names->len; i++) {
        const char *name = path->names->pdata[i];
        if (i && text_is(path->names->pdata[i - 1], "all")) {
            check_kind(vocabulary, name, place);
        } else if (!g_hash_table_contains(vocabulary->known, name) && name[strspn(name, "0123456789")]) {
            report(vocabulary, name, i == 1 ? ledger_kind(vocabulary->ledger, path->names->pdata[0]) : NULL, id->str,
                   place);
            return;
        }
    }
}

static void check_expression(const Vocabulary *vocabulary, const Expression *expression, Place place) {
    if (expression && expression->kind == EXPRESSION_PATH)
        check_path(vocabulary, expression, place);
    for (guint i = 0; expression && i < expression->operands->len; i++)
        check_expression(vocabulary, expression->operands->pdata[i], place);
}

void template_check_names(const Template *template, const Ledger *ledger, Problems *problems) {
    if (!template->own_nodes->len)
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) kinds = g_string_new(INDEX_KINDS);
    Vocabulary vocabulary = {ledger, problems, names, known, kinds};
    learn_from_ledger(&vocabulary);
    learn(&vocabulary, MEMBER_NAMES);
    learn_registry(&vocabulary);
    for (guint i = 0; i < template->nodes->len; i++) {
        const Node *node = template->nodes->pdata[i];
        learn(&vocabulary, node_word(node, node_is(node, "let") ? "name" : "as"));
    }
    for (guint i = 0; i < template->own_nodes->len; i++) {
        const Node *node = template->own_nodes->pdata[i];
        check_kind(&vocabulary, node_word(node, "kind"), node->place);
        check_expression(&vocabulary, node->text, node->place);
        for (guint j = 0; j < node->settings->len; j++)
            check_expression(&vocabulary, g_array_index(node->settings, Setting, j).expression, node->place);
    }
}
