/* Finds the device's name, and the signs of LoRA. */
#include "ingest/logs/job_signs.h"

#include "ingest/logs/fields.h"

#include <string.h>

#define LIST_MARK " (UUID: GPU-"
#define SCREEN_MARK "|   0  NVIDIA "
/* Adapters are a small part of a model. Where more is trained, some layers are frozen. */
#define MOST_TRAINED_SHARE 0.1

const char *const job_sign_marks[] = {LIST_MARK,        SCREEN_MARK,          "rainable p", "Fine-tuning method",
                                      "Adding lora to", "peft.lora.LoRA",     "peft_type",  "finetuning_type",
                                      "LoRAFinetune",   "only_optimize_lora", NULL};

static void take_device(Record *settings, const char *text, Place place, guint earlier_jobs_end) {
    const char *name = strstr(text, LIST_MARK) ? field_text(text, "GPU 0:", LIST_MARK) : NULL;
    if (strstr(text, SCREEN_MARK))
        name = field_text(text, "|   0 ", "  ");
    const Fact *known = name ? record_fact(settings, "device_name") : NULL;
    if (name && !strstr(name, "...") && (!known || known->place.line <= earlier_jobs_end))
        record_set_text(settings, "device_name", name, place);
}

/* As PEFT, Megatron-Bridge, NeMo AutoModel and Unsloth print it. */
static double trained_share(const char *text) {
    double share = field_number(text, "trainable params") / field_number(text, "all params");
    share = field_either(share, field_number(text, "Trainable percentage") / 100);
    share = field_either(share, field_number(text, "Trainable parameters percentage") / 100);
    double trained = NAN;
    const char *end = field_scan(field_after(text, "Trainable parameters"), &trained);
    if (end && (*end == '/' || g_str_has_prefix(end, " of ")))
        share = trained / field_number(end, *end == '/' ? "/" : " of ");
    return share;
}

static gboolean names_lora(const char *text, const char *label) {
    const char *value = field_after(text, label);
    value = value && g_str_has_prefix(value, "<PeftType.") ? value + strlen("<PeftType.") : value;
    return value && (g_ascii_strncasecmp(value, "lora", 4) == 0 || g_ascii_strncasecmp(value, "dora", 4) == 0);
}

void job_signs_take(Record *settings, const char *text, Place place, guint earlier_jobs_end) {
    take_device(settings, text, place, earlier_jobs_end);
    double share = strstr(text, "rainable p") ? trained_share(text) : NAN;
    if ((share > 0 && share < MOST_TRAINED_SHARE) || names_lora(text, "Fine-tuning method") ||
        names_lora(text, "peft_type") || names_lora(text, "finetuning_type") || strstr(text, "Adding lora to") ||
        strstr(text, "peft.lora.LoRA") || strstr(text, "LoRAFinetune") || strstr(text, "--only_optimize_lora"))
        record_set_text(settings, "mode", "lora", place);
    else if (share > 0.99 && record_fact(settings, "mode") && record_place(settings, "mode").line <= earlier_jobs_end)
        record_set_text(settings, "mode", "training", place);
}
