/* Reads labelled settings, and works out what batch they mean. */
#include "ingest/logs/labelled_settings.h"

#include "base/text.h"
#include "ingest/logs/fields.h"
#include "ingest/logs/launch_signs.h"
#include "ingest/logs/settings.h"

#include <string.h>

/* No job has a batch of so many sequences, and most have one of so many tokens. */
#define MOST_SEQUENCES 65535
#define LEAST_IN_DUMP 12

struct LabelledSettings {
    Labels *labels;
    GRegex *named;
    GRegex *counted;
    LaunchSigns *launch;
    gboolean shows_several_gpus;
};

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

LabelledSettings *labelled_settings_new(Labels *labels) {
    LabelledSettings *reader = g_new0(LabelledSettings, 1);
    reader->labels = labels;
    reader->launch = launch_signs_new();
    reader->named = g_regex_new("(?:^|[|,;\\]]|  | - )\\s*(?:pretrained_)?(model(?:[ "
                                "_](?:name|path|name_or_path))?|mode|dtype|precision|gpus?(?:[ _](?:name|type|model))?|"
                                "device(?:[ _]name)?)\\s*[:=]\\s*['\"]?([\\w./-]+(?: [\\w./-]+(?![\\w./-]*\\s*[:=]))*)",
                                G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL);
    /* "ws" is also short for a window's size, so it counts GPUs only beside a rank or an accumulation. */
    reader->counted =
        g_regex_new("(?|\\b(?:using|(?:training|running) (?:on|with)) (\\d+) (?:gpus?|devices)\\b(?! per| on each|/)"
                    "|^(?=.*\\b(?:ga|rank|ddp|(?:grad_)?acc(?:um\\w*)?) ?[:=]).*?\\bws ?[:=] ?(\\d+)\\b)",
                    G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL);
    return reader;
}

void labelled_settings_free(LabelledSettings *reader) {
    g_regex_unref(reader->named);
    g_regex_unref(reader->counted);
    launch_signs_free(reader->launch);
    g_free(reader);
}

gboolean labelled_settings_show_several_gpus(const LabelledSettings *reader) {
    return reader->shows_several_gpus;
}

static const char *mode_named(const char *value) {
    return strcasestr(value, "forward") ? "forward"
           : strcasestr(value, "lora")  ? "lora"
           : strcasestr(value, "train") ? "training"
                                        : NULL;
}

/* As against "loaded" or "0". */
static gboolean is_product_name(const char *name) {
    return g_ascii_isalpha(*name) && strpbrk(name, "0123456789") && !g_str_has_suffix(name, ".device");
}

static void take_named_setting(const char *label, const char *value, Place place, Record *settings) {
    if (g_str_has_prefix(label, "model")) {
        g_autofree char *name = g_path_get_basename(value);
        record_set_text(settings, "model_name", is_product_name(name) ? name : NULL, place);
    } else if (text_is(label, "mode")) {
        record_set_text(settings, "mode", mode_named(value), place);
    } else if (text_among(label, "dtype precision")) {
        record_set_text(settings, label, settings_precision(value), place);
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

static void take_count(Record *settings, const char *key, double value, Place place) {
    if (value >= 1 && fabs(value - round(value)) < 1e-3)
        record_set_number(settings, key, round(value), place);
}

void labelled_settings_take_from_step(const Labelled *line, Place place, Record *settings) {
    for (gsize i = 0; i < G_N_ELEMENTS(setting_labels); i++) {
        Label label = setting_labels[i].label;
        gboolean is_size = label == LABEL_GLOBAL_BATCH || label == LABEL_SEQ_LEN || label == LABEL_TOKENS_PER_STEP;
        if (is_size && !record_fact(settings, setting_labels[i].key))
            take_count(settings, setting_labels[i].key, line->values[label], place);
    }
}

/* As against the job's. */
static gboolean is_of_one_tensor(const char *text) {
    return strcasestr(text, "shape") || strcasestr(text, "tensor(") || strstr(text, "torch.Size");
}

/* A line of all a script's arguments names evaluation and steps among much else. */
static gboolean is_dump(const char *text) {
    guint settings = 0;
    for (const char *at = text; *at; at++)
        settings += *at == '=' ? at[1] != '=' : (*at == '\'' || *at == '"') && at[1] == ':';
    return settings >= LEAST_IN_DUMP && !strstr(text, "loss=") && !strstr(text, "loss\":") && !strstr(text, "loss':");
}

void labelled_settings_take(LabelledSettings *reader, const char *text, Place place, Record *settings) {
    g_autofree char *row = join_cells(text);
    text = row ? row : text;
    Labelled line = labels_read(reader->labels, text);
    if ((line.is_evaluation || !isnan(line.values[LABEL_STEP]) || is_of_one_tensor(text)) && !is_dump(text))
        return;
    if (launch_signs_take(reader->launch, text, place, settings))
        line.values[LABEL_GPUS] = NAN;
    g_autoptr(GMatchInfo) count = NULL;
    if (isnan(line.values[LABEL_GPUS]) && g_regex_match(reader->counted, text, 0, &count)) {
        g_autofree char *digits = g_match_info_fetch(count, 1);
        field_scan(digits, &line.values[LABEL_GPUS]);
    }
    record_set_number(settings, "memory_used_gb", strcasestr(text, "peak") ? line.values[LABEL_MEMORY_GB] : NAN, place);
    for (gsize i = 0; i < G_N_ELEMENTS(setting_labels); i++)
        take_count(settings, setting_labels[i].key, line.values[setting_labels[i].label], place);
    reader->shows_several_gpus |= launch_shows_several(text, settings);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(reader->named, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *typed = g_match_info_fetch(match, 1);
        g_autofree char *label = g_ascii_strdown(typed, -1);
        g_autofree char *value = g_match_info_fetch(match, 2);
        take_named_setting(label, value, place, settings);
    }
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
    double whole = record_number(settings, "global_batch", NAN);
    if (fabs(whole / record_number(settings, "printed_tokens_per_step", NAN) - 1) < 0.1 ||
        fabs(whole / record_number(settings, "counted_tokens_per_step", NAN) - 1) < 0.1 ||
        (whole > MOST_SEQUENCES && fmod(whole, field_either(length, 1024)) == 0)) {
        record_put(run, "tokens_per_step", record_fact(settings, "global_batch"));
        return;
    }
    /* The printed rate may show that each line is of one pass. */
    double pass =
        field_either(whole / accumulation, field_either(record_number(settings, "gpu_batch", NAN), batch) * copies);
    if (accumulation > 1 && settings_is_on(settings, "may_count_passes") && fabs(pass / by_rate - 1) < 0.03) {
        infer_batch(run, pass * accumulation, settings, "accumulation",
                    "the batch of one pass, times the passes of a step");
        record_put(run, "passes", record_fact(settings, "accumulation"));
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
    if (copies != 1 || record_fact(run, "global_batch"))
        return;
    infer_batch(run, batch * accumulation, settings, "batch", "the batch of the only GPU, times any accumulation");
    record_put(run, "guessed_batch", record_fact(run, "global_batch"));
}

/* Where every hundredth step is printed, its "time" may be that of all hundred. The printed rate shows whether it is.
 */
static void describe_span(const Record *settings, Record *run) {
    double tokens = record_number(run, "global_batch", NAN) * record_number(settings, "seq_len", NAN);
    tokens = record_number(settings, "counted_tokens_per_step", record_number(settings, "tokens_per_step", tokens));
    double span = record_number(settings, "printed_tokens_per_step", NAN) / tokens;
    if (fabs(span / record_number(settings, "vague_stride", NAN) - 1) < 0.03)
        record_put(run, "span", record_fact(settings, "vague_stride"));
}

void labelled_settings_describe(const Record *settings, Record *run) {
    settings_copy_numbers(settings, run, "gpus");
    double gpus = record_number(settings, "nodes", NAN) * record_number(settings, "gpus_per_node", NAN);
    /* A count below the launcher's is one node's, or one process's. */
    if (!record_fact(run, "gpus") || record_number(run, "gpus", NAN) < gpus)
        record_set_number(run, "gpus", gpus, record_place(settings, "nodes"));
    describe_batch(settings, run);
    describe_span(settings, run);
    settings_copy_texts(settings, run, "precision");
    if (!record_fact(run, "precision"))
        fact_infer(record_put(run, "precision", record_fact(settings, "dtype")),
                   "from a dtype, which may be that of the weights and not of the arithmetic");
    if (record_number(settings, "params", 0) >= 1e5)
        record_put(run, "model.params", record_fact(settings, "params"));
}
