/* Lines, encodings, compression, recognition and limits. */
#include "ingest/io/input.h"
#include "base/limits.h"
#include "support/readings.h"

#include <archive.h>
#include <archive_entry.h>

#define STEP " iteration 1/ 1 | elapsed time per iteration (ms): 2500.0 |\n"

/* Each line as "NUMBER RANK TEXT;", with "~" after one that is cut. */
static char *scan(const char *bytes, gsize length, const char *const *keywords) {
    g_autoptr(Input) input = input_new(source_in_memory(bytes, length), NULL, "a.log");
    g_autoptr(Scanner) scanner = scanner_new(input, keywords);
    GString *seen = g_string_new(NULL);
    for (Line line; scanner_next(scanner, &line);)
        g_string_append_printf(seen, "%u %d %s%s;", line.number, line.rank, line.text, line.cut ? "~" : "");
    return g_string_free(seen, FALSE);
}

#define expect_scan(literal, keywords, want)                                                                           \
    do {                                                                                                               \
        g_autofree char *seen = scan(literal, sizeof(literal) - 1, keywords);                                          \
        cr_expect_str_eq(seen, want);                                                                                  \
    } while (0)

Test(scanner, ends_lines_at_lf_cr_and_nul) {
    expect_scan("a\r\n\r\n\rb\rc\r\r\nd\0\0\0e\nf", NULL, "1 -1 a;2 -1 ;3 -1 b;3 -1 c;4 -1 d;4 -1 e;5 -1 f~;");
}

Test(scanner, drops_prefixes_and_colours) {
    expect_scan(" 12: [rank3]:a\n[default0]:b\n(Worker pid=7) c\n[1,5]<stdout>:d\n10:30 e\n\33[38;2;1;2;3mf\33[0m\n",
                NULL, "1 3 a;2 0 b;3 -1 c;4 5 d;5 -1 10:30 e;6 -1 f;");
}

Test(scanner, finds_a_keyword_that_a_colour_splits) {
    const char *const keywords[] = {"step time", "x", NULL};
    expect_scan("step\ntime\nbar\rstep\33[1m time\rbar\nx", keywords, "3 -1 step time;4 -1 x~;");
}

Test(scanner, reads_utf16_and_marks) {
    expect_scan("\xEF\xBB\xBFz\n", NULL, "1 -1 z;");
    expect_scan("\xFF\xFEz\0\xE9\0\x3D\xD8\x80\xDE\r\0\n\0", NULL, "1 -1 zé🚀;");
    expect_scan("\0n\0o\0 \0m\0a\0r\0k\0s\0\n", NULL, "1 -1 no marks;");
}

Test(scanner, finds_every_keyword_wherever_blocks_end) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) want = g_string_new(NULL);
    for (int line = 1; line <= 40000; line++) {
        const char *word = line % 3 == 0 ? "the first keyword" : line % 7 == 0 ? "second one" : "the first noodle";
        g_string_append_printf(text, "%.*s%s\r\n", line % 23, ".......................", word);
        if (line % 3 == 0 || line % 7 == 0)
            g_string_append_printf(want, "%d -1 %.*s%s;", line, line % 23, ".......................", word);
    }
    g_autofree char *seen = scan(text->str, text->len, (const char *const[]){"the first keyword", "second one", NULL});
    cr_expect(strcmp(seen, want->str) == 0);
}

/* `text`, so many times over. */
static GString *pack(int filter, const char *text, gsize times) {
    GString *packed = g_string_sized_new(MEBIBYTE);
    struct archive *archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_add_filter(archive, filter);
    archive_write_set_format_raw(archive);
    archive_write_open_memory(archive, packed->str, MEBIBYTE, &packed->len);
    archive_write_header(archive, entry);
    for (gsize length = strlen(text); times > 0; times--)
        archive_write_data(archive, text, length);
    archive_write_free(archive);
    archive_entry_free(entry);
    return packed;
}

Test(input, unpacks_gzip_zstd_and_xz_and_refuses_them_cut) {
    static const int filters[] = {ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_ZSTD, ARCHIVE_FILTER_XZ};
    for (gsize i = 0; i < G_N_ELEMENTS(filters); i++) {
        g_autoptr(GString) packed = pack(filters[i], STEP, 1);
        g_autoptr(Reading) whole = read_memory(packed->str, packed->len, "a", NULL);
        expect_fact(record_of(whole, "megatron", 0, 1), "step_time_s", 2.5);
        g_autoptr(Reading) cut = read_memory(packed->str, packed->len / 2, "a", NULL);
        expect_contains(cut->reason, "cut short");
    }
}

Test(input, refuses_a_file_that_unpacks_beyond_all_reason) {
    g_autofree char *line = g_strnfill(MEBIBYTE, 'x');
    memcpy(line, STEP, sizeof STEP - 1);
    line[MEBIBYTE - 1] = '\n';
    g_autoptr(GString) packed = pack(ARCHIVE_FILTER_ZSTD, line, 140);
    g_autoptr(Reading) reading = read_memory(packed->str, packed->len, "a", NULL);
    expect_contains(reading->reason, "500 times");
    cr_expect_eq(reading->records->len, 0);
}

Test(input, refuses_a_line_past_the_limit) {
    g_autofree char *line = g_strnfill(LIMIT_LINE_BYTES + MEBIBYTE, 'x');
    g_autofree char *text = g_strconcat(STEP, line, NULL);
    g_autoptr(Reading) reading = read_string(text);
    expect_contains(reading->reason, "Line 2 is longer");
}

Test(input, recognises_a_log_whose_start_is_noise) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int line = 0; line < 30000; line++)
        g_string_append(text, "host:1:2 [0] a library's chatter \xE9\n");
    g_autoptr(Reading) reading = read_string(g_string_append(text, STEP)->str);
    cr_expect_eq(record_place(record_of(reading, "megatron", 0, 1), "step_time_s").line, 30001);
}

Test(input, says_why_it_reads_nothing) {
    static const char *const cases[][2] = {
        {"", "empty"},
        {" \r\n", "empty"},
        {"\1\2\3\4\5\6", "binary"},
        {"Dear all,\n", "'pattern'"},
        {"{\"version\": 1, \"generator\": \"gpubrief 0.1.0\"}", "--previous"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Reading) reading = read_string(cases[i][0]);
        expect_contains(reading->reason, cases[i][1]);
    }
}
