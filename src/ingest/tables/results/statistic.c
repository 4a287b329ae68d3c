#include "ingest/tables/results/statistic.h"

#include "base/text.h"

#include <string.h>

#define MEANS "mean avg average averaged"
#define STATISTICS MEANS " median p50 p75 p90 p95 p99 p999 min max minimum maximum std stddev"

/* Nothing in a caption that names several says which is in this column. */
static const char *only_statistic(const char *text) {
    Words words;
    words_split(text ? text : "", &words);
    guint count = 0;
    for (guint i = 0; i < words.count; i++)
        count += text_among(words.at[i].text, MEANS " median p50 p90 p95 p99");
    return count == 1 ? words_find(text, MEANS " median p50 p90 p95 p99") : NULL;
}

static const char *statistic_of(const Entry *entry, const Field *field) {
    const Cell *label = grid_entry_label(entry->grid, entry->line);
    const char *said = words_find(field->text, STATISTICS);
    said = said || !label || cell_starts_with_number(label) || words_find(label->text, "concurrency batch")
               ? said
               : words_find(label->text, STATISTICS);
    return said ? said : only_statistic(grid_title(entry->grid));
}

const char *statistic_key(const Entry *entry, Record *record, const Field *field, Fact *fact) {
    const char *key = field->heading.name;
    gboolean is_latency = g_str_has_suffix(key, "_p50_ms");
    const char *said =
        (is_latency || text_is(key, "step_time_s")) && !field->stated ? statistic_of(entry, field) : NULL;
    if (!is_latency && text_among(said, MEANS))
        fact->note = fact->note ? text_intern("a mean; %s", fact->note) : "a mean";
    if (!is_latency || text_among(said, "median p50"))
        return key;
    if (!said && heading_is_loose(&field->heading))
        fact_infer(fact, "'%s' is taken as the median", field->text);
    if (!said)
        return key;
    if (text_is(said, "p99"))
        return text_intern("%.*s_p99_ms", (int)(strlen(key) - strlen("_p50_ms")), key);
    findings_add(record->findings, "cell-skipped", SEVERITY_NOTE, entry->reading->file, fact->place,
                 "'%s' is not used: it is given as '%s', and latencies are compared by their median and their 99th "
                 "percentile.",
                 field->text, said);
    return NULL;
}
