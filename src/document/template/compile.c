/* Checks a template's XML against the grammar, whichever branches a briefing will take, and makes its tree. */
#include "document/template/node.h"

#include "base/limits.h"
#include "base/text.h"
#include "document/template/library.h"

#include <string.h>

typedef struct {
    const Part *part;
    Holds holds;
    Node *node;
    gboolean open; /* still being compiled */
} Compiled;

typedef struct {
    Template *template;
    Library *library;
    Problems *problems;
    GArray *compiled; /* Compiled */
    const Part *part;
    guint depth;
} Compiler;

static Node *add_node(Compiler *compiler, const char *name, const xmlNode *xml) {
    Node *node = node_new(name, xml_place(xml, compiler->part->file));
    g_ptr_array_add(compiler->template->nodes, node);
    if (compiler->part->own)
        g_ptr_array_add(compiler->template->own_nodes, node);
    return node;
}

static void compile_setting(Compiler *compiler, Node *node, const AttributeRule *rule, Setting setting) {
    static const Syntax syntaxes[] = {
        [TAKES_VALUE] = SYNTAX_VALUE, [TAKES_ORDER] = SYNTAX_ORDER, [TAKES_TEXT] = SYNTAX_TEXT};
    if (rule->takes != TAKES_WORD)
        setting.expression = expression_parse(setting.word, syntaxes[rule->takes], node->place, compiler->problems);
    else if (rule->choices && !text_among(setting.word, rule->choices))
        problems_add(compiler->problems, node->place, "%s cannot be '%s'. %s", setting.name, setting.word,
                     wording_suggest(setting.word, rule->choices));
    else if (!text_is_id(setting.word))
        problems_add(compiler->problems, node->place, "%s cannot be '%s'. Use letters, digits, - and _.", setting.name,
                     setting.word);
    g_array_append_val(node->settings, setting);
}

static void check_binding(Compiler *compiler, const Node *node) {
    gboolean needs = node_is(node, "each") || node_is(node, "table") ||
                     (node_is(node, "let") && !node_word(node, "value") && !node_word(node, "text"));
    for (guint i = 0; i < node->settings->len; i++)
        needs |= text_among(g_array_index(node->settings, Setting, i).name, BINDING_ATTRIBUTES);
    if ((needs && !node_is_bound(node)) || (node_word(node, "kind") && node_word(node, "from")))
        problems_add(compiler->problems, node->place,
                     "<%s> must say what it goes over. Give it one of 'kind' and 'from'.", node->name);
}

static void compile_settings(Compiler *compiler, Node *node, const Element *element, const xmlNode *xml) {
    guint before = compiler->problems->len;
    for (const xmlAttr *attribute = xml->properties; attribute; attribute = attribute->next) {
        const char *name = intern((const char *)attribute->name);
        const AttributeRule *rule = grammar_attribute(element, name, node->place, compiler->problems);
        if (rule)
            compile_setting(compiler, node, rule, (Setting){name, intern(xml_attribute(xml, name))});
    }
    if (compiler->problems->len > before)
        return;
    if (*element->required && !node_word(node, element->required))
        problems_add(compiler->problems, node->place, "<%s> needs the attribute '%s'.", node->name, element->required);
    check_binding(compiler, node);
}

static void compile_children(Compiler *compiler, Node *parent, const xmlNode *xml, Holds holds);

static Compiled *find_compiled(const Compiler *compiler, const Part *part, Holds holds) {
    for (guint i = 0; i < compiler->compiled->len; i++) {
        Compiled *compiled = &g_array_index(compiler->compiled, Compiled, i);
        if (compiled->part == part && (compiled->open || (compiled->holds & holds)))
            return compiled;
    }
    return NULL;
}

static const Node *compile_part(Compiler *compiler, const Part *part, Holds holds, Place place) {
    const Compiled *known = part ? find_compiled(compiler, part, holds) : NULL;
    if (known && known->open)
        problems_add(compiler->problems, place, "'%s' includes itself in the end. Take one <include> out.", part->name);
    if (!part || known)
        return known && !known->open ? known->node : NULL;
    const Part *outer = compiler->part;
    compiler->part = part;
    Node *node = add_node(compiler, part->name, part->element);
    guint position = compiler->compiled->len;
    g_array_append_val(compiler->compiled, ((Compiled){part, holds, node, TRUE}));
    if (xml_is(part->element, "chart"))
        compile_settings(compiler, node, grammar_chart_definition(), part->element);
    compile_children(compiler, node, part->element, holds);
    g_array_index(compiler->compiled, Compiled, position).open = FALSE;
    compiler->part = outer;
    return node;
}

static gboolean follows_a_test(const Node *parent) {
    const Node *last = parent->children->len ? parent->children->pdata[parent->children->len - 1] : NULL;
    return last && (node_is(last, "if") || (node_is(last, "else") && node_word(last, "test")));
}

static void compile_element(Compiler *compiler, Node *parent, const xmlNode *xml, Holds holds) {
    Place place = xml_place(xml, compiler->part->file);
    const Element *element = grammar_element((const char *)xml->name, holds, place, compiler->problems);
    if (!element)
        return;
    Node *node = add_node(compiler, element->name, xml);
    compile_settings(compiler, node, element, xml);
    if (node_is(node, "else") && !follows_a_test(parent))
        problems_add(compiler->problems, place, "<else> must come straight after an <if>, or an <else> with a test.");
    const char *name = node_word(node, "name");
    if (name && node_is(node, "include"))
        node->target =
            compile_part(compiler, library_part(compiler->library, name, compiler->part, place), holds, place);
    if (name && node_is(node, "chart"))
        node->target = compile_part(compiler, library_chart(compiler->library, name, place), HOLDS_CHART, place);
    compile_children(compiler, node, xml, element->holds == HOLDS_SAME ? holds : element->holds);
    g_ptr_array_add(parent->children, node);
}

/* libxml2 gives a text the line where it ends, or the line of its first part, so the line is counted from here. */
static guint line_of_text(const xmlNode *xml) {
    const xmlNode *before = xml->prev ? xml->prev : xml->parent;
    guint line = xml_place(before, NULL).line;
    g_autofree char *inside = xml->prev && xml_is(before, NULL) ? xml_text(before) : NULL;
    for (const char *at = inside; at && *at; at++)
        line += *at == '\n';
    const char *text = (const char *)xml->content;
    for (const char *end = text + (strchr(text, '{') ? strcspn(text, "{") : strspn(text, " \t\r\n")); text < end;)
        line += *text++ == '\n';
    return line;
}

static void compile_text(Compiler *compiler, Node *parent, const xmlNode *xml, Holds holds) {
    const char *text = (const char *)xml->content;
    gboolean blank = !text[strspn(text, " \t\r\n")];
    if (blank && (holds != HOLDS_PROSE || xml_is(xml->next, "else")))
        return;
    Node *node = add_node(compiler, NULL, xml);
    if (compiler->part->own)
        node->place.line = line_of_text(xml);
    if (holds == HOLDS_PROSE)
        node->text = expression_parse(text, SYNTAX_TEXT, node->place, compiler->problems);
    else
        problems_add(compiler->problems, node->place,
                     "Text cannot stand here. Put it in a <p>, an <item> or the like.");
    g_ptr_array_add(parent->children, node);
}

static void compile_children(Compiler *compiler, Node *parent, const xmlNode *xml, Holds holds) {
    if (compiler->depth >= LIMIT_NESTING) {
        problems_add(compiler->problems, parent->place, "This is nested more than %d deep. Flatten it.", LIMIT_NESTING);
        return;
    }
    compiler->depth++;
    for (const xmlNode *child = xml->children; child; child = child->next)
        if (child->type == XML_TEXT_NODE)
            compile_text(compiler, parent, child, holds);
        else if (xml_is(child, NULL) && !(xml_is(child, "define") && xml_is(xml, "template")))
            compile_element(compiler, parent, child, holds);
    compiler->depth--;
}

static void compile_unused(Compiler *compiler) {
    const GPtrArray *charts = library_own_charts(compiler->library), *parts = library_own_parts(compiler->library);
    for (guint i = 0; i < charts->len; i++)
        if (!find_compiled(compiler, charts->pdata[i], HOLDS_CHART))
            g_ptr_array_add(compiler->template->own_charts,
                            (void *)compile_part(compiler, charts->pdata[i], HOLDS_CHART, (Place){0}));
    for (guint i = 0; i < parts->len && !compiler->problems->len; i++) {
        const Part *part = parts->pdata[i];
        if (find_compiled(compiler, part, HOLDS_SAME) || library_has_built_in(compiler->library, part->name))
            continue;
        g_autoptr(GString) included = g_string_new(NULL);
        for (guint j = 0; j < compiler->compiled->len; j++)
            if (g_array_index(compiler->compiled, Compiled, j).holds != HOLDS_CHART)
                g_string_append_printf(included, "%s ", g_array_index(compiler->compiled, Compiled, j).part->name);
        problems_add(compiler->problems, xml_place(part->element, part->file),
                     "Nothing includes '%s', so it would replace nothing. %s", part->name,
                     wording_suggest(part->name, included->str));
    }
}

Template *template_compile(const TemplateChoice *choice, Problems *problems) {
    g_autoptr(Problems) found = problems_new();
    g_autoptr(Library) library = library_new(choice, found);
    g_autoptr(GArray) compiled = g_array_new(FALSE, FALSE, sizeof(Compiled));
    g_autoptr(Template) template = g_new(Template, 1);
    *template = (Template){NULL, g_ptr_array_new_with_free_func((GDestroyNotify)node_free), g_ptr_array_new(),
                           g_ptr_array_new()};
    Compiler compiler = {template, library, found, compiled};
    template->root = compile_part(&compiler, library_template(library), HOLDS_BLOCKS, (Place){0});
    if (template->root)
        compile_unused(&compiler);
    problems_copy(problems, found);
    return found->len ? NULL : g_steal_pointer(&template);
}

void template_free(Template *template) {
    g_ptr_array_unref(template->nodes);
    g_ptr_array_unref(template->own_nodes);
    g_ptr_array_unref(template->own_charts);
    g_free(template);
}
