/* References are anchored so that one formula can be filled down a column or across a row. */
#include "render/xlsx/reference.h"

#include "ledger/spreadsheet.h"

/* The cell being written. */
typedef struct {
    const CellMap *map;
    const Figure *figure;
    CellAddress cell;
} Viewpoint;

static Anchor anchor_for(const Viewpoint *view, const Figure *target) {
    const Figure *figure = view->figure;
    if (figure->row && target->row)
        return target->entity == figure->entity ? ANCHOR_NONE : ANCHOR_ROW;
    return figure->row || !*target->entity->id ? ANCHOR_BOTH : ANCHOR_NONE;
}

static void name_figure(GString *out, const Figure *figure, void *data) {
    const Viewpoint *view = data;
    CellAddress cell = view->map->working_cells[figure->index];
    if (cell.sheet != view->cell.sheet || (!figure->row && figure->entity != view->figure->entity))
        cell = view->map->homes[figure->index];
    reference_append(out, cell, view->cell.sheet, anchor_for(view, figure));
}

static gboolean are_neighbours(const CellAddress *cells, Figure *const *figures, guint count) {
    CellAddress first = cells[figures[0]->index];
    gboolean across = count > 1 && cells[figures[1]->index].row == first.row;
    for (guint i = 0; i < count; i++) {
        CellAddress cell = cells[figures[i]->index];
        if (!cell.sheet || cell.sheet != first.sheet || cell.row != first.row + (across ? 0 : i) ||
            cell.column != first.column + (across ? i : 0))
            return FALSE;
    }
    return TRUE;
}

static gboolean name_range(GString *out, Figure *const *figures, guint count, void *data) {
    const Viewpoint *view = data;
    const CellAddress *cells = view->map->working_cells;
    if (count && !are_neighbours(cells, figures, count))
        cells = view->map->homes;
    if (!count || !are_neighbours(cells, figures, count))
        return FALSE;
    const Figure *last = figures[count - 1];
    Anchor anchor = last->row && last->entity == view->figure->entity ? ANCHOR_COLUMN : ANCHOR_BOTH;
    if (last->row && last->row != figures[0]->row)
        anchor = ANCHOR_ROW;
    reference_append_span(out, cells[figures[0]->index], cells[last->index], view->cell.sheet, anchor);
    return TRUE;
}

static void name_ids(GString *out, const Entity *first, guint count, void *data) {
    const Viewpoint *view = data;
    const Workings *workings = cell_map_workings(view->map, first->kind);
    CellAddress cell = workings_cell(workings, workings->ids, first->index);
    if (count == 1 && first == view->figure->entity && !view->figure->row)
        reference_append(out, cell, view->cell.sheet, ANCHOR_NONE);
    else
        reference_append_span(out, cell, workings_cell(workings, cell, count - 1), view->cell.sheet, ANCHOR_BOTH);
}

void reference_formula(GString *out, const CellMap *map, Analysis *analysis, const Figure *figure) {
    Viewpoint view = {map, figure, map->working_cells[figure->index]};
    if (figure->formula)
        spreadsheet_formula(out, figure, analysis, &(CellNames){name_figure, name_range, name_ids, &view});
    else
        g_string_append(out, cell_map_name(map, figure).text);
}
