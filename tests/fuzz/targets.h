/* The parsers as fuzz targets: each takes any bytes, and aborts if a promise is broken. */
#pragma once

#include <glib.h>

/* A temporary folder of inputs, and a ledger made from them, which the targets share. */
typedef struct Rig Rig;

Rig *rig_new(void);
void rig_free(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

typedef struct {
    const char *name;  /* tests/fuzz/found/NAME/ keeps the inputs that once broke it */
    const char *seeds; /* folders under the project's root, parted by spaces; or NULL */
    guint quick_runs;  /* of the mutation test */
    void (*run)(Rig *rig, const char *bytes, gsize length);
    const char
        *formats; /* in place of `run`: the readers that are given the bytes directly. Their fixtures are seeds */
} Target;

void target_run(const Target *target, Rig *rig, const char *bytes, gsize length);
/* All its folders of seeds, parted by spaces. */
char *target_seeds(const Target *target);

/* Ends with a NULL name. */
extern const Target fuzz_targets[];
