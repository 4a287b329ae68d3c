/* Lays a document out on pages and writes it as a tagged PDF, with the same bytes each time. */
#pragma once

#include "document/document.h"
#include "render/chart/draw.h"

/* Chart blocks must have their drawings. `attachment`, unless NULL, is carried as briefing.json. Returns NULL if there
 * are problems. */
GBytes *pdf_render(const Document *document, const Theme *theme, Typesetter *typesetter, GBytes *attachment,
                   Problems *problems);
