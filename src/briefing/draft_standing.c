#include "briefing/draft_standing.h"

#include "base/text.h"
#include "briefing/draft_carried.h"
#include "briefing/draft_text.h"
#include "records/saved_forecast.h"

void draft_heading(GString *text, const SavedBriefing *previous) {
    const Record *settings = briefing_single(previous->carried, SECTION_SETTINGS);
    const char *title = record_text(settings, "title");
    draft_line(text, text_intern("title: %s", title ? draft_quoted(title) : "GPU capacity"),
               title ? "CHECK: as last quarter" : "");
    for (const Key *key = schema_section(SECTION_SETTINGS)->keys; settings && key->name; key++)
        if (!text_is(key->name, "title"))
            draft_key(text, "", settings, key, "");
}

/* Its number and its date belong to one request only. */
static void write_request(GString *text, const Record *request) {
    if (!request || !record_has_any(request, "number cost_centre prepared_by approvers appendix"))
        return;
    const char *number = record_text(request, "number");
    g_string_append(text, "\nrequest:\n");
    draft_line(text, "  number:", number ? text_intern("GAP: last quarter's was %s", number) : "");
    for (const Key *key = schema_section(SECTION_REQUEST)->keys; key->name; key++)
        if (!text_among(key->name, "number decide_by"))
            draft_key(text, "  ", request, key, "");
}

/* Whether all that it changes is still there. Runs are not carried, months move, and a need becomes a plan. */
static gboolean still_applies(const Record *scenario, const SavedBriefing *previous) {
    g_autoptr(GPtrArray) changes = record_lines(scenario, "set");
    for (guint i = 0; i < changes->len; i++) {
        g_auto(GStrv) parts = g_strsplit(((Fact *)changes->pdata[i])->key, ".", 4);
        const Record *offer =
            records_find(previous->briefing->records[SECTION_OFFERS], intern(parts[2] ? parts[2] : ""));
        if (!(text_is(parts[1], "offer") ? offer && !record_fact(offer, "listed")
                                         : text_among(parts[1], "plan assumption")))
            return FALSE;
    }
    return changes->len && text_is(saved_briefing_owner(previous), "plan");
}

static void write_scenarios(GString *text, const SavedBriefing *previous) {
    const GPtrArray *scenarios = previous->carried->records[SECTION_SCENARIOS];
    g_string_append(text, scenarios->len ? "\nscenarios:\n" : "");
    for (guint i = 0; i < scenarios->len; i++) {
        const Record *scenario = scenarios->pdata[i];
        gboolean applies = still_applies(scenario, previous);
        if (scenario->id)
            draft_entry(text, applies ? "  " : "#  ", SECTION_SCENARIOS, scenario, "",
                        applies ? "CHECK: as last quarter" : "CHECK: what it sets may no longer be there");
    }
}

static void write_as_comments(GString *text, Section section, const GPtrArray *records, const char *advice) {
    if (records->len)
        g_string_append_printf(text, "\n# CHECK: last quarter's %s. %s\n# %s:\n", schema_section(section)->name, advice,
                               schema_section(section)->name);
    for (guint i = 0; i < records->len; i++)
        if (((Record *)records->pdata[i])->id)
            draft_entry(text, "#   ", section, records->pdata[i], "", "");
}

void draft_standing(GString *text, const SavedBriefing *previous) {
    write_request(text, briefing_single(previous->carried, SECTION_REQUEST));
    write_scenarios(text, previous);
    write_as_comments(text, SECTION_NOTES, previous->carried->records[SECTION_NOTES],
                      "Keep those that are still true.");
    write_as_comments(text, SECTION_WORKLOADS, previous->briefing->records[SECTION_WORKLOADS],
                      "Each needs its model, or a run of it in this folder.");
}
