#include "model/pricing/cost_kinds.h"

#include "model/pricing/offers.h"

#include <string.h>

const CostKey cost_keys[] = {{"capex", "capital cost", TRUE, COST_SERVERS},
                             {"colo_per_kw_month", "colocation", FALSE, COST_HOSTING},
                             {"opex_per_month", "other running costs", TRUE, COST_OTHER},
                             {"setup", "set-up", FALSE, COST_OTHER},
                             {"fixed_per_month", "fixed monthly costs", FALSE, COST_OTHER},
                             {0}};

/* The stems that a line's words may start with. The later kinds are tried first, since "server support" is support. */
static const struct {
    const char *name;
    const char *stems;
} kinds[COST_KIND_COUNT] = {
    [COST_SERVERS] = {"servers", "server system node gpu compute hardware chassis hgx dgx"},
    [COST_NETWORK] =
        {"network",
         "network switch infiniband ethernet cabl optic transceiver nic fabric interconnect internet egress"},
    [COST_STORAGE] = {"storage", "storage disk nvme ssd drive filesystem"},
    [COST_SUPPORT] = {"support", "support prosupport warrant maintenance care licen software subscription"},
    [COST_INSTALLATION] = {"installation", "install integrat deploy prodeploy setup onboard racking commission"},
    [COST_FREIGHT] = {"freight", "freight shipping delivery transport"},
    [COST_HOSTING] = {"hosting", "hosting housing colo datacent facilit"},
    [COST_OTHER] = {"other", ""},
};

const char *cost_kind_name(CostKind kind) {
    return kinds[kind].name;
}

static CostKind kind_of_words(const char *name) {
    g_autofree char *words = g_strconcat(" ", name, NULL);
    for (int kind = COST_OTHER - 1; kind >= 0; kind--) {
        g_auto(GStrv) stems = g_strsplit(kinds[kind].stems, " ", -1);
        for (char **stem = stems; *stem; stem++)
            if (strcasestr(words, text_intern(" %s", *stem)))
                return kind;
    }
    return COST_OTHER;
}

static void add_line(CostLines *lines, CostKind kind, const Figure *line) {
    lines->has[kind] = lines->is_quoted = TRUE;
    lines->is_priced[kind] |= !line->included;
    lines->amounts[kind] += line->value.number;
}

/* A line such as "network and storage" is counted as the first kind that it names, and includes the others. */
static CostKind note_kinds(CostLines *lines, const char *name) {
    g_autofree char *words = g_strdelimit(g_strdup(name), "-_", ' ');
    g_auto(GStrv) parts = g_strsplit(words, " and ", -1);
    CostKind first = COST_OTHER;
    for (char **part = parts; *part; part++) {
        CostKind kind = kind_of_words(*part);
        lines->has[kind] |= kind != COST_OTHER;
        first = first == COST_OTHER ? kind : first;
    }
    return first;
}

CostLines cost_lines_of(const Entity *offer, const CostKey *key) {
    CostLines lines = {entity_figure(offer, key->name)};
    if (!lines.total || (key->kind == COST_SERVERS && offer_has(offer, OFFER_HAS_PRICE)))
        return (CostLines){0};
    gsize length = strlen(key->name);
    for (guint i = 0; i < offer->figures->len; i++) {
        const Figure *line = offer->figures->pdata[i];
        if (!g_str_has_prefix(line->column, key->name) || line->column[length] != '.')
            continue;
        /* A server's own description lists its cards and drives too. */
        gboolean is_bulk = key->kind == COST_SERVERS && line->value.number > lines.total->value.number / 2;
        add_line(&lines, is_bulk ? COST_SERVERS : note_kinds(&lines, line->column + length + 1), line);
        lines.is_itemised = TRUE;
    }
    if (!lines.is_itemised && lines.total->basis != BASIS_DEFAULT)
        add_line(&lines, key->kind, lines.total);
    return lines;
}

gboolean cost_kind_is_stated(const Entity *offer, CostKind kind) {
    for (const CostKey *key = cost_keys; key->name; key++)
        if (cost_lines_of(offer, key).has[kind])
            return TRUE;
    return FALSE;
}
