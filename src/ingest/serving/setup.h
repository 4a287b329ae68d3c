/* What a serving result says of its set-up, brought to the words of a run. */
#pragma once

#include "records/record.h"

/* Tidies `model_name` and `date`, and sets `precision`, `weight_bits` and `software` from the draft's `_quantization`,
 * `_dtype`, `_backend` and `_version`. */
void setup_settle(Record *draft);
