/* NVIDIA's dgxc-benchmarking: the summary that its parser prints, its launcher's list of jobs, and the reference tables
 * of its recipes. Settings are only in an experiment's name, or in the headings. */
#include "base/text.h"
#include "ingest/logs/log.h"

#include <string.h>

#define SUMMARY_MARK "Time Mean ("
#define CSV_MARK "filename,status,time_mean_"
#define JOBS_MARK "Slurm Status"
#define COLUMN_PATTERN "(\\d+) ?x? ([A-Za-z][\\w -]*?) GPUs"
#define STEP_ROW "Training step time"

static GStrv split_words(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *squeezed = text_squeeze(g_strdelimit(valid, ",", ' '));
    return g_strsplit(squeezed, " ", -1);
}

static void set_positive(Record *run, const char *key, double number, Place place) {
    record_set_number(run, key, number > 0 ? number : NAN, place);
}

/* "gbs64" or "64gbs" */
static double size_in_part(const char *part, const char *name) {
    double size = NAN;
    gboolean leads = g_str_has_prefix(part, name);
    const char *end = field_scan(part + (leads ? strlen(name) : 0), &size);
    return end && text_is(end, leads ? "" : name) ? size : NAN;
}

/* "pretrain_llama31_405b_fp8_cs_gpus128_tp2_pp1_cp1_gbs64_658572" */
static void describe_experiment(Record *run, const char *name) {
    static const Setting sizes[] = {{"gpus", "gpus"},        {"tp", "tp"},      {"pp", "pp"}, {"cp", "cp"},
                                    {"gbs", "global_batch"}, {"seq", "seq_len"}};
    g_auto(GStrv) parts = g_strsplit(name, "_", -1);
    g_autoptr(GString) model = g_string_new(NULL);
    gboolean is_past_model = FALSE;
    for (char **part = parts; *part; part++) {
        for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
            double size = size_in_part(*part, sizes[i].name);
            set_positive(run, sizes[i].key, size, run->place);
            is_past_model |= !isnan(size);
        }
        is_past_model |= record_set_text(run, "precision", settings_precision(*part), run->place) != NULL;
        if (text_is(*part, "lora"))
            record_set_text(run, "mode", "lora", run->place);
        else if (!is_past_model && !text_among(*part, "pretrain finetune sft"))
            g_string_append_printf(model, model->len ? "-%s" : "%s", *part);
    }
    record_set_text(run, "model_name", model->len ? model->str : NULL, run->place);
    record_set_text(run, "name", name, run->place);
}

static void read_experiment(Reading *reading, const char *text, double seconds_per_unit, Place place) {
    /* A log's whole name is "log-ACCOUNT.EXPERIMENT_0.out". */
    g_auto(GStrv) words =
        split_words(g_str_has_prefix(text, "log-") && strchr(text, '.') ? field_after(text, ".") : text);
    guint count = g_strv_length(words);
    double numbers[3] = {NAN, NAN, NAN};
    for (guint i = 2; i < MIN(count, 5) && !strstr(text, ",,"); i++)
        field_scan(words[i], &numbers[i - 2]);
    if (count < 2 || !strchr(words[0], '_') || !g_ascii_isalpha(words[1][0]))
        return;
    if (!(numbers[0] > 0)) {
        findings_add(reading->findings, "incomplete-run", SEVERITY_WARNING, place.file, place,
                     "The experiment %s has no step time, so it is left out. Its status is '%s'.", words[0], words[1]);
        return;
    }
    Record *run = reading_add(reading, "training", place);
    describe_experiment(run, words[0]);
    Fact *time = record_set_number(run, "step_time_s", numbers[0] * seconds_per_unit, place);
    if (time)
        time->note = intern("mean of the iterations that the summary covers");
    record_set_number(run, "step_time_sd_s", numbers[1] >= 0 ? numbers[1] * seconds_per_unit : NAN, place);
    set_positive(run, "reported_tflops_per_gpu", numbers[2], place);
    if (g_ascii_strcasecmp(words[1], "Success") == 0)
        record_set_text(run, "status", "success", place);
    else
        job_abort(run, place, "The summary does not give this experiment as a success.");
}

/* The word of a row that stands under a heading, whichever side both are set to; else NULL. */
static const char *word_under(const char *headings, const char *heading, const char *row) {
    const char *found = strstr(headings, heading);
    gsize from = found ? (gsize)(found - headings) : G_MAXSIZE;
    if (from >= strlen(row))
        return NULL;
    gsize start = from + strspn(row + from, " ");
    if (start >= from + strlen(heading))
        return NULL;
    while (start > 0 && row[start - 1] != ' ')
        start--;
    return field_text(row + start, "", " ");
}

/* A row of `llmb-run jobs`. One that has not finished has no figures. */
static void read_job(Reading *reading, const char *headings, const char *row, Place place) {
    const char *name = word_under(headings, "Workload", row);
    const char *status = word_under(headings, JOBS_MARK, row);
    double time_s = field_number(word_under(headings, "s/iter", row), "");
    if (!name || !status || !g_ascii_isupper(*status))
        return;
    if (!(time_s > 0)) {
        findings_add(reading->findings, "incomplete-run", SEVERITY_WARNING, place.file, place,
                     "The job %s has no step time, so it is left out. Its status is '%s'.", name, status);
        return;
    }
    Record *run = reading_add(reading, "training", place);
    describe_experiment(run, name);
    record_remove(run, "name");
    record_set_text(run, "precision", settings_precision(word_under(headings, "DType", row)), place);
    set_positive(run, "gpus", field_number(word_under(headings, "Scale", row), ""), place);
    record_set_number(run, "step_time_s", time_s, place);
    set_positive(run, "reported_tflops_per_gpu", field_number(word_under(headings, "TFLOPS/GPU", row), ""), place);
    set_positive(run, "tokens_per_s_per_gpu", field_number(word_under(headings, "Tokens/s/GPU", row), ""), place);
    if (text_is(status, "COMPLETED"))
        record_set_text(run, "status", "success", place);
    else
        job_abort(run, place, "The list does not give this job as completed.");
}

/* "Llama 3.1 70b 24.09 BF16 (TP=4, PP=4, CP=2)" and "Throughput on 64x H100 GPUs (GBS=128)" */
static void describe_column(Record *run, const char *title, const char *heading) {
    static const Setting sizes[] = {{"TP=", "tp"},          {"PP=", "pp"},      {"CP=", "cp"}, {"GBS=", "global_batch"},
                                    {"SeqLen=", "seq_len"}, {"SEQ=", "seq_len"}};
    g_autofree char *both = g_strconcat(heading, " ", title, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        const char *at = both;
        while ((at = strstr(at, sizes[i].name)) && at > both && g_ascii_isalpha(at[-1]))
            at++;
        set_positive(run, sizes[i].key, field_number(at, sizes[i].name), run->place);
    }
    record_set_text(run, "precision", settings_precision(title), run->place);
    g_autoptr(GRegex) regex =
        g_regex_new("^\\W*(\\w.*?\\d+[bB]\\b|\\w[^(]*?(?= +(?:BF16|\\w*FP\\d)))", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *model = g_regex_match(regex, title, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    record_set_text(run, "model_name", model, run->place);
    if (strcasestr(title, "lora"))
        record_set_text(run, "mode", "lora", run->place);
}

/* A row's first bar may be left out. */
static GStrv split_cells(const char *text) {
    return g_strsplit(text + (text[0] == '|'), "|", -1);
}

/* `columns` gets a record, or NULL, for each cell. */
static void read_headings(Reading *reading, const GRegex *column, const char *text, GPtrArray *columns, Place place) {
    g_auto(GStrv) cells = split_cells(text);
    for (guint i = 0; cells[i]; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        Record *run =
            i > 0 && g_regex_match(column, cells[i], 0, &match) ? reading_add(reading, "training", place) : NULL;
        g_ptr_array_add(columns, run);
        if (!run)
            continue;
        run->basis = BASIS_STATED;
        g_autofree char *count = g_match_info_fetch(match, 1);
        g_autofree char *device = g_match_info_fetch(match, 2);
        set_positive(run, "gpus", field_number(count, ""), place);
        record_set_text(run, "device_name", device, place);
        describe_column(run, cells[0], cells[i]);
    }
}

static void read_row(const char *text, const GPtrArray *columns, Place place) {
    g_auto(GStrv) cells = split_cells(text);
    const char *key = strstr(cells[0], STEP_ROW) && strstr(cells[0], "(seconds") ? "step_time_s"
                      : strstr(cells[0], "Throughput in tokens per second") && !strstr(cells[0], "GPU")
                          ? "reported_tokens_per_s"
                      : strstr(cells[0], "TFLOPS_per_GPU")              ? "reported_tflops_per_gpu"
                      : strcasestr(cells[0], "Model flops utilization") ? "reported_mfu"
                                                                        : NULL;
    for (guint i = 0; key && cells[i] && i < columns->len; i++) {
        double number = field_number(cells[i], "");
        gboolean is_percent = text_is(key, "reported_mfu") && (strchr(cells[i], '%') || number > 1);
        if (columns->pdata[i])
            set_positive(columns->pdata[i], key, is_percent ? number / 100 : number, place);
    }
}

/* A table gives no sequence length, but its throughput, step time and batch do. */
static void finish_run(Record *run) {
    Place place = record_place(run, "reported_tokens_per_s");
    double length = record_number(run, "reported_tokens_per_s", NAN) * record_number(run, "step_time_s", NAN) /
                    record_number(run, "global_batch", NAN);
    double power_of_two = exp2(round(log2(length)));
    if (!record_fact(run, "seq_len") && fabs(length / power_of_two - 1) < 0.01)
        fact_infer(record_set_number(run, "seq_len", power_of_two, place),
                   "from the throughput, the step time and the batch");
    steps_work_out_rates(run);
    if (!record_fact(run, "tokens_per_s"))
        record_set_number(run, "tokens_per_s", record_number(run, "reported_tokens_per_s", NAN), place);
    steps_work_out_rates(run);
}

static gboolean is_jobs_heading(const char *text) {
    return strstr(text, JOBS_MARK) && strstr(text, "s/iter") && strstr(text, "Workload");
}

static void read_dgxc(Input *input, Reading *reading) {
    g_autoptr(Scanner) scanner = scanner_new(input, NULL);
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    g_autoptr(GRegex) column = g_regex_new(COLUMN_PATTERN, G_REGEX_RAW, 0, NULL);
    g_autofree char *job_headings = NULL;
    double seconds_per_unit = NAN;
    for (Line line; scanner_next(scanner, &line);) {
        Place place = input_line(input, line.number);
        const char *text = line.text + strspn(line.text, " ");
        gboolean is_row = text[0] && strchr(text + 1, '|');
        if (!is_row)
            g_ptr_array_set_size(columns, 0);
        if (text[0] == '\0' || text[0] == '`' || is_jobs_heading(text))
            g_clear_pointer(&job_headings, g_free);
        if (is_jobs_heading(text))
            job_headings = g_strdup(line.text);
        else if (job_headings)
            read_job(reading, job_headings, line.text, place);
        else if (is_row && columns->len == 0)
            read_headings(reading, column, text, columns, place);
        else if (is_row)
            read_row(text, columns, place);
        else if (strstr(text, SUMMARY_MARK))
            seconds_per_unit = strstr(text, SUMMARY_MARK "ms)") ? 1e-3 : strstr(text, SUMMARY_MARK "s)") ? 1 : NAN;
        else if (strstr(text, CSV_MARK))
            seconds_per_unit = strstr(text, CSV_MARK "ms") ? 1e-3 : strstr(text, CSV_MARK "s") ? 1 : NAN;
        else if (text[0] == '=' || text[0] == '`' || text[0] == '\0')
            seconds_per_unit = NAN;
        else if (!isnan(seconds_per_unit))
            read_experiment(reading, text, seconds_per_unit, place);
    }
    for (guint i = reading->records->len; i-- > 0;) {
        finish_run(reading->records->pdata[i]);
        if (!record_fact(reading->records->pdata[i], "step_time_s") &&
            !record_fact(reading->records->pdata[i], "tokens_per_s"))
            g_ptr_array_remove_index(reading->records, i);
    }
    if (reading->records->len == 0)
        reading->reason = "It is a dgxc-benchmarking table in which no experiment has a step time. Run them again.";
}

static Probe probe(const Sample *sample) {
    gboolean is_summary =
        (strstr(sample->text, SUMMARY_MARK) && strstr(sample->text, "Experiment ")) || strstr(sample->text, CSV_MARK);
    gboolean is_reference =
        strstr(sample->text, " GPUs") && strstr(sample->text, STEP_ROW " (seconds") && strchr(sample->text, '|');
    return is_summary || is_reference || is_jobs_heading(sample->text) ? PROBE_SURE : PROBE_NO;
}

const Reader dgxc_reader = {"dgxc", "dgxc-benchmarking results", probe, read_dgxc};
