#include "ingest/tables/specs/label.h"

#include "base/text.h"

#include <string.h>

static const struct {
    const char *key, *words;
} precisions[] = {{"dense_bf16_tflops", "bf16 bfloat16"},
                  {"dense_fp16_tflops", "fp16 float16"},
                  {"dense_tf32_tflops", "tf32"},
                  {"dense_fp8_tflops", "fp8 float8 mxfp8 cfp8"},
                  {"dense_fp4_tflops", "fp4 nvfp4 mxfp4"}};

static const char OTHER_FORMATS[] = "fp64 fp32 fp6 mxfp6 int32 int16 int8 int4";
static const char QUALIFIERS[] = "peak theoretical max maximum total typical rated per gpu chip board card device "
                                 "accelerator module oam of the and or with s sec second";
static const char OF_PEAKS[] =
    "tensor core cores matrix mfma mme mxu performance perf compute throughput rate flop flops "
    "precision half mixed eight four bit dense sparse sparsity structured structural "
    "without ai ocp e4m3 e5m2 microscaling accumulate accumulation accum acc fp6 mxfp6";
static const char MEMORIES[] = "memory vram hbm hbm2 hbm2e hbm3 hbm3e hbm4 gddr6 gddr7 framebuffer";
static const char OF_MEMORIES[] =
    "size capacity main global dedicated standard config onboard on byte bytes bandwidth bw";
static const char OF_POWER[] = "power consumption requirement requirements thermal design graphics spec tdp tbp tgp";
static const char NOT_A_RATING[] = "vector non cpu host measured achieved used free idle speedup ratio unidirectional";

/* The FP32 of "with FP32 accumulate" and of "mixed precision (FP16/FP32)". */
static gboolean is_accumulator(const Words *words, guint index) {
    return (index + 1 < words->count && g_str_has_prefix(words->at[index + 1].text, "acc")) ||
           (text_is(words->at[index].text, "fp32") && text_is(words->at[0].text, "mixed"));
}

static gboolean names_among(const Words *words, const char *formats) {
    for (guint i = 0; i < words->count; i++)
        if (text_among(words->at[i].text, formats) && !is_accumulator(words, i))
            return TRUE;
    return FALSE;
}

gboolean spec_label_names(const char *text, const char *key) {
    Words words;
    words_split(text, &words);
    for (guint i = 0; i < G_N_ELEMENTS(precisions); i++)
        if (text_is(precisions[i].key, key))
            return names_among(&words, precisions[i].words);
    return FALSE;
}

guint spec_label_peaks(const char *text, const char *keys[SPEC_MOST_PEAKS]) {
    Words words;
    words_split(text, &words);
    guint count = 0, named = 0;
    for (guint i = 0; i < words.count; i++) {
        for (guint k = 0; k < G_N_ELEMENTS(precisions); k++) {
            if (named & 1U << k || !text_among(words.at[i].text, precisions[k].words) || is_accumulator(&words, i))
                continue;
            named |= 1U << k;
            keys[count++] = precisions[k].key;
        }
    }
    return count;
}

static const char *first_precision(const Words *words) {
    for (guint i = 0; i < G_N_ELEMENTS(precisions); i++)
        if (names_among(words, precisions[i].words))
            return precisions[i].key;
    return NULL;
}

gboolean spec_label_has_format(const char *text) {
    Words words;
    words_split(text, &words);
    return first_precision(&words) || names_among(&words, OTHER_FORMATS);
}

gboolean spec_label_is_matrix(const char *text) {
    return words_find(text, "tensor matrix mfma mme mxu") && !words_find(text, "non");
}

gboolean spec_label_is_per_part(const char *text) {
    Words words;
    words_split(text, &words);
    for (guint i = 0; i + 1 < words.count; i++)
        if (text_is(words.at[i].text, "per") &&
            text_among(words.at[i + 1].text, "clock clk cycle cu sm core link lane pin stack w watt $ dollar usd"))
            return TRUE;
    return FALSE;
}

static gboolean is_precision(const char *word) {
    for (guint i = 0; i < G_N_ELEMENTS(precisions); i++)
        if (text_among(word, precisions[i].words))
            return TRUE;
    return FALSE;
}

/* Whether each word is a unit, a qualifier or among `own` or `more`. A remark in brackets may say anything. */
static gboolean is_made_of(const Words *words, const char *own, const char *more) {
    for (guint i = 0; i < words->count; i++) {
        const char *word = words->at[i].text;
        gboolean is_known = words->at[i].bracket || text_among(word, QUALIFIERS) || text_among(word, own) ||
                            (more ? text_among(word, more) : is_precision(word) || is_accumulator(words, i));
        if (!is_known && !measure_of(word).dimension)
            return FALSE;
    }
    return TRUE;
}

static const char *key_of(const Words *words) {
    if (first_precision(words))
        return !names_among(words, "fp64 fp32 int32 int16 int4") && is_made_of(words, OF_PEAKS, NULL)
                   ? first_precision(words)
                   : NULL;
    if (words->count > 1 && names_among(words, MEMORIES) && is_made_of(words, MEMORIES, OF_MEMORIES))
        return names_among(words, "bandwidth bw") ? "memory_bw_gb_s"
               : names_among(words, "peak max")   ? NULL
                                                  : "memory_gb";
    if (words->count > 1 && names_among(words, "bandwidth bw") && is_made_of(words, "bandwidth bw", ""))
        return "memory_bw_gb_s";
    return names_among(words, "power tdp tbp tgp") && is_made_of(words, OF_POWER, "") ? "tdp_w" : NULL;
}

/* Databases run words together: "MemoryBandwidth_GBs", "TFLOPS16". */
static void split_glued(const char *text, Words *words) {
    g_autoptr(GString) spaced = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (at > text && g_ascii_islower(at[-1]) && g_ascii_isupper(*at) && g_ascii_islower(at[1]) &&
            !g_str_has_prefix(at, "Flop"))
            g_string_append_c(spaced, ' ');
        g_string_append_c(spaced, *at);
    }
    g_string_replace(spaced, "GBs", "GB/s", 0);
    g_string_replace(spaced, "_gbs", " GB/s", 0);
    g_string_replace(spaced, "_tbs", " TB/s", 0);
    g_string_replace(spaced, " and Type", "", 0);
    g_string_replace(spaced, "TFLOPS16", "TFLOPS FP16", 0);
    words_split(spaced->str, words);
}

Heading spec_label_read(const char *text) {
    Words words;
    split_glued(text, &words);
    const char *name = words.cut ? NULL : key_of(&words);
    if (!name || names_among(&words, NOT_A_RATING) || spec_label_is_per_part(text))
        return (Heading){0};
    const Key *key = vocabulary_key(TOPIC_SPECS, name);
    Measure said = measure_read(&words, 0);
    Measure measure = {said.dimension, said.factor,         said.binary,
                       said.period_s,  .scope = said.scope, .total = said.total};
    return measure_suits(&measure, key->unit) && !said.percent && !said.currency
               ? (Heading){.key = key,
                           .name = intern(name),
                           .implies = names_among(&words, "main") ||
                                              (text_is(name, "memory_bw_gb_s") && !names_among(&words, MEMORIES))
                                          ? "loose"
                                          : NULL,
                           .measure = measure}
               : (Heading){0};
}
