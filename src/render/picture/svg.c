/* A drawing as SVG, by Cairo. Its text is outlines, so it needs no fonts. */
#include "render/picture/drawing.h"

#include "base/text.h"

#include <cairo-svg.h>
#include <string.h>

#define MARGIN 12.0

static cairo_status_t append_bytes(void *svg, const unsigned char *bytes, unsigned length) {
    g_string_append_len(svg, (const char *)bytes, length);
    return CAIRO_STATUS_SUCCESS;
}

/* Cairo 1.16 names the page after a count of all the surfaces made so far, which differs from run to run. */
static void drop_page_id(GString *svg) {
    const char *group = strstr(svg->str, "<g id=\"surface");
    if (group)
        g_string_erase(svg, group + strlen("<g") - svg->str, (gssize)(strcspn(group, ">") - strlen("<g")));
}

static void add_title(GString *svg, const char *title) {
    g_autofree char *text = text_for_document(title ? title : "");
    g_autofree char *addition = g_markup_printf_escaped(" role=\"img\">\n<title>%s</title", text);
    const char *root = strstr(svg->str, "<svg");
    if (root)
        g_string_insert(svg, root + strcspn(root, ">") - svg->str, addition);
}

GBytes *drawing_svg(const Drawing *drawing, const char *title) {
    GString *svg = g_string_new(NULL);
    cairo_surface_t *surface = cairo_svg_surface_create_for_stream(append_bytes, svg, drawing->width + 2 * MARGIN,
                                                                   drawing->height + 2 * MARGIN);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
    cairo_t *cairo = cairo_create(surface);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_paint(cairo);
    cairo_translate(cairo, MARGIN, MARGIN);
    drawing_paint(drawing, cairo);
    cairo_destroy(cairo);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
    drop_page_id(svg);
    add_title(svg, title);
    return g_string_free_to_bytes(svg);
}
