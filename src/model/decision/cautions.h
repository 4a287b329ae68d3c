/* Marks the findings that whoever signs the order must see first. */
#pragma once

#include "model/state.h"

void cautions_mark(Model *model);
