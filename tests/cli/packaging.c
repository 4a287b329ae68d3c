/* The man page and the bash completion say what --help says, and an installed copy stands alone. */
#include "shell_folder.h"

/* The first group of each match, each followed by a new line. */
static char *matches(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *found = g_string_new(NULL);
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *group = g_match_info_fetch(match, 1);
        g_string_append_printf(found, "%s\n", group);
    }
    return g_string_free(found, FALSE);
}

static void expect_completion(const char *line, const char *want) {
    g_autoptr(Outcome) outcome =
        RUN("bash", "-c",
            ". packaging/gpubrief.bash; eval \"COMP_WORDS=($0)\"; "
            "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _gpubrief; printf '%s\\n' \"${COMPREPLY[@]}\"",
            line);
    cr_expect_str_eq(outcome->out, want, "%s gives:\n%s", line, outcome->out);
}

static void check_command(const char *command, const char *manual) {
    g_autoptr(Outcome) help = GPUBRIEF(command, "--help");
    g_autofree char *arguments = matches("^Usage: gpubrief (.*) \\[OPTION", help->out);
    g_autofree char *heading = g_strconcat("\n.SS ", arguments, NULL);
    const char *start = strstr(manual, heading);
    cr_assert_not_null(start, "the man page lacks %s", heading);
    g_autofree char *section = g_strndup(start, strstr(start + 1, "\n.S") - start);
    g_autofree char *listed = matches("^\\.B (-.*)", section);
    g_autofree char *with_common = g_strconcat(listed, "-h, --help\n--version\n", NULL);
    g_autofree char *options = matches("^  (-.*?)  ", help->out);
    cr_expect_str_eq(with_common, options, "the man page has:\n%s--help has:\n%s", with_common, options);

    g_autofree char *long_options = matches("^  (?:-., )?(--[a-z-]+)", help->out);
    g_autofree char *line = g_strdup_printf("gpubrief %s -", command);
    expect_completion(line, long_options);
}

Test(packaging, the_man_page_and_the_completion_follow_the_help) {
    g_autofree char *source = NULL;
    cr_assert(g_file_get_contents("packaging/gpubrief.1", &source, NULL, NULL));
    g_autoptr(GString) manual = g_string_new(source);
    g_string_replace(manual, "\\-", "-", 0);
    g_autoptr(Outcome) help = GPUBRIEF("--help");
    g_autofree char *commands = matches("^  ([a-z]+) ", help->out);
    g_autofree char *sections = matches("^\\.SS ([a-z]+)", manual->str);
    cr_assert_str_eq(sections, commands);
    g_autofree char *first_words = g_strconcat(commands, "--help\n--version\n", NULL);
    expect_completion("gpubrief ''", first_words);
    g_auto(GStrv) each = g_strsplit(g_strchomp(commands), "\n", -1);
    for (char **command = each; *command; command++)
        check_command(*command, manual->str);
}

Test(packaging, values_are_completed) {
    expect_completion("gpubrief build --template p", "purchase-request\n");
    expect_completion("gpubrief build --template = b", "benchmark\n");
    expect_completion("gpubrief build --only pdf,x", "pdf,xlsx\n");
    expect_completion("gpubrief catalog re", "regions\nreferences\n");
    expect_completion("gpubrief build lo", "\n");
}

Test(packaging, an_installed_copy_builds_an_installed_example) {
    g_autoptr(Scratch) folder = scratch_new();
    expect_success(folder, "cmake --install \"${0%%/*}\" --component Unspecified --prefix $PWD/usr && test -f "
                           "usr/share/man/man1/gpubrief.1 && "
                           "test -f usr/share/bash-completion/completions/gpubrief && "
                           "test -f usr/share/doc/gpubrief/docs/limits.md && "
                           "usr/bin/gpubrief build usr/share/doc/gpubrief/inputs/examples/gh200-qwen72b --only pdf && "
                           "test -s output/briefing.pdf");
}
