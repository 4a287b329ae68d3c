/* A project of a plan that takes its size from a workload. */
#pragma once

#include "model/state.h"

/* Gives the project its useful GPUs, and for a run with no 'until' its last month. Does nothing for a project that
 * names no workload. */
void project_derive_size(Model *model, Entity *project);
