/* MLPerf Inference: LoadGen's mlperf_log_summary.txt. */
#include "base/text.h"
#include "ingest/serving/result.h"

#include <string.h>

#define BANNER "MLPerf Results Summary"

static const DraftField fields[] = {
    {"Scenario", "_scenario", AS_TEXT},
    {"Result is", "_verdict", AS_TEXT},
    {"Tokens per second", "output_tokens_per_s", 1},
    {"Completed tokens per second", "output_tokens_per_s", 1},
    {"TPS w/ loadgen overhead", "output_tokens_per_s", 1},
    {"Tokens per second (inferred)", "_assumed_tokens_per_s", 1},
    {"Completed tokens per second (inferred)", "_assumed_tokens_per_s", 1},
    {"Samples per second", "samples_per_s", 1},
    {"Completed samples per second", "samples_per_s", 1},
    {"QPS w/ loadgen overhead", "samples_per_s", 1},
    {"samples_per_query", "_query_samples", 1},
    {"Mean latency (ns)", "_latency_s", 1e-9},
    {"50.00 percentile first token latency (ns)", "ttft_p50_ms", 1e-6},
    {"99.00 percentile first token latency (ns)", "ttft_p99_ms", 1e-6},
    {"50.00 percentile time to output token (ns)", "tpot_p50_ms", 1e-6},
    {"99.00 percentile time to output token (ns)", "tpot_p99_ms", 1e-6},
    {"50.00 percentile time per output token (ns)", "tpot_p50_ms", 1e-6},
    {"99.00 percentile time per output token (ns)", "tpot_p99_ms", 1e-6},
    {0},
};

static Probe probe(const Sample *sample) {
    return strstr(sample->text, BANNER) && strstr(sample->text, "Scenario") ? PROBE_SURE : PROBE_NO;
}

static char *match_path(const Input *input, const char *pattern) {
    const char *path = input_disk_path(input) ? input_disk_path(input) : input_name(input);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, path, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static void finish(Input *input, Reading *reading, Record *draft) {
    g_autofree char *model = match_path(
        input, "([^/]+?)(?:-99(?:\\.9)?)?/(?i:offline|server|interactive|singlestream|multistream)/performance/");
    draft_infer(draft, "model_name", value_text(model), draft->place, "from the submission's folders");
    draft_infer(draft, "output_tokens_per_s", value_number(draft_number(draft, "_assumed_tokens_per_s")),
                record_place(draft, "_assumed_tokens_per_s"), "LoadGen assumed a reply length and did not count");
    const char *scenario = record_text(draft, "_scenario");
    if (text_is(scenario, "MultiStream"))
        draft_derive(draft, "samples_per_s", draft_number(draft, "_query_samples") / draft_number(draft, "_latency_s"),
                     "_latency_s", "samples in a query over its mean latency");
    /* A sample is then a request, and must not be priced as work of its own. */
    if (record_fact(draft, "output_tokens_per_s"))
        record_remove(draft, "samples_per_s");
    g_autofree char *interactive = match_path(input, "/(Interactive)/performance/");
    record_set_text(draft, "scenario", interactive ? interactive : scenario, record_place(draft, "_scenario"));
    const char *verdict = record_text(draft, "_verdict");
    Place verdict_place = record_place(draft, "_verdict");
    gboolean valid = text_is(verdict, "VALID");
    if (valid || text_is(verdict, "INVALID"))
        record_set_text(draft, "status", valid ? "success" : "invalid", verdict_place);
    if (!valid)
        record_set_text(draft, "_cut",
                        "MLPerf does not mark this result VALID: it may have missed a latency limit or run too "
                        "briefly. It is not comparable with published results.",
                        verdict_place);
    result_finish(reading, draft);
}

static void read_summary(Input *input, Reading *reading) {
    g_autofree char *side_run =
        match_path(input, "(?:^|/)(accuracy|ranging|TEST\\d\\d)/(?:performance/)?(?:run_\\d+/)?mlperf_log_summary");
    if (side_run && !reading->named) {
        reading->reason = text_intern("This MLPerf summary is from a check (%s) and is not the result. Use the one "
                                      "under performance/run_1, or name this file outright.",
                                      side_run);
        return;
    }
    static const char *const keywords[] = {BANNER,  "Scenario",     "Result is",         "per second", "percentile",
                                           "PS w/", "Mean latency", "samples_per_query", NULL};
    g_autoptr(Scanner) scanner = scanner_new(input, keywords);
    g_autoptr(Record) draft = NULL;
    Line line;
    while (scanner_next(scanner, &line)) {
        Place place = input_line(input, line.number);
        if (strstr(line.text, BANNER)) {
            if (draft)
                finish(input, reading, draft);
            g_clear_pointer(&draft, record_free);
            draft = draft_new(place);
        } else if (draft && (!line.cut || strstr(line.text, "VALID"))) {
            draft_take_line(draft, line.text, place, fields);
        }
    }
    if (draft)
        finish(input, reading, draft);
}

const Reader mlperf_inference_reader = {"mlperf-inference", "MLPerf Inference summary", probe, read_summary};
