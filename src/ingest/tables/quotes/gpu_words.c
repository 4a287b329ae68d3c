#include "ingest/tables/quotes/gpu_words.h"

#include "base/text.h"
#include "ingest/tables/devices.h"
#include "ingest/tables/quotes/periods.h"
#include "ingest/tables/sizes.h"

#include <string.h>

#define COUNT "(\\d{1,4}|one|single|two|dual|three|four|quad|six|eight|ten|sixteen)"
#define MAKER "(?:(?:nvidia|amd|intel|tesla|instinct|geforce|quadro|hgx|pny|®|\\(r\\)|\\d+ ?gb) ?)*"
/* Cards that are named only beside their maker or their line, since the bare name could be anything. */
#define OTHER_GPU                                                                                                      \
    "\\b((?:rtx|gtx) ?(?:pro ?)?a?\\d{4}(?: ?ti)?(?: ada)?|gaudi ?[23])\\b|"                                           \
    "\\b(?:nvidia|tesla|quadro)(?:®|\\(r\\))? (?:tesla |grid "                                                        \
    ")?(a\\d{1,4}|p(?:4|6|40|100)|k[248]0|m[146]0|l\\d\\d?s?)\\b|"                                                     \
    "\\b(p100|a[456]000)\\b(?!-)"
#define WOULD_FIT                                                                                                      \
    "\\b(up to|supports?|supporting|max(imum)?|ready for|compatible with|capable of|optional|for use "                 \
    "with)\\b[^,;]{0,30}$"
#define MACHINE                                                                                                        \
    "\\b(\\w*servers?|serveur|nodes?|systems?|workstations?|appliance|chassis|barebones?|supercomputer|dgx|poweredge|" \
    "proliant|thinksystem|nvl(36|72)|instances?|cto)\\b"
#define ACCESSORY                                                                                                      \
    "\\b(spares?|cables?|cords?|bridges?|risers?|kits?|brackets?|blanks?|fillers?|enablement|rails?|licen[cs]es?|lic|" \
    "software|"                                                                                                        \
    "subscriptions?|support|warranty|maintenance|services?|sntc|prosupport|install(ation)?|deployment|training for|"   \
    "gpu base(?! ?board)|discount|rebate|shipping|freight|ai enterprise|garantie|wartung)\\b"
#define EQUIPMENT                                                                                                      \
    "\\b(switch(es|ing)?|fabric|network(ing)?|storage|transceivers?|optics|pdus?|cdus?|cabinets?|(head|login|"         \
    "management|control) (nodes?|servers?)|egress|bandwidth|internet)\\b"

/* The words before "with", a comma or a bracket say what the thing is. The rest says what it has. */
static const char *head_of(Paper *paper, const char *text) {
    const char *head = paper_capture(paper, "^(.{6,}?)(?: with | w/|,|;|\\(| \\+|\\bincl|\\bmit\\b|\\bavec\\b)", text);
    return head ? head : text;
}

gboolean gpu_words_name_machine(Paper *paper, const char *text) {
    return paper_matches(paper, MACHINE, text);
}

gboolean gpu_words_name_accessory(Paper *paper, const char *text) {
    return paper_matches(paper, ACCESSORY, head_of(paper, text));
}

gboolean gpu_words_name_equipment(Paper *paper, const char *text) {
    return paper_matches(paper, EQUIPMENT, head_of(paper, text));
}

/* Other things have such names: a part number, or the UCS B200, which is a blade with no GPU. */
static gboolean is_namesake(Paper *paper, const char *text, Mention mention) {
    const char *before = paper_keep(paper, "%.*s", (int)(mention.start - text), text);
    gboolean is_in_code =
        paper_matches(paper, "^-(?!\\d\\dg$)\\w", mention.end) || paper_matches(paper, "\\w-$", before);
    return paper_matches(paper, "\\b(ucs\\w?|select|cisco)[ -]$", before) ||
           paper_matches(paper, "^[ -]?m\\d\\b", mention.end) ||
           (is_in_code && !mention.count && !paper_matches(paper, "gpu|nvidia|tesla|[hd]gx|sxm", text));
}

static Mention find_mention(Paper *paper, const char *text) {
    Mention mention = devices_find(text);
    while (mention.name && is_namesake(paper, text, mention))
        mention = devices_find(mention.end);
    const char *other = mention.name ? NULL : paper_capture(paper, OTHER_GPU, text);
    if (other)
        mention = (Mention){intern(other), 0, strstr(text, other), strstr(text, other) + strlen(other)};
    return mention;
}

static double count_of_system(Paper *paper, const char *text, const char **why) {
    static const struct {
        const char *pattern;
        double count;
        const char *why;
    } systems[] = {
        {"\\bnvl ?72\\b", 72, "an NVL72 rack holds 72 GPUs"},
        {"\\bnvl ?36\\b", 36, "an NVL36 rack holds 36 GPUs"},
        {"\\bdgx station (a100|.*v100)", 4, "this DGX Station holds 4 GPUs"},
        {"\\bdgx-2\\b", 16, "a DGX-2 holds 16 GPUs"},
        {"\\bdgx(-1| ?[ahb][1238]00)\\b", 8, "this DGX system holds 8 GPUs"},
        {"\\bhgx b[123]00\\b", 8, "this HGX board holds 8 GPUs"},
        {"\\bxe9680l?\\b", 8, "a PowerEdge XE9680 holds 8 GPUs"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(systems); i++) {
        if (paper_matches(paper, systems[i].pattern, text)) {
            *why = systems[i].why;
            return systems[i].count;
        }
    }
    return NAN;
}

static const char *with_variant(Paper *paper, const char *name, const char *text, const char *after) {
    const char *near = paper_capture(paper, "^([^,;]{1,40}(?:, ?[^,;]{1,8}(?=,|$))*)", after);
    const char *form = paper_capture(paper, "\\b(sxm\\d?|pci-?e|nvl|oam)\\b(?! (slot|riser|nic|switch))", near);
    const char *memory = paper_capture(paper, "\\b(16|32|40|80) ?gb?\\b", after);
    if (!form && paper_matches(paper, "\\b(hgx|dgx(?! station))\\b", text))
        form = "SXM";
    if (form && paper_matches(paper, "^[avh][128]00\\b(?!.*(sxm|pcie|nvl))", name))
        name = text_intern("%s %s", name, paper_matches(paper, "pci", form) ? "PCIe" : form);
    if (paper_matches(paper, "^rtx ?pro", name) && paper_matches(paper, "\\b(max-q|workstation|ws)\\b", near))
        name = text_intern("%s %s", name, paper_matches(paper, "max-q", near) ? "Max-Q" : "Workstation");
    if (memory && paper_matches(paper, "^[av]100\\b(?!.*gb)", name))
        name = text_intern("%s %sGB", name, memory);
    return name;
}

const char *gpu_words_in_system(Paper *paper, const char *name, const char *system) {
    return name ? with_variant(paper, name, system, "") : NULL;
}

static GpuWords read_mention(Paper *paper, const char *text, Mention mention) {
    GpuWords words = {.count = NAN};
    const char *before = mention.name ? paper_keep(paper, "%.*s", (int)(mention.start - text), text) : NULL;
    if (paper_matches(paper, WOULD_FIT, before))
        return words;
    const char *counts[] = {
        paper_capture(paper, "^" COUNT " ?(?:x|×|-gpu)", mention.name ? mention.start : NULL),
        paper_capture(paper, "(?:^|[\\s(:\"])" COUNT " ?[x×*)] ?" MAKER "$", before),
        paper_capture(paper, "\\b(one|single|two|dual|three|four|quad|six|eight|ten|sixteen)[ -]" MAKER "$", before),
        paper_capture(paper, "(?:^|\\bwith |\\bmit |\\bof |[,:+] )(\\d{1,4}) " MAKER "$", before),
        paper_capture(paper, "^(?: gpus?)? ?\\(?(?:[x×*]|qty:?) ?(\\d{1,2})\\b(?<!x16)(?! ?(gb|tb|slot|lane))",
                      mention.end),
        paper_capture(paper, "^[\\w ]{0,16}? (?:(\\d{1,2})[x×]|\\((\\d{1,2})\\))(?:$|,|  )", mention.end),
        paper_capture(paper,
                      "^(?:(?!up to|support|max).)*?(?<![\\w.])" COUNT "(?: ?x ?|[ -])?gpus?\\b(?! ?(slot|bay|ready))",
                      text),
    };
    for (guint i = 0; i < G_N_ELEMENTS(counts) && !(words.count > 0); i++)
        words.count = periods_count(counts[i]);
    if (!(words.count > 0))
        words.count = count_of_system(paper, text, &words.why);
    if (!mention.name)
        return words;
    g_autofree char *family = g_ascii_strdown(mention.name, -1);
    family[g_str_has_prefix(family + 1, "tx") ? strlen(family) : strcspn(family, " -_")] = '\0';
    words.family = intern(family);
    words.name = with_variant(paper, mention.name, text, mention.end);
    return words;
}

/* A part number may name the GPU before the words that count it. */
GpuWords gpu_words_read(Paper *paper, const char *text) {
    Mention mention = find_mention(paper, text);
    GpuWords first = read_mention(paper, text, mention);
    if (!first.name || (first.count > 0 && !first.why))
        return first;
    GpuWords second = read_mention(paper, mention.end, find_mention(paper, mention.end));
    return second.family == first.family && second.count > 0 && !second.why ? second : first;
}

double gpu_words_count_machines(Paper *paper, const char *text) {
    const char *count = paper_capture(
        paper,
        "^\\W*" COUNT
        " ?[x×)]? (?:(?:nvidia )?dgx\\b|(?:[a-z]+ |8-gpu ){0,2}(?:servers|nodes|systems|workstations)\\b)",
        text);
    GpuWords gpus = count ? gpu_words_read(paper, text) : (GpuWords){0};
    /* "4 GPU servers" may count the GPUs, and so does a count too large for one server. */
    gboolean counts_gpus = gpus.count > MOST_GPUS_IN_SERVER ||
                           (gpus.count == periods_count(count) && paper_matches(paper, "^\\W*\\w+ ?x? gpu", text));
    return gpus.name && !counts_gpus ? periods_count(count) : NAN;
}
