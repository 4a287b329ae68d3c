/* An entry of a results table becomes a run. */
#include "base/text.h"
#include "ingest/tables/devices.h"
#include "ingest/tables/entry.h"
#include "ingest/tables/results/statistic.h"

#include <math.h>
#include <string.h>

#define MOST_GPU_WATTS 2500
#define MOST_GPUS_IN_NODE 8
#define SIGNS_OF_A_RUN                                                                                                 \
    "step_time_s tokens_per_s tokens_per_s_per_gpu total_tokens_per_s samples_per_s mfu reported_mfu time_to_train_s " \
    "tokens samples steps requests output_tokens model_name device_name id"
#define SERVING_KEYS "ttft_p50_ms ttft_p99_ms tpot_p50_ms tpot_p99_ms requests concurrency request_rate"

static void read_devices(const Entry *entry, Record *record, const Field *field) {
    const Cell *cell = entry_cell(entry, field);
    const char *name;
    guint count = quantity_count_devices(cell->text, &name);
    TypedNumber number;
    if (number_parse(cell->text, DECIMAL_POINT, &number) != NUMBER_INVALID && number.value >= 1 &&
        number.value < 1024 && number.value == floor(number.value))
        count = (guint)number.value;
    else
        entry_put_text(entry, record, "device_name", field, name);
    if (count && (text_is(field->heading.name, "gpus") || !entry_field(entry, "gpus")))
        record_set_number(record, "gpus", count, table_place(entry->grid->table, cell));
}

/* "Qwen2.5-72B (BF16)" gives a precision too. */
static void read_model(const Entry *entry, Record *record, const Field *field) {
    const char *text = entry_cell(entry, field)->text, *bracket = strchr(text, '(');
    const char *precision = bracket && bracket > text ? devices_precision(bracket) : NULL;
    g_autofree char *name = g_strstrip(g_strndup(text, precision ? (gsize)(bracket - text) : strlen(text)));
    entry_put_text(entry, record, "model_name", field, name);
    if (precision && !entry_field(entry, "precision"))
        entry_put_text(entry, record, "precision", field, precision);
}

static const char *choice_in(const char *key, const char *text) {
    static const char *const words[][3] = {
        {"mode", "lora", "lora qlora"},
        {"mode", "serving", "inference"},
        {"status", "aborted", "failed fail oom crashed killed error timeout incomplete"},
        {"status", "success", "ok pass passed done complete completed finished"},
        {"recompute", "full", "true yes on"},
        {"recompute", "none", "false no off"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(words); i++)
        if (text_is(key, words[i][0]) && words_find(text, words[i][2]))
            return words[i][1];
    return text_is(key, "precision") ? devices_precision(text) : NULL;
}

/* The width of quantised weights, as in "AWQ", "W8A16" and "Q4_K_M"; else 0. */
static double weight_bits_in(const char *text) {
    const char *word = words_find(text, "int4 int8 w4a16 w8a16 q2 q3 q4 q5 q6 q8 iq2 iq3 iq4");
    return word ? *strpbrk(word, G_CSET_DIGITS) - '0' : words_find(text, "awq gptq") ? 4 : 0;
}

static void read_choice(const Entry *entry, Record *record, const Field *field) {
    const char *key = field->heading.name, *text = entry_cell(entry, field)->text;
    Fact fact = {0};
    g_autofree char *fault = schema_read(field->heading.key, text, field->spelling, &fact, NULL);
    const char *choice = fault ? choice_in(key, text) : fact.value.text;
    double bits = choice || !text_is(key, "precision") ? 0 : weight_bits_in(text);
    if (bits > 0)
        entry_put(
            entry, record, "weight_bits", field,
            &(Fact){.value = value_number(bits), .place = table_place(entry->grid->table, entry_cell(entry, field))});
    else if (choice)
        entry_put_text(entry, record, key, field, choice);
    else
        entry_doubt(entry, record, field, fault);
}

/* "1024/256", "8k/1k" or "128, 2048". */
static void read_lengths(const Entry *entry, Record *record, const Field *field) {
    Cell cell = *entry_cell(entry, field);
    g_auto(GStrv) parts = g_strsplit(cell.text, strchr(cell.text, '/') ? "/" : ",", 3);
    for (guint i = 0; i < 2; i++) {
        Field part = {{vocabulary_key(TOPIC_RUNS, i ? "output_len" : "input_len")}, field->text, field->position};
        Quantity length = {0};
        cell.text = g_strv_length(parts) == 2 ? g_strstrip(parts[i]) : "?";
        g_autofree char *fault = quantity_read(entry->grid, &part, &cell, &length);
        if (fault) {
            entry_doubt(entry, record, field, "Give two lengths, such as 1024/256.");
            return;
        }
        entry_put(entry, record, part.heading.key->name, field, &length.fact);
    }
}

static gboolean is_rate(const char *key) {
    return text_among(key, "tokens_per_s total_tokens_per_s samples_per_s");
}

/* "Throughput (inferences/s)" is not in tokens. */
static gboolean counts_other_things(const Field *field) {
    Words words;
    words_split(field->text, &words);
    for (guint i = 1;
         i + 1 < words.count && is_rate(field->heading.name) && !field->heading.measure.counted && !field->stated; i++)
        if (text_is(words.at[i].text, "per") && words.at[i - 1].bracket && !text_among(words.at[i - 1].text, "t k 1") &&
            text_among(words.at[i + 1].text, "s sec second"))
            return TRUE;
    return FALSE;
}

/* All that does not depend on the number of GPUs. */
static void read_plain(const Entry *entry, const Field *field, void *record) {
    const char *key = field->heading.name;
    const Cell *cell = entry_cell(entry, field);
    const char *name;
    Quantity quantity;
    if (text_is(key, "accelerator") ||
        (text_is(key, "gpus") && (!cell_starts_with_number(cell) || quantity_count_devices(cell->text, &name)))) {
        read_devices(entry, record, field);
    } else if (text_is(key, "model")) {
        read_model(entry, record, field);
    } else if (text_is(key, "throttled") && g_ascii_strncasecmp(cell->text, "no throttl", strlen("no throttl")) == 0) {
        entry_put_text(entry, record, key, field, "no");
    } else if (text_is(key, "throttled") && words_find(field->text, "stability")) {
        entry_doubt(entry, record, field, "It does not say whether the GPUs were throttled. Head it 'Throttled'.");
    } else if (text_is(key, "lengths")) {
        read_lengths(entry, record, field);
    } else if (field->heading.key->type == KEY_CHOICE) {
        read_choice(entry, record, field);
    } else if (!text_among(key, vocabulary_of(TOPIC_RUNS)->scoped_keys) && !text_is(key, "step") &&
               entry_read(entry, field, NULL, &quantity)) {
        key = statistic_key(entry, record, field, &quantity.fact);
        if (key)
            entry_put(entry, record, key, field, &quantity.fact);
    }
}

/* How many of what the figure is given for make up the whole job; 0 if that is not known. */
static double parts_of_job(const Record *record, Scope scope) {
    if (scope == SCOPE_GPU)
        return record_number(record, "gpus", 0);
    double gpus = record_number(record, "gpus", 0);
    return scope == SCOPE_UNIT ? record_number(record, "nodes", gpus / record_number(record, "gpus_per_node", INFINITY))
                               : 1;
}

/* What a batch for one GPU is multiplied by, besides the GPUs. */
static double batches_in_step(const Record *record) {
    return record_number(record, "accumulation", 1) / record_number(record, "tp", 1) / record_number(record, "pp", 1) /
           record_number(record, "cp", 1);
}

/* Returns FALSE for a batch in tokens that cannot be brought to samples. */
static gboolean settle_batch(const Record *record, const Field *field, Quantity *batch) {
    if (heading_is_loose(&field->heading) && !batch->measure.scope && !batch->measure.total &&
        record_number(record, "accumulation", 1) > 1) {
        batch->measure.scope = SCOPE_GPU;
        fact_infer(&batch->fact, "beside gradient accumulation, '%s' is taken as one GPU's", field->text);
    }
    if (batch->measure.counted != COUNTED_TOKENS)
        return TRUE;
    double samples = batch->fact.value.number / record_number(record, "seq_len", NAN);
    if (!(samples >= 1 && samples == floor(samples)))
        return FALSE;
    batch->fact.value = value_number(samples);
    batch->fact.note = "given in tokens, so divided by the sequence length";
    return TRUE;
}

static const char *place_for_job(const Record *record, const char *key, Quantity *quantity) {
    Scope scope = quantity->measure.scope;
    if (text_is(key, "tokens_per_s") && quantity->measure.counted == COUNTED_SAMPLES)
        key = "samples_per_s";
    if (text_is(key, "tokens_per_s") && scope == SCOPE_GPU)
        return "tokens_per_s_per_gpu";
    double parts = parts_of_job(record, scope);
    if (text_is(key, "global_batch") && scope && scope != SCOPE_FLEET)
        parts *= batches_in_step(record);
    if (parts > 0)
        fact_scale(&quantity->fact, parts,
                   text_intern("given per %s, so brought to the whole job", scope == SCOPE_GPU ? "GPU" : "node"));
    return parts > 0 ? key : NULL;
}

static const char *place_for_gpu(const Record *record, const char *key, Quantity *quantity) {
    Scope scope = quantity->measure.scope;
    if (scope == SCOPE_GPU || (!scope && !quantity->measure.total))
        return g_str_has_suffix(key, "_w") && quantity->fact.value.number > MOST_GPU_WATTS ? NULL : key;
    double gpus = record_number(record, scope == SCOPE_UNIT ? "gpus_per_node" : "gpus", 0);
    if (gpus == 0 || (scope && g_str_has_suffix(key, "_w")))
        return NULL;
    fact_scale(&quantity->fact, 1 / gpus, "divided among the GPUs");
    return key;
}

static void read_scoped(const Entry *entry, const Field *field, void *record) {
    const char *key = field->heading.name;
    Quantity quantity;
    if (!text_among(key, vocabulary_of(TOPIC_RUNS)->scoped_keys) || counts_other_things(field) ||
        !entry_read(entry, field, NULL, &quantity))
        return;
    if (text_is(key, "global_batch") && !settle_batch(record, field, &quantity)) {
        entry_doubt(entry, record, field,
                    "It is in tokens. Give it in samples, or give a sequence length that divides it.");
        return;
    }
    gboolean for_job = is_rate(key) || text_is(key, "global_batch");
    const char *name = for_job ? place_for_job(record, key, &quantity) : place_for_gpu(record, key, &quantity);
    if (!name) {
        entry_doubt(
            entry, record, field,
            for_job
                ? "It is not for the whole job, and the table does not say how large the job was. Add a column 'GPUs'."
                : "It is not for one GPU. Give it per GPU.");
        return;
    }
    Fact *fact = entry_put(entry, record, name, field, &quantity.fact);
    if (text_is(key, "global_batch") && heading_is_loose(&field->heading) && !quantity.measure.scope &&
        !quantity.measure.total && record_number(record, "gpus", 1) > 1)
        fact_infer(fact, "'%s' is taken as the batch of all GPUs together", field->text);
}

static void rename_fact(Record *record, const char *from, const char *to) {
    Fact *fact = record_fact(record, from);
    if (fact && !record_fact(record, to))
        fact->key = intern(to);
    else
        record_remove(record, from);
}

/* A batch that was not said to be per GPU, but must be if the step time and the throughput agree. */
static void check_batch(Record *record) {
    Fact *batch = record_fact(record, "global_batch");
    double implied = record_number(record, "tokens_per_s", 0) * record_number(record, "step_time_s", 0) /
                     record_number(record, "seq_len", INFINITY);
    double gpus = record_number(record, "gpus", 1);
    if (batch && batch->inferred && !record_fact(record, "accumulation") &&
        fabs(batch->value.number * gpus - implied) < 0.05 * implied) {
        batch->value.number *= gpus;
        fact_infer(batch, "the step time and the throughput show that the batch is given per GPU");
    }
}

static void add_throughput(Record *record) {
    double batch_tokens = record_number(record, "global_batch", NAN) * record_number(record, "seq_len", NAN);
    const char *from = record_fact(record, "tokens_per_s_per_gpu") ? "tokens_per_s_per_gpu" : "step_time_s";
    double given = record_number(record, from, NAN);
    double rate = text_is(from, "step_time_s") ? batch_tokens / given : given * record_number(record, "gpus", NAN);
    Fact *fact = record_fact(record, "tokens_per_s")
                     ? NULL
                     : record_set_number(record, "tokens_per_s", rate, record_place(record, from));
    if (fact)
        fact->worked_out = TRUE;
}

/* A step time from steps per second, and a global batch from a micro batch where the accumulation is given too. */
static void add_implied(Record *record) {
    const Fact *rate = record_fact(record, "steps_per_s"), *micro = record_fact(record, "micro_batch");
    if (rate && !record_fact(record, "step_time_s")) {
        Fact *time = record_set_number(record, "step_time_s", 1 / rate->value.number, rate->place);
        if (time)
            time->note = "one over the steps per second";
    }
    if (micro && record_fact(record, "accumulation") && !record_fact(record, "global_batch"))
        fact_infer(record_set_number(record, "global_batch",
                                     micro->value.number * record_number(record, "gpus", NAN) * batches_in_step(record),
                                     micro->place),
                   "the micro batch times the accumulation and the data-parallel GPUs");
}

static void take_as(Record *record, const char *from, const char *to, const char *why) {
    if (!record_fact(record, from) || record_fact(record, to))
        return;
    rename_fact(record, from, to);
    fact_infer(record_fact(record, to), "%s", why);
}

static void settle_serving(const Entry *entry, Record *record) {
    record->kind = intern("serving");
    take_as(record, "global_batch", "concurrency", "in serving, the batch is the requests that are served at once");
    if (!record_fact(record, "gpus"))
        fact_infer(record_set_number(record, "gpus", record_number(record, "tp", NAN) * record_number(record, "pp", 1),
                                     record_place(record, "tp")),
                   "the table gives no count of GPUs, so one copy of the model is taken to use them all");
    const Field *tokens = entry_field(entry, entry_field(entry, "input_tokens") ? "input_tokens" : "output_tokens");
    if (!tokens || tokens->heading.measure.total || record_has_any(record, "requests duration_s"))
        return;
    static const char why[] = "with no count of requests and no duration, the tokens are those of one request";
    take_as(record, "input_tokens", "input_len", why);
    take_as(record, "output_tokens", "output_len", why);
}

static void settle(const Entry *entry, Record *record) {
    add_implied(record);
    if (!record_fact(record, "step_time_s") && record_fact(record, "step_time_mean_s"))
        record_put(record, "step_time_s", record_fact(record, "step_time_mean_s"))->note =
            "the mean, as no median is given";
    if (record_has_any(record, SERVING_KEYS) || entry_field(entry, "ttft_p50_ms") ||
        entry_field(entry, "tpot_p50_ms") || text_is(record_text(record, "mode"), "serving"))
        settle_serving(entry, record);
    else
        rename_fact(record, "total_tokens_per_s", "tokens_per_s");
    if (record_has_any(record, "step_time_s tokens_per_s tokens_per_s_per_gpu samples_per_s duration_s"))
        rename_fact(record, "mfu", "reported_mfu");
    check_batch(record);
    add_throughput(record);
    for (const Key *key = vocabulary_of(TOPIC_RUNS)->extra_keys; key->name; key++)
        record_remove(record, key->name);
}

static void count_speed(const Entry *entry, const Field *field, void *count) {
    const Cell *cell = entry_cell(entry, field);
    *(guint *)count += text_among(field->heading.name, GRID_SPEEDS) && !counts_other_things(field) &&
                       (cell->broken || strpbrk(cell->text, "123456789#"));
}

/* Beside several nodes, the 8 of "8x H100" is one node's. */
static void settle_gpus(const Entry *entry, Record *record) {
    double nodes = record_number(record, "nodes", NAN);
    Fact *gpus = record_fact(record, "gpus");
    if (!gpus) {
        record_set_number(record, "gpus", nodes * record_number(record, "gpus_per_node", NAN),
                          record_place(record, "nodes"));
    } else if (nodes > 1 && gpus->value.number <= MOST_GPUS_IN_NODE && !entry_field(entry, "gpus")) {
        gpus->value.number *= nodes;
        fact_infer(gpus, "the count beside the accelerator's name is taken as one node's");
    }
}

static void read_run(const Entry *entry) {
    guint speeds = 0;
    entry_each(entry, count_speed, &speeds);
    if (!speeds) {
        entry_skip(entry, SEVERITY_NOTE, "it gives no speed");
        return;
    }
    Record *record = reading_add(entry->reading, "training", entry->place);
    entry_each(entry, read_plain, record);
    entry_fill_down(entry, record, "model", "model_name");
    entry_fill_down(entry, record, "accelerator", "device_name");
    run_labels_read(entry, record);
    settle_gpus(entry, record);
    entry_each(entry, read_scoped, record);
    settle(entry, record);
    entry_name(entry, record);
    /* Any job's accounting has an elapsed time. */
    if (!record_has_any(record, SIGNS_OF_A_RUN) && !(entry->grid->options && entry->grid->options->as)) {
        g_ptr_array_remove(entry->reading->records, record);
        entry_skip(entry, SEVERITY_NOTE, "it gives a duration, but nothing that was done in it");
    }
}

static void collect_variant(const Entry *entry, const Field *field, void *variants) {
    (void)entry;
    if (field->heading.variant && !g_ptr_array_find(variants, field->heading.variant, NULL))
        g_ptr_array_add(variants, (char *)field->heading.variant);
}

void results_read(const Entry *entry) {
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    entry_each(entry, collect_variant, variants);
    for (guint i = 0; i < MAX(variants->len, 1); i++) {
        Entry one = *entry;
        one.variant = variants->len ? variants->pdata[i] : NULL;
        read_run(&one);
    }
}
