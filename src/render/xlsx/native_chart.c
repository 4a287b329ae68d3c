/* Native charts, with their caches filled in here: libxlsxwriter would cache 0 for each formula. */
#include "render/xlsx/native_chart.h"

enum { DEFAULT_WIDTH = 480, DEFAULT_HEIGHT = 288, GAP_PIXELS = 10, NAME_CHARACTERS = 255 };

ChartCells chart_cells_new(void) {
    return (ChartCells){.values = g_array_new(FALSE, FALSE, sizeof(Value))};
}

void chart_cells_add(ChartCells *cells, CellAddress cell, Value value) {
    if (!cells->values->len)
        cells->first = cell;
    cells->last = cell;
    g_array_append_val(cells->values, value);
}

void chart_cells_clear(ChartCells *cells) {
    g_clear_pointer(&cells->values, g_array_unref);
}

/* The library frees the points with free(). */
static void fill_cache(lxw_series_range *range, const ChartCells *cells) {
    range->ignore_cache = TRUE;
    range->num_data_points = cells->values->len;
    for (guint i = 0; i < cells->values->len; i++) {
        Value value = g_array_index(cells->values, Value, i);
        lxw_series_data_point *point = g_new0(lxw_series_data_point, 1);
        point->no_data = value.kind == VALUE_NONE;
        point->number = value.number;
        if (value.kind == VALUE_TEXT) {
            point->is_string = range->has_string_cache = TRUE;
            point->string = package_text(value.text, NAME_CHARACTERS);
        }
        STAILQ_INSERT_TAIL(range->data_cache, point, list_pointers);
    }
}

static lxw_chart_series *add_series(lxw_chart *chart, const ChartCells *x, const ChartCells *y) {
    lxw_chart_series *series = chart_add_series(chart, NULL, NULL);
    chart_series_set_categories(series, x->first.sheet, x->first.row, x->first.column, x->last.row, x->last.column);
    chart_series_set_values(series, y->first.sheet, y->first.row, y->first.column, y->last.row, y->last.column);
    fill_cache(series->categories, x);
    fill_cache(series->values, y);
    return series;
}

static lxw_chart_font small_font(const Book *book) {
    return (lxw_chart_font){
        .name = STYLE_FONT, .size = 9, .bold = LXW_EXPLICIT_FALSE, .color = style_colour(book->styles.theme->ink)};
}

static lxw_chart *new_chart(Book *book, uint8_t type, const char *title, const char *number_format) {
    lxw_chart *chart = workbook_add_chart(book->package.workbook, type);
    lxw_chart_font font = small_font(book);
    lxw_chart_axis *values = type == LXW_CHART_BAR ? chart->x_axis : chart->y_axis;
    lxw_chart_line rule = {.color = style_colour(book->styles.theme->rule)};
    chart_title_set_name(chart, title);
    chart_title_set_name_font(chart,
                              &(lxw_chart_font){.name = STYLE_FONT, .size = 11, .bold = TRUE, .color = font.color});
    chart_axis_set_num_font(chart->x_axis, &font);
    chart_axis_set_num_font(chart->y_axis, &font);
    chart_axis_major_gridlines_set_line(values, &rule);
    chart_axis_set_line(values, &(lxw_chart_line){.none = TRUE});
    chart_chartarea_set_line(chart, &rule);
    if (number_format)
        chart_axis_set_num_format(values, number_format);
    return chart;
}

lxw_chart *native_chart_bars(Book *book, const char *title, const ChartCells *names, const ChartCells *values,
                             const char *number_format) {
    lxw_chart *chart = new_chart(book, LXW_CHART_BAR, title, number_format);
    lxw_chart_series *series = add_series(chart, names, values);
    lxw_chart_font font = small_font(book);
    chart_series_set_fill(series, &(lxw_chart_fill){.color = style_colour(book->styles.theme->accent)});
    chart_series_set_labels(series);
    chart_series_set_labels_font(series, &font);
    if (number_format)
        chart_series_set_labels_num_format(series, number_format);
    chart_set_series_gap(chart, 60);
    chart_legend_set_position(chart, LXW_CHART_LEGEND_NONE);
    chart_axis_set_reverse(chart->y_axis);
    gboolean negative = FALSE;
    for (guint i = 0; i < values->values->len; i++)
        negative |= g_array_index(values->values, Value, i).number < 0;
    if (!negative)
        chart_axis_set_min(chart->x_axis, 0);
    chart_axis_major_gridlines_set_visible(chart->x_axis, FALSE);
    chart_axis_off(chart->x_axis);
    return chart;
}

lxw_chart *native_chart_lines(Book *book, const char *title, int last_month, const char *number_format) {
    lxw_chart *chart = new_chart(book, LXW_CHART_SCATTER_STRAIGHT, title, number_format);
    lxw_chart_font font = small_font(book);
    chart_axis_set_name(chart->x_axis, "Months from signing");
    chart_axis_set_name_font(chart->x_axis, &font);
    chart_axis_set_min(chart->x_axis, 0);
    chart_axis_set_max(chart->x_axis, last_month);
    chart_axis_set_major_unit(chart->x_axis, last_month > 60 ? 12 : last_month > 12 ? 6 : 1);
    chart_legend_set_position(chart, LXW_CHART_LEGEND_BOTTOM);
    chart_legend_set_font(chart, &font);
    return chart;
}

void native_chart_add_months(Book *book, lxw_chart *chart, guint index, const ChartCells *name, const Row *row) {
    g_auto(ChartCells) months = chart_cells_new(), values = chart_cells_new();
    for (guint f = 0; f < row->figures->len; f++) {
        const Figure *figure = row->figures->pdata[f];
        CellAddress cell = book->map->working_cells[figure->index];
        chart_cells_add(&months, (CellAddress){cell.sheet, SCHEDULE_MONTH_ROW, cell.column},
                        value_number(figure->month));
        chart_cells_add(&values, cell, figure->value);
    }
    lxw_chart_series *series = add_series(chart, &months, &values);
    chart_series_set_name_range(series, name->first.sheet, name->first.row, name->first.column);
    fill_cache(series->title.range, name);
    Colour colour = book->styles.theme->palette[index % THEME_PALETTE_SIZE];
    chart_series_set_line(series, &(lxw_chart_line){.color = style_colour(colour), .width = 2});
}

void native_chart_insert(Sheet *sheet, lxw_chart *chart, guint slot) {
    native_chart_insert_at(sheet, chart, (CellAddress){sheet->name, sheet->row, 0}, slot);
}

void native_chart_insert_at(Sheet *sheet, lxw_chart *chart, CellAddress corner, guint slot) {
    lxw_chart_options options = {.x_offset = (corner.column ? GAP_PIXELS : 0) +
                                             (int32_t)slot * (NATIVE_CHART_WIDTH + GAP_PIXELS),
                                 .x_scale = (double)NATIVE_CHART_WIDTH / DEFAULT_WIDTH,
                                 .y_scale = (double)NATIVE_CHART_HEIGHT / DEFAULT_HEIGHT,
                                 .object_position = LXW_OBJECT_MOVE_DONT_SIZE,
                                 .description = chart->title.name};
    package_note(&sheet->book->package,
                 worksheet_insert_chart_opt(sheet->worksheet, corner.row, corner.column, chart, &options));
}
