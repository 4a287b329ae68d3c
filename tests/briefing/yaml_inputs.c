/* Entries of `inputs` that say how to read a file. */
#include "loading.h"

#define RATES(id, price) "Id,GPU,Price per GPU-hour\n" id ",H100 SXM," #price "\n"

Test(inputs, the_most_particular_entry_wins_in_any_order) {
    static const char *const briefings[] = {
        "inputs: [{path: q, provider: All}, {file: q/b.csv, defaults: {provider: Own}}, {path: q/c.csv, as: ignore}]",
        "inputs: [{path: q/c.csv, as: ignore}, {path: q/b.csv, provider: Own}, q/a.csv, {path: q, provider: All}]"};
    for (gsize i = 0; i < G_N_ELEMENTS(briefings); i++) {
        g_autoptr(Loaded) loaded = LOAD_FILES("briefing.yaml", briefings[i], "q/a.csv", RATES("a", 2), "q/b.csv",
                                              RATES("b", 3), "q/c.csv", RATES("c", 4));
        cr_expect_str_eq(text_of(loaded, "offer.a", "provider"), "All");
        cr_expect_str_eq(text_of(loaded, "offer.b", "provider"), "Own");
        cr_expect_eq(count_of(loaded, SECTION_OFFERS), 2);
    }
}

Test(inputs, columns_and_defaults_settle_a_table) {
    g_autoptr(Loaded) loaded =
        LOAD_FILES("briefing.yaml", "inputs:\n  - {path: a.csv, columns: {Ours: price, Price: ignore}, per: GPU-hour}",
                   "a.csv", "Id,GPU,Price,Ours\na,H100 SXM,3,2.5\n");
    cr_expect_eq(number_of(loaded, "offer.a", "price"), 2.5);
    cr_expect_str_eq(text_of(loaded, "offer.a", "per"), "gpu-hour");
}

Test(inputs, a_code_page_is_named_unless_it_was_stated) {
    static const char table[] = "Id,Vendor,GPU,Price per GPU-hour\na,\xA3\xF3"
                                "d\x9F,H100 SXM,2\n";
    g_autoptr(Loaded) guessed = LOAD_FILES("briefing.yaml", "inputs: a.csv", "a.csv", table);
    expect_contains(findings_of(guessed, "encoding", "a.csv"), "windows-1252");
    g_autoptr(Loaded) stated = LOAD_FILES("briefing.yaml", "inputs: {path: a.csv, encoding: cp1250}", "a.csv", table);
    cr_expect_str_eq(text_of(stated, "offer.a", "provider"), "Łódź");
    cr_expect_str_empty(findings_of(stated, "encoding", "a.csv"));
}

Test(inputs, a_log_is_read_as_stated_and_takes_defaults) {
    g_autoptr(Loaded) loaded =
        LOAD_FILES("briefing.yaml", "inputs: [{path: a.log, as: megatron, gpus: 4, accelerator: h200}]", "a.log",
                   megatron_log(32));
    cr_expect_eq(number_of(loaded, "run.a", "gpus"), 8);
    expect_contains(text_of(loaded, "run.a", "accelerator"), "h200");
    g_autoptr(Loaded) wrong =
        LOAD_FILES("briefing.yaml", "inputs: [{path: a.log, as: spec-sheet}]", "a.log", megatron_log(32));
    expect_contains(wrong->errors, "could not be read as 'spec-sheet'");
}

Test(inputs, a_faulty_file_stops_the_build_only_if_it_is_named) {
    g_autoptr(Loaded) found = LOAD_FILES("briefing.yaml", "inputs: q", "q/a.csv", RATES("a", 2) "\"b,3\n");
    expect_contains(findings_of(found, "unread", "q/a.csv"), "never closed");
    g_autoptr(Loaded) named = LOAD_FILES("briefing.yaml", "inputs: q/a.csv", "q/a.csv", RATES("a", 2) "\"b,3\n");
    expect_contains(named->errors, "never closed");
}

Test(inputs, each_mistake_is_named) {
    static const char *const cases[][2] = {
        {"inputs: [{as: quote}]", "has no path"},
        {"inputs: [{path: ., as: qoute}]", "Did you mean 'quote'?"},
        {"inputs: [{path: ., sheets: A}]", "Did you mean 'sheet'?"},
        {"inputs: [{path: ., pages: 4-2}]", "These are not pages"},
        {"inputs: [{path: ., pages: 2-4, 7}]", "quotes"},
        {"inputs: [{path: ., encoding: klingon}]", "is not an encoding"},
        {"inputs: [{path: ., columns: [a]}]", "takes named values"},
        {"inputs: [{path: ., columns: {A: prise}}]", "Did you mean 'price'?"},
        {"inputs: [{path: ., defaults: {curency: EUR}}]", "Did you mean 'currency'?"},
        {"inputs: [{path: ., per: fortnight}]", "gpu-hour"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Loaded) loaded = LOAD(cases[i][0]);
        expect_contains(loaded->errors, cases[i][1]);
    }
}
