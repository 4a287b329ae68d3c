/* A heat map: a row for each label and a column for each x, darker where y is greater. */
#include "render/chart/canvas.h"

#include <math.h>

#define TALLEST_ROW 17.0
#define WIDEST_NAME 110.0

enum { SHADES = 24, KEY_STEPS = 6 };

typedef struct {
    double x, y;
    guint row, column;
} Square;

static int by_x(const void *a, const void *b) {
    double first = ((const Square *)a)->x, second = ((const Square *)b)->x;
    return (first > second) - (first < second);
}

static GArray *gather_squares(const Chart *chart, Names *rows, Names *columns, Range *values) {
    GArray *squares = g_array_new(FALSE, FALSE, sizeof(Square));
    for (guint i = 0; i < chart->series->len; i++) {
        const ChartSeries *series = chart->series->pdata[i];
        for (guint j = 0; j < series->points->len; j++) {
            const ChartPoint *point = series_point(series, j);
            Square square = {point->x, point->y, names_add(rows, point->label ? point->label : series->name)};
            if (number_is_drawable(point->x) && number_is_drawable(point->y)) {
                g_array_append_val(squares, square);
                range_include(values, point->y);
            }
        }
    }
    g_array_sort(squares, by_x);
    for (guint i = 0; i < squares->len; i++) {
        Square *square = &g_array_index(squares, Square, i);
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_autofree char *date =
            chart->x.unit == UNIT_DATE ? format_number(square->x, UNIT_DATE, NULL, FORMAT_FULL) : NULL;
        square->column = names_add(columns, date ? date : g_ascii_formatd(digits, sizeof digits, "%.9g", square->x));
    }
    return squares;
}

/* The least is still darker than the page, which shows through where a value is missing. */
static Colour shade(const Canvas *canvas, const Scale *values, double value) {
    double share = round(scale_place(values, value) * SHADES) / SHADES;
    return colour_mix(WHITE, canvas->theme->palette[0], 0.07 + 0.93 * share);
}

static void draw_key(Canvas *canvas, const Scale *values) {
    g_autofree char *text = axis_caption(values->axis, values->currency);
    g_autoptr(Passage) caption = canvas_small(canvas, text, CHART_WIDTH);
    canvas->top += *text ? canvas_put(canvas, caption, 0, canvas->top).height + 2 : 0;
    g_autoptr(Key) key = key_new();
    for (guint i = 0; i < values->tick_count; i++)
        key_add(key, (KeyEntry){values->ticks[i].label, SWATCH_BAR, {shade(canvas, values, values->ticks[i].value)}});
    key_draw(key, canvas);
}

/* Names every row, or every second or third where they are thin. Returns the width that this takes. */
static double draw_row_names(Canvas *canvas, const Names *rows, double pitch) {
    double width = 0;
    guint stride = (guint)ceil(LABEL_HEIGHT / pitch);
    for (guint row = 0; row + stride <= rows->list->len; row += stride) {
        g_autoptr(Passage) name = canvas_small(canvas, rows->list->pdata[row], WIDEST_NAME);
        canvas_put(canvas, name, 0, canvas->top + row * pitch + MAX(pitch - name->height, 0) / 2);
        width = MAX(width, name->width + 6);
    }
    return width;
}

void heat_draw(Canvas *canvas) {
    const Chart *chart = canvas->chart;
    g_auto(Names) rows = names_new();
    g_auto(Names) columns = names_new();
    Range range = range_empty();
    g_autoptr(GArray) squares = gather_squares(chart, &rows, &columns, &range);
    Scale values =
        scale_new((ChartAxis){chart->y.title, chart->y.unit, FALSE, chart->y.from_zero}, chart->currency, range);
    scale_choose_ticks(&values, KEY_STEPS, TRUE);
    draw_key(canvas, &values);
    Scale x = scale_of_names(chart->x.title, &columns);
    double room = canvas->limit - canvas->top - canvas_level_axis_height(canvas, x.axis);
    double pitch = MIN(TALLEST_ROW, room / rows.list->len);
    x.from = draw_row_names(canvas, &rows, pitch);
    x.to = CHART_WIDTH;
    double width = (x.to - x.from) / columns.list->len, gap = MIN(width, pitch) > 4 ? 0.8 : 0;
    for (guint i = 0; i < squares->len; i++) {
        const Square *square = &g_array_index(squares, Square, i);
        drawing_add_box(canvas->drawing, scale_place(&x, square->column), canvas->top + square->row * pitch,
                        width - gap, pitch - gap, shade(canvas, &values, square->y));
    }
    canvas->top += pitch * rows.list->len;
    canvas_draw_level_axis(canvas, &x);
}
