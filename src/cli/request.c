#include "cli/request.h"

#include "base/text.h"
#include "briefing/load.h"
#include "cli/terminal.h"

#include <string.h>

enum { DAY_S = 86400, LAST_DAY = 84000 };

void request_clear(Request *request) {
    g_free(request->output);
    g_free(request->date);
    g_free(request->previous);
    g_free(request->template);
    g_strfreev(request->sets);
    ledger_free(request->ledger);
    briefing_free(request->briefing);
}

Status request_fail(const Request *request, Problems *problems) {
    const Briefing *briefing = request->briefing;
    if (briefing && briefing->text && briefing->files->len)
        problems_quote(problems, g_array_index(briefing->files, BriefingFile, 0).path, briefing->text);
    return terminal_fail(problems);
}

NamedFile request_file(const Request *request, const char *option, const char *setting) {
    const Fact *fact = record_fact(briefing_single(request->briefing, SECTION_SETTINGS), setting);
    const char *typed = option ? option : fact ? fact->value.text : NULL;
    if (!typed)
        return (NamedFile){0};
    gboolean absolute = g_path_is_absolute(typed);
    g_autofree char *path =
        option || absolute ? g_strdup(typed) : g_build_filename(request->briefing->folder, typed, NULL);
    g_autofree char *base = g_path_get_basename(typed);
    return (NamedFile){intern(path), value_text(absolute ? base : typed).text, option ? (Place){0} : fact->place};
}

static gboolean find_today(int *days, Problems *problems) {
    const char *epoch = g_getenv("SOURCE_DATE_EPOCH");
    if (epoch && *epoch) {
        guint64 seconds = 0;
        if (!g_ascii_string_to_unsigned(epoch, 10, 0, (guint64)LAST_DAY * DAY_S, &seconds, NULL))
            problems_add(problems, place_citation("SOURCE_DATE_EPOCH"),
                         "'%s' is not a count of seconds since 1970. Correct it, or give --date.", epoch);
        *days = (int)(seconds / DAY_S);
        return !problems->len;
    }
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    return date_from_parts(g_date_time_get_year(now), g_date_time_get_month(now), g_date_time_get_day_of_month(now),
                           days);
}

static gboolean choose_date(const Request *request, int *days, Problems *problems) {
    const char *typed =
        request->date ? request->date : record_text(briefing_single(request->briefing, SECTION_SETTINGS), "date");
    return typed ? date_parse(typed, DATE_ORDER_UNKNOWN, days) == DATE_OK : find_today(days, problems);
}

static Status check_usage(const Request *request) {
    int days = 0;
    if (request->date && date_parse(request->date, DATE_ORDER_UNKNOWN, &days) != DATE_OK)
        return terminal_usage_error(request->command, "--date needs a date as YYYY-MM-DD, not '%s'.", request->date);
    for (char **set = request->sets; set && *set; set++)
        if (!strchr(*set, '=') || **set == '=')
            return terminal_usage_error(request->command,
                                        "--set needs FIGURE=VALUE, such as assumption.pue=1.2, not '%s'.", *set);
    return STATUS_DONE;
}

Status request_work_out(Request *request) {
    Status status = check_usage(request);
    if (status != STATUS_DONE)
        return status;
    g_autoptr(Problems) problems = problems_new();
    LoadOptions load = {request->output, request->output != NULL, request->quiet ? NULL : terminal_progress,
                        .date = request->date};
    /* A fault in today's date matters only if the briefing gives none, so choose_date reports it. */
    g_autoptr(Problems) unreported = problems_new();
    find_today(&load.today, unreported);
    request->briefing = briefing_load(request->path ? request->path : ".", &load, problems);
    ModelOptions options = {.sets = (const char *const *)request->sets,
                            .progress = request->quiet ? NULL : terminal_planning};
    if (!request->briefing || !choose_date(request, &options.date, problems))
        return request_fail(request, problems);
    if (text_is(request->template, "benchmark"))
        record_set_text(briefing_ensure(request->briefing, SECTION_SETTINGS), "template", "benchmark", (Place){0});
    NamedFile last = request->output ? request_file(request, request->previous, "previous") : (NamedFile){0};
    g_autoptr(SavedBriefing) previous =
        last.disk_path ? saved_briefing_read(last.disk_path, last.name, problems) : NULL;
    options.previous = previous;
    if (!problems->len)
        request->ledger = model_build(request->briefing, &options, problems);
    if (!request->ledger)
        return request_fail(request, problems);
    if (previous)
        model_list_file(request->ledger, "file", (BriefingFile){last.name, "previous briefing", previous->sha256});
    return STATUS_DONE;
}
