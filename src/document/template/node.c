/* A node of a template's tree, and what its attributes say. */
#include "document/template/node.h"

#include "base/text.h"

static void setting_clear(void *data) {
    expression_free(((Setting *)data)->expression);
}

Node *node_new(const char *name, Place place) {
    Node *node = g_new(Node, 1);
    *node = (Node){name, place, NULL, g_array_new(FALSE, FALSE, sizeof(Setting)), g_ptr_array_new()};
    g_array_set_clear_func(node->settings, setting_clear);
    return node;
}

void node_free(Node *node) {
    expression_free(node->text);
    g_array_unref(node->settings);
    g_ptr_array_unref(node->children);
    g_free(node);
}

static const Setting *node_setting(const Node *node, const char *attribute) {
    static const Setting absent;
    for (guint i = 0; i < node->settings->len; i++)
        if (text_is(g_array_index(node->settings, Setting, i).name, attribute))
            return &g_array_index(node->settings, Setting, i);
    return &absent;
}

const Expression *node_expression(const Node *node, const char *attribute) {
    return node_setting(node, attribute)->expression;
}

const char *node_word(const Node *node, const char *attribute) {
    return node_setting(node, attribute)->word;
}

gboolean node_is(const Node *node, const char *name) {
    return text_is(node->name, name);
}

gboolean node_says_yes(const Node *node, const char *attribute) {
    return text_is(node_word(node, attribute), "yes");
}

int node_choice(const Node *node, const char *attribute) {
    return grammar_choice(attribute, node_word(node, attribute));
}

gboolean node_is_bound(const Node *node) {
    return node_word(node, "kind") || node_word(node, "from");
}
