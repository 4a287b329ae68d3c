/* Units, and numbers as they are printed. Nothing here depends on the locale. */
#pragma once

#include "base/value.h"

typedef enum {
    UNIT_TEXT,
    UNIT_NUMBER,
    UNIT_COUNT, /* whole things, printed in full: 2,048 */
    UNIT_YEAR,  /* a calendar year, printed 2027 */
    UNIT_RATIO, /* a share: 0.396 is printed 39.6% */
    UNIT_TIMES, /* a multiple: 1.6× */
    UNIT_MONEY,
    UNIT_MONEY_PER_HOUR,
    UNIT_MONEY_PER_GPU_HOUR,
    UNIT_MONEY_PER_MONTH,
    UNIT_MONEY_PER_GPU_MONTH,
    UNIT_MONEY_PER_KWH,
    UNIT_MONEY_PER_KW_MONTH,
    UNIT_MONEY_PER_MTOK,
    UNIT_MONEY_PER_SAMPLE,
    UNIT_MS,
    UNIT_SECONDS,
    UNIT_HOURS,
    UNIT_DAYS,
    UNIT_MONTHS,
    UNIT_YEARS,
    UNIT_GPU_HOURS,
    UNIT_TOKENS,
    UNIT_SAMPLES,
    UNIT_PARAMS,
    UNIT_TOKENS_PER_S,
    UNIT_SAMPLES_PER_S,
    UNIT_FLOPS,
    UNIT_FLOPS_PER_BYTE,
    UNIT_TFLOPS,
    UNIT_GB,
    UNIT_GB_PER_S,
    UNIT_BITS,
    UNIT_WATTS,
    UNIT_KW,
    UNIT_KWH,
    UNIT_JOULES_PER_TOKEN,
    UNIT_G_PER_KWH,
    UNIT_TCO2E,
    UNIT_HOMES,
    UNIT_DATE, /* days from 1970-01-01 */
    UNIT_LAST = UNIT_DATE
} Unit;

gboolean unit_is_money(Unit unit);

/* The unit in briefing.json: "s", "ratio", "USD/gpu-hour". Interned. */
const char *unit_code(Unit unit, const char *currency);

/* The reverse, with "money" for the currency: "money/gpu-hour". */
gboolean unit_from_code(const char *code, Unit *unit);

/* The unit in a table's heading or on an axis: "s", "%", "$ per GPU-hour"; "" where there is none. Interned. */
const char *unit_heading(Unit unit, const char *currency);

/* What follows a short or exact number to give its unit: " per GPU-hour", " month" for `one`; "" for % and ×. */
const char *unit_suffix(Unit unit, gboolean one);

/* "$", "€", or the code where a currency has no sign of its own. Interned. */
const char *currency_sign(const char *currency);

typedef enum {
    FORMAT_FULL,  /* for prose: "$2.35 per GPU-hour", "5.63 s", "39.6%", "1 month", "36.8 GWh" */
    FORMAT_SHORT, /* with a currency sign, % or ×, but no unit word: "$2.35", "5.63", "39.6%", "$29.2M" */
    FORMAT_BARE,  /* under a heading that gives the unit: "2.35", "39.6", "29.2M" */
    FORMAT_EXACT, /* as FORMAT_SHORT, with all the digits that matter: "$12,391,098", "5.626" */
} FormatStyle;

/* Three significant digits, with k, M, B or T from 100,000 (money from 10,000), and fewer for a share under 10%:
 * "6.9%", "0.4%". Text comes back as it is, and none as "n/a". A negative number starts with U+2212. A no-break space
 * joins a number to its unit. */
char *format_value(Value value, Unit unit, const char *currency, FormatStyle style);
char *format_number(double number, Unit unit, const char *currency, FormatStyle style);

/* `number` with thousands separators and so many decimals. */
char *format_fixed(double number, int decimals);

/* Those two, interned, for a message. The number is in FORMAT_FULL. */
const char *say_number(double number, Unit unit, const char *currency);
const char *say_fixed(double number, int decimals);

/* The shortest digits that read back as the same double: "0.1", "12391097.6", "3e+20". Returns `buffer`. */
char *format_round_trip(char buffer[G_ASCII_DTOSTR_BUF_SIZE], double number);
