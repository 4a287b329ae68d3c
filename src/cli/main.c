/* Chooses the command. */
#include "base/text.h"
#include "cli/terminal.h"

#include <signal.h>
#include <stdio.h>

typedef struct {
    const char *name;
    Status (*run)(char **argv);
    const char *arguments;
    const char *summary;
} Command;

static const Command commands[] = {
    {"build", command_build, "[PATH] [-o DIR]", "Write the PDF, the workbook, the JSON and the charts"},
    {"inspect", command_inspect, "PATH...", "Show what is read from each file, and from which line"},
    {"explain", command_explain, "FIGURE [PATH]", "Show how a figure is worked out, down to its sources"},
    {"init", command_init, "[DIR]", "Write a briefing.yaml for the files in a folder"},
    {"catalog", command_catalog, "[TABLE]", "List the built-in accelerators, models and regions"},
};

static Status show_help(void) {
    terminal_out("Usage: gpubrief COMMAND [OPTION...]\n\n"
                 "Turns GPU benchmark logs, quotes, usage and bills into a PDF briefing and a live workbook.\n\n");
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
        terminal_out("  %-8s%-17s%s\n", commands[i].name, commands[i].arguments, commands[i].summary);
    terminal_out("\nStart with 'gpubrief build FOLDER' on a folder of logs.\n"
                 "'gpubrief COMMAND --help' lists a command's options.\n");
    return STATUS_DONE;
}

static Status dispatch(char **argv) {
    if (!argv[0])
        return terminal_usage_error(NULL, "A command is needed: build, inspect, explain, init or catalog.");
    if (text_among(argv[0], "--help -h help"))
        return show_help();
    if (text_is(argv[0], "--version")) {
        terminal_out("gpubrief " GPUBRIEF_VERSION "\n");
        return STATUS_DONE;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (text_is(argv[0], commands[i].name))
            return commands[i].run(argv);
        g_ptr_array_add(names, (char *)commands[i].name);
    }
    g_autofree char *suggestion = text_suggest(argv[0], names);
    return terminal_usage_error(NULL, "There is no command '%s'. %s", argv[0], suggestion);
}

int main(int argc, char **argv) {
    /* A file past the size limit is then a failed write, which is reported and cleaned up. */
    signal(SIGXFSZ, SIG_IGN);
    Status status = dispatch(argv + (argc > 0));
    if (fflush(stdout) != 0 || ferror(stdout)) {
        terminal_err("gpubrief: error: The results could not be written to standard output.\n");
        return STATUS_FAILED;
    }
    return status;
}
