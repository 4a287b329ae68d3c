/* The written PDF, as poppler and qpdf read it. */
#include "sample_document.h"

#include "base/text.h"
#include "render/pdf/pdf.h"

static const char attachment[] = "{\"figures\": []}\n";

static GBytes *render(SampleDocument *sample) {
    g_autoptr(GBytes) json = g_bytes_new_static(attachment, strlen(attachment));
    return pdf_render(sample->document, sample->drawings, &sample->theme, sample->typesetter, json, sample->problems);
}

/* What a tool prints, which must be without complaint. */
static const char *said(Outcome *given) {
    g_autoptr(Outcome) outcome = given;
    cr_expect_eq(outcome->status, 0, "%s", outcome->out);
    cr_expect_str_empty(outcome->err);
    return intern(outcome->out);
}

static const char *write_pdf(SampleDocument *sample, const Scratch *scratch) {
    g_autoptr(GBytes) bytes = render(sample);
    cr_assert_not_null(bytes);
    const char *path = scratch_write_bytes(scratch, "out.pdf", g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    said(RUN("qpdf", "--check", path));
    return path;
}

Test(file, is_tagged_bookmarked_linked_and_carries_its_figures) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(SampleDocument) sample = sample_document_new();
    add_briefing(sample, 10);
    const char *path = write_pdf(sample, scratch), *info = said(RUN("pdfinfo", path));
    expect_contains(info, "Training capacity for R&D");
    expect_contains(info, "Tagged:          yes");
    expect_contains(info, "(A4)");
    const char *tree = said(RUN("pdfinfo", "-struct-text", path));
    const char *const roles[] = {"H1", "H2", "LBody", "TH", "TD", "TOCI", "Link", "Figure"};
    for (guint i = 0; i < G_N_ELEMENTS(roles); i++)
        expect_contains(tree, roles[i]);
    expect_lacks(tree, "Confidential");
    expect_contains(tree, "provided that they are busy for more than 61% of the time and that power stays");
    expect_contains(said(RUN("qpdf", "--json", path)), "Owning costs least");
    expect_contains(said(RUN("qpdf", "--json", "--json-key=outlines", path)), "\"title\": \"Section 10\"");
    cr_expect_str_eq(said(RUN("qpdf", "--show-attachment=briefing.json", path)), attachment);
    const char *text = said(RUN("pdftotext", "-f", "2", "-l", "2", path, "-"));
    expect_contains(text, "Page 2 of ");
    expect_contains(text, "11 January 2027");
    expect_contains(text, "Confidential: all figures are made up");
    expect_contains(text, "Example Research");
}

Test(file, has_the_same_bytes_each_time) {
    g_autoptr(SampleDocument) first = sample_document_new();
    g_autoptr(SampleDocument) second = sample_document_new();
    add_briefing(first, 2);
    add_briefing(second, 2);
    g_autoptr(GBytes) one = render(first);
    g_autoptr(GBytes) other = render(second);
    cr_expect(g_bytes_equal(one, other));
}

Test(file, gives_back_every_script_as_typed) {
    static const char *const samples[] = {
        "Müller", "Łódź", "北京", "مرحبا", "السلام", "€5 × 2 ≥ 9", "office (a\\b) %s <i>", "b\u0301x"};
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(SampleDocument) sample = sample_document_new();
    sample->document->letter = TRUE;
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++)
        add_text(sample, BLOCK_PARAGRAPH, samples[i]);
    /* The fonts for Chinese have no bold or italic of their own, so these go in as outlines. */
    prose_add(add_text(sample, BLOCK_PARAGRAPH, "in ")->text, (Span){"上海", TRUE, TRUE});
    const char *path = write_pdf(sample, scratch), *text = said(RUN("pdftotext", path, "-"));
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++)
        expect_contains(text, samples[i]);
    expect_contains(text, "上海");
    expect_contains(said(RUN("pdfinfo", path)), "(letter)");
    expect_contains(said(RUN("pdffonts", path)), "+Lato-Regular");
}

/* Text can be extracted from a font that draws nothing, so this looks at the first line's pixels. */
Test(file, glyphs_leave_ink_whether_subset_or_outlined) {
    g_autoptr(Scratch) scratch = scratch_new();
    for (int altered = 0; altered <= 1; altered++) {
        g_autoptr(SampleDocument) sample = sample_document_new();
        prose_add(document_add(sample->document, BLOCK_LEAD)->text, (Span){"北京", altered, altered});
        const char *path = write_pdf(sample, scratch);
        const char *picture =
            said(RUN("pdftoppm", "-gray", "-r", "72", "-x", "57", "-y", "64", "-W", "24", "-H", "16", path));
        guint dark = 0;
        for (const char *pixel = strstr(picture, "255\n") + 4; *pixel; pixel++)
            dark += (guchar)*pixel < 160;
        cr_expect(dark > 30 && dark < 250, "%u dark pixels", dark);
    }
}

Test(file, an_empty_document_is_one_page) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(SampleDocument) sample = sample_document_new();
    expect_contains(said(RUN("pdftotext", write_pdf(sample, scratch), "-")), "Page 1 of 1");
}

/* Makes the logo the first page of `pdf` as a picture of 60 by 20 pixels, less its last `cut` bytes. */
static void use_logo(SampleDocument *sample, const Scratch *scratch, const char *pdf, const char *format, gsize cut) {
    const char *stem = scratch_path(scratch, "logo");
    said(RUN("pdftoppm", text_intern("-%s", format), "-singlefile", "-scale-to-x", "60", "-scale-to-y", "20", pdf,
             stem));
    char *bytes = NULL;
    gsize length = 0;
    cr_assert(g_file_get_contents(text_intern("%s.%s", stem, *format == 'j' ? "jpg" : "png"), &bytes, &length, NULL));
    g_clear_pointer(&sample->document->logo, g_bytes_unref);
    sample->document->logo = g_bytes_new_take(bytes, length - cut);
}

Test(file, takes_a_png_or_jpeg_logo_and_refuses_a_damaged_one) {
    static const char *const formats[] = {"jpeg", "png"};
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(SampleDocument) sample = sample_document_new();
    add_briefing(sample, 0);
    sample->document->logo_place = place_line("briefing.yaml", 4);
    const char *path = write_pdf(sample, scratch);
    for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
        use_logo(sample, scratch, path, formats[i], 0);
        expect_contains(said(RUN("pdfimages", "-list", write_pdf(sample, scratch))), "60    20  rgb");
        use_logo(sample, scratch, path, formats[i], 40);
        cr_assert_null(render(sample));
        const Problem *problem = sample->problems->pdata[i];
        expect_contains(problem->message, "damaged");
        cr_expect_eq(problem->place.line, 4);
    }
    g_bytes_unref(sample->document->logo);
    sample->document->logo = g_bytes_new_static("<svg/>", 6);
    cr_assert_null(render(sample));
    expect_contains(((Problem *)sample->problems->pdata[2])->message, "neither a PNG nor a JPEG");
}
