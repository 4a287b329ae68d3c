/* Chooses how to load a file that is not text. */
#include "base/text.h"
#include "ingest/tables/formats/formats.h"
#include "ingest/tables/formats/office.h"

#include <string.h>

static gboolean holds_stream(const char *bytes, gsize length, const char *name) {
    g_autoptr(GString) wide = g_string_new(NULL);
    for (const char *at = name; *at; at++)
        g_string_append_c(g_string_append_c(wide, *at), 0);
    return memmem(bytes, length, wide->str, wide->len) != NULL;
}

const char *old_office_reason(const char *bytes, gsize length) {
    if (holds_stream(bytes, length, "__substg1.0_"))
        return "This is an Outlook message (.msg). Save it as .eml, or save its attachments and give those.";
    if (holds_stream(bytes, length, "EncryptedPackage"))
        return "This workbook or document is encrypted. Open it, remove its password and save it again.";
    return holds_stream(bytes, length, "WordDocument")
               ? "This is an old Word document (.doc). Save it as .docx or PDF."
               : "This is an old Excel workbook (.xls) or an encrypted one. Save it as .xlsx or CSV, with no password.";
}

void office_load(TableFile *file, const char *bytes, gsize length, const char *sheet) {
    g_auto(Office) office = office_open(file, bytes, length, sheet);
    if (file->fault)
        return;
    if (office_has(&office, "xl/workbook.xml"))
        xlsx_load(&office);
    else if (office_has(&office, "word/document.xml"))
        docx_load(&office);
    else if (office_has(&office, "content.xml"))
        ods_load(&office);
    else if (office_has(&office, "xl/workbook.bin"))
        table_file_fail(file, (Place){0}, "This is a binary workbook (.xlsb). Save it as .xlsx or CSV.");
    else if (g_str_has_suffix(file->file, ".xlsx") || g_str_has_suffix(file->file, ".docx"))
        office_fail_as_damaged(&office);
    if (sheet && office.passed->len > 0 && file->tables->len == 0) {
        g_autofree char *suggestion = text_suggest(sheet, office.passed);
        table_file_fail(file, (Place){0}, text_intern("It has no sheet '%s'. %s", sheet, suggestion));
    }
}
