/* One line of a grid on its way to a record, and the readers that take it there. */
#pragma once

#include "ingest/reader.h"
#include "ingest/tables/quantity.h"

typedef struct {
    const Grid *grid;
    guint line;
    Reading *reading;
    Place place;
    const char *variant;   /* where set, the columns for other variants are not seen: see Heading */
    guint earlier_records; /* how many the reading had before this grid */
} Entry;

Entry entry_at(const Grid *grid, guint line, Reading *reading);

/* These add the entry's records, findings and problems to its reading. */
void results_read(const Entry *entry);
void quotes_read(const Entry *entry);
void specs_read(const Entry *entry);

/* Adds what labels and titles say, where the run's own cells do not. */
void run_labels_read(const Entry *entry, Record *record);

const Cell *entry_cell(const Entry *entry, const Field *field);
/* The field with this key whose cell is not blank, a loose heading last; or NULL. */
const Field *entry_field(const Entry *entry, const char *key);
/* That cell's text, or NULL. */
const char *entry_text(const Entry *entry, const char *key);

/* A copy of an offer's field that is read as another key. */
Field entry_field_as(const Field *field, const char *key);

/* As quantity_read, with `measure` for the heading's unless NULL. A fault becomes a problem. */
gboolean entry_read(const Entry *entry, const Field *field, const Measure *measure, Quantity *quantity);

/* Sets a fact under `key`, as coming from `field`. If another field gave the key, that stands, and a difference is a
 * finding. Returns the fact, or NULL if it was not set. */
Fact *entry_put(const Entry *entry, Record *record, const char *key, const Field *field, const Fact *fact);
Fact *entry_put_text(const Entry *entry, Record *record, const char *key, const Field *field, const char *text);
/* An empty first cell under `key` repeats the row above, as where merged cells were saved as text. */
void entry_fill_down(const Entry *entry, Record *record, const char *key, const char *fact_key);
/* A finding that a cell is not used, and sentences that say `why`. */
void entry_doubt(const Entry *entry, Record *record, const Field *field, const char *why);
/* Gives the record its `id`, and a `name` from the typed id or from the entry's label where it has none. */
void entry_name(const Entry *entry, Record *record);

/* Calls `read` for each understood field whose cell is not blank, loose headings last. */
void entry_each(const Entry *entry, void (*read)(const Entry *entry, const Field *field, void *data), void *data);

/* A finding that the entry is left out, and `why`. */
void entry_skip(const Entry *entry, Severity severity, const char *why);

/* Whether it is a spec sheet's column "Sparsity", which has no key but holds yes or no. */
gboolean field_gives_sparsity(const Grid *grid, const Field *field);

/* Multiplies a fact's number, noting why. */
void fact_scale(Fact *fact, double factor, const char *note);
