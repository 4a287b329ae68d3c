#include "records/plan_keys.h"

const Key plan_keys[] = {
    {"start", KEY_DATE, UNIT_TEXT, RANGE_ANY, "Start"},
    {"gpus", KEY_NUMBER, UNIT_NUMBER, RANGE_NOT_NEGATIVE, "Useful GPUs busy on average in month 1",
     .policy = KEY_BEATS_FORMULA},
    {"growth", KEY_NUMBER, UNIT_RATIO, RANGE_GROWTH, "Growth each month", NULL, "0", .policy = KEY_IS_FORECAST},
    {"ceiling", KEY_NUMBER, UNIT_NUMBER, RANGE_POSITIVE, "Ceiling on average demand", .policy = KEY_IS_FORECAST},
    {"shape", KEY_MAP, UNIT_NUMBER, RANGE_NOT_NEGATIVE, "Level of demand", .policy = KEY_IS_SEQUENCE | KEY_IS_SETTLED},
    {"runs", KEY_LIST, UNIT_TEXT, RANGE_ANY, "Runs"},
    {"speeds", KEY_MAP, UNIT_TIMES, RANGE_POSITIVE, "Stated speed", .step = 0.1},
    {"job_gpus", KEY_NUMBER, UNIT_COUNT, RANGE_POSITIVE, "GPUs in one job", .policy = KEY_BEATS_FORMULA},
    {"offers", KEY_LIST, UNIT_TEXT, RANGE_ANY, "Offers that may be ordered"},
    {"every_months", KEY_WHOLE, UNIT_MONTHS, RANGE_POSITIVE, "Time between orders", NULL, "3",
     .policy = KEY_IS_SETTLED | KEY_SHAPES_LEDGER},
    {"burst", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "The on-demand offer that takes what is left"},
    {"burst_gpus", KEY_NUMBER, UNIT_COUNT, RANGE_NOT_NEGATIVE, "Most GPUs to be had on demand"},
    {"unmet_price", KEY_NUMBER, UNIT_MONEY_PER_GPU_HOUR, RANGE_NOT_NEGATIVE, "Worth of a useful hour that is not met"},
    {"spot", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "The spot offer"},
    {"spot_share", KEY_NUMBER, UNIT_RATIO, RANGE_SHARE, "Share of burst hours that can bear interruption", NULL, "0"},
    {"site_kw", KEY_NUMBER, UNIT_KW, RANGE_NOT_NEGATIVE, "Power available at the site", .policy = KEY_IS_SETTLED},
    {"liquid_cooling", KEY_BOOLEAN, UNIT_TEXT, RANGE_ANY, "The site has liquid cooling", "yes no",
     .policy = KEY_IS_LIVE},
    {"budget_capex", KEY_NUMBER, UNIT_MONEY, RANGE_NOT_NEGATIVE, "Capital budget", .policy = KEY_IS_SETTLED},
    {"budget_per_year", KEY_NUMBER, UNIT_MONEY, RANGE_NOT_NEGATIVE, "Cash budget for a year", .policy = KEY_IS_SETTLED},
    {"fiscal_year_starts", KEY_WHOLE, UNIT_COUNT, RANGE_MONTH_OF_YEAR, "Month the fiscal year starts", NULL, "1",
     .policy = KEY_IS_SETTLED},
    {"why", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "Why now"},
    {"risks", KEY_LIST, UNIT_TEXT, RANGE_ANY, "Risks"},
    {0},
};

const Key project_keys[] = {
    {"id", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "Id"},
    {"name", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "Name"},
    {"gpus", KEY_NUMBER, UNIT_NUMBER, RANGE_NOT_NEGATIVE, "Useful GPUs, round the clock", .policy = KEY_BEATS_FORMULA},
    {"workload", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "The workload that gives its size"},
    {"from", KEY_DATE, UNIT_TEXT, RANGE_ANY, "First month"},
    {"until", KEY_DATE, UNIT_TEXT, RANGE_ANY, "Last month"},
    {0},
};

const Key order_keys[] = {
    {"offer", KEY_TEXT, UNIT_TEXT, RANGE_ANY, "Offer"},
    {"month", KEY_WHOLE, UNIT_MONTHS, RANGE_NOT_NEGATIVE, "Month of the order", .policy = KEY_IS_NO_FIGURE},
    {"units", KEY_WHOLE, UNIT_COUNT, RANGE_NOT_NEGATIVE, "Units ordered", .policy = KEY_IS_SETTLED},
    {0},
};
