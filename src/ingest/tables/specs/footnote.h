/* Whether a spec sheet's peaks are dense or count sparsity, as its words and footnotes tell. */
#pragma once

#include "ingest/tables/table_file.h"

typedef enum {
    SPARSITY_UNSAID,
    SPARSITY_DENSE,
    SPARSITY_SPARSE,
    SPARSITY_STARRED, /* one star and no footnote to it: the vendors' custom for sparse */
} Sparsity;

/* What a label or a cell of `table` says, in its own words or through its footnote marks. */
Sparsity footnote_sparsity(const TableFile *file, const Table *table, const char *text);

/* The notes that the marks in `text` lead to: "" if it has none, and NULL if one is not found. Interned. */
const char *footnote_notes(const TableFile *file, const Table *table, const char *text);

/* What a remark on the whole table says: "All Tensor Core figures are with sparsity." */
Sparsity footnote_general_sparsity(const TableFile *file, const Table *table);

/* `text` without footnote marks and trade-mark signs. */
char *footnote_strip(const char *text);
