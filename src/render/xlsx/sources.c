/* The Sources sheet: the files that were read or skipped, and the catalog's citations. */
#include "render/xlsx/sheets.h"

#include <string.h>

enum { LONGEST_CITATION_IN_A_ROW = 60 };

gboolean sources_lists(const Figure *input) {
    return !input->place.file && input->place.citation && strlen(input->place.citation) > LONGEST_CITATION_IN_A_ROW;
}

static void write_citations(Sheet *sheet, const Ledger *ledger) {
    const Figure *last = NULL;
    for (guint i = 0; i < ledger->figures->len; i++) {
        const Figure *figure = ledger->figures->pdata[i];
        if (!sources_lists(figure) ||
            (last && last->entity == figure->entity && last->place.citation == figure->place.citation))
            continue;
        last = figure;
        sheet_text(sheet, STYLE_TEXT, figure->entity->name);
        sheet_text(sheet, STYLE_TEXT, "catalog");
        sheet_place(sheet, figure->place);
        sheet_next_row(sheet);
    }
}

static void write_files(Sheet *sheet, const Kind *kind, const char *status) {
    for (guint i = 0; kind && i < kind->entities->len; i++) {
        const Entity *file = kind->entities->pdata[i];
        const char *reason = entity_text(file, "reason");
        sheet_text(sheet, STYLE_TEXT, entity_text(file, "path"));
        sheet_text(sheet, STYLE_TEXT, status);
        sheet_text(sheet, STYLE_TEXT, reason ? reason : entity_text(file, "format"));
        sheet_text(sheet, STYLE_LIGHT_TEXT, entity_text(file, "sha256"));
        sheet_next_row(sheet);
    }
}

void sources_write(Book *book) {
    static const Heading headings[] = {{"File or catalog entry", FALSE, 30},
                                       {"Used", FALSE, 8},
                                       {"Format, citation, or why it was skipped", FALSE, 32},
                                       {"SHA-256", FALSE, 68}};
    const Kind *read = ledger_kind(book->map->ledger, "file"), *skipped = ledger_kind(book->map->ledger, "skipped");
    if (!(read && read->entities->len) && !(skipped && skipped->entities->len))
        return;
    Sheet *sheet = sheet_begin_table(
        book, SHEET_SOURCES, "The files behind the inputs. A file with the same SHA-256 is the one that was read.",
        headings, G_N_ELEMENTS(headings));
    if (!sheet)
        return;
    write_files(sheet, read, "read");
    write_files(sheet, skipped, "skipped");
    write_citations(sheet, book->map->ledger);
    sheet_end_table(sheet, 0);
}
