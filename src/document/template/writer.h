/* Walking a template's tree to write a document. */
#pragma once

#include "document/template/node.h"

typedef struct {
    const Template *template;
    Scope scope;
    Document *document;
    Problems *problems;
    GHashTable *said;      /* the names of each <once> that has been written */
    GHashTable *chart_ids; /* taken */
    GHashTable *placed;    /* authors' notes that have found their section */
    GString *sections;     /* the ids met, space-separated */
    int level;             /* of the section's heading */
    guint depth;
    Item cut_list;         /* of the bindings walked, the one whose limit left out most, for a chart to own up to */
    gboolean has_left_out; /* the reader has been told where the rest is */
    Place at;              /* of the last element begun within the limits */
} Writer;

typedef void (*Visit)(Writer *writer, const Node *node, void *data);

/* Visits the children that are content, following each <if>, <else>, <each>, <let> and <include> among them. One with
 * a binding is visited for each of its items, but a table only once. */
void writer_walk(Writer *writer, const Node *parent, Visit visit, void *data);
/* The list that the node's binding gives. */
Item writer_bind(Writer *writer, const Node *node);
/* Visits `node` with `item` as `it`, and under the name that `binder` gives. */
void writer_visit_for(Writer *writer, const Node *binder, Item item, const Node *node, Visit visit, void *data);
Item writer_value(Writer *writer, const Node *node, const char *attribute);
gboolean writer_holds(Writer *writer, const Node *node, const char *attribute);
/* Whether it has no `test`, or one that holds. */
gboolean writer_passes(Writer *writer, const Node *node);
/* Interned; NULL where it is absent or empty, or lacks something. */
const char *writer_text(Writer *writer, const Node *node, const char *attribute);
/* "Shows 7 of 10.", for a list that a limit has cut. Interned. */
const char *writer_left_out(Writer *writer, Item list);

/* Adds what the node holds to `prose`. If that is nothing or lacks something, it adds nothing and returns FALSE. */
gboolean write_prose(Writer *writer, const Node *node, Prose *prose);
/* The same without styles: interned, or NULL. */
const char *write_plain(Writer *writer, const Node *node);

void write_blocks(Writer *writer, const Node *parent);
void write_table(Writer *writer, const Node *node);
void write_chart(Writer *writer, const Node *definition, const char *suffix);

/* Adds the authors' notes for the section `id`. */
void write_notes(Writer *writer, const char *id);
/* Adds a problem for each note that no section took. */
void check_notes_placed(Writer *writer);
