/* Putting stacks on pages. */
#pragma once

#include "render/pdf/layout/strips.h"

/* How tall the stacks are on one page, at their usual gaps. */
double paginate_height(const GPtrArray *stacks);

/* Adds pages that hold the stacks, which all have strips, and adds their headings' bookmarks. The gaps on the last
 * page are widened towards its foot if `spread`. The page numbered `short_page`, from 1, ends early; 0 for none. */
void paginate(Layout *layout, const GPtrArray *stacks, gboolean spread, guint short_page);
