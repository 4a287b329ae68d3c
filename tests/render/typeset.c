/* Shaping, wrapping and painting text. */
#include "base/text.h"
#include "render/text/glyphs.h"
#include "support/support.h"

static const TextStyle body = {10, {0, 0, 0, 1}, FALSE, FALSE};

static Typesetter *lato(void) {
    g_autoptr(Problems) problems = problems_new();
    return typesetter_new("Lato", problems);
}

/* Its characters from left to right, with | between lines. */
static const char *shown(const Passage *passage) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0, line = 0; i < passage->glyphs->runs->len; i++) {
        const GlyphRun *run = &g_array_index(passage->glyphs->runs, GlyphRun, i);
        for (; line < run->line; line++)
            g_string_append_c(text, '|');
        for (guint n = 0; n < run->count; n++) {
            const PlacedGlyph *glyph = &g_array_index(passage->glyphs->glyphs, PlacedGlyph, run->first + n);
            if (glyph->text)
                g_string_append_len(text, glyph->text, glyph->text_length);
        }
    }
    return intern(text->str);
}

static const char *wrapped(Typesetter *typesetter, const char *text, Wrap wrap) {
    g_autoptr(Passage) passage = passage_plain(typesetter, text, body, wrap);
    cr_expect(wrap.width == 0 || passage->width <= wrap.width + 0.001);
    return shown(passage);
}

Test(typeset, digits_are_tabular_and_scale_with_the_size) {
    g_autoptr(Typesetter) typesetter = lato();
    g_autoptr(Passage) ones = passage_plain(typesetter, "1111", body, (Wrap){0});
    g_autoptr(Passage) eights = passage_plain(typesetter, "8888", (TextStyle){.size = 20}, (Wrap){0});
    expect_near(ones->width, 4 * 5.8, 0.001); /* Lato's digits are 1160 of 2000 units wide */
    expect_near(eights->width, 8 * 5.8, 0.001);
    expect_near(ones->height, 12, 1e-9);
}

Test(typeset, wraps_between_words_then_inside_them_then_cuts) {
    g_autoptr(Typesetter) typesetter = lato();
    cr_expect_str_eq(wrapped(typesetter, "111 222 333", (Wrap){.width = 40}), "111 222 |333");
    cr_expect_str_eq(wrapped(typesetter, "1234567890", (Wrap){.width = 24}), "1234|5678|90");
    cr_expect_str_eq(wrapped(typesetter, "111 222\u00a0333", (Wrap){.width = 40}), "111 |222\u00a0333");
    cr_expect_str_eq(wrapped(typesetter, "1234567890", (Wrap){.width = 26, .max_lines = 2}), "1234|567…");
    cr_expect_str_eq(wrapped(typesetter, "1111 2222 3333 44 5", (Wrap){.width = 92}), "1111 2222 3333 |44 5");
    cr_expect_str_eq(wrapped(typesetter, "111 1-year", (Wrap){.width = 40}), "111 |1-year");
    cr_expect_str_eq(wrapped(typesetter, "111 31 May", (Wrap){.width = 40}), "111 |31 May");
    cr_expect_str_eq(wrapped(typesetter, "a\n\nb", (Wrap){0}), "a||b");
}

Test(typeset, prints_text_as_typed_and_mends_what_is_invalid) {
    g_autoptr(Typesetter) typesetter = lato();
    cr_expect_str_eq(wrapped(typesetter, "<b>R&D</b> %s", (Wrap){0}), "<b>R&D</b> %s");
    cr_expect_str_eq(wrapped(typesetter, "a\xffz\x1b.", (Wrap){0}), "a\ufffdz .");
    cr_expect_str_eq(wrapped(typesetter, "", (Wrap){.width = 10}), "");
}

Test(typeset, right_to_left_words_are_reversed_but_not_their_numbers) {
    g_autoptr(Typesetter) typesetter = lato();
    cr_expect_str_eq(wrapped(typesetter, "a \u05d0\u05d1 12 \u05d2 z", (Wrap){0}), "a \u05d2 12 \u05d1\u05d0 z");
}

Test(typeset, a_date_or_price_after_a_right_to_left_name_stays_after_it) {
    g_autoptr(Typesetter) typesetter = lato();
    static const char *const afters[] = {" · 11 January 2027", ", 2027-01-11", " 11 January", ": $2.50 an hour",
                                         " (12%)"};
    for (guint i = 0; i < G_N_ELEMENTS(afters); i++) {
        cr_expect_str_eq(wrapped(typesetter, text_intern("\u05d0\u05d1%s", afters[i]), (Wrap){0}),
                         text_intern("\u05d1\u05d0%s", afters[i]));
        cr_expect_str_eq(wrapped(typesetter, text_intern("By \u0627\u062f%s", afters[i]), (Wrap){0}),
                         text_intern("By \u062f\u0627%s", afters[i]));
    }
    cr_expect_str_eq(wrapped(typesetter, "\u05d0\u05d1 9 · 11 May", (Wrap){0}), "9 \u05d1\u05d0 · 11 May");
}

Test(typeset, a_slice_holds_its_own_lines) {
    g_autoptr(Typesetter) typesetter = lato();
    g_autoptr(Passage) whole = passage_plain(typesetter, "a\nb\nc", body, (Wrap){.leading = 1.5});
    g_autoptr(Passage) slice = passage_slice(whole, 1, 2);
    cr_expect_str_eq(shown(slice), "b|c");
    expect_near(slice->height, 30, 1e-9);
}

Test(typeset, painting_stays_inside_the_box) {
    g_autoptr(Typesetter) typesetter = lato();
    g_autoptr(Passage) passage = passage_plain(typesetter, "Müller gy Łódź", body, (Wrap){0});
    cairo_surface_t *surface = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, NULL);
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, 10, 10);
    passage_paint(passage, cairo);
    double x, y, width, height;
    cairo_recording_surface_ink_extents(surface, &x, &y, &width, &height);
    cr_expect(x >= 0 && y >= 0 && x + width <= passage->width * 10 + 1 && y + height <= passage->height * 10 + 1);
    expect_near(width, passage->width * 10, 0.05);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
}

static void use_only_fonts_in(const Scratch *scratch, const char *folder) {
    g_autofree char *config =
        g_strdup_printf("<fontconfig><dir>%s</dir><cachedir>%s</cachedir></fontconfig>", folder, scratch->path);
    g_setenv("FONTCONFIG_FILE", scratch_write(scratch, "fonts.conf", config), TRUE);
}

Test(typeset, names_the_font_to_install_once) {
    g_autoptr(Scratch) scratch = scratch_new();
    use_only_fonts_in(scratch, "/usr/share/fonts/truetype/lato");
    g_autoptr(Typesetter) typesetter = lato();
    g_autoptr(Findings) findings = findings_new();
    typesetter_check(typesetter, "Müller, Łódź, €5\n", findings);
    cr_expect_eq(findings->len, 0);
    typesetter_check(typesetter, "北京", findings);
    typesetter_check(typesetter, "上海", findings);
    cr_assert_eq(findings->len, 1);
    expect_contains(findings_find(findings, "missing-font", NULL)->message, "fonts-noto-cjk");
}

Test(typeset, each_missing_character_has_a_box_of_its_own) {
    g_autoptr(Scratch) scratch = scratch_new();
    use_only_fonts_in(scratch, "/usr/share/fonts/truetype/lato");
    g_autoptr(Typesetter) typesetter = lato();
    g_autoptr(Passage) letter = passage_plain(typesetter, "\u0915", body, (Wrap){0});
    g_autoptr(Passage) accented = passage_plain(typesetter, "\u0915\u094d", body, (Wrap){0});
    cr_assert_gt(letter->width, 0);
    expect_near(accented->width, 2 * letter->width, 1e-6);
}

Test(typeset, says_so_where_there_are_no_fonts) {
    g_autoptr(Scratch) scratch = scratch_new();
    use_only_fonts_in(scratch, scratch->path);
    g_autoptr(Problems) problems = problems_new();
    cr_expect_null(typesetter_new("Lato", problems));
    cr_assert_eq(problems->len, 1);
    expect_contains(((Problem *)problems->pdata[0])->message, "fonts-lato");
}
