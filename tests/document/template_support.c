/* A small made-up ledger, and documents as plain text. */
#include "template_support.h"

#include "base/text.h"
#include "ledger/derive.h"

static Figure *input(Entity *entity, const char *column, Unit unit, double number, Basis basis) {
    Figure *figure = ledger_input(entity, column, unit, column, value_number(number), basis, (Validity){0});
    figure->place = place_line("logs/a.log", 12);
    return figure;
}

static Entity *add_run(Ledger *ledger, const char *id, const char *name, Entity *accelerator, double tflops) {
    Entity *run = ledger_add_entity(ledger, "run", id, name);
    entity_set_link(run, "accelerator", accelerator);
    input(run, "tflops", UNIT_TFLOPS, tflops, BASIS_MEASURED);
    derive(run, "mfu", "tflops / 1000");
    return run;
}

Ledger *sample_ledger(void) {
    Ledger *ledger = ledger_new("USD", 20000);
    kinds_declare(ledger->kinds, "kind accelerator | accelerator\nkind run | run\nkind offer | offer\n"
                                 "kind decision | decision\nkind note | note\n"
                                 "in run\nresult mfu | ratio | Model FLOPs utilisation\n"
                                 "in offer\nflow cash | money | Cash\n");
    ledger->last_month = 2;
    Entity *old = ledger_add_entity(ledger, "accelerator", "old", "Old chip");
    Entity *next = ledger_add_entity(ledger, "accelerator", "new", "New chip");
    Entity *slow = add_run(ledger, "slow", "Slow <b>{mfu}</b>", old, 300);
    input(add_run(ledger, "7b-fast", "Fast", next, 500), "step_time_s", UNIT_SECONDS, 5.626, BASIS_STATED);
    add_run(ledger, "wild", "Wild", next, 2000);
    findings_add(ledger->findings, "not-quoted", SEVERITY_NOTE, "offer.own", (Place){0}, "No support is quoted.");
    findings_add(ledger->findings, "impossible-throughput", SEVERITY_ERROR, "run.wild", (Place){0}, "Twice the peak.");

    Entity *offer = ledger_add_entity(ledger, "offer", "own", "Own");
    input(offer, "capex.server", UNIT_MONEY, 200000, BASIS_QUOTED);
    input(offer, "capex.network", UNIT_MONEY, 50000, BASIS_QUOTED);
    input(offer, "capex", UNIT_MONEY, 250000, BASIS_QUOTED);
    input(offer, "saving", UNIT_RATIO, -0.12, BASIS_STATED);
    derive_months(offer, "cash", 0, 2, "capex / 2");
    entity_set_link(ledger_add_entity(ledger, "decision", "", "Decision"), "best", offer);

    Series *trace = ledger_add_series(ledger, series_new(text_intern("%s.trace", slow->key), "Trace"));
    series_add_column(trace, "step", "Step", UNIT_COUNT);
    series_add_column(trace, "time_s", "Time", UNIT_SECONDS);
    series_add_row(trace, (Value[]){value_number(1), value_number(2.5)});
    series_add_row(trace, (Value[]){value_number(2), value_number(3)});
    return ledger;
}

static void append_prose(GString *text, const Prose *prose, const char *before) {
    g_autofree char *words = prose_text(prose);
    if (*words)
        g_string_append_printf(text, "%s%s", before, words);
}

static void append_table(GString *text, const Block *table) {
    for (guint i = 0; i < table->columns->len; i++) {
        const TableColumn *column = &g_array_index(table->columns, TableColumn, i);
        g_string_append_printf(text, "|%s%s", column->heading, column->unit ? text_intern(" (%s)", column->unit) : "");
    }
    for (guint i = 0; i < table->rows->len; i++) {
        const TableRow *row = table->rows->pdata[i];
        for (guint j = 0; j < row->cells->len; j++)
            append_prose(text, row->cells->pdata[j], j ? "|" : "\n|");
    }
}

char *document_as_text(const Document *document) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < document->blocks->len; i++) {
        const Block *block = document->blocks->pdata[i];
        g_string_append_printf(text, "%s%s%s", i ? "\n" : "", block->kind == BLOCK_HEADING ? "# " : "",
                               block->title ? block->title : "");
        append_prose(text, block->text, "");
        for (guint j = 0; j < block->items->len; j++)
            append_prose(text, block->items->pdata[j], "- ");
        for (guint j = 0; j < block->tiles->len; j++)
            g_string_append_printf(text, "[%s: %s]", g_array_index(block->tiles, Tile, j).label,
                                   g_array_index(block->tiles, Tile, j).value);
        append_table(text, block);
        append_prose(text, block->note, "\n");
        if (block->chart)
            g_string_append_printf(text, "chart %s: %s", block->chart->id, block->chart->title);
    }
    g_string_replace(text, "\u00a0", " ", 0);
    return g_string_free(text, FALSE);
}

Document *render_body(const Ledger *ledger, const char *body, const char *chart, Problems *problems) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *xml = g_strdup_printf("<template version=\"1\">\n%s</template>", body);
    TemplateChoice choice = {"own.xml", scratch_write(scratch, "own.xml", xml)};
    if (chart) {
        scratch_write(scratch, "mine/own.xml", chart);
        choice.charts_name = "mine";
        choice.charts_folder = scratch_path(scratch, "mine");
    }
    return template_render(&choice, ledger, problems);
}

const char *render_text(const Ledger *ledger, const char *body, const char *chart) {
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Document) document = render_body(ledger, body, chart, problems);
    g_autofree char *text = document ? document_as_text(document) : problems_describe(problems);
    return intern(text);
}

const char *render_sample(const char *body) {
    g_autoptr(Ledger) ledger = sample_ledger();
    return render_text(ledger, body, NULL);
}
