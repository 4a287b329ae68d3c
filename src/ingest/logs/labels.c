/* Reads the words before a number and the unit after it, and looks the phrase up. Only a whole phrase counts, so that
 * "data time" is never taken for "time". */
#include "ingest/logs/labels.h"

#include "base/text.h"
#include "ingest/logs/fields.h"

#include <string.h>

enum { LONGEST_WORDING = 60, MOST_WORDINGS = 4096 };

#define EVALUATION_WORDS "eval evaluation evaluating val valid validation validate test testing"
/* These change nothing in a phrase's meaning. */
#define IDLE_WORDS                                                                                                     \
    "train training perf info debug current cur num number of n size count the will be is in used using bf16 fp16 "    \
    "distributed desired calculated"
#define VAGUE_TIME_PHRASES "time elapsed elapsed_time duration took wall_time walltime total_time runtime time_elapsed"
#define STEP_TIME_PHRASES                                                                                              \
    "step_time dt time_per_step elapsed_time_per_step latency step_latency step_duration batch_time time_per_batch "   \
    "per_step per_batch timing_per_step"

static const char *const synonyms[][2] = {
    {"tokens", "tok toks token"},
    {"s", "sec secs second seconds"},
    {"ms", "msec milliseconds millis"},
    {"step", "steps iter iters iteration iterations it"},
    {"gpu", "gpus device devices chip rank"},
    {"samples", "sample seqs sequences examples"},
    {"seq", "sequence context ctx"},
    {"len", "length"},
    {"memory", "mem vram"},
    {"tflops", "tflop"},
    {"params", "parameters param"},
    {"accumulation", "accum acc"},
    {"grad", "gradient"},
    {"avg", "average mean"},
    {"batch", "bs bsz"},
    {"nodes", "node"},
};

static const struct {
    Label label;
    const char *phrases;
} meanings[] = {
    {LABEL_AVERAGE_S, "step_avg avg_step avg_step_time step_time_avg avg_time_per_step avg_dt"},
    {LABEL_TOKENS_PER_S,
     "tokens_per_s tokens_s tps wps total_tokens_per_s global_tokens_per_s throughput_tokens_per_s step_tokens_per_s throughput_per_tokens_per_s"},
    {LABEL_TOKENS_PER_S_PER_GPU, "tokens_per_s_per_gpu tokens_per_gpu_per_s tokens_per_s_gpu tgs tps_per_gpu tokens_per_per_s_per_gpu throughput_per_gpu_per_tokens_per_s"},
    {LABEL_SAMPLES_PER_S, "samples_per_s samples_s seq_per_s throughput_samples_per_s"},
    {LABEL_TFLOPS, "tflops_per_gpu model_tflops_per_gpu tflops_per_s_per_gpu"},
    {LABEL_MFU, "mfu"},
    {LABEL_MEMORY_GB, "peak memory peak_memory max_memory gpu_memory peak_gpu_memory memory_peak max_memory_allocated"},
    {LABEL_GPUS, "gpu world total_gpu ngpu ngpus ddp_world processes"},
    {LABEL_GPUS_PER_NODE, "gpu_per_nodes nproc_per_nodes"},
    {LABEL_NODES, "nodes nnodes"},
    {LABEL_SEQ_LEN, "seq seq_len seq_len_t seqlen max_seq_len block"},
    {LABEL_GLOBAL_BATCH, "global_batch gbs total_batch effective_batch"},
    {LABEL_GPU_BATCH,
     "batch_per_gpu per_gpu_batch gpu_batch local_batch micro_batch micro_batch_b microbatch mbs micro_batch_per_gpu"},
    {LABEL_BATCH, "batch"},
    {LABEL_ACCUMULATION, "accumulation accumulation_step grad_accumulation grad_accumulation_step"},
    {LABEL_TOKENS_PER_STEP, "tokens_per_step batch_tokens tokens_per_batch"},
    {LABEL_TP, "tp tensor_parallel"},
    {LABEL_PP, "pp pipeline_parallel"},
    {LABEL_PARAMS, "params total_params model_params model"},
};

typedef enum { MEASURE_NONE, MEASURE_TIME, MEASURE_MEMORY, MEASURE_SHARE, MEASURE_MULTIPLE } Measure;

static const struct {
    const char *words;
    Measure measure;
    double scale;
} units[] = {
    {"s", MEASURE_TIME, 1},
    {"ms", MEASURE_TIME, 1e-3},
    {"min", MEASURE_TIME, 60},
    {"gb", MEASURE_MEMORY, 1},
    {"gib", MEASURE_MEMORY, GB_PER_GIB},
    {"mb", MEASURE_MEMORY, 1e-3},
    {"mib", MEASURE_MEMORY, GB_PER_MIB},
    {"percent pct", MEASURE_SHARE, 1e-2},
    {"k", MEASURE_MULTIPLE, 1e3},
    {"m million", MEASURE_MULTIPLE, 1e6},
    {"b billion", MEASURE_MULTIPLE, 1e9},
};

/* What some words say: "step time (ms)" is a time, in milliseconds. */
typedef struct {
    Label label; /* LABEL_COUNT for none */
    Measure measure;
    double scale;
    gboolean is_inverse;    /* steps a second */
    gboolean is_blank;      /* no words, or only a unit, or one that awaits a unit, as "speed" does */
    gboolean is_vague;
    gboolean is_evaluation; /* any of the words is of evaluation */
} Wording;

struct Labels {
    GHashTable *wordings;
};

Labels *labels_new(void) {
    Labels *labels = g_new0(Labels, 1);
    labels->wordings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return labels;
}

void labels_free(Labels *labels) {
    g_hash_table_unref(labels->wordings);
    g_free(labels);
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
        wording->is_evaluation |= text_among(word, EVALUATION_WORDS);
        if (!is_unit)
            g_string_append_printf(phrase, phrase->len ? "_%s" : "%s", word);
    }
    return phrase;
}

static Wording understand(const char *text) {
    g_autoptr(GPtrArray) words = plain_words(text);
    Wording wording = {LABEL_COUNT, MEASURE_NONE, 1};
    g_autoptr(GString) phrase = take_unit(words, &wording);
    wording.is_blank = phrase->len == 0 || text_among(phrase->str, "speed throughput rate ips");
    if (wording.is_blank)
        return wording;
    const char *last = words->pdata[words->len - 1];
    wording.is_inverse = text_is(phrase->str, "step_per_s");
    wording.label = wording.is_inverse ? LABEL_TIME_S : find_label(phrase->str);
    wording.is_vague = text_among(phrase->str, VAGUE_TIME_PHRASES);
    gboolean is_count_of_steps =
        strcasestr(text, "steps") || strcasestr(text, "iters") || strcasestr(text, "iterations");
    if (wording.label == LABEL_COUNT && text_is(last, "step") && !strstr(phrase->str, "per_") && !is_count_of_steps)
        wording.label = LABEL_STEP;
    if (wording.label == LABEL_COUNT && text_is(last, "epoch"))
        wording.label = LABEL_EPOCH;
    return wording;
}

static Wording look_up(Labels *labels, const char *from, const char *to) {
    char text[LONGEST_WORDING + 1] = "";
    from = to - from > LONGEST_WORDING ? to - LONGEST_WORDING : from;
    memcpy(text, from, to - from);
    const Wording *known = g_hash_table_lookup(labels->wordings, text);
    if (known)
        return *known;
    Wording wording = understand(text);
    if (g_hash_table_size(labels->wordings) >= MOST_WORDINGS)
        g_hash_table_remove_all(labels->wordings);
    g_hash_table_insert(labels->wordings, g_strdup(text), g_memdup2(&wording, sizeof wording));
    return wording;
}

/* The end of the unit after a number: `at` itself where the next word is rather the label of the next number. */
static const char *find_unit_end(const char *at) {
    const char *start = at + (*at == ' ');
    const char *end = start + (*start == '%');
    while (*start != '%' && (g_ascii_isalpha(*end) || *end == '_' || (*end == '/' && g_ascii_isalpha(end[1]))))
        end++;
    if (end == start)
        return at;
    while (g_str_has_prefix(end, " per "))
        for (end += strlen(" per "); g_ascii_isalpha(*end);)
            end++;
    const char *next = end + strspn(end, " ");
    gboolean is_label = *next == ':' || *next == '=' || (next == end + 1 && g_ascii_isdigit(*next));
    return start > at && is_label ? at : end;
}

static void put(Labelled *line, Label label, double value) {
    if (label == LABEL_STEP && !isnan(line->values[label]))
        label = LABEL_SECOND_STEP;
    if (label != LABEL_COUNT && isnan(line->values[label]))
        line->values[label] = value;
}

static gboolean is_speed(Wording wording) {
    return wording.label >= LABEL_TIME_S && wording.label <= LABEL_MFU;
}

static void take_time(Labelled *line, Wording meaning, Wording unit, double value) {
    gboolean is_first = isnan(line->values[LABEL_TIME_S]) && isnan(line->values[LABEL_BARE_TIME]);
    gboolean is_minutes = meaning.is_vague && unit.measure == MEASURE_MULTIPLE && unit.scale == 1e6;
    double time_s = meaning.is_inverse ? (value > 0 ? 1 / value : NAN)
                    : is_minutes       ? value * 60
                    : unit.measure == MEASURE_TIME ? value * unit.scale
                                                   : NAN;
    if (meaning.label == LABEL_AVERAGE_S)
        put(line, LABEL_AVERAGE_S, time_s);
    else if (!isnan(line->values[LABEL_TIME_S]) || (is_minutes && !is_first))
        put(line, LABEL_SECOND_TIME_S, meaning.label == LABEL_TIME_S ? time_s : NAN);
    else if (!isnan(time_s))
        put(line, LABEL_TIME_S, time_s);
    else if (unit.measure == MEASURE_NONE && !meaning.is_inverse)
        put(line, LABEL_BARE_TIME, value);
    line->has_vague_time |= is_first && meaning.is_vague;
}

static void take_number(Labelled *line, Wording before, Wording after, double value) {
    Wording meaning = before.is_blank && is_speed(after) ? after : before;
    Wording unit = after.measure != MEASURE_NONE ? after : before;
    if (before.measure == MEASURE_TIME && after.measure == MEASURE_MULTIPLE) {
        value *= after.scale;
        unit = before;
    }
    if (meaning.label == LABEL_TIME_S || meaning.label == LABEL_AVERAGE_S || (before.is_blank && after.is_blank && after.measure == MEASURE_TIME))
        take_time(line, meaning, unit, value);
    else if (meaning.label == LABEL_MEMORY_GB)
        put(line, LABEL_MEMORY_GB, unit.measure == MEASURE_MEMORY ? value * unit.scale : NAN);
    else if (meaning.label == LABEL_MFU)
        put(line, LABEL_MFU, value <= 0 ? NAN : unit.measure == MEASURE_SHARE || value > 1.5 ? value / 100 : value);
    else if (unit.measure == MEASURE_NONE || unit.measure == MEASURE_MULTIPLE)
        put(line, meaning.label, value * unit.scale);
}

static gboolean is_separator(const char *at) {
    gboolean is_bracket = *at == '[' || *at == ']' || *at == '{' || *at == '}';
    return is_bracket || *at == '|' || *at == ',' || *at == ';' || *at == '\t' || (at[0] == '-' && at[1] == ' ') ||
           (guchar)*at >= 0x80;
}

static gboolean starts_number(const char *text, const char *at) {
    return g_ascii_isdigit(at[*at == '-']) &&
           (at == text || !(g_ascii_isalnum(at[-1]) || at[-1] == '_' || at[-1] == '.'));
}

/* Past a clock, a date or a version, none of which is a figure. */
static const char *skip_compound(const char *end) {
    while ((*end == ':' || *end == '-' || *end == '.') && g_ascii_isdigit(end[1]))
        end += 1 + strspn(end + 1, "0123456789");
    return end;
}

/* A factor, as in "24*1024" or "32 x 2048", is not the setting's value. */
static gboolean is_factor(const char *end) {
    end += *end == ' ';
    return (*end == '*' || *end == 'x') && g_ascii_isdigit(end[1 + (end[1] == ' ')]);
}

/* The rate of one GPU may follow the job's in brackets: "48000(12000/gpu)". */
static void take_share_of_rate(Labelled *line, Label label, const char *end) {
    double each = NAN;
    end += *end == ' ';
    end = label == LABEL_TOKENS_PER_S && *end == '(' ? field_scan(end + 1, &each) : NULL;
    if (end && (g_ascii_strncasecmp(end, "/gpu", 4) == 0 || g_ascii_strncasecmp(end, " per gpu", 8) == 0))
        put(line, LABEL_TOKENS_PER_S_PER_GPU, each);
}

static const char *read_number(Labels *labels, Labelled *line, Wording before, const char *at) {
    double value = 0;
    const char *end = field_scan(at, &value);
    if (!end || skip_compound(end) != end)
        return end ? skip_compound(end) : at + 1;
    if (is_factor(end))
        return end;
    take_share_of_rate(line, before.label, end);
    const char *rest = end + strspn(end, " ");
    rest = *rest == '/' ? rest + 1 : g_str_has_prefix(rest, "of ") ? rest + 2 : NULL;
    double total = NAN;
    const char *total_end = rest ? field_scan(rest + strspn(rest, " "), &total) : NULL;
    if (total_end && (before.label == LABEL_STEP || before.label == LABEL_BATCH)) {
        put(line, LABEL_STEP, value);
        put(line, LABEL_LAST_STEP, total);
        return total_end;
    }
    end = total_end ? total_end : end;
    const char *unit_end = find_unit_end(end);
    Wording after = look_up(labels, end, unit_end);
    if (after.measure == MEASURE_SHARE && g_ascii_strncasecmp(unit_end, " mfu", 4) == 0)
        after.label = LABEL_MFU;
    gboolean is_unit =
        after.measure != MEASURE_NONE || (is_speed(after) && (before.is_blank || before.label == after.label));
    if (!is_unit && unit_end > end && *end != ' ')
        return unit_end;
    if (after.measure == MEASURE_MULTIPLE && before.is_blank) {
        Wording rate = look_up(labels, unit_end, find_unit_end(unit_end));
        after.label = rate.label;
    }
    take_number(line, before, is_unit ? after : look_up(labels, end, end), value);
    return is_unit ? unit_end : end;
}

Labelled labels_read(Labels *labels, const char *text) {
    Labelled line = {0};
    for (Label label = 0; label < LABEL_COUNT; label++)
        line.values[label] = NAN;
    const char *words = text;
    gboolean has_evaluation = FALSE;
    for (const char *at = text; *at;) {
        gboolean is_number = starts_number(text, at);
        if (!is_number && !is_separator(at)) {
            at++;
            continue;
        }
        Wording before = look_up(labels, words, at);
        has_evaluation |= before.is_evaluation && isnan(line.values[LABEL_STEP]);
        gboolean opens_count = *at == '[' && (before.label == LABEL_STEP || before.label == LABEL_EPOCH);
        at += opens_count ? 1 + strspn(at + 1, " ") : 0;
        if (is_number || (opens_count && g_ascii_isdigit(*at)))
            at = read_number(labels, &line, before, at);
        else
            at += !opens_count;
        words = at;
    }
    line.is_evaluation = has_evaluation;
    if (isnan(line.values[LABEL_STEP]) && !isnan(line.values[LABEL_BATCH]) && strcasestr(text, "loss") &&
        !strcasestr(text, "size"))
        line.values[LABEL_STEP] = line.values[LABEL_BATCH];
    return line;
}
