/* Lengths of time as sellers write them. */
#pragma once

#include "base/date.h"
#include "ingest/tables/measure.h"
#include "ingest/tables/quotes/paper.h"

#define DAYS_IN_MONTH (365.0 / 12)
/* A pattern for "3", "three" or "thirty-six (36)", in which a number in brackets is the one that counts. */
#define COUNT_PATTERN "(?:\\d+|one|two|three|four|five|six|eight|ten|twelve|sixteen|thirty|sixty|ninety)"

/* 8 for "8" or "Eight", 2 for "dual"; else NaN. */
double periods_count(const char *word);

/* The period and scope in "per GPU-hour", "/node/month" or "billed monthly", wherever that stands in the text. */
Measure periods_basis(Paper *paper, const char *text);

/* The days in the first length of time in `text`: "16 weeks", "ten (10) business days". Of a range, its top. NaN if
 * there is none. */
double periods_days(Paper *paper, const char *text);
/* The months of a term: "3 years", "24-month", or a bare number in the unit of its `label`. NaN if there is none. */
double periods_term(Paper *paper, const char *text, const char *label);
/* To the nearest whole month. */
double periods_months(double days);

/* The first date in `text`, read in the order that the document's dates and its money show. */
DateStatus periods_date(Paper *paper, const char *text, int *days);
/* A day with no year, as in "January 29", is the first such day in the half year from the day `from`. */
gboolean periods_coming_day(Paper *paper, const char *text, double from, int *days);
/* The first and last day of a step of a ramp, from dates or from "Months 1-3". Either cell may be NULL. */
void periods_span(Paper *paper, const Passage *from, const Passage *to, double *start, double *end);
