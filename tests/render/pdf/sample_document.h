/* A document under test, with what laying it out needs. All names and prices are made up. */
#pragma once

#include "render/pdf/layout/layout.h"
#include "support/support.h"

typedef struct {
    Problems *problems;
    Theme theme;
    Typesetter *typesetter;
    Document *document;
    GHashTable *drawings;
} SampleDocument;

SampleDocument *sample_document_new(void);
void sample_document_free(SampleDocument *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SampleDocument, sample_document_free)

Block *add_text(SampleDocument *sample, BlockKind kind, const char *text);
Block *add_heading(SampleDocument *sample, const char *title, int level);
/* A paragraph of so many short lines: "line 1", "line 2", ... */
Block *add_lines(SampleDocument *sample, guint count);
/* Headed "Offer", "Cost 1", "Cost 2", ..., with rows "Offer 1", "Offer 2", ... of figures. */
Block *add_table(SampleDocument *sample, guint rows, guint columns);
/* A chart whose drawing is a box with one label. */
Block *add_figure(SampleDocument *sample, double height);
/* Every kind of block: a fitted first page, then so many sections. */
void add_briefing(SampleDocument *sample, guint sections);
