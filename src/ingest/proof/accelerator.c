#include "ingest/proof/accelerator.h"

#include "base/text.h"
#include "ingest/proof/proof.h"
#include "records/catalog.h"
#include "records/schema.h"

#include <math.h>

/* How far beyond the catalog's largest figure a device may go. */
#define ROOM_TO_GROW 4
#define MOST_DEVICES_COMPARED 200
#define LEAST_TELLING_TFLOPS 10
#define SAME_FIGURE 0.05
/* A file with more devices than this is a database. */
#define MOST_DEVICES_IN_SHEET 12

typedef struct {
    const char *key, *words;
    double least; /* below this it is no accelerator's */
    double slack; /* the factor by which honest sources differ on one device */
} Rating;

static const Rating ratings[] = {
    {"memory_gb", "memory", 1, 1.12},
    {"memory_bw_gb_s", "memory bandwidth", 10, 1.3},
    {"tdp_w", "power", 1, 1.6},
    {"dense_tf32_tflops", "TF32 peak", 1, 1.2},
    {"dense_fp16_tflops", "FP16 peak", 1, 1.2},
    {"dense_bf16_tflops", "BF16 peak", 1, 1.2},
    {"dense_fp8_tflops", "FP8 peak", 1, 1.2},
    {"dense_fp4_tflops", "FP4 peak", 1, 1.2},
};
enum { MEMORY, BANDWIDTH, POWER, TF32, FP16, BF16, FP8, FP4 };

/* One figure over another. Halving a format's width doubles its peak, or leaves it as it was. The widest ranges are
 * those of real devices; just four times is more often a sparse figure beside a dense one. */
static const struct {
    guint upper, lower;
    double least, most;
} ratios[] = {{BANDWIDTH, MEMORY, 1, 400}, {BF16, TF32, 0.95, 3.8}, {FP16, TF32, 0.95, 3.8}, {FP16, BF16, 0.25, 2.1},
              {FP8, BF16, 0.95, 3.8},      {FP8, FP16, 0.95, 3.8},  {FP4, FP8, 0.95, 3.8},   {BF16, POWER, 0.01, 12}};

typedef struct {
    Reading *reading;
    Record *record;
    const char *name;
    const GPtrArray *catalog;
    GPtrArray *variants; /* of the catalog, that the name can mean */
    guint32 tied;        /* a bit for each rating that is the catalog's */
    guint32 untied;      /* and for each that is far from it */
} Device;

void accelerator_proof_label(Record *record, const char *key, const char *label) {
    record_set_text(record, text_intern("label.%s", key), label, record->place);
}

static const char *label_of(const Record *record, const char *key) {
    const char *label = record_text(record, text_intern("label.%s", key));
    return label ? label : key;
}

static double figure(const Record *record, guint rating) {
    return record_number(record, ratings[rating].key, NAN);
}

/* The catalog gives an FP16 peak only where there is none in BF16. */
static double known_figure(const Record *known, guint rating) {
    return rating == FP16 && isnan(figure(known, FP16)) ? figure(known, BF16) : figure(known, rating);
}

static const char *shown(guint rating, double value) {
    Unit unit = schema_key(SECTION_ACCELERATORS, ratings[rating].key)->unit;
    g_autofree char *text = format_number(value, unit, NULL, FORMAT_EXACT);
    return text_intern("%s%s", text, unit_suffix(unit, FALSE));
}

static void doubt(const Device *device, guint rating, const char *why) {
    const char *key = ratings[rating].key, *label = label_of(device->record, key);
    const Fact *fact = record_fact(device->record, key);
    if (fact->basis == BASIS_STATED)
        return;
    Evidence *evidence = proof_note(device->reading, EVIDENCE_DOUBT, device->record, fact->place,
                                    "The %s of %s was read from '%s' as %s, %s.", ratings[rating].words, device->name,
                                    label, shown(rating, fact->value.number), why);
    evidence->advice =
        text_intern("%s If the figure is right, put 'defaults: {doubtful: no}' there in place of 'columns'.",
                    proof_entry_advice(device->reading, text_intern("columns: {\"%s\": ignore}", label)));
}

static gboolean could_exist(const Device *device, guint rating) {
    double most = 0, value = figure(device->record, rating);
    for (guint i = 0; i < device->catalog->len; i++)
        most = fmax(most, known_figure(device->catalog->pdata[i], rating));
    if (value >= ratings[rating].least && value <= ROOM_TO_GROW * most)
        return TRUE;
    doubt(device, rating,
          value > most ? "which is several times that of any accelerator in the catalog"
                       : "which is too little for an accelerator");
    return FALSE;
}

/* Returns whether the figure is the one with sparsity, unmarked. */
static gboolean hold_to_catalog(Device *device, guint rating) {
    const Fact *fact = record_fact(device->record, ratings[rating].key);
    double value = fact->value.number, nearest = NAN;
    gboolean is_twice = FALSE;
    for (guint i = 0; i < device->variants->len; i++) {
        double known = known_figure(device->variants->pdata[i], rating);
        nearest = isnan(nearest) || fabs(log(value / known)) < fabs(log(value / nearest)) ? known : nearest;
        is_twice |= rating >= TF32 && catalog_looks_sparse(value, known);
    }
    double factor = fmax(value / nearest, nearest / value);
    device->untied |= (guint32)(factor > ratings[rating].slack) << rating;
    if (factor <= 1 + SAME_FIGURE || fabs(value - nearest) < fact->last_digit / 2)
        device->tied |= 1U << rating;
    else if (factor > ratings[rating].slack && is_twice)
        return TRUE;
    else if (factor > ratings[rating].slack)
        doubt(device, rating, text_intern("but the catalog has %s", shown(rating, nearest)));
    return FALSE;
}

static void hold_ratios(const Device *device) {
    for (guint i = 0; i < G_N_ELEMENTS(ratios); i++) {
        guint upper = ratios[i].upper, lower = ratios[i].lower;
        double ratio = figure(device->record, upper) / figure(device->record, lower);
        gboolean is_known =
            device->tied & 1U << upper && device->variants->len && (device->tied & 1U << lower || lower == FP16);
        if (is_known || !(ratio < ratios[i].least || ratio > ratios[i].most))
            continue;
        doubt(device, device->tied & 1U << upper ? lower : upper,
              text_intern("but no accelerator has a %s of %s with a %s of %s", ratings[upper].words,
                          shown(upper, figure(device->record, upper)), ratings[lower].words,
                          shown(lower, figure(device->record, lower))));
        return;
    }
}

static void note_evidence(const Device *device) {
    g_autoptr(GPtrArray) used = g_ptr_array_new(), tied = g_ptr_array_new();
    for (guint i = 0; i < G_N_ELEMENTS(ratings); i++) {
        if (record_fact(device->record, ratings[i].key))
            g_ptr_array_add(used, (char *)text_intern("'%s' as its %s", label_of(device->record, ratings[i].key),
                                                      ratings[i].words));
        if (device->tied & 1U << i)
            g_ptr_array_add(tied, (char *)ratings[i].words);
    }
    g_autofree char *labels = text_list(used, "and"), *figures = text_list(tied, "and");
    if (used->len)
        proof_note(device->reading, EVIDENCE_USED, device->record, device->record->place,
                   "%s is read as a device, with %s.", device->name, labels);
    if (tied->len)
        proof_note(device->reading, EVIDENCE_TIES, device->record, device->record->place,
                   "%s agrees with the catalog in its %s.", device->name, figures);
}

static void report_sparse(const Device *device, guint rating) {
    const Fact *fact = record_fact(device->record, ratings[rating].key);
    findings_add(device->record->findings, "sparse-peak", SEVERITY_WARNING, NULL, fact->place,
                 "The sheet gives %s for the %s of %s, about twice the catalog's. That is the figure with sparsity, "
                 "which ordinary training and serving do not reach. The catalog's dense figure is used.",
                 shown(rating, fact->value.number), ratings[rating].words, device->name);
}

static guint count_figures(const Record *record, guint *last) {
    guint count = 0;
    for (guint i = 0; i < G_N_ELEMENTS(ratings); i++) {
        count += !isnan(figure(record, i));
        *last = isnan(figure(record, i)) ? *last : i;
    }
    return count;
}

/* Processors and disks have a power or a memory too, and a small number under "FP16" may be anything. */
static gboolean has_one_plain_figure(const Device *device, guint *rating) {
    return count_figures(device->record, rating) == 1 &&
           (*rating < TF32 || figure(device->record, *rating) < LEAST_TELLING_TFLOPS) && !device->variants->len &&
           !g_str_has_prefix(label_of(device->record, ratings[*rating].key), "GPU");
}

static void prove_device(Device *device) {
    gboolean is_sound = TRUE;
    for (guint i = 0; i < G_N_ELEMENTS(ratings); i++) {
        if (isnan(figure(device->record, i)))
            continue;
        gboolean exists = could_exist(device, i), is_sparse = exists && hold_to_catalog(device, i);
        if (is_sparse && !(i == FP16 && figure(device->record, FP16) == figure(device->record, BF16)))
            report_sparse(device, i);
        is_sound &= exists && !is_sparse;
    }
    double named_gb = catalog_named_memory_gb(device->name), memory_gb = figure(device->record, MEMORY);
    if (named_gb > 0 && memory_gb > 0 && !proof_agree(memory_gb, named_gb, 0.1) && !(device->untied & 1U << MEMORY))
        doubt(device, MEMORY, "which its name contradicts");
    if (is_sound)
        hold_ratios(device);
    guint rating = 0;
    if (is_sound && has_one_plain_figure(device, &rating))
        doubt(device, rating, "and no other figure shows that it is an accelerator");
}

/* Whether the peaks under a label are mostly not the catalog's, for the devices that it knows. */
static gboolean is_suspect(const GPtrArray *known, guint rating, const char *label) {
    guint tied = 0, untied = 0;
    for (guint i = 0; i < known->len; i++) {
        const Device *device = known->pdata[i];
        if (!text_is(label_of(device->record, ratings[rating].key), label))
            continue;
        tied += device->tied >> rating & 1;
        untied += device->untied >> rating & 1;
    }
    return untied && (!tied || (untied > 1 && 2 * untied >= tied));
}

/* A label is for its whole row or column, so what it hides of the catalog's devices it may hide of the others. */
static void doubt_suspect_labels(const Device *device, const GPtrArray *known) {
    for (guint i = TF32; i < G_N_ELEMENTS(ratings) && !device->variants->len; i++) {
        if (record_fact(device->record, ratings[i].key) &&
            is_suspect(known, i, label_of(device->record, ratings[i].key))) {
            doubt(device, i, "but for other devices that label does not give the dense peak that the catalog has");
            return;
        }
    }
}

static gboolean is_accelerator(const Device *device) {
    guint rating = 0;
    for (guint i = 0; i < G_N_ELEMENTS(ratings) && !device->variants->len; i++)
        if (figure(device->record, i) < ratings[i].least)
            return FALSE;
    return !has_one_plain_figure(device, &rating);
}

/* A database lists processors and old graphics chips too. Nothing is wrong with those: they are of no use. */
static void leave_out_others(Reading *reading, GArray *devices) {
    g_autoptr(GHashTable) others = g_hash_table_new(NULL, NULL);
    for (guint i = devices->len; i-- > 0;) {
        if (is_accelerator(&g_array_index(devices, Device, i)))
            continue;
        g_hash_table_add(others, g_array_index(devices, Device, i).record);
        g_array_remove_index(devices, i);
    }
    for (guint i = reading->evidence->len; i-- > 0;)
        if (g_hash_table_contains(others, g_array_index(reading->evidence, Evidence, i).record))
            g_array_remove_index(reading->evidence, i);
    for (guint i = reading->records->len; i-- > 0;)
        if (g_hash_table_contains(others, reading->records->pdata[i]))
            g_ptr_array_remove_index(reading->records, i);
    if (g_hash_table_size(others))
        proof_note(reading, EVIDENCE_LEFT_OVER, NULL, place_line(reading->file, 0),
                   "Devices with figures too few or too small for an accelerator: %u.", g_hash_table_size(others));
}

static void clear_device(void *device) {
    g_ptr_array_unref(((Device *)device)->variants);
}

void accelerator_prove(Reading *reading) {
    g_autoptr(GPtrArray) catalog = NULL, known = g_ptr_array_new();
    g_autoptr(GArray) devices = g_array_new(FALSE, FALSE, sizeof(Device));
    g_array_set_clear_func(devices, clear_device);
    gboolean has_accelerator = FALSE;
    for (guint i = 0; i < reading->records->len; i++) {
        Record *record = reading->records->pdata[i];
        const char *name = text_is(record->kind, "accelerator") ? record_text(record, "name") : NULL;
        if (!name)
            continue;
        catalog = catalog ? catalog : catalog_table("accelerators", "accelerator");
        Device device = {reading, record, name, catalog, catalog_match_accelerator(catalog, name, 0)};
        has_accelerator |= is_accelerator(&device);
        g_array_append_val(devices, device);
    }
    if (devices->len > MOST_DEVICES_IN_SHEET && has_accelerator)
        leave_out_others(reading, devices);
    for (guint i = 0; i < devices->len; i++) {
        Device *device = &g_array_index(devices, Device, i);
        prove_device(device);
        if (device->variants->len && known->len < MOST_DEVICES_COMPARED)
            g_ptr_array_add(known, device);
    }
    for (guint i = 0; i < devices->len; i++) {
        doubt_suspect_labels(&g_array_index(devices, Device, i), known);
        if (i < MOST_DEVICES_IN_SHEET)
            note_evidence(&g_array_index(devices, Device, i));
    }
    for (guint i = 0; i < devices->len; i++)
        record_remove(g_array_index(devices, Device, i).record, "label");
}
