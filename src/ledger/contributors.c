#include "ledger/contributors.h"

#include "ledger/formula.h"

static void add_matches(const FormulaNode *sumif, Operand *const *operands, GPtrArray *contributors) {
    const Operand *keys = operands[sumif->arguments[0]->slot], *amounts = operands[sumif->arguments[2]->slot];
    double wanted = value_as_number(node_evaluate(sumif->arguments[1], operands, NULL));
    for (guint i = 0; i < keys->count; i++)
        if (keys->figures[i]->value.kind == VALUE_NUMBER && keys->figures[i]->value.number == wanted) {
            g_ptr_array_add(contributors, keys->figures[i]);
            g_ptr_array_add(contributors, amounts->figures[i]);
        }
}

static void add_node(const FormulaNode *node, Operand *const *operands, GPtrArray *contributors) {
    if (node->op == OP_NAME) {
        for (guint i = 0; i < operands[node->slot]->count; i++)
            g_ptr_array_add(contributors, operands[node->slot]->figures[i]);
    } else if (node->op == OP_SUMIF) {
        add_node(node->arguments[1], operands, contributors);
        add_matches(node, operands, contributors);
    } else {
        for (guint i = 0; i < op_info(node->op)->arguments; i++)
            add_node(node->arguments[i], operands, contributors);
    }
}

void figure_contributors(const Figure *figure, GPtrArray *contributors) {
    if (figure->formula)
        add_node(figure->formula->root, figure->operands, contributors);
}
