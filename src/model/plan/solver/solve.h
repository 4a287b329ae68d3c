/* Finds the cheapest plan, with GLPK's branch and bound. The search is bounded by the work it has done and never by
 * the clock, so the same outlooks give the same plan on any machine and with any number of threads. */
#pragma once

#include "model/plan/solver/outlook.h"

typedef enum {
    EFFORT_ROUGH,    /* for a figure that is shown to two digits */
    EFFORT_CLOSE,    /* for a cost that is set beside the plan's */
    EFFORT_THOROUGH, /* for the plan itself */
    EFFORT_UTMOST,   /* for a plan that is still not proved after that */
} Effort;

typedef struct {
    double *units; /* for each choice of each outlook in turn; NULL where no plan keeps the pins and the limits */
    double cost;   /* weighted by the outlooks' chances; NaN with no plan */
    double bound;  /* it is proved that no plan costs less */
} Solution;

/* `outlooks` share what is decided at signing. `start`, unless NULL, is a plan to begin from, which need not be sound.
 */
Solution solve(const GPtrArray *outlooks, const double *start, Effort effort);

/* The same for one outlook, taken as certain. */
Solution solve_one(const Outlook *outlook, const double *start, Effort effort);

/* How near the best it is proved to be, as a share of its cost. NaN with no plan. */
double solution_gap(const Solution *solution);

void solution_clear(Solution *solution);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Solution, solution_clear)
