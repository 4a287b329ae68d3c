/* The About sheet: how to use the workbook, its colours, and its sheets. */
#include "base/date.h"
#include "base/text.h"
#include "render/xlsx/sheets.h"

typedef struct {
    const char *term;
    const char *meaning;
    Style style;
} Entry;

static const Entry usage[] = {
    {"To try a change",
     "Type over a yellow cell on Inputs, or on Plan where there is one. Every result is a formula, so the workings, "
     "the charts on Summary and any "
     "recommendation follow. The column As built keeps the value to go back to.",
     STYLE_TEXT},
    {"To keep a change",
     "Put it in the briefing file and build again, or build with --set FIGURE=VALUE, using the figure id beside the "
     "input. The PDF then agrees with it.",
     STYLE_TEXT},
    {"To audit a figure",
     "Follow its formula back to Inputs, which gives each source. The command gpubrief explain FIGURE prints the same "
     "trail.",
     STYLE_TEXT},
    {"To follow the sums",
     "Read the sheets from left to right, and each from the top. To the right of a table, a figure's name and its "
     "formula are given in words.",
     STYLE_TEXT},
    {"What is fixed",
     "The lists of runs, offers and options, and any grey inputs, give the sheets their shape: build again to change "
     "them. The horizon can be shortened here, but a longer one needs a new build. Inputs is protected, with no "
     "password.",
     STYLE_TEXT},
    {"What is pasted",
     "Prose, findings, pictures and series are as of the build. A cell beside each turns from current to stale once "
     "any input differs from its value as built.",
     STYLE_TEXT},
    {"If nothing moves", "Leave Protected View in Excel. In LibreOffice, choose Data, Calculate, Recalculate Hard.",
     STYLE_TEXT},
};

static const Entry colours[] = {
    {"Input", "An input that you may change.", STYLE_INPUT},
    {"Fixed input", "An input that needs a new build.", STYLE_FIXED_INPUT},
    {"Link", "An input, brought into the workings by a formula. Change it on Inputs.", STYLE_LINKED_INPUT},
    {"Result", "A formula.", STYLE_NUMBER},
    {"Step", "A formula that is only a step on the way to a result; or a monthly balance, which has no total.",
     STYLE_LIGHT_NUMBER},
    {"n/a", "A figure that does not exist at these inputs, such as a payback that never comes. It is not 0.",
     STYLE_NUMBER},
    {NO_FIGURE, "A figure that does not apply, such as the rent of a purchase; or a month with nothing to pay.",
     STYLE_LIGHT_NUMBER},
};

static void write_section(Sheet *sheet, const char *title, const Entry *entries, guint count) {
    sheet_next_row(sheet);
    sheet_band(sheet, title, 2);
    sheet_next_row(sheet);
    for (guint i = 0; i < count; i++) {
        sheet_text(sheet, entries[i].style, entries[i].term);
        sheet_text(sheet, STYLE_TEXT, entries[i].meaning);
        sheet_next_row(sheet);
    }
}

static void write_contents(Sheet *sheet) {
    Book *book = sheet->book;
    write_section(sheet, "Sheets", NULL, 0);
    for (guint i = 0; book->sheets->pdata[i] != sheet; i++) {
        const Sheet *other = book->sheets->pdata[i];
        g_autofree char *target = g_strdup_printf("internal:'%s'!A1", other->name);
        package_note(&book->package, worksheet_write_url(sheet->worksheet, sheet->row, 0, target, NULL));
        sheet_text(sheet, STYLE_SHEET_LINK, other->name);
        sheet_text(sheet, STYLE_TEXT, other->purpose);
        sheet_next_row(sheet);
    }
}

void about_write(Book *book) {
    const Ledger *ledger = book->map->ledger;
    Sheet *sheet =
        sheet_begin(book, SHEET_ABOUT,
                    text_intern("Built by gpubrief %s, as of %s. Money is before income tax, and in %s unless it "
                                "is marked otherwise. There are no macros, and nothing is hidden.",
                                GPUBRIEF_VERSION, date_words(ledger->date), ledger->currency));
    if (!sheet)
        return;
    sheet_text(sheet, STYLE_NOTE, NOT_ADVICE);
    sheet_next_row(sheet);
    sheet_need_width(sheet, 1, 130);
    write_section(sheet, "How to use it", usage, G_N_ELEMENTS(usage));
    write_section(sheet, "Colours", colours, G_N_ELEMENTS(colours));
    write_contents(sheet);
}
