/* Goodput: the share of paid time that becomes useful work. */
#pragma once

#include "model/state.h"

typedef struct {
    const char *prefix; /* of the columns made: "base_" */
    const char *offer;  /* the link to the offer */
    const char *gpus;   /* the job's size; NULL where failures are not modelled */
    const char *mtbf;   /* NULL for the offer's own */
} GoodputTerms;
Figure *goodput_derive(Entity *entity, GoodputTerms terms);
/* For a job of this size on an offer that has a failure rate. Never below 0. */
double goodput_at(Entity *offer, int gpus);
void goodput_add_curves(Model *model);
/* Job sizes to draw curves over, ended by 0. */
extern const double goodput_sizes[];
