/* The model, precision, software and date of a serving result. */
#include "ingest/serving/setup.h"

#include "base/date.h"
#include "base/text.h"
#include "ingest/serving/draft.h"

#include <string.h>

typedef struct {
    const char *part;      /* of a quantisation's name; the first row that matches counts */
    const char *precision; /* of the arithmetic; NULL where only the weights are narrow */
    int weight_bits;       /* 0 where the precision settles it */
} Scheme;

static const Scheme schemes[] = {
    {"w4a16", NULL, 4}, {"w4a8", "fp8", 4}, {"w4afp8", "fp8", 4}, {"w8a16", NULL, 8}, {"fp4", "fp4", 0},
    {"fp8", "fp8", 0},  {"int8", NULL, 8},  {"w8a8", NULL, 8},    {"int4", NULL, 4},  {"awq", NULL, 4},
};

static const Scheme *find_scheme(const char *name) {
    g_autofree char *lower = g_ascii_strdown(name ? name : "", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(schemes); i++)
        if (strstr(lower, schemes[i].part))
            return &schemes[i];
    return NULL;
}

static const char *precision_of_dtype(const char *dtype) {
    if (text_among(dtype, "bfloat16 torch.bfloat16 bf16"))
        return "bf16";
    if (text_among(dtype, "float16 torch.float16 half fp16"))
        return "fp16";
    return text_among(dtype, "float32 torch.float32 fp32") ? "fp32" : NULL;
}

static void settle_precision(Record *draft) {
    const Scheme *stated = find_scheme(record_text(draft, "_quantization"));
    const Scheme *named = find_scheme(record_text(draft, "model_name"));
    if (stated) {
        Place place = record_place(draft, "_quantization");
        record_set_text(draft, "precision", stated->precision, place);
        if (stated->weight_bits)
            record_set_number(draft, "weight_bits", stated->weight_bits, place);
    } else if (named) {
        Place place = record_place(draft, "model_name");
        draft_infer(draft, "precision", value_text(named->precision), place, "from the model's name");
        if (named->weight_bits)
            draft_infer(draft, "weight_bits", value_number(named->weight_bits), place, "from the model's name");
    }
    const char *dtype = record_text(draft, "_dtype");
    if (record_fact(draft, "precision"))
        return;
    /* A server loads a quantised checkpoint as it is, whatever its dtype, and need not be told so. */
    Fact *fact = record_set_text(draft, "precision", precision_of_dtype(dtype), record_place(draft, "_dtype"));
    if (!stated && !text_is(dtype, record_text(draft, "_quantization")))
        fact_infer(fact, "from the dtype, which is that of the activations: the checkpoint's weights may be narrower");
}

/* A model given as a folder is named by that folder, or by its "models--OWNER--NAME" in a Hugging Face cache. */
static void settle_model(Record *draft) {
    Fact *fact = record_fact(draft, "model_name");
    if (!fact)
        return;
    const char *cached = strstr(fact->value.text, "models--");
    if (cached) {
        g_autofree char *folder = g_strndup(cached, strcspn(cached, "/"));
        g_autoptr(GString) name = g_string_new(folder + strlen("models--"));
        g_string_replace(name, "--", "/", 1);
        fact->value = value_text(name->str);
    } else if (strchr("/.~", fact->value.text[0])) {
        g_autofree char *name = g_path_get_basename(fact->value.text);
        fact->value = value_text(name);
    }
}

static const char *proper_name(const char *backend) {
    static const char *const names[][2] = {
        {"vllm", "vLLM"},
        {"sglang", "SGLang"},
        {"trt", "TensorRT-LLM"},
        {"dynamo-trt", "Dynamo TensorRT-LLM"},
        {"dynamo-trtllm", "Dynamo TensorRT-LLM"},
        {"dynamo-sglang", "Dynamo SGLang"},
        {"dynamo-vllm", "Dynamo vLLM"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (text_is(backend, names[i][0]))
            return names[i][1];
    return backend;
}

static void settle_software(Record *draft) {
    const char *backend = proper_name(record_text(draft, "_backend"));
    const char *version = record_text(draft, "_version");
    /* "openai" and "engine" name a way to reach the server, and not the server. */
    if (backend && !g_str_has_prefix(backend, "openai") && !text_among(backend, "engine runtime"))
        record_set_text(draft, "software", version ? text_intern("%s %s", backend, version) : backend,
                        record_place(draft, "_backend"));
}

/* From 20260428-094713 or 2026-04-28T09:47:13. */
static void settle_date(Record *draft) {
    Fact *fact = record_fact(draft, "date");
    if (!fact)
        return;
    g_autofree char *day = g_strndup(fact->value.text, strspn(fact->value.text, "0123456789") == 8 ? 8 : 10);
    int days = 0;
    if (g_str_is_ascii(day) && date_parse(day, DATE_ORDER_UNKNOWN, &days) == DATE_OK)
        fact->value = value_text(date_iso(days));
    else
        record_remove(draft, "date");
}

void setup_settle(Record *draft) {
    settle_model(draft);
    settle_precision(draft);
    settle_software(draft);
    settle_date(draft);
}
