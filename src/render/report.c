/* The table of outputs, and what they are all made from. Text is shaped on one thread at a time. */
#include "render/report.h"

#include "base/parallel.h"
#include "base/text.h"
#include "render/chart/draw.h"
#include "render/json/ledger_json.h"
#include "render/pdf/pdf.h"
#include "render/xlsx/workbook.h"

#include <string.h>

/* Made once and lent to every output, which only reads it. */
typedef struct {
    const Ledger *ledger;
    const ReportOptions *options;
    CellMap *cells;
    GBytes *json;
    Document *document;
    GPtrArray *charts;         /* Chart *: the document's, in order */
    GHashTable *drawings;      /* Chart * to Drawing * */
    WorkbookPicture *pictures; /* one for each chart, or NULL where no output needs them */
} Material;

/* Each includes those before it. */
typedef enum { NEEDS_LEDGER, NEEDS_DOCUMENT, NEEDS_PICTURES } Needs;

/* Takes `bytes`, which are NULL where the file could not be made. */
static void add_file(GArray *files, const char *name, GBytes *bytes) {
    if (bytes)
        g_array_append_vals(files, (OutputFile[]){{name, bytes}}, 1);
}

static void write_charts(const Material *material, GArray *files, G_GNUC_UNUSED Problems *problems) {
    for (guint i = 0; i < material->charts->len; i++) {
        const Chart *chart = material->charts->pdata[i];
        add_file(files, text_intern("charts/%s.svg", chart->id),
                 drawing_svg(g_hash_table_lookup(material->drawings, chart), chart->title));
        add_file(files, text_intern("charts/%s.png", chart->id), g_bytes_ref(material->pictures[i].png));
    }
}

static void write_pdf(const Material *material, GArray *files, Problems *problems) {
    add_file(files, "briefing.pdf",
             pdf_render(material->document, material->drawings, &material->options->theme,
                        material->options->typesetter, material->json, problems));
}

static void write_workbook(const Material *material, GArray *files, Problems *problems) {
    add_file(files, "briefing.xlsx",
             workbook_render(material->cells, material->document, &material->options->theme, material->pictures,
                             material->charts->len, problems));
}

static void write_json(const Material *material, GArray *files, G_GNUC_UNUSED Problems *problems) {
    add_file(files, "briefing.json", g_bytes_ref(material->json));
}

/* In the order that their files are written. The rows run side by side, so only the PDF's may shape text. */
static const struct {
    const char *name;
    Outputs output;
    Needs needs;
    void (*write)(const Material *material, GArray *files, Problems *problems);
} outputs[] = {
    {"charts", OUTPUT_CHARTS, NEEDS_PICTURES, write_charts},
    {"pdf", OUTPUT_PDF, NEEDS_DOCUMENT, write_pdf},
    {"xlsx", OUTPUT_XLSX, NEEDS_PICTURES, write_workbook},
    {"json", OUTPUT_JSON, NEEDS_LEDGER, write_json},
};

enum { OUTPUT_COUNT = G_N_ELEMENTS(outputs) };

Outputs output_named(const char *name) {
    for (guint i = 0; i < OUTPUT_COUNT; i++)
        if (g_ascii_strcasecmp(name, outputs[i].name) == 0)
            return outputs[i].output;
    return 0;
}

static gboolean outputs_need(Outputs wanted, Needs needs) {
    for (guint i = 0; i < OUTPUT_COUNT; i++)
        if (wanted & outputs[i].output && outputs[i].needs >= needs)
            return TRUE;
    return FALSE;
}

gboolean outputs_need_fonts(Outputs wanted) {
    return outputs_need(wanted, NEEDS_DOCUMENT);
}

Findings *report_missing_fonts(const Ledger *ledger, Typesetter *typesetter) {
    Findings *findings = findings_new();
    for (guint k = 0; typesetter && k < ledger->kinds->len; k++) {
        const Kind *kind = ledger->kinds->pdata[k];
        for (guint e = 0; e < kind->entities->len; e++) {
            const Entity *entity = kind->entities->pdata[e];
            typesetter_check(typesetter, entity->name, findings);
            for (guint i = 0; i < entity->attributes->len; i++)
                typesetter_check(typesetter, g_array_index(entity->attributes, Attribute, i).value.text, findings);
        }
    }
    for (guint i = 0; typesetter && i < ledger->figures->len; i++)
        if (!((Figure *)ledger->figures->pdata[i])->formula)
            typesetter_check(typesetter, ((Figure *)ledger->figures->pdata[i])->label, findings);
    return findings;
}

/* What the threads share. Each output has its own files and problems. */
typedef struct {
    Material material;
    Problems *template_problems;
    GArray *files[OUTPUT_COUNT];
    Problems *problems[OUTPUT_COUNT];
} Work;

static void material_clear(Material *material) {
    for (guint i = 0; material->pictures && i < material->charts->len; i++)
        g_bytes_unref(material->pictures[i].png);
    g_free(material->pictures);
    g_hash_table_unref(material->drawings);
    g_ptr_array_unref(material->charts);
    g_clear_pointer(&material->document, document_free);
    cell_map_free(material->cells);
}

static void make_json(Material *material) {
    const ReportOptions *options = material->options;
    JsonWriter json = json_begin(2);
    json_open(&json, NULL, '{');
    json_number(&json, "version", options->json_version);
    json_text(&json, "generator", "gpubrief " GPUBRIEF_VERSION);
    ledger_json_write(&json, material->ledger, material->cells);
    if (options->extend_json)
        options->extend_json(&json, options->data);
    json_close(&json, '}');
    char *text = json_finish(&json);
    material->json = g_bytes_new_take(text, strlen(text));
}

/* A chart with nothing to draw leaves the document. */
static void make_document(Material *material, Problems *problems) {
    const ReportOptions *options = material->options;
    Document *document = material->document = template_render(&options->template, material->ledger, problems);
    if (!document)
        return;
    document->logo = options->logo ? g_bytes_ref(options->logo) : NULL;
    document->logo_place = options->logo_place;
    for (guint i = 0; i < document->blocks->len; i++) {
        Chart *chart = ((Block *)document->blocks->pdata[i])->chart;
        Drawing *drawing = chart ? chart_draw(chart, &options->theme, options->typesetter) : NULL;
        if (drawing) {
            g_ptr_array_add(material->charts, chart);
            g_hash_table_insert(material->drawings, chart, drawing);
        } else if (chart) {
            g_ptr_array_remove_index(document->blocks, i--);
        }
    }
}

static void make_document_or_json(guint task, void *data) {
    Work *work = data;
    if (task == 1)
        make_json(&work->material);
    else if (outputs_need(work->material.options->wanted, NEEDS_DOCUMENT))
        make_document(&work->material, work->template_problems);
}

static void make_picture(guint index, void *data) {
    Material *material = data;
    const Chart *chart = material->charts->pdata[index];
    g_autofree char *description = chart_describe(chart);
    material->pictures[index] =
        (WorkbookPicture){intern(description), drawing_png(g_hash_table_lookup(material->drawings, chart))};
}

/* From the last row up, since the workbook takes longest and so has to start first. */
static void write_output(guint turn, void *data) {
    Work *work = data;
    guint index = OUTPUT_COUNT - 1 - turn;
    work->files[index] = g_array_new(FALSE, FALSE, sizeof(OutputFile));
    work->problems[index] = problems_new();
    if (work->material.options->wanted & outputs[index].output && !work->template_problems->len)
        outputs[index].write(&work->material, work->files[index], work->problems[index]);
}

Report *report_render(const Ledger *ledger, const ReportOptions *options, Problems *problems) {
    g_autoptr(Problems) met = problems_new();
    Work work = {{ledger, options, cell_map_new(ledger), .charts = g_ptr_array_new(),
                  .drawings = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)drawing_free)},
                 met};
    Material *material = &work.material;
    parallel_for(2, make_document_or_json, &work);
    if (outputs_need(options->wanted, NEEDS_PICTURES)) {
        material->pictures = g_new(WorkbookPicture, material->charts->len);
        parallel_for(material->charts->len, make_picture, material);
    }
    parallel_for(OUTPUT_COUNT, write_output, &work);
    g_autoptr(Report) report = g_new(Report, 1);
    *report = (Report){g_array_new(FALSE, FALSE, sizeof(OutputFile)), material->json};
    for (guint i = 0; i < OUTPUT_COUNT; i++) {
        g_array_append_vals(report->files, work.files[i]->data, work.files[i]->len);
        problems_copy(met, work.problems[i]);
        g_array_unref(work.files[i]);
        g_ptr_array_unref(work.problems[i]);
    }
    material_clear(material);
    problems_copy(problems, met);
    return met->len ? NULL : g_steal_pointer(&report);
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
