/* What the names in a formula stand for. For the ledger's own files. */
#pragma once

#include "ledger/formula.h"

typedef struct {
    Operand *operand;     /* where it is the same in every month */
    const Row *row;       /* else this row, */
    const Operand *group; /* or the row `column` of each entity of this group, */
    const char *column;
    int shift; /* so many months later */
} Binding;

/* FALSE where the briefing has no such thing. Rows are looked for only if `monthly`. */
gboolean binding_find(Binding *binding, Entity *entity, const char *name, gboolean monthly);
Operand *binding_operand(const Binding *binding, int month);

/* Whether the registry knows the name, as seen from an entity of this kind. */
gboolean binding_is_declared(const Ledger *ledger, const Kind *kind, const char *name);
