/* Each mistake in a template gets its place and a remedy. */
#include "template_support.h"

#include "base/text.h"

Test(template_mistakes, are_found_in_branches_not_taken) {
    const char *const cases[][2] = {
        {"<tabel kind='run'/>", "'table'"},
        {"<table kind='run' limt='3'/>", "'limit'"},
        {"<table kind='runs'/>", "'run'"},
        {"<p>{all.ofer.count}</p>", "'offer'"},
        {"<p kind='run'>{step_tme_s}</p>", "'step_time_s'"},
        {"<p>{run.slwo.mfu}</p>", "'slow'"},
        {"<p>{run.slow.mfu|shrt}</p>", "'short'"},
        {"<p>{plurl(1, 'a', 'b')}</p>", "'plural'"},
        {"<p>{run.slow.mfu * 2}</p>", "cannot be read"},
        {"<p>{run.slow.mfu</p>", "'}' is missing"},
        {"<callout tone='god'/>", "'good'"},
        {"<else/>", "straight after"},
        {"<each/>", "'kind' and 'from'"},
        {"<include name='../x'/>", "letters, digits"},
        {"<chart name='nothing-like-it'/>", "no chart definition"},
        {"loose words", "Text cannot stand here"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *said = render_sample(text_intern("<if test='1 = 2'>\n%s\n</if>", cases[i][0]));
        expect_contains(said, "own.xml:3");
        expect_contains(said, cases[i][1]);
    }
}

Test(template_mistakes, in_a_chart_definition) {
    g_autoptr(Ledger) ledger = sample_ledger();
    const char *said = render_text(ledger, "", "<chart version='1'\ntype='bars'>\n<seris/></chart>");
    expect_contains(said, "mine/own.xml:3");
    expect_contains(said, "'series'");
    expect_contains(render_text(ledger, "", "<chart version='2' type='bars'/>"), "newer gpubrief");
    expect_contains(render_text(ledger, "", "<chart type='bars'/>"), "version=\"1\"");
}

Test(template_mistakes, includes_that_go_round_or_nowhere) {
    expect_contains(render_sample("<define name='a'><include name='b'/></define><define name='b'><include name='a'/>"
                                  "</define><include name='a'/>"),
                    "includes itself");
    expect_contains(render_sample("<define name='mine'/><include name='mien'/>"), "'mine'");
    expect_contains(render_sample("<define name='idle'/>"), "Nothing includes 'idle'");
}

Test(template_mistakes, output_and_nesting_are_limited) {
    g_autoptr(GString) repeats = g_string_new("<p>x</p>");
    g_autoptr(GString) brackets = g_string_new("1");
    for (int i = 0; i < 100; i++) {
        g_string_append(g_string_prepend(brackets, "("), ")");
        g_string_append(g_string_prepend(repeats, "<each kind='run'>"), "</each>");
        if (i == 30)
            expect_contains(render_sample(repeats->str), "makes too much");
    }
    expect_contains(render_sample(repeats->str), "nested more than 64");
    expect_contains(render_sample(text_intern("<p>{%s}</p>", brackets->str)), "nested too deeply");
}

/* Each turn through the accelerator doubles the list: 8,192 runs by 1,000 keys. */
Test(template_mistakes, a_list_too_large_to_sort_is_refused_and_not_left_unsorted) {
    g_autoptr(GString) body = g_string_new("<p limit='1' from='accelerator.new.all.run");
    for (int i = 0; i < 12; i++)
        g_string_append(body, ".accelerator.all.run");
    g_string_append(body, "' order='-mfu");
    for (int i = 1; i < 1000; i++)
        g_string_append(body, ", id");
    g_string_append(body, "'>{id}</p>");
    expect_contains(render_sample(body->str), "makes too much");
}
