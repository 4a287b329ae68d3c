/* A plan that has been made, as the files that question it see it. */
#pragma once

#include "model/plan/solver/solve.h"
#include "model/state.h"

/* Told of each search as it ends. It may be called from any thread. */
typedef void (*PlanProgress)(const char *stage, guint done, guint count);

typedef struct {
    const Record *record; /* NULL for the stated case */
    const char *name;
    const char *changes; /* in words */
    Outlook *outlook;    /* its chance is 0 where it has none */
} PlanCase;

typedef struct {
    Model *model;
    Entity *plan;
    PlanProgress progress; /* or NULL */
    GArray *cases;         /* PlanCase: the stated one, and then each scenario */
    GPtrArray *weighed;    /* the borrowed Outlook * of the cases that have a chance, the stated one first */
    Solution best;         /* over those */
} Planned;

/* Calls task(0 .. count - 1, data) on all cores, and shows progress. */
void planned_run(const Planned *planned, const char *stage, guint count, void (*task)(guint index, void *data),
                 void *data);

/* The best plans of `outlooks` that begin as `signing` does, a plan of the weighed cases. Each is searched on its own,
 * from its part of `start` unless that is NULL. With no `signing`, each begins as it likes. */
Solution planned_carry_on(const Planned *planned, const double *signing, const GPtrArray *outlooks, const double *start,
                          Effort effort);

/* "order 5 units of X and sell 16 of Y": what `units` does at signing in `outlook`. */
const char *planned_say_signing(const Planned *planned, const Outlook *outlook, const double *units);
