/* None is the text "n/a" in a cell. Arithmetic on it raises an error, which one IFERROR round the formula turns back
 * into the text; where a spreadsheet would pass over text in silence, the error is raised on purpose. */
#include "ledger/spreadsheet.h"

#include "ledger/formula.h"

#define NONE_TEXT "\"" SPREADSHEET_NONE "\""

enum { ADDITION = 4, TIGHTEST = 9 };

typedef struct {
    GString *out;
    Operand *const *operands;
    const CellNames *names;
} Writer;

static void write_node(const Writer *writer, const Node *node, int precedence);

static void put(const Writer *writer, const char *text) {
    g_string_append(writer->out, text);
}

static gboolean is_text(const Writer *writer, const Node *node) {
    if (node->op != OP_NAME)
        return node->op == OP_WHICH || (node->op == OP_CONSTANT && node->constant.kind == VALUE_TEXT);
    const Operand *operand = writer->operands[node->slot];
    return operand->count ? operand->figures[0]->unit == UNIT_TEXT : operand->entity != NULL;
}

/* For an argument of a comparison, MIN, MAX, AND or OR. */
static void write_strictly(const Writer *writer, const Node *node, int precedence) {
    gboolean gives_text = node->op == OP_NAME || node->op == OP_IF || node->op == OP_LOOKUP;
    if (!gives_text || !node_may_be_none(node, writer->operands)) {
        write_node(writer, node, precedence);
    } else if (is_text(writer, node)) {
        put(writer, "IF(");
        write_node(writer, node, TIGHTEST);
        put(writer, "=" NONE_TEXT ",NA(),");
        write_node(writer, node, 0);
        put(writer, ")");
    } else {
        write_node(writer, node, ADDITION);
        put(writer, "+0");
    }
}

static void write_name(const Writer *writer, const Operand *operand) {
    const CellNames *names = writer->names;
    if (!operand->entity) {
        put(writer, "0");
    } else if (!operand->count) {
        names->ids(writer->out, operand->entity, 1, names->data);
    } else if (operand->count == 1 || !names->range(writer->out, operand->figures, operand->count, names->data)) {
        for (guint i = 0; i < operand->count; i++) {
            put(writer, i ? "," : "");
            names->figure(writer->out, operand->figures[i], names->data);
        }
    }
}

static void write_constant(const Writer *writer, Value constant) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (constant.kind == VALUE_NUMBER)
        put(writer, format_round_trip(digits, constant.number));
    else
        g_string_append_printf(writer->out, "\"%s\"", constant.kind == VALUE_TEXT ? constant.text : SPREADSHEET_NONE);
}

static void write_call(const Writer *writer, const char *function, const Node *const *arguments, guint count) {
    g_string_append_printf(writer->out, "%s(", function);
    for (guint i = 0; i < count; i++) {
        put(writer, i ? "," : "");
        write_node(writer, arguments[i], 0);
    }
    put(writer, ")");
}

/* "a and b and c" is one AND. */
static void write_joined(const Writer *writer, const Node *node) {
    if (node->arguments[0]->op == node->op)
        write_joined(writer, node->arguments[0]);
    else
        write_strictly(writer, node->arguments[0], 0);
    put(writer, ",");
    write_strictly(writer, node->arguments[1], 0);
}

static void write_over_range(const Writer *writer, const Node *node) {
    const Node *const *arguments = (const Node *const *)node->arguments;
    const OpInfo *info = op_info(node->op);
    const Node *range = arguments[node->op == OP_SUMIF ? 2 : 0];
    gboolean needs_all = node->op <= OP_SUMIF, guarded = node_may_be_none(node, writer->operands);
    if (guarded) {
        put(writer, "IF(");
        write_call(writer, "COUNT", &range, 1);
        if (node->op == OP_SUMIF) {
            put(writer, "*");
            write_call(writer, "COUNT", arguments + 1, 1);
        }
        put(writer, needs_all ? "<" : "=0");
        if (needs_all)
            write_call(writer, "COUNTA", &range, 1);
        put(writer, ",NA(),");
    }
    if (node->op == OP_WHICH) {
        const Operand *group = writer->operands[range->slot];
        put(writer, "INDEX(");
        writer->names->ids(writer->out, group->entity, group->count, writer->names->data);
        put(writer, ",MATCH(");
        write_call(writer, "MIN", &range, 1);
        put(writer, ",");
        write_node(writer, range, 0);
        put(writer, ",0))");
    } else {
        write_call(writer, info->spreadsheet, arguments, info->arguments);
    }
    put(writer, guarded ? ")" : "");
}

static void write_lookup(const Writer *writer, const Node *node) {
    const Operand *group = writer->operands[node->arguments[1]->slot];
    put(writer, "INDEX(");
    write_node(writer, node->arguments[1], 0);
    put(writer, ",MATCH(");
    write_node(writer, node->arguments[0], 0);
    put(writer, ",");
    writer->names->ids(writer->out, group->entity, group->count, writer->names->data);
    put(writer, ",0))");
}

static void write_ceil(const Writer *writer, const Node *argument) {
    gboolean upwards = node_sign(argument, writer->operands) != SIGN_ANY;
    put(writer, upwards ? "ROUNDUP(" : "(-INT(-");
    write_node(writer, argument, upwards ? 0 : TIGHTEST);
    put(writer, upwards ? ",0)" : "))");
}

/* A spreadsheet's minus sign binds tighter than ^, so both get brackets round anything but a name or a number. */
static void write_operator(const Writer *writer, const Node *node, int precedence) {
    const OpInfo *info = op_info(node->op);
    gboolean bracketed = info->precedence < precedence || (node->op == OP_NEGATE && precedence > 0);
    gboolean tight = node->op == OP_NEGATE || node->op == OP_POWER;
    void (*write)(const Writer *, const Node *, int) = node->op >= OP_AT_MOST ? write_strictly : write_node;
    put(writer, bracketed ? "(" : "");
    if (node->op != OP_NEGATE)
        write(writer, node->arguments[0], tight ? TIGHTEST : info->precedence);
    put(writer, info->spreadsheet);
    write(writer, node->arguments[info->arguments - 1], tight ? TIGHTEST : info->precedence + 1);
    put(writer, bracketed ? ")" : "");
}

static void write_node(const Writer *writer, const Node *node, int precedence) {
    const OpInfo *info = op_info(node->op);
    if (node->op == OP_CONSTANT) {
        write_constant(writer, node->constant);
    } else if (node->op == OP_NAME) {
        write_name(writer, writer->operands[node->slot]);
    } else if (node->op == OP_AND || node->op == OP_OR || node->op == OP_MIN || node->op == OP_MAX) {
        g_string_append_printf(writer->out, "%s(", info->spreadsheet);
        write_joined(writer, node);
        put(writer, ")");
    } else if (info->precedence) {
        write_operator(writer, node, precedence);
    } else if (node->op == OP_CEIL) {
        write_ceil(writer, node->arguments[0]);
    } else if (node->op == OP_LOOKUP) {
        write_lookup(writer, node);
    } else if (node->op >= OP_SUM && node->op != OP_IRR) {
        write_over_range(writer, node);
    } else {
        write_call(writer, info->spreadsheet, (const Node *const *)node->arguments, info->arguments);
    }
}

static gboolean may_raise(const Node *node, Operand *const *operands) {
    if (node->op == OP_IF)
        return node_may_be_none(node->arguments[0], operands) || may_raise(node->arguments[1], operands) ||
               may_raise(node->arguments[2], operands);
    return node->op != OP_NAME && node->op != OP_CONSTANT && node_may_be_none(node, operands);
}

char *spreadsheet_formula(const Figure *figure, const CellNames *names) {
    Writer writer = {g_string_sized_new(64), figure->operands, names};
    gboolean guarded = may_raise(figure->formula->root, figure->operands);
    put(&writer, guarded ? "IFERROR(" : "");
    write_node(&writer, figure->formula->root, 0);
    put(&writer, guarded ? "," NONE_TEXT ")" : "");
    return g_string_free(writer.out, FALSE);
}
