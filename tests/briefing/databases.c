/* Hardware databases in a briefing. The Quills are made up. */
#include "loading.h"

static char *database(void) {
    GString *text = g_string_new("Name,Memory (GB),Memory bandwidth (GB/s),TDP (W)\nL4,24,300,72\nT4,16,320,70\n");
    for (guint i = 1; i <= 40; i++)
        g_string_append_printf(text, "Quill Q%u,%u,1000,300\n", i, 40 + i);
    return g_string_free(text, FALSE);
}

Test(databases, only_the_devices_that_are_named_are_taken) {
    g_autofree char *text = database();
    g_autoptr(Loaded) loaded =
        LOAD_FILES("all.csv", text, "quotes.csv", "GPU,Price per GPU-hour\nQuill Q7,1.5\nNVIDIA L4,0.5\n");
    cr_expect_eq(count_of(loaded, SECTION_ACCELERATORS), 2);
    expect_near(number_of(loaded, "accelerator.quill-q7", "memory_gb"), 47, 0);
    expect_contains(findings_of(loaded, "left-out", "all.csv"), "42 devices, of which 2");
}

Test(databases, alone_it_gives_the_devices_of_the_catalog) {
    g_autofree char *text = database();
    g_autoptr(Loaded) loaded = LOAD_FILES("all.csv", text);
    cr_expect_eq(count_of(loaded, SECTION_ACCELERATORS), 2);
    expect_near(number_of(loaded, "accelerator.t4", "tdp_w"), 70, 0);
}

Test(databases, the_briefing_may_ask_for_a_device) {
    g_autofree char *text = database();
    g_autoptr(Loaded) loaded = LOAD_FILES("all.csv", text, "briefing.yaml",
                                          "inputs: [all.csv]\naccelerators:\n  - {id: q9, name: Quill Q9}\n");
    expect_near(number_of(loaded, "accelerator.q9", "memory_gb"), 49, 0);
}
