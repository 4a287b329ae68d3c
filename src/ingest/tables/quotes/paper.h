/* A seller's document as lines of phrases, in reading order, whatever it was saved as. */
#pragma once

#include "base/date.h"
#include "base/number.h"
#include "ingest/proof/proof.h"
#include "ingest/reader.h"
#include "ingest/tables/table_file.h"

#include <math.h>

#define MOST_PHRASES 40

/* A cell of a table, or words that stand close together. */
typedef struct {
    const char *text;
    double left, right; /* on the page; in a table, the number of the column */
    Place place;
    const char *currency; /* see Cell */
    gboolean exact;
} Passage;

typedef struct {
    const char *text; /* its phrases, parted by two spaces */
    Passage *phrases;
    guint count;
    Place place;
    const Table *table;   /* that it is a row of; or NULL */
    guint row;            /* of that */
    double top;           /* on the page, where there is one */
    gboolean is_an_offer; /* so its term and prepayment are not those of the whole document */
} PaperLine;

typedef struct {
    const TableFile *file;
    const ReadOptions *options;
    GArray *lines;   /* PaperLine, none of them empty */
    gboolean is_cut; /* the file is past LIMIT_QUOTATION_LINES, and these are only its first lines */
    DecimalMark mark;
    DateOrder order; /* once it is sought */
    gboolean order_is_sought;
    GStringChunk *strings;
    GHashTable *patterns;
} Paper;

/* A number as the document prints it. */
typedef struct {
    double value; /* NaN where there is none */
    double last_digit;
    Place place;
    const char *currency;
    const char *rest; /* what follows it: "/GPU/hr" */
    gboolean percent;
    gboolean is_money; /* it has a currency, two decimals or grouped thousands */
} Numeral;

#define NOT_PRINTED ((Numeral){.value = NAN, .rest = ""})

Paper *paper_new(const TableFile *file, const ReadOptions *options);
void paper_free(Paper *paper);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Paper, paper_free)

const PaperLine *paper_line(const Paper *paper, guint index);
/* A copy that lasts as long as the document. */
const char *paper_keep(Paper *paper, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* `pattern` is a string constant, and letter case does not matter. */
const GRegex *paper_pattern(Paper *paper, const char *pattern);
gboolean paper_matches(Paper *paper, const char *pattern, const char *text);
/* The first group of the first match that holds any text; or NULL. */
const char *paper_capture(Paper *paper, const char *pattern, const char *text);

/* The number that the phrase, which may be NULL, starts with. */
Numeral paper_number(const Paper *paper, const Passage *phrase);
gboolean is_printed(Numeral number);
Fact *record_set_printed(Record *record, const char *key, Numeral number);

/* What the briefing's entry for the file gives under `defaults`; or NULL. */
const Fact *paper_default(const Paper *paper, const char *key);
/* Whether the briefing says that the file is a quotation. */
gboolean paper_is_declared(const Paper *paper);

/* Notes a doubt about `record`, or about every offer of the file if that is NULL. `keys` would settle it. */
void paper_doubt(Reading *reading, Record *record, Place place, const char *keys, const char *format, ...)
    G_GNUC_PRINTF(5, 6);
/* "1,250.50", for a message. Interned. */
const char *paper_show(double amount);
