/* What GPUs cost, and last quarter's forecast against it, on the Summary sheet. */
#include "render/xlsx/summary.h"

static void write_figures(Sheet *sheet, const char *key, const char *title, const char *columns) {
    const Entity *entity = ledger_entity(sheet->book->map->ledger, key);
    g_auto(GStrv) names = g_strsplit(columns, " ", -1);
    for (char **name = names; *name; name++) {
        if (title && entity_figure(entity, *name))
            summary_section(sheet, g_steal_pointer(&title));
        summary_figure(sheet, entity_figure(entity, *name));
    }
}

void summary_spend(Sheet *sheet) {
    write_figures(sheet, "outturn", "Was last quarter right?",
                  "forecast_gpus actual_gpus forecast_cost volume price mix actual_cost");
    write_figures(sheet, "spend", "What we paid", "gpu_cost cost_per_used_hour idle_cost");
}
