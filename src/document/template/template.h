/* A template and a ledger make a document. docs/templates.md has the vocabulary. */
#pragma once

#include "base/problems.h"
#include "document/document.h"
#include "ledger/ledger.h"

#define TEMPLATE_VERSION 1

typedef struct {
    const char *name;          /* of a built-in template; or how to show `path` */
    const char *path;          /* a user's template on disk; or NULL */
    const char *charts_name;   /* how to show `charts_folder` */
    const char *charts_folder; /* of a user's chart definitions, which add to or replace the built-in ones; or NULL */
    gboolean for_console;      /* set only by template_render_console */
} TemplateChoice;

/* Fills in the blocks, whose charts are not yet drawn, and what the `briefing` entity says but for the logo. Returns
 * NULL if there are problems. */
Document *template_render(const TemplateChoice *choice, const Ledger *ledger, Problems *problems);

/* What a build prints: templates/console.xml, which has only headings, paragraphs and lists. */
Document *template_render_console(const Ledger *ledger, Problems *problems);

/* A built-in template as one file to edit, with every part in it. If there is none of that name, NULL and a
 * suggestion. */
char *template_copy(const char *name, char **suggestion);
