/* A device's peaks: those of its tensor cores, without sparsity. */
#include "base/text.h"
#include "ingest/proof/proof.h"
#include "ingest/tables/devices.h"
#include "ingest/tables/specs/device.h"
#include "ingest/tables/specs/label.h"

#include <math.h>
#include <string.h>

#define MOST_GPU_PFLOPS 20
#define MOST_DEVICES_NOTED 8

/* What the rows above a peak say: the title of its section, or a line under the device's name. */
static Sparsity sparsity_above(const Entry *entry, const Field *peak) {
    const Grid *grid = entry->grid;
    Sparsity column = SPARSITY_UNSAID, section = SPARSITY_UNSAID;
    for (const Field *field = &g_array_index(grid->fields, Field, 0); grid->transposed && field < peak; field++) {
        const Cell *cell = entry_cell(entry, field);
        if (!*field->text && !column)
            column = footnote_sparsity(grid->file, grid->table, cell->text);
        else if (*field->text && !field->heading.key && (!*cell->text || text_is(cell->text, field->text)))
            section = footnote_sparsity(grid->file, grid->table, field->text);
    }
    Sparsity said = section ? section : column;
    return said == SPARSITY_STARRED ? SPARSITY_UNSAID : said;
}

static Sparsity sparsity_beside(const Entry *entry) {
    for (guint i = 0; i < entry->grid->fields->len; i++) {
        const Field *field = &g_array_index(entry->grid->fields, Field, i);
        if (field_gives_sparsity(entry->grid, field) && words_find(entry_cell(entry, field)->text, "yes true"))
            return SPARSITY_SPARSE;
    }
    return SPARSITY_UNSAID;
}

static Sparsity sparsity_of(const Entry *entry, const Device *device, const Field *field) {
    const Grid *grid = entry->grid;
    if (field->stated && words_find(field->stated, "sparse sparsity"))
        return words_find(field->stated, "without") ? SPARSITY_DENSE : SPARSITY_SPARSE;
    Sparsity own = footnote_sparsity(grid->file, grid->table, entry_cell(entry, field)->text);
    Sparsity label = footnote_sparsity(grid->file, grid->table, field->text);
    Sparsity said = own && (own != SPARSITY_STARRED || !label) ? own : label;
    said = said ? said : sparsity_above(entry, field);
    said = said ? said : sparsity_beside(entry);
    return said ? said : device->general;
}

/* The first figure in the entry's plain row of FP32, in TFLOPS; or 0. */
static double shader_rate(const Entry *entry) {
    for (guint i = 0; i < entry->grid->fields->len; i++) {
        Field field = g_array_index(entry->grid->fields, Field, i);
        Amount amounts[MOST_AMOUNTS];
        if (field.heading.key || !words_find(field.text, "fp32") || spec_label_is_matrix(field.text))
            continue;
        field.heading.key = vocabulary_key(TOPIC_SPECS, "dense_fp16_tflops");
        if (spec_cell_amounts(&field, entry_cell(entry, &field), UNIT_TFLOPS, amounts))
            return amounts->value;
    }
    return 0;
}

/* Whether a plain row gives the far lower rate of the vector units: another row is for the tensor cores at this
 * precision or at an unsaid one, or the figure is only a small multiple of that in FP32. */
static gboolean is_vector_peak(const Entry *entry, const Field *field, double tflops) {
    gboolean is_16_bit = text_among(field->heading.name, "dense_fp16_tflops dense_bf16_tflops");
    gboolean has_tensor_cores = FALSE;
    for (guint i = 0; i < entry->grid->fields->len && !spec_label_is_matrix(field->text); i++) {
        const Field *other = &g_array_index(entry->grid->fields, Field, i);
        if (!spec_label_is_matrix(other->text))
            continue;
        if (other->heading.key == field->heading.key || spec_label_names(other->text, field->heading.name))
            return TRUE;
        has_tensor_cores = TRUE;
    }
    return is_16_bit && !spec_label_is_matrix(field->text) && !words_find(field->text, "dense sparse sparsity") &&
           tflops <= (has_tensor_cores ? 4.1 : 2.1) * shader_rate(entry);
}

/* Training accumulates in FP32, which some cards do at half the rate. */
static gboolean has_wider_accumulator(const Grid *grid, const Field *field) {
    for (guint i = 0; i < grid->fields->len && !words_find(field->text, "fp32"); i++) {
        const Field *other = &g_array_index(grid->fields, Field, i);
        if (other->heading.key == field->heading.key && words_find(other->text, "fp32"))
            return TRUE;
    }
    return FALSE;
}

/* A device of the catalog is held to its figures there, but nothing else shows whether another's count sparsity. */
static void doubt_lost_note(const Entry *entry, const Device *device, const Field *field) {
    const Grid *grid = entry->grid;
    const Cell *cell = entry_cell(entry, field);
    if (field->stated || devices_find(record_text(device->record, "name")).name ||
        (footnote_notes(grid->file, grid->table, field->text) && footnote_notes(grid->file, grid->table, cell->text)))
        return;
    proof_note(entry->reading, EVIDENCE_DOUBT, device->record, table_place(grid->table, cell),
               "'%.80s' under '%s' has a footnote that was not found, so it may count sparsity.", cell->text,
               field->text)
        ->advice = text_intern(
        "%s If it counts sparsity, write '%s with sparsity' for the key.",
        proof_entry_advice(entry->reading, text_intern("columns: {\"%s\": %s}", field->text, field->heading.name)),
        devices_precision(field->heading.name));
}

/* "FP16/BF16" is the peak of both. */
static void put_peak(const Entry *entry, const Device *device, const Field *field, const Amount *amount, Fact fact) {
    device_put(entry, device, field, field->heading.name, amount, fact);
    const char *keys[SPEC_MOST_PEAKS];
    for (guint i = 0, count = field->stated ? 0 : spec_label_peaks(field->text, keys); i < count; i++)
        if (!record_fact(device->record, keys[i]))
            device_put(entry, device, field, keys[i], amount, fact);
}

/* Under "BF16 / FP8", the figures of "2,250 / 4,500" are not a dense and a sparse one. Returns whether they are so. */
static gboolean put_peak_for_each(const Entry *entry, const Device *device, const Field *field, const Amount *amounts,
                                  guint count) {
    const char *keys[SPEC_MOST_PEAKS];
    if (count < 2 || spec_label_peaks(field->text, keys) != count || !spec_label_names(field->text, "dense_fp8_tflops"))
        return FALSE;
    for (guint i = 0; i < count; i++)
        device_put(entry, device, field, keys[i], &amounts[i], (Fact){0});
    return TRUE;
}

/* In "2.6 PFLOPS | 2.6 | 5.0" only the first device's cell has the unit. */
static gboolean is_in_unsaid_petaflops(const Entry *entry, const Field *field, const Amount *amount) {
    const char *first = grid_cell(entry->grid, g_array_index(entry->grid->entries, guint, 0), field->position)->text;
    return amount->value < MOST_GPU_PFLOPS && !field->heading.measure.dimension &&
           !strpbrk(entry_cell(entry, field)->text, "FfOo") && words_find(first, "pflops pflop petaflops pf");
}

/* With a row for each precision, the unit may stand over the figures: "Dense (PFLOPS)". */
static Field with_column_unit(const Entry *entry, const Field *field) {
    const Cell *label = entry->grid->transposed ? grid_entry_label(entry->grid, entry->line) : NULL;
    Measure above = measure_of(label ? label->text : "");
    Field measured = *field;
    if (above.dimension == DIMENSION_FLOPS)
        measured.heading.measure =
            measure_over(field->heading.measure, (Measure){above.dimension, above.factor, .period_s = above.period_s});
    return measured;
}

void device_read_peak(const Entry *entry, const Device *device, const Field *field, gboolean sparse_turn) {
    Amount amounts[MOST_AMOUNTS];
    Field measured = with_column_unit(entry, field);
    guint count = spec_cell_amounts(&measured, entry_cell(entry, field), UNIT_TFLOPS, amounts);
    if (!count && !sparse_turn)
        device_leave_out(entry, device, field, "it is not a number in a unit that suits it");
    if (count && !field->stated && is_vector_peak(entry, field, amounts->value)) {
        if (!sparse_turn && entry->grid->entries->len <= MOST_DEVICES_NOTED)
            proof_note(entry->reading, EVIDENCE_LEFT_OVER, NULL,
                       table_place(entry->grid->table, entry_cell(entry, field)),
                       "'%s' under '%s' is the rate of the vector units, and not the tensor cores' peak.",
                       entry_cell(entry, field)->text, field->text);
        return;
    }
    if (!count || has_wider_accumulator(entry->grid, field))
        return;
    Sparsity sparsity = sparsity_of(entry, device, field);
    if (!sparsity && put_peak_for_each(entry, device, field, amounts, count))
        return;
    const Amount *low = &amounts[count == 2 && amounts[1].value < amounts[0].value];
    double ratio = count == 2 ? amounts[low == amounts].value / low->value : 1;
    gboolean is_pair = count == 2 && (fabs(ratio - 2) < 0.1 || (sparsity && ratio < 2));
    gboolean is_sparse = !is_pair && sparsity >= SPARSITY_SPARSE;
    if (is_sparse != sparse_turn || (is_sparse && record_fact(device->record, field->heading.name)))
        return;
    const Amount *chosen = is_pair ? low : device_choose(amounts, count, field->heading.name);
    if (!chosen) {
        device_leave_out(entry, device, field, "it gives several figures, and none is marked as dense");
        return;
    }
    Amount amount = *chosen;
    Fact fact = {.note = is_pair ? "the lower of a dense and a sparse figure" : NULL};
    if (is_in_unsaid_petaflops(entry, &measured, &amount)) {
        amount.value *= 1000;
        amount.last_digit *= 1000;
        fact_infer(&fact, "in PFLOPS, as the first device's figure is");
    }
    if (is_sparse) {
        amount.value /= 2;
        fact.note = "halved: printed with sparsity";
    }
    if (is_sparse && sparsity == SPARSITY_STARRED)
        fact_infer(&fact,
                   "halved: it is starred, as vendors mark a figure with sparsity, though the footnote is missing");
    put_peak(entry, device, field, &amount, fact);
    if (!is_pair && !sparsity)
        doubt_lost_note(entry, device, field);
}
