/* What was used: by month, accelerator and account, with the queue and the energy. */
#pragma once

#include "model/state.h"
#include "model/usage/levels.h"

/* Adds nothing to a briefing with no history. */
void usage_add(Model *model);
/* review.c: the series for charts, the findings and the back-test. */
void usage_review(Model *model);

/* demand.c: gives the plan what it does not state, from the history. The job's size comes before its speeds are
 * checked, and its `gpus` and `shape` after. */
void usage_give_job_size(Entity *plan);
void usage_give_demand(Model *model, Entity *plan, const Entity *burst);

/* ---- For this folder. ---- */

/* measure.c: an input that was summed from the history, with the registry's unit and label. NULL, adding nothing, for
 * NaN. */
Figure *usage_measure(Entity *entity, const char *column, double number, Place place, const char *note);
Entity *usage_accelerator(const Ledger *ledger, const char *id);
/* Where the use was first read. */
Place usage_place(const Levels *levels);

/* usage.c: the hours in useful GPUs, at the speeds that the briefing states. Without a plan each GPU counts as one. */
Hours usage_useful_hours(const Model *model, const Levels *levels);
void usage_add_trend(Model *model, Entity *usage, const Levels *levels);

/* tables.c: the months, accelerators and accounts, and their totals. */
void usage_add_tables(Model *model, Entity *usage, const Levels *levels);
/* queue.c: the jobs by size, their waits, and how often the cluster was full. */
void usage_add_queue(Model *model, Entity *usage, const Levels *levels);
/* energy.c. `levels` may be NULL. */
void usage_add_energy(Model *model, Entity *usage, const Levels *levels);
/* curves.c */
void usage_add_curves(Entity *usage, const Levels *levels);
/* back_test.c */
void usage_add_back_test(Model *model, Entity *usage, const Levels *levels);
