/* Network tests saved as data, split into groups, or tagged by a launcher. Every figure here is made up. */
#include "support/readings.h"

#define RANK(rank, group, host) "#  Rank " rank " Group " group " Pid 7 on " host " device 0 [0x07] NVIDIA H200\n"
#define HEADER "# size count type redop root time algbw busbw #wrong time algbw busbw #wrong\n# (B) (GB/s)\n"
#define ROW(busbw) "1000000000 250000000 float sum -1 10000 100.00 " busbw " 0 10000 100.00 " busbw " 0\n"
#define END "# Avg bus bandwidth : 90.0\n"

Test(collectives, split_ranks_are_counted_by_group) {
    g_autoptr(Reading) reading = read_string(RANK("0", "0", "a") RANK("1", "1", "a") RANK("2", "0", "b")
                                                 RANK("3", "1", "b") HEADER ROW("100.00") END);
    const Record *test = record_of(reading, "nccl-tests", 0, 1);
    expect_fact(test, "gpus", 2);
    expect_fact(test, "nodes", 2);
    expect_contains(finding_text(test->findings, "inferred"), "2 groups");
    cr_expect_not(record_is_doubtful(test));
}

Test(collectives, bandwidths_that_do_not_fit_the_ranks_are_doubtful) {
    g_autoptr(Reading) reading = read_string(RANK("0", "0", "a") RANK("15", "0", "b") HEADER ROW("175.00") END);
    expect_contains(finding_text(record_of(reading, "nccl-tests", 0, 1)->findings, "doubtful"), "on 16 GPUs");
}

Test(collectives, tags_inside_a_row_and_a_count_from_the_first_line) {
    g_autoptr(Reading) reading =
        read_string("[1,0]<stdout>:# nThread 1 nGpus 8 minBytes 8\n" HEADER "[1,0]<stdout>:1000000000 250000000 float "
                    "sum -1[1,0]<stdout>: 10000 100.00 175.00 0[1,0]<stdout>: 9000 111.11 194.44 0\n" END);
    const Record *test = record_of(reading, "nccl-tests", 0, 1);
    expect_fact(test, "peak_busbw_gb_s", 175);
    expect_fact(test, "gpus", 8);
}

Test(collectives, rccl_csv_has_a_test_for_each_collective) {
    g_autoptr(Reading) reading = READ_FIXTURE("nccl-tests/made-up-rccl.csv");
    const Record *test = record_of(reading, "nccl-tests", 0, 2);
    expect_fact(test, "peak_busbw_gb_s", 187.5);
    expect_fact(test, "gpus", 16);
    expect_fact_text(test, "operation", "all_reduce");
    cr_expect_eq(test->findings->len, 0);
    expect_fact_text(record_of(reading, "nccl-tests", 1, 2), "operation", "all_gather");
}

Test(collectives, other_exports_give_the_out_of_place_peak) {
    const char *const forms[] = {
        "size,time,algbw,busbw,time,algbw,busbw\n1000000000,10000,100,175,9000,111.1,194.4\n",
        "Size (B);In-place busbw (GB/s);Out-of-place busbw (GB/s)\n1000000000;194,4;175,0\n",
        "[\n{\"name\":\"AllReduce\", \"size\":1000000000, \"inPlace\":0, \"algBw\":100, \"busBw\":175}\n]\n",
        ("{\"args\":[\"./all_reduce_perf\"],\"config\":{\"devices\":[{\"rank\":7,\"group\":0}]},\"results\":[{\"size\":"
         "1000000000,\"out_of_place\":{\"time\":10000,\"alg_bw\":100,\"bus_bw\":175},\"in_place\":{\"bus_bw\":194}}],"
         "\"out_of_bounds\":{\"count\":0}}"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(Reading) reading = read_string(forms[i]);
        expect_fact(record_of(reading, "nccl-tests", 0, 1), "peak_busbw_gb_s", 175);
        cr_expect_eq(record_of(reading, "nccl-tests", 0, 1)->findings->len, 0);
    }
}

Test(collectives, a_csv_is_held_against_its_own_time_and_what_a_collective_allows) {
    g_autoptr(Reading) sound = read_string("size_bytes,algbw_gbs,busbw_gbs,time_ms\n1000000000,100,175,10\n");
    expect_fact(record_of(sound, "nccl-tests", 0, 1), "peak_time_s", 0.01);
    cr_expect_not(record_is_doubtful(sound->records->pdata[0]));
    g_autoptr(Reading) summed = read_string("size_bytes,algbw_gbs,busbw_gbs\n1000000000,100,800\n");
    expect_contains(finding_text(record_of(summed, "nccl-tests", 0, 1)->findings, "doubtful"), "8.00 times");
}
