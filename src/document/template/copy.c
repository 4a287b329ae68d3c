/* A built-in template and its parts, joined as text into one file to edit. */
#include "document/template/library.h"

#include <string.h>

/* What lies between a built-in file's first and last tags. */
static void append_body(GString *copy, const Asset *asset, const char *indent) {
    const char *start = strchr(strstr(asset->data, "<template"), '\n') + 1;
    for (const char *end = strstr(start, "</template>"); start < end; start += strcspn(start, "\n") + 1)
        g_string_append_printf(copy, "%s%.*s\n", *start == '\n' ? "" : indent, (int)strcspn(start, "\n"), start);
}

char *template_copy(const char *name, char **suggestion) {
    const char *hint = NULL;
    const Asset *template = library_built_in_template(name, &hint);
    if (!template) {
        *suggestion = g_strdup(hint);
        return NULL;
    }
    GString *copy = g_string_new(NULL);
    g_string_printf(copy,
                    "<!-- The order of the sections, then each part's wording. Delete a <define> to use the built-in "
                    "part. -->\n<template version=\"%d\">\n",
                    TEMPLATE_VERSION);
    append_body(copy, template, "");
    for (const Asset *asset = asset_table; asset->path; asset++) {
        if (!g_str_has_prefix(asset->path, "templates/sections/"))
            continue;
        const char *file = strrchr(asset->path, '/') + 1;
        g_string_append_printf(copy, "\n  %.*s  <define name=\"%.*s\">\n",
                               (int)(strstr(asset->data, "<template") - asset->data), asset->data,
                               (int)strcspn(file, "."), file);
        append_body(copy, asset, "  ");
        g_string_append(copy, "  </define>\n");
    }
    g_string_append_c(copy, '\n');
    append_body(copy, asset_find("templates/phrases.xml"), "");
    return g_string_free(g_string_append(copy, "</template>\n"), FALSE);
}
