/* The keys of `usage`. */
#pragma once

#include "records/schema.h"

extern const Key usage_keys[];
