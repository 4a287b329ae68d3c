/* What the template vocabulary writes. */
#include "template_support.h"

#define expect_writes(body, want) cr_expect_str_eq(render_sample(body), want, "got:\n%s", render_sample(body))

Test(template_language, paths_follow_links_and_ids) {
    expect_writes(
        "<p>{run.7b-fast.accelerator.name}; {decision.best}; {offer.own.capex.server}; {offer.own.cash.2}</p>",
        "New chip; Own; $200k; $125k");
    expect_writes("<p from='run.slow'>{tflops.basis}, {tflops.place}, {mfu.label}, {mfu.formula}, {mfu.sources}</p>",
                  "measured, logs/a.log:12, Model FLOPs utilisation, tflops / 1000, 300 TFLOPS");
    expect_writes("<p>{accelerator.new.all.run} ({accelerator.new.all.run.count})</p>", "Fast and Wild (2)");
    expect_writes("<p>{offer.own.capex.lines.line}; {offer.own.by_month.month}; {run.slow.trace.time_s}</p>",
                  "server and network; 0, 1 and 2; 2.5 s and 3 s");
}

Test(template_language, formats) {
    expect_writes("<p from='run.7b-fast.step_time_s'>{it} {it|short} {it|exact} {it|whole} {it|signed}</p>",
                  "5.63 s 5.63 5.626 6 s +5.63 s");
    expect_writes("<p>{all.run.count|words|capital} {{runs}}</p>", "Three {runs}");
}

Test(template_language, exact_units_cents_and_citations) {
    expect_writes("<p>{run.7b-fast.step_time_s|exact|unit}; {offer.own.saving|cents}; {offer.own.capex|cents}</p>",
                  "5.626 s; −12.00%; $250,000.00");
    expect_writes("<p>{run.7b-fast.step_time_s|cents|unit}</p>", "5.63 s");
    expect_writes("<p>{cite('b.yaml:9 a.log:7 b.yaml:3 b.yaml:9'.words)}</p>", "b.yaml, lines 3 and 9; a.log:7");
}

Test(template_language, wording_follows_number_and_sign) {
    expect_writes("<p from='offer.own'>costs {saving|abs} {sign(saving, 'less', 'more', 'the same')}</p>",
                  "costs 12% more");
    expect_writes("<p>{plural(all.offer, 'offer', 'offers')}, {plural(all.run, 'run', 'runs')}</p>", "offer, runs");
    expect_writes("<p>{list(all.run.mfu, 1)}; {all.run.accelerator}</p>", "30% and 2 more; Old chip and New chip");
}

Test(template_language, a_users_text_is_printed_as_typed) {
    expect_writes("<p>{run.slow.name}</p>", "Slow <b>{mfu}</b>");
}

Test(template_language, bindings_filter_order_and_limit) {
    expect_writes("<p kind='run' where='not has_error' order='-mfu'>{id}</p>", "7b-fast\nslow");
    expect_writes("<p kind='run' order='-step_time_s, -mfu'>{id}</p>", "7b-fast\nwild\nslow");
    expect_writes("<p kind='run' order='-mfu' distinct='accelerator'>{id}</p>", "wild\nslow");
    expect_writes("<let name='top' kind='run' order='-mfu' limit='1'/><p>{top.first.name}; {top.more}; {top}</p>",
                  "Wild; 2; Wild and 2 more");
    expect_writes("<p kind='run' limit='1' per='accelerator'>{id}</p>", "slow\n7b-fast");
    expect_writes("<p>{most(all.run[mfu below 100%], mfu)}</p>", "Fast");
}

Test(template_language, conditions) {
    expect_writes("<each kind='run'><if test='mfu > 1'><p>a</p></if><else test='step_time_s and mfu >= 50%'><p>b</p>"
                  "</else><else><p>c</p></else></each>",
                  "c\nb\na");
    expect_writes("<p kind='run' where=\"step_time_s != 1 and (id in 'slow wild' or step_time_s > 9)\">{id}</p>",
                  "slow\nwild");
}

Test(template_language, what_lacks_a_figure_is_left_out) {
    expect_writes("<p from='run.slow'>One. <s>It took <b>{step_time_s}</b>.</s> Two<s> in {step_time_s}</s> .</p>",
                  "One. Two.");
    expect_writes("<section title='Empty'><p>It took {run.slow.step_time_s}.</p><list><item>{run.slow.step_time_s}"
                  "</item></list></section><section title='Full'><p>Here.</p></section>",
                  "# Full\nHere.");
    expect_writes("<tiles><tile kind='run' label='{id}'>{step_time_s}</tile></tiles>", "[7b-fast: 5.63 s]");
}

Test(template_language, once_waits_until_it_has_something) {
    expect_writes("<each kind='run'><once name='a'><p>{step_time_s}</p></once><once name='a'><p test='has_error'>b</p>"
                  "</once></each>",
                  "5.63 s");
}

Test(template_language, tables_drop_empty_columns_and_own_up_to_limits) {
    expect_writes("<table kind='run' limit='2'><column heading='Run' value='id'/><column heading='MFU' value='mfu'/>"
                  "<column heading='Step' value='step_time_s'/><column heading='Cost' value='capex'/>"
                  "<column heading='Basis' value='tflops.basis' varied='yes'/></table>",
                  "|Run|MFU|Step (s)\n|slow|30%|–\n|7b-fast|50%|5.63\nShows 2 of 3; the workbook has them all.");
    expect_writes("<table kind='run'><column value='name'/><column value='capex'/></table>", "");
}

Test(template_language, tables_across) {
    expect_writes(
        "<table kind='run' across='yes' limit='2' order='-mfu'><column value='name'/>"
        "<column heading='Speed' value='tflops'/><column heading='Step' value='step_time_s'>untimed</column>"
        "</table>",
        "||Wild|Fast\n|Speed, TFLOPS|2,000|500\n|Step, s|untimed|5.63\nShows 2 of 3; the workbook has them all.");
}

Test(template_language, findings_inputs_and_formulas_are_rows) {
    expect_writes("<p kind='finding'>{severity} {code} {subject}: {message}</p>",
                  "error impossible-throughput Wild: Twice the peak.\nnote not-quoted Own: No support is quoted.");
    expect_writes("<p kind='formula'>{column} = {formula}</p>", "mfu = tflops / 1000\ncash = capex / 2");
    expect_writes("<p>{run.7b-fast.all.input.id}</p>", "run.7b-fast.tflops and run.7b-fast.step_time_s");
}

Test(template_language, charts_take_units_and_colours_from_the_ledger) {
    g_autoptr(Ledger) ledger = sample_ledger();
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Document) document = render_body(
        ledger, "<chart name='own' suffix='../A b'/><chart name='own' suffix='../A b'/>",
        "<chart version='1' type='bars'><title>{run.slow.step_time_s}</title><title>Second</title><series><point "
        "kind='run' order='-mfu' limit='2' label='{name}' y='mfu' colour='accelerator' flagged='has_error'/></series>"
        "</chart>",
        problems);
    cr_assert_not_null(document);
    g_autofree char *text = document_as_text(document);
    cr_expect_str_eq(text, "chart own-a-b: Second\nchart own-a-b-2: Second");
    const Chart *chart = ((Block *)document->blocks->pdata[0])->chart;
    const ChartPoint *points = (ChartPoint *)((ChartSeries *)chart->series->pdata[0])->points->data;
    cr_expect(chart->y.unit == UNIT_RATIO && points[0].y == 2 && points[0].flagged && !points[1].flagged);
    cr_expect_eq(points[1].colour, 1);
    cr_expect_str_eq(chart->note, "Shows 2 of 3; the workbook has them all.");
}

Test(template_language, a_chart_with_too_few_points_is_left_out) {
    g_autoptr(Ledger) ledger = sample_ledger();
    cr_expect_str_eq(render_text(ledger, "<own-charts/>",
                                 "<chart version='1' type='bars' fewest='2'><title>T</title><series>"
                                 "<point kind='run' y='step_time_s'/></series></chart>"),
                     "");
}

static const char *with_note(const char *section, const char *text) {
    g_autoptr(Ledger) ledger = sample_ledger();
    Entity *note = ledger_add_entity(ledger, "note", "1", "Note");
    note->place = place_line("briefing.yaml", 7);
    entity_set_text(note, "section", section);
    entity_set_text(note, "text", text);
    return render_text(ledger, "<section id='speed' title='Speed' test='run.slow.step_time_s'><p>No.</p></section>",
                       NULL);
}

Test(template_language, authors_notes) {
    cr_expect_str_eq(with_note("speed", "We saw {run.slow.mfu} <i>{here}</i> %s.\n\n{offer.own.capex|exact}"),
                     "# Speed\nWe saw 30% <i>{here}</i> %s.\n$250,000");
    expect_contains(with_note("sped", "Hello."), "briefing.yaml:7");
    expect_contains(with_note("sped", "Hello."), "'speed'");
    expect_contains(with_note("speed", "{run.slow.mfus}"), "Did you mean run.slow.mfu");
}
