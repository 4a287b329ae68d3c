#include "ingest/tables/specs/device.h"

#include "base/text.h"
#include "ingest/proof/accelerator.h"
#include "ingest/proof/proof.h"

#define MOST_LINK_GB_S 2000
#define MOST_GPU_WATTS 1800
/* Times in a second that any GPU can read all its memory. */
#define LEAST_READS_PER_S 8

void device_leave_out(const Entry *entry, const Device *device, const Field *field, const char *why) {
    const Cell *cell = entry_cell(entry, field);
    findings_add(device->record->findings, "cell-skipped", SEVERITY_NOTE, entry->reading->file,
                 table_place(entry->grid->table, cell), "'%.80s' under '%s' is not used: %s.", cell->text, field->text,
                 why);
}

const Amount *device_choose(const Amount *amounts, guint count, const char *key) {
    for (guint i = 0; i < count; i++)
        if (amounts[i].scope == SCOPE_GPU)
            return &amounts[i + (text_is(key, "tdp_w") && i + 1 < count && amounts[i + 1].ends_range)];
    const Amount *chosen = amounts;
    for (guint i = 1; i < count && !text_is(key, "link_gb_s"); i++) {
        if (!text_is(key, "tdp_w") && amounts[i].value != chosen->value)
            return NULL;
        chosen = amounts[i].ends_range && i == 1 && amounts[i].value > chosen->value ? &amounts[i] : chosen;
    }
    return chosen;
}

void device_put(const Entry *entry, const Device *device, const Field *field, const char *key, const Amount *amount,
                Fact fact) {
    fact.value = value_number(amount->value);
    fact.last_digit = amount->last_digit;
    fact.place = table_place(entry->grid->table, entry_cell(entry, field));
    gboolean is_whole = amount->scope != SCOPE_GPU && (amount->scope || amount->total || device->unmarked_total);
    if (text_is(key, "tdp_w") &&
        (amount->scope == SCOPE_UNIT ||
         (device->gpus > 1 && device->unmarked_total && amount->scope != SCOPE_GPU &&
          !words_find(field->text, "tdp tbp tgp thermal gpu board")) ||
         (amount->scope != SCOPE_GPU && amount->value > (device->gpus > 1 ? MOST_GPU_WATTS : 2 * MOST_GPU_WATTS)))) {
        device_leave_out(entry, device, field, "it is the power of a whole system, with its processors and fans");
        if (device->gpus == 1 && amount->value > 2 * MOST_GPU_WATTS && device->memory_gb > MOST_GPU_GB)
            proof_note(entry->reading, EVIDENCE_DOUBT, device->record, fact.place,
                       "%s has the power and the memory of a whole system, but nothing says how many GPUs it holds.",
                       record_text(device->record, "name"))
                ->advice = proof_entry_advice(entry->reading, CHECKED_BY_EYE);
        return;
    }
    if (text_is(key, "link_gb_s"))
        is_whole = is_whole && (amount->total || (amount->value > MOST_LINK_GB_S && !words_find(field->text, "to")));
    if (text_is(key, "memory_bw_gb_s") && !amount->scope && !amount->total &&
        amount->value < LEAST_READS_PER_S * device->memory_gb)
        is_whole = FALSE;
    if (is_whole && device->gpus > 1 && !text_is(key, "tdp_w"))
        fact_scale(&fact, 1.0 / device->gpus, text_intern("divided among the system's %u GPUs", device->gpus));
    g_autofree char *fault = schema_check_number(schema_key(SECTION_ACCELERATORS, key), fact.value.number);
    if (fault)
        device_leave_out(entry, device, field, "no device has such a figure");
    else if (entry_put(entry, device->record, key, field, &fact))
        accelerator_proof_label(device->record, key, field->text);
}
