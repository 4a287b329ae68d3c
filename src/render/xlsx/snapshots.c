/* The sheets that do not follow the inputs: pictures, series and findings. Each says so. */
#include "base/date.h"
#include "base/text.h"
#include "render/xlsx/sheets.h"

#include <string.h>

enum { PICTURE_PIXELS = 450, PICTURE_CHARACTERS = 105, DESCRIPTION_CHARACTERS = 1000, MOST_SERIES_ROWS = 200000 };
#define PICTURE_SCALE 0.5

void snapshots_flag(Sheet *sheet) {
    CellAddress cell = sheet_cell(sheet);
    sheet_verdict(sheet, STYLE_STATUS, "current", "IF(%s=0,\"current\",\"stale\")",
                  reference_to(checks_changed_cell(), sheet->name, ANCHOR_BOTH).text);
    Reference flag = reference_to(cell, sheet->name, ANCHOR_NONE);
    sheet_signal(sheet, cell, cell, SIGNAL_GOOD, "%s=\"current\"", flag.text);
    sheet_signal(sheet, cell, cell, SIGNAL_BAD, "%s=\"stale\"", flag.text);
}

static Sheet *begin_snapshot(Book *book, const char *name, const char *purpose) {
    Sheet *sheet = sheet_begin(book, name, purpose);
    if (!sheet)
        return NULL;
    snapshots_flag(sheet);
    sheet_text(sheet, STYLE_NOTE, " Pasted from the build: stale once any input is changed.");
    sheet_next_row(sheet);
    return sheet;
}

void snapshots_write_pictures(Book *book, const WorkbookPicture *pictures, guint count) {
    Sheet *sheet = count ? begin_snapshot(book, SHEET_CHARTS, "The PDF's charts, as pictures.") : NULL;
    if (!sheet)
        return;
    g_autofree lxw_row_t *breaks = g_new0(lxw_row_t, count);
    sheet_need_width(sheet, 1, PICTURE_CHARACTERS);
    sheet_next_row(sheet);
    for (guint i = 0; i < count; i++) {
        if (i)
            breaks[i - 1] = sheet->row;
        g_autofree char *description = package_text(pictures[i].description, DESCRIPTION_CHARACTERS);
        lxw_image_options options = {.x_scale = PICTURE_SCALE,
                                     .y_scale = PICTURE_SCALE,
                                     .object_position = LXW_OBJECT_MOVE_DONT_SIZE,
                                     .description = description};
        gsize length = 0;
        const guchar *png = g_bytes_get_data(pictures[i].png, &length);
        package_note(&book->package,
                     worksheet_insert_image_buffer_opt(sheet->worksheet, sheet->row, 0, png, length, &options));
        sheet_leave_room(sheet, PICTURE_PIXELS);
    }
    worksheet_set_h_pagebreaks(sheet->worksheet, breaks);
    worksheet_freeze_panes(sheet->worksheet, HEADING_ROW, 0);
    worksheet_repeat_rows(sheet->worksheet, 0, HEADING_ROW);
    sheet->printed_columns = 2;
}

/* NULL for a series of the briefing as a whole. */
static const Entity *series_owner(const Ledger *ledger, const Series *series) {
    const char *dot = strrchr(series->id, '.');
    g_autofree char *key = dot ? g_strndup(series->id, dot - series->id) : NULL;
    return key ? ledger_entity(ledger, key) : NULL;
}

static const char *series_title(const Ledger *ledger, const Series *series) {
    const Entity *owner = series_owner(ledger, series);
    return owner ? text_intern("%s: %s", entity_heading(owner), series->label) : series->label;
}

static void write_series(Sheet *sheet, const Series *series) {
    const Ledger *ledger = sheet->book->map->ledger;
    guint count = series->columns->len, rows = series_rows(series);
    g_autofree Heading *headings = g_new(Heading, count);
    g_autofree Magnitudes *magnitudes = g_new0(Magnitudes, count);
    for (guint c = 0; c < count; c++) {
        const SeriesColumn *column = &g_array_index(series->columns, SeriesColumn, c);
        const char *unit = unit_heading(column->unit, ledger->currency);
        headings[c] = (Heading){*unit ? text_intern("%s (%s)", column->label, unit) : column->label,
                                column->unit != UNIT_TEXT && column->unit != UNIT_DATE, 14};
        for (guint r = 0; r < rows; r++)
            magnitudes_add(&magnitudes[c], series_at(series, r, c));
    }
    g_autofree char *source = place_is_known(series->place) ? place_describe(series->place) : NULL;
    sheet_next_row(sheet);
    sheet_text(sheet, STYLE_SECTION, series_title(ledger, series));
    sheet_next_row(sheet);
    sheet_text(sheet, STYLE_NOTE, source ? text_intern("%s, from %s", series->id, source) : series->id);
    sheet_next_row(sheet);
    sheet_headings(sheet, headings, count);
    for (guint r = 0; r < rows; r++) {
        for (guint c = 0; c < count; c++) {
            Unit unit = g_array_index(series->columns, SeriesColumn, c).unit;
            Value value = series_at(series, r, c);
            if (unit == UNIT_DATE && value.kind == VALUE_NUMBER)
                value = value_text(date_iso((int)value.number));
            sheet_value(sheet, headings[c].numbers ? STYLE_NUMBER : STYLE_TEXT,
                        number_format(value, unit, ledger->currency, &magnitudes[c]), value);
        }
        sheet_next_row(sheet);
    }
}

/* Those of the briefing as a whole come first, and those read from files last. */
static GPtrArray *choose_series(const Ledger *ledger) {
    GPtrArray *chosen = g_ptr_array_new();
    for (int turn = 0; turn < 3; turn++)
        for (guint i = 0; i < ledger->series->len; i++) {
            Series *series = ledger->series->pdata[i];
            if (series_rows(series) && turn == (series->place.file ? 2 : series_owner(ledger, series) != NULL))
                g_ptr_array_add(chosen, series);
        }
    return chosen;
}

void snapshots_write_series(Book *book) {
    static const char purpose[] =
        "Further tables behind the PDF, and then series from the logs. Long ones are thinned, keeping peaks.";
    g_autoptr(GPtrArray) chosen = choose_series(book->map->ledger);
    Sheet *sheet = chosen->len ? begin_snapshot(book, SHEET_ANALYSES, purpose) : NULL;
    if (!sheet)
        return;
    guint left_out = 0;
    for (guint i = 0; i < chosen->len; i++) {
        if (sheet->row + series_rows(chosen->pdata[i]) > MOST_SERIES_ROWS)
            left_out++;
        else
            write_series(sheet, chosen->pdata[i]);
    }
    sheet_next_row(sheet);
    if (left_out)
        sheet_text(sheet, STYLE_NOTE, text_intern("There is no room for %u more. All are in briefing.json.", left_out));
    worksheet_freeze_panes(sheet->worksheet, HEADING_ROW, 0);
}

static void write_findings(Sheet *sheet) {
    static const Heading headings[] = {
        {"Severity", FALSE, 10}, {"About"}, {"Finding", FALSE, 90}, {"Source"}, {"Code"}};
    const Ledger *ledger = sheet->book->map->ledger;
    sheet_headings(sheet, headings, G_N_ELEMENTS(headings));
    for (guint i = 0; i < ledger->findings->len; i++) {
        const Finding *finding = ledger->findings->pdata[i];
        const Entity *subject = ledger_entity(ledger, finding->subject);
        sheet_text(sheet, STYLE_STRONG_TEXT, severity_name(finding->severity));
        sheet_text(sheet, STYLE_TEXT, subject ? entity_heading(subject) : finding->subject);
        sheet_text(sheet, STYLE_TEXT, finding->message);
        sheet_place(sheet, finding->place);
        sheet_text(sheet, STYLE_LIGHT_TEXT, finding->code);
        sheet_next_row(sheet);
    }
    sheet_signal_word(sheet, 0, severity_name(SEVERITY_ERROR), SIGNAL_BAD);
    sheet_signal_word(sheet, 0, severity_name(SEVERITY_WARNING), SIGNAL_WARNING);
    sheet_next_row(sheet);
}

void snapshots_write_findings(Book *book) {
    const Ledger *ledger = book->map->ledger;
    if (!ledger->findings->len && !sources_exist(ledger))
        return;
    Sheet *sheet =
        begin_snapshot(book, SHEET_FINDINGS, "What a reader should know about the figures, and the files behind them.");
    if (sheet && ledger->findings->len)
        write_findings(sheet);
    if (sheet && sources_exist(ledger))
        sources_write(sheet);
}
