/* The workbook: the ledger as a live model. */
#pragma once

#include "document/document.h"
#include "render/theme.h"
#include "render/xlsx/cell_map.h"

typedef struct {
    const char *description; /* alternative text */
    GBytes *png;
} WorkbookPicture;

/* Prose comes from `document`. The same bytes each time. It shapes no text and changes nothing that it is given, so it
 * may run beside the PDF. Returns NULL if there are problems. */
GBytes *workbook_render(const CellMap *map, const Document *document, const Theme *theme,
                        const WorkbookPicture *pictures, guint picture_count, Problems *problems);
