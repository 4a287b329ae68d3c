/* The sources: the files that were read or skipped, and the catalog's citations. */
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
        sheet_text(sheet, STYLE_TEXT, "catalog");
        sheet_text(sheet, STYLE_TEXT, figure->entity->name);
        sheet_place(sheet, figure->place);
        sheet_next_row(sheet);
    }
}

static void write_files(Sheet *sheet, const Kind *kind, const char *status) {
    for (guint i = 0; kind && i < kind->entities->len; i++) {
        const Entity *file = kind->entities->pdata[i];
        const char *reason = entity_text(file, "reason");
        sheet_text(sheet, STYLE_TEXT, status);
        sheet_text(sheet, STYLE_TEXT, entity_text(file, "path"));
        sheet_text(sheet, STYLE_TEXT, reason ? reason : entity_text(file, "format"));
        sheet_text(sheet, STYLE_LIGHT_TEXT, entity_text(file, "sha256"));
        sheet_next_row(sheet);
    }
}

gboolean sources_exist(const Ledger *ledger) {
    const Kind *read = ledger_kind(ledger, "file"), *skipped = ledger_kind(ledger, "skipped");
    return (read && read->entities->len) || (skipped && skipped->entities->len);
}

void sources_write(Sheet *sheet) {
    static const Heading headings[] = {{"Source", FALSE, 10},
                                       {"File or catalog entry", FALSE, 30},
                                       {"Format, citation, or why it was skipped", FALSE, 60},
                                       {"SHA-256 of the file that was read", FALSE, 68}};
    const Ledger *ledger = sheet->book->map->ledger;
    sheet_headings(sheet, headings, G_N_ELEMENTS(headings));
    write_files(sheet, ledger_kind(ledger, "file"), "read");
    write_files(sheet, ledger_kind(ledger, "skipped"), "skipped");
    write_citations(sheet, ledger);
}
