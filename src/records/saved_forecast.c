#include "records/saved_forecast.h"

#include "base/text.h"

#include <math.h>

double saved_briefing_number(const SavedBriefing *saved, const char *id, ...) {
    va_list arguments;
    va_start(arguments, id);
    g_autofree char *figure = g_strdup_vprintf(id, arguments);
    va_end(arguments);
    return value_as_number(saved_briefing_value(saved, figure));
}

const char *saved_briefing_owner(const SavedBriefing *saved) {
    const char *owner = briefing_single(saved->briefing, SECTION_PLAN) ? "plan" : "need";
    double year = saved_briefing_number(saved, "%s.start_year", owner),
           month = saved_briefing_number(saved, "%s.start_month", owner);
    return year > 1970 && year < 2200 && month >= 1 && month <= 12 ? owner : NULL;
}

int saved_briefing_month(const SavedBriefing *saved, int month) {
    const char *owner = saved_briefing_owner(saved);
    int first = 0;
    date_from_parts((int)saved_briefing_number(saved, "%s.start_year", owner),
                    (int)saved_briefing_number(saved, "%s.start_month", owner), 1, &first);
    return date_months_on(first, month - 1);
}

const Record *saved_briefing_recommended(const SavedBriefing *saved) {
    const char *id = saved_briefing_value(saved, "decision.recommended").text;
    return id ? records_find(saved->briefing->records[SECTION_OFFERS], id) : NULL;
}

const char *saved_briefing_name(const SavedBriefing *saved, const Record *record) {
    const char *name = g_hash_table_lookup(saved->names, text_intern("%s.%s", record->kind, record->id));
    return name ? name : record->id;
}

gboolean saved_briefing_speed(const SavedBriefing *saved, const char *accelerator, const char **id) {
    static const struct {
        Section section;
        const char *kind;
    } users[] = {
        {SECTION_FLEET, "holding"}, {SECTION_OFFERS, "supply"}, {SECTION_OFFERS, "burst"}, {SECTION_OFFERS, "option"}};
    *id = text_intern("%s.speeds.%s", saved_briefing_owner(saved), accelerator);
    gboolean is_known = FALSE;
    for (guint u = 0; u < G_N_ELEMENTS(users); u++) {
        const GPtrArray *records = saved->briefing->records[users[u].section];
        for (guint i = 0; i < records->len && isnan(saved_briefing_number(saved, "%s", *id)); i++) {
            const Record *record = records->pdata[i];
            if (!text_is(record_text(record, "accelerator"), accelerator))
                continue;
            *id = text_intern("%s.%s.relative_speed", users[u].kind, record->id);
            is_known |= !isnan(saved_briefing_number(saved, "%s.%s.speed", users[u].kind, record->id));
        }
    }
    *id = isnan(saved_briefing_number(saved, "%s", *id)) ? NULL : *id;
    return is_known || *id;
}

double saved_briefing_speed_of(const SavedBriefing *saved, const char *accelerator) {
    const char *id = NULL;
    if (!saved_briefing_speed(saved, accelerator, &id))
        return NAN;
    return id ? saved_briefing_number(saved, "%s", id) : 1;
}
