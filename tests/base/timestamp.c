#include "base/timestamp.h"
#include "support/support.h"

/* 2027-01-12 17:14:02 UTC, from `date -u +%s`. */
#define MOMENT_S 1799774042.0

Test(timestamp, every_spelling_gives_the_same_moment) {
    static const char *const spellings[] = {"2027-01-12T17:14:02Z",
                                            "2027-01-12 09:14:02-08:00",
                                            "2027/01/12 22:44:02 +0530",
                                            "2027-01-12 19:14:02+02",
                                            "Tue, 12 Jan 2027 09:14:02 -0800",
                                            "Tue Jan 12 09:14:02 PST 2027",
                                            "12.01.2027 18:14:02 CET",
                                            "Jan 12, 2027 5:14:02 PM UTC",
                                            "2027-01-13 02:14:02 GMT+9",
                                            "Tue Jan 12 20:14:02 +0300 2027",
                                            "1799774042",
                                            "1799774042000000"};
    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
        Timestamp stamp = timestamp_parse(spellings[i], NULL);
        cr_expect(stamp.seconds == MOMENT_S && stamp.has_zone, "%s gives %.0f", spellings[i], stamp.seconds);
    }
}

Test(timestamp, guesses_no_date) {
    cr_expect_not(timestamp_parse("01/12/2027 17:14:02", NULL).has_date);
    cr_expect_not(timestamp_parse("2027-02-30 17:14:02", NULL).has_date);
    cr_expect_eq(timestamp_parse("01/12/2027 17:14:02", &(TimestampStyle){DATE_MONTH_FIRST}).seconds, MOMENT_S);
    cr_expect_eq(timestamp_parse("2027-01-12", NULL).seconds, MOMENT_S - 62042);
    cr_expect(isnan(timestamp_parse("Unknown", NULL).seconds));
    cr_expect(isnan(timestamp_parse("12", NULL).seconds));
}

Test(timestamp, follows_the_files_zone_over_a_change_of_clocks) {
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier("PST8PDT,M3.2.0,M11.1.0");
    TimestampStyle style = {.zone = zone};
    cr_expect_eq(timestamp_parse("2027-01-12T09:14:02", &style).seconds, MOMENT_S);
    double before_s = timestamp_parse("2027-03-14T01:30:00", &style).seconds;
    cr_expect_eq(timestamp_parse("2027-03-14T03:30:00", &style).seconds - before_s, 3600);
}

Test(timestamp, is_found_in_a_line) {
    static const struct {
        const char *line;
        double seconds;
    } cases[] = {{"[2027-01-12 17:14:02,250] step 1", MOMENT_S + 0.25},
                 {"2027-01-12T18:14:02+01:00 step", MOMENT_S},
                 {"20270112 17:14:02 - INFO", MOMENT_S},
                 {"2027-01-12 17:14:02 AMP is on", MOMENT_S},
                 {"I0112 17:14:02.5 step", 62042.5}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        cr_expect_eq(timestamp_find(cases[i].line, strchr(cases[i].line, 0)).seconds, cases[i].seconds, "%zu", i);
}
