/* Which power a run is lent, and how a doubt about a serving run is settled. */
#include "loading.h"

#define RESULT "{\"completed\": 10, \"total_input_tokens\": 1000, \"output_throughput\": 150"
#define SUM_OF_EIGHT "# gpu pwr\n# Idx W\n0 1500\n0 1520\n"
#define SUMMARY "MLPerf Results Summary\nScenario : Offline\nTokens per second: 20000\nResult is : VALID\n"
#define MLPERF_RUN(gpus) "inputs: [m/]\nruns: [{id: r, file: m/summary.txt, accelerator: h100-sxm, gpus: " gpus "}]\n"
#define NODE(watts) ":::MLLOG {\"time_ms\": 1000, \"key\": \"power_reading\", \"value\": " watts "}\n"

Test(run_power, a_power_too_high_for_the_accelerator_is_not_lent) {
    g_autoptr(Loaded) loaded =
        LOAD_FILES("briefing.yaml", "inputs: [p.txt]\nruns: [{id: r, file: r.json, accelerator: l40s}]\n", "r.json",
                   RESULT "}", "p.txt", SUM_OF_EIGHT);
    cr_expect(isnan(number_of(loaded, "run.r", "gpu_w")));
    expect_contains(findings_of(loaded, "unused-telemetry", "run.r"), "its rating is 350 W");
}

Test(run_power, named_outright_it_makes_the_run_doubtful) {
    g_autoptr(Loaded) loaded =
        LOAD_FILES("briefing.yaml", "runs: [{id: r, file: r.json, power: p.txt, accelerator: l40s}]\n", "r.json",
                   RESULT "}", "p.txt", SUM_OF_EIGHT);
    cr_expect_str_eq(text_of(loaded, "run.r", "doubtful"), "yes");
    expect_contains(findings_of(loaded, "doubtful", "run.r"), "'gpu_w'");
}

Test(run_power, doubtful_telemetry_lends_nothing) {
    g_autoptr(Loaded) loaded = LOAD_FILES("r.json", RESULT "}", "p.csv",
                                          "timestamp, index, name, power.draw [W]\n10:00:00, 0, NVIDIA L4, 280\n");
    cr_expect(isnan(number_of(loaded, "run.r", "gpu_w")));
    cr_expect(isnan(number_of(loaded, "run.r", "gpus")));
    cr_expect_str_eq(text_of(loaded, "run.r", "accelerator"), "");
    expect_contains(findings_of(loaded, "unused-telemetry", "p.csv"), "doubtful");
}

Test(run_power, a_typed_rate_settles_a_doubt) {
    const char *result = RESULT ", \"duration\": 10, \"total_output_tokens\": 1000}";
    g_autoptr(Loaded) open = LOAD_FILES("briefing.yaml", "runs: [{id: r, file: r.json}]\n", "r.json", result);
    cr_expect_str_eq(text_of(open, "run.r", "doubtful"), "yes");
    g_autoptr(Loaded) settled =
        LOAD_FILES("briefing.yaml", "runs: [{id: r, file: r.json, tokens_per_s: 100}]\n", "r.json", result);
    cr_expect_str_eq(text_of(settled, "run.r", "doubtful"), "");
    cr_expect_str_eq(findings_of(settled, "doubtful", "run.r"), "");
}

Test(run_power, mlperf_machines_are_added_up_and_attempts_averaged) {
    g_autoptr(Loaded) loaded =
        LOAD_FILES("briefing.yaml", MLPERF_RUN("16"), "m/summary.txt", SUMMARY, "m/power/result_0/node_0.txt",
                   NODE("6000"), "m/power/result_0/node_1.txt", NODE("6200"), "m/power/result_1/node_0.txt",
                   NODE("6400"), "m/power/result_1/node_1.txt", NODE("6600"));
    cr_expect_eq(number_of(loaded, "run.r", "system_power_w"), 12600);
    cr_expect(isnan(number_of(loaded, "run.r", "gpu_w")));
}

Test(run_power, one_machines_log_is_not_the_power_of_many) {
    g_autoptr(Loaded) loaded = LOAD_FILES("briefing.yaml", MLPERF_RUN("64"), "m/summary.txt", SUMMARY,
                                          "m/power/result_0/node_0.txt", NODE("6000"));
    cr_expect(isnan(number_of(loaded, "run.r", "system_power_w")));
    expect_contains(findings_of(loaded, "unused-telemetry", "run.r"), "'system_power_w'");
}
