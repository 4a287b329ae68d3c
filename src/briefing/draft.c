#include "briefing/draft.h"
#include "base/text.h"
#include "briefing/draft_carried.h"
#include "briefing/draft_plan.h"
#include "briefing/draft_standing.h"
#include "briefing/draft_text.h"
#include "briefing/loader.h"
#include "records/quotation.h"

#include <math.h>
#include <string.h>

/* Runs past this many are left to `inputs`, which gives them the same ids. */
enum { ENTRIES_WRITTEN = 100 };

/* What a run may lack, the modes in which it matters, and why. */
static const char *const gaps[][3] = {
    {"accelerator", "training lora forward serving", "for MFU, energy and prices; 'gpubrief catalog' lists the ids"},
    {"model", "training lora forward serving", "for MFU; an id of the catalog, or of 'models'"},
    {"gpus", "training lora forward serving", "for every figure per GPU"},
    {"precision", "training lora forward serving", "bf16 is assumed; or fp16, fp32, tf32, fp8, fp4"},
    {"seq_len", "training lora forward", "tokens in a sample"},
    {"global_batch", "training lora forward", "samples in a step, over all GPUs"},
};

static const char *const rates_without_default[] = {"income_tax", "borrowing_rate"};

static const char EXAMPLES[] =
    "\n# Work to be priced, on every run of its model and every offer of that run's accelerator.\n"
    "# workloads:\n"
    "#   - {id: training, tokens: 1T, days: 30}\n"
    "#   - {id: chat, requests_per_minute: 2000, peak_factor: 1.5, output_len: 300}\n"
    "\n# Limits for an acceptance test, and what a vendor says.\n"
    "# accept:\n"
    "#   - {figure: run.ID.mfu, at_least: 40%}\n"
    "# claims:\n"
    "#   - {id: mfu, says: The node reaches 50% MFU, figure: run.ID.mfu, value: 50%}\n";

static const char *currency_of(const Briefing *briefing, const DraftOptions *options) {
    return options->previous ? options->previous->currency
                             : schema_text(SECTION_SETTINGS, briefing_single(briefing, SECTION_SETTINGS), "currency");
}

static void write_settings(GString *text, const Briefing *briefing, const DraftOptions *options) {
    const Record *settings = briefing_single(briefing, SECTION_SETTINGS);
    g_string_append_printf(text,
                           "# A gpubrief briefing. Build it with 'gpubrief build'.\n"
                           "# A line marked GAP waits for a value that no file gives. To use a line that starts with "
                           "#, remove the #.\n"
                           "version: %d\n",
                           BRIEFING_VERSION);
    if (options->previous)
        draft_heading(text, options->previous);
    else
        g_string_append_printf(text, "title: %s\n", draft_quoted(record_text(settings, "title")));
    draft_line(
        text,
        text_intern("template: %s", schema_text(SECTION_SETTINGS, options->previous ? NULL : settings, "template")),
        "quarterly, purchase-request, benchmark, or a file");
    draft_line(text, text_intern("currency: %s", currency_of(briefing, options)), "");
    if (options->previous)
        draft_line(text, text_intern("previous: %s", draft_quoted(options->previous_path)), "keep this file as it is");
    draft_line(text, "inputs: [.]", "files, folders or globs, each recognised by its content");
    for (guint i = 0; i < MIN(briefing->skipped->len, ENTRIES_WRITTEN); i++) {
        const BriefingFile *file = &g_array_index(briefing->skipped, BriefingFile, i);
        draft_line(text, "", text_intern("Skipped %s: %s", file->path, file->reason));
    }
}

static void write_rates(GString *text, const Briefing *briefing, const char *home, const Record *before) {
    g_autoptr(GPtrArray) rates = record_lines(before, "fx");
    g_autoptr(GPtrArray) foreign = g_ptr_array_new();
    for (guint i = 0; i < rates->len; i++)
        g_ptr_array_add(foreign, (char *)intern(((Fact *)rates->pdata[i])->key + strlen("fx.")));
    const GPtrArray *offers = briefing->records[SECTION_OFFERS],
                    *sums = briefing->history ? briefing->history->sums : NULL;
    for (guint i = 0; i < offers->len + (sums ? sums->len : 0); i++) {
        const char *currency = i < offers->len ? record_text(offers->pdata[i], "currency")
                                               : ((Sum *)sums->pdata[i - offers->len])->key.currency;
        if (currency && !text_is(currency, home) && !g_ptr_array_find(foreign, currency, NULL))
            g_ptr_array_add(foreign, (gpointer)currency);
    }
    g_string_append(text, foreign->len ? "  fx:\n" : "");
    for (guint i = 0; i < foreign->len; i++) {
        const char *currency = foreign->pdata[i];
        draft_line(text,
                   text_intern("    %s:%s%s", currency, i < rates->len ? " " : "",
                               i < rates->len ? draft_value(((Fact *)rates->pdata[i])->value) : ""),
                   text_intern("%s: %s for one %s", i < rates->len ? "CHECK" : "GAP", home, currency));
    }
}

static void write_assumptions(GString *text, const Briefing *briefing, const DraftOptions *options) {
    const Record *before = options->previous ? briefing_single(options->previous->briefing, SECTION_ASSUMPTIONS) : NULL;
    g_string_append_c(text, '\n');
    draft_line(text, "assumptions:",
               before ? "as last quarter; those after a # are the defaults" : "the values shown are the defaults");
    for (const Key *key = schema_section(SECTION_ASSUMPTIONS)->keys; key->name; key++) {
        if (record_fact(before, key->name) && !text_is(key->name, "region"))
            draft_key(text, "  ", before, key, key->label);
        else if (key->fallback)
            draft_line(text, text_intern("  # %s: %s", key->name, key->fallback), key->label);
    }
    for (guint i = 0; i < G_N_ELEMENTS(rates_without_default); i++)
        if (!record_fact(before, rates_without_default[i]))
            draft_line(text, text_intern("  # %s:", rates_without_default[i]),
                       schema_key(SECTION_ASSUMPTIONS, rates_without_default[i])->label);
    draft_line(text, "  # region: DE", "A home's electricity and the grid's carbon, from the catalog");
    write_rates(text, briefing, currency_of(briefing, options), before);
}

static void write_gap(GString *text, const char *key, const char *why) {
    draft_line(text, text_intern("    %s:", key), text_intern("GAP: %s", why));
}

/* Entries whose sizes nothing gave. They stay comments, as a model must have a size once it is typed. */
static void write_unknowns(GString *text, const Briefing *briefing, Section section, const char *telling,
                           const char *keys) {
    gboolean is_first = TRUE;
    for (guint i = 0; i < briefing->records[section]->len; i++) {
        const Record *record = briefing->records[section]->pdata[i];
        if (record_has_any(record, telling))
            continue;
        if (is_first)
            g_string_append_printf(text, "\n# GAP: neither the catalog nor a file describes these.\n# %s:\n",
                                   schema_section(section)->name);
        g_string_append_printf(text, "#   - {id: %s, name: %s, %s}\n", record->id,
                               draft_quoted(record_text(record, "name")), keys);
        is_first = FALSE;
    }
}

static void write_inferred(GString *text, const Record *record) {
    for (guint i = 0; i < record->facts->len; i++) {
        const Fact *fact = record->facts->pdata[i];
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        if (!fact->inferred)
            continue;
        const char *value = fact->value.kind == VALUE_TEXT ? draft_quoted(fact->value.text)
                                                           : format_round_trip(digits, fact->value.number);
        draft_line(text, text_intern("    # %s: %s", fact->key, value),
                   text_intern("inferred: %s", fact->note ? fact->note : entries_where(fact->place)));
    }
}

static gboolean is_gap(const Record *run, const char *key) {
    if (text_is(key, "global_batch") && record_has_any(run, "tokens_per_s tokens_per_s_per_gpu samples_per_s"))
        return FALSE;
    return !record_fact(run, key);
}

static gboolean is_file_of_a_run(const GPtrArray *runs, const char *path) {
    for (guint i = 0; i < runs->len; i++)
        if (record_text(runs->pdata[i], "file") == path)
            return TRUE;
    return FALSE;
}

/* Whether other files went into the same run, as an MLPerf submission's do. Named outright, a file is read alone. */
static gboolean has_companions(const Briefing *briefing, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    const char *format = NULL;
    for (guint i = 0; i < briefing->files->len; i++) {
        const BriefingFile *file = &g_array_index(briefing->files, BriefingFile, i);
        if (file->path == path)
            format = file->format;
        if (!format || file->format != format)
            continue;
        g_autofree char *its_folder = g_path_get_dirname(file->path);
        if (text_is(folder, its_folder) && !is_file_of_a_run(briefing->records[SECTION_RUNS], file->path))
            return TRUE;
    }
    return FALSE;
}

static void write_source(GString *text, const Briefing *briefing, const Record *run) {
    const char *file = record_text(run, "file");
    if (file && has_companions(briefing, file)) {
        draft_line(text, text_intern("  - id: %s", draft_quoted(run->id)),
                   text_intern("from %s and the files beside it", file));
        return;
    }
    g_string_append_printf(text, "  - id: %s\n", draft_quoted(run->id));
    if (file)
        g_string_append_printf(text, "    file: %s\n", draft_quoted(file));
    if (record_fact(run, "record"))
        g_string_append_printf(text, "    record: %u\n", (guint)record_number(run, "record", 1));
}

static void write_run(GString *text, const Briefing *briefing, const Record *run) {
    const char *mode = schema_text(SECTION_RUNS, run, "mode");
    const Fact *power = record_fact(run, "power");
    write_source(text, briefing, run);
    if (power && !power->inferred)
        g_string_append_printf(text, "    power: %s\n", draft_quoted(power->value.text));
    write_inferred(text, run);
    for (guint i = 0; i < G_N_ELEMENTS(gaps); i++)
        if (text_among(mode, gaps[i][1]) && is_gap(run, gaps[i][0]))
            write_gap(text, gaps[i][0], gaps[i][2]);
    if (!power && !record_fact(run, "gpu_w"))
        draft_line(text, "    # power: smi.csv", "telemetry taken during the run; without it, energy is from ratings");
}

static void write_runs(GString *text, const Briefing *briefing) {
    const GPtrArray *runs = briefing->records[SECTION_RUNS];
    g_string_append_c(text, '\n');
    draft_line(text, "runs:", "a key typed here wins over the file");
    if (runs->len > 2)
        g_string_append(text,
                        "  # A folder's logs can share a value, under 'inputs': {path: FOLDER, defaults: {gpus: 8}}\n");
    for (guint i = 0; i < MIN(runs->len, ENTRIES_WRITTEN); i++)
        write_run(text, briefing, runs->pdata[i]);
    if (runs->len > ENTRIES_WRITTEN)
        g_string_append_printf(text, "  # %u more come from 'inputs'.\n", runs->len - ENTRIES_WRITTEN);
    if (runs->len == 0)
        g_string_append(text,
                        "  # GAP: no benchmark was found. Put logs in this folder, or type a result:\n"
                        "  # - {id: first, accelerator: h100-sxm, model: llama3-8b, gpus: 8, tokens_per_s: 50k}\n");
}

/* The key's own line, or a map of its named lines. */
static void write_read_key(GString *text, const Record *offer, const Key *key) {
    gboolean in_map = FALSE;
    for (guint i = 0; i < offer->facts->len; i++) {
        const Fact *fact = offer->facts->pdata[i];
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        if (schema_key(SECTION_OFFERS, fact->key) != key)
            continue;
        const char *line = fact->key[strlen(key->name)] ? fact->key + strlen(key->name) + 1 : NULL;
        if (line && !in_map)
            g_string_append_printf(text, "    %s:\n", key->name);
        in_map = line != NULL;
        const char *value = fact->value.kind == VALUE_TEXT
                                ? draft_quoted(fact->value.text)
                                : format_round_trip(digits, round(fact->value.number * 1e6) / 1e6);
        /* These are left to the document, since a typed one would hide a change in it. */
        gboolean is_comment = text_among(key->name, "accelerator currency");
        draft_line(text,
                   text_intern("    %s%s: %s",
                               line         ? "  "
                               : is_comment ? "# "
                                            : "",
                               line ? line : key->name, value),
                   text_intern("%s%s%s%s", fact->worked_out ? "worked out from the lines, " : "",
                               entries_where(fact->place), fact->inferred ? "; inferred " : "",
                               fact->inferred ? fact->note : ""));
    }
}

/* All that was read from a seller's document, to be checked against it. */
static void write_read(GString *text, const Record *offer) {
    for (const Key *key = schema_section(SECTION_OFFERS)->keys; key->name; key++)
        if (!text_among(key->name, "id doubtful"))
            write_read_key(text, offer, key);
    for (guint i = 0; i < offer->findings->len; i++) {
        const Finding *finding = offer->findings->pdata[i];
        if (text_among(finding->code, "doubtful row-skipped"))
            draft_line(g_string_append(text, "    "), "", text_intern("CHECK: %s", finding->message));
    }
}

static void write_offers(GString *text, const Briefing *briefing, const SavedBriefing *previous) {
    const GPtrArray *offers = briefing->records[SECTION_OFFERS];
    const GPtrArray *runs = briefing->records[SECTION_RUNS];
    g_string_append_c(text, '\n');
    draft_line(text, "offers:",
               offers->len ? "keys under an id are added to what its file gives, and one that is changed wins" : "");
    for (guint i = 0; i < MIN(offers->len, ENTRIES_WRITTEN); i++) {
        const Record *offer = offers->pdata[i];
        const Finding *doubt = findings_find(offer->findings, "ambiguous-accelerator", NULL);
        if (offers_is_listed(offer))
            continue;
        draft_line(text, text_intern("  - id: %s", draft_quoted(offer->id)), entries_where(offer->place));
        (quotation_of(offer) ? write_read : write_inferred)(text, offer);
        if (doubt)
            write_gap(text, "accelerator", doubt->message);
        const Record *before = previous ? draft_estimates(text, offer, previous) : NULL;
        if (text_is(record_text(offer, "kind"), "buy") && !record_fact(offer, "resale") &&
            !record_fact(before, "resale"))
            write_gap(text, "resale", "the share of capex that it will sell for; a decision needs it");
        if (text_is(record_text(offer, "kind"), "buy") && !record_fact(offer, "colo_per_kw_month") &&
            !record_fact(before, "colo_per_kw_month"))
            draft_line(text, "    # colo_per_kw_month:", "what housing it will cost; without it, nothing is counted");
    }
    guint carried = previous ? draft_old_offers(text, briefing, previous) : 0;
    const char *accelerator = runs->len ? record_text(runs->pdata[0], "accelerator") : NULL;
    accelerator = accelerator ? accelerator : "h100-sxm";
    if (offers->len + carried == 0)
        g_string_append_printf(
            text,
            "  # GAP: no prices were found. Put a quote sheet in this folder, or type offers like these made-up ones:\n"
            "  # - {id: rent, kind: on-demand, accelerator: %s, price: 2.50, per: gpu-hour}\n"
            "  # - {id: own, kind: buy, accelerator: %s, gpus_per_unit: 8, capex: 250k, resale: 15%%}\n",
            accelerator, accelerator);
}

static void write_examples(GString *text, const Briefing *briefing) {
    const char *bridge = draft_first_on_demand(briefing->records[SECTION_OFFERS]);
    g_string_append_printf(
        text,
        "\n# A decision between the offers. 'bridge' is the on-demand offer that serves until a delivery.\n"
        "# need: {gpus: 64, utilisation: 70%%%s%s}\n"
        "# request: {number: PR-1, approvers: [CFO]}\n%s",
        bridge ? ", bridge: " : "", bridge ? draft_quoted(bridge) : "", EXAMPLES);
}

char *briefing_draft(const Briefing *briefing, const DraftOptions *options) {
    GString *text = g_string_new("");
    write_settings(text, briefing, options);
    write_assumptions(text, briefing, options);
    if (options->previous)
        draft_accelerators(text, options->previous);
    write_unknowns(text, briefing, SECTION_ACCELERATORS, "dense_bf16_tflops dense_fp16_tflops",
                   "memory_gb: , memory_bw_gb_s: , tdp_w: , dense_bf16_tflops: ");
    write_unknowns(text, briefing, SECTION_MODELS, "params active_params matrix_weights ffn",
                   "params: , active_params: ");
    if (briefing->records[SECTION_RUNS]->len || (!options->previous && !briefing->history))
        write_runs(text, briefing);
    write_offers(text, briefing, options->previous);
    draft_plan(text, briefing, options);
    if (options->previous)
        draft_standing(text, options->previous);
    else
        write_examples(text, briefing);
    return g_string_free(text, FALSE);
}
