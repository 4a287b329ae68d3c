/* Which GPUs a bill's words stand for: an instance type, a VM size, or a GPU that is metered by name. */
#pragma once

#include "records/record.h"

typedef struct {
    const char *type;        /* as the bill writes it; interned, as is the accelerator */
    const char *accelerator; /* NULL where the type is of a GPU family and is not known */
    double gpus;             /* in one of it */
    gboolean is_host;        /* the processors or memory of a GPU machine, which Google meters apart */
} Machine;

/* It remembers its answers, and is for one thread. */
typedef struct Machines Machines;

/* `entry` is the file's entry of `inputs`, or NULL. Its defaults may say what an unknown type has. */
Machines *machines_new(const Record *entry);
void machines_free(Machines *machines);

/* NULL unless the text names one, and is no licence or other charge on top of its hours. A result is valid until the
 * next is asked for. */
const Machine *machines_find(Machines *machines, const char *text);
/* An unknown type, with what the row itself says of it; else `machine`. */
const Machine *machines_complete(Machines *machines, const Machine *machine, double gpus, const char *accelerator);
/* A host with the GPUs of its machine type, if that is known, since one family may come with two kinds. */
const Machine *machines_host_of(Machines *machines, const Machine *host, const char *type);

/* Whether the words are those of a licence, a managed service's fee, or the like. */
gboolean machines_is_surcharge(const Machines *machines, const char *text);
