/* Builds the tree from libyaml's events. */
#include "briefing/yaml_tree.h"

#include "base/limits.h"
#include "base/text.h"

#include <string.h>
#include <yaml.h>

/* A long text counts as several values, so that aliases cannot multiply it past the limit. */
enum { BYTES_A_VALUE = 64 };

typedef struct {
    yaml_parser_t parser;
    const char *file;
    Tree *tree;
    GHashTable *anchors;
    Problems *problems;
    gsize size; /* so far, with aliases expanded */
} Builder;

guint node_pairs(const Node *map) {
    return map->children->len / 2;
}

Node *node_key(const Node *map, guint pair) {
    return map->children->pdata[2 * (gsize)pair];
}

Node *node_value(const Node *map, guint pair) {
    return map->children->pdata[2 * (gsize)pair + 1];
}

Node *node_find(const Node *map, const char *key) {
    for (guint i = 0; i < node_pairs(map); i++)
        if (g_ascii_strcasecmp(node_key(map, i)->text, key) == 0)
            return node_value(map, i);
    return NULL;
}

static void node_free(gpointer data) {
    Node *node = data;
    g_free(node->text);
    g_clear_pointer(&node->children, g_ptr_array_unref);
    g_free(node);
}

void tree_free(Tree *tree) {
    if (!tree)
        return;
    g_ptr_array_unref(tree->nodes);
    g_free(tree);
}

static Place mark_place(const Builder *builder, yaml_mark_t mark) {
    Place place = place_line(builder->file, mark.line + 1);
    place.column = mark.column + 1;
    return place;
}

static const char *syntax_remedy(const char *fault) {
    static const char *const remedies[][2] = {
        {"tab", "Indent with spaces, not tabs."},
        {"cannot start any token", "Indent with spaces, not tabs, and put text that starts with @, % or ` in quotes."},
        {"mapping values", "Put text that holds ': ' in quotes, and line up the keys of one entry."},
        {"expected ',' or", "Close each { and [, and put text that holds a colon or a bracket in quotes."},
        {"escape", "Put text that holds a backslash in single quotes."},
        {"hexdecimal", "Put text that holds a backslash in single quotes."},
        {"expected ':'", "Write each line as 'key: value', with a space after the colon."},
        {"alphabetic", "Put text that starts with * or & in quotes."},
        {"end of stream", "Close the quotation."},
        {"control characters", "Remove them, or save the file again as plain text."},
    };
    for (guint i = 0; i < G_N_ELEMENTS(remedies); i++)
        if (strstr(fault, remedies[i][0]))
            return remedies[i][1];
    return "Check the indentation, quotes and brackets here.";
}

static gboolean next_event(Builder *builder, yaml_event_t *event) {
    if (yaml_parser_parse(&builder->parser, event))
        return TRUE;
    const yaml_parser_t *parser = &builder->parser;
    const char *fault = parser->problem ? parser->problem : "it cannot be read";
    gboolean began_earlier = parser->context && (strstr(fault, "end of stream") || strstr(fault, "expected ':'"));
    Place place = mark_place(builder, began_earlier ? parser->context_mark : parser->problem_mark);
    if (parser->error == YAML_READER_ERROR) {
        place = place_line(builder->file, 1);
        for (const unsigned char *at = parser->input.string.start;
             at < parser->input.string.start + parser->problem_offset; at++)
            place.line += *at == '\n';
    }
    g_autofree char *opened = strstr(fault, "expected ',' or")
                                  ? g_strdup_printf(" for the bracket on line %zu", parser->context_mark.line + 1)
                                  : g_strdup("");
    problems_add(builder->problems, place, "This is not valid YAML: %s%s. %s", fault, opened, syntax_remedy(fault));
    return FALSE;
}

static Node *add_node(Builder *builder, NodeKind kind, const yaml_event_t *event) {
    Node *node = g_new0(Node, 1);
    *node = (Node){.kind = kind,
                   .place = mark_place(builder, event->start_mark),
                   .start = event->start_mark.index,
                   .end = event->end_mark.index,
                   .size = 1};
    g_ptr_array_add(builder->tree->nodes, node);
    builder->size++;
    return node;
}

static Node *read_text(Builder *builder, const yaml_event_t *event) {
    Node *node = add_node(builder, NODE_TEXT, event);
    node->text = g_strstrip(g_strdup((const char *)event->data.scalar.value));
    node->size += event->data.scalar.length / BYTES_A_VALUE;
    builder->size += node->size - 1;
    node->is_plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    if (!*node->text || (node->is_plain && text_among(node->text, "~ null Null NULL")))
        node->kind = NODE_EMPTY;
    return node;
}

/* Whether `key` is only the rest of `value`, cut off at a comma between two digits. */
static gboolean is_split_number(const Node *value, const Node *key, const Node *key_value) {
    return value->kind == NODE_TEXT && value->is_plain && g_ascii_isdigit(value->text[strlen(value->text) - 1]) &&
           key->kind == NODE_TEXT && key->is_plain && g_ascii_isdigit(*key->text) && key->start == value->end + 1 &&
           key_value->kind == NODE_EMPTY && !*key_value->text;
}

static void mend_split_numbers(Node *map) {
    guint kept = 0;
    for (guint i = 0; i < node_pairs(map); i++) {
        Node *key = node_key(map, i);
        Node *value = node_value(map, i);
        Node *previous = kept ? map->children->pdata[kept - 1] : NULL;
        if (previous && is_split_number(previous, key, value)) {
            g_autofree char *start = previous->text;
            previous->text = g_strconcat(start, ",", key->text, NULL);
            previous->end = key->end;
        } else {
            map->children->pdata[kept++] = key;
            map->children->pdata[kept++] = value;
        }
    }
    g_ptr_array_set_size(map->children, (gint)kept);
}

/* Adds a pair unless its key is there. Returns the earlier key, or NULL. */
static const Node *add_pair(Node *map, GHashTable *seen, Node *key, Node *value) {
    g_autofree char *folded = g_ascii_strdown(key->text, -1);
    const Node *earlier = g_hash_table_lookup(seen, folded);
    if (!earlier) {
        g_hash_table_insert(seen, g_steal_pointer(&folded), key);
        g_ptr_array_add(map->children, key);
        g_ptr_array_add(map->children, value);
    }
    return earlier;
}

static void merge_into(Builder *builder, Node *map, GHashTable *seen, const Node *from) {
    if (from->kind == NODE_LIST)
        for (guint i = 0; i < from->children->len; i++)
            merge_into(builder, map, seen, from->children->pdata[i]);
    else if (from->kind == NODE_MAP)
        for (guint i = 0; i < node_pairs(from); i++)
            add_pair(map, seen, node_key(from, i), node_value(from, i));
    else
        problems_add(builder->problems, from->place, "'<<' takes the keys of another entry. Write '<<: *name'.");
}

static void settle_keys(Builder *builder, Node *map) {
    g_autoptr(GPtrArray) typed = g_steal_pointer(&map->children);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) merged = g_ptr_array_new();
    map->children = g_ptr_array_new();
    for (guint i = 0; i + 1 < typed->len; i += 2) {
        Node *key = typed->pdata[i];
        if (key->kind != NODE_TEXT) {
            problems_add(builder->problems, key->place, "A key is missing here. Write 'key: value'.");
        } else if (key->is_plain && text_is(key->text, "<<")) {
            g_ptr_array_add(merged, typed->pdata[i + 1]);
        } else {
            const Node *earlier = add_pair(map, seen, key, typed->pdata[i + 1]);
            if (earlier)
                problems_add(builder->problems, key->place, "'%s' is given twice, here and on line %u. Keep one.",
                             key->text, earlier->place.line);
        }
    }
    for (guint i = 0; i < merged->len; i++)
        merge_into(builder, map, seen, merged->pdata[i]);
}

static Node *read_node(Builder *builder, const yaml_event_t *event, guint depth);

static Node *read_children(Builder *builder, Node *node, guint depth) {
    node->children = g_ptr_array_new();
    for (;;) {
        yaml_event_t event;
        if (!next_event(builder, &event))
            return NULL;
        gboolean is_end = event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
        Node *child = is_end ? NULL : read_node(builder, &event, depth + 1);
        yaml_event_delete(&event);
        if (is_end)
            break;
        if (!child)
            return NULL;
        g_ptr_array_add(node->children, child);
        node->size += child->size;
        node->depth = MAX(node->depth, child->depth + 1);
    }
    if (node->kind == NODE_MAP && node->is_flow)
        mend_split_numbers(node);
    if (node->kind == NODE_MAP)
        settle_keys(builder, node);
    if (node->kind == NODE_MAP && node_pairs(node) > LIMIT_YAML_KEYS) {
        problems_add(builder->problems, node->place, "This has more than the limit of %d keys. Sum some of its lines.",
                     LIMIT_YAML_KEYS);
        return NULL;
    }
    return node;
}

static gboolean within_limits(Builder *builder, const yaml_event_t *event, guint depth) {
    Place place = mark_place(builder, event->start_mark);
    if (depth > LIMIT_NESTING)
        problems_add(builder->problems, place,
                     "This is nested over %d levels deep. Check the brackets and indentation.", LIMIT_NESTING);
    else if (builder->size > LIMIT_YAML_NODES)
        problems_add(builder->problems, place,
                     "The file holds over %d values, counting what its aliases repeat. Move long lists into a table.",
                     LIMIT_YAML_NODES);
    return depth <= LIMIT_NESTING && builder->size <= LIMIT_YAML_NODES;
}

static Node *read_alias(Builder *builder, const yaml_event_t *event, guint depth) {
    const char *name = (const char *)event->data.alias.anchor;
    Node *node = g_hash_table_lookup(builder->anchors, name);
    if (!node) {
        problems_add(builder->problems, mark_place(builder, event->start_mark),
                     "Nothing complete above is marked '&%s'. Mark it, or put text that starts with * in quotes.",
                     name);
        return NULL;
    }
    builder->size += node->size;
    return within_limits(builder, event, depth + node->depth) ? node : NULL;
}

static Node *read_node(Builder *builder, const yaml_event_t *event, guint depth) {
    if (!within_limits(builder, event, depth))
        return NULL;
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(builder, event, depth);
    Node *node = NULL;
    const yaml_char_t *anchor = NULL;
    if (event->type == YAML_SCALAR_EVENT) {
        anchor = event->data.scalar.anchor;
        node = read_text(builder, event);
    } else {
        gboolean is_map = event->type == YAML_MAPPING_START_EVENT;
        anchor = is_map ? event->data.mapping_start.anchor : event->data.sequence_start.anchor;
        node = add_node(builder, is_map ? NODE_MAP : NODE_LIST, event);
        node->is_flow = is_map ? event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                               : event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
        node = read_children(builder, node, depth);
    }
    if (node && anchor)
        g_hash_table_insert(builder->anchors, g_strdup((const char *)anchor), node);
    return node;
}

static gboolean read_document(Builder *builder, const yaml_event_t *event) {
    Node *root = read_node(builder, event, 0);
    if (!root || root->kind == NODE_EMPTY)
        return root != NULL;
    if (builder->tree->root) {
        problems_add(builder->problems, root->place, "A second document starts here. Remove the '---' above it.");
        return FALSE;
    }
    builder->tree->root = root;
    return TRUE;
}

static gboolean read_stream(Builder *builder) {
    for (;;) {
        yaml_event_t event;
        if (!next_event(builder, &event))
            return FALSE;
        yaml_event_type_t type = event.type;
        gboolean is_frame = type == YAML_STREAM_START_EVENT || type == YAML_STREAM_END_EVENT ||
                            type == YAML_DOCUMENT_START_EVENT || type == YAML_DOCUMENT_END_EVENT;
        gboolean sound = is_frame || read_document(builder, &event);
        yaml_event_delete(&event);
        if (!sound || type == YAML_STREAM_END_EVENT)
            return sound;
    }
}

Tree *tree_parse(const char *text, const char *file, Problems *problems) {
    g_autoptr(Tree) tree = g_new0(Tree, 1);
    tree->nodes = g_ptr_array_new_with_free_func(node_free);
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Builder builder = {.file = file, .tree = tree, .anchors = anchors, .problems = problems};
    yaml_parser_initialize(&builder.parser);
    yaml_parser_set_input_string(&builder.parser, (const unsigned char *)text, strlen(text));
    gboolean sound = read_stream(&builder);
    yaml_parser_delete(&builder.parser);
    return sound ? g_steal_pointer(&tree) : NULL;
}
