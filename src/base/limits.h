/* Limits on input, each well above real use. docs/limits.md states them. */
#pragma once

#define MEBIBYTE (1024LL * 1024)

#define LIMIT_LINE_BYTES (4 * MEBIBYTE)             /* one line of a log */
#define LIMIT_WHOLE_FILE_BYTES (128 * MEBIBYTE)     /* a file that is read whole: JSON, XML, a table */
#define LIMIT_UNPACKED_BYTES (64 * 1024 * MEBIBYTE) /* a compressed log, unpacked */
#define LIMIT_UNPACK_RATIO 500                      /* unpacked to packed, once past LIMIT_WHOLE_FILE_BYTES */
#define LIMIT_BRIEFING_BYTES (8 * MEBIBYTE)         /* briefing.yaml, a template, a chart definition, a logo */
#define LIMIT_NESTING 64                            /* YAML, JSON, templates and folders */
#define LIMIT_YAML_NODES 500000                     /* with aliases expanded */
#define LIMIT_YAML_KEYS 1000                        /* of one map, or numbers in one list */
#define LIMIT_GLOB_CHOICES 1000                     /* that the braces of one pattern stand for */
#define LIMIT_XML_NODES 6000000                     /* in a sheet or a page, as xml_is_too_large counts them */
#define LIMIT_JSON_WEIGHT 10000000                  /* see json_weight */
#define LIMIT_JSON_OBJECT_BYTES (24 * MEBIBYTE)     /* one streamed JSON result, without its long arrays */
#define LIMIT_JSON_OBJECT_WEIGHT 1000000            /* the same, as json_weight counts */
#define LIMIT_PREVIOUS_BYTES (512 * MEBIBYTE)       /* an earlier briefing.json, which may weigh twice as much too */
#define LIMIT_TABLE_ENTRIES 20000                   /* the runs, offers and accelerators in one file of tables */
#define LIMIT_LISTED_PRICES 2000000                 /* of GPU machines, in one price list */
#define LIMIT_QUOTATION_LINES 5000                  /* of a document that is read as a quotation or a letter */
#define LIMIT_QUOTATION_SYSTEMS 100                 /* in one order */
#define LIMIT_LONG_CARD_ROWS 500000                 /* of a rate card that is streamed, and is not a cloud's own list */
#define LIMIT_CARD_COLUMNS 200                      /* of prices, in one rate card */
#define LIMIT_CARD_PRICES 100000                    /* its rows times those columns */
#define LIMIT_TABLE_CELLS 5000000
#define LIMIT_CELL_TEXT_BYTES (32 * MEBIBYTE) /* in all the cells of an office document, a PDF or JSON */
#define LIMIT_SHEET_CELLS 500000              /* that are filled, in one sheet of an ODS */
#define LIMIT_TABLE_COLUMNS 2000
#define LIMIT_BILL_ROWS 50000000 /* of one file, as are the next seven */
#define LIMIT_BILL_COLUMNS 5000
#define LIMIT_BILL_EXPORTS 1000 /* joined end to end */
#define LIMIT_BILL_SUMS 200000  /* by month, accelerator, team, pricing and currency */
#define LIMIT_BILL_ACCELERATORS 100
#define LIMIT_BILL_ROW_DAYS 366      /* that one row of GPU use covers */
#define LIMIT_BILL_HOURS_SPREAD 2e8  /* that such rows cover in all, past the first day of each */
#define LIMIT_BILL_AMOUNT 1e15       /* one row's cost or hours */
#define LIMIT_USAGE_JOBS 20000000    /* with GPUs, in one export */
#define LIMIT_USAGE_SAMPLES 30000000 /* in one export of metrics, or one table of times */
#define LIMIT_USAGE_SERIES 100000    /* in one export: its series, or its accounts times their accelerators */
#define LIMIT_USAGE_REPORTS 1000     /* of sreport's, in one file */
#define LIMIT_USAGE_GPUS 10000000    /* of one job or one sample */
#define LIMIT_USAGE_ACCELERATORS 64
#define LIMIT_USAGE_YEARS 15
#define LIMIT_ARCHIVE_BYTES (8192 * MEBIBYTE) /* an archive unpacked, with all those within it */
#define LIMIT_ARCHIVE_MEMBERS 20000
#define LIMIT_ARCHIVE_NESTING 4   /* archives and e-mails within one another */
#define LIMIT_EMAIL_WEIGHT 500000 /* its parts, header fields and addresses: see email_is_too_large */
#define LIMIT_LOGO_PIXELS 25000000
#define LIMIT_FILES 100000
#define LIMIT_JOBS 20000
#define LIMIT_OPTIONS 200
#define LIMIT_PLAN_OFFERS 30
#define LIMIT_PLAN_CELLS 45000 /* offers, times order months, times the months of the horizon */
#define LIMIT_PLAN_LEVELS 168  /* of its shape */
#define LIMIT_PLAN_ENTRIES 100 /* holdings, and projects */
#define LIMIT_PLAN_CHANCES 8
#define LIMIT_PLAN_UNITS 1000000      /* of one offer, to meet the peak */
#define LIMIT_HISTORY_FIRST_YEAR 2000 /* of usage and bills */
#define LIMIT_HISTORY_LAST_YEAR 2099
#define LIMIT_SCENARIOS 50
#define LIMIT_FIGURES 600000
#define LIMIT_HORIZON_MONTHS 120
#define LIMIT_TRACE_POINTS 600 /* a trace is thinned to this, keeping peaks */
