/* A hardware database describes hundreds of devices, and a briefing is about a few. */
#pragma once

#include "briefing/loader.h"

/* Origin: every device of a spec sheet, and those of a database that something else in the briefing names. */
GArray *databases_choose(Loader *loader);
