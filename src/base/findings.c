#include "base/findings.h"

#include "base/text.h"

static void finding_free(void *data) {
    Finding *finding = data;
    g_free(finding->message);
    g_free(finding);
}

Findings *findings_new(void) {
    return g_ptr_array_new_with_free_func(finding_free);
}

Finding *findings_add(Findings *findings, const char *code, Severity severity, const char *subject, Place place,
                      const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){intern(code), severity, intern(subject ? subject : "briefing"), g_utf8_make_valid(message, -1),
                         place};
    finding->statement = intern(finding->message);
    g_ptr_array_add(findings, finding);
    return finding;
}

Finding *finding_advise(Finding *finding, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *advice = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *message = g_strconcat(finding->message, " ", advice, NULL);
    g_free(finding->message);
    finding->message = g_utf8_make_valid(message, -1);
    return finding;
}

void findings_copy(Findings *findings, const Findings *from, const char *subject) {
    for (guint i = 0; i < from->len; i++) {
        const Finding *finding = from->pdata[i];
        findings_add(findings, finding->code, finding->severity, subject ? subject : finding->subject, finding->place,
                     "%s", finding->message)
            ->statement = finding->statement;
    }
}

const Finding *findings_find(const Findings *findings, const char *code, const char *subject) {
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (text_is(finding->code, code) && (!subject || text_is(finding->subject, subject)))
            return finding;
    }
    return NULL;
}

static int by_severity(const void *a, const void *b) {
    return (int)(*(Finding *const *)a)->severity - (int)(*(Finding *const *)b)->severity;
}

void findings_sort(Findings *findings) {
    g_ptr_array_sort(findings, by_severity);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gsize count = 0;
    g_autofree Finding **all = (Finding **)g_ptr_array_steal(findings, &count);
    for (gsize i = 0; i < count; i++) {
        if (g_hash_table_add(seen, g_strjoin("\n", all[i]->code, all[i]->subject, all[i]->message, NULL)))
            g_ptr_array_add(findings, all[i]);
        else
            finding_free(all[i]);
    }
}

const char *severity_name(Severity severity) {
    static const char *const names[] = {"error", "warning", "note"};
    return names[severity];
}
