/* From a ledger to the bytes of every output. */
#pragma once

#include "base/json.h"
#include "base/output.h"
#include "document/template/template.h"
#include "render/theme.h"

typedef enum { OUTPUT_PDF = 1, OUTPUT_XLSX = 2, OUTPUT_JSON = 4, OUTPUT_CHARTS = 8, OUTPUT_ALL = 15 } Outputs;

/* The output that --only calls `name`, in any letter case; or 0. */
Outputs output_named(const char *name);
gboolean outputs_need_fonts(Outputs wanted);

typedef struct {
    Outputs wanted;
    TemplateChoice template;
    Theme theme;
    Typesetter *typesetter; /* may be NULL unless outputs_need_fonts */
    GBytes *logo;           /* or NULL */
    Place logo_place;
    int json_version;
    /* Adds members to briefing.json after the ledger's. It may run on another thread. */
    void (*extend_json)(JsonWriter *json, const void *data);
    const void *data;
} ReportOptions;

typedef struct {
    GArray *files; /* OutputFile */
    GBytes *json;  /* made even where it is not among the files */
} Report;

/* A `missing-font` finding for each script in the ledger's names that no font has. The ledger's owner adds them before
 * rendering, so that every output lists them. Empty for a NULL typesetter. */
Findings *report_missing_fonts(const Ledger *ledger, Typesetter *typesetter);

/* NULL if there are problems. */
Report *report_render(const Ledger *ledger, const ReportOptions *options, Problems *problems);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)
