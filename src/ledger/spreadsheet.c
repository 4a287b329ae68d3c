/* None is the text "n/a" in a cell. The whole formula, and each branch of an `if`, first tests for just what would make
 * it none, so that any other fault still shows as an error. */
#include "ledger/spreadsheet.h"

#define NONE_TEXT "\"" SPREADSHEET_NONE "\""

enum { COMPARISON = 3, TIGHTEST = 9 };

typedef struct {
    GString *out;
    const CellNames *names;
    Scope scope;
} Writer;

/* A condition under which an expression is none. */
typedef struct {
    char *text;
    gboolean may_raise; /* unless those before it have been ruled out */
} Guard;

typedef struct {
    GPtrArray *counted; /* Operand *: each must hold only numbers */
    GArray *others;     /* Guard, in the order that they must be tried */
    gboolean untestable;
} Guards;

static void write_node(Writer writer, const FormulaNode *node, int precedence);
static void write_guarded(Writer writer, const FormulaNode *node);

static void put(Writer writer, const char *text) {
    g_string_append(writer.out, text);
}

static const Operand *operand_of(Writer writer, const FormulaNode *name) {
    return writer.scope.operands[name->slot];
}

static gboolean may_be_none(Writer writer, const FormulaNode *node) {
    return analyse_node(node, writer.scope).may_be_none;
}

static gboolean is_text(Writer writer, const FormulaNode *name) {
    const Operand *operand = operand_of(writer, name);
    return operand->count ? operand->figures[0]->unit == UNIT_TEXT : operand->entity != NULL;
}

static void write_name(Writer writer, const Operand *operand) {
    const CellNames *names = writer.names;
    if (!operand->entity) {
        put(writer, "0");
    } else if (!operand->count) {
        names->ids(writer.out, operand->entity, 1, names->data);
    } else if (operand->count == 1 || !names->range(writer.out, operand->figures, operand->count, names->data)) {
        for (guint i = 0; i < operand->count; i++) {
            put(writer, i ? "," : "");
            names->figure(writer.out, operand->figures[i], names->data);
        }
    }
}

static void write_ids(Writer writer, const FormulaNode *range) {
    const Operand *group = operand_of(writer, range);
    writer.names->ids(writer.out, group->entity, group->count, writer.names->data);
}

static void write_constant(Writer writer, Value constant) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (constant.kind == VALUE_NUMBER)
        put(writer, format_round_trip(digits, constant.number));
    else
        g_string_append_printf(writer.out, "\"%s\"", constant.kind == VALUE_TEXT ? constant.text : SPREADSHEET_NONE);
}

/* "a and b and c" is one AND. */
static void write_arguments(Writer writer, const FormulaNode *node) {
    gboolean joins = node->op == OP_AND || node->op == OP_OR || node->op == OP_MIN || node->op == OP_MAX;
    for (guint i = 0; i < op_info(node->op)->arguments; i++) {
        put(writer, i ? "," : "");
        if (joins && node->arguments[i]->op == node->op)
            write_arguments(writer, node->arguments[i]);
        else if (node->op == OP_KNOWN)
            write_guarded(writer, node->arguments[i]);
        else
            write_node(writer, node->arguments[i], 0);
    }
}

static void write_if(Writer writer, const FormulaNode *node) {
    put(writer, "IF(");
    write_node(writer, node->arguments[0], 0);
    for (int branch = 1; branch <= 2; branch++) {
        Premise premise = {node->arguments[0], branch == 1 ? PREMISE_TRUE : PREMISE_FALSE, writer.scope.premise};
        Writer within = writer;
        within.scope.premise = &premise;
        put(writer, ",");
        write_guarded(within, node->arguments[branch]);
    }
    put(writer, ")");
}

static void write_which(Writer writer, const FormulaNode *range) {
    put(writer, "INDEX(");
    write_ids(writer, range);
    put(writer, ",MATCH(MIN(");
    write_node(writer, range, 0);
    put(writer, "),");
    write_node(writer, range, 0);
    put(writer, ",0))");
}

static void write_match(Writer writer, const FormulaNode *lookup) {
    put(writer, "MATCH(");
    write_node(writer, lookup->arguments[0], 0);
    put(writer, ",");
    write_ids(writer, lookup->arguments[1]);
    put(writer, ",0)");
}

static void write_lookup(Writer writer, const FormulaNode *node) {
    put(writer, "INDEX(");
    write_node(writer, node->arguments[1], 0);
    put(writer, ",");
    write_match(writer, node);
    put(writer, ")");
}

static void write_ceil(Writer writer, const FormulaNode *argument) {
    gboolean upwards = analyse_node(argument, writer.scope).least >= 0;
    put(writer, upwards ? "ROUNDUP(" : "(-INT(-");
    write_node(writer, argument, upwards ? 0 : TIGHTEST);
    put(writer, upwards ? ",0)" : "))");
}

/* A spreadsheet's minus sign binds tighter than ^, so both get brackets round anything but a name or a number. */
static void write_operator(Writer writer, const FormulaNode *node, int precedence) {
    const OpInfo *info = op_info(node->op);
    gboolean bracketed = info->precedence < precedence || (node->op == OP_NEGATE && precedence > 0);
    gboolean tight = node->op == OP_NEGATE || node->op == OP_POWER;
    put(writer, bracketed ? "(" : "");
    if (node->op != OP_NEGATE)
        write_node(writer, node->arguments[0], tight ? TIGHTEST : info->precedence);
    put(writer, info->spreadsheet);
    write_node(writer, node->arguments[info->arguments - 1], tight ? TIGHTEST : info->precedence + 1);
    put(writer, bracketed ? ")" : "");
}

static void write_node(Writer writer, const FormulaNode *node, int precedence) {
    const OpInfo *info = op_info(node->op);
    if (node->op == OP_CONSTANT) {
        write_constant(writer, node->constant);
    } else if (node->op == OP_NAME) {
        write_name(writer, operand_of(writer, node));
    } else if (info->precedence >= COMPARISON) {
        write_operator(writer, node, precedence);
    } else if (node->op == OP_IF) {
        write_if(writer, node);
    } else if (node->op == OP_CEIL) {
        write_ceil(writer, node->arguments[0]);
    } else if (node->op == OP_WHICH) {
        write_which(writer, node->arguments[0]);
    } else if (node->op == OP_LOOKUP) {
        write_lookup(writer, node);
    } else {
        put(writer, info->spreadsheet);
        put(writer, "(");
        write_arguments(writer, node);
        put(writer, ")");
    }
}

/* Takes `text`. */
static void add_guard(Guards *guards, GString *text, gboolean may_raise) {
    Guard guard = {g_string_free(text, FALSE), may_raise};
    for (guint i = 0; i < guards->others->len; i++)
        if (g_str_equal(g_array_index(guards->others, Guard, i).text, guard.text)) {
            g_free(guard.text);
            return;
        }
    g_array_append_val(guards->others, guard);
}

static void add_test(Writer writer, Guards *guards, const char *before, const FormulaNode *node, const char *after) {
    writer.out = g_string_new(before);
    write_node(writer, node, *before ? 0 : COMPARISON + 1);
    put(writer, after);
    add_guard(guards, writer.out, node->op != OP_NAME && may_be_none(writer, node));
}

/* A product is zero only where a factor is. */
static void guard_divisor(Writer writer, Guards *guards, const FormulaNode *divisor) {
    if (analyse_node(divisor, writer.scope).never_zero)
        return;
    if (divisor->op == OP_MULTIPLY || divisor->op == OP_DIVIDE || divisor->op == OP_NEGATE)
        guard_divisor(writer, guards, divisor->arguments[0]);
    else
        add_test(writer, guards, "", divisor, "=0");
    if (divisor->op == OP_MULTIPLY)
        guard_divisor(writer, guards, divisor->arguments[1]);
}

static void guard_operation(Writer writer, Guards *guards, const FormulaNode *node) {
    const FormulaNode *first = node->arguments[0];
    if (node->op == OP_DIVIDE) {
        guard_divisor(writer, guards, node->arguments[1]);
    } else if (node->op == OP_SQRT) {
        add_test(writer, guards, "", first, "<0");
    } else if (node->op == OP_LOOKUP) {
        writer.out = g_string_new("ISNA(");
        write_match(writer, node);
        add_guard(guards, g_string_append_c(writer.out, ')'), first->op != OP_NAME);
    } else if (node->op == OP_POWER && analyse_node(first, writer.scope).least >= 0) {
        writer.out = g_string_new("AND(");
        write_node(writer, first, COMPARISON + 1);
        put(writer, "=0,");
        write_node(writer, node->arguments[1], COMPARISON + 1);
        add_guard(guards, g_string_append(writer.out, "<=0)"), TRUE);
    } else {
        guards->untestable = TRUE;
    }
}

/* Where `is_result`, the node's value is the cell's, so a none that it merely passes on needs no guard. */
static void find_guards(Writer writer, Guards *guards, const FormulaNode *node, gboolean is_result) {
    if (!may_be_none(writer, node) || (is_result && !op_info(node->op)->arguments))
        return;
    if (node->op == OP_NAME && !is_text(writer, node)) {
        if (!g_ptr_array_find(guards->counted, operand_of(writer, node), NULL))
            g_ptr_array_add(guards->counted, (Operand *)operand_of(writer, node));
        return;
    }
    if (op_skips_none(node->op)) {
        add_test(writer, guards, "COUNT(", node->arguments[0], ")=0");
        return;
    }
    gboolean passes_on = !op_info(node->op)->arguments;
    if (node->op == OP_IF) {
        find_guards(writer, guards, node->arguments[0], FALSE);
        Premise tested = {node->arguments[0], PREMISE_KNOWN, writer.scope.premise};
        passes_on = analyse_node(node, (Scope){writer.scope.analysis, writer.scope.operands, &tested}).may_be_none;
    } else if (node->op == OP_LOOKUP) {
        find_guards(writer, guards, node->arguments[0], TRUE);
        passes_on = may_be_none(writer, node->arguments[1]);
    } else {
        for (guint i = node->op == OP_SUMIF; i < op_info(node->op)->arguments; i++)
            find_guards(writer, guards, node->arguments[i], FALSE);
    }
    if (analyse_may_fail(node, writer.scope))
        guard_operation(writer, guards, node);
    if (passes_on && !is_result)
        add_test(writer, guards, "", node, "=" NONE_TEXT);
}

/* One test for all the operands that must be numbers. It goes first, since it never raises an error. */
static void prepend_count(Writer writer, Guards *guards) {
    guint cells = 0;
    for (guint i = 0; i < guards->counted->len; i++)
        cells += ((Operand *)guards->counted->pdata[i])->count;
    if (!cells)
        return;
    writer.out = g_string_new(cells > 1 ? "COUNT(" : "");
    for (guint i = 0; i < guards->counted->len; i++) {
        put(writer, i ? "," : "");
        write_name(writer, guards->counted->pdata[i]);
    }
    if (cells > 1)
        g_string_append_printf(writer.out, ")<%u", cells);
    else
        put(writer, "=" NONE_TEXT);
    Guard guard = {g_string_free(writer.out, FALSE)};
    g_array_prepend_val(guards->others, guard);
}

/* Opens as few IFs as the guards allow, and returns how many. */
static guint write_guards(Writer writer, const GArray *guards) {
    guint opened = 0;
    for (guint first = 0, end = 0; first < guards->len; first = end, opened++) {
        for (end++; end < guards->len && !g_array_index(guards, Guard, end).may_raise;)
            end++;
        put(writer, end - first > 1 ? "IF(OR(" : "IF(");
        for (guint i = first; i < end; i++) {
            put(writer, i > first ? "," : "");
            put(writer, g_array_index(guards, Guard, i).text);
        }
        put(writer, end - first > 1 ? ")," NONE_TEXT "," : "," NONE_TEXT ",");
    }
    return opened;
}

static void guard_clear(gpointer guard) {
    g_free(((Guard *)guard)->text);
}

static void write_guarded(Writer writer, const FormulaNode *node) {
    if (!op_info(node->op)->arguments || !may_be_none(writer, node)) {
        write_node(writer, node, 0);
        return;
    }
    g_autoptr(GPtrArray) counted = g_ptr_array_new();
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(Guard));
    g_array_set_clear_func(others, guard_clear);
    Guards guards = {counted, others};
    find_guards(writer, &guards, node, TRUE);
    prepend_count(writer, &guards);
    put(writer, guards.untestable ? "IFERROR(" : "");
    guint opened = write_guards(writer, others);
    /* The guards have settled all that the node rests on, but not the branches of an `if` that is the result. */
    Premise settled = {node->op == OP_IF ? node->arguments[0] : node, PREMISE_KNOWN, writer.scope.premise};
    writer.scope.premise = &settled;
    write_node(writer, node, 0);
    while (opened--)
        put(writer, ")");
    put(writer, guards.untestable ? "," NONE_TEXT ")" : "");
}

void spreadsheet_formula(GString *out, const Figure *figure, Analysis *analysis, const CellNames *names) {
    Writer writer = {out, names, {analysis, figure->operands}};
    gboolean overflows = figure->value.kind == VALUE_NONE && !may_be_none(writer, figure->formula->root);
    put(writer, overflows ? "IFERROR(" : "");
    write_guarded(writer, figure->formula->root);
    put(writer, overflows ? "," NONE_TEXT ")" : "");
}
