#include "cli/terminal.h"

#include "base/text.h"

#include <stdio.h>
#include <unistd.h>

enum { MOST_OF_ONE_CODE = 8 };

G_GNUC_PRINTF(2, 0) static void print_safely(FILE *stream, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *safe = text_for_terminal(text, TRUE);
    g_auto(GStrv) parts = g_strsplit(safe, "\u00a0", -1);
    g_autofree char *plain = g_strjoinv(" ", parts);
    if (isatty(STDERR_FILENO) && isatty(fileno(stream)))
        fputs("\033[K", stream);
    fputs(plain, stream);
}

void terminal_out(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_safely(stdout, format, arguments);
    va_end(arguments);
}

void terminal_err(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    print_safely(stderr, format, arguments);
    va_end(arguments);
}

Status terminal_usage_error(const char *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strchomp(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    terminal_err("gpubrief: %s\nSee 'gpubrief %s%s--help'.\n", message, command ? command : "", command ? " " : "");
    return STATUS_USAGE;
}

Status terminal_fail(const Problems *problems) {
    g_autofree char *text = problems_describe(problems);
    terminal_err("%s", text);
    return STATUS_FAILED;
}

static void show_usage(const char *command, const Usage *usage) {
    terminal_out("Usage: gpubrief %s %s [OPTION...]\n\n%s\n\nOptions:\n", command, usage->arguments, usage->summary);
    for (const GOptionEntry *entry = usage->entries; entry && entry->long_name; entry++) {
        const char *brief = entry->short_name ? text_intern("-%c, ", entry->short_name) : "";
        const char *value = entry->arg_description ? entry->arg_description : "";
        terminal_out("  %-26s %s\n", text_intern("%s--%s %s", brief, entry->long_name, value), entry->description);
    }
    terminal_out("  %-26s %s\n  %-26s %s\n", "-h, --help", "Show this help", "--version", "Show the version");
}

GStrv terminal_parse(char **argv, const Usage *usage, Status *status) {
    gboolean help = FALSE, version = FALSE;
    g_auto(GStrv) rest = NULL;
    const GOptionEntry common[] = {{"help", 'h', 0, G_OPTION_ARG_NONE, &help},
                                   {"version", 0, 0, G_OPTION_ARG_NONE, &version},
                                   {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &rest},
                                   {0}};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, common, NULL);
    if (usage->entries)
        g_option_context_add_main_entries(context, usage->entries, NULL);
    g_auto(GStrv) words = g_strdupv(argv);
    g_autoptr(GError) error = NULL;
    gboolean parsed = g_option_context_parse_strv(context, &words, &error);
    guint count = rest ? g_strv_length(rest) : 0;
    *status = STATUS_DONE;
    if (!parsed)
        *status = terminal_usage_error(argv[0], "%s.", error->message);
    else if (help)
        show_usage(argv[0], usage);
    else if (version)
        terminal_out("gpubrief " GPUBRIEF_VERSION "\n");
    else if (count < usage->least_arguments || count > usage->most_arguments)
        *status = terminal_usage_error(argv[0], "Too %s arguments. Use: gpubrief %s %s",
                                       count < usage->least_arguments ? "few" : "many", argv[0], usage->arguments);
    else
        return rest ? g_steal_pointer(&rest) : g_new0(char *, 1);
    return NULL;
}

void terminal_findings(const Findings *findings) {
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    guint hidden = 0;
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, finding->code)) + 1;
        g_hash_table_insert(counts, (char *)finding->code, GUINT_TO_POINTER(count));
        if (count > MOST_OF_ONE_CODE) {
            hidden++;
            continue;
        }
        g_autofree char *message = text_for_terminal(finding->message, FALSE);
        terminal_out("%s: %s (%s): %s\n", severity_name(finding->severity), finding->code, finding->subject, message);
    }
    if (hidden)
        terminal_out("... and %u more like these, which the JSON lists.\n", hidden);
}

void terminal_progress(guint files_done, guint files, double share_of_bytes) {
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "Reading: %d%%, %u of %u files done\033[K\r", (int)(100 * share_of_bytes), files_done, files);
}

void terminal_planning(const char *stage, guint done, guint count) {
    if (isatty(STDERR_FILENO) && done < count)
        fprintf(stderr, "Planning: %s, %u of %u done\033[K\r", stage, done, count);
    else if (isatty(STDERR_FILENO))
        fputs("\033[K\r", stderr);
}
