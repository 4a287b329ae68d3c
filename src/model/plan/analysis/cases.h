/* The cases that a plan is made for: the stated one, and its scenarios. Each is a whole build with its inputs set. */
#pragma once

#include "model/plan/analysis/planned.h"

/* Fills in `cases` and `weighed`. FALSE, with problems, if a scenario is unsound. */
gboolean cases_read(Planned *planned);
void cases_clear(Planned *planned);

/* The weighed outlooks with the horizon so many months longer; or NULL if those cannot be built. */
GPtrArray *cases_read_longer(const Planned *planned, int months);

/* Adds the series `scenarios`: each case's cost after today's decisions, and its regret. */
void cases_add_regrets(const Planned *planned);
