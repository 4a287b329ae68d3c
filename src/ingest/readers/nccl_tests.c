/* nccl-tests and rccl-tests: one record for each table of message sizes. */
#include "base/cells.h"
#include "base/number.h"
#include "base/text.h"
#include "ingest/collectives/exports.h"
#include "ingest/collectives/sweep.h"
#include "ingest/io/console.h"

#include <math.h>
#include <string.h>

enum { TYPE_COLUMN = 2 };

typedef struct {
    Sweep *sweep;
    char *row_start;    /* of a row that other output broke into ahead of its results */
    guint columns;      /* 0 until the table's header */
    guint busbw_column; /* the first, which is out of place */
} Test;

static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    gboolean is_console =
        strstr(text, "algbw") && strstr(text, "busbw") && (strstr(text, "(GB/s)") || strstr(text, "out-of-place"));
    return is_console || collective_export_shows(sample) ? PROBE_LIKELY : PROBE_NO;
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

/* NaN where the word is not there. */
static double number_after(const Cells *words, const char *word) {
    int index = find_word(words, word);
    return index < 0 ? NAN : number_at(words, index + 1);
}

/* "Rank 0 Group 0 Pid 7 on node01 device 0 [0000:1b:00] NVIDIA H100 80GB HBM3" */
static void read_rank(Test *test, const Cells *words, const char *text, Place place) {
    int on = find_word(words, "on");
    const char *bus_end = strchr(text, ']');
    g_autofree char *device = bus_end ? g_strstrip(g_strdup(bus_end + 1)) : NULL;
    sweep_add_rank(test->sweep, number_at(words, 1), number_after(words, "Group"),
                   on < 0 ? NULL : cells_at(words, on + 1), device, place);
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
    SweepRow row = {number_at(words, 0), number_at(words, column - 2), number_at(words, column - 1),
                    number_at(words, column)};
    if (row.time_us >= 0 && row.algbw_gb_s >= 0)
        sweep_add_row(test->sweep, row, place);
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
    guint rows = test->sweep->rows;
    read_row(test, words, place);
    g_clear_pointer(&test->row_start, g_free);
    if (test->sweep->rows == rows && g_ascii_isalpha(*cells_at(words, TYPE_COLUMN))) {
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

static void test_finish(Test *test, Reading *reading) {
    Place place = test->sweep->draft->place;
    if (!test->sweep->rows && test->columns)
        findings_add(reading->findings, "incomplete-run", SEVERITY_WARNING, reading->file, place,
                     "The network test on line %u gave no results, and was left out.", place.line);
    sweep_finish(test->sweep, reading);
    sweep_free(test->sweep);
    g_free(test->row_start);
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
    return sweep_operation(name);
}

static void read_line(Test *test, Reading *reading, Cells *words, const Line *line, Place place) {
    const char *text = line->text;
    cells_split(words, text, ' ');
    const char *operation = named_operation(text);
    gboolean is_rank = text_is(cells_at(words, 0), "Rank") && find_word(words, "device") > 0;
    gboolean is_header = find_word(words, "busbw") > TYPE_COLUMN;
    gboolean is_start = text_is(cells_at(words, 0), "nThread");
    if (test->columns && (is_rank || is_header || is_start || (operation && test->sweep->ended) ||
                          g_str_has_prefix(text, "Collective test starting"))) {
        test_finish(test, reading);
        *test = (Test){sweep_new(place)};
    }
    double average = g_str_has_prefix(text, "Avg bus bandwidth") ? number_after_colon(text) : NAN;
    if (operation && !test->columns) {
        record_set_text(test->sweep->draft, "operation", operation, place);
    } else if (is_start) {
        test->sweep->gpus_per_process = number_at(words, 1) * number_after(words, "nGpus");
    } else if (is_rank) {
        read_rank(test, words, text, place);
    } else if (is_header) {
        test->sweep->draft->place = place;
        test->columns = words->items->len;
        test->busbw_column = find_word(words, "busbw");
    } else if (g_str_has_prefix(text, "Out of bounds values") && strstr(text, "FAILED")) {
        record_set_text(test->sweep->draft, "status", "invalid", place);
    } else if (!isnan(average) && (!line->cut || strchr(text, '.'))) {
        record_set_number(test->sweep->draft, "avg_busbw_gb_s", average > 0 ? average : NAN, place);
        test->sweep->ended = TRUE;
    } else if (test->columns && !test->sweep->ended) {
        read_row_or_part(test, words, text, place);
    }
}

static void read_console(Input *input, Reading *reading) {
    g_autoptr(Console) console = console_new(input, NULL);
    g_autoptr(Cells) words = cells_new();
    Test test = {sweep_new(input_line(input, 1))};
    Line line;
    guint prefix_words = 0;
    while (console_next(console, &line)) {
        line.text = past_prefix(line.text, &prefix_words);
        read_line(&test, reading, words, &line, input_line(input, line.number));
    }
    test_finish(&test, reading);
}

static void read_tests(Input *input, Reading *reading) {
    collective_export_read(input, reading);
    if (reading->records->len)
        return;
    g_ptr_array_set_size(reading->findings, 0);
    read_console(input, reading);
    if (!reading->records->len)
        reading->reason = "It looks like nccl-tests output, but has no row of results. Run the test to its end.";
}

const Reader nccl_tests_reader = {"nccl-tests", "nccl-tests output", probe, read_tests};
