/* The sheets, each written by the file of its name. One with nothing to show is left out. */
#pragma once

#include "render/xlsx/sheet.h"

/* Comes first but is written last, since it tells how the checks came out. */
void summary_write(Sheet *sheet);
void inputs_write(Book *book);
void workings_write_overall(Book *book);
void workings_write(Book *book, const Workings *workings);
void cash_flow_write(Book *book);
void checks_write(Book *book);
void snapshots_write_pictures(Book *book, const WorkbookPicture *pictures, guint count);
void snapshots_write_series(Book *book);
void snapshots_write_findings(Book *book);
void sources_write(Book *book);
/* Whether an input's citation is so long that it stands once, on Sources, and not in each of its rows. */
gboolean sources_lists(const Figure *input);
void figures_write(Book *book);
void about_write(Book *book);

enum { FIGURES_VALUE = 5, FIGURES_AS_BUILT, FIGURES_MOVED };

/* Cells on Checks that other sheets use. */
CellAddress checks_failed_cell(void);
CellAddress checks_changed_cell(void);
/* A condition that holds where two cells differ by more than rounding, as written on the sheet `from`. */
char *checks_differ(const char *a, const char *b, const char *from);

/* Writes a cell that reads "current" until any input differs from the build, and then "stale". */
void snapshots_flag(Sheet *sheet);

/* Writes the figure in its cell among the workings. */
void workings_figure(Sheet *sheet, const Figure *figure, Style style, NumberFormat format);
/* A column's label, with its unit. */
const char *workings_heading(const WorkingsColumn *column);
NumberFormat workings_format(const WorkingsColumn *column, const Figure *figure);

/* The sum of a monthly row; none if any month is. */
Value cash_flow_total(const CashLine *line);
