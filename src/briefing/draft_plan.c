#include "briefing/draft_plan.h"

#include "base/text.h"
#include "briefing/draft_carried.h"
#include "briefing/draft_text.h"

#include <math.h>

enum { NEED_LEVELS = 20 };

/* The keys that are written from more than last quarter's value, or not at all. */
#define NOT_CARRIED "start gpus growth shape runs speeds offers burst"

static const char *say_trend(const DraftOptions *options) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return text_intern("%s%%", g_ascii_formatd(digits, sizeof digits, "%.1f", 100 * options->trend));
}

const char *draft_first_on_demand(const GPtrArray *offers) {
    for (guint i = 0; i < offers->len; i++)
        if (text_is(record_text(offers->pdata[i], "kind"), "on-demand") && !record_fact(offers->pdata[i], "listed"))
            return ((Record *)offers->pdata[i])->id;
    return NULL;
}

static void add_once(GPtrArray *ids, const char *id) {
    if (id && !g_ptr_array_find(ids, id, NULL))
        g_ptr_array_add(ids, (char *)id);
}

/* The accelerators that the history has a quantity of. */
static void add_used(GPtrArray *ids, const History *history, HistoryQuantity quantity) {
    for (guint i = 0; i < history->tracks->len; i++)
        if (((Track *)history->tracks->pdata[i])->quantity == quantity)
            add_once(ids, ((Track *)history->tracks->pdata[i])->accelerator);
}

static void write_first_fleet(GString *text, const History *history) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    add_used(ids, history, HISTORY_ALLOCATED);
    if (!ids->len)
        add_once(ids, "h100-sxm");
    g_string_append(
        text,
        "\n# What is already held, without which a plan starts from nothing. Give each its 'units', and check its\n"
        "# accelerator. A reservation has kind: reserved, with price, per: gpu-hour and until.\n# fleet:\n");
    for (guint i = 0; i < ids->len; i++)
        g_string_append_printf(text, "#   - {id: %s, kind: buy, accelerator: %s, gpus_per_unit: 8, units: }\n",
                               draft_quoted(text_intern("our-%s", (char *)ids->pdata[i])), draft_quoted(ids->pdata[i]));
    if (!isnan(history_total(history, HISTORY_ALLOCATED)) && !isnan(history_total(history, HISTORY_RENTED)))
        draft_line(text, "# usage: {bill: separate}", "or 'same', if the scheduler also runs the GPUs on the bill");
}

static void write_first_speeds(GString *text, const Briefing *briefing) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    const GPtrArray *offers = briefing->records[SECTION_OFFERS];
    for (guint i = 0; i < offers->len; i++)
        if (!record_fact(offers->pdata[i], "listed"))
            add_once(ids, record_text(offers->pdata[i], "accelerator"));
    add_used(ids, briefing->history, HISTORY_ALLOCATED);
    add_used(ids, briefing->history, HISTORY_RENTED);
    if (ids->len > 1)
        draft_line(text, "#   speeds:", "on your own work, against the first; or name benchmarks in 'runs'");
    for (guint i = 0; ids->len > 1 && i < ids->len; i++)
        g_string_append_printf(text, "#     %s:%s\n", draft_quoted(ids->pdata[i]), i ? "" : " 1");
}

static void write_first_plan(GString *text, const Briefing *briefing, const DraftOptions *options) {
    const char *burst = draft_first_on_demand(briefing->records[SECTION_OFFERS]);
    write_first_fleet(text, briefing->history);
    g_string_append(text, "\n# What to order and when. Demand and its shape come from the usage.\n# plan:\n");
    draft_line(text, text_intern("#   burst: %s", burst ? draft_quoted(burst) : "rent"),
               "the on-demand offer that takes what is left");
    if (isnan(options->trend))
        draft_line(text, "#   growth: 0%", "each month; a trend takes 12 weeks of usage");
    else
        draft_line(text, text_intern("#   growth: %s", say_trend(options)),
                   text_intern("each month: the trend of %d weeks, which may not last", options->trend_weeks));
    write_first_speeds(text, briefing);
}

/* So many GPUs for a share of the hours, and none for the rest. */
static void write_need_as_demand(GString *text, const SavedBriefing *previous) {
    double share = saved_briefing_number(previous, "need.utilisation"),
           gpus = share * saved_briefing_number(previous, "need.gpus");
    draft_line(text, text_intern("  gpus: %s", gpus >= 0 ? draft_value(value_number(gpus)) : ""),
               "CHECK: last quarter's need, times its utilisation. Usage in this folder would give it");
    g_autoptr(GString) shape = g_string_new("  shape: [1");
    for (int level = 1; level < NEED_LEVELS; level++)
        g_string_append(shape, level < round(share * NEED_LEVELS) ? ", 1" : ", 0");
    if (share < 1)
        draft_line(text, g_string_append_c(shape, ']')->str, "all of the need or none, as it assumed");
}

static void write_demand(GString *text, const Record *before, const DraftOptions *options) {
    const SavedBriefing *previous = options->previous;
    double steady = saved_briefing_number(previous, "plan.steady.%d", DRAFT_MONTHS_ON + 1);
    if (options->has_use) {
        g_string_append(text, "  # 'gpus' and 'shape' come from the usage.\n");
    } else if (text_is(before->kind, "need")) {
        write_need_as_demand(text, previous);
    } else {
        draft_line(text,
                   text_intern("  gpus: %s", steady >= 0 ? draft_value(value_number(round(10 * steady) / 10)) : ""),
                   "CHECK: last quarter's forecast for that month. Usage in this folder would give it");
        draft_key(text, "  ", before, schema_key(SECTION_PLAN, "shape"), "");
    }
    draft_line(text, text_intern("  growth: %s%%", draft_value(value_number(100 * record_number(before, "growth", 0)))),
               isnan(options->trend) ? "CHECK: each month, as last quarter"
                                     : text_intern("CHECK: as last quarter. The trend of %d weeks is %s a month",
                                                   options->trend_weeks, say_trend(options)));
}

static void write_speeds(GString *text, const Briefing *briefing, const SavedBriefing *previous) {
    const GPtrArray *lists[] = {previous->briefing->records[SECTION_FLEET], previous->briefing->records[SECTION_OFFERS],
                                briefing->records[SECTION_OFFERS]};
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (guint l = 0; l < G_N_ELEMENTS(lists); l++)
        for (guint i = 0; i < lists[l]->len; i++) {
            const char *id = record_text(lists[l]->pdata[i], "accelerator");
            if (id && (!record_fact(lists[l]->pdata[i], "listed") || saved_briefing_speed_of(previous, id) > 0))
                add_once(ids, id);
        }
    draft_line(text, "  speeds:", "each accelerator's, as last quarter; or name new benchmarks in 'runs'");
    for (guint i = 0; i < ids->len; i++) {
        double speed = saved_briefing_speed_of(previous, ids->pdata[i]);
        draft_line(text,
                   text_intern("    %s:%s%s", draft_quoted(ids->pdata[i]), speed > 0 ? " " : "",
                               speed > 0 ? draft_value(value_number(speed)) : ""),
                   speed > 0 ? "" : "GAP: its speed, on the same scale");
    }
}

/* A project's workload is not carried, so its copy states the size and the end that the workload gave it. */
static Record *as_sized(const Record *before, const SavedBriefing *previous) {
    Record *project = record_copy(before);
    double last = saved_briefing_number(previous, "project.%s.last_month", project->id);
    if (!record_fact(project, "gpus"))
        record_set_number(project, "gpus", saved_briefing_number(previous, "project.%s.gpus", project->id),
                          project->place);
    if (!record_fact(project, "until") && last >= 0)
        record_set_text(project, "until", date_iso(saved_briefing_month(previous, (int)fmin(last, 1200))),
                        project->place);
    return project;
}

static void write_projects(GString *text, const SavedBriefing *previous) {
    const GPtrArray *projects = previous->briefing->records[SECTION_PROJECTS];
    for (guint i = 0, count = 0; i < projects->len; i++) {
        g_autoptr(Record) project = as_sized(projects->pdata[i], previous);
        if (draft_has_ended(project, previous))
            continue;
        g_string_append(text, count++ ? "" : "  projects:\n");
        draft_entry(text, "    ", SECTION_PROJECTS, project, "workload",
                    "CHECK: take it out once the usage includes it");
    }
}

static void write_later_orders(GString *text, const SavedBriefing *previous) {
    const GPtrArray *orders = previous->briefing->records[SECTION_ORDERS];
    for (guint i = 0, count = 0; i < orders->len; i++) {
        const Record *order = orders->pdata[i];
        double month = record_number(order, "month", 0) - DRAFT_MONTHS_ON;
        if (month < 0 || record_fact(order, "alone"))
            continue;
        g_string_append(text, count++ ? "" : "  orders:\n");
        draft_line(text,
                   text_intern("    - {offer: %s, month: %.0f, units: %.0f}", draft_quoted(record_text(order, "offer")),
                               month, record_number(order, "units", 0)),
                   "CHECK: as stated last quarter");
    }
}

static void write_next_plan(GString *text, const Briefing *briefing, const Record *before,
                            const DraftOptions *options) {
    const SavedBriefing *previous = options->previous;
    const char *burst = record_text(before, record_fact(before, "burst") ? "burst" : "bridge");
    burst = burst ? burst : draft_first_on_demand(briefing->records[SECTION_OFFERS]);
    burst = burst ? burst : draft_first_on_demand(previous->briefing->records[SECTION_OFFERS]);
    g_string_append_c(text, '\n');
    draft_line(text, "plan:",
               text_is(before->kind, "need") ? "in place of last quarter's need, so that what was signed counts" : "");
    draft_line(text, text_intern("  start: %.7s", date_iso(saved_briefing_month(previous, DRAFT_MONTHS_ON + 1))),
               "a quarter on");
    write_demand(text, before, options);
    write_speeds(text, briefing, previous);
    draft_line(text, text_intern("  burst:%s%s", burst ? " " : "", burst ? draft_quoted(burst) : ""),
               burst ? "" : "GAP: the on-demand offer that takes what is left");
    double job_gpus = saved_briefing_number(previous, "%s.job_gpus", before->kind);
    if (job_gpus > 0 && !record_fact(before, "job_gpus"))
        draft_line(text, text_intern("  job_gpus: %s", draft_value(value_number(job_gpus))), "");
    for (const Key *key = schema_section(SECTION_PLAN)->keys; key->name; key++)
        if (!text_among(key->name, NOT_CARRIED))
            draft_key(text, "  ", before, key,
                      text_is(key->name, "budget_capex") ? "CHECK: take off what has been spent" : "");
    write_projects(text, previous);
    write_later_orders(text, previous);
}

static void write_usage(GString *text, const Record *before) {
    if (!before || !record_has_any(before, "bill capacity_gpus"))
        return;
    g_string_append(text, "\nusage:\n");
    for (const Key *key = schema_section(SECTION_USAGE)->keys; key->name; key++)
        draft_key(text, "  ", before, key, "CHECK: as last quarter");
}

void draft_plan(GString *text, const Briefing *briefing, const DraftOptions *options) {
    const SavedBriefing *previous = options->previous;
    const char *owner = previous ? saved_briefing_owner(previous) : NULL;
    const Record *before =
        owner ? briefing_single(previous->briefing, text_is(owner, "plan") ? SECTION_PLAN : SECTION_NEED) : NULL;
    if (before || (previous && previous->briefing->records[SECTION_FLEET]->len))
        draft_fleet(text, previous, briefing->history);
    if (previous && options->has_use)
        write_usage(text, briefing_single(previous->briefing, SECTION_USAGE));
    if (before)
        write_next_plan(text, briefing, before, options);
    else if (options->has_use)
        write_first_plan(text, briefing, options);
}
