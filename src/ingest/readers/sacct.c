/* Slurm's sacct as text: with bars or another delimiter, or at a fixed width. Nothing in it is quoted. */
#include "base/limits.h"
#include "base/text.h"
#include "ingest/usage/job_table.h"
#include "ingest/usage/lines.h"

#include <string.h>

enum { LINES_BEFORE_HEADER = 8, FEWEST_IN_A_ROW = 3, MOST_BREAKS = 200, LONGEST_HEADER = 8192 };

#define FIELDS                                                                                                         \
    "jobid jobidraw jobname account partition state submit start end elapsed elapsedraw alloctres allocgres reqtres "  \
    "alloccpus exitcode user ncpus nnodes cputimeraw timelimit"
#define LETTERS G_CSET_A_2_Z G_CSET_a_2_z

typedef struct {
    Tally *tally;
    JobTable *table;
    UsageLayout *layout;
    char *separator; /* NULL at a fixed width */
    GArray *ends;    /* of the columns at a fixed width, once the rule has been seen */
    GPtrArray *cells;
    GString *held; /* the start of a row that a line break has cut */
    guint held_line, held_cells, breaks;
} Sacct;

/* Whether the line is sacct's header. `separator` gets what parts its names. Commas and the like are for CSV. */
static gboolean is_header(const char *line, gsize length, char **separator) {
    g_autofree char *text = g_strndup(line, MIN(length, LONGEST_HEADER));
    const char *first = text + strspn(text, " "), *after = first + strspn(first, LETTERS);
    g_autofree char *between = g_strndup(after, strcspn(after, LETTERS));
    g_auto(GStrv) names = *between ? g_strsplit(first, *between == ' ' ? " " : between, -1) : NULL;
    guint known = 0, own = 0;
    for (char **name = names; name && *name; name++) {
        if (!g_ascii_isalpha(**name) && **name)
            return FALSE;
        g_autofree char *lower = g_ascii_strdown(*name, -1);
        known += text_among(lower, FIELDS);
        own += text_among(*name, "JobID JobIDRaw") || text_among(lower, "alloctres reqtres cputimeraw");
    }
    if (known < 2 || !own || (!between[1] && strchr(",;\t", *between)) ||
        (*between == ' ' && between[strspn(between, " ")]))
        return FALSE;
    if (separator)
        *separator = *between == ' ' ? NULL : g_steal_pointer(&between);
    return TRUE;
}

static gboolean is_headless_row(const char *line, gsize length) {
    return g_strstr_len(line, (gssize)length, "gres/gpu") && g_strstr_len(line, (gssize)length, "|20") &&
           g_strstr_len(line, (gssize)length, "cpu=");
}

static Probe probe(const Sample *sample) {
    const char *line = sample->text;
    for (guint i = 0; sample->is_start && i < LINES_BEFORE_HEADER && *line; i++) {
        line += strspn(line, "\r\n");
        gsize length = strcspn(line, "\r\n");
        if (is_header(line, length, NULL) || is_headless_row(line, length))
            return PROBE_SURE;
        line += length;
    }
    return PROBE_NO;
}

static Place place_of(const Sacct *sacct, guint line) {
    return place_line(sacct->tally->reading->file, line);
}

static void start_table(Sacct *sacct, char *header, guint line) {

    g_clear_pointer(&sacct->ends, g_array_unref);
    g_ptr_array_set_size(sacct->cells, 0);
    if (sacct->separator)
        raw_split(header, strlen(header), sacct->separator, sacct->cells);
    for (char *rest = NULL, *name = sacct->separator ? NULL : strtok_r(header, " ", &rest); name;
         name = strtok_r(NULL, " ", &rest))
        g_ptr_array_add(sacct->cells, name);
    G_GNUC_UNUSED g_autoptr(UsageLayout) earlier = sacct->layout;
    sacct->layout = usage_layout_new((char **)sacct->cells->pdata, sacct->cells->len, NULL);
    sacct->layout->is_slurm = TRUE;
    sacct->layout->is_fixed_width = !sacct->separator;
    if (sacct->table)
        job_table_start_again(sacct->table, sacct->layout, place_of(sacct, line));
    else
        sacct->table = job_table_new(sacct->tally, sacct->layout, place_of(sacct, line), DECIMAL_POINT);
}

/* A job's name or its constraints may hold the separator. The extra cells are given to each such column in turn, until
 * the row can be read. Where that leaves its account in doubt, it has none. */
static gboolean mend(Sacct *sacct) {
    const UsageLayout *layout = sacct->layout;
    guint count = layout->headings->len, extra = sacct->cells->len - count;
    char **cells = (char **)sacct->cells->pdata;
    g_autofree char **mended = NULL;
    g_autofree char **trial = g_new(char *, count);
    for (guint wide = 0; wide < count; wide++) {
        if (g_array_index(layout->headings, UsageHeading, wide).holds != HOLDS_FREE_TEXT)
            continue;
        for (guint i = 0; i < count; i++)
            trial[i] = cells[i > wide ? i + extra : i];
        if (!job_table_fits(sacct->table, trial, count))
            continue;
        mended = mended ? mended : g_memdup2(trial, count * sizeof(char *));
        for (guint i = 0; i < count; i++) {
            Holds holds = g_array_index(layout->headings, UsageHeading, i).holds;
            if (mended[i] != trial[i] && holds >= HOLDS_CLUSTER && holds <= HOLDS_PARTITION)
                mended[i] = (char *)"";
        }
    }
    if (mended)
        memcpy((void *)cells, (void *)mended, count * sizeof(char *));
    return mended != NULL;
}

static void add_cells(Sacct *sacct, guint line) {
    guint count = sacct->layout->headings->len;
    if (sacct->cells->len == count || mend(sacct))
        job_table_add(sacct->table, (char **)sacct->cells->pdata, count, line);
    else
        tally_skip(sacct->tally, place_of(sacct, line));
}

/* What is held never became a row. A few cells are the end of the last column's value, or a message. */
static void drop_held(Sacct *sacct) {
    if (sacct->held_cells >= FEWEST_IN_A_ROW)
        tally_skip(sacct->tally, place_of(sacct, sacct->held_line));
    g_string_truncate(sacct->held, 0);
    sacct->held_cells = sacct->breaks = 0;
}

static void add_delimited(Sacct *sacct, RawLine line) {
    guint count = sacct->layout->headings->len;
    raw_split(line.text, line.length, sacct->separator, sacct->cells);
    if (sacct->held_cells &&
        (sacct->cells->len >= count || sacct->breaks++ > MOST_BREAKS || sacct->held->len > LIMIT_LINE_BYTES))
        drop_held(sacct);
    if (sacct->cells->len >= count) {
        add_cells(sacct, line.number);
        return;
    }
    sacct->held_line = sacct->held_cells ? sacct->held_line : line.number;
    sacct->held_cells += sacct->cells->len - (sacct->held_cells > 0);
    for (guint i = 0; i < sacct->cells->len; i++)
        g_string_append(g_string_append(sacct->held, i ? sacct->separator : ""), sacct->cells->pdata[i]);
    if (sacct->held_cells < count)
        return;
    raw_split(sacct->held->str, sacct->held->len, sacct->separator, sacct->cells);
    if (sacct->cells->len >= count)
        add_cells(sacct, sacct->held_line);
    sacct->held_cells = 0;
    drop_held(sacct);
}

static void add_fixed(Sacct *sacct, RawLine line) {
    if (!sacct->ends) {
        sacct->ends = raw_column_ends(line.text);
        if (!sacct->ends || sacct->ends->len != sacct->layout->headings->len)
            tally_refuse(sacct->tally, place_of(sacct, line.number),
                         "Its columns are not as sacct set them. Export it with: " SACCT_COMMAND);
    } else if (line.length > g_array_index(sacct->ends, gsize, 0) && !g_str_has_prefix(line.text, "sacct:")) {
        raw_split_fixed(line.text, line.length, sacct->ends, sacct->cells);
        add_cells(sacct, line.number);
    }
}

/* A file that stops within its last cell could have lost a digit of the GPUs, or all of them. */
static gboolean may_be_cut(const Sacct *sacct, RawLine line) {
    return line.cut && sacct->layout->column[HOLDS_TRES] == (int)sacct->layout->headings->len - 1 &&
           !strstr(line.text, "node=") && strstr(line.text, "billing=") && !strstr(line.text, "mem=") &&
           !strstr(line.text, "gres/gpu=");
}

static void add_line(Sacct *sacct, RawLine line) {
    char *separator = NULL;
    gboolean may_head = !sacct->table || g_ascii_isupper(line.text[strspn(line.text, " ")]);
    if (may_head && (!sacct->table || strstr(line.text, "JobID") || strstr(line.text, "AllocTRES")) &&
        is_header(line.text, line.length, &separator)) {
        drop_held(sacct);
        g_free(sacct->separator);
        sacct->separator = separator;
        start_table(sacct, line.text, line.number);
    } else if (!sacct->table) {
        if (is_headless_row(line.text, line.length))
            tally_refuse(sacct->tally, place_of(sacct, line.number),
                         "It has no header to say which column is which. Export it with: " SACCT_COMMAND);
    } else if (may_be_cut(sacct, line)) {
        tally_skip(sacct->tally, place_of(sacct, line.number));
    } else if (line.length) {
        (sacct->separator ? add_delimited : add_fixed)(sacct, line);
    }
}

static void read_sacct(Input *input, Reading *reading) {
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    g_autoptr(GString) held = g_string_new(NULL);
    g_autoptr(RawLines) lines = raw_lines_new(input);
    Sacct sacct = {tally_new(reading), .cells = cells, .held = held};
    for (RawLine line; !tally_is_refused(sacct.tally) && raw_lines_next(lines, &line);)
        add_line(&sacct, line);
    drop_held(&sacct);
    if (sacct.table)
        job_table_finish(sacct.table);
    g_clear_pointer(&sacct.layout, usage_layout_free);
    g_clear_pointer(&sacct.ends, g_array_unref);
    g_free(sacct.separator);
}

const Reader sacct_reader = {"sacct", "Slurm jobs, from sacct", probe, read_sacct, usage_join};
