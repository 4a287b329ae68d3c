/* Currency codes and signs. */
#pragma once

#include <glib.h>

/* The ISO code for "eur" or "€" ("$" and "¥" stay as they are), or NULL. */
const char *currency_code(const char *text);
/* Whether it is "$" or "¥", which several currencies share. */
gboolean currency_is_shared(const char *typed);
/* Whether `typed`, a code or a shared sign, can mean `currency`. */
gboolean currency_agrees(const char *typed, const char *currency);
/* The code that `typed` means in a briefing in `home`: that, where it can; else a shared sign is USD or JPY. */
const char *currency_meant(const char *typed, const char *home);
/* Roughly; or 0 where that is not known. It tells a real price from a slip, and never converts one. */
double currency_units_to_a_dollar(const char *currency);
