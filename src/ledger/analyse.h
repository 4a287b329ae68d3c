/* What is true of a formula whatever its valid inputs, so that a spreadsheet gets only the guards that it needs. */
#pragma once

#include "ledger/formula.h"

/* What an expression can come to. The limits are safe rather than tight, and say nothing of a text. */
typedef struct {
    double least, most;
    gboolean never_zero;
    gboolean may_be_none;
} Outcomes;

/* The outcomes of every figure of a ledger. */
typedef struct Analysis Analysis;

Analysis *analysis_new(const Ledger *ledger);
void analysis_free(Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_free)

gboolean analysis_may_be_none(const Analysis *analysis, const Figure *figure);

/* What an enclosing `if` or guard has settled: that an expression is true, is false, or just is not none. */
typedef struct Premise {
    const FormulaNode *node;
    enum { PREMISE_FALSE, PREMISE_TRUE, PREMISE_KNOWN } state;
    const struct Premise *outer;
} Premise;

/* A place within one figure's formula. */
typedef struct {
    Analysis *analysis;
    Operand *const *operands;
    const Premise *premise; /* NULL at the top */
} Scope;

Outcomes analyse_node(const FormulaNode *node, Scope scope);
/* Whether this operation itself can give none though its arguments are numbers, as a division by zero does. */
gboolean analyse_may_fail(const FormulaNode *node, Scope scope);
/* Whether the function passes over none in its range, as `total` does. */
gboolean op_skips_none(Op op);
