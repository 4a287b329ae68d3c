#include "records/usage_keys.h"

const Key usage_keys[] = {
    {"capacity_gpus", KEY_NUMBER, UNIT_NUMBER, RANGE_POSITIVE, "GPUs that there were to allocate",
     .policy = KEY_IS_SETTLED},
    {"bill", KEY_CHOICE, UNIT_TEXT, RANGE_ANY, "Whether the bill is for the scheduler's GPUs", "same separate"},
    {0},
};
