#include "base/unit.h"
#include "support/support.h"

Test(unit, three_significant_digits) {
    static const struct {
        double number;
        Unit unit;
        FormatStyle style;
        const char *want;
    } cases[] = {{29.22e6, UNIT_MONEY, FORMAT_FULL, "$29.2M"},
                 {999600, UNIT_MONEY, FORMAT_FULL, "$1.00M"},
                 {2.345, UNIT_MONEY_PER_GPU_HOUR, FORMAT_FULL, "$2.35 per GPU-hour"},
                 {2, UNIT_MONEY, FORMAT_SHORT, "$2.00"},
                 {0.087, UNIT_MONEY_PER_KWH, FORMAT_SHORT, "$0.087"},
                 {-1234, UNIT_MONEY, FORMAT_SHORT, "−$1,230"},
                 {12391097.6, UNIT_MONEY, FORMAT_EXACT, "$12,391,098"},
                 {3413, UNIT_HOMES, FORMAT_FULL, "3,410\u00a0homes"},
                 {1, UNIT_MONTHS, FORMAT_FULL, "1\u00a0month"},
                 {36.83e6, UNIT_KWH, FORMAT_FULL, "36.8\u00a0GWh"},
                 {7.0 / 24, UNIT_DAYS, FORMAT_FULL, "7\u00a0hours"},
                 {0.0985, UNIT_TCO2E, FORMAT_FULL, "98.5\u00a0kgCO₂e"},
                 {0.39604, UNIT_RATIO, FORMAT_BARE, "39.6"},
                 {0.06912, UNIT_RATIO, FORMAT_FULL, "6.9%"},
                 {0.009591, UNIT_RATIO, FORMAT_FULL, "1%"},
                 {0.0006381, UNIT_RATIO, FORMAT_FULL, "0.06%"},
                 {0.09987, UNIT_RATIO, FORMAT_FULL, "10%"},
                 {0.0725, UNIT_RATIO, FORMAT_FULL, "7.25%"},
                 {1.6, UNIT_TIMES, FORMAT_FULL, "1.6×"},
                 {2048, UNIT_COUNT, FORMAT_FULL, "2,048"},
                 {15e12, UNIT_TOKENS, FORMAT_SHORT, "15T"},
                 {2027, UNIT_YEAR, FORMAT_FULL, "2027"},
                 {NAN, UNIT_MONEY, FORMAT_FULL, "n/a"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *got = format_number(cases[i].number, cases[i].unit, "USD", cases[i].style);
        cr_expect_str_eq(got, cases[i].want);
    }
}

Test(unit, a_currency_with_no_sign_shows_its_code) {
    g_autofree char *got = format_number(250e3, UNIT_MONEY, "SEK", FORMAT_FULL);
    cr_expect_str_eq(got, "SEK\u00a0250k");
    cr_expect_str_eq(unit_code(UNIT_MONEY_PER_GPU_HOUR, "EUR"), "EUR/gpu-hour");
}

Test(unit, written_numbers_read_back_exactly) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    for (int i = 0; i < 5000; i++) {
        double number = g_rand_double_range(random, -1, 1) * pow(10, i % 40 - 15);
        cr_assert_eq(g_ascii_strtod(format_round_trip(digits, number), NULL), number);
    }
    cr_expect_str_eq(format_round_trip(digits, 0.1), "0.1");
}
