/* Gathers rows, chooses those that fit, and names them. */
#include "render/chart/rows.h"

#include "base/text.h"

#include <math.h>

#define LEAST_ROW_HEIGHT 10.6
#define NAME_WIDTH 200.0
#define NAME_GAP 7.0

static void row_free(void *data) {
    ChartRow *row = data;
    g_array_unref(row->bars);
    g_array_unref(row->tags);
    g_array_unref(row->members);
    g_free(row);
}

Rows *rows_new(void) {
    return g_ptr_array_new_with_free_func(row_free);
}

static void row_join(ChartRow *row, guint series, const ChartPoint *point) {
    Member member = {series, point};
    g_array_append_val(row->members, member);
    row->strong |= point->highlighted || point->total;
    row->faint &= point->flagged;
}

ChartRow *rows_add(Rows *rows, guint series, const ChartPoint *point) {
    ChartRow *row = g_new(ChartRow, 1);
    *row = (ChartRow){.name = point->label,
                      .value = NAN,
                      .faint = TRUE,
                      .lanes = 1,
                      .link = NAN,
                      .bars = g_array_new(FALSE, TRUE, sizeof(Bar)),
                      .tags = g_array_new(FALSE, TRUE, sizeof(Tag)),
                      .members = g_array_new(FALSE, TRUE, sizeof(Member))};
    row_join(row, series, point);
    g_ptr_array_add(rows, row);
    return row;
}

Rows *rows_by_point(const Chart *chart) {
    Rows *rows = rows_new();
    for (guint i = 0; i < chart->series->len; i++) {
        const ChartSeries *series = chart->series->pdata[i];
        for (guint j = 0; j < series->points->len; j++)
            rows_add(rows, i, series_point(series, j));
    }
    return rows;
}

Rows *rows_by_label(const Chart *chart) {
    Rows *rows = rows_new();
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < chart->series->len; i++) {
        const ChartSeries *series = chart->series->pdata[i];
        g_autoptr(GHashTable) repeats = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint j = 0; j < series->points->len; j++) {
            const ChartPoint *point = series_point(series, j);
            char *label = (char *)(point->label ? point->label : "");
            guint repeat = GPOINTER_TO_UINT(g_hash_table_lookup(repeats, label));
            g_hash_table_insert(repeats, label, GUINT_TO_POINTER(repeat + 1));
            g_autofree char *name = g_strdup_printf("%u %s", repeat, label);
            ChartRow *row = g_hash_table_lookup(found, name);
            if (row)
                row_join(row, i, point);
            else
                g_hash_table_insert(found, g_steal_pointer(&name), rows_add(rows, i, point));
        }
    }
    return rows;
}

void row_add_bar(ChartRow *row, Bar bar) {
    g_array_append_val(row->bars, bar);
}

void row_add_tag(ChartRow *row, Tag tag) {
    g_array_append_val(row->tags, tag);
}

Range row_extent(const ChartRow *row) {
    Range range = range_empty();
    for (guint i = 0; i < row->bars->len; i++) {
        const Bar *bar = &g_array_index(row->bars, Bar, i);
        range = (Range){fmin(range.low, MIN(bar->from, bar->to)), fmax(range.high, MAX(bar->from, bar->to))};
    }
    return range;
}

void row_add_value(ChartRow *row, const Canvas *canvas, const ChartPoint *point, Colour colour, guint lane) {
    double end = number_is_drawable(point->y) ? point->y : 0;
    row_add_bar(row, (Bar){0, end, colour, point->assumed, lane});
    row_add_tag(row, (Tag){canvas_value(canvas, point->y), point->detail, end, end < 0, lane});
}

static double between(Range range, double ease) {
    return range.low + (range.high - range.low) * ease;
}

/* `ease` runs from 0, the tightest, to 1. */
static double row_pitch(const ChartRow *row, Spacing spacing, double ease) {
    return MAX(LEAST_ROW_HEIGHT, row->lanes * between(spacing.lane, ease) + between(spacing.gap, ease));
}

static double rows_height(const Rows *rows, Spacing spacing, double ease) {
    double height = 0;
    for (guint i = 0; i < rows->len; i++)
        height += row_pitch(rows->pdata[i], spacing, ease);
    return height;
}

static void explain_left_out(Canvas *canvas, guint count, guint total, Range values) {
    const char *low = canvas_value(canvas, values.low), *high = canvas_value(canvas, values.high);
    const char *extent = values.low > values.high ? ""
                         : low == high            ? text_intern(", at %s,", low)
                                                  : text_intern(", from %s to %s,", low, high);
    canvas_add_footnote(canvas,
                        text_intern("%u of %u%s %s not shown.", count, total, extent, count > 1 ? "are" : "is"));
}

/* Keeps the strong rows, then the first of the others. */
static void keep_what_fits(Rows *rows, Canvas *canvas, Spacing spacing, double room) {
    guint total = rows->len, kept = 0;
    g_autofree gboolean *keep = g_new0(gboolean, total);
    for (int strong = 1; strong >= 0; strong--)
        for (guint i = 0; i < total; i++) {
            const ChartRow *row = rows->pdata[i];
            if (!row->strong != !strong)
                continue;
            if (kept && row_pitch(row, spacing, 0) > room)
                break;
            room -= row_pitch(row, spacing, 0);
            keep[i] = TRUE;
            kept++;
        }
    Range values = range_empty();
    for (guint i = total; i-- > 0;)
        if (!keep[i]) {
            range_include(&values, ((ChartRow *)rows->pdata[i])->value);
            g_ptr_array_remove_index(rows, i);
        }
    if (kept < total)
        explain_left_out(canvas, total - kept, total, values);
}

static TextStyle row_style(const ChartRow *row, const Canvas *canvas, double size) {
    return (TextStyle){size, row->faint ? canvas->theme->muted : canvas->theme->ink, .bold = row->strong};
}

/* Names wrap sooner where a column of asides also takes room from the bars. */
static double wrapping_width(const Rows *rows) {
    for (guint i = 0; i < rows->len; i++)
        if (((ChartRow *)rows->pdata[i])->aside)
            return 135;
    return 190;
}

static gboolean any_name_is_long(const Rows *rows, const Canvas *canvas) {
    for (guint i = 0; i < rows->len; i++) {
        const ChartRow *row = rows->pdata[i];
        g_autoptr(Passage) name =
            canvas_fit(canvas, row->name, row_style(row, canvas, LABEL_SIZE), (Wrap){CHART_WIDTH});
        if (name->width > wrapping_width(rows))
            return TRUE;
    }
    return FALSE;
}

/* On two lines, if type of `two_line_size` is large enough to read. Returns the width of their column. */
static double draw_names(const Rows *rows, Canvas *canvas, double two_line_size) {
    gboolean wrapped = two_line_size >= SMALL_SIZE;
    double size = wrapped ? MIN(floor(two_line_size * 2) / 2, LABEL_SIZE) : LABEL_SIZE;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func((GDestroyNotify)passage_unref);
    Wrap wrap = wrapped ? (Wrap){wrapping_width(rows), ALIGN_RIGHT, 2} : (Wrap){NAME_WIDTH};
    double width = 0;
    for (guint i = 0; i < rows->len; i++) {
        const ChartRow *row = rows->pdata[i];
        Passage *name = canvas_fit(canvas, row->name, row_style(row, canvas, size), wrap);
        g_ptr_array_add(names, name);
        width = MAX(width, name->width);
    }
    for (guint i = 0; i < rows->len; i++) {
        const ChartRow *row = rows->pdata[i];
        Passage *name = names->pdata[i];
        canvas_put(canvas, name, width - name->width, row->top + (row->height - name->height) / 2);
    }
    return width;
}

Box rows_lay_out(Rows *rows, Canvas *canvas, Spacing spacing, double reserved) {
    const double footnote_height = SMALL_SIZE * 1.2 + 4.5;
    if (rows_height(rows, spacing, 0) > canvas->limit - canvas->top - reserved)
        keep_what_fits(rows, canvas, spacing, canvas->limit - canvas->top - reserved - footnote_height);
    gboolean long_names = any_name_is_long(rows, canvas);
    spacing.gap.high += long_names ? 3 : 0;
    int twentieths = 20;
    while (twentieths > 0 && rows_height(rows, spacing, twentieths / 20.0) > canvas->limit - canvas->top - reserved)
        twentieths--;
    double ease = twentieths / 20.0, top = canvas->top, least_pitch = INFINITY;
    for (guint i = 0; i < rows->len; i++) {
        ChartRow *row = rows->pdata[i];
        double pitch = row_pitch(row, spacing, ease);
        row->height = row->lanes * between(spacing.lane, ease);
        row->top = canvas->top + (pitch - row->height) / 2;
        canvas->top += pitch;
        least_pitch = MIN(least_pitch, pitch);
    }
    double left = draw_names(rows, canvas, long_names ? (least_pitch - 1.2) / 2.4 : 0) + NAME_GAP;
    return (Box){left, top, CHART_WIDTH - left, canvas->top - top};
}

Passage *row_shape_tag(const ChartRow *row, const Tag *tag, const Canvas *canvas, double width) {
    double size = row->lanes > 1 && row_lane_height(row) < LABEL_HEIGHT + 0.2 ? SMALL_SIZE : LABEL_SIZE;
    g_autofree char *detail = tag->detail ? g_strdelimit(g_strconcat(" · ", tag->detail, NULL), "\n", ' ') : NULL;
    StyledText parts[] = {{tag->text, row_style(row, canvas, size)}, {detail, {size, canvas->theme->muted}}};
    return passage_new(canvas->typesetter, parts, detail ? 2 : 1, (Wrap){.width = width, .max_lines = 1});
}
