/* Where every figure stands in the workbook. Rows and columns count from 0. */
#pragma once

#include "render/xlsx/number_format.h"
#include "render/xlsx/workbook.h"

#define SHEET_SUMMARY "Summary"
#define SHEET_INPUTS "Inputs"
#define SHEET_OVERALL "Overall"
#define SHEET_CASH_FLOW "Cash flow"
#define SHEET_CHECKS "Checks"
#define SHEET_CHARTS "Charts"
#define SHEET_ANALYSES "Analyses"
#define SHEET_TRACES "Traces"
#define SHEET_FINDINGS "Findings"
#define SHEET_SOURCES "Sources"
#define SHEET_FIGURES "All figures"
#define SHEET_ABOUT "About"

/* Each table has a title, a note and a line for the names of column groups above its headings. */
enum { HEADING_ROW = 3, FIRST_ROW };
enum { INPUT_VALUE = 2, INPUT_AS_BUILT = 8, INPUT_CHANGED, INPUT_VALID };
enum { TABLE_NAME, TABLE_ID, TABLE_FIRST_FIGURE };
enum { OVERALL_VALUE = 1 };
enum { CASH_TOTAL = 2, CASH_FIRST_MONTH };

typedef struct {
    const char *sheet; /* its name, interned; NULL where there is no such cell */
    guint row, column;
} Cell;

/* In the order that they stand in. */
typedef enum { GROUP_RESULTS, GROUP_INPUTS, GROUP_STEPS } ColumnGroup;

typedef struct {
    const Figure *first; /* gives the name, label and unit */
    ColumnGroup group;
    gboolean mixed_units, mixed_currencies;
    Magnitudes magnitudes;
} PlannedColumn;

/* The sheet of one kind. */
typedef struct {
    const Kind *kind;
    const char *sheet;
    GPtrArray *columns; /* PlannedColumn * */
    guint formulas;
} Workings;

/* One monthly row on the cash flow sheet. */
typedef struct {
    guint row;
    GPtrArray *figures; /* Figure *, by month */
} CashLine;

struct WorkbookPlan {
    const Ledger *ledger;
    Cell *homes;           /* by Figure.index: on Inputs for an input, else among the workings */
    Cell *working_cells;   /* by Figure.index: the home of a derived figure; the link to an input, if it has one */
    GPtrArray *inputs;     /* Figure *, down the sheet; a row is left for a heading before each kind */
    GPtrArray *overall;    /* likewise: the derived figures of kinds that have just one entity */
    GPtrArray *workings;   /* Workings * */
    GPtrArray *cash_lines; /* CashLine *; a row is left for a heading before each entity but the timeline */
    int first_month, last_month;
};

/* These give NULL where there is none. */
const Workings *plan_workings(const WorkbookPlan *plan, const Kind *kind);
const CashLine *plan_cash_line(const WorkbookPlan *plan, const Entity *entity, const char *row);

Cell cell_at(const char *sheet, guint row, guint column);
/* In the row of the kind's entity with this index. */
Cell workings_cell(const Workings *workings, guint index, guint column);
/* On the cash flow sheet. */
guint plan_month_column(const WorkbookPlan *plan, int month);
/* Its name, or its kind's title where it is the only one. */
const char *entity_heading(const Entity *entity);
