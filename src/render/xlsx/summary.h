/* What the files that write the Summary sheet share. */
#pragma once

#include "render/xlsx/native_chart.h"
#include "render/xlsx/sheets.h"

typedef struct {
    const char *kind;
    const char *title;
    const char *columns; /* space-separated; the first SUMMARY_COLUMNS - 1 that the kind has are shown */
    const char *charted; /* space-separated; the first of these that is shown gets a bar chart. Or NULL */
    gboolean ranked;     /* for options, where each column has one unit and currency: the best comes first, live */
} SummaryTable;

void summary_spend(Sheet *sheet);
/* The answers to the sizing questions. TRUE where the briefing has no other workloads. */
gboolean summary_sizing(Sheet *sheet);
/* Leaves a row, and writes a section's title on the next. */
void summary_section(Sheet *sheet, const char *title);
/* A row with the label and a link. NULL writes nothing. */
void summary_figure(Sheet *sheet, const Figure *figure);
/* The entity of this kind whose id `choice` holds as of the build, or NULL. */
const Entity *summary_chosen(const char *kind, const Figure *choice);
/* A row with the label and, live, that entity's name or else `none`. NULL writes nothing. */
void summary_choice(Sheet *sheet, const char *kind, const Figure *choice, Style style, const char *none);
/* Links to the main figures of one kind. Returns its chart, yet to be inserted, or NULL. */
lxw_chart *summary_table(Sheet *sheet, const SummaryTable *table);
/* Inserts whichever are not NULL, side by side. */
void summary_charts(Sheet *sheet, lxw_chart *left, lxw_chart *right);

/* Returns FALSE, writing nothing, where there is no decision. */
gboolean summary_decision(Sheet *sheet);
