/* The Summary sheet: its state, the main results and the document's conclusions. */
#include "render/xlsx/summary.h"

#include "base/date.h"
#include "base/text.h"

enum { NAME_WIDTH = 54, FIGURE_WIDTH = 13, PROSE_CHARACTERS = 165, MOST_PARAGRAPHS = 8 };

static const SummaryTable tables[] = {
    {"accept", "Acceptance", "at_least at_most actual verdict"},
    {"workload", "Workloads", "tokens samples best_cost best_days stay_cost upgrade_cost saving  verdict"},
    {"run", "Runs", "gpus step_time_s tokens_per_s_per_gpu samples_per_s tflops_per_gpu mfu mbu",
     "mfu tokens_per_s_per_gpu"},
    {"offer", "Offers", "cost_per_gpu_hour gpus_per_unit cost_per_unit_month capital_per_month running_per_month",
     "cost_per_gpu_hour"},
    {"used_month", "Use by month", "gpu_hours mean_gpus busy_share waiting_hours"},
    {"service", "Serving costs", "cost_per_mtok cost"},
    {"collective", "Interconnect", "gpus peak_busbw_gb_s avg_busbw_gb_s link_share"},
    {"compare", "Comparisons", "speedup price_ratio break_even_speedup saving fair_price payback_months"},
    {"claim", "Claims", "value actual verdict"},
};

static void write_title(Sheet *sheet) {
    const Document *document = sheet->book->document;
    g_autoptr(GString) particulars = g_string_new(date_words(sheet->book->map->ledger->date));
    if (document->organisation)
        g_string_append_printf(particulars, "  ·  %s", document->organisation);
    if (document->confidentiality)
        g_string_append_printf(particulars, "  ·  %s", document->confidentiality);
    g_string_append(particulars, "  ·  Every figure here is live: change the yellow cells on Inputs.");
    sheet_text(sheet, STYLE_TITLE, document->title);
    sheet_next_row(sheet);
    sheet_text(sheet, STYLE_NOTE, particulars->str);
    sheet_next_row(sheet);
}

/* Reads `fine` while the cell `counter` is 0, and else its number followed by `otherwise`. */
static void write_state(Sheet *sheet, const char *label, CellAddress counter, guint count, const char *fine,
                        const char *otherwise, Signal signal) {
    Reference number = reference_to(counter, sheet->name, ANCHOR_BOTH);
    sheet_text(sheet, STYLE_TEXT, label);
    CellAddress cell = sheet_cell(sheet);
    sheet_merge(sheet, 3, STYLE_STATUS);
    sheet_verdict(sheet, STYLE_STATUS, count ? text_intern("%u %s", count, otherwise) : fine,
                  "IF(%s=0,\"%s\",%s&\" %s\")", number.text, fine, number.text, otherwise);
    Reference state = reference_to(cell, sheet->name, ANCHOR_BOTH);
    sheet_signal(sheet, cell, cell, SIGNAL_GOOD, "%s=\"%s\"", state.text, fine);
    sheet_signal(sheet, cell, cell, signal, "%s<>\"%s\"", state.text, fine);
    sheet_next_row(sheet);
}

static void write_findings(Sheet *sheet) {
    const Findings *findings = sheet->book->map->ledger->findings;
    guint serious = 0;
    for (guint i = 0; i < findings->len; i++)
        serious += ((Finding *)findings->pdata[i])->severity != SEVERITY_NOTE;
    if (!serious)
        return;
    sheet_text(sheet, STYLE_TEXT, "Errors and warnings at the build");
    sheet_text(sheet, STYLE_STATUS, text_intern("%u: see Findings", serious));
    sheet_next_row(sheet);
}

static void write_plan(Sheet *sheet) {
    static const char *const columns[] = {
        "within_limits", "order_value", "due_at_signing", "sale_proceeds", "present_cost",
        "baseline_cost", "saving",      "saving_share",   "total_cash",    "cost_per_useful_gpu_hour",
        "utilisation",   "coverage",    "peak_kw"};
    static const SummaryTable years = {"plan_year", "The plan by fiscal year",
                                       "fiscal_year purchases commitments burst_cash cash budget budget_room"};
    static const SummaryTable orders = {"supply", "What is ordered", "now_units order_value later_units capex"};
    const CellMap *map = sheet->book->map;
    const Entity *plan = ledger_entity(map->ledger, "plan");
    if (!plan)
        return;
    summary_section(sheet, "The plan, whose orders are on the sheet " SHEET_PLAN);
    for (guint i = 0; i < G_N_ELEMENTS(columns); i++)
        summary_figure(sheet, entity_figure(plan, columns[i]));
    summary_table(sheet, &orders);
    summary_table(sheet, &years);
}

static void write_tables(Sheet *sheet) {
    lxw_chart *charts[2] = {NULL};
    guint count = 0;
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
        SummaryTable table = tables[i];
        if (count == G_N_ELEMENTS(charts))
            table.charted = NULL;
        lxw_chart *chart = summary_table(sheet, &table);
        if (chart)
            charts[count++] = chart;
    }
    summary_charts(sheet, charts[0], charts[1]);
}

/* The conclusions that the document opens with. */
static GPtrArray *lead_prose(const Document *document) {
    GPtrArray *paragraphs = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < document->blocks->len && paragraphs->len < MOST_PARAGRAPHS; i++) {
        const Block *block = document->blocks->pdata[i];
        if (block->kind == BLOCK_PAGE_BREAK)
            break;
        if (block->kind != BLOCK_LEAD && block->kind != BLOCK_LIST && block->kind != BLOCK_CALLOUT)
            continue;
        if (block->text && block->text->len)
            g_ptr_array_add(paragraphs, prose_text(block->text));
        for (guint item = 0; item < block->items->len && paragraphs->len < MOST_PARAGRAPHS; item++)
            g_ptr_array_add(paragraphs, prose_text(block->items->pdata[item]));
    }
    return paragraphs;
}

static void write_prose(Sheet *sheet) {
    g_autoptr(GPtrArray) paragraphs = lead_prose(sheet->book->document);
    if (!paragraphs->len)
        return;
    summary_section(sheet, "What the PDF says");
    sheet_text(sheet, STYLE_LIGHT_TEXT, "Pasted from the build, and now");
    snapshots_flag(sheet);
    sheet_next_row(sheet);
    for (guint i = 0; i < paragraphs->len; i++) {
        sheet_need_lines(sheet, sheet_count_lines(paragraphs->pdata[i], PROSE_CHARACTERS));
        sheet_merge(sheet, SUMMARY_COLUMNS, STYLE_PROSE);
        sheet_text(sheet, STYLE_PROSE, paragraphs->pdata[i]);
        sheet_next_row(sheet);
    }
}

void summary_write(Sheet *sheet) {
    for (guint column = 0; column < SUMMARY_COLUMNS; column++)
        sheet_need_width(sheet, column, column ? FIGURE_WIDTH : NAME_WIDTH);
    sheet->fixed_widths = sheet->portrait = TRUE;
    sheet->printed_columns = SUMMARY_COLUMNS;
    write_title(sheet);
    sheet_text(sheet, STYLE_NOTE, NOT_ADVICE);
    sheet_next_row(sheet);
    sheet_next_row(sheet);
    write_state(sheet, "Checks", checks_failed_cell(), sheet->book->failed_checks, "All pass, so the sums hold",
                "failing: see Checks", SIGNAL_BAD);
    sheet->formulas.count = 0; /* a check on the cell that reports the checks would be a circle */
    write_state(sheet, "Inputs", checks_changed_cell(), 0, "As built, so this agrees with the PDF",
                "changed, so this differs from the PDF", SIGNAL_WARNING);
    write_findings(sheet);
    write_plan(sheet);
    summary_spend(sheet);
    if (!summary_decision(sheet) && !summary_sizing(sheet) && !ledger_entity(sheet->book->map->ledger, "plan"))
        write_tables(sheet);
    write_prose(sheet);
}
