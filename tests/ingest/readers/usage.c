/* Slurm, Prometheus, Grafana and people's own tables of usage. All of it is made up. */
#include "base/text.h"
#include "support/archives.h"
#include "support/readings.h"

#define HEADER "JobID|Start|End|AllocTRES\n"
#define AN_HOUR "|2026-10-01T00:00:00|2026-10-01T01:00:00|"
#define REPLY(series) "{\"status\":\"success\",\"data\":{\"resultType\":\"matrix\",\"result\":[" series "]}}"
#define SERIES(labels, first, second)                                                                                  \
    "{\"metric\":{" labels "},\"values\":[[1790816400,\"" first "\"],[1790820000,\"" second "\"]]}"

/* `code`, unless NULL, is that of a warning or a note that it must come with. Otherwise it has no warning. */
static void expect_read(const char *text, const char *key, double want, const char *code) {
    g_autoptr(Reading) reading = read_string(text);
    cr_assert_eq(reading->records->len, 1, "not read:\n%s", text);
    const Record *record = reading->records->pdata[0];
    cr_expect_str_eq(record->kind, "usage");
    cr_expect(fabs(record_number(record, key, NAN) - want) < 1e-6, "%s is %g, want %g, in:\n%s", key,
              record_number(record, key, NAN), want, text);
    cr_expect(!code || findings_find(record->findings, code, NULL), "no %s for:\n%s", code, text);
    for (guint i = 0; !code && i < record->findings->len; i++)
        cr_expect_eq(((Finding *)record->findings->pdata[i])->severity, SEVERITY_NOTE, "a warning for:\n%s", text);
}

static void expect_refusal(const char *text, const char *cause, const char *remedy) {
    g_autoptr(Reading) reading = read_string(text);
    g_autofree char *message = problems_describe(reading->problems);
    cr_expect_eq(reading->records->len, 0, "read:\n%s", text);
    expect_contains(message, cause);
    expect_contains(message, remedy);
}

Test(usage, fixtures) {
    static const struct {
        const char *file, *format, *key;
        double want;
    } cases[] = {{"sacct/made-up.txt", "sacct", "gpu_hours", 4 * 4 + 2 * 1 + 8 * 0.5},
                 {"sacct/made-up.txt", "sacct", "jobs", 3},
                 {"sacct/made-up.txt", "sacct", "peak_gpus", 8},
                 {"sacct/fixed-width.txt", "sacct", "gpu_hours", 4 * 26 + 2 * 1.5},
                 {"sacct-json/made-up.json", "sacct-json", "gpu_hours", 16},
                 {"sreport/made-up.txt", "sreport", "gpu_hours", 2400},
                 {"sreport/made-up.txt", "sreport", "capacity_gpu_hours", 3600},
                 {"prometheus/made-up.json", "prometheus", "busy_gpu_hours", 2.75},
                 {"prometheus/made-up.json", "prometheus", "gpus", 2},
                 {"usage-table/grafana.csv", "grafana", "gpu_kwh", 1.6},
                 {"usage-table/jobs.csv", "job-table", "gpu_hours", 24.5},
                 {"usage-table/levels.csv", "demand-series", "gpu_hours", 32},
                 {"usage-table/levels.csv", "demand-series", "waiting_gpu_hours", 8}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Reading) reading = read_file(text_intern("tests/fixtures/%s", cases[i].file), cases[i].file, NULL);
        expect_fact(record_of(reading, cases[i].format, 0, 1), cases[i].key, cases[i].want);
    }
}

Test(usage, a_gpu_counts_once_whatever_else_names_it) {
    expect_read(HEADER "1" AN_HOUR "gres/gpu=4,gres/gpu:h100=4,gres/gpumem=80G,gres/gpuutil=99\n", "gpu_hours", 4,
                NULL);
    expect_read(HEADER "1" AN_HOUR "gres/gpu:a100=1,gres/gpu:h100=2\n", "gpu_hours", 3, NULL);
    expect_read(HEADER "1" AN_HOUR "gres/gpu:a100=1,gres/gpu:h100=2\n", "jobs", 1, NULL);
    expect_read(HEADER "1" AN_HOUR "gres/gpu=2K\n", "gpu_hours", 2048, NULL);
    expect_read(HEADER "1" AN_HOUR "gres/gpu=4\n1.0" AN_HOUR "gres/gpu=4\n1" AN_HOUR "gres/gpu=4\n", "gpu_hours", 4,
                "overlap");
    expect_read(HEADER "7_0" AN_HOUR "gres/gpu=1\n7_1" AN_HOUR "gres/gpu=1\n7+1" AN_HOUR "gres/gpu=1\n7" AN_HOUR
                       "gres/gpu=1\n",
                "jobs", 4, NULL);
    expect_read("Cluster|" HEADER "a|1" AN_HOUR "gres/gpu=4\nb|1" AN_HOUR "gres/gpu=4\n", "gpu_hours", 8, NULL);
    expect_read("JobID|Start|End|AllocGRES\n1" AN_HOUR "gpu:v100:2\n2" AN_HOUR "7696487:3\n", "gpu_hours", 5, NULL);
}

Test(usage, a_job_that_windows_have_clipped_is_one_job) {
    const char *text = "JobID|Submit|Start|End|AllocTRES\n"
                       "1|2026-09-30T20:00:00|2026-09-30T22:00:00|2026-10-01T01:00:00|gres/gpu=2\n"
                       "JobID|Submit|Start|End|AllocTRES\n"
                       "1|2026-09-30T20:00:00|2026-10-01T00:00:00|2026-10-01T03:00:00|gres/gpu=2\n"
                       "1|2026-10-01T03:00:00|2026-10-01T04:00:00|2026-10-01T05:00:00|gres/gpu=2\n";
    expect_read(text, "gpu_hours", 2 * (5 + 1), NULL);
    expect_read(text, "jobs", 2, NULL);
}

Test(usage, shares_of_a_gpu) {
    expect_read(HEADER "1" AN_HOUR "gres/gpu:nvidia_h100_80gb_hbm3_2g.20gb=7,gres/gpu=7\n", "gpu_hours", 2,
                "shared-gpus");
    expect_read(HEADER "1" AN_HOUR "gres/gpu:a100l.2=1,gres/gpu=1\n", "gpu_hours", 1, "shared-gpus");
    expect_read(HEADER "1" AN_HOUR "gres/gpu=1\n2" AN_HOUR "gres/shard=4\n", "gpu_hours", 1, "shared-gpus");
    expect_refusal(HEADER "2" AN_HOUR "gres/shard=4\n", "shards", "shards_per_gpu");
}

Test(usage, bars_and_line_breaks_within_values) {
    expect_read("JobID|JobName|Start|End|Constraints|AllocTRES\n1|a|b" AN_HOUR "|gres/gpu=1\n2|c" AN_HOUR
                "x|y|gres/gpu=2\n"
                "3|two\nlines" AN_HOUR "|gres/gpu=4\n",
                "gpu_hours", 7, NULL);
    expect_read(HEADER "1|2026-10-01T00:00:00|2026\n2" AN_HOUR "gres/gpu=2\n", "gpu_hours", 2, "unread-rows");
}

Test(usage, times_may_be_a_spreadsheets_serial_numbers) {
    expect_read("job,start,end,gpus\na,46296.25,46296.75,4\nb,46297,46297.0416666667,2\n", "gpu_hours", 50, NULL);
    expect_read("job;start;end;gpus\na;46296,25;46296,75;4\n", "gpu_hours", 48, NULL);
    expect_read("time,gpus\n46296,4\n46296.0416666667,6\n46296.0833333333,2\n", "gpu_hours", 12, NULL);
}

Test(usage, a_job_far_past_its_limit_is_counted_and_warned_of) {
    expect_read("JobID|Start|End|Elapsed|Timelimit|AllocTRES\n1|2026-01-01T00:00:00|Unknown|100-00:00:00|5-00:00:00|"
                "gres/gpu=1\n",
                "gpu_hours", 2400, "runaway-job");
    expect_read("JobID|Start|End|Elapsed|Timelimit|AllocTRES\n1" AN_HOUR "01:00:00|00:59:00|gres/gpu=1\n", "gpu_hours",
                1, NULL);
}

Test(usage, what_cannot_give_gpus_is_refused_with_the_command_that_can) {
    expect_refusal("JobID|Start|End|ReqTRES\n1" AN_HOUR "gres/gpu=1\n", "no AllocTRES", "sacct -a -X -D -P");
    expect_refusal("JobID|State|AllocTRES\n1|COMPLETED|gres/gpu=1\n", "no Start and End", "sacct -a");
    expect_refusal(HEADER "1" AN_HOUR "cpu=4,node=1\n", "AccountingStorageTRES", "sacct -a");
    expect_refusal(HEADER "1.batch" AN_HOUR "gres/gpu=1\n", "a step", "sacct -a");
    expect_refusal("1" AN_HOUR "cpu=1,gres/gpu=1\n", "no header", "sacct -a");
    expect_refusal(
        "JobID               Start  Elapsed        AllocTRES\n----- ------------------- -------- ----------------\n"
        "1     2026-10-01T00:00:00 01:00:00 gres/gpu:h100=1+\n",
        "AllocTRES is cut", "sacct -a");
    expect_refusal("{\"jobs\": [{\"time\": {\"submission\": 1, \"elapsed\": 2", "cut short", "sacct -a");
    expect_refusal("Cluster Utilization 2026-10-01T00:00:00 - 2026-10-01T23:59:59\nUsage reported in CPU Minutes\n"
                   "Cluster|Allocated|Reported\na|1|2\n",
                   "no row for gres/gpu", "sreport -P -t hours -T gres/gpu");
    expect_refusal(REPLY("{\"metric\":{},\"value\":[1790816400,\"3\"]}"), "one instant", "query_range");
    expect_refusal(REPLY(SERIES("\"__name__\":\"DCGM_FI_DEV_GPU_UTIL\"", "5", "7")), "GPU by GPU", "avg by (UUID");
    expect_refusal("Date,GPUs\n01/02/2026,1\n01/03/2026,1\n01/04/2026,1\n", "day or the month first", "year-month-day");
    expect_refusal("Date,GPUs\n2001-01-01,1\n2001-01-02,1\n2026-01-01,1\n", "limit of 15 years",
                   "keep the recent part");
}

Test(usage, a_report_by_account_adds_its_people_and_not_its_tree) {
    expect_read("Cluster/Account/User Utilization 2026-10-01T00:00:00 - 2026-10-01T23:59:59 (86400 secs)\n"
                "Usage reported in TRES Minutes\nCluster|Account|Login|Proper Name|TRES Name|Used\n"
                "a|root|||gres/gpu|180\na|vision|||gres/gpu|180\na|vision|kestrel|K|gres/"
                "gpu|120\na|vision|plover|P|gres/gpu|60\n",
                "gpu_hours", 3, NULL);
}

Test(usage, metrics) {
    expect_read(REPLY(SERIES("", "3", "4")), "gpu_hours", 7, "inferred");
    expect_read(REPLY(SERIES("", "33.5", "41.2")), "gpu_hours", 74.7, "doubtful");
    expect_read(REPLY(SERIES("\"UUID\":\"a\"", "55", "61")), "busy_gpu_hours", 1.16, "doubtful");
    expect_read(REPLY(SERIES("\"UUID\":\"a\"", "300", "700")), "gpu_kwh", 1, "doubtful");
    expect_read(
        REPLY(SERIES("\"__name__\":\"DCGM_FI_DEV_POWER_USAGE\",\"UUID\":\"a\",\"GPU_I_ID\":\"1\"", "40",
                     "60") "," SERIES("\"__name__\":\"DCGM_FI_DEV_POWER_USAGE\",\"UUID\":\"a\",\"GPU_I_ID\":\"2\"",
                                      "40", "60")),
        "gpu_kwh", 0.1, NULL);
    expect_read(
        REPLY(SERIES("\"__name__\":\"DCGM_FI_PROF_GR_ENGINE_ACTIVE\",\"UUID\":\"a\",\"GPU_I_PROFILE\":\"1g.10gb\"",
                     "0.7", "0")),
        "busy_gpu_hours", 0.1, NULL);
    expect_read(
        "Time,\"DCGM_FI_DEV_TOTAL_ENERGY_CONSUMPTION{gpu=\"\"0\"\"}\"\n2026-10-01 01:00,1e9\n2026-10-01 02:00,2.8e9\n"
        "2026-10-01 03:00,3.16e9\n2026-10-01 04:00,5\n",
        "gpu_kwh", 0.6, NULL);
#define REQUESTS "\"__name__\":\"kube_pod_container_resource_requests\",\"pod\":\"p\",\"resource\":"
    expect_read(REPLY(SERIES(REQUESTS "\"cpu\"", "64", "64") "," SERIES(REQUESTS "\"nvidia_com_gpu\"", "8", "8")),
                "gpu_hours", 16, "unjoined-pods");
    g_autoptr(Reading) other = read_string(REPLY(SERIES("\"__name__\":\"http_requests_total\"", "1", "2")));
    cr_expect_eq(other->records->len, 0);
}

Test(usage, grafana) {
    expect_read("sep=,\n\"Time\",\"GPU 0\",\"GPU 1\"\n1790816400000,50%,25 %\n1790820000000,100%,\n", "busy_gpu_hours",
                1.75, NULL);
    expect_read("Series;Time;Value\nGPU 0;2026-10-01T00:00:00Z;0\nGPU 0;2026-10-01T00:30:00Z;100\n", "busy_gpu_hours",
                0.5, "inferred");
}

Test(usage, tables_as_people_make_them) {
    expect_read("Our use\n\nDate;GPU-hours\n01.10.2026;240,5\n02.10.2026;1.000,5\n03.10.2026;0\nTotal;1241\n",
                "gpu_hours", 1241, NULL);
    expect_read("Month,GPU hours\n2026-01,744\n2026-02,672\n2026-03,744\n", "peak_gpus", 1, NULL);
    expect_read("Date,Hour,GPUs\n10/13/2026,0,1\n10/13/2026,1,2\n10/13/2026,2,4\n", "gpu_hours", 7, NULL);
    expect_read("day,h100_gpus,a100_gpus,total_gpus\n2026-10-01,2,1,3\n2026-10-02,2,1,3\n2026-10-03,2,1,3\n",
                "gpu_hours", 216, NULL);
    expect_read("day,zone,gpus\n2026-10-01,a,1\n2026-10-01,b,1\n2026-10-02,a,1\n2026-10-02,b,1\n", "gpu_hours", 96,
                NULL);
    expect_read("day,gpus\n2026-10-01,1\n2026-10-01,2\n2026-10-02,1\n", "gpu_hours", 72, "doubtful");
    expect_read("start,end,gpus\n2026-10-01 00:00,2026-10-01 01:00,2\n2026-10-01 00:00,2026-10-01 01:00,2\n", "jobs", 2,
                NULL);
    expect_read("Started at,Duration (min),GPU,Count\n2026-10-01 00:00,90,H100,2\n", "gpu_hours", 3, NULL);
    expect_read("id,start,end,nodes,gpus_per_node\n1,2026-10-01 00:00,2026-10-01 01:00,2,8\n", "gpu_hours", 16, NULL);
    expect_read("id,start,end,gpus\n1,2026-10-01 00:00,,2\n2,2026-10-01 00:00,2026-10-01 03:00,1\n", "gpu_hours", 9,
                "open-jobs");
}

Test(usage, a_cell_that_cannot_be_read_is_never_a_silent_zero) {
    expect_read("id,start,end,gpus\n1,2026-10-01 00:00,2026-10-01 03:00,\n2,2026-10-01 00:00,2026-10-01 03:00,1\n",
                "gpu_hours", 3, "unread-rows");
    expect_read("Time,GPU 0\n2026-10-01 01:00,50%\n2026-10-01 02:00,#REF!\n2026-10-01 03:00,50%\n2026-10-01 04:00,0%\n",
                "busy_gpu_hours", 1, "unread-rows");
    g_autoptr(Reading) undated = read_string("time,gpus\n0,1\n3600,2\n7200,3\n");
    expect_contains(undated->reason, "no dates");
}

Test(usage, times_of_day_are_kept_from_a_column_of_their_own_and_from_a_workbook) {
    expect_read("Job,Start date,Start time,End time,End date,GPUs\n1,2026-10-01,9:00,10:30,2026-10-01,2\n", "gpu_hours",
                3, NULL);
    expect_read("Job,Start,End,GPUs\n1,2026-10-01,2026-10-02,2\n", "gpu_hours", 48, "coarse-usage");
#define WORD(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"
    g_autoptr(GString) book = ZIP_OF(
        {"[Content_Types].xml", "<Types/>"},
        {"xl/workbook.xml", "<workbook xmlns:r='r'><sheets><sheet name='Jobs' r:id='a'/></sheets></workbook>"},
        {"xl/_rels/workbook.xml.rels", "<Relationships><Relationship Id='a' Target='jobs.xml'/></Relationships>"},
        {"xl/styles.xml", "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='22'/></cellXfs></styleSheet>"},
        {"xl/jobs.xml", "<worksheet><sheetData><row>" WORD("Start") WORD("End")
                            WORD("GPUs") "</row><row>"
                                         "<c s='1'><v>46296.25</v></c><c "
                                         "s='1'><v>46296.75</v></c><c><v>2</v></c></row></sheetData></worksheet>"});
    g_autoptr(Reading) reading = read_memory(book->str, book->len, "jobs.xlsx", NULL);
    expect_fact(record_of(reading, "job-table", 0, 1), "gpu_hours", 24);
}

Test(usage, dated_results_and_contracts_are_not_usage) {
    g_autoptr(Reading) results =
        read_string("date,gpus,images/s\n2026-10-01,8,900\n2026-10-02,8,910\n2026-10-03,8,920\n");
    cr_expect_str_eq(record_of(results, "results-table", 0, 3)->kind, "training");
    g_autoptr(Reading) contracts = read_string("name,gpus,start,end\nreserved,64,2026-01-01,2027-01-01\n");
    cr_expect_eq(contracts->records->len, 0);
}
