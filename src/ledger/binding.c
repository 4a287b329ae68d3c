#include "ledger/binding.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* A name cut at its first dot or bracket: "offer" and ".price", or "cash" and "[-1]". */
typedef struct {
    char head[128];
    const char *rest;
} Name;

static Name split_name(const char *text) {
    Name name;
    gsize length = MIN(strcspn(text, ".["), sizeof name.head - 1);
    g_strlcpy(name.head, text, length + 1);
    name.rest = text + length;
    return name;
}

static Operand *remembered(const Entity *entity, const char *name) {
    return entity->ranges ? g_hash_table_lookup(entity->ranges, name) : NULL;
}

static Operand *remember(Entity *entity, const char *name, Operand *operand) {
    if (!entity->ranges)
        entity->ranges = g_hash_table_new(g_str_hash, g_str_equal);
    if (operand)
        g_hash_table_insert(entity->ranges, (char *)intern(name), operand);
    return operand;
}

/* NULL where there are no figures. The ledger owns it. */
static Operand *range_new(const Entity *entity, const GPtrArray *figures) {
    if (figures && !figures->len)
        return NULL;
    guint count = figures ? figures->len : 0;
    Operand *range = g_malloc0(sizeof(Operand) + count * (sizeof(Figure *) + sizeof(guint)));
    *range = (Operand){(Figure **)(range + 1), count, entity, entity->ledger->ranges->len};
    range->indices = (guint *)(range->figures + count);
    for (guint i = 0; i < count; i++) {
        range->figures[i] = figures->pdata[i];
        range->indices[i] = range->figures[i]->index;
    }
    g_ptr_array_add(entity->ledger->ranges, range);
    return range;
}

void entity_set_group(Entity *entity, const char *name, const Entity *first, guint count) {
    if (count)
        remember(entity, name, range_new(first, NULL))->members = count;
}

static Entity *member_at(const Operand *group, guint index) {
    return group->entity->kind->entities->pdata[group->entity->index + index];
}

static Operand *range_of_lines(Entity *entity, const char *stem) {
    const Row *row = entity_row(entity, stem);
    if (row)
        return range_new(entity, row->figures);
    g_autoptr(GPtrArray) figures = g_ptr_array_new();
    gsize length = strlen(stem);
    for (guint i = 0; i < entity->figures->len; i++) {
        Figure *figure = entity->figures->pdata[i];
        if (strncmp(figure->column, stem, length) == 0 && figure->column[length] == '.')
            g_ptr_array_add(figures, figure);
    }
    return range_new(entity, figures);
}

static Operand *range_of_group(const Operand *group, const char *column) {
    g_autoptr(GPtrArray) figures = g_ptr_array_new();
    for (guint i = 0; group && i < group->members; i++) {
        Figure *figure = entity_figure(member_at(group, i), column);
        if (!figure)
            return NULL;
        g_ptr_array_add(figures, figure);
    }
    return group ? range_new(group->entity, figures) : NULL;
}

static gboolean find_own(Binding *binding, Entity *entity, const char *text, const Name *name, gboolean monthly) {
    gboolean is_of_group = g_str_has_prefix(name->rest, "[].");
    const char *column = is_of_group ? name->rest + strlen("[].") : NULL;
    const Operand *group = is_of_group ? remembered(entity, name->head) : NULL;
    if (monthly && group && entity_row(group->entity, column))
        *binding = (Binding){.group = group, .column = intern(column)};
    else if (monthly && !g_str_has_prefix(name->rest, "[]") && entity_row(entity, name->head))
        *binding = (Binding){.row = entity_row(entity, name->head),
                             .shift = *name->rest ? (int)strtol(name->rest + 1, NULL, 10) : 0};
    else if (!*name->rest && !text_is(text, "id"))
        binding->operand = figure_as_operand(entity_figure(entity, text));
    else if (remembered(entity, text))
        binding->operand = remembered(entity, text);
    else
        binding->operand = remember(entity, text,
                                    !*name->rest                ? range_new(entity, NULL)
                                    : text_is(name->rest, "[]") ? range_of_lines(entity, name->head)
                                                                : range_of_group(group, column));
    return binding->operand || binding->row || binding->group;
}

static gboolean find(Binding *binding, Entity *entity, const char *text, gboolean monthly, gboolean is_start) {
    Name name = split_name(text);
    if (*name.rest == '.') {
        Entity *next = entity_link(entity, name.head);
        next = next || !is_start ? next : ledger_entity(entity->ledger, name.head);
        if (next)
            return find(binding, next, name.rest + 1, monthly, FALSE);
        binding->operand = figure_as_operand(entity_figure(entity, text));
    } else if (find_own(binding, entity, text, &name, monthly)) {
        return TRUE;
    } else if (is_start) {
        binding->operand = figure_as_operand(entity_figure(ledger_entity(entity->ledger, "assumption"), text));
    }
    return binding->operand != NULL;
}

gboolean binding_find(Binding *binding, Entity *entity, const char *name, gboolean monthly) {
    *binding = (Binding){0};
    if (*name != '{')
        return find(binding, entity, name, monthly, TRUE);
    g_autofree char *id = g_strndup(name + 1, strlen(name) - 2);
    binding->operand = figure_as_operand(ledger_figure(entity->ledger, id));
    char *dot = strrchr(id, '.');
    if (monthly && dot) {
        *dot = '\0';
        binding->row = entity_row(ledger_entity(entity->ledger, id), dot + 1);
    }
    return binding->operand || binding->row;
}

/* NULL where no member has the month. A range cannot have gaps, and to count it as 0 would drop the other members. */
static Operand *month_of_group(const Binding *binding, int month) {
    const char *column = text_intern("%s.%d", binding->column, month);
    Operand *range = range_of_group(binding->group, column);
    for (guint i = 0; !range && i < binding->group->members; i++)
        if (entity_figure(member_at(binding->group, i), column))
            g_error("%s has '%s', and others of its group do not", member_at(binding->group, i)->key, column);
    return range;
}

Operand *binding_operand(const Binding *binding, int month) {
    static const Operand zero = {0};
    Operand *operand = binding->operand;
    if (binding->row)
        operand = figure_as_operand(row_figure(binding->row, month + binding->shift));
    else if (binding->group)
        operand = month_of_group(binding, month);
    return operand ? operand : (Operand *)&zero;
}

static gboolean is_declared(const Ledger *ledger, const Kind *kind, const char *text, gboolean is_start) {
    Name name = split_name(text);
    const Column *link = kind_link(kind, name.head);
    const Kind *next = link ? ledger_kind(ledger, link->target) : is_start ? ledger_kind(ledger, name.head) : NULL;
    const char *after = strchr(name.rest, '.');
    if (after && next)
        return is_declared(ledger, next, after + 1, FALSE);
    return kind_figure(kind, name.head) || (is_start && kind_figure(ledger_kind(ledger, "assumption"), name.head));
}

gboolean binding_is_declared(const Ledger *ledger, const Kind *kind, const char *name) {
    return *name == '{' || is_declared(ledger, kind, name, TRUE);
}
