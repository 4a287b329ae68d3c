#include "base/csv.h"
#include "base/limits.h"
#include "support/support.h"

/* Each row as "LINE:cell|cell;", with "~" after one that is cut and "!" after one with a fault. */
static char *rows_of(const char *text, char separator) {
    g_autoptr(Csv) csv = csv_new_for_text(text, separator);
    GString *seen = g_string_new(NULL);
    for (CsvRow row; csv_next(csv, &row);) {
        g_string_append_printf(seen, "%u", row.line);
        for (guint i = 0; i < row.cells->items->len; i++)
            g_string_append_printf(seen, "%c%.40s", i ? '|' : ':', cells_at(row.cells, i));
        g_string_append(seen, row.fault ? "!;" : row.cut ? "~;" : ";");
    }
    return g_string_free(seen, FALSE);
}

Test(csv, reads_quotes_line_ends_and_any_separator) {
    static const char *const cases[][2] = {
        {"a, b ,\r\n\r1,\"x,\r\n\"\"y\"\"\",19\" rack\nz", "1:a|b|;2:;3:1|x,\r\n\"y\"|19\" rack;5:z~;"},
        {"\na;b;1,5\n=\"007\";;\n", "1:;2:a|b|1,5;3:007||;"},
        {"a\t\tb\n", "1:a||b;"},
        {"a,b\n1,\"open\n2,3\n", "1:a|b;2:1|open\n2,3!;"},
        {"", ""},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *seen = rows_of(cases[i][0], 0);
        cr_expect_str_eq(seen, cases[i][1]);
    }
}

Test(csv, gives_the_same_rows_wherever_blocks_end) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) want = g_string_new(NULL);
    for (guint row = 0; row < 200000; row++) {
        g_string_append_printf(text, "%u,\"a\"\"\nb\"\r\n", row * row);
        g_string_append_printf(want, "%u:%u|a\"\nb;", 2 * row + 1, row * row);
    }
    g_autofree char *seen = rows_of(text->str, ',');
    cr_expect(strcmp(seen, want->str) == 0);
}

Test(csv, stops_at_a_row_past_the_limit) {
    g_autofree char *row = g_strnfill(LIMIT_LINE_BYTES + 1, 'x');
    g_autofree char *text = g_strconcat("a\n", row, "\nb\n", NULL);
    g_autofree char *seen = rows_of(text, ',');
    cr_expect(g_str_has_suffix(seen, "xx!;"), "%s", seen);
}
