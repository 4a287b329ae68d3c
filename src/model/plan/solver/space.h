/* What a search ranges over: the choices of several outlooks that have the same sources and months.
 *
 * A plan is an array of units, those of the first outlook first. What is decided at signing is the same in all, and
 * the first outlook's place stands for it. */
#pragma once

#include "model/plan/solver/outlook.h"

typedef struct {
    const GPtrArray *outlooks; /* Outlook * */
    guint choices;             /* in each */
    guint places;              /* in all */
    double *low;               /* by place. No best plan lies outside these */
    double *high;
    double *least; /* the fewest units, if there are any */
} Space;

/* NULL where the pins cannot be kept. */
Space *space_new(const GPtrArray *outlooks);
void space_free(Space *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Space, space_free)

static inline const Outlook *space_outlook(const Space *space, guint place) {
    return space->outlooks->pdata[place / space->choices];
}

static inline const Choice *space_choice(const Space *space, guint place) {
    return outlook_choice(space_outlook(space, place), place % space->choices);
}

/* The place that stands for this one. */
static inline guint space_owner(const Space *space, guint place) {
    return space_choice(space, place)->month ? place : place % space->choices;
}

/* The places that `owner` stands for are `owner`, and each `choices` further on, short of this. */
static inline guint space_end(const Space *space, guint owner) {
    return space_choice(space, owner)->month ? owner + 1 : space->places;
}

/* The chance-weighted cost. */
double space_cost(const Space *space, const double *units);
