/* Checks the entries that refer to others: workloads, comparisons, claims, limits and the need. */
#include "base/text.h"
#include "briefing/loader.h"

#include <string.h>

static const struct {
    Section from;
    Section to;
    const char *key;
} links[] = {
    {SECTION_WORKLOADS, SECTION_RUNS, "runs"},
    {SECTION_WORKLOADS, SECTION_OFFERS, "offers"},
    {SECTION_WORKLOADS, SECTION_APIS, "apis"},
    {SECTION_PROJECTS, SECTION_WORKLOADS, "workload"},
    {SECTION_COMPARISONS, SECTION_RUNS, "base.run"},
    {SECTION_COMPARISONS, SECTION_OFFERS, "base.offer"},
    {SECTION_COMPARISONS, SECTION_RUNS, "other.run"},
    {SECTION_COMPARISONS, SECTION_OFFERS, "other.offer"},
    {SECTION_NEED, SECTION_RUNS, "runs"},
    {SECTION_NEED, SECTION_OFFERS, "offers"},
    {SECTION_NEED, SECTION_OFFERS, "bridge"},
    {SECTION_NEED, SECTION_OFFERS, "baseline"},
    {SECTION_PLAN, SECTION_RUNS, "runs"},
    {SECTION_PLAN, SECTION_OFFERS, "offers"},
    {SECTION_PLAN, SECTION_OFFERS, "burst"},
    {SECTION_PLAN, SECTION_OFFERS, "spot"},
    {SECTION_ORDERS, SECTION_OFFERS, "offer"},
};

/* An entry needs one of `keys`; but if `given` is not NULL, only where it has that. */
static const struct {
    Section section;
    const char *given;
    const char *keys;
    const char *message;
} needs[] = {
    {SECTION_WORKLOADS, NULL,
     "tokens samples requests_per_minute months ttft_p50_ms ttft_p99_ms tpot_p50_ms tpot_p99_ms",
     "This workload has no size. Give its 'tokens' or its 'samples', or for a service its 'requests_per_minute'."},
    {SECTION_WORKLOADS, "days", "tokens samples", "This workload has a deadline but no size. Give its 'tokens'."},
    {SECTION_COMPARISONS, NULL, "base.run base.offer",
     "This comparison has no 'base'. Add base: {run: ID, offer: ID}."},
    {SECTION_COMPARISONS, NULL, "other.run other.offer",
     "This comparison has no 'other'. Add other: {run: ID, offer: ID}."},
    {SECTION_CLAIMS, NULL, "says figure", "This claim says nothing. Give its words in 'says'."},
    {SECTION_CLAIMS, "figure", "value", "This claim has a figure but no 'value'. Give the value that is claimed."},
    {SECTION_CLAIMS, "over", "figure", "This claim has 'over' but no 'figure' to divide. Give one."},
    {SECTION_ACCEPT, NULL, "figure", "This limit has no 'figure'. Give a figure's id, such as run.ID.mfu."},
    {SECTION_ACCEPT, NULL, "at_least at_most", "This limit has no bound. Give 'at_least' or 'at_most'."},
    {SECTION_NOTES, NULL, "text", "This note has no 'text'. Give it one."},
    {SECTION_NEED, NULL, "gpus", "'need' does not say how many GPUs are needed. Give its 'gpus'."},
    {SECTION_PROJECTS, NULL, "gpus workload", "This project has no size. Give its 'gpus', or name a 'workload'."},
    {SECTION_ORDERS, NULL, "offer", "This order names no offer. Write it as {offer: ID, month: 0, units: 4}."},
    {SECTION_ORDERS, NULL, "month", "This order has no 'month'. Give 0 for signing, or the months after it."},
    {SECTION_ORDERS, NULL, "units", "This order has no size. Give its 'units'."},
};

static void check_needs(Loader *loader) {
    for (guint i = 0; i < G_N_ELEMENTS(needs); i++) {
        const GPtrArray *records = loader->briefing->records[needs[i].section];
        for (guint k = 0; k < records->len; k++) {
            const Record *record = records->pdata[k];
            if ((!needs[i].given || record_fact(record, needs[i].given)) && !record_has_any(record, needs[i].keys) &&
                !g_hash_table_contains(loader->faulty, record))
                problems_add(loader->problems, record->place, "%s", needs[i].message);
        }
    }
}

static void report_unknown(Loader *loader, const Fact *name, Section to, const GPtrArray *sweep) {
    const SectionSchema *schema = schema_section(to);
    g_autofree char *suggestion = entries_suggest(loader, name->value.text, loader->briefing->records[to], NULL);
    if (sweep)
        problems_add(loader->problems, name->place, "'%s' is %u runs, %s to %s. Name one of them.", name->value.text,
                     sweep->len, (const char *)sweep->pdata[0], (const char *)sweep->pdata[sweep->len - 1]);
    else
        problems_add(loader->problems, name->place, "There is no %s '%s'. %s", schema->kind, name->value.text,
                     *suggestion ? suggestion : text_intern("Add it under '%s'.", schema->name));
}

/* Each id is given its own letter case and kept once, and in a workload that of a sweep stands for all its runs. */
static void check_link(Loader *loader, Record *record, const char *key, Section to) {
    g_autoptr(Record) typed = record_copy(record);
    g_autoptr(GPtrArray) names = record_list(typed, key);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    record_remove(record, key);
    for (guint i = 0; i < names->len; i++) {
        const Fact *name = names->pdata[i];
        g_autofree char *lower = g_ascii_strdown(name->value.text, -1);
        const Record *target = entries_find(loader, to, lower);
        const GPtrArray *sweep = !target && to == SECTION_RUNS ? g_hash_table_lookup(loader->sweeps, lower) : NULL;
        guint count = target ? 1 : sweep && text_is(record->kind, "workload") ? sweep->len : 0;
        for (guint k = 0; k < count; k++) {
            const char *id = target ? target->id : sweep->pdata[k];
            if (g_hash_table_add(seen, (gpointer)id))
                record_append(record, key, value_text(id), name->place);
        }
        if (!count)
            report_unknown(loader, name, to, sweep);
    }
}

/* Names each line of the map `stem` by its accelerator's id. */
static void check_speeds(Loader *loader, Record *need, const char *stem) {
    g_autoptr(GPtrArray) speeds = record_lines(need, stem);
    for (guint i = 0; i < speeds->len; i++) {
        Fact *speed = speeds->pdata[i];
        Fact name = {.value = value_text(speed->key + strlen(stem) + 1), .place = speed->place};
        g_autoptr(Record) asker = record_new("need", speed->place, BASIS_STATED);
        const Record *accelerator = accelerators_use(loader, asker, &name);
        const char *variants = g_hash_table_lookup(loader->unsure, asker);
        g_hash_table_remove(loader->unsure, asker);
        const char *key = accelerator ? text_intern("%s.%s", stem, accelerator->id) : NULL;
        if (variants)
            problems_add(loader->problems, speed->place, "'%s' could be %s. Name one.", name.value.text, variants);
        else if (key && key != speed->key && record_fact(need, key))
            problems_add(loader->problems, speed->place, "%s has two speeds. Keep one.", accelerator->id);
        else if (key)
            speed->key = key;
    }
}

static gboolean is_option(const Record *need, const Record *offer) {
    g_autoptr(GPtrArray) options = record_list(need, "offers");
    gboolean is_named = FALSE;
    for (const char *const *key = (const char *const[]){"bridge", "burst", "spot", NULL}; *key; key++)
        is_named |= text_is(record_text(need, *key), offer->id);
    for (guint i = 0; i < options->len; i++)
        is_named |= text_is(((Fact *)options->pdata[i])->value.text, offer->id);
    const OfferKind *kind = offer_kind_named(record_text(offer, "kind"));
    return is_named || (!options->len && (!kind || kind->traits & OFFER_IS_OPTION) && !offers_is_listed(offer));
}

static void check_options(Loader *loader, const Record *need) {
    const GPtrArray *offers = loader->briefing->records[SECTION_OFFERS];
    for (guint i = 0; i < offers->len; i++) {
        const Record *offer = offers->pdata[i];
        const char *variants = g_hash_table_lookup(loader->unsure, offer);
        if (variants && is_option(need, offer))
            problems_add(loader->problems, record_place(offer, "accelerator"),
                         "The accelerator of '%s' is ambiguous: it could be %s, and a decision cannot rest on a guess. "
                         "Name one.",
                         offer->id, variants);
    }
}

void links_check(Loader *loader) {
    check_needs(loader);
    for (guint i = 0; i < G_N_ELEMENTS(links); i++) {
        const GPtrArray *records = loader->briefing->records[links[i].from];
        for (guint k = 0; k < records->len; k++)
            check_link(loader, records->pdata[k], links[i].key, links[i].to);
    }
    const GPtrArray *workloads = loader->briefing->records[SECTION_WORKLOADS];
    for (guint i = 0; i < workloads->len; i++) {
        models_resolve(loader, workloads->pdata[i]);
        check_speeds(loader, workloads->pdata[i], "mfu");
    }
    Record *need = briefing_single(loader->briefing, SECTION_NEED);
    need = need ? need : briefing_single(loader->briefing, SECTION_PLAN);
    if (need) {
        check_speeds(loader, need, "speeds");
        check_options(loader, need);
    }
}
