/* The keys of a capacity plan and of the lists within it. docs/plan.md explains them. */
#pragma once

#include "records/schema.h"

extern const Key plan_keys[];
extern const Key project_keys[];
extern const Key order_keys[];
