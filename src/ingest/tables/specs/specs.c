/* An entry of a spec sheet becomes an accelerator: dense peaks, for one GPU. */
#include "base/text.h"
#include "ingest/proof/proof.h"
#include "ingest/tables/headings/stated.h"
#include "ingest/tables/specs/device.h"
#include "ingest/tables/specs/device_name.h"
#include "ingest/tables/specs/gpu_count.h"
#include "ingest/tables/specs/label.h"
#include "ingest/tables/specs/sign.h"

/* Without a count of GPUs, more than this is a system's. */
#define LEAST_SYSTEM_GB 600

/* A bandwidth is that of the memory in the row above it. */
static gboolean is_host_memory(const Entry *entry, const Field *field) {
    gboolean follows_host = text_is(field->heading.name, "memory_bw_gb_s") &&
                            field > &g_array_index(entry->grid->fields, Field, 0) &&
                            (words_find(field[-1].text, "lpddr5x lpddr5 ddr5") ||
                             (words_find(field[-1].text, "cpu host") && words_find(field[-1].text, "memory")));
    return g_str_has_prefix(field->heading.name, "memory") &&
           (follows_host || words_find(field->text, "system") ||
            words_find(entry_cell(entry, field)->text, "dimm dimms rdimm rdimms lrdimm")) &&
           !words_find(field->text, "gpu hbm");
}

/* Whether the field gives a system's total, and another the same figure for one of its GPUs. */
static gboolean is_total_beside_own(const Entry *entry, const Field *field) {
    for (guint i = 0; i < entry->grid->fields->len && field->heading.key && field->heading.measure.total &&
                      !text_is(field->heading.name, "tdp_w");
         i++) {
        const Field *other = &g_array_index(entry->grid->fields, Field, i);
        if (other->heading.key == field->heading.key && !other->heading.measure.total &&
            !cell_is_blank(entry_cell(entry, other)))
            return TRUE;
    }
    return FALSE;
}

static gboolean has_totals_beside_own(const Entry *entry) {
    for (guint i = 0; i < entry->grid->fields->len; i++)
        if (is_total_beside_own(entry, &g_array_index(entry->grid->fields, Field, i)))
            return TRUE;
    return FALSE;
}

/* Beside "memory_size_gb", "memory_size" may be in anything. */
static const Field *clearer_twin(const Entry *entry, const Field *field) {
    if (field->heading.measure.dimension || field->heading.key->unit == UNIT_TFLOPS ||
        strpbrk(entry_cell(entry, field)->text, "BW"))
        return NULL;
    for (guint i = 0; i < entry->grid->fields->len; i++) {
        const Field *other = &g_array_index(entry->grid->fields, Field, i);
        if (other->heading.key == field->heading.key && other->heading.measure.dimension &&
            !heading_is_loose(&other->heading))
            return other;
    }
    return NULL;
}

static gboolean is_passed_over(const Entry *entry, const Device *device, const Field *field) {
    if (clearer_twin(entry, field))
        return TRUE;
    return device->skips_totals && field->heading.measure.total && !text_is(field->heading.name, "tdp_w") &&
           (device->gpus == 1 || is_total_beside_own(entry, field));
}

static void read_dense(const Entry *entry, const Field *field, void *data) {
    const Device *device = data;
    const char *key = field->heading.name;
    if (is_passed_over(entry, device, field))
        return;
    if (field->heading.key->unit == UNIT_TFLOPS)
        device_read_peak(entry, device, field, FALSE);
    else if (field->heading.key->unit != UNIT_TEXT && !is_host_memory(entry, field))
        device_read_size(entry, device, field, key);
    else if (text_among(key, "id vendor source"))
        entry_put_text(entry, device->record, key, field, entry_cell(entry, field)->text);
}

/* What is taken only where nothing better was given. */
static void read_remainder(const Entry *entry, const Field *field, void *data) {
    const Device *device = data;
    const char *key = field->heading.name;
    const char *partner = text_is(key, "memory_gb") ? "memory_bw_gb_s" : "memory_gb";
    if (is_passed_over(entry, device, field))
        return;
    if (field->heading.key->unit == UNIT_TFLOPS)
        device_read_peak(entry, device, field, TRUE);
    else if (text_among(key, "memory_gb memory_bw_gb_s") && !is_host_memory(entry, field) &&
             !record_fact(device->record, partner))
        device_read_size(entry, device, field, partner);
}

static gboolean memory_is_total(const Entry *entry) {
    const Field *field = entry_field(entry, "memory_gb");
    return field && (field->heading.measure.total || words_find(entry_cell(entry, field)->text, "total")) &&
           measure_of(entry_cell(entry, field)->text).scope != SCOPE_GPU;
}

/* The memory as printed, unless it is said to be per GPU; else 0. */
static double unmarked_memory(const Entry *entry) {
    const Field *field =
        entry_field(entry, "memory_gb") ? entry_field(entry, "memory_gb") : entry_field(entry, "memory_bw_gb_s");
    field = field && clearer_twin(entry, field) ? clearer_twin(entry, field) : field;
    Amount amounts[MOST_AMOUNTS];
    gboolean found = field && spec_cell_amounts(field, entry_cell(entry, field), UNIT_GB, amounts);
    return found && amounts->scope != SCOPE_GPU ? amounts->value : 0;
}

/* A device may come again in a later table, with more of its figures. Two rows of one name are two devices. */
static Record *record_for(const Entry *entry, const char *name, Place place) {
    const GPtrArray *records = entry->reading->records;
    for (guint i = entry->grid->transposed ? records->len : entry->earlier_records;
         i-- > 0 && records->len - i < 100;) {
        Record *record = records->pdata[i];
        if (text_is(record->kind, "accelerator") && text_is(record_text(record, "name"), name) &&
            !(record_fact(record, "memory_gb") && unmarked_memory(entry) > 0))
            return record;
    }
    Record *record = reading_add(entry->reading, "accelerator", place);
    record->basis = BASIS_QUOTED;
    record_set_text(record, "name", name, place);
    return record;
}

static void skip_unnamed(const Entry *entry) {
    Reading *reading = entry->reading;
    reading->reason = text_intern("Its table of specifications does not name the device. %s",
                                  proof_entry_advice(reading, "defaults: {name: NAME}"));
    entry_skip(entry, SEVERITY_NOTE, "nothing names its device");
}

/* A rate of the tensor cores that was not understood, as against one at a precision that has no key. */
static void note_unread_peaks(const Entry *entry, Record *record) {
    for (guint i = 0; i < entry->grid->fields->len; i++) {
        Field field = g_array_index(entry->grid->fields, Field, i);
        const Cell *cell = entry_cell(entry, &field);
        if (field.heading.key || field.is_settled || spec_label_is_per_part(field.text) ||
            !cell_starts_with_number(cell) || words_find(field.text, "vector non int4") ||
            (measure_of(cell->text).dimension != DIMENSION_FLOPS &&
             measure_of(field.text).dimension != DIMENSION_FLOPS))
            continue;
        const char *keys[SPEC_MOST_PEAKS];
        if (!spec_label_peaks(field.text, keys) || record_fact(record, keys[0]))
            continue;
        proof_note(entry->reading, EVIDENCE_DOUBT, record, table_place(entry->grid->table, cell),
                   "'%.80s' under '%s' may be a peak of %s, but its label was not understood.", cell->text, field.text,
                   record_text(record, "name"))
            ->advice =
            text_intern("%s If it is no peak, write 'ignore' for the key.",
                        proof_entry_advice(entry->reading, text_intern("columns: {\"%s\": %s}", field.text, keys[0])));
    }
}

void specs_read(const Entry *entry) {
    const Grid *grid = entry->grid;
    Place place = entry->place;
    const Cell *label = grid_entry_label(grid, entry->line);
    if (label && grid->transposed && spec_label_is_per_part(label->text)) {
        proof_note(entry->reading, EVIDENCE_LEFT_OVER, NULL, table_place(grid->table, label),
                   "The column '%s' is not of a whole device.", label->text);
        return;
    }
    const char *name = stated_default(grid->options, "name");
    name = name && (grid->entries->len == 1 || !device_name_of(entry, &place)) ? name : device_name_of(entry, &place);
    if (!name) {
        skip_unnamed(entry);
        return;
    }
    guint gpus = gpu_count_of(entry, name);
    gboolean skips_totals = has_totals_beside_own(entry);
    double memory = skips_totals ? 0 : unmarked_memory(entry);
    if (gpus == 1 && memory >= LEAST_SYSTEM_GB) {
        entry->reading->reason =
            "Its figures are for a whole system, but it does not say of how many GPUs. Add a row 'GPUs'.";
        entry_skip(entry, SEVERITY_WARNING,
                   "its figures are for a whole system, and no row 'GPUs' says how many it holds");
        return;
    }
    Sparsity general = label ? footnote_sparsity(grid->file, grid->table, label->text) : SPARSITY_UNSAID;
    gboolean per_gpu = skips_totals || (gpus >= 4 && memory > 0 && memory <= MOST_GPU_GB && !memory_is_total(entry)) ||
                       (label && measure_of(label->text).scope == SCOPE_GPU);
    Device device = {record_for(entry, name, place),
                     gpus,
                     !per_gpu,
                     general && general != SPARSITY_STARRED ? general
                                                            : footnote_general_sparsity(grid->file, grid->table),
                     memory,
                     skips_totals};
    entry_each(entry, read_dense, &device);
    entry_each(entry, read_remainder, &device);
    if (record_has_any(device.record, GRID_PEAKS " " SPEC_SIZES " link_gb_s"))
        note_unread_peaks(entry, device.record);
    else
        g_ptr_array_remove(entry->reading->records, device.record);
}
