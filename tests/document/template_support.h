/* A small made-up ledger, and documents as plain text, for the tests of templates. */
#pragma once

#include "document/template/template.h"
#include "support/support.h"

/* Two accelerators, three runs (the last with an error), an offer with named lines, monthly cash and a trace. */
Ledger *sample_ledger(void);

/* Each block on a line of its own; a table's cells are parted by |. */
char *document_as_text(const Document *document);

/* Renders `body`, which starts on line 2 of own.xml, with `chart` (or NULL) as the definition "own". */
Document *render_body(const Ledger *ledger, const char *body, const char *chart, Problems *problems);
/* The document as text, or the problems. Interned. */
const char *render_text(const Ledger *ledger, const char *body, const char *chart);
/* The same, over the sample ledger. */
const char *render_sample(const char *body);
