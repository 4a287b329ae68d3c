/* Themes. */
#include "drawn.h"

Test(theme, a_theme_replaces_only_what_it_sets) {
    const char *xml =
        "<theme version='1'><font> Open Sans </font><accent>f00</accent><palette>#003366</palette></theme>";
    g_autoptr(Problems) problems = problems_new();
    Theme theme;
    cr_assert(theme_load(&theme, xml, strlen(xml), "ours.xml", problems));
    cr_expect_str_eq(theme.font, "Open Sans");
    cr_expect(theme.accent.red == 1 && theme.accent.green == 0 && theme.accent.alpha == 1);
    expect_near(theme.palette[0].blue, 0.4, 1e-9);
    expect_near(theme.palette[1].red, 0xe3 / 255.0, 1e-9);
}

Test(theme, a_mistake_gets_its_file_line_and_remedy) {
    static const char *const cases[][2] = {
        {"<theme version='1'>\n<acent>#fff</acent></theme>", "Did you mean 'accent'?"},
        {"<theme version='1'>\n<ink>navy</ink></theme>", "'navy' is not a colour"},
        {"<theme version='1'>\n<ink value='#000'/></theme>", "no attributes"},
        {"<theme version='1'><ink>#000</ink>\n<ink>#111</ink></theme>", "twice"},
        {"<theme version='1'>\n<palette>111 222 333 444 555 666 777 888 999</palette></theme>", "9 colours"},
        {"\n<theme version='2'/>", "newer gpubrief"},
        {"\n<theme/>", "<theme version=\"1\">"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Problems) problems = problems_new();
        Theme theme;
        cr_expect_not(theme_load(&theme, cases[i][0], strlen(cases[i][0]), "ours.xml", problems));
        g_autofree char *text = problems_describe(problems);
        expect_contains(text, "ours.xml:2");
        expect_contains(text, cases[i][1]);
    }
}

static Theme accented(const char *xml, const char *accent) {
    g_autoptr(Problems) problems = problems_new();
    Theme theme;
    Colour colour;
    cr_assert(theme_load(&theme, xml, xml ? strlen(xml) : 0, "ours.xml", problems) && colour_parse(accent, &colour));
    theme_set_accent(&theme, colour);
    return theme;
}

Test(theme, an_accent_leads_the_built_in_palette_in_place_of_its_likeness) {
    Theme wine = accented(NULL, "#7a1f3d");
    expect_near(wine.palette[0].red, 0x7a / 255.0, 1e-9);
    for (int i = 1; i < THEME_PALETTE_SIZE; i++)
        cr_expect_gt(fabs(wine.palette[i].red - 0x96 / 255.0), 0.01); /* #96294f */
    expect_near(accented(NULL, "#777").palette[0].red, 0x1f / 255.0, 1e-9);
    expect_near(accented("<theme version='1'><palette>#036</palette></theme>", "#7a1f3d").palette[0].blue, 0.4, 1e-9);
}
