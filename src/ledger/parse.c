/* Text to a tree, by precedence climbing. */
#include "ledger/formula.h"

#include <string.h>

static const OpInfo operations[OP_COUNT] = {
    [OP_CONSTANT] = {"", "", 0, 0},
    [OP_NAME] = {"", "", 0, 0},
    [OP_NEGATE] = {"-", "-", 6, 1},
    [OP_POWER] = {"^", "^", 7, 2},
    [OP_MULTIPLY] = {"*", "*", 5, 2},
    [OP_DIVIDE] = {"/", "/", 5, 2},
    [OP_ADD] = {"+", "+", 4, 2},
    [OP_SUBTRACT] = {"-", "-", 4, 2},
    [OP_AT_MOST] = {"<=", "<=", 3, 2},
    [OP_AT_LEAST] = {">=", ">=", 3, 2},
    [OP_DIFFERS] = {"<>", "<>", 3, 2},
    [OP_LESS] = {"<", "<", 3, 2},
    [OP_MORE] = {">", ">", 3, 2},
    [OP_EQUALS] = {"=", "=", 3, 2},
    [OP_AND] = {"and ", "AND", 2, 2},
    [OP_OR] = {"or ", "OR", 1, 2},
    [OP_IF] = {"if(", "IF", 0, 3},
    [OP_MIN] = {"min(", "MIN", 0, 2},
    [OP_MAX] = {"max(", "MAX", 0, 2},
    [OP_ABS] = {"abs(", "ABS", 0, 1},
    [OP_SQRT] = {"sqrt(", "SQRT", 0, 1},
    [OP_ROUND] = {"round(", "ROUND", 0, 2},
    [OP_CEIL] = {"ceil(", "ROUNDUP", 0, 1},
    [OP_FLOOR] = {"floor(", "INT", 0, 1},
    [OP_KNOWN] = {"known(", "ISNUMBER", 0, 1},
    [OP_SUM] = {"sum(", "SUM", 0, 1},
    [OP_SUMPRODUCT] = {"sumproduct(", "SUMPRODUCT", 0, 2},
    [OP_SUMIF] = {"sumif(", "SUMIF", 0, 3},
    [OP_TOTAL] = {"total(", "SUM", 0, 1},
    [OP_LEAST] = {"least(", "MIN", 0, 1},
    [OP_MOST] = {"most(", "MAX", 0, 1},
    [OP_WHICH] = {"which(", "INDEX", 0, 1},
    [OP_LOOKUP] = {"lookup(", "INDEX", 0, 2},
    [OP_IRR] = {"irr(", "IRR", 0, 2},
};

typedef struct {
    Formula *formula;
    const char *at;
} Parser;

const OpInfo *op_info(Op op) {
    return &operations[op];
}

static gboolean take(Parser *parser, const char *text) {
    parser->at += strspn(parser->at, " ");
    if (!g_str_has_prefix(parser->at, text))
        return FALSE;
    parser->at += strlen(text);
    return TRUE;
}

static void insist(const Parser *parser, gboolean holds) {
    if (!holds)
        g_error("Bad formula \"%s\" at \"%s\"", parser->formula->text, parser->at);
}

static FormulaNode *node_new(Op op) {
    FormulaNode *node = g_new0(FormulaNode, 1);
    node->op = op;
    return node;
}

static const char *take_span(Parser *parser, gsize length) {
    g_autofree char *text = g_strndup(parser->at, length);
    parser->at += length;
    return intern(text);
}

static FormulaNode *parse_name(Parser *parser) {
    gsize length = 0;
    if (*parser->at == '{')
        length = strcspn(parser->at, "}") + 1;
    else
        while (g_ascii_isalnum(parser->at[length]) || (parser->at[length] && strchr("_.[", parser->at[length])))
            length += parser->at[length] == '[' ? strcspn(parser->at + length, "]") + 1 : 1;
    insist(parser, length > 0);
    const char *name = take_span(parser, length);
    if (strcmp(name, "none") == 0)
        return node_new(OP_CONSTANT);
    FormulaNode *node = node_new(OP_NAME);
    if (!g_ptr_array_find(parser->formula->names, name, &node->slot)) {
        node->slot = parser->formula->names->len;
        g_ptr_array_add(parser->formula->names, (char *)name);
    }
    return node;
}

static FormulaNode *parse_above(Parser *parser, int precedence);

static FormulaNode *parse_term(Parser *parser) {
    FormulaNode *node = NULL;
    for (Op op = OP_IF; op < OP_COUNT; op++) {
        if (!take(parser, operations[op].text))
            continue;
        node = node_new(op);
        for (guint i = 0; i < operations[op].arguments; i++) {
            node->arguments[i] = parse_above(parser, 0);
            insist(parser, take(parser, i + 1 < operations[op].arguments ? "," : ")"));
        }
        return node;
    }
    if (take(parser, "(")) {
        node = parse_above(parser, 0);
        insist(parser, take(parser, ")"));
    } else if (take(parser, "-")) {
        node = node_new(OP_NEGATE);
        node->arguments[0] = parse_above(parser, operations[OP_NEGATE].precedence);
    } else if (take(parser, "'")) {
        node = node_new(OP_CONSTANT);
        node->constant = value_text(take_span(parser, strcspn(parser->at, "'")));
        insist(parser, take(parser, "'"));
    } else if (g_ascii_isdigit(*parser->at)) {
        char *end = NULL;
        node = node_new(OP_CONSTANT);
        node->constant = value_number(g_ascii_strtod(parser->at, &end));
        parser->at = end;
    }
    return node ? node : parse_name(parser);
}

static FormulaNode *parse_above(Parser *parser, int precedence) {
    FormulaNode *left = parse_term(parser);
    for (Op op = OP_POWER; op <= OP_OR;) {
        if (operations[op].precedence <= precedence || !take(parser, operations[op].text)) {
            op++;
            continue;
        }
        FormulaNode *node = node_new(op);
        node->arguments[0] = left;
        node->arguments[1] = parse_above(parser, operations[op].precedence);
        left = node;
        op = OP_POWER;
    }
    return left;
}

Formula *formula_parse(const char *text) {
    Formula *formula = g_new(Formula, 1);
    *formula = (Formula){intern(text), NULL, g_ptr_array_new()};
    Parser parser = {formula, text};
    formula->root = parse_above(&parser, 0);
    insist(&parser, !*parser.at);
    return formula;
}

static void node_free(FormulaNode *node) {
    for (guint i = 0; i < operations[node->op].arguments; i++)
        node_free(node->arguments[i]);
    g_free(node);
}

void formula_free(Formula *formula) {
    node_free(formula->root);
    g_ptr_array_unref(formula->names);
    g_free(formula);
}
