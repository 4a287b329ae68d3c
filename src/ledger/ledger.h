/* The ledger: every number as a figure, either an input with its source or a formula over earlier figures.
 * All strings here are interned. Only the model adds to a ledger; renderers read it. */
#pragma once

#include "base/findings.h"
#include "base/series.h"
#include "ledger/registry.h"

typedef struct Ledger Ledger;
typedef struct Entity Entity;
typedef struct Formula Formula;
typedef struct Operand Operand;
typedef struct Row Row;

/* What an input may be changed to. */
typedef struct {
    double least; /* infinite where there is no limit */
    double most;
    gboolean least_excluded;
    gboolean whole;
    gboolean fixed;      /* it shapes the ledger, so changing it needs a new build */
    const char *choices; /* space-separated, for a text */
} Validity;

typedef struct {
    const char *id;     /* "run.h100.mfu" */
    const char *column; /* "mfu", "capex.server", "cash.12" */
    const char *label;
    Entity *entity;
    Unit unit;
    const char *currency; /* what its money is in */
    Basis basis;
    Value value;   /* none while a condition fails */
    guint index;   /* in Ledger.figures */
    gboolean step; /* only a step on the way to other figures: shown after them, or less boldly */

    const Row *row; /* where it is one month of a monthly row; else NULL */
    int month;

    Place place;       /* these four are an input's */
    const char *note;  /* "median of 48 steps", "not quoted"; or NULL */
    gboolean included; /* a cost line given as "included" */
    Validity validity;

    const Formula *formula; /* NULL for an input */
    Operand **operands;     /* what each of the formula's names stands for */
} Figure;

/* A figure for each of some months in a row, each an input or a formula. Their ids end in the month:
 * "option.a.cash.12". */
struct Row {
    Entity *entity;
    const Column *column; /* whether it is a flow or a balance, and on which schedule */
    GPtrArray *figures;   /* Figure *, by month */
};

/* What is said about an entity but not worked out with: a name, a date, a count as of the build. */
typedef struct {
    const char *name;
    Value value; /* the items of a list are lines of one text; a date is a number of UNIT_DATE */
    Unit unit;
    const char *currency; /* of its money */
} Attribute;

typedef struct {
    const char *name;
    Entity *to;
} Link;

struct Entity {
    Ledger *ledger;
    Kind *kind;
    const char *id;   /* "h100"; "gpt3.h100.cloud" for a job; "" where the kind has just one, as `need` does */
    const char *key;  /* "run.h100", "need": what its figures' ids and its findings' subject start with */
    const char *name; /* for people */
    guint index;      /* in its kind */
    Place place;
    GPtrArray *figures; /* Figure *, in order */
    GPtrArray *rows;    /* Row *, in order */
    GArray *attributes; /* Attribute */
    GArray *links;      /* Link */
    GHashTable *columns;
    GHashTable *ranges;
};

struct Ledger {
    const char *currency;
    int date;           /* days from 1970-01-01 */
    int last_month;     /* of the monthly rows; month 0 is signing */
    GPtrArray *kinds;   /* Kind *, in the order that a reader should meet them */
    GPtrArray *figures; /* Figure *, each after all that it uses */
    GPtrArray *series;  /* Series *; one that belongs to an entity has the id "KEY.NAME" */
    Findings *findings;
    GHashTable *by_key;
    GHashTable *series_by_id;
    GHashTable *short_paths; /* a deep path to its file's name, where no other input has that name */
    GHashTable *formulas;
    GPtrArray *ranges; /* Operand * */
};

/* With no kinds yet: see kinds_declare. */
Ledger *ledger_new(const char *currency, int date);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

/* ---- Reading. Each returns NULL (or none) where there is no such thing, and takes a NULL entity or figure. ---- */

Kind *ledger_kind(const Ledger *ledger, const char *name);
/* Never NULL for a kind that has been added, even if it has no entities. */
GPtrArray *ledger_entities(const Ledger *ledger, const char *kind);
Entity *ledger_entity(const Ledger *ledger, const char *key);
Figure *ledger_figure(const Ledger *ledger, const char *id);
Series *ledger_series(const Ledger *ledger, const char *id);

Figure *entity_figure(const Entity *entity, const char *column);
Row *entity_row(const Entity *entity, const char *name);
Figure *row_figure(const Row *row, int month);
const Attribute *entity_attribute(const Entity *entity, const char *name);
Entity *entity_link(const Entity *entity, const char *name);
Series *entity_series(const Entity *entity, const char *name);
/* Of the figure, else the attribute, with this name. The number is NaN where there is none. */
double entity_number(const Entity *entity, const char *name);
const char *entity_text(const Entity *entity, const char *name);

/* The figure's value in its unit and currency; "n/a" for NULL. Interned. */
const char *figure_format(const Figure *figure, FormatStyle style);
/* The formula as written, or NULL for an input. */
const char *figure_formula(const Figure *figure);
/* Borrowed, without repeats: the figures that its formula names; and the inputs that it rests on in the end. */
GPtrArray *figure_operands(const Figure *figure);
GPtrArray *figure_sources(const Figure *figure);
/* "Reserved, 1 year: Price". Interned. */
const char *figure_title(const Figure *figure);

/* As place_describe, for a source note: a deep path is cut to its file's name. Interned. */
const char *ledger_cite(const Ledger *ledger, Place place);

/* "Did you mean ...?" with the figure ids nearest to `id`, or "". */
char *ledger_suggest(const Ledger *ledger, const char *id);

/* ---- Building. ---- */

Entity *ledger_add_entity(Ledger *ledger, const char *kind, const char *id, const char *name);
/* Takes `series`. */
Series *ledger_add_series(Ledger *ledger, Series *series);

/* A value that is none, or a NULL text or target, sets nothing. */
void entity_set(Entity *entity, const char *name, Value value, Unit unit);
/* In the unit and currency of a figure. */
void entity_set_like(Entity *entity, const char *name, Value value, const Figure *like);
void entity_set_text(Entity *entity, const char *name, const char *text);
void entity_set_link(Entity *entity, const char *name, Entity *to);
/* Names `count` neighbouring entities of a kind, so that a formula can range over a column: `jobs[].cost`. */
void entity_set_group(Entity *entity, const char *name, const Entity *first, guint count);

Figure *ledger_input(Entity *entity, const char *column, Unit unit, const char *label, Value value, Basis basis,
                     Validity validity);

/* One month of a row, which must follow any that the row has. ledger/derive.h adds figures that have formulas. */
Figure *ledger_input_month(Entity *entity, const char *row, int month, Value value, Basis basis, Validity validity);
