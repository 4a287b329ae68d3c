#include "records/briefing.h"

Briefing *briefing_new(void) {
    Briefing *briefing = g_new0(Briefing, 1);
    for (int section = 0; section < SECTION_COUNT; section++)
        briefing->records[section] = records_new();
    briefing->files = g_array_new(FALSE, TRUE, sizeof(BriefingFile));
    briefing->skipped = g_array_new(FALSE, TRUE, sizeof(BriefingFile));
    briefing->exports = records_new();
    briefing->findings = findings_new();
    return briefing;
}

Briefing *briefing_copy(const Briefing *briefing) {
    Briefing *copy = briefing_new();
    for (int section = 0; section < SECTION_COUNT; section++)
        for (guint i = 0; i < briefing->records[section]->len; i++)
            g_ptr_array_add(copy->records[section], record_copy(briefing->records[section]->pdata[i]));
    g_array_append_vals(copy->files, briefing->files->data, briefing->files->len);
    g_array_append_vals(copy->skipped, briefing->skipped->data, briefing->skipped->len);
    for (guint i = 0; i < briefing->exports->len; i++)
        g_ptr_array_add(copy->exports, record_copy(briefing->exports->pdata[i]));
    copy->history = briefing->history ? history_ref(briefing->history) : NULL;
    findings_copy(copy->findings, briefing->findings, NULL);
    copy->folder = g_strdup(briefing->folder);
    copy->text = g_strdup(briefing->text);
    return copy;
}

void briefing_free(Briefing *briefing) {
    if (!briefing)
        return;
    for (int section = 0; section < SECTION_COUNT; section++)
        g_ptr_array_unref(briefing->records[section]);
    g_array_unref(briefing->files);
    g_array_unref(briefing->skipped);
    g_ptr_array_unref(briefing->exports);
    g_clear_pointer(&briefing->history, history_unref);
    g_ptr_array_unref(briefing->findings);
    g_free(briefing->folder);
    g_free(briefing->text);
    g_free(briefing);
}

Record *briefing_single(const Briefing *briefing, Section section) {
    return briefing->records[section]->len ? briefing->records[section]->pdata[0] : NULL;
}

Record *briefing_ensure(Briefing *briefing, Section section) {
    if (!briefing->records[section]->len)
        g_ptr_array_add(briefing->records[section],
                        record_new(schema_section(section)->kind, (Place){0}, BASIS_STATED));
    return briefing_single(briefing, section);
}
