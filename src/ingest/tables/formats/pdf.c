/* The words of a PDF and their boxes, from Poppler's pdftotext, which is run directly and within limits. */
#include "base/limits.h"
#include "base/text.h"
#include "base/xml.h"
#include "ingest/tables/formats/formats.h"
#include "ingest/tables/formats/page_layout.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define MOST_CPU_SECONDS 10

static void limit_child(void *data) {
    (void)data;
    setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_CPU_SECONDS, MOST_CPU_SECONDS});
}

/* The bytes in a file with no name, since they may have been unpacked. -1 on failure. */
static int file_in_memory(const char *bytes, gsize length) {
    int descriptor = memfd_create("pdf", MFD_CLOEXEC);
    for (gsize done = 0; descriptor >= 0 && done < length;) {
        ssize_t written = pwrite(descriptor, bytes + done, length - done, (off_t)done);
        if (written <= 0) {
            close(descriptor);
            return -1;
        }
        done += written;
    }
    return descriptor;
}

/* Returns whether the child's output was read to its end and the child succeeded. */
static gboolean collect(GPid child, int output, GString *text) {
    char block[16384];
    ssize_t got;
    while (text->len <= LIMIT_WHOLE_FILE_BYTES && (got = read(output, block, sizeof block)) != 0) {
        if (got < 0 && errno != EINTR)
            break;
        g_string_append_len(text, block, MAX(got, 0));
    }
    close(output);
    if (text->len > LIMIT_WHOLE_FILE_BYTES)
        kill(child, SIGKILL);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

/* NULL, or why there is no text. */
static const char *run_pdftotext(const char *bytes, gsize length, GString *text) {
    const char *argv[] = {"pdftotext", "-bbox", "-enc", "UTF-8", "-", "-", NULL};
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL;
    int input = file_in_memory(bytes, length), output = -1;
    GPid child = 0;
    gboolean started =
        input >= 0 && g_spawn_async_with_pipes_and_fds(NULL, argv, NULL, flags, limit_child, NULL, input, -1, -1, NULL,
                                                       NULL, 0, &child, NULL, &output, NULL, NULL);
    if (input >= 0)
        close(input);
    if (!started)
        return "Reading a PDF needs the program pdftotext, which could not be run. Install poppler-utils, or copy the "
               "table into a spreadsheet and save it as .xlsx or CSV.";
    if (!collect(child, output, text))
        return "This PDF is damaged, locked with a password or too large to read. Save a copy with no password, or "
               "copy the table into a spreadsheet and save it as .xlsx or CSV.";
    return NULL;
}

static double coordinate(const xmlNode *word, const char *name) {
    const char *text = xml_attribute(word, name);
    double number = text ? g_ascii_strtod(text, NULL) : 0;
    return isfinite(number) ? number : 0;
}

/* A small raised number straight after a word is its footnote mark, though it may be level with another line. */
static gboolean is_mark_of(const PlacedWord *mark, const PlacedWord *word) {
    double height = word->bottom - word->top;
    return !mark->text[strspn(mark->text, "0123456789,")] && fabs(mark->left - word->right) < 0.3 * height &&
           mark->bottom > word->top && mark->bottom < word->bottom - 0.2 * height;
}

static guint read_page(TableFile *file, const xmlNode *page, guint number) {
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(PlacedWord));
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (const xmlNode *node = xml_child(page, "word"); node; node = xml_next(node, "word")) {
        PlacedWord word = {xml_text(node),           coordinate(node, "xMin"), coordinate(node, "yMin"),
                           coordinate(node, "xMax"), coordinate(node, "yMax"), 0};
        g_ptr_array_add(texts, (char *)word.text);
        PlacedWord *last = words->len ? &g_array_index(words, PlacedWord, words->len - 1) : NULL;
        if (last && is_mark_of(&word, last)) {
            GString *marked = g_string_new(last->text);
            table_append_raised(marked, word.text);
            last->text = g_string_free(marked, FALSE);
            last->right = MAX(last->right, word.right);
            g_ptr_array_add(texts, (char *)last->text);
        } else if (word.right >= word.left && word.bottom > word.top) {
            g_array_append_val(words, word);
        }
    }
    table_file_keep_words(file, words, number);
    guint count = words->len;
    page_layout_add(file, words, number);
    return count;
}

/* Whether a page is among `pages`, such as "2-4, 7". All are where that is NULL. */
static gboolean is_wanted(const char *pages, guint page) {
    g_auto(GStrv) ranges = g_strsplit(pages ? pages : "", ",", -1);
    for (char **range = ranges; *range; range++) {
        const char *last = strchr(*range, '-') ? strchr(*range, '-') + 1 : *range;
        if (page >= g_ascii_strtoull(*range, NULL, 10) && page <= g_ascii_strtoull(last, NULL, 10))
            return TRUE;
    }
    return !pages;
}

void pdf_load(TableFile *file, const char *bytes, gsize length, const char *wanted_pages) {
    g_autoptr(GString) output = g_string_new(NULL);
    const char *fault = run_pdftotext(bytes, length, output);
    if (!fault && strstr(output->str, "<meta name=\"Creator\" content=\"gpubrief "))
        fault = OWN_DOCUMENT;
    if (fault) {
        table_file_fail(file, (Place){0}, fault);
        return;
    }
    /* Only the pages are parsed: the head holds the PDF's own title, which may not be well formed. */
    g_autofree char *clean = text_for_document(output->str);
    const char *start = g_strrstr(clean, "<doc>");
    const char *end = start ? strstr(start, "</doc>") : NULL;
    g_autoptr(xmlDoc) pages = end ? xml_parse(start, end + strlen("</doc>") - start, file->file, NULL) : NULL;
    guint words = 0, number = 0;
    for (const xmlNode *page = xml_child(pages ? xmlDocGetRootElement(pages) : NULL, "page"); page;
         page = xml_next(page, "page"))
        words += is_wanted(wanted_pages, ++number) ? read_page(file, page, number) : 0;
    if (!words && wanted_pages)
        table_file_fail(file, (Place){0},
                        text_intern("There is no text on pages %s of this PDF, whose last page is %u. Correct 'pages' "
                                    "in its entry of 'inputs'.",
                                    wanted_pages, number));
    if (!words)
        table_file_fail(file, (Place){0},
                        "This PDF holds no text, so it is probably a scan. Get the vendor's own PDF or web page, or "
                        "type the table into a spreadsheet and save it as .xlsx or CSV.");
}
