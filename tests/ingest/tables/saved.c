/* Workbooks and PDFs are written by hand here, so that the tests do not rest on the program's own writers. */
#include "saved.h"

#include <archive.h>
#include <archive_entry.h>

Reading *read_text(const char *text) {
    return read_memory(text, strlen(text), "sheet.txt", NULL);
}

Reading *read_fixture(const char *path) {
    g_autofree char *whole = g_build_filename("tests/fixtures", path, NULL);
    return read_file(whole, path, NULL);
}

const Record *record_at(const Reading *reading, guint index) {
    cr_assert_lt(index, reading->records->len, "no record %u: %s", index, messages_of(reading));
    return reading->records->pdata[index];
}

const char *text_at(const Reading *reading, guint index, const char *key) {
    const char *text = record_text(record_at(reading, index), key);
    return text ? text : "";
}

static void append_findings(GString *all, const Findings *findings) {
    for (guint i = 0; i < findings->len; i++)
        g_string_append_printf(all, "%s\n", ((const Finding *)findings->pdata[i])->message);
}

const char *messages_of(const Reading *reading) {
    g_autofree char *problems = problems_describe(reading->problems);
    g_autoptr(GString) all = g_string_new(reading->reason);
    g_string_append(all, problems);
    append_findings(all, reading->findings);
    for (guint i = 0; i < reading->records->len; i++)
        append_findings(all, ((const Record *)reading->records->pdata[i])->findings);
    return intern(all->str);
}

static void add_part(struct archive *zip, const char *path, const char *text) {
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, path);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, (la_int64_t)strlen(text));
    archive_write_header(zip, entry);
    archive_write_data(zip, text, strlen(text));
    archive_entry_free(entry);
}

Reading *read_workbook(const char *sheet, gboolean from_1904) {
    g_autofree char *bytes = g_malloc(65536);
    size_t length = 0;
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_bytes_in_last_block(zip, 1);
    archive_write_open_memory(zip, bytes, 65536, &length);
    g_autofree char *book = g_strdup_printf(
        "<workbook xmlns:r='urn:r'><workbookPr date1904='%d'/><sheets><sheet name='Cover' r:id='a'/>"
        "<sheet name='Offers' r:id='b'/><sheet name='Old' state='hidden' r:id='b'/></sheets></workbook>",
        from_1904);
    g_autofree char *whole = g_strdup_printf("<worksheet>%s</worksheet>", sheet);
    add_part(zip, "xl/workbook.xml", book);
    add_part(zip, "xl/_rels/workbook.xml.rels",
             "<Relationships><Relationship Id='a' Target='worksheets/two.xml'/>"
             "<Relationship Id='b' Target='/xl/worksheets/one.xml'/></Relationships>");
    add_part(zip, "xl/worksheets/one.xml", whole);
    add_part(zip, "xl/worksheets/two.xml", "<worksheet><sheetData/></worksheet>");
    add_part(zip, "xl/sharedStrings.xml", "<sst><si><r><t>Pri</t></r><r><t>ce</t></r></si></sst>");
    add_part(zip, "xl/styles.xml",
             "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='#,##0.00\\ [$€-407];[Red]0'/></numFmts><cellXfs>"
             "<xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='9'/><xf numFmtId='164'/></cellXfs></styleSheet>");
    archive_write_free(zip);
    return read_memory(bytes, length, "quotes.xlsx", NULL);
}

Reading *read_pdf_with(const Printed *texts, const ReadOptions *options) {
    g_autoptr(GString) objects = g_string_new(NULL), kids = g_string_new(NULL);
    guint pages = 0;
    for (const Printed *at = texts; at->text || !pages; pages++) {
        g_autoptr(GString) page = g_string_new(NULL);
        for (; at->text && *at->text != '\f'; at++)
            g_string_append_printf(page, "BT /F %g Tf %g %g Td (%s) Tj ET\n", at->size, at->x, at->y, at->text);
        at += at->text != NULL;
        guint id = 3 + 2 * pages;
        g_string_append_printf(kids, "%u 0 R ", id);
        g_string_append_printf(objects,
                               "%u 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents %u 0 R"
                               "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n"
                               "%u 0 obj <</Length %zu>> stream\n%sendstream endobj\n",
                               id, id + 1, id + 1, page->len, page->str);
    }
    g_autofree char *pdf = g_strdup_printf("%%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
                                           "2 0 obj <</Type/Pages/Kids[%s]/Count %u>> endobj\n"
                                           "%strailer <</Root 1 0 R/Size %u>>\n%%%%EOF\n",
                                           kids->str, pages, objects->str, 3 + 2 * pages);
    return read_memory(pdf, strlen(pdf), "sheet.pdf", options);
}

Reading *read_pdf(const Printed *texts) {
    return read_pdf_with(texts, NULL);
}
