/* A drawing as a PNG of 256 colours, which is a third of the work to compress and looks the same. */
#include "render/picture/drawing.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

enum { WIDTH = 1600, HEIGHT = 900, MARGIN = 32 };
enum { PALETTE_SIZE = 256, MOST_FLAT_COLOURS = 64, BLEND_ERROR = 10 };
enum { FILTER_UP = 2, COLOUR_TYPE_INDEXED = 3 };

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

/* Each line as its difference from the line above, which is mostly nothing. `indices` carries that line. */
static void filter_line(Palette *palette, const guint32 *line, const guint32 *above, guint8 *indices, guint8 *out) {
    enum { BLOCK = 8 };
    *out++ = FILTER_UP;
    memset(out, 0, WIDTH);
    for (int start = 0; start < WIDTH; start += BLOCK) {
        if (above && memcmp(line + start, above + start, BLOCK * sizeof *line) == 0)
            continue;
        for (int x = start; x < start + BLOCK; x++) {
            guint8 index = colour_index(palette, line[x]);
            out[x] = index - indices[x];
            indices[x] = index;
        }
    }
}

static GByteArray *compress_image(cairo_surface_t *image, Palette *palette) {
    z_stream stream = {0};
    deflateInit2(&stream, 1, Z_DEFLATED, 15, 8, Z_RLE);
    GByteArray *packed = g_byte_array_new();
    g_byte_array_set_size(packed, deflateBound(&stream, (WIDTH + 1) * HEIGHT));
    stream.next_out = packed->data;
    stream.avail_out = packed->len;
    guint8 indices[WIDTH] = {0}, filtered[WIDTH + 1];
    const guint32 *pixels = (const guint32 *)(void *)cairo_image_surface_get_data(image);
    for (int y = 0; y < HEIGHT; y++, pixels += WIDTH) {
        filter_line(palette, pixels, y ? pixels - WIDTH : NULL, indices, filtered);
        stream.next_in = filtered;
        stream.avail_in = sizeof filtered;
        deflate(&stream, y + 1 == HEIGHT ? Z_FINISH : Z_NO_FLUSH);
    }
    g_byte_array_set_size(packed, stream.total_out);
    deflateEnd(&stream);
    return packed;
}

static void append_number(GByteArray *png, guint32 number) {
    number = GUINT32_TO_BE(number);
    g_byte_array_append(png, (const guint8 *)&number, sizeof number);
}

static void append_chunk(GByteArray *png, const char type[4], const void *data, guint length) {
    append_number(png, length);
    guint start = png->len;
    g_byte_array_append(png, (const guint8 *)type, 4);
    g_byte_array_append(png, data, length);
    append_number(png, crc32(0, png->data + start, png->len - start));
}

GBytes *drawing_png(const Drawing *drawing) {
    static const guint8 signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    static const guint8 header[13] = {
        0, 0, WIDTH >> 8, WIDTH & 0xff, 0, 0, HEIGHT >> 8, HEIGHT & 0xff, 8, COLOUR_TYPE_INDEXED};
    cairo_surface_t *image = drawing_image(drawing);
    g_autofree Palette *palette = palette_new(drawing);
    g_autoptr(GByteArray) packed = compress_image(image, palette);
    cairo_surface_destroy(image);
    GByteArray *png = g_byte_array_sized_new(packed->len + 1024);
    g_byte_array_append(png, signature, sizeof signature);
    append_chunk(png, "IHDR", header, sizeof header);
    append_chunk(png, "PLTE", palette->colours, palette->count * 3);
    append_chunk(png, "IDAT", packed->data, packed->len);
    append_chunk(png, "IEND", "", 0);
    return g_byte_array_free_to_bytes(png);
}
