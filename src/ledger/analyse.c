/* Interval arithmetic, narrowed by what the enclosing tests have settled. */
#include "ledger/analyse.h"

#include <float.h>
#include <math.h>

struct Analysis {
    Outcomes *figures; /* by Figure.index */
    Outcomes *ranges;  /* by Operand.index */
    gboolean *range_is_done;
};

static const Outcomes any_number = {-INFINITY, INFINITY}, only_none = {INFINITY, -INFINITY, TRUE, TRUE};

gboolean op_skips_none(Op op) {
    return op >= OP_TOTAL && op <= OP_WHICH;
}

static double just_above(double number) {
    return number == 0 ? DBL_MIN : isfinite(number) ? nextafter(number, INFINITY) : number;
}

static Outcomes either(Outcomes a, Outcomes b) {
    return (Outcomes){MIN(a.least, b.least), MAX(a.most, b.most), a.never_zero && b.never_zero,
                      a.may_be_none || b.may_be_none};
}

static Outcomes operand_outcomes(const Operand *operand, Analysis *analysis) {
    if (operand->count < 2)
        return operand->count ? analysis->figures[operand->figures[0]->index]
                              : (operand->entity ? any_number : (Outcomes){0, 0});
    Outcomes *all = &analysis->ranges[operand->index];
    for (guint i = 0; !analysis->range_is_done[operand->index] && i < operand->count; i++) {
        Outcomes one = analysis->figures[operand->figures[i]->index];
        *all = i ? either(*all, one) : one;
    }
    analysis->range_is_done[operand->index] = TRUE;
    return *all;
}

static gboolean are_same(const FormulaNode *a, const FormulaNode *b) {
    if (!a || !b || a->op != b->op)
        return a == b;
    if (a->op == OP_NAME || a->op == OP_CONSTANT)
        return a->op == OP_NAME ? a->slot == b->slot : value_equal(a->constant, b->constant);
    return are_same(a->arguments[0], b->arguments[0]) && are_same(a->arguments[1], b->arguments[1]) &&
           are_same(a->arguments[2], b->arguments[2]);
}

/* Whether `whole` is none whenever `part` is. */
static gboolean rests_on(const FormulaNode *whole, const FormulaNode *part) {
    if (are_same(whole, part))
        return TRUE;
    if (whole->op == OP_KNOWN || op_skips_none(whole->op))
        return FALSE;
    guint count = whole->op == OP_IF || whole->op == OP_LOOKUP ? 1 : op_info(whole->op)->arguments;
    for (guint i = whole->op == OP_SUMIF; i < count; i++)
        if (rests_on(whole->arguments[i], part))
            return TRUE;
    return FALSE;
}

/* To what stands in `relation` to `other`. */
static void narrow(Outcomes *outcomes, Op relation, Outcomes other) {
    if (relation == OP_MORE || relation == OP_AT_LEAST || relation == OP_EQUALS)
        outcomes->least = MAX(outcomes->least, relation == OP_MORE ? just_above(other.least) : other.least);
    if (relation == OP_LESS || relation == OP_AT_MOST || relation == OP_EQUALS)
        outcomes->most = MIN(outcomes->most, relation == OP_LESS ? -just_above(-other.most) : other.most);
    if (relation == OP_DIFFERS && other.least == 0 && other.most == 0) {
        outcomes->never_zero = TRUE;
        outcomes->least = outcomes->least == 0 ? DBL_MIN : outcomes->least;
    }
}

static void apply_test(Outcomes *outcomes, const FormulaNode *node, const FormulaNode *test, gboolean holds,
                       Scope outer) {
    static const Op denied[OP_COUNT] = {[OP_AT_MOST] = OP_MORE,  [OP_AT_LEAST] = OP_LESS, [OP_DIFFERS] = OP_EQUALS,
                                        [OP_LESS] = OP_AT_LEAST, [OP_MORE] = OP_AT_MOST,  [OP_EQUALS] = OP_DIFFERS};
    static const Op swapped[OP_COUNT] = {
        [OP_AT_MOST] = OP_AT_LEAST, [OP_AT_LEAST] = OP_AT_MOST, [OP_DIFFERS] = OP_DIFFERS,
        [OP_LESS] = OP_MORE,        [OP_MORE] = OP_LESS,        [OP_EQUALS] = OP_EQUALS};
    const FormulaNode *left = test->arguments[0], *right = test->arguments[1];
    if (test->op == (holds ? OP_AND : OP_OR)) {
        apply_test(outcomes, node, left, holds, outer);
        apply_test(outcomes, node, right, holds, outer);
    } else if (test->op == OP_KNOWN) {
        outcomes->may_be_none &= !(holds && rests_on(left, node));
    } else if (denied[test->op]) {
        Op relation = holds ? test->op : denied[test->op];
        gboolean is_difference = node->op == OP_SUBTRACT;
        if (are_same(node, left))
            narrow(outcomes, relation, analyse_node(right, outer));
        else if (are_same(node, right))
            narrow(outcomes, swapped[relation], analyse_node(left, outer));
        else if (is_difference && are_same(node->arguments[0], left) && are_same(node->arguments[1], right))
            narrow(outcomes, relation, (Outcomes){0, 0});
        else if (is_difference && are_same(node->arguments[0], right) && are_same(node->arguments[1], left))
            narrow(outcomes, swapped[relation], (Outcomes){0, 0});
    }
}

static double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

static Outcomes product(Outcomes a, Outcomes b) {
    double p = times(a.least, b.least), q = times(a.least, b.most);
    double r = times(a.most, b.least), s = times(a.most, b.most);
    double least = MIN(MIN(p, q), MIN(r, s));
    return (Outcomes){a.least > 0 && b.least > 0 ? MAX(least, DBL_MIN) : least, MAX(MAX(p, q), MAX(r, s)),
                      a.never_zero && b.never_zero};
}

static Outcomes reciprocal(Outcomes a) {
    if (a.least < 0 || a.most <= 0)
        return (Outcomes){-INFINITY, INFINITY, TRUE};
    return (Outcomes){MAX(1 / a.most, DBL_MIN), a.least > 0 ? 1 / a.least : INFINITY, TRUE};
}

static Outcomes power(Outcomes base, Outcomes exponent) {
    if (base.least < 0)
        return any_number;
    double least = base.least >= 1 && exponent.least >= 0 ? 1 : base.least > 0 ? DBL_MIN : 0;
    return (Outcomes){least, base.most <= 1 && exponent.least >= 0 ? 1 : INFINITY};
}

static Outcomes sum_of_many(Outcomes each) {
    return (Outcomes){each.least < 0 ? -INFINITY : each.least, each.most > 0 ? INFINITY : each.most};
}

/* `a` and `b` are of the first and last arguments. */
static Outcomes limits_of(const FormulaNode *node, Outcomes a, Outcomes b) {
    switch (node->op) {
    case OP_NEGATE:
        return (Outcomes){-a.most, -a.least, a.never_zero};
    case OP_POWER:
        return power(a, b);
    case OP_MULTIPLY:
        return product(a, b);
    case OP_DIVIDE:
        return product(a, reciprocal(b));
    case OP_ADD:
        return (Outcomes){a.least + b.least, a.most + b.most};
    case OP_SUBTRACT:
        return are_same(node->arguments[0], node->arguments[1]) ? (Outcomes){0, 0}
                                                                : (Outcomes){a.least - b.most, a.most - b.least};
    case OP_MIN:
        return (Outcomes){MIN(a.least, b.least), MIN(a.most, b.most)};
    case OP_MAX:
        return (Outcomes){MAX(a.least, b.least), MAX(a.most, b.most)};
    case OP_ABS:
        return (Outcomes){MAX(a.least, 0), MAX(-a.least, a.most), a.never_zero};
    case OP_SQRT:
        return (Outcomes){sqrt(MAX(a.least, 0)), sqrt(MAX(a.most, 0))};
    case OP_ROUND:
        return b.least < 0 ? any_number : (Outcomes){floor(a.least), ceil(a.most)};
    case OP_CEIL:
        return (Outcomes){ceil(a.least), ceil(a.most)};
    case OP_FLOOR:
        return (Outcomes){floor(a.least), floor(a.most)};
    case OP_SUM:
    case OP_TOTAL:
        return sum_of_many(a);
    case OP_SUMPRODUCT:
        return sum_of_many(product(a, b));
    case OP_SUMIF:
        return sum_of_many(either(b, (Outcomes){0, 0}));
    case OP_LEAST:
    case OP_MOST:
    case OP_LOOKUP:
        return b;
    case OP_WHICH:
    case OP_IRR:
        return any_number;
    default:
        return (Outcomes){0, 1};
    }
}

static gboolean may_fail(Op op, Outcomes a, Outcomes b) {
    return (op == OP_DIVIDE && !b.never_zero) || (op == OP_SQRT && a.least < 0) ||
           (op == OP_POWER && a.least <= 0 && !(a.least == 0 && b.least > 0)) || op == OP_LOOKUP || op == OP_IRR;
}

gboolean analyse_may_fail(const FormulaNode *node, Scope scope) {
    gboolean can = node->op == OP_DIVIDE || node->op == OP_SQRT || node->op == OP_POWER;
    if (!can)
        return node->op == OP_LOOKUP || node->op == OP_IRR;
    return may_fail(node->op, analyse_node(node->arguments[0], scope),
                    analyse_node(node->arguments[node->op != OP_SQRT], scope));
}

static Outcomes analyse_if(const FormulaNode *node, Scope scope) {
    Premise holds = {node->arguments[0], PREMISE_TRUE, scope.premise};
    Premise fails = {node->arguments[0], PREMISE_FALSE, scope.premise};
    Outcomes outcomes = either(analyse_node(node->arguments[1], (Scope){scope.analysis, scope.operands, &holds}),
                               analyse_node(node->arguments[2], (Scope){scope.analysis, scope.operands, &fails}));
    outcomes.may_be_none |= analyse_node(node->arguments[0], scope).may_be_none;
    return outcomes;
}

static Outcomes analyse_operation(const FormulaNode *node, Scope scope) {
    guint count = op_info(node->op)->arguments;
    Outcomes a = analyse_node(node->arguments[node->op == OP_SUMIF], scope);
    Outcomes b = count > 1 ? analyse_node(node->arguments[count - 1], scope) : a;
    Outcomes outcomes = limits_of(node, a, b);
    if (!(outcomes.least <= outcomes.most))
        outcomes = any_number;
    outcomes.may_be_none = node->op != OP_KNOWN && (a.may_be_none || b.may_be_none || may_fail(node->op, a, b));
    return outcomes;
}

Outcomes analyse_node(const FormulaNode *node, Scope scope) {
    if (node->op == OP_CONSTANT) {
        double number = node->constant.number;
        return node->constant.kind == VALUE_NUMBER ? (Outcomes){number, number, number != 0}
               : node->constant.kind == VALUE_TEXT ? any_number
                                                   : only_none;
    }
    Outcomes outcomes = node->op == OP_NAME ? operand_outcomes(scope.operands[node->slot], scope.analysis)
                        : node->op == OP_IF ? analyse_if(node, scope)
                                            : analyse_operation(node, scope);
    for (const Premise *premise = scope.premise; premise; premise = premise->outer) {
        outcomes.may_be_none = outcomes.may_be_none && !rests_on(premise->node, node);
        if (premise->state != PREMISE_KNOWN)
            apply_test(&outcomes, node, premise->node, premise->state == PREMISE_TRUE,
                       (Scope){scope.analysis, scope.operands, premise->outer});
    }
    outcomes.never_zero |= outcomes.least > 0 || outcomes.most < 0;
    return outcomes;
}

static Outcomes input_outcomes(const Figure *input) {
    const Validity *rule = &input->validity;
    if (input->value.kind != VALUE_NUMBER)
        return any_number;
    double least = rule->least_excluded ? just_above(rule->least) : rule->least;
    return (Outcomes){MIN(rule->whole ? ceil(least) : least, input->value.number),
                      MAX(rule->most, input->value.number)};
}

Analysis *analysis_new(const Ledger *ledger) {
    Analysis *analysis = g_new(Analysis, 1);
    *analysis = (Analysis){g_new(Outcomes, ledger->figures->len), g_new(Outcomes, ledger->ranges->len),
                           g_new0(gboolean, ledger->ranges->len)};
    for (guint i = 0; i < ledger->figures->len; i++) {
        const Figure *figure = ledger->figures->pdata[i];
        analysis->figures[i] = figure->formula
                                   ? analyse_node(figure->formula->root, (Scope){analysis, figure->operands})
                                   : input_outcomes(figure);
        analysis->figures[i].may_be_none |= figure->value.kind == VALUE_NONE;
    }
    return analysis;
}

gboolean analysis_may_be_none(const Analysis *analysis, const Figure *figure) {
    return analysis->figures[figure->index].may_be_none;
}

void analysis_free(Analysis *analysis) {
    if (!analysis)
        return;
    g_free(analysis->figures);
    g_free(analysis->ranges);
    g_free(analysis->range_is_done);
    g_free(analysis);
}
