/* The built-in facts, from the tables in inputs/catalog. Each fact is BASIS_CATALOG, with its row's citation. */
#pragma once

#include "records/record.h"

/* Each is an array of Record * with an `id`, whose keys are its table's columns. */
typedef struct {
    GPtrArray *accelerators;
    GPtrArray *models;
    GPtrArray *regions;
    GPtrArray *references; /* published training speeds, each publisher's newest last */
} Catalog;

Catalog *catalog_new(void);
void catalog_free(Catalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalog, catalog_free)

/* The rows of inputs/catalog/NAME.csv as records of this kind. A cell is a number where it is nothing else. */
GPtrArray *catalog_table(const char *name, const char *kind);

/* All that a record goes by: its id, its name and its aliases. Borrowed. */
GPtrArray *catalog_names(const Record *record);

/* The accelerators that `name` can mean, matched by family, form and memory, never by substring. Borrowed from
 * `accelerators`, the likeliest first: none if it is unknown, and several if it is ambiguous ("H100"). `memory_gb`
 * narrows the choice where it is over 0. */
GPtrArray *catalog_match_accelerator(const GPtrArray *accelerators, const char *name, double memory_gb);

/* The memory of one GPU that a name states, as "L4 24GB" does; else 0. */
double catalog_named_memory_gb(const char *name);

/* Whether a peak is about twice the dense one, as the figure with sparsity is. */
gboolean catalog_looks_sparse(double tflops, double dense_tflops);

/* The model that `name` ("meta-llama/Llama-3.1-70B-Instruct") means, or NULL. */
Record *catalog_match_model(const GPtrArray *models, const char *name);
/* Which of the releases that share a row `name` means: "DeepSeek-R1". Else the row's own name. Interned. */
const char *catalog_release(const Record *model, const char *name);
