/* The GPUs among a Slurm job's resources. */
#pragma once

#include <glib.h>

enum { GRES_MOST_TYPES = 4, GRES_NAME_BYTES = 64 };

typedef struct {
    double total;  /* as stated with no type; else 0 */
    double shards; /* shares of a GPU, by `shard` or `mps` */
    guint types;
    struct {
        char name[GRES_NAME_BYTES];
        double count;
    } typed[GRES_MOST_TYPES];
} Gres;

static inline void gres_clear(Gres *gres) {
    gres->total = gres->shards = 0;
    gres->types = 0;
}

/* Takes one resource, such as "gpu", "gpu:h100" or "shard". Others, such as "gpumem", are passed over. */
void gres_take(Gres *gres, const char *name, gsize length, double count);
/* Reads "cpu=8,gres/gpu:h100=4,gres/gpu=4". FALSE if it is not such a list. */
gboolean gres_read_tres(Gres *gres, const char *text);
/* Reads "gpu:4" or "gpu:v100:4", as Slurm wrote AllocGRES before 20.11. */
void gres_read_old(Gres *gres, const char *text);
/* The total, or failing that the sum of the types: never both. */
double gres_count(const Gres *gres);

/* The share of a GPU that one of `type` is: 2/7 for the MIG slice "h100_2g.20gb", else 1. `board` gets the interned
 * name without the slice, or NULL where nothing is left. */
double gres_slice_share(const char *type, const char **board);
