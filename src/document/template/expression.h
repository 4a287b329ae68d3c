/* A template's paths, conditions and placeholders: reading them, and what they come to. There is no arithmetic. */
#pragma once

#include "base/problems.h"
#include "document/template/item.h"

typedef enum {
    EXPRESSION_LITERAL, /* literal */
    EXPRESSION_PATH,    /* names, from operands[0] if there is one */
    EXPRESSION_FILTER,  /* operands[0][operands[1]] */
    EXPRESSION_CALL,    /* word(operands) */
    EXPRESSION_COMPARE, /* word is the sign */
    EXPRESSION_AND,
    EXPRESSION_OR,
    EXPRESSION_NOT,
    EXPRESSION_FORMAT, /* operands[0] | names */
    EXPRESSION_TEXT,   /* operands are literals and formats, in turn */
    EXPRESSION_ORDER,  /* operands are the keys to sort by */
} ExpressionKind;

typedef struct {
    ExpressionKind kind;
    Item literal;
    const char *word;
    GPtrArray *names;    /* interned */
    GPtrArray *operands; /* Expression * */
    gboolean descending; /* as a key to sort by */
} Expression;

typedef enum {
    SYNTAX_VALUE, /* run.mfu > 50% */
    SYNTAX_ORDER, /* -mfu, name */
    SYNTAX_TEXT,  /* It costs {cost|short}. */
} Syntax;

/* NULL, with a problem at `place`, where it cannot be read. */
Expression *expression_parse(const char *text, Syntax syntax, Place place, Problems *problems);
void expression_free(Expression *expression);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Expression, expression_free)

/* What is in reach of an expression. */
typedef struct {
    Index *index;
    Item current;  /* `it`, whose members need no prefix */
    GArray *names; /* Named, the innermost last */
} Scope;

typedef struct {
    const char *name; /* interned */
    Item item;
} Named;

/* None for a NULL expression. A text is none if any of its placeholders is. */
Item expression_evaluate(const Expression *expression, Scope *scope);
/* With `current` as `it`. */
Item expression_evaluate_for(const Expression *expression, Scope *scope, Item current);
/* Numbers by size, texts by their bytes, and none after all else. */
int value_order(Value a, Value b);

#define FORMAT_NAMES "full short bare exact abs unit signed whole cents words month capital lower"

/* The item as it is printed, in `style` unless one of `formats` (names; may be NULL) says otherwise. Interned; NULL
 * for none. */
const char *wording_of(Item item, FormatStyle style, const GPtrArray *formats);
/* "a, b and c", or past `most` "a, b and 4 more". Repeats count once. */
const char *wording_list(Item list, guint most, FormatStyle style, const GPtrArray *formats);
/* Places, each file once: "a.log:7; b.yaml, lines 3, 4 and 9; and 2 more". */
const char *wording_cite(Item places);
/* text_suggest, from space-separated words. Interned. */
const char *wording_suggest(const char *text, const char *words);
