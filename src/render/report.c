/* Text is shaped on one thread at a time. Beside it run the JSON, the pictures and the workbook. */
#include "render/report.h"

#include "base/parallel.h"
#include "base/text.h"
#include "render/chart/draw.h"
#include "render/ledger_json.h"
#include "render/pdf/pdf.h"
#include "render/xlsx/workbook.h"

#include <string.h>

typedef struct {
    const Ledger *ledger;
    const ReportOptions *options;
    const WorkbookPlan *plan;
    Typesetter *typesetter;
    Document *document;
    GPtrArray *charts; /* Block * */
    WorkbookPicture *pictures;
    GBytes **svgs;
    GBytes *json, *pdf, *xlsx;
    Problems *text_problems, *xlsx_problems;
} Work;

static void work_clear(Work *work) {
    for (guint i = 0; work->pictures && i < work->charts->len; i++) {
        g_clear_pointer(&work->pictures[i].png, g_bytes_unref);
        g_clear_pointer(&work->svgs[i], g_bytes_unref);
    }
    for (guint i = 0; i < work->charts->len; i++)
        drawing_free(((Block *)work->charts->pdata[i])->drawing);
    g_free(work->pictures);
    g_free(work->svgs);
    g_ptr_array_unref(work->charts);
    g_clear_pointer(&work->document, document_free);
    g_clear_pointer(&work->typesetter, typesetter_free);
    g_clear_pointer(&work->json, g_bytes_unref);
    g_clear_pointer(&work->pdf, g_bytes_unref);
    g_clear_pointer(&work->xlsx, g_bytes_unref);
    g_ptr_array_unref(work->text_problems);
    g_ptr_array_unref(work->xlsx_problems);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Work, work_clear)

static void check_fonts(Typesetter *typesetter, Ledger *ledger) {
    for (guint k = 0; k < ledger->kinds->len; k++) {
        const Kind *kind = ledger->kinds->pdata[k];
        for (guint e = 0; e < kind->entities->len; e++) {
            const Entity *entity = kind->entities->pdata[e];
            typesetter_check(typesetter, entity->name, ledger->findings);
            for (guint i = 0; i < entity->attributes->len; i++)
                if (g_array_index(entity->attributes, Attribute, i).value.text)
                    typesetter_check(typesetter, g_array_index(entity->attributes, Attribute, i).value.text,
                                     ledger->findings);
        }
    }
    for (guint i = 0; i < ledger->figures->len; i++)
        if (!((Figure *)ledger->figures->pdata[i])->formula)
            typesetter_check(typesetter, ((Figure *)ledger->figures->pdata[i])->label, ledger->findings);
    findings_sort(ledger->findings);
}

static void write_json(Work *work) {
    JsonWriter json = json_begin(2);
    json_open(&json, NULL, '{');
    json_number(&json, "version", work->options->json_version);
    json_text(&json, "generator", "gpubrief " GPUBRIEF_VERSION);
    ledger_json_write(&json, work->ledger);
    if (work->options->extend_json)
        work->options->extend_json(&json, work->options->data);
    json_close(&json, '}');
    char *text = json_finish(&json);
    work->json = g_bytes_new_take(text, strlen(text));
}

static void compose(Work *work) {
    work->document = template_render(&work->options->template, work->ledger, work->text_problems);
    if (!work->document)
        return;
    work->document->logo = work->options->logo ? g_bytes_ref(work->options->logo) : NULL;
    work->document->logo_place = work->options->logo_place;
    for (guint i = 0; i < work->document->blocks->len; i++) {
        Block *block = work->document->blocks->pdata[i];
        if (block->kind != BLOCK_CHART)
            continue;
        block->drawing = chart_draw(block->chart, &work->options->theme, work->typesetter);
        if (block->drawing)
            g_ptr_array_add(work->charts, block);
        else
            g_ptr_array_remove_index(work->document->blocks, i--);
    }
}

static void first_stage(guint task, void *data) {
    Work *work = data;
    if (task == 1)
        write_json(work);
    else if (work->typesetter)
        compose(work);
}

static void paint(guint index, void *data) {
    Work *work = data;
    const Block *block = work->charts->pdata[index];
    g_autofree char *description = chart_describe(block->chart);
    work->pictures[index] = (WorkbookPicture){intern(description), drawing_png(block->drawing)};
    if (work->options->parts & PART_CHARTS)
        work->svgs[index] = drawing_svg(block->drawing, block->chart->title);
}

static void last_stage(guint task, void *data) {
    Work *work = data;
    const ReportOptions *options = work->options;
    if (task == 0 && options->parts & PART_PDF)
        work->pdf = pdf_render(work->document, &options->theme, work->typesetter, work->json, work->text_problems);
    if (task == 1 && options->parts & PART_XLSX)
        work->xlsx = workbook_render(work->plan, work->document, &options->theme, work->pictures, work->charts->len,
                                     work->xlsx_problems);
}

static void add_file(Report *report, const char *name, GBytes *bytes) {
    if (bytes)
        g_array_append_vals(report->files, (OutputFile[]){{name, g_bytes_ref(bytes)}}, 1);
}

static Report *collect(const Work *work) {
    Report *report = g_new(Report, 1);
    *report = (Report){g_array_new(FALSE, FALSE, sizeof(OutputFile)), g_bytes_ref(work->json)};
    for (guint i = 0; work->options->parts & PART_CHARTS && i < work->charts->len; i++) {
        const char *id = ((Block *)work->charts->pdata[i])->chart->id;
        add_file(report, text_intern("charts/%s.svg", id), work->svgs[i]);
        add_file(report, text_intern("charts/%s.png", id), work->pictures[i].png);
    }
    add_file(report, "briefing.pdf", work->pdf);
    add_file(report, "briefing.xlsx", work->xlsx);
    add_file(report, "briefing.json", work->options->parts & PART_JSON ? work->json : NULL);
    return report;
}

Report *report_render(Ledger *ledger, const ReportOptions *options, Problems *problems) {
    g_autoptr(WorkbookPlan) plan = workbook_plan(ledger);
    g_auto(Work) work = {ledger,
                         options,
                         plan,
                         .charts = g_ptr_array_new(),
                         .text_problems = problems_new(),
                         .xlsx_problems = problems_new()};
    if (options->parts != PART_JSON) {
        work.typesetter = typesetter_new(options->theme.font, problems);
        if (!work.typesetter)
            return NULL;
        check_fonts(work.typesetter, ledger);
    }
    parallel_for(2, first_stage, &work);
    if (work.document) {
        work.pictures = g_new0(WorkbookPicture, work.charts->len);
        work.svgs = g_new0(GBytes *, work.charts->len);
        parallel_for(options->parts & (PART_CHARTS | PART_XLSX) ? work.charts->len : 0, paint, &work);
        parallel_for(2, last_stage, &work);
    }
    problems_copy(problems, work.text_problems);
    problems_copy(problems, work.xlsx_problems);
    return work.text_problems->len || work.xlsx_problems->len ? NULL : collect(&work);
}

void report_free(Report *report) {
    if (!report)
        return;
    for (guint i = 0; i < report->files->len; i++)
        g_bytes_unref(g_array_index(report->files, OutputFile, i).bytes);
    g_array_unref(report->files);
    g_bytes_unref(report->json);
    g_free(report);
}
