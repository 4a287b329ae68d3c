/* The model of a Megatron Core job, from its settings. */
#pragma once

#include "records/record.h"

/* Gives a run its "model.*" facts, and the printed count of parameters as a witness where the shape is used. */
void megatron_model_describe(const Record *settings, Record *run);
