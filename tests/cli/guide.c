/* Follows docs/guide.md: saves its briefing, runs each command, and looks for the lines shown under it. */
#include "support/support.h"

static Outcome *run_shown(const Scratch *scratch, const char *line) {
    g_auto(GStrv) argv = NULL;
    cr_assert(g_shell_parse_argv(line, NULL, &argv, NULL));
    cr_assert_str_eq(argv[0], "gpubrief");
    g_free(argv[0]);
    argv[0] = g_strdup(PROGRAM_PATH);
    Outcome *outcome = run_command(scratch->path, (const char *const *)argv);
    cr_assert_eq(outcome->status, 0, "%s: %s", line, outcome->err);
    return outcome;
}

static guint follow_transcript(const Scratch *scratch, const char *transcript) {
    g_auto(GStrv) lines = g_strsplit(transcript, "\n", -1);
    g_autoptr(Outcome) last = NULL;
    guint commands = 0;
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "$ ")) {
            g_clear_pointer(&last, outcome_free);
            last = run_shown(scratch, *line + 2);
            commands++;
        } else if (last) {
            expect_contains(last->out, *line);
        }
    }
    return commands;
}

Test(guide, its_commands_print_what_it_shows) {
    g_autoptr(Scratch) scratch = scratch_new();
    output_of(RUN("cp", "-r", "inputs/examples/purchase-request/logs", "inputs/examples/purchase-request/quotes.csv",
                  "inputs/examples/purchase-request/rack-works-quotation.pdf",
                  "inputs/examples/purchase-request/harbour-offer.eml", "inputs/examples/capacity-plan",
                  scratch->path));
    g_autofree char *guide = NULL;
    cr_assert(g_file_get_contents("docs/guide.md", &guide, NULL, NULL));
    g_auto(GStrv) parts = g_strsplit(guide, "```", -1);
    guint commands = 0;
    for (guint i = 1; i < g_strv_length(parts); i += 2) {
        if (g_str_has_prefix(parts[i], "yaml\n"))
            scratch_write(scratch, "briefing.yaml", parts[i] + strlen("yaml\n"));
        else
            commands += follow_transcript(scratch, parts[i]);
    }
    cr_expect_geq(commands, 6);
}
