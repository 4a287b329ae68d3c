#include "ingest/serving/one_batch.h"

#include "base/number.h"
#include "base/text.h"
#include "ingest/io/console.h"
#include "ingest/proof/proof.h"

#include <math.h>
#include <string.h>

/* The warm-up decodes at most 32 tokens, and its length is known here only to within a token or two. */
#define MOST_WARM_UP_TOKENS 34
#define PREFILL_ROUNDING_S 5e-6
#define TOTAL_ROUNDING_S 5e-4

/* Every request of the batch gets its first token when the prefill ends. */
static const DraftField fields[] = {
    {"/batch_size", "concurrency", 1},
    {"/input_len", "input_len", 1},
    {"/output_len", "output_len", 1},
    {"/prefill_latency", "ttft_p50_ms", 1e3},
    {"/median_decode_latency", "tpot_p50_ms", 1e3},
    {"/median_decode_throughput", "output_tokens_per_s", 1},
    {"/avg_decode_throughput", "output_tokens_per_s", 1},
    {"/output_throughput", "output_tokens_per_s", 1},
    {"/overall_throughput", "_total", 1},
    {"/total_throughput", "_total", 1},
    {0},
};

gboolean one_batch_shows(const char *text) {
    return (strstr(text, "Prefill. latency:") && strstr(text, " token/s")) ||
           (strstr(text, "\"run_name\"") && strstr(text, "\"batch_size\"") &&
            (strstr(text, "\"prefill_latency\"") || strstr(text, "\"overall_throughput\"")));
}

static void finish(Reading *reading, Record *draft) {
    record_set_text(draft, "_backend", "sglang", draft->place);
    record_set_text(draft, "scenario", "one batch, decoding only", draft->place);
    draft_count_gpus(draft);
    /* After a slow prefill the two rates are of different stretches, and cannot stand together. */
    if (!(draft_number(draft, "_total") < draft_number(draft, "output_tokens_per_s")))
        record_put(draft, "total_tokens_per_s", record_fact(draft, "_total"));
    Record *record = result_finish(reading, draft);
    if (!record || !record_fact(record, "output_tokens_per_s"))
        return;
    Place place = record_place(record, "output_tokens_per_s");
    fact_infer(record_fact(record, "output_tokens_per_s"),
               "from the decoding of one fixed batch, so it leaves out the time that a server spends on prompts");
    if (text_is(record_text(draft, "_shares_gpus"), "True"))
        proof_note(reading, EVIDENCE_DOUBT, record, place,
                   "Attention is data-parallel, and the log gives only the first rank's batch and rate.")
            ->advice = intern("To settle it, give the run 'tokens_per_s' and 'concurrency' for all ranks together.");
}

gboolean one_batch_read_item(JsonItem item, Reading *reading) {
    if (!json_item_at(item, "/run_name").object || !json_item_at(item, "/batch_size").object)
        return FALSE;
    g_autoptr(Record) draft = draft_new(item.place);
    draft_take_json(draft, item, fields);
    finish(reading, draft);
    return TRUE;
}

typedef struct {
    Reading *reading;
    Record *settings;
    Record *draft; /* the last batch, which waits in case it proves to be the warm-up */
    gboolean in_command;
    gboolean warming_up;
    gboolean announced;      /* "Benchmark ..." has come, and no batch since */
    gboolean follows_notice; /* the last batch came straight after that */
} Batches;

static double number_after(const char *text, const char *label) {
    const char *at = strstr(text, label);
    double number = NAN;
    at = at ? at + strlen(label) : NULL;
    return at && number_scan(at + strspn(at, " "), &number) ? number : NAN;
}

/* Lengths follow from rates and times, but only where the times are printed closely enough. */
static void work_out_sizes(Record *draft) {
    double rate = draft_number(draft, "output_tokens_per_s");
    draft_derive(draft, "concurrency", round(rate * draft_number(draft, "tpot_p50_ms") / 1e3), "output_tokens_per_s",
                 "the decoding rate times the time of a step");
    double batch = draft_number(draft, "concurrency");
    double prefill_rate = draft_number(draft, "_prefill") / batch, total_rate = draft_number(draft, "_total") / batch;
    double input_len = round(prefill_rate * draft_number(draft, "ttft_p50_ms") / 1e3);
    double output_len = round(total_rate * draft_number(draft, "_total_s")) - input_len;
    record_set_number(draft, "_rough_output_len", output_len - total_rate * TOTAL_ROUNDING_S, draft->place);
    if (!(prefill_rate * PREFILL_ROUNDING_S < 0.5))
        return;
    draft_derive(draft, "input_len", input_len, "_prefill", "the prefill's rate times its time, over the batch");
    if (total_rate * TOTAL_ROUNDING_S < 0.5)
        draft_derive(draft, "output_len", output_len, "_total", "all tokens, less the prompt's, over the batch");
}

static void end_batch(Batches *batches, gboolean benchmark_follows) {
    g_autoptr(Record) draft = g_steal_pointer(&batches->draft);
    if (!draft)
        return;
    work_out_sizes(draft);
    gboolean may_be_warm_up =
        !batches->follows_notice && !(draft_number(draft, "_rough_output_len") > MOST_WARM_UP_TOKENS);
    if (!batches->warming_up && !(benchmark_follows && may_be_warm_up)) {
        finish(batches->reading, draft);
        return;
    }
    proof_note(batches->reading, EVIDENCE_LEFT_OVER, NULL, draft->place, "This batch is the warm-up.");
    batches->reading->reason = "It holds only bench_one_batch's warm-up. Let the benchmark run to its end.";
}

static void read_timing(Record *draft, const char *text, Place place) {
    double seconds = number_after(text, "latency:"), rate = number_after(text, "throughput:");
    if (strstr(text, "Prefill. ")) {
        record_set_number(draft, "ttft_p50_ms", seconds * 1e3, place);
        record_set_number(draft, "_prefill", rate, place);
    } else if (strstr(text, "Total. ")) {
        record_set_number(draft, "_total_s", seconds, place);
        record_set_number(draft, "_total", rate, place);
    } else if (strstr(text, "median throughput:") || strstr(text, "avg throughput:")) {
        record_set_number(draft, "tpot_p50_ms", strstr(text, "median") ? seconds * 1e3 : NAN, place);
        record_set_number(draft, "output_tokens_per_s", rate, place);
    } else {
        record_set_number(draft, "concurrency", number_after(text, "Batch size:"), place);
    }
}

static void read_line(Batches *batches, const char *text, Place place) {
    gboolean is_command = strstr(text, "sglang.bench_one_batch") || strstr(text, "sglang.bench_latency");
    if (is_command || strstr(text, "ServerArgs(")) {
        end_batch(batches, FALSE);
        g_ptr_array_set_size(batches->settings->facts, 0);
    }
    if (is_command || batches->in_command || strstr(text, "ServerArgs(")) {
        draft_take_arguments(batches->settings, text, place);
        batches->in_command = strchr(text, '\\') != NULL;
    } else if (strstr(text, "Warmup ...") || strstr(text, "Benchmark ...")) {
        end_batch(batches, strstr(text, "Benchmark ...") != NULL);
        batches->warming_up = strstr(text, "Warmup ...") != NULL;
        batches->announced = !batches->warming_up;
    } else if (strstr(text, " latency:") && strstr(text, " token/s")) {
        if (strstr(text, "Prefill. ")) {
            end_batch(batches, FALSE);
            batches->follows_notice = batches->announced;
            batches->announced = FALSE;
            batches->draft = record_copy(batches->settings);
            batches->draft->place = place;
        }
        if (batches->draft && !record_fact(batches->draft, "_total"))
            read_timing(batches->draft, text, place);
    }
}

void one_batch_read_console(Input *input, Reading *reading) {
    g_autoptr(Console) console = console_new(input, NULL);
    g_autoptr(Record) settings = draft_new(input_line(input, 1));
    Batches batches = {reading, settings};
    Line line;
    while (console_next(console, &line))
        read_line(&batches, line.text, input_line(input, line.number));
    end_batch(&batches, FALSE);
}
