/* A template as a checked tree, with its includes and chart definitions found. */
#pragma once

#include "document/template/expression.h"
#include "document/template/template.h"

/* What may stand inside an element. */
typedef enum {
    HOLDS_NOTHING = 0,
    HOLDS_BLOCKS = 1 << 0,
    HOLDS_PROSE = 1 << 1,
    HOLDS_ITEMS = 1 << 2,
    HOLDS_TILES = 1 << 3,
    HOLDS_COLUMNS = 1 << 4,
    HOLDS_CHART = 1 << 5,
    HOLDS_POINTS = 1 << 6,
    HOLDS_SAME = (1 << 7) - 1, /* whatever its parent holds; and it may stand anywhere */
} Holds;

typedef struct {
    const char *name;
    Holds within;
    Holds holds;
    const char *attributes; /* space-separated */
    const char *required;
    gboolean binds; /* takes BINDING_ATTRIBUTES too */
} Element;

#define BINDING_ATTRIBUTES "kind from where order distinct limit per as"

typedef enum { TAKES_VALUE, TAKES_ORDER, TAKES_TEXT, TAKES_WORD } Takes;

typedef struct {
    const char *name;
    Takes takes;
    const char *choices; /* of a word; NULL for any id */
} AttributeRule;

/* NULL, with a problem, unless it may stand there. */
const Element *grammar_element(const char *name, Holds within, Place place, Problems *problems);
const AttributeRule *grammar_attribute(const Element *element, const char *name, Place place, Problems *problems);
/* The root of a chart definition. */
const Element *grammar_chart_definition(void);
/* Where `word` comes among an attribute's choices; 0 for NULL. */
int grammar_choice(const char *attribute, const char *word);

typedef struct {
    const char *name;
    const char *word; /* as typed */
    Expression *expression;
} Setting;

typedef struct Node Node;
struct Node {
    const char *name; /* NULL for text */
    Place place;
    Expression *text;
    GArray *settings;    /* Setting */
    GPtrArray *children; /* Node * */
    const Node *target;  /* what an include or a chart names */
};

Node *node_new(const char *name, Place place);
/* Not its children, which the template owns. */
void node_free(Node *node);

/* NULL where the attribute is absent. */
const Expression *node_expression(const Node *node, const char *attribute);
const char *node_word(const Node *node, const char *attribute);
gboolean node_is(const Node *node, const char *name);
gboolean node_says_yes(const Node *node, const char *attribute);
/* The value of the enumeration that the attribute stands for; the first where it is absent. */
int node_choice(const Node *node, const char *attribute);
/* Whether it says what it goes over. */
gboolean node_is_bound(const Node *node);

typedef struct {
    const Node *root;
    GPtrArray *nodes;      /* every Node, owned */
    GPtrArray *own_nodes;  /* those from the user's files */
    GPtrArray *own_charts; /* the user's chart definitions that no <chart> names */
} Template;

/* NULL if there are problems. */
Template *template_compile(const TemplateChoice *choice, Problems *problems);
void template_free(Template *template);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Template, template_free)

/* Adds a problem for each name in the user's files that neither the manual, the ledger nor the template has. */
void template_check_names(const Template *template, const Ledger *ledger, Problems *problems);
