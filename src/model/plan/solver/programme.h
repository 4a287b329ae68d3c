/* A space as GLPK's mixed-integer programme.
 *
 * A month's shortfall is convex in its capacity, so it takes one row, and a bounded column for each stretch between two
 * bends. An order with a fee, a least size or a fixed cost has a 0/1 column that says whether it is placed. */
#pragma once

#include "model/plan/solver/space.h"

#include <glpk.h>

typedef struct {
    const Space *space;
    glp_prob *problem;
    double scale;   /* money in one unit of the objective */
    int *units;     /* by place, its column; 0 where it is not an owner, or can only be 0 */
    int *placed;    /* the same, for its 0/1 column */
    GArray *parts;  /* how the other columns follow from a plan */
    GArray *stakes; /* double, by column: the money that turns on a 0/1 column */
} Programme;

Programme *programme_new(const Space *space);
void programme_free(Programme *programme);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Programme, programme_free)

/* Every column's value under the plan `units`, from index 1, as GLPK takes them. */
double *programme_columns(const Programme *programme, const double *units);
