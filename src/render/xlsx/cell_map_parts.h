/* What the files that make a CellMap share. */
#pragma once

#include "render/xlsx/cell_map.h"

/* With nothing placed yet. */
CellMap *cell_map_blank(const Ledger *ledger);
/* Gives the figure its cell among the workings, which for a formula is also its home. */
void cell_map_place(CellMap *map, const Figure *figure, CellAddress cell);
gboolean cell_map_has_sheet(const CellMap *map, const char *name);
/* At this index, or last for -1, with the nearest name to `wanted` that is allowed and free. */
WorkingsSheet *cell_map_add_sheet(CellMap *map, int at, const char *wanted, const char *purpose);
void workings_table_free(gpointer table);

/* Whether a formula ranges over its entities or, where `month_by_month`, over one month of their rows. */
gboolean kind_is_ranged_over(const Ledger *ledger, const Kind *kind, gboolean month_by_month);

/* Once the tables are placed. */
void lay_out_schedules(CellMap *map);
