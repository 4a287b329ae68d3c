/* Adding figures that have formulas. ledger/formula.h has the language, and the registry gives each column its unit and
 * label. Every `formula` here is a printf format. A column or a name that the registry lacks is a bug, and aborts. */
#pragma once

#include "ledger/ledger.h"

/* Adds the figure and works it out. All that the formula names must exist. If the figure is there already it is
 * returned as it is, so a typed value stands in place of its formula. */
Figure *derive(Entity *entity, const char *column, const char *formula, ...) G_GNUC_PRINTF(3, 4);

/* The same, for a figure that some briefings cannot have. Returns NULL, adding nothing, if the formula names something
 * that this briefing lacks. To try alternatives in turn, call it again. */
Figure *derive_optional(Entity *entity, const char *column, const char *formula, ...) G_GNUC_PRINTF(3, 4);

/* Adds a monthly row, from month 0 to the ledger's last. In its formula, the name of a row means that row in the same
 * month. */
Row *derive_row(Entity *entity, const char *row, const char *formula, ...) G_GNUC_PRINTF(3, 4);

/* The same for some months only, which must follow any that the row has. */
Row *derive_months(Entity *entity, const char *row, int first, int last, const char *formula, ...) G_GNUC_PRINTF(5, 6);

/* Works out every formula again, once the values of some inputs have been replaced. */
void ledger_refresh(Ledger *ledger);

/* Works out a formula without adding a figure. None if it names something that this briefing lacks. */
Value ledger_calculate(Entity *entity, const char *formula);
