/* A kind's figures, merged over its entities into the columns of one table. */
#pragma once

#include "ledger/ledger.h"
#include "render/xlsx/address.h"
#include "render/xlsx/number_format.h"

typedef struct {
    const Figure *first;   /* gives the name, label and unit */
    const Table *table;    /* of the registry; NULL where that does not place the kind */
    gboolean has_formulas; /* else it only links to Inputs */
    gboolean mixed_units, mixed_currencies, mixed_formulas;
    Magnitudes magnitudes;
    CellAddress cell; /* that of the kind's first entity; it has no sheet where the kind needs no table */
} WorkingsColumn;

typedef struct {
    const Kind *kind;
    GPtrArray *columns;     /* WorkingsColumn *: the inputs, then the rest in the order of the calculation */
    GPtrArray *particulars; /* the names of the links, texts and dates that tell its entities apart */
    gboolean turned;        /* the figures run down the page, and the entities across */
    CellAddress names, ids; /* those of its first entity */
} Workings;

/* With no cells yet. NULL where there would be no columns. */
Workings *workings_new(const Kind *kind);
void workings_free(gpointer data);

/* NULL where there is none. `workings` may be NULL. */
const WorkingsColumn *workings_column(const Workings *workings, const char *name);
/* The entity's figure that stands in the column, or NULL. */
const Figure *workings_figure_at(const WorkingsColumn *column, const Entity *entity);
/* From a cell of the kind's first entity to that of the entity with this index. */
CellAddress workings_cell(const Workings *workings, CellAddress first, guint index);
/* From a cell of the first entity to that of the last. */
Reference workings_span(const Workings *workings, CellAddress first);
/* NULL where the entity does not have it. */
const char *workings_particular(const Entity *entity, const char *name);

/* Its name, or its kind's title where it is the only one. */
const char *entity_heading(const Entity *entity);
/* Whether the registry sets this figure or monthly row off from those around it. */
gboolean figure_is_chief(const Figure *figure);
