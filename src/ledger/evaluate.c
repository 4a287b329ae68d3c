/* A formula's value. */
#include "ledger/formula.h"

#include <math.h>

enum { MOST_NEWTON_STEPS = 50 };

static Value value_at(const Operand *range, guint index, const Value *values) {
    return values ? values[range->indices[index]] : range->figures[index]->value;
}

static double number_in(Value value) {
    return value.kind == VALUE_NUMBER ? value.number : NAN;
}

static double number_at(const Operand *range, guint index, const Value *values) {
    return number_in(value_at(range, index, values));
}

static const char *id_at(const Operand *group, guint index) {
    return group->figures[index]->entity->id;
}

static Value over_known(Op op, const Operand *range, const Value *values) {
    guint best = range->count;
    double sum = 0;
    for (guint i = 0; i < range->count; i++) {
        double number = number_at(range, i, values);
        sum += isnan(number) ? 0 : number;
        if (!isnan(number) && (best == range->count || (op == OP_MOST ? number > number_at(range, best, values)
                                                                      : number < number_at(range, best, values))))
            best = i;
    }
    if (best == range->count)
        return value_none();
    if (op == OP_TOTAL)
        return value_number(sum);
    return op == OP_WHICH ? value_text(id_at(range, best)) : value_at(range, best, values);
}

static Value over_all(const FormulaNode *node, Operand *const *operands, const Value *values) {
    const Operand *first = operands[node->arguments[0]->slot];
    const Operand *last = operands[node->arguments[op_info(node->op)->arguments - 1]->slot];
    double wanted = node->op == OP_SUMIF ? value_as_number(node_evaluate(node->arguments[1], operands, values)) : 0;
    double sum = 0 * wanted;
    for (guint i = 0; i < first->count; i++) {
        double weight = node->op == OP_SUM ? 1 : number_at(first, i, values);
        sum += number_at(last, i, values) * (node->op == OP_SUMIF ? weight == wanted : weight);
    }
    return value_number(sum);
}

static Value look_up(Value id, const Operand *range, const Value *values) {
    for (guint i = 0; id.kind == VALUE_TEXT && i < range->count; i++)
        if (id_at(range, i) == id.text)
            return value_at(range, i, values);
    return value_none();
}

/* The rate for one period at which the flows are worth 0, by Newton's method, as a spreadsheet finds it. */
static Value rate_of_return(const Operand *flows, double rate, const Value *values) {
    for (int step = 0; step < MOST_NEWTON_STEPS && rate > -1; step++) {
        double worth = 0, slope = 0;
        for (guint i = 0; i < flows->count; i++) {
            double present = number_at(flows, i, values) / pow(1 + rate, i);
            worth += present;
            slope -= i * present / (1 + rate);
        }
        rate -= worth / slope;
        if (fabs(worth / slope) < 1e-12)
            return value_number(rate);
    }
    return value_none();
}

static double calculate(Op op, double a, double b) {
    switch (op) {
    case OP_NEGATE:
        return -a;
    case OP_POWER:
        return a == 0 && b == 0 ? NAN : pow(a, b);
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return b == 0 ? NAN : a / b;
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_AT_MOST:
        return a <= b;
    case OP_AT_LEAST:
        return a >= b;
    case OP_LESS:
        return a < b;
    case OP_MORE:
        return a > b;
    case OP_AND:
        return a != 0 && b != 0;
    case OP_OR:
        return a != 0 || b != 0;
    case OP_MIN:
        return fmin(a, b);
    case OP_MAX:
        return fmax(a, b);
    case OP_ABS:
        return fabs(a);
    case OP_SQRT:
        return sqrt(a);
    case OP_ROUND:
        return fabs(a * pow(10, b)) < 1e15 ? round(a * pow(10, b)) / pow(10, b) : a;
    case OP_CEIL:
        return ceil(a);
    default:
        return floor(a);
    }
}

static Value compare(const FormulaNode *node, Operand *const *operands, const Value *values) {
    Value a = node_evaluate(node->arguments[0], operands, values);
    Value b = node_evaluate(node->arguments[1], operands, values);
    if (a.kind == VALUE_NONE || b.kind == VALUE_NONE)
        return value_none();
    return value_number(value_equal(a, b) == (node->op == OP_EQUALS));
}

static gboolean is_arithmetic(Op op) {
    return op >= OP_NEGATE && op <= OP_FLOOR && op != OP_EQUALS && op != OP_DIFFERS && op != OP_IF;
}

/* NaN for a text or none. Nearly all of a formula is arithmetic, which is much quicker on bare numbers. */
static double node_number(const FormulaNode *node, Operand *const *operands, const Value *values) {
    if (node->op == OP_NAME && operands[node->slot]->count)
        return number_at(operands[node->slot], 0, values);
    if (!is_arithmetic(node->op))
        return number_in(node->op == OP_CONSTANT ? node->constant : node_evaluate(node, operands, values));
    double a = node_number(node->arguments[0], operands, values);
    double b = node->arguments[1] ? node_number(node->arguments[1], operands, values) : a;
    double result = isnan(a) || isnan(b) ? NAN : calculate(node->op, a, b);
    return isfinite(result) ? result + 0.0 : NAN;
}

Value node_evaluate(const FormulaNode *node, Operand *const *operands, const Value *values) {
    switch (node->op) {
    case OP_CONSTANT:
        return node->constant;
    case OP_NAME: {
        const Operand *operand = operands[node->slot];
        if (operand->count)
            return value_at(operand, 0, values);
        return operand->entity ? (Value){VALUE_TEXT, 0, operand->entity->id} : value_number(0);
    }
    case OP_IF: {
        double test = node_number(node->arguments[0], operands, values);
        return isnan(test) ? value_none() : node_evaluate(node->arguments[test != 0 ? 1 : 2], operands, values);
    }
    case OP_EQUALS:
    case OP_DIFFERS:
        return compare(node, operands, values);
    case OP_KNOWN:
        return value_number(node_evaluate(node->arguments[0], operands, values).kind == VALUE_NUMBER);
    case OP_SUM:
    case OP_SUMPRODUCT:
    case OP_SUMIF:
        return over_all(node, operands, values);
    case OP_TOTAL:
    case OP_LEAST:
    case OP_MOST:
    case OP_WHICH:
        return over_known(node->op, operands[node->arguments[0]->slot], values);
    case OP_LOOKUP:
        return look_up(node_evaluate(node->arguments[0], operands, values), operands[node->arguments[1]->slot], values);
    case OP_IRR:
        return rate_of_return(operands[node->arguments[0]->slot],
                              value_as_number(node_evaluate(node->arguments[1], operands, values)), values);
    default:
        return value_number(node_number(node, operands, values));
    }
}
