/* Completes a serving result. */
#include "ingest/serving/result.h"

#include "base/text.h"
#include "ingest/serving/setup.h"

#include <math.h>
#include <string.h>

enum { MOST_FILES_COMPARED = 100 };

#define SAME_RATE_TOKENS_PER_S 0.051 /* a console rounds to one decimal */

static void work_out(Record *draft, const char *key, double number, const char *from, const char *note) {
    Fact *fact = number > 0 ? draft_derive(draft, key, number, from, note) : NULL;
    if (fact)
        fact->worked_out = TRUE;
}

/* Tools print 0 for a latency or a rate that they did not measure. */
static void drop_unmeasured(Record *draft) {
    for (guint i = draft->facts->len; i-- > 0;) {
        const Fact *fact = draft->facts->pdata[i];
        if (fact->value.kind != VALUE_NUMBER)
            continue;
        gboolean may_be_zero = text_among(fact->key, "failed_requests input_tokens");
        if (fact->value.number < 0 || (fact->value.number == 0 && !may_be_zero))
            g_ptr_array_remove_index(draft->facts, i);
    }
}

static void complete_side(Record *draft, const char *tokens, const char *length) {
    double requests = draft_number(draft, "requests");
    work_out(draft, tokens, round(requests * draft_number(draft, length)), length, "requests times their mean length");
    work_out(draft, length, round(draft_number(draft, tokens) / requests), tokens, "the mean over all requests");
}

static void complete(Record *draft) {
    complete_side(draft, "input_tokens", "input_len");
    complete_side(draft, "output_tokens", "output_len");
    double duration_s = draft_number(draft, "duration_s");
    double output = draft_number(draft, "output_tokens");
    work_out(draft, "output_tokens_per_s", output / duration_s, "output_tokens", "output tokens over the duration");
    work_out(draft, "total_tokens_per_s", (draft_number(draft, "input_tokens") + output) / duration_s, "input_tokens",
             "input and output tokens over the duration");
}

static void check_failures(Record *record) {
    double failed = draft_number(record, "failed_requests");
    if (!(failed > 0))
        return;
    g_autofree char *failed_text = format_fixed(failed, 0);
    g_autofree char *sent_text = format_fixed(failed + record_number(record, "requests", 0), 0);
    findings_add(record->findings, "failed-requests", SEVERITY_WARNING, record->place.file,
                 record_place(record, "failed_requests"),
                 "%s of %s requests failed. The throughput and latencies cover only those that succeeded, so the "
                 "server may not sustain this load.",
                 failed_text, sent_text);
}

static void refuse(Reading *reading, const Record *draft, gboolean all_failed) {
    g_autofree char *where = place_describe(draft->place);
    const char *message =
        all_failed ? text_intern("No request succeeded in the result at %s, so it was left out. Check the server and "
                                 "run the benchmark again.",
                                 where)
                   : text_intern("The result at %s gives no throughput, so it was left out. Supply the whole output of "
                                 "a finished benchmark.",
                                 where);
    findings_add(reading->findings, all_failed ? "failed-requests" : "incomplete-run", SEVERITY_WARNING, reading->file,
                 draft->place, "%s", message);
    if (!reading->records->len)
        reading->reason = message;
}

static gboolean has_rate(const Record *draft) {
    return record_has_any(draft, "output_tokens_per_s total_tokens_per_s tokens_per_s_per_gpu samples_per_s");
}

Record *result_finish(Reading *reading, Record *draft) {
    double requests = draft_number(draft, "requests");
    draft_derive(draft, "failed_requests", draft_number(draft, "_sent") - requests, "_sent",
                 "requests sent, less those completed");
    drop_unmeasured(draft);
    complete(draft);
    if (requests == 0 || !has_rate(draft)) {
        refuse(reading, draft, requests == 0);
        return NULL;
    }
    setup_settle(draft);
    Record *record = reading_add(reading, "serving", draft->place);
    reading->reason = NULL;
    for (guint i = 0; i < draft->facts->len; i++) {
        const Fact *fact = draft->facts->pdata[i];
        if (fact->key[0] != '_')
            record_put(record, fact->key, fact);
    }
    check_failures(record);
    if (record_text(draft, "_cut"))
        findings_add(record->findings, "incomplete-run", SEVERITY_WARNING, reading->file, record_place(draft, "_cut"),
                     "%s", record_text(draft, "_cut"));
    return record;
}

void result_report_other_tools(Input *input, Reading *reading) {
    static const char *const signs[] = {"Serving Benchmark Result",     "= PERFORMANCE OVERVIEW",     "LLM Metrics",
                                        "Server Throughput Statistics", "Overall Output Throughput:", NULL};
    static const char *const formats[] = {"vllm sglang", "trtllm", "genai-perf", "guidellm", "llmperf"};
    g_autoptr(Scanner) scanner = scanner_new(input, signs);
    Line line;
    while (reading->records->len && scanner_next(scanner, &line)) {
        for (size_t i = 0; signs[i]; i++) {
            if (!strstr(line.whole, signs[i]) || text_among(reading->format, formats[i]))
                continue;
            finding_advise(findings_add(reading->findings, "unreadable-rows", SEVERITY_WARNING, reading->file,
                                        input_line(input, line.number),
                                        "From line %u, %s also holds another tool's results, which are not read.",
                                        line.number, reading->file),
                           "Keep each tool's output in a file of its own.");
            return;
        }
    }
}

static void fall_back(Input *input, Reading *reading, ConsoleReader read_console) {
    if (reading->records->len)
        return;
    g_ptr_array_set_size(reading->findings, 0);
    read_console(input, reading);
    result_report_other_tools(input, reading);
}

void result_read_either(Input *input, Reading *reading, ItemVisitor read_item, ConsoleReader read_console) {
    json_items_each(input, reading, read_item, reading);
    fall_back(input, reading, read_console);
}

void result_read_with_yaml(Input *input, Reading *reading, ItemVisitor read_item, ConsoleReader read_console) {
    if (!json_items_each(input, reading, read_item, reading))
        json_items_of_yaml(input, reading, read_item, reading);
    fall_back(input, reading, read_console);
}

static gboolean has_result(const Reading *reading, const Record *result) {
    for (guint i = 0; i < reading->records->len; i++) {
        const Record *own = reading->records->pdata[i];
        double gap = draft_number(own, "output_tokens_per_s") - draft_number(result, "output_tokens_per_s");
        if (fabs(gap) < SAME_RATE_TOKENS_PER_S && own->facts->len >= result->facts->len)
            return TRUE;
    }
    return FALSE;
}

static gboolean repeats(const Reading *reading, const Reading *other) {
    gboolean all = reading != other && reading->file != other->file;
    for (guint i = 0; all && i < reading->records->len; i++)
        all = has_result(other, reading->records->pdata[i]);
    return all;
}

void result_set_repeats_aside(GPtrArray *readings, const char *format) {
    g_autoptr(GHashTable) folders =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < readings->len; i++) {
        Reading *reading = readings->pdata[i];
        if (!reading->records->len || !text_is(reading->format, format))
            continue;
        g_autofree char *folder = g_path_get_dirname(reading->file);
        if (!g_hash_table_contains(folders, folder))
            g_hash_table_insert(folders, g_strdup(folder), g_ptr_array_new());
        GPtrArray *earlier = g_hash_table_lookup(folders, folder);
        for (guint k = earlier->len;
             k-- > earlier->len - MIN(earlier->len, MOST_FILES_COMPARED) && reading->records->len;) {
            Reading *other = earlier->pdata[k];
            Reading *repeat = !reading->named && repeats(reading, other)                        ? reading
                              : !other->named && other->records->len && repeats(other, reading) ? other
                                                                                                : NULL;
            if (!repeat)
                continue;
            g_ptr_array_set_size(repeat->records, 0);
            g_array_set_size(repeat->evidence, 0);
            repeat->reason = text_intern("Its results are also in %s, and are counted once.",
                                         (repeat == reading ? other : reading)->file);
        }
        g_ptr_array_add(earlier, reading);
    }
}
