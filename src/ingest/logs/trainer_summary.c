/* Works out a job's speed from the Trainer's closing summary. */
#include "ingest/logs/trainer_summary.h"

#include "ingest/logs/model_shape.h"
#include "ingest/logs/steps.h"
#include "ingest/proof/training.h"

/* The count of steps is exact where it is logged, and their rate has only three decimals or, on the console
 * from version 5, four digits. */
static double count_steps(const Record *settings) {
    double by_rate = record_number(settings, "train_steps_per_second", NAN);
    double runtime_s = record_number(settings, "train_runtime", NAN);
    static const char *const keys[] = {"steps", "max_steps", "bar_steps"};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        double steps = record_number(settings, keys[i], NAN);
        if (steps > 0 && !(fabs(steps / runtime_s - by_rate) > 0.001 + 0.001 * by_rate))
            return steps;
    }
    return 0.001 * runtime_s < 1 || by_rate >= 0.05 ? round(by_rate * runtime_s) : NAN;
}

static void add_batch(const Record *settings, Record *run, double steps) {
    double batch = record_number(settings, "train_samples_per_second", NAN) *
                   record_number(settings, "train_runtime", NAN) / steps;
    if (!record_fact(run, "global_batch") && round(batch) >= 1 && fabs(batch / round(batch) - 1) < 0.002 &&
        fabs(batch - round(batch)) < 0.1)
        fact_infer(record_set_number(run, "global_batch", round(batch), run->place),
                   "the samples of the closing summary, over its steps");
}

static void add_gpus(const Record *settings, Record *run) {
    double gpus = record_number(settings, "global_batch", NAN) / record_number(settings, "device_batch", NAN) /
                  record_number(settings, "accumulation", NAN);
    if (gpus >= 1 && gpus == floor(gpus) && !record_fact(run, "gpus"))
        fact_infer(record_set_number(run, "gpus", gpus, record_place(settings, "global_batch")),
                   "the total batch over each device's, so a model split across GPUs has more");
}

/* The summary divides all the planned work by the last launch's time, though a job may have been resumed or stopped
 * early.
 */
void trainer_add_speed(const Record *settings, Record *run) {
    double runtime_s = record_number(settings, "train_runtime", NAN);
    double planned = count_steps(settings);
    double reached = record_fact(settings, "is_state") ? record_number(settings, "steps", planned) : planned;
    double done = reached - record_number(settings, "resumed_at", 0);
    double share = done > 0 && planned > 0 ? done / planned : record_fact(settings, "resumed_at") ? NAN : 1;
    record_set_number(run, "time_to_train_s", runtime_s, run->place);
    record_set_text(run, "status", "success", run->place);
    if (record_fact(settings, "train_steps_per_second"))
        add_batch(settings, run, planned);
    if (done > 0) {
        Fact *steps = record_set_number(run, "steps", done, record_place(settings, "steps"));
        if ((runtime_s > 1000 || planned > 1000) && planned != record_number(settings, "steps", 0) &&
            planned != record_number(settings, "max_steps", 0) && planned != record_number(settings, "bar_steps", 0))
            fact_infer(steps, "about so many, from a rate that has few digits");
        Fact *fact = record_set_number(run, "step_time_s", runtime_s / done, run->place);
        if (fact)
            fact->note = intern("mean of all steps, with warm-up, evaluation and saving");
    }
    double rate = record_number(settings, "train_samples_per_second", 0);
    /* Before version 4.7 it was steps that were counted under this name. */
    if (!record_fact(settings, "train_steps_per_second") && fabs(rate * runtime_s / planned - 1) < 0.01)
        rate = 0;
    Place place = record_place(settings, "train_samples_per_second");
    /* An epoch's last batch may be short, which the printed rate allows for. */
    double batch_rate = record_number(run, "global_batch", NAN) * planned / runtime_s;
    gboolean follows = done > 0 && fabs(batch_rate - rate) <= 0.0005 + 0.0001 * rate;
    if (rate > 0)
        record_set_number(run, "reported_samples_per_s", rate, place);
    if (rate > 0 && !follows)
        record_set_number(run, "samples_per_s", rate * share, place);
    if (!(fabs(share - 1) <= 0.03)) {
        record_set_text(run, WITNESS_PARTIAL, "yes", place);
        findings_add(run->findings, "reported-mismatch", SEVERITY_WARNING, place.file, place,
                     "The summary's rates count every planned step, but this job was resumed or stopped early. "
                     "Only the steps that it did are counted here.");
    }
    double tokens = record_number(settings, "tokens", 0) * (record_fact(settings, "resumed_at") ? done / reached : 1);
    if (tokens > 0) {
        record_set_number(run, "tokens", tokens, record_place(settings, "tokens"));
        record_set_number(run, "duration_s", runtime_s, run->place);
    }
    steps_work_out_rates(run);
}

Record *trainer_describe(const Record *settings, const char *from) {
    Record *run = record_new("training", record_place(settings, from), BASIS_MEASURED);
    settings_copy_numbers(settings, run, "global_batch gpus");
    settings_copy_texts(settings, run, "mode precision model_name device_name");
    record_set_text(run, "software", "Hugging Face Trainer", run->place);
    add_gpus(settings, run);
    const char *name = record_text(settings, "model_name");
    double share = name ? record_number(settings, "trainable", NAN) / shape_size_in_name(name) : NAN;
    /* Under FSDP the count is of one GPU's shard. Sizes in names are rough. */
    gboolean is_shard = fabs(log(share * record_number(run, "gpus", NAN))) < log(1.35);
    if (!record_fact(run, "mode") && share < 0.1 && !is_shard)
        fact_infer(record_set_text(run, "mode", "lora", record_place(settings, "trainable")),
                   "because under a tenth of the parameters in the model's name are trained");
    return run;
}
