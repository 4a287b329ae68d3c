/* Names for people, where a briefing gives only ids. */
#pragma once

#include "model/state.h"

void names_give_runs(Model *model);
/* `firsts` has the first run of each trend, and `names` its name, to which details of that run are added. */
void names_tell_trends_apart(GPtrArray *names, const GPtrArray *firsts, const char *over);
void names_give_collectives(Model *model);
/* `kind` is "offer" or "holding". */
void names_give_offers(Model *model, const char *kind);
void names_give_workloads(Model *model);
/* "H100 SXM", without a remark in brackets. */
const char *names_short(const Entity *entity);
/* "8 × H100 SXM"; NULL where the accelerator is unknown. */
const char *names_cluster(const Entity *run);
const char *names_precision(const Entity *run);
