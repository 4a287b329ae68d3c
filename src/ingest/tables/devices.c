/* Only well-known families are looked for, since a part number can look like any other name. */
#include "ingest/tables/devices.h"

#include "base/text.h"
#include "ingest/tables/measure.h"
#include "ingest/tables/sizes.h"

#include <string.h>

#define ALPHANUMERIC G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS
#define MOST_WORDS_IN_NAME 9
#define MOST_MODEL_DIGITS 5

static const char families[] =
    "gb10 a10 a10g a30 a40 a100 a800 h20 h100 h200 h800 gh200 b100 b200 b300 gb200 gb300 l4 l20 "
    "l40 l40s t4 v100 mi210 mi250 mi250x mi300a mi300x mi325x mi350x mi355x gaudi2 gaudi3 "
    "mi100 mi350p mi455x p100 v100s trainium2 trainium3 v5e v5p v6e v7x";
static const char forms[] =
    "sxm sxm2 sxm4 sxm5 sxm6 pcie nvl nvl72 oam 16gb 32gb 40gb 80gb 94gb 96gb 141gb 144gb 180gb";

/* The length of the word at `at` if it is among `words`, or is one of them with a plural s; else 0. */
static gsize word_among(const char *at, const char *words) {
    char word[16] = "";
    gsize length = strspn(at, ALPHANUMERIC);
    if (!length || length >= sizeof word)
        return 0;
    for (gsize i = 0; i < length; i++)
        word[i] = g_ascii_tolower(at[i]);
    if (!text_among(word, words) && at[length - 1] == 's')
        word[length - 1] = '\0';
    return text_among(word, words) ? length : 0;
}

/* Past "8x", "8 × NVIDIA" or "8-GPU HGX", where one starts at `at`. Otherwise `at` itself. */
static const char *skip_count(const char *at, guint *count) {
    gsize digits = strspn(at, G_CSET_DIGITS);
    const char *next = at + digits + strspn(at + digits, " -");
    gsize sign = g_str_has_prefix(next, "×") ? strlen("×") : strspn(next, "xX") == 1 ? 1 : word_among(next, "gpu");
    *count = digits && digits < 7 && sign ? g_ascii_strtoull(at, NULL, 10) : 0;
    if (!*count)
        return at;
    for (gsize length = sign; length; length = word_among(next, "nvidia amd intel instinct tesla hgx tpu"))
        next += length + strspn(next + length, " ");
    return next;
}

static Mention mention_at(const char *at) {
    Mention mention = {.start = at};
    const char *name = skip_count(at, &mention.count);
    gsize length = word_among(name, families);
    if (!length)
        return (Mention){0};
    mention.end = name + length;
    while (*mention.end && strchr(" -_", *mention.end) && word_among(mention.end + 1, forms))
        mention.end += 1 + word_among(mention.end + 1, forms);
    mention.name = text_intern("%.*s", (int)(mention.end - name) - (mention.end[-1] == 's' && length > 4), name);
    return mention;
}

/* "8 GPUs" or "8-GPU" away from the name, or a system whose name tells. */
static guint count_elsewhere(const char *text) {
    Words words;
    words_split(text, &words);
    for (guint i = 0; i + 1 < words.count; i++) {
        const char *word = words.at[i].text;
        if (text_among(words.at[i + 1].text, "gpu gpus") && strlen(word) < 7 && !word[strspn(word, "0123456789x")])
            return g_ascii_strtoull(word, NULL, 10);
    }
    return words_find(text, "nvl72") ? MOST_GPUS_IN_RACK : 0;
}

Mention devices_find(const char *text) {
    Mention found = {0};
    gboolean is_alone = TRUE;
    for (const char *at = text; *at;) {
        Mention next = mention_at(at);
        if (next.name && found.name)
            is_alone &= g_ascii_strncasecmp(next.name, found.name, strspn(found.name, ALPHANUMERIC)) == 0;
        if (next.name && (!found.name || (next.count && !found.count)))
            found = next;
        at = next.name ? next.end : at + MAX(strspn(at, ALPHANUMERIC), 1);
    }
    found.is_alone = is_alone;
    if (found.name && !found.count)
        found.count = count_elsewhere(text);
    return found;
}

/* Digits in these do not make a model number. */
static gboolean is_technology(const char *word) {
    g_autofree char *stem = g_strndup(word, strcspn(word, G_CSET_DIGITS));
    return text_among(word, "x16 x86") || g_str_has_suffix(word, "nm") ||
           text_among(stem,
                      "fp bf tf int nvfp mxfp float bfloat hbm gddr ddr lpddr gen pcie sxm nvme sda sdb loop "
                      "eth cuda table figure fig page step sheet chapter section annex appendix version rev per up");
}

gboolean devices_is_name(const char *text) {
    Words words;
    words_split(text, &words);
    if (!words.count || words.count > MOST_WORDS_IN_NAME || strpbrk(text, ":=<>{}|;?") || strstr(text, ", ") ||
        text_among(words.at[0].text, "appendix annex chapter"))
        return FALSE;
    if (devices_find(text).name)
        return !words_find(text, "vs versus than is are for to on of");
    for (guint i = 0; i < words.count && !words_find(text, "vs versus than is are for to on of the"); i++) {
        const char *word = words.at[i].text, *before = i ? words.at[i - 1].text : "";
        gboolean is_amount = strspn(word, G_CSET_DIGITS) > MOST_MODEL_DIGITS ||
                             (i + 1 < words.count && measure_of(words.at[i + 1].text).dimension);
        if (g_ascii_isalpha(*word)
                ? strpbrk(word, G_CSET_DIGITS) && !is_technology(word)
                : g_ascii_isdigit(*word) && !is_amount && !is_technology(word) && g_ascii_isalpha(*before) &&
                      !is_technology(before) && !measure_of(before).dimension &&
                      !measure_of(word + strspn(word, G_CSET_DIGITS)).dimension)
            return TRUE;
    }
    return FALSE;
}

const char *devices_precision(const char *text) {
    static const char *const names[][2] = {{"fp4", "fp4 nvfp4 mxfp4"}, {"fp8", "fp8 mxfp8 float8 e4m3"},
                                           {"bf16", "bf16 bfloat16"},  {"fp16", "fp16 float16 half"},
                                           {"tf32", "tf32"},           {"fp32", "fp32 float32"}};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        if (words_find(text, names[i][1]))
            return names[i][0];
    return NULL;
}
