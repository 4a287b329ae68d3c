/* The words that people use for steps, times, rates and sizes. */
#include "ingest/logs/wording.h"

#include "base/text.h"
#include "ingest/logs/fields.h"

#include <string.h>

#define EVALUATION_WORDS "eval evaluation evaluating val valid validation validate test testing"
/* These change nothing in a phrase's meaning. */
#define IDLE_WORDS                                                                                                     \
    "train training perf info debug current cur num number of n size count the will be is in used using bf16 fp16 "    \
    "distributed desired calculated and interval none"
#define VAGUE_TIME_PHRASES                                                                                             \
    "time elapsed elapsed_time duration took wall wall_time walltime wall_clock total_time runtime time_elapsed "      \
    "total_elapsed timestamp"
#define STEP_TIME_PHRASES                                                                                              \
    "step_time dt time_per_step elapsed_time_per_step latency step_latency step_duration batch_time time_per_batch "   \
    "per_step per_batch timing_per_step batch_cost avg_batch_cost time_step max_step_time"

static const char *const synonyms[][2] = {
    {"tokens", "tok toks token"},
    {"s", "sec secs second seconds"},
    {"ms", "msec milliseconds millis"},
    {"step", "steps iter iters iteration iterations it updates"},
    {"gpu", "gpus device devices chip rank"},
    {"samples", "sample seqs sequences examples img imgs images"},
    {"seq", "sequence context ctx"},
    {"len", "length"},
    {"memory", "mem vram"},
    {"tflops", "tflop"},
    {"params", "parameters param"},
    {"accumulation", "accum acc"},
    {"grad", "gradient"},
    {"avg", "average mean"},
    {"batch", "bs bsz batches"},
    {"nodes", "node"},
};

static const struct {
    Label label;
    const char *phrases;
} meanings[] = {
    {LABEL_AVERAGE_S, "step_avg avg_step avg_step_time step_time_avg avg_time_per_step avg_dt"},
    {LABEL_TOKENS_PER_S, "tokens_per_s tokens_s tps wps total_tokens_per_s global_tokens_per_s throughput_tokens_per_s "
                         "step_tokens_per_s throughput_per_tokens_per_s throughput_tps tokens_throughput"},
    {LABEL_TOKENS_PER_S_PER_GPU, "tokens_per_s_per_gpu tokens_per_gpu_per_s tokens_per_s_gpu tgs tps_per_gpu "
                                 "tokens_per_per_s_per_gpu throughput_per_gpu_per_tokens_per_s "
                                 "throughput_per_gpu_per_tps"},
    {LABEL_SAMPLES_PER_S, "samples_per_s samples_s seq_per_s throughput_samples_per_s"},
    {LABEL_TFLOPS, "tflops_per_gpu model_tflops_per_gpu tflops_per_s_per_gpu"},
    {LABEL_MFU, "mfu"},
    {LABEL_MEMORY_GB, "peak memory peak_memory max_memory gpu_memory peak_gpu_memory memory_peak max_memory_allocated "
                      "peak_memory_allocated memory_usage peak_memory_usage system_per_peak_gpu_memory"},
    {LABEL_TOKENS_SO_FAR, "tokens total_tokens tokens_seen seen_tokens consumed_tokens trained_tokens tokens_processed "
                          "throughput_per_total_tokens"},
    {LABEL_GPUS, "gpu world total_gpu ngpu ngpus ddp_world processes"},
    {LABEL_GPUS_PER_NODE, "gpu_per_nodes nproc_per_nodes"},
    {LABEL_NODES, "nodes nnodes"},
    {LABEL_SEQ_LEN, "seq seq_len seq_len_t seqlen max_seq_len block"},
    {LABEL_GLOBAL_BATCH, "global_batch gbs total_batch effective_batch"},
    {LABEL_GPU_BATCH,
     "batch_per_gpu per_gpu_batch gpu_batch local_batch micro_batch micro_batch_b microbatch mbs micro_batch_per_gpu"},
    {LABEL_BATCH, "batch"},
    {LABEL_ACCUMULATION, "accumulation accumulation_step grad_accumulation grad_accumulation_step ga ga_step"},
    {LABEL_TOKENS_PER_STEP, "tokens_per_step batch_tokens tokens_per_batch"},
    {LABEL_TP, "tp tensor_parallel"},
    {LABEL_PP, "pp pipeline_parallel"},
    {LABEL_PARAMS, "params total_params model_params model"},
};

static const struct {
    const char *words;
    Measure measure;
    double scale;
} units[] = {
    {"s", MEASURE_TIME, 1},
    {"ms", MEASURE_TIME, 1e-3},
    {"min mins minutes", MEASURE_TIME, 60},
    {"h hr hrs hours", MEASURE_TIME, 3600},
    {"gb", MEASURE_MEMORY, 1},
    {"gib g", MEASURE_MEMORY, GB_PER_GIB},
    {"mb", MEASURE_MEMORY, 1e-3},
    {"mib", MEASURE_MEMORY, GB_PER_MIB},
    {"percent pct", MEASURE_SHARE, 1e-2},
    {"k", MEASURE_MULTIPLE, 1e3},
    {"m million", MEASURE_MULTIPLE, 1e6},
    {"b billion", MEASURE_MULTIPLE, 1e9},
};

/* A logger's name may hold any word: "examples.test", "eval.py". */
static gboolean speaks_of_evaluation(const char *text) {
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_auto(GStrv) words = g_strsplit(g_strcanon(lower, G_CSET_a_2_z G_CSET_DIGITS ".", ' '), " ", -1);
    for (char **word = words; *word; word++) {
        char *dots = strchr(*word, '.');
        if (dots && !dots[strspn(dots, ".")])
            *dots = '\0';
        if (**word && text_among(*word, EVALUATION_WORDS))
            return TRUE;
    }
    return FALSE;
}

/* "GPU 0" and "rank: 3" name one GPU, and do not count them. */
static gboolean counts_gpus(const char *text) {
    static const char *const signs[] = {"gpus", "world", "count", "devices", "num", "ngpu", "n_gpu"};
    for (gsize i = 0; i < G_N_ELEMENTS(signs); i++)
        if (strcasestr(text, signs[i]))
            return TRUE;
    return FALSE;
}

static GPtrArray *plain_words(const char *text) {
    g_autoptr(GString) spaced = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (*at == '/' || *at == '%')
            g_string_append(spaced, *at == '/' ? " per " : " percent ");
        else
            g_string_append_c(spaced, g_ascii_isalnum(*at) ? g_ascii_tolower(*at) : ' ');
    }
    g_auto(GStrv) parts = g_strsplit(spaced->str, " ", -1);
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    for (char **part = parts; *part; part++) {
        const char *word = *part;
        for (gsize i = 0; i < G_N_ELEMENTS(synonyms) && *word; i++)
            word = text_among(word, synonyms[i][1]) ? synonyms[i][0] : word;
        if (*word && !text_among(word, IDLE_WORDS) && (words->len > 0 || !text_is(word, "per") || strstr(text, "er")))
            g_ptr_array_add(words, g_strdup(word));
    }
    return words;
}

static Label find_label(const char *phrase) {
    for (gsize i = 0; i < G_N_ELEMENTS(meanings); i++)
        if (text_among(phrase, meanings[i].phrases))
            return meanings[i].label;
    return text_among(phrase, VAGUE_TIME_PHRASES " " STEP_TIME_PHRASES) ? LABEL_TIME_S : LABEL_COUNT;
}

/* A unit is a word of its own, unless it follows "per". */
static GString *take_unit(const GPtrArray *words, Wording *wording) {
    GString *phrase = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        gboolean is_unit = FALSE;
        gboolean may_be_unit = i == 0 || !text_among(words->pdata[i - 1], "per tokens samples");
        for (gsize k = 0; k < G_N_ELEMENTS(units) && may_be_unit && wording->measure == MEASURE_NONE; k++) {
            is_unit = text_among(word, units[k].words);
            wording->measure = is_unit ? units[k].measure : MEASURE_NONE;
            wording->scale = is_unit ? units[k].scale : 1;
        }
        if (!is_unit)
            g_string_append_printf(phrase, phrase->len ? "_%s" : "%s", word);
    }
    return phrase;
}

Wording wording_understand(const char *text) {
    g_autoptr(GPtrArray) words = plain_words(text);
    Wording wording = {LABEL_COUNT, MEASURE_NONE, 1, .is_evaluation = speaks_of_evaluation(text)};
    g_autoptr(GString) phrase = take_unit(words, &wording);
    wording.is_blank = phrase->len == 0 || text_among(phrase->str, "speed throughput rate ips total_ips avg_speed");
    if (wording.is_blank)
        return wording;
    const char *last = words->pdata[words->len - 1];
    wording.is_inverse = text_among(
        phrase->str, "step_per_s batch_per_s ups throughput_per_gpu_per_batch_per_s throughput_per_gpu_per_bps");
    wording.label = wording.is_inverse ? LABEL_TIME_S : find_label(phrase->str);
    wording.is_vague = text_among(phrase->str, VAGUE_TIME_PHRASES);
    if (wording.label == LABEL_GPUS && !counts_gpus(text))
        wording.label = LABEL_COUNT;
    gboolean is_count_of_steps =
        strcasestr(text, "steps") || strcasestr(text, "iters") || strcasestr(text, "iterations");
    if (wording.label == LABEL_COUNT && text_is(last, "step") && !strstr(phrase->str, "per_") && !is_count_of_steps)
        wording.label = LABEL_STEP;
    if (wording.label == LABEL_COUNT && text_is(last, "epoch"))
        wording.label = LABEL_EPOCH;
    return wording;
}
