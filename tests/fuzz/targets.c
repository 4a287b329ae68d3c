/* The fuzz targets, shared by libFuzzer and the ordinary tests. */
#include "targets.h"

#include "base/charset.h"
#include "base/date.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "base/timestamp.h"
#include "briefing/load.h"
#include "ingest/io/containers.h"
#include "ingest/io/email.h"
#include "ingest/io/signature.h"
#include "model/model.h"
#include "reader_targets.h"
#include "render/report.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gstdio.h>
#include <json-c/json.h>
#include <math.h>
#include <string.h>

#define SEEDS "tests/fuzz/seeds/"

struct Rig {
    char *outer;
    char *folder; /* within `outer`, so that a briefing that names ".." stays in the rig */
    Briefing *briefing;
    Ledger *ledger;
};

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

/* What is in the container is unpacked and not read, since the readers have targets of their own. */
static void check_opened(const Rig *rig, const char *bytes, gsize length) {
    g_autoptr(Spool) spool = spool_new();
    GPtrArray *on_disk = found_list_new();
    found_add(on_disk, put(rig, "container", bytes, length), "container")->size = (gint64)length;
    g_autoptr(GPtrArray) all = containers_open(on_disk, spool);
    for (guint i = 1; i < all->len; i++) {
        const Found *member = all->pdata[i];
        g_assert(g_str_has_prefix(member->name, "container/") && g_utf8_validate(member->name, -1, NULL));
        g_assert(!strstr(member->name, "/../") && !g_str_has_suffix(member->name, "/.."));
        g_assert(member->size <= MAX((gint64)length * LIMIT_UNPACK_RATIO, LIMIT_WHOLE_FILE_BYTES));
    }
    g_autoptr(GString) body = signature_of(bytes, length) == SIGNATURE_EMAIL ? email_body(bytes, length) : NULL;
    g_assert(!body || g_utf8_validate(body->str, -1, NULL));
}

/* The bytes are tried as they are, and then in a tar file, under the name that their first line gives. */
static void fuzz_containers(Rig *rig, const char *bytes, gsize length) {
    check_opened(rig, bytes, length);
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
    check_opened(rig, packed, used);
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

static void render(Ledger *ledger, Outputs parts, TemplateChoice template) {
    g_autoptr(Problems) problems = problems_new();
    ReportOptions options = {parts, template};
    theme_load(&options.theme, NULL, 0, NULL, problems);
    g_autoptr(Typesetter) typesetter = outputs_need_fonts(parts) ? typesetter_new(options.theme.font, problems) : NULL;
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
static void build(const char *path, const SavedBriefing *previous, Outputs parts) {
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
    build(put_briefing(rig, bytes, length), NULL, OUTPUT_PDF | OUTPUT_JSON);
}

static void fuzz_no_setup(Rig *rig, const char *bytes, gsize length) {
    build(put(rig, "input.txt", bytes, length), NULL, OUTPUT_JSON);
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
    {"readers", "tests/fixtures", 300, fuzz_readers},
    {"training", NULL, 400,
     .formats = "composer deepspeed dgxc hf-config hf-trainer home-made maxtext megatron mlperf-system mlperf-training "
                "nemo torchtitan wandb"},
    {"serving", NULL, 400,
     .formats = "genai-perf guidellm inference-perf inferencemax llama-bench llmperf mlperf-inference sglang trtllm "
                "vllm"},
    {"telemetry", NULL, 400,
     .formats = "amd-smi codecarbon dcgm mlperf-power nccl-tests nvidia-smi-csv nvidia-smi-dmon nvidia-smi-text "
                "nvidia-smi-xml rocm-smi-text"},
    {"usage", NULL, 400, .formats = "prometheus sacct sacct-json sreport usage-table"},
    {"bills", NULL, 300, .formats = "aws-cur azure-cost focus gcp-billing"},
    {"price-lists", NULL, 200, .formats = "price-list"},
    {"tables", SEEDS "rate-cards", 300, .formats = "table"},
    {"quotations", SEEDS "quotations", 200, fuzz_tables},
    {"pages", SEEDS "pages", 100, fuzz_pages},
    {"workbooks", SEEDS "workbooks", 300, fuzz_workbooks},
    {"office", SEEDS "office", 400, fuzz_office},
    {"containers", SEEDS "containers", 300, fuzz_containers},
    {"typed", SEEDS "typed", 5000, fuzz_typed},
    {"no-setup", "tests/fixtures", 150, fuzz_no_setup},
    {"briefing", SEEDS "briefing", 150, fuzz_briefing},
    {"plan", SEEDS "plan", 30, fuzz_briefing},
    {"documents", SEEDS "briefing", 6, fuzz_documents},
    {"previous", SEEDS "previous", 50, fuzz_previous},
    {"templates", "templates charts", 200, fuzz_templates},
    {"themes", SEEDS "themes", 500, fuzz_themes},
    {NULL},
};

void target_run(const Target *target, Rig *rig, const char *bytes, gsize length) {
    if (target->formats)
        read_as_formats(target->formats, bytes, length);
    else
        target->run(rig, bytes, length);
}

char *target_seeds(const Target *target) {
    GString *folders = g_string_new(target->seeds);
    g_auto(GStrv) formats = g_strsplit(target->formats ? target->formats : "", " ", -1);
    for (char **format = formats; *format; format++)
        g_string_append_printf(folders, "%stests/fixtures/%s", folders->len ? " " : "", *format);
    return g_string_free(folders, FALSE);
}
