/* Finds a GPU's name and count in a cell of a price list. */
#include "ingest/tables/prices/gpu_name.h"

#include "base/text.h"

#include <string.h>

#define LONGEST_TEXT 200
#define GAP "[ _-]?"
#define FAMILY                                                                                                         \
    "gh200|gb[23]00|gb10|[hb][1238]00|h20|a[18]00|a10g?|a16|a30|a40|l40s?|l20|l4|t4g?|v100s?|p100|p40|k80|m60|"        \
    "[amp][2-6][05]00|mi[0-9]{2,3}[ax]?|(?:gaudi|trainium|inferentia) ?[1-3]?|trillium|tpu" GAP "v[2-7][a-z]*|v5[ep]|" \
    "v6e|radeon pro v[0-9]+|(?:(?:rtx|gtx|quadro|pro)" GAP ")+[ap]?[0-9]{3,4}(?:" GAP "(?:ti|super|ada))*|"            \
    "[1-5]0[6-9]0(?: ?(?:ti|super))*|[4-6]000" GAP "(?:ada|pro)"
#define DETAIL "(?:[ _(:-]*(?:sxm[2-6]?|pcie|nvlink|nvl(?:72)?|hgx|oam|[0-9]{2,3} ?g(?:i?b)?)(?![a-z0-9])\\)?)*"
#define MAKERS "nvidia|amd|intel|aws|google|tesla|instinct|geforce|hgx|dgx|gpus?"

/* "8x" and "8 GPUs", but not "30xCPU", "4xlarge" or "2x 3.8 TB". */
#define COUNT_BEFORE                                                                                                   \
    "(?<![a-z0-9])(?<![0-9][./])(?<n>[0-9]{1,3}) ?(?:[x×*](?!large| ?v?cpu| ?core| ?xeon| ?epyc| ?intel x| ?amd e| "  \
    "?[0-9.]+ ?(?:tb|gbe|gbps))|-?gpus?(?![a-z]))"
/* "x8", but not "PCIe x16" or "MI300X 192". */
#define COUNT_AFTER "(?<!pcie )(?<!gen[0-9] )(?<![a-z0-9])[x×] ?(?<n>[0-9]{1,2})(?![a-z0-9.]| ?g)"
#define COUNT_AFTER_COLON "(?:[0-9]|gb|sxm|nvl|pcie|[0-9][sgx]):(?<n>[0-9]{1,2})(?![a-z0-9.])"
/* "BM.GPU.H100.8" and "8H100.80S". */
#define COUNT_IN_TYPE "^[bv]m\\.gpu\\..+\\.(?<n>[1-8])$|^(?<n>[1248])[abhlv][0-9]{2,4}s?\\."

struct GpuNames {
    GRegex *name, *count, *part, *lead;
    GHashTable *answers;
};

static GRegex *compile(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_DUPNAMES, 0, NULL);
}

GpuNames *gpu_names_new(void) {
    GpuNames *names = g_new(GpuNames, 1);
    /* "t4g.small" is an instance type with no GPU, and "2080 GB" is a size. */
    names->name = compile("(?:(?<![a-z0-9$])(?<![0-9][.,])|(?<=[0-9]x)|(?<=^[1248])(?=[a-z])|(?<=cost)|(?<=price))"
                          "(?<family>" FAMILY ")(?=x[0-9]|sxm|pcie|nvl|[^a-z0-9]|$)"
                          "(?!\\.[a-z]|(?<=[^a-z ][0-9]{3}| [0-9]{4})(?<!rtx [0-9]{4}) ?[gmt]i?b)" DETAIL);
    names->count = compile(COUNT_BEFORE "|" COUNT_AFTER "|" COUNT_AFTER_COLON "|" COUNT_IN_TYPE);
    names->part =
        compile("(?<![a-z0-9])(?:1/[0-9]{1,2}(?![0-9])|0\\.[0-9]+ ?(?:[x×]|gpu)|:0\\.[0-9]|[½¼⅛]|mig(?![a-z])|"
                "fractional|[1-7]g\\.[0-9]+gb)");
    names->lead = compile("^(?:[0-9]+ ?[x×*]|" MAKERS "|[ _-])*$");
    names->answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return names;
}

void gpu_names_free(GpuNames *names) {
    g_regex_unref(names->name);
    g_regex_unref(names->count);
    g_regex_unref(names->part);
    g_regex_unref(names->lead);
    g_hash_table_unref(names->answers);
    g_free(names);
}

static const char *family_in(const GMatchInfo *match) {
    g_autofree char *typed = g_match_info_fetch_named(match, "family");
    g_autoptr(GString) family = g_string_new(NULL);
    for (const char *at = typed; *at; at++)
        if (g_ascii_isalnum(*at))
            g_string_append_c(family, g_ascii_tolower(*at));
    return intern(family->str);
}

static guint count_in(const GpuNames *names, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *digits =
        g_regex_match(names->count, text, 0, &match) ? g_match_info_fetch_named(match, "n") : NULL;
    return digits ? (guint)g_ascii_strtoull(digits, NULL, 10) : 0;
}

static GpuName search(const GpuNames *names, const char *text) {
    GpuName found = {.is_part = g_regex_match(names->part, text, 0, NULL), .count = count_in(names, text)};
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0, end = 0;
    if (!g_regex_match(names->name, text, 0, &match) || !g_match_info_fetch_pos(match, 0, &start, &end))
        return found;
    g_autofree char *before = g_strndup(text, start);
    g_autofree char *name = g_strndup(text + start, end - start);
    if (!strchr(name, '(') != !strchr(name, ')'))
        g_strdelimit(name, "()", ' ');
    g_autofree char *tidy = text_squeeze(g_strdelimit(name, ":", ' '));
    found.name = intern(tidy);
    found.family = family_in(match);
    found.start = start;
    found.end = end;
    found.leads = g_regex_match(names->lead, before, 0, NULL);
    /* One in brackets after it is a remark, such as what it replaces. */
    const char *remark = strchr(text + end, '(');
    for (int other = 0; g_match_info_next(match, NULL) && g_match_info_fetch_pos(match, 0, &other, NULL);)
        found.is_several |= family_in(match) != found.family && (!remark || text + other < remark);
    if (!found.count && text[end] == 'x')
        found.count = (guint)g_ascii_strtoull(text + end + 1, NULL, 10);
    return found;
}

GpuName gpu_names_find(GpuNames *names, const char *text) {
    if (!*text || strlen(text) > LONGEST_TEXT)
        return (GpuName){0};
    const GpuName *known = g_hash_table_lookup(names->answers, text);
    if (known)
        return *known;
    GpuName found = search(names, text);
    g_hash_table_insert(names->answers, g_strdup(text), g_memdup2(&found, sizeof found));
    return found;
}
