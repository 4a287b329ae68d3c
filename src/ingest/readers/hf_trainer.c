/* Hugging Face Trainer: its console output, trainer_state.json and train_results.json. The closing summary gives the
 * speed, and the progress bar stands in where there is none. */
#include "base/text.h"
#include "ingest/io/console.h"
#include "ingest/logs/job_signs.h"
#include "ingest/logs/log.h"
#include "ingest/logs/progress.h"
#include "ingest/logs/trainer_progress.h"
#include "ingest/logs/trainer_summary.h"

#include <string.h>

enum { UNIQUE_DIGITS = 12 };

static const Setting members[] = {
    {"train_runtime"},
    {"train_samples_per_second"},
    {"train_steps_per_second"},
    {"num_input_tokens_seen", "tokens"},
    {"global_step", "steps"},
    {"step", "steps"},
    {"max_steps"},
    {"_name_or_path", "model_name"},
    {"--model_name_or_path", "model_name"},
    {0},
};

static const char *const marks[] = {"train_runtime",
                                    "_per_sec",
                                    "num_input_tokens_seen",
                                    "step\":",
                                    "step':",
                                    "max_steps",
                                    "_name_or_path",
                                    "Total train batch size",
                                    "Total optimization steps",
                                    "Continuing training from global step",
                                    "Resuming training from checkpoint",
                                    "batch size per device",
                                    "Gradient Accumulation steps",
                                    "bf16=True",
                                    "fp16=True",
                                    "Running training",
                                    "Total batch size (",
                                    "Num GPUs",
                                    "bfloat16_enabled",
                                    "Process rank",
                                    "100%|",
                                    NULL};

/* The table of metrics repeats the summary with fewer digits, and its time as "0:02:06.10" or "1 day, 0:02:06.10". */
static void take_summary(Record *settings, const char *text, Place place) {
    const char *value = field_after(text, "train_runtime ");
    gboolean is_clock = value && value[strspn(value, "0123456789 days,")] == ':';
    double runtime_s = is_clock ? field_elapsed_s(value) : NAN;
    if (!is_clock)
        settings_take(settings, members, text, place);
    else if (!(fabs(record_number(settings, "train_runtime", NAN) - runtime_s) < 1))
        record_set_number(settings, "train_runtime", runtime_s, place);
}

/* Of the bars that reach their end before the summary, the longest-running is the training's. */
static void take_full_bar(Record *settings, const char *text, Place place) {
    Step bar = step_blank(place.line);
    if (!strstr(text, "100%|") || record_fact(settings, "is_closed") || !progress_read(text, &bar) ||
        !(bar.stamp.seconds >= record_number(settings, "bar_s", 0)))
        return;
    record_set_number(settings, "bar_s", bar.stamp.seconds, place);
    record_set_number(settings, "bar_steps", bar.last_number, place);
}

/* Later versions log the time so far with each loss. A resume sets it back, which is all that a state shows of one. */
static void take_time_so_far(Record *settings, Place place) {
    double runtime_s = record_number(settings, "train_runtime", NAN);
    double before_s = record_number(settings, "latest_s", NAN);
    if (!(runtime_s >= before_s)) {
        record_set_number(settings, "first_s", runtime_s, place);
        record_set_number(settings, "first_tokens", record_number(settings, "tokens", NAN), place);
    }
    if (runtime_s < before_s && record_fact(settings, "is_state"))
        record_set_number(settings, "resumed_at", record_number(settings, "latest_step", NAN), place);
    record_set_number(settings, "latest_s", runtime_s, place);
    record_set_number(settings, "latest_step", record_number(settings, "logged_step", NAN), place);
}

static void take_line(Record *settings, const char *text, Place place) {
    record_set_number(settings, "global_batch", field_number(strstr(text, "Total train batch size"), "="), place);
    record_set_number(settings, "device_batch", field_number(text, "Instantaneous batch size per device"), place);
    record_set_number(settings, "accumulation", field_number(text, "Gradient Accumulation steps"), place);
    record_set_number(settings, "max_steps", field_number(text, "Total optimization steps"), place);
    record_set_number(settings, "resumed_at", field_number(text, "Continuing training from global step"), place);
    record_set_number(settings, "resumed_at",
                      field_number(strstr(text, "Resuming training from checkpoint"), "global step"), place);
    job_signs_take(settings, text, place, 0);
    record_set_number(settings, "trainable", field_number(text, "Number of trainable parameters"), place);
    record_set_number(settings, "global_batch", field_number(strstr(text, "Total batch size ("), "="), place);
    record_set_number(settings, "gpus",
                      field_either(field_number(text, "Num GPUs used"), field_number(text, "Num GPUs")), place);
    if (g_str_has_suffix(text, "bf16=True,") || g_str_has_prefix(text, "bf16=True"))
        record_set_text(settings, "precision", "bf16", place);
    if (g_str_has_suffix(text, "fp16=True,") || g_str_has_prefix(text, "fp16=True"))
        record_set_text(settings, "precision", "fp16", place);
    if (strstr(text, "bfloat16_enabled ..") && strstr(text, " True"))
        record_set_text(settings, "precision", "bf16", place);
    record_set_text(settings, "precision", settings_precision(field_text(text, "compute dtype", ",")), place);
    record_set_number(settings, "gpus", field_number(strstr(text, "Process rank"), "world size"), place);
    take_summary(settings, text, place);
    record_set_number(settings, "logged_step", field_number(text, "\"step\""), place);
    const char *loss = field_after(text, "'train_loss':");
    if (loss && strcspn(loss, ",}") > UNIQUE_DIGITS)
        record_set_number(settings, "train_loss", field_number(text, "'train_loss':"), place);
    take_full_bar(settings, text, place);
    if (strstr(text, "tokens") && strstr(text, "per_sec") && strstr(text, "'loss'"))
        record_set_text(settings, "logs_rates", "yes", place);
    if (strstr(text, "train_tokens_per_second"))
        take_time_so_far(settings, place);
    if (strstr(text, "train_samples_per_second") || (strstr(text, "train_runtime") && strstr(text, "train_loss")))
        record_set_text(settings, "is_closed", "yes", place);
}

static void add_running_tokens(const Record *settings, Record *run) {
    double tokens = record_number(settings, "tokens", NAN) - record_number(settings, "first_tokens", NAN);
    double duration_s = record_number(settings, "latest_s", NAN) - record_number(settings, "first_s", NAN);
    if (!(tokens > 0 && duration_s > 0))
        return;
    record_set_number(run, "tokens", tokens, record_place(settings, "tokens"));
    record_set_number(run, "duration_s", duration_s, record_place(settings, "latest_s"));
}

static void add_unfinished(Input *input, Reading *reading, const Record *settings) {
    g_autoptr(Record) run = trainer_describe(settings, "is_state");
    gboolean is_state = record_fact(settings, "is_state") != NULL;
    gboolean is_whole = !is_state && trainer_add_progress(input, reading, settings, run);
    add_running_tokens(settings, run);
    if (!record_fact(run, "tokens"))
        trainer_add_logged_rates(input, reading, settings, run);
    steps_work_out_rates(run);
    gboolean has_speed = record_has_any(run, "step_time_s tokens_per_s tokens_per_s_per_gpu");
    if (!has_speed && !is_state) {
        reading->reason =
            "It is a Hugging Face Trainer log with no closing summary and no progress bar, so it gives no "
            "speed. Let the job finish, capture standard error too, or give its run a 'pattern'.";
        return;
    }
    settings_copy_numbers(settings, run, "steps");
    if (is_whole)
        record_set_text(run, "status", "success", record_place(run, "steps"));
    else if (!is_state)
        job_abort(run, run->place, "The log ends before the job's closing summary.");
    else
        finding_advise(
            findings_add(run->findings, "incomplete-run", SEVERITY_WARNING, run->place.file, run->place,
                         "This is a checkpoint's state, which %s.",
                         has_speed ? "covers only part of the job" : "holds no training time, so it gives no speed"),
            "Use the trainer_state.json or train_results.json that the job writes when it ends.");
    g_ptr_array_add(reading->records, g_steal_pointer(&run));
}

/* Each node may print the summary, and a script may print it again. */
static void add_finished(Input *input, Reading *reading, const Record *settings) {
    const GPtrArray *runs = reading->records;
    double last_s = record_number(runs->len > 0 ? runs->pdata[runs->len - 1] : NULL, "time_to_train_s", NAN);
    double runtime_s = record_number(settings, "train_runtime", 0);
    if (runtime_s <= 0 || fabs(runtime_s / last_s - 1) < (record_fact(settings, "global_batch") ? 1e-6 : 0.01))
        return;
    Record *run = trainer_describe(settings, "train_runtime");
    trainer_add_speed(settings, run);
    if (!record_fact(run, "tokens") && record_fact(settings, "logs_rates"))
        trainer_add_logged_rates(input, reading, settings, run);
    g_ptr_array_add(reading->records, run);
}

/* Another process of the same job prints its own time, with the same loss to the last digit. */
static gboolean repeats_summary(const Record *settings, const char *text) {
    return field_number(text, "'train_loss':") == record_number(settings, "train_loss", NAN);
}

static gboolean starts_another_job(const char *text) {
    return strstr(text, "Running training") || strstr(text, "{'train_runtime'") || strstr(text, "Num GPUs") ||
           strstr(text, "_name_or_path") || strstr(text, "trainable params") || strstr(text, "Fine-tuning method") ||
           strstr(text, " (UUID: GPU-") || strstr(text, "16=True") || strstr(text, "Process rank");
}

static void read_trainer(Input *input, Reading *reading) {
    g_autoptr(Record) settings = settings_new();
    settings->place = input_line(input, 1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)marks);
    g_strv_builder_addv(builder, (const char **)job_sign_marks);
    g_auto(GStrv) all_marks = g_strv_builder_end(builder);
    g_autoptr(Console) console = console_new_for_log(input, (const char *const *)all_marks);
    for (Line line; console_next(console, &line) && reading->records->len < MOST_RUNS;) {
        Place place = input_line(input, line.number);
        if (line.cut && !g_str_has_suffix(line.text, "}"))
            break;
        if (repeats_summary(settings, line.text))
            record_set_text(settings, "is_repeated", "yes", place);
        else if (record_fact(settings, "is_closed") && starts_another_job(line.text)) {
            record_set_number(settings, "last_line", line.number, place);
            add_finished(input, reading, settings);
            g_ptr_array_set_size(settings->facts, 0);
            settings->place = place;
        }
        if (strstr(line.text, "\"global_step\":"))
            record_set_text(settings, "is_state", "yes", place);
        if (!record_fact(settings, "is_repeated"))
            take_line(settings, line.text, place);
    }
    if (record_fact(settings, "is_closed"))
        add_finished(input, reading, settings);
    else if (reading->records->len == 0 || record_fact(settings, "max_steps"))
        add_unfinished(input, reading, settings);
    log_check_count(reading, settings->place);
}

static Probe probe(const Sample *sample) {
    gboolean is_saved_by_wandb = strstr(sample->text, "\"_runtime\"") || strstr(sample->text, "\"_wandb\"");
    if (strstr(sample->text, "train_runtime") && strstr(sample->text, "train_samples_per_second"))
        return is_saved_by_wandb ? PROBE_LIKELY : log_probe(sample, "train_runtime");
    gboolean is_state = strstr(sample->text, "\"log_history\"") && strstr(sample->text, "\"global_step\"");
    if (is_state || strstr(sample->text, "{'loss': ") || strstr(sample->text, SWIFT_MARK) ||
        strstr(sample->text, "{" LLAMA_FACTORY_MARK))
        return PROBE_LIKELY;
    return strstr(sample->text, "***** Running training *****") ? PROBE_LAST_RESORT : PROBE_NO;
}

static void absorb(Reading *keeper, Reading *other) {
    if (((Record *)other->records->pdata[0])->facts->len > ((Record *)keeper->records->pdata[0])->facts->len) {
        void *fuller = other->records->pdata[0];
        other->records->pdata[0] = keeper->records->pdata[0];
        keeper->records->pdata[0] = fuller;
    }
    g_ptr_array_set_size(other->records, 0);
}

static void drop_progress_files(const GPtrArray *readings, GHashTable *finished_folders) {
    for (guint i = 0; i < readings->len; i++) {
        Reading *reading = readings->pdata[i];
        if (reading->named || reading->records->len != 1 ||
            !text_is(record_text(reading->records->pdata[0], "software"), LLAMA_FACTORY))
            continue;
        g_autofree char *folder = g_path_get_dirname(reading->file);
        if (g_hash_table_contains(finished_folders, folder))
            g_ptr_array_set_size(reading->records, 0);
    }
}

/* A job writes one summary into several files of its folder, and leaves a state with no speed in each checkpoint. */
static void join(GPtrArray *readings) {
    g_autoptr(GHashTable) keepers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) finished = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < readings->len; i++) {
        Reading *reading = readings->pdata[i];
        if (reading->named || reading->records->len != 1 || !text_is(reading->format, "hf-trainer"))
            continue;
        double runtime_s = record_number(reading->records->pdata[0], "time_to_train_s", NAN);
        if (!record_fact(reading->records->pdata[0], "status")) {
            g_ptr_array_set_size(reading->records, 0);
            reading->reason = intern("It is a checkpoint's state, which does not hold the job's training time.");
        }
        if (isnan(runtime_s))
            continue;
        g_autofree char *folder = g_path_get_dirname(reading->file);
        g_autofree char *key = g_strdup_printf("%s %.0f", folder, runtime_s * 1e4);
        Reading *keeper = g_hash_table_lookup(keepers, key);
        if (keeper)
            absorb(keeper, reading);
        else
            g_hash_table_insert(keepers, g_steal_pointer(&key), reading);
        g_hash_table_add(finished, g_steal_pointer(&folder));
    }
    drop_progress_files(readings, finished);
}

const Reader hf_trainer_reader = {"hf-trainer", "Hugging Face Trainer output", probe, read_trainer, join};
