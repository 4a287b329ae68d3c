/* A drawing as a PNG. Cairo paints it and libpng packs it, in 256 colours: docs/rendering.md says why. */
#include "render/picture/drawing.h"

#include <math.h>
#include <png.h>
#include <string.h>

enum { WIDTH = 1600, HEIGHT = 900, MARGIN = 32, COMPRESSION_LEVEL = 3 };
enum { PALETTE_SIZE = 256, MOST_FLAT_COLOURS = 64, BLEND_ERROR = 10 };

#define WHITE_PIXEL 0xffffffU

cairo_surface_t *drawing_image(const Drawing *drawing) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *cairo = cairo_create(surface);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_paint(cairo);
    double scale = MIN((WIDTH - 2.0 * MARGIN) / drawing->width, (HEIGHT - 2.0 * MARGIN) / drawing->height);
    cairo_translate(cairo, round((WIDTH - scale * drawing->width) / 2), round((HEIGHT - scale * drawing->height) / 2));
    cairo_scale(cairo, scale, scale);
    drawing_paint(drawing, cairo);
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
    return surface;
}

typedef struct {
    guint8 colours[PALETTE_SIZE][3];
    guint count;
    guint16 known[1 << 15]; /* by five bits of each channel: its place in `colours` plus 1, or 0 */
} Palette;

static guint16 *known_place(Palette *palette, guint32 pixel) {
    return &palette->known[(pixel >> 9 & 0x7c00) | (pixel >> 6 & 0x3e0) | (pixel >> 3 & 0x1f)];
}

static void add_colour(Palette *palette, guint32 pixel) {
    if (*known_place(palette, pixel) || palette->count == PALETTE_SIZE)
        return;
    memcpy(palette->colours[palette->count], (guint8[]){pixel >> 16 & 0xff, pixel >> 8 & 0xff, pixel & 0xff}, 3);
    *known_place(palette, pixel) = ++palette->count;
}

static guint32 channel(double share) {
    return (guint32)(share * 65535 + 0.5) >> 8;
}

static void add_flat_colour(Palette *palette, Colour colour) {
    if (colour.alpha > 0 && palette->count < MOST_FLAT_COLOURS)
        add_colour(palette, channel(colour.red) << 16 | channel(colour.green) << 8 | channel(colour.blue));
}

/* The colours that paths are painted in are kept exactly, and some steps from each to white for their edges. */
static Palette *palette_new(const Drawing *drawing) {
    Palette *palette = g_new0(Palette, 1);
    add_colour(palette, WHITE_PIXEL);
    for (guint i = 0; i < drawing->marks->len; i++) {
        add_flat_colour(palette, g_array_index(drawing->marks, Mark, i).paint.fill);
        add_flat_colour(palette, g_array_index(drawing->marks, Mark, i).paint.stroke);
    }
    guint flat = palette->count, steps = MIN(8, PALETTE_SIZE / 3 / flat);
    for (guint i = 1; i < flat; i++)
        for (guint step = 1; step < steps; step++) {
            guint32 pixel = 0;
            for (int part = 0; part < 3; part++)
                pixel = pixel << 8 | (palette->colours[i][part] + (255 - palette->colours[i][part]) * step / steps);
            add_colour(palette, pixel);
        }
    return palette;
}

/* A colour that is far from all in the palette joins it, while there is room. */
static void learn_colour(Palette *palette, guint32 pixel) {
    int red = (int)(pixel >> 16 & 0xff), green = (int)(pixel >> 8 & 0xff), blue = (int)(pixel & 0xff), least = G_MAXINT;
    guint nearest = 0;
    for (guint i = 0; i < palette->count; i++) {
        const guint8 *colour = palette->colours[i];
        int error = MAX(MAX(abs(colour[0] - red), abs(colour[1] - green)), abs(colour[2] - blue));
        if (error < least) {
            least = error;
            nearest = i;
        }
    }
    if (least > BLEND_ERROR && palette->count < PALETTE_SIZE)
        add_colour(palette, pixel);
    else
        *known_place(palette, pixel) = nearest + 1;
}

static guint8 colour_index(Palette *palette, guint32 pixel) {
    if (!*known_place(palette, pixel))
        learn_colour(palette, pixel);
    return *known_place(palette, pixel) - 1;
}

/* A byte for each pixel. Most of a line is like the one above, and is copied. */
static guint8 *index_pixels(Palette *palette, const guint32 *pixels) {
    enum { BLOCK = 16 };
    guint8 *indices = g_malloc((gsize)WIDTH * HEIGHT);
    for (int at = 0; at < WIDTH * HEIGHT; at += BLOCK)
        if (at >= WIDTH && memcmp(pixels + at, pixels + at - WIDTH, BLOCK * sizeof *pixels) == 0)
            memcpy(indices + at, indices + at - WIDTH, BLOCK);
        else
            for (int i = at; i < at + BLOCK; i++)
                indices[i] = colour_index(palette, pixels[i]);
    return indices;
}

static void append_bytes(png_structp png, png_bytep bytes, size_t length) {
    g_byte_array_append(png_get_io_ptr(png), bytes, length);
}

/* Writing to memory fails only where that has run out. */
static void give_up(G_GNUC_UNUSED png_structp png, png_const_charp message) {
    g_error("A picture could not be written: %s", message);
}

GBytes *drawing_png(const Drawing *drawing) {
    cairo_surface_t *image = drawing_image(drawing);
    g_autofree Palette *palette = palette_new(drawing);
    g_autofree guint8 *indices = index_pixels(palette, (const guint32 *)(void *)cairo_image_surface_get_data(image));
    cairo_surface_destroy(image);
    GByteArray *bytes = g_byte_array_new();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, bytes, append_bytes, NULL);
    png_set_IHDR(png, info, WIDTH, HEIGHT, 8, PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, (png_const_colorp)palette->colours, (int)palette->count);
    png_set_check_for_invalid_index(png, -1);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_write_info(png, info);
    for (gsize y = 0; y < HEIGHT; y++)
        png_write_row(png, indices + y * WIDTH);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return g_byte_array_free_to_bytes(bytes);
}
