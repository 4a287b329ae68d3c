#include "ingest/tables/prices/sellers.h"

#include "base/text.h"
#include "ingest/tables/measure.h"

static const char *const names[] = {
    "AWS",      "Azure",      "GCP",        "Lambda",     "RunPod",     "Nebius",     "OCI",          "IBM",
    "Cudo",     "Paperspace", "Vast",       "Fluidstack", "SCP",        "Hyperbolic", "DigitalOcean", "CoreWeave",
    "Crusoe",   "Hyperstack", "DataCrunch", "Verda",      "TensorDock", "TensorWave", "Vultr",        "Scaleway",
    "OVHcloud", "Hetzner",    "Modal",      "Replicate",  "Baseten",    "Jarvislabs", "Linode"};

const char *sellers_find(const char *text) {
    Words words;
    words_split(text, &words);
    const char *found = NULL;
    for (guint i = 0; i < words.count; i++) {
        for (guint k = 0; k < G_N_ELEMENTS(names); k++) {
            if (g_ascii_strcasecmp(words.at[i].text, names[k]) != 0)
                continue;
            if (found && found != names[k])
                return NULL;
            found = names[k];
        }
    }
    return intern(found);
}
