/* The files of a Weights & Biases run. wandb-summary.json has the last value of each metric, wandb-metadata.json the
 * machine and the command line, and config.yaml the settings. The last two are read as descriptions of a system. */
#include "base/text.h"
#include "ingest/logs/job_signs.h"
#include "ingest/logs/labels.h"
#include "ingest/logs/steps.h"
#include "ingest/logs/trainer_summary.h"
#include "ingest/proof/proof.h"
#include "ingest/proof/training.h"

#include <string.h>

static const Setting summary_members[] = {
    {"train_runtime"},
    {"train/train_runtime", "train_runtime"},
    {"train_samples_per_second"},
    {"train/train_samples_per_second", "train_samples_per_second"},
    {"train_steps_per_second"},
    {"train/train_steps_per_second", "train_steps_per_second"},
    {"train/global_step", "steps"},
    {"train/num_input_tokens_seen", "tokens"},
    {0},
};

static const Setting machine_members[] = {{"gpu", "device_name"}, {"gpu_count", "machine_gpus"}, {0}};

/* As config.yaml and the command line name them. */
static const Setting arguments[] = {
    {"per_device_train_batch_size", "device_batch"},
    {"gradient_accumulation_steps", "accumulation"},
    {"world_size", "gpus"},
    {"n_gpus", "gpus"},
    {"_name_or_path", "model_name"},
    {"model_name_or_path", "model_name"},
    {"model/num_parameters", "model.params"},
    {"num_local_experts", "experts"},
    {"num_experts", "experts"},
    {"n_routed_experts", "experts"},
    {"bf16"},
    {"fp16"},
    {0},
};

/* Any other trainer's summary gives a speed where a metric's name says plainly what it is. */
static void add_last_rates(Input *input, json_object *summary, Record *run) {
    static const struct {
        Label label;
        const char *key;
    } rates[] = {{LABEL_TOKENS_PER_S, "tokens_per_s"},
                 {LABEL_TOKENS_PER_S_PER_GPU, "tokens_per_s_per_gpu"},
                 {LABEL_SAMPLES_PER_S, "samples_per_s"}};
    g_autoptr(Labels) labels = labels_new();
    json_object_object_foreach(summary, name, value) {
        gboolean is_number = json_object_is_type(value, json_type_double) || json_object_is_type(value, json_type_int);
        if (!is_number || !(json_object_get_double(value) > 0) || !g_str_is_ascii(name))
            continue;
        gboolean has_section = g_str_has_prefix(name, "train/") || g_str_has_prefix(name, "perf/") ||
                               g_str_has_prefix(name, "speed/") || g_str_has_prefix(name, "performance/");
        g_autofree char *text = g_strconcat(has_section ? strchr(name, '/') + 1 : name, ": 1", NULL);
        Labelled line = labels_read(labels, text);
        g_autoptr(GString) pointer = g_string_new(name);
        g_string_replace(pointer, "~", "~0", 0);
        g_string_replace(pointer, "/", "~1", 0);
        for (gsize i = 0; i < G_N_ELEMENTS(rates); i++)
            if (line.values[rates[i].label] == 1 && !line.is_evaluation && !record_fact(run, rates[i].key))
                fact_infer(record_set_number(run, rates[i].key, json_object_get_double(value),
                                             input_pointer(input, "/%s", pointer->str)),
                           "the last value that was logged, and not a median");
    }
    double gpus = record_number(run, "tokens_per_s", NAN) / record_number(run, "tokens_per_s_per_gpu", NAN);
    if (gpus > 0.5 && fabs(gpus - round(gpus)) < 0.01)
        fact_infer(record_set_number(run, "gpus", round(gpus), record_place(run, "tokens_per_s_per_gpu")),
                   "the job's rate over the rate of one GPU");
}

static void read_summary(Input *input, Reading *reading, json_object *summary) {
    g_autoptr(Record) settings = settings_new();
    settings->place = input_line(input, 1);
    settings_take_json(settings, summary_members, summary, input, "");
    if (record_number(settings, "train_runtime", 0) > 0 && record_fact(settings, "train_samples_per_second")) {
        Record *run = trainer_describe(settings, "train_runtime");
        trainer_add_speed(settings, run);
        g_ptr_array_add(reading->records, run);
        return;
    }
    g_autoptr(Record) run = record_new("training", settings->place, BASIS_MEASURED);
    add_last_rates(input, summary, run);
    if (run->facts->len == 0) {
        reading->reason = "It is a Weights & Biases summary with no rate of tokens or samples. Give the job's console "
                          "output, which is output.log beside it, or log a metric named tokens_per_second.";
        return;
    }
    training_doubt(reading, run, ((Fact *)run->facts->pdata[0])->place, "tokens_per_s samples_per_s",
                   "The speed is that of the last step alone, and nothing in the summary checks it.");
    g_ptr_array_add(reading->records, g_steal_pointer(&run));
}

static void take_argument(Record *system, const char *name, const char *value, Place place) {
    for (const Setting *argument = arguments; argument->name; argument++) {
        if (!text_is(argument->name, name) || !g_utf8_validate(value, -1, NULL))
            continue;
        g_autofree char *text = g_strconcat("it: ", value, NULL);
        settings_take(system, (const Setting[]){{"it", argument->key ? argument->key : argument->name}, {0}}, text,
                      place);
    }
}

static void read_metadata(Input *input, Reading *reading, json_object *metadata) {
    Record *system = reading_add(reading, "system", input_line(input, 1));
    settings_take_json(system, machine_members, metadata, input, "");
    json_object *words = json_object_object_get(metadata, "args");
    gsize count = json_object_is_type(words, json_type_array) ? json_object_array_length(words) : 0;
    for (gsize i = 0; i < count; i++) {
        const char *word = json_object_get_string(json_object_array_get_idx(words, i));
        const char *next = i + 1 < count ? json_object_get_string(json_object_array_get_idx(words, i + 1)) : NULL;
        if (!word || !g_str_has_prefix(word, "--"))
            continue;
        g_auto(GStrv) parts = g_strsplit(word + 2, "=", 2);
        const char *value = parts[0] && parts[1] ? parts[1] : next && *next != '-' ? next : "true";
        take_argument(system, parts[0], value, input_pointer(input, "/args/%zu", i));
    }
}

/* Each setting is a name at the margin, with "value:" under it. */
static void read_config(Input *input, Reading *reading) {
    Record *system = reading_add(reading, "system", input_line(input, 1));
    g_autoptr(Scanner) scanner = scanner_new(input, NULL);
    g_autofree char *name = NULL;
    for (Line line; scanner_next(scanner, &line);) {
        Place place = input_line(input, line.number);
        const char *value = line.whole + strspn(line.whole, " ");
        if (value == line.whole) {
            g_free(name);
            name = g_strndup(value, strcspn(value, ":"));
        } else if (name && g_str_has_prefix(value, "value: ")) {
            take_argument(system, name, value + strlen("value: "), place);
        }
        if (text_is(name, "peft_config"))
            job_signs_take(system, line.text, place, 0);
    }
}

static void read_wandb(Input *input, Reading *reading) {
    const char *text = input_text(input);
    if (text && text[strspn(text, " \t\r\n")] != '{') {
        read_config(input, reading);
        return;
    }
    json_object *root = input_json(input);
    if (!json_object_is_type(root, json_type_object))
        reading->reason = "It starts like a file of a Weights & Biases run, but is not whole JSON. Sync the run again.";
    else if (json_object_object_get(root, "_runtime") || json_object_object_get(root, "_wandb"))
        read_summary(input, reading, root);
    else if (json_object_object_get(root, "gpu_count"))
        read_metadata(input, reading, root);
}

static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    if (!sample->is_start)
        return PROBE_NO;
    if (text[strspn(text, " \t\r\n")] != '{') {
        gboolean has_own_section = g_str_has_prefix(text, "_wandb:") || strstr(text, "\n_wandb:");
        return has_own_section && strstr(text, "  value:") ? PROBE_SURE : PROBE_NO;
    }
    gboolean is_metadata = strstr(text, "\"gpu_count\"") && strstr(text, "\"python\"");
    return is_metadata                                                  ? PROBE_LIKELY
           : strstr(text, "\"_runtime\"") || strstr(text, "\"_wandb\"") ? PROBE_SURE
                                                                        : PROBE_NO;
}

/* The metadata counts the GPUs of one machine. A job may use fewer, or several machines. */
static void add_gpus(const Record *beside, Record *run) {
    settings_copy_numbers(beside, run, "gpus");
    double machine = record_number(beside, "machine_gpus", NAN);
    double copies = record_number(run, "global_batch", NAN) / record_number(beside, "device_batch", NAN) /
                    record_number(beside, "accumulation", 1);
    if (record_fact(run, "gpus"))
        return;
    if (copies >= 1 && copies == floor(copies)) {
        Fact *gpus = record_set_number(run, "gpus", copies,
                                       record_place(beside, copies == machine ? "machine_gpus" : "device_batch"));
        if (copies != machine)
            fact_infer(gpus, "the total batch over each device's, so a model split across GPUs has more");
    } else if (machine >= 1) {
        Place place = record_place(beside, "machine_gpus");
        fact_infer(record_set_number(run, "gpus", machine, place), "the GPUs of the machine that logged the run");
        if (machine > 1)
            finding_advise(record_doubt(run, place,
                                        "The machine has %.0f GPUs, but nothing shows how many the job used.", machine),
                           "%s", training_advice("gpus"));
    }
}

static void add_settings(const Record *beside, Record *run) {
    settings_copy_texts(beside, run, "device_name model_name mode");
    if (!(record_number(beside, "experts", 0) > 1))
        settings_copy_numbers(beside, run, "model.params");
    const char *flag = settings_is_on(beside, "bf16") ? "bf16" : settings_is_on(beside, "fp16") ? "fp16" : NULL;
    if (flag)
        record_set_text(run, "precision", flag, record_place(beside, flag));
    add_gpus(beside, run);
    steps_work_out_rates(run);
}

static Record *only_record(const Reading *reading, const char *format, const char *kind) {
    Record *record = reading->records->len == 1 ? reading->records->pdata[0] : NULL;
    return record && text_is(reading->format, format) && text_is(record->kind, kind) ? record : NULL;
}

static void empty(Reading *reading) {
    g_ptr_array_set_size(reading->records, 0);
    g_array_set_size(reading->evidence, 0);
}

/* The console's output, where it ends in the same summary, is the same run. */
static void join_folder(const GPtrArray *readings, Record *run) {
    g_autoptr(Record) beside = settings_new();
    for (guint i = 0; i < readings->len; i++) {
        const Record *system = only_record(readings->pdata[i], "wandb", "system");
        const Record *console = only_record(readings->pdata[i], "hf-trainer", "training");
        gboolean is_same_run = proof_agree(record_number(console, "time_to_train_s", NAN),
                                           record_number(run, "time_to_train_s", NAN), 1e-3);
        for (guint k = 0; system && k < system->facts->len; k++)
            record_put(beside, ((Fact *)system->facts->pdata[k])->key, system->facts->pdata[k]);
        if (is_same_run) {
            settings_copy_numbers(console, run, "gpus");
            settings_copy_texts(console, run, "mode precision model_name");
        }
        if (system || is_same_run)
            empty(readings->pdata[i]);
    }
    add_settings(beside, run);
}

static void join(GPtrArray *readings) {
    g_autoptr(GHashTable) folders =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < readings->len; i++) {
        Reading *reading = readings->pdata[i];
        g_autofree char *folder = g_path_get_dirname(reading->file);
        if (!g_hash_table_contains(folders, folder))
            g_hash_table_insert(folders, g_strdup(folder), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(folders, folder), reading);
    }
    for (guint i = 0; i < readings->len; i++) {
        Reading *reading = readings->pdata[i];
        Record *run = only_record(reading, "wandb", "training");
        g_autofree char *folder = g_path_get_dirname(reading->file);
        if (run)
            join_folder(g_hash_table_lookup(folders, folder), run);
    }
}

const Reader wandb_reader = {"wandb", "Weights & Biases run", probe, read_wandb, join};
