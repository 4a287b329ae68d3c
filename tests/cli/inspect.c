/* gpubrief inspect and gpubrief catalog. The figures in the table are made up. */
#include "support/support.h"

#include <json-c/json.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

static const char RUNS[] = "id,accelerator,gpus,step_time_s\nfirst,H100 SXM,8,5.25\n";

static const char *at(json_object *report, const char *pointer) {
    json_object *found = NULL;
    return json_pointer_get(report, pointer, &found) == 0 ? json_object_get_string(found) : "";
}

Test(inspect, text_gives_each_fact_its_line_and_each_skipped_file_its_reason) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "runs.csv", RUNS);
    scratch_write(scratch, "notes.txt", "Remember the milk.\n");
    g_autoptr(Outcome) outcome = GPUBRIEF("inspect", scratch->path);
    cr_expect_eq(outcome->status, 0);
    cr_expect(g_regex_match_simple("step_time_s +5.25 +line 2", outcome->out, 0, 0), "%s", outcome->out);
    expect_contains(outcome->out, "notes.txt: skipped. It is not a log");
}

Test(inspect, shows_what_was_used) {
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_write(scratch, "rates.csv", "GPU,Price per GPU-hour\nH100 SXM,2\n");
    g_autoptr(Outcome) text = GPUBRIEF("inspect", path);
    expect_contains(text->out, "  used\n    line 1: ");
    g_autoptr(Outcome) json = GPUBRIEF("inspect", "--json", path);
    g_autoptr(json_object) report = json_tokener_parse(json->out);
    cr_expect_str_eq(at(report, "/evidence/0/kind"), "used");
    cr_expect_str_eq(at(report, "/evidence/0/source/line"), "1");
}

Test(inspect, json_has_records_with_facts_and_sources) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Outcome) outcome = GPUBRIEF("inspect", "--json", scratch_write(scratch, "runs.csv", RUNS),
                                          scratch_write(scratch, "empty.log", ""));
    cr_expect_eq(outcome->status, 0);
    g_autoptr(json_object) report = json_tokener_parse(outcome->out);
    cr_expect_str_eq(at(report, "/records/0/kind"), "training");
    cr_expect_str_eq(at(report, "/records/0/facts/gpus"), "8");
    cr_expect_str_eq(at(report, "/records/0/sources/gpus/line"), "2");
    expect_contains(at(report, "/skipped/0/reason"), "empty");
}

Test(inspect, fails_only_where_nothing_is_recognised) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Outcome) unknown = GPUBRIEF("inspect", scratch_write(scratch, "notes.txt", "Remember the milk.\n"));
    cr_expect_eq(unknown->status, 1);
    expect_contains(unknown->err, "No file was recognised");
    g_autoptr(Outcome) bare = GPUBRIEF("inspect");
    cr_expect_eq(bare->status, 2);
}

Test(catalog_command, lists_rows_with_their_sources) {
    g_autoptr(Outcome) text = GPUBRIEF("catalog");
    cr_expect(g_regex_match_simple("h100-sxm +H100 SXM +80 +3,350 +700 +989 +1,979", text->out, 0, 0));
    expect_contains(text->out, "https://www.eia.gov/");
    g_autoptr(Outcome) json = GPUBRIEF("catalog", "regions", "--json");
    g_autoptr(json_object) report = json_tokener_parse(json->out);
    cr_expect_str_eq(at(report, "/regions/0/household_kwh"), "10791");
    cr_expect_str_empty(at(report, "/models"));
    g_autoptr(Outcome) wrong = GPUBRIEF("catalog", "model");
    cr_expect_eq(wrong->status, 2);
    expect_contains(wrong->err, "Did you mean 'models'?");
}
