#include "model/decision/cost_lines.h"

#include "model/inputs.h"
#include "model/messages.h"

#include <string.h>

/* A key, its name in a sentence, and the one kind of offer that can have it (or any). */
static const char *const keys[][3] = {{"capex", "capital cost", "buy"},
                                      {"colo_per_kw_month", "colocation", "buy"},
                                      {"opex_per_month", "other running costs", NULL},
                                      {"setup", "set-up", NULL},
                                      {"fixed_per_month", "fixed monthly costs", NULL}};

typedef struct {
    const Figure *example;
    const char *key;
    const char *words;
    const char *kind;
    const char *quoted_by; /* the kinds of offer that quote it, space-separated */
} Line;

typedef enum { LINE_GIVEN, LINE_NOT_QUOTED, LINE_IN_LUMP_SUM, LINE_NOT_APPLICABLE } LineState;

static void add_named_lines(GArray *lines, const GPtrArray *offers, Line whole) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint o = 0; o < offers->len; o++) {
        const Entity *offer = offers->pdata[o];
        for (guint i = 0; i < offer->figures->len; i++) {
            const Figure *figure = offer->figures->pdata[i];
            const char *name = figure->column + strlen(whole.key);
            if (g_str_has_prefix(figure->column, whole.key) && *name == '.' &&
                g_hash_table_add(seen, (char *)figure->column))
                g_array_append_vals(lines, (Line[]){{figure, whole.key, strrchr(figure->label, ',') + 2, whole.kind}},
                                    1);
        }
    }
}

static GArray *lines_of(const GPtrArray *offers) {
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));
    for (guint k = 0; k < G_N_ELEMENTS(keys); k++) {
        Line whole = {NULL, keys[k][0], keys[k][1], keys[k][2]};
        for (guint o = 0; o < offers->len && !whole.example; o++)
            whole.example = entity_figure(offers->pdata[o], whole.key);
        if (whole.example)
            g_array_append_val(lines, whole);
        add_named_lines(lines, offers, whole);
    }
    return lines;
}

static LineState state_of(const Entity *offer, const Line *line) {
    const Figure *figure = entity_figure(offer, line->example->column), *whole = entity_figure(offer, line->key);
    if (!whole || (line->kind && !entity_is(offer, "kind", line->kind)))
        return LINE_NOT_APPLICABLE;
    if (figure)
        return figure->basis == BASIS_DEFAULT ? LINE_NOT_QUOTED : LINE_GIVEN;
    return whole->formula || whole->basis == BASIS_DEFAULT ? LINE_NOT_QUOTED : LINE_IN_LUMP_SUM;
}

static Value cell_of(const Entity *offer, const Line *line) {
    static const char *const words[] = {NULL, "not quoted", "not itemised", "–"};
    LineState state = state_of(offer, line);
    const Figure *figure = entity_figure(offer, line->example->column);
    if (state != LINE_GIVEN)
        return value_text(words[state]);
    g_autoptr(GPtrArray) parts = figure_sources(figure);
    gboolean included = TRUE;
    for (guint i = 0; i < parts->len; i++)
        included &= ((Figure *)parts->pdata[i])->included;
    return value_text(included ? "included" : figure_format(figure, FORMAT_EXACT));
}

static void add_table(Ledger *ledger, const GPtrArray *offers, const GArray *lines) {
    Series *table = ledger_add_series(ledger, series_new("cost_lines", "Cost lines as quoted"));
    series_add_column(table, "line", "Cost line", UNIT_TEXT);
    for (guint o = 0; o < offers->len; o++)
        series_add_column(table, ((Entity *)offers->pdata[o])->key, ((Entity *)offers->pdata[o])->name, UNIT_TEXT);
    g_autofree Value *row = g_new(Value, offers->len + 1);
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        Unit unit = line->example->unit;
        const char *period = unit == UNIT_MONEY ? "" : unit == UNIT_MONEY_PER_MONTH ? ", a month" : ", a kW-month";
        row[0] =
            value_text(text_is(line->key, line->example->column) ? text_intern("%s%s", line->example->label, period)
                                                                 : text_intern("of which %s", line->words));
        for (guint o = 0; o < offers->len; o++)
            row[o + 1] = cell_of(offers->pdata[o], line);
        series_add_row(table, row);
    }
}

static void find_quoting_kinds(Line *line, const GPtrArray *offers) {
    line->quoted_by = "";
    for (guint o = 0; o < offers->len; o++) {
        const char *kind = entity_text(offers->pdata[o], "kind");
        if (state_of(offers->pdata[o], line) == LINE_GIVEN && !text_among(kind, line->quoted_by))
            line->quoted_by = text_intern("%s %s", kind, line->quoted_by);
    }
}

/* Returns the lines that it leaves out and another offer of its kind quotes; or NULL. */
static const char *check_offer(Model *model, const Entity *offer, const GArray *lines) {
    g_autoptr(GPtrArray) absent = g_ptr_array_new();
    g_autoptr(GPtrArray) telling = g_ptr_array_new();
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        gboolean is_whole = text_is(line->key, line->example->column);
        /* Where the whole is not quoted, its named lines need no mention. */
        if (state_of(offer, line) != LINE_NOT_QUOTED || (!is_whole && !entity_figure(offer, line->key)->formula))
            continue;
        gboolean by_peer = text_among(entity_text(offer, "kind"), line->quoted_by);
        if (is_whole || by_peer)
            g_ptr_array_add(absent, (char *)line->words);
        if (by_peer)
            g_ptr_array_add(telling, (char *)line->words);
    }
    g_autofree char *list = text_list(absent, "or");
    if (absent->len)
        model_find(model, "not-quoted", SEVERITY_NOTE, offer, NULL,
                   "%s does not quote %s. Nothing is counted, which is not the same as a quoted 0.", offer->name, list);
    g_autofree char *omitted = text_list(telling, "and");
    return telling->len ? intern(omitted) : NULL;
}

/* The options of a decision; with none, the purchases, whose costs are the ones that come in lines. */
void cost_lines_check(Model *model) {
    Entity *decision = ledger_entity(model->ledger, "decision");
    const GPtrArray *all = ledger_entities(model->ledger, decision ? "option" : "offer");
    g_autoptr(GPtrArray) offers = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (decision || entity_is(all->pdata[i], "kind", "buy"))
            g_ptr_array_add(offers, decision ? entity_link(all->pdata[i], "offer") : all->pdata[i]);
    if (!offers->len)
        return;
    g_autoptr(GArray) lines = lines_of(offers);
    for (guint i = 0; i < lines->len; i++)
        find_quoting_kinds(&g_array_index(lines, Line, i), offers);
    add_table(model->ledger, offers, lines);
    for (guint i = 0; i < offers->len; i++) {
        const char *omitted = check_offer(model, offers->pdata[i], lines);
        if (!omitted || offers->pdata[i] != entity_link(entity_link(decision, "best"), "offer"))
            continue;
        entity_set_text(decision, "provisional", "yes");
        entity_set_text(decision, "omitted", omitted);
        model_find(model, "provisional", SEVERITY_NOTE, entity_link(decision, "best"), NULL,
                   "The recommendation is provisional: %s leaves out %s, which another offer of its kind quotes.",
                   ((Entity *)offers->pdata[i])->name, omitted);
    }
}
