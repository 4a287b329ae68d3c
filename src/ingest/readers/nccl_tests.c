/* nccl-tests and rccl-tests: one record for each table of message sizes. */
#include "base/cells.h"
#include "base/number.h"
#include "base/text.h"
#include "ingest/reader.h"
#include "ingest/telemetry/trace.h"

#include <math.h>
#include <string.h>

enum { MOST_RANKS = 1000000, TYPE_COLUMN = 2 };

typedef struct {
    Record *draft;
    GHashTable *hosts;
    Trace *trace;
    char *row_start;    /* of a row that other output broke into ahead of its results */
    guint columns;      /* 0 until the table's header */
    guint busbw_column; /* the first, which is out of place */
    guint rows;
    double largest_bytes;
    double peak_algbw_gb_s; /* in the row of the peak */
    gboolean ended;
} Test;

static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    return strstr(text, "algbw") && strstr(text, "busbw") && (strstr(text, "(GB/s)") || strstr(text, "out-of-place"))
               ? PROBE_LIKELY
               : PROBE_NO;
}

static Test test_begin(Place place) {
    return (Test){record_new("collective", place, BASIS_MEASURED),
                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), trace_new(), .largest_bytes = -1};
}

static void test_clear(Test *test) {
    record_free(test->draft);
    g_hash_table_unref(test->hosts);
    trace_free(test->trace);
    g_free(test->row_start);
}

static double number_at(const Cells *words, guint index) {
    double number = NAN;
    const char *end = number_scan(cells_at(words, index), &number);
    return end && !*end ? number : NAN;
}

static double number_after_colon(const char *text) {
    const char *colon = strchr(text, ':');
    double number = NAN;
    return colon && number_scan(colon + 1 + strspn(colon + 1, " "), &number) ? number : NAN;
}

/* -1 if there is none. */
static int find_word(const Cells *words, const char *word) {
    for (guint i = 0; i < words->items->len; i++)
        if (text_is(cells_at(words, i), word))
            return (int)i;
    return -1;
}

/* "Rank 0 Group 0 Pid 7 on node01 device 0 [0000:1b:00] NVIDIA H100 80GB HBM3". Ranks are numbered from 0. */
static void read_rank(Test *test, const Cells *words, const char *text, Place place) {
    double gpus = number_at(words, 1) + 1;
    if (gpus > record_number(test->draft, "gpus", 0) && gpus <= MOST_RANKS)
        record_set_number(test->draft, "gpus", gpus, place);
    int on = find_word(words, "on");
    if (on >= 0 && g_hash_table_size(test->hosts) < MOST_RANKS)
        g_hash_table_add(test->hosts, g_strdup(cells_at(words, on + 1)));
    const char *bus_end = strchr(text, ']');
    if (bus_end && !record_fact(test->draft, "device_name")) {
        g_autofree char *name = g_strstrip(g_strdup(bus_end + 1));
        record_set_text(test->draft, "device_name", *name ? name : NULL, place);
    }
}

/* A short row has left its redop or root blank, or was broken into by other output. Its bus bandwidth is then the one
 * that follows a time and an algorithm bandwidth that agree with the size. 0 if there is none. */
static guint find_busbw(const Test *test, const Cells *words) {
    if (words->items->len >= test->columns)
        return test->busbw_column;
    for (guint column = test->busbw_column; column > TYPE_COLUMN + 2 && column + 2 >= test->busbw_column; column--) {
        double algbw = number_at(words, 0) / number_at(words, column - 2) / 1e3;
        if (fabs(algbw - number_at(words, column - 1)) < 0.01 + 0.05 * algbw && column + 1 < words->items->len)
            return column;
    }
    return 0;
}

static void read_row(Test *test, const Cells *words, Place place) {
    guint column = find_busbw(test, words);
    if (!column || !g_ascii_isalpha(*cells_at(words, TYPE_COLUMN)))
        return;
    double bytes = number_at(words, 0);
    double algbw = number_at(words, column - 1);
    double busbw = number_at(words, column);
    if (!(bytes >= 0 && algbw >= 0 && busbw >= 0 && number_at(words, column - 2) >= 0))
        return;
    test->rows++;
    if (bytes > test->largest_bytes && bytes > 0)
        trace_add(test->trace, bytes, busbw);
    test->largest_bytes = fmax(test->largest_bytes, bytes);
    if (busbw > record_number(test->draft, "peak_busbw_gb_s", 0)) {
        record_set_number(test->draft, "peak_busbw_gb_s", busbw, place)->note = intern("the best out-of-place result");
        test->peak_algbw_gb_s = algbw;
    }
}

/* A row's size is printed before its test runs and its results after, so NCCL's messages may come between. */
static void read_row_or_part(Test *test, Cells *words, const char *text, Place place) {
    if (isnan(number_at(words, 0)))
        return;
    if (test->row_start && !isnan(number_at(words, TYPE_COLUMN))) {
        g_autofree char *start = g_steal_pointer(&test->row_start);
        g_autofree char *whole = g_strjoin(" ", start, text, NULL);
        cells_split(words, whole, ' ');
    }
    guint rows = test->rows;
    read_row(test, words, place);
    g_clear_pointer(&test->row_start, g_free);
    if (test->rows == rows && g_ascii_isalpha(*cells_at(words, TYPE_COLUMN))) {
        GString *start = g_string_new(cells_at(words, 0));
        for (guint column = 1; column + 2 < test->busbw_column; column++)
            g_string_append(start, column == TYPE_COLUMN ? " type" : " 0");
        test->row_start = g_string_free(start, FALSE);
    }
}

/* A launcher may start each line with a host or a time. The test's own comments show how many words that takes. */
static const char *past_prefix(const char *text, guint *prefix_words) {
    const char *mark = strstr(text, "# ");
    if (mark && (strstr(mark, " busbw ") || strstr(mark, " Pid ") || strstr(mark, " nThread "))) {
        *prefix_words = 0;
        for (const char *at = text; at < mark; at++)
            *prefix_words += !g_ascii_isspace(*at) && (at == text || g_ascii_isspace(at[-1]));
    }
    for (guint i = 0; i < *prefix_words; i++) {
        text += strspn(text, " \t");
        text += strcspn(text, " \t#");
    }
    return text + strspn(text, "# \t");
}

/* Only an all-reduce has a bus bandwidth of 2(n-1)/n times its algorithm bandwidth. */
static void infer_operation(Test *test) {
    Record *draft = test->draft;
    double gpus = record_number(draft, "gpus", 0);
    double ratio = record_number(draft, "peak_busbw_gb_s", NAN) / test->peak_algbw_gb_s;
    if (record_fact(draft, "operation") || gpus < 3 || !(fabs(ratio - 2 * (gpus - 1) / gpus) < 0.05))
        return;
    fact_infer(record_set_text(draft, "operation", "all_reduce", record_place(draft, "peak_busbw_gb_s")),
               "from the ratio of bus to algorithm bandwidth");
}

static void add_findings(const Test *test, Record *record) {
    const char *file = record->place.file;
    if (record_fact(record, "status"))
        findings_add(record->findings, "incomplete-run", SEVERITY_WARNING, file, record_place(record, "status"),
                     "The network test received wrong values, so its bandwidth cannot be relied on. Have the links "
                     "checked, and run it again.");
    else if (!test->ended)
        findings_add(record->findings, "incomplete-run", SEVERITY_WARNING, file, record->place,
                     "The network test stops before its summary, so its peak may be too low. Run it to the end.");
    if (!record_fact(record, "peak_busbw_gb_s"))
        findings_add(record->findings, "missing-input", SEVERITY_NOTE, file, record->place,
                     "The network test gives a bus bandwidth of 0 throughout, as it does when each process runs alone. "
                     "Run it on two or more GPUs, built with MPI=1 if it spans nodes.");
}

static void test_finish(Test *test, Reading *reading) {
    if (!test->rows) {
        if (test->columns)
            findings_add(reading->findings, "incomplete-run", SEVERITY_WARNING, reading->file, test->draft->place,
                         "The network test on line %u gave no results, and was left out.", test->draft->place.line);
        return;
    }
    infer_operation(test);
    if (g_hash_table_size(test->hosts))
        record_set_number(test->draft, "nodes", g_hash_table_size(test->hosts), record_place(test->draft, "gpus"));
    Record *record = record_copy(test->draft);
    g_ptr_array_add(reading->records, record);
    add_findings(test, record);
    if (!record_fact(record, "peak_busbw_gb_s"))
        return;
    static const SeriesColumn columns[] = {{"bytes", "Message size in bytes", UNIT_COUNT},
                                           {"busbw_gb_s", "Bus bandwidth", UNIT_GB_PER_S}};
    g_ptr_array_add(record->traces,
                    trace_series(test->trace, "bandwidth", "Bus bandwidth by message size", columns, record->place));
}

/* The collective in a line that names its program, such as ".../all_reduce_perf -b 8"; or NULL. */
static const char *named_operation(const char *text) {
    const char *end = strstr(text, "_perf");
    if (!end || strstr(text, "concluded"))
        return NULL;
    const char *start = end;
    while (start > text && (g_ascii_islower(start[-1]) || start[-1] == '_'))
        start--;
    g_autofree char *name = g_strndup(start, end - start);
    return text_among(name, "all_reduce all_gather reduce_scatter broadcast reduce alltoall alltoallv scatter gather "
                            "sendrecv hypercube")
               ? intern(name)
               : NULL;
}

static void read_line(Test *test, Reading *reading, Cells *words, const Line *line, Place place) {
    const char *text = line->text;
    cells_split(words, text, ' ');
    const char *operation = named_operation(text);
    gboolean is_rank = text_is(cells_at(words, 0), "Rank") && find_word(words, "device") > 0;
    gboolean is_header = find_word(words, "busbw") > TYPE_COLUMN;
    gboolean is_start = text_is(cells_at(words, 0), "nThread");
    if (test->columns && (is_rank || is_header || is_start || (operation && test->ended) ||
                          g_str_has_prefix(text, "Collective test starting"))) {
        test_finish(test, reading);
        test_clear(test);
        *test = test_begin(place);
    }
    double average = g_str_has_prefix(text, "Avg bus bandwidth") ? number_after_colon(text) : NAN;
    if (operation && !test->columns) {
        record_set_text(test->draft, "operation", operation, place);
    } else if (is_rank) {
        read_rank(test, words, text, place);
    } else if (is_header) {
        test->draft->place = place;
        test->columns = words->items->len;
        test->busbw_column = find_word(words, "busbw");
    } else if (g_str_has_prefix(text, "Out of bounds values") && strstr(text, "FAILED")) {
        record_set_text(test->draft, "status", "invalid", place);
    } else if (!isnan(average) && (!line->cut || strchr(text, '.'))) {
        record_set_number(test->draft, "avg_busbw_gb_s", average > 0 ? average : NAN, place);
        test->ended = TRUE;
    } else if (test->columns && !test->ended) {
        read_row_or_part(test, words, text, place);
    }
}

static void read_tests(Input *input, Reading *reading) {
    g_autoptr(Scanner) scanner = scanner_new(input, NULL);
    g_autoptr(Cells) words = cells_new();
    Test test = test_begin(input_line(input, 1));
    Line line;
    guint prefix_words = 0;
    while (scanner_next(scanner, &line)) {
        line.text = past_prefix(line.text, &prefix_words);
        read_line(&test, reading, words, &line, input_line(input, line.number));
    }
    test_finish(&test, reading);
    test_clear(&test);
    if (!reading->records->len)
        reading->reason = "It looks like nccl-tests output, but has no row of results. Run the test to its end.";
}

const Reader nccl_tests_reader = {"nccl-tests", "nccl-tests output", probe, read_tests};
