/* An entry of a spec sheet becomes an accelerator: dense peaks, for one GPU. */
#include "base/text.h"
#include "ingest/tables/devices.h"
#include "ingest/tables/entry.h"
#include "ingest/tables/specs/footnote.h"
#include "ingest/tables/specs/spec_cell.h"

#include <math.h>
#include <string.h>

/* More than any one GPU has, and less than any system of four or more. */
#define MOST_GPU_GB 300
#define MOST_LINK_GB_S 2000
#define MOST_GPU_WATTS 1800
/* Without a count of GPUs, more than this is a system's. */
#define LEAST_SYSTEM_GB 600

#define MOST_SYSTEM_GPUS 576
/* Times in a second that any GPU can read all its memory. */
#define LEAST_READS_PER_S 8
#define MOST_GPU_PFLOPS 20

#define GENERIC_WORDS                                                                                                  \
    "specification specifications spec specs technical datasheet data sheet product value values details summary "     \
    "overview table features key tech accelerator sheet1 performance peak dense sparse sparsity with"

typedef struct {
    Record *record;
    guint gpus;              /* that the figures are for */
    gboolean unmarked_total; /* a figure that does not say what it is for is for all of them */
    Sparsity general;
    double memory_gb; /* as printed, unless it is said to be per GPU; else 0 */
} Device;

static void leave_out(const Entry *entry, Record *record, const Field *field, const char *why) {
    const Cell *cell = entry_cell(entry, field);
    findings_add(record->findings, "cell-skipped", SEVERITY_NOTE, entry->reading->file,
                 table_place(entry->grid->table, cell), "'%.80s' under '%s' is not used: %s.", cell->text, field->text,
                 why);
}

typedef enum { COUNT_IN_NAME, COUNT_IN_PHRASE, COUNT_ALONE } CountText;

/* The count in "8x H100", "8-GPU", "36 CPUs : 72 Blackwell GPUs" or "NVL72"; 0 if there is none. */
static guint count_in(const char *text, CountText kind) {
    const char *name;
    guint count = quantity_count_devices(text, &name);
    Words words;
    words_split(text, &words);
    for (guint i = 0; i < words.count && !count; i++) {
        const char *word = words.at[i].text;
        gboolean counts = kind == COUNT_ALONE && i == 0;
        for (guint j = i + 1; j < MIN(words.count, i + 5) && !g_ascii_isdigit(*words.at[j].text); j++)
            counts |=
                text_is(words.at[j].text, "gpus") ||
                (text_is(words.at[j].text, "gpu") && (kind != COUNT_IN_NAME || (j == i + 1 && strchr(text, '-'))));
        if (g_str_has_prefix(word, "nvl") || (counts && !word[strspn(word, "0123456789x")]))
            count = MIN(g_ascii_strtoull(word + (*word == 'n' ? strlen("nvl") : 0), NULL, 10), G_MAXINT);
    }
    return count > MOST_SYSTEM_GPUS || words_find(text, "or up") ? 0 : count;
}

static guint count_gpus(const Entry *entry, const char *name) {
    guint count = 0;
    for (guint i = 0; i < entry->grid->fields->len && !count; i++) {
        const Field *field = &g_array_index(entry->grid->fields, Field, i);
        const char *text = entry_cell(entry, field)->text;
        gboolean counts_cards = g_ascii_isdigit(*text) && g_str_has_prefix(text + 1, "x PCIe");
        if (text_is(field->heading.name, "gpus") && (counts_cards || !words_find(text, "slot pcie")))
            count = count_in(text, heading_is_loose(&field->heading) ? COUNT_IN_PHRASE : COUNT_ALONE);
        else if (text_is(field->heading.name, "name"))
            count = count_in(text, COUNT_IN_NAME);
    }
    count = count ? count : count_in(name, COUNT_IN_NAME);
    return MAX(count, 1);
}

/* A title without its generic words, if what is left can be a device's name. */
static const char *name_in_title(const char *title) {
    g_autofree char *plain = footnote_strip(title ? title : "");
    g_auto(GStrv) parts = g_strsplit(plain, " ", -1);
    if (g_str_has_suffix(plain, ".") && g_strv_length(parts) > 4)
        return NULL;
    g_autoptr(GString) name = g_string_new(NULL);
    for (char **part = parts; *part; part++)
        if (!words_find(*part, GENERIC_WORDS) && !text_among(*part, "| - – :"))
            g_string_append_printf(name, "%s%s", name->len ? " " : "", *part);
    return strpbrk(name->str, "0123456789") && name->len < 60 && !g_ascii_isdigit(*name->str) ? intern(name->str)
                                                                                              : NULL;
}

/* Where one device has the table to itself, its name is above the table, at the top of the file, or the file's own. */
static const char *name_from_titles(const Entry *entry) {
    const Grid *grid = entry->grid;
    const char *name = NULL;
    gboolean is_labelled = grid->file->dialect == DIALECT_LABELLED;
    if (is_labelled && (grid->table->caption || grid->file->tables->len > 1))
        return name_in_title(grid->table->caption);
    for (guint row = 0; row < 4 && !name && !is_labelled; row++) {
        const Cell *second = table_cell(grid->table, grid->first_position + row, 1);
        if (!strpbrk(second->text, "0123456789") || second->spanned)
            name = *second->text && row ? NULL
                                        : name_in_title(table_cell(grid->table, grid->first_position + row, 0)->text);
    }
    name = name ? name : name_in_title(grid->table->caption);
    if (name)
        return name;
    for (guint i = 0; i < MIN(grid->table->prose_before, 5) && !name; i++)
        name = name_in_title(grid->file->prose->pdata[i]);
    g_autofree char *stem = g_path_get_basename(grid->file->file);
    stem[strcspn(stem, ".")] = '\0';
    name = name ? name : name_in_title(g_strdelimit(stem, "-_", ' '));
    const GPtrArray *records = entry->reading->records;
    return !records->len || text_is(record_text(records->pdata[records->len - 1], "name"), name) ? name : NULL;
}

static const char *device_name(const Entry *entry, Place *place) {
    const Cell *label = grid_entry_label(entry->grid, entry->line);
    const Field *field = entry_field(entry, "name") ? entry_field(entry, "name") : entry_field(entry, "id");
    gboolean label_is_name =
        label && entry->grid->file->dialect != DIALECT_LABELLED && !cell_is_blank(label) &&
        (!cell_starts_with_number(label) || count_in(label->text, COUNT_IN_NAME)) &&
        (name_in_title(label->text) || (entry->grid->entries->len > 1 && !words_find(label->text, GENERIC_WORDS)));
    /* Over a system's column, the row "GPU" gives its parts. */
    const Cell *cell = field && !(label_is_name && entry->grid->transposed) ? entry_cell(entry, field)
                       : label_is_name                                      ? label
                                                                            : NULL;
    if (!cell)
        return name_from_titles(entry);
    if (cell != label && entry->grid->transposed && entry->grid->entries->len == 1 &&
        count_in(cell->text, COUNT_IN_NAME) && !devices_find(cell->text).name && name_from_titles(entry))
        return name_from_titles(entry);
    *place = table_place(entry->grid->table, cell);
    g_autofree char *plain = footnote_strip(cell->text);
    return intern(plain);
}

/* One amount of several: the one per GPU, or the top of a range. NULL where they are alternatives. */
static const Amount *choose(const Amount *amounts, guint count, const char *key) {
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

static void put_amount(const Entry *entry, const Device *device, const Field *field, const char *key,
                       const Amount *amount, Fact fact) {
    fact.value = value_number(amount->value);
    fact.last_digit = amount->last_digit;
    fact.place = table_place(entry->grid->table, entry_cell(entry, field));
    gboolean is_whole = amount->scope != SCOPE_GPU && (amount->scope || amount->total || device->unmarked_total);
    if (text_is(key, "tdp_w") &&
        (amount->scope == SCOPE_UNIT ||
         (amount->scope != SCOPE_GPU && amount->value > (device->gpus > 1 ? MOST_GPU_WATTS : 2 * MOST_GPU_WATTS)))) {
        leave_out(entry, device->record, field, "it is the power of a whole system, with its processors and fans");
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
        leave_out(entry, device->record, field, "no device has such a figure");
    else
        entry_put(entry, device->record, key, field, &fact);
}

static void read_size(const Entry *entry, const Device *device, const Field *field, const char *key) {
    const Cell *cell = entry_cell(entry, field);
    Amount amounts[MOST_AMOUNTS];
    guint count = spec_cell_amounts(field, cell, schema_key(SECTION_ACCELERATORS, key)->unit, amounts);
    if (text_is(key, "link_gb_s")) {
        const char *bus = strcasestr(cell->text, "pcie");
        if (count &&
            ((bus && (gsize)(bus - cell->text) < amounts->offset) || words_find(cell->text, "infiniband ethernet")))
            return;
    }
    if (text_is(key, "memory_bw_gb_s") && heading_is_loose(&field->heading) &&
        words_find(cell->text, "nvlink pcie infiniband ethernet"))
        return;
    const Amount *amount = count ? choose(amounts, count, key) : NULL;
    if (amount)
        put_amount(entry, device, field, key, amount, (Fact){.note = amount->ends_range ? "the top of a range" : NULL});
    else if (count)
        leave_out(entry, device->record, field, "it gives several figures. Give each variant a column of its own");
    else if (text_is(key, field->heading.name) && !text_is(key, "link_gb_s"))
        leave_out(entry, device->record, field, "it is not a number in a unit that suits it");
}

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
    Sparsity own = footnote_sparsity(grid->file, grid->table, entry_cell(entry, field)->text);
    Sparsity label = footnote_sparsity(grid->file, grid->table, field->text);
    Sparsity said = own && (own != SPARSITY_STARRED || !label) ? own : label;
    said = said ? said : sparsity_above(entry, field);
    said = said ? said : sparsity_beside(entry);
    return said ? said : device->general;
}

static gboolean is_matrix_peak(const Field *field) {
    return words_find(field->text, "tensor matrix mfma mme") != NULL;
}

/* Beside a row for the tensor cores, a plain row of the same precision is the far lower vector figure. */
static gboolean is_vector_peak(const Grid *grid, const Field *field) {
    for (guint i = 0; i < grid->fields->len && !is_matrix_peak(field); i++) {
        const Field *other = &g_array_index(grid->fields, Field, i);
        if (other->heading.key == field->heading.key && is_matrix_peak(other))
            return TRUE;
    }
    return FALSE;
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

static void read_peak(const Entry *entry, const Device *device, const Field *field, gboolean sparse_turn) {
    Amount amounts[MOST_AMOUNTS];
    Field measured = with_column_unit(entry, field);
    guint count = spec_cell_amounts(&measured, entry_cell(entry, field), UNIT_TFLOPS, amounts);
    if (!count && !sparse_turn)
        leave_out(entry, device->record, field, "it is not a number in a unit that suits it");
    if (!count || is_vector_peak(entry->grid, field))
        return;
    Sparsity sparsity = sparsity_of(entry, device, field);
    const Amount *low = &amounts[count == 2 && amounts[1].value < amounts[0].value];
    double ratio = count == 2 ? amounts[low == amounts].value / low->value : 1;
    gboolean is_pair = count == 2 && (fabs(ratio - 2) < 0.1 || (sparsity && ratio < 2));
    gboolean is_sparse = !is_pair && sparsity >= SPARSITY_SPARSE;
    if (is_sparse != sparse_turn || (is_sparse && record_fact(device->record, field->heading.name)))
        return;
    const Amount *chosen = is_pair ? low : choose(amounts, count, field->heading.name);
    if (!chosen) {
        leave_out(entry, device->record, field, "it gives several figures, and none is marked as dense");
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
    put_amount(entry, device, field, field->heading.name, &amount, fact);
}

/* A bandwidth is that of the memory in the row above it. */
static gboolean is_host_memory(const Entry *entry, const Field *field) {
    gboolean follows_host = text_is(field->heading.name, "memory_bw_gb_s") &&
                            field > &g_array_index(entry->grid->fields, Field, 0) &&
                            (words_find(field[-1].text, "lpddr5x lpddr5 ddr5") ||
                             (words_find(field[-1].text, "cpu host") && words_find(field[-1].text, "memory")));
    return g_str_has_prefix(field->heading.name, "memory") && (follows_host || words_find(field->text, "system")) &&
           !words_find(field->text, "gpu hbm");
}

static void read_dense(const Entry *entry, const Field *field, void *data) {
    const Device *device = data;
    const char *key = field->heading.name;
    if (field->heading.key->unit == UNIT_TFLOPS)
        read_peak(entry, device, field, FALSE);
    else if (field->heading.key->unit != UNIT_TEXT && !is_host_memory(entry, field))
        read_size(entry, device, field, key);
    else if (text_among(key, "id vendor source"))
        entry_put_text(entry, device->record, key, field, entry_cell(entry, field)->text);
}

/* What is taken only where nothing better was given. */
static void read_remainder(const Entry *entry, const Field *field, void *data) {
    const Device *device = data;
    const char *key = field->heading.name;
    const char *partner = text_is(key, "memory_gb") ? "memory_bw_gb_s" : "memory_gb";
    if (field->heading.key->unit == UNIT_TFLOPS)
        read_peak(entry, device, field, TRUE);
    else if (text_among(key, "memory_gb memory_bw_gb_s") && !is_host_memory(entry, field) &&
             !record_fact(device->record, partner))
        read_size(entry, device, field, partner);
}

/* The memory as printed, unless it is said to be per GPU; else 0. */
static double unmarked_memory(const Entry *entry) {
    const Field *field =
        entry_field(entry, "memory_gb") ? entry_field(entry, "memory_gb") : entry_field(entry, "memory_bw_gb_s");
    Amount amounts[MOST_AMOUNTS];
    gboolean found = field && spec_cell_amounts(field, entry_cell(entry, field), UNIT_GB, amounts);
    return found && amounts->scope != SCOPE_GPU ? amounts->value : 0;
}

/* A device may come again in a later table, with more of its figures. */
static Record *record_for(const Entry *entry, const char *name, Place place) {
    const GPtrArray *records = entry->reading->records;
    for (guint i = records->len; i-- > 0 && records->len - i < 100;) {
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

void specs_read(const Entry *entry) {
    const Grid *grid = entry->grid;
    Place place = entry->place;
    const char *name = device_name(entry, &place);
    if (!name) {
        entry->reading->reason = "Its table of specifications does not name the device. Add a 'Name', or put the "
                                 "name over the column of figures.";
        entry_skip(entry, SEVERITY_WARNING, "nothing names its device");
        return;
    }
    guint gpus = count_gpus(entry, name);
    double memory = unmarked_memory(entry);
    if (gpus == 1 && memory >= LEAST_SYSTEM_GB) {
        entry->reading->reason =
            "Its figures are for a whole system, but it does not say of how many GPUs. Add a row 'GPUs'.";
        entry_skip(entry, SEVERITY_WARNING,
                   "its figures are for a whole system, and no row 'GPUs' says how many it holds");
        return;
    }
    const Cell *label = grid_entry_label(grid, entry->line);
    Sparsity general = label ? footnote_sparsity(grid->file, grid->table, label->text) : SPARSITY_UNSAID;
    gboolean per_gpu =
        (gpus >= 4 && memory > 0 && memory <= MOST_GPU_GB) || (label && measure_of(label->text).scope == SCOPE_GPU);
    Device device = {
        record_for(entry, name, place), gpus, !per_gpu,
        general && general != SPARSITY_STARRED ? general : footnote_general_sparsity(grid->file, grid->table), memory};
    entry_each(entry, read_dense, &device);
    entry_each(entry, read_remainder, &device);
    if (device.record->facts->len == 1 && !device.record->findings->len)
        g_ptr_array_remove(entry->reading->records, device.record);
}
