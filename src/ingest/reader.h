/* A reader knows one format. src/ingest/readers/NAME.c defines `const Reader NAME_reader`, and the build puts it in
 * the registry. Readers run on several threads at once. */
#pragma once

#include "ingest/io/input.h"
#include "records/history.h"
#include "records/record.h"

/* A stretch of a file, to recognise it by. Where no reader takes the first, later ones are offered. */
typedef struct {
    const char *text;  /* NUL-terminated, unpacked and decoded, with no colour codes; "" for a binary file */
    const char *bytes; /* as unpacked */
    gsize length;      /* of `bytes` */
    gboolean is_start;
} Sample;

/* Readers are tried from the surest down, until one gives a record or a problem. */
typedef enum { PROBE_NO, PROBE_LAST_RESORT, PROBE_MAYBE, PROBE_LIKELY, PROBE_SURE } Probe;

/* What a briefing can say about how to read a file. Strings are interned, and NULL where nothing is said. */
typedef struct {
    int warmup_steps;    /* negative for the default */
    const char *pattern; /* a regular expression whose named groups are run keys */
    const char *as;      /* what the file is: "quote", "price-list", "spec-sheet", "results", "ignore" or a format */
    const char *sheet;   /* the one sheet of a workbook to read */
    const char *pages;   /* of a PDF: "2-4, 7" */
    const char *encoding;
    /* Borrowed; or NULL. "columns.HEADING" is the key that a column holds, or "ignore". "defaults.KEY" is the value of
     * a key that the file does not settle, such as `per` or `currency`. */
    const Record *entry;
} ReadOptions;

/* All that came of one file. */
typedef struct {
    const char *file;          /* as shown; interned, as are the next three */
    const char *format;        /* NULL unless recognised. A reader may set a closer one than its own */
    const char *sha256;        /* of the bytes on disk, where asked for */
    const char *reason;        /* why nothing was read, and what to do about it: a reader sets this when it gives up */
    gboolean named;            /* given outright, and not found in a folder */
    const char *copy_of;       /* the file whose content this one repeats, where it is skipped for that; interned */
    const char *seems_to_hold; /* if it is skipped, what may be lost: see ingest/proof/unread.h */
    gboolean is_opaque;        /* it is a document whose text could not be had, such as a scan */
    ReadOptions options;
    GPtrArray *records;     /* Record * */
    Findings *findings;     /* about the file as a whole */
    GArray *evidence;       /* Evidence: see ingest/proof/proof.h */
    Problems *problems;     /* the file is recognised but cannot be trusted, so a build must stop */
    struct PriceBook *book; /* the rest of a price list that has more than its records show; or NULL */
    void (*free_book)(struct PriceBook *book);
    /* Of a usage export or a bill: what its reader keeps until `join`, which counts once what files repeat and leaves
     * their sums as the `history` of one of them. Either may be NULL. */
    void *tally;
    GDestroyNotify free_tally;
    const struct Found *found; /* only while readers join: the file, for one that must read it again */
    History *history;
} Reading;

typedef struct {
    const char *format; /* "megatron"; tests/fixtures/FORMAT/ holds its fixtures */
    const char *title;  /* "Megatron-LM log" */
    Probe (*probe)(const Sample *sample);
    void (*read)(Input *input, Reading *reading);
    /* Given every Reading * once all are read, to make one record of files that are one measurement; or NULL. */
    void (*join)(GPtrArray *readings);
} Reader;

/* NULL-terminated. */
extern const Reader *const reader_registry[];

/* A reading with nothing in it. `options` may be NULL. */
Reading *reading_new(const char *name, const ReadOptions *options);
/* Forgets all that was read. */
void reading_clear(Reading *reading);
/* Adds an empty record, whose facts are BASIS_MEASURED unless its `basis` is changed. */
Record *reading_add(Reading *reading, const char *kind, Place place);
void reading_free(Reading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, reading_free)
