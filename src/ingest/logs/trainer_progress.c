/* Times a Trainer's job that has no closing summary. */
#include "ingest/logs/trainer_progress.h"

#include "ingest/io/console.h"
#include "ingest/logs/labels.h"
#include "ingest/logs/progress.h"

#include <string.h>

/* Of all the bars, the training one has as many steps as are planned, or else runs for longest. */
static double find_bar_length(Input *input, const char *const *bar_marks, const Record *settings) {
    if (record_number(settings, "max_steps", 0) > 0)
        return record_number(settings, "max_steps", NAN);
    Step longest = step_blank(0);
    g_autoptr(Console) console = console_new_for_log(input, bar_marks);
    for (Line line; console_next(console, &line);) {
        Step step = step_blank(line.number);
        if (progress_read(line.text, &step) && !strstr(line.text, "Loading ") && !strstr(line.text, "Fetching ") &&
            !strstr(line.text, "Downloading") && !strstr(line.text, " shards") &&
            !(step.stamp.seconds < longest.stamp.seconds))
            longest = step;
    }
    return longest.last_number;
}

gboolean trainer_add_progress(Input *input, const Reading *reading, const Record *settings, Record *run) {
    static const char *const bar_marks[] = {"%|", LLAMA_FACTORY_MARK, SWIFT_MARK, NULL};
    double length = find_bar_length(input, bar_marks, settings);
    g_autoptr(Steps) steps = steps_new(reading->options.warmup_steps);
    g_autoptr(Console) console = console_new_for_log(input, bar_marks);
    for (Line line; console_next(console, &line);) {
        Step step = step_blank(line.number);
        if (line.number < settings->place.line || !progress_read(line.text, &step) || step.last_number != length)
            continue;
        steps_add(steps, &step);
        run->place = steps->count == 1 ? input_line(input, line.number) : run->place;
        if (strstr(line.text, LLAMA_FACTORY_MARK))
            record_set_text(run, "software", LLAMA_FACTORY, run->place);
    }
    if (steps->count == 0 || (steps->count == 1 && isnan(steps->last.time_s)))
        return FALSE;
    steps_describe(steps, run);
    if (steps->count == 1)
        fact_infer(record_fact(run, "step_time_s"), "the pace in the one state of the progress bar that was kept");
    record_set_number(run, "steps", steps->last.number - record_number(settings, "resumed_at", 0),
                      input_line(input, steps->last.line));
    return steps->last.number == length;
}

void trainer_add_logged_rates(Input *input, const Reading *reading, const Record *settings, Record *run) {
    g_autoptr(Labels) labels = labels_new();
    g_autoptr(Steps) steps = steps_new(reading->options.warmup_steps);
    g_autoptr(Console) console = console_new_for_log(input, (const char *const[]){"{'loss': ", NULL});
    for (Line line; console_next(console, &line) && line.number < record_number(settings, "last_line", INFINITY);) {
        if (line.number < settings->place.line || line.cut)
            continue;
        Labelled logged = labels_read(labels, line.text);
        Step step = step_blank(line.number);
        step.number = steps->count;
        step.rates[RATE_TOKENS] = logged.values[LABEL_TOKENS_PER_S];
        step.rates[RATE_TOKENS_PER_GPU] = logged.values[LABEL_TOKENS_PER_S_PER_GPU];
        steps_add(steps, &step);
    }
    Median each = steps_median_rate(steps, RATE_TOKENS_PER_GPU);
    Median whole = steps_median_rate(steps, RATE_TOKENS);
    if (each.count > 0)
        fact_infer(record_set_number(run, "tokens_per_s_per_gpu", each.value, input_line(input, each.line)),
                   "the median of the %u rates that a callback logged", each.count);
    else
        fact_infer(record_set_number(run, "tokens_per_s", whole.value, input_line(input, whole.line)),
                   "the median of the %u rates that a callback logged, taken as the whole job's", whole.count);
    if (!record_fact(run, "step_time_s") && each.count + whole.count > 0)
        run->place = input_line(input, each.count > 0 ? each.line : whole.line);
    steps_work_out_rates(run);
}
