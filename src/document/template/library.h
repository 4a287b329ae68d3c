/* Where a template's parts and chart definitions come from: the user's files first, then the built-in ones. */
#pragma once

#include "base/assets.h"
#include "base/xml.h"
#include "document/template/template.h"

/* An element whose children are a template, a part of one or a chart definition. */
typedef struct {
    const char *name;
    const xmlNode *element;
    const char *file;
    gboolean own; /* the user's */
} Part;

typedef struct Library Library;

Library *library_new(const TemplateChoice *choice, Problems *problems);
void library_free(Library *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Library, library_free)

/* These are NULL, with a problem at `place`, where there is none or it cannot be read. */
const Part *library_template(const Library *library);
/* `within` is the part that asks: one that includes its own name gets the built-in part that it replaces. */
const Part *library_part(Library *library, const char *name, const Part *within, Place place);
const Part *library_chart(Library *library, const char *name, Place place);

/* The file of a whole template. If there is none of that name, NULL and an interned hint. */
const Asset *library_built_in_template(const char *name, const char **hint);
gboolean library_has_built_in(const Library *library, const char *name);

/* Part *, in order of name. */
const GPtrArray *library_own_charts(const Library *library);
/* Part *: each <define> in the user's template. */
const GPtrArray *library_own_parts(const Library *library);
