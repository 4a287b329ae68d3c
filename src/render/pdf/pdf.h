/* Lays a document out on pages and writes it as a tagged PDF, with the same bytes each time. */
#pragma once

#include "document/document.h"
#include "render/chart/draw.h"

/* `drawings` maps each Chart to its Drawing. `attachment`, unless NULL, is carried as briefing.json. Returns NULL if
 * there are problems. */
GBytes *pdf_render(const Document *document, GHashTable *drawings, const Theme *theme, Typesetter *typesetter,
                   GBytes *attachment, Problems *problems);
