#include "cli/sizing_headlines.h"

#include "base/text.h"
#include "cli/terminal.h"

#include <math.h>

enum { MOST_ANSWERS = 8 };

static const char *say(const Entity *entity, const char *column) {
    return figure_format(entity_figure(entity, column), FORMAT_FULL);
}

static const char *say_short(const Entity *entity, const char *column) {
    return figure_format(entity_figure(entity, column), FORMAT_SHORT);
}

static gboolean has(const Entity *entity, const char *column) {
    return !isnan(entity_number(entity, column));
}

/* "24 × H200 SXM from Harbour Compute". */
static const char *fleet_of(const Entity *part) {
    const char *provider = entity_text(entity_link(part, "offer"), "provider");
    return text_intern("%s%s%s%s%s", has(part, "gpus") ? say(part, "gpus") : "", has(part, "gpus") ? " × " : "",
                       entity_text(entity_link(part, "accelerator"), "short_name"), provider ? " from " : "",
                       provider ? provider : "");
}

static void describe_service(GString *text, const Entity *workload) {
    const Entity *sizing = entity_link(workload, "best_sizing"), *api = entity_link(workload, "best_api");
    const char *gpus = sizing ? text_intern("%s, for %s a month", fleet_of(sizing), say_short(workload, "gpu_bill")) : NULL;
    const char *tokens = api ? text_intern("%s, for %s a month", api->name, say_short(workload, "api_bill")) : NULL;
    if (text_is(entity_text(workload, "answer"), "gpus"))
        g_string_append_printf(text, "serve it on %s.%s", gpus, api ? text_intern("\n  The cheapest API is %s.", tokens) : "");
    else if (sizing)
        g_string_append_printf(text, "pay by the token, with %s.\n  The cheapest GPUs are %s.", tokens, gpus);
    else
        g_string_append_printf(text, "no GPUs could be sized.%s", api ? text_intern("\n  The cheapest API is %s.", tokens) : "");
    g_autofree char *crossing = format_number(round(entity_number(api, "gpus_from")), UNIT_COUNT, NULL, FORMAT_EXACT);
    if (has(api, "gpus_from"))
        g_string_append_printf(text, "\n  Below %s requests a minute, that API is cheaper than any GPUs.", crossing);
    if (text_is(entity_text(entity_link(sizing, "sweep"), "speed_basis"), "stated"))
        g_string_append(text, "\n  The GPUs' speed is stated, with no log behind it.");
}

static void describe_job(GString *text, const Entity *job) {
    const char *speed = entity_text(job, "speed_is");
    if (has(job, "cost"))
        g_string_append_printf(text, "%s%s on ", text_is(speed, "estimated") ? "an estimated " : "", say(job, "cost"));
    g_string_append(text, fleet_of(job));
    if (has(job, "days"))
        g_string_append_printf(text, ", in %s", say(job, "days"));
    if (has(job, "slow_cost"))
        g_string_append_printf(text, " (range %s to %s)", say(job, "fast_cost"), say(job, "slow_cost"));
    g_string_append(text, text_is(speed, "stated") ? ", at an assumed speed." : ".");
}

/* The cheapest job on each other accelerator follows the answer. */
static void describe_training(GString *text, const Entity *workload) {
    const GPtrArray *jobs = ledger_entities(workload->ledger, "job");
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    for (guint line = 0; line < MOST_ANSWERS; line++) {
        const Entity *next = NULL;
        for (guint i = 0; i < jobs->len; i++) {
            const Entity *job = jobs->pdata[i];
            gboolean is_open = has(job, "rank_cost") || (!entity_link(job, "offer") && text_is(entity_text(job, "in_time"), "yes"));
            if (entity_link(job, "workload") == workload && is_open && entity_link(job, "accelerator") &&
                !g_hash_table_contains(shown, entity_link(job, "accelerator")) &&
                (!next || (has(job, "rank_cost") && !(entity_number(job, "rank_cost") >= entity_number(next, "rank_cost")))))
                next = job;
        }
        if (!next)
            break;
        g_hash_table_add(shown, entity_link(next, "accelerator"));
        g_string_append(text, line ? "\n  Or " : "");
        describe_job(text, next);
    }
    if (!g_hash_table_size(shown))
        g_string_append(text, "no offer can do it. See the findings.");
}

void sizing_headlines_print(const Ledger *ledger) {
    const GPtrArray *workloads = ledger_entities(ledger, "workload");
    for (guint i = 0, count = 0; i < workloads->len && count < MOST_ANSWERS; i++) {
        const Entity *workload = workloads->pdata[i];
        const char *question = entity_text(workload, "question");
        if (!question)
            continue;
        g_autoptr(GString) text = g_string_new(text_intern("%s: ", workload->name));
        (text_is(question, "service") ? describe_service : describe_training)(text, workload);
        g_autofree char *safe = text_for_terminal(text->str, TRUE);
        terminal_out("%s\n", safe);
        count++;
    }
}
