/* Notes a reading's evidence. */
#include "ingest/proof/proof.h"

#include "base/text.h"

#include <math.h>

Evidence *proof_note(Reading *reading, EvidenceKind kind, Record *record, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Evidence evidence = {kind, record, place, value_text(text).text};
    g_array_append_val(reading->evidence, evidence);
    return &g_array_index(reading->evidence, Evidence, reading->evidence->len - 1);
}

const char *proof_entry_advice(const Reading *reading, const char *keys) {
    g_autoptr(GString) path = g_string_new(reading->file);
    g_string_replace(path, "\"", "\\\"", 0);
    return text_intern("To settle it, put this under 'inputs' in briefing.yaml: {path: \"%s\", %s}.", path->str, keys);
}

gboolean proof_is_waived(const Reading *reading) {
    return text_among(record_text(reading->options.entry, "defaults.doubtful"), "no false");
}

gboolean proof_agree(double one, double other, double share) {
    return fabs(one - other) <= share * MAX(fabs(one), fabs(other));
}
