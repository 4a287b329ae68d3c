/* The last step of reading any file. A reading is proved when it adds up, when what it describes could exist, and when
 * nothing that matters is left over. Otherwise it is called doubtful: see record_doubt.
 *
 * While it reads, a reader notes its evidence here. prove.h then weighs that, and holds each record to its kind's own
 * proof. `inspect` shows the evidence. */
#pragma once

#include "ingest/reader.h"

typedef enum {
    EVIDENCE_USED,      /* a table, column or line that was read, and as what */
    EVIDENCE_TIES,      /* two things in the file agree */
    EVIDENCE_LEFT_OVER, /* it was not read, and could not change the result */
    EVIDENCE_DOUBT,     /* it does not tie, or it was not read and could change the result */
} EvidenceKind;

typedef struct {
    EvidenceKind kind;
    Record *record; /* what it bears on; NULL for every record of the file */
    Place place;
    const char *text;   /* interned: a whole sentence */
    const char *advice; /* interned: of a doubt, what would settle it */
} Evidence;

/* The pointer is valid until the next is noted. */
Evidence *proof_note(Reading *reading, EvidenceKind kind, Record *record, Place place, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

/* The advice for a doubt that an entry of `inputs` settles. `keys` is its YAML after the path: "defaults: {per: X}".
 * Interned. */
const char *proof_entry_advice(const Reading *reading, const char *keys);

/* The keys of an entry of `inputs` by which the user vouches for a reading. Its doubts are then only listed. */
#define CHECKED_BY_EYE "defaults: {doubtful: no}"
gboolean proof_is_waived(const Reading *reading);

/* Whether two figures are the same, to within `share` of the larger. */
gboolean proof_agree(double one, double other, double share);
