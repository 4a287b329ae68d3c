/* CodeCarbon's emissions.csv, or the same rows as JSON. Its power and energy are those of all the GPUs together. */
#include "base/limits.h"
#include "base/text.h"
#include "ingest/io/row_items.h"
#include "ingest/proof/proof.h"

#include <math.h>
#include <string.h>

#define JOULES_PER_KWH 3.6e6
#define SAME_POWER_SHARE 0.1

typedef struct {
    Reading *reading;
    GHashTable *by_run; /* a run's id, interned -> its Record * */
} Runs;

static gboolean is_header(const char *keys) {
    return row_items_have(keys, "duration emissions energy_consumed project_name") ||
           row_items_have(keys, "duration gpu_energy gpu_count");
}

static void read_row(JsonItem row, void *data);

static const RowLayout layout = {is_header, read_row};

static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    if (!sample->is_start || !strcasestr(text, "energy"))
        return PROBE_NO;
    return (strstr(text, "\"gpu_energy\":") && strstr(text, "\"codecarbon_version\":")) ||
                   row_items_probe(text, &layout)
               ? PROBE_SURE
               : PROBE_NO;
}

/* A tracker that is flushed writes its totals so far, so the last row of a run stands for it. Tasks are each apart. */
static Record *record_for(Runs *runs, JsonItem row) {
    const char *id = json_item_at(row, "/task_name").object ? NULL : intern(json_item_text(row, "/run_id"));
    Record *record = id ? g_hash_table_lookup(runs->by_run, id) : NULL;
    if (record && json_item_number(row, "/duration") >= record_number(record, "duration_s", 0)) {
        g_ptr_array_set_size(record->facts, 0);
        record->place = row.place;
        return record;
    }
    record = reading_add(runs->reading, "telemetry", row.place);
    if (id)
        g_hash_table_insert(runs->by_run, (char *)id, record);
    return record;
}

/* From "4 x NVIDIA A100-SXM4-80GB". Where there are several kinds, they run together: "1 x A1 x B". */
static void take_device(Record *record, JsonItem row) {
    const char *model = json_item_text(row, "/gpu_model");
    const char *times = model ? strstr(model, " x ") : NULL;
    const char *name = times ? times + strlen(" x ") : model;
    record_set_text(record, name && strstr(name, " x ") ? "device_names" : "device_name", name,
                    json_item_at(row, "/gpu_model").place);
}

static void read_row(JsonItem row, void *data) {
    Runs *runs = data;
    double gpus = json_item_number(row, "/gpu_count"), duration_s = json_item_number(row, "/duration");
    double pue = json_item_number(row, "/pue");
    double summed_w = json_item_number(row, "/gpu_energy") * JOULES_PER_KWH / duration_s / (pue > 1 ? pue : 1);
    if (!(gpus >= 1 && summed_w > 0 && duration_s > 0) || runs->reading->records->len > LIMIT_TABLE_ENTRIES)
        return;
    Record *record = record_for(runs, row);
    Place place = json_item_at(row, "/gpu_energy").place;
    record_set_number(record, "gpus", gpus, json_item_at(row, "/gpu_count").place);
    take_device(record, row);
    record_set_number(record, "duration_s", duration_s, json_item_at(row, "/duration").place);
    record_set_number(record, "summed_power_w", summed_w, place);
    record_set_number(record, "reported_power_w", json_item_number(row, "/gpu_power"), place);
    Fact *mean = record_set_number(record, "mean_power_w", summed_w / gpus, place);
    if (mean)
        mean->note = intern(pue > 1 ? "gpu_energy, without the PUE in it, over the duration and the GPUs"
                                    : "gpu_energy over the duration and the GPUs");
}

/* Older versions print the last reading as gpu_power, and newer ones the mean. */
static void note_evidence(Reading *reading, Record *record) {
    gboolean ties = proof_agree(record_number(record, "reported_power_w", NAN),
                                record_number(record, "summed_power_w", NAN), SAME_POWER_SHARE);
    proof_note(reading, ties ? EVIDENCE_TIES : EVIDENCE_LEFT_OVER, record, record->place, "%s",
               ties ? "gpu_power agrees with gpu_energy over the duration."
                    : "gpu_power may be the last reading alone, so the power comes from gpu_energy.");
    record_remove(record, "reported_power_w");
    if (record_fact(record, "device_names"))
        proof_note(reading, EVIDENCE_DOUBT, record, record->place, "The energy is that of more than one kind of GPU.")
            ->advice = intern("To settle it, give the run 'gpu_w' in briefing.yaml.");
}

static void read_emissions(Input *input, Reading *reading) {
    g_autoptr(GHashTable) by_run = g_hash_table_new(NULL, NULL);
    Runs runs = {reading, by_run};
    if (!json_items_each(input, reading, read_row, &runs))
        row_items_each(input, reading, &layout, &runs);
    for (guint i = 0; i < reading->records->len; i++)
        note_evidence(reading, reading->records->pdata[i]);
    if (!reading->records->len)
        reading->reason =
            "It is CodeCarbon's output, but no row has a GPU's energy. Run CodeCarbon 2 or later where it "
            "can see the GPUs, or log their power with nvidia-smi.";
}

const Reader codecarbon_reader = {"codecarbon", "CodeCarbon emissions", probe, read_emissions};
