/* Whose power a file gives: one GPU's, a board's, several GPUs' or a machine's. Every figure here is made up. */
#include "support/readings.h"

Test(power, a_board_of_two_dies_is_one_gpu) {
#define DIE(card, watts)                                                                                               \
    "\"" card "\": {\"Average Graphics Package Power (W)\": \"" watts "\", \"VRAM Total Memory (B)\": "                \
    "\"68719476736\"}"
    const char *const forms[] = {
        "{" DIE("card0", "400.0") "," DIE("card1", "0.0") "," DIE("card2", "500.0") "," DIE("card3", "0.0") "}\n",
        "{" DIE("card0", "450.0") "," DIE("card1", "N/A (Secondary die)") "}\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(Reading) reading = read_string(forms[i]);
        const Record *log = record_of(reading, "amd-smi", 0, 1);
        expect_fact(log, "gpus", 2 - (double)i);
        expect_fact(log, "mean_power_w", 450);
        expect_fact(log, "memory_total_mib", 131072);
        cr_expect_eq(log->findings->len, 0);
    }
}

Test(power, amd_smi_monitor_with_partitions) {
    g_autoptr(Reading) reading = read_string("GPU  XCP  POWER   GPU_T   GFX%       VRAM_USAGE\n"
                                             "  0    0  600 W   60 °C   99 %   20.0/ 48.0 GB\n"
                                             "  1    1    N/A     N/A    N/A   20.0/ 48.0 GB\n"
                                             "  2    2    N/A     N/A    N/A   20.0/ 48.0 GB\n"
                                             "  3    3    N/A     N/A    N/A   20.0/ 48.0 GB\n");
    const Record *log = record_of(reading, "amd-smi", 0, 1);
    expect_fact(log, "gpus", 1);
    expect_fact(log, "mean_power_w", 600);
    expect_no_fact(log, "memory_total_mib");
}

Test(power, dcgm_exporter_4_9_names_its_units) {
#define LABELS "{gpu=\"0\",UUID=\"GPU-1\",modelName=\"NVIDIA H200\",hostname=\"a\"} "
    g_autoptr(Reading) reading = read_string("DCGM_FI_DEV_BOARD_POWER_WATTS" LABELS "610.5\n"
                                             "DCGM_FI_DEV_GPU_UTIL_RATIO" LABELS "0.97\n"
                                             "DCGM_FI_DEV_FB_CAPACITY_BYTES" LABELS "1.073741824e+11\n"
                                             "DCGM_FI_DEV_FB_USED_BYTES" LABELS "1073741824\n");
    const Record *log = record_of(reading, "dcgm", 0, 1);
    expect_fact(log, "mean_power_w", 610.5);
    expect_fact(log, "memory_total_mib", 102400);
    expect_fact(log, "memory_used_max_mib", 1024);
    expect_no_fact(log, "idle");
}

Test(power, a_dcgm_ratio_over_one_is_a_percentage) {
    g_autoptr(Reading) reading =
        read_string("DCGM_FI_DEV_GPU_UTIL_RATIO" LABELS "0\nDCGM_FI_DEV_GPU_UTIL_RATIO" LABELS "97\n"
                    "DCGM_FI_DEV_BOARD_POWER_WATTS" LABELS "610.5\n");
    expect_no_fact(record_of(reading, "dcgm", 0, 1), "idle");
}

Test(power, codecarbon_is_divided_by_its_gpus_and_its_pue) {
    g_autoptr(Reading) reading = READ_FIXTURE("codecarbon/made-up.csv");
    const Record *log = record_of(reading, "codecarbon", 0, 1);
    expect_fact(log, "mean_power_w", 550);
    expect_fact(log, "duration_s", 3600);
    expect_fact(log, "gpus", 2);
    expect_fact_text(log, "device_name", "NVIDIA H100 80GB HBM3");
    cr_expect_not(record_is_doubtful(log));
}

Test(power, codecarbon_that_may_have_tracked_one_of_many_is_doubtful) {
    g_autoptr(Reading) reading = read_string("duration,gpu_energy,gpu_count,gpu_model\n3600,0.6,8,8 x NVIDIA H200\n");
    expect_contains(finding_text(record_of(reading, "codecarbon", 0, 1)->findings, "doubtful"), "one alone");
}

Test(power, more_than_a_gpu_can_draw_is_doubtful) {
    const char *const cases[][2] = {
        {"timestamp, name, power.draw [W]\n10:00:00, NVIDIA L4, 280\n", "its rating is 72 W"},
        {"timestamp, power.draw [W], power.limit [W]\n10:00:00, 1300, 350\n", "its limit is 350 W"},
        {"timestamp, power.draw [W]\n10:00:00, 5200\n", "the most of any"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Reading) reading = read_string(cases[i][0]);
        expect_contains(finding_text(record_of(reading, "nvidia-smi-csv", 0, 1)->findings, "doubtful"), cases[i][1]);
    }
}

Test(power, mlperf_logs_are_a_machines_and_are_weighted_by_time) {
    g_autoptr(Reading) reading = READ_FIXTURE("mlperf-power/made-up_node_0.txt");
    const Record *log = record_of(reading, "mlperf-power", 0, 1);
    expect_fact(log, "system_power_w", 6500);
    expect_fact(log, "samples", 2);
    expect_no_fact(log, "mean_power_w");
    g_autoptr(Reading) analyser =
        read_string("Time,01-05-2027 23:59:59.000,Watts,3000.0,Volts,230.0,Amps,13.0,PF,0.99,Mark,testing\n"
                    "Time,01-06-2027 00:00:01.000,Watts,3100.0,Volts,230.0,Amps,13.4,PF,0.99,Mark,testing\n");
    expect_fact(record_of(analyser, "mlperf-power", 0, 1), "system_power_w", 3100);
    expect_fact(record_of(analyser, "mlperf-power", 0, 1), "duration_s", 2);
}

Test(power, codecarbon_as_a_spreadsheet_saves_it) {
    g_autoptr(Reading) reading =
        read_string("Duration;GPU Power;GPU Energy;GPU Count\n3600;90;1,1;2\nTotal;90;1,1;2\n");
    expect_fact(record_of(reading, "codecarbon", 0, 1), "mean_power_w", 550);
}

Test(power, each_gpu_may_have_columns_of_its_own) {
    g_autoptr(Reading) reading = read_string("elapsed_s,gpu2_power_w,gpu3_power_w,gpu2_util,gpu3_util,gpu_power_w\n"
                                             "0,600,500,98,97,1100\n1,620,480,98,97,1100\n");
    const Record *power = record_of(reading, "nvidia-smi-csv", 0, 1);
    expect_fact(power, "gpus", 2);
    expect_fact(power, "mean_power_w", 550);
}

Test(power, the_gpu_that_was_slowed_is_named) {
    g_autoptr(Reading) reading = read_string("index, power.draw [W], clocks_throttle_reasons.active\n"
                                             "0, 600 W, 0x0\n1, 500 W, 0x20\n0, 600 W, 0x0\n1, 600 W, 0x0\n");
    const char *text = finding_text(record_of(reading, "nvidia-smi-csv", 0, 1)->findings, "throttled");
    cr_expect(strstr(text, "That was GPU 1 in 1 of its 2 readings, and no other GPU."), "%s", text);
}

Test(power, codecarbon_with_no_gpu_is_not_taken_for_a_table_of_results) {
    g_autoptr(Reading) reading =
        read_string("project_name,run_id,duration,emissions,gpu_power,gpu_energy,energy_consumed,gpu_count,gpu_model\n"
                    "otter,a1,11.5,0.00002,0.0,0.0,0.0001,,\n");
    cr_expect_eq(reading->records->len + reading->problems->len, 0);
    cr_expect(reading->reason && strstr(reading->reason, "CodeCarbon"));
}
