/* Where every figure stands in the workbook. Rows and columns count from 0. */
#pragma once

#include "render/xlsx/address.h"
#include "render/xlsx/workings_columns.h"

#define SHEET_SUMMARY "Summary"
#define SHEET_PLAN "Plan"
#define SHEET_INPUTS "Inputs"
#define SHEET_CHECKS "Checks"
#define SHEET_CHARTS "Charts"
#define SHEET_ANALYSES "Analyses"
#define SHEET_FINDINGS "Findings and sources"
#define SHEET_FIGURES "All figures"
#define SHEET_ABOUT "About"

/* Each sheet has a title, a note and one more line above its first headings. */
enum { HEADING_ROW = 3, FIRST_ROW };
enum { INPUT_VALUE = 2, INPUT_AS_BUILT = 8, INPUT_CHANGED, INPUT_VALID };
enum { TABLE_FIRST_FIGURE = 2 };
enum { SCHEDULE_MONTH_ROW = HEADING_ROW - 1, SCHEDULE_TOTAL = 2, SCHEDULE_FIRST_MONTH };

/* Some of a kind's figures, for all its entities. */
typedef struct {
    const Workings *workings;
    const char *title;
    guint row;          /* of its headings; one that is not turned has its title on the row above */
    gboolean leads;     /* it is the kind's first, and so gives the ids and particulars */
    GPtrArray *columns; /* WorkingsColumn * */
} WorkingsTable;

/* A monthly row in its place. */
typedef struct {
    const Row *months;
    guint row;
    const char *label;
    const char *block; /* what a band on the row above says, or NULL */
} ScheduleLine;

/* A sheet of workings: either tables one under another, or a schedule with the months across. */
typedef struct {
    const char *name;
    const char *purpose;
    GPtrArray *tables; /* WorkingsTable * */
    GArray *lines;     /* ScheduleLine */
    guint rows;        /* the first that is free */
} WorkingsSheet;

typedef struct {
    const Ledger *ledger;
    CellAddress *homes;         /* by Figure.index: where an input is typed, or a formula stands */
    CellAddress *working_cells; /* by Figure.index: the home of a derived figure; the link to an input, if it has one */
    GPtrArray *inputs;          /* Figure *, down the sheet; a row is left for a heading before each kind */
    GPtrArray *workings;        /* Workings * */
    GPtrArray *sheets;          /* WorkingsSheet *, in the order of their tabs */
    int first_month, last_month;
} CellMap;

/* Decides where everything goes. Quick: it runs even when no workbook is written, since the JSON names the cells. */
CellMap *cell_map_new(const Ledger *ledger);
void cell_map_free(CellMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CellMap, cell_map_free)

/* The figure's home, as "Speed!C5". */
Reference cell_map_name(const CellMap *map, const Figure *figure);
/* NULL for a kind that has no figures but monthly ones. */
const Workings *cell_map_workings(const CellMap *map, const Kind *kind);
/* It is the same on every schedule. */
guint cell_map_month_column(const CellMap *map, int month);
