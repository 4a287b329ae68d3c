/* The styles, from the theme. Inputs are blue on pale yellow whatever the theme, as finance expects. */
#include "render/xlsx/style.h"

#include <math.h>

enum { INPUT_BLUE = 0x0000FF, INPUT_YELLOW = 0xFFF9DB, FIXED_GREY = 0xE4E4E4, LINK_GREEN = 0x1B6E3C };

typedef enum { INK_PLAIN, INK_MUTED, INK_ACCENT, INK_WHITE, INK_INPUT, INK_LINK } Ink;
typedef enum { FILL_NONE, FILL_ACCENT, FILL_WASH, FILL_INPUT, FILL_FIXED } Fill;
enum { BOLD = 1, WRAP = 2, RIGHT = 4, RULED = 8, INDENT = 16 };

static const struct {
    double size;
    Ink ink;
    Fill fill;
    int traits;
} looks[STYLE_COUNT] = {
    [STYLE_TITLE] = {16, INK_ACCENT, FILL_NONE, BOLD},
    [STYLE_SECTION] = {12, INK_ACCENT, FILL_NONE, BOLD},
    [STYLE_NOTE] = {9, INK_MUTED, FILL_NONE, 0},
    [STYLE_PROSE] = {10, INK_PLAIN, FILL_NONE, WRAP},
    [STYLE_HEADING] = {10, INK_WHITE, FILL_ACCENT, BOLD | WRAP | INDENT},
    [STYLE_NUMBER_HEADING] = {10, INK_WHITE, FILL_ACCENT, BOLD | WRAP | RIGHT},
    [STYLE_BAND] = {10, INK_ACCENT, FILL_WASH, BOLD | INDENT},
    [STYLE_TEXT] = {10, INK_PLAIN, FILL_NONE, WRAP | RULED | INDENT},
    [STYLE_STRONG_TEXT] = {10, INK_PLAIN, FILL_NONE, BOLD | WRAP | RULED | INDENT},
    [STYLE_LIGHT_TEXT] = {10, INK_MUTED, FILL_NONE, WRAP | RULED | INDENT},
    [STYLE_PARTICULAR] = {9, INK_MUTED, FILL_NONE, WRAP | RULED | RIGHT},
    [STYLE_SHEET_LINK] = {10, INK_ACCENT, FILL_NONE, BOLD | RULED | INDENT},
    [STYLE_STATUS] = {10, INK_PLAIN, FILL_NONE, BOLD | INDENT},
    [STYLE_ANSWER] = {13, INK_PLAIN, FILL_WASH, BOLD | INDENT},
    [STYLE_NUMBER] = {10, INK_PLAIN, FILL_NONE, RIGHT | RULED},
    [STYLE_STRONG_NUMBER] = {10, INK_PLAIN, FILL_NONE, BOLD | RIGHT | RULED},
    [STYLE_LIGHT_NUMBER] = {10, INK_MUTED, FILL_NONE, RIGHT | RULED},
    [STYLE_INPUT] = {10, INK_INPUT, FILL_INPUT, RIGHT | RULED},
    [STYLE_FIXED_INPUT] = {10, INK_PLAIN, FILL_FIXED, RIGHT | RULED},
    [STYLE_LINKED_INPUT] = {10, INK_LINK, FILL_NONE, RIGHT | RULED},
};

lxw_color_t style_colour(Colour colour) {
    lxw_color_t rgb =
        (lxw_color_t)(lround(colour.red * 255) << 16 | lround(colour.green * 255) << 8 | lround(colour.blue * 255));
    return rgb ? rgb : LXW_COLOR_BLACK;
}

void styles_init(Styles *styles, lxw_workbook *workbook, const Theme *theme) {
    *styles = (Styles){workbook, theme};
    for (Style style = 0; style < STYLE_COUNT; style++)
        styles->formats[style] = g_hash_table_new(NULL, NULL);
    const Colour colours[SIGNAL_COUNT] = {theme->good, theme->warning, theme->bad, theme->rule};
    for (Signal signal = 0; signal < SIGNAL_COUNT; signal++) {
        lxw_format *format = styles->signals[signal] = workbook_add_format(workbook);
        format_set_font_color(format, style_colour(colour_mix(colours[signal], theme->ink, 0.3)));
        format_set_bg_color(format, style_colour(colour_mix(colours[signal], (Colour){1, 1, 1, 1}, 0.85)));
    }
}

void styles_clear(Styles *styles) {
    for (Style style = 0; style < STYLE_COUNT; style++)
        g_hash_table_unref(styles->formats[style]);
}

static lxw_format *make_format(const Styles *styles, Style style) {
    const Theme *theme = styles->theme;
    const lxw_color_t inks[] = {style_colour(theme->ink),
                                style_colour(theme->muted),
                                style_colour(theme->accent),
                                LXW_COLOR_WHITE,
                                INPUT_BLUE,
                                LINK_GREEN};
    const lxw_color_t fills[] = {0, style_colour(theme->accent), style_colour(theme->wash), INPUT_YELLOW, FIXED_GREY};
    int traits = looks[style].traits;
    lxw_format *format = workbook_add_format(styles->workbook);
    format_set_font_name(format, STYLE_FONT);
    format_set_font_size(format, looks[style].size);
    format_set_font_color(format, inks[looks[style].ink]);
    format_set_align(format, traits & RIGHT ? LXW_ALIGN_RIGHT : LXW_ALIGN_LEFT);
    format_set_align(format, style == STYLE_ANSWER ? LXW_ALIGN_VERTICAL_CENTER : LXW_ALIGN_VERTICAL_TOP);
    if (looks[style].fill)
        format_set_bg_color(format, fills[looks[style].fill]);
    if (traits & BOLD)
        format_set_bold(format);
    if (traits & WRAP)
        format_set_text_wrap(format);
    if (traits & INDENT)
        format_set_indent(format, 1);
    if (traits & RULED) {
        format_set_bottom(format, LXW_BORDER_THIN);
        format_set_bottom_color(format, style_colour(theme->rule));
    }
    if (style == STYLE_INPUT)
        format_set_unlocked(format);
    return format;
}

lxw_format *styles_format(Styles *styles, Style style, const char *number_format) {
    lxw_format *format = g_hash_table_lookup(styles->formats[style], number_format);
    if (format)
        return format;
    format = make_format(styles, style);
    if (number_format)
        format_set_num_format(format, number_format);
    g_hash_table_insert(styles->formats[style], (gpointer)number_format, format);
    return format;
}

gboolean style_takes_width(Style style) {
    return (looks[style].traits & RULED && style != STYLE_PARTICULAR) || style == STYLE_STATUS;
}

gboolean style_wraps(Style style) {
    return (looks[style].traits & WRAP) != 0;
}

double style_font_points(Style style) {
    return looks[style].size;
}
