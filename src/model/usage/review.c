/* What a reader should know about the history, and about a plan that rests on it. */
#include "base/date.h"
#include "model/inputs.h"
#include "model/messages.h"
#include "model/plan/months.h"
#include "model/usage/usage.h"

static const double OFTEN_FULL = 0.05, MANY_GAPS = 0.05, GROWTH_APART = 0.03, OVER_CAPACITY = 1.05;
enum { STALE_DAYS = 120 };

static Finding *find(Model *model, const char *code, Severity severity, const Entity *subject, const char *text) {
    return findings_add(model->ledger->findings, code, severity, subject->key,
                        ledger_entity(model->ledger, "usage")->place, "%s", text);
}

/* The longest run of hours that are gaps; or, with `idle`, in which nothing was used. */
static int longest_run(Hours hours, gboolean idle, int *start) {
    int longest = 0;
    for (int i = 0, length = 0; i < hours.count; i++) {
        length = (idle ? hours.at[i] == 0 : isnan(hours.at[i])) ? length + 1 : 0;
        *start = length > longest ? i + 1 - length : *start;
        longest = MAX(longest, length);
    }
    return longest;
}

static void check_gaps(Model *model, const Entity *subject, const Levels *levels) {
    Hours hours = levels_hours(levels, NULL);
    int start = 0, known = 0, longest = longest_run(hours, FALSE, &start);
    hours_mean(hours, &known);
    if (longest)
        finding_advise(
            find(model, "usage-gap", hours.count - known > MANY_GAPS * hours.count ? SEVERITY_WARNING : SEVERITY_NOTE,
                 subject,
                 text_intern("The usage has nothing for %s of its %s. The longest gap is of %s, from %s. Gaps are left "
                             "out of the means, and are missing from the totals.",
                             model_say(model, hours.count - known, UNIT_COUNT),
                             model_say(model, hours.count, UNIT_HOURS), model_say(model, longest, UNIT_HOURS),
                             date_words((levels->first_hour + start) / 24))),
            "Add an export for that time. If a query has no value while nothing runs, end it with 'or vector(0)'.");
    longest = longest_run(hours, TRUE, &start);
    if (longest >= WEEK_HOURS && levels->measure == HISTORY_ALLOCATED)
        finding_advise(find(model, "usage-gap", SEVERITY_WARNING, subject,
                            text_intern("No GPU was in use for %d days from %s. That is counted as no demand.",
                                        longest / 24, date_words((levels->first_hour + start) / 24))),
                       "If the export lacks that time, give the parts before and after it as separate files.");
    g_free(hours.at);
}

static void check_step(Model *model, const Entity *usage, const Entity *subject) {
    double step = entity_number(usage, "step_hours");
    if (step < 2)
        return;
    const char *rows = step == 24  ? "daily rows"
                       : step < 48 ? text_intern("a row every %.0f hours", step)
                                   : text_intern("one mean for every %.0f days", step / 24);
    finding_advise(find(model, "coarse-usage", step >= 6 ? SEVERITY_WARNING : SEVERITY_NOTE, subject,
                        text_intern("The usage has %s, which %s the peaks, so demand looks steadier than it was%s.",
                                    rows, step == 24 ? "hide" : "hides",
                                    subject == usage ? "" : " and the plan may commit to too much")),
                   "Add the scheduler's jobs, or an export by the hour.");
}

static void check_bill(Model *model, const Entity *usage, const Levels *levels) {
    if (levels->measure != HISTORY_ALLOCATED || entity_text(usage, "bill"))
        return;
    double allocated = 0, rented = 0;
    for (int hour = levels->first_hour; hour < levels->end_hour; hour++) {
        double both[] = {history_level(levels->history, HISTORY_ALLOCATED, hour),
                         history_level(levels->history, HISTORY_RENTED, hour)};
        allocated += isnan(both[0] + both[1]) ? 0 : both[0];
        rented += isnan(both[0] + both[1]) ? 0 : both[1];
    }
    if (!(rented > 0))
        return;
    const char *advice = "To settle it, put 'bill: same' or 'bill: separate' under 'usage' in briefing.yaml.";
    if (levels->adds_rented)
        finding_advise(
            find(model, "overlap", SEVERITY_NOTE, usage,
                 "The bill has a kind of GPU that the scheduler lacks, whose hours are added to the use. Any "
                 "other kind is taken to be the scheduler's, and counted once."),
            "%s", advice);
    else if (allocated > OVER_CAPACITY * rented && !ledger_entities(model->ledger, "holding")->len)
        finding_advise(
            find(model, "overlap", SEVERITY_WARNING, usage,
                 text_intern("The scheduler allocated %s while the bill has only %s, so not all of its GPUs are "
                             "on the bill. The bill's are taken to be among them, and are not added.",
                             model_say(model, allocated, UNIT_GPU_HOURS), model_say(model, rented, UNIT_GPU_HOURS))),
            "%s", advice);
    else
        finding_advise(find(model, "overlap", SEVERITY_NOTE, usage,
                            "The bill's GPUs are taken to be among the scheduler's, and are counted once."),
                       "%s", advice);
}

static void check_usage(Model *model, const Entity *usage) {
    const Entity *unnamed = usage_accelerator(model->ledger, NULL);
    if (entity_number(usage, "occupancy") > OVER_CAPACITY)
        finding_advise(find(model, "conflict", SEVERITY_WARNING, usage,
                            text_intern("On average %s GPUs were in use, and there were only %s.",
                                        entity_say(usage, "mean_gpus"), entity_say(usage, "capacity_gpus"))),
                       "Check the capacity, and whether slices of GPUs are counted as whole ones.");
    if (unnamed && !entity_figure(usage, "facility_kw"))
        finding_advise(find(model, "missing-input", SEVERITY_NOTE, usage,
                            text_intern("%s gives no type for %s GPUs, so their energy is unknown.",
                                        unnamed->place.file, entity_number(unnamed, "share") < 1 ? "some" : "its")),
                       "Put this under 'inputs' in briefing.yaml: {path: \"%s\", accelerator: h100-sxm}.",
                       unnamed->place.file);
}

static void check_sources(Model *model, const Entity *plan) {
    const Findings *findings = model->briefing->findings;
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (text_is(finding->subject, "usage") && finding->severity == SEVERITY_WARNING) {
            find(model, "doubtful-demand", SEVERITY_WARNING, plan,
                 text_intern("The plan's demand rests on usage that is in doubt: see the warning on %s.",
                             finding->place.file ? finding->place.file : "it"));
            return;
        }
    }
}

static void check_demand(Model *model, const Entity *usage, const Entity *plan) {
    if (entity_number(usage, "full_share") >= OFTEN_FULL)
        finding_advise(
            find(model, "full-cluster", SEVERITY_WARNING, plan,
                 text_intern(
                     "The cluster was full in %s of the hours%s. A full cluster hides demand, so the plan is a floor.",
                     entity_say(usage, "full_share"),
                     entity_number(usage, "waiting_hours") > 0
                         ? text_intern(", and %s waited in the queue", entity_say(usage, "waiting_hours"))
                         : "")),
            "To plan for the demand that you expect, state 'gpus' under 'plan'.");
    if (entity_number(usage, "hours") < 2 * WEEK_HOURS - 24)
        finding_advise(find(model, "short-history", SEVERITY_WARNING, plan,
                            text_intern("The plan's demand rests on only %s of usage.", entity_say(usage, "hours"))),
                       "Export 13 weeks or more, or state 'gpus' and 'shape' under 'plan'.");
    if (months_first_day(model->ledger, 1) - entity_number(usage, "until") > STALE_DAYS)
        finding_advise(
            find(model, "stale-usage", SEVERITY_WARNING, plan,
                 text_intern("The usage ends on %s, long before the plan starts, and no growth is counted in between.",
                             entity_say(usage, "until"))),
            "Export it again, or state 'gpus' under 'plan'.");
    if (entity_is(usage, "measure", "busy"))
        finding_advise(find(model, "busy-only", SEVERITY_WARNING, plan,
                            "The plan's demand is the GPUs' activity, which is less than the GPUs that jobs hold, so "
                            "the plan is a floor."),
                       "Add the scheduler's jobs or the pods' requests.");
    g_autoptr(GPtrArray) speeds = record_lines(model_record(model, plan), "speeds");
    if (usage_accelerator(model->ledger, NULL) && (speeds->len > 1 || entity_link(plan, "run")))
        finding_advise(find(model, "missing-input", SEVERITY_WARNING, plan,
                            "GPUs whose type the usage does not give are counted at speed 1."),
                       "Give the file an 'accelerator' under 'inputs'.");
    check_sources(model, plan);
}

static void check_growth(Model *model, const Entity *usage, const Entity *plan) {
    if (!(fabs(entity_number(usage, "trend") - entity_number(plan, "growth")) > GROWTH_APART))
        return;
    finding_advise(
        find(model, "growth-differs", SEVERITY_WARNING, plan,
             text_intern("Use changed by %s a month over the last %s weeks, and the plan assumes growth of %s.",
                         entity_say(usage, "trend"), entity_say(usage, "trend_weeks"), entity_say(plan, "growth"))),
        "If the trend will go on, state it as 'growth' under 'plan'.");
}

void usage_review(Model *model) {
    g_autoptr(Levels) levels = levels_new(model->briefing);
    Entity *usage = ledger_entity(model->ledger, "usage");
    const Entity *plan = ledger_entity(model->ledger, "plan");
    if (!levels)
        return;
    gboolean gives_demand = plan && entity_figure(plan, "gpus")->formula;
    const Entity *subject = gives_demand || entity_text(plan, "shape_from_usage") ? plan : usage;
    usage_add_curves(usage, levels);
    check_gaps(model, gives_demand ? plan : usage, levels);
    check_step(model, usage, subject);
    check_bill(model, usage, levels);
    check_usage(model, usage);
    if (gives_demand)
        check_demand(model, usage, plan);
    if (plan) {
        check_growth(model, usage, plan);
        usage_add_back_test(model, usage, levels);
    }
}
