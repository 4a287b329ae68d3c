/* Archives and e-mails, and files that are skipped. All prices are made up. */
#include "base/limits.h"
#include "ingest/gather.h"
#include "ingest/io/email.h"
#include "support/archives.h"
#include "support/readings.h"

#define RATES(price) "GPU,Price per GPU-hour\nH100 SXM," #price "\n"
#define EMAIL "tests/fuzz/seeds/containers/offer.eml"

static GPtrArray *gather_path(const char *base, const char *path) {
    Wanted wanted = {path, .options = {-1}};
    g_autoptr(Problems) problems = problems_new();
    GPtrArray *readings = gather(&wanted, 1, &(GatherOptions){base, .hash = TRUE}, problems);
    cr_expect_eq(problems->len, 0);
    g_ptr_array_unref(wanted.readings);
    return readings;
}

/* Each file as "NAME PRICE;", with "!" after one that is skipped and "?" after one that is warned of. */
static void expect_files(const char *base, const char *path, const char *want) {
    g_autoptr(GPtrArray) readings = gather_path(base, path);
    g_autoptr(GString) seen = g_string_new(NULL);
    for (guint i = 0; i < readings->len; i++) {
        const Reading *reading = readings->pdata[i];
        g_string_append(seen, reading->file);
        if (reading->records->len)
            g_string_append_printf(seen, " %g", record_number(reading->records->pdata[0], "price", 0));
        g_string_append_printf(seen, "%s%s;", reading->reason ? "!" : "",
                               *finding_text(reading->findings, "unread") ? "?" : "");
    }
    cr_expect_str_eq(seen->str, want);
}

static void write_archive(const Scratch *scratch, const char *name, GString *archive) {
    scratch_write_bytes(scratch, name, archive->str, archive->len);
    g_string_free(archive, TRUE);
}

static void expect_refusal(const Scratch *scratch, const char *name, const char *reason) {
    g_autoptr(GPtrArray) readings = gather_path(scratch->path, name);
    expect_contains(((const Reading *)readings->pdata[0])->reason, reason);
}

Test(containers, members_are_read_like_a_folder_and_hashed) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GString) tar = TAR_OF({"./z.csv", RATES(3)}, {"link"}, {"z.csv", RATES(4)});
    write_archive(scratch, "a.zip",
                  ZIP_OF({"q/b.csv", RATES(2)}, {"q/b.csv~", RATES(1)}, {"__MACOSX/q/._b.csv", "x"},
                         {"in.tgz", tar->str, tar->len}));
    expect_files(scratch->path, ".",
                 "a.zip;a.zip/in.tgz;a.zip/in.tgz/link!;a.zip/in.tgz/z.csv 3;a.zip/in.tgz/z.csv (2) 4;a.zip/q/b.csv "
                 "2;a.zip/q/b.csv~!;");
    expect_files(scratch->path, "a.zip/in.tgz/z.csv", "a.zip;a.zip/in.tgz;a.zip/in.tgz/z.csv 3;");
    g_autoptr(GPtrArray) readings = gather_path(scratch->path, "a.zip/q/b.csv");
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, RATES(2), -1);
    cr_expect_str_eq(((const Reading *)readings->pdata[1])->sha256, digest);
    expect_refusal(scratch, "a.zip/absent.csv", "holds no 'absent.csv'");
}

Test(containers, no_member_is_named_outside_its_archive) {
    g_autoptr(Scratch) scratch = scratch_new();
    write_archive(scratch, "a.tgz", TAR_OF({"../up.csv", RATES(1)}, {"/top/b.csv", RATES(2)}));
    expect_files(scratch->path, "a.tgz", "a.tgz;a.tgz/top/b.csv 2;a.tgz/up.csv!?;");
}

Test(containers, one_that_is_cut_or_past_a_limit_is_refused_whole) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *zeros = g_malloc0(LIMIT_WHOLE_FILE_BYTES + 1);
    write_archive(scratch, "large.zip", ZIP_OF({"a.csv", RATES(1)}, {"b.log", zeros, LIMIT_WHOLE_FILE_BYTES + 1}));
    expect_refusal(scratch, "large.zip", "500 times");
    write_archive(scratch, "cut.zip", g_string_truncate(ZIP_OF({"a.csv", RATES(1)}), 75));
    expect_refusal(scratch, "cut.zip", "cut short");
    expect_files(scratch->path, ".", "cut.zip!?;large.zip!?;");

    GString *nest = g_string_new(RATES(1));
    for (int depth = 0; depth <= LIMIT_ARCHIVE_NESTING; depth++) {
        g_autoptr(GString) inner = nest;
        nest = ZIP_OF({"in", inner->str, inner->len});
    }
    write_archive(scratch, "deep.zip", nest);
    expect_refusal(scratch, "deep.zip", "within 4 other archives");

    g_autofree Packed *many = g_new0(Packed, LIMIT_ARCHIVE_MEMBERS + 2);
    for (int i = 0; i <= LIMIT_ARCHIVE_MEMBERS; i++)
        many[i] = (Packed){".hidden", ""};
    write_archive(scratch, "many.tgz", archive_of(FALSE, many));
    expect_refusal(scratch, "many.tgz", "20000 files");
}

Test(containers, an_email_gives_its_body_and_its_attachments) {
    expect_files("tests/fuzz/seeds/containers", "offer.eml",
                 "offer.eml 2.05;offer.eml/forwarded.eml 0.9;offer.eml/rates 12-01.csv 4.1;");
    g_autoptr(Reading) reading = read_file(EMAIL, "offer.eml", NULL);
    expect_fact_text(reading->records->pdata[0], "currency", "EUR");
    cr_expect_eq(record_place(reading->records->pdata[0], "price").line, 21);
}

Test(containers, a_body_stands_under_its_headers_and_keeps_its_lines) {
    static const char email[] =
        "To: b@example.com\nSubject: =?utf-8?q?f=C3=BCr?=\n Sie\nFrom: a@example.com\n\nHello\n";
    g_autoptr(GString) body = email_body(email, strlen(email));
    cr_expect_str_eq(body->str, "From: a@example.com\nSubject: für Sie\n\n\n\nHello\n");
}

Test(skipped, only_a_file_that_may_matter_is_warned_of) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "call.txt", "On the phone they hinted that an H100 might go for about $2.10, some day.\n");
    scratch_write(scratch, "job.sh", "srun --gres=gpu:H100:8 train $1 $2\n");
    scratch_write(scratch, "lunch.txt", "Lunch was $12.50.\n");
    scratch_write(scratch, "open.csv", RATES(2) "\"H200,3\n");
    scratch_write(scratch, "quote.xls", "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1\1\2");
    scratch_write(scratch, "~$quote.xlsx", RATES(1));
    expect_files(scratch->path, ".", "call.txt!?;job.sh!;lunch.txt!;open.csv!?;quote.xls!?;~$quote.xlsx!;");
    expect_files(scratch->path, "~$quote.xlsx", "~$quote.xlsx 1;");
}

Test(skipped, weights_shards_and_parquet_are_told_by_their_start) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GString) shard = g_string_new(NULL);
    while (shard->len < MEBIBYTE)
        g_string_append(shard, "{\"text\": \"An H100 costs $2.10\"}\n");
    scratch_write(scratch, "shards/train.jsonl", shard->str);
    expect_refusal(scratch, "shards", "training data");
    scratch_write_bytes(scratch, "weights", "\x10\0\0\0\0\0\0\0{\"a\":{}}", 16);
    expect_refusal(scratch, "weights", "config.json");
    write_archive(scratch, "model.bin", ZIP_OF({"model/data.pkl", "x"}));
    expect_refusal(scratch, "model.bin", "weights");
    g_autofree char *zeros = g_malloc0(65 * MEBIBYTE);
    write_archive(scratch, "packed/model.tgz", TAR_OF({"model.safetensors", zeros, 65 * MEBIBYTE}));
    expect_refusal(scratch, "packed", "packed checkpoint");
    scratch_write(scratch, "bill", "PAR1\x15\x04");
    expect_refusal(scratch, "bill", "Export it as CSV");
}
