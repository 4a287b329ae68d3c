/* The workbook: the ledger as a live model. */
#pragma once

#include "document/document.h"
#include "ledger/ledger.h"
#include "render/chart/draw.h"

typedef struct WorkbookPlan WorkbookPlan;

/* Decides where everything goes, and sets each figure's `cell`. Quick: it runs even when no workbook is written. */
WorkbookPlan *workbook_plan(Ledger *ledger);
void workbook_plan_free(WorkbookPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WorkbookPlan, workbook_plan_free)

typedef struct {
    const char *description; /* alternative text */
    GBytes *png;
} WorkbookPicture;

/* Prose comes from `document`. The same bytes each time. It shapes no text and changes nothing that it is given, so it
 * may run beside the PDF. Returns NULL if there are problems. */
GBytes *workbook_render(const WorkbookPlan *plan, const Document *document, const Theme *theme,
                        const WorkbookPicture *pictures, guint picture_count, Problems *problems);
