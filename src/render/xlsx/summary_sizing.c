/* The answer for each service and training run that is sized, on Summary. */
#include "render/xlsx/summary.h"

#include "base/text.h"

enum { MOST_ANSWERS = 4 };

static void write_answer(Sheet *sheet, const Entity *workload) {
    /* A figure and, if it holds an id, the kind of that. */
    static const char *const rows[][2] = {{"requests_per_minute"},
                                          {"answer"},
                                          {"cost_per_month"},
                                          {"gpu_choice", "sizing"},
                                          {"gpus_chosen"},
                                          {"gpu_bill"},
                                          {"api_choice", "api_bill"},
                                          {"api_bill"},
                                          {"saving_per_month"},
                                          {"tokens"},
                                          {"days"},
                                          {"best", "job"},
                                          {"best_cost"},
                                          {"best_days"}};
    const Entity *job = entity_link(workload, "best_job");
    const char *speed = entity_text(job, "speed_is");
    summary_section(sheet, text_intern("%s%s", workload->name,
                                       text_is(speed, "estimated") ? ": an estimate, from published runs"
                                       : text_is(speed, "stated")  ? ", at an assumed speed"
                                                                   : ""));
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++) {
        const Figure *figure = entity_figure(workload, rows[i][0]);
        if (rows[i][1])
            summary_choice(sheet, rows[i][1], figure, STYLE_BAND, "None");
        else
            summary_figure(sheet, figure);
    }
}

gboolean summary_sizing(Sheet *sheet) {
    static const SummaryTable tables[] = {
        {"sizing", "Each deployment", "replica_tokens_per_s replicas gpus busy_share cost_per_mtok bill", "bill"},
        {"api_bill", "Each API", "cost_per_month break_even_requests_per_minute matching_requests_per_minute",
         "cost_per_month"},
        {"job", "Each job", "gpus days in_time cost fast_cost slow_cost slow_gpus", "cost"},
        {"estimate", "Estimates of speed", "mfu slow_mfu fast_mfu tokens_per_s_per_gpu"}};
    const Entity *first = entity_link(ledger_entity(sheet->book->map->ledger, "summary"), "asked");
    if (!first)
        return FALSE;
    const GPtrArray *workloads = first->kind->entities;
    guint asked = 0, count = 0;
    for (guint i = 0; i < workloads->len; i++)
        if (entity_text(workloads->pdata[i], "question") && asked++ < MOST_ANSWERS)
            write_answer(sheet, workloads->pdata[i]);
    lxw_chart *charts[2] = {NULL};
    gboolean is_whole = asked == workloads->len;
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
        SummaryTable table = tables[i];
        if (count == G_N_ELEMENTS(charts) || !is_whole)
            table.charted = NULL;
        lxw_chart *chart = summary_table(sheet, &table);
        if (chart)
            charts[count++] = chart;
    }
    summary_charts(sheet, charts[0], charts[1]);
    return is_whole;
}
