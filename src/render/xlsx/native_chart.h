/* Excel's own charts, which follow their cells. */
#pragma once

#include "render/xlsx/sheet.h"

enum { NATIVE_CHART_WIDTH = 575, NATIVE_CHART_HEIGHT = 370 /* pixels */ };

/* Neighbouring cells, and what they hold now: a preview draws the chart from that. */
typedef struct {
    CellAddress first, last;
    GArray *values; /* Value */
} ChartCells;

ChartCells chart_cells_new(void);
void chart_cells_add(ChartCells *cells, CellAddress cell, Value value);
void chart_cells_clear(ChartCells *cells);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChartCells, chart_cells_clear)

/* A bar for each name, from zero, with its value in `number_format`. */
lxw_chart *native_chart_bars(Book *book, const char *title, const ChartCells *names, const ChartCells *values,
                             const char *number_format);
lxw_chart *native_chart_lines(Book *book, const char *title, int last_month, const char *number_format);
/* Adds a monthly row as a line, in the palette's colour `index`. */
void native_chart_add_months(Book *book, lxw_chart *chart, guint index, const ChartCells *name, const Row *row);
/* At the sheet's row, as the first or second (`slot` 1) of two side by side. */
void native_chart_insert(Sheet *sheet, lxw_chart *chart, guint slot);
/* The same, just to the right of a cell's left edge. */
void native_chart_insert_at(Sheet *sheet, lxw_chart *chart, CellAddress corner, guint slot);
