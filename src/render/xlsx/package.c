/* Opens and closes a workbook, and notices the failed writes that libxlsxwriter does not. */
#include "render/xlsx/package.h"

#include "base/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

enum { SECONDS_PER_DAY = 86400, PROPERTY_CHARACTERS = 255, CHUNK_BYTES = 65536, TAIL_BYTES = 64 };

static void report_disk(Problems *problems, const char *cause) {
    problems_add(problems, (Place){0},
                 "The workbook could not be put together in the folder for temporary files: %s. Make room there, or "
                 "set TMPDIR to a folder that can be written to.",
                 cause);
}

/* In this format _x0041_ stands for A, unless its first character is itself written in that way. */
static void guard_escapes(GString *text) {
    for (const char *at = text->str; (at = strstr(at, "_x")); at++)
        if (strspn(at + 2, "0123456789abcdefABCDEF") == 4 && at[6] == '_') {
            gssize after = at + 1 - text->str;
            at = g_string_insert(text, after, "x005F_")->str + after + strlen("x005F_");
        }
}

static gboolean is_plain(const char *text, glong most) {
    const char *at = text;
    while (*at >= ' ' && *at <= '~' && !(at[0] == '_' && at[1] == 'x'))
        at++;
    return !*at && at - text <= most;
}

char *package_text(const char *text, glong most) {
    if (!text || is_plain(text, most))
        return g_strdup(text ? text : "");
    g_autofree char *clean = text_for_document(text);
    GString *safe = g_string_new(clean);
    if (safe->len > (gsize)most && g_utf8_strlen(clean, -1) > most)
        g_string_append(g_string_truncate(safe, g_utf8_offset_to_pointer(clean, most - 1) - clean), "…");
    guard_escapes(safe);
    return g_string_free(safe, FALSE);
}

gboolean package_open(Package *package, PackageOptions options, Problems *problems) {
    *package = (Package){.problems = problems, .path = g_build_filename(g_get_tmp_dir(), "gpubrief-XXXXXX", NULL)};
    int file = g_mkstemp(package->path);
    if (file < 0) {
        report_disk(problems, g_strerror(errno));
        g_free(package->path);
        return FALSE;
    }
    g_close(file, NULL);
    lxw_workbook_options settings = {.constant_memory = options.streamed, .tmpdir = (char *)g_get_tmp_dir()};
    package->workbook = workbook_new_opt(package->path, &settings);
    if (!package->workbook)
        g_error("Out of memory.");
    g_autofree char *title = package_text(options.title, PROPERTY_CHARACTERS);
    g_autofree char *company = package_text(options.organisation, PROPERTY_CHARACTERS);
    /* Noon, since a time of 0 stands for the clock's. */
    lxw_doc_properties properties = {
        .title = title, .company = company, .created = (time_t)options.date * SECONDS_PER_DAY + SECONDS_PER_DAY / 2};
    package_note(package, workbook_set_properties(package->workbook, &properties));
    return TRUE;
}

void package_note(Package *package, lxw_error error) {
    if (!package->error)
        package->error = error;
}

lxw_worksheet *package_add_sheet(Package *package, const char *name) {
    lxw_worksheet *sheet = workbook_add_worksheet(package->workbook, name);
    if (!sheet)
        package_note(package, LXW_ERROR_CREATING_TMPFILE);
    return sheet;
}

void package_offer_choices(Package *package, lxw_worksheet *sheet, guint first_row, guint last_row, guint column,
                           const char *choices) {
    g_auto(GStrv) list = g_strsplit(choices, " ", -1);
    lxw_data_validation validation = {.validate = LXW_VALIDATION_TYPE_LIST,
                                      .value_list = (void *)list, /* only newer libxlsxwriters take it as const */
                                      .error_title = "Not one of the choices",
                                      .error_message = "Choose a value from the list."};
    if (g_utf8_strlen(choices, -1) < PROPERTY_CHARACTERS)
        package_note(package, worksheet_data_validation_range(sheet, first_row, column, last_row, column, &validation));
}

static gboolean streams_failed(const lxw_workbook *workbook) {
    const lxw_worksheet *sheet;
    STAILQ_FOREACH(sheet, workbook->worksheets, list_pointers) {
        if (sheet->optimize_tmpfile && ferror(sheet->optimize_tmpfile))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_disk_error(lxw_error error) {
    return error >= LXW_ERROR_CREATING_XLSX_FILE && error <= LXW_ERROR_ZIP_CLOSE;
}

/* Whether the part ends by closing the element that follows its XML declaration. */
static gboolean xml_is_whole(struct archive *zip) {
    g_autofree char *chunk = g_malloc(CHUNK_BYTES + 1), *closing = NULL;
    g_autoptr(GString) tail = g_string_new(NULL);
    la_ssize_t got = 0;
    while ((got = archive_read_data(zip, chunk, CHUNK_BYTES)) > 0) {
        chunk[got] = '\0';
        const char *root = closing ? NULL : strchr(chunk + 1, '<');
        if (root)
            closing = g_strdup_printf("</%.*s>", (int)strcspn(root + 1, " >"), root + 1);
        g_string_erase(tail, 0, (gssize)(tail->len - MIN(tail->len, TAIL_BYTES)));
        g_string_append(tail, chunk + got - MIN(got, TAIL_BYTES));
    }
    return got == 0 && closing && g_str_has_suffix(g_strchomp(tail->str), closing);
}

static gboolean parts_are_whole(const char *bytes, gsize length) {
    struct archive *zip = archive_read_new();
    struct archive_entry *part = NULL;
    archive_read_support_format_zip_seekable(zip);
    int status = archive_read_open_memory(zip, bytes, length);
    while (status == ARCHIVE_OK && (status = archive_read_next_header(zip, &part)) == ARCHIVE_OK)
        if (!g_str_has_suffix(archive_entry_pathname(part), ".png") && !xml_is_whole(zip))
            status = ARCHIVE_FATAL;
    archive_read_free(zip);
    return status == ARCHIVE_EOF;
}

static GBytes *read_back(const char *path) {
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &bytes, &length, NULL) || !parts_are_whole(bytes, length))
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&bytes), length);
}

GBytes *package_close(Package *package) {
    gboolean lost_rows = streams_failed(package->workbook);
    package_note(package, workbook_close(package->workbook));
    GBytes *bytes = lost_rows || package->error ? NULL : read_back(package->path);
    if (package->error == LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE)
        problems_add(package->problems, (Place){0},
                     "The briefing needs more rows or columns than a sheet has. Split it, or leave the workbook out "
                     "with --only pdf,json.");
    else if (package->error && !is_disk_error(package->error))
        problems_add(package->problems, (Place){0},
                     "The workbook could not be written: %s Leave it out with --only pdf,json to get the rest.",
                     lxw_strerror(package->error));
    else if (!bytes)
        report_disk(package->problems, "a write failed");
    g_unlink(package->path);
    g_free(package->path);
    return bytes;
}
