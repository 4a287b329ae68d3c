#include "model/decision/cost_lines.h"

#include "model/messages.h"
#include "model/pricing/cost_kinds.h"
#include "model/pricing/offers.h"

/* `kind` is COST_KIND_COUNT for the whole. */
static const char *cell_of(const CostLines *lines, CostKind kind) {
    gboolean is_whole = kind == COST_KIND_COUNT, is_priced = FALSE;
    if (!lines->total)
        return "–";
    if (!is_whole && lines->is_quoted && !lines->is_itemised)
        return "not itemised";
    if (!(is_whole ? lines->is_quoted : lines->has[kind]))
        return "not quoted";
    for (CostKind each = 0; each < COST_KIND_COUNT; each++)
        is_priced |= (is_whole || each == kind) && lines->is_priced[each];
    g_autofree char *amount = format_number(is_whole ? lines->total->value.number : lines->amounts[kind],
                                            lines->total->unit, lines->total->currency, FORMAT_EXACT);
    return is_priced ? intern(amount) : "included";
}

static void add_row(Series *table, const char *name, const CostLines *lines, guint count, CostKind kind) {
    g_autofree Value *row = g_new(Value, count + 1);
    row[0] = value_text(name);
    for (guint i = 0; i < count; i++)
        row[i + 1] = value_text(cell_of(&lines[i], kind));
    series_add_row(table, row);
}

static void add_key(Series *table, const GPtrArray *offers, const CostKey *key) {
    g_autofree CostLines *lines = g_new(CostLines, offers->len);
    const Figure *example = NULL;
    gboolean is_itemised[COST_KIND_COUNT] = {0};
    for (guint i = 0; i < offers->len; i++) {
        lines[i] = cost_lines_of(offers->pdata[i], key);
        example = example ? example : lines[i].total;
        for (CostKind kind = 0; kind < COST_KIND_COUNT; kind++)
            is_itemised[kind] |= lines[i].is_itemised && lines[i].has[kind];
    }
    if (!example)
        return;
    const char *period = example->unit == UNIT_MONEY             ? ""
                         : example->unit == UNIT_MONEY_PER_MONTH ? ", a month"
                                                                 : ", a kW-month";
    add_row(table, text_intern("%s%s", example->label, period), lines, offers->len, COST_KIND_COUNT);
    for (CostKind kind = 0; kind < COST_KIND_COUNT; kind++)
        if (is_itemised[kind])
            add_row(table, text_intern("of which %s", cost_kind_name(kind)), lines, offers->len, kind);
}

static void check_offer(Model *model, const Entity *offer) {
    g_autoptr(GPtrArray) absent = g_ptr_array_new();
    for (const CostKey *key = cost_keys; key->name; key++) {
        CostLines lines = cost_lines_of(offer, key);
        if (lines.total && !lines.is_quoted)
            g_ptr_array_add(absent, (char *)key->words);
    }
    g_autofree char *list = text_list(absent, "or");
    if (absent->len)
        model_find(model, "not-quoted", SEVERITY_NOTE, offer, NULL,
                   "%s does not quote %s. Nothing is counted, which is not the same as a quoted 0.", offer->name, list);
}

/* The options of a decision; with none, the purchases, whose costs are the ones that come in lines. */
void cost_lines_check(Model *model) {
    gboolean is_decided = ledger_entity(model->ledger, "decision") != NULL;
    const GPtrArray *all = ledger_entities(model->ledger, is_decided ? "option" : "offer");
    g_autoptr(GPtrArray) offers = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (is_decided || !offer_has(all->pdata[i], OFFER_HAS_PRICE))
            g_ptr_array_add(offers, is_decided ? entity_link(all->pdata[i], "offer") : all->pdata[i]);
    if (!offers->len)
        return;
    Series *table = ledger_add_series(model->ledger, series_new("cost_lines", "Cost lines as quoted"));
    series_add_column(table, "line", "Cost line", UNIT_TEXT);
    for (guint i = 0; i < offers->len; i++) {
        const Entity *offer = offers->pdata[i];
        series_add_column(table, offer->key, offer->name, UNIT_TEXT);
        check_offer(model, offer);
    }
    for (const CostKey *key = cost_keys; key->name; key++)
        add_key(table, offers, key);
}
