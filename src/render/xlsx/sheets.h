/* The sheets, each written by the file of its name. One with nothing to show is left out. */
#pragma once

#include "render/xlsx/sheet.h"

/* Stands where an entity has no such figure, and for a month with no money. */
#define NO_FIGURE "–"
#define NOT_ADVICE "These are planning figures, not tax or accounting advice."

enum { SUMMARY_COLUMNS = 8 };

/* Summary and Checks take their place among the tabs early, but are written last, since they tell of the others. */
void summary_write(Sheet *sheet);
void checks_write(Sheet *sheet);
/* How many of the checks fail as of the build. */
guint checks_count_failing(const Book *book);

/* Lists every input. One whose home is on another sheet is listed as a link, so that the checks still cover it. */
void inputs_write(Book *book);
/* Writes the cell that an input is typed in, which refuses a value outside its limits. */
void inputs_write_value(Sheet *sheet, const Figure *figure);
/* These take WorkingsTable * and ScheduleLine. */
void workings_write(Sheet *sheet, const GPtrArray *tables);
void schedule_write(Sheet *sheet, const GArray *lines);
/* Writes a month's last day, live. `month_cell` is a formula for its number from signing. */
void schedule_month_end(Sheet *sheet, Style style, int month, const char *month_cell);
void snapshots_write_pictures(Book *book, const WorkbookPicture *pictures, guint count);
void snapshots_write_series(Book *book);
void snapshots_write_findings(Book *book);
/* Adds a table to the sheet of findings. */
void sources_write(Sheet *sheet);
gboolean sources_exist(const Ledger *ledger);
/* Whether an input's citation is so long that it stands once, on Sources, and not in each of its rows. */
gboolean sources_lists(const Figure *input);
void figures_write(Book *book);
void about_write(Book *book);

enum { FIGURES_VALUE = 4, FIGURES_AS_BUILT, FIGURES_MOVED };

/* Cells on Checks that other sheets use. */
CellAddress checks_failed_cell(void);
CellAddress checks_changed_cell(void);
/* A condition that holds where two cells differ by more than rounding, as written on the sheet `from`. */
char *checks_differ(const char *a, const char *b, const char *from);

/* Writes a cell that reads "current" until any input differs from the build, and then "stale". */
void snapshots_flag(Sheet *sheet);

/* Writes the figure here, which must be its cell among the workings. */
void workings_figure(Sheet *sheet, const Figure *figure, Style style, NumberFormat format);
/* A column's label, with its unit. */
const char *workings_heading(const WorkingsColumn *column);
NumberFormat workings_format(const WorkingsColumn *column, const Figure *figure);
