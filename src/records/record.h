/* A record: facts about one thing, each with its place. Readers make them from files, and each entry of briefing.yaml
 * is one too. */
#pragma once

#include "base/findings.h"
#include "base/series.h"

typedef struct {
    const char *key; /* interned. A named line or a nested key has a dot: "capex.server", "base.run", "fx.EUR" */
    Value value;     /* true and false are the texts "yes" and "no"; a date is ISO text */
    Basis basis;
    Place place;
    const char *note;    /* interned: how it was arrived at ("median of 48 steps", "halved: printed with sparsity") */
    gboolean worked_out; /* follows from the record's other facts: inspect shows it, and the ledger uses its formula */
    gboolean inferred;   /* rests on more than reading; `note` says on what, and the briefing reports it */
    gboolean included;   /* a cost line given as "included": the value is 0, which is not the same as a quoted 0 */
    double last_digit;   /* see TypedNumber; 0 if unknown */
} Fact;

/* Marks a fact, which may be NULL, as inferred. The note is a clause, or a phrase that starts "from" or "because". */
void fact_infer(Fact *fact, const char *note, ...) G_GNUC_PRINTF(2, 3);

typedef struct {
    /* From a file: training, serving, telemetry, collective, model, accelerator, offer, or system (a description of
     * the machine beside a run). From a briefing: see Section in records/schema.h. These strings are interned. */
    const char *kind;
    const char *format; /* the reader's, or NULL */
    const char *id;     /* NULL until it is given one */
    Place place;
    Basis basis;        /* what its facts get when added */
    GPtrArray *facts;   /* Fact *, in order. A list is the same key several times */
    GPtrArray *traces;  /* Series *: "step_times" (step, step_time_s), "power" (time_s, gpu_w),
                           "bandwidth" (bytes, busbw_gb_s) */
    Findings *findings; /* about this record; they take its subject in the briefing */
    GPtrArray *parts;   /* Record *: what its worked-out facts follow from, such as the lines of a quotation */
} Record;

Record *record_new(const char *kind, Place place, Basis basis);
Record *record_copy(const Record *record);
void record_free(Record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_free)

/* Calls the record doubtful: it gets the fact `doubtful: yes`, and a `doubtful` warning that says what does not tie.
 * Follow with finding_advise, to name the entry of the briefing that would settle it. A doubtful record never overrides
 * the catalog, is never lent to other files, and never wins without page 1 saying so. */
Finding *record_doubt(Record *record, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);
gboolean record_is_doubtful(const Record *record);

/* An array that owns Record *. */
GPtrArray *records_new(void);
Record *records_find(const GPtrArray *records, const char *id);

/* These replace any fact with the key, and return it for more to be said. A value that is none (NaN, NULL) sets
 * nothing and returns NULL. */
Fact *record_set(Record *record, const char *key, Value value, Place place);
Fact *record_set_number(Record *record, const char *key, double number, Place place);
Fact *record_set_text(Record *record, const char *key, const char *text, Place place);
/* A copy of `fact` under `key`. */
Fact *record_put(Record *record, const char *key, const Fact *fact);
/* Adds an item to a list. */
Fact *record_append(Record *record, const char *key, Value value, Place place);
/* Removes the key, and any "key.line" under it. */
void record_remove(Record *record, const char *key);

/* Each of these allows a NULL record. */
Fact *record_fact(const Record *record, const char *key);
double record_number(const Record *record, const char *key, double otherwise);
const char *record_text(const Record *record, const char *key);
/* Whether it has a fact under one of the space-separated `keys`. */
gboolean record_has_any(const Record *record, const char *keys);
/* The borrowed facts of a list, or of the lines "key.*". */
GPtrArray *record_list(const Record *record, const char *key);
GPtrArray *record_lines(const Record *record, const char *key);
/* The fact's place, else the record's. */
Place record_place(const Record *record, const char *key);
Series *record_trace(const Record *record, const char *id);
