/* A folder with a small briefing, and commands run in it. */
#include "shell_folder.h"

Scratch *shell_folder_new(void) {
    Scratch *folder = scratch_new();
    scratch_write(folder, "briefing.yaml", SMALL_SETTINGS SMALL_RUN SMALL_OFFER);
    scratch_write(folder, "small.xml",
                  "<template version='1'><section id='cost' title='Cost'>"
                  "<p kind='offer'>It costs {cost_per_gpu_hour}.</p>"
                  "<chart name='cost' suffix=\"{choose(all.offer[price above 3], 'high', 'low')}\"/>"
                  "</section></template>");
    scratch_write(folder, "definitions/cost.xml",
                  "<chart version='1' type='bars' fewest='1'><title>Cost</title>"
                  "<series><point kind='offer' label='{name}' y='cost_per_gpu_hour'/></series></chart>");
    return folder;
}

Outcome *shell_folder_run(const Scratch *folder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *script = g_strconcat("PATH=${0%/*}:$PATH; ", command, NULL);
    return run_command(folder->path, (const char *const[]){"sh", "-c", script, PROGRAM_PATH, NULL});
}
