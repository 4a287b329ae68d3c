/* No option may win by saying less. The winner is tried on the terms that its rivals state and it leaves out, and each
 * loser without a failure rate that it only borrowed. Where that changes the answer, the answer is provisional. */
#pragma once

#include "model/state.h"

void silence_check(Model *model);
