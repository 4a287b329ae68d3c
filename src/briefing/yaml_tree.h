/* YAML as a tree of texts, each with its place. Aliases and merge keys are resolved, and types are left to the schema.
 */
#pragma once

#include "base/problems.h"

typedef enum { NODE_EMPTY, NODE_TEXT, NODE_LIST, NODE_MAP } NodeKind;

typedef struct {
    NodeKind kind;
    char *text;
    GPtrArray *children; /* borrowed Node *: a list's items, or a map's keys and values in turn */
    Place place;
    gboolean is_flow;  /* a list or a map in brackets */
    gboolean is_plain; /* a text without quotes */
    gsize start, end;  /* in characters */
    gsize size;        /* nodes within it, with aliases expanded */
    guint depth;       /* levels within it, likewise */
} Node;

typedef struct {
    Node *root; /* NULL for a file with nothing in it */
    GPtrArray *nodes;
} Tree;

/* NULL, with a problem, unless `text` is one YAML document within the limits. A key given twice is a problem too, but
 * the tree is returned. A number that a comma has split, as in {price: 1,790}, is made whole again. */
Tree *tree_parse(const char *text, const char *file, Problems *problems);
void tree_free(Tree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, tree_free)

guint node_pairs(const Node *map);
Node *node_key(const Node *map, guint pair);
Node *node_value(const Node *map, guint pair);
/* The value under `key` in any letter case, or NULL. */
Node *node_find(const Node *map, const char *key);
