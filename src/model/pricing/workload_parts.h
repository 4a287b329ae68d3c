/* What has been worked out for one workload. */
#pragma once

#include "model/state.h"

/* The entities of this kind that belong to the workload. */
GPtrArray *workload_parts(const Entity *workload, const char *kind);
