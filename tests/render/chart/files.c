/* A chart's SVG and PNG. */
#include "drawn.h"

#include "base/xml.h"

#include <png.h>

enum { PIXELS = 1600 * 900 };

static guint8 *decode(GBytes *png) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_memory(&image, g_bytes_get_data(png, NULL), g_bytes_get_size(png)));
    cr_assert(image.width == 1600 && image.height == 900);
    image.format = PNG_FORMAT_RGB;
    guint8 *pixels = g_malloc(PIXELS * 3);
    cr_assert(png_image_finish_read(&image, NULL, pixels, 0, NULL), "%s", image.message);
    return pixels;
}

Test(files, the_png_decodes_to_the_painted_pixels) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(GPtrArray) charts = sample_charts();
    for (guint i = 0; i < charts->len; i += 3) {
        g_autoptr(Drawing) drawing = kit_draw(kit, charts->pdata[i]);
        g_autoptr(GBytes) png = drawing_png(drawing);
        g_autofree guint8 *decoded = decode(png);
        cairo_surface_t *image = drawing_image(drawing);
        const guint32 *painted = (const guint32 *)(void *)cairo_image_surface_get_data(image);
        int worst = 0, inked = 0, inexact_flats = 0;
        for (int pixel = 1; pixel + 1 < PIXELS; pixel++) {
            int error = 0;
            for (int part = 0; part < 3; part++)
                error = MAX(error, abs(decoded[pixel * 3 + part] - (int)(painted[pixel] >> (16 - 8 * part) & 0xff)));
            worst = MAX(worst, error);
            inked += (painted[pixel] & 0xffffff) != 0xffffff;
            inexact_flats +=
                error && ((painted[pixel] & 0xffffff) == 0xffffff || (painted[pixel] & 0xffffff) == 0x1f4e79);
        }
        cairo_surface_destroy(image);
        cr_expect_leq(worst, 17, "an edge of chart %u is out by %d in 255", i, worst);
        cr_expect_eq(inexact_flats, 0);
        cr_expect_gt(inked, 20000);
    }
}

Test(files, the_svg_is_well_formed_with_its_title_shapes_and_glyphs) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(Drawing) drawing = drawing_new(100, 50);
    drawing_add_box(drawing, 1.25, -0.5, 20, 10, kit->theme.palette[0]);
    g_autoptr(Passage) passage = passage_plain(kit->typesetter, "ABA", (TextStyle){8, kit->theme.ink}, (Wrap){0});
    drawing_add_text(drawing, passage, 30, 5);
    g_autoptr(GBytes) svg = drawing_svg(drawing, "R&D <costs>\x01");
    g_autofree char *text = g_strndup(g_bytes_get_data(svg, NULL), g_bytes_get_size(svg));
    g_autoptr(xmlDoc) document = xml_parse(text, strlen(text), "chart.svg", NULL);
    cr_assert_not_null(document);
    const xmlNode *root = xmlDocGetRootElement(document);
    g_autofree char *title = xml_text(xml_child(root, "title"));
    cr_expect_str_eq(title, "R&D <costs> ");
    cr_expect_str_eq(xml_attribute(root, "role"), "img");
    cr_expect_str_eq(xml_attribute(root, "width"), "124pt");
    expect_contains(text, "M 13.25 11.5 L 33.25 11.5 L 33.25 21.5");
    g_auto(GStrv) round_glyphs = g_strsplit(text, "<use ", -1);
    cr_expect_eq(g_strv_length(round_glyphs), 3 + 1);
    expect_lacks(text, "<image");
}

static void *write_both(void *drawing) {
    g_autoptr(GBytes) svg = drawing_svg(drawing, "Title");
    g_autoptr(GBytes) png = drawing_png(drawing);
    GByteArray *both = g_bytes_unref_to_array(g_steal_pointer(&svg));
    return g_byte_array_free_to_bytes(g_byte_array_append(both, g_bytes_get_data(png, NULL), g_bytes_get_size(png)));
}

Test(files, the_bytes_are_the_same_on_any_thread) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(GPtrArray) charts = sample_charts();
    g_autoptr(Drawing) drawing = kit_draw(kit, charts->pdata[0]);
    GThread *threads[4];
    for (guint i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new("writer", write_both, drawing);
    g_autoptr(GBytes) here = write_both(drawing);
    for (guint i = 0; i < G_N_ELEMENTS(threads); i++) {
        g_autoptr(GBytes) there = g_thread_join(threads[i]);
        cr_expect(g_bytes_equal(here, there));
    }
}
