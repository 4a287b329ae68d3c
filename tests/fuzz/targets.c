/* The fuzz targets, shared by libFuzzer and the ordinary tests. */
#include "targets.h"

#include "base/charset.h"
#include "base/date.h"
#include "base/number.h"
#include "base/text.h"
#include "base/timestamp.h"
#include "briefing/load.h"
#include "ingest/gather.h"
#include "ingest/recognise.h"
#include "model/model.h"
#include "render/report.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gstdio.h>
#include <json-c/json.h>
#include <math.h>
#include <string.h>

#define SEEDS "tests/fuzz/seeds/"

enum { DATE = 20829, ZIP_HEADER_BYTES = 16384 };

struct Rig {
    char *outer;
    char *folder; /* within `outer`, so that a briefing that names ".." stays in the rig */
    Briefing *briefing;
    Ledger *ledger;
};

extern const Reader tables_reader;

static const char *const rig_files[][2] = {{"seed.yaml", SEEDS "briefing/every-section.yaml"},
                                           {"train.log", "tests/fixtures/megatron/train.log"},
                                           {"serve.json", "tests/fixtures/vllm/made-up.json"},
                                           {"smi.csv", "tests/fixtures/nvidia-smi-csv/made-up.csv"},
                                           {"config.json", "tests/fixtures/hf-config/dense.json"}};

static const char *put(const Rig *rig, const char *name, const char *bytes, gsize length) {
    const char *path = text_intern("%s/%s", rig->folder, name);
    g_unlink(path);
    g_assert(g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0644, NULL));
    return path;
}

Rig *rig_new(void) {
    Rig *rig = g_new0(Rig, 1);
    rig->outer = g_dir_make_tmp("gpubrief-fuzz-XXXXXX", NULL);
    rig->folder = g_build_filename(rig->outer, "inputs", NULL);
    g_mkdir(rig->folder, 0755);
    for (guint i = 0; i < G_N_ELEMENTS(rig_files); i++) {
        g_autofree char *bytes = NULL;
        gsize length = 0;
        g_assert(g_file_get_contents(text_intern(SOURCE_DIR "/%s", rig_files[i][1]), &bytes, &length, NULL));
        put(rig, rig_files[i][0], bytes, length);
    }
    g_autoptr(Problems) problems = problems_new();
    rig->briefing = briefing_load(text_intern("%s/seed.yaml", rig->folder), NULL, problems);
    rig->ledger = rig->briefing ? model_build(rig->briefing, &(ModelOptions){DATE}, problems) : NULL;
    g_autofree char *described = problems_describe(problems);
    g_assert_cmpstr(described, ==, "");
    return rig;
}

void rig_free(Rig *rig) {
    g_autoptr(GDir) folder = g_dir_open(rig->folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));)
        g_unlink(text_intern("%s/%s", rig->folder, name));
    g_rmdir(rig->folder);
    g_rmdir(rig->outer);
    ledger_free(rig->ledger);
    briefing_free(rig->briefing);
    g_free(rig->folder);
    g_free(rig->outer);
    g_free(rig);
}

/* Nothing fails without saying why. */
static void check_explained(const void *result, const Problems *problems) {
    g_autofree char *described = problems_describe(problems);
    g_assert(result || *described);
}

static void check_facts(const Reading *reading) {
    for (guint i = 0; i < reading->records->len; i++) {
        const Record *record = reading->records->pdata[i];
        for (guint j = 0; j < record->facts->len; j++) {
            Value value = ((const Fact *)record->facts->pdata[j])->value;
            g_assert(value.kind != VALUE_NUMBER || isfinite(value.number));
            g_assert(value.kind != VALUE_TEXT || g_utf8_validate(value.text, -1, NULL));
        }
    }
}

static void fuzz_readers(G_GNUC_UNUSED Rig *rig, const char *bytes, gsize length) {
    g_autoptr(Reading) reading = read_memory(bytes, length, "input", NULL);
    check_explained(reading->records->len ? "" : reading->reason, reading->problems);
    check_facts(reading);
}

static void fuzz_tables(G_GNUC_UNUSED Rig *rig, const char *bytes, gsize length) {
    g_autoptr(Input) input = input_new(source_in_memory(bytes, length), NULL, "input");
    g_autoptr(Reading) reading = reading_new("input", NULL);
    tables_reader.read(input, reading);
    check_facts(reading);
}

/* Each line becomes one of the parts, since a mutated zip file would only fail its checksum. */
static void read_as_parts(Rig *rig, const char *bytes, gsize length, const char *const *parts, guint count) {
    g_autofree char *text = g_strndup(bytes, length);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", (int)count);
    gsize room = 2 * length + ZIP_HEADER_BYTES, used = 0;
    g_autofree char *packed = g_malloc(room);
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_open_memory(zip, packed, room, &used);
    for (guint i = 0; i < count && lines[i]; i++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, parts[i]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_write_header(zip, entry);
        archive_write_data(zip, lines[i], strlen(lines[i]));
        archive_entry_free(entry);
    }
    archive_write_free(zip);
    fuzz_tables(rig, packed, used);
}

static void fuzz_workbooks(Rig *rig, const char *bytes, gsize length) {
    static const char *const parts[] = {"xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/sharedStrings.xml",
                                        "xl/styles.xml", "xl/sheet.xml"};
    read_as_parts(rig, bytes, length, parts, G_N_ELEMENTS(parts));
}

static void fuzz_office(Rig *rig, const char *bytes, gsize length) {
    const char *part =
        memmem(bytes, length, "spreadsheet", strlen("spreadsheet")) ? "content.xml" : "word/document.xml";
    read_as_parts(rig, bytes, length, &part, 1);
}

static void check_gathered(const Rig *rig, const char *bytes, gsize length) {
    Wanted wanted = {put(rig, "container", bytes, length), .options.warmup_steps = -1};
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(GPtrArray) readings = gather(&wanted, 1, &(GatherOptions){rig->folder, .hash = TRUE}, problems);
    for (guint i = 0; i < readings->len; i++) {
        const Reading *reading = readings->pdata[i];
        g_assert(g_str_has_prefix(reading->file, "container") && !strstr(reading->file, "/../"));
        check_facts(reading);
    }
    g_ptr_array_unref(wanted.readings);
}

/* The bytes are tried as they are, and then in a tar file, under the name that their first line gives. */
static void fuzz_containers(Rig *rig, const char *bytes, gsize length) {
    check_gathered(rig, bytes, length);
    g_autofree char *name = g_strndup(length ? bytes : "", MIN(length, 90));
    name[strcspn(name, "\n")] = '\0';
    gsize room = length + ZIP_HEADER_BYTES, used = 0;
    g_autofree char *packed = g_malloc(room);
    struct archive *tar = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    archive_write_set_format_gnutar(tar);
    archive_write_open_memory(tar, packed, room, &used);
    archive_entry_set_pathname(entry, name);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, (gint64)length);
    archive_write_header(tar, entry);
    archive_write_data(tar, bytes, length);
    archive_write_free(tar);
    archive_entry_free(entry);
    check_gathered(rig, packed, used);
}

static void fuzz_typed(G_GNUC_UNUSED Rig *rig, const char *bytes, gsize length) {
    g_autofree char *text = charset_decode(bytes, length, NULL);
    for (int way = 0; text && way < 3; way++) {
        TypedNumber number;
        int days = 0, again = 0;
        if (number_read(text, way, &number) != NUMBER_INVALID)
            g_assert(isfinite(number.value) && number.rest >= text && number.rest <= text + strlen(text));
        if (date_parse(text, way, &days) == DATE_OK)
            g_assert(date_parse(date_iso(days), DATE_ORDER_UNKNOWN, &again) == DATE_OK && again == days);
    }
    if (!text)
        return;
    double value = 0;
    g_assert(!number_scan(text, &value) || isfinite(value));
    timestamp_parse(text, NULL);
    timestamp_find(text, strchr(text, '\0'));
    number_clue(text);
    date_clue(text);
    g_autofree char *slug = text_slug(text);
    g_assert(text_is_id(slug));
}

static void render(Ledger *ledger, Parts parts, TemplateChoice template) {
    g_autoptr(Problems) problems = problems_new();
    ReportOptions options = {parts, template};
    theme_load(&options.theme, NULL, 0, NULL, problems);
    g_autoptr(Typesetter) typesetter = parts_need_fonts(parts) ? typesetter_new(options.theme.font, problems) : NULL;
    options.typesetter = typesetter;
    g_autoptr(Findings) missing = report_missing_fonts(ledger, typesetter);
    g_autoptr(Report) report = report_render(ledger, &options, problems);
    for (guint i = 0; i < problems->len; i++)
        g_assert_cmpstr(((const Problem *)problems->pdata[i])->place.file, ==, "briefing.yaml");
    if (!report)
        return;
    json_object *json = json_tokener_parse(g_bytes_get_data(report->json, NULL));
    g_assert(json);
    json_object_put(json);
}

/* Whatever the model accepts, the built-in template must render, but for a wrong note. With no parts, it stops at the
 * ledger. */
static void build(const char *path, const SavedBriefing *previous, Parts parts) {
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Briefing) briefing = briefing_load(path, NULL, problems);
    g_autoptr(Ledger) ledger = briefing ? model_build(briefing, &(ModelOptions){DATE, NULL, previous}, problems) : NULL;
    check_explained(ledger, problems);
    if (ledger && parts)
        render(ledger, parts, (TemplateChoice){ledger_entity(ledger, "need") ? "purchase-request" : "quarterly"});
}

/* Slashes and escapes are blanked, so that no path leads out of the rig. */
static const char *put_briefing(const Rig *rig, const char *bytes, gsize length) {
    g_autofree char *confined = g_malloc(length + 1);
    for (gsize i = 0; i < length; i++)
        confined[i] = bytes[i] == '/' || bytes[i] == '\\' ? '_' : bytes[i];
    return put(rig, "briefing.yaml", confined, length);
}

static void fuzz_briefing(Rig *rig, const char *bytes, gsize length) {
    build(put_briefing(rig, bytes, length), NULL, 0);
}

static void fuzz_documents(Rig *rig, const char *bytes, gsize length) {
    build(put_briefing(rig, bytes, length), NULL, PART_PDF | PART_JSON);
}

static void fuzz_no_setup(Rig *rig, const char *bytes, gsize length) {
    build(put(rig, "input.txt", bytes, length), NULL, PART_JSON);
}

static void fuzz_previous(Rig *rig, const char *bytes, gsize length) {
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(SavedBriefing) stored = saved_briefing_read(put(rig, "last.json", bytes, length), "last.json", problems);
    check_explained(stored, problems);
    if (stored)
        build(text_intern("%s/seed.yaml", rig->folder), stored, 0);
}

/* The bytes are tried as a template, and as a chart definition beside a template that draws it. */
static void fuzz_templates(Rig *rig, const char *bytes, gsize length) {
    static const char host[] = "<template version='1'><chart name='own'/></template>";
    gboolean is_chart = memmem(bytes, length, "<chart", 6) && !memmem(bytes, length, "<template", 9);
    TemplateChoice choice = {"own.xml", put(rig, "own.xml", bytes, length)};
    if (is_chart)
        choice = (TemplateChoice){"host", put(rig, "host", host, strlen(host)), "charts", rig->folder};
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Document) document = template_render(&choice, rig->ledger, problems);
    check_explained(document, problems);
}

static void fuzz_themes(G_GNUC_UNUSED Rig *rig, const char *bytes, gsize length) {
    g_autoptr(Problems) problems = problems_new();
    Theme theme;
    check_explained(theme_load(&theme, bytes, length, "theme.xml", problems) ? &theme : NULL, problems);
}

const Target fuzz_targets[] = {
    {"readers", "tests/fixtures", 1500, fuzz_readers},
    {"tables", "tests/fixtures/table", 400, fuzz_tables},
    {"workbooks", SEEDS "workbooks", 300, fuzz_workbooks},
    {"office", SEEDS "office", 400, fuzz_office},
    {"containers", SEEDS "containers", 300, fuzz_containers},
    {"typed", SEEDS "typed", 5000, fuzz_typed},
    {"no-setup", "tests/fixtures", 150, fuzz_no_setup},
    {"briefing", SEEDS "briefing", 150, fuzz_briefing},
    {"documents", SEEDS "briefing", 6, fuzz_documents},
    {"previous", SEEDS "previous", 50, fuzz_previous},
    {"templates", "templates charts", 200, fuzz_templates},
    {"themes", SEEDS "themes", 500, fuzz_themes},
    {NULL},
};
