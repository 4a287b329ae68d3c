/* Brings the facts of a log, and of telemetry, under a run's keys. */
#include "base/text.h"
#include "briefing/loader.h"

#include <string.h>

static const double GB_PER_MIB = 1048576 / 1e9;

static const char RATES[] = "step_time_s tokens_per_s tokens_per_s_per_gpu samples_per_s mfu";
/* What else says how fast a run went, and so must not stand beside a different, typed speed. */
static const char OTHER_SPEEDS[] = "output_tokens_per_s total_tokens_per_s duration_s tokens samples step_time_mean_s "
                                   "step_time_min_s step_time_max_s step_time_sd_s";

gboolean join_has_speed(const Record *run) {
    return record_has_any(run, RATES) || (record_fact(run, "duration_s") && record_has_any(run, "tokens samples"));
}

static void name_serving_keys(Record *source) {
    record_set_text(source, "mode", "serving", source->place);
    record_put(source, "tokens_per_s", record_fact(source, "output_tokens_per_s"));
    const Fact *rate = record_fact(source, "tokens_per_s");
    if ((!rate || rate->worked_out) && !record_fact(source, "tokens"))
        record_put(source, "tokens", record_fact(source, "output_tokens"));
}

static void drop_speeds(Record *source, const Record *run) {
    for (guint i = source->facts->len; i-- > 0;) {
        const char *key = ((Fact *)source->facts->pdata[i])->key;
        if ((text_among(key, RATES) || text_among(key, OTHER_SPEEDS)) && !record_fact(run, key))
            record_remove(source, key);
    }
}

/* A doubt's advice quotes the keys that would settle it. */
static gboolean is_settled(const Finding *doubt, const Record *run) {
    const char *advice = doubt->statement ? doubt->message + MIN(strlen(doubt->statement), strlen(doubt->message)) : "";
    for (guint i = 0; i < run->facts->len; i++) {
        const char *key = ((const Fact *)run->facts->pdata[i])->key;
        if (!text_among(key, "id file") && strstr(advice, text_intern("'%s'", key)))
            return TRUE;
    }
    return join_has_speed(run) && (strstr(advice, "'step_time_s'") || strstr(advice, "'tokens_per_s'"));
}

static void drop_settled_doubts(Record *source, const Record *run) {
    gboolean has_settled = FALSE;
    for (guint i = source->findings->len; i-- > 0;) {
        const Finding *finding = source->findings->pdata[i];
        if (text_is(finding->code, "doubtful") && is_settled(finding, run)) {
            g_ptr_array_remove_index(source->findings, i);
            has_settled = TRUE;
        }
    }
    if (has_settled && !findings_find(source->findings, "doubtful", NULL))
        record_remove(source, "doubtful");
}

void join_source(Loader *loader, Record *run, const Origin *source) {
    g_autoptr(Record) facts = record_copy(source->record);
    if (text_is(facts->kind, "serving"))
        name_serving_keys(facts);
    if (join_has_speed(run))
        drop_speeds(facts, run);
    drop_settled_doubts(facts, run);
    record_remove(facts, "accelerator");
    record_remove(facts, "model");
    entries_take_all(run, SECTION_RUNS, facts);
    const Fact *typed = record_fact(run, "file");
    record_set_text(run, "file", source->reading->file, typed ? typed->place : source->record->place);
    if (source->number && !record_fact(run, "record"))
        record_set_number(run, "record", source->number, source->record->place);
    g_hash_table_insert(loader->origins, run, g_memdup2(source, sizeof *source));
}

void join_power(Record *run, const Origin *telemetry) {
    const Record *source = telemetry->record;
    g_autoptr(Record) facts = record_copy(source);
    g_ptr_array_set_size(facts->facts, 0);
    static const char *const names[][2] = {{"mean_power_w", "gpu_w"},
                                           {"max_power_w", "max_power_w"},
                                           {"power_limit_w", "power_limit_w"},
                                           {"throttled", "throttled"},
                                           {"slowed_share", "slowed_share"}};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        Fact *fact = record_put(facts, names[i][1], record_fact(source, names[i][0]));
        if (fact)
            fact->worked_out = FALSE;
    }
    /* A log counts its own tensors and the driver all that is held, so the two differ without either being wrong. */
    const Fact *held = record_fact(run, "memory_used_gb");
    const Fact *in_gb = record_fact(source, "memory_used_gb");
    Fact *memory =
        held ? NULL : record_put(facts, "memory_used_gb", in_gb ? in_gb : record_fact(source, "memory_used_max_mib"));
    if (memory) {
        memory->value.number *= in_gb ? 1 : GB_PER_MIB;
        memory->worked_out = FALSE;
    }
    if (memory && memory->value.number <= 0)
        record_remove(facts, "memory_used_gb");
    entries_take_all(run, SECTION_RUNS, facts);
    const Fact *typed = record_fact(run, "power");
    record_set_text(run, "power", telemetry->reading->file, typed ? typed->place : source->place);
}

static double device_memory_gb(const Record *evidence) {
    return record_number(evidence, "memory_total_mib", 0) * GB_PER_MIB;
}

static const Fact *device_name(const Record *evidence) {
    const Fact *name = record_fact(evidence, "accelerator");
    name = name ? name : record_fact(evidence, "device_name");
    return name && name->value.kind == VALUE_TEXT ? name : NULL;
}

/* Another file may tell which variant an ambiguous name means, or show that the name is wrong. */
static void weigh_evidence(Loader *loader, Record *run, Fact *own, const Record *evidence) {
    const Fact *other = device_name(evidence);
    const GPtrArray *meant = accelerators_match(loader, own->value.text, 0);
    const GPtrArray *seen = accelerators_match(loader, other->value.text, device_memory_gb(evidence));
    guint shared = 0;
    for (guint i = 0; i < seen->len; i++)
        shared += g_ptr_array_find((GPtrArray *)meant, seen->pdata[i], NULL);
    if (shared == 1 && seen->len == 1 && meant->len > 1) {
        own->value = value_text(((Record *)seen->pdata[0])->id);
        fact_infer(own, "from '%s' at %s", other->value.text, entries_where(other->place));
    } else if (!shared && seen->len && meant->len && record_fact(seen->pdata[0], "memory_gb")) {
        findings_add(run->findings, "conflict", SEVERITY_WARNING, NULL, own->place,
                     "The accelerator is %s at %s, but %s at %s. The first is used.", own->value.text,
                     entries_where(own->place), other->value.text, entries_where(other->place));
    }
}

void join_accelerator(Loader *loader, Record *run, const Record *evidence) {
    const Fact *name = device_name(evidence);
    Fact *own = record_fact(run, "accelerator");
    if (!name)
        return;
    if (own) {
        weigh_evidence(loader, run, own, evidence);
        return;
    }
    own = record_put(run, "accelerator", name);
    const GPtrArray *found = accelerators_match(loader, name->value.text, device_memory_gb(evidence));
    /* A name that needs no help stays for now, with any memory size that it states. */
    if (found->len == 1 && accelerators_match(loader, name->value.text, 0)->len > 1)
        own->value = value_text(((Record *)found->pdata[0])->id);
    if (found->len == 1 && !text_is(name->key, "accelerator") && !name->inferred &&
        !text_is(evidence->format, "results-table"))
        fact_infer(own, "from '%s' at %s", name->value.text, entries_where(name->place));
}
