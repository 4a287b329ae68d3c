#include "ingest/tables/results/matrix.h"

#include "base/text.h"
#include "ingest/tables/devices.h"
#include "ingest/tables/headings/grid.h"

#include <string.h>

#define MOST_CELLS 5000
#define LONGEST_CAPTION 200
#define MODEL_SIZE "(?<![a-z0-9.])(?:[0-9]+x)?[0-9.]+b\\b"

typedef struct {
    TableFile *file;
    Table *table;
    gboolean models_across;
    const char *rate;   /* the heading of the figures */
    const char *family; /* of the models, where only the caption names it: "Llama 3"; or NULL */
} Matrix;

static const char *find_in(const char *text, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *found = g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
    return found ? intern(found) : NULL;
}

/* The speed of reading a prompt, or that of one user, is not the rate that a run is priced by. */
static const char *rate_in(const char *caption) {
    if (!caption || strlen(caption) > LONGEST_CAPTION || !words_find(caption, "tokens token tok samples images") ||
        words_find(caption, "prompt prefill input user speedup relative $ dollar watt"))
        return NULL;
    return find_in(caption,
                   "\\b(?:tokens?|tok|samples|images)(?:/| per )s(?:ec|econd)?\\b(?:(?:/| per )(?:gpu|node))?");
}

static const Cell *label_at(const Table *table, gboolean across, guint index) {
    return across ? table_cell(table, 0, index) : table_cell(table, index, 0);
}

static gboolean are_models(const Table *table, gboolean across) {
    for (guint i = 1; i < (across ? table->columns : table->rows->len); i++)
        if (!find_in(label_at(table, across, i)->text, MODEL_SIZE))
            return FALSE;
    return TRUE;
}

static gboolean are_devices(const Table *table, gboolean across) {
    if (!across && text_is(heading_read(TOPIC_RUNS, table_cell(table, 0, 0)->text).name, "accelerator"))
        return TRUE;
    for (guint i = 1; i < (across ? table->columns : table->rows->len); i++)
        if (!devices_is_name(label_at(table, across, i)->text))
            return FALSE;
    return TRUE;
}

/* "8B Q4_K_M" is a size and a precision. */
static void add_run(const Matrix *matrix, Cell device, Cell model, Cell rate, const char *mode) {
    const char *quantised = find_in(model.text, "\\b(?:i?q[2-8]\\w*|f16|[bf][fp]16|(?:nv|mx)?fp[48]|int4|awq|gptq)\\b");
    Cell precision = model;
    precision.text = !quantised ? "" : g_ascii_strcasecmp(quantised, "f16") == 0 ? "fp16" : quantised;
    g_autofree char *name =
        g_strndup(model.text, quantised ? (gsize)(strstr(model.text, quantised) - model.text) : strlen(model.text));
    g_strchomp(g_strdelimit(name, "(", ' '));
    model.text = matrix->family && g_ascii_isdigit(*name) ? text_intern("%s %s", matrix->family, name) : name;
    g_autofree char *counted = g_strdelimit(g_strdup(device.text), "*", 'x');
    device.text = g_str_has_suffix(device.text, "*") ? device.text : counted;
    Cell cells[] = {device, model, precision, rate, {mode, rate.line, rate.column}};
    guint row = matrix->table->rows->len;
    for (guint i = 0; i < G_N_ELEMENTS(cells); i++)
        table_put(matrix->file, matrix->table, row, i, cells[i]);
}

static void unfold(const Matrix *matrix) {
    Table *table = matrix->table, folded = *table;
    g_autoptr(GPtrArray) rows = table->rows;
    table->rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    table->columns = 0;
    const char *headings[] = {"Accelerator", "Model", "Precision", matrix->rate, "Mode"};
    for (guint i = 0; i < G_N_ELEMENTS(headings); i++)
        table_put(matrix->file, table, 0, i, (Cell){headings[i], table_cell(&folded, 0, 0)->line, 1});
    const char *mode =
        words_find(table->caption, "generation generating inference decode decoding serving output") ? "serving" : "";
    for (guint row = 1; row < rows->len; row++) {
        for (guint column = 1; column < folded.columns; column++) {
            Cell down = *table_cell(&folded, row, 0), across = *table_cell(&folded, 0, column);
            if (cell_starts_with_number(table_cell(&folded, row, column)))
                add_run(matrix, matrix->models_across ? down : across, matrix->models_across ? across : down,
                        *table_cell(&folded, row, column), mode);
        }
    }
}

void matrix_unfold(TableFile *file) {
    for (guint i = 0; i < file->tables->len && !file->fault; i++) {
        Matrix matrix = {file, file->tables->pdata[i]};
        const Table *table = matrix.table;
        if (table->columns < 2 || table->rows->len < 2 || (gsize)table->columns * table->rows->len > MOST_CELLS)
            continue;
        matrix.rate = rate_in(table->caption);
        matrix.models_across = matrix.rate && are_models(table, TRUE);
        if (!matrix.rate || !(matrix.models_across || are_models(table, FALSE)) ||
            !are_devices(table, !matrix.models_across))
            continue;
        matrix.family = find_in(table->caption, "\\b(?:llama|qwen|mistral|mixtral|gemma)[- ]?[0-9](?:\\.[0-9])?\\b");
        unfold(&matrix);
    }
}
