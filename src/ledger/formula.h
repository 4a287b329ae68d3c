/* The formula language, for the ledger's own files. Each operation has an exact twin in a spreadsheet.
 *
 *   1e6  'text'  none          + - * / ^        = <> < <= > >=  and  or
 *   if(test, then, else)       min  max  abs  sqrt  round(x, decimals)  ceil  floor  known(x)
 *   sum(range)   sumproduct(range, range)   sumif(range, value, range)
 *   total(range)   least(range)   most(range)   which(range)   lookup(id, range)
 *   irr(range, guess)
 *
 * What depends on none is none, as is a division by zero. The exceptions: `if` looks only at the branch it takes,
 * `known` says whether its argument is a number, and `total`, `least`, `most` and `which` (the id of the first least)
 * pass over none.
 *
 * A name is a column of the entity, or `id`; else an assumption; else LINK.NAME, or KIND.NAME for a kind with one
 * entity. {offer.a-1.price} is a figure by its id. `cash[]` ranges over a monthly row or over named lines, and
 * `jobs[].cost` over a group. In a monthly row, `cash[-1]` is the month before and `cash[+2]` two months later. A month
 * that a row does not have counts as 0, but the rows of a group must all have the same months. */
#pragma once

#include "ledger/ledger.h"

typedef enum {
    OP_CONSTANT,
    OP_NAME,
    OP_NEGATE,
    OP_POWER,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_ADD,
    OP_SUBTRACT,
    OP_AT_MOST,
    OP_AT_LEAST,
    OP_DIFFERS,
    OP_LESS,
    OP_MORE,
    OP_EQUALS,
    OP_AND,
    OP_OR,
    OP_IF,
    OP_MIN,
    OP_MAX,
    OP_ABS,
    OP_SQRT,
    OP_ROUND,
    OP_CEIL,
    OP_FLOOR,
    OP_KNOWN,
    OP_SUM,
    OP_SUMPRODUCT,
    OP_SUMIF,
    OP_TOTAL,
    OP_LEAST,
    OP_MOST,
    OP_WHICH,
    OP_LOOKUP,
    OP_IRR,
    OP_COUNT
} Op;

typedef struct {
    const char *text;        /* a symbol, or a function's name */
    const char *spreadsheet; /* its twin */
    int precedence;          /* 0 for a function */
    guint arguments;
} OpInfo;

const OpInfo *op_info(Op op);

typedef struct FormulaNode {
    Op op;
    Value constant;
    guint slot; /* of a name, in Formula.names */
    struct FormulaNode *arguments[3];
} FormulaNode;

struct Formula {
    const char *text;
    FormulaNode *root;
    GPtrArray *names; /* interned, without repeats */
};

/* One figure or a range of them. With no figures it is the id of `entity`, or with no entity either it is 0. */
struct Operand {
    Figure **figures;
    guint count;
    const Entity *entity; /* of a group, the first */
    guint index;          /* of a range, in Ledger.ranges */
    guint members;        /* of a group, how many entities */
    guint *indices;       /* each figure's Figure.index, so that a trial need not visit the figures */
};

/* Formulas are the program's own, so one that does not parse is a bug, and aborts. */
Formula *formula_parse(const char *text);
void formula_free(Formula *formula);

/* `values`, unless NULL, stands in for every figure's own value, by Figure.index. */
Value node_evaluate(const FormulaNode *node, Operand *const *operands, const Value *values);

/* Adds a figure with only its names filled in. */
Figure *figure_add(Entity *entity, const char *column, Unit unit, const char *label);
Figure *row_add_figure(Row *row, int month);
Row *entity_ensure_row(Entity *entity, const char *name);
/* From the registry. */
const Column *entity_column(const Entity *entity, const char *name);
Operand *figure_as_operand(Figure *figure);
