#include "cli/headlines.h"

#include "base/text.h"
#include "cli/plan_headlines.h"
#include "cli/terminal.h"

enum { MOST_LINES = 8 };

typedef struct {
    const char *column;
    const char *format; /* of its value */
    const char *unless; /* a column that says it better, or NULL */
} Phrase;

/* Each is for the entity, or for what it links to as `through`. */
static const struct {
    const char *kind;
    const char *through;
    Phrase phrases[6];
} lists[] = {
    {"option",
     NULL,
     {{"present_cost", "%s present cost"}, {"commitment", "%s committed"}, {"blocker", "ruled out: %s"}}},
    {"workload",
     "best_job",
     {{"cost", "%s"}, {"days", "%s"}, {"cost_per_mtok", "%s"}, {"households", "%s for a year"}}},
    {"service", NULL, {{"cost_per_mtok", "%s at the latency target"}, {"cost", "%s in all"}}},
    {"run",
     NULL,
     {{"tokens_per_s_per_gpu", "%s per GPU"},
      {"tokens_per_s", "%s in all", "tokens_per_s_per_gpu"},
      {"mfu", "MFU %s"},
      {"mfu_condition", "%s"},
      {"joules_per_token", "%s"},
      {"flag", "see %s"}}},
    {"offer", NULL, {{"cost_per_gpu_hour", "%s"}}},
    {"accept", NULL, {{"actual", "%s"}, {"status", "%s"}}},
};

static char *describe(const Entity *entity, const Phrase *phrases, guint count) {
    GString *line = g_string_new(NULL);
    for (guint i = 0; i < count && phrases[i].column; i++) {
        const Figure *figure = entity_figure(entity, phrases[i].column);
        const char *value = figure && figure->value.kind != VALUE_NONE ? figure_format(figure, FORMAT_FULL)
                                                                       : entity_text(entity, phrases[i].column);
        if (!value || (phrases[i].unless && entity_figure(entity, phrases[i].unless)))
            continue;
        g_string_append(line, line->len ? ", " : "");
        g_string_append_printf(line, phrases[i].format, value);
    }
    return g_string_free(line, FALSE);
}

static void print_list(const Ledger *ledger, guint list) {
    const Kind *kind = ledger_kind(ledger, lists[list].kind);
    guint shown = 0;
    for (guint i = 0; i < kind->entities->len; i++) {
        const Entity *entity = kind->entities->pdata[i];
        g_autofree char *line = describe(lists[list].through ? entity_link(entity, lists[list].through) : entity,
                                         lists[list].phrases, G_N_ELEMENTS(lists[list].phrases));
        if (!*line || shown++ >= MOST_LINES)
            continue;
        g_autofree char *name = text_for_terminal(entity->name, FALSE);
        terminal_out("%s  %s: %s\n", shown == 1 ? text_intern("\n%s\n", kind->title) : "", name, line);
    }
    if (shown > MOST_LINES)
        terminal_out("  ... and %u more\n", shown - MOST_LINES);
}

void headlines_print(const Ledger *ledger) {
    const Entity *decision = ledger_entity(ledger, "decision"), *best = entity_link(decision, "best");
    terminal_out("%s\n", entity_text(ledger_entity(ledger, "briefing"), "title"));
    if (best)
        terminal_out("Recommended: %s, at a present cost of %s%s.\n", best->name,
                     figure_format(entity_figure(best, "present_cost"), FORMAT_FULL),
                     text_is(entity_text(decision, "too_close"), "yes") ? " (too close to call)" : "");
    else if (decision)
        terminal_out("No option is feasible.\n");
    plan_headlines_print(ledger);
    for (guint list = 0; list < G_N_ELEMENTS(lists); list++)
        if (!(decision || ledger_entity(ledger, "plan")) || !text_is(lists[list].kind, "offer"))
            print_list(ledger, list);
    if (ledger->findings->len)
        terminal_out("\nFindings\n");
    terminal_findings(ledger->findings);
}
