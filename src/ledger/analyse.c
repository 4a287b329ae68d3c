/* What is true of a formula whatever its valid inputs, so that a spreadsheet gets only the guards it needs. */
#include "ledger/formula.h"

static Sign operand_sign(const Operand *operand) {
    int sign = operand->count ? SIGN_POSITIVE : operand->entity ? SIGN_ANY : SIGN_NOT_NEGATIVE;
    for (guint i = 0; i < operand->count; i++)
        sign = MIN(sign, operand->figures[i]->sign);
    return sign;
}

/* As in `1 + growth`, where growth is over -1. */
static gboolean is_growth_factor(const Node *node, Operand *const *operands) {
    if (node->op != OP_ADD || node->arguments[0]->op != OP_CONSTANT || node->arguments[1]->op != OP_NAME)
        return FALSE;
    const Operand *rate = operands[node->arguments[1]->slot];
    const Figure *input = rate->count == 1 && !rate->figures[0]->formula ? rate->figures[0] : NULL;
    return input && input->validity.least_excluded && node->arguments[0]->constant.number + input->validity.least >= 0;
}

Sign node_sign(const Node *node, Operand *const *operands) {
    if (is_growth_factor(node, operands))
        return SIGN_POSITIVE;
    if (node->op == OP_NAME)
        return operand_sign(operands[node->slot]);
    if (node->op == OP_CONSTANT)
        return node->constant.kind == VALUE_NONE || node->constant.number > 0 ? SIGN_POSITIVE : SIGN_NOT_NEGATIVE;
    Sign a = node_sign(node->arguments[node->op == OP_IF || node->op == OP_LOOKUP], operands);
    const Node *last = node->arguments[op_info(node->op)->arguments - 1];
    Sign b = op_info(node->op)->arguments > 1 ? node_sign(last, operands) : a;
    switch (node->op) {
    case OP_ADD:
        return MIN(a, b) == SIGN_ANY ? SIGN_ANY : MAX(a, b);
    case OP_MAX:
        return MAX(a, b);
    case OP_POWER:
        return a;
    case OP_ABS:
        return MAX(a, SIGN_NOT_NEGATIVE);
    case OP_ROUND:
    case OP_FLOOR:
    case OP_SUMIF:
        return MIN(node->op == OP_SUMIF ? b : a, SIGN_NOT_NEGATIVE);
    case OP_IRR:
    case OP_NEGATE:
    case OP_SUBTRACT:
        return SIGN_ANY;
    default:
        return node->op >= OP_AT_MOST && node->op <= OP_OR ? SIGN_NOT_NEGATIVE : MIN(a, b);
    }
}

gboolean node_may_be_none(const Node *node, Operand *const *operands) {
    switch (node->op) {
    case OP_CONSTANT:
        return node->constant.kind == VALUE_NONE;
    case OP_NAME:
        for (guint i = 0; i < operands[node->slot]->count; i++)
            if (operands[node->slot]->figures[i]->may_be_none)
                return TRUE;
        return FALSE;
    case OP_KNOWN:
        return FALSE;
    case OP_IRR:
    case OP_LOOKUP:
        return TRUE;
    default:
        break;
    }
    if ((node->op == OP_DIVIDE && node_sign(node->arguments[1], operands) != SIGN_POSITIVE) ||
        (node->op == OP_POWER && node_sign(node->arguments[0], operands) != SIGN_POSITIVE) ||
        (node->op == OP_SQRT && node_sign(node->arguments[0], operands) == SIGN_ANY))
        return TRUE;
    for (guint i = 0; i < op_info(node->op)->arguments; i++)
        if (node_may_be_none(node->arguments[i], operands))
            return TRUE;
    return FALSE;
}
