/* A log of someone's own design: labelled settings, then a line for each step. */
#include "base/text.h"
#include "ingest/io/keywords.h"
#include "ingest/logs/labels.h"
#include "ingest/logs/log.h"
#include "ingest/logs/progress.h"

#include <string.h>

enum { STEPS_TO_PREVIEW = 50, LINES_TO_PROBE = 300 };

static const char *const step_words[] = {"step", "Step", "STEP", "iter", "Iter", "ITER", "atch ", "%|", NULL};

static const struct {
    Label label;
    const char *key;
} setting_labels[] = {
    {LABEL_GPUS, "gpus"},
    {LABEL_GPUS_PER_NODE, "gpus_per_node"},
    {LABEL_NODES, "nodes"},
    {LABEL_SEQ_LEN, "seq_len"},
    {LABEL_GLOBAL_BATCH, "global_batch"},
    {LABEL_GPU_BATCH, "gpu_batch"},
    {LABEL_BATCH, "batch"},
    {LABEL_ACCUMULATION, "accumulation"},
    {LABEL_TOKENS_PER_STEP, "tokens_per_step"},
    {LABEL_TP, "tp"},
    {LABEL_PP, "pp"},
    {LABEL_PARAMS, "params"},
};

/* What the first steps show about the rest. */
typedef struct {
    Labels *labels;
    GRegex *named_setting;
    Labelled line;           /* the latest */
    gboolean is_clock;       /* its times run on from the start */
    gboolean has_bare_times; /* with no unit */
    gboolean is_bar;
    gboolean skips_steps;   /* it prints only one step in so many */
    double tokens_per_step; /* the printed rate times the printed time */
    double passes;          /* of accumulation in a step, where the time printed is only one pass's; else 0 */
    double epoch;
    double last;
    double offset; /* for step numbers that start again with each epoch */
} Habits;

static double time_of(const Labelled *line) {
    return field_either(line->values[LABEL_TIME_S], line->values[LABEL_BARE_TIME]);
}

static gboolean is_step(const Labelled *line) {
    const double *values = line->values;
    return values[LABEL_STEP] >= 0 && !line->is_evaluation &&
           (time_of(line) > 0 || values[LABEL_TOKENS_PER_S] > 0 || values[LABEL_TOKENS_PER_S_PER_GPU] > 0 ||
            values[LABEL_SAMPLES_PER_S] > 0);
}

/* A progress bar counts steps where it says that it trains, or shows a loss. */
static Labelled read_labels(Labels *labels, const char *text) {
    Labelled line = labels_read(labels, text);
    Step bar = step_blank(0);
    if (!strstr(text, "%|") || !progress_read(text, &bar))
        return line;
    gboolean trains = strcasestr(text, "loss") || strstr(text, "Training") || strstr(text, "Epoch ");
    line.values[LABEL_STEP] = trains ? bar.number : NAN;
    line.values[LABEL_LAST_STEP] = NAN;
    line.values[LABEL_TIME_S] = bar.time_s;
    return line;
}

/* LitGPT prints "iter 16 step 2 | iter time: 120 ms (step)" for the last of a step's passes. */
static double count_passes(const Labelled *line, const char *text) {
    double passes = line->values[LABEL_STEP] / line->values[LABEL_SECOND_STEP];
    return isfinite(passes) && passes >= 2 && passes == floor(passes) && strstr(text, "iter time") &&
                   strstr(text, "step)")
               ? passes
               : 0;
}

static void number_step(Habits *habits, const Labelled *line, Step *step) {
    double epoch = line->values[LABEL_EPOCH];
    double number = line->values[LABEL_STEP];
    if (epoch > habits->epoch && number + habits->offset <= habits->last)
        habits->offset = habits->last + (number == 0);
    habits->epoch = field_either(epoch, habits->epoch);
    habits->last = step->number = number + habits->offset;
    /* Counting may start from 0, so a log that ends one short is whole. */
    step->last_number = line->values[LABEL_LAST_STEP] - (number + 1 == line->values[LABEL_LAST_STEP]) + habits->offset;
}

static gboolean read_step(const char *text, Step *step, Record *settings, void *state) {
    Habits *habits = state;
    Labelled line = habits->line = read_labels(habits->labels, text);
    if (!is_step(&line) || (habits->passes > 0 && !strstr(text, "step)")))
        return FALSE;
    if (habits->passes > 0) {
        line.values[LABEL_STEP] = line.values[LABEL_SECOND_STEP];
        line.values[LABEL_TIME_S] *= habits->passes;
    }
    if (isnan(habits->last))
        record_set_number(settings, "printed_tokens_per_step", habits->tokens_per_step, settings->place);
    number_step(habits, &line, step);
    if (habits->is_clock) {
        step->stamp = (Stamp){time_of(&line), FALSE, TRUE};
    } else {
        step->time_s = time_of(&line);
        step->stamp = field_stamp(text, text + strnlen(text, 36));
    }
    step->rates[RATE_TOKENS] = line.values[LABEL_TOKENS_PER_S];
    step->rates[RATE_TOKENS_PER_GPU] = line.values[LABEL_TOKENS_PER_S_PER_GPU];
    step->rates[RATE_SAMPLES] = line.values[LABEL_SAMPLES_PER_S];
    step->rates[RATE_TFLOPS_PER_GPU] = line.values[LABEL_TFLOPS];
    step->rates[RATE_MFU] = line.values[LABEL_MFU];
    step->memory_gb = line.values[LABEL_MEMORY_GB];
    return TRUE;
}

static const char *mode_named(const char *value) {
    return strcasestr(value, "forward") ? "forward"
           : strcasestr(value, "lora")  ? "lora"
           : strcasestr(value, "train") ? "training"
                                        : NULL;
}

/* As against "loaded" or "0". */
static gboolean is_product_name(const char *name) {
    return g_ascii_isalpha(*name) && strpbrk(name, "0123456789");
}

static void take_named_setting(const char *label, const char *value, Place place, Record *settings) {
    if (g_str_has_prefix(label, "model")) {
        g_autofree char *name = g_path_get_basename(value);
        record_set_text(settings, "model_name", is_product_name(name) ? name : NULL, place);
    } else if (text_is(label, "mode")) {
        record_set_text(settings, "mode", mode_named(value), place);
    } else if (text_among(label, "dtype precision")) {
        record_set_text(settings, "precision", settings_precision(value), place);
    } else {
        double count = 0;
        const char *end = field_scan(value, &count);
        const char *name = end ? end + strspn(end, " x(") : value;
        if (end && name > end)
            record_set_number(settings, "gpus", count, place);
        if (is_product_name(name) && !g_str_has_prefix(name, "cuda"))
            record_set_text(settings, "device_name", name, place);
    }
}

/* A row of a table of settings, "| precision | BF16 |", as "| precision : BF16 |"; else NULL. */
static char *join_cells(const char *text) {
    const char *middle = text[0] == '|' ? strchr(text + 1, '|') : NULL;
    const char *last = middle ? strchr(middle + 1, '|') : NULL;
    if (!last || last[1] != '\0' || strpbrk(text, ":="))
        return NULL;
    g_autofree char *row = g_utf8_make_valid(text, -1);
    *strchr(row + 1, '|') = ':';
    return text_squeeze(row);
}

static gboolean read_line(const char *text, Place place, Record *settings, void *state) {
    Habits *habits = state;
    g_autofree char *row = join_cells(text);
    text = row ? row : text;
    Labelled line = row ? labels_read(habits->labels, row) : habits->line;
    if (line.is_evaluation || !isnan(line.values[LABEL_STEP]))
        return FALSE;
    /* "GPU 0: ..." and "Rank: 3" name one GPU, and do not count them. */
    if (!isnan(line.values[LABEL_GPUS]) && !strcasestr(text, "gpus") && !strcasestr(text, "world") &&
        !strcasestr(text, "count") && !strcasestr(text, "devices") && !strstr(text, "num_processes"))
        line.values[LABEL_GPUS] = NAN;
    for (gsize i = 0; i < G_N_ELEMENTS(setting_labels); i++) {
        double value = line.values[setting_labels[i].label];
        if (value >= 1 && fabs(value - round(value)) < 1e-3)
            record_set_number(settings, setting_labels[i].key, round(value), place);
    }
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(habits->named_setting, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *typed = g_match_info_fetch(match, 1);
        g_autofree char *label = g_ascii_strdown(typed, -1);
        g_autofree char *value = g_match_info_fetch(match, 2);
        take_named_setting(label, value, place, settings);
    }
    return FALSE;
}

static void infer_batch(Record *run, double batch, const Record *settings, const char *from, const char *note) {
    if (batch >= 1 && !record_fact(run, "global_batch"))
        fact_infer(record_set_number(run, "global_batch", round(batch), record_place(settings, from)), "%s", note);
}

/* A batch for each GPU is multiplied by the GPUs. One that may be either is settled by the printed rate, or left out.
 */
static void describe_batch(const Record *settings, Record *run) {
    double length = record_number(settings, "seq_len", NAN);
    double copies =
        record_number(run, "gpus", NAN) / record_number(settings, "tp", 1) / record_number(settings, "pp", 1);
    double accumulation = record_number(settings, "accumulation", 1);
    double batch = record_number(settings, "batch", NAN);
    double by_rate = record_number(settings, "printed_tokens_per_step", NAN) / length;
    /* Some count the whole batch in tokens. */
    if (fabs(record_number(settings, "global_batch", NAN) / record_number(settings, "printed_tokens_per_step", NAN) -
             1) < 0.1) {
        record_put(run, "tokens_per_step", record_fact(settings, "global_batch"));
        return;
    }
    settings_copy_numbers(settings, run, "global_batch");
    if (record_fact(settings, "tokens_per_step"))
        return;
    infer_batch(run, record_number(settings, "gpu_batch", NAN) * copies * accumulation, settings, "gpu_batch",
                "the batch of one GPU, times the GPUs and any accumulation");
    const double readings[] = {batch * copies * accumulation, batch * accumulation, batch};
    for (gsize i = 0; i < G_N_ELEMENTS(readings); i++)
        if (fabs(readings[i] / by_rate - 1) < 0.03)
            infer_batch(run, readings[i], settings, "batch",
                        "the reading of the batch that agrees with the printed rate");
    if (copies == 1)
        infer_batch(run, batch * accumulation, settings, "batch", "the batch of the only GPU, times any accumulation");
}

static void describe(const Record *settings, Record *run) {
    settings_copy_numbers(settings, run, "gpus");
    double gpus = record_number(settings, "nodes", NAN) * record_number(settings, "gpus_per_node", NAN);
    if (!record_fact(run, "gpus"))
        record_set_number(run, "gpus", gpus, record_place(settings, "nodes"));
    describe_batch(settings, run);
    settings_copy_texts(settings, run, "mode precision");
    if (record_number(settings, "params", 0) >= 1e5)
        record_put(run, "model.params", record_fact(settings, "params"));
}

static void preview(Input *input, Habits *habits) {
    g_autoptr(Scanner) scanner = scanner_new(input, step_words);
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(double));
    guint count = 0;
    guint rises = 0;
    double first_s = NAN;
    Labelled last = labels_read(habits->labels, "");
    for (Line line; count < STEPS_TO_PREVIEW && scanner_next(scanner, &line) && !line.cut;) {
        Labelled step = read_labels(habits->labels, line.text);
        if (!is_step(&step) || step.values[LABEL_STEP] == last.values[LABEL_STEP])
            continue;
        if (step.values[LABEL_STEP] < last.values[LABEL_STEP])
            break;
        count++;
        habits->is_bar |= strstr(line.text, "%|") != NULL;
        habits->passes = habits->passes > 0 ? habits->passes : count_passes(&step, line.text);
        habits->skips_steps |= step.values[LABEL_STEP] > last.values[LABEL_STEP] + 1;
        rises += time_of(&step) > time_of(&last);
        first_s = field_either(first_s, time_of(&step));
        habits->has_bare_times |= isnan(step.values[LABEL_TIME_S]) && time_of(&step) > 0;
        double product = time_of(&step) * step.values[LABEL_TOKENS_PER_S];
        if (product > 0)
            g_array_append_val(tokens, product);
        last = step;
    }
    habits->is_clock = rises == count - 1 && (count >= 8 || (count >= 3 && time_of(&last) > 1.3 * first_s));
    habits->tokens_per_step = habits->is_clock ? NAN : steps_middle(tokens);
}

/* What a printed time was taken to mean; NULL where it is plain, or where a printed rate has checked it. */
static const char *guess_about_time(const Habits *habits, gboolean is_checked) {
    if (habits->is_clock)
        return "the printed times only rise, so each step is the gap between two";
    if (habits->is_bar)
        return "a progress bar's pace, with each of its iterations taken as one step";
    if (habits->passes > 0)
        return text_intern("the printed time of one pass, times the %.0f passes of a step", habits->passes);
    if (is_checked)
        return NULL;
    if (habits->has_bare_times)
        return "the times have no unit, and are taken as seconds";
    return habits->skips_steps ? "only some steps are printed, and each time is taken as one step's" : NULL;
}

static void mark_guesses(Record *run, const Habits *habits) {
    gboolean is_checked = record_has_any(
        run, "reported_tokens_per_s reported_samples_per_s reported_tokens_per_s_per_gpu reported_step_time_s");
    Fact *time = record_fact(run, "step_time_s");
    const char *guess = guess_about_time(habits, is_checked);
    if (time && !time->worked_out && guess)
        fact_infer(time, "%s", guess);
    Fact *rate = record_fact(run, "tokens_per_s");
    if (rate && !rate->worked_out && !is_checked && record_number(run, "gpus", 1) > 1)
        fact_infer(rate, "taken as the whole job's rate, though the log does not say");
}

static void read_home_made(Input *input, Reading *reading) {
    g_autoptr(Labels) labels = labels_new();
    g_autoptr(GRegex) named_setting = g_regex_new(
        "(?:^|[|,;\\]]|  )\\s*(model(?:[ _](?:name|path))?|mode|dtype|precision|gpus?(?:[ _](?:name|type|model))?|"
        "device(?:[ _]name)?)\\s*[:=]\\s*['\"]?([\\w./-]+(?: [\\w./-]+(?![\\w./-]*\\s*[:=]))*)",
        G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL);
    Habits habits = {labels, named_setting, .epoch = NAN, .last = NAN};
    preview(input, &habits);
    const LogFormat format = {
        .step_marks = step_words,
        .start_marks = (const char *const[]){"atch", "ATCH", "seq_", "seq ", "Seq ", "SEQ_", "equence", "GPUs", "gpus",
                                             "GPUS", "orld", "odel", "ODEL", "recision", "dtype", NULL},
        .has_unmarked_settings = TRUE,
        .read_step = read_step,
        .read_line = read_line,
        .describe = describe,
    };
    log_read(input, reading, &format, &habits);
    for (guint i = 0; i < reading->records->len; i++)
        mark_guesses(reading->records->pdata[i], &habits);
}

static Probe probe(const Sample *sample) {
    g_autoptr(Keywords) keywords = keywords_new(step_words);
    g_autoptr(Labels) labels = labels_new();
    gsize length = strlen(sample->text);
    const char *end = sample->text + length - MIN(length, KEYWORDS_OVERREAD);
    guint steps = 0;
    const char *at = sample->text;
    for (guint lines = 0; lines < LINES_TO_PROBE && steps < 3 && at < end; lines++) {
        const char *hit = keywords_find(keywords, at, end);
        if (!hit)
            break;
        while (hit > at && hit[-1] != '\n' && hit[-1] != '\r')
            hit--;
        at = hit + strcspn(hit, "\r\n");
        g_autofree char *text = g_strndup(hit, MIN(at - hit, 2000));
        Labelled line = read_labels(labels, text);
        steps += is_step(&line);
    }
    return steps >= 3 ? PROBE_MAYBE : steps == 2 ? PROBE_LAST_RESORT : PROBE_NO;
}

const Reader home_made_reader = {"home-made", "Home-made log", probe, read_home_made};
