/* gpubrief build: inputs in, documents out. */
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "cli/headlines.h"
#include "cli/request.h"
#include "cli/terminal.h"
#include "render/report.h"

#include <malloc.h>
#include <string.h>

static gboolean parse_outputs(const char *only, Outputs *wanted) {
    *wanted = only ? 0 : OUTPUT_ALL;
    g_auto(GStrv) words = g_strsplit(only ? only : "", ",", -1);
    for (char **word = words; *word; word++) {
        Outputs output = output_named(g_strstrip(*word));
        if (!output)
            return FALSE;
        *wanted |= output;
    }
    return *wanted != 0;
}

/* Reads a small file that the briefing names, and lists it among the inputs. */
static GBytes *read_named(Request *request, NamedFile file, const char *what, Problems *problems) {
    gsize length = 0;
    if (!file.disk_path)
        return NULL;
    char *content = file_read(file.disk_path, LIMIT_BRIEFING_BYTES, &length);
    if (!content) {
        problems_add(problems, file.asked_at,
                     "The %s '%s' cannot be read. Check that it is a file of at most %lld MiB.", what, file.name,
                     LIMIT_BRIEFING_BYTES / MEBIBYTE);
        return NULL;
    }
    model_list_file(request->ledger, "file", (BriefingFile){file.name, what, file_digest(content, length)});
    return g_bytes_new_take(content, length);
}

static void choose_template(Request *request, TemplateChoice *choice, Problems *problems) {
    const char *typed =
        request->template ? request->template : entity_text(ledger_entity(request->ledger, "briefing"), "template");
    NamedFile file = request_file(request, request->template, "template"),
              charts = request_file(request, NULL, "charts");
    *choice = (TemplateChoice){typed ? typed : "quarterly", NULL, charts.name, charts.disk_path};
    if (!typed || text_among(typed, "quarterly purchase-request benchmark"))
        return;
    if (!strpbrk(typed, "./") && !g_file_test(file.disk_path, G_FILE_TEST_EXISTS)) {
        problems_add(problems, file.asked_at,
                     "There is no template '%s'. Use quarterly, purchase-request, benchmark, or a file of your own.",
                     typed);
        return;
    }
    g_autoptr(GBytes) content = read_named(request, file, "template", problems);
    choice->name = file.name;
    choice->path = file.disk_path;
}

static void choose_theme(Request *request, Theme *theme, Problems *problems) {
    NamedFile file = request_file(request, NULL, "theme");
    g_autoptr(GBytes) xml = read_named(request, file, "theme", problems);
    theme_load(theme, xml ? g_bytes_get_data(xml, NULL) : NULL, xml ? g_bytes_get_size(xml) : 0, file.name, problems);
    const Fact *accent = record_fact(briefing_single(request->briefing, SECTION_SETTINGS), "accent");
    Colour colour;
    if (accent && colour_parse(accent->value.text, &colour))
        theme_set_accent(theme, colour);
    else if (accent)
        problems_add(problems, accent->place, "'%s' is not a colour. Type the accent in quotes, like '#1f4e79'.",
                     accent->value.text);
}

static void add_records(JsonWriter *json, const void *briefing) {
    saved_briefing_write(json, briefing);
}

static gboolean write_report(const Request *request, const Report *report, Outputs wanted, Problems *problems) {
    g_autoptr(GPtrArray) older = g_ptr_array_new();
    OutputSet set = {request->output,
                     (const OutputFile *)report->files->data,
                     report->files->len,
                     g_bytes_get_data(report->json, NULL),
                     wanted & OUTPUT_CHARTS ? "charts/" : NULL,
                     older};
    if (!output_write(&set, problems))
        return FALSE;
    if (!request->quiet)
        headlines_print(request->ledger);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < older->len; i++) {
        const char *name = g_str_has_prefix(older->pdata[i], "charts/") ? intern("charts/") : older->pdata[i];
        if (!g_ptr_array_find(names, name, NULL))
            g_ptr_array_add(names, (char *)name);
    }
    g_autofree char *list = text_list(names, "and");
    if (names->len)
        terminal_err(
            "gpubrief: warning: %s still holds %s from an earlier build with other figures. Build without --only "
            "to replace all.\n",
            request->output, list);
    if (!request->quiet)
        terminal_err("\nWrote %u %s to %s\n", report->files->len, report->files->len == 1 ? "file" : "files",
                     request->output);
    return TRUE;
}

/* Each picture is painted in 6 MB, which would otherwise go back to the kernel and be paged in again for the next. */
static void keep_freed_memory(void) {
    mallopt(M_MMAP_THRESHOLD, 8 * MEBIBYTE);
    mallopt(M_TRIM_THRESHOLD, 32 * MEBIBYTE);
}

static Status publish(Request *request, Outputs wanted) {
    keep_freed_memory();
    g_autoptr(Problems) problems = problems_new();
    NamedFile logo_file = request_file(request, NULL, "logo");
    g_autoptr(GBytes) logo = read_named(request, logo_file, "logo", problems);
    ReportOptions options = {wanted,
                             .logo = logo,
                             .logo_place = place_line(logo_file.name, 0),
                             .json_version = SAVED_BRIEFING_VERSION,
                             .extend_json = add_records,
                             .data = request->briefing};
    choose_template(request, &options.template, problems);
    choose_theme(request, &options.theme, problems);
    g_autoptr(Typesetter) typesetter =
        problems->len || !outputs_need_fonts(wanted) ? NULL : typesetter_new(options.theme.font, problems);
    options.typesetter = typesetter;
    g_autoptr(Findings) missing_fonts = report_missing_fonts(request->ledger, typesetter);
    findings_copy(request->ledger->findings, missing_fonts, NULL);
    findings_sort(request->ledger->findings);
    g_autoptr(Report) report = problems->len ? NULL : report_render(request->ledger, &options, problems);
    return report && write_report(request, report, wanted, problems) ? STATUS_DONE : request_fail(request, problems);
}

Status command_build(char **argv) {
    g_auto(Request) request = {"build"};
    g_autofree char *only = NULL;
    gboolean strict = FALSE;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output, "The folder to write into (default: output)", "DIR"},
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.sets, "Replace an input figure; may be repeated",
         "FIGURE=VALUE"},
        {"date", 0, 0, G_OPTION_ARG_FILENAME, &request.date, "The briefing's date", "YYYY-MM-DD"},
        {"previous", 0, 0, G_OPTION_ARG_FILENAME, &request.previous, "Show what moved since this briefing.json",
         "FILE"},
        {"template", 0, 0, G_OPTION_ARG_FILENAME, &request.template, "quarterly, purchase-request, benchmark or a file",
         "NAME|FILE"},
        {"only", 0, 0, G_OPTION_ARG_FILENAME, &only, "Write only these of pdf,xlsx,json,charts", "LIST"},
        {"strict", 0, 0, G_OPTION_ARG_NONE, &strict, "Exit with 3 if a finding is an error or a warning"},
        {"quiet", 'q', 0, G_OPTION_ARG_NONE, &request.quiet, "Print nothing but what went wrong"},
        {0}};
    const Usage usage = {
        "[PATH]",
        "Writes briefing.pdf, briefing.xlsx, briefing.json and charts/. PATH is a briefing file, a folder\n"
        "that holds briefing.yaml, or any folder or file of logs, spec sheets and quotes.",
        entries, 0, 1};
    Status status = STATUS_DONE;
    Outputs wanted = OUTPUT_ALL;
    g_auto(GStrv) arguments = terminal_parse(argv, &usage, &status);
    if (!arguments)
        return status;
    if (!parse_outputs(only, &wanted))
        return terminal_usage_error("build", "--only takes any of pdf, xlsx, json and charts, with commas, not '%s'.",
                                    only);
    if (request.output && !*request.output)
        return terminal_usage_error("build", "--output needs a folder.");
    request.path = arguments[0];
    request.output = request.output ? request.output : g_strdup("output");
    status = request_work_out(&request);
    status = status == STATUS_DONE ? publish(&request, wanted) : status;
    if (status != STATUS_DONE)
        return status;
    const Findings *findings = request.ledger->findings;
    return strict && findings->len && ((Finding *)findings->pdata[0])->severity != SEVERITY_NOTE ? STATUS_STRICT
                                                                                                 : STATUS_DONE;
}
