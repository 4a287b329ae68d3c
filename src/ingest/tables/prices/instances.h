/* Which GPUs a cloud's instance type has, from inputs/catalog/instances.csv. */
#pragma once

#include "records/record.h"

typedef struct Instances Instances;

Instances *instances_new(void);
void instances_free(Instances *instances);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Instances, instances_free)

/* The catalog's row, with `provider`, `accelerator` and `gpus`; or NULL. Letter case, punctuation and the prefixes
 * "Standard_" and "ml." do not matter. */
const Record *instances_find(const Instances *instances, const char *name);
