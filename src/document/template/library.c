/* Finds and reads templates, their parts and chart definitions. */
#include "document/template/library.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "document/template/expression.h"

#include <string.h>

struct Library {
    Problems *problems;
    GPtrArray *documents; /* xmlDoc * */
    GPtrArray *parts;     /* every Part, owned */
    GPtrArray *own_parts, *own_charts, *built_in_parts, *built_in_charts;
    const Part *template;
};

static const Part *find(const GPtrArray *parts, const char *name) {
    for (guint i = 0; i < parts->len; i++)
        if (text_is(((const Part *)parts->pdata[i])->name, name))
            return parts->pdata[i];
    return NULL;
}

static const Part *add(Library *library, GPtrArray *parts, Part part) {
    if (!part.element)
        return NULL;
    Part *kept = g_memdup2(&part, sizeof part);
    g_ptr_array_add(library->parts, kept);
    if (parts)
        g_ptr_array_add(parts, kept);
    return kept;
}

static gboolean check_version(Library *library, const xmlNode *root, const char *file) {
    const char *typed = xml_attribute(root, "version");
    guint64 version = 0;
    if (!typed || !g_ascii_string_to_unsigned(typed, 10, 1, G_MAXINT, &version, NULL))
        problems_add(library->problems, xml_place(root, file), "<%s> needs its version. Add version=\"%d\".",
                     (const char *)root->name, TEMPLATE_VERSION);
    else if (version > TEMPLATE_VERSION)
        problems_add(library->problems, xml_place(root, file),
                     "This file is of version %s, and this gpubrief reads version %d. Use a newer gpubrief.", typed,
                     TEMPLATE_VERSION);
    return version >= 1 && version <= TEMPLATE_VERSION;
}

/* A theme may lie among chart definitions, and is passed over. */
static const xmlNode *parse(Library *library, const char *bytes, gsize length, const char *file,
                            const char *root_name) {
    xmlDoc *document = xml_parse(bytes, length, file, library->problems);
    if (!document)
        return NULL;
    g_ptr_array_add(library->documents, document);
    const xmlNode *root = xmlDocGetRootElement(document);
    if (xml_is(root, root_name))
        return check_version(library, root, file) ? root : NULL;
    if (!xml_is(root, "theme") || !text_is(root_name, "chart"))
        problems_add(library->problems, xml_place(root, file), "This file starts with <%s>. Start it with <%s>.",
                     (const char *)root->name, root_name);
    return NULL;
}

static const xmlNode *read_file(Library *library, const char *path, const char *file, const char *root_name) {
    gsize length = 0;
    g_autofree char *bytes = file_read(path, LIMIT_BRIEFING_BYTES, &length);
    if (bytes)
        return parse(library, bytes, length, file, root_name);
    problems_add(library->problems, place_line(file, 0),
                 "This %s cannot be read. Check that it is a file of at most %lld MiB that you may read.", root_name,
                 LIMIT_BRIEFING_BYTES / MEBIBYTE);
    return NULL;
}

static const Part *read_asset(Library *library, GPtrArray *parts, const char *folder, const char *name,
                              const char *root_name) {
    const Asset *asset = asset_find(text_intern("%s%s.xml", folder, name));
    if (!asset)
        return NULL;
    const xmlNode *root = parse(library, asset->data, asset->length, asset->path, root_name);
    return add(library, parts, (Part){intern(name), root, asset->path});
}

static void add_definitions(Library *library, GPtrArray *parts, const Part *holder) {
    if (!holder)
        return;
    for (xmlNode *node = xml_child(holder->element, "define"); node; node = xml_next(node, "define")) {
        const char *name = xml_attribute(node, "name");
        if (!name || find(parts, name))
            problems_add(library->problems, xml_place(node, holder->file), "Give each <define> a name of its own.");
        else
            add(library, parts, (Part){intern(name), node, holder->file, holder->own});
    }
}

static void append_asset_names(GString *names, const char *folder) {
    for (const Asset *asset = asset_table; asset->path; asset++) {
        const char *name = g_str_has_prefix(asset->path, folder) ? asset->path + strlen(folder) : NULL;
        if (name && !strchr(name, '/') && !text_among(name, "theme.xml phrases.xml console.xml"))
            g_string_append_printf(names, "%.*s ", (int)strcspn(name, "."), name);
    }
}

static void append_part_names(GString *names, const GPtrArray *parts) {
    for (guint i = 0; i < parts->len; i++)
        g_string_append_printf(names, "%s ", ((const Part *)parts->pdata[i])->name);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void read_own_charts(Library *library, const TemplateChoice *choice) {
    const char *shown = choice->charts_name ? choice->charts_name : "charts";
    g_autoptr(GDir) folder = g_dir_open(choice->charts_folder, 0, NULL);
    if (!folder) {
        problems_add(library->problems, place_line(intern(shown), 0),
                     "This folder of chart definitions cannot be read. Check its name.");
        return;
    }
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (const char *file; (file = g_dir_read_name(folder));)
        if (g_str_has_suffix(file, ".xml") && *file != '.')
            g_ptr_array_add(files, g_strdup(file));
    g_ptr_array_sort(files, by_text);
    for (guint i = 0; i < files->len; i++) {
        const char *file = files->pdata[i];
        g_autofree char *path = g_build_filename(choice->charts_folder, file, NULL);
        g_autofree char *display = g_build_filename(shown, file, NULL);
        const char *name = text_intern("%.*s", (int)(strlen(file) - strlen(".xml")), file);
        const xmlNode *root = read_file(library, path, intern(display), "chart");
        add(library, library->own_charts, (Part){name, root, intern(display), TRUE});
    }
}

const Asset *library_built_in_template(const char *name, const char **hint) {
    g_autoptr(GString) names = g_string_new(NULL);
    append_asset_names(names, "templates/");
    if (text_among(name, names->str))
        return asset_find(text_intern("templates/%s.xml", name));
    *hint = wording_suggest(name, names->str);
    return NULL;
}

static void read_template(Library *library, const TemplateChoice *choice) {
    const char *name = intern(choice->name);
    if (choice->path) {
        library->template =
            add(library, NULL, (Part){"", read_file(library, choice->path, name, "template"), name, TRUE});
        add_definitions(library, library->own_parts, library->template);
        return;
    }
    const char *hint = NULL;
    if (choice->for_console || library_built_in_template(name, &hint))
        library->template = read_asset(library, library->built_in_parts, "templates/", name, "template");
    else
        problems_add(library->problems, (Place){0}, "There is no template '%s'. %s", name, hint);
}

Library *library_new(const TemplateChoice *choice, Problems *problems) {
    Library *library = g_new(Library, 1);
    *library = (Library){problems,
                         g_ptr_array_new_with_free_func((GDestroyNotify)xmlFreeDoc),
                         g_ptr_array_new_with_free_func(g_free),
                         g_ptr_array_new(),
                         g_ptr_array_new(),
                         g_ptr_array_new(),
                         g_ptr_array_new()};
    add_definitions(library, library->built_in_parts, read_asset(library, NULL, "templates/", "phrases", "template"));
    read_template(library, choice);
    if (choice->charts_folder)
        read_own_charts(library, choice);
    return library;
}

void library_free(Library *library) {
    GPtrArray *const arrays[] = {library->documents,  library->parts,          library->own_parts,
                                 library->own_charts, library->built_in_parts, library->built_in_charts};
    for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_ptr_array_unref(arrays[i]);
    g_free(library);
}

const Part *library_template(const Library *library) {
    return library->template;
}

const Part *library_part(Library *library, const char *name, const Part *within, Place place) {
    const Part *own = find(library->own_parts, name);
    if (own && own != within)
        return own;
    const Part *part = find(library->built_in_parts, name);
    part = part ? part : read_asset(library, library->built_in_parts, "templates/sections/", name, "template");
    part = part ? part : read_asset(library, library->built_in_parts, "templates/", name, "template");
    if (part || own)
        return part ? part : own;
    g_autoptr(GString) names = g_string_new(NULL);
    append_part_names(names, library->own_parts);
    append_asset_names(names, "templates/sections/");
    append_asset_names(names, "templates/");
    append_part_names(names, library->built_in_parts);
    problems_add(library->problems, place, "There is no part '%s' to include. %s", name,
                 wording_suggest(name, names->str));
    return NULL;
}

const Part *library_chart(Library *library, const char *name, Place place) {
    const Part *part = find(library->own_charts, name);
    part = part ? part : find(library->built_in_charts, name);
    part = part ? part : read_asset(library, library->built_in_charts, "charts/", name, "chart");
    if (part)
        return part;
    g_autoptr(GString) names = g_string_new(NULL);
    append_part_names(names, library->own_charts);
    append_asset_names(names, "charts/");
    problems_add(library->problems, place, "There is no chart definition '%s'. %s", name,
                 wording_suggest(name, names->str));
    return NULL;
}

gboolean library_has_built_in(const Library *library, const char *name) {
    return find(library->built_in_parts, name) || asset_find(text_intern("templates/sections/%s.xml", name));
}

const GPtrArray *library_own_charts(const Library *library) {
    return library->own_charts;
}

const GPtrArray *library_own_parts(const Library *library) {
    return library->own_parts;
}
