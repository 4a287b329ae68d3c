/* From a ledger to the bytes of every output. */
#pragma once

#include "base/json.h"
#include "base/output.h"
#include "document/template/template.h"
#include "render/theme.h"

typedef enum { PART_PDF = 1, PART_XLSX = 2, PART_JSON = 4, PART_CHARTS = 8, PART_ALL = 15 } Parts;

typedef struct {
    Parts parts;
    TemplateChoice template;
    Theme theme;
    GBytes *logo; /* or NULL */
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

/* Sets each figure's cell, and adds any finding about fonts. NULL if there are problems. */
Report *report_render(Ledger *ledger, const ReportOptions *options, Problems *problems);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)
