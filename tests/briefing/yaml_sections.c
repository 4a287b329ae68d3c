/* briefing.yaml as people type and save it. */
#include "base/text.h"
#include "loading.h"

#define RENTAL "id: a, kind: on-demand, accelerator: h100-sxm, per: gpu-hour"

Test(briefing_file, facts_have_their_value_basis_and_place) {
    g_autoptr(Loaded) loaded = LOAD("title: First quarter\n"
                                    "request: {cost_centre: 0441, approvers: [CFO, Facilities]}\n"
                                    "offers:\n"
                                    "  - id: own\n"
                                    "    kind: buy\n"
                                    "    accelerator: NVIDIA H100 SXM5\n"
                                    "    capex: {server: $190k, Spare parts: '1,500', freight: included}\n"
                                    "    resale:\n"
                                    "workloads: [{id: w, tokens: 14.8T, offers: OWN}]\n"
                                    "claims: [{id: c, figure: offer.own.capex, value: $162k}]\n");
    cr_expect_str_eq(text_of(loaded, "request", "cost_centre"), "0441");
    const Fact *server = record_fact(entry(loaded, "offer.own"), "capex.server");
    cr_expect(server->value.number == 190000 && server->basis == BASIS_QUOTED);
    cr_expect(server->place.line == 7 && server->place.column == 21);
    cr_expect_eq(number_of(loaded, "offer.own", "capex.spare-parts"), 1500);
    cr_expect(record_fact(entry(loaded, "offer.own"), "capex.freight")->included);
    cr_expect_null(record_fact(entry(loaded, "offer.own"), "resale"));
    cr_expect_str_eq(text_of(loaded, "offer.own", "accelerator"), "h100-sxm");
    cr_expect_eq(record_fact(entry(loaded, "accelerator.h100-sxm"), "tdp_w")->basis, BASIS_CATALOG);
    cr_expect_eq(number_of(loaded, "workload.w", "tokens"), 14.8e12);
    cr_expect_eq(record_fact(entry(loaded, "workload.w"), "tokens")->basis, BASIS_STATED);
    cr_expect_str_eq(text_of(loaded, "workload.w", "offers"), "own");
    cr_expect_eq(record_fact(entry(loaded, "claim.c"), "value")->last_digit, 1000);
}

Test(briefing_file, a_comma_in_a_flow_map_never_cuts_a_number) {
    static const struct {
        const char *typed;
        double price;
    } cases[] = {{"1,790", 1790}, {"$1,250,000.50", 1250000.5}, {"2,35", 2.35}, {"1.790,50 €", 1790.5}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Loaded) loaded = LOAD(text_intern("offers: [{price: %s, " RENTAL "}]", cases[i].typed));
        cr_expect_eq(number_of(loaded, "offer.a", "price"), cases[i].price, "%s", cases[i].typed);
    }
    g_autoptr(Loaded) spaced = LOAD("offers: [{" RENTAL ", price: 2, setup: {racks: 1, 790}}]");
    expect_contains(spaced->errors, "'790' has no value");
}

Test(briefing_file, decimal_commas_are_judged_per_file) {
    g_autoptr(Loaded) commas = LOAD("assumptions:\n  pue: 1,35\nruns:\n  - id: r\n    step_time_s: 5,626\n"
                                    "scenarios:\n  - id: s\n    run.r.step_time_s: 6,125\n");
    cr_expect_eq(number_of(commas, "run.r", "step_time_s"), 5.626);
    cr_expect_str_eq(text_of(commas, "scenario.s", "set.run.r.step_time_s"), "6.125");
    g_autoptr(Loaded) stray = LOAD("assumptions:\n  pue: 1,35\nruns:\n  - id: r\n    step_time_s: 5.626\n");
    expect_contains(findings_of(stray, "inferred", "run.r"), "5.626 is read as 5,626");
    g_autoptr(Loaded) mixed = LOAD("assumptions:\n  pue: 1,35\n  electricity_per_kwh: 0.12\n  household_kwh: 3,383\n");
    expect_contains(mixed->errors, "briefing.yaml:4");
}

Test(briefing_file, encodings_and_line_ends_change_nothing) {
    static const char text[] = "Title: Müller\r\nassumptions:\r\n\u00a0\u00a0household_kwh:\u00a03\u00a0383\r\n";
    static const char *const encodings[] = {"UTF-8", "UTF-16", "UTF-16BE", "WINDOWS-1252"};
    for (guint i = 0; i < G_N_ELEMENTS(encodings); i++) {
        gsize length = 0;
        g_autofree char *bytes = g_convert(text, -1, encodings[i], "UTF-8", NULL, &length, NULL);
        g_autoptr(Scratch) scratch = scratch_new();
        g_autoptr(Loaded) loaded = load_path(scratch_write_bytes(scratch, "plan.yml", bytes, length));
        cr_expect_str_eq(text_of(loaded, "briefing", "title"), "Müller");
        cr_expect_eq(number_of(loaded, "assumption", "household_kwh"), 3383);
        cr_expect_eq(record_place(entry(loaded, "assumption"), "household_kwh").line, 3);
    }
}

Test(briefing_file, text_pasted_from_a_page_is_read) {
    g_autoptr(Loaded) loaded = LOAD("```yaml\n\u200bcurrency: ＥＵＲ\n```\n");
    cr_expect_str_eq(text_of(loaded, "briefing", "currency"), "EUR");
    cr_expect_eq(record_place(entry(loaded, "briefing"), "currency").line, 2);
}

Test(briefing_file, anchors_and_merge_keys_share_terms) {
    g_autoptr(Loaded) loaded = LOAD("offers:\n  - &first {" RENTAL ", price: 2}\n  - {<<: *first, id: b, price: 3}\n");
    cr_expect_eq(number_of(loaded, "offer.a", "price"), 2);
    cr_expect_eq(number_of(loaded, "offer.b", "price"), 3);
    cr_expect_str_eq(text_of(loaded, "offer.b", "per"), "gpu-hour");
}

Test(briefing_file, all_problems_come_in_one_pass_in_the_order_of_the_file) {
    g_autoptr(Loaded) loaded = LOAD("runs:\n"
                                    "  - {id: r, acelerator: h100-sxm}\n"
                                    "  - {id: s, gpus: 0, model: lama3-8b}\n"
                                    "workloads:\n"
                                    "  - {id: w, tokens: lots, runs: [rr]}\n");
    cr_assert_null(loaded->briefing);
    static const guint lines[] = {2, 3, 3, 5, 5};
    cr_assert_eq(loaded->problems->len, G_N_ELEMENTS(lines), "%s", loaded->errors);
    for (guint i = 0; i < G_N_ELEMENTS(lines); i++)
        cr_expect_eq(((Problem *)loaded->problems->pdata[i])->place.line, lines[i]);
    const Problem *first = loaded->problems->pdata[0];
    cr_expect_eq(first->place.column, 13);
    cr_expect_str_eq(first->excerpt, "  - {id: r, acelerator: h100-sxm}");
    expect_contains(first->message, "Did you mean 'accelerator'?");
    expect_contains(loaded->errors, "Did you mean 'llama3-8b'?");
}

Test(briefing_file, each_mistake_is_named) {
    static const char *const cases[][2] = {
        {"", "The file is empty"},
        {"just words", "This is not a briefing"},
        {"version: 2\nnovelty: yes", "Use a newer gpubrief"},
        {"title: a\ntitle: b", "given twice, here and on line 1"},
        {"title: a\n---\ntitle: b", "A second document"},
        {"runs:\n\t- id: a", "Indent with spaces"},
        {"title: Plan: one", "in quotes"},
        {"runs: [{id: a,\n  gpus: 8", "for the bracket on line 1"},
        {"runs: [{id: a, gpus:8}]", "space after the colon"},
        {"pue: 1.2", "It belongs under 'assumptions'"},
        {"assumptions: {pue: .nan}", "needs a number"},
        {"assumptions: {pue: 1e999}", "needs a number"},
        {"assumptions: {region: Germny}", "no region 'Germny'"},
        {"assumptions: {electricity_per_kwh: €0.2}", "not in USD"},
        {"currency: doubloons", "is not a currency"},
        {"date: 03/04/2027", "day or its month first"},
        {"title: &a [*a]", "Nothing complete above"},
        {"runs: [{id: a}, {id: A}]", "already used on line 1"},
        {"runs: [{id: a.b}]", "Try 'a-b'"},
        {"runs: [{gpus: 8}]", "has no id"},
        {"runs: {a: {gpus: 8}}", "'- id: a'"},
        {"runs: [{id: a, accelerator: h100-smx-x}, {id: b, accelerator: z9}]", "no accelerator 'z9'"},
        {"runs: [{id: a, accelerator: h1000-sxm}]", "Did you mean 'h100-sxm'?"},
        {"runs: [{id: a, accelerator: h200-nlv}]", "Did you mean 'h200-nvl'?"},
        {"runs: [{id: a, accelerator: h100-pice}]", "Did you mean 'h100-pcie'?"},
        {"runs: [{id: a, file: absent.log}]", "absent.log"},
        {"models: [{id: m, layers: 4, hidden: 64}]", "lacks 'heads'"},
        {"models: [{id: m, params: 7B, active_params: 37B}]", "more than 'params'"},
        {"offers: [{id: a, accelerator: b200, kind: on-demand, price: 2}]", "has no basis"},
        {"offers: [{" RENTAL ", price: 2, capex: 9k}]", "'capex' belongs to kind buy or lease"},
        {"offers: [{" RENTAL "}]", "has no price"},
        {"offers: [{" RENTAL ", price: €2, currency: USD}]", "not in USD"},
        {"offers: [{" RENTAL ", price: €2, setup: £9}]", "not in EUR"},
        {"offers: [{id: a, accelerator: H100, price: 2, per: gpu-hour}]\nneed: {gpus: 8}", "is ambiguous"},
        {"need: {gpus: 8, speeds: {A100: 1}}", "could be a100-sxm-40"},
        {"need: {gpus: 8, bridge: none}", "no offer 'none'"},
        {"comparisons: [{id: c, base: {rnu: a}}]", "Did you mean 'run'?"},
        {"claims: [{id: c, says: Fast, and cheap}]", "a comma ends a value"},
        {"claims: [{id: c, figure: run.a.mfu}]", "no 'value'"},
        {"accept: [{figure: run.a.mfu}]", "no bound"},
        {"accent: #1a6fb0", "in quotes"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Loaded) loaded = LOAD(cases[i][0]);
        cr_expect_null(loaded->briefing, "%s", cases[i][0]);
        expect_contains(loaded->errors, cases[i][1]);
    }
}

Test(briefing_file, nesting_and_aliases_are_limited) {
    g_autofree char *brackets = g_strnfill(5000, '[');
    g_autoptr(Loaded) deep = LOAD(text_intern("title: %s", brackets));
    expect_contains(deep->errors, "over 64 levels");
    g_autoptr(GString) text = g_string_new("a0: &a0 [x, x, x, x]\n");
    for (int i = 1; i < 30; i++)
        g_string_append_printf(text, "a%d: &a%d [*a%d, *a%d, *a%d]\n", i, i, i - 1, i - 1, i - 1);
    g_autoptr(Loaded) wide = LOAD(text->str);
    expect_contains(wide->errors, "over 500000 values");
}

Test(briefing_file, a_sign_sets_the_currency_of_an_offer) {
    g_autoptr(Loaded) euros = LOAD("assumptions: {fx: {eur: 1.08}}\noffers: [{" RENTAL ", price: €2}]");
    cr_expect_str_eq(text_of(euros, "offer.a", "currency"), "EUR");
    cr_expect_eq(number_of(euros, "assumption", "fx.EUR"), 1.08);
    g_autoptr(Loaded) canada = LOAD("offers: [{" RENTAL ", price: $2}]\ncurrency: cad");
    cr_expect_str_eq(text_of(canada, "offer.a", "currency"), "CAD");
    g_autoptr(Loaded) abroad = LOAD("currency: €\noffers: [{" RENTAL ", price: $2}]");
    cr_expect_str_eq(text_of(abroad, "briefing", "currency"), "EUR");
    cr_expect_str_eq(text_of(abroad, "offer.a", "currency"), "USD");
}

Test(briefing_file, limits_and_notes_get_ids_and_scenarios_take_both_forms) {
    g_autoptr(Loaded) loaded =
        LOAD("accept: [{figure: run.a.mfu, at_least: 40%}, {id: limit-1, figure: x, at_most: 1}]\n"
             "notes: [A remark., {section: energy, text: Another.}]\n"
             "scenarios: [{id: dear, set: {offer.A.price: 3}, assumption.pue: 1.5}]\n");
    cr_expect_eq(number_of(loaded, "accept.limit-1-2", "at_least"), 0.4);
    cr_expect_eq(number_of(loaded, "accept.limit-1", "at_most"), 1);
    cr_expect_str_eq(text_of(loaded, "note.note-1", "text"), "A remark.");
    cr_expect_str_eq(text_of(loaded, "note.note-2", "section"), "energy");
    cr_expect_str_eq(text_of(loaded, "scenario.dear", "set.offer.A.price"), "3");
    cr_expect_str_eq(text_of(loaded, "scenario.dear", "set.assumption.pue"), "1.5");
}

Test(briefing_file, the_catalog_fills_in_what_is_not_typed) {
    g_autoptr(Loaded) loaded = LOAD("assumptions: {region: Germany, grid_g_per_kwh: 300}\n"
                                    "accelerators: [{id: h100-nvl, dense_bf16_tflops: 1671, tdp_w: 350}]\n"
                                    "models: [{id: llama3-70b, layers: 4}]\n"
                                    "runs: [{id: r, accelerator: A100, model: Mistral 7B}]\n");
    cr_expect_eq(number_of(loaded, "assumption", "household_kwh"), 3383);
    cr_expect_eq(number_of(loaded, "assumption", "grid_g_per_kwh"), 300);
    cr_expect_eq(number_of(loaded, "accelerator.h100-nvl", "tdp_w"), 350);
    cr_expect_eq(number_of(loaded, "accelerator.h100-nvl", "memory_gb"), 94);
    expect_contains(findings_of(loaded, "sparse-peak", "accelerator.h100-nvl"), "1,671");
    expect_contains(findings_of(loaded, "ambiguous-accelerator", "run.r"), "a100-pcie-80");
    cr_expect_eq(number_of(loaded, "model.llama3-70b", "hidden"), 8192);
    cr_expect(isnan(number_of(loaded, "model.llama3-70b", "matrix_weights")), "it no longer follows from the shape");
    cr_expect_str_eq(text_of(loaded, "model.mistral-7b", "unused"), "");
    cr_expect_str_eq(text_of(loaded, "model.palm-540b", "unused"), "yes");
}

Test(briefing_file, a_shape_says_what_it_assumes) {
    g_autoptr(Loaded) plain =
        LOAD("models: [{id: m, layers: 2, hidden: 64, heads: 2, ffn: 256, vocab: 99, experts: 8, top_k: 2}]");
    cr_expect_eq(number_of(plain, "model.m", "ffn"), 256);
    expect_contains(findings_of(plain, "inferred", "model.m"), "'gated' is taken to be no");
    g_autoptr(Loaded) latent = LOAD("models: [{id: deepseek-v3, layers: 4}]");
    expect_contains(latent->errors, "is a mixture of experts");
}

Test(briefing_file, a_reference_is_the_newest_at_the_nearest_size) {
    g_autoptr(Loaded) loaded =
        LOAD("runs:\n"
             "  - &run {id: near, accelerator: h100-sxm, model: llama3-70b, gpus: 100, seq_len: 8192, precision: fp8}\n"
             "  - {<<: *run, id: short, seq_len: 4096}\n"
             "  - {<<: *run, id: tuned, mode: lora}\n"
             "  - {<<: *run, id: pcie, accelerator: h100-pcie}\n");
    cr_expect_eq(count_of(loaded, SECTION_REFERENCES), 1);
    cr_expect_eq(number_of(loaded, "reference.near", "gpus"), 128);
    cr_expect_eq(number_of(loaded, "reference.near", "step_time_s"), 9.95);
    cr_expect_str_eq(text_of(loaded, "reference.near", "release"), "v25.04.01");
}

Test(briefing_file, the_manual_names_every_key) {
    g_autofree char *manual = NULL;
    cr_assert(g_file_get_contents(SOURCE_DIR "/docs/briefing.md", &manual, NULL, NULL));
    for (Section section = SECTION_SETTINGS; section < SECTION_COLLECTIVES; section++)
        for (const Key *key = schema_section(section)->keys; key->name; key++)
            cr_expect(contains(manual, text_intern("`%.*s`", (int)strcspn(key->name, "."), key->name)),
                      "docs/briefing.md lacks `%s`", key->name);
}
