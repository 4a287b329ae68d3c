/* The series that a plan's charts draw, as of the build. */
#pragma once

#include "model/state.h"

void curves_add(Entity *plan);
