/* Where every figure stands in the workbook. Rows and columns count from 0. */
#pragma once

#include "ledger/ledger.h"
#include "render/xlsx/address.h"
#include "render/xlsx/number_format.h"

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

/* In the order that they stand in. */
typedef enum { GROUP_RESULTS, GROUP_INPUTS, GROUP_STEPS } ColumnGroup;

typedef struct {
    const Figure *first; /* gives the name, label and unit */
    ColumnGroup group;
    gboolean mixed_units, mixed_currencies;
    Magnitudes magnitudes;
} WorkingsColumn;

/* The sheet of one kind. */
typedef struct {
    const Kind *kind;
    const char *sheet;
    GPtrArray *columns; /* WorkingsColumn * */
    guint formulas;
} Workings;

/* One monthly row on the cash flow sheet. */
typedef struct {
    guint row;
    GPtrArray *figures; /* Figure *, by month */
} CashLine;

typedef struct {
    const Ledger *ledger;
    CellAddress *homes;         /* by Figure.index: on Inputs for an input, else among the workings */
    CellAddress *working_cells; /* by Figure.index: the home of a derived figure; the link to an input, if it has one */
    GPtrArray *inputs;          /* Figure *, down the sheet; a row is left for a heading before each kind */
    GPtrArray *overall;         /* likewise: the derived figures of kinds that have just one entity */
    GPtrArray *workings;        /* Workings * */
    GPtrArray *cash_lines;      /* CashLine *; a row is left for a heading before each entity but the timeline */
    int first_month, last_month;
    const char **names; /* by Figure.index: its home as text */
    GStringChunk *name_store;
} CellMap;

/* Decides where everything goes. Quick: it runs even when no workbook is written, since the JSON names the cells. */
CellMap *cell_map_new(const Ledger *ledger);
void cell_map_free(CellMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CellMap, cell_map_free)

/* The figure's home, as "Runs!K5". It lasts as long as the map. */
const char *cell_map_name(const CellMap *map, const Figure *figure);

/* These give NULL where there is none. */
const Workings *cell_map_workings(const CellMap *map, const Kind *kind);
const CashLine *cell_map_cash_line(const CellMap *map, const Entity *entity, const char *row);

/* In the row of the kind's entity with this index. */
CellAddress workings_cell(const Workings *workings, guint index, guint column);
/* On the cash flow sheet. */
guint cell_map_month_column(const CellMap *map, int month);
/* Its name, or its kind's title where it is the only one. */
const char *entity_heading(const Entity *entity);
