/* The registry: every kind of entity, and every name that one can have, with its unit and meaning. Formulas, templates
 * and docs/figures.md all go by it. The program's own is the text in registry/, whose README gives the format. */
#pragma once

#include "base/unit.h"

typedef enum {
    COLUMN_INPUT,   /* a figure that is given */
    COLUMN_RESULT,  /* a figure with a formula */
    COLUMN_STEP,    /* the same, where it is only a step on the way to a result */
    COLUMN_FLOW,    /* a monthly row whose months add up, as cash does */
    COLUMN_BALANCE, /* a monthly row that gives a level at the end of each month */
    COLUMN_ATTRIBUTE,
    COLUMN_LINK,
    COLUMN_GROUP,
    COLUMN_SERIES,
} ColumnRole;

/* Strings are interned. */
typedef struct {
    const char *name;
    ColumnRole role;
    Unit unit;
    const char *label;
    const char *target;   /* of a link or a group, the kind that it leads to; of a series, its columns */
    const char *schedule; /* of a monthly row, the table that it stands in: "Cash flow" */
    gboolean chief;       /* the workbook sets it off from those around it */
} Column;

/* Where some or all of a kind's figures stand in the workbook. Strings are interned. */
typedef struct {
    const char *sheet;
    const char *purpose; /* of the sheet */
    const char *title;   /* "" where it holds all the kind's figures */
    const char *openers; /* space-separated figures; each brings along those that are worked out next */
    guint position;      /* among all tables */
} Table;

typedef struct {
    const char *name;    /* "run" */
    const char *title;   /* "Runs" */
    GPtrArray *entities; /* Entity *, in order */
    GPtrArray *columns;  /* Column *, in order */
    GHashTable *figures; /* those columns that are figures or monthly rows, by name */
    GHashTable *links;   /* those that are links or groups, by name */
    GArray *tables;      /* Table, in order */
    const char *prefix;  /* of its entities' keys; nearly always its name */
} Kind;

/* An array that owns Kind *. */
GPtrArray *kinds_new(void);
Kind *kinds_find(const GPtrArray *kinds, const char *name);

/* Adds the kinds and columns that `text` declares. It is the program's own, so a mistake in it aborts. */
void kinds_declare(GPtrArray *kinds, const char *text);

/* An earlier figure or link of the same name stands. */
void kind_declare(Kind *kind, Column column);
const Column *kind_figure(const Kind *kind, const char *name);
const Column *kind_link(const Kind *kind, const char *name);
