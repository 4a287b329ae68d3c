/* A Hugging Face config.json: the shape of a model, from which its sizes are counted. */
#include "base/text.h"
#include "ingest/logs/config_keys.h"
#include "ingest/logs/config_layers.h"
#include "ingest/logs/config_towers.h"
#include "ingest/logs/fields.h"
#include "ingest/logs/model_shape.h"
#include "ingest/logs/settings.h"
#include "ingest/proof/proof.h"

#include <string.h>

#define WITH_BIASES "gpt2 gpt_neo gpt_neox gpt_bigcode opt bloom phi starcoder2 bert roberta xglm"
#define NOT_GATED                                                                                                      \
    WITH_BIASES " gptj codegen falcon RefinedWeb RefinedWebModel mpt nemotron nemotron_h persimmon apertus arcee "     \
                "biogpt jais2 nanochat camembert xlm-roberta megatron-bert xlm-roberta-xl roberta-prelayernorm "       \
                "bert-generation data2vec-text"
#define GATED "llama mistral chatglm grok-1 dbrx modernbert bitnet kimi_linear step3p5 step3p7 cohere"
#define TIED_BY_DEFAULT                                                                                                \
    "gpt2 gpt_neo gpt_bigcode opt bloom falcon mpt starcoder2 bert roberta xglm "                                      \
    "cohere cohere2 smollm3 minicpm minicpm3 lfm2 lfm2_moe"
#define OTHER_DESIGNS "jetmoe moshi"
#define WITH_POSITIONS "gpt2 gpt_neo gpt_bigcode opt bert roberta"

#define MOST_UNCOUNTED_SHARE 0.05

#define ADVICE                                                                                                         \
    "To settle it, give the model under 'models' in briefing.yaml, with its 'config' and its published 'params' and "  \
    "'active_params'."

/* Each is the sign of a design whose weights are not counted here. */
static const Setting other_designs[] = {
    {"is_encoder_decoder"},
    {"state_size"},
    {"altup_num_inputs"},
    {0},
};

static void choose(Record *shape, const char *key, gboolean truth, const char *from) {
    record_set_text(shape, key, truth ? "yes" : "no", record_place(shape, from));
}

static void set_size(Record *shape, const char *key, double size, const char *from) {
    record_set_number(shape, key, size, record_place(shape, from));
}

/* A language model within another is saved with only what differs from its family's defaults. */
static void add_defaults(Record *shape, const char *type) {
    static const char *const keys[] = {"layers", "hidden", "heads", "kv_heads", "head_dim", "ffn", "vocab"};
    static const struct {
        const char *type;
        double sizes[G_N_ELEMENTS(keys)];
    } families[] = {
        {"llama", {32, 4096, 32, NAN, NAN, 11008, 32000}},    {"mistral", {32, 4096, 32, 8, NAN, 14336, 32000}},
        {"gemma", {28, 3072, 16, 16, 256, 24576, 256000}},    {"gemma2", {26, 2304, 8, 4, 256, 9216, 256000}},
        {"gemma3_text", {26, 2304, 8, 4, 256, 9216, 262208}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(families); i++)
        for (gsize k = 0; text_is(type, families[i].type) && k < G_N_ELEMENTS(keys); k++)
            if (!record_fact(shape, keys[k]))
                fact_infer(record_set_number(shape, keys[k], families[i].sizes[k], shape->place),
                           "its family's default");
}

/* An activation's name does not always say whether the feed-forward has a gate. Returns FALSE for a guess. */
static gboolean choose_gating(Record *shape, json_object *config, const char *type) {
    const char *named = record_text(shape, "activation");
    g_autofree char *activation = named ? g_ascii_strdown(named, -1) : NULL;
    gboolean is_plain = text_among(type, NOT_GATED);
    gboolean is_gated = text_among(type, GATED) || strstr(type, "gemma") || strstr(type, "qwen") ||
                        strstr(type, "lfm2") || strstr(type, "deepseek") ||
                        (activation && (text_among(activation, "silu swish") || strstr(activation, "glu")));
    gboolean is_like_llama = json_object_object_get(config, "rms_norm_eps") && !text_is(activation, "relu2");
    choose(shape, "gated", !is_plain && (is_gated || is_like_llama), "activation");
    if (!is_plain && !is_gated)
        fact_infer(record_fact(shape, "gated"), "from the activation and the norm, for a family that is not known");
    return is_plain || is_gated;
}

/* What a family of models does without saying so. */
static void add_family_habits(Record *shape, const char *type) {
    gboolean is_plain = text_among(type, NOT_GATED);
    if (text_is(type, "qwen3_next") || g_str_has_prefix(type, "qwen3_5"))
        choose(shape, "output_gate", TRUE, "model_type");
    if (!record_fact(shape, "tied"))
        choose(shape, "tied", text_among(type, TIED_BY_DEFAULT) || strstr(type, "gemma"), "model_type");
    if (!record_fact(shape, "ffn") && is_plain)
        set_size(shape, "ffn", record_number(shape, "expansion_ratio", 4) * record_number(shape, "hidden", NAN),
                 "hidden");
    if (text_is(type, "qwen"))
        set_size(shape, "ffn", record_number(shape, "ffn", NAN) / 2, "ffn");
    if (settings_is_on(shape, "multi_query") && !settings_is_on(shape, "new_decoder_architecture"))
        set_size(shape, "kv_heads", 1, "multi_query");
    if (text_among(type, WITH_POSITIONS))
        set_size(shape, "positions", record_number(shape, "max_position_embeddings", NAN), "max_position_embeddings");
    if (text_among(type, "qwen qwen2 qwen2_moe qwen2_vl qwen2_5_vl"))
        choose(shape, "qkv_bias", TRUE, "model_type");
    choose(shape, "all_bias", text_among(type, WITH_BIASES), "model_type");
    choose(shape, "qk_norm", g_str_has_prefix(type, "qwen3"), "model_type");
}

/* Where the dense layers' width has a name of its own, the usual name is the experts'. */
static void add_experts(Record *shape, const char *type) {
    if (record_fact(shape, "intermediate_size_mlp")) {
        if (!record_fact(shape, "expert_ffn"))
            set_size(shape, "expert_ffn", record_number(shape, "ffn", NAN), "ffn");
        set_size(shape, "ffn", record_number(shape, "intermediate_size_mlp", NAN), "intermediate_size_mlp");
    }
    if (g_str_has_prefix(type, "llama4"))
        set_size(shape, "shared", 1, "model_type");
    if (record_fact(shape, "is_moe") && !settings_is_on(shape, "is_moe"))
        record_remove(shape, "experts");
    double width = record_number(shape, "expert_ffn", record_number(shape, "ffn", NAN));
    if (!record_fact(shape, "shared_ffn"))
        set_size(shape, "shared_ffn", record_number(shape, "shared", 0) * width, "shared");
}

/* A model that also sees or hears keeps its language model in a member of its own. */
static json_object *find_language_model(json_object *root, const char **pointer) {
    static const char *const names[] = {"/text_config", "/llm_config", "/language_config"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        json_object *inner = json_object_object_get(root, names[i] + 1);
        *pointer = names[i];
        if (json_object_is_type(inner, json_type_object))
            return inner;
    }
    *pointer = "";
    return root;
}

static const char *sign_of_other_design(json_object *config, Input *input) {
    g_autoptr(Record) signs = settings_new();
    settings_take_json(signs, other_designs, config, input, "");
    for (const Setting *sign = other_designs; sign->name; sign++)
        if (settings_is_on(signs, sign->name))
            return sign->name;
    return NULL;
}

static void note_unknown_members(Reading *reading, Record *model, json_object *config) {
    g_autoptr(GPtrArray) names = config_unknown_members(config);
    g_ptr_array_set_size(names, MIN((gint)names->len, 6));
    g_autofree char *list = text_list(names, "and");
    if (names->len == 0)
        proof_note(reading, EVIDENCE_LEFT_OVER, model, model->place,
                   "None of the members that were not read names a size or a kind of layer.");
    else
        proof_note(reading, EVIDENCE_DOUBT, model, model->place,
                   "The model's size is counted from %s without its %s, which could change the count.", reading->file,
                   list)
            ->advice = ADVICE;
}

static void note_towers(Reading *reading, Record *model, json_object *root, const json_object *config) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    double share = config_count_towers(root, config, names) / record_number(model, "params", NAN);
    if (names->len == 0)
        return;
    g_ptr_array_set_size(names, MIN((gint)names->len, 6));
    g_autofree char *list = text_list(names, "and");
    g_autofree char *more = format_fixed(100 * share, share < 0.01 ? 1 : 0);
    gboolean is_large = share > MOST_UNCOUNTED_SHARE;
    proof_note(reading, is_large ? EVIDENCE_DOUBT : EVIDENCE_LEFT_OVER, model, model->place,
               "Only the language model of %s is counted. The layers in its %s would add about %s%%.", reading->file,
               list, more)
        ->advice = is_large ? ADVICE : NULL;
}

static void read_config(Input *input, Reading *reading) {
    json_object *root = input_json(input);
    if (!json_object_is_type(root, json_type_object)) {
        reading->reason = "It starts like a model's config.json, but is not whole JSON. Download it again.";
        return;
    }
    const char *pointer = NULL;
    json_object *config = find_language_model(root, &pointer);
    g_autoptr(Record) shape = settings_new();
    settings_take_json(shape, config_members, config, input, pointer);
    settings_take_json(shape, config_members, json_object_object_get(config, "attn_config"), input, "/attn_config");
    settings_take_json(shape, config_members, json_object_object_get(config, "ffn_config"), input, "/ffn_config");
    settings_take_json(shape,
                       (const Setting[]){{"vocab_size", "vocab"}, {"tie_word_embeddings", "tied"}, {"model_type"}, {0}},
                       root, input, "");
    if (!record_fact(shape, "model_type") && !record_fact(shape, "layers"))
        return;
    shape->place = record_place(shape, record_fact(shape, "layers") ? "layers" : "model_type");
    const char *type = record_text(shape, "model_type") ? record_text(shape, "model_type") : "unknown";
    if (config != root)
        add_defaults(shape, type);
    gboolean is_gating_known = choose_gating(shape, config, type);
    add_family_habits(shape, type);
    add_experts(shape, type);
    const char *uncounted = text_among(type, OTHER_DESIGNS) ? type : sign_of_other_design(config, input);
    uncounted = uncounted ? uncounted : config_count_layers(shape, config, type);
    g_autoptr(Record) model = record_new("model", shape->place, BASIS_STATED);
    if (uncounted)
        reading->reason = text_intern("It describes a model with layers whose size cannot be counted from it (%s). "
                                      "Give the model's 'params' and 'active_params' in briefing.yaml.",
                                      uncounted);
    else if (!shape_describe(shape, model, ""))
        reading->reason = "It is a model's config.json, but lacks its layers, hidden size, heads, feed-forward size, "
                          "vocabulary or experts per token. Give the model's shape or 'params' in briefing.yaml.";
    if (reading->reason)
        return;
    const char *name = record_text(shape, "name");
    g_autofree char *last_part = name ? g_path_get_basename(name) : NULL;
    if (last_part && g_ascii_isalnum(last_part[0]))
        record_set_text(model, "name", last_part, record_place(shape, "name"));
    note_unknown_members(reading, model, config);
    note_towers(reading, model, root, config);
    if (!is_gating_known)
        proof_note(reading, EVIDENCE_DOUBT, model, record_place(shape, "gated"),
                   "%s does not say whether the feed-forward of a '%s' model is gated, which adds half to its weights. "
                   "It is taken as %s.",
                   reading->file, type, settings_is_on(shape, "gated") ? "gated" : "not gated")
            ->advice = ADVICE;
    g_ptr_array_add(reading->records, g_steal_pointer(&model));
}

static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    if (!sample->is_start || text[strspn(text, " \t\r\n")] != '{')
        return PROBE_NO;
    gboolean has_shape = strstr(text, "\"num_hidden_layers\"") || strstr(text, "\"n_layer") ||
                         strstr(text, "\"num_layers\"") || strstr(text, "\"text_config\"") ||
                         strstr(text, "\"layers_block_type\"");
    gboolean has_family = strstr(text, "\"model_type\"") || strstr(text, "\"architectures\"");
    return has_shape && (has_family || strstr(text, "\"num_attention_heads\"")) ? PROBE_LIKELY : PROBE_NO;
}

const Reader hf_config_reader = {"hf-config", "Hugging Face config.json", probe, read_config};
