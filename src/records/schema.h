/* Every key of a briefing, once: briefing.yaml, table headers, --set and the ledger's inputs all go by this. */
#pragma once

#include "base/date.h"
#include "base/number.h"
#include "records/offer_kind.h"
#include "records/record.h"

typedef enum {
    SECTION_SETTINGS, /* the top level's own keys */
    SECTION_REQUEST,
    SECTION_ASSUMPTIONS,
    SECTION_NEED,
    SECTION_PLAN,
    SECTION_PRICE_LISTS,
    SECTION_USAGE,
    SECTION_ACCELERATORS, /* from here on each is a list */
    SECTION_MODELS,
    SECTION_RUNS,
    SECTION_OFFERS,
    SECTION_FLEET,
    SECTION_PROJECTS,
    SECTION_ORDERS,
    SECTION_WORKLOADS,
    SECTION_APIS,
    SECTION_COMPARISONS,
    SECTION_CLAIMS,
    SECTION_ACCEPT,
    SECTION_SCENARIOS,
    SECTION_NOTES,
    SECTION_COLLECTIVES, /* from here on they come from files or the catalog, and are never typed */
    SECTION_REFERENCES,
    SECTION_COUNT
} Section;

typedef enum {
    KEY_NUMBER,
    KEY_WHOLE,
    KEY_LINES,  /* a number, or a map of named numbers held as "key.name"; each may be "included" */
    KEY_MAP,    /* a map of names to numbers, held as "key.name" */
    KEY_VALUES, /* a map of figure ids to values, held as "key.id" with the value as typed text */
    KEY_TEXT,
    KEY_LIST, /* of texts; one text is a list of one */
    KEY_CHOICE,
    KEY_BOOLEAN,
    KEY_DATE,
} KeyType;

typedef enum {
    RANGE_ANY,
    RANGE_POSITIVE,
    RANGE_NOT_NEGATIVE,
    RANGE_SHARE,          /* 0 to 1 */
    RANGE_POSITIVE_SHARE, /* over 0, to 1 */
    RANGE_AT_LEAST_ONE,
    RANGE_GROWTH, /* over -1, to 1 */
    RANGE_MONTH_OF_YEAR,
    RANGE_HORIZON,
} Range;

/* How the model treats a key. */
typedef enum {
    KEY_IS_LIVE = 1 << 0,       /* a choice that formulas read, so it is an input figure */
    KEY_IS_NO_FIGURE = 1 << 1,  /* a number that no formula reads, so it is only an attribute */
    KEY_IS_SETTLED = 1 << 2,    /* it says what is being costed, so it is never varied to test the answer */
    KEY_IS_QUOTED = 1 << 3,     /* a term of a quote: left out, it takes its default and is shown as "not quoted" */
    KEY_IS_FORECAST = 1 << 4,   /* an assumption, whoever wrote it down */
    KEY_BEATS_FORMULA = 1 << 5, /* --set may give it where it is now worked out */
    KEY_IS_SEQUENCE = 1 << 6,   /* a KEY_MAP that is typed as a list, and held as "key.1", "key.2" */
    KEY_SHAPES_LEDGER = 1 << 7, /* changing it needs a new build */
} KeyPolicy;

typedef struct {
    const char *name; /* "base.run" is typed as base: {run: ...} */
    KeyType type;
    Unit unit;
    Range range;
    const char *label;
    const char *choices;  /* space-separated, for KEY_CHOICE and KEY_BOOLEAN; or words that may stand for a number */
    const char *fallback; /* the default, as it would be typed; or NULL */
    unsigned policy;      /* KeyPolicy */
    double step;          /* the share by which it is moved to test the answer; 0 for its section's */
    unsigned suits;       /* of an offer's key: it belongs to the kinds with any of these OfferTrait; 0 for all */
} Key;

typedef struct {
    const char *name; /* in briefing.yaml: "runs" */
    const char *kind; /* of its records, and the start of its figures' ids: "run" */
    gboolean is_list;
    const Key *keys; /* ended by a row with no name */
    double step;     /* see Key; 0 where its keys are never varied */
    Section within;  /* the section under which it is typed */
} SectionSchema;

const SectionSchema *schema_section(Section section);
gboolean schema_find_kind(const char *kind, Section *section);

/* "capex.server" finds `capex`. NULL if there is none. */
const Key *schema_key(Section section, const char *name);
/* The text of one of the section's keys in `record`, which may be NULL; else the key's default. */
const char *schema_text(Section section, const Record *record, const char *name);
/* Whether the key belongs to an offer of this kind. Any key suits a NULL kind. */
gboolean schema_suits(const Key *key, const OfferKind *kind);
/* Borrowed names, for suggestions. */
GPtrArray *schema_key_names(Section section);

/* A range's limits; infinite where it has none. */
void schema_bounds(Range range, double *least, gboolean *least_excluded, double *most);

/* NULL if `number` suits the key; else a sentence that says what it must be. */
char *schema_check_number(const Key *key, double number);

/* How a file writes its numbers and dates. */
typedef struct {
    DecimalMark mark;
    DateOrder order;
} Spelling;

/* Reads `text` as a value of `key` into `fact` (value, last_digit, included), leaving the rest of it alone. Choices
 * and booleans are read in any letter case and common spellings. `currency`, unless NULL, gets the one typed with a
 * number. Returns NULL, or sentences giving the cause and the cure. */
char *schema_read(const Key *key, const char *text, Spelling spelling, Fact *fact, const char **currency);
