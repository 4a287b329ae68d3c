/* The elements and attributes of templates and chart definitions. docs/templates.md explains them. */
#include "document/template/node.h"

#include "base/text.h"

#define POINT_ATTRIBUTES "label detail x y low colour assumed flagged highlighted total"

static const Element elements[] = {
    {"if", HOLDS_SAME, HOLDS_SAME, "", "test"},
    {"else", HOLDS_SAME, HOLDS_SAME, "", ""},
    {"each", HOLDS_SAME, HOLDS_SAME, "", "", TRUE},
    {"let", HOLDS_SAME, HOLDS_NOTHING, "name value text", "name", TRUE},
    {"include", HOLDS_SAME, HOLDS_NOTHING, "name", "name"},
    {"masthead", HOLDS_BLOCKS, HOLDS_PROSE, "title subtitle", "title"},
    {"section", HOLDS_BLOCKS, HOLDS_BLOCKS, "id title", "", TRUE},
    {"once", HOLDS_BLOCKS, HOLDS_BLOCKS, "name", "name"},
    {"lead", HOLDS_BLOCKS, HOLDS_PROSE, "", "", TRUE},
    {"p", HOLDS_BLOCKS, HOLDS_PROSE, "", "", TRUE},
    {"note", HOLDS_BLOCKS | HOLDS_COLUMNS | HOLDS_CHART, HOLDS_PROSE, "", ""},
    {"list", HOLDS_BLOCKS, HOLDS_ITEMS, "numbered most", ""},
    {"callout", HOLDS_BLOCKS, HOLDS_ITEMS, "title tone most", "", TRUE},
    {"signatures", HOLDS_BLOCKS, HOLDS_ITEMS, "", ""},
    {"item", HOLDS_ITEMS, HOLDS_PROSE, "", "", TRUE},
    {"tiles", HOLDS_BLOCKS, HOLDS_TILES, "most", ""},
    {"tile", HOLDS_TILES, HOLDS_PROSE, "label detail tone", "label", TRUE},
    {"table", HOLDS_BLOCKS, HOLDS_COLUMNS, "title small across highlighted flagged total group", "", TRUE},
    {"column", HOLDS_COLUMNS, HOLDS_PROSE, "heading unit value format align varied bold", ""},
    {"chart", HOLDS_BLOCKS, HOLDS_NOTHING, "name suffix", "name", TRUE},
    {"own-charts", HOLDS_BLOCKS, HOLDS_NOTHING, "", ""},
    {"contents", HOLDS_BLOCKS, HOLDS_NOTHING, "", ""},
    {"page-break", HOLDS_BLOCKS, HOLDS_NOTHING, "fit", ""},
    {"s", HOLDS_PROSE, HOLDS_PROSE, "tone", "", TRUE},
    {"b", HOLDS_PROSE, HOLDS_PROSE, "tone", ""},
    {"i", HOLDS_PROSE, HOLDS_PROSE, "tone", ""},
    {"br", HOLDS_PROSE, HOLDS_NOTHING, "", ""},
    {"title", HOLDS_CHART, HOLDS_PROSE, "", ""},
    {"subtitle", HOLDS_CHART, HOLDS_PROSE, "", ""},
    {"x", HOLDS_CHART, HOLDS_NOTHING, "title log from-zero", ""},
    {"y", HOLDS_CHART, HOLDS_NOTHING, "title log from-zero centre", ""},
    {"series", HOLDS_CHART, HOLDS_POINTS, "label stroke colour", "", TRUE},
    {"point", HOLDS_POINTS, HOLDS_NOTHING, POINT_ATTRIBUTES, "y", TRUE},
    {"marker", HOLDS_CHART, HOLDS_NOTHING, "label x y", "", TRUE},
};

static const Element chart_definition = {"chart", HOLDS_NOTHING, HOLDS_CHART, "version type fewest", "type"};

/* Any other takes a value. Choices are in the order of the enumeration that they stand for. */
static const AttributeRule rules[] = {
    {"order", TAKES_ORDER},
    {"distinct", TAKES_ORDER},
    {"per", TAKES_ORDER},
    {"title", TAKES_TEXT},
    {"subtitle", TAKES_TEXT},
    {"label", TAKES_TEXT},
    {"detail", TAKES_TEXT},
    {"heading", TAKES_TEXT},
    {"unit", TAKES_TEXT},
    {"suffix", TAKES_TEXT},
    {"text", TAKES_TEXT},
    {"group", TAKES_TEXT},
    {"name", TAKES_WORD},
    {"id", TAKES_WORD},
    {"as", TAKES_WORD},
    {"kind", TAKES_WORD},
    {"version", TAKES_WORD},
    {"tone", TAKES_WORD, "plain muted accent good warning bad"},
    {"align", TAKES_WORD, "left centre right"},
    {"type", TAKES_WORD, "bars grouped stacked lines tornado waterfall pictogram columns heat"},
    {"stroke", TAKES_WORD, "line marked dots guide step area band"},
    {"format", TAKES_WORD, FORMAT_NAMES},
    {"numbered", TAKES_WORD, "yes no"},
    {"small", TAKES_WORD, "yes no"},
    {"across", TAKES_WORD, "yes no"},
    {"varied", TAKES_WORD, "yes no"},
    {"fit", TAKES_WORD, "yes no"},
    {"log", TAKES_WORD, "yes no"},
    {"from-zero", TAKES_WORD, "yes no"},
    {"bold", TAKES_WORD, "yes no"},
};

const Element *grammar_chart_definition(void) {
    return &chart_definition;
}

const Element *grammar_element(const char *name, Holds within, Place place, Problems *problems) {
    for (guint i = 0; i < G_N_ELEMENTS(elements); i++)
        if ((elements[i].within & within) && text_is(name, elements[i].name))
            return &elements[i];
    g_autoptr(GString) allowed = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(elements); i++)
        if (elements[i].within & within)
            g_string_append_printf(allowed, "%s ", elements[i].name);
    problems_add(problems, place, "<%s> cannot stand here. %s", name,
                 allowed->len ? wording_suggest(name, allowed->str) : "The element around it holds nothing.");
    return NULL;
}

static const AttributeRule *rule_for(const char *name) {
    static const AttributeRule value = {NULL, TAKES_VALUE};
    for (guint i = 0; i < G_N_ELEMENTS(rules); i++)
        if (text_is(name, rules[i].name))
            return &rules[i];
    return &value;
}

const AttributeRule *grammar_attribute(const Element *element, const char *name, Place place, Problems *problems) {
    const char *binding = element->binds ? BINDING_ATTRIBUTES : "";
    if (text_is(name, "test") || text_among(name, element->attributes) || text_among(name, binding))
        return rule_for(name);
    problems_add(problems, place, "<%s> has no attribute '%s'. %s", element->name, name,
                 wording_suggest(name, text_intern("%s test %s", element->attributes, binding)));
    return NULL;
}

int grammar_choice(const char *attribute, const char *word) {
    g_auto(GStrv) choices = word ? g_strsplit(rule_for(attribute)->choices, " ", -1) : NULL;
    for (int i = 0; choices && choices[i]; i++)
        if (text_is(choices[i], word))
            return i;
    return 0;
}
