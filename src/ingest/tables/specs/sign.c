#include "ingest/tables/specs/sign.h"

#include "base/text.h"

#include <string.h>

#define RATED "peak theoretical theory rated spec specs specification specifications datasheet"
#define MEASURED                                                                                                       \
    "measured achieved observed sustained benchmark benchmarks benchmarked utilization utilisation latency elapsed "   \
    "pid batch"

static const Field *field_at(const Grid *grid, guint index) {
    return &g_array_index(grid->fields, Field, index);
}

/* A row of a database or of results can hold a precision or "GPU" as a value: "dtype | bfloat16 | bfloat16". */
static gboolean is_row_of_values(const Grid *grid) {
    guint repeats = 0;
    for (guint i = 0; i < grid->fields->len && !grid->transposed; i++) {
        const Cell *cell = grid_cell(grid, grid->heading_line, field_at(grid, i)->position);
        TypedNumber number;
        if (number_parse(cell->text, DECIMAL_POINT, &number) != NUMBER_INVALID || strstr(cell->text, "://"))
            return TRUE;
        repeats += i && field_at(grid, i)->heading.key && field_at(grid, i)->text == field_at(grid, i - 1)->text &&
                   !cell->spanned;
    }
    return repeats && repeats + 1 == grid->score;
}

/* A sheet may mention a latency in one row of many, but its caption and its figures' own labels speak of ratings. */
static gboolean speaks_of_measuring(const Grid *grid) {
    const char *caption = grid_title(grid) ? grid_title(grid) : "";
    gboolean is_measured = strlen(caption) < 100 && words_find(caption, MEASURED);
    gboolean is_rated = words_find(caption, RATED) != NULL;
    for (guint i = 0; i < grid->fields->len; i++) {
        const Field *field = field_at(grid, i);
        is_measured |= words_find(field->text, MEASURED) != NULL;
        is_rated |= field->heading.key && !text_is(field->heading.name, "memory_gb") &&
                    words_find(field->text, RATED " tdp tbp tgp tensor dense sparse sparsity");
    }
    return is_measured && !is_rated;
}

/* A product brief spreads one card over several tables, each headed "Specification". */
static gboolean is_titled(const Grid *grid) {
    return grid->transposed && grid->file->dialect == DIALECT_NONE &&
           words_find(grid_cell(grid, grid->heading_line, grid->first_position)->text, "specification specifications");
}

/* A server's configuration has rows of memory too, but only a system's datasheet has one for that of its GPUs. */
static gboolean names_gpu_memory(const Grid *grid) {
    const Field *memory = grid_field(grid, "memory_gb");
    return grid->transposed && memory && words_find(memory->text, "gpu hbm vram");
}

gboolean spec_sign_is_in(const Grid *grid) {
    guint sizes = grid_count_fields(grid, SPEC_SIZES), peaks = grid_count_fields(grid, GRID_PEAKS);
    if (!sizes && !peaks)
        return FALSE;
    if (grid->options && text_is(grid->options->as, "spec-sheet"))
        return !is_row_of_values(grid);
    guint kinds = !!grid_field(grid, "memory_gb") + !!grid_field(grid, "memory_bw_gb_s") + !!grid_field(grid, "tdp_w");
    gboolean has_figures = peaks || kinds > 1 || (sizes > 1 && names_gpu_memory(grid)) || is_titled(grid) ||
                           (grid->transposed && grid->table->is_completion);
    return has_figures && !is_row_of_values(grid) && !speaks_of_measuring(grid);
}
