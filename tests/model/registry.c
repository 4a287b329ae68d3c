/* The registry has every name that the model uses, and every name that has been released. */
#include "built.h"

#include "briefing/load.h"
#include "model/model.h"

static gboolean declares(const Kind *kind, const char *name) {
    for (guint i = 0; i < kind->columns->len; i++) {
        const Column *column = kind->columns->pdata[i];
        if (text_is(column->name, name) || (column->role == COLUMN_SERIES && text_among(name, column->target)) ||
            (g_str_has_prefix(column->name, name) && column->name[strlen(name)] == '.'))
            return TRUE;
    }
    return text_is(kind->name, name);
}

static void expect_declared(const Entity *entity) {
    for (guint i = 0; i < entity->attributes->len; i++) {
        const char *name = g_array_index(entity->attributes, Attribute, i).name;
        cr_expect(declares(entity->kind, name) || strchr(name, '.'), "%s has the attribute %s", entity->key, name);
    }
    for (guint i = 0; i < entity->links->len; i++) {
        const Link *link = &g_array_index(entity->links, Link, i);
        const Column *column = kind_link(entity->kind, link->name);
        cr_expect(column && text_among(column->target, text_intern("any %s", link->to->kind->name)),
                  "%s has the link %s", entity->key, link->name);
    }
}

Test(registry, has_every_attribute_link_and_series_of_the_examples) {
    g_autoptr(GDir) examples = g_dir_open("inputs/examples", 0, NULL);
    for (const char *name; (name = g_dir_read_name(examples));) {
        g_autoptr(Problems) problems = problems_new();
        g_autoptr(Briefing) briefing =
            briefing_load(text_intern("inputs/examples/%s", name), &(LoadOptions){0}, problems);
        cr_assert_not_null(briefing, "%s", name);
        g_autoptr(Ledger) ledger = model_build(briefing, &(ModelOptions){.date = 20829}, problems);
        cr_assert_not_null(ledger, "%s", name);
        for (guint k = 0; k < ledger->kinds->len; k++) {
            const GPtrArray *entities = ((Kind *)ledger->kinds->pdata[k])->entities;
            for (guint i = 0; i < entities->len; i++)
                expect_declared(entities->pdata[i]);
        }
        for (guint i = 0; i < ledger->series->len; i++) {
            const char *id = ((Series *)ledger->series->pdata[i])->id, *dot = strrchr(id, '.');
            const Entity *owner = ledger_entity(ledger, dot ? text_intern("%.*s", (int)(dot - id), id) : "briefing");
            cr_expect(declares(owner->kind, dot ? dot + 1 : id), "the series %s", id);
        }
    }
}
