/* Calendar dates, held as days from 1970-01-01. */
#pragma once

#include "base/intern.h"

/* Whether 03/04/2027 has its day or its month first. A property of a file, found from all its dates together. */
typedef enum { DATE_ORDER_UNKNOWN, DATE_DAY_FIRST, DATE_MONTH_FIRST } DateOrder;
typedef enum { DATE_OK, DATE_INVALID, DATE_AMBIGUOUS } DateStatus;

/* Reads 2027-01-11 (with or without a time after it), 2027/1/11, 20270111, 11.01.2027, 11/1/27, 11-Jan-2027,
 * "11th January 2027" and "Jan 11, 2027". A month alone (2027-04, 04/2027, April 2027) is its first day. Dots put the
 * day first. */
DateStatus date_parse(const char *text, DateOrder order, int *days);

/* What `text` proves about the order: 25/01/2027 gives DATE_DAY_FIRST. */
DateOrder date_clue(const char *text);

gboolean date_from_parts(int year, int month, int day, int *days);
void date_parts(int days, int *year, int *month, int *day);
/* The first day of the month that is so many after that of a day. */
int date_months_on(int days, int count);

/* These are interned: "2027-01-11", "11 January 2027", "Jan 2027". */
const char *date_iso(int days);
const char *date_words(int days);
const char *date_month_words(int days);
