/* Reads paths, conditions and texts with placeholders. */
#include "document/template/expression.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

typedef struct {
    const char *at;
    const char *fault; /* the first; interned */
    guint depth;
} Parser;

static const struct {
    const char *name;
    guint operands;
} functions[] = {{"abs", 1},    {"choose", 3}, {"distinct", 1}, {"get", 2},   {"least", 2}, {"list", 2},    {"most", 2},
                 {"plural", 3}, {"sign", 4},   {"entity", 1},   {"alike", 2}, {"cite", 1},  {"mentions", 2}};

static Expression *expression_new(ExpressionKind kind, Expression *operand) {
    Expression *expression = g_new0(Expression, 1);
    expression->kind = kind;
    expression->names = g_ptr_array_new();
    expression->operands = g_ptr_array_new_with_free_func((GDestroyNotify)expression_free);
    if (operand)
        g_ptr_array_add(expression->operands, operand);
    return expression;
}

void expression_free(Expression *expression) {
    if (!expression)
        return;
    g_ptr_array_unref(expression->names);
    g_ptr_array_unref(expression->operands);
    g_free(expression);
}

static Expression *literal(Item item) {
    Expression *expression = expression_new(EXPRESSION_LITERAL, NULL);
    expression->literal = item;
    return expression;
}

/* Reading goes on at the end of the text, so that every loop stops. */
static void fail(Parser *parser, const char *fault) {
    parser->fault = parser->fault ? parser->fault : fault;
    parser->at += strlen(parser->at);
}

static gboolean is_name_byte(char byte) {
    return g_ascii_isalnum(byte) || byte == '_' || byte == '-';
}

static void skip_spaces(Parser *parser) {
    while (g_ascii_isspace(*parser->at))
        parser->at++;
}

static gboolean take(Parser *parser, const char *token) {
    skip_spaces(parser);
    gsize length = strlen(token);
    if (strncmp(parser->at, token, length) != 0 || (g_ascii_isalpha(*token) && is_name_byte(parser->at[length])))
        return FALSE;
    parser->at += length;
    return TRUE;
}

static void expect(Parser *parser, const char *token) {
    if (!take(parser, token))
        fail(parser, text_intern("A '%s' is missing.", token));
}

static const char *take_name(Parser *parser) {
    const char *start = parser->at;
    while (is_name_byte(*parser->at))
        parser->at++;
    g_autofree char *name = g_strndup(start, parser->at - start);
    if (!*name)
        fail(parser, "A name, a number or a 'text' is missing.");
    return intern(name);
}

static gboolean descend(Parser *parser) {
    if (++parser->depth > LIMIT_NESTING)
        fail(parser, "It is nested too deeply. Name a part of it with <let>.");
    return !parser->fault;
}

static Expression *parse_or(Parser *parser);

static Expression *parse_call(Parser *parser, const char *name) {
    Expression *call = expression_new(EXPRESSION_CALL, NULL);
    call->word = name;
    do
        g_ptr_array_add(call->operands, parse_or(parser));
    while (take(parser, ","));
    expect(parser, ")");
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (guint i = 0; i < G_N_ELEMENTS(functions); i++) {
        g_ptr_array_add(known, (void *)functions[i].name);
        if (!text_is(name, functions[i].name))
            continue;
        if (call->operands->len != functions[i].operands)
            fail(parser, text_intern("%s() takes %u in its brackets.", name, functions[i].operands));
        return call;
    }
    g_autofree char *hint = text_suggest(name, known);
    fail(parser, text_intern("There is no function '%s'. %s", name, hint));
    return call;
}

static Expression *parse_quoted(Parser *parser) {
    const char *end = strchr(parser->at, '\'');
    g_autofree char *text = end ? g_strndup(parser->at, end - parser->at) : NULL;
    parser->at = end ? end : parser->at + strlen(parser->at);
    expect(parser, "'");
    return literal((Item){ITEM_VALUE, value_text(text ? text : "")});
}

static Expression *parse_atom(Parser *parser) {
    if (take(parser, "(")) {
        Expression *inner = parse_or(parser);
        expect(parser, ")");
        return inner;
    }
    if (take(parser, "'"))
        return parse_quoted(parser);
    double number = 0;
    const char *end = number_scan(parser->at, &number);
    if (end) {
        parser->at = end + (*end == '%');
        return literal(*end == '%' ? item_number(number / 100, UNIT_RATIO) : item_number(number, UNIT_NUMBER));
    }
    const char *name = take_name(parser);
    if (take(parser, "("))
        return parse_call(parser, name);
    Expression *path = expression_new(EXPRESSION_PATH, NULL);
    g_ptr_array_add(path->names, (void *)name);
    return path;
}

static Expression *parse_path(Parser *parser) {
    guint depth = parser->depth;
    Expression *left = parse_atom(parser);
    while (!parser->fault) {
        if (take(parser, ".")) {
            left = left->kind == EXPRESSION_PATH ? left : expression_new(EXPRESSION_PATH, left);
            g_ptr_array_add(left->names, (void *)take_name(parser));
        } else if (take(parser, "[") && descend(parser)) {
            left = expression_new(EXPRESSION_FILTER, left);
            g_ptr_array_add(left->operands, parse_or(parser));
            expect(parser, "]");
        } else {
            break;
        }
    }
    parser->depth = depth;
    return left;
}

static Expression *parse_comparison(Parser *parser) {
    if (take(parser, "not") && descend(parser)) {
        Expression *negation = expression_new(EXPRESSION_NOT, parse_comparison(parser));
        parser->depth--;
        return negation;
    }
    static const char *const signs[][2] = {{"!=", "!="}, {"<=", "<="},   {">=", ">="},   {"=", "="},  {"<", "<"},
                                           {">", ">"},   {"below", "<"}, {"above", ">"}, {"in", "in"}};
    Expression *left = parse_path(parser);
    for (guint i = 0; i < G_N_ELEMENTS(signs); i++)
        if (take(parser, signs[i][0])) {
            Expression *comparison = expression_new(EXPRESSION_COMPARE, left);
            comparison->word = signs[i][1];
            g_ptr_array_add(comparison->operands, parse_path(parser));
            return comparison;
        }
    return left;
}

static Expression *parse_chain(Parser *parser, const char *word, ExpressionKind kind, Expression *(*part)(Parser *)) {
    Expression *first = part(parser), *chain = NULL;
    while (take(parser, word)) {
        chain = chain ? chain : expression_new(kind, first);
        g_ptr_array_add(chain->operands, part(parser));
    }
    return chain ? chain : first;
}

static Expression *parse_and(Parser *parser) {
    return parse_chain(parser, "and", EXPRESSION_AND, parse_comparison);
}

static Expression *parse_or(Parser *parser) {
    if (!descend(parser))
        return literal((Item){0});
    Expression *expression = parse_chain(parser, "or", EXPRESSION_OR, parse_and);
    parser->depth--;
    return expression;
}

static Expression *parse_order(Parser *parser) {
    Expression *order = expression_new(EXPRESSION_ORDER, NULL);
    do {
        gboolean descending = take(parser, "-");
        Expression *key = parse_or(parser);
        key->descending = descending;
        g_ptr_array_add(order->operands, key);
    } while (take(parser, ","));
    return order;
}

static Expression *parse_placeholder(Parser *parser) {
    Expression *format = expression_new(EXPRESSION_FORMAT, parse_or(parser));
    while (take(parser, "|")) {
        skip_spaces(parser);
        const char *name = take_name(parser);
        if (!text_among(name, FORMAT_NAMES))
            fail(parser, text_intern("There is no format '%s'. %s", name, wording_suggest(name, FORMAT_NAMES)));
        g_ptr_array_add(format->names, (void *)name);
    }
    expect(parser, "}");
    return format;
}

static Expression *parse_text(Parser *parser) {
    Expression *text = expression_new(EXPRESSION_TEXT, NULL);
    g_autoptr(GString) words = g_string_new(NULL);
    while (*parser->at) {
        char byte = *parser->at++;
        gboolean doubled = (byte == '{' || byte == '}') && *parser->at == byte;
        parser->at += doubled;
        if (byte == '{' && !doubled) {
            g_ptr_array_add(text->operands, literal((Item){ITEM_VALUE, value_text(words->str)}));
            g_ptr_array_add(text->operands, parse_placeholder(parser));
            g_string_truncate(words, 0);
        } else if (!g_ascii_isspace(byte)) {
            g_string_append_c(words, byte);
        } else if (!words->len || words->str[words->len - 1] != ' ') {
            g_string_append_c(words, ' ');
        }
    }
    g_ptr_array_add(text->operands, literal((Item){ITEM_VALUE, value_text(words->str)}));
    return text;
}

Expression *expression_parse(const char *text, Syntax syntax, Place place, Problems *problems) {
    Parser parser = {text};
    g_autoptr(Expression) expression = syntax == SYNTAX_TEXT    ? parse_text(&parser)
                                       : syntax == SYNTAX_ORDER ? parse_order(&parser)
                                                                : parse_or(&parser);
    skip_spaces(&parser);
    if (*parser.at)
        fail(&parser, "Something follows its end. Join conditions with 'and' or 'or'; there is no arithmetic.");
    if (!parser.fault)
        return g_steal_pointer(&expression);
    g_autofree char *squeezed = text_squeeze(text);
    g_autofree char *shown = g_utf8_substring(squeezed, 0, MIN(g_utf8_strlen(squeezed, -1), 100));
    problems_add(problems, place, "\"%s\" cannot be read. %s", shown, parser.fault);
    return NULL;
}
