/* The kinds of chart and of stroke that a definition can name. */
#include "template_support.h"

#include "base/text.h"

static Document *with_chart(const Ledger *ledger, const char *type, const char *stroke) {
    g_autoptr(Problems) problems = problems_new();
    Document *document = render_body(ledger, "<chart name='own'/>",
                                     text_intern("<chart version='1' type='%s'><title>T</title><series stroke='%s'>"
                                                 "<point label='A' x='1' low='2' y='5'/></series></chart>",
                                                 type, stroke),
                                     problems);
    cr_assert_not_null(document);
    return document;
}

Test(chart_kinds, each_name_stands_for_its_kind_and_a_point_has_its_low_end) {
    static const struct {
        const char *type, *stroke;
        ChartKind kind;
        ChartStroke drawn;
    } cases[] = {{"lines", "band", CHART_LINES, STROKE_BAND},
                 {"lines", "area", CHART_LINES, STROKE_AREA},
                 {"columns", "step", CHART_COLUMNS, STROKE_STEP},
                 {"heat", "line", CHART_HEAT, STROKE_LINE}};
    g_autoptr(Ledger) ledger = sample_ledger();
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Document) document = with_chart(ledger, cases[i].type, cases[i].stroke);
        const Chart *chart = ((Block *)document->blocks->pdata[0])->chart;
        const ChartSeries *series = chart->series->pdata[0];
        cr_expect_eq(chart->kind, cases[i].kind);
        cr_expect_eq(series->stroke, cases[i].drawn);
        cr_expect_eq(g_array_index(series->points, ChartPoint, 0).low, 2);
    }
}
