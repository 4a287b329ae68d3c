#include "ingest/serving/aiperf_telemetry.h"

#include "base/text.h"

#include <math.h>

#define AT_WORK_PERCENT 10

typedef struct {
    const char *name; /* of the GPUs at work; "" if they differ */
    double count;
    double sum_w;
} Fleet;

/* Schema 1.5 put the vendor in front of each metric's name. */
static double mean_of(JsonItem gpu, const char *names) {
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    double mean = NAN;
    for (char **name = each; *name && isnan(mean); name++)
        mean = json_item_number(gpu, text_intern("/metrics/%s/avg", *name));
    return mean;
}

static void add_gpus(Fleet *fleet, json_object *gpus) {
    if (!json_object_is_type(gpus, json_type_object))
        return;
    json_object_iter member;
    json_object_object_foreachC(gpus, member) {
        JsonItem gpu = {member.val};
        const char *name = json_item_text(gpu, "/gpu_name");
        if (!(mean_of(gpu, "nvidia_gpu_utilization gpu_utilization amd_gfx_activity") >= AT_WORK_PERCENT))
            continue;
        fleet->name = fleet->count == 0 || text_is(name, fleet->name) ? name : "";
        fleet->count++;
        fleet->sum_w += mean_of(gpu, "nvidia_power_usage gpu_power_usage amd_power");
    }
}

void aiperf_telemetry_take(Record *draft, JsonItem export) {
    JsonItem endpoints = json_item_at(export, "/telemetry_data/endpoints");
    if (!json_object_is_type(endpoints.object, json_type_object))
        return;
    Fleet fleet = {0};
    json_object_iter endpoint;
    json_object_object_foreachC(endpoints.object, endpoint) {
        add_gpus(&fleet, json_object_object_get(endpoint.val, "gpus"));
    }
    if (!fleet.name || !*fleet.name)
        return;
    const char *note = "from the GPUs that were at work in the export's telemetry";
    draft_infer(draft, "device_name", value_text(fleet.name), endpoints.place, note);
    draft_infer(draft, "gpu_w", value_number(fleet.sum_w / fleet.count), endpoints.place, note);
    /* Two collectors may watch one GPU, and then nothing says how many there are. */
    if (json_object_object_length(endpoints.object) == 1)
        draft_infer(draft, "gpus", value_number(fleet.count), endpoints.place, note);
}
