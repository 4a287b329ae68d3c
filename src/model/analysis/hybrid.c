#include "model/analysis/hybrid.h"

/* Today's version of each record that both use; with `add`, also those that are new. */
static void update(Briefing *hybrid, const Briefing *today, Section section, gboolean add) {
    GPtrArray *records = hybrid->records[section];
    for (guint i = 0; i < today->records[section]->len; i++) {
        const Record *record = today->records[section]->pdata[i];
        guint at = 0;
        if (record_fact(record, "unused"))
            continue;
        if (g_ptr_array_find(records, records_find(records, record->id), &at)) {
            record_free(records->pdata[at]);
            records->pdata[at] = record_copy(record);
        } else if (add) {
            g_ptr_array_add(records, record_copy(record));
        }
    }
}

void hybrid_take_keys(Record *record, const Record *from, const char *keys) {
    g_auto(GStrv) list = g_strsplit(keys, " ", -1);
    for (char **key = list; *key; key++) {
        record_remove(record, *key);
        g_autoptr(GPtrArray) facts = record_list(from, *key);
        g_ptr_array_extend_and_steal(facts, record_lines(from, *key));
        for (guint i = 0; i < facts->len; i++) {
            const Fact *fact = facts->pdata[i];
            record_append(record, fact->key, fact->value, fact->place);
        }
    }
}

void hybrid_take_catalog(Briefing *hybrid, const Briefing *today) {
    update(hybrid, today, SECTION_ACCELERATORS, TRUE);
    update(hybrid, today, SECTION_MODELS, TRUE);
}

/* A rate for a currency that has gone stays, for the offers that go later. */
void hybrid_take_assumptions(Briefing *hybrid, const Briefing *today) {
    const Record *now = briefing_single(today, SECTION_ASSUMPTIONS);
    Record *record = briefing_ensure(hybrid, SECTION_ASSUMPTIONS);
    for (const Key *key = schema_section(SECTION_ASSUMPTIONS)->keys; key->name; key++)
        if (key->type != KEY_MAP)
            hybrid_take_keys(record, now, key->name);
    g_autoptr(GPtrArray) rates = record_lines(now, "fx");
    for (guint i = 0; i < rates->len; i++)
        record_put(record, ((Fact *)rates->pdata[i])->key, rates->pdata[i]);
}

void hybrid_take_speeds(Briefing *hybrid, const Briefing *today) {
    update(hybrid, today, SECTION_RUNS, FALSE);
    Section section = briefing_single(today, SECTION_PLAN) ? SECTION_PLAN : SECTION_NEED;
    Record *stating = briefing_single(hybrid, section);
    g_autoptr(GPtrArray) speeds = record_lines(briefing_single(today, section), "speeds");
    for (guint i = 0; stating && i < speeds->len; i++)
        record_put(stating, ((Fact *)speeds->pdata[i])->key, speeds->pdata[i]);
}

void hybrid_take_prices(Briefing *hybrid, const Briefing *today) {
    update(hybrid, today, SECTION_OFFERS, FALSE);
}
