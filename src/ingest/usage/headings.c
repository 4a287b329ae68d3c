#include "ingest/usage/headings.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum { LONGEST_HEADING = 200, UNRANKED = 1000 };

/* Whole headings, with their words run together, the best first. The first is what `columns` calls it. */
static const char *const names[HOLDS_UNKNOWN] = {
    [HOLDS_ID] = "job jobid jobnumber jobno idjob id runid workloadid",
    [HOLDS_RAW_ID] = "jobidraw",
    [HOLDS_MEMBER] = "node host hostname nodename machine server instance instanceid pod podname task taskid worker",
    [HOLDS_CLUSTER] = "cluster clustername site",
    [HOLDS_ACCOUNT] = "account team teamname accountname project projectname department dept namespace costcenter "
                      "costcentre tenant lab vc org organization organisation group",
    [HOLDS_USER] = "user username userid owner login submitter email",
    [HOLDS_PARTITION] = "partition queue pool nodepool",
    [HOLDS_STATE] = "state status jobstate jobstatus phase",
    [HOLDS_SUBMITTED] = "submitted submit submission queued created creation arrival",
    [HOLDS_ELIGIBLE] = "eligible",
    [HOLDS_START] = "start started begin began launched scheduled from",
    [HOLDS_END] = "end ended finish finished stop stopped completed completion until to",
    [HOLDS_LIMIT] = "timelimit timelimitraw",
    [HOLDS_TRES] = "alloctres tresalloc",
    [HOLDS_OLD_GRES] = "allocgres gresalloc gres",
    [HOLDS_ACCELERATOR] = "accelerator gputype gpumodel gpuname acceleratortype gpukind gpuproduct gpusku modelname",
    [HOLDS_NODES] = "nodes nnodes numnodes nodecount nodenum allocnodes",
    [HOLDS_GPUS_PER_NODE] = "gpuspernode gpupernode",
    [HOLDS_TIME] = "time timestamp datetime ts hour date day week month period dt",
    [HOLDS_FREE_TEXT] = "jobname constraints submitline comment admincomment systemcomment workdir extra licenses",
};

#define OTHER_KIND_WORDS                                                                                               \
    "price prices capex prepay term quote offer vendor supplier tokens throughput mfu tflops latency ttft tpot step "  \
    "samples"
/* Words that a time's heading may have besides its name: "Job start time (UTC)". */
#define TIME_WORDS "time date at on utc gmt local job ts timestamp datetime period usage"
#define GPU_WORDS "gpu gpus ngpu ngpus numgpus gpucount gpunum gpuhours accelerators"
#define HOUR_WORDS "hours hrs hour h gpuhours"
#define MODEL_WORD "^(g?[abhv][1-9]00|h20|a[134]0g?|l40?s?|t4|mi[234][0-9][0-9][ax]?)$"
#define VARIANT_WORDS "nvidia amd sxm sxm4 sxm5 pcie nvl 40gb 80gb"
#define COUNT_WORDS "num number count n of no nb avg average mean in per x"

static const struct {
    const char *words;
    Holds holds;
    int rank;
} gpu_words[] = {
    {"running allocated alloc allocation used use assigned occupied", HOLDS_GPUS, 1},
    {"usage demand busy active", HOLDS_GPUS, 3},
    {"requested req request requests needed", HOLDS_GPUS, 4},
    {"pending queued waiting", HOLDS_WAITING, 1},
    {"capacity installed quota", HOLDS_CAPACITY, 1},
    {"total", HOLDS_CAPACITY, RANK_OF_TOTAL},
};

static const struct {
    const char *words;
    double unit_s;
} time_units[] = {
    {"raw s sec secs second seconds", 1}, {"min mins minute minutes", 60}, {"h hr hrs hour hours", HOUR_S}};

char *usage_words(const char *text) {
    GString *words = g_string_new(NULL);
    for (const char *at = text; *at && at - text < LONGEST_HEADING; at++) {
        gboolean is_letter = g_ascii_isalnum(*at) || (guchar)*at >= 0x80;
        gboolean starts_word = at > text && g_ascii_isupper(*at) &&
                               (g_ascii_islower(at[-1]) || (g_ascii_isupper(at[-1]) && g_ascii_islower(at[1]) &&
                                                            (at[1] != 's' || g_ascii_islower(at[2]))));
        if ((!is_letter || starts_word) && words->len && words->str[words->len - 1] != ' ')
            g_string_append_c(words, ' ');
        if (is_letter)
            g_string_append_c(words, g_ascii_tolower(*at));
    }
    return g_strchomp(g_string_free(words, FALSE));
}

gboolean usage_is_blank(const char *cell) {
    static const char *const blanks[] = {"unknown", "none", "n/a", "na", "nan", "nat", "null", "-", "undefined"};
    for (guint i = 0; *cell && !g_ascii_isdigit(*cell) && i < G_N_ELEMENTS(blanks); i++)
        if (g_ascii_strcasecmp(cell, blanks[i]) == 0)
            return TRUE;
    return !*cell;
}

gboolean usage_is_summary(char *const *cells, guint count) {
    g_autofree char *first = usage_words(count ? cells[0] : "");
    first[strcspn(first, " ")] = '\0';
    return text_among(first, "total totals sum grand average mean max");
}

double usage_number(const char *cell, DecimalMark mark) {
    double value = NAN;
    const char *end = number_scan(cell, &value);
    if (end && !*end && (mark != DECIMAL_COMMA || !strchr(cell, '.')))
        return value;
    TypedNumber typed;
    return number_parse(cell, mark, &typed) == NUMBER_OK && !typed.percent && !typed.currency ? typed.value : NAN;
}

/* Its place among the space-separated `words`; or UNRANKED. */
static int rank_among(const char *word, const char *words) {
    gsize length = strlen(word);
    int rank = 0;
    for (const char *at = words; at && length && *at; rank++) {
        gsize own = strcspn(at, " ");
        if (own == length && memcmp(at, word, length) == 0)
            return rank;
        at += own + (at[own] == ' ');
    }
    return UNRANKED;
}

static char *join_without(char *const *words, const char *dropped) {
    GString *joined = g_string_new(NULL);
    for (; *words; words++)
        if (!text_among(*words, dropped))
            g_string_append(joined, *words);
    return g_string_free(joined, FALSE);
}

static UsageHeading read_name(const char *name, Holds first, Holds last) {
    for (Holds holds = first; holds <= last; holds++)
        if (rank_among(name, names[holds]) != UNRANKED)
            return (UsageHeading){holds, rank_among(name, names[holds])};
    return (UsageHeading){HOLDS_UNKNOWN};
}

/* "running_gpu_num", "GPU-hours", "# of GPUs". One word that is not known makes it something else. */
static UsageHeading read_count(char *const *words) {
    UsageHeading heading = {HOLDS_GPUS, 2};
    gboolean has_gpu = FALSE, has_hours = FALSE;
    for (char *const *word = words; *word; word++) {
        guint row = 0;
        while (row < G_N_ELEMENTS(gpu_words) && !text_among(*word, gpu_words[row].words))
            row++;
        has_gpu |= text_among(*word, GPU_WORDS);
        has_hours |= text_among(*word, HOUR_WORDS);
        if (row < G_N_ELEMENTS(gpu_words) && !(text_is(*word, "total") && heading.rank != 2))
            heading = (UsageHeading){gpu_words[row].holds, gpu_words[row].rank};
        else if (!text_among(*word, COUNT_WORDS " total " GPU_WORDS " " HOUR_WORDS))
            return (UsageHeading){HOLDS_UNKNOWN};
    }
    if (has_hours)
        heading.holds = heading.holds == HOLDS_GPUS || heading.rank == RANK_OF_TOTAL ? HOLDS_GPU_HOURS : HOLDS_UNKNOWN;
    heading.rank += words[0] && !words[1] && text_is(words[0], "gpu") ? RANK_OF_BARE_GPU : 0;
    return has_gpu || (heading.holds != HOLDS_GPUS && heading.rank == 1 && !has_hours && !words[1])
               ? heading
               : (UsageHeading){HOLDS_UNKNOWN};
}

/* "H100 SXM GPUs in use", "a100_gpu_hours", "H100". */
static UsageHeading read_typed_count(char *const *words) {
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    guint models = 0;
    for (; *words; words++) {
        gboolean is_model = strpbrk(*words, G_CSET_DIGITS) && g_ascii_isalpha(**words) &&
                            g_regex_match_simple(MODEL_WORD, *words, 0, 0);
        models += is_model;
        if (is_model || text_among(*words, VARIANT_WORDS))
            g_string_append_printf(name, "%s%s", name->len ? " " : "", *words);
        else
            g_ptr_array_add(rest, *words);
    }
    int rank = rest->len ? RANK_OF_TYPED : RANK_OF_BARE_TYPE;
    g_ptr_array_add(rest, (char *)"gpus");
    g_ptr_array_add(rest, NULL);
    UsageHeading heading = models == 1 ? read_count((char **)rest->pdata) : (UsageHeading){HOLDS_UNKNOWN};
    return (UsageHeading){heading.holds, rank, 0, heading.holds == HOLDS_UNKNOWN ? NULL : intern(name->str)};
}

/* "ElapsedRaw", "Duration (min)". */
static UsageHeading read_length(char *const *words) {
    UsageHeading heading = {HOLDS_ELAPSED, 1};
    g_autoptr(GString) name = g_string_new(NULL);
    for (; *words; words++) {
        guint row = 0;
        while (row < G_N_ELEMENTS(time_units) && !text_among(*words, time_units[row].words))
            row++;
        if (row < G_N_ELEMENTS(time_units))
            heading = (UsageHeading){HOLDS_ELAPSED, 0, time_units[row].unit_s};
        else if (!text_among(*words, "time in job"))
            g_string_append(name, *words);
    }
    if (text_is(name->str, "elapsedraw"))
        return (UsageHeading){HOLDS_ELAPSED, 0, 1};
    return text_among(name->str, "elapsed duration runtime run") ? heading : (UsageHeading){HOLDS_UNKNOWN};
}

static UsageHeading read_heading(const char *text) {
    g_autofree char *spaced = usage_words(text);
    g_auto(GStrv) words = g_strsplit(spaced, " ", -1);
    g_autofree char *whole = join_without(words, "");
    g_autofree char *event = join_without(words, TIME_WORDS);
    if (g_str_has_suffix(event, "time") || g_str_has_suffix(event, "date"))
        event[strlen(event) - strlen("time")] = '\0';
    g_autofree char *zoneless = join_without(words, "utc gmt local");
    const UsageHeading readings[] = {read_name(whole, 0, HOLDS_FREE_TEXT),
                                     read_name(event, HOLDS_SUBMITTED, HOLDS_END),
                                     read_name(zoneless, HOLDS_TIME, HOLDS_TIME),
                                     read_length(words),
                                     read_count(words),
                                     read_typed_count(words)};
    for (guint i = 0; i < G_N_ELEMENTS(readings); i++)
        if (readings[i].holds != HOLDS_UNKNOWN)
            return readings[i];
    for (char **word = words; *word; word++)
        if (text_among(*word, OTHER_KIND_WORDS))
            return (UsageHeading){HOLDS_OTHER_KIND};
    return (UsageHeading){HOLDS_UNKNOWN};
}

static const char *stated_meaning(const Record *entry, const char *heading) {
    g_autoptr(GPtrArray) columns = record_lines(entry, "columns");
    for (guint i = 0; i < columns->len; i++) {
        const Fact *fact = columns->pdata[i];
        if (g_ascii_strcasecmp(fact->key + strlen("columns."), heading) == 0)
            return fact->value.text;
    }
    return NULL;
}

/* Beside a count, "GPU" alone heads the type. */
static void settle_bare_gpu(UsageLayout *layout, char *const *cells, guint count) {
    int bare = NO_COLUMN, counted = NO_COLUMN;
    for (guint i = 0; i < count; i++) {
        const UsageHeading *heading = &g_array_index(layout->headings, UsageHeading, i);
        g_autofree char *words = usage_words(cells[i]);
        if (heading->holds == HOLDS_GPUS && text_is(words, "gpu"))
            bare = (int)i;
        else if (heading->holds == HOLDS_GPUS ? (int)i == layout->column[HOLDS_GPUS]
                                              : counted == NO_COLUMN && text_among(words, "count quantity qty"))
            counted = (int)i;
    }
    if (bare == NO_COLUMN || counted == NO_COLUMN || usage_layout_has(layout, HOLDS_ACCELERATOR))
        return;
    g_array_index(layout->headings, UsageHeading, bare) = (UsageHeading){HOLDS_ACCELERATOR};
    g_array_index(layout->headings, UsageHeading, counted).holds = HOLDS_GPUS;
    layout->column[HOLDS_ACCELERATOR] = bare;
    layout->column[HOLDS_GPUS] = counted;
}

UsageLayout *usage_layout_new(char *const *cells, guint count, const Record *entry) {
    UsageLayout *layout = g_new0(UsageLayout, 1);
    layout->headings = g_array_new(FALSE, FALSE, sizeof(UsageHeading));
    for (guint i = 0; i < HOLDS_UNKNOWN; i++)
        layout->column[i] = NO_COLUMN;
    for (guint i = 0; i < count; i++) {
        const char *stated = stated_meaning(entry, cells[i]);
        UsageHeading heading = read_heading(stated ? stated : cells[i]);
        heading.rank -= stated ? UNRANKED : 0;
        g_array_append_val(layout->headings, heading);
        layout->is_slurm |=
            heading.holds == HOLDS_TRES || text_among(cells[i], "AllocGRES ReqTRES JobIDRaw ElapsedRaw AllocCPUS");
        int *best = heading.holds == HOLDS_UNKNOWN ? NULL : &layout->column[heading.holds];
        if (best && (*best == NO_COLUMN || heading.rank < g_array_index(layout->headings, UsageHeading, *best).rank))
            *best = (int)i;
    }
    settle_bare_gpu(layout, cells, count);
    /* Slurm's Group is often a person's own. */
    if (layout->is_slurm && text_is(usage_cell(layout, cells, count, HOLDS_ACCOUNT), "Group"))
        layout->column[HOLDS_ACCOUNT] = NO_COLUMN;
    return layout;
}

void usage_layout_free(UsageLayout *layout) {
    g_array_unref(layout->headings);
    g_free(layout);
}
